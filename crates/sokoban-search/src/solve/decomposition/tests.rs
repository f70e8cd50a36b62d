use sokoban_model::Level;

use super::*;
use crate::Options;
use crate::moves::{Solution, replayed};
use crate::runtime::{Budget, complete};
use crate::solve::portfolio::with_team;
use crate::testing::{grid, random_level};

fn sizes(board: &str) -> Vec<usize> {
    let budget = Budget::unlimited();
    let parts = with_team(&grid(board), &budget, |team| {
        complete(find_parts(team.context, &mut budget.meter())).unwrap()
    });
    parts.ranges.iter().map(|range| range.len()).collect()
}

/// Whether the lane solves `level`. Any solution is replayed.
fn solves(level: &Level, options: &Options) -> Result<bool, Limit> {
    let (grid, budget) = (Grid::new(level).unwrap(), Budget::new(options));
    let answer = with_team(&grid, &budget, |team| complete(search(team, Restart::first(0))));
    let solution = answer?.map(|pushes| Solution::from_pushes(&grid, pushes));
    Ok(solution.map(|solution| replayed(level, &grid, &solution.steps).unwrap()).is_some())
}

fn solves_board(board: &str) -> bool {
    solves(&board.parse().unwrap(), &Options::default().with_node_limit(Some(1 << 20))).unwrap()
}

#[test]
fn boxes_that_can_swap_goals_are_one_part() {
    assert_eq!(sizes("#######\n#     #\n# $ . #\n# $ . #\n#@    #\n#######"), [2]);
    assert_eq!(sizes("#######\n# $ . #\n#     #\n#@$ . #\n#######"), [1, 1]);
}

#[test]
fn a_goal_that_another_box_needs_joins_no_parts() {
    // The lower box can reach both goals, but the upper one only its own.
    assert_eq!(sizes("#######\n# $ . #\n#     #\n# $ . #\n#@    #\n#######"), [1, 1]);
}

#[test]
fn a_part_waits_until_the_worker_no_longer_needs_its_goal() {
    assert!(solves_board("#########\n#.$ .$@ #\n#### ## #\n####    #\n#########"));
}

#[test]
fn a_finished_part_stands_aside_and_is_put_back() {
    assert!(solves_board("#########\n#@*   ###\n## ## ###\n##   $ .#\n#########"));
}

#[test]
fn it_retires_from_one_part_an_unsolvable_part_and_a_solved_start() {
    for board in [
        "#######\n#     #\n# $ . #\n# $ . #\n#@    #\n#######",
        "#######\n#$  . #\n#     #\n#@$ . #\n#######",
        "#######\n#  *  #\n#     #\n#@ *  #\n#######",
    ] {
        assert!(!solves_board(board), "{board}");
    }
}

#[test]
fn its_solutions_of_random_levels_replay_with_much_memory_or_little() {
    for memory in [1 << 30, 1 << 20] {
        let options =
            Options::default().with_node_limit(Some(2000)).with_memory_limit(Some(memory));
        let levels = (0..400).map(|seed| random_level(seed, 9, 8, 4));
        let solved = levels.filter(|level| solves(level, &options) == Ok(true)).count();
        assert!(solved >= 10, "{solved}");
    }
}
