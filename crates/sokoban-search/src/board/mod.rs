//! Bitboards, geometry, reachability and per-level tables.

mod bits;
mod clusters;
mod course;
mod derive;
mod distances;
mod flood;
mod grid;
mod lone_box;
pub(crate) mod mask;
mod obstacles;
mod paths;
mod route;
mod sources;
mod sparse;
mod square;
mod view;
mod walks;

pub(crate) use bits::Bits;
pub(crate) use course::Course;
pub(crate) use distances::{Distances, UNREACHABLE};
pub(crate) use grid::Grid;
pub(crate) use lone_box::LoneBox;
pub(crate) use obstacles::{Obstacles, splits_locally};
pub(crate) use paths::{FAR, ShortestPaths};
pub(crate) use route::Router;
pub(crate) use sources::sources_of_each;
pub(crate) use sparse::SparseBoard;
pub(crate) use square::{Dir, PerSquare, Sides, Sq, Way};

use crate::runtime::mix_words;

/// Runs `$body` with the constant `$n` set to the narrowest bitboard, in words, that holds `$grid`.
///
/// Every width is another copy of every search, so there are only a few.
macro_rules! with_words {
    ($grid:expr, $n:ident => $body:expr) => {
        $crate::board::with_words!(@sizes $grid, $n, $body, 2 5 12; 68)
    };
    (@sizes $grid:expr, $n:ident, $body:expr, $($size:literal)*; $widest:literal) => {
        match $grid.len().div_ceil(64) {
            $(..=$size => { const $n: usize = $size; $body })*
            _ => { const $n: usize = $widest; $body }
        }
    };
}
pub(crate) use with_words;

/// The widths of [`with_words`], for tests to check that they cover each.
#[cfg(test)]
pub(crate) const WIDTHS: [usize; 4] = [2, 5, 12, 68];

/// The boxes and one square of the worker's region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct State<const N: usize> {
    pub boxes: Bits<N>,
    pub worker: Sq,
}

impl<const N: usize> State<N> {
    /// A well-mixed hash. Equal positions hash alike only if `worker` is normalised.
    #[inline]
    pub fn hash(&self) -> u64 {
        mix_words(u64::from(self.worker), self.boxes.words())
    }
}

/// A level as bitboards of `N` words.
pub(crate) struct Board<const N: usize> {
    pub grid: Grid,
    pub floor: Bits<N>,
    pub goals: Bits<N>,
    pub start: State<N>,
    /// The worker must end where he can walk to one of these: the whole floor, on a real level.
    pub exits: Bits<N>,
    /// Squares from which a lone box can be pushed to some goal.
    pub live: Bits<N>,
    stride: u32,
}

impl<const N: usize> Board<N> {
    pub fn new(grid: &Grid) -> Self {
        debug_assert!(grid.len() <= 64 * N);
        let floor = grid.floor_squares().collect();
        let mut board = Self {
            grid: grid.clone(),
            floor,
            exits: if grid.exits.is_empty() { floor } else { grid.exits.iter().copied().collect() },
            goals: grid.goals.iter().copied().collect(),
            start: State { boxes: grid.boxes.iter().copied().collect(), worker: grid.worker },
            live: Bits::EMPTY,
            stride: grid.stride as u32,
        };
        board.live = board.sources(Way::Push, board.goals);
        board
    }

    /// The squares from which a lone box can be moved `way` onto one of `targets`.
    pub fn sources(&self, way: Way, targets: Bits<N>) -> Bits<N> {
        let obstacles = Obstacles::new(&self.grid);
        let mut router = Router::new(&self.grid);
        let starts = targets.iter().map(|target| (target, Sides::ALL));
        let stops = router.explore(&obstacles, way.reverse(), starts, Router::ANYWHERE);
        stops.iter().map(|stop| stop.square).collect::<Bits<N>>() | targets
    }

    /// Moves every square one step. The caller masks off what leaves the floor.
    #[inline]
    pub fn shift(&self, set: Bits<N>, dir: Dir) -> Bits<N> {
        match dir {
            Dir::Left => set.lower(1),
            Dir::Up => set.lower(self.stride),
            Dir::Right => set.raise(1),
            Dir::Down => set.raise(self.stride),
        }
    }

    /// The squares orthogonally next to `set`, walls included.
    #[inline]
    pub fn beside(&self, set: Bits<N>) -> Bits<N> {
        set.lower(1) | set.raise(1) | set.lower(self.stride) | set.raise(self.stride)
    }

    /// `set` with every square that touches it, at corners too.
    #[inline]
    pub fn around(&self, set: Bits<N>) -> Bits<N> {
        let row = set | set.lower(1) | set.raise(1);
        row | row.lower(self.stride) | row.raise(self.stride)
    }

