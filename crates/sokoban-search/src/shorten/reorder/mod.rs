//! Putting a solution's own lines in a better order.
//!
//! Each box keeps to its route, but may leap ahead on it. So a position is just the set of lines that
//! are done, and where the worker is. A beam search keeps the best few for each number of lines. It needs no
//! table of the level, and gains more for its work than a pass does, but finds no new route.
//!
//! A longer solution is cut into stretches of up to 64 lines, which no line leaves.

mod leaps;
#[cfg(test)]
mod tests;

use std::hint::select_unpredictable;

use leaps::{Leaps, LineSet, STRETCH};

use super::lines::{Line, lines};
use crate::board::{Bits, Board, PerSquare, Sq, State, Way};
use crate::moves::{Order, Push, Solution};
use crate::outcome::Limit;
use crate::runtime::{Budget, Lease, cost, mix_set};

/// The positions that are kept for each number of lines.
const WIDTH: usize = 16;

/// A line may come up to so many places earlier than it did.
const AHEAD: usize = 10;

/// The cost of a step, and of a push, which breaks ties.
const STEP: i32 = 16;
const PUSH: i32 = STEP + 1;

/// Most orders lead nowhere. So a position ranks this much worse for each place that a line has come early,
/// and that much for each line that a box has got in the way of.
const HASTE: i32 = 12;
const BLOCKING: i32 = 160;

/// The size of the table that finds an offer by its position. A clash only lets a twin into the beam.
const SLOTS: usize = 1 << 9;

/// The end of a list, and the mark of a free slot.
const NONE: u32 = u32::MAX;

/// A position that a leap from a node would lead to.
#[derive(Clone, Copy)]
struct Offer {
    done: LineSet,
    /// The cost of the way here, plus an amount that depends only on the lines that are done.
    score: i32,
    rank: i32,
    parent: u32,
    /// The next offer with as many lines done.
    next: u32,
    leap: u16,
    worker: Sq,
}

/// An offer that was taken.
#[derive(Clone, Copy)]
struct Node<const N: usize> {
    offer: Offer,
    boxes: Bits<N>,
    /// The next line of each box, and the lines that a box has got in the way of.
    ready: LineSet,
    blocked: LineSet,
}

struct Reordering<'a, const N: usize> {
    board: &'a Board<N>,
    nodes: Vec<Node<N>>,
    offers: Vec<Offer>,
    /// The latest offer for each number of lines done, and for each hash of a position.
    layers: [u32; STRETCH + 1],
    slots: [u32; SLOTS],
    /// The offers of one layer, each under its rank.
    ranked: Vec<i64>,
    /// The leaps of one node that no box is in the way of, and the steps to where they start.
    open: Vec<u16>,
    walks: PerSquare<i32>,
    work: u64,
    lease: Lease,
}

/// Takes steps and pushes off a solution, and adds neither. What is gained before a limit is kept.
pub(super) async fn reorder<const N: usize>(
    board: &Board<N>,
    solution: Solution,
    budget: &Budget,
) -> Solution {
    let (grid, mut meter) = (&board.grid, budget.meter());
    let lines = lines(grid, &solution, Way::Push, false);
    let mut search = Reordering {
        board,
        nodes: Vec::new(),
        offers: Vec::new(),
        layers: [NONE; _],
        slots: [NONE; _],
        ranked: Vec::with_capacity(8 * WIDTH),
        open: Vec::new(),
        walks: PerSquare::new(grid.len(), 0),
        work: 0,
        lease: budget.lease(),
    };
    let (mut state, mut pushes) = (board.start, Vec::with_capacity(solution.pushes.len()));
    let (mut left, mut steps, mut worker) = (&lines[..], &solution.steps[..], grid.worker);
    while !left.is_empty() && meter.checkpoint().await.is_ok() {
        let (stretch, rest) = left.split_at(left.len().div_ceil(left.len().div_ceil(STRETCH)));
        let leaps = Leaps::new(grid, stretch, worker, steps);
        let exit = rest.first().map(|next| next.play.stand(grid, Way::Push));
        let end = search.run(state, stretch, &leaps, exit, &mut pushes);
        meter.work(std::mem::take(&mut search.work));
        let Ok(Some(end)) = end else { break };
        steps = &steps[stretch.iter().map(Line::moves).sum()..];
        (state, left, worker) =
            (end, rest, stretch[stretch.len() - 1].play.worker(grid, Way::Push));
    }
    pushes.extend(left.first().map_or(&[][..], |next| &solution.pushes[next.pushes.start..]));
    // A level that starts solved must keep a push.
    if pushes.is_empty() || pushes == solution.pushes {
        return solution;
    }
    let found = Solution::from_pushes(grid, pushes);
    meter.work(cost::SOLUTION_STEP.each(found.steps.len()));
    let key = |solution: &Solution| Order::MovesFirst.key(solution.length());
    if key(&found) < key(&solution) { found } else { solution }
}

