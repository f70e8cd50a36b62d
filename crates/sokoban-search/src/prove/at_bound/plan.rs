//! How to fill the targets with the least reduced cost, if boxes can be had as they are needed.
//!
//! It is a clearing of the opposite direction's tangle, played in reverse. Boxes that came free
//! together make a phase, and are placed in any order that leaves the rest a way in.

use crate::board::{Bits, Board, Dir, Sq, State};
use crate::bound::{Root, Tangles};
use crate::deadlock::Detector;
use crate::outcome::Limit;
use crate::runtime::{Boxed, Lease, Meter, cost};
use crate::store::StateSet;

/// A plan with more shifts than this is given up.
const MAX_PHASES: usize = 200;

pub(super) struct Phase<const N: usize> {
    /// The placed boxes and the worker at its end.
    pub full: State<N>,
    /// The squares that it fills, in layers. The deepest comes last.
    pub layers: Vec<Bits<N>>,
    /// The move of a placed box that leads to the next phase.
    pub shift: Option<(Sq, Dir)>,
    /// The reduced cost of that shift and of all later ones.
    pub reduced_cost: u8,
    /// Placed boxes that have been tested, and whether the phase can be completed from them.
    tested: StateSet<N>,
    verdicts: Vec<bool>,
}

/// The phases, the last first. `tangles` and `detector` are of the opposite direction, and `root`
/// can be cleared within `slack`. `None` if `allowance` is not enough.
pub(super) async fn plan<const N: usize>(
    (tangles, detector): (&mut Tangles<'_, N>, &Detector<'_, N>),
    root: Root<N>,
    (slack, seed): (u8, u64),
    allowance: u64,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Phase<N>>>, Limit> {
    let (course, deadline) = (tangles.course(), meter.work_done() + allowance);
    let grid = &course.board.grid;
    let (mut phases, mut state, mut shift, mut reduced_cost) = (Vec::new(), root.state, None, 0);
    while phases.len() < MAX_PHASES {
        let (full, mut layers) = (state, Vec::new());
        state.boxes = peel(tangles, state, Bits::EMPTY, &mut |layer| layers.push(layer), meter);
        let (tested, verdicts) = (StateSet::default(), Vec::new());
        phases.push(Phase { full, layers, shift, reduced_cost, tested, verdicts });
        if state.boxes.is_empty() {
            return Ok(Some(phases));
        }
        let allowance = deadline.saturating_sub(meter.work_done());
        let next =
            tangles.clearing_move(state, (slack - reduced_cost, seed), allowance, detector, meter);
        let Some((from, dir)) = next.boxed().await? else { break };
        let to = grid.next(from, dir);
        reduced_cost += tangles.costs().of_move(from, dir);
        shift = Some((to, dir.opposite()));
        let worker = grid.next(to, course.way.worker_side(dir));
        state = State { boxes: state.boxes.moved(from, to), worker };
    }
    Ok(None)
}

impl<const N: usize> Phase<N> {
    /// Whether the rest of its squares can be filled once those of `placed` are.
    pub async fn can_follow(
        &mut self,
        board: &Board<N>,
        placed: State<N>,
        tangles: &mut Tangles<'_, N>,
        lease: &Lease,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Limit> {
        let (placed, reach) = board.normalise(placed);
        meter.work(cost::TANGLE_LOOKUP.once(N));
        meter.checkpoint().await?;
        lease.reserve(&mut self.verdicts, 1)?;
        let (index, is_new) = self.tested.insert(&placed, lease)?;
        if is_new {
            self.verdicts.push(
                reach.contains(self.full.worker)
                    && peel(tangles, self.full, placed.boxes, &mut drop, meter) == placed.boxes,
            );
        }
        Ok(self.verdicts[index as usize])
    }
}

/// Takes away the free boxes that are not `fixed`, a layer at a time. Returns what is left.
fn peel<const N: usize>(
    tangles: &mut Tangles<'_, N>,
    mut state: State<N>,
    fixed: Bits<N>,
    each_layer: &mut dyn FnMut(Bits<N>),
    meter: &mut Meter,
) -> Bits<N> {
    let course = tangles.course();
    let mut layer = (state.boxes - fixed) & course.targets;
    loop {
        each_layer(layer);
        state.boxes -= layer;
        meter.work(cost::TANGLE_LOOKUP.once(N));
        let reach = course.board.reach(&state);
        layer = tangles.free_boxes(state.boxes, reach, state.boxes - fixed, meter);
        if layer.is_empty() {
            return state.boxes;
        }
    }
}
