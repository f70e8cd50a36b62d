use sokoban_model::Moves;

use super::super::testing::wander;
use super::*;
use crate::board::{Grid, with_words};
use crate::moves::play;
use crate::runtime::{complete, resume};
use crate::testing::{grid, random_level};

fn reordered(level: &str, moves: &str) -> String {
    let (grid, moves) = (grid(level), moves.parse::<Moves>().unwrap());
    let given = Solution::from_steps(&grid, moves.directions().map(|it| grid.dir(it)).collect());
    let found = complete(reorder(&Board::<2>::new(&grid), given, &Budget::unlimited()));
    found.steps.iter().map(|&dir| b"lurd"[grid.level_direction(dir) as usize] as char).collect()
}

#[test]
fn the_lines_of_a_box_are_brought_together() {
    let level = "#######\n#@$  .#\n# $  .#\n#######";
    assert_eq!(reordered(level, "RldRuRldRuRldR"), "rrrllldrrr");
}

#[test]
fn a_round_trip_is_dropped_and_a_staircase_becomes_one_turn() {
    let level = "########\n#      #\n#@$    #\n#      #\n#   .  #\n########";
    assert_eq!(reordered(level, "RurDldRurD"), "rrurdd");
    assert_eq!(reordered(level, "RRRurrdLulDD"), "rrurdd");
}

/// The moves of a random solution, of what is found if a limit comes soon, and of what is found without one.
fn moves<const N: usize>(mut grid: Grid, seed: u64) -> [usize; 3] {
    let given = wander::<N>(&mut grid, seed, 200);
    let board = Board::<N>::new(&grid);
    let [cut, whole] = [1, u64::MAX].map(|work| {
        let budget = Budget::unlimited();
        budget.allow(work);
        let mut task = Box::pin(reorder(&board, given.clone(), &budget));
        let found = resume(task.as_mut()).unwrap_or_else(|| {
            budget.stop(Limit::Time);
            complete(task)
        });
        let end = play(&board, board.start, &found.pushes);
        assert_eq!(end.map(|end| end.boxes), Some(board.goals), "{seed}");
        assert!(found.pushes.len() <= given.pushes.len() && found.steps.len() <= given.steps.len());
        found.steps.len()
    });
    [given.steps.len(), cut, whole]
}

#[test]
fn many_stretches_give_a_legal_solution_with_no_more_of_either_even_if_cut_short() {
    let mut cut_short = 0;
    for (width, height, boxes, seeds) in [(9, 8, 5, 20), (20, 16, 25, 6), (40, 30, 60, 2)] {
        let (mut before, mut after) = (0, 0);
        for seed in 0..seeds {
            let grid = Grid::new(&random_level(seed, width, height, boxes)).unwrap();
            let [given, cut, whole] = with_words!(grid, N => moves::<N>(grid, seed));
            (before, after) = (before + given, after + whole);
            cut_short += usize::from(whole < cut && cut < given);
        }
        assert!(4 * after < 3 * before, "{width}: {before}, {after}");
    }
    assert!(cut_short > 0);
}
