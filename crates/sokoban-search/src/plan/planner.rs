//! Finding a packing order by emptying the goals backward.
//!
//! The search starts from the solved board. A box that can be pulled to enough of the unused start
//! squares leaves the board and uses one of them up. When none can, boxes are pulled aside until
//! one can: played forward, those are the boxes that must be parked.

use std::collections::HashSet;

use super::{PackingOrder, Pull, Survey, tidy};
use crate::board::{Bits, Board, Course, Sq, State, Way, mix_words};
use crate::budget::{Lease, Meter};
use crate::deadlock::{Freeze, Supply};
use crate::moves::{MacroMove, MacroMoves};
use crate::outcome::Limit;
use crate::table::Cells;

/// The choices that make one plan differ from another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlanStyle {
    /// A box is removed once it can reach this share of the start squares that could supply it.
    pub supply_percent: u32,
    /// Lets the goals that can be emptied at the same time be filled in any order.
    pub layered: bool,
    /// The most positions to expand.
    pub effort: usize,
    /// Breaks ties; 0 breaks them by distance.
    pub seed: u64,
}

/// How many parking moves of a position are kept beside the advised ones.
const SPARE_MOVES: usize = 24;

/// A position of the backward search.
#[derive(Clone, Copy)]
pub(super) struct Stock<const N: usize> {
    pub state: State<N>,
    /// The start squares not yet used.
    pub starts: Bits<N>,
}

impl<const N: usize> Stock<N> {
    pub fn after(&self, pull: &Pull) -> Self {
        let (boxes, worker) = (self.state.boxes.without(pull.from), pull.worker);
        match pull.removes {
            true => Self { state: State { boxes, worker }, starts: self.starts.without(pull.to) },
            false => Self { state: State { boxes: boxes.with(pull.to), worker }, ..*self },
        }
    }
}

struct Node<const N: usize> {
    stock: Stock<N>,
    parent: Option<(usize, Pull)>,
}

/// Fewer boxes, then fewer regions, fewer on goals and fewer closed loops.
type Rank = (u16, u16, u16, u16);

/// The moves of a backward position.
pub(super) struct Puller<'a, const N: usize> {
    pub board: &'a Board<'a, N>,
    survey: &'a Survey<N>,
    live: Bits<N>,
    supply_percent: u32,
    generator: MacroMoves<'a>,
    pub moves: Vec<MacroMove>,
}

impl<const N: usize> Puller<'_, N> {
    /// Lists the pulls of the boxes in `only`, box by box, and returns the worker's region.
    pub fn generate(&mut self, state: &State<N>, only: Bits<N>, meter: &mut Meter) -> Result<Bits<N>, Limit> {
        let reach = self.board.reach(state);
        self.generator.set_position(self.board, state.boxes, reach);
        self.moves.clear();
        for from in (state.boxes & only & self.board.beside(reach)).iter() {
            let origin = (from, self.board.sides_in(from, &reach));
            self.generator.of_box(Way::Pull, origin, u16::MAX, &self.live, &mut self.moves);
        }
        meter.work(500 + 40 * (self.moves.len() as u64 + u64::from(state.boxes.count())))?;
        Ok(reach)
    }

    /// Whether the box that has these `moves` is well enough supplied to be removed.
    pub fn is_supplied(&self, stock: &Stock<N>, moves: &[MacroMove]) -> bool {
        let Some(first) = moves.first() else { return false };
        let possible = stock.starts & self.survey.sources[first.from];
        let possible = possible - stock.state.boxes.without(first.from);
        let reached = moves.iter().map(|pull| pull.to).collect::<Bits<N>>().with(first.from) & possible;
        !reached.is_empty() && 100 * reached.count() >= self.supply_percent * possible.count()
    }

    /// The removal of the box that has these `moves`, to the farthest start that can be spared.
    fn removal(&self, stock: &Stock<N>, moves: &[MacroMove]) -> Option<(Pull, u16)> {
        if !self.is_supplied(stock, moves) {
            return None;
        }
        let from = moves[0].from;
        let others = stock.state.boxes.without(from).iter();
        let needs = Supply::from_sources(others.map(|square| self.survey.sources[square]));
        let ends = moves.iter().rev().map(|pull| (pull.to, pull.distance)).chain([(from, 0)]);
        let mut ends = ends.filter(|end| stock.starts.contains(end.0));
        let (to, distance) = ends.find(|end| needs.is_met_by(stock.starts.without(end.0)))?;
        Some((Pull { from, to, worker: from, removes: true }, distance))
    }
}

