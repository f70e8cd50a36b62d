//! The six measures and the parts of levels, against plain searches of the model.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::time::Duration;

use pushpeg::model::{Direction, Square};
use pushpeg::search::DeadlockDetector;
use pushpeg::{
    Algorithm, Collection, Entry, Level, Limits, Measure, Optimize, Position, Solve, Status,
    position_after,
};

/// Small rooms with a few walls and so many boxes. Many have no solution.
fn rooms(boxes: usize) -> impl Iterator<Item = Level> {
    let mut seed = boxes as u64;
    let mut below = move |limit: usize| {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (seed >> 33) as usize % limit
    };
    let room = move || {
        let all = (0..6).flat_map(|y| (0..7).map(move |x| Square::new(x, y)));
        let (mut walls, mut floor): (Vec<_>, Vec<_>) =
            all.partition(|it| it.x % 6 == 0 || it.y % 5 == 0);
        let mut take = |squares: &mut Vec<Square>, count| {
            Vec::from_iter((0..count).map(|_| squares.swap_remove(below(squares.len()))))
        };
        walls.extend(take(&mut floor, 3));
        let (goals, worker) = (take(&mut floor.clone(), boxes), take(&mut floor, 1)[0]);
        floor.retain(|it| (2..5).contains(&it.x) || goals.contains(it));
        Level::from_squares(walls, goals, take(&mut floor, boxes), worker).ok()
    };
    std::iter::repeat_with(room).flatten().filter(|level| !level.starts_solved())
}

fn solve(level: &Level, request: Solve) -> pushpeg::Outcome {
    pushpeg::solve(&Entry::new(level.clone()), &request, &Limits::default())
}

/// Dijkstra's search by single steps, with the model's own scores.
fn best_rank(level: &Level, measure: Measure) -> [usize; 6] {
    let (mut positions, mut seen) = (vec![(Position::new(level), None)], HashSet::new());
    let mut open = BinaryHeap::from([Reverse(([0; 6], 0))]);
    loop {
        let Reverse((rank, index)) = open.pop().unwrap();
        let (position, last_box) = positions[index].clone();
        if position.is_solved() {
            return rank;
        } else if !seen.insert((
            position.state(),
            position.moves().steps().last().copied(),
            last_box,
        )) {
            continue;
        }
        for direction in Direction::ALL {
            let mut next = position.clone();
            let Ok(step) = next.step(direction) else { continue };
            let pushed = step.push.then(|| next.worker().neighbor(direction));
            open.push(Reverse((next.moves().scores().rank(measure), positions.len())));
            positions.push((next, pushed.or(last_box)));
        }
    }
}

/// Every position that can be reached by moving only the boxes that `may_move` at the start.
fn reachable(level: &Level, may_move: impl Fn(Square) -> bool) -> Vec<Position> {
    let (mut found, mut seen, mut done) = (vec![Position::new(level)], HashSet::new(), 0);
    while let Some(position) = found.get(done).cloned() {
        done += 1;
        for direction in Direction::ALL {
            let mut next = position.clone();
            let is_legal = next.step(direction).is_ok()
                && (may_move(next.worker()) || !level.boxes().contains(&next.worker()));
            if is_legal && seen.insert(next.state()) {
                found.push(next);
            }
        }
    }
    found
}

#[test]
fn a_small_level_gets_its_best_solution_by_each_measure() {
    let wandering = Solve { algorithm: Algorithm::StepDfs, ..Solve::default() };
    let solved =
        rooms(2).filter_map(|level| Some((solve(&level, wandering.clone()).solution?, level)));
    for (solution, level) in solved.take(4) {
        for metric in Measure::ALL {
            let request =
                Optimize { solution: Some(solution.to_string()), metric, ..Optimize::default() };
            let outcome =
                pushpeg::optimize(&Entry::new(level.clone()), &request, &Limits::default());
            let rank = outcome.solution.unwrap().scores().rank(metric);
            assert_eq!(rank, best_rank(&level, metric), "{metric}\n{level}");
        }
    }
}

