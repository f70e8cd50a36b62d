//! A level's records, who holds them, and how they stand against another collection's.

use std::cmp::Ordering;
use std::collections::HashMap;

use sokoban_design::{Fingerprint, alignment, fingerprint};
use sokoban_model::{Entry, Level, Measure};

use super::solution::placed_solutions;
use crate::report::{Comparison, Lead, Score, Standing};

impl Standing {
    /// The records among the saved solutions of `entry`, each of which is replayed. On a level that
    /// starts solved, only those with a push count, as players have it.
    pub fn of(entry: &Entry) -> Standing {
        let mut standing = Standing::default();
        for (place, solution) in placed_solutions(entry).filter(|it| it.1.moves.pushes() > 0) {
            let saved = &entry.solutions[place];
            let author = saved.author().map(str::to_owned);
            let (name, program) = (saved.title.clone(), saved.program().map(str::to_owned));
            standing.add(&Score { scores: solution.moves.scores(), name, author, program });
        }
        standing
    }

    fn add(&mut self, score: &Score) {
        let is_own = score.program.is_none();
        for (record, measure, may_hold) in [
            (&mut self.by_moves, Measure::Moves, true),
            (&mut self.by_pushes, Measure::Pushes, true),
            (&mut self.own_by_moves, Measure::Moves, is_own),
            (&mut self.own_by_pushes, Measure::Pushes, is_own),
        ] {
            let rank = |it: &Score| (it.scores.rank(measure), it.program.is_some());
            if may_hold && record.as_ref().is_none_or(|held| rank(score) < rank(held)) {
                *record = Some(score.clone());
            }
        }
    }
}

/// The records of a collection, to hold others against. A level is found there wherever it stands
/// and whatever its title, even if it is turned, mirrored or decorated.
#[derive(Debug, Default)]
pub struct Rivals(HashMap<Fingerprint, Vec<(Level, Standing)>>);

impl Rivals {
    /// Takes in one level's records.
    pub fn add(&mut self, entry: &Entry) {
        let Ok(level) = &entry.level else { return };
        let (copies, new) = (self.0.entry(fingerprint(level)).or_default(), Standing::of(entry));
        match copies.iter_mut().find(|(copy, _)| is_same_game(copy, level)) {
            Some((_, standing)) => {
                let scores = [new.by_moves, new.by_pushes, new.own_by_moves, new.own_by_pushes];
                scores.iter().flatten().for_each(|score| standing.add(score));
            }
            None => copies.push((level.clone(), new)),
        }
    }

    /// The records of `entry` beside these.
    pub fn compare(&self, entry: &Entry) -> Comparison {
        let find = |level: &Level| {
            self.0.get(&fingerprint(level))?.iter().find(|(copy, _)| is_same_game(copy, level))
        };
        let against = entry.level.as_ref().ok().and_then(find).map(|(_, it)| it.clone());
        let standing = Standing::of(entry);
        let lead = |measure, record: fn(&Standing) -> &Option<Score>| {
            let rank = |it: &Standing| record(it).as_ref().map(|score| score.scores.rank(measure));
            Some(match (rank(&standing), rank(against.as_ref()?)) {
                (None, None) => return None,
                (Some(_), None) => Lead::Better,
                (None, Some(_)) => Lead::Worse,
                (ours, theirs) => match ours.cmp(&theirs) {
                    Ordering::Less => Lead::Better,
                    Ordering::Equal => Lead::Equal,
                    Ordering::Greater => Lead::Worse,
                },
            })
        };
        let in_moves = lead(Measure::Moves, |it| &it.by_moves);
        let in_pushes = lead(Measure::Pushes, |it| &it.by_pushes);
        Comparison { standing, against, in_moves, in_pushes }
    }
}

/// One fingerprint allows another start for the worker, and then the moves do not compare.
fn is_same_game(one: &Level, other: &Level) -> bool {
    one == other || alignment(one, other).is_some_and(|(_, worker)| worker == other.worker())
}
