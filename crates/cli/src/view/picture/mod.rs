//! Pictures. Each puzzle describes a [`Scene`], and each format draws any scene.

mod gif;
mod html;
mod letters;
mod raster;
mod scene;
mod sokoban;
mod svg;
mod tower;

use std::path::Path;

use anyhow::{bail, ensure};

use self::scene::{GRID, Scene};
use super::game::Game;

/// The most pixels in one picture.
const MAX_PIXELS: f32 = 6000.0 * 6000.0;
/// The most pixels along a side, unless `--width` is given. A GIF pays for its size in every frame.
const GIF_SIDE: f32 = 800.0;
const STILL_SIDE: f32 = 2048.0;

/// A game that can be drawn.
pub trait Drawable: Game {
    /// The present position, and what `moves` will do to it.
    fn scene(&self, moves: &[Self::Move]) -> Scene;
}

/// A kind of picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// One position, in pixels.
    Png,
    /// One position, in shapes.
    Svg,
    /// A solution, animated.
    Gif,
    /// A solution, in a player.
    Html,
}

impl Format {
    /// The format that a file's extension names.
    pub fn of(path: &Path) -> anyhow::Result<Format> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        Ok(match extension.to_str() {
            Some("png") => Format::Png,
            Some("svg") => Format::Svg,
            Some("gif") => Format::Gif,
            Some("html" | "htm") => Format::Html,
            _ => bail!(
                "cannot tell what to draw in {}: end its name with .gif, .png, .svg or .html",
                path.display()
            ),
        })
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
pub struct Look<'a> {
    /// The name shown by the formats that have room for one.
    pub title: &'a str,
    /// The most pixels across, if the user has said.
    pub width: Option<u32>,
    /// Moves a second.
    pub speed: u32,
}

/// The bytes of the file.
pub fn encode(scene: &Scene, format: Format, look: &Look) -> anyhow::Result<Vec<u8>> {
    let longest_side = if format == Format::Gif { GIF_SIDE } else { STILL_SIDE };
    let wanted = match look.width {
        Some(width) => width as f32 / scene.width as f32,
        None => (longest_side / scene.width.max(scene.height) as f32).min(1.0),
    };
    // Tiles that start on whole pixels stay sharp, and show no seams.
    let scale = (wanted * GRID as f32 + 1e-4).floor().max(1.0) / GRID as f32;
    let (width, height) = (scene.width as f32 * scale, scene.height as f32 * scale);
    ensure!(
        matches!(format, Format::Svg | Format::Html) || width * height <= MAX_PIXELS,
        "the picture would be {width:.0} by {height:.0} pixels, which is too large: give a smaller --width"
    );
    Ok(match format {
        Format::Png => raster::png(scene, scale)?,
        Format::Svg => svg::document(scene, look.title, scale).into_bytes(),
        Format::Gif => gif::encode(scene, scale, look.speed)?,
        Format::Html => html::page(scene, look).into_bytes(),
    })
}
