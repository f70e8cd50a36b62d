//! Analyses, checked by making the walls that they propose and solving again.

use std::time::Duration;

use sokoban_design::{Question, Verdict, analyze, difficulty, fingerprint};
use sokoban_model::{Collection, Level, Square, Symmetry, replay};
use sokoban_search::{Algorithm, Options, solve};

fn levels(text: &str) -> Vec<Level> {
    Collection::parse(text).unwrap().entries.into_iter().map(|entry| entry.level.unwrap()).collect()
}

fn squares(level: &Level) -> impl Iterator<Item = Square> + use<> {
    let (width, height) = (level.width() as u16, level.height() as u16);
    (0..height).flat_map(move |y| (0..width).map(move |x| Square::new(x, y)))
}

/// The fewest pushes with `walled` made wall, by breadth-first search.
fn pushes_without(level: &Level, walled: &[Square]) -> Option<usize> {
    let walls = squares(level).filter(|square| level.is_wall(*square) || walled.contains(square));
    let left = |all: &[Square]| Vec::from_iter(all.iter().copied().filter(|s| !walled.contains(s)));
    let level =
        Level::from_squares(walls, left(level.goals()), left(level.boxes()), level.worker())
            .ok()?;
    let outcome = solve(&level, &Options::default().with_algorithm(Algorithm::PushBfs)).unwrap();
    outcome.solution.map(|solution| solution.pushes())
}

#[test]
fn all_that_is_spare_can_go_together_and_nothing_more_can() {
    let mut spare = 0;
    for level in levels(sokoban_levels::PUZZLES).into_iter().take(10) {
        let analysis = analyze(&level, &Options::default());
        let fewest = pushes_without(&level, &[]);
        assert_eq!((analysis.fewest_pushes(), &analysis.undecided[..]), (fewest, &[][..]));
        let walled = [analysis.idle_boxes, analysis.spare_floor].concat();
        assert_eq!(pushes_without(&level, &walled), fewest, "{level}");
        spare += walled.len();
        for square in squares(&level).filter(|&s| level.is_floor(s) && s != level.worker()) {
            let is_candidate = level.is_goal(square) == level.boxes().contains(&square);
            if is_candidate && !walled.contains(&square) {
                let more = [&walled[..], &[square]].concat();
                assert_ne!(pushes_without(&level, &more), fewest, "{square} of\n{level}");
            }
        }
    }
    assert!(spare > 10);
}

#[test]
fn a_box_that_must_make_way_is_not_idle() {
    let level = "#######\n#@ * *#\n## # ##\n#  $. #\n#######".parse().unwrap();
    let analysis = analyze(&level, &Options::default());
    assert_eq!(analysis.idle_boxes, [Square::new(3, 1), Square::new(5, 1)]);
    // The only way to the other box is through this one's square.
    let level = "#######\n###@###\n#  *  #\n#     #\n# $ . #\n#     #\n#######".parse().unwrap();
    let analysis = analyze(&level, &Options::default());
    assert_eq!((analysis.fewest_pushes(), analysis.idle_boxes), (Some(4), vec![]));
}

#[test]
fn an_analysis_turns_with_its_board() {
    let (level, options) = (levels(sokoban_levels::PUZZLES).remove(5), Options::default());
    let plain = analyze(&level, &options);
    let shortest = solve(&level, &options.clone().with_algorithm(Algorithm::StepBfs)).unwrap();
    assert_eq!(plain.fewest_moves(), shortest.solution.map(|solution| solution.len()));
    assert_eq!(plain.difficulty, difficulty(&level, &options).ok());
    for view in Symmetry::ALL {
        let turned = level.transformed(view);
        let analysis = analyze(&turned, &options);
        assert_eq!((analysis.moves, analysis.pushes), (plain.moves, plain.pushes));
        assert_eq!(analysis.difficulty, plain.difficulty);
        assert_eq!(analysis.fingerprint, Some(fingerprint(&level)));
        assert_eq!(analysis.spare_floor.len(), plain.spare_floor.len());
        assert_eq!(pushes_without(&turned, &analysis.spare_floor), plain.fewest_pushes());
        assert!(replay(&turned, analysis.solution.unwrap().directions()).unwrap().solved);
    }
}

#[test]
fn an_unsolvable_level_names_its_culprits_where_they_are_drawn() {
    let level: Level = "######\n#$ @.#\n#    #\n######".parse().unwrap();
    for turned in Symmetry::ALL.map(|view| level.transformed(view)) {
        let analysis = analyze(&turned, &Options::default());
        assert_eq!(analysis.status, Verdict::Unsolvable);
        assert_eq!(analysis.culprits, turned.boxes());
        assert!(analysis.difficulty.is_none() && analysis.undecided.is_empty());
    }
}

#[test]
fn what_the_limits_leave_open_is_said() {
    let level = levels(sokoban_levels::GOAL_ROOMS).remove(0);
    let stopped = analyze(&level, &Options::default().with_time_limit(Duration::ZERO));
    assert_eq!(
        (stopped.status, stopped.undecided.len()),
        (Verdict::Limit(sokoban_search::Limit::Time), 5)
    );
    assert!(stopped.fingerprint.is_some());

    let partial = analyze(&level, &Options::default().with_node_limit(20_000));
    assert_eq!(partial.status, Verdict::Solved);
    assert!(partial.undecided.contains(&Question::FewestMoves) && partial.fewest_moves().is_none());
    let moves = partial.moves.unwrap();
    assert!(0 < moves.at_least && moves.at_least < moves.at_most);
    assert!(partial.difficulty.unwrap().is_estimate);
}

#[test]
fn a_level_that_starts_solved_is_left_whole_unless_a_push_is_required() {
    let level = "#######\n#     #\n#@ *  #\n#     #\n#######".parse().unwrap();
    let analysis = analyze(&level, &Options::default());
    assert_eq!((analysis.fewest_pushes(), analysis.fewest_moves()), (Some(0), Some(0)));
    assert!(analysis.idle_boxes.is_empty() && analysis.spare_floor.is_empty());
    let analysis = analyze(&level, &Options::default().with_require_push(true));
    assert_eq!(analysis.fewest_pushes(), Some(2));
    assert!(analysis.idle_boxes.is_empty() && !analysis.spare_floor.is_empty());
}
