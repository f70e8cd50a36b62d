//! Generated levels with something known about them that did not come from the solver.

use std::collections::VecDeque;

use fxhash::{FxHashMap, FxHashSet};
use sokoban_model::{Direction, Level, Moves, Position, Square, replay};

use super::unpruned::{Floor, State, Unpruned};

pub struct Case {
    pub level: Level,
    pub truth: Truth,
}

pub enum Truth {
    Unsolvable,
    /// Some solution.
    Solvable(Moves),
    /// The best by pushes and then moves, and the best by moves and then pushes.
    Optimal([Moves; 2]),
}

struct Dice(u64);

impl Dice {
    fn new(seed: u64) -> Dice {
        Dice(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) | 1)
    }

    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % limit
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    fn take<T>(&mut self, items: &mut Vec<T>) -> T {
        items.swap_remove(self.below(items.len()))
    }
}

pub fn squares(width: usize, height: usize) -> impl Iterator<Item = Square> + Clone {
    (0..height as u16).flat_map(move |y| (0..width as u16).map(move |x| Square::new(x, y)))
}

/// All that is not `floor` is wall.
fn build(floor: &[Square], goals: &[Square], boxes: &[Square], worker: Square) -> Level {
    let side = |axis: fn(&Square) -> u16| usize::from(floor.iter().map(axis).max().unwrap()) + 2;
    let open = FxHashSet::from_iter(floor);
    let walls = squares(side(|at| at.x), side(|at| at.y)).filter(|square| !open.contains(square));
    Level::from_squares(walls, goals.iter().copied(), boxes.iter().copied(), worker).unwrap()
}

fn solution(level: &Level, steps: impl IntoIterator<Item = Direction>) -> Moves {
    let played = replay(level, steps).unwrap();
    assert!(played.solved, "{level}");
    played.moves
}

/// A small level, with what the unpruned search says of it.
pub fn searched(level: Level) -> Case {
    let best = |pushes_first| {
        let (_, steps) = Unpruned { pushes_first, ..Unpruned::default() }.search(&level)?;
        Some(solution(&level, steps))
    };
    let truth =
        best(true).map_or(Truth::Unsolvable, |first| Truth::Optimal([first, best(false).unwrap()]));
    Case { level, truth }
}

/// A room with up to `side` squares each way, whose boxes were pulled off the goals at random.
pub fn pulled(seed: u64, side: usize, boxes: usize) -> Case {
    let mut dice = Dice::new(seed);
    let (width, height) = (side - dice.below(side / 3), side - dice.below(side / 3));
    let (percent_walls, mut worker) = (dice.below(25), Square::new(2, 2));
    let is_inside = |at: &Square| at.x > 0 && at.y > 0;
    let mut open: FxHashSet<Square> = squares(width + 1, height + 1)
        .filter(|at| is_inside(at) && (at.x.max(at.y) <= 4 || dice.below(100) >= percent_walls))
        .collect();
    let floor = Vec::from_iter(walks(&open, worker, None).into_iter().map(|walk| walk.0));
    // The floor is in order of distance, so a short list makes a goal room.
    let room = dice.pick(&[2 * boxes, 4 * boxes, floor.len()]).min(floor.len() - 1);
    let mut places = floor[1..=room].to_vec();
    let goals = Vec::from_iter((0..boxes.min(room / 2)).map(|_| dice.take(&mut places)));
    let (mut boxes, mut steps) = (goals.clone(), Vec::new());
    open = floor.iter().copied().filter(|square| !boxes.contains(square)).collect();
    for _ in 0..boxes.len() * dice.pick(&[2, 8, 30]) {
        let (index, way) = (dice.below(boxes.len()), dice.pick(&Direction::ALL));
        let stand = boxes[index].neighbor(way);
        if !open.contains(&stand) || !open.contains(&stand.neighbor(way)) {
            continue;
        }
        let tree = walks(&open, worker, Some(stand));
        let mut at = tree.len() - 1;
        if tree[at].0 != stand {
            continue;
        }
        // Played forward, the worker walks from `stand` back to where he was.
        let mut walk = Vec::new();
        while at != 0 {
            walk.push(tree[at].2.opposite());
            at = tree[at].1;
        }
        steps.extend(walk.into_iter().rev());
        worker = stand;
        for _ in 0..1 + dice.below(side / 2) {
            if open.contains(&worker.neighbor(way)) {
                open.insert(std::mem::replace(&mut boxes[index], worker));
                open.remove(&worker);
                worker = worker.neighbor(way);
                steps.push(way.opposite());
            }
        }
    }
    let level = build(&floor, &goals, &boxes, worker);
    Case { truth: Truth::Solvable(solution(&level, steps.into_iter().rev())), level }
}

