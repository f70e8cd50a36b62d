//! What a lane is, and what it is given.

use super::best_paths::BestPaths;
use crate::board::{Grid, State, Way};
use crate::context::Context;
use crate::deadlock::Detector;
use crate::moves::Push;
use crate::outcome::Limit;
use crate::runtime::cost::MS;
use crate::runtime::{Budget, Coroutine, Meter, Task};

/// The work in one slice: long enough to keep a lane's tables in the cache.
pub(super) const SLICE: u64 = MS;

/// More threads than this would only wait for the schedule's lock.
const MAX_THREADS: usize = 256;

/// One search of the portfolio. Any thread may run its next slice.
pub(super) trait Lane<'s, const N: usize>: Send {
    /// Does about a [`SLICE`] of work.
    fn advance<'a>(&'a mut self, tools: &'a mut Tools<'s, N>)
    -> Task<'a, Result<Report<N>, Limit>>;

    /// Frees what it has searched. Its next slice begins another attempt.
    fn restart(&mut self);

    /// The bytes that a restart would free, if the lane may be restarted to make room for others.
    fn spare_memory(&self) -> Option<usize> {
        None
    }

    /// The positions from a root to a node that the lane has [opened](Tools::opened), if it still has it.
    fn path_to(&self, _node: u32) -> Option<Vec<State<N>>> {
        None
    }
}

/// How a slice ended.
pub(super) enum Report<const N: usize> {
    Went(Pace),
    Ended(Ending<N>),
    /// The lane has no more to try, which proves nothing.
    Retired,
}

/// How a slice went, short of an answer.
#[derive(Clone, Copy, Default)]
pub(super) enum Pace {
    #[default]
    Stalled,
    /// The lane has bettered its best position.
    Progressed,
    /// It has run out of things to try, for now.
    Idle,
}

/// How the solve ended.
pub(super) enum Ending<const N: usize> {
    /// The positions from the start to the goal, each one macro move from the last.
    Solved(Vec<State<N>>),
    Pushed(Vec<Push>),
    /// Only a complete search with sound pruning may say so.
    Unsolvable,
    Stopped(Limit),
}

/// What one thread lends to whichever lane it runs.
pub(super) struct Tools<'s, const N: usize> {
    pub meter: Meter<'s>,
    /// By [`Way`], each made when it is first needed.
    pub detectors: [Option<Detector<'s, N>>; 2],
    /// The hash, direction and number of each node opened in this slice, for other lanes to meet.
    pub opened: Vec<(u32, Way, u32)>,
}

/// The pushes of a solution of a derived level, or `None` if it has none.
pub(super) type Answer = Result<Option<Vec<Push>>, Limit>;

/// Which lanes run on a derived level.
#[derive(Clone, Copy)]
pub(super) enum Helpers {
    /// All that can, but for the one with this name, which made the level.
    AllBut(&'static str),
    /// Those that suit a short row of boxes: the policy's, but for packing.
    ForRows,
}

/// Starts another portfolio on a level derived from the real one, at the expense of a budget. It gets
/// tables of its own, and what is proved of it holds for nothing else.
pub(super) type SolveDerived = fn(Grid, Helpers, &Budget) -> Coroutine<'static, Answer>;

/// What all the lanes of one solve share.
#[derive(Clone, Copy)]
pub(super) struct Team<'s, const N: usize> {
    pub context: Context<'s, N>,
    pub best_paths: &'s BestPaths<N>,
    pub solve_derived: SolveDerived,
}

impl<const N: usize> Team<'_, N> {
    /// The threads that the search began with, or has been granted since.
    pub fn threads(&self) -> usize {
        self.context.threads.max(self.context.budget.threads()).min(MAX_THREADS)
    }
}
