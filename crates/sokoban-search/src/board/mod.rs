//! Bitboards, geometry, reachability and per-level tables.

mod bits;
mod clusters;
mod course;
mod derive;
mod distances;
mod flood;
mod grid;
mod layout;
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
mod walls;

pub(crate) use bits::Bits;
pub(crate) use course::Course;
pub(crate) use distances::{Distances, ROW_CHUNK, UNREACHABLE};
pub(crate) use grid::Grid;
pub(crate) use layout::Layout;
#[cfg(test)]
pub(crate) use layout::WIDTHS;
pub(crate) use lone_box::LoneBox;
pub(crate) use obstacles::{Obstacles, splits_locally};
pub(crate) use paths::{FAR, ShortestPaths};
pub(crate) use route::Router;
pub(crate) use sources::sources_of_each;
pub(crate) use sparse::SparseBoard;
pub(crate) use square::{Dir, PerSquare, Sides, Sq, Way};

use crate::runtime::{mix_set, vectorized_for};

/// Runs `$body` with the constant `$n` set to the width, in words, of the bitboards of `$grid`.
/// Say so if it is a [`narrowest`](Grid::narrowest) one.
macro_rules! with_words {
    (narrowest $grid:expr, $n:ident => $body:expr) => {
        $crate::board::with_words!(@sizes $grid, $n, $body, 1 2 4 8 16; 68)
    };
    ($grid:expr, $n:ident => $body:expr) => {
        $crate::board::with_words!(@sizes $grid, $n, $body, 2 4 8 16; 68)
    };
    (@sizes $grid:expr, $n:ident, $body:expr, $($size:literal)*; $widest:literal) => {
        match $grid.layout.words {
            $($size => { const $n: usize = $size; $body })*
            _ => { const $n: usize = $widest; $body }
        }
    };
}
pub(crate) use with_words;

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
        mix_set(u64::from(self.worker), self.boxes.words())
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
        debug_assert_eq!(grid.layout.words, N);
        let floor = grid.floor_squares().collect();
        let mut board = Self {
            grid: grid.clone(),
            floor,
            exits: if grid.exits.is_empty() { floor } else { grid.exits.iter().copied().collect() },
            goals: grid.goals.iter().copied().collect(),
            start: State { boxes: grid.boxes.iter().copied().collect(), worker: grid.worker },
            live: Bits::EMPTY,
            stride: grid.layout.stride() as u32,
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
    #[inline(always)]
    pub fn shift(&self, set: Bits<N>, dir: Dir) -> Bits<N> {
        set.shift(dir, self.stride)
    }

    /// The squares orthogonally next to `set`, walls included.
    #[inline]
    pub fn beside(&self, set: Bits<N>) -> Bits<N> {
        self.shift(set, Dir::Left)
            | self.shift(set, Dir::Right)
            | self.shift(set, Dir::Up)
            | self.shift(set, Dir::Down)
    }

    /// `set` with every square that touches it, at corners too.
    #[inline]
    pub fn around(&self, set: Bits<N>) -> Bits<N> {
        let row = set | self.shift(set, Dir::Left) | self.shift(set, Dir::Right);
        row | self.shift(row, Dir::Up) | self.shift(row, Dir::Down)
    }

    /// The squares on which a box that is pushed there in `dir` may part the `free` squares round it.
    #[inline(always)]
    pub fn splitting_after_push(&self, free: Bits<N>, dir: Dir) -> Bits<N> {
        let (left, right) = (Dir::from_index(dir as usize + 3), Dir::from_index(dir as usize + 1));
        // Each is the set of squares whose neighbour in that place is free. The one behind is.
        let (ahead, behind) = (self.shift(free, dir.opposite()), self.shift(free, dir));
        let (on_left, on_right) = (self.shift(free, right), self.shift(free, left));
        let back_left = on_left & self.shift(behind, right);
        let back_right = on_right & self.shift(behind, left);
        let front_left = on_left & ahead & self.shift(ahead, right);
        let front_right = on_right & ahead & self.shift(ahead, left);
        let ahead_is_reached = back_left & front_left | back_right & front_right;
        (ahead - ahead_is_reached)
            | (on_left - back_left - (front_left & ahead_is_reached))
            | (on_right - back_right - (front_right & ahead_is_reached))
    }

    /// The parts of `free` connected to `seeds`, which must lie within `free`.
    #[inline]
    pub fn flood(&self, mut seeds: Bits<N>, free: Bits<N>) -> Bits<N> {
        self.grow(&mut seeds, &free);
        seeds
    }

    /// Takes references, so that all callers share one copy of the kernel.
    #[inline]
    fn grow(&self, filled: &mut Bits<N>, free: &Bits<N>) {
        let (filled, free) = (filled.words_mut(), free.words());
        if const { N <= layout::MAX_DEALT_WORDS } {
            vectorized_for::<N, _>(
                #[inline(always)]
                || flood::flood_dealt(filled, free, self.stride),
            );
        } else {
            flood::flood_end_to_end(filled, free, self.stride);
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

    /// Takes the `front` of a walk one step on over the `unseen` squares, which lose those that it
    /// reaches. Returns whether any of them is `wanted`, or `None` if there are none.
    #[inline(always)]
    pub fn wave(
        &self,
        front: &mut Bits<N>,
        unseen: &mut Bits<N>,
        wanted: &Bits<N>,
    ) -> Option<bool> {
        if const { N > layout::MAX_DEALT_WORDS } {
            let used = ..self.grid.len().div_ceil(64);
            let (front, unseen) = (&mut front.words_mut()[used], &mut unseen.words_mut()[used]);
            return flood::wave_end_to_end(front, unseen, wanted.words(), self.stride);
        }
        *front = self.beside(*front) & *unseen;
        *unseen -= *front;
        (!front.is_empty()).then(|| front.intersects(*wanted))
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
                _ if !self.floor.contains(square) => ["#"; 2],
                _ if state.boxes.contains(square) => ["$", "*"],
                _ if state.worker == square => ["@", "+"],
                _ => [" ", "."],
            };
            symbols[usize::from(self.goals.contains(square))]
        };
        let layout = self.grid.layout;
        let row =
            |row| String::from_iter((0..layout.columns).map(|x| symbol(layout.number(x, row))));
        let (rows, wall) =
            (Vec::from_iter((0..layout.rows).map(row)), "#".repeat(layout.columns + 2));
        format!("{wall}\n#{}#\n{wall}", rows.join("#\n#"))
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
        let sizes = [(9, 8), (14, 14), (23, 11), (30, 14), (35, 18), (6, 150), (66, 5), (40, 30)];
        for (seed, (width, height)) in (0..80).zip(sizes.into_iter().cycle()) {
            let grid = Grid::new(&random_level(seed, width, height, width * height / 9)).unwrap();
            with_words!(grid, N => floods_alike(&Board::<N>::new(&grid)));
        }
        fn floods_alike<const N: usize>(board: &Board<N>) {
            let grid = &board.grid;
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
            assert_eq!(board.reach(&board.start), seen, "{}", board.picture(&board.start));
            let beside = seen.iter().flat_map(|square| Dir::each(|dir| grid.next(square, dir)));
            assert_eq!(board.beside(seen) & board.floor, board.floor & beside.collect());
            let (mut front, mut unseen) = (Bits::single(grid.worker), seen.without(grid.worker));
            while !front.is_empty() {
                let next = board.beside(front) & unseen;
                let arrived = board.wave(&mut front, &mut unseen, &board.goals);
                assert_eq!(arrived, (!next.is_empty()).then(|| next.intersects(board.goals)));
                assert_eq!(front, next);
            }
            assert!(unseen.is_empty());
        }
    }

    #[test]
    fn corners_and_goalless_walls_are_dead() {
        let grid = grid("######\n#    #\n# $. #\n#@   #\n######");
        let board = Board::<2>::new(&grid);
        assert_eq!(board.live, board.start.boxes | board.goals);
    }
}
