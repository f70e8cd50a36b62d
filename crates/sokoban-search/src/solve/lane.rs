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

/// The deadlock caches of one direction, over all threads, may take one part in this of the memory.
const CACHE_PARTS: usize = 6;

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
    fn path_to(&self, _way: Way, _node: u32) -> Option<Vec<State<N>>> {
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

impl<const N: usize> Ending<N> {
    /// For a `path` from one end of the level to the other, by moves that go `way`.
    pub fn along(way: Way, mut path: Vec<State<N>>) -> Self {
        if way == Way::Pull {
            path.reverse();
        }
        Self::Solved(path)
    }
}

/// What one thread lends to whichever lane it runs.
pub(super) struct Tools<'s, const N: usize> {
    pub meter: Meter<'s>,
    /// By [`Way`], each made when it is first needed.
    pub detectors: [Option<Detector<'s, N>>; 2],
    /// The hash, direction and number of each node opened in this slice, for other lanes to meet.
    pub opened: Opened,
}

type Opened = Vec<(u32, Way, u32)>;

impl<'s, const N: usize> Tools<'s, N> {
    /// The tools for a slice of a search that goes `way`. Its detector knows all that any thread has learned.
    pub fn for_way(
        &mut self,
        team @ Team { context, .. }: Team<'s, N>,
        way: Way,
    ) -> Result<(&mut Detector<'s, N>, &mut Meter<'s>, &mut Opened), Limit> {
        let detector = &mut self.detectors[way as usize];
        let detector = detector.get_or_insert_with(|| context.tables.detector(way, context.budget));
        detector.trim_caches(context.budget.memory().limit() / CACHE_PARTS / team.threads());
        detector.catch_up()?;
        Ok((detector, &mut self.meter, &mut self.opened))
    }
}

/// The pushes of a solution of a derived level, or `None` if it has none.
pub(crate) type Answer = Result<Option<Vec<Push>>, Limit>;

/// Starts the learned lanes alone on a part of the real level, as [`solve_derived`](super::solve_derived) does.
pub(super) type SolvePart = fn(Grid, &Budget) -> Coroutine<'static, Answer>;

/// What all the lanes of one solve share.
#[derive(Clone, Copy)]
pub(super) struct Team<'s, const N: usize> {
    pub context: Context<'s, N>,
    pub best_paths: &'s BestPaths<N>,
    pub solve_part: SolvePart,
}

impl<const N: usize> Team<'_, N> {
    /// The threads that the search began with, or has been granted since.
    pub fn threads(&self) -> usize {
        self.context.threads.max(self.context.budget.threads()).min(MAX_THREADS)
    }
}
