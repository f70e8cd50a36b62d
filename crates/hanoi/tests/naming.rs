//! Pegs and states by number and by name.

use hanoi::Status::{Illegal, Solved};
use hanoi::{Notation, Puzzle, Rules, Variant};

#[test]
fn pegs_are_numbered_and_named_by_the_puzzle() {
    let check = |from, to, text: &str, only| {
        let puzzle = Puzzle::between(Rules::default(), 1, Some(from), Some(to)).unwrap();
        puzzle.verify(text.as_bytes(), only).unwrap()
    };
    assert_eq!(check("A", "B", "1 -> 2", None).status, Solved);
    assert_eq!(check("B", "C", "1 -> 2", None).message.unwrap(), "move 1 (line 1): peg A is empty");
    assert_eq!(check("B", "C", "[[1, 1, 2]]", None).status, Solved);
    assert_eq!(check("C", "B", "source -> destination", None).status, Solved);
    assert_eq!(check("A", "C", "[[1, 1, 3]]", None).status, Solved);
    assert_eq!(check("A", "C", "[[1, 1, 3]]", Some(Notation::Triples)).status, Illegal);
}

#[test]
fn a_start_and_a_goal_may_be_numbers_or_names() {
    let between = |pegs, from, to| {
        let puzzle =
            Puzzle::between(Rules::new(pegs, Variant::Classic).unwrap(), 3, Some(from), Some(to));
        puzzle.map_or_else(
            |error| error.to_string(),
            |puzzle| format!("{} {}", puzzle.start(), puzzle.goal()),
        )
    };
    for (pegs, from, to, result) in [
        (3, "1", "3", "AAA CCC"),
        (3, "2", "0", "CCC AAA"),
        (3, "112", "3,3,1", "AAB CCA"),
        (3, "Source", "auxiliary", "AAA BBB"),
        (3, "peg 2", "right", "BBB CCC"),
        (12, "12", "a", "LLL AAA"),
        (3, "[1, 1, 2]", r#"["C", "C", "A"]"#, "AAB CCA"),
        (3, "[[3, 2, 1], [], []]", "[[], [2], [3, 1]]", "AAA CBC"),
        (3, "((1, 2), (3,), ())", "[2 1 0] [] []", "AAB AAA"),
        (3, r#"{"C": [1], "A": [3, 2]}"#, "A: [], B: [3, 2, 1], C: []", "CAA BBB"),
        (3, "{0: [3], 1: [2, 1]}", "peg_2=[3, 2, 1]", "BBA CCC"),
        (3, "[[3, 1, 2], [], []]", "C", "the start: a disc lies on a smaller one"),
        (4, "[[3, 2, 1], [], []]", "C", "the start: 3 stacks are given for 4 pegs"),
        (3, "A: [3], A: [2, 1]", "C", "the start: peg A has two stacks"),
        (3, "A", "[[3], [3], [1]]", "the goal: the stacks must hold each of the discs 1 to 3 once"),
        (3, "0", "3", "the goal: there is no peg 3: the pegs are 0 to 2"),
        (4, "spare", "D", "the start: \"spare\" could be more than one peg: give its letter"),
    ] {
        assert_eq!(between(pegs, from, to), result);
    }
}
