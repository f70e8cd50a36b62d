//! The window onto a board, which may not fit.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;

/// Where a drawing lies: in the middle of an area, or as much of it as fits round a point of interest.
#[derive(Clone, Copy)]
pub struct Placement {
    area: Rect,
    size: (i32, i32),
    /// Where the drawing's top left corner falls, from the area's.
    offset: (i32, i32),
}

impl Placement {
    /// Places a drawing of `size` so that `focus` is visible.
    pub fn new(area: Rect, size: (i32, i32), focus: (i32, i32)) -> Self {
        let offset = |room: u16, size: i32, focus: i32| match i32::from(room) - size {
            slack @ 0.. => slack / 2,
            lack => (i32::from(room) / 2 - focus).clamp(lack, 0),
        };
        let offset = (offset(area.width, size.0, focus.0), offset(area.height, size.1, focus.1));
        Placement { area, size, offset }
    }

    /// A place in the area, as measured from the drawing's top left corner.
    pub fn locate(self, at: Position) -> Option<(i32, i32)> {
        let Placement { area, offset, .. } = self;
        area.contains(at)
            .then(|| (i32::from(at.x - area.x) - offset.0, i32::from(at.y - area.y) - offset.1))
    }
}

/// Draws into a [`Placement`].
pub struct Viewport<'a> {
    buffer: &'a mut Buffer,
    place: Placement,
}

impl<'a> Viewport<'a> {
    /// A window onto a drawing.
    pub fn new(buffer: &'a mut Buffer, place: Placement) -> Self {
        Viewport { buffer, place }
    }

    /// Writes text of one-column characters at a place in the drawing.
    pub fn put(&mut self, x: i32, y: i32, text: &str, style: Style) {
        for (x, symbol) in (x + self.place.offset.0..).zip(text.chars()) {
            self.set(x, y + self.place.offset.1, symbol, style);
        }
    }

    fn set(&mut self, x: i32, y: i32, symbol: char, style: Style) {
        if (0..self.place.area.width.into()).contains(&x)
            && (0..self.place.area.height.into()).contains(&y)
        {
            let cell =
                &mut self.buffer[(self.place.area.x + x as u16, self.place.area.y + y as u16)];
            cell.reset();
            cell.set_char(symbol).set_style(style);
        }
    }

    /// Marks each edge beyond which the drawing goes on.
    pub fn finish(mut self) {
        let (width, height) = (i32::from(self.place.area.width), i32::from(self.place.area.height));
        let edges = [
            (self.place.offset.0 < 0, 0, height / 2, '◄'),
            (self.place.offset.1 < 0, width / 2, 0, '▲'),
            (self.place.offset.0 + self.place.size.0 > width, width - 1, height / 2, '►'),
            (self.place.offset.1 + self.place.size.1 > height, width / 2, height - 1, '▼'),
        ];
        for (_, x, y, arrow) in edges.into_iter().filter(|edge| edge.0) {
            self.set(x, y, arrow, Style::new().bold().reversed());
        }
    }
}
