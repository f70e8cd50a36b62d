//! Raising the lower bound by the tangle of the first position, in several relaxations.
//!
//! Which relaxation proves the most for its work differs from level to level, so they take turns.
//! Each adds its reduced cost to that of packing the goals, and ends once it cannot beat the bound.

use super::{Bounds, Prover, equip, with_parity};
use crate::board::Way;
use crate::bound::{Root, Spare, Split, Tangles};
use crate::context::Tables;
use crate::deadlock::Detector;
use crate::outcome::Limit;
use crate::runtime::{Boxed, Meter, Task};

/// The horizon of each relaxation, and the boxes that it spares by turns.
const RELAXATIONS: [(u16, &[Spare]); 4] = [
    (u16::MAX, &[Spare::Farthest, Spare::Loosest]),
    (4, &[Spare::Loosest, Spare::None]),
    (6, &[Spare::Loosest, Spare::Farthest]),
    (3, &[Spare::None, Spare::Loosest]),
];

pub(crate) struct TangleBound<'a, const N: usize> {
    tables: &'a Tables<N>,
    /// Its number among the copies that share the relaxations, and how many they are.
    copy: (usize, usize),
    /// `None` before the first slice.
    started: Option<Box<Started<'a, N>>>,
    work: u64,
}

struct Started<'a, const N: usize> {
    detector: Detector<'a, N>,
    root: Root<N>,
    /// The next to run comes first. Each has the turns that it has had.
    relaxations: Vec<(Box<Tangles<'a, N>>, &'static [Spare], usize)>,
}

impl<'a, const N: usize> TangleBound<'a, N> {
    /// Up to `copies` provers that share the work, to run on a thread each.
    pub fn copies(tables: &'a Tables<N>, copies: usize) -> impl Iterator<Item = Self> {
        let copies = copies.clamp(1, RELAXATIONS.len());
        (0..copies).map(move |index| Self { tables, copy: (index, copies), started: None, work: 0 })
    }

    async fn start(&self, meter: &mut Meter<'_>) -> Result<Box<Started<'a, N>>, Limit> {
        let (tables, budget) = (self.tables, meter.budget());
        let courses = [Way::Push, Way::Pull].map(|way| tables.course(way));
        let potential = tables.potential(meter).boxed().await?;
        let backward = Box::new(tables.detector(Way::Pull, budget));
        let split = Split::new(courses, potential, &backward, meter).boxed().await?;
        let own = RELAXATIONS.into_iter().skip(self.copy.0).step_by(self.copy.1);
        let relaxations = own.map(|(horizon, spares)| {
            let tangles = Tangles::new(courses[0], split.forward.clone(), budget.lease());
            (Box::new(tangles.with_horizon(horizon)), spares, 0)
        });
        Ok(Box::new(Started {
            detector: tables.detector(Way::Push, budget),
            root: Root { state: tables.board.start, unhindered: split.packing },
            relaxations: relaxations.collect(),
        }))
    }

    async fn run(
        &mut self,
        bounds: &mut Bounds,
        slice: u64,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        if self.started.is_none() {
            self.started = Some(self.start(meter).boxed().await?);
        }
        let Some(Started { detector, root, relaxations }) = self.started.as_deref_mut() else {
            return Ok(());
        };
        equip(self.tables, Way::Push, detector, self.work, meter).boxed().await?;
        let (grid, deadline) = (&self.tables.board.grid, meter.work_done() + slice);
        bounds.raise(with_parity(grid, bounds.lower));
        while !bounds.is_proved()
            && let Some((tangles, spares, turns)) = relaxations.first_mut()
        {
            tangles.spare = spares[*turns % spares.len()];
            let (roots, allowance) = ([*root], deadline.saturating_sub(meter.work_done()));
            match tangles.pushes(&roots, bounds.lower, allowance, detector, meter).boxed().await? {
                Some(lower) if lower > bounds.lower => bounds.raise(with_parity(grid, lower)),
                Some(_) => drop(relaxations.remove(0)),
                None => {
                    *turns += 1;
                    relaxations.rotate_left(1);
                    break;
                }
            }
        }
        self.work += meter.work_done();
        Ok(())
    }
}

impl<const N: usize> Prover for TangleBound<'_, N> {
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
        self.started.as_ref().is_some_and(|started| started.relaxations.is_empty())
    }
}
