//! The rating: its measures on levels that can be worked out on paper, and what it must ignore.

use sokoban_design::{Difficulty, Unrated, difficulty};
use sokoban_model::{Collection, Level, Symmetry};
use sokoban_search::{Limit, Options};

fn rate(level: &Level) -> Difficulty {
    difficulty(level, &Options::default()).unwrap()
}

fn levels(text: &str) -> Vec<Level> {
    Collection::parse(text).unwrap().entries.into_iter().map(|entry| entry.level.unwrap()).collect()
}

#[test]
fn a_level_that_cannot_be_lost_holds_no_surprise() {
    let rating = rate(&"#######\n#@ $ .#\n#######".parse().unwrap());
    let measures = rating.measures;
    assert_eq!((measures.surprise, measures.moves, measures.distance), (0.0, 3, 2));
    assert!(rating.score < 10 && !rating.is_estimate);
    assert_eq!(rate(&"####\n#@*#\n####".parse().unwrap()).score, 0);
}

#[test]
fn surprise_is_the_players_chance_in_bits() {
    // The box can be pushed right, onto the goal, or left, toward the wall. On the left square it
    // seems alive, since it could be pushed back, but it bars the worker's way to that side.
    let level = "#######\n#  $.@#\n## ## #\n##    #\n#######".parse().unwrap();
    let (right, left) = (0.5f64.exp(), (-0.5f64).exp());
    let expected = ((right + left) / right).log2();
    assert!((rate(&level).measures.surprise - expected).abs() < 1e-9);
}

#[test]
fn turned_and_mirrored_boards_get_the_same_rating() {
    let small = levels(sokoban_levels::PUZZLES).into_iter().take(8);
    for level in small {
        let rating = rate(&level);
        assert!(!rating.is_estimate && rating.score <= 100);
        assert!(Symmetry::ALL.iter().all(|&view| rate(&level.transformed(view)) == rating));
    }
}

#[test]
fn a_large_level_gets_an_estimate_that_turns_with_it() {
    let level = levels(sokoban_levels::GOAL_ROOMS).remove(0);
    let rating = rate(&level);
    assert!(rating.is_estimate && rating.score > 50, "{rating:?}");
    assert_eq!(rate(&level.transformed(Symmetry::new(true, 1))), rating);
}

#[test]
fn many_boxes_with_nothing_to_do_with_each_other_are_easy() {
    let rows =
        ["#", ".", "$", " ", "#"].map(|square| format!("#{}#", format!("{square}#").repeat(40)));
    let lane = format!("#@{}#", " ".repeat(79));
    let level = format!("{}\n{}\n{}\n{lane}\n{}", rows[0], rows[1], rows[2], rows[4]);
    let rating = rate(&level.parse().unwrap());
    assert!(
        rating.is_estimate && rating.measures.surprise == 0.0 && rating.score < 25,
        "{rating:?}"
    );
}

#[test]
fn without_a_solution_there_is_no_rating() {
    let level = levels(sokoban_levels::GOAL_ROOMS).remove(0);
    let rating = difficulty(&level, &Options::default().with_node_limit(1));
    assert_eq!(rating, Err(Unrated::Limit(Limit::Nodes)));
    let dead = "######\n#$ @.#\n######".parse().unwrap();
    assert_eq!(difficulty(&dead, &Options::default()), Err(Unrated::Unsolvable));
    assert!(Difficulty::estimate(&dead, &"l".parse().unwrap()).is_err());
}