#[test]
fn a_target_is_reached_with_the_worker_in_its_region() {
    for level in rooms(3).take(6) {
        let positions = reachable(&level, |_| true);
        for target in positions.iter().rev().step_by(positions.len() / 5 + 1) {
            let request = Solve { target: Some(target.to_level().to_string()), ..Solve::default() };
            let moves = solve(&level, request).solution.unwrap().to_string();
            let end = position_after(&level, &moves).unwrap();
            assert!(end.boxes().eq(target.boxes()), "{level}");
            assert!(pushpeg::play::walk_to(&level, &end, target.worker()).is_some(), "{level}");
        }
    }
}

#[test]
fn a_rectangle_is_solved_if_it_can_be_and_never_into_a_lost_position() {
    let (mut solved, mut impossible, mut with_spare) = (0, 0, 0);
    let is_solvable = |level: &Level| solve(level, Solve::default()).status == Status::Solved;
    for level in rooms(3).filter(is_solvable).take(10) {
        for [top, left, bottom, right] in
            [[0, 0, 5, 3], [0, 3, 5, 6], [0, 0, 2, 6], [3, 0, 5, 6], [2, 2, 4, 4]]
        {
            let is_in = |it: Square| {
                (top..=bottom).contains(&it.y.into()) && (left..=right).contains(&it.x.into())
            };
            let goals = Vec::from_iter(level.goals().iter().filter(|it| is_in(**it)));
            let boxes = level.boxes().iter().filter(|it| is_in(**it)).count();
            let is_filled = |end: &Position| goals.iter().all(|goal| end.has_box(**goal));
            let within = Some(vec![top, left, bottom, right]);
            let outcome = solve(&level, Solve { within, ..Solve::default() });
            assert_eq!(outcome.status == Status::Invalid, goals.is_empty() || boxes < goals.len());
            if let Some(moves) = outcome.solution {
                let end = position_after(&level, &moves.to_string()).unwrap();
                assert!(is_filled(&end) && is_solvable(&end.to_level()), "{level}");
                assert!(level.boxes().iter().all(|&it| is_in(it) || end.has_box(it)));
                assert_eq!(DeadlockDetector::new(&level).check(&end), None);
                (solved, with_spare) = (solved + 1, with_spare + usize::from(boxes > goals.len()));
            } else if outcome.status != Status::Invalid {
                assert_eq!(outcome.status, Status::Unsolvable);
                let mut ends = reachable(&level, is_in).into_iter().filter(is_filled);
                assert!(!ends.any(|end| is_solvable(&end.to_level())), "{level}");
                impossible += 1;
            }
        }
    }
    assert!(solved > 5 && impossible > 0 && with_spare > 0, "{solved} {impossible} {with_spare}");
}

#[test]
fn a_search_at_a_limit_gives_its_best_position_and_the_way_there() {
    let level: Level =
        "16#|#@13-#|#-6($-)-#|#-6(.-)-#|#14-#|#-6($-)-#|4(#14-#|)#-6(.-)-#|#14-#|16#"
            .parse()
            .unwrap();
    for (algorithm, nodes) in [(Algorithm::PushBfs, 40_000), (Algorithm::StepDfs, 30_000)] {
        let limits = Limits { node_limit: Some(nodes), ..Limits::default() };
        let request = Solve { algorithm, after: "r".into(), ..Solve::default() };
        let outcome = pushpeg::solve(&Entry::new(level.clone()), &request, &limits);
        assert_eq!(outcome.status, Status::Limit, "{algorithm}");
        let end = position_after(&level, &format!("r{}", outcome.best_moves.unwrap())).unwrap();
        assert_eq!(Some(end.to_level()), outcome.best_board);
        assert!(end.boxes_off_goal() < 12, "{algorithm}");
    }

    let limits = Limits { work_limit: Some(Duration::from_millis(1)), ..Limits::default() };
    let is_advanced = |entry: &Entry| {
        let (level, outcome) =
            (entry.level.as_ref().unwrap(), pushpeg::solve(entry, &Solve::default(), &limits));
        let Some(moves) = outcome.best_moves else { return false };
        let end = position_after(level, &moves.to_string()).unwrap();
        assert_eq!(outcome.best_board, Some(end.to_level()));
        end.boxes_off_goal() < Position::new(level).boxes_off_goal()
    };
    assert!(
        Collection::parse(sokoban_levels::COLLECTION)
            .unwrap()
            .entries
            .iter()
            .rev()
            .any(is_advanced)
    );
}
