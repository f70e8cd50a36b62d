//! Solving a train by moving its empty goal toward the stray box, a stretch at a time.
//!
//! To shift a row by one square, most of it must leave the goals and come back, which no estimate
//! rewards. But it is easy to name where that ends: a **rung**, the same position with one box
//! elsewhere. So each **step** to a rung is solved as a small level, in which the boxes outside a
//! **window** are walls. Nothing here is a proof.

mod rungs;
mod trial;
mod window;

use std::collections::{BTreeMap, VecDeque};

use rungs::{OPENING_SIZE, Rungs, Step, guess};
use trial::Trial;

use super::lanes::MS;
use super::nested::Pace;
use super::usable_threads;
use crate::board::{Bits, Board, Sq, State, Way, mix_words};
use crate::bound::Assignment;
use crate::budget::{Lease, Meter};
use crate::cost;
use crate::deadlock::Detector;
use crate::moves::{Push, play};
use crate::outcome::Limit;
use crate::strategy::shuffle::Aim;
use crate::strategy::{Context, Turn, restart_length};
use crate::task::Boxed;

/// A level is nearly packed if it has so many boxes, and no more than one in so many is off the goals.
const FEWEST_BOXES: usize = 16;
const BOXES_PER_STRAY: usize = 4;

/// In a train, some empty goal lies so many layers deep in the solved board.
const TRAIN_DEPTH: usize = 7;

/// The shortest climb ends when it has got no nearer to the goal for this much work.
const PATIENCE: u64 = 3000 * MS;

/// How far a window reaches beyond its core, or round the stray for an opening. It is widened
/// whenever it proves too small.
const MARGINS: [usize; 7] = [1, 2, 3, 4, 6, 9, 14];
const OPENING_RADII: [usize; 9] = [4, 6, 8, 10, 12, 14, 16, 18, 20];

/// Two steps, or two openings, are one trial if all is the same within so many squares.
const SAME_WITHIN: usize = 3;
const SAME_OPENING_WITHIN: usize = 12;

/// A step may lead this much higher, if it brings the empty goal nearer.
const MAX_RISE: i32 = 5;

/// What is added to the rank of a step that has been made, before it is tried with another exit.
const RANK_OF_ANOTHER_EXIT: i32 = 128;

/// The most trials whose paused searches are kept, and the most work that those may hold for each
/// byte of the memory limit. That fills about a third of it.
const RUNNING_TRIALS: usize = 48;
const RUNNING_WORK_PER_BYTE: u64 = 3;

/// A trial's slice is half of the work that it has had and of that guessed, but no more than this of
/// the guess.
const MAX_GUESS: u64 = 50 * MS;

/// About what a trial takes, without its searches.
const TRIAL_BYTES: usize = 512;

/// Whether few enough boxes are off the goals for the ladder to run.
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

/// What lasts from one climb to the next.
struct Ladder<'a, const N: usize> {
    board: &'a Board<N>,
    /// The squares that a box can get to, and get to a goal from.
    live: Bits<N>,
    detector: Detector<'a, N>,
    trials: BTreeMap<u64, Trial>,
    /// The keys of the trials that last ran, the latest first.
    recent: VecDeque<u64>,
    /// The most copies of the lane that share the memory. It never has much over half of the threads.
    copies: u64,
    lease: Lease,
}

/// A step made definite: get to `boxes`, with the worker in `exits`, by moving only those in `area`.
struct Task<const N: usize> {
    key: u64,
    area: Bits<N>,
    boxes: Bits<N>,
    exits: Bits<N>,
    size: usize,
}

