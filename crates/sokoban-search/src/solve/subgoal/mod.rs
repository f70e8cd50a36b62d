//! Subgoal search: solving a nearly packed level by moving an empty goal toward a stray box.
//!
//! To shift a row of boxes by one square, most of it must leave the goals and come back, which no
//! estimate rewards. But it is easy to name where that ends: a **subgoal**, the same position with one
//! box moved to an empty goal. This is a best-first search over subgoals (`frontier`).
//!
//! Each **step** to one is solved as a small level, a `subproblem`. Its `window` holds the boxes that
//! must make way and a margin, which grows whenever it proves too small. The boxes outside are walls.
//! What is found is used at every subgoal that looks the same nearby.
//!
//! A row can be shifted only if the worker has a way round it. If a stray box closes that way, an
//! **opening** is sought first: a position near the stray that can be undone, and in which the floor is
//! in fewer parts.
//!
//! It does badly on diagonal lattices, where the window is most of the board. Nothing here is a proof.

mod frontier;
mod subproblem;
mod two_way;
mod window;

use std::collections::{BTreeMap, VecDeque};

use frontier::{Frontier, OPENING_SIZE, Step, guess};
use subproblem::Subproblem;

use super::lane::{Ending, Lane, Pace, Report, SolvePart, Team};
use super::nested::{Nested, SetPace};
use super::subgoal::two_way::Aim;
use crate::board::{Bits, Board, Sq, State, Way};
use crate::bound::Assignment;
use crate::context::Context;
use crate::deadlock::Detector;
use crate::moves::{Push, play};
use crate::outcome::Limit;
use crate::runtime::cost::MS;
use crate::runtime::{Boxed, Lease, Meter, Restart, cost, mix_words, restart_length};

/// A level is nearly packed if it has so many boxes, and no more than one in so many is off the goals.
const FEWEST_BOXES: usize = 16;
const BOXES_PER_STRAY: usize = 4;

/// In a train, some empty goal lies so many layers deep in the solved board.
const TRAIN_DEPTH: usize = 7;

/// The shortest attempt ends when it has got no nearer to the goal for this much work.
const PATIENCE: u64 = 1800 * MS;

/// How far a window reaches beyond its blockers, or round the stray for an opening. It is widened
/// whenever it proves too small.
const MARGINS: [usize; 7] = [1, 2, 3, 4, 6, 9, 14];
const OPENING_RADII: [usize; 9] = [4, 6, 8, 10, 12, 14, 16, 18, 20];

/// Two steps, or two openings, are one subproblem if all is the same within so many squares.
const SAME_WITHIN: usize = 3;
const SAME_OPENING_WITHIN: usize = 12;

/// A step may lead this much higher, if it brings the empty goal nearer.
const MAX_RISE: i32 = 5;

/// What is added to the rank of a step that has been made, before it is tried with another exit.
const RANK_OF_ANOTHER_EXIT: i32 = 128;

/// The most subproblems whose paused searches are kept, and the most work that those may hold for each
/// byte of the memory limit. That fills about a third of it.
const RUNNING_SUBPROBLEMS: usize = 48;
const RUNNING_WORK_PER_BYTE: u64 = 2;

/// A subproblem's slice is half of the work that it has had and of that guessed, but no more than this of
/// the guess.
const MAX_GUESS: u64 = 30 * MS;

/// About what a subproblem takes, without its searches.
const SUBPROBLEM_BYTES: usize = 512;

/// Whether few enough boxes are off the goals for the lane to run.
pub(super) fn is_nearly_packed<const N: usize>(board: &Board<N>) -> bool {
    let strays = (board.start.boxes - board.goals).len();
    strays > 0 && BOXES_PER_STRAY * strays <= board.goals.len() && board.goals.len() >= FEWEST_BOXES
}

/// Whether some empty goal can be filled only before a long chain of others.
pub(super) fn is_train<const N: usize>(board: &Board<N>) -> bool {
    let holes = board.goals - board.start.boxes;
    let layers = window::peel(board, Way::Pull, (board.goals, holes), board.live);
    layers.is_some_and(|layers| layers.len() > TRAIN_DEPTH)
}

