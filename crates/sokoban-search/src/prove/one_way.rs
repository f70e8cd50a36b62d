//! A proof by A* in one direction, which brings in dearer tools as its work grows.

use super::astar::AStar;
use super::{Bounds, Prover, equip};
use crate::board::Way;
use crate::bound::{ReducedCosts, Tangles};
use crate::context::Tables;
use crate::moves::Order;
use crate::options::Metric;
use crate::outcome::Limit;
use crate::runtime::{Boxed, Meter, Task};

/// The work after which tangles are searched, and after which the dear deadlock tests run.
const TANGLES_AFTER: u64 = 2_000_000;
const THOROUGH_AFTER: u64 = 5_000_000;

pub(crate) struct OneWay<'a, const N: usize> {
    tables: &'a Tables<N>,
    way: Way,
    metric: Metric,
    search: Option<Box<AStar<'a, N>>>,
    /// All the work done, and the part that went into the tangle of the first position.
    work: u64,
    root_work: u64,
    /// Whether that tangle may still raise the lower bound.
    is_root_tangled: bool,
}

impl<'a, const N: usize> OneWay<'a, N> {
    pub fn new(tables: &'a Tables<N>, way: Way, metric: Metric) -> Self {
        Self { tables, way, metric, search: None, work: 0, root_work: 0, is_root_tangled: true }
    }

    /// As if it had run for long, with every other slice going to the first tangle.
    #[cfg(test)]
    pub fn with_every_tool(tables: &'a Tables<N>, way: Way, metric: Metric) -> Self {
        Self {
            work: 2 * THOROUGH_AFTER,
            root_work: THOROUGH_AFTER,
            ..Self::new(tables, way, metric)
        }
    }
}

impl<const N: usize> Prover for OneWay<'_, N> {
    fn advance<'s>(
        &'s mut self,
        bounds: &'s mut Bounds,
        slice: u64,
        meter: &'s mut Meter<'_>,
    ) -> Task<'s, Result<(), Limit>> {
        Box::pin(self.run(bounds, slice, meter))
    }
}

impl<const N: usize> OneWay<'_, N> {
    async fn run(
        &mut self,
        bounds: &mut Bounds,
        slice: u64,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        let Self { tables, way, metric, work, .. } = *self;
        let search = match &mut self.search {
            Some(search) => search,
            empty => empty.insert(Box::new(AStar::new(tables, way, metric, meter).boxed().await?)),
        };
        equip(tables, way, &mut search.detector, work, meter).boxed().await?;
        search.is_thorough = work >= THOROUGH_AFTER;
        let is_by_pushes = Order::of(metric) == Order::PushesFirst;
        if is_by_pushes && work >= TANGLES_AFTER && search.tangles.is_none() {
            let (potential, distances) = tables.potential(meter).boxed().await?;
            search.potential = Some((potential, distances));
            let course = tables.course(way);
            let costs = ReducedCosts::new(&course, potential, distances);
            search.tangles = Some(Tangles::new(course, costs, meter.budget().lease()));
        }
        if self.is_root_tangled && search.tangles.is_some() && 2 * self.root_work < work {
            self.is_root_tangled =
                bound_by_roots(tables, way, search, bounds, slice, meter).boxed().await?;
            self.root_work += meter.work_done();
        } else {
            search.advance(bounds, meter.work_done() + slice, meter).boxed().await?;
        }
        self.work += meter.work_done();
        Ok(())
    }
}

/// Tries to raise the lower bound by the tangle of the first position alone. Returns whether
/// trying again could help.
async fn bound_by_roots<const N: usize>(
    tables: &Tables<N>,
    way: Way,
    search: &mut AStar<'_, N>,
    bounds: &mut Bounds,
    slice: u64,
    meter: &mut Meter<'_>,
) -> Result<bool, Limit> {
    let (Some(tangles), Some((potential, distances))) = (&mut search.tangles, search.potential)
    else {
        return Ok(false);
    };
    let roots = potential.roots(&tables.course(way), distances, meter);
    match tangles.pushes(&roots, bounds.lower, slice, &search.detector, meter).boxed().await? {
        None => {}
        Some(u32::MAX) => bounds.settle(),
        Some(lower) if lower > bounds.lower => bounds.raise(lower),
        Some(_) => return Ok(false),
    }
    Ok(true)
}