/// Makes one climb after another, until one finds a solution.
pub(super) async fn climb<const N: usize>(
    context: Context<'_, N>,
    mut next: Turn,
    report: &(dyn Fn(Pace) + Sync),
) -> Result<Vec<Push>, Limit> {
    let Context { tables, board, budget, .. } = context;
    let meter = &mut budget.meter();
    let distances = tables.distances(Way::Push, meter).boxed().await?;
    tables.build_pairs(Way::Push, meter).boxed().await?;
    let mut assignment = Assignment::new(distances);
    assignment.prime(distances, &board.start, meter).boxed().await?;
    let mut ladder = Ladder {
        board,
        live: tables.course(Way::Pull).live | board.goals,
        detector: tables.detector(Way::Push, budget),
        trials: BTreeMap::new(),
        recent: VecDeque::new(),
        copies: usable_threads(context).div_ceil(2) as u64,
        lease: budget.lease(),
    };
    loop {
        let turn = next.take();
        let patience = PATIENCE * restart_length(turn.count);
        let mut rungs =
            Rungs::new(board, (distances, &mut assignment), turn.seed(), budget.lease());
        while !ladder.detector.catch_up_a_little(meter)? {
            meter.checkpoint().await?;
        }
        rungs.add(board.start, (None, Vec::new()), meter).boxed().await?;
        let (mut end, mut record) = (meter.work_done() + patience, rungs.record);
        while meter.work_done() < end
            && let Some(step) = rungs.next_step()
        {
            if let Some(pushes) = ladder.take(step, &mut rungs, meter).boxed().await? {
                return Ok(pushes);
            }
            if rungs.record < record {
                (end, record) = (meter.work_done() + patience, rungs.record);
                report(Pace::Progressed);
            }
            meter.checkpoint().await?;
        }
        tracing::trace!(turn.count, rungs = rungs.rungs.len(), record, "the climb has stalled");
        if meter.work_done() < end {
            report(Pace::Idle);
            meter.work(MS);
        }
        meter.checkpoint().await?;
    }
}

