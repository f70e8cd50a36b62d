//! The Tower of Hanoi as a [`Game`].

use std::ops::ControlFlow;

use hanoi::trace::{Reason, Trace};
use hanoi::{Move, Peg, Position, Puzzle, SearchOptions, Variant};
use picture::{Scene, tower};

use super::puzzle::{Aside, Game, Solver};
use crate::output;

/// A Hanoi puzzle in play.
pub struct Tower {
    /// The rules and the goal.
    pub puzzle: Puzzle,
    /// Where the discs are.
    pub position: Position,
    /// The method that makes the moves, if its reasons are to be shown.
    pub trace: Option<Trace>,
    options: SearchOptions,
}

impl Tower {
    /// The most discs that can be told apart on a screen or in a picture.
    pub const MAX_DISCS: usize = tower::MAX_DISCS;
    /// The most moves that a search hands over; a classic tower of 20 discs just fits.
    pub const MAX_MOVES: usize = 1 << 20;

    /// The start of a puzzle, with the limits for any search.
    pub fn new(puzzle: Puzzle, options: SearchOptions) -> Tower {
        Tower { position: Position::new(&puzzle), puzzle, trace: None, options }
    }

    /// The puzzle in words.
    pub fn title(&self) -> String {
        let (rules, discs) = (self.puzzle.rules(), self.puzzle.discs());
        let end = |state: &hanoi::State| {
            state.tower_peg().map_or_else(|| state.to_string(), |peg| peg.to_string())
        };
        let mut title = format!("Tower of Hanoi: {}", output::count(discs, "disc"));
        if discs > 0 {
            title += &format!(" from {} to {}", end(self.puzzle.start()), end(self.puzzle.goal()));
        }
        if rules.variant() != Variant::Classic {
            title += &format!(", {}", rules.variant());
        }
        title
    }

    /// The discs on a peg, from the bottom up.
    pub fn pile(&self, peg: Peg) -> Vec<u16> {
        let pegs = self.position.state().pegs();
        (1..=pegs.len() as u16).rev().filter(|&disc| pegs[usize::from(disc) - 1] == peg).collect()
    }
}

impl Game for Tower {
    type Move = Move;

    const SPEED: u32 = tower::SPEED;
    const MILESTONE: &str = tower::MILESTONE;
    const HAS_DEAD_ENDS: bool = false;

    fn make(&mut self, step: Move) {
        self.position.apply(step).expect("only legal moves are shown");
    }

    fn unmake(&mut self, step: Move) {
        self.position.undo(step).expect("only the last move is taken back");
    }

    fn is_solved(&self) -> bool {
        self.position.is_solved()
    }

    fn is_milestone(&self, step: Move) -> bool {
        tower::is_milestone(&self.puzzle, step)
    }

    fn solver(&self) -> Solver<Move> {
        let (position, options) = (self.position.clone(), self.options.clone());
        Box::new(move |cancel| {
            let options = options.with_progress(move |_| match cancel.is_cancelled() {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            });
            Ok(position.hint_with(&options).moves().take(Self::MAX_MOVES).collect())
        })
    }

    fn aside(&self, number: usize) -> Option<Aside> {
        let line = self.trace.as_ref()?.at(number as u64)?;
        let mut lines = line.reason.lines();
        match line.reason {
            Reason::Calls(_) => {
                lines
                    .iter_mut()
                    .enumerate()
                    .for_each(|(depth, call)| call.insert_str(0, &" ".repeat(depth)));
            }
            _ if lines.is_empty() => lines.push("none".to_owned()),
            _ => {}
        }
        let ends_in_news = matches!(line.reason, Reason::Calls(_));
        Some(Aside { heading: line.reason.heading(), lines, ends_in_news })
    }

    fn scene(&self, moves: &[Move]) -> Result<Scene, picture::Error> {
        let (state, goal) = (self.position.state().clone(), self.puzzle.goal().clone());
        let rest =
            Puzzle::new(self.puzzle.rules(), state, goal).expect("moves keep a puzzle valid");
        tower::scene(&rest, moves.iter().copied())
    }

    fn plain(&self) -> String {
        let discs = self.puzzle.discs();
        let piles: Vec<_> = self.puzzle.rules().pegs().map(|peg| self.pile(peg)).collect();
        let line = |cells: Vec<String>| {
            let padded: Vec<_> =
                cells.iter().map(|cell| format!("{cell:^0$}", 2 * discs + 1)).collect();
            padded.join(" ").trim_end().to_owned()
        };
        let row = |height: usize| {
            let cell = |pile: &Vec<u16>| {
                let wing = "=".repeat(pile.get(height).map_or(0, |&disc| disc.into()));
                format!("{wing}|{wing}")
            };
            line(piles.iter().map(cell).collect())
        };
        let labels = line(self.puzzle.rules().pegs().map(|peg| peg.to_string()).collect());
        (0..discs).rev().map(row).chain([labels]).collect::<Vec<_>>().join("\n")
    }

    fn describe(step: Move) -> String {
        format!("disc {}, {step}", step.disc)
    }

    fn notation(moves: &[Move]) -> String {
        moves.iter().map(Move::to_string).collect::<Vec<_>>().join("\n")
    }

    fn pushes(_: &[Move]) -> Option<usize> {
        None
    }
}
