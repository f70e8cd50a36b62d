//! Finds wrong answers: failures of our solvers, and claims that another solver's solution refutes.

use std::collections::BTreeMap;

use super::record::{Attempt, Record, Verdict};

/// A sentence for each wrong answer.
pub fn faults(records: &[Record]) -> Vec<String> {
    let mut levels: BTreeMap<_, Vec<&Record>> = BTreeMap::new();
    for record in records {
        levels.entry(record.key()).or_default().push(record);
    }
    let mut faults = Vec::new();
    for rivals in levels.values() {
        for record in rivals {
            let fault = if record.attempt.status == Verdict::Error {
                Some(record.attempt.message.clone().unwrap_or_default())
            } else {
                (rivals.iter().find(|rival| refutes(&rival.attempt, &record.attempt))).map(
                    |rival| format!("its proof is refuted by the solution of {}", rival.solver),
                )
            };
            faults.extend(
                fault.map(|fault| format!("{}, {}: {fault}", record.place(), record.solver)),
            );
        }
    }
    faults
}

/// Whether `rival` has a solution that `claim` says cannot exist.
fn refutes(rival: &Attempt, claim: &Attempt) -> bool {
    rival.moves.is_some()
        && match claim.optimal.as_deref() {
            Some("pushes") => rival.pushes < claim.pushes,
            Some("moves") => rival.moves < claim.moves,
            Some("pushes-moves") => (rival.pushes, rival.moves) < (claim.pushes, claim.moves),
            Some("moves-pushes") => (rival.moves, rival.pushes) < (claim.moves, claim.pushes),
            _ => claim.status == Verdict::Unsolvable,
        }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn solved(pushes: u64, moves: u64, optimal: Option<&str>) -> Record {
        let mut record = Record::sample("a", 1, Verdict::Solved, 0.0);
        (record.attempt.pushes, record.attempt.moves) = (Some(pushes), Some(moves));
        record.attempt.optimal = optimal.map(str::to_owned);
        record
    }

    #[test]
    fn a_shorter_solution_refutes_only_the_metric_it_beats() {
        let refuted =
            |metric| !faults(&[solved(5, 20, Some(metric)), solved(5, 18, None)]).is_empty();
        assert_eq!(
            ["pushes", "moves", "pushes-moves", "moves-pushes"].map(refuted),
            [false, true, true, true]
        );
    }

    #[test]
    fn errors_and_false_proofs_are_faults_but_limits_and_peer_failures_are_not() {
        let count = |status| {
            faults(&[Record::sample("b", 1, status, 0.0), solved(5, 20, Some("pushes"))]).len()
        };
        let verdicts = [Verdict::Error, Verdict::Unsolvable, Verdict::Limit, Verdict::Failed];
        assert_eq!(verdicts.map(count), [1, 1, 0, 0]);
    }
}
