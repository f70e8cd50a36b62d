//! Drawing a room at random, and changing one a little.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::request::Request;
use super::room::{Room, Tile};

/// Its stream is the same on every platform and in every version of `rand`.
pub type Random = rand::rngs::Xoshiro256PlusPlus;

/// How the walls and goals of a room repeat.
#[derive(Clone, Copy)]
enum Pattern {
    Free,
    LeftRight,
    TopBottom,
    HalfTurn,
}

impl Pattern {
    /// The cell that must look like `cell`.
    fn twin(self, room: &Room, cell: usize) -> usize {
        let (x, y) = (cell % room.width, cell / room.width);
        match self {
            Pattern::Free => cell,
            Pattern::LeftRight => y * room.width + room.width - 1 - x,
            Pattern::TopBottom => (room.height - 1 - y) * room.width + x,
            Pattern::HalfTurn => room.tiles.len() - 1 - cell,
        }
    }
}

/// A whole room for the request, with so many `goals`. It may have `slack` defects that could be avoided.
pub fn room(request: &Request, goals: usize, slack: usize, random: &mut Random) -> Room {
    let pattern = match random.random_range(0..12) {
        0 | 1 => Pattern::LeftRight,
        2 => Pattern::TopBottom,
        3 => Pattern::HalfTurn,
        _ => Pattern::Free,
    };
    let mut room = Room::empty(request.width, request.height);
    add_walls(&mut room, request.boxes, pattern, slack, random);
    add_goals(&mut room, goals, pattern, random);
    room
}

/// Cuts into the outline, then breaks up the open floor: a wide hall has many states and few ideas.
fn add_walls(room: &mut Room, boxes: usize, pattern: Pattern, slack: usize, random: &mut Random) {
    let (across, down) = (room.width - 2, room.height - 2);
    let area = across * down;
    let wanted = (area * random.random_range(50..=66) / 100).max(boxes * 5 / 2 + 10);
    let most_defects = room.defects() + slack;
    let mut floor = area;
    let build = |room: &mut Room, floor: &mut usize, [x, y, width, height]: [usize; 4]| {
        let rows = y..(y + height).min(down + 1);
        let cells = rows.flat_map(|y| (x..(x + width).min(across + 1)).map(move |x| (x, y)));
        let mut next = room.clone();
        for cell in cells.map(|(x, y)| y * room.width + x) {
            next.tiles[cell] = Tile::Wall;
            next.tiles[pattern.twin(room, cell)] = Tile::Wall;
        }
        let left = next.open().count();
        if left >= boxes + 2 && next.defects() <= most_defects && next.is_whole() {
            (*room, *floor) = (next, left);
        }
    };

    for corner in 0..4 {
        let width = random.random_range(0..=across / 2);
        let height = random.random_range(0..=down / 2);
        if floor.saturating_sub(width * height) >= wanted + area / 8 {
            let x = if corner % 2 == 0 { 1 } else { across + 1 - width };
            let y = if corner / 2 == 0 { 1 } else { down + 1 - height };
            build(room, &mut floor, [x, y, width, height]);
        }
    }
    let longest = 2 + across.max(down) / 6;
    // Any wall may be refused, so the tries are counted.
    for _ in 0..area.min(40) + area / 2 {
        let is_tight = floor <= wanted;
        let hall = random_hall(room, random).filter(|_| floor > boxes * 5 / 2 + 8);
        let cell = match hall {
            Some(cell) if is_tight || random.random_ratio(1, 2) => cell,
            _ if is_tight && (slack == 0 || random.random_ratio(1, 3)) => break,
            _ => random.random_range(1..=down) * room.width + random.random_range(1..=across),
        };
        let length = random.random_range(2..=longest);
        let (width, height) = match random.random_range(0..8) {
            _ if is_tight => (1, 1),
            0 | 1 => (length, 1),
            2 | 3 => (1, length),
            4 => (2, 2),
            _ => (1, 1),
        };
        let x = (cell % room.width).saturating_sub(random.random_range(0..width)).max(1);
        let y = (cell / room.width).saturating_sub(random.random_range(0..height)).max(1);
        build(room, &mut floor, [x, y, width, height]);
    }
}

