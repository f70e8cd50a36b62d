//! One pass of beam search through the vicinity of a solution.
//!
//! The pass follows the solution leg by leg. Beside the solution's own layout, the anchor, it
//! keeps the most promising positions that have one, two or more boxes astray from it. A stray box
//! may go anywhere, or wait. Boxes have no names, so this merges legs, drops detours, reorders legs
//! and swaps goals all alike. A position that rejoins the anchor sooner is an improvement.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::beam::{Beam, Weights};
use super::counts::HashCounts;
use super::legs::{Leg, legs};
use super::routes::Routes;
use crate::board::{Bits, Board, Course, Sq, State, Way, mix_words};
use crate::bound::Potential;
use crate::budget::{Lease, Meter};
use crate::cost;
use crate::deadlock::Freeze;
use crate::moves::Push;
use crate::outcome::Limit;
use crate::strategy::optimal::{Length, Order};
use crate::task::Boxed;

/// How a position was reached: by entry `arrival` of the routes of the box on `from`.
#[derive(Clone, Copy)]
struct Link {
    parent: u32,
    from: Sq,
    arrival: u16,
}

#[derive(Clone, Copy)]
struct Node<const N: usize> {
    state: State<N>,
    reach: Bits<N>,
    length: Length,
    rank: i64,
    /// Its entry in the history.
    link: u32,
    /// Whether its children have been offered during this leg.
    is_expanded: bool,
}

/// A node of the beam, or a child of one that has yet to be built.
#[derive(Clone, Copy)]
struct Offer {
    node: u32,
    /// The leg to play, its index among the routes, and where it leaves the worker.
    play: Option<(Leg, u16, Sq)>,
    length: Length,
    rank: i64,
    /// A hash of the anchor's boxes that are missing.
    niche: u32,
}

/// Offers in the order in which they are taken: (priority, tie-break, index, crowding charged).
type Queue = Vec<Reverse<(i64, u32, u32, u8)>>;

struct Pass<'a, const N: usize> {
    board: &'a Board<N>,
    potential: &'a Potential,
    beam: Beam,
    weights: Weights,
    freeze: Freeze<N>,
    routes: Routes<'a, N>,
    lease: Lease,
    anchor: Bits<N>,
    /// The highest rank worth keeping away from the anchor.
    ceiling: i64,
    nodes: Vec<Node<N>>,
    kept: Vec<Node<N>>,
    offers: Vec<Offer>,
    /// One queue for each number of strays.
    queues: Vec<Queue>,
    seen: HashCounts,
    niches: HashCounts,
    history: Vec<Link>,
    roots: Vec<State<N>>,
}

