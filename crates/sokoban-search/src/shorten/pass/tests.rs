use super::super::beam::Style;
use super::super::testing::wander;
use super::*;
use crate::board::{Distances, Grid, with_words};
use crate::bound::Potential;
use crate::moves::{Order, play};
use crate::runtime::{Budget, complete};
use crate::testing::random_level;

/// Checks passes of every kind along one solution. Returns how many gained: of those that were cut
/// short, and of the rest.
fn gains<const N: usize>(mut grid: Grid, seed: u64) -> [u32; 2] {
    let solution = wander::<N>(&mut grid, seed, 30);
    let board = Board::<N>::new(&grid);
    let budget = Budget::unlimited();
    let (lease, meter) = (budget.lease(), &mut budget.meter());
    let distances =
        complete(Distances::new(&board, Way::Push, board.goals, &lease, meter)).unwrap();
    let potential = complete(Potential::new(&board, &distances, meter)).unwrap();
    let (terrain, tolls) = (Terrain::new(&board, &potential, lease), Tolls::new(&grid));
    let mut gains = [0; 2];
    let kinds = [
        (None, false),
        (None, true),
        (Some(Order::PushesFirst), false),
        (Some(Order::MovesFirst), false),
    ];
    for ((order, turns), pass) in
        kinds.into_iter().flat_map(|kind| [(kind, 2 * seed), (kind, 2 * seed + 1)])
    {
        let beam = Beam { turns, ..Beam::new(order, 8, pass, Style::of(&grid, &solution)) };
        let run = |allowance| {
            let errand =
                Errand { terrain: &terrain, solution: &solution, tolls: &tolls, beam, allowance };
            complete(errand.run(&budget))
        };
        let whole = run(u64::MAX);
        for (gains, report) in gains.iter_mut().zip([run(whole.work / 2), whole]) {
            assert_eq!(report.ended, Ok(()));
            let Some(found) = report.found.into_iter().next() else { continue };
            let end = play(&board, board.start, &found.pushes);
            assert_eq!(end.map(|end| end.boxes), Some(board.goals), "{seed} {beam:?}");
            let [new, old] = [&found, &solution].map(|it| {
                let length = it.length();
                let pushes = if beam.is_strict { length.pushes } else { 0 };
                (pushes, beam.price(length.pushes, length.moves - length.pushes, 0))
            });
            assert!(new <= old, "{seed} {beam:?}");
            *gains += u32::from(new < old);
        }
    }
    gains
}

#[test]
fn every_kind_of_pass_gives_a_legal_solution_that_costs_no_more_even_if_cut_short() {
    for (width, height, seeds) in [(9, 8, 20), (16, 14, 6), (40, 30, 2)] {
        let (mut cut, mut whole) = (0, 0);
        for seed in 0..seeds {
            let grid = Grid::new(&random_level(seed, width, height, 5)).unwrap();
            let gains = with_words!(grid, N => gains::<N>(grid, seed));
            (cut, whole) = (cut + gains[0], whole + gains[1]);
        }
        assert!(cut > 0 && whole >= 2 * seeds as u32, "{width}: {cut}, {whole}");
    }
}
