//! The best of a level's solutions, and the saved proofs that none of them refutes.

use sokoban_model::Moves;
use sokoban_search::Metric;

use super::solution::{Solution, lengths, score};

/// The best of some solutions by pushes and by moves, the other measure breaking ties.
#[derive(Clone, Debug, Default)]
pub struct Best {
    by_pushes: Option<Moves>,
    by_moves: Option<Moves>,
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
        if pushing.by_pushes.is_some() { pushing } else { idle }
    }

    fn add(&mut self, Solution { moves, proofs }: Solution) {
        self.proofs.extend(proofs.into_iter().map(|proof| (proof, score(&moves, proof))));
        for (best, metric) in
            [(&mut self.by_pushes, Metric::Pushes), (&mut self.by_moves, Metric::Moves)]
        {
            if best.as_ref().is_none_or(|best| lengths(&moves, metric) < lengths(best, metric)) {
                *best = Some(moves.clone());
            }
        }
    }

    /// The shortest by `metric`.
    pub fn by(&self, metric: Metric) -> Option<&Moves> {
        match metric {
            Metric::Moves | Metric::MovesPushes => self.by_moves.as_ref(),
            _ => self.by_pushes.as_ref(),
        }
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
