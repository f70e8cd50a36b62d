//! What the views need to know of a puzzle, so that each view is written once for both.

mod guides;
mod sokoban;
mod tower;

use std::sync::Arc;

use picture::{Credit, Scene};
use sokoban_search::CancelHandle;

pub use self::sokoban::Sokoban;
pub use self::tower::Tower;
use super::saves::{Saveable, Saves, Slot};
use crate::exit::Exit;

/// A puzzle in play.
pub trait Game {
    /// One move, with all that is needed to take it back.
    type Move: Copy + Eq + Send + Sync + 'static;

    /// Moves a second at which a solution is easy to follow.
    const SPEED: u32;
    /// What the long jump of a replay goes by.
    const MILESTONE: &str;
    /// Whether a legal move can lose the game.
    const HAS_DEAD_ENDS: bool;

    /// Makes a move that is known to be legal.
    fn make(&mut self, step: Self::Move);
    /// Takes back the last move.
    fn unmake(&mut self, step: Self::Move);
    /// Whether the goal is reached.
    fn is_solved(&self) -> bool;
    /// What a user who expected more of the solution `moves` should know.
    fn caveat(&self, _moves: &[Self::Move]) -> Option<&'static str> {
        None
    }
    /// Whether a long jump stops after this move.
    fn is_milestone(&self, step: Self::Move) -> bool;
    /// A search from the present position, which may run on another thread.
    fn solver(&self) -> Solver<Self::Move>;
    /// Offers a solution of the whole level, which [`solver`](Self::solver) may follow.
    fn learn(&mut self, _solution: &[Self::Move]) {}
    /// A search for the last solvable position, in a game that has dead ends.
    fn rewinder(&self) -> Option<Job<Result<Retreat, Setback>>> {
        None
    }
    /// Why the move with this number, counted from 1, is made, if that is to be shown.
    fn aside(&self, _number: usize) -> Option<Aside> {
        None
    }
    /// Gives back the memory that searches have kept, since another level is being shown.
    fn free_tables(&mut self) {}
    /// The present position as a picture, and what `moves` will do to it.
    fn scene(&self, moves: &[Self::Move]) -> Result<Scene, picture::Error>;
    /// The position as plain text.
    fn plain(&self) -> String;
    /// A move in words.
    fn describe(step: Self::Move) -> String;
    /// Moves in the notation that `verify` reads.
    fn notation(moves: &[Self::Move]) -> String;
    /// How many of these moves are pushes, in a puzzle that has pushes.
    fn pushes(moves: &[Self::Move]) -> Option<usize>;
}

/// The way back from a dead end.
pub struct Retreat {
    /// How many of the moves made lead to a position that can be solved.
    pub kept: usize,
    /// Whether it is proved that no more do.
    pub is_certain: bool,
}

/// The reason for a move.
pub struct Aside {
    /// What kind of reason it is.
    pub heading: &'static str,
    /// The calls, the tasks or the rule.
    pub lines: Vec<String>,
    /// Whether the last line matters most, and not the first.
    pub ends_in_news: bool,
}

/// Finds the moves that finish a game, unless it is cancelled first.
pub type Solver<M> = Job<Answer<M>>;

/// Work that may take long, and so can be cancelled and can run on another thread.
pub type Job<T> = Box<dyn FnOnce(CancelHandle) -> T + Send>;

/// Reads the moves given or saved, if there are any. A saved list may expand to millions of moves,
/// so this is put off until they are wanted.
pub type Reader<M> = Arc<dyn Fn() -> Reading<M> + Send + Sync>;

/// What a [`Reader`] finds.
pub struct Reading<M> {
    /// The moves to show.
    pub script: Option<Script<M>>,
    /// As [`Script::warning`].
    pub warning: Option<String>,
}

/// The moves that finish a game, or why there are none.
pub type Answer<M> = Result<Vec<M>, Setback>;

/// Why there is no solution to show, or why the moves shown are not one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setback {
    /// The exit code that it calls for.
    pub exit: Exit,
    /// The cause, as a clause.
    pub message: String,
}

impl Setback {
    /// A setback with this code and cause.
    pub fn new(exit: Exit, message: impl ToString) -> Setback {
        Setback { exit, message: message.to_string() }
    }
}

/// Legal moves to show, and why they fall short of a solution if they do.
#[derive(Clone)]
pub struct Script<M> {
    /// The moves, from the start of the game.
    pub moves: Vec<M>,
    /// What is wrong once they have been made.
    pub setback: Option<Setback>,
    /// Which saved solutions were passed over and why, as a clause.
    pub warning: Option<String>,
}

impl<M> From<Answer<M>> for Script<M> {
    fn from(found: Answer<M>) -> Self {
        match found {
            Ok(moves) => Script { moves, setback: None, warning: None },
            Err(setback) => Script { moves: Vec::new(), setback: Some(setback), warning: None },
        }
    }
}

/// One level, ready to be shown.
pub struct Round<G: Game> {
    /// Its name, already safe for a terminal.
    pub title: String,
    /// Its number in its file, if it has one.
    pub number: Option<usize>,
    /// What a picture says of it.
    pub credit: Credit,
    /// The game, at its start.
    pub game: G,
    /// Reads the moves given or saved.
    pub reader: Reader<G::Move>,
    /// Where the player's progress is kept, if it is.
    pub slot: Option<Slot<G::Move>>,
}

impl<G: Game> Round<G> {
    /// A round that is known only by its title, with the moves given, if any.
    pub fn new(title: String, game: G, given: Option<Script<G::Move>>) -> Self {
        let mut credit = Credit::default();
        credit.title = Some(title.clone());
        let reader = Arc::new(move || Reading { script: given.clone(), warning: None });
        Round { title, number: None, credit, game, reader, slot: None }
    }

    /// Waits for [`script_finder`].
    pub fn find_script(&self) -> Script<G::Move> {
        script_finder(&self.game, &self.reader)(CancelHandle::new())
    }
}

/// Finds the moves to show: those given or saved, or else those of a search.
pub fn script_finder<G: Game>(game: &G, reader: &Reader<G::Move>) -> Job<Script<G::Move>> {
    let (reader, solver) = (reader.clone(), game.solver());
    Box::new(move |cancel| {
        let Reading { script, warning } = reader();
        Script { warning, ..script.unwrap_or_else(|| solver(cancel).into()) }
    })
}

/// The levels that `n` and `p` step through. Each is prepared only when it is reached.
pub struct Deck<G: Game> {
    /// How many levels there are; at least one.
    pub len: usize,
    /// The index of the one to show first.
    pub first: usize,
    /// Prepares the level with this index.
    pub load: Box<dyn Fn(usize) -> Round<G>>,
}

impl<G: Saveable + 'static> Deck<G> {
    /// The same levels, each with its place among `saves`.
    pub fn with_saves(self, saves: Saves) -> Self {
        let load = move |index| {
            let round = (self.load)(index);
            Round { slot: Some(saves.slot(&round.game, &round.title)), ..round }
        };
        Deck { load: Box::new(load), len: self.len, first: self.first }
    }
}

/// `12 moves, 3 pushes`.
pub fn tally<G: Game>(moves: &[G::Move]) -> String {
    let length = crate::output::count(moves.len(), "move");
    match G::pushes(moves) {
        Some(pushes) => format!("{length}, {}", crate::output::count(pushes, "push")),
        None => length,
    }
}
