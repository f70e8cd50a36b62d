//! The layout round a board.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget, Wrap};

use super::playable::{Marks, Playable};
use crate::view::game::Aside;

/// The colour of goals and of progress.
pub const ACCENT: Color = Color::Indexed(75);
/// The columns that the reason for a move takes beside the board.
const ASIDE_WIDTH: u16 = 38;

/// Everything that is on the screen.
pub struct Screen<'a, G: Playable> {
    pub title: &'a str,
    pub game: &'a G,
    pub marks: Marks<'a, G>,
    /// A move in words, and why it is made.
    pub aside: Option<(String, Aside)>,
    pub counters: String,
    /// How much of a replay has been shown, from 0 to 1.
    pub progress: Option<f32>,
    pub note: Note,
    /// Each key, and what it does. The last is the one that quits.
    pub keys: Vec<(&'static str, &'static str)>,
}

/// Where the things that the mouse can work were drawn.
#[derive(Clone, Copy, Default)]
pub struct Areas {
    pub board: Rect,
    /// The progress bar of a replay.
    pub bar: Rect,
}

/// The line that tells the user how things stand.
#[derive(Clone)]
pub struct Note(Span<'static>);

impl Note {
    /// Neutral news.
    pub fn plain(text: impl Into<String>) -> Note {
        Note(text.into().into())
    }

    /// Good news.
    pub fn good(text: String) -> Note {
        Note(text.green().bold())
    }

    /// Bad news, made from a clause into a sentence.
    pub fn bad(clause: &str) -> Note {
        let mut letters = clause.chars();
        let sentence: String =
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        Note((sentence + ".").red().bold())
    }
}

impl<G: Playable> Screen<'_, G> {
    /// Fills the buffer. `place` says which level this is.
    pub fn draw(self, place: &str, speed: u32, buffer: &mut Buffer) -> Areas {
        let area = buffer.area;
        let keys = footer(self.keys, area);
        // Room for the longest note is always kept, so that the board does not jump.
        let note_lines = if area.height >= 16 { 2 } else { 1 };
        let [header, mut board, counters, note, keys_area] = Layout::vertical([
            Constraint::Length(1),
            Constraint::Fill(1),
            Constraint::Length(1),
            Constraint::Length(note_lines),
            Constraint::Length(keys.len() as u16),
        ])
        .areas(area);

        let [title, level] =
            split(header, Constraint::Fill(1), Constraint::Length(place.len() as u16));
        self.title.bold().render(title, buffer);
        place.dim().render(level, buffer);
        if let Some((step, aside)) = self.aside {
            board = draw_aside(step, aside, board, buffer);
        }
        self.game.draw(&self.marks, board, buffer);

        let mut line = Line::from(self.counters);
        if self.progress.is_some() || self.marks.moving.is_some() {
            line += format!("  {speed}/s").dim();
        }
        // The text gets room to grow, or the bar would shift with every new digit.
        let text_width = (line.width() as u16).max(area.width / 2);
        let [text, bar] = split(counters, Constraint::Length(text_width), Constraint::Fill(1));
        line.render(text, buffer);
        if let Some(progress) = self.progress {
            let done = (progress * f32::from(bar.width)) as usize;
            let rest = usize::from(bar.width).saturating_sub(done);
            Line::from(vec!["━".repeat(done).fg(ACCENT), "─".repeat(rest).dim()])
                .render(bar, buffer);
        }
        Paragraph::new(self.note.0).wrap(Wrap { trim: true }).render(note, buffer);
        Paragraph::new(keys).render(keys_area, buffer);
        Areas { board, bar }
    }
}

/// Draws the reason for a move beside the board, or below it in a narrow window, and returns the
/// room that is left.
fn draw_aside(step: String, aside: Aside, area: Rect, buffer: &mut Buffer) -> Rect {
    let [board, panel] = match area.width >= 2 * ASIDE_WIDTH {
        true => split(area, Constraint::Fill(1), Constraint::Length(ASIDE_WIDTH)),
        false => Layout::vertical([Constraint::Fill(3), Constraint::Fill(2)]).areas(area),
    };
    let panel = panel.inner(Margin::new(0, u16::from(panel.height >= 12)));
    let mut lines: Vec<_> = aside.lines.into_iter().map(Line::from).collect();
    if aside.ends_in_news {
        lines.reverse();
    }
    lines.iter_mut().take(1).for_each(|line| line.style = Style::new().fg(ACCENT).bold());
    let room = usize::from(panel.height).saturating_sub(2).max(2);
    if lines.len() > room {
        let hidden = lines.drain(room - 1..).count();
        lines.push(format!("({hidden} more)").dim().into());
    }
    if aside.ends_in_news {
        lines.reverse();
    }
    lines.splice(..0, [step.bold().into(), aside.heading.dim().into()]);
    Paragraph::new(lines).wrap(Wrap { trim: false }).render(panel, buffer);
    board
}

/// Two areas side by side, a column apart.
pub fn split(row: Rect, left: Constraint, right: Constraint) -> [Rect; 2] {
    Layout::horizontal([left, right]).spacing(1).areas(row)
}

/// The lines of keys at the foot of `area`. The last key is the one that quits.
pub fn footer(mut keys: Vec<(&'static str, &'static str)>, area: Rect) -> Vec<Line<'static>> {
    let mut lines = key_lines(&keys, area.width);
    // In a small window the board matters more, but the way out must still show.
    let room = usize::from(area.height.saturating_sub(4) / 3);
    if lines.len() > room {
        keys.rotate_right(1);
        lines = key_lines(&keys, area.width);
        lines.truncate(room);
    }
    lines
}

/// The keys, in as many lines as they need.
fn key_lines(keys: &[(&'static str, &'static str)], width: u16) -> Vec<Line<'static>> {
    let mut lines: Vec<Line> = Vec::new();
    for &(key, action) in keys {
        let entry = Line::from(vec![key.bold(), format!(" {action}").dim()]);
        match lines.last_mut() {
            Some(line) if line.width() + 2 + entry.width() <= width.into() => {
                line.push_span("  ");
                line.spans.extend(entry.spans);
            }
            _ => lines.push(entry),
        }
    }
    lines
}