/// Plans the packing. If the goals cannot all be emptied within the effort, the plan begins with
/// the boxes left in the best position reached.
pub(crate) fn find_plan<'a, const N: usize>(
    backward: &Course<'a, N>,
    survey: &'a Survey<N>,
    style: &PlanStyle,
    lease: &Lease,
    meter: &mut Meter,
) -> Result<PackingOrder<N>, Limit> {
    let board = backward.board;
    let mut puller = Puller {
        board,
        survey,
        live: backward.live | board.goals,
        supply_percent: style.supply_percent,
        generator: MacroMoves::new(board),
        moves: Vec::new(),
    };
    let (root, pulls) = search(backward, &mut puller, style, &lease.sibling(), meter)?;
    let pulls = tidy::drop_needless_parking(&mut puller, &root, pulls, meter)?;
    let layers = tidy::layers(&mut puller, &root, &pulls, style.layered, meter)?;
    PackingOrder::new(board, &layers, lease, meter)
}

/// A move waiting its turn: its weight along the path, its rank, a tie-break, and its node.
type Waiting = (u16, Rank, u32, usize);

fn search<const N: usize>(
    backward: &Course<N>,
    puller: &mut Puller<N>,
    style: &PlanStyle,
    lease: &Lease,
    meter: &mut Meter,
) -> Result<(Stock<N>, Vec<Pull>), Limit> {
    let board = backward.board;
    let freeze = Freeze::new(board, Way::Pull, puller.live, board.start.boxes);
    let mut nodes: Vec<Node<N>> = Vec::new();
    let mut open: Cells<Waiting> = Cells::new();
    for state in backward.roots() {
        open.push(u64::MAX, (0, Rank::default(), 0, nodes.len()), lease)?;
        lease.push(&mut nodes, Node { stock: Stock { state, starts: board.start.boxes }, parent: None })?;
    }
    let mut seen = HashSet::new();
    let mut best = ((u16::MAX, 0, 0, 0), 0);
    while let Some((cell, (weight, _, _, index))) = open.pop(lease).filter(|_| seen.len() < style.effort) {
        let stock = nodes[index].stock;
        let boxes = stock.state.boxes;
        if !freeze.frozen(board, boxes).is_subset(stock.starts) && nodes[index].parent.is_some_and(|p| !p.1.removes)
            || !seen.insert(board.normalise(stock.state).0.hash())
        {
            continue;
        }
        meter.node()?;
        let reach = puller.generate(&stock.state, boxes, meter)?;
        let (count, on_goals) = (boxes.count() as u16, (boxes & board.goals).count() as u16);
        let rank = (count, puller.generator.regions, on_goals, puller.generator.loops);
        best = best.min((rank, index));
        let cell = cell.min(u64::from(rank.0) << 32 | u64::from(rank.1) << 16 | u64::from(rank.2));
        let mut children = removals(puller, &stock, style);
        if children.is_empty() {
            if boxes.is_subset(stock.starts) {
                best = (rank, index);
                break;
            }
            children = parkings(puller, &stock, (rank, reach), style);
        }
        for child in children {
            let weight = weight.saturating_add(u16::from(!child.advised));
            open.push(cell, (weight, child.rank, child.tie, nodes.len()), lease)?;
            let parent = Some((index, child.pull));
            lease.push(&mut nodes, Node { stock: stock.after(&child.pull), parent })?;
        }
    }
    tracing::debug!(expanded = seen.len(), left = best.0.0, "planned");
    let (mut index, mut pulls) = (best.1, Vec::new());
    while let Some((parent, pull)) = nodes[index].parent {
        pulls.push(pull);
        index = parent;
    }
    pulls.reverse();
    Ok((nodes[index].stock, pulls))
}