impl<const N: usize> Reordering<'_, N> {
    /// Adds the `pushes` of the best way through `lines` and on to `exit`. Returns where they lead.
    #[inline(never)]
    fn run(
        &mut self,
        start: State<N>,
        lines: &[Line],
        leaps: &Leaps<N>,
        exit: Option<Sq>,
        pushes: &mut Vec<Push>,
    ) -> Result<Option<State<N>>, Limit> {
        let (board, grid, most) = (self.board, &self.board.grid, lines.len() * WIDTH + 1);
        self.nodes.clear();
        self.offers.clear();
        self.lease.reserve_exact(&mut self.nodes, most)?;
        self.lease.reserve(&mut self.offers, 4 * most)?;
        self.open.resize(leaps.all.len() + 1, 0);
        self.layers.fill(NONE);
        let worker = start.worker;
        let offer = Offer { done: 0, score: 0, rank: 0, parent: NONE, next: NONE, leap: 0, worker };
        self.nodes.push(Node { offer, boxes: start.boxes, ready: leaps.ready, blocked: 0 });
        let mut layer = 0..1;
        for (count, line) in lines.iter().enumerate() {
            for index in layer.clone() {
                self.expand(index, count, leaps)?;
            }
            self.select(count + 1, line.play.worker(grid, Way::Push), leaps);
            layer = layer.end..self.nodes.len();
        }
        self.work += cost::PASS_LINE.each(leaps.all.len());

        let total = |node: &&Node<N>| {
            let mut walk = if exit.is_some() { i32::MAX / 2 } else { 0 };
            if let Some(exit) = exit {
                let (free, wanted) = (board.floor - node.boxes, Bits::single(exit));
                board
                    .ripple(node.offer.worker, free, wanted, |_, steps| walk = STEP * steps as i32);
            }
            node.offer.score + walk
        };
        let Some(best) = self.nodes[layer].iter().min_by_key(total) else { return Ok(None) };
        let (first, mut offer) = (pushes.len(), best.offer);
        while let Some(parent) = self.nodes.get(offer.parent as usize) {
            leaps.all[usize::from(offer.leap)].push_in_reverse(grid, pushes);
            offer = parent.offer;
        }
        pushes[first..].reverse();
        Ok(Some(State { boxes: best.boxes, worker: best.offer.worker }))
    }

    /// Offers the leaps from a node that has done `count` lines.
    #[inline(always)]
    fn expand(&mut self, index: usize, count: usize, leaps: &Leaps<N>) -> Result<(), Limit> {
        let (board, node) = (self.board, self.nodes[index]);
        let Offer { done, score, worker, .. } = node.offer;
        let mut ready = node.ready & LineSet::MAX >> STRETCH.saturating_sub(count + AHEAD);
        let (mut open, mut wanted) = (0, Bits::EMPTY);
        while ready != 0 {
            for number in leaps.of_line[ready.trailing_zeros() as usize].clone() {
                let leap = &leaps.all[number];
                let is_open = !leap.path.intersects(node.boxes);
                self.open[open] = number as u16;
                open += usize::from(is_open);
                wanted.insert(select_unpredictable(is_open, leap.stand, worker));
            }
            ready &= ready - 1;
        }
        let (mut front, mut unseen) =
            (Bits::single(worker), (board.floor - node.boxes).without(worker));
        let (mut waves, walks) = (0, self.walks.as_mut_slice());
        walks[worker.index()] = 0;
        wanted &= unseen;
        while !wanted.is_empty()
            && let Some(has_arrived) = board.wave(&mut front, &mut unseen, &wanted)
        {
            waves += 1;
            if has_arrived {
                (front & wanted).iter().for_each(|stand| walks[stand.index()] = waves);
                wanted -= front;
            }
        }
        self.work += cost::PASS_STANDS.once(N)
            + cost::PASS_WAVE.times(N, waves as usize)
            + cost::PASS_OFFER.each(open);

        self.lease.reserve(&mut self.offers, open)?;
        for &number in &self.open[..open] {
            let leap = &leaps.all[usize::from(number)];
            if unseen.contains(leap.stand) {
                continue;
            }
            let (done, worker) =
                (done | leap.lines, if leap.from == leap.to { worker } else { leap.worker });
            let score = score + STEP * (walks[leap.stand.index()] + leap.walk) - PUSH * leap.saved
                + HASTE * leap.lateness;
            let blocked = (node.blocked & !leap.frees | leap.blocks) & !done;
            let rank = score + BLOCKING * blocked.count_ones() as i32;
            let slot = &mut self.slots[mix_set(0, &[done, worker.into()]) as usize % SLOTS];
            let offer =
                Offer { done, score, rank, parent: index as u32, next: NONE, leap: number, worker };
            match self.offers.get_mut(*slot as usize) {
                Some(old) if (old.done, old.worker) == (done, worker) => {
                    if score < old.score {
                        *old = Offer { next: old.next, ..offer };
                    }
                }
                _ => {
                    *slot = self.offers.len() as u32;
                    let next = std::mem::replace(&mut self.layers[count + leap.count], *slot);
                    self.offers.push(Offer { next, ..offer });
                }
            }
        }
        Ok(())
    }

    /// Takes the best offers that have done `count` lines. One is the solution's own position, in
    /// which the worker is on `anchor`.
    #[inline(always)]
    fn select(&mut self, count: usize, anchor: Sq, leaps: &Leaps<N>) {
        let (in_order, mut next) = (LineSet::MAX >> (STRETCH - count), self.layers[count]);
        self.ranked.clear();
        while let Some(offer) = self.offers.get(next as usize) {
            let is_anchor = (offer.done == in_order) & (offer.worker == anchor);
            let rank = if is_anchor { i32::MIN } else { offer.rank };
            self.ranked.push(i64::from(rank) << 32 | i64::from(next));
            next = offer.next;
        }
        if self.ranked.len() > WIDTH {
            self.ranked.sort_unstable();
        }
        for &ranked in self.ranked.iter().take(WIDTH) {
            let offer = self.offers[ranked as u32 as usize];
            let (parent, leap) =
                (&self.nodes[offer.parent as usize], &leaps.all[usize::from(offer.leap)]);
            self.nodes.push(Node {
                offer,
                boxes: parent.boxes.moved(leap.from, leap.to),
                ready: parent.ready & !leap.lines | leap.readies,
                blocked: parent.blocked & !leap.frees | leap.blocks,
            });
        }
    }
}
