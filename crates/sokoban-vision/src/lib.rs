//! Reads a Sokoban level from a screenshot of any tile-based game. It knows no particular skin.
//!
//! ```
//! # let (pixels, width, height) = (vec![255; 4 * 300 * 200], 300, 200);
//! match sokoban_vision::read(&pixels, width, height) {
//!     Ok(reading) if reading.is_sure() => print!("{}", reading.board()),
//!     Ok(reading) => println!("Check this, since {}:\n{}", reading.doubts[0], reading.board()),
//!     Err(error) => println!("{error}"),
//! }
//! ```
//!
//! The feature `decode` adds `read_file`, for PNG, JPEG, WebP, GIF and BMP.
//!
//! # How it works
//!
//! | Module | Finds |
//! |---|---|
//! | `period` | How large the tiles may be, from the distances between edges of a kind |
//! | `lines` | Where the grid's lines fall |
//! | `look`, `group` | Which cells look the same |
//! | `room` | Which areas a wall encloses |
//! | `scene`, `naming`, `roles`, `rules` | The names of a room's groups, from their looks and the rules |
//! | `search`, `candidate` | Which of several sizes and rooms makes the best level |
//! | `surround`, `verdict` | The walls beyond the worker's reach, and what is in doubt |
//!
//! Each step passes several guesses on, and the later ones choose. The work is counted, not timed,
//! so a picture gives the same reading however busy the machine is.

mod candidate;
#[cfg(feature = "decode")]
mod decode;
mod grid;
mod group;
mod lines;
mod look;
mod naming;
mod period;
mod raster;
mod reading;
mod roles;
mod room;
mod rules;
mod scene;
mod search;
mod square;
mod surround;
mod verdict;

#[cfg(feature = "decode")]
pub use decode::{is_picture, read_file};
pub use reading::{Doubt, Reading};
pub use square::Square;

/// The most pixels in a picture. An 8K screen has 33 million.
pub const MAX_PIXELS: usize = 40_000_000;
/// The most pixels along one side.
pub const MAX_SIDE: usize = 16_384;
/// The most bytes in an image file.
pub const MAX_FILE_BYTES: usize = 32 << 20;

/// Why a picture gave no reading.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Nothing in it looks like a level.
    #[error("no Sokoban board was found in the picture")]
    NoBoard,
    /// It is past [`MAX_PIXELS`] or [`MAX_SIDE`].
    #[error("the picture is larger than the limit of {} million pixels, or {MAX_SIDE} on a side", MAX_PIXELS / 1_000_000)]
    TooLarge,
    /// Its file is past [`MAX_FILE_BYTES`].
    #[error("the picture is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20)]
    FileTooLarge,
    /// Its file is of a kind that cannot be read.
    #[error("this kind of picture cannot be read: save it as PNG, JPEG, WebP, GIF or BMP")]
    Format,
    /// Its file cannot be decoded, for this reason.
    #[error("the picture is damaged: {0}")]
    Damaged(String),
    /// The pixels are not four bytes for each of `width` times `height`.
    #[error("the pixels do not match the width and height")]
    Pixels,
}

/// Refuses a picture of this size if it is past the limits.
pub fn check_size(width: usize, height: usize) -> Result<(), Error> {
    if width.max(height) > MAX_SIDE || width * height > MAX_PIXELS {
        return Err(Error::TooLarge);
    }
    Ok(())
}

/// Reads the level in a picture, given row by row as red, green, blue and alpha.
pub fn read(rgba: &[u8], width: usize, height: usize) -> Result<Reading, Error> {
    check_size(width, height)?;
    if rgba.len() != 4 * width * height {
        return Err(Error::Pixels);
    }
    if (width.min(height) as f32) < 3.0 * period::MIN_TILE {
        return Err(Error::NoBoard);
    }
    let raster = raster::Raster::new(rgba, width, height);
    verdict::reading(&search::candidates(&raster), raster.shrink as f32).ok_or(Error::NoBoard)
}
