//! Where each board and each line of a sheet goes, in pixels.

use super::{BRIGHT, Card, DIM};
use crate::Options;
use crate::scene::Colour;

/// The space around each card.
pub const GAP: usize = 12;
/// From one line of text to the next, and from one character to the next.
pub const LINE: usize = 20;
pub const CHARACTER: usize = 9;
/// The side of a card: the usual one, and one that holds the largest board in tiles of two pixels.
const USUAL_SIDE: usize = 264;
const LONGEST_SIDE: usize = 528;
const LARGEST_TILE: usize = 28;
/// Fewer levels than this stay in one row.
const LEAST_COLUMNS: usize = 4;

/// The whole sheet, as bands from top to bottom.
pub struct Layout<'a> {
    pub width: usize,
    pub height: usize,
    /// The width of a card.
    pub side: usize,
    pub bands: Vec<Band<'a>>,
}

/// The heading, or one row of cards. Places in it count from its own top.
#[derive(Default)]
pub struct Band<'a> {
    pub height: usize,
    pub boards: Vec<Board<'a>>,
    pub lines: Vec<Line>,
}

/// A board, with the margin of half a tile that its scene has.
pub struct Board<'a> {
    pub card: &'a Card,
    pub left: usize,
    pub top: usize,
    pub width: usize,
    pub height: usize,
}

/// A line of text, centred in a strip that is [`LINE`] high.
pub struct Line {
    pub text: String,
    pub colour: Colour,
    pub left: usize,
    pub top: usize,
    pub width: usize,
}

impl<'a> Layout<'a> {
    pub fn new(cards: &'a [Card], options: &Options) -> Layout<'a> {
        let longest = cards.iter().map(tiles).max().unwrap_or(0);
        let most = options.width.map(|width| (width as usize).saturating_sub(GAP));
        let side = (6 * longest).clamp(USUAL_SIDE, LONGEST_SIDE);
        let side = most.map_or(side, |most| side.min(most.saturating_sub(GAP))).max(2 * longest);
        let square = (cards.len() * 5 / 4).isqrt().max(LEAST_COLUMNS);
        let columns = most.map_or(square, |most| most / (side + GAP)).min(cards.len()).max(1);
        let width = GAP + columns * (side + GAP);

        let heading =
            Vec::from_iter([options.credit.heading()].into_iter().chain(options.credit.byline()));
        let lines = Vec::from_iter(lines(&heading, GAP, GAP, width - 2 * GAP));
        let mut bands = vec![Band { height: GAP + lines.len() * LINE, lines, boards: Vec::new() }];
        bands.extend(cards.chunks(columns).map(|row| band(row, side)));
        Layout { width, height: bands.iter().map(|band| band.height).sum(), side, bands }
    }
}

/// The tiles along a board's longer side, with its margins.
fn tiles(card: &Card) -> usize {
    card.level.width().max(card.level.height()) + 1
}

/// A row of cards. The boards stand on one line, so that each is next to its labels.
fn band(row: &[Card], side: usize) -> Band<'_> {
    let size = |card: &Card| {
        // An even tile keeps the margin, and so every tile, on whole pixels.
        let tile = (side / tiles(card)).min(LARGEST_TILE) / 2 * 2;
        (tile * (card.level.width() + 1), tile * (card.level.height() + 1))
    };
    let foot = GAP + row.iter().map(|card| size(card).1).max().unwrap_or(0);
    let mut band = Band::default();
    for (column, card) in row.iter().enumerate() {
        let (left, (width, height)) = (GAP + column * (side + GAP), size(card));
        let top = foot - height;
        band.boards.push(Board { card, left: left + (side - width) / 2, top, width, height });
        band.lines.extend(lines(&card.labels, left, foot, side));
        band.height = band.height.max(foot + card.labels.len() * LINE + GAP);
    }
    band
}

fn lines(texts: &[String], left: usize, top: usize, width: usize) -> impl Iterator<Item = Line> {
    texts.iter().enumerate().map(move |(index, text)| Line {
        text: text.clone(),
        colour: if index == 0 { BRIGHT } else { DIM },
        left,
        top: top + index * LINE,
        width,
    })
}

impl Line {
    /// As much of `text` as fits in this line, with dots for what does not.
    pub fn fit(&self, text: &str) -> String {
        // East Asian characters take two places.
        let places = |character: char| if character < '\u{2e80}' { 1 } else { 2 };
        let most = self.width / CHARACTER;
        if text.chars().map(places).sum::<usize>() <= most {
            return text.to_owned();
        }
        let mut used = "...".len();
        let fits = |&character: &char| {
            used += places(character);
            used <= most
        };
        text.chars().take_while(fits).chain("...".chars()).collect()
    }
}
