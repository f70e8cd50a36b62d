//! Adding the reduced cost of packing the goals to that of bringing the boxes there.
//!
//! The backward and the forward [tangle](super::Tangles) may count the same push, so their bounds
//! cannot simply be added. Here each move that is not tight is given to one of them, and is an exit for the
//! other. The backward search gets as few as keep its bound, and the forward search the rest.

use super::{Potential, ReducedCosts, Root, Spare, Tangles};
use crate::board::{Course, Dir, Distances, Sq};
use crate::deadlock::Detector;
use crate::outcome::Limit;
use crate::runtime::{Boxed, Meter, cost};

/// The work for the backward bound, and for finding the moves that it can do without.
const BOUND_WORK: u64 = 30_000_000;
const SHRINK_WORK: u64 = 150_000_000;

/// The backward search's part of a sum of bounds.
pub(crate) struct Split {
    /// No solution has fewer pushes than this plus the reduced cost of a search with `forward`.
    pub packing: i32,
    pub forward: ReducedCosts,
}

impl Split {
    /// The courses are the forward and the backward one, and `detector` is for the backward one.
    pub async fn new<const N: usize>(
        [forward, backward]: [Course<'_, N>; 2],
        (potential, distances): (&Potential, &Distances<N>),
        detector: &Detector<'_, N>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Limit> {
        let roots: Vec<Root<N>> = potential.roots(&backward, distances, meter);
        let search = |costs: &ReducedCosts, meter: &mut Meter| {
            meter.work(cost::SUPPLY_SQUARE.each(backward.live.len()));
            let mut tangles = Tangles::new(backward, costs.clone(), meter.budget().lease());
            tangles.spare = Spare::Loosest;
            Box::new(tangles)
        };
        let mut costs = ReducedCosts::new(&backward, potential, distances);
        let unhindered = roots.iter().map(|root| root.unhindered).min().unwrap_or(0);
        let (mut tangles, started) = (search(&costs, meter), meter.work_done());
        let (mut packing, mut proof_work) = (unhindered.max(0) as u32, 0);
        loop {
            let allowance = BOUND_WORK.saturating_sub(meter.work_done() - started);
            match tangles.pushes(&roots, packing, allowance, detector, meter).boxed().await? {
                Some(more) if more > packing && more != u32::MAX => packing = more,
                _ => break,
            }
            proof_work = meter.work_done() - started;
        }
        let mut forward = ReducedCosts::new(&forward, potential, distances);
        if proof_work == 0 {
            return Ok(Self { packing: unhindered, forward });
        }

        // Give the moves away in runs, those far from the goals first. A run that is needed is halved.
        let mut moves = Vec::new();
        for square in backward.live.iter() {
            moves.extend(costs.detours(square).iter().map(|dir| (square, dir)));
        }
        sort(&mut moves, potential);
        let (mut runs, deadline) = (vec![&moves[..]], meter.work_done() + SHRINK_WORK);
        while let Some(run) = runs.pop() {
            let has_time = meter.work_done() < deadline;
            if has_time {
                let mut fewer = costs.clone();
                run.iter().for_each(|&(square, dir)| fewer.exits[square].0 |= 1 << dir as u8);
                tangles = search(&fewer, meter);
                let bound = tangles.pushes(&roots, packing - 1, 3 * proof_work, detector, meter);
                if bound.boxed().await? >= Some(packing) {
                    costs = fewer;
                    continue;
                }
            }
            if has_time && run.len() > 1 {
                let (near, far) = run.split_at(run.len() / 2);
                runs.extend([near, far]);
                continue;
            }
            for &(square, dir) in run {
                let from = backward.board.grid.next(square, dir);
                forward.exits[from].0 |= 1 << dir.opposite() as u8;
            }
        }
        Ok(Self { packing: packing as i32, forward })
    }
}

/// The nearest to the goals first. Not generic, so that it is compiled once.
fn sort(moves: &mut [(Sq, Dir)], potential: &Potential) {
    moves.sort_by_key(|&(square, _)| potential.height(square));
}
