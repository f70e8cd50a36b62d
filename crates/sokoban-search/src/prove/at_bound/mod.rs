//! A search for a solution that meets the lower bound.
//!
//! A* must keep every order in which the free boxes could go home. This search sends each there at
//! once, by a `plan` for filling the targets, and spends the slack that the bound allows on the
//! boxes that are tangled. It is not complete, so it makes one `probe` after another, each longer
//! than the last, with another plan and weights.

mod plan;
mod probe;

use probe::{Probe, ProbeEnd};

use super::{Bounds, Prover, equip, with_parity};
use crate::board::{Board, Course, Dir, Distances, Sq, Way};
use crate::bound::{Assignment, MAX_MATCHED_BOXES, Potential, ReducedCosts, Root, Spare, Tangles};
use crate::context::Tables;
use crate::deadlock::Detector;
use crate::moves::{MacroMoves, Solution, pushes_along};
use crate::outcome::Limit;
use crate::runtime::{Boxed, Meter, Task, mix_words};

/// A probe may take this much work, and this part of all the work that went into its bound.
const PROBE_WORK: u64 = 5_000_000;
const PROBE_PART: u64 = 5;

/// The most boxes times squares of floor.
const MAX_ROUTES: usize = 20_000;

/// What differs from one probe to the next.
#[derive(Clone, Copy, Debug)]
struct Weights {
    seed: u64,
    /// Whether the lowest target is filled first, or the one that is most deeply enclosed.
    fills_by_height: bool,
    /// The weight of a unit of reduced cost, of a region of floor, and of a tangle that is not known
    /// to clear.
    cost_weight: u16,
    region_weight: u32,
    doubt_weight: u32,
    /// The work that the tangle test earns with each position.
    tangle_work: i64,
    /// One turn in this many departs from the plan where it could be followed.
    reserve_odds: u32,
}

impl Weights {
    fn new(seed: u64) -> Self {
        let pick = |which: u64| (mix_words(seed, &[which]) >> 20) as usize;
        Self {
            seed,
            fills_by_height: pick(0) % 2 == 0,
            cost_weight: [0, 1, 2, 4][pick(1) % 4],
            region_weight: [0, 2, 4][pick(2) % 3],
            doubt_weight: [0, 4][pick(3) % 2],
            tangle_work: [5_000, 30_000, 200_000][pick(4) % 3],
            reserve_odds: [8, 64][pick(5) % 2],
        }
    }
}

/// What the probes share.
struct Tools<'a, const N: usize> {
    course: Course<'a, N>,
    potential: (&'a Potential, &'a Distances<N>),
    distances: &'a Distances<N>,
    assignment: Assignment,
    macros: MacroMoves<'a>,
    detector: Detector<'a, N>,
    tangles: Tangles<'a, N>,
    /// Those of the opposite direction, which make the plans.
    opposite: Tangles<'a, N>,
    opposite_detector: Detector<'a, N>,
}

impl<const N: usize> Tools<'_, N> {
    /// The reduced cost of taking a box `distance` squares, if the worker starts on `worker` and ends on
    /// its `side`.
    #[inline]
    fn reduced_cost(&self, from: Sq, worker: Sq, to: Sq, side: Dir, distance: u16) -> i32 {
        let (potential, distances) = self.potential;
        let rise = potential.height_beside(distances, to, side)
            - potential.height_with(distances, from, worker);
        i32::from(distance) + if self.course.way == Way::Push { rise } else { -rise }
    }
}

pub(crate) struct AtBound<'a, const N: usize> {
    tables: &'a Tables<N>,
    way: Way,
    tools: Option<Box<Tools<'a, N>>>,
    /// The probe under way, and the `work` at which it ends.
    probe: Option<(Box<Probe<N>>, u64)>,
    seed: u64,
    /// The opposite direction's tangle has shown that no solution has fewer pushes.
    planned: u32,
    /// The bound that is sought, and the `work` at which it was first sought.
    sought: (u32, u64),
    /// Whether a solution meets the bound, so that only its moves can be in doubt.
    is_met: bool,
    work: u64,
}

impl<'a, const N: usize> AtBound<'a, N> {
    /// Whether it is of use on `board`. It routes every box everywhere without a pause.
    pub fn suits(board: &Board<N>) -> bool {
        board.goals.len() <= MAX_MATCHED_BOXES
            && board.goals.len() * board.floor.len() <= MAX_ROUTES
    }

    /// Copies with different numbers make different probes.
    pub fn new(tables: &'a Tables<N>, way: Way, copy: usize) -> Self {
        let seed = (copy as u64) << 32;
        Self {
            tables,
            way,
            tools: None,
            probe: None,
            seed,
            planned: 0,
            sought: (0, 0),
            is_met: false,
            work: 0,
        }
    }

