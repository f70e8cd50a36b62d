//! Each prover alone, with all its tools on from the start, against an unpruned search.

use sokoban_model::{Collection, Level, Moves};

use super::*;
use crate::board::{Grid, with_words};
use crate::bound::{Spare, Split, Tangles, Wastes};
use crate::budget::Budget;
use crate::options::{Metric, Options};
use crate::search::replayed;
use crate::task::complete;
use crate::testing::{SHARED_SOLUTIONS, our_solutions, reference, shared_solutions, states_along};

fn provers<'a, const N: usize>(
    tables: &'a Tables<N>,
    metric: Metric,
    budget: &Budget,
) -> Vec<Box<dyn Prover + 'a>> {
    let mut provers: Vec<Box<dyn Prover>> = Vec::new();
    for way in [Way::Push, Way::Pull] {
        provers.push(Box::new(OneWay::new(tables, way, metric)));
        provers.push(Box::new(OneWay::with_every_tool(tables, way, metric)));
    }
    if matches!(metric, Metric::Pushes | Metric::Moves) {
        provers.push(Box::new(BidirectionalDijkstra::new(tables, Order::of(metric), budget)));
    }
    provers
}

#[test]
fn pushing_a_placed_box_aside_and_back_can_save_moves() {
    let rows = [
        "########", "###   ##", "#@*   ##", "# # ####", "# #  $.#", "# # ####", "# # ####",
        "# # ####", "#   ####", "########",
    ];
    let grid = crate::testing::grid(&rows.join("\n"));
    let (tables, budget) = (Tables::<1>::new(&grid), Budget::unlimited());
    for metric in [Metric::Moves, Metric::MovesPushes] {
        for (index, mut prover) in provers(&tables, metric, &budget).into_iter().enumerate() {
            let mut bounds = Bounds::new(metric);
            while !bounds.is_proved() {
                complete(prover.advance(&mut bounds, 5_000, &mut budget.meter())).unwrap();
            }
            assert_eq!(bounds.best().unwrap().steps.len(), 12, "{metric}, prover {index}");
        }
    }
}

/// Runs each prover to its end on `level`, whose least (pushes, moves) and (moves, pushes) are given.
fn check_provers<const N: usize>(level: &Level, grid: &Grid, optima: [Option<(usize, usize)>; 2]) {
    let (tables, budget) = (Tables::<N>::new(grid), Budget::unlimited());
    let board = &tables.board;
    if board.start.boxes == board.goals || !board.start.boxes.is_subset(board.live) {
        return;
    }
    for &metric in Metric::ALL {
        let (order, is_single) =
            (Order::of(metric), matches!(metric, Metric::Pushes | Metric::Moves));
        let asked = |(first, second)| (first, if is_single { 0 } else { second });
        let expected = optima[order as usize].map(asked);
        for (index, mut prover) in provers(&tables, metric, &budget).into_iter().enumerate() {
            let context = format!("{metric}, prover {index}\n{level}");
            let mut bounds = Bounds::new(metric);
            while !bounds.is_proved() {
                complete(prover.advance(&mut bounds, 5_000, &mut budget.meter())).unwrap();
                assert!(expected.is_none_or(|e| bounds.lower as usize <= e.0), "{context}");
            }
            let found = bounds.best().map(|best| {
                let moves = replayed(level, grid, &best.steps).unwrap();
                asked(match order {
                    Order::PushesFirst => (moves.pushes(), moves.len()),
                    Order::MovesFirst => (moves.len(), moves.pushes()),
                })
            });
            assert_eq!(found, expected, "{context}");
        }
    }
}

#[test]
fn every_prover_finds_the_optimum_and_never_bounds_above_it_at_any_width() {
    let (mut verdicts, mut differences) = ([0; 2], 0);
    for seed in 0..1000 {
        let level = reference::level(seed);
        let optima = [true, false].map(|pushes_first| reference::optimum(&level, pushes_first));
        verdicts[usize::from(optima[0].is_some())] += 1;
        differences += usize::from(optima[0].map(|(a, b)| (b, a)) != optima[1]);
        let side = reference::SIDES.get(seed as usize % 37);
        let padded = side.map(|&side| reference::padded(&level, side).unwrap());
        for level in padded.into_iter().chain([level]) {
            let grid = Grid::new(&level).unwrap();
            with_words!(grid, N => check_provers::<N>(&level, &grid, optima));
        }
    }
    assert!(verdicts[0] > 10 && verdicts[1] > 800 && differences > 3, "{verdicts:?} {differences}");
}

/// The bound of an [`Untangler`] that has ended, or has had a few slices for each relaxation.
fn untangled<const N: usize>(tables: &Tables<N>, budget: &Budget) -> u32 {
    let mut bounds = Bounds::new(Metric::Pushes);
    for mut prover in Untangler::copies(tables, 2) {
        for _ in 0..8 {
            complete(prover.advance(&mut bounds, 500_000, &mut budget.meter())).unwrap();
        }
    }
    bounds.lower
}

/// The small random levels that take at least one push, each with its fewest pushes.
fn solvable_levels(count: u64) -> impl Iterator<Item = (Level, Grid, u32)> {
    (0..count).map(reference::level).filter_map(|level| {
        let (pushes, _) = reference::optimum(&level, true).filter(|optimum| optimum.0 > 0)?;
        let grid = Grid::new(&level).unwrap();
        Some((level, grid, pushes as u32))
    })
}

