//! Each prover alone, with all its tools on from the start, against an unpruned search.

use sokoban_model::{Level, Moves};

use super::*;
use crate::board::{Grid, with_words};
use crate::bound::Tangles;
use crate::budget::Budget;
use crate::options::Metric;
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

/// Returns the positions checked, and the number of bounds that tangles raised.
fn check_bounds<const N: usize>(grid: &Grid, solution: &Moves) -> (usize, usize) {
    let (tables, budget) = (Tables::<N>::new(grid), Budget::unlimited());
    let (states, meter) = (states_along(&tables.board, solution), &mut budget.meter());
    let (potential, distances) = complete(tables.potential(meter)).unwrap();
    let (mut checked, mut tangled) = (0, 0);
    for way in [Way::Push, Way::Pull] {
        let detector = tables.detector(way, &budget);
        let mut tangles = Tangles::new(tables.course(way), potential, distances, budget.lease());
        for (done, state) in states.iter().enumerate().step_by(3) {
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
