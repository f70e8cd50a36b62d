//! Grading an answer to a Sokoban level.

use std::fmt::Display;

use sokoban_model::{
    Action, AnswerIn, Entry, FoundIn, Level, Notation, Position, Step, VerdictStatus,
};
use sokoban_search::{Limit, Metric, Options};

use crate::{Inquiry, Oracle};

/// How an answer is played. The default is the puzzle's own rules, as `verify` has them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// A blocked move is no move, as in the training environments, and does not end the answer.
    pub ignore_blocked: bool,
    /// Whatever follows the win is left out.
    pub stop_when_solved: bool,
    /// Where in the reply the answer must stand.
    pub answer_in: AnswerIn,
}

/// What an answer comes to. With the `serde` feature it has the fields of `sokoban grade`, but `id`.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Grade {
    /// How the answer ends.
    pub status: VerdictStatus,
    /// What is wrong, unless the level was solved.
    pub message: Option<String>,
    /// The number of the illegal action, from 1.
    pub step: Option<usize>,
    /// The moves that were made.
    pub moves: usize,
    /// The pushes among them.
    pub pushes: usize,
    /// The blocked moves that were ignored.
    pub blocked: usize,
    /// The moves over the fewest, if the level was solved and they are known.
    pub excess: Option<usize>,
    /// The fewest moves from where the legal moves end, unless that is dead or it is not known.
    pub distance_left: Option<u32>,
    /// Whether the level is unsolvable from there, if that is known.
    pub dead: Option<bool>,
    /// The number of the first action after which the level is unsolvable; 0 if it starts so.
    pub fatal_step: Option<usize>,
    /// The fewest moves from the start.
    pub fewest_moves: Option<u32>,
    /// 1 only if solved, 0 if dead or malformed, and else `1 - distance_left / fewest_moves`, but at
    /// least 0. An illegal move after the win counts as one move left.
    pub credit: Option<f64>,
    /// How the answer was chosen: `tags`, `boxed`, `label` or `list`.
    pub found_in: Option<&'static str>,
    /// Every action as it was read, unless the answer is malformed: a capital of LURD for one that
    /// may push, a small letter for one that only walks, `-` for a wait, `?` for one that cannot be.
    pub read: Option<String>,
}

impl Grade {
    /// The grade of an answer to something that is no task.
    pub fn invalid(cause: impl Display) -> Grade {
        Grade { credit: None, ..Grade::unplayed(VerdictStatus::Invalid, cause) }
    }

    fn unplayed(status: VerdictStatus, cause: impl Display) -> Grade {
        Grade {
            status,
            message: Some(cause.to_string()),
            step: None,
            moves: 0,
            pushes: 0,
            blocked: 0,
            excess: None,
            distance_left: None,
            dead: None,
            fatal_step: None,
            fewest_moves: None,
            credit: Some(0.0),
            found_in: None,
            read: None,
        }
    }
}

/// An answer that has been played. That is quick; to [`measure`](Self::measure) it takes searches.
#[derive(Clone, Debug)]
pub struct Attempt {
    grade: Grade,
    /// Where the legal moves end, if the level is valid.
    end: Option<Position>,
    /// For each push, the number of its action and the number of its move.
    pushes: Vec<(usize, usize)>,
}

impl Attempt {
    /// Finds the actions in `answer`, which may be a model's whole reply, and plays them.
    pub fn play(entry: &Entry, notation: Notation, answer: &str, rules: Rules) -> Attempt {
        let unplayed = |grade, end| Attempt { grade, end, pushes: Vec::new() };
        let reading = entry.read_reply(notation, answer, rules.answer_in);
        let mut attempt = match (&entry.level, reading.actions) {
            (Ok(level), Ok(actions)) => Attempt::of_actions(level, &actions, rules),
            (Ok(level), Err(error)) => unplayed(
                Grade::unplayed(VerdictStatus::Malformed, error),
                Some(Position::new(level)),
            ),
            (Err(error), _) => return unplayed(Grade::invalid(error), None),
        };
        attempt.grade.found_in = reading.found_in.map(FoundIn::name);
        attempt
    }

