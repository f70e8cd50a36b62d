//! No verdict, optimum or bound may contradict what is known of a level from elsewhere.
//!
//! Each prover, bound and deadlock test is run alone, so that a sound one cannot cover for another.
//! The truth comes from an unpruned search, from pulling boxes off the goals, and from corridors of
//! known length. `SOUNDNESS_SCALE=100` runs a hundred times as many levels.

mod along;
mod provers;

use sokoban_model::{Collection, Level, Moves, replay};
use sokoban_search::{Metric, Options, solve};

use crate::board::{Grid, with_words};
use crate::testing::reference::{Case, Truth};
use crate::testing::{SHARED_SOLUTIONS, our_solutions, reference, shared_solutions};

/// How often the tools had something to say, so that a test cannot pass by their saying nothing.
#[derive(Debug, Default)]
struct Tally {
    levels: usize,
    unsolvable: usize,
    /// Searches that ended with a proof.
    proofs: usize,
    /// Levels on which the backward tangle adds to the bound of the forward one.
    added_bounds: usize,
    /// Levels on which the flow's bound, and the matching's, is the length of the solution.
    tight_flows: usize,
    tight_matchings: usize,
    /// Searches for a solution that meets the optimum as their bound, and those that found one.
    bounds_sought: usize,
    bounds_met: usize,
    /// Positions on solutions whose bound a tangle raised, and dead positions beside them.
    tangled: usize,
    dead: usize,
}

/// `count` seeds, times the scale.
fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count * std::env::var("SOUNDNESS_SCALE").map_or(1, |scale| scale.parse().unwrap())
}

/// Each prover may do this much `work` on a level.
fn check(cases: impl IntoIterator<Item = Case>, work: u64) -> Tally {
    let mut tally = Tally::default();
    for (seed, case) in (0..).zip(cases).filter(|(_, case)| !case.level.starts_solved()) {
        let grid = Grid::of_any_size(&case.level);
        tally.levels += 1;
        tally.unsolvable += usize::from(case.solutions().is_empty());
        along::check_flow(&case, &grid, seed, &mut tally);
        provers::check_together(&case, seed, work, &mut tally);
        if !grid.is_oversized() {
            with_words!(grid, N => {
                provers::check_alone::<N>(&case, &grid, work, &mut tally);
                along::check::<N>(&case, &grid, &mut tally);
            });
        }
    }
    println!("{tally:?}");
    tally
}

impl Case {
    fn solutions(&self) -> &[Moves] {
        match &self.truth {
            Truth::Unsolvable => &[],
            Truth::Solvable(moves) => std::slice::from_ref(moves),
            Truth::Optimal(both) => both,
        }
    }

    /// The same puzzle on a board of this side.
    fn padded(self, side: usize) -> Case {
        Case { level: reference::padded(&self.level, side).unwrap(), ..self }
    }
}

fn solved((level, moves): (Level, Moves)) -> Case {
    Case { truth: Truth::Solvable(replay(&level, moves.directions()).unwrap().moves), level }
}

#[test]
fn small_levels_at_every_width() {
    let case = |seed| {
        let case = reference::searched(reference::level(seed));
        match reference::SIDES.get(seed as usize % 293) {
            Some(&side) => case.padded(side),
            None => case,
        }
    };
    // The unpruned search is slow with four boxes, which every third seed has.
    let seeds = seeds(2000).filter(|seed| seed % 3 != 2 || seed % 24 == 2);
    let tally = check(seeds.map(case), u64::MAX);
    assert!(tally.unsolvable > tally.levels / 50 && tally.proofs > 18 * tally.levels, "{tally:?}");
    assert!(tally.bounds_met > tally.bounds_sought * 9 / 10, "{tally:?}");
    assert!(tally.tangled > tally.levels / 10 && tally.dead > tally.levels / 2, "{tally:?}");
}

#[test]
fn pulled_levels() {
    let case = |seed| reference::pulled(seed, 6 + seed as usize % 9, 3 + seed as usize % 7);
    let tally = check(seeds(150).map(case), 500_000);
    assert!(tally.proofs > 5 * tally.levels, "{tally:?}");
    assert!(tally.tangled > tally.levels && tally.dead > tally.levels, "{tally:?}");
}

/// Going round a loop then costs more than five, seven or eight bits can count. A capped count does
/// most harm just past its cap, so every third level is near that of eight bits.
#[test]
fn lengthened_corridors() {
    let extra = |seed: usize| match seed % 3 {
        0 => 116 + seed / 3 % 12,
        _ => [20, 62, 130, 180, 236][seed % 5],
    };
    let case = |seed| reference::stretched(seed, extra(seed as usize));
    let tally = check(seeds(24).map(case), 10_000_000);
    assert!(tally.proofs > 5 * tally.levels && tally.tangled > tally.levels, "{tally:?}");
    assert!(tally.added_bounds > tally.levels / 10, "{tally:?}");
}

/// The pushes go past 8, 14 and 16 bits: with many boxes on a bitboard, and with few on an oversized board.
#[test]
fn long_tracks() {
    let cases = [(30, 1), (64, 14), (64, 58), (254, 1), (254, 4)]
        .map(|(side, boxes)| reference::track(side, boxes));
    let pushes = cases.each_ref().map(|case| case.solutions()[0].pushes().ilog2());
    assert_eq!(pushes, [8, 14, 16, 14, 16]);
    let tally = check(cases, 2_000_000);
    assert!(tally.tight_flows >= 4 && tally.tight_matchings == 3, "{tally:?}");
}

#[test]
fn oversized_boards() {
    let case = |seed| match seed % 8 {
        0 => reference::pulled(seed, 100 + seed as usize % 150, 20),
        _ => reference::searched(reference::level(seed)).padded(65 + seed as usize % 190),
    };
    let tally = check(seeds(40).map(case), 5_000_000);
    assert!(tally.tight_flows > tally.levels / 5 && tally.proofs > 0, "{tally:?}");
}

#[test]
fn reported_false_proofs() {
    let first = |file| Collection::parse(file).unwrap().entries.remove(0);
    let entry = first(include_str!("../../tests/reported/false-optimal.sok"));
    let known = (entry.level.unwrap(), entry.solutions[0].moves().unwrap());
    let other = first(include_str!("../../tests/reported/two-boxes-long-loop.xsb")).level.unwrap();
    for (level, pushes, threads) in [(&known.0, 288, 1), (&other, 279, 1), (&other, 279, 8)] {
        let options = Options::default().with_time_limit(None).with_threads(threads);
        let outcome = solve(level, &options.with_optimal(Metric::Pushes)).unwrap();
        assert_eq!(
            (outcome.solution.unwrap().pushes(), outcome.lower_bound),
            (pushes, Some(pushes as u32))
        );
    }
    check([solved(known)], 20_000_000);
}

/// These are larger and more tangled than what can be generated, but the solver found their solutions.
#[test]
fn our_levels_at_every_width() {
    let tally = check(our_solutions().into_iter().map(solved), 500_000);
    assert!(tally.added_bounds > 0 && tally.tangled > 100 && tally.dead > 100, "{tally:?}");
}

#[test]
#[ignore = "needs ../shared"]
fn shared_levels() {
    let files = std::fs::read_dir(SHARED_SOLUTIONS).unwrap();
    let cases = files.flat_map(|file| shared_solutions(&file.unwrap().path()));
    let tally = check(cases.map(solved), 500_000);
    assert!(tally.levels > 500 && tally.tangled > 1_000 && tally.dead > 1_000, "{tally:?}");
}