/// A cell of some open stretch of three squares by four.
fn random_hall(room: &Room, random: &mut Random) -> Option<usize> {
    let count = room.tiles.len();
    let first = random.random_range(0..count);
    // Scanning stops at the outer wall, so it never leaves the room.
    let is_hall = |&(corner, (width, height)): &(usize, (usize, usize))| {
        (0..height).all(|y| (0..width).all(|x| room.is_open(corner + y * room.width + x)))
    };
    let places = (first..count).chain(0..first).flat_map(|cell| [(cell, (3, 4)), (cell, (4, 3))]);
    let (corner, (width, height)) = places.into_iter().find(is_hall)?;
    Some(corner + random.random_range(0..height) * room.width + random.random_range(0..width))
}

/// Sets the goals in one group, in a few, or apart. Goals side by side must be filled in an order.
fn add_goals(room: &mut Room, boxes: usize, pattern: Pattern, random: &mut Random) {
    let new_group_percent = *[0, 0, 0, 25, 25, 100].choose(random).unwrap_or(&0);
    let mut floor = room.cells(Tile::Floor);
    let mut left = boxes;
    while left > 0 {
        let joins = random.random_range(0..100) >= new_group_percent;
        let appeal = |cell: usize| {
            let goals = room.beside(cell).into_iter().filter(|&at| room.tiles[at] == Tile::Goal);
            (room.can_receive(cell), if joins { goals.count() } else { 0 })
        };
        let best = floor.iter().map(|&cell| appeal(cell)).max();
        let choices = Vec::from_iter(floor.iter().filter(|&&cell| Some(appeal(cell)) == best));
        let Some(&&cell) = choices.choose(random) else { return };
        for cell in [cell, pattern.twin(room, cell)] {
            if left > 0 && room.tiles[cell] == Tile::Floor {
                room.tiles[cell] = Tile::Goal;
                left -= 1;
            }
        }
        floor.retain(|&cell| room.tiles[cell] == Tile::Floor);
    }
}

/// A whole room like `parent`, with no more defects. `None` if the change that was tried has more.
pub fn mutant(parent: &Room, random: &mut Random) -> Option<Room> {
    let mut room = parent.clone();
    change(&mut room, random)?;
    while random.random_ratio(1, 4) {
        change(&mut room, random)?;
    }
    (room.defects() <= parent.defects() && room.is_whole()).then_some(room)
}

/// `parent` with one more goal, on floor or in a wall, on the terms of [`mutant`].
pub fn with_another_goal(parent: &Room, random: &mut Random) -> Option<Room> {
    let mut room = parent.clone();
    let cell = room.inside().filter(|&cell| room.tiles[cell] != Tile::Goal).choose(random)?;
    room.tiles[cell] = Tile::Goal;
    (room.defects() <= parent.defects() && room.is_whole()).then_some(room)
}

/// Adds or removes a wall, or moves a wall or a goal. The odds follow what most often pays.
fn change(room: &mut Room, random: &mut Random) -> Option<()> {
    let kind = random.random_range(0..20);
    let mut pick = |tile| room.cells(tile).choose(random).copied();
    match kind {
        0..5 => {
            let cell = pick(Tile::Floor)?;
            room.tiles[cell] = Tile::Wall;
        }
        5..7 => {
            let cell = pick(Tile::Wall)?;
            room.tiles[cell] = Tile::Floor;
        }
        7..10 => {
            let tile = if kind == 7 { Tile::Wall } else { Tile::Goal };
            let (from, to) = (pick(tile)?, pick(Tile::Floor)?);
            room.tiles.swap(from, to);
        }
        _ => {
            let from = pick(if kind < 12 { Tile::Wall } else { Tile::Goal })?;
            let to = *room.beside(from).choose(random).filter(|&&to| room.is_inside(to))?;
            room.tiles.swap(from, to);
        }
    }
    Some(())
}
