//! The Tower of Hanoi in the terminal.

use crossterm::event::KeyCode;
use hanoi::{IllegalMove, Move, Peg};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style};

use super::playable::{Gesture, Marks, Playable};
use super::screen::ACCENT;
use super::viewport::{Placement, Viewport};
use crate::view::game::Tower;

const STAND: Style = Style::new().fg(Color::Indexed(103));
const DISC_COLOURS: [u8; 7] = [209, 214, 221, 78, 75, 141, 211];
/// The rows that hold no pile: the lane that discs travel in, the rods' tips, the base and two of labels.
const OTHER_ROWS: i32 = 5;

/// The peg that the player points at, and the one whose top disc they have lifted.
#[derive(Default)]
pub struct Hand {
    cursor: usize,
    lifted: Option<Peg>,
}

impl Hand {
    /// Lifts the top disc of `peg`, or gives the move that drops the one held there.
    fn choose(&mut self, tower: &Tower, peg: Peg) -> Result<Option<Move>, String> {
        self.cursor = peg.index();
        match self.lifted.take() {
            None if tower.position.top(peg).is_none() => {
                Err(IllegalMove::EmptyPeg(peg).to_string())
            }
            None => {
                self.lifted = Some(peg);
                Ok(None)
            }
            Some(from) if from == peg => Ok(None),
            Some(from) => {
                tower.position.clone().play(from, peg).map(Some).map_err(|why| why.to_string())
            }
        }
    }
}

impl Playable for Tower {
    type Hand = Hand;
    type Spot = Peg;

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        let pegs = match self.puzzle.rules().pegs().len() {
            3 => "1 2 3",
            4..=9 => "1-9",
            _ => "A-P",
        };
        vec![(pegs, "choose peg"), ("←→", "point"), ("space/mouse", "lift/drop")]
    }

    fn press(&self, hand: &mut Hand, key: KeyCode) -> Result<Option<Move>, String> {
        let last = self.puzzle.rules().last_peg();
        let chosen = match key {
            KeyCode::Char(digit @ '1'..='9') => Peg::new(digit as usize - '1' as usize),
            // The small letters from h on have other jobs.
            KeyCode::Char(letter @ ('a'..='g' | 'A'..='P')) => Peg::from_letter(letter),
            KeyCode::Char(' ') | KeyCode::Enter | KeyCode::Up | KeyCode::Down => {
                Peg::new(hand.cursor)
            }
            _ => None,
        };
        match key {
            KeyCode::Left => hand.cursor = hand.cursor.saturating_sub(1),
            KeyCode::Right => hand.cursor = (hand.cursor + 1).min(last.index()),
            _ => {}
        }
        let Some(peg) = chosen else { return Ok(None) };
        if peg > last {
            return Err(IllegalMove::NoSuchPeg(peg).to_string());
        }
        hand.choose(self, peg)
    }

    fn locate(&self, hand: &Hand, at: Position, area: Rect) -> Option<Peg> {
        let layout = Layout::new(self, area);
        let (x, _) = layout.place(area, Peg::new(hand.cursor)?).locate(at)?;
        Peg::new(x.div_euclid(layout.column()).try_into().ok()?)
            .filter(|&peg| peg <= self.puzzle.rules().last_peg())
    }

    fn point(
        &self,
        hand: &mut Hand,
        gesture: Gesture,
        spot: Option<Peg>,
    ) -> Result<Vec<Move>, String> {
        let Some(peg) = spot else { return Ok(Vec::new()) };
        let is_dropped = hand.lifted.is_some_and(|from| from != peg && hand.cursor == peg.index());
        match gesture {
            Gesture::Drag => hand.cursor = peg.index(),
            Gesture::Release if !is_dropped => {}
            _ => return hand.choose(self, peg).map(Vec::from_iter),
        }
        Ok(Vec::new())
    }

    /// Every position can be solved.
    fn dead_end(&mut self) -> Option<String> {
        None
    }

    fn hint(solution: &[Move]) -> (usize, String) {
        match solution.first() {
            Some(Move { disc, from, to }) => (1, format!("move disc {disc} from {from} to {to}")),
            None => (0, "no move is needed".to_owned()),
        }
    }

    fn draw(&self, marks: &Marks<Self>, area: Rect, buffer: &mut Buffer) {
        let layout = Layout::new(self, area);
        let pegs = self.puzzle.rules().pegs();
        let cursor = marks.hand.and_then(|hand| Peg::new(hand.cursor));
        let focus = marks.moving.map(|(step, _)| step.to).or(cursor).unwrap_or(Peg::A);
        let (width, ground) = (layout.width(), layout.ground());
        let mut view = Viewport::new(buffer, layout.place(area, focus));
        view.put(0, ground, &"▀".repeat(width as usize), STAND);

        let lifted =
            marks.moving.map(|(step, _)| step.from).or(marks.hand.and_then(|hand| hand.lifted));
        for peg in pegs {
            let x = layout.middle(peg);
            (1..ground).for_each(|y| view.put(x, y, "┃", STAND));
            let mut pile = self.pile(peg);
            pile.truncate(pile.len() - usize::from(lifted == Some(peg)));
            // Of a pile that is too tall, the top is what matters.
            let hidden = pile.len().saturating_sub(layout.rows as usize);
            for (y, &disc) in (0..ground).rev().zip(&pile[hidden..]) {
                match hidden {
                    1.. if y == ground - 1 => {
                        centred(&mut view, x, y, &format!("+{}", hidden + 1), Style::new())
                    }
                    _ => layout.disc(&mut view, disc, (x, y)),
                }
            }

            let is_goal = self.puzzle.goal().tower_peg() == Some(peg);
            let (label, style) = match is_goal {
                true => (format!("({peg})"), Style::new().fg(ACCENT)),
                false => (format!(" {peg} "), Style::new()),
            };
            let style = if cursor == Some(peg) { style.bold().reversed() } else { style.bold() };
            centred(&mut view, x, ground + 1, &label, style);
        }
        for step in marks.hint {
            centred(&mut view, layout.middle(step.from), ground + 2, "from", Style::new().bold());
            centred(&mut view, layout.middle(step.to), ground + 2, "to", Style::new().bold());
        }

        if let Some((step, part)) = marks.moving {
            let (leaves, lands) = (self.pile(step.from).len(), self.pile(step.to).len() + 1);
            layout.disc(&mut view, step.disc, layout.flight(step, leaves, lands, part));
        } else if let Some((disc, over)) = lifted.and_then(|peg| self.position.top(peg)).zip(cursor)
        {
            layout.disc(&mut view, disc, (layout.middle(over), 0));
        }
        view.finish();
    }
}