#[derive(Clone, Copy)]
struct Child {
    pull: Pull,
    rank: Rank,
    tie: u32,
    advised: bool,
}

fn noise(style: &PlanStyle, from: Sq, to: Sq, range: u32) -> u32 {
    match style.seed {
        0 => 0,
        seed => mix_words(seed, &[u64::from(from) << 16 | u64::from(to)]) as u32 % range,
    }
}

/// One removal for each box that has one. The box that is most in the way is advised.
fn removals<const N: usize>(puller: &Puller<N>, stock: &Stock<N>, style: &PlanStyle) -> Vec<Child> {
    let board = puller.board;
    let mut children = Vec::new();
    for moves in puller.moves.chunk_by(|a, b| a.from == b.from) {
        let Some((pull, distance)) = puller.removal(stock, moves) else { continue };
        let boxes = stock.state.boxes.without(pull.from);
        let free = board.floor - boxes;
        let regions = board.regions(free).count() as u16;
        let rank = (boxes.count() as u16, regions, (boxes & board.goals).count() as u16, 0);
        let walls = board.grid.ring_mask(pull.from, |square| !free.contains(square)).count_ones();
        let nearest = moves.iter().find(|m| stock.starts.contains(m.to)).map_or(0, |m| m.distance);
        let tie = match tune!("PTIE", 0) {
            0 => u32::from(distance) + 2 * walls,
            1 => u32::from(distance),
            2 => 100 * walls + u32::from(distance),
            3 => 1000 - u32::from(distance),
            _ => u32::from(nearest) + 2 * walls,
        } + noise(style, pull.from, 0, 8);
        children.push(Child { pull, rank, tie, advised: false });
    }
    if let Some(first) = children.iter_mut().min_by_key(|child| (child.rank.2, child.rank.1, child.tie)) {
        first.advised = true;
    }
    children
}

/// The pulls worth trying when no box can be removed.
fn parkings<const N: usize>(
    puller: &Puller<N>,
    stock: &Stock<N>,
    (now, reach): (Rank, Bits<N>),
    style: &PlanStyle,
) -> Vec<Child> {
    let (board, to_goal) = (puller.board, &puller.survey.to_goal);
    let is_goal = |square| u16::from(board.goals.contains(square));
    let child = |step: &MacroMove| Child {
        pull: Pull { from: step.from, to: step.to, worker: board.grid.next(step.to, step.side), removes: false },
        rank: (now.0, step.regions, now.2 + is_goal(step.to) - is_goal(step.from), step.loops),
        tie: u32::from(u16::MAX - to_goal[step.to]) + u32::from(to_goal[step.from]) + noise(style, step.from, step.to, 6),
        advised: false,
    };
    let mut children: Vec<Child> = puller.moves.iter().map(child).collect();
    children.sort_by_key(|child| (child.rank, child.tie));
    let unreached = board.floor - stock.state.boxes - reach;
    let doors = board.beside(unreached);
    let advisors: [&dyn Fn(&Child) -> bool; 4] = [
        &|child| child.rank.2 < now.2 && child.rank.1 <= now.1,
        &|child| child.rank.1 < now.1,
        &|child| child.rank.3 < now.3 && child.rank.1 <= now.1 && child.rank.2 <= now.2,
        &|child| doors.contains(child.pull.from) && board.reach(&stock.after(&child.pull).state).intersects(unreached),
    ];
    for advisor in advisors {
        if let Some(child) = children.iter_mut().find(|child| advisor(child)) {
            child.advised = true;
        }
    }
    // The spare moves are shared out among the boxes, or one roaming box would take them all.
    let share = SPARE_MOVES / puller.moves.chunk_by(|a, b| a.from == b.from).count().max(1) + 2;
    let mut kept: Vec<Sq> = Vec::new();
    children.retain(|child| {
        let keep = child.advised || kept.iter().filter(|&&from| from == child.pull.from).count() < share;
        kept.extend(keep.then_some(child.pull.from));
        keep
    });
    children
}