    /// The parts of `free` connected to `seeds`, which must lie within `free`.
    #[inline]
    pub fn flood(&self, seeds: Bits<N>, free: Bits<N>) -> Bits<N> {
        let mut filled = seeds;
        if const { N > bits::MAX_INLINED_WORDS } {
            flood::flood_words(filled.words_mut(), free.words(), self.stride);
            return filled;
        }
        let pairs = free & free.lower(1);
        loop {
            let mut grown = (filled | filled.lower(self.stride) | filled.raise(self.stride)) & free;
            // An addition's carry fills a run rightwards at once; leftwards takes shifts.
            grown |= grown.lower(1) & free;
            grown |= grown.lower(2) & pairs;
            grown |= (free.wrapping_add(grown) ^ free) & free;
            if grown == filled {
                return filled;
            }
            filled = grown;
        }
    }

    /// The squares that the worker can walk to.
    #[inline]
    pub fn reach(&self, state: &State<N>) -> Bits<N> {
        debug_assert!(self.is_valid(state), "{}", self.picture(state));
        self.flood(Bits::single(state.worker), self.floor - state.boxes)
    }

    /// Whether the boxes stand on the floor, no more of them than goals, and the worker on a free square.
    fn is_valid(&self, state: &State<N>) -> bool {
        state.boxes.is_subset(self.floor)
            && state.boxes.count() <= self.goals.count()
            && (self.floor - state.boxes).contains(state.worker)
    }

    /// Whether `state` is valid and has all the level's boxes, as every node of a search must.
    pub fn is_whole(&self, state: &State<N>) -> bool {
        self.is_valid(state) && state.boxes.count() == self.goals.count()
    }

    /// Whether every one of `boxes` is on a goal, and every goal has one.
    #[inline]
    pub fn is_solved(&self, boxes: Bits<N>) -> bool {
        boxes == self.goals
    }

    /// Where the worker may stand after the last push of a solution.
    pub fn last_stands(&self) -> Bits<N> {
        self.beside(self.goals) & (self.floor - self.goals)
    }

    /// `state` with the worker on the first square of its region, and that region.
    #[inline]
    pub fn normalise(&self, state: State<N>) -> (State<N>, Bits<N>) {
        let reach = self.reach(&state);
        (State { worker: reach.first().unwrap_or(state.worker), ..state }, reach)
    }

    /// Calls `visit` with each `wanted` square that a worker on `from` can walk to over `free`,
    /// and the steps that takes, nearest first. Returns how far it had to look.
    #[inline]
    pub fn ripple(
        &self,
        from: Sq,
        free: Bits<N>,
        mut wanted: Bits<N>,
        mut visit: impl FnMut(Sq, u32),
    ) -> u32 {
        let (mut front, mut unseen, mut steps) = (Bits::single(from), free, 0);
        loop {
            if front.intersects(wanted) {
                (front & wanted).iter().for_each(|square| visit(square, steps));
                wanted -= front;
            }
            unseen -= front;
            front = self.beside(front) & unseen;
            if wanted.is_empty() || front.is_empty() {
                return steps;
            }
            steps += 1;
        }
    }

    /// The connected parts of `free`.
    pub fn regions(&self, mut free: Bits<N>) -> impl Iterator<Item = Bits<N>> {
        std::iter::from_fn(move || {
            let region = self.flood(Bits::single(free.first()?), free);
            free -= region;
            Some(region)
        })
    }

    /// A position drawn in XSB, for logs.
    pub fn picture(&self, state: &State<N>) -> String {
        let symbol = |square: Sq| {
            let symbols = match square {
                _ if (square.index() + 1).is_multiple_of(self.grid.stride) => ["#\n#"; 2],
                _ if !self.floor.contains(square) => ["#"; 2],
                _ if state.boxes.contains(square) => ["$", "*"],
                _ if state.worker == square => ["@", "+"],
                _ => [" ", "."],
            };
            symbols[usize::from(self.goals.contains(square))]
        };
        let (rows, wall): (String, _) =
            (self.grid.squares().map(symbol).collect(), "#".repeat(self.grid.stride));
        format!("#{wall}\n#{rows}{wall}")
    }

    /// The sides of `square` that lie in `set`.
    #[inline]
    pub fn sides_in(&self, square: Sq, set: &Bits<N>) -> Sides {
        Sides::matching(|dir| set.contains(self.grid.next(square, dir)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{grid, random_level};

    #[test]
    fn flood_matches_a_square_by_square_search() {
        for seed in 0..200 {
            let grid = Grid::new(&random_level(seed, 14, 11, 20)).unwrap();
            let board = Board::<4>::new(&grid);
            let mut seen = Bits::single(grid.worker);
            let mut open = vec![grid.worker];
            while let Some(square) = open.pop() {
                for next in Dir::each(|dir| grid.next(square, dir)) {
                    if (board.floor - board.start.boxes - seen).contains(next) {
                        seen.insert(next);
                        open.push(next);
                    }
                }
            }
            assert_eq!(board.reach(&board.start), seen, "seed {seed}");
        }
    }

    #[test]
    fn corners_and_goalless_walls_are_dead() {
        let grid = grid("######\n#    #\n# $. #\n#@   #\n######");
        let board = Board::<1>::new(&grid);
        assert_eq!(board.live, board.start.boxes | board.goals);
    }
}