/// The squares of `open` in order of distance from `start`, up to `end`. Each has the index of the
/// one before it, and the step from there.
fn walks(
    open: &FxHashSet<Square>,
    start: Square,
    end: Option<Square>,
) -> Vec<(Square, usize, Direction)> {
    let (mut tree, mut seen) = (vec![(start, 0, Direction::Left)], FxHashSet::from_iter([start]));
    let mut index = 0;
    while let Some(&(square, ..)) = tree.get(index) {
        for way in Direction::ALL {
            let next = square.neighbor(way);
            if tree.last().map(|last| last.0) != end && open.contains(&next) && seen.insert(next) {
                tree.push((next, index, way));
            }
        }
        index += 1;
    }
    tree
}

/// The length of the corridors of [`stretched`], before they are.
const CORRIDOR: u16 = 6;

/// Two small rooms joined by corridors, which are then made `extra` squares longer.
///
/// Two boxes in one corridor could never leave it, and a box gains nothing by going in deeper than it
/// must. So the optima are those of the short level, with a toll of `extra` halfway along.
pub fn stretched(seed: u64, extra: usize) -> Case {
    let mut dice = Dice::new(seed);
    let draw = || match seed % 3 {
        0 => varied_loop(&mut dice),
        kind => two_rooms(&mut dice, kind == 1),
    };
    let (short, middle) = std::iter::repeat_with(draw).flatten().next().unwrap();
    let moved =
        |at: &Square| Square::new(at.x + if at.x > middle { extra as u16 } else { 0 }, at.y);
    let mut floor = Vec::new();
    for square in Floor::of(&short).squares {
        let copies = if square.x == middle { extra as u16 } else { 0 };
        floor.extend((0..=copies).map(|copy| Square::new(moved(&square).x + copy, square.y)));
    }
    let [goals, boxes] =
        [short.goals(), short.boxes()].map(|all| Vec::from_iter(all.iter().map(moved)));
    let level = build(&floor, &goals, &boxes, moved(&short.worker()));
    let best = [true, false].map(|pushes_first| {
        let search = Unpruned { pushes_first, requires_push: false, toll: Some((middle, extra)) };
        let ((counts, steps), mut worker) = (search.search(&short).unwrap(), short.worker());
        let steps = steps.into_iter().flat_map(|way| {
            let before = worker;
            worker = worker.neighbor(way);
            let crosses = (before.x <= middle) != (worker.x <= middle);
            std::iter::repeat_n(way, if crosses { 1 + extra } else { 1 })
        });
        let moves = solution(&level, steps);
        let found = if pushes_first {
            (moves.pushes(), moves.len())
        } else {
            (moves.len(), moves.pushes())
        };
        assert_eq!(found, counts, "{short}");
        moves
    });
    Case { level, truth: Truth::Optimal(best) }
}

/// Two boxes that are in each other's way both at the start and on the goals, which random rooms
/// hardly ever have. Model-made.
const LOOP: [&str; 12] = [
    "###################",
    "###########@ ##  ##",
    "##  ####### $$   ##",
    "##            ## ##",
    "## ############# ##",
    "## ############# ##",
    "## #############  #",
    "## ############. .#",
    "#  ###########  ###",
    "#               ###",
    "##############  ###",
    "###################",
];

/// The middle of its corridors.
const LOOP_MIDDLE: u16 = 6;

