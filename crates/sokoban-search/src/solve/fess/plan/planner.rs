//! Finding a packing order by emptying the goals backward.
//!
//! The search starts from the solved board. A box that can be pulled to enough of the unused start
//! squares leaves the board and uses one of them up. When none can, boxes are pulled aside until
//! one can: played forward, those are the boxes that must be parked.

use super::choices::{Child, Rank, parkings, removals};
use super::puller::{PlanState, Puller};
use super::{PackingOrder, Pull, tidy};
use crate::board::{Course, LoneBox, Way};
use crate::deadlock::Freeze;
use crate::outcome::Limit;
use crate::runtime::{Boxed, Lease, Meter, cost};
use crate::store::{Cells, StateSet};

/// The share of the supply, in percent, below which it is not lowered.
const LEAST_SUPPLY: u32 = 3;

/// The choices that make one plan differ from another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlanStyle {
    /// A box is removed once it can reach this share of the start squares that could supply it.
    pub supply_percent: u32,
    /// Lets the goals that can be emptied at the same time be filled in any order.
    pub layered: bool,
}

/// Plans the packing with `effort` work, and about as much again if the search stalls. If the goals
/// cannot all be emptied by then, the plan begins with the boxes left in the best position reached.
/// A `seed` other than 0 breaks ties.
pub(crate) async fn find_plan<'a, const N: usize>(
    backward: &Course<'a, N>,
    lone_box: &'a LoneBox<N>,
    (style, seed): (PlanStyle, u64),
    effort: u64,
    lease: &Lease,
    meter: &mut Meter<'_>,
) -> Result<PackingOrder<N>, Limit> {
    let mut puller = Puller::new(backward, lone_box, style.supply_percent);
    let (root, pulls) =
        empty_the_goals(backward, &mut puller, seed, effort, lease, meter).boxed().await?;
    let pulls = tidy::drop_needless_parking(&mut puller, &root, pulls, meter).boxed().await?;
    let layers = tidy::layers(&mut puller, &root, &pulls, style.layered, meter).boxed().await?;
    PackingOrder::new(backward.board, &layers, lease, meter).boxed().await
}

/// Returns the first position and the pulls from it. Whenever the search stalls, it goes on with a
/// quarter of the effort and asks less of a removal: the boxes left may bar the way to most starts.
async fn empty_the_goals<const N: usize>(
    backward: &Course<'_, N>,
    puller: &mut Puller<'_, N>,
    seed: u64,
    effort: u64,
    lease: &Lease,
    meter: &mut Meter<'_>,
) -> Result<(PlanState<N>, Vec<Pull>), Limit> {
    let starts = backward.board.start.boxes;
    let solved = || backward.roots().into_iter().map(|state| PlanState { state, starts }).collect();
    let (mut root, mut pulls) =
        search(backward, puller, (solved(), seed), effort, &lease.sibling(), meter).boxed().await?;
    loop {
        let after = |pulls: &[Pull]| pulls.iter().fold(root, |position, pull| position.after(pull));
        let end = after(&pulls);
        if end.state.boxes.is_subset(end.starts) || puller.supply_percent <= LEAST_SUPPLY {
            return Ok((root, pulls));
        }
        puller.supply_percent /= 2;
        // The last removals may be what has led to a dead end.
        let kept = pulls.iter().rposition(|pull| pull.removes).map_or(0, |last| last / 2);
        let from = (if kept > 0 { vec![after(&pulls[..kept])] } else { solved() }, seed);
        let (first, more) =
            search(backward, puller, from, effort / 4, &lease.sibling(), meter).boxed().await?;
        let removals = |pulls: &[Pull]| pulls.iter().filter(|pull| pull.removes).count();
        if removals(&more) > removals(&pulls[kept..]) {
            root = if kept > 0 { root } else { first };
            pulls.splice(kept.., more);
        }
    }
}

struct Node<const N: usize> {
    position: PlanState<N>,
    parent: Option<(u32, Pull)>,
}

/// Orders the moves that wait: by the weight of the path, the rank and a tie-break. The lowest bits
/// are the move's `number`.
fn priority(weight: u16, child: &Child, number: usize) -> u128 {
    let tie = u64::from(child.tie).min((1 << 20) - 1);
    u128::from(weight) << 112
        | u128::from(child.rank.bits()) << 52
        | u128::from(tie << 32)
        | number as u128
}