/// What lasts from one attempt to the next.
struct SubgoalSearch<'a, const N: usize> {
    board: &'a Board<N>,
    /// The squares that a box can get to, and get to a goal from.
    live: Bits<N>,
    detector: Detector<'a, N>,
    subproblems: BTreeMap<u64, Subproblem>,
    /// The keys of the subproblems that last ran, the latest first.
    recent: VecDeque<u64>,
    /// The most copies of the lane that share the memory. It never has much over half of the threads.
    copies: u64,
    solve_part: SolvePart,
    lease: Lease,
}

/// A step made definite: get to `boxes`, with the worker in `exits`, by moving only those in `area`.
struct Target<const N: usize> {
    key: u64,
    area: Bits<N>,
    boxes: Bits<N>,
    exits: Bits<N>,
    size: usize,
}

pub(super) fn lane<'s, const N: usize>(
    team: Team<'s, N>,
    first: Restart,
) -> Box<dyn Lane<'s, N> + 's> {
    Nested::lane(team, first, |team, restart, set_pace| {
        Box::pin(async move {
            Ok(Report::Ended(Ending::Pushed(search(team, restart, set_pace).await?)))
        })
    })
}

/// Makes one attempt after another, until one finds a solution.
async fn search<const N: usize>(
    team: Team<'_, N>,
    mut next: Restart,
    set_pace: SetPace<'_>,
) -> Result<Vec<Push>, Limit> {
    let Context { tables, board, budget, .. } = team.context;
    let meter = &mut budget.meter();
    let distances = tables.distances(Way::Push, meter).boxed().await?;
    tables.build_pairs(Way::Push, meter).boxed().await?;
    let mut assignment = Assignment::new(distances);
    assignment.prime(distances, &board.start, meter).boxed().await?;
    let mut search = SubgoalSearch {
        board,
        live: tables.course(Way::Pull).live | board.goals,
        detector: tables.detector(Way::Push, budget),
        subproblems: BTreeMap::new(),
        recent: VecDeque::new(),
        copies: team.threads().div_ceil(2) as u64,
        solve_part: team.solve_part,
        lease: budget.lease(),
    };
    loop {
        let restart = next.take();
        let patience = PATIENCE * restart_length(restart.count);
        let mut frontier =
            Frontier::new(board, (distances, &mut assignment), restart.seed(), budget.lease());
        while !search.detector.catch_up_a_little(meter)? {
            meter.checkpoint().await?;
        }
        frontier.add(board.start, (None, Vec::new()), meter).boxed().await?;
        let (mut end, mut record) = (meter.work_done() + patience, frontier.record);
        while meter.work_done() < end
            && let Some(step) = frontier.next_step()
        {
            if let Some(pushes) = search.take(step, &mut frontier, meter).boxed().await? {
                return Ok(pushes);
            }
            if frontier.record < record {
                (end, record) = (meter.work_done() + patience, frontier.record);
                set_pace(Pace::Progressed);
            }
            meter.checkpoint().await?;
        }
        tracing::trace!(
            restart.count,
            frontier = frontier.subgoals.len(),
            record,
            "the attempt has stalled"
        );
        if meter.work_done() < end {
            set_pace(Pace::Idle);
            meter.work(MS);
        }
        meter.checkpoint().await?;
    }
}