impl<const N: usize> Ladder<'_, N> {
    /// Works on a step. Returns the solution, if the step ends it.
    async fn take(
        &mut self,
        step: Step,
        rungs: &mut Rungs<'_, N>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<Push>>, Limit> {
        let (board, state) = (self.board, *rungs.states.get(step.rung.0));
        let is_opening = step.is_opening();
        meter.work(cost::LADDER_STEP.once(N));
        let task = match is_opening {
            true => self.opening(&state, step.from),
            false => self.shift(step, rungs, meter).boxed().await?,
        };
        let Some(task) = task else { return Ok(None) };
        let arrives = |pushes: &Vec<Push>| {
            let end = play(board, state, pushes)?;
            let is_there = is_opening || end.boxes == task.boxes && task.exits.contains(end.worker);
            is_there.then(|| (end, pushes.clone()))
        };
        let known = |trials: &BTreeMap<u64, Trial>, meter: &mut Meter| {
            let solutions = &trials.get(&task.key)?.solutions;
            meter.work(cost::REPLAYED_MOVE.times(N, solutions.iter().map(Vec::len).sum()));
            solutions.iter().find_map(arrives)
        };
        let mut found = known(&self.trials, meter);
        if found.is_none() {
            self.search(&task, state, is_opening, meter).boxed().await?;
            found = known(&self.trials, meter);
        }
        let Some((end, pushes)) = found else {
            let work = guess(task.size) + self.trials.get(&task.key).map_or(0, |trial| trial.work);
            let rank = if is_opening { rungs.ranked(step, 0, work).rank } else { step.rank + 1 };
            return rungs.offer(Step { rank, ..step }).map(|()| None);
        };
        if end.boxes == board.goals {
            return Ok(Some([rungs.pushes_to(step.rung.0), pushes].concat()));
        }
        rungs.add(end, (Some(step), pushes), meter).boxed().await?;
        if !is_opening {
            rungs.offer(Step { rank: step.rank + RANK_OF_ANOTHER_EXIT, ..step })?;
        }
        Ok(None)
    }

    /// The task of opening a way near `stray`, for the worker to use once the empty goals are filled.
    fn opening(&self, state: &State<N>, stray: Sq) -> Option<Task<N>> {
        let board = self.board;
        let near = |steps| board.widen(Bits::single(stray), steps);
        let key = mix_words(stray.into(), (state.boxes & near(SAME_OPENING_WITHIN)).words());
        let radius = OPENING_RADII.get(self.trials.get(&key).map_or(0, |trial| trial.widenings))?;
        board.regions(board.floor - state.boxes - board.goals).nth(1)?;
        let (area, exits) = (near(*radius), Bits::single(state.worker));
        Some(Task { key, area, boxes: state.boxes, exits, size: OPENING_SIZE })
    }

    /// The task of a step that replaces one box by another. `None` if the step is of no use, or if
    /// it ranks worse than was thought and has been put back.
    async fn shift(
        &mut self,
        step: Step,
        rungs: &mut Rungs<'_, N>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Task<N>>, Limit> {
        let (board, Step { rung, from, to, .. }) = (self.board, step);
        let (state, before) = (*rungs.states.get(rung.0), rungs.rungs[rung.0 as usize].height);
        let (reach, boxes) = (board.reach(&state), state.boxes.moved(from, to));
        let height = rungs.height(&State { boxes, worker: from }, meter);
        let gain = height.map(|(height, _)| before - height).filter(|gain| -gain <= MAX_RISE);
        let core = window::core(board, (state.boxes, reach), (from, to), self.live);
        let Some((gain, core)) = gain.zip(core) else { return Ok(None) };

        // Whether the worker has a way round matters too, however far off it is.
        let near = board.widen(core, SAME_WITHIN);
        let mut regions = board.regions(board.floor - state.boxes.with(to));
        let side = regions.find(|region| region.intersects(board.beside(core))).unwrap_or_default();
        let key = [core, near & state.boxes, near & reach, near & side]
            .iter()
            .fold(u64::from(from) << 16 | u64::from(to), |key, set| mix_words(key, set.words()));
        let (widenings, work) =
            self.trials.get(&key).map_or((0, 0), |trial| (trial.widenings, trial.work));
        let Some(&margin) = MARGINS.get(widenings) else { return Ok(None) };
        let ranked = rungs.ranked(step, gain, guess(core.len() + 2 * widenings) + work);
        if ranked.rank > step.rank {
            return rungs.offer(ranked).map(|()| None);
        }

        let area = board.widen(core, margin);
        let floor = board.flood(reach, board.floor - (state.boxes - area));
        let mut exits = Bits::EMPTY;
        for region in board.regions(floor - boxes) {
            let end = State { boxes, worker: region.first().unwrap_or(from) };
            meter.work(cost::LADDER_STEP.once(N));
            let is_new = rungs.states.find(&end).is_none() && window::leads_on(board, &end);
            if is_new && self.detector.examine((&end, region), core, meter).boxed().await?.is_some()
            {
                exits |= region;
            }
        }
        let is_possible = !exits.is_empty() && floor.contains(from) && floor.contains(to);
        Ok(is_possible.then(|| Task { key, area, boxes, exits, size: core.len() }))
    }

    /// Gives the trial of `task` another slice of work.
    async fn search(
        &mut self,
        task: &Task<N>,
        state: State<N>,
        is_opening: bool,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        let board = self.board;
        let room = (meter.budget().memory().limit() as u64 / self.copies)
            .saturating_mul(RUNNING_WORK_PER_BYTE);
        self.make_room(task.key, room);
        self.lease.resize(TRIAL_BYTES * self.trials.len())?;
        let trial = self.trials.entry(task.key).or_default();
        if !trial.is_running() {
            let walls = state.boxes - task.area;
            let floor = board.flood(Bits::single(state.worker), board.floor - walls);
            let part = board.grid.part(floor, state, (task.boxes, task.exits));
            let holes = if is_opening { board.goals - state.boxes } else { Bits::EMPTY };
            let stands = (task.area & self.live | state.boxes | task.boxes | holes) & floor;
            let aim = if is_opening { Aim::Opening(holes.iter().collect()) } else { Aim::Goals };
            meter.work(cost::SITE_SQUARE.each(part.len()));
            trial.begin::<N>(part, stands.iter().collect(), aim, meter.budget());
        }
        let slice = (guess(task.size).min(MAX_GUESS) + trial.work) / 2;
        trial.advance(slice.min(room / 4), meter).boxed().await
    }

    /// Makes the trial with `key` the latest. The older ones keep their searches only while those
    /// hold no more than so much `work` in all.
    fn make_room(&mut self, key: u64, mut work: u64) {
        self.recent.retain(|&other| other != key && self.trials[&other].is_running());
        self.recent.push_front(key);
        for (age, key) in self.recent.iter().enumerate() {
            let Some(trial) = self.trials.get_mut(key) else { continue };
            match work.checked_sub(trial.running_work()).filter(|_| age < RUNNING_TRIALS) {
                Some(left) => work = left,
                None => trial.forget(),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::Budget;
    use crate::strategy::Scoreboard;
    use crate::tables::Tables;
    use crate::task::complete;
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
    fn a_train_is_shifted_a_stretch_at_a_time() {
        let (tables, scoreboard) = (&Tables::<2>::new(&grid(TRAIN)), &Scoreboard::default());
        let (board, budget) = (&*tables.board, &Budget::unlimited());
        let context = Context { tables, board, budget, scoreboard, threads: 1 };
        let pushes = complete(climb(context, Turn::first(0), &|_| ())).unwrap();
        assert_eq!(play(board, board.start, &pushes).unwrap().boxes, board.goals);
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
