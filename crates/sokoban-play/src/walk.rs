//! Shortest walks among the boxes.

use sokoban_model::{
    Direction, Level, Moves, Position, ReversePosition, ReverseStep, Square, Step,
};

/// A shortest walk that pushes nothing, or `None` if the worker cannot get to `to`.
pub fn walk_to(level: &Level, position: &Position, to: Square) -> Option<Moves> {
    let mut walker = Walker::new(level, position);
    walker.flood(position.worker(), &[to]);
    Some(walker.path(to)?.into_iter().collect())
}

/// The way to a square in reverse play, with no pull: a shortest walk, or else a jump if no box
/// has been pulled yet.
pub fn walk_or_jump(level: &Level, game: &ReversePosition, to: Square) -> Option<Vec<ReverseStep>> {
    let position = game.position();
    match walk_to(level, position, to).filter(|_| !position.has_box(position.worker())) {
        Some(walk) => Some(walk.steps().iter().copied().map(reversed).collect()),
        None => (position.pulls() == 0 && level.is_floor(to) && !position.has_box(to))
            .then(|| vec![jump(position.worker(), to)]),
    }
}

/// A square in the next of the areas that the boxes cut the floor into, or `None` if the worker's
/// is the only one. Going on from area to area comes round to them all.
pub fn next_area(level: &Level, position: &Position) -> Option<Square> {
    let mut walker = Walker::new(level, position);
    let (mut firsts, mut own) = (Vec::new(), None);
    for square in level.squares() {
        if walker.is_free(square) {
            // No flood reaches a square off the board, so it fills the area.
            walker.flood(square, &[Square::new(u16::MAX, u16::MAX)]);
            own = walker.distance(position.worker()).map(|_| firsts.len()).or(own);
            firsts.push(square);
            // Filled in, the area is passed over from now on.
            walker.queue.clone().into_iter().for_each(|square| walker.set_box(square, true));
        }
    }
    let next = own.map_or(0, |own| (own + 1) % firsts.len());
    firsts.get(next).copied().filter(|_| own != Some(next))
}

pub(crate) fn jump(from: Square, to: Square) -> ReverseStep {
    let by = |from: u16, to: u16| i32::from(to) - i32::from(from);
    ReverseStep::Jump { right: by(from.x, to.x), down: by(from.y, to.y) }
}

/// A step whose mark stands for a pull.
pub(crate) fn reversed(Step { direction, push }: Step) -> ReverseStep {
    if push { ReverseStep::Pull(direction) } else { ReverseStep::Walk(direction) }
}

/// Breadth-first search for the worker, with buffers that last from one search to the next.
pub(crate) struct Walker<'a> {
    level: &'a Level,
    has_box: Vec<bool>,
    /// For each square reached: its distance, and the step that led there.
    reached: Vec<Option<(u32, Direction)>>,
    queue: Vec<Square>,
}

impl<'a> Walker<'a> {
    pub fn new(level: &'a Level, position: &Position) -> Self {
        let squares = level.width() * level.height();
        let (has_box, reached) = (vec![false; squares], vec![None; squares]);
        let mut walker = Walker { level, has_box, reached, queue: Vec::new() };
        position.boxes().for_each(|square| walker.set_box(square, true));
        walker
    }

    fn index(&self, square: Square) -> usize {
        usize::from(square.y) * self.level.width() + usize::from(square.x)
    }

    /// Puts a box on a square, or takes it off. Squares that are not floor stay as they are.
    pub fn set_box(&mut self, square: Square, has_box: bool) {
        if self.level.is_floor(square) {
            let index = self.index(square);
            self.has_box[index] = has_box;
        }
    }

    pub fn is_free(&self, square: Square) -> bool {
        self.level.is_floor(square) && !self.has_box[self.index(square)]
    }

    /// Spreads from `from` until every one of `wanted` is reached, or there is nowhere left.
    pub fn flood(&mut self, from: Square, wanted: &[Square]) {
        while let Some(square) = self.queue.pop() {
            let index = self.index(square);
            self.reached[index] = None;
        }
        if self.level.is_floor(from) {
            self.reach(from, 0, Direction::Left);
        }
        let mut done = 0;
        while let Some(&square) = self.queue.get(done)
            && wanted.iter().any(|&square| self.distance(square).is_none())
        {
            done += 1;
            let distance = self.distance(square).unwrap_or_default() + 1;
            for direction in Direction::ALL {
                let next = square.neighbor(direction);
                if self.is_free(next) && self.distance(next).is_none() {
                    self.reach(next, distance, direction);
                }
            }
        }
    }

    fn reach(&mut self, square: Square, distance: u32, direction: Direction) {
        let index = self.index(square);
        self.reached[index] = Some((distance, direction));
        self.queue.push(square);
    }

    fn arrival(&self, square: Square) -> Option<(u32, Direction)> {
        self.level.is_floor(square).then(|| self.reached[self.index(square)])?
    }

    /// The steps to a square that the last flood reached.
    pub fn distance(&self, square: Square) -> Option<u32> {
        Some(self.arrival(square)?.0)
    }

    /// The way to a square that the last flood reached.
    pub fn path(&self, mut square: Square) -> Option<Vec<Step>> {
        let mut steps = Vec::new();
        while let (1.., direction) = self.arrival(square)? {
            steps.push(Step { direction, push: false });
            square = square.neighbor(direction.opposite());
        }
        steps.reverse();
        Some(steps)
    }
}
