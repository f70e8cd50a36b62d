//! Which lane runs next, and how the solve ends.

use super::attempt::{Attempt, History};
use super::lanes::LANES;
use super::meeting::{MeetingTable, Sighting};
use super::shares::haul;
use super::spec::LaneSpec;
use crate::board::{Board, State, Way};
use crate::budget::Budget;
use crate::outcome::Limit;

/// Each this many threads get their own copy of the lanes that restart.
const THREADS_PER_COPY: usize = 4;

/// The meeting table may take one of this many parts of the memory, and one more part is kept free
/// so that tables can grow.
const MEMORY_PARTS: usize = 8;

/// After this many attempts have been dropped for want of memory, the solve stops.
const MAX_EVICTIONS: u32 = 200;

/// How the solve ended.
pub(super) enum Ending<const N: usize> {
    /// The positions from the start to the goal.
    Solved(Vec<State<N>>),
    Unsolvable,
    Stopped(Limit),
}

/// One lane, and its current attempt.
pub(super) struct Lane<'s, const N: usize> {
    index: u16,
    pub spec: &'static LaneSpec,
    pub attempt: Option<Box<Attempt<'s, N>>>,
    pub history: History,
    share: u64,
    /// The work done in all, divided by the share.
    clock: u64,
}

impl<const N: usize> Lane<'_, N> {
    pub fn charge(&mut self, work: u64) {
        self.clock += work.div_ceil(self.share);
    }
}

pub(super) struct Schedule<'s, const N: usize> {
    /// A lane is `None` while a thread runs it.
    lanes: Vec<Option<Lane<'s, N>>>,
    table: MeetingTable,
    /// Hits whose lanes were not both at rest: the forward node, then the backward.
    meetings: Vec<[Sighting; 2]>,
    evictions: u32,
    ending: Option<Ending<N>>,
    budget: &'s Budget,
}

impl<'s, const N: usize> Schedule<'s, N> {
    /// The lanes in `names`, or all, with copies for spare threads.
    pub fn new(
        board: &Board<N>,
        names: Option<&[String]>,
        threads: usize,
        budget: &'s Budget,
    ) -> Self {
        let is_named =
            |spec: &LaneSpec| names.is_none_or(|names| names.iter().any(|name| name == spec.name));
        let copies = threads.div_ceil(THREADS_PER_COPY) as u32;
        let haul = haul(board);
        let mut lanes = Vec::with_capacity(LANES.len());
        for spec in LANES.iter().filter(|spec| is_named(spec) && spec.suits(board)) {
            let copies = if spec.restart_unit.is_some() { copies } else { 1 };
            for copy in 0..copies {
                let (index, history) = (lanes.len() as u16, History::new(copy, copies));
                let (share, clock) = (spec.shares.on(board, haul), spec.joins);
                lanes.push(Some(Lane { index, spec, attempt: None, history, share, clock }));
            }
        }
        let table = MeetingTable::new(budget.lease(), budget.memory().limit() / MEMORY_PARTS);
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

    /// A schedule with no lanes, which only a benchmark can ask for, allows no nodes.
    pub fn into_ending(self) -> Ending<N> {
        self.ending.unwrap_or(Ending::Stopped(Limit::Nodes))
    }

    /// Takes the resting lane that is furthest behind.
    ///
    /// When memory is nearly full the largest attempt is dropped, so that the others can go on.
    pub fn take(&mut self) -> Option<Lane<'s, N>> {
        if self.budget.memory().used()
            > self.budget.memory().limit() / MEMORY_PARTS * (MEMORY_PARTS - 1)
        {
            let lanes = self.lanes.iter_mut().flatten();
            let largest = lanes.max_by_key(|lane| lane.attempt.as_ref().map(|a| a.search.memory()));
            if largest.and_then(|lane| lane.attempt.take()).is_some() {
                self.count_eviction();
            }
        }
        // A lane that has met another waits for that one's slice to end.
        let has_met = |lane: &Lane<N>| {
            self.meetings.as_flattened().iter().any(|side| side.lane == lane.index)
        };
        let is_ready = |lane: &Lane<N>| self.ending.is_none() && !has_met(lane);
        let resting = self.lanes.iter_mut().filter(|lane| lane.as_ref().is_some_and(is_ready));
        resting.min_by_key(|lane| lane.as_ref().map(|lane| lane.clock))?.take()
    }

    pub fn count_eviction(&mut self) {
        self.evictions += 1;
        if self.evictions > MAX_EVICTIONS {
            self.end(Ending::Stopped(Limit::Memory));
        }
    }

    /// Returns a lane after its slice, with the hash and number of each node that it opened.
    pub fn put_back(&mut self, lane: Lane<'s, N>, opened: &[(u32, u32)]) {
        let (index, way) = (lane.index, lane.spec.way);
        self.lanes[usize::from(index)] = Some(lane);
        for &(hash, node) in opened {
            let ours = Sighting { lane: index, node };
            if let Some(theirs) = self.table.record(hash, way, ours) {
                self.meetings.push(if way == Way::Push { [ours, theirs] } else { [theirs, ours] });
            }
        }
        for meeting in std::mem::take(&mut self.meetings) {
            let [Some(forward), Some(backward)] =
                meeting.map(|side| self.lanes[usize::from(side.lane)].as_ref())
            else {
                self.meetings.push(meeting);
                continue;
            };
            if let Some(path) = join((forward, meeting[0].node), (backward, meeting[1].node)) {
                tracing::debug!(forward = forward.spec.name, backward = backward.spec.name, "met");
                return self.end(Ending::Solved(path));
            }
        }
    }
}

/// The whole path, if the two nodes still exist and really are one position.
fn join<const N: usize>(
    forward: (&Lane<N>, u32),
    backward: (&Lane<N>, u32),
) -> Option<Vec<State<N>>> {
    let half = |(lane, node): (&Lane<N>, u32)| {
        let search = &lane.attempt.as_ref()?.search;
        ((node as usize) < search.len()).then(|| search.path(node))
    };
    let (mut path, rest) = (half(forward)?, half(backward)?);
    // On a level that starts solved, the two roots are one position, but no solution.
    (path.last() == rest.last() && path.len() + rest.len() > 2).then(|| {
        path.extend(rest.into_iter().rev());
        path
    })
}
