//! Holding what a search claims to have proved against the solutions that are known.

use sokoban_model::Moves;

use crate::context::Finding;
use crate::moves::{Length, Order};
use crate::options::Metric;
use crate::outcome::{Error, Status};

/// The counts of `solution` in the order of `metric`. One that it does not ask about is 0.
pub(crate) fn counts(solution: &Moves, metric: Metric) -> (usize, usize) {
    let (pushes, moves) = (solution.pushes(), solution.len());
    match metric {
        Metric::Pushes => (pushes, 0),
        Metric::Moves => (moves, 0),
        Metric::PushesMoves => (pushes, moves),
        Metric::MovesPushes => (moves, pushes),
    }
}

/// Fails if the solution `found`, or the one that was `known` before, refutes the verdict, the
/// optimum or the bound of `finding`. `metric` is the measure that the search bounds.
pub(crate) fn check(
    finding: &Finding,
    metric: Option<Metric>,
    found: Option<&Moves>,
    known: Option<&Moves>,
) -> Result<(), Error> {
    let refutes = |solution: &Moves| {
        let is_shorter = |metric| {
            let optimum = found.filter(|_| finding.optimal.is_some());
            counts(solution, metric).0 < finding.lower_bound as usize
                || optimum.is_some_and(|optimum| counts(solution, metric) < counts(optimum, metric))
        };
        finding.is_refuted || finding.status == Status::Unsolvable || metric.is_some_and(is_shorter)
    };
    match found.into_iter().chain(known).find(|solution| refutes(solution)) {
        Some(solution) => Err(Error::Internal(format!(
            "a proof was wrong: it rules out a solution of {} moves and {} pushes, which exists",
            solution.len(),
            solution.pushes()
        ))),
        None => Ok(()),
    }
}

/// The better by `metric` of the solution `found` and the `known` one. If that meets the bound of
/// `finding`, it is proved.
pub(crate) fn best_of(
    finding: &mut Finding,
    found: Option<Moves>,
    known: &Moves,
    metric: Metric,
) -> Moves {
    let key = |solution: &Moves| {
        let length = Length { pushes: solution.pushes() as u32, moves: solution.len() as u32 };
        Order::of(metric).key(length)
    };
    let best = found.filter(|found| key(found) < key(known)).unwrap_or_else(|| known.clone());
    if counts(&best, metric) == (finding.lower_bound as usize, 0) {
        (finding.status, finding.optimal) = (Status::Solved, Some(metric));
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::outcome::Limit;

    #[test]
    fn a_known_solution_refutes_a_verdict_a_bound_or_an_optimum() {
        let [short, long]: [Moves; 2] = ["rRR", "rlrRR"].map(|moves| moves.parse().unwrap());
        let holds =
            |finding: Finding, metric, found| check(&finding, metric, found, Some(&short)).is_ok();
        let bounded = |lower_bound| Finding { lower_bound, ..Finding::stopped(Limit::Time) };
        let proved = |metric| Finding { optimal: Some(metric), ..bounded(2) };
        assert!(!holds(Finding::unsolvable(), None, None));
        assert!(holds(bounded(2), Some(Metric::Pushes), None));
        assert!(!holds(bounded(3), Some(Metric::Pushes), None));
        assert!(holds(bounded(3), Some(Metric::Moves), Some(&long)));
        assert!(holds(proved(Metric::Pushes), Some(Metric::Pushes), Some(&long)));
        assert!(!holds(proved(Metric::PushesMoves), Some(Metric::PushesMoves), Some(&long)));
        assert!(!holds(Finding { is_refuted: true, ..bounded(2) }, None, None));
        assert!(check(&bounded(3), Some(Metric::Pushes), Some(&short), None).is_err());
    }
}
