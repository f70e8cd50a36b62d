//! Which lane runs next, and how the solve ends.

use super::lane::{Ending, Lane};
use super::lanes::LaneSpec;
use super::meeting::{MeetingTable, Sighting};
use super::profile::{goal_distance, is_crowded};
use crate::board::{Board, State, Way};
use crate::outcome::Limit;
use crate::runtime::cost::MS;
use crate::runtime::{Budget, FairShare, Restart};

/// The meeting table may take one of this many parts of the memory, and one more part is kept free
/// so that tables can grow.
const MEMORY_PARTS: usize = 8;

/// The solve stops when this many attempts have been dropped for want of memory. If another limit
/// will end it anyway, each `WORK_PER_EVICTION` takes one off the count, so it goes on while it can do
/// useful work.
const MAX_EVICTIONS: u64 = 200;
const WORK_PER_EVICTION: u64 = 5 * MS;

/// One copy of a lane.
pub(super) struct Slot<'s, const N: usize> {
    index: u16,
    pub spec: &'static LaneSpec,
    /// `None` until it first runs, which on an easy level it never does.
    pub lane: Option<Box<dyn Lane<'s, N> + 's>>,
    pub first: Restart,
    /// The place of this lane's row in [`Schedule::rows`].
    row: usize,
    had: FairShare,
}

/// A lane of the table, which several threads may run a copy of.
struct Row {
    spec: &'static LaneSpec,
    share: u64,
    copies: u32,
    /// Where a new copy starts.
    had: FairShare,
}

pub(super) struct Schedule<'s, const N: usize> {
    /// A lane is `None` while a thread runs it.
    lanes: Vec<Option<Slot<'s, N>>>,
    rows: Vec<Row>,
    seed: u16,
    table: MeetingTable,
    /// Hits whose lanes were not both at rest: the forward node, then the backward.
    meetings: Vec<[Sighting; 2]>,
    /// [`WORK_PER_EVICTION`] for each eviction that still counts.
    debt: u64,
    ending: Option<Ending<N>>,
    budget: &'s Budget,
}

impl<'s, const N: usize> Schedule<'s, N> {
    /// Those of `lanes` that suit the board. None runs before [`widen`](Self::widen).
    pub fn new(
        board: &Board<N>,
        lanes: &[&'static LaneSpec],
        seed: u16,
        budget: &'s Budget,
    ) -> Self {
        let distance = goal_distance(board);
        let row = |spec: &'static LaneSpec| {
            let joins = spec.joins_if_crowded.filter(|_| is_crowded(board)).unwrap_or(spec.joins);
            Row {
                spec,
                share: spec.share(board, distance),
                copies: 0,
                had: FairShare::after(joins),
            }
        };
        Self {
            lanes: Vec::with_capacity(lanes.len()),
            rows: lanes.iter().copied().filter(|spec| spec.suits(board)).map(row).collect(),
            table: MeetingTable::new(budget.lease(), budget.memory().limit() / MEMORY_PARTS),
            seed,
            meetings: Vec::new(),
            debt: 0,
            ending: None,
            budget,
        }
    }

    /// Gives each lane as many copies as it needs to keep its share of so many `threads`. A copy
    /// runs on one thread at a time, and makes attempts of its own.
    pub fn widen(&mut self, threads: usize) {
        let total: u64 = self.rows.iter().map(|row| row.share).sum();
        for (row, Row { spec, share, copies, had }) in self.rows.iter_mut().enumerate() {
            while u64::from(*copies) * total < *share * threads as u64 {
                let (index, first) = (
                    self.lanes.len() as u16,
                    Restart { salt: self.seed, ..Restart::first(*copies) },
                );
                self.lanes.push(Some(Slot { index, spec, lane: None, first, row, had: *had }));
                *copies += 1;
            }
        }
    }

    /// Drops a lane that has nothing more to do, and leaves its share of the `threads` to the others.
    pub fn retire(&mut self, lane: Slot<N>, threads: usize) {
        self.rows[lane.row].share = 0;
        self.widen(threads);
    }

    /// Charges `work` to a lane that has just run.
    pub fn charge(&mut self, lane: &mut Slot<N>, work: u64) {
        let row = &mut self.rows[lane.row];
        lane.had.charge(work * u64::from(row.copies), row.share);
        row.had = lane.had;
    }

