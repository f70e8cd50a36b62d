//! The trait that each puzzle implements.

use picture::Scene;
use sokoban_search::CancelHandle;

use crate::exit::Exit;
use crate::view::saves::Attempt;

/// A puzzle in play.
pub trait Game {
    /// One move, with all that is needed to take it back.
    type Move: Copy + Eq + std::hash::Hash + Send + Sync + 'static;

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
    /// What the file that the level came from holds for a player.
    fn on_file(&self) -> OnFile<Self::Move> {
        OnFile { scores: None, snapshots: Vec::new() }
    }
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

/// What a collection holds for one of its levels.
pub struct OnFile<M> {
    /// Its best solutions in brief, if it has any.
    pub scores: Option<String>,
    /// Its unfinished games, the last first, each with its name, as far as they are legal.
    pub snapshots: Vec<(String, Attempt<M>)>,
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

/// `12 moves, 3 pushes`.
pub fn tally<G: Game>(moves: &[G::Move]) -> String {
    let length = crate::output::count(moves.len(), "move");
    match G::pushes(moves) {
        Some(pushes) => format!("{length}, {}", crate::output::count(pushes, "push")),
        None => length,
    }
}