#[test]
fn the_sum_of_both_tangles_never_exceeds_the_optimum() {
    // The random levels are too small to have waste in both places. For these a solution stands in.
    let puzzles = Collection::parse(sokoban_levels::PUZZLES).unwrap().entries;
    let puzzles = puzzles.into_iter().map(|entry| entry.level.unwrap()).filter_map(|level| {
        let grid = Grid::new(&level).filter(|grid| grid.len() <= 128)?;
        let pushes = crate::solve(&level, &Options::default()).unwrap().solution.unwrap().pushes();
        Some((level, grid, pushes as u32))
    });
    let (mut split, mut exact) = (0, 0);
    for (level, grid, optimum) in solvable_levels(2000).chain(puzzles) {
        let (tables, budget) = (Tables::<2>::new(&grid), Budget::unlimited());
        let lower = untangled(&tables, &budget);
        assert!(lower <= optimum && (optimum - lower).is_multiple_of(2), "{lower}\n{level}");
        let (meter, detector) = (&mut budget.meter(), tables.detector(Way::Pull, &budget));
        let potential = complete(tables.potential(meter)).unwrap();
        let courses = [Way::Push, Way::Pull].map(|way| tables.course(way));
        let packing = complete(Split::new(courses, potential, &detector, meter)).unwrap().packing;
        split += usize::from(packing > potential.0.at_start() as i32 && lower as i32 > packing + 1);
        exact += usize::from(lower == optimum);
    }
    assert!(split > 0 && exact > 1000, "{split} {exact}");
}

#[test]
fn a_solution_that_meets_the_bound_is_nearly_always_found() {
    let (mut tried, mut found) = (0, 0);
    for (level, grid, optimum) in solvable_levels(500) {
        let (tables, budget) = (Tables::<2>::new(&grid), Budget::unlimited());
        for way in [Way::Push, Way::Pull] {
            let (mut bounds, mut prover) =
                (Bounds::new(Metric::Pushes), Thrift::new(&tables, way, 0));
            bounds.raise(optimum);
            complete(prover.advance(&mut bounds, 2_000_000, &mut budget.meter())).unwrap();
            assert_eq!(bounds.lower, optimum, "{way:?}\n{level}");
            tried += 1;
            if let Some(best) = bounds.best() {
                let pushes = replayed(&level, &grid, &best.steps).unwrap().pushes();
                assert_eq!(pushes as u32, optimum, "{way:?}\n{level}");
                found += 1;
            }
        }
    }
    assert!(tried > 600 && found > tried * 9 / 10, "{found} of {tried}");
}

/// Returns the positions checked, and the number of bounds that tangles raised.
fn check_bounds<const N: usize>(grid: &Grid, solution: &Moves) -> (usize, usize) {
    let (tables, budget) = (Tables::<N>::new(grid), Budget::unlimited());
    let (states, meter) = (states_along(&tables.board, solution), &mut budget.meter());
    let (potential, distances) = complete(tables.potential(meter)).unwrap();
    let (mut checked, mut tangled) = (0, 0);
    for (way, horizon) in [(Way::Push, u16::MAX), (Way::Pull, u16::MAX), (Way::Push, 3)] {
        let (course, detector) = (tables.course(way), tables.detector(way, &budget));
        let wastes = Wastes::new(&course, potential, distances);
        let mut tangles = Tangles::new(course, wastes, budget.lease()).with_horizon(horizon);
        for (done, state) in states.iter().enumerate().step_by(3) {
            tangles.spare = [Spare::None, Spare::Farthest, Spare::Loosest][done / 3 % 3];
            let left = if way == Way::Push { states.len() - 1 - done } else { done };
            let slack = left as i32 - potential.left(distances, way, state, meter);
            let slack = u32::try_from(slack).expect("the potential is a lower bound");
            for asked in [0, slack] {
                let waste =
                    complete(tangles.waste(*state, asked, 50_000, &detector, meter)).unwrap();
                assert!(waste.unwrap_or(0) <= slack, "{way:?}\n{}", tables.board.picture(state));
                tangled += usize::from(waste > Some(0));
            }
            checked += 1;
        }
    }
    assert!(
        (untangled(&tables, &budget) as usize) < states.len(),
        "{}",
        tables.board.picture(&states[0])
    );
    (checked, tangled)
}

fn check_all_bounds(cases: impl IntoIterator<Item = (Level, Moves)>) -> (usize, usize) {
    cases.into_iter().fold((0, 0), |total, (level, solution)| {
        let grid = Grid::new(&level).unwrap();
        let (checked, tangled) = with_words!(grid, N => check_bounds::<N>(&grid, &solution));
        (total.0 + checked, total.1 + tangled)
    })
}

#[test]
fn no_bound_exceeds_the_pushes_of_our_solutions_at_any_width() {
    let (checked, tangled) = check_all_bounds(our_solutions());
    assert!(checked > 1_000 && tangled > 100, "{checked} {tangled}");
}

#[test]
#[ignore = "needs ../shared"]
fn no_bound_exceeds_the_pushes_of_a_shared_solution() {
    let cases = |name| shared_solutions(&std::path::Path::new(SHARED_SOLUTIONS).join(name));
    let (checked, tangled) =
        check_all_bounds(["microban.sok", "xsokoban.sok"].into_iter().flat_map(cases));
    assert!(checked > 10_000 && tangled > 1_000, "{checked} {tangled}");
}