    /// Notes work that no eviction cut short.
    pub fn count_useful_work(&mut self, work: u64) {
        if self.budget.is_finite() {
            self.debt = self.debt.saturating_sub(work);
        }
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
    pub fn take(&mut self) -> Option<Slot<'s, N>> {
        if self.budget.memory().used()
            > self.budget.memory().limit() / MEMORY_PARTS * (MEMORY_PARTS - 1)
        {
            let lanes = self.lanes.iter_mut().flatten().filter_map(|slot| slot.lane.as_mut());
            let largest = lanes.max_by_key(|lane| lane.spare_memory());
            if let Some(lane) = largest.filter(|lane| lane.spare_memory().is_some()) {
                lane.restart();
                self.count_eviction();
            }
        }
        // A lane that has met another waits for that one's slice to end.
        let has_met = |lane: &Slot<N>| {
            self.meetings.as_flattened().iter().any(|side| side.lane == lane.index)
        };
        let is_ready = |lane: &Slot<N>| self.ending.is_none() && !has_met(lane);
        let resting = self.lanes.iter_mut().filter(|lane| lane.as_ref().is_some_and(is_ready));
        resting.min_by_key(|lane| lane.as_ref().map(|lane| lane.had))?.take()
    }

    pub fn count_eviction(&mut self) {
        self.debt += WORK_PER_EVICTION;
        if self.debt > MAX_EVICTIONS * WORK_PER_EVICTION {
            self.end(Ending::Stopped(Limit::Memory));
        }
    }

    /// Returns a lane after its slice, with the nodes that it opened.
    pub fn put_back(&mut self, lane: Slot<'s, N>, opened: &[(u32, Way, u32)]) {
        let index = lane.index;
        self.lanes[usize::from(index)] = Some(lane);
        opened.iter().for_each(|&(hash, ..)| self.table.expect(hash));
        for &(hash, way, node) in opened {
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
    forward: (&Slot<N>, u32),
    backward: (&Slot<N>, u32),
) -> Option<Vec<State<N>>> {
    let half = |(slot, node): (&Slot<N>, u32), way| slot.lane.as_ref()?.path_to(way, node);
    let (mut path, rest) = (half(forward, Way::Push)?, half(backward, Way::Pull)?);
    // On a level that starts solved, the two roots are one position, but no solution.
    (path.last() == rest.last() && path.len() + rest.len() > 2).then(|| {
        path.extend(rest.into_iter().rev());
        path
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Options;
    use crate::solve::lanes::LANES;
    use crate::testing::grid;

    fn board() -> Board<2> {
        Board::new(&grid("#######\n#@ $ .#\n#######"))
    }

    #[test]
    fn every_lane_keeps_its_share_on_any_number_of_threads() {
        for threads in [1, 2, 8, 32] {
            let budget = Budget::unlimited();
            let mut schedule = Schedule::new(&board(), &Vec::from_iter(LANES), 0, &budget);
            schedule.widen(threads);
            let mut slices = vec![0; schedule.rows.len()];
            for _ in 0..100_000 / threads {
                let running: Vec<_> = (0..threads).map(|_| schedule.take().unwrap()).collect();
                for mut lane in running {
                    slices[lane.row] += 1;
                    schedule.charge(&mut lane, 10 * MS);
                    schedule.put_back(lane, &[]);
                }
            }
            let total: u64 = schedule.rows.iter().map(|row| row.share).sum();
            for (row, slices) in schedule.rows.iter().zip(slices) {
                let due = 100_000 * row.share / total;
                assert!(due.abs_diff(slices) <= due / 20, "{} on {threads}", row.spec.name);
            }
        }
    }

    #[test]
    fn evictions_end_a_solve_only_if_it_does_no_useful_work_or_has_no_other_end() {
        let ends = |options: Options, work| {
            let budget = Budget::new(&options);
            let mut schedule = Schedule::new(&board(), &Vec::from_iter(LANES), 0, &budget);
            for _ in 0..10 * MAX_EVICTIONS {
                schedule.count_useful_work(work);
                schedule.count_eviction();
            }
            schedule.is_over()
        };
        assert!(!ends(Options::default(), WORK_PER_EVICTION));
        assert!(ends(Options::default(), WORK_PER_EVICTION / 2));
        assert!(ends(Options::default().with_time_limit(None), WORK_PER_EVICTION));
    }
}
