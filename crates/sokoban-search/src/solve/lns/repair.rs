//! One script, and the repairs that improve it.

use super::choice::Chooser;
use super::construct::construct;
use super::neighbourhood::{NOWHERE, Neighbourhood};
use super::outside::Outside;
use super::script::{Script, Step};
use super::search::RepairSearch;
use super::timeline::Timeline;
use super::{Mask, bit};
use crate::board::{SparseBoard, Sq};
use crate::bound::Flow;
use crate::moves::Push;
use crate::outcome::Limit;
use crate::runtime::{Lease, Meter, Rng, cost, restart_length};

/// A repair frees from this many boxes to `BOX_SPREAD` more, and looks at so many layouts of them.
/// Many small repairs do better than a few large ones.
const FEWEST_BOXES: u32 = 2;
const BOX_SPREAD: u32 = 4;
const LAYOUTS: u64 = 200;

/// After this many repairs for each empty goal have gained nothing, they get another length.
const STALLS_PER_ROUND: u32 = 4;

/// Three repairs in four leave the script alone until this many pushes before it first comes to the
/// neighbourhood. That saves much time on a long one.
const LEAD_IN: usize = 500;

/// The bytes that a script and its next version take for each push.
const BYTES_PER_PUSH: usize = 40;

pub(super) struct Repairer<'s> {
    sparse: &'s SparseBoard,
    pub script: Script,
    chooser: Chooser,
    neighbourhood: Neighbourhood,
    outside: Outside,
    timeline: Box<Timeline>,
    search: Box<RepairSearch>,
    rng: Rng,
    /// A repair that costs up to this much more than what it replaces may be kept.
    tolerance: u32,
    /// The fewest goals that any version of the script has left empty, and the repairs since.
    pub fewest_holes: usize,
    stalls: u32,
    lease: Lease,
}

impl<'s> Repairer<'s> {
    /// Begins with an empty script.
    pub fn new(sparse: &'s SparseBoard, tolerance: u32, rng: Rng, lease: Lease) -> Self {
        let grid = &sparse.grid;
        let (script, mut chooser) = (Script::new(grid, Vec::new()), Chooser::new(grid));
        chooser.survey(sparse, &script);
        Self {
            sparse,
            script,
            fewest_holes: chooser.holes.len(),
            chooser,
            neighbourhood: Neighbourhood::new(grid),
            outside: Outside::new(grid),
            timeline: Box::new(Timeline::new()),
            search: Box::new(RepairSearch::new(lease.sibling())),
            rng,
            tolerance,
            stalls: 0,
            lease,
        }
    }

