//! The levels that a view steps through, and the moves to show of each.

use std::sync::Arc;

use picture::Credit;
use sokoban_search::CancelHandle;

use super::game::{Answer, Game, Job, Setback};
use super::saves::{Saveable, Saves, Slot};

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