/// [`LOOP`] with a few squares of its right end changed between wall and floor, if it can still be solved.
fn varied_loop(dice: &mut Dice) -> Option<(Level, u16)> {
    let mut rows = LOOP.map(|row| row.as_bytes().to_vec());
    for _ in 0..1 + dice.below(4) {
        let row = &mut rows[1 + dice.below(LOOP.len() - 2)];
        match &mut row[LOOP[0].len() - 2 - dice.below(7)] {
            square @ b'#' => *square = b' ',
            square @ b' ' => *square = b'#',
            _ => {}
        }
    }
    let level: Level = String::from_utf8(rows.join(&b'\n')).unwrap().parse().unwrap();
    let floor = squares(level.width(), level.height()).filter(|&square| level.is_floor(square));
    let is_whole = level.boxes().iter().chain(level.goals()).all(|&square| level.is_floor(square));
    let is_solvable =
        is_whole && floor.count() <= 64 && Unpruned::default().search(&level).is_some();
    is_solvable.then_some((level, LOOP_MIDDLE))
}

/// The short level of [`stretched`] and the middle of its corridors, if this draw gives one.
/// If it `is_one_way`, its solution has a push after which only the long way round is left.
fn two_rooms(dice: &mut Dice, is_one_way: bool) -> Option<(Level, u16)> {
    let (left, right, height) =
        (2 + dice.below(3) as u16, 2 + dice.below(3) as u16, 4 + dice.below(3));
    let rows = [1 + dice.below(2) as u16, (height - dice.below(2)) as u16];
    let in_rooms = |at: &Square| at.x <= left || at.x > left + CORRIDOR;
    let is_floor =
        |at: &Square| if in_rooms(at) { dice.below(6) > 0 } else { rows.contains(&at.y) };
    let all = squares(usize::from(left + CORRIDOR + right) + 1, height + 1);
    let open = FxHashSet::from_iter(all.filter(|at| at.x > 0 && at.y > 0).filter(is_floor));
    let door = Square::new(left + 1, rows[0]);
    let floor = Vec::from_iter(walks(&open, door, None).into_iter().map(|walk| walk.0));
    let mut places = Vec::from_iter(floor.iter().copied().filter(in_rooms));
    if rows[1] < rows[0] + 2 || floor.len() != open.len() || places.len() < 10 {
        return None;
    }
    // Goals that are close together are in each other's way.
    let first = dice.pick(&places);
    places.retain(|at| at.x.abs_diff(first.x) + at.y.abs_diff(first.y) <= 2);
    let count = if is_one_way { 2 } else { 2 + dice.below(2) };
    let goals = Vec::from_iter((0..count.min(places.len())).map(|_| dice.take(&mut places)));
    let (floor_plan, middle) =
        (Floor::of(&build(&floor, &goals, &goals, door)), left + CORRIDOR / 2);
    let place = |number: u8| floor_plan.squares[usize::from(number)];
    let boxes = |(set, _): State| (0..64).filter(move |number| set >> number & 1 != 0).map(place);
    let is_start =
        |&(state, _): &(State, usize)| boxes(state).chain([place(state.1)]).all(|at| in_rooms(&at));
    let mut starts = pull_everywhere(&floor_plan, &goals, middle);
    starts.retain(is_start);
    // The hardest starts for a bound are those where boxes force each other to go a long way round.
    let alone = |goal| FxHashMap::from_iter(pull_everywhere(&floor_plan, &[goal], middle));
    let alone = Vec::from_iter(goals.iter().copied().map(alone));
    for ((set, worker), crossings) in &mut starts {
        *crossings -= fewest_crossings(&alone, *set, *worker).unwrap();
    }
    let most = starts.iter().map(|start| start.1).max().filter(|&most| most > 0)?;
    starts.retain(|start| start.1 == most);
    let (start, _) = dice.pick(&starts);
    let level = build(&floor, &goals, &Vec::from_iter(boxes(start)), place(start.1));
    if is_one_way {
        let search =
            Unpruned { pushes_first: true, requires_push: false, toll: Some((middle, 100)) };
        let mut position = Position::new(&level);
        let lone_crossings = search.search(&level)?.1.into_iter().map(|way| {
            position.step(way).unwrap();
            let boxes = floor_plan.set(&Vec::from_iter(position.boxes()));
            fewest_crossings(&alone, boxes, floor_plan.number(position.worker()).unwrap()).unwrap()
        });
        Vec::from_iter(lone_crossings).windows(2).find(|pair| pair[1] >= pair[0] + 2)?;
    }
    Some((level, middle))
}

