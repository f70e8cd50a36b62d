//! Kernels and switches for this workspace's benchmarks and tests. Nothing here is stable.

use sokoban_model::Level;

pub use crate::blind::Pruning;
use crate::blind::{PushSpace, Rules, Space};
use crate::board::{Board, Grid, Obstacles, Router, State, Way};
use crate::bound::Assignment;
use crate::context::Tables;
use crate::deadlock::{Freeze, Pattern, Patterns, Supply, restrict_to_corral};
pub use crate::engine::Tuning;
use crate::moves::legal;
#[cfg(feature = "calibration")]
pub use crate::runtime::cost::calibration;
pub use crate::runtime::set_portable;
use crate::runtime::{Budget, complete, vectorized};
pub use crate::solve::{complete_lane_names, lane_names};
use crate::store::{Batch, KeyLayout, Link, visited_set};
use crate::{Error, Options, Outcome, Search};

/// [`solve`](crate::solve) with the switches of `tuning`.
///
/// # Errors
///
/// As for [`solve`](crate::solve).
pub fn solve_tuned(level: &Level, options: &Options, tuning: &Tuning) -> Result<Outcome, Error> {
    crate::blocking::prepare_and_run(&|| search_tuned(level, options, tuning))
}

/// [`Search::new`] with the switches of `tuning`.
///
/// # Errors
///
/// As for [`Search::new`].
pub fn search_tuned(level: &Level, options: &Options, tuning: &Tuning) -> Result<Search, Error> {
    Search::solving(level, None, options, tuning, &crate::engine::engine)
}

/// The inner loops of the search, each run over a fixed sample of one level's positions, on bitboards
/// of `N` words. Each returns a count that depends on all of its work, for the caller to check.
pub struct Kernels<const N: usize> {
    grid: Grid,
    states: Vec<State<N>>,
}

impl<const N: usize> Kernels<N> {
    /// Samples the first `count` positions of a breadth-first search, or all if there are fewer.
    /// Returns `None` if the trimmed board needs another width.
    pub fn new(level: &Level, count: usize) -> Option<Self> {
        let grid = Grid::new(level).filter(|grid| grid.layout.words == N)?;
        let tables = Tables::<N>::new(&grid);
        let board = &*tables.board;
        let layout = KeyLayout::new(grid.len(), board.floor.iter());
        let budget = Budget::unlimited();
        let space = PushSpace::new(Rules::new(board, Pruning::None), &tables);
        let visited = visited_set(layout.words(), 1, &budget);
        let (mut batch, mut keys, mut states) = (Batch::default(), Vec::new(), Vec::new());
        batch.add(&space.root(), Link::ROOT);
        while states.len() < count {
            visited.insert(&mut batch, &mut budget.meter()).ok()?;
            keys.extend_from_slice(&batch.keys);
            batch.clear();
            let Some(key) = keys.chunks(layout.words()).nth(states.len()) else { break };
            states.push(layout.unpack(key));
            space.expand(key, &mut batch);
        }
        drop(space);
        Some(Self { grid, states })
    }

    /// The size of the sample.
    pub fn positions(&self) -> usize {
        self.states.len()
    }

    fn total(&self, each: impl FnMut(&State<N>) -> u32) -> u64 {
        self.states.iter().map(each).map(u64::from).sum()
    }

    /// Floods the worker's region. Counts the squares reached.
    pub fn flood_fill(&self) -> u64 {
        let board = Board::<N>::new(&self.grid);
        self.total(|state| board.reach(state).count())
    }

    /// Floods, then generates single pushes. Counts them.
    pub fn pushes(&self) -> u64 {
        let board = Board::<N>::new(&self.grid);
        self.total(|state| {
            let pushes = legal(&board, Way::Push, state.boxes, board.reach(state), board.live);
            pushes.iter().map(|set| set.count()).sum()
        })
    }

