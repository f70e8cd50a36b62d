//! Replaying the move lists of a file, and telling what each is.

use sokoban_model::limits::MAX_MOVES;
use sokoban_model::{Entry, Level, MoveList, MovesError, ReverseStep, SavedMoves, replay};

use crate::{Attempt, Damage};

/// What ends the title of a move list that the solver helped with.
pub(crate) const ASSISTED: &str = "(solver-assisted)";
/// What stands before a snapshot's name in its title.
pub(crate) const NAMED: &str = "Snapshot:";

/// A legal move list of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SavedList {
    /// Its title, without `Snapshot:` before it or the mark of help after it.
    pub name: String,
    /// What it is.
    pub role: Role,
    /// The moves. A solution's are forward, even if the file has them in reverse.
    pub attempt: Attempt<MoveList>,
}

/// What a [`SavedList`] is to the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It solves the level, with at least one push.
    Solution,
    /// The game under way: the last unfinished list in its direction that has no name of its own,
    /// but only a title such as `Snapshot 12/3`.
    Game,
    /// Any other unfinished list.
    Snapshot,
}

pub(crate) struct ListReader {
    pub damage: Vec<Damage>,
    /// Run lengths pack millions of steps into a line, so a short text could take minutes.
    steps_left: usize,
}

/// How far a list can be played.
struct Played {
    line: MoveList,
    is_solved: bool,
    /// Why it goes no further.
    fault: Option<String>,
}

impl ListReader {
    pub fn new(text: &str) -> ListReader {
        ListReader { damage: Vec::new(), steps_left: text.len() + MAX_MOVES }
    }

    pub fn read(&mut self, level: &Level, entry: &Entry) -> Vec<SavedList> {
        let mut lists: Vec<_> =
            entry.solutions.iter().filter_map(|saved| self.read_list(level, saved)).collect();
        let mut has_game = [false; 2];
        for list in lists.iter_mut().rev().filter(|list| list.role == Role::Game) {
            let direction = usize::from(matches!(list.attempt.moves, MoveList::Reverse(_)));
            if std::mem::replace(&mut has_game[direction], true) {
                list.role = Role::Snapshot;
            }
        }
        lists
    }

    fn read_list(&mut self, level: &Level, saved: &SavedMoves) -> Option<SavedList> {
        let title = saved.title.as_deref().unwrap_or_default();
        let own_name = title.strip_prefix(NAMED).filter(|name| !name.trim().is_empty());
        let name = own_name.unwrap_or(title).replace(ASSISTED, "").trim().to_owned();
        let claims_to_solve = own_name.is_none() && name.to_ascii_lowercase().contains("solution");
        let played = self.play(level, saved);
        let mut report = |reason| {
            let name = saved.title.as_deref().unwrap_or("a move list").to_owned();
            self.damage.push(Damage::Moves { name, reason });
        };
        let Played { line, is_solved, fault } = played.map_err(&mut report).ok()?;
        let pushes = matches!(&line, MoveList::Forward(moves) if moves.pushes() > 0);
        let role = if is_solved && pushes {
            Role::Solution
        } else if claims_to_solve && !is_solved {
            report(fault.unwrap_or_else(|| "it does not solve the level".to_owned()));
            return None;
        } else if own_name.is_none() && (claims_to_solve || is_nameless(&name)) {
            Role::Game
        } else {
            Role::Snapshot
        };
        // Saved again without a name, a snapshot would take the game's place.
        let name = if name.is_empty() && role != Role::Solution { "Snapshot".into() } else { name };
        // An unfinished game is worth having as far as it goes.
        fault.into_iter().for_each(report);
        Some(SavedList { name, role, attempt: Attempt::new(line, saved.program().is_some()) })
    }

    fn play(&mut self, level: &Level, saved: &SavedMoves) -> Result<Played, String> {
        if self.steps_left == 0 {
            return Err("the lists before it are too long".to_owned());
        }
        let line = saved.list();
        // To check a jump may take a walk over the whole board.
        let cost = |step: &ReverseStep| match step {
            ReverseStep::Jump { .. } => level.width() * level.height(),
            _ => 1,
        };
        self.steps_left = self.steps_left.saturating_sub(match &line {
            Ok(MoveList::Forward(moves)) => moves.len(),
            Ok(MoveList::Reverse(moves)) => moves.steps().iter().map(cost).sum(),
            Err(MovesError::TooLong) => MAX_MOVES,
            Err(_) => 0,
        });
        let whole = |line, is_solved| Played { line, is_solved, fault: None };
        let cut = |fault, line| Played { line, is_solved: false, fault: Some(fault) };
        Ok(match line.map_err(|error| error.to_string())? {
            MoveList::Forward(moves) => match replay(level, moves.directions()) {
                Ok(played) => whole(MoveList::Forward(played.moves), played.solved),
                Err(illegal) => cut(illegal.to_string(), MoveList::Forward(illegal.before)),
            },
            MoveList::Reverse(moves) => match moves.replay(level).map(|game| game.to_forward()) {
                Ok(Some(solution)) if solution.pushes() > 0 => {
                    whole(MoveList::Forward(solution), true)
                }
                Ok(_) => whole(MoveList::Reverse(moves), false),
                Err(illegal) => cut(illegal.to_string(), MoveList::Reverse(illegal.before)),
            },
        })
    }
}

/// Whether a title is one that programs give by themselves, with nothing but scores after it.
fn is_nameless(title: &str) -> bool {
    let words = title.trim_end_matches(|c: char| !c.is_alphabetic());
    ["", "snapshot", "savegame"].iter().any(|usual| words.eq_ignore_ascii_case(usual))
}
