//! Searches that prove an optimum.

mod astar;
mod bounds;
mod length;
mod queue;
mod ripple;
mod tables;

pub(crate) use bounds::Bounds;
pub(crate) use length::{Length, Order, Solution};
pub(crate) use tables::Tables;

use crate::board::Way;
use crate::bound::Tangles;
use crate::budget::Meter;
use crate::options::Metric;
use crate::outcome::Limit;
use astar::AStar;

/// A resumable attempt at a proof, in one direction. It brings in dearer tools as its work grows.
pub(crate) struct Prover<'a, const N: usize> {
    tables: &'a Tables<'a, N>,
    way: Way,
    metric: Metric,
    search: Option<AStar<'a, N>>,
    /// All the work done, and the part that went into the tangle of the first position.
    work: u64,
    root_work: u64,
    /// Whether that tangle may still raise the lower bound.
    is_root_tangled: bool,
}

impl<'a, const N: usize> Prover<'a, N> {
    pub fn new(tables: &'a Tables<'a, N>, way: Way, metric: Metric) -> Self {
        Self { tables, way, metric, search: None, work: 0, root_work: 0, is_root_tangled: true }
    }

    /// Works for about `slice` to bring `bounds` together. Returns the work done. After an error it
    /// must not be called again.
    pub fn advance(&mut self, bounds: &mut Bounds, slice: u64) -> Result<u64, Limit> {
        let (tables, budget) = (self.tables, self.tables.budget);
        let (knowledge, meter) = (tables.knowledge(self.way), &mut budget.meter());
        budget.check()?;
        let search = match &mut self.search {
            Some(search) => search,
            empty => empty.insert(AStar::new(tables, knowledge, self.metric, budget, meter)?),
        };
        let squares = u64::from(knowledge.course.live.count());
        if self.work >= squares * squares * tune!("PW", 100) as u64 {
            knowledge.build_pairs(budget, meter)?;
            search.detector.catch_up()?;
        }
        search.is_thorough = self.work >= tune!("TH", 5) as u64 * 1_000_000;
        if self.work >= tune!("TG", 2) as u64 * 1_000_000
            && search.tangles.is_none()
            && Order::of(self.metric) == Order::PushesFirst
        {
            let (potential, distances) =
                (tables.potential(meter)?, tables.distances(Way::Push, meter)?);
            search.tangles =
                Some(Tangles::new(knowledge.course, potential, distances, budget.lease()));
        }
        if self.is_root_tangled
            && search.tangles.is_some()
            && self.root_work * 100 < self.work * tune!("RS", 60) as u64
        {
            self.is_root_tangled = untangle_roots(tables, self.way, search, bounds, slice, meter)?;
            if !self.is_root_tangled {
                tracing::debug!(way = ?self.way, bounds.lower, work = self.root_work / 1_000_000, "untangled");
            }
            self.root_work += meter.work_done();
        } else {
            search.advance(bounds, meter.work_done() + slice, meter)?;
        }
        self.work += meter.work_done();
        Ok(meter.work_done())
    }
}

/// Tries to raise the lower bound by the tangle of the first position alone. Returns whether
/// trying again could help.
fn untangle_roots<const N: usize>(
    tables: &Tables<N>,
    way: Way,
    search: &mut AStar<N>,
    bounds: &mut Bounds,
    slice: u64,
    meter: &mut Meter,
) -> Result<bool, Limit> {
    let Some(tangles) = &mut search.tangles else { return Ok(false) };
    let mut lower = u32::MAX;
    for root in tables.knowledge(way).course.roots() {
        let unhindered = tables.potential_left(way, &root, meter)?;
        let slack = bounds.lower.saturating_add_signed(-unhindered);
        let allowance = slice.saturating_sub(meter.work_done());
        match tangles.waste(root, slack, allowance, &search.detector, meter)? {
            None => return Ok(true),
            Some(waste) if waste <= slack => return Ok(false),
            Some(waste) => lower = lower.min(waste.saturating_add_signed(unhindered)),
        }
    }
    if lower == u32::MAX {
        bounds.settle()
    } else {
        bounds.raise(lower)
    }
    Ok(true)
}