    /// Adds a construction to the end of the script, along `flow` if the end's is known. Returns whether
    /// it found any delivery.
    pub async fn construct(
        &mut self,
        flow: Option<Flow>,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Limit> {
        let Self { sparse, script, rng, .. } = self;
        let flow = match flow {
            Some(flow) => flow,
            None => Flow::new(sparse, &script.ends, rng, meter).await?,
        };
        let deliveries =
            construct(sparse, (&script.ends, script.worker(&sparse.grid)), flow, rng, meter)
                .await?;
        if !deliveries.is_empty() {
            self.adopt([self.script.pushes(), deliveries].concat(), meter);
            return Ok(true);
        }
        Ok(false)
    }

    fn adopt(&mut self, pushes: Vec<Push>, meter: &mut Meter<'_>) {
        meter.work(cost::SCRIPT_PUSH.each(pushes.len()));
        self.script = Script::new(&self.sparse.grid, pushes);
        self.chooser.survey(self.sparse, &self.script);
        if self.chooser.holes.len() < self.fewest_holes {
            (self.fewest_holes, self.stalls) = (self.chooser.holes.len(), 0);
        }
    }

    /// Tries to fill one of the empty goals, of which there must be some.
    pub async fn step(&mut self, meter: &mut Meter<'_>) -> Result<(), Limit> {
        let Self { sparse, script, chooser, neighbourhood, rng, .. } = self;
        self.lease.resize(BYTES_PER_PUSH * script.steps.len())?;
        meter.node()?;
        self.stalls += 1;
        let length = restart_length(self.stalls / chooser.holes.len() as u32 / STALLS_PER_ROUND);
        let boxes = FEWEST_BOXES + rng.below(BOX_SPREAD) + 2 * length.ilog2();
        let hole = chooser.hole(rng);
        chooser.choose(neighbourhood, sparse, script, (hole, boxes as usize), rng);
        if let Some(pushes) = self.replan((LAYOUTS * length) as usize, meter).await? {
            self.adopt(pushes, meter);
        }
        if self.script.owner_at_end(hole).is_none() {
            self.chooser.note_failure(hole);
        }
        meter.work(cost::WAVE_SQUARE.each(self.chooser.take_visits() + self.outside.take_visits()));
        meter.checkpoint().await
    }

    /// The script with new pushes for the free boxes of the neighbourhood, if they are good enough.
    async fn replan(
        &mut self,
        layouts: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<Push>>, Limit> {
        let Self { sparse, script, neighbourhood, outside, timeline, search, rng, .. } = self;
        let grid = &sparse.grid;
        let mut is_free = vec![false; grid.boxes.len()];
        neighbourhood.owners.iter().for_each(|&owner| is_free[usize::from(owner)] = true);
        let (before, steps) = script.steps.split_at(beginning(script, neighbourhood, rng));
        let mut boxes = grid.boxes.clone();
        before.iter().for_each(|step| boxes[usize::from(step.owner)] = step.to);
        let others: Vec<Sq> =
            boxes.into_iter().zip(&is_free).filter(|pair| !pair.1).map(|pair| pair.0).collect();
        let worker = before.last().map_or(grid.worker, |step| step.push.from);
        let is_free = |step: &Step| is_free[usize::from(step.owner)];
        let kept: Vec<Step> = steps.iter().copied().filter(|step| !is_free(step)).collect();
        timeline.build(grid, neighbourhood, (&others, worker), &kept, outside);
        meter.work(
            cost::REPAIR.each(1)
                + cost::REPAIR_SQUARE.each(grid.len())
                + cost::REPAIR_PUSH.each(kept.len()),
        );

        // What comes before the first stage stays as it is.
        let (mut time, mut early) = (0, before.len());
        while time < timeline.time(0) {
            time += usize::from(!is_free(&script.steps[early]));
            early += 1;
        }
        let (early, late) = script.steps.split_at(early);
        let at = |square: Sq| bit(neighbourhood.number[square]);
        let starts = neighbourhood.owners.iter().map(|&owner| at(grid.boxes[usize::from(owner)]));
        let moves = early.iter().filter(|step| is_free(step));
        let moves = moves.map(|step| at(step.push.from) ^ at(step.to));
        let boxes = starts.chain(moves).fold(0, |boxes: Mask, change| boxes ^ change);
        let bar = neighbourhood.cost(neighbourhood.ends, late.len() - (kept.len() - time));

        let ending = search.run(neighbourhood, timeline, (boxes, bar), layouts, rng, meter).await?;
        let bar = bar + rng.below(self.tolerance + 1);
        let Some(ending) = ending.filter(|ending| ending.cost <= bar) else { return Ok(None) };
        let mut pushes: Vec<Push> = early.iter().map(|step| step.push).collect();
        for (at, push) in ending.pushes {
            pushes.extend(kept[time..at].iter().map(|step| step.push));
            pushes.push(push);
            time = at;
        }
        pushes.extend(kept[time..].iter().map(|step| step.push));
        Ok(Some(pushes))
    }
}

/// The pushes of `script` before which a repair in `neighbourhood` changes nothing.
fn beginning(script: &Script, neighbourhood: &Neighbourhood, rng: &mut Rng) -> usize {
    let is_near = |step: &Step| {
        neighbourhood.number[step.push.from] != NOWHERE || neighbourhood.number[step.to] != NOWHERE
    };
    match script.steps.iter().position(is_near) {
        Some(first) if first > LEAD_IN && rng.below(4) > 0 => first - LEAD_IN,
        _ => 0,
    }
}
