//! Walls and goals, with no boxes or worker yet.

use sokoban_model::{Level, Square};

/// What is on one square of a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tile {
    Wall,
    Floor,
    Goal,
}

/// A rectangle of tiles with a wall all round. A cell is an index into `tiles`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Room {
    pub width: usize,
    pub height: usize,
    pub tiles: Vec<Tile>,
}

impl Room {
    /// A room with nothing inside.
    pub fn empty(width: usize, height: usize) -> Room {
        let mut room = Room { width, height, tiles: vec![Tile::Wall; width * height] };
        room.inside().for_each(|cell| room.tiles[cell] = Tile::Floor);
        room
    }

    /// The cells within the outer wall.
    pub fn inside(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        let width = self.width;
        (1..self.height - 1).flat_map(move |y| y * width + 1..(y + 1) * width - 1)
    }

    /// Whether a cell lies within the outer wall.
    pub fn is_inside(&self, cell: usize) -> bool {
        (1..self.width - 1).contains(&(cell % self.width))
            && (1..self.height - 1).contains(&(cell / self.width))
    }

    /// Whether a cell is floor or a goal.
    pub fn is_open(&self, cell: usize) -> bool {
        self.tiles[cell] != Tile::Wall
    }

    /// The cells that are floor or goals.
    pub fn open(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.tiles.len()).filter(|&cell| self.is_open(cell))
    }

    /// The cells that hold `tile`, apart from the outer wall.
    pub fn cells(&self, tile: Tile) -> Vec<usize> {
        self.inside().filter(|&cell| self.tiles[cell] == tile).collect()
    }

    /// The four neighbours of a cell that is inside, in LURD order.
    pub fn beside(&self, cell: usize) -> [usize; 4] {
        [cell - 1, cell - self.width, cell + 1, cell + self.width]
    }

    /// The open cells that can be walked to from `start` without entering one that is `blocked`.
    pub fn reach(&self, start: usize, blocked: &[usize]) -> Vec<bool> {
        let mut reached = vec![false; self.tiles.len()];
        blocked.iter().for_each(|&cell| reached[cell] = true);
        reached[start] = true;
        let mut stack = Vec::with_capacity(64);
        stack.push(start);
        while let Some(cell) = stack.pop() {
            for next in self.beside(cell) {
                if self.is_open(next) && !std::mem::replace(&mut reached[next], true) {
                    stack.push(next);
                }
            }
        }
        blocked.iter().for_each(|&cell| reached[cell] = false);
        reached
    }

    /// Whether the floor is in one piece and touches all four outer walls, so that the level has
    /// the size that was asked for.
    pub fn is_whole(&self) -> bool {
        let (width, height) = (self.width, self.height);
        let in_row = |y: usize| (0..width).any(|x| self.is_open(y * width + x));
        let in_column = |x: usize| (0..height).any(|y| self.is_open(y * width + x));
        in_row(1)
            && in_row(height - 2)
            && in_column(1)
            && in_column(width - 2)
            && self.open().next().is_some_and(|start| {
                let reached = self.reach(start, &[]);
                self.open().all(|cell| reached[cell])
            })
    }

    /// Whether a box could be pushed onto a cell.
    pub fn can_receive(&self, cell: usize) -> bool {
        self.beside(cell).iter().any(|&next| self.is_open(next) && self.is_open(2 * next - cell))
    }

    /// Counts what a designer would tidy away: dead ends that hold no goal, goals that no box can
    /// enter, and passages beyond a quarter of the floor.
    pub fn defects(&self) -> usize {
        let (mut faults, mut passages, mut floor) = (0, 0usize, 0);
        for cell in self.open() {
            let sides = self.beside(cell);
            let is_wide = (0..4).any(|side| {
                let (one, other) = (sides[side], sides[(side + 1) % 4]);
                self.is_open(one) && self.is_open(other) && self.is_open(one + other - cell)
            });
            floor += 1;
            if self.tiles[cell] == Tile::Goal {
                faults += usize::from(!self.can_receive(cell));
            } else if !is_wide {
                passages += 1;
                faults += usize::from(sides.iter().filter(|&&next| self.is_open(next)).count() < 2);
            }
        }
        faults + passages.saturating_sub(floor / 4)
    }

    /// For each cell, the fewest pushes that take a lone box from there to a goal, if the worker
    /// could always get behind it.
    pub fn pushes_to_goals(&self) -> Vec<Option<u32>> {
        let mut pushes = vec![None; self.tiles.len()];
        let mut queue = std::collections::VecDeque::from(self.cells(Tile::Goal));
        queue.iter().for_each(|&goal| pushes[goal] = Some(0));
        while let Some(cell) = queue.pop_front() {
            for next in self.beside(cell) {
                if self.is_open(next) && self.is_open(2 * next - cell) && pushes[next].is_none() {
                    pushes[next] = pushes[cell].map(|pushes| pushes + 1);
                    queue.push_back(next);
                }
            }
        }
        pushes
    }

    /// Where a cell is on the board of [`level`](Self::level).
    pub fn square(&self, cell: usize) -> Square {
        Square::new((cell % self.width) as u16, (cell / self.width) as u16)
    }

    /// The converse of [`square`](Self::square).
    pub fn cell(&self, square: Square) -> usize {
        usize::from(square.y) * self.width + usize::from(square.x)
    }

    /// A level in this room, which must be [whole](Self::is_whole). Its outer wall follows the floor.
    pub fn level(&self, worker: Square, boxes: impl IntoIterator<Item = Square>) -> Option<Level> {
        let width = self.width;
        let mut shown = vec![false; self.tiles.len()];
        for cell in self.open() {
            [cell - width, cell, cell + width]
                .iter()
                .for_each(|&mid| shown[mid - 1..=mid + 1].fill(true));
        }
        // The middle of a thick wall would look like a sealed room, so all that is hemmed in is wall.
        let is_hemmed_in = |cell: usize| {
            let (x, row) = (cell % width, cell - cell % width);
            shown[row..cell].contains(&true)
                && shown[cell..row + width].contains(&true)
                && shown[x..row + x].iter().step_by(width).any(|&shown| shown)
                && shown[cell..].iter().step_by(width).any(|&shown| shown)
        };
        let walls = (0..self.tiles.len())
            .filter(|&cell| !self.is_open(cell) && (shown[cell] || is_hemmed_in(cell)));
        let goals = self.open().filter(|&cell| self.tiles[cell] == Tile::Goal);
        let square = |cell| self.square(cell);
        Level::from_squares(walls.map(square), goals.map(square), boxes, worker).ok()
    }
}
