//! Which lane runs next, and how the solve ends.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::lanes::{LANES, Recipe};
use super::meeting::{MeetingTable, Sighting};
use crate::board::{State, Way};
use crate::budget::Budget;
use crate::outcome::Limit;
use crate::strategy::guided::Explorer;

/// How the solve ended.
pub(super) enum Ending<const N: usize> {
    /// The positions from the start to the goal.
    Solved(Vec<State<N>>),
    Unsolvable,
    Stopped(Limit),
}

/// One lane, and its current attempt.
pub(super) struct Lane<'s, const N: usize> {
    pub index: u16,
    pub recipe: &'static Recipe,
    /// Counts the attempts begun. Copies of a lane count in different residues.
    pub attempt: u32,
    pub attempt_step: u32,
    pub explorer: Option<Explorer<'s, N>>,
    /// The work left for this attempt.
    pub allowance: u64,
    /// The work done in all, divided by the lane's share.
    pub clock: u64,
}

/// After this many attempts have been dropped for want of memory, the solve stops.
const MAX_EVICTIONS: u32 = 64;

pub(super) struct Schedule<'s, const N: usize> {
    /// A lane is `None` while a thread runs it, or once it has retired.
    lanes: Vec<Option<Box<Lane<'s, N>>>>,
    table: MeetingTable<'s>,
    /// Hits whose lanes were not both at rest: the forward node, then the backward.
    meetings: Vec<[Sighting; 2]>,
    evictions: u32,
    ending: Option<Ending<N>>,
    budget: &'s Budget,
}

/// A panic in another thread is raised when it is joined; until then the data is still usable.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'s, const N: usize> Schedule<'s, N> {
    /// The lanes in `names`, or all, with more copies of the restarting ones for spare threads.
    pub fn new(names: Option<&[String]>, threads: usize, budget: &'s Budget) -> Self {
        let is_chosen = |recipe: &&Recipe| names.is_none_or(|names| names.iter().any(|n| n == recipe.name));
        let copies = threads.clamp(1, 256).div_ceil(tune!("COPYT", 1) as usize) as u32;
        let mut lanes = Vec::new();
        for copy in 0..copies {
            for recipe in LANES.iter().filter(is_chosen).filter(|recipe| copy == 0 || recipe.varies) {
                lanes.push(Some(Box::new(Lane {
                    index: lanes.len() as u16,
                    recipe,
                    attempt: copy,
                    attempt_step: if recipe.varies { copies } else { 1 },
                    explorer: None,
                    allowance: 0,
                    clock: recipe.delay,
                })));
            }
        }
        let table = MeetingTable::new(budget.lease(), budget.memory_limit() / 8);
        Self { lanes, table, meetings: Vec::new(), evictions: 0, ending: None, budget }
    }

    pub fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    pub fn end(&mut self, ending: Ending<N>) {
        // An answer from a thread that finished its slice beats a limit that another ran into.
        if matches!(self.ending, None | Some(Ending::Stopped(_))) {
            self.ending = Some(ending);
        }
    }

    /// If every lane retired without an answer, they ran out of the nodes allowed to them.
    pub fn ending(&mut self) -> Ending<N> {
        self.ending.take().unwrap_or(Ending::Stopped(Limit::Nodes))
    }

    /// Takes the resting lane that is furthest behind.
    pub fn take(&mut self) -> Option<Box<Lane<'s, N>>> {
        if self.is_over() {
            return None;
        }
        if self.budget.memory() > self.budget.memory_limit() / 8 * 7 {
            let lanes = self.lanes.iter_mut().flatten();
            let largest = lanes.max_by_key(|lane| lane.explorer.as_ref().map(Explorer::memory));
            if largest.and_then(|lane| lane.explorer.take()).is_some() {
                self.count_eviction();
            }
        }
        let resting = self.lanes.iter_mut().filter(|lane| lane.is_some());
        resting.min_by_key(|lane| lane.as_ref().map(|lane| lane.clock))?.take()
    }

    pub fn count_eviction(&mut self) {
        self.evictions += 1;
        if self.evictions > MAX_EVICTIONS {
            self.end(Ending::Stopped(Limit::Memory));
        }
    }

    /// Returns a lane after its slice, with the hash and number of each node that it opened.
    pub fn put_back(&mut self, lane: Box<Lane<'s, N>>, opened: &[(u32, u32)]) {
        if let Some(way) = lane.explorer.as_ref().map(Explorer::way) {
            for &(hash, node) in opened {
                let ours = Sighting { lane: lane.index, node };
                if let Some(theirs) = self.table.record(hash, way, ours) {
                    self.meetings.push(if way == Way::Push { [ours, theirs] } else { [theirs, ours] });
                }
            }
        }
        let index = usize::from(lane.index);
        self.lanes[index] = Some(lane);
        for meeting in std::mem::take(&mut self.meetings) {
            match meeting.map(|side| self.lanes[usize::from(side.lane)].as_deref()) {
                [Some(forward), Some(backward)] => {
                    if let Some(path) = join((forward, meeting[0].node), (backward, meeting[1].node)) {
                        tracing::debug!(forward = forward.recipe.name, backward = backward.recipe.name, "met");
                        return self.end(Ending::Solved(path));
                    }
                }
                _ => self.meetings.push(meeting),
            }
        }
    }
}

/// The whole path, if the two nodes still exist and really are one position.
fn join<const N: usize>(forward: (&Lane<N>, u32), backward: (&Lane<N>, u32)) -> Option<Vec<State<N>>> {
    let half = |(lane, node): (&Lane<N>, u32), way| {
        let explorer = lane.explorer.as_ref().filter(|explorer| explorer.way() == way)?;
        ((node as usize) < explorer.len()).then(|| explorer.path(node))
    };
    let (mut path, rest) = (half(forward, Way::Push)?, half(backward, Way::Pull)?);
    (path.last() == rest.last()).then(|| {
        path.extend(rest.into_iter().rev());
        path
    })
}
