//! A sheet as SVG, or as a page whose cards flow to fit the window.

use std::io::Write;

use super::layout::{Board, LINE, Layout};
use super::{BRIGHT, DIM};
use crate::scene::BACKGROUND;
use crate::svg::{self, escape};
use crate::{Credit, Error};

/// Writes the sheet as one SVG.
pub fn svg(out: &mut dyn Write, layout: &Layout, credit: &Credit) -> Result<(), Error> {
    let Layout { width, height, .. } = *layout;
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}" font-family="sans-serif" font-size="14" text-anchor="middle">"#
    )?;
    writeln!(out, "<title>{}</title>\n{}", escape(&credit.heading()), sprites(layout)?)?;
    writeln!(out, r##"<rect width="{width}" height="{height}" fill="#{BACKGROUND:06x}"/>"##)?;
    let mut top = 0;
    for band in &layout.bands {
        for board in &band.boards {
            let place = format!(r#"x="{}" y="{}""#, board.left, top + board.top);
            writeln!(out, "{}", drawing(board, &place)?)?;
        }
        for line in &band.lines {
            let (x, y) = (line.left + line.width / 2, top + line.top + LINE * 3 / 4);
            let (shown, colour) = (line.fit(&line.text), line.colour);
            let tip = match shown == line.text {
                true => String::new(),
                false => format!("<title>{}</title>", escape(&line.text)),
            };
            let shown = escape(&shown);
            writeln!(out, r##"<text x="{x}" y="{y}" fill="#{colour:06x}">{shown}{tip}</text>"##)?;
        }
        top += band.height;
    }
    Ok(writeln!(out, "</svg>")?)
}

/// Writes the sheet as a page that needs no other file, and no script.
pub fn page(out: &mut dyn Write, layout: &Layout, credit: &Credit) -> Result<(), Error> {
    write!(
        out,
        include_str!("page.html"),
        title = escape(&credit.heading()),
        byline = escape(&credit.byline().unwrap_or_default()),
        sprites = sprites(layout)?,
        side = layout.side,
        background = BACKGROUND,
        bright = BRIGHT,
        dim = DIM,
    )?;
    for board in layout.bands.iter().flat_map(|band| &band.boards) {
        let labels = &board.card.labels;
        let name = escape(labels.first().map_or("", String::as_str));
        let picture = drawing(board, &format!(r#"role="img" aria-label="{name}""#))?;
        let lines = String::from_iter(labels.iter().map(|text| format!("<p>{}</p>", escape(text))));
        writeln!(out, "<figure>{picture}\n<figcaption>{lines}</figcaption></figure>")?;
    }
    Ok(writeln!(out, "</main>\n</body>\n</html>")?)
}

/// The tiles, which are the same for every board.
fn sprites(layout: &Layout) -> Result<String, Error> {
    let first = layout.bands.iter().find_map(|band| band.boards.first());
    first.map_or(Ok(String::new()), |board| Ok(svg::definitions(&board.card.scene()?)))
}

fn drawing(board: &Board, attributes: &str) -> Result<String, Error> {
    let scene = board.card.scene()?;
    let poses = scene.backdrop.iter().chain(&scene.pieces);
    Ok(format!(
        r#"<svg {attributes} width="{}" height="{}" viewBox="0 0 {} {}" stroke-linecap="round" stroke-linejoin="round">{}</svg>"#,
        board.width,
        board.height,
        scene.width,
        scene.height,
        String::from_iter(poses.map(|&pose| svg::placed(&scene, pose)))
    ))
}
