//! The best of a level's solutions, and the saved proofs that none of them refutes.

use std::sync::Arc;

use sokoban_model::{Measure, Moves, Scores};
use sokoban_search::Metric;

use super::solution::{Solution, score};

/// The best of some solutions by each measure, the other five breaking ties. Of two with the same
/// scores, a player's own comes before a program's, and then the first.
#[derive(Clone, Debug, Default)]
pub struct Best {
    /// In the order of [`Measure::ALL`].
    records: [Option<(Scores, Arc<Solution>)>; 6],
    /// Each saved proof, with the score that it calls the best.
    proofs: Vec<(Metric, (usize, usize))>,
}

impl Best {
    /// The best of `solutions`. On a level that starts solved, a list with no push does not hide
    /// the real solutions.
    pub fn preferring_a_push(solutions: impl IntoIterator<Item = Solution>) -> Best {
        let (mut pushing, mut idle) = (Best::default(), Best::default());
        for solution in solutions {
            if solution.moves.pushes() > 0 { &mut pushing } else { &mut idle }.add(solution);
        }
        if pushing.records[0].is_some() { pushing } else { idle }
    }

    pub(super) fn add(&mut self, solution: Solution) {
        self.proofs.extend(solution.proofs.iter().map(|&it| (it, score(&solution.moves, it))));
        let new = (solution.moves.scores(), Arc::new(solution));
        for (best, measure) in self.records.iter_mut().zip(Measure::ALL) {
            let rank = |it: &(Scores, Arc<Solution>)| (it.0.rank(measure), it.1.mark.is_some());
            if best.as_ref().is_none_or(|best| rank(&new) < rank(best)) {
                *best = Some(new.clone());
            }
        }
    }

    /// The solution that holds the record by `measure`.
    pub fn record(&self, measure: Measure) -> Option<&Solution> {
        self.records[measure as usize].as_ref().map(|(_, solution)| &**solution)
    }

    /// The one that holds some record and has these `moves`.
    pub(crate) fn find(&self, moves: &Moves) -> Option<&Solution> {
        Measure::ALL.into_iter().filter_map(|it| self.record(it)).find(|it| it.moves == *moves)
    }

    /// The shortest by `metric`.
    pub fn by(&self, metric: Metric) -> Option<&Moves> {
        let counts_moves = matches!(metric, Metric::Moves | Metric::MovesPushes);
        Some(&self.record(if counts_moves { Measure::Moves } else { Measure::Pushes })?.moves)
    }

    /// Whether one of the solutions is shorter by `metric` than `moves`.
    pub fn beats(&self, moves: &Moves, metric: Metric) -> bool {
        self.by(metric).is_some_and(|best| score(best, metric) < score(moves, metric))
    }

    /// The measures by which a saved proof makes `moves` the best. A proof is of a score, so it
    /// serves any solution that has it, and is void if one of the solutions beats it.
    pub fn proofs_of<'a>(&'a self, moves: &'a Moves) -> impl Iterator<Item = Metric> + 'a {
        let holds = |&&(metric, best): &&(Metric, _)| {
            score(moves, metric) == best && !self.beats(moves, metric)
        };
        self.proofs.iter().filter(holds).map(|&(metric, _)| metric)
    }

    /// Whether `moves` are proved best by `wanted`, or by a pair of measures that starts with it.
    pub fn proves(&self, moves: &Moves, wanted: Metric) -> bool {
        use Metric::*;
        self.proofs_of(moves).any(|proof| {
            proof == wanted
                || matches!((proof, wanted), (PushesMoves, Pushes) | (MovesPushes, Moves))
        })
    }
}

impl FromIterator<Solution> for Best {
    fn from_iter<I: IntoIterator<Item = Solution>>(solutions: I) -> Best {
        let mut best = Best::default();
        solutions.into_iter().for_each(|solution| best.add(solution));
        best
    }
}