fn centred(view: &mut Viewport, x: i32, y: i32, text: &str, style: Style) {
    view.put(x - text.chars().count() as i32 / 2, y, text, style);
}

/// The sizes that make a puzzle fit an area.
struct Layout {
    pegs: i32,
    discs: i32,
    /// How far the largest disc reaches to each side of its rod.
    reach: i32,
    /// How many discs of a pile are shown.
    rows: i32,
}

impl Layout {
    fn new(tower: &Tower, area: Rect) -> Layout {
        let discs = (tower.puzzle.discs() as i32).max(1);
        let pegs = tower.puzzle.rules().pegs().len() as i32;
        let room = (i32::from(area.width) / pegs - 2) / 2;
        // Discs grow by the same whole number of columns, where there is room for that.
        let reach = if room >= discs { (room / discs).min(3) * discs } else { room.max(1) };
        Layout { pegs, discs, reach, rows: discs.min((i32::from(area.height) - OTHER_ROWS).max(2)) }
    }

    fn column(&self) -> i32 {
        2 * self.reach + 2
    }

    fn width(&self) -> i32 {
        self.column() * self.pegs
    }

    fn place(&self, area: Rect, focus: Peg) -> Placement {
        Placement::new(area, (self.width(), self.ground() + 3), (self.middle(focus), self.ground()))
    }

    fn middle(&self, peg: Peg) -> i32 {
        self.column() * peg.index() as i32 + self.reach + 1
    }

    fn ground(&self) -> i32 {
        self.rows + 2
    }

    /// Where a disc is on its way up, across and down, between piles of these heights.
    fn flight(&self, step: Move, leaves: usize, lands: usize, part: f32) -> (i32, i32) {
        let row = |height: usize| (self.ground() - (height as i32).min(self.rows)) as f32;
        let (from, to) = (self.middle(step.from) as f32, self.middle(step.to) as f32);
        let (x, y) = match part * 4.0 {
            rising @ ..1.0 => (from, row(leaves) * (1.0 - rising)),
            crossing @ ..3.0 => (from + (to - from) * (crossing - 1.0) / 2.0, 0.0),
            falling => (to, row(lands) * (falling - 3.0)),
        };
        (x.round() as i32, y.round() as i32)
    }

    fn disc(&self, view: &mut Viewport, disc: u16, (x, y): (i32, i32)) {
        let reach = (i32::from(disc) * self.reach / self.discs).max(1);
        let style = Style::new()
            .fg(Color::Indexed(DISC_COLOURS[usize::from(disc - 1) % DISC_COLOURS.len()]));
        centred(view, x, y, &"█".repeat(2 * reach as usize + 1), style);
        centred(view, x, y, &disc.to_string(), style.reversed());
    }
}