impl<const N: usize> SubgoalSearch<'_, N> {
    /// Works on a step. Returns the solution, if the step ends it.
    async fn take(
        &mut self,
        step: Step,
        frontier: &mut Frontier<'_, N>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<Push>>, Limit> {
        let (board, state) = (self.board, *frontier.states.get(step.subgoal.0));
        let is_opening = step.is_opening();
        meter.work(cost::SUBGOAL_STEP.once(N));
        let target = match is_opening {
            true => self.opening(&state, step.from),
            false => self.shift(step, frontier, meter).boxed().await?,
        };
        let Some(target) = target else { return Ok(None) };
        let arrives = |pushes: &Vec<Push>| {
            let end = play(board, state, pushes)?;
            let is_there =
                is_opening || end.boxes == target.boxes && target.exits.contains(end.worker);
            is_there.then(|| (end, pushes.clone()))
        };
        let known = |subproblems: &BTreeMap<u64, Subproblem>, meter: &mut Meter| {
            let solutions = &subproblems.get(&target.key)?.solutions;
            meter.work(cost::REPLAYED_MOVE.times(N, solutions.iter().map(Vec::len).sum()));
            solutions.iter().find_map(arrives)
        };
        let mut found = known(&self.subproblems, meter);
        if found.is_none() {
            self.search(&target, state, is_opening, meter).boxed().await?;
            found = known(&self.subproblems, meter);
        }
        let Some((end, pushes)) = found else {
            let work = guess(target.size)
                + self.subproblems.get(&target.key).map_or(0, |subproblem| subproblem.work);
            let rank = if is_opening { frontier.ranked(step, 0, work).rank } else { step.rank + 1 };
            return frontier.offer(Step { rank, ..step }).map(|()| None);
        };
        if board.is_solved(end.boxes) {
            return Ok(Some([frontier.pushes_to(step.subgoal.0), pushes].concat()));
        }
        frontier.add(end, (Some(step), pushes), meter).boxed().await?;
        if !is_opening {
            frontier.offer(Step { rank: step.rank + RANK_OF_ANOTHER_EXIT, ..step })?;
        }
        Ok(None)
    }

    /// The target of opening a way near `stray`, for the worker to use once the empty goals are filled.
    fn opening(&self, state: &State<N>, stray: Sq) -> Option<Target<N>> {
        let board = self.board;
        let near = |steps| board.widen(Bits::single(stray), steps);
        let key = mix_words(stray.into(), (state.boxes & near(SAME_OPENING_WITHIN)).words());
        let radius = OPENING_RADII
            .get(self.subproblems.get(&key).map_or(0, |subproblem| subproblem.widenings))?;
        board.regions(board.floor - state.boxes - board.goals).nth(1)?;
        let (area, exits) = (near(*radius), Bits::single(state.worker));
        Some(Target { key, area, boxes: state.boxes, exits, size: OPENING_SIZE })
    }

    /// The target of a step that replaces one box by another. `None` if the step is of no use, or if
    /// it ranks worse than was thought and has been put back.
    async fn shift(
        &mut self,
        step: Step,
        frontier: &mut Frontier<'_, N>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Target<N>>, Limit> {
        let (board, Step { subgoal, from, to, .. }) = (self.board, step);
        let (state, before) =
            (*frontier.states.get(subgoal.0), frontier.subgoals[subgoal.0 as usize].estimate);
        let (reach, boxes) = (board.reach(&state), state.boxes.moved(from, to));
        let estimate = frontier.estimate(&State { boxes, worker: from }, meter);
        let gain = estimate.map(|(estimate, _)| before - estimate).filter(|gain| -gain <= MAX_RISE);
        let blockers = window::blockers(board, (state.boxes, reach), (from, to), self.live);
        let Some((gain, blockers)) = gain.zip(blockers) else { return Ok(None) };

        // Whether the worker has a way round matters too, however far off it is.
        let near = board.widen(blockers, SAME_WITHIN);
        let mut regions = board.regions(board.floor - state.boxes.with(to));
        let side =
            regions.find(|region| region.intersects(board.beside(blockers))).unwrap_or_default();
        let key = [blockers, near & state.boxes, near & reach, near & side]
            .iter()
            .fold(u64::from(from) << 16 | u64::from(to), |key, set| mix_words(key, set.words()));
        let (widenings, work) = self
            .subproblems
            .get(&key)
            .map_or((0, 0), |subproblem| (subproblem.widenings, subproblem.work));
        let Some(&margin) = MARGINS.get(widenings) else { return Ok(None) };
        let ranked = frontier.ranked(step, gain, guess(blockers.len() + 2 * widenings) + work);
        if ranked.rank > step.rank {
            return frontier.offer(ranked).map(|()| None);
        }

        let area = board.widen(blockers, margin);
        let floor = board.flood(reach, board.floor - (state.boxes - area));
        let mut exits = Bits::EMPTY;
        for region in board.regions(floor - boxes) {
            let end = State { boxes, worker: region.first().unwrap_or(from) };
            meter.work(cost::SUBGOAL_STEP.once(N));
            let is_new = frontier.states.find(&end).is_none() && window::leads_on(board, &end);
            if is_new
                && self.detector.examine((&end, region), blockers, meter).boxed().await?.is_ok()
            {
                exits |= region;
            }
        }
        let is_possible = !exits.is_empty() && floor.contains(from) && floor.contains(to);
        Ok(is_possible.then(|| Target { key, area, boxes, exits, size: blockers.len() }))
    }

    /// Gives the subproblem of `target` another slice of work.
    async fn search(
        &mut self,
        target: &Target<N>,
        state: State<N>,
        is_opening: bool,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        let board = self.board;
        let room = (meter.budget().memory().limit() as u64 / self.copies)
            .saturating_mul(RUNNING_WORK_PER_BYTE);
        self.make_room(target.key, room);
        self.lease.resize(SUBPROBLEM_BYTES * self.subproblems.len())?;
        let subproblem = self.subproblems.entry(target.key).or_default();
        if !subproblem.is_running() {
            let walls = state.boxes - target.area;
            let floor = board.flood(Bits::single(state.worker), board.floor - walls);
            let part = board.grid.part(floor, state, (target.boxes, target.exits));
            let holes = if is_opening { board.goals - state.boxes } else { Bits::EMPTY };
            let stands = (target.area & self.live | state.boxes | target.boxes | holes) & floor;
            let aim = if is_opening { Aim::Opening(holes.iter().collect()) } else { Aim::Goals };
            meter.work(cost::SPARSE_SQUARE.each(part.len()));
            subproblem.begin(part, stands.iter().collect(), aim, self.solve_part, meter.budget());
        }
        let slice = (guess(target.size).min(MAX_GUESS) + subproblem.work) / 2;
        subproblem.advance(slice.min(room / 4), meter).boxed().await
    }

    /// Makes the subproblem with `key` the latest. The older ones keep their searches only while those
    /// hold no more than so much `work` in all.
    fn make_room(&mut self, key: u64, mut work: u64) {
        self.recent.retain(|&other| other != key && self.subproblems[&other].is_running());
        self.recent.push_front(key);
        for (age, key) in self.recent.iter().enumerate() {
            let Some(subproblem) = self.subproblems.get_mut(key) else { continue };
            match work.checked_sub(subproblem.running_work()).filter(|_| age < RUNNING_SUBPROBLEMS)
            {
                Some(left) => work = left,
                None => subproblem.forget(),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::{Budget, complete};
    use crate::solve::portfolio::with_team;
    use crate::testing::grid;

    /// Model-made: two rows and the column between them must each shift by one.
    const TRAIN: &str = "\
#############
#           #
#+********* #
#         * #
######### * #
######### * #
#         * #
#         * #
#   $****** #
#           #
#############";

    #[test]
    fn a_train_is_shifted_a_few_boxes_at_a_time() {
        with_team(&grid(TRAIN), &Budget::unlimited(), |team| {
            let (board, pushes) =
                (team.context.board, complete(search(team, Restart::first(0), &|_| ())));
            assert_eq!(play(board, board.start, &pushes.unwrap()).unwrap().boxes, board.goals);
        });
    }

    #[test]
    fn a_train_has_few_strays_and_a_deep_empty_goal() {
        let kind = |level: &str| {
            let board = Board::<2>::new(&grid(level));
            (is_nearly_packed(&board), is_train(&board))
        };
        assert_eq!(kind(TRAIN), (true, true));
        let shallow = TRAIN.replace("#+*", "#**").replace("#   $**", "#@  $.*");
        assert_eq!(kind(&shallow), (true, false));
        assert_eq!(kind("######\n#@$ .#\n######"), (false, false));
    }
}
