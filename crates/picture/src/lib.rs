//! Sokoban and the Tower of Hanoi as SVG, PNG, GIF and HTML. There is no solver here, and no file.
//!
//! [`sokoban::scene`] and [`tower::scene`] describe a position and the moves that follow it.
//! [`write()`] draws any [`Scene`] in any [`Format`]. [`sheet`] draws many levels at once, and
//! [`chart`] compares searches.
//!
//! ```
//! use picture::{Format, Options};
//! use sokoban_model::{Level, Moves, Position};
//!
//! let level: Level = "#######\n#@ $ .#\n#######".parse()?;
//! let moves: Moves = "rRR".parse()?;
//! let scene = picture::sokoban::scene(&Position::new(&level), moves.directions())?;
//!
//! let mut options = Options::default();
//! options.credit.title = Some("Corridor".into());
//! let mut gif = Vec::new();
//! picture::write(&mut gif, &scene, Format::Gif, &options)?;
//! assert!(gif.starts_with(b"GIF89a"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod chart;
mod credit;
mod error;
mod gif;
mod html;
mod letters;
mod png;
mod raster;
mod scene;
pub mod sheet;
pub mod sokoban;
mod svg;
pub mod tower;

use std::io::Write;
use std::num::NonZeroU32;

pub use credit::Credit;
pub use error::Error;
use raster::Raster;
use scene::GRID;
pub use scene::Scene;

/// The most pixels along a side, unless a width is given. A GIF pays for its size in every frame.
const GIF_SIDE: f32 = 800.0;
const STILL_SIDE: f32 = 2048.0;

/// A kind of picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The start of a scene, in pixels.
    Png,
    /// The start of a scene, in shapes.
    Svg,
    /// Every move, in a loop that holds the start for 0.8 s and the end for 2 s.
    Gif,
    /// Every move, in a player: one page that needs no other file.
    Html,
}

impl Format {
    /// The format that a file's extension names, in any case and without its dot.
    pub fn from_extension(extension: &str) -> Option<Format> {
        match extension.to_ascii_lowercase().as_str() {
            "png" => Some(Format::Png),
            "svg" => Some(Format::Svg),
            "gif" => Some(Format::Gif),
            "html" | "htm" => Some(Format::Html),
            _ => None,
        }
    }

    /// The most moves that fit in a file of some ten megabytes, or `None` for a still picture.
    pub fn max_moves(self) -> Option<usize> {
        match self {
            Format::Png | Format::Svg => None,
            Format::Gif => Some(10_000),
            Format::Html => Some(200_000),
        }
    }
}

/// How a scene is to look.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// What the picture is of, and whose it is.
    pub credit: Credit,
    /// The most pixels across, though a Sokoban tile never gets fewer than two. By default a
    /// picture has its natural size, or less to keep a GIF within 800 pixels and the rest in 2,048.
    pub width: Option<u32>,
    /// Moves a second. By default the puzzle's own speed, or up to 25 for a long solution.
    pub speed: Option<NonZeroU32>,
}

/// Draws `scene` into `out`, which should be buffered.
///
/// # Errors
/// If the picture would have too many moves or pixels, and then nothing is written; or if `out` fails.
pub fn write(
    mut out: impl Write,
    scene: &Scene,
    format: Format,
    options: &Options,
) -> Result<(), Error> {
    let moves = scene.beats.len();
    if let Some(most) = format.max_moves().filter(|&most| moves > most) {
        return Err(Error::TooManyMoves { moves, most });
    }
    // A long solution is hurried along, to take about a minute.
    let speed = options.speed.map_or(scene.speed.max((moves / 60).min(25) as u32), u32::from);
    let (scale, credit) = (scale(scene, format, options.width), &options.credit);
    match format {
        Format::Png => png::write(&mut out, scene, &Raster::new(scene, scale)?, credit)?,
        Format::Gif => gif::write(&mut out, scene, &Raster::new(scene, scale)?, credit, speed)?,
        Format::Svg => out.write_all(svg::document(scene, credit, scale).as_bytes())?,
        Format::Html => out.write_all(html::page(scene, credit, speed).as_bytes())?,
    }
    Ok(())
}

fn scale(scene: &Scene, format: Format, width: Option<u32>) -> f32 {
    let longest_side = if format == Format::Gif { GIF_SIDE } else { STILL_SIDE };
    let wanted = match width {
        Some(width) => width as f32 / scene.width as f32,
        None => (longest_side / scene.width.max(scene.height) as f32).min(1.0),
    };
    // Tiles that start on whole pixels stay sharp, and show no seams.
    (wanted * GRID as f32 + 1e-4).floor().max(1.0) / GRID as f32
}
