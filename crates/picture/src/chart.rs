//! Searches side by side: for each level, its board and a bar of the states that each visited.
//!
//! ```
//! use picture::chart::{self, Bar, Panel};
//!
//! let level = "#######\n#@ $ .#\n#######".parse()?;
//! let bars = vec![Bar::new("step-bfs", 7, "1 ms".into(), Ok((3, 2)))];
//! let panels = [Panel::new("Corridor".into(), level, bars)];
//! let mut svg = Vec::new();
//! chart::write(&mut svg, &panels, picture::Format::Svg, &Default::default())?;
//! assert!(String::from_utf8(svg)?.contains(">step-bfs<"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::io::Write;

use sokoban_model::Level;

use crate::scene::{BRIGHT, Colour, DIM, GRID, Pose, Scene, Shape};
use crate::{Error, Format, Options, credit, sokoban};

/// The most panels that fit in one picture.
pub const MAX_PANELS: usize = 100;

const WIDTH: i32 = 42 * GRID;
/// The height of a line, and of the letters in it, which is also their width.
const LINE: f32 = GRID as f32;
const LETTER: f32 = 10.0;
const BOARD_SIDE: f32 = 6.0 * LINE;
/// Where the columns start.
const NAME: f32 = 8.0 * LINE;
const BAR: f32 = 12.0 * LINE;
const TIME: f32 = 31.0 * LINE;
const LENGTH: f32 = 35.0 * LINE;
const LONGEST_BAR: f32 = 13.0 * LINE;

const RULE: Colour = 0x273047;
const SOLVED: Colour = 0x6cc6f5;
const UNSOLVED: Colour = 0x62719a;

/// One level, and how each search fared on it.
#[derive(Clone, Debug)]
pub struct Panel {
    title: String,
    level: Level,
    bars: Vec<Bar>,
}

/// One search on one level.
#[derive(Clone, Debug)]
pub struct Bar {
    name: &'static str,
    states: u64,
    time: String,
    length: Result<(usize, usize), &'static str>,
}

impl Panel {
    /// A level with its bars, from the top down.
    pub fn new(title: String, level: Level, bars: Vec<Bar>) -> Panel {
        Panel { title: credit::line(&Some(title)).unwrap_or_default(), level, bars }
    }

    /// Its title, the headings, the bars and a gap.
    fn height(&self) -> i32 {
        (self.bars.len().max(5) as i32 + 3) * GRID
    }

    fn shapes(&self, decades: u32) -> Vec<Shape> {
        let text = |text: &str, left: f32, line: usize, colour| Shape::Text {
            text: text.to_owned(),
            start: (left, (line as f32 + 0.5) * LINE),
            height: LETTER,
            colour,
        };
        let title: String =
            self.title.chars().take(((WIDTH - 2 * GRID) as f32 / LETTER) as usize).collect();
        let mut shapes = sokoban::thumbnail(&self.level, (LINE, LINE + 6.0), BOARD_SIDE);
        shapes.extend([
            text(&title, LINE, 0, BRIGHT),
            text("states; each line is ten times more", BAR, 1, DIM),
            text("time", TIME, 1, DIM),
            text("moves/pushes", LENGTH, 1, DIM),
        ]);
        let decade = LONGEST_BAR / decades as f32;
        shapes.extend((0..=decades).map(|power| {
            let left = BAR + (power as f32 * decade).round();
            Shape::block([left, 2.0 * LINE, 1.0, self.bars.len() as f32 * LINE], 0.0, RULE)
        }));
        for (line, bar) in (2..).zip(&self.bars) {
            let width = ((bar.states.max(1) as f32).log10() * decade).round().max(4.0);
            let (length, colour) = match bar.length {
                Ok((moves, pushes)) => (format!("{moves}/{pushes}"), SOLVED),
                Err(status) => (status.to_owned(), UNSOLVED),
            };
            shapes.extend([
                text(bar.name, NAME, line, BRIGHT),
                Shape::block([BAR, line as f32 * LINE + 4.0, width, LINE - 8.0], 2.0, colour),
                text(&with_commas(bar.states), BAR + width + LETTER, line, BRIGHT),
                text(&bar.time, TIME, line, BRIGHT),
                text(&length, LENGTH, line, if bar.length.is_ok() { BRIGHT } else { DIM }),
            ]);
        }
        shapes
    }
}

impl Bar {
    /// A search that visited `states` in `time`. `length` is the moves and the pushes of its
    /// solution, or else a word for why it has none.
    pub fn new(
        name: &'static str,
        states: u64,
        time: String,
        length: Result<(usize, usize), &'static str>,
    ) -> Bar {
        Bar { name, states, time, length }
    }
}

/// Draws `panels` one below another, on one scale, into `out`, which should be buffered.
///
/// # Errors
/// If there are more than [`MAX_PANELS`], and then nothing is written; or if `out` fails.
pub fn write(
    out: impl Write,
    panels: &[Panel],
    format: Format,
    options: &Options,
) -> Result<(), Error> {
    if panels.len() > MAX_PANELS {
        return Err(Error::TooManyCards { cards: panels.len(), most: MAX_PANELS });
    }
    let most = panels.iter().flat_map(|panel| &panel.bars).map(|bar| bar.states).max();
    let decades = most.unwrap_or(0).max(1).ilog10() + 1;
    let mut scene = Scene::new((WIDTH, GRID), "", 1);
    for (index, panel) in panels.iter().enumerate() {
        let size = (WIDTH, panel.height());
        let sprite = scene.add_sprite(format!("level-{}", index + 1), size, panel.shapes(decades));
        scene.pieces.push(Pose { sprite, x: 0, y: scene.height });
        scene.height += panel.height();
    }
    // However tall it is, its text must stay legible.
    let width = options.width.or(Some(WIDTH as u32));
    crate::write(out, &scene, format, &Options { width, ..options.clone() })
}

fn with_commas(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}