    /// Floods, then routes every box everywhere it can go. Counts the macro moves.
    pub fn macro_moves(&self) -> u64 {
        let board = Board::<N>::new(&self.grid);
        let (mut obstacles, mut router) = (Obstacles::new(&self.grid), Router::new(&self.grid));
        self.total(|state| {
            let reach = board.reach(state);
            obstacles.set_boxes(&state.boxes);
            let mut moves = 0;
            for from in (state.boxes & board.beside(reach)).iter() {
                let start = [(from, board.sides_in(from, &reach))];
                moves += obstacles.without(from, |others| {
                    router.explore(others, Way::Push, start, board.live.words()).len() - 1
                });
            }
            moves as u32
        })
    }

    /// Runs the freeze test. Counts the frozen boxes.
    pub fn freeze(&self) -> u64 {
        let board = Board::<N>::new(&self.grid);
        let freeze = Freeze::forward(&board);
        self.total(|state| freeze.frozen(&board, state.boxes).count())
    }

    /// Runs the box-to-goal matching test. Counts the positions that pass.
    pub fn matching(&self) -> u64 {
        let board = Board::<N>::new(&self.grid);
        let (obstacles, mut router) = (Obstacles::new(&self.grid), Router::new(&self.grid));
        let supply = Supply::new(&obstacles, &mut router, Way::Push, board.goals);
        self.total(|state| u32::from(supply.is_met_by(state.boxes)))
    }

    /// Repairs the cheapest assignment, and estimates it after each box's move to each live square
    /// beside it. Sums the pushes.
    pub fn assignment(&self) -> u64 {
        let (tables, budget) = (Tables::<N>::new(&self.grid), Budget::unlimited());
        let distances = complete(tables.distances(Way::Push, &mut budget.meter()));
        let distances = distances.expect("the budget has no limits");
        let mut assignment = Assignment::new(distances);
        self.total(|state| {
            let Some(mut pushes) = assignment.solve(distances, state, &mut 0) else { return 0 };
            vectorized(
                #[inline(always)]
                || {
                    for from in state.boxes.iter() {
                        assignment.lift(distances, from, state.worker);
                        for dir in tables.board.sides_in(from, &tables.board.live).iter() {
                            let row = distances
                                .row_index_beside(self.grid.next(from, dir), dir.opposite());
                            pushes += assignment.after_move(distances, row);
                        }
                    }
                },
            );
            pushes
        })
    }

    /// Takes the boxes that have moved in some positions for dead patterns, and looks for them, through
    /// the trie and one by one. Counts the matches.
    pub fn patterns(&self) -> u64 {
        let (board, budget) = (Board::<N>::new(&self.grid), Budget::unlimited());
        let (mut patterns, lease) = (Patterns::default(), budget.lease());
        for state in self.states.iter().rev().step_by(40) {
            let pattern =
                Pattern { boxes: state.boxes - board.start.boxes, region: board.reach(state) };
            patterns.insert(&pattern, &lease).expect("the budget has no limits");
        }
        let known = patterns.len().saturating_sub(20);
        self.total(|state| {
            let is_new = patterns.matches_after(state, state.worker, known, &mut 0);
            u32::from(patterns.matches(state, &mut 0)) + u32::from(is_new)
        })
    }

    /// As [`pushes`](Self::pushes), with PI-corral pruning. Counts the pushes left.
    pub fn corrals(&self) -> u64 {
        let board = Board::<N>::new(&self.grid);
        let freeze = Freeze::forward(&board);
        self.total(|state| {
            let reach = board.reach(state);
            let mut pushes = legal(&board, Way::Push, state.boxes, reach, board.live);
            restrict_to_corral(&board, &freeze, state.boxes, reach, &mut pushes);
            pushes.iter().map(|set| set.count()).sum()
        })
    }

    /// Inserts the sample twice into a new visited set. Counts the states stored.
    pub fn visited_set(&self) -> u64 {
        let budget = Budget::unlimited();
        let layout = KeyLayout::new(self.grid.len(), self.grid.floor_squares());
        let visited = visited_set(layout.words(), 1, &budget);
        let mut batch = Batch::default();
        for block in self.states.chunks(1024).chain(self.states.chunks(1024)) {
            batch.clear();
            for state in block {
                batch.add(&layout.pack(state), Link::ROOT);
            }
            visited.insert(&mut batch, &mut budget.meter()).expect("the budget has no limits");
        }
        budget.nodes()
    }
}
