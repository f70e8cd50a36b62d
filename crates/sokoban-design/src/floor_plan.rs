//! A level's floor as numbered cells, for the walks and pushes that rating and trimming make.

use sokoban_model::{Direction, Level, Moves, Square};

/// A square, numbered row by row.
pub(crate) type Cell = usize;

/// The distance of a cell from which no goal can be reached. Sums of it do not overflow.
pub(crate) const FAR: i32 = 100_000;

/// The push of the box on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Push {
    pub from: Cell,
    pub direction: Direction,
}

/// The worker's area and its start. The area is enclosed, so each of its cells has four neighbours.
pub(crate) struct FloorPlan {
    width: usize,
    pub is_floor: Vec<bool>,
    /// In rising order, as are the boxes.
    pub goals: Vec<Cell>,
    pub boxes: Vec<Cell>,
    pub worker: Cell,
}

impl FloorPlan {
    pub fn new(level: &Level) -> FloorPlan {
        let (goals, boxes, is_floor) = Default::default();
        let mut plan = FloorPlan { width: level.width(), is_floor, goals, boxes, worker: 0 };
        let cells = 0..level.width() * level.height();
        plan.is_floor = cells.map(|cell| level.is_floor(plan.square(cell))).collect();
        let inside = |squares: &[Square]| {
            let cells = squares.iter().map(|&square| plan.cell(square));
            Vec::from_iter(cells.filter(|&cell| plan.is_floor[cell]))
        };
        (plan.goals, plan.boxes) = (inside(level.goals()), inside(level.boxes()));
        plan.worker = plan.cell(level.worker());
        plan
    }

    pub fn cell(&self, square: Square) -> Cell {
        usize::from(square.y) * self.width + usize::from(square.x)
    }

    pub fn square(&self, cell: Cell) -> Square {
        Square::new((cell % self.width) as u16, (cell / self.width) as u16)
    }

    pub fn next(&self, cell: Cell, direction: Direction) -> Cell {
        match direction {
            Direction::Left => cell - 1,
            Direction::Up => cell - self.width,
            Direction::Right => cell + 1,
            Direction::Down => cell + self.width,
        }
    }

    /// Where the worker stands to make `push`.
    pub fn stand(&self, push: Push) -> Cell {
        self.next(push.from, push.direction.opposite())
    }

    /// Where the box is after `push`.
    pub fn target(&self, push: Push) -> Cell {
        self.next(push.from, push.direction)
    }

    /// Which cells are floor with none of `boxes` on it.
    pub fn free_cells(&self, boxes: &[Cell]) -> Vec<bool> {
        let mut is_free = self.is_floor.clone();
        boxes.iter().for_each(|&cell| is_free[cell] = false);
        is_free
    }

    /// The pushes of `moves`, which must be legal from the start.
    pub fn pushes(&self, moves: &Moves) -> Vec<Push> {
        let mut worker = self.worker;
        let pushes = moves.steps().iter().filter_map(|step| {
            worker = self.next(worker, step.direction);
            step.push.then_some(Push { from: worker, direction: step.direction })
        });
        pushes.collect()
    }

    /// For each cell, the fewest pushes that take a lone box from it to one of `goals`, if the
    /// worker can get to any side. It is [`FAR`] where there is no way.
    pub fn push_distances(&self, goals: &[Cell]) -> Vec<i32> {
        let (mut distances, mut queue) = (vec![FAR; self.is_floor.len()], goals.to_vec());
        goals.iter().for_each(|&goal| distances[goal] = 0);
        let mut index = 0;
        while let Some(&cell) = queue.get(index) {
            for direction in Direction::ALL {
                let from = self.next(cell, direction);
                let has_room = self.is_floor[from] && self.is_floor[self.next(from, direction)];
                if has_room && distances[from] == FAR {
                    distances[from] = distances[cell] + 1;
                    queue.push(from);
                }
            }
            index += 1;
        }
        distances
    }
}

/// The cells that the worker can walk to, with a shortest way to each.
pub(crate) struct Reach {
    /// For each cell, the one before it on the way there.
    came_from: Vec<Option<Cell>>,
    cells: Vec<Cell>,
}

impl Reach {
    pub fn new(plan: &FloorPlan) -> Reach {
        Reach { came_from: vec![None; plan.is_floor.len()], cells: Vec::new() }
    }

    /// Starts again from `worker`.
    pub fn flood(&mut self, plan: &FloorPlan, is_free: &[bool], worker: Cell) {
        self.cells.drain(..).for_each(|cell| self.came_from[cell] = None);
        self.came_from[worker] = Some(worker);
        self.cells.push(worker);
        let mut index = 0;
        while let Some(&cell) = self.cells.get(index) {
            for next in Direction::ALL.map(|direction| plan.next(cell, direction)) {
                if is_free[next] && self.came_from[next].is_none() {
                    self.came_from[next] = Some(cell);
                    self.cells.push(next);
                }
            }
            index += 1;
        }
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.came_from[cell].is_some()
    }

    /// The cells reached, the nearest first.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The way from a cell that is reached back to the worker, both ends included.
    pub fn way_back(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(cell), |&cell| self.came_from[cell].filter(|&from| from != cell))
    }
}
