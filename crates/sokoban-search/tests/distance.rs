//! Distance tables against searches that prune nothing.

mod reference;

use std::collections::HashMap;
use std::time::Duration;

use sokoban_model::{Direction, Level, Moves, Position, Square, replay};
use sokoban_search::{CancelHandle, DistanceTable, Limit, Metric, Options, solve};

type State = (Square, Vec<Square>);

fn table(level: &Level, metric: Metric) -> DistanceTable {
    DistanceTable::new(level, metric, &Options::default()).unwrap()
}

fn distance(table: &DistanceTable, level: &Level) -> Option<usize> {
    table.distance(level.worker(), level.boxes().iter().copied()).map(|left| left as usize)
}

fn sorted(squares: impl IntoIterator<Item = Square>) -> Vec<Square> {
    let mut squares = Vec::from_iter(squares);
    squares.sort();
    squares
}

/// A step, as the state after it and whether it pushes.
fn step(level: &Level, (worker, boxes): &State, direction: Direction) -> Option<(State, bool)> {
    let next = worker.neighbor(direction);
    let (push, beyond) = (boxes.contains(&next), next.neighbor(direction));
    let is_legal =
        level.is_floor(next) && (!push || level.is_floor(beyond) && !boxes.contains(&beyond));
    let moved = boxes.iter().map(|&square| if square == next { beyond } else { square });
    is_legal.then(|| ((next, sorted(moved)), push))
}

/// Every state of the room, dead or alive, and the distances found by relaxing forward steps.
fn relaxed(level: &Level, metric: Metric) -> HashMap<State, Option<u32>> {
    let all = (0..8).flat_map(|x| (0..7).map(move |y| Square::new(x, y)));
    let floor = Vec::from_iter(all.filter(|&square| level.is_floor(square)));
    let mut layouts = vec![Vec::new()];
    for _ in level.boxes() {
        let longer = |boxes: &Vec<Square>| {
            let later = floor.iter().filter(|&square| Some(square) > boxes.last());
            Vec::from_iter(later.map(|&square| [&boxes[..], &[square]].concat()))
        };
        layouts = layouts.iter().flat_map(longer).collect();
    }
    let goals = sorted(level.goals().iter().copied());
    let mut known = HashMap::new();
    for boxes in layouts {
        for &worker in floor.iter().filter(|square| !boxes.contains(square)) {
            known.insert((worker, boxes.clone()), (boxes == goals).then_some(0));
        }
    }
    let mut sources: HashMap<State, Vec<(State, u32)>> = HashMap::new();
    for state in known.keys() {
        for (next, push) in Direction::ALL.iter().filter_map(|&way| step(level, state, way)) {
            let cost = u32::from(push || metric == Metric::Moves);
            sources.entry(next).or_default().push((state.clone(), cost));
        }
    }
    let mut open: std::collections::VecDeque<_> =
        known.keys().filter(|state| state.1 == goals).cloned().collect();
    while let Some(state) = open.pop_front() {
        for (source, cost) in sources.get(&state).into_iter().flatten() {
            let through = known[&state].unwrap() + cost;
            if known[source].is_none_or(|old| through < old) {
                known.insert(source.clone(), Some(through));
                open.push_back(source.clone());
            }
        }
    }
    known
}

#[test]
fn every_state_has_its_true_distance_and_best_moves() {
    // These seeds have two or three boxes.
    for seed in [0, 3, 6, 9, 12, 15, 1] {
        let level = reference::level(seed);
        for metric in [Metric::Moves, Metric::Pushes] {
            let (table, known) = (table(&level, metric), relaxed(&level, metric));
            for (state @ (worker, boxes), &left) in &known {
                assert_eq!(table.distance(*worker, boxes.iter().copied()), left, "{level}");
                let is_best = |&way: &Direction| {
                    step(&level, state, way).is_some_and(|(next, push)| {
                        let cost = u32::from(push || metric == Metric::Moves);
                        left > Some(0) && known[&next].map(|after| after + cost) == left
                    })
                };
                let best = table.best_moves(*worker, boxes.iter().copied());
                assert!(
                    best.iter()
                        .map(|step| step.direction)
                        .eq(Direction::ALL.into_iter().filter(is_best))
                );
            }
            let mut listed = 0;
            for left in 0..=table.max_distance().unwrap() {
                assert_ne!(table.groups_at(left).len(), 0);
                for group in table.groups_at(left) {
                    let placed = group.boxes().filter(|&square| level.is_goal(square));
                    assert_eq!(group.boxes_on_goals(), placed.count());
                    for worker in group.workers() {
                        assert_eq!(known[&(worker, sorted(group.boxes()))], Some(left));
                        listed += 1;
                    }
                }
            }
            assert_eq!((table.len(), listed), (known.values().flatten().count(), table.len()));
            assert_eq!(table.groups_at(u32::MAX).len(), 0);
        }
    }
}

