//! Traces, against methods that note what they have in hand as they run.

use hanoi::trace::{Call, Reason, Rule, Task, Trace};
use hanoi::{Error, Method, Move, Peg, Position, Puzzle, Rules, Variant};

fn third(from: Peg, to: Peg) -> Peg {
    Peg::new(3 - from.index() - to.index()).unwrap()
}

fn towers() -> impl Iterator<Item = (Puzzle, Call)> {
    (1..=6).flat_map(|discs| {
        [("A", "C"), ("C", "B")].map(|(from, to)| {
            let puzzle = Puzzle::between(Rules::default(), discs, Some(from), Some(to)).unwrap();
            let (from, to) = (puzzle.start().pegs()[0], puzzle.goal().pegs()[0]);
            (puzzle, Call { discs: discs as u16, from, to })
        })
    })
}

fn traced(puzzle: &Puzzle, method: Method) -> Vec<(Move, Reason)> {
    Trace::new(puzzle, method).unwrap().map(|line| (line.step, line.reason)).collect()
}

fn recurse(calls: Vec<Call>, seen: &mut Vec<(Move, Reason)>) {
    let &Call { discs, from, to } = calls.last().unwrap();
    if discs > 0 {
        let inner = |from, to| [&calls[..], &[Call { discs: discs - 1, from, to }]].concat();
        recurse(inner(from, third(from, to)), seen);
        seen.push((Move { disc: discs, from, to }, Reason::Calls(calls.clone())));
        recurse(inner(third(from, to), to), seen);
    }
}

#[test]
fn the_calls_are_those_of_the_recursion() {
    for (puzzle, whole) in towers() {
        let mut seen = Vec::new();
        recurse(vec![whole], &mut seen);
        assert_eq!(traced(&puzzle, Method::Recursive), seen);
        assert!(seen.iter().map(|line| line.0).eq(puzzle.solve().unwrap().moves()));
    }
}

#[test]
fn the_tasks_are_those_left_on_the_stack() {
    for (puzzle, whole) in towers() {
        let (mut stack, mut seen) = (vec![Task::Tower(whole)], Vec::new());
        while let Some(task) = stack.pop() {
            match task {
                Task::Disc(step) => {
                    seen.push((step, Reason::Tasks(stack.iter().rev().copied().collect())));
                }
                Task::Tower(Call { discs, from, to }) => {
                    let rest = |from, to| Task::Tower(Call { discs: discs - 1, from, to });
                    stack.extend((discs > 1).then(|| rest(third(from, to), to)));
                    stack.push(Task::Disc(Move { disc: discs, from, to }));
                    stack.extend((discs > 1).then(|| rest(from, third(from, to))));
                }
            }
        }
        assert_eq!(traced(&puzzle, Method::Stack), seen);
    }
}

#[test]
fn the_rules_take_turns_and_tell_the_truth() {
    for (puzzle, _) in towers() {
        let mut position = Position::new(&puzzle);
        for (made, (step, reason)) in traced(&puzzle, Method::Pattern).into_iter().enumerate() {
            match (made % 2, reason) {
                (0, Reason::Rule(Rule::Circle { circle })) => {
                    assert_eq!([step.from, step.to], [0, 1].map(|on| circle[(made / 2 + on) % 3]));
                }
                (1, Reason::Rule(Rule::OnlyOther { smallest })) => {
                    assert_eq!(position.top(smallest), Some(1));
                }
                other => panic!("{other:?}"),
            }
            position.apply(step).unwrap();
        }
        assert!(position.is_solved());
    }
}

#[test]
fn any_move_of_a_tall_tower_is_at_hand() {
    for discs in [64, 65, 127] {
        let puzzle = Puzzle::classic(discs).unwrap();
        let (trace, solution) = (Trace::new(&puzzle, Method::Stack).unwrap(), puzzle.solve());
        for number in [1, 1 << 63, u64::MAX] {
            let expected = solution.as_ref().unwrap().move_at(number).unwrap();
            assert_eq!(trace.at(number).unwrap().step, expected);
        }
        assert_eq!(trace.at(0), None);
    }
}

#[test]
fn only_classic_towers_are_traced() {
    let between = |from, to| Puzzle::between(Rules::default(), 3, Some(from), Some(to)).unwrap();
    assert_eq!(traced(&between("B", "B"), Method::Stack), []);
    assert_eq!(traced(&Puzzle::classic(0).unwrap(), Method::Stack), []);
    let four = Puzzle::tower(Rules::new(4, Variant::Classic).unwrap(), 3).unwrap();
    for puzzle in [between("AAB", "C"), four] {
        assert_eq!(Trace::new(&puzzle, Method::Stack).unwrap_err(), Error::CannotTrace);
    }
}
