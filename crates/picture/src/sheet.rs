//! Many Sokoban levels on one sheet, each above its labels.
//!
//! ```
//! use picture::sheet::{self, Card};
//!
//! let level = "#######\n#@ $ .#\n#######".parse()?;
//! let cards = [Card::new(level, vec!["Corridor".into(), "3 moves".into()])];
//! let mut svg = Vec::new();
//! sheet::write(&mut svg, &cards, picture::Format::Svg, &Default::default())?;
//! assert!(String::from_utf8(svg)?.contains(">3 moves<"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod layout;
mod markup;
mod pixels;

use std::io::Write;

use sokoban_model::{Level, Position};

use self::layout::Layout;
use crate::scene::{BRIGHT, DIM, Scene};
use crate::{Error, Format, Options, credit};

/// One level of a sheet.
#[derive(Clone, Debug)]
pub struct Card {
    level: Level,
    labels: Vec<String>,
}

impl Card {
    /// `level`, with some lines of text below it. The first stands out, as a title.
    pub fn new(level: Level, labels: Vec<String>) -> Card {
        let labels = labels.into_iter().filter_map(|label| credit::line(&Some(label))).collect();
        Card { level, labels }
    }

    fn scene(&self) -> Result<Scene, Error> {
        crate::sokoban::scene(&Position::new(&self.level), [])
    }
}

/// The most cards on a sheet that viewers can still open, or `None` if the format has no sheets.
pub fn max_cards(format: Format) -> Option<usize> {
    match format {
        Format::Png => Some(2_000),
        Format::Svg | Format::Html => Some(10_000),
        Format::Gif => None,
    }
}

/// Draws `cards` in rows into `out`, which should be buffered. The credit heads the sheet, and the
/// width says how many cards go in a row; by default the sheet is about square.
///
/// # Errors
/// If there are more than [`max_cards`], and then nothing is written; or if `out` fails.
pub fn write(
    mut out: impl Write,
    cards: &[Card],
    format: Format,
    options: &Options,
) -> Result<(), Error> {
    let most = max_cards(format).ok_or(Error::NoSheet)?;
    if cards.len() > most {
        return Err(Error::TooManyCards { cards: cards.len(), most });
    }
    let layout = Layout::new(cards, options);
    match format {
        Format::Png => pixels::png(&mut out, &layout, &options.credit),
        Format::Html => markup::page(&mut out, &layout, &options.credit),
        _ => markup::svg(&mut out, &layout, &options.credit),
    }
}
