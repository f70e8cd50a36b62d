//! Each prover alone, with all its tools on from the start, against an unpruned search.

#[path = "../../../tests/reference/mod.rs"]
mod reference;

use sokoban_model::{Collection, Position};

use super::*;
use crate::board::{Board, Grid, State, Way};
use crate::bound::Tangles;
use crate::budget::Budget;
use crate::deadlock::Detector;
use crate::options::Metric;
use crate::solve::replayed;

fn provers<'a, const N: usize>(
    tables: &'a Tables<'a, N>,
    metric: Metric,
) -> Vec<Box<dyn Prover + 'a>> {
    let mut provers: Vec<Box<dyn Prover>> = Vec::new();
    for way in [Way::Push, Way::Pull] {
        provers.push(Box::new(OneWay::new(tables, way, metric)));
        provers.push(Box::new(OneWay::with_every_tool(tables, way, metric)));
    }
    if matches!(metric, Metric::Pushes | Metric::Moves) {
        provers.push(Box::new(BidirectionalDijkstra::new(tables, Order::of(metric))));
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
    let (board, budget) = (Board::<1>::new(&grid), Budget::unlimited());
    let tables = Tables::new(&board, &budget);
    for metric in [Metric::Moves, Metric::MovesPushes] {
        for (index, mut prover) in provers(&tables, metric).into_iter().enumerate() {
            let mut bounds = Bounds::new(metric);
            while !bounds.is_proved() {
                prover.advance(&mut bounds, 5_000, &mut budget.meter()).unwrap();
            }
            assert_eq!(bounds.best().unwrap().steps.len(), 12, "{metric}, prover {index}");
        }
    }
}

#[test]
fn every_prover_finds_the_optimum_and_never_bounds_above_it() {
    let (mut verdicts, mut differences) = ([0; 2], 0);
    for seed in 0..1000 {
        let level = reference::level(seed);
        let grid = Grid::new(&level).unwrap();
        let (board, budget) = (Board::<1>::new(&grid), Budget::unlimited());
        if board.start.boxes == board.goals || !board.start.boxes.is_subset(board.live) {
            continue;
        }
        let optima = [true, false].map(|pushes_first| reference::optimum(&level, pushes_first));
        verdicts[usize::from(optima[0].is_some())] += 1;
        differences += usize::from(optima[0].map(|(a, b)| (b, a)) != optima[1]);
        let tables = Tables::new(&board, &budget);
        for &metric in Metric::ALL {
            let (order, is_single) =
                (Order::of(metric), matches!(metric, Metric::Pushes | Metric::Moves));
            let asked = |(first, second)| (first, if is_single { 0 } else { second });
            let expected = optima[order as usize].map(asked);
            for (index, mut prover) in provers(&tables, metric).into_iter().enumerate() {
                let context = format!("seed {seed}, {metric}, prover {index}\n{level}");
                let mut bounds = Bounds::new(metric);
                while !bounds.is_proved() {
                    prover.advance(&mut bounds, 5_000, &mut budget.meter()).unwrap();
                    assert!(expected.is_none_or(|e| bounds.lower as usize <= e.0), "{context}");
                }
                let found = bounds.best().map(|best| {
                    let moves = replayed(&level, &grid, &best.steps).unwrap();
                    asked(match order {
                        Order::PushesFirst => (moves.pushes(), moves.len()),
                        Order::MovesFirst => (moves.len(), moves.pushes()),
                    })
                });
                assert_eq!(found, expected, "{context}");
            }
        }
    }
    assert!(verdicts[0] > 10 && verdicts[1] > 800 && differences > 3, "{verdicts:?} {differences}");
}

#[test]
fn no_bound_exceeds_the_pushes_of_a_known_solution() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/solutions");
    let (mut checked, mut tangled) = (0, 0);
    for name in ["microban", "xsokoban"] {
        let Ok(file) = std::fs::File::open(format!("{folder}/{name}.sok")) else {
            return eprintln!("skipped: there is no ../shared");
        };
        for entry in Collection::read(file).unwrap().entries {
            let (level, Some(saved)) = (entry.level.unwrap(), entry.solutions.first()) else {
                continue;
            };
            let grid = Grid::new(&level).unwrap();
            if grid.len() > 64 * 8 {
                continue;
            }
            let (board, budget) = (Board::<8>::new(&grid), Budget::unlimited());
            let (mut position, mut states) = (Position::new(&level), vec![board.start]);
            for direction in saved.moves().unwrap().directions() {
                if position.step(direction).unwrap().push {
                    let worker = grid.square(position.worker());
                    let to = grid.next(worker, grid.dir(direction));
                    states.push(State {
                        boxes: states[states.len() - 1].boxes.moved(worker, to),
                        worker,
                    });
                }
            }
            let (tables, meter) = (Tables::new(&board, &budget), &mut budget.meter());
            let potential = tables.potential(meter).unwrap();
            let distances = tables.distances(Way::Push, meter).unwrap();
            for way in [Way::Push, Way::Pull] {
                let knowledge = tables.knowledge(way);
                let detector = Detector::new(knowledge, &budget);
                let mut tangles =
                    Tangles::new(knowledge.course, potential, distances, budget.lease());
                for (done, state) in states.iter().enumerate().step_by(3) {
                    let left = if way == Way::Push { states.len() - 1 - done } else { done };
                    let slack = left as i32 - potential.left(distances, way, state);
                    let slack = u32::try_from(slack).expect("the potential is a lower bound");
                    for asked in [0, slack] {
                        let waste = tangles.waste(*state, asked, 50_000, &detector, meter).unwrap();
                        assert!(
                            waste.unwrap_or(0) <= slack,
                            "{:?}, {way:?}, push {done}",
                            entry.title
                        );
                        tangled += usize::from(waste > Some(0));
                    }
                    checked += 1;
                }
            }
        }
    }
    assert!(checked > 10_000 && tangled > 1_000, "{checked} {tangled}");
}