/// A feature-space search. Returns the root and the path to the best position.
async fn search<const N: usize>(
    backward: &Course<'_, N>,
    puller: &mut Puller<'_, N>,
    (mut roots, seed): (Vec<PlanState<N>>, u64),
    effort: u64,
    lease: &Lease,
    meter: &mut Meter<'_>,
) -> Result<(PlanState<N>, Vec<Pull>), Limit> {
    let board = backward.board;
    let deadline = meter.work_done().saturating_add(effort);
    let freeze = Freeze::new(board, Way::Pull, puller.live, board.start.boxes);
    let (mut nodes, mut seen) = (Vec::<Node<N>>::new(), StateSet::default());
    let (mut open, mut waiting) = (Cells::<u128>::new(), Vec::<(u32, Pull)>::new());
    let mut best: Option<(Rank, usize)> = None;
    while best.is_none() || meter.work_done() < deadline {
        let (cell, weight, node) = if let Some(position) = roots.pop() {
            (u64::MAX, 0, Node { position, parent: None })
        } else if let Some((cell, priority)) = open.pop(lease) {
            let (parent, pull) = waiting[priority as u32 as usize];
            let position = nodes[parent as usize].position.after(&pull);
            (cell, (priority >> 112) as u16, Node { position, parent: Some((parent, pull)) })
        } else {
            break;
        };
        meter.work(cost::PLAN_NODE.once(N));
        meter.checkpoint().await?;
        let (position, boxes) = (node.position, node.position.state.boxes);
        let is_parked = node.parent.is_some_and(|(_, pull)| !pull.removes);
        if is_parked && !freeze.frozen(board, boxes).is_subset(position.starts)
            || !seen.insert(&board.normalise(position.state).0, lease)?.1
        {
            continue;
        }
        meter.node()?;
        let index = nodes.len();
        lease.push(&mut nodes, node)?;
        let reach = puller.generate(&position, boxes, meter);
        let rank = Rank::of(board, boxes, puller.generator.regions, puller.generator.loops);
        let mut children = removals(puller, &position, seed);
        meter.work(cost::PLAN_REMOVAL.times(N, children.len() * boxes.len()));
        if children.is_empty() && boxes.is_subset(position.starts) {
            best = Some((rank, index));
            break;
        }
        best = best.filter(|best| best.0 <= rank).or(Some((rank, index)));
        if children.is_empty() {
            children = parkings(puller, &position, (rank, reach), seed);
            meter.work(cost::PLAN_PARKING.each(puller.moves.len()));
        }
        for child in children {
            let weight = weight.saturating_add(u16::from(!child.advised));
            open.push(cell.min(rank.cell()), priority(weight, &child, waiting.len()), lease)?;
            lease.push(&mut waiting, (index as u32, child.pull))?;
        }
    }
    let (rank, mut index) = best.unwrap_or_default();
    tracing::trace!(expanded = nodes.len(), boxes_left = rank.boxes, "planned");
    let mut pulls = Vec::new();
    while let Some((parent, pull)) = nodes[index].parent {
        pulls.push(pull);
        index = parent as usize;
    }
    pulls.reverse();
    Ok((nodes[index].position, pulls))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Bits, Board};
    use crate::runtime::{Budget, complete};
    use crate::testing::grid;

    const DEAD_END: &str = "###########\n#     #####\n# $$$  ...#\n#@    #####\n###########";

    /// The squares of each placement that the plan asks for, and the goals from left to right.
    fn placements(level: &str, supply_percent: u32) -> (Vec<Bits<2>>, Vec<Bits<2>>) {
        let grid = grid(level);
        let (board, budget) = (Board::<2>::new(&grid), Budget::unlimited());
        let (lease, mut meter) = (budget.lease(), budget.meter());
        let lone_box = complete(LoneBox::new(&board, &lease, &mut meter)).unwrap();
        let style = PlanStyle { supply_percent, layered: true };
        let backward = Course::new(&board, Way::Pull);
        let order =
            complete(find_plan(&backward, &lone_box, (style, 0), 1 << 30, &lease, &mut meter))
                .unwrap();
        assert_eq!((order.packed(board.start.boxes), order.packed(board.goals)), (0, order.len()));
        let stages = (0..order.len()).map(|packed| order.stage(packed).fresh);
        (stages.collect(), board.goals.iter().map(Bits::single).collect())
    }

    #[test]
    fn a_dead_end_is_filled_from_the_back() {
        let (stages, goals) = placements(DEAD_END, 50);
        assert_eq!(stages, [goals[2], goals[1], goals[0]]);
    }

    #[test]
    fn a_share_of_the_supply_that_no_box_can_reach_is_lowered() {
        assert_eq!(placements(DEAD_END, 101), placements(DEAD_END, 50));
    }

    #[test]
    fn goals_in_the_open_may_be_filled_in_any_order() {
        let (stages, goals) = placements(
            "#########\n#       #\n# $   . #\n#       #\n# $   . #\n#@      #\n#########",
            50,
        );
        assert_eq!(stages, [goals[0] | goals[1]; 2]);
    }
}