#[track_caller]
fn check_start(level: &Level, metric: Metric, best: Option<usize>) {
    let (table, start) = (table(level, metric), Position::new(level));
    assert_eq!(distance(&table, level), best, "{level}");
    let solution = table.solution(start.worker(), start.boxes());
    if let Some(solution) = &solution {
        let played = replay(level, solution.directions()).unwrap();
        assert!(played.solved && played.moves == *solution);
    }
    assert_eq!(solution.map(|solution| length(&solution, metric)), best, "{level}");
}

fn length(solution: &Moves, metric: Metric) -> usize {
    if metric == Metric::Moves { solution.len() } else { solution.pushes() }
}

#[test]
fn solutions_are_optimal() {
    for level in (0..100).map(reference::level) {
        for metric in [Metric::Moves, Metric::Pushes] {
            let best = reference::optimum(&level, metric == Metric::Pushes);
            check_start(&level, metric, best.map(|best| best.0));
        }
    }
}

#[test]
fn every_bitboard_width_agrees_with_the_solver() {
    for (index, side) in (1..).zip(reference::SIDES) {
        let mut two_boxes = (30 * index + 3..).step_by(3).map(reference::level);
        let padded = two_boxes.find_map(|level| reference::padded(&level, side)).unwrap();
        // The four leftmost boxes are the plug, which could be pulled all over the room.
        let unplugged = |squares: &[Square]| sorted(squares.to_vec()).split_off(4);
        let all = (0..66).flat_map(|x| (0..66).map(move |y| Square::new(x, y)));
        let walls = all.filter(|&square| padded.is_wall(square));
        let (goals, boxes) = (unplugged(padded.goals()), unplugged(padded.boxes()));
        let level = Level::from_squares(walls, goals, boxes, padded.worker()).unwrap();
        for metric in [Metric::Moves, Metric::Pushes] {
            let proved = solve(&level, &Options::default().with_optimal(metric)).unwrap();
            check_start(&level, metric, proved.solution.map(|best| length(&best, metric)));
        }
    }
}

#[test]
fn what_is_walled_off_counts_only_if_it_spoils_the_level() {
    let level = |text: &str| text.parse::<Level>().unwrap();
    let decorated = level("#######\n#@$.#*#\n#######");
    let table = self::table(&decorated, Metric::Moves);
    assert_eq!(distance(&table, &decorated), Some(1));
    assert_eq!(table.distance(Square::new(1, 1), [Square::new(2, 1)]), Some(1));
    assert_eq!(table.distance(Square::new(1, 1), [Square::new(2, 1), Square::new(99, 99)]), None);
    assert_eq!(table.distance(Square::new(99, 0), [Square::new(2, 1)]), None);
    assert!(table.fits(&level("#######\n# @*#*#\n#######")));
    assert!(!table.fits(&level("#######\n#.$@#*#\n#######")));

    let spoiled = level("########\n#@$.#$.#\n########");
    let table = self::table(&spoiled, Metric::Pushes);
    assert!(table.is_empty());
    assert_eq!((distance(&table, &spoiled), table.max_distance()), (None, None));
}

#[test]
fn too_large_a_level_ends_at_a_limit() {
    let limit = |level: &Level, options| DistanceTable::new(level, Metric::Moves, &options).err();
    let (hall, options, cancel) = (reference::hall(20, 3), Options::default, CancelHandle::new());
    cancel.cancel();
    assert_eq!(limit(&hall, options().with_node_limit(1000)), Some(Limit::Nodes));
    assert_eq!(limit(&hall, options().with_work_limit(1_000_000)), Some(Limit::Work));
    assert_eq!(limit(&hall, options().with_memory_limit(1 << 20)), Some(Limit::Memory));
    assert_eq!(
        limit(&hall, options().with_time_limit(Duration::from_millis(5))),
        Some(Limit::Time)
    );
    assert_eq!(limit(&hall, options().with_cancel(cancel)), Some(Limit::Cancelled));
    assert_eq!(limit(&reference::hall(70, 1), options()), Some(Limit::BoardSize));
}

#[test]
fn a_table_can_be_shared_between_threads() {
    let level = reference::level(1);
    let table = std::sync::Arc::new(table(&level, Metric::Moves));
    let expected = distance(&table, &level);
    assert_eq!(std::thread::spawn(move || distance(&table, &level)).join().unwrap(), expected);
}