    async fn tools(&self, meter: &mut Meter<'_>) -> Result<Box<Tools<'a, N>>, Limit> {
        let (tables, way, budget) = (self.tables, self.way, meter.budget());
        let distances = tables.distances(way, meter).boxed().await?;
        let potential = tables.potential(meter).boxed().await?;
        let tangles = |way| {
            let course = tables.course(way);
            Tangles::new(
                course,
                ReducedCosts::new(&course, potential.0, potential.1),
                budget.lease(),
            )
        };
        Ok(Box::new(Tools {
            course: tables.course(way),
            potential,
            distances,
            assignment: Assignment::new(distances),
            macros: MacroMoves::new(&tables.board),
            detector: tables.detector(way, budget),
            tangles: tangles(way),
            opposite: tangles(way.reverse()),
            opposite_detector: tables.detector(way.reverse(), budget),
        }))
    }

    async fn run(
        &mut self,
        bounds: &mut Bounds,
        slice: u64,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        let mut tools = match self.tools.take() {
            Some(tools) => tools,
            None => self.tools(meter).boxed().await?,
        };
        equip(self.tables, self.way, &mut tools.detector, self.work, meter).boxed().await?;
        let board = &*self.tables.board;
        while meter.work_done() < slice {
            let work = self.work + meter.work_done();
            bounds.raise(with_parity(&board.grid, bounds.lower.max(self.planned)));
            self.is_met = bounds.best().is_some_and(|best| best.length().pushes <= bounds.lower);
            if self.is_met || bounds.is_proved() {
                break;
            }
            if bounds.lower != self.sought.0 {
                (self.sought, self.probe) = ((bounds.lower, work), None);
            }
            self.probe.take_if(|(_, end)| work >= *end);
            let Some((probe, end)) = &mut self.probe else {
                let length = PROBE_WORK + (work - self.sought.1) / PROBE_PART;
                let probe = self.begin(&mut tools, length, meter).boxed().await?;
                self.probe = probe.map(|it| (it, self.work + meter.work_done() + length));
                continue;
            };
            match probe.advance(&mut tools, slice.min(*end - self.work), meter).boxed().await? {
                ProbeEnd::Paused => {}
                ProbeEnd::Exhausted => self.probe = None,
                ProbeEnd::Solved(mut path) => {
                    if self.way == Way::Pull {
                        path.reverse();
                    }
                    if let Some(pushes) = pushes_along(board, &path, meter).boxed().await {
                        bounds.offer(Solution::from_pushes(&board.grid, pushes));
                    }
                    tracing::debug!(weights = ?Weights::new(self.seed), "a solution meets the bound");
                    self.probe = None;
                }
            }
        }
        self.work += meter.work_done();
        self.tools = Some(tools);
        Ok(())
    }

    /// Makes a plan and starts a probe on it, unless `allowance` is too little.
    async fn begin(
        &mut self,
        tools: &mut Tools<'a, N>,
        allowance: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Box<Probe<N>>>, Limit> {
        self.seed += 1;
        let Tools { course, potential: (potential, distances), opposite, .. } = tools;
        let spare = if self.seed.is_multiple_of(2) { Spare::Farthest } else { Spare::Loosest };
        (tools.tangles.spare, opposite.spare) = (spare, spare);
        let mut ends: Vec<Root<N>> = potential.roots(&opposite.course(), distances, meter);
        let turn = self.seed as usize % ends.len().max(1);
        ends.rotate_left(turn);
        let (detector, deadline) = (&tools.opposite_detector, meter.work_done() + allowance);
        while self.planned <= self.sought.0 {
            let mut least = u32::MAX;
            for &end in &ends {
                let allowance = deadline.saturating_sub(meter.work_done());
                let (one, planned) = ([end], self.planned);
                let pushes = opposite.pushes(&one, planned, allowance, detector, meter);
                let Some(pushes) = pushes.boxed().await? else { return Ok(None) };
                least = least.min(pushes);
                if pushes <= planned {
                    let slack = planned.saturating_add_signed(-end.unhindered).min(254) as u8;
                    let plan =
                        plan::plan((opposite, detector), end, (slack, self.seed), allowance, meter);
                    let Some(phases) = plan.boxed().await? else { return Ok(None) };
                    let roots = potential.roots(course, distances, meter);
                    let (weights, lease) = (Weights::new(self.seed), meter.budget().lease());
                    return Ok(Some(Box::new(Probe::new(
                        &roots,
                        phases,
                        self.sought.0,
                        weights,
                        lease,
                    ))));
                }
            }
            self.planned = least;
        }
        Ok(None)
    }
}

impl<const N: usize> Prover for AtBound<'_, N> {
    fn advance<'s>(
        &'s mut self,
        bounds: &'s mut Bounds,
        slice: u64,
        meter: &'s mut Meter<'_>,
    ) -> Task<'s, Result<(), Limit>> {
        Box::pin(self.run(bounds, slice, meter))
    }

    fn is_complete(&self) -> bool {
        false
    }

    fn is_spent(&self) -> bool {
        self.is_met
    }
}