/// The cheapest way to give each of `boxes` one of the goals, of which `alone` has each one's states.
fn fewest_crossings(alone: &[FxHashMap<State, usize>], boxes: u64, worker: u8) -> Option<usize> {
    let Some((first, others)) = alone.split_first() else { return Some(0) };
    let each = (0..64).map(|number| boxes & 1 << number).filter(|&one| one != 0);
    let total =
        |one| Some(first.get(&(one, worker))? + fewest_crossings(others, boxes ^ one, worker)?);
    each.filter_map(total).min()
}

/// Every solvable state, in order of how often boxes must cross the right edge of `column`.
fn pull_everywhere(floor: &Floor, goals: &[Square], column: u16) -> Vec<(State, usize)> {
    let (goals, mut seen, mut states) = (floor.set(goals), FxHashSet::default(), Vec::new());
    let workers = (0..floor.squares.len() as u8).filter(|worker| goals >> worker & 1 == 0);
    let mut open = VecDeque::from_iter(workers.map(|worker| ((goals, worker), 0)));
    while let Some((state @ (boxes, worker), crossings)) = open.pop_front() {
        if !seen.insert(state) {
            continue;
        }
        states.push((state, crossings));
        for way in Direction::ALL {
            let Some(next) = floor.next(worker, way).filter(|next| boxes >> next & 1 == 0) else {
                continue;
            };
            open.push_front(((boxes, next), crossings));
            if let Some(from) =
                floor.next(worker, way.opposite()).filter(|from| boxes >> from & 1 != 0)
            {
                let pulled = (boxes ^ 1 << from ^ 1 << worker, next);
                match floor.crosses(column, from, worker) {
                    true => open.push_back((pulled, crossings + 1)),
                    false => open.push_front((pulled, crossings)),
                }
            }
        }
    }
    states
}

/// A row of `boxes` that must all go down one winding track, which fills a square of this `side`.
///
/// No box has a choice of ways, so the solution has the fewest pushes.
pub fn track(side: usize, boxes: usize) -> Case {
    use Direction::{Down, Left, Right, Up};
    let (side, count) = (side as u16, boxes as u16);
    let mut floor = Vec::from_iter(squares(boxes + 2, 4).filter(|at| at.x > 0 && at.y > 0));
    // The squares of the track, each with the direction of the push off it.
    let (mut at, mut line) = (Square::new(2, 3), Vec::new());
    for (y, way) in (3..=side).step_by(3).zip([Right, Left].into_iter().cycle()) {
        let end = if way == Right { side - 1 } else { 2 };
        while at.x != end {
            line.push((at, way));
            at = at.neighbor(way);
        }
        if y + 3 <= side {
            // Room for the worker to get round the box, at the top and the bottom of the drop.
            floor.extend([at.neighbor(Up), at.neighbor(Up).neighbor(way.opposite())]);
            for _ in 0..3 {
                line.push((at, Down));
                at = at.neighbor(Down);
            }
            floor.extend([at.neighbor(way), at.neighbor(way).neighbor(Up)]);
        }
    }
    line.push((at, Down));
    floor.extend(line.iter().map(|place| place.0));
    let goals = Vec::from_iter(line.iter().rev().take(boxes).map(|place| place.0));
    let starts = Vec::from_iter((2..2 + count).map(|x| Square::new(x, 2)));
    let mut worker = Square::new(1, 1);
    let level = build(&floor, &goals, &starts, worker);

    let mut open =
        FxHashSet::from_iter(floor.into_iter().filter(|square| !starts.contains(square)));
    let mut steps = Vec::new();
    for (index, &start) in starts.iter().enumerate() {
        let onward = line[index..line.len() - 1 - index].iter().copied();
        for (from, way) in [(start, Down)].into_iter().chain(onward) {
            let tree = walks(&open, from.neighbor(way.opposite()), Some(worker));
            let mut at = tree.len() - 1;
            while at != 0 {
                steps.push(tree[at].2.opposite());
                at = tree[at].1;
            }
            steps.push(way);
            open.insert(from);
            open.remove(&from.neighbor(way));
            worker = from;
        }
    }
    Case { truth: Truth::Solvable(solution(&level, steps)), level }
}
