//! A script as a neighbourhood sees it: the few stages at which anything changes there.
//!
//! Each fact about a square is kept as the set of stages at which it holds, so that one flood
//! finds where the worker can go at every stage at once.

use std::ops::Range;

use super::neighbourhood::{Neighbourhood, RIM};
use super::outside::Outside;
use super::script::Step;
use super::{Mask, Times, bit, members};
use crate::board::{Grid, Sq};

/// The neighbourhood between two pushes of the script.
#[derive(Clone)]
struct Stage {
    /// The pushes made so far.
    time: usize,
    /// The squares that hold none of the script's boxes. Each pair is the area, then the rim.
    open: [Mask; 2],
    /// Where the worker is at first; nowhere if he is cut off from the neighbourhood.
    entry: [Mask; 2],
    /// He must get to one of these squares for the script to go on, if there are any.
    exit: [Mask; 2],
    /// The squares of the area that the script then pushes a box onto.
    needed: Mask,
    /// The other groups of rim squares that are joined outside the area, in [`Timeline::groups`].
    groups: Range<usize>,
}

pub(super) struct Timeline {
    stages: Vec<Stage>,
    groups: Vec<Mask>,
    /// For each square of the neighbourhood, the stages at which none of the script's boxes is on it.
    pub open: [Times; 256],
    /// The stages at which the worker begins on it, or can get to it without entering the area.
    pub entry: [Times; 256],
    /// The stages at which the script goes on with a push onto it.
    pub needed: [Times; 128],
    /// The squares from which the script can go on, each with the stages at which it can.
    pub exits: Vec<(u8, Times)>,
    /// The stages at which the worker need not enter the area.
    pub bypassed: Times,
    /// Pairs of rim squares that are joined outside the area, and when.
    pub links: Vec<([u8; 2], Times)>,
    /// The end of the script.
    pub last: Times,
}

impl Timeline {
    pub fn new() -> Self {
        Self {
            stages: Vec::new(),
            groups: Vec::new(),
            open: [0; 256],
            entry: [0; 256],
            needed: [0; 128],
            exits: Vec::new(),
            bypassed: 0,
            links: Vec::new(),
            last: 0,
        }
    }

    /// The pushes of the script that come before `stage`.
    pub fn time(&self, stage: u32) -> usize {
        self.stages[stage as usize].time
    }

    /// Follows `steps` through the neighbourhood. If there are more stages than a [`Times`] has bits, only
    /// the last are kept. `start` is where the script's boxes and the worker are before the first.
    pub fn build(
        &mut self,
        grid: &Grid,
        neighbourhood: &Neighbourhood,
        start: (&[Sq], Sq),
        steps: &[Step],
        outside: &mut Outside,
    ) {
        outside.label_all(
            grid,
            neighbourhood.area.iter().chain(start.0).copied(),
            &neighbourhood.number,
        );
        self.list_stages(grid, neighbourhood, start, steps, outside);
        self.stages.drain(..self.stages.len().saturating_sub(Times::BITS as usize));
        self.last = 1 << (self.stages.len() - 1);
        self.transpose(neighbourhood);
        self.link();
    }

    fn list_stages(
        &mut self,
        grid: &Grid,
        neighbourhood: &Neighbourhood,
        (boxes, mut worker): (&[Sq], Sq),
        steps: &[Step],
        outside: &mut Outside,
    ) {
        self.stages.clear();
        self.groups.clear();
        let in_area = |square: Sq| neighbourhood.masks(square)[0];
        let mut open = neighbourhood.all();
        let toggle = |open: &mut [Mask; 2], square: Sq| {
            let masks = neighbourhood.masks(square);
            *open = [open[0] ^ masks[0], open[1] ^ masks[1]];
        };
        boxes.iter().for_each(|&square| toggle(&mut open, square));
        let (mut was_quiet, mut is_in_passing) = (false, false);
        for time in 0..=steps.len() {
            let step = steps.get(time);
            let behind = step.map(|step| grid.next(step.push.from, step.push.dir.opposite()));
            // The worker goes to a quiet push and makes it without a step into the area.
            let is_quiet = step.zip(behind).is_some_and(|(step, behind)| {
                [worker, step.push.from, step.to]
                    .iter()
                    .all(|&square| neighbourhood.number[square] >= RIM)
                    && outside.region(worker) == outside.region(behind)
            });
            let needed = step.map_or(0, |step| in_area(step.to));
            if is_in_passing {
                // The box is on no square just now, so this can be no stage.
            } else if !was_quiet
                && !is_quiet
                && behind == Some(worker)
                && let Some(last) = self.stages.last_mut()
                && steps[time - 1].owner == steps[time].owner
            {
                last.needed |= needed;
            } else if std::mem::take(&mut outside.has_changed) || !was_quiet || !is_quiet {
                let mut around = |square: Sq| [in_area(square), outside.rim_from(square)];
                let (entry, exit) = (around(worker), behind.map_or([0; 2], around));
                let groups = self.list_groups(neighbourhood, open[1] & !entry[1], outside);
                self.add(Stage { time, open, entry, exit, needed, groups }, was_quiet, is_quiet);
            }
            let Some(&Step { push, to, .. }) = step else { break };
            toggle(&mut open, push.from);
            toggle(&mut open, to);
            was_quiet = if is_in_passing { was_quiet } else { is_quiet };
            // To cut the floor at a door costs as much as the smaller part is large.
            is_in_passing = steps
                .get(time + 1)
                .is_some_and(|next| passes_by(grid, neighbourhood, outside, [steps[time], *next]));
            if !is_in_passing {
                outside.close(grid, to, &neighbourhood.number);
            }
            if neighbourhood.number[push.from] >= RIM {
                outside.open(grid, push.from, neighbourhood.number[push.from]);
            }
            worker = push.from;
        }
    }