/// The pushes of the best solution that the pass finds near `pushes`, which may be no better.
/// It gives up when the meter's work passes `allowance`.
pub(super) async fn run_pass<const N: usize>(
    board: &Board<N>,
    potential: &Potential,
    pushes: &[Push],
    beam: Beam,
    allowance: u64,
    lease: Lease,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Push>>, Limit> {
    let Course { live, targets, .. } = Course::new(board, beam.way);
    let anchor = if beam.way == Way::Push { board.start.boxes } else { board.goals };
    let mut pass = Pass {
        board,
        potential,
        beam,
        weights: Weights::of(beam.order),
        freeze: Freeze::new(board, beam.way, live, targets),
        routes: Routes::new(board, beam.way, live, beam.order),
        anchor,
        ceiling: 0,
        nodes: Vec::new(),
        kept: Vec::new(),
        offers: Vec::new(),
        queues: vec![Vec::new(); beam.strays + 1],
        seen: HashCounts::default(),
        niches: HashCounts::default(),
        history: Vec::new(),
        roots: Vec::new(),
        lease,
    };
    meter.work(cost::PASS_SQUARE.each(board.grid.len()));
    pass.plant(meter).boxed().await?;
    for leg in legs(&board.grid, pushes, beam.way) {
        if meter.work_done() > allowance {
            return Ok(None);
        }
        pass.follow(leg, meter).boxed().await?;
    }
    let Some(link) = pass.finish() else { return Ok(None) };
    pass.trace(link, meter).boxed().await.map(Some)
}

impl<const N: usize> Pass<'_, N> {
    /// Makes the first nodes. Backward, the worker may start wherever the solution could end.
    async fn plant(&mut self, meter: &mut Meter<'_>) -> Result<(), Limit> {
        let (board, boxes) = (self.board, self.anchor);
        let free = board.floor - boxes;
        let workers = match (self.beam.way, self.beam.order) {
            (Way::Push, _) => Bits::single(board.start.worker),
            (Way::Pull, None) => board.regions(free).filter_map(|region| region.first()).collect(),
            (Way::Pull, Some(_)) => board.beside(boxes) & free,
        };
        for (link, worker) in (0..).zip(workers.iter()) {
            meter.checkpoint().await?;
            meter.work(cost::PASS_CHILD.once(N));
            let state = State { boxes, worker };
            let (reach, length) = (board.reach(&state), Length::default());
            let node = Node { state, reach, length, rank: 0, link, is_expanded: false };
            self.lease.push(&mut self.nodes, node)?;
            self.lease.push(&mut self.roots, state)?;
            self.lease.push(&mut self.history, Link { parent: link, from: 0, arrival: 0 })?;
        }
        Ok(())
    }

    async fn follow(&mut self, leg: Leg, meter: &mut Meter<'_>) -> Result<(), Limit> {
        // The nodes on the old anchor come first, and their children set the new ceiling.
        let on_anchor = self.nodes.iter().take_while(|n| n.state.boxes == self.anchor).count();
        self.anchor = self.anchor.moved(leg.from, leg.to);
        self.ceiling = i64::MAX;
        self.nodes.iter_mut().for_each(|node| node.is_expanded = false);
        for round in 0..self.beam.rounds {
            self.offers.clear();
            for index in 0..self.nodes.len() {
                self.offer(index, leg, round == 0 && index < on_anchor, meter).await?;
                meter.work(cost::PASS_NODE.once(N));
            }
            for strays in 0..self.queues.len() {
                self.select(strays, meter).boxed().await?;
            }
            std::mem::swap(&mut self.nodes, &mut self.kept);
            self.kept.clear();
        }
        Ok(())
    }

    /// Offers a node itself, and its children unless they have had their turn.
    async fn offer(
        &mut self,
        index: usize,
        leg: Leg,
        was_on_anchor: bool,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        let node = self.nodes[index];
        self.nodes[index].is_expanded = true;
        let Self { board, anchor, beam, weights, lease, offers, queues, .. } = self;
        let boxes = node.state.boxes;
        let tag = |square: Sq| mix_words(beam.seed, &[square.into()]) as u32;
        let niche = (*anchor - boxes).iter().fold(0, |hash, square| hash ^ tag(square));
        let strays = (boxes - *anchor).count() as usize;
        let mut add = |strays: usize, offer: Offer| {
            let Some(queue) = queues.get_mut(strays) else { return Ok(()) };
            let (priority, tie) = match (strays, beam.order) {
                (0, Some(order)) => (order.key(offer.length) as i64, 0),
                (0, None) => (offer.length.pushes.into(), offer.length.moves),
                _ if offer.rank > self.ceiling => return Ok(()),
                _ => {
                    let noise = (i64::from(offer.niche % 256) * beam.noise) / 256;
                    (offer.rank + noise, offer.length.pushes)
                }
            };
            if strays == 0 && was_on_anchor {
                self.ceiling = self.ceiling.min(offer.rank + weights.margin);
            }
            lease.push(queue, Reverse((priority, tie, offers.len() as u32, 0)))?;
            lease.push(offers, offer)
        };
        let stay =
            Offer { node: index as u32, play: None, length: node.length, rank: node.rank, niche };
        // A level that starts solved needs a push, so its root may not wait for the end.
        if node.length.pushes > 0 || board.start.boxes != board.goals {
            add(strays, stay)?;
        }
        let movable = if strays < beam.lifts_below {
            boxes
        } else {
            (boxes - *anchor).with(leg.from) & boxes
        };
        let movable = movable & board.beside(node.reach);
        if node.is_expanded || movable.is_empty() {
            return Ok(());
        }
        self.routes.enter(node.state, node.reach);
        let climb = if beam.way == Way::Push { weights.height } else { -weights.height };
        for from in movable.iter() {
            let lifted = if anchor.contains(from) {
                (strays + 1, niche ^ tag(from))
            } else {
                (strays, niche)
            };
            for (number, arrival) in (0..).zip(self.routes.of(from)) {
                let to = arrival.square;
                let (strays, niche) =
                    if anchor.contains(to) { (lifted.0 - 1, lifted.1 ^ tag(to)) } else { lifted };
                let rise = self.potential.height(to) - self.potential.height(from);
                let rank = node.rank
                    + weights.push * i64::from(arrival.length.pushes)
                    + weights.step * i64::from(arrival.length.moves)
                    + climb * i64::from(rise);
                let play = Some((Leg { from, to }, number, board.grid.next(to, arrival.side)));
                // Where walking is not counted, the number of legs stands in for it.
                let leg = Length { pushes: 0, moves: beam.order.is_none().into() };
                let length = node.length + arrival.length + leg;
                add(strays, Offer { play, length, rank, niche, ..stay })?;
            }
            meter.work(std::mem::take(&mut self.routes.work));
            meter.checkpoint().await?;
        }
        Ok(())
    }

    /// Keeps the best offers with this many strays, and all different ones with none.
    async fn select(&mut self, strays: usize, meter: &mut Meter<'_>) -> Result<(), Limit> {
        let mut queue = BinaryHeap::from(std::mem::take(&mut self.queues[strays]));
        let room = if strays == 0 { queue.len() } else { self.beam.width.min(queue.len()) };
        let full = self.kept.len() + room;
        self.seen.reset(room, &self.lease)?;
        self.niches.reset(room, &self.lease)?;
        meter.work(cost::PASS_OFFER.each(queue.len()));
        while self.kept.len() < full
            && let Some(Reverse((priority, tie, index, charged))) = queue.pop()
        {
            meter.work(cost::PASS_PICK.each(1));
            meter.checkpoint().await?;
            let offer = self.offers[index as usize];
            let crowd = (u32::BITS - self.niches.count(offer.niche.into()).leading_zeros()) as u8;
            if strays > 0 && crowd > charged {
                let priority = priority + i64::from(crowd - charged) * self.beam.crowding;
                queue.push(Reverse((priority, tie, index, crowd)));
                continue;
            }
            meter.work(cost::PASS_CHILD.once(N));
            let mut node = self.nodes[offer.node as usize];
            if let Some((Leg { from, to }, _, worker)) = offer.play {
                node.state = State { boxes: node.state.boxes.moved(from, to), worker };
                if self.freeze.is_dead_after(self.board, node.state.boxes, to) {
                    continue;
                }
                node.reach = self.board.reach(&node.state);
            }
            let mut identity = node.state;
            if self.beam.order.is_none() {
                identity.worker = node.reach.first().unwrap_or(identity.worker);
            }
            if self.seen.add(identity.hash()) > 1 {
                continue;
            }
            if let Some((leg, arrival, _)) = offer.play {
                meter.node()?;
                let link = Link { parent: node.link, from: leg.from, arrival };
                node.link = u32::try_from(self.history.len()).map_err(|_| Limit::Memory)?;
                (node.length, node.rank, node.is_expanded) = (offer.length, offer.rank, false);
                self.lease.push(&mut self.history, link)?;
            }
            self.niches.add(offer.niche.into());
            self.lease.push(&mut self.kept, node)?;
        }
        queue.clear();
        self.queues[strays] = queue.into_vec();
        Ok(())
    }

    /// The best node that completes a solution.
    fn finish(&self) -> Option<u32> {
        let (board, start) = (self.board, self.board.start.worker);
        let order = self.beam.order.unwrap_or(Order::PushesFirst);
        let arrived = self.nodes.iter().filter(|node| {
            node.state.boxes == self.anchor
                && (self.beam.way == Way::Push || node.reach.contains(start))
        });
        let best = arrived.min_by_key(|node| {
            let mut length = node.length;
            if self.beam.way == Way::Pull && self.beam.order.is_some() {
                let walk = |_, steps| length.moves += steps;
                board.ripple(node.state.worker, node.reach, Bits::single(start), walk);
            }
            order.key(length)
        });
        best.map(|node| node.link)
    }

    /// Plays the legs that lead to an entry of the history again, to list their pushes.
    async fn trace(&mut self, mut link: u32, meter: &mut Meter<'_>) -> Result<Vec<Push>, Limit> {
        let mut path = Vec::new();
        while link as usize >= self.roots.len() {
            path.push(self.history[link as usize]);
            link = self.history[link as usize].parent;
        }
        let (mut state, mut pushes) = (self.roots[link as usize], Vec::new());
        for link in path.iter().rev() {
            self.routes.enter(state, self.board.reach(&state));
            let arrival = self.routes.of(link.from)[usize::from(link.arrival)];
            state.boxes = state.boxes.moved(link.from, arrival.square);
            state.worker = self.board.grid.next(arrival.square, arrival.side);
            let before = pushes.len();
            self.routes.trace(link.arrival, &mut pushes);
            pushes[before..].reverse();
            meter.work(std::mem::take(&mut self.routes.work));
            meter.checkpoint().await?;
        }
        if self.beam.way == Way::Pull {
            pushes.reverse();
        }
        Ok(pushes)
    }
}