    fn of_actions(level: &Level, actions: &[Action], rules: Rules) -> Attempt {
        let (mut position, mut pushes) = (Position::new(level), Vec::new());
        let (mut blocked, mut illegal) = (0, None);
        for (number, &action) in (1..).zip(actions) {
            if rules.stop_when_solved && position.is_solved() {
                break;
            }
            let from = position.worker();
            match position.act(action) {
                Ok(Some(step)) if step.push => pushes.push((number, position.moves().len())),
                Ok(_) => {}
                Err(_) if rules.ignore_blocked => blocked += 1,
                Err(reason) => {
                    let way = action.direction().map(|way| format!("{way}, ")).unwrap_or_default();
                    illegal = Some((number, format!("step {number} ({way}from {from}): {reason}")));
                    break;
                }
            }
        }
        let (step, fault) = illegal.unzip();
        let (status, message) = match position.boxes_off_goal() {
            _ if fault.is_some() => (VerdictStatus::Illegal, fault),
            0 => (VerdictStatus::Solved, None),
            1 => (VerdictStatus::Unfinished, Some("the moves leave 1 box off the goals".into())),
            boxes => (
                VerdictStatus::Unfinished,
                Some(format!("the moves leave {boxes} boxes off the goals")),
            ),
        };
        let is_solved = position.is_solved();
        let grade = Grade {
            message,
            step,
            moves: position.moves().len(),
            pushes: pushes.len(),
            blocked,
            read: Some(actions.iter().copied().map(letter).collect()),
            distance_left: is_solved.then_some(0),
            dead: is_solved.then_some(false),
            credit: (status == VerdictStatus::Solved).then_some(1.0),
            ..Grade::unplayed(status, "")
        };
        Attempt { grade, end: Some(position), pushes }
    }

    /// The grade, without the fields that take a search.
    pub fn grade(&self) -> &Grade {
        &self.grade
    }

    /// Where the legal moves end, unless the level is invalid.
    pub fn end(&self) -> Option<&Position> {
        self.end.as_ref()
    }

    /// The whole grade. A field that cannot be proved within the limits in `options` is `None`.
    pub fn measure(&self, oracle: &Oracle, options: &Options) -> Grade {
        let mut grade = self.grade.clone();
        let Some(end) = &self.end else { return grade };
        let start = after(end, 0);
        oracle.ask(&start.to_level(), Metric::Moves, options, |room| {
            // Life is proved far sooner than a distance, so it goes first. But where one distance
            // has been found another is likely to be, and that search settles both.
            if room.knows(&start) {
                let _ = room.distance(end);
            }
            grade.dead = room.is_dead(end).ok();
            if grade.dead == Some(true) {
                grade.fatal_step = self.fatal_step(end, room).ok();
            } else {
                grade.distance_left = room.distance(end).ok().flatten();
            }
            grade.fewest_moves = room.distance(&start).ok().flatten();
        });
        if grade.status == VerdictStatus::Solved {
            grade.excess = grade.fewest_moves.map(|fewest| grade.moves - fewest as usize);
        }
        grade.credit = grade.credit.or(match (grade.distance_left, grade.fewest_moves) {
            _ if grade.dead == Some(true) || grade.moves == 0 => Some(0.0),
            (Some(left), Some(fewest)) => Some(crate::credit(left.into(), fewest.into())),
            _ => None,
        });
        grade
    }

    /// Only a push can be fatal, and no move leads from a dead position to a live one. So this bisects
    /// the pushes, knowing that the level is dead after the last.
    fn fatal_step(&self, end: &Position, room: &mut Inquiry) -> Result<usize, Limit> {
        let push = |count: usize| count.checked_sub(1).map_or((0, 0), |index| self.pushes[index]);
        let (mut low, mut high) = (0, self.pushes.len());
        while low < high {
            let middle = low.midpoint(high);
            match room.is_dead(&after(end, push(middle).1))? {
                true => high = middle,
                false => low = middle + 1,
            }
        }
        Ok(push(low).0)
    }
}

fn letter(action: Action) -> char {
    match (action, action.direction()) {
        (_, Some(direction)) => {
            Step { direction, push: action != Action::Walk(direction) }.letter()
        }
        (Action::Wait, _) => '-',
        _ => '?',
    }
}

/// The position after the first `moves` of those that led to `end`.
fn after(end: &Position, moves: usize) -> Position {
    let mut position = end.clone();
    while position.moves().len() > moves {
        position.undo();
    }
    position
}