    fn list_groups(
        &mut self,
        neighbourhood: &Neighbourhood,
        mut rim: Mask,
        outside: &mut Outside,
    ) -> Range<usize> {
        let first = self.groups.len();
        while let Some(number) = members(rim).next() {
            let group = outside.rim_from(neighbourhood.rim[usize::from(number)]);
            rim &= !group;
            if group != bit(number) {
                self.groups.push(group);
            }
        }
        first..self.groups.len()
    }

    /// Adds a stage. Of two with only quiet pushes between, one is left out if the other allows all
    /// that it does.
    fn add(&mut self, stage: Stage, follows_quiet: bool, is_quiet: bool) {
        if follows_quiet && let Some(last) = self.stages.last() {
            if self.allows(&stage, last) {
                self.stages.pop();
            } else if is_quiet && self.allows(last, &stage) {
                return self.groups.truncate(stage.groups.start);
            }
        }
        self.stages.push(stage);
    }

    fn allows(&self, wider: &Stage, narrower: &Stage) -> bool {
        let is_within = |group: &Mask| {
            let mut wide = self.groups[wider.groups.clone()].iter().chain([&wider.entry[1]]);
            wide.any(|wide| group & !wide == 0)
        };
        narrower.entry[1] == 0
            || narrower.entry[1] & !wider.entry[1] == 0
                && narrower.open[1] & !wider.open[1] == 0
                && self.groups[narrower.groups.clone()].iter().all(is_within)
    }

    /// Turns each stage's squares into each square's stages.
    fn transpose(&mut self, neighbourhood: &Neighbourhood) {
        let mut exit = [0; 256];
        (self.open, self.entry, self.needed, self.bypassed) = ([0; 256], [0; 256], [0; 128], 0);
        let (mut before, every) = ([[0; 2]; 2], self.last | (self.last - 1));
        for (index, stage) in self.stages.iter().enumerate() {
            let (now, is_bypassed) = (
                1 << index,
                stage.exit[0] == 0 && stage.exit[1] == stage.entry[1] && stage.entry[0] == 0,
            );
            for (half, first) in [(0, 0), (1, usize::from(RIM))] {
                let facts = [
                    (&mut self.open, stage.open, before[0]),
                    (&mut self.entry, stage.entry, before[1]),
                ];
                for (table, new, old) in facts {
                    for number in members(new[half] ^ old[half]) {
                        table[first + usize::from(number)] ^= every << index & every;
                    }
                }
                // A group of the rim is reached as a whole, so one of its squares stands for it.
                if !is_bypassed && let Some(number) = members(stage.exit[half]).next() {
                    exit[first + usize::from(number)] |= now;
                }
            }
            members(stage.needed).for_each(|number| self.needed[usize::from(number)] |= now);
            self.bypassed |= if is_bypassed { now } else { 0 };
            before = [stage.open, stage.entry];
        }
        self.exits.clear();
        self.exits.extend(
            neighbourhood
                .numbers()
                .map(|number| (number, exit[usize::from(number)]))
                .filter(|exit| exit.1 != 0),
        );
    }

    /// Joins the squares of each group to its first, for as long as the group lasts.
    fn link(&mut self) {
        self.links.clear();
        let groups = |index: usize| &self.groups[self.stages[index].groups.clone()];
        for index in 0..self.stages.len() {
            for group in groups(index)
                .iter()
                .filter(|group| index == 0 || !groups(index - 1).contains(group))
            {
                let lasts =
                    (index..self.stages.len()).take_while(|&later| groups(later).contains(group));
                let times = lasts.fold(0, |times: Times, later| times | 1 << later);
                let first = group.trailing_zeros() as u8;
                for other in members(group & (group - 1)) {
                    let ends = [RIM + first, RIM + other];
                    match self.links.iter_mut().find(|link| link.0 == ends) {
                        Some(link) => link.1 |= times,
                        None => self.links.push((ends, times)),
                    }
                }
            }
        }
    }
}

/// Whether a box goes straight on or round a corner, with neither it nor the worker in the area.
fn passes_by(
    grid: &Grid,
    neighbourhood: &Neighbourhood,
    outside: &Outside,
    [step, next]: [Step; 2],
) -> bool {
    let back = next.push.dir.opposite();
    let squares = [step.push.from, step.to, next.to, grid.next(next.push.from, back)];
    step.owner == next.owner
        && squares.iter().all(|&square| neighbourhood.number[square] >= RIM)
        && (step.push.dir == next.push.dir
            || step.push.dir != back && outside.is_open(grid.next(step.push.from, back)))
}
