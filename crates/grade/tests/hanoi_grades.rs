//! Grades of Hanoi answers.

use grade::hanoi::{Grade, Grader};
use hanoi::{Puzzle, Rules, SearchOptions, Variant};

fn summary(
    puzzle: &Puzzle,
    answer: &str,
) -> (&'static str, Option<u64>, u64, Option<u64>, Option<u64>) {
    let Grade { status, step, moves, excess, distance_left, .. } =
        Grader::default().grade(puzzle, answer, &SearchOptions::default());
    (status, step, moves, excess, distance_left.map(|left| left.try_into().unwrap()))
}

#[test]
fn each_ending_has_its_fields() {
    let puzzle = Puzzle::classic(2).unwrap();
    for (answer, due) in [
        ("A->B, A->C, B->C", ("solved", None, 3, Some(0), Some(0))),
        ("A->C, C->B, A->C, B->C", ("solved", None, 4, Some(1), Some(0))),
        ("A->B", ("unfinished", None, 1, None, Some(2))),
        ("A->B, A->B", ("illegal", Some(2), 1, None, Some(2))),
        ("No idea.", ("malformed", Some(1), 0, None, Some(3))),
    ] {
        assert_eq!(summary(&puzzle, answer), due, "{answer}");
    }
}

#[test]
fn more_pegs_take_a_search_and_too_many_discs_leave_it_out() {
    let tower = |discs| Puzzle::tower(Rules::new(4, Variant::Classic).unwrap(), discs).unwrap();
    assert_eq!(summary(&tower(4), "A->B").4, Some(8));
    assert_eq!(summary(&tower(40), "A->B").4, None);
}

#[test]
fn credit_holds_for_distances_beyond_a_float() {
    let credit = |discs, answer| {
        Grader::default()
            .grade(&Puzzle::classic(discs).unwrap(), answer, &SearchOptions::default())
            .credit
    };
    assert_eq!(credit(2, "A->B"), Some(1.0 - 2.0 / 3.0));
    assert!(credit(2000, "A->B").is_some_and(|credit| (0.0..1e-9).contains(&credit)));
}
