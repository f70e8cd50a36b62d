//! The list of levels, with how far the player has got in each.

use std::cell::Cell;

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget};

use super::screen::{footer, split};
use super::standing::Standing;

/// The columns that the rows take, where there is room for a board beside them.
const ROWS_WIDTH: u16 = 46;

/// One level of the list.
pub struct Row {
    pub title: String,
    /// What is typed to select it.
    pub number: usize,
    pub standing: Standing,
}

/// The levels, of which one is selected.
pub struct List {
    pub rows: Vec<Row>,
    pub selected: usize,
    /// The digits just typed, which begin the number of a level.
    typed: usize,
    /// Where the rows were last drawn, and the index of the first.
    shown: Cell<(Rect, usize)>,
}

impl List {
    /// A list of at least one row.
    pub fn new(mut rows: Vec<Row>) -> List {
        // The levels of several files may share numbers, and then go by their places.
        if !rows.is_sorted_by(|row, next| row.number < next.number) {
            rows.iter_mut().zip(1..).for_each(|(row, place)| row.number = place);
        }
        List { rows, selected: 0, typed: 0, shown: Cell::default() }
    }

    /// Moves the selection.
    pub fn press(&mut self, key: KeyCode) {
        let (page, at) = (usize::from(self.shown.get().0.height.max(1)), self.selected);
        let typed = std::mem::take(&mut self.typed);
        let wanted = match key {
            KeyCode::Up | KeyCode::Char('p' | 'k') => at.saturating_sub(1),
            KeyCode::Down | KeyCode::Char('n' | 'j') => at + 1,
            KeyCode::PageUp | KeyCode::Left => at.saturating_sub(page),
            KeyCode::PageDown | KeyCode::Right => at + page,
            KeyCode::Home => 0,
            KeyCode::End => usize::MAX,
            KeyCode::Char(digit @ '0'..='9') => {
                let digit = digit as usize - '0' as usize;
                let last = self.rows[self.rows.len() - 1].number;
                self.typed =
                    Some(typed * 10 + digit).filter(|&number| number <= last).unwrap_or(digit);
                self.rows.partition_point(|row| row.number < self.typed)
            }
            _ => at,
        };
        self.selected = wanted.min(self.rows.len() - 1);
    }

    /// Starts afresh on the level with this index.
    pub fn select(&mut self, index: usize) {
        (self.selected, self.typed) = (index, 0);
    }

    /// The index of the row at a place on the screen.
    pub fn row_at(&self, at: Position) -> Option<usize> {
        let (area, top) = self.shown.get();
        let index = area.contains(at).then(|| top + usize::from(at.y - area.y));
        index.filter(|&index| index < self.rows.len())
    }

    /// Fills the buffer, and returns the room that is left for a picture of the selected level.
    pub fn draw(&self, buffer: &mut Buffer) -> Rect {
        let area = buffer.area;
        let keys = vec![
            ("↑↓", "select"),
            ("0-9", "jump"),
            ("enter", "open"),
            ("esc", "back"),
            ("q", "quit"),
        ];
        let keys = footer(keys, area);
        let gap = Constraint::Length(u16::from(area.height >= 16));
        let [header, _, body, legend, keys_area] = Layout::vertical([
            Constraint::Length(1),
            gap,
            Constraint::Fill(1),
            gap,
            Constraint::Length(keys.len() as u16),
        ])
        .areas(area);
        let solved = self.rows.iter().filter(|row| row.standing.best.is_some()).count();
        let mut heading = Line::from("Levels".bold());
        if solved > 0 {
            heading += format!("  {solved} of {} solved", self.rows.len()).dim();
        }
        heading.render(header, buffer);
        if self.rows.iter().any(|row| row.standing != Standing::default()) {
            Standing::LEGEND.dim().render(legend, buffer);
        }
        Paragraph::new(keys).render(keys_area, buffer);

        let width = if area.width < ROWS_WIDTH + 24 {
            area.width
        } else {
            ROWS_WIDTH.max(area.width * 2 / 5)
        };
        let [rows, picture] = split(body, Constraint::Length(width), Constraint::Fill(1));
        // It scrolls only as far as it must, so that the rows stay under the pointer.
        let height = usize::from(rows.height.max(1));
        let top =
            self.shown.get().1.clamp((self.selected + 1).saturating_sub(height), self.selected);
        let top = top.min(self.rows.len().saturating_sub(height));
        self.shown.set((rows, top));
        for (line, (index, row)) in rows.rows().zip(self.rows.iter().enumerate().skip(top)) {
            let score = row.standing.best.map(|best| best.brief()).unwrap_or_default();
            let [title, best] =
                split(line, Constraint::Fill(1), Constraint::Length(score.len() as u16));
            Line::from(vec![row.standing.mark(), " ".into(), row.title.as_str().into()])
                .render(title, buffer);
            score.render(best, buffer);
            if index == self.selected {
                buffer.set_style(line, Style::reset().bold().reversed());
            }
        }
        picture
    }
}
