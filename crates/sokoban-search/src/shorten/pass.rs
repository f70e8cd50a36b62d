//! One pass of beam search through the vicinity of a solution.
//!
//! The pass follows the solution leg by leg. Beside the solution's own layout, the anchor, it
//! keeps the most promising positions that have one, two or more boxes astray from it. A stray box
//! may go anywhere, or wait. Boxes have no names, so this merges legs, drops detours, reorders legs
//! and swaps goals all alike. A position that rejoins the anchor sooner is an improvement.

use super::beam::Beam;
use super::bias::{PUSH, Regrets, Tolls};
use super::counts::HashCounts;
use super::legs::{Leg, legs};
use super::ranking::{Entry, Ranking};
use super::routes::Routes;
use crate::board::{Bits, Board, Course, PerSquare, Sq, State, Way};
use crate::bound::Potential;
use crate::deadlock::Freeze;
use crate::moves::{Length, Order, Push};
use crate::outcome::Limit;
use crate::runtime::{Boxed, Lease, Meter, cost, mix_words};

/// What each leg counts against the pass's taste, so that legs are seldom split to please it.
const LEG_DISTASTE: i32 = 24;

/// What the way to a position has cost.
#[derive(Clone, Copy, Default)]
struct Score {
    length: Length,
    tolls: i32,
    /// Breaks ties where walking is not counted.
    distaste: i32,
    rank: i64,
}

impl Score {
    /// What a pass that counts in `order` makes least.
    #[inline]
    fn key(&self, order: Option<Order>) -> (i64, i32) {
        match order {
            Some(order) => (order.key(self.length) as i64, 0),
            None => (
                i64::from(PUSH) * i64::from(self.length.pushes) + i64::from(self.tolls),
                self.distaste,
            ),
        }
    }
}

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
    score: Score,
    /// Its entry in the history.
    link: u32,
    /// Whether its children have been offered during this leg.
    is_expanded: bool,
    /// Whether they were during the last leg too. Only the box of the new leg then has anything new
    /// to offer.
    has_waited: bool,
}

/// A node of the beam, or a child of one that has yet to be built.
#[derive(Clone, Copy)]
struct Offer {
    node: u32,
    /// Where a box goes from and to, the index of its route, and where that leaves the worker.
    play: Option<(Sq, Sq, u16, Sq)>,
    score: Score,
    /// A hash of the anchor's boxes that are missing.
    niche: u32,
}

struct Pass<'a, const N: usize> {
    board: &'a Board<N>,
    potential: &'a Potential,
    beam: Beam,
    tolls: &'a Tolls,
    /// The tolls on each of the routes of one box.
    route_tolls: Vec<i32>,
    regrets: Regrets,
    /// A random number for each square.
    tags: PerSquare<u32>,
    /// Where a long leg may end.
    spots: Bits<N>,
    /// The share of the legs that are still to come, in 64ths.
    time_left: i32,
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
    queues: Vec<Vec<Entry>>,
    ranking: Ranking,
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
    tolls: &Tolls,
    allowance: u64,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Push>>, Limit> {
    let Course { live, targets, .. } = Course::new(board, beam.way);
    let anchor = if beam.way == Way::Push { board.start.boxes } else { board.goals };
    let (grid, legs) = (&board.grid, legs(&board.grid, pushes, beam.way));
    let tags: PerSquare<u32> =
        (0..grid.len() as u64).map(|square| mix_words(beam.seed, &[square]) as u32).collect();
    let chosen = live.iter().filter(|&square| u64::from(tags[square] >> 28) < beam.spots);
    let spots: Bits<N> = chosen.chain(legs.iter().map(|leg| leg.to)).collect();
    let mut pass = Pass {
        board,
        potential,
        beam,
        tolls,
        route_tolls: vec![0; 4 * grid.len() + 1],
        regrets: Regrets::new(grid, potential, &legs, beam.way),
        tags,
        spots: spots | targets,
        time_left: 0,
        freeze: Freeze::new(board, beam.way, live, targets),
        routes: Routes::new(board, beam.way, live, beam.order),
        anchor,
        ceiling: 0,
        nodes: Vec::new(),
        kept: Vec::new(),
        offers: Vec::new(),
        queues: vec![Vec::new(); beam.strays + 1],
        ranking: Ranking::default(),
        seen: HashCounts::default(),
        niches: HashCounts::default(),
        history: Vec::new(),
        roots: Vec::new(),
        lease: meter.budget().lease(),
    };
    meter.work(cost::PASS_SQUARE.each(board.grid.len()));
    pass.plant(meter).boxed().await?;
    for (done, &leg) in legs.iter().enumerate() {
        pass.time_left = (64 * (legs.len() - done) / legs.len()) as i32;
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
            let (reach, score) = (board.reach(&state), Score::default());
            let node = Node { state, reach, score, link, is_expanded: false, has_waited: false };
            self.lease.push(&mut self.nodes, node)?;
            self.lease.push(&mut self.roots, state)?;
            self.lease
                .push(&mut self.history, Link { parent: link, from: Sq::default(), arrival: 0 })?;
        }
        Ok(())
    }

    async fn follow(&mut self, leg: Leg, meter: &mut Meter<'_>) -> Result<(), Limit> {
        // The nodes on the old anchor come first, and their children set the new ceiling.
        let on_anchor = self.nodes.iter().take_while(|n| n.state.boxes == self.anchor).count();
        self.anchor = self.anchor.moved(leg.from, leg.to);
        self.regrets.pass(leg);
        self.ceiling = i64::MAX;
        self.nodes
            .iter_mut()
            .for_each(|node| node.has_waited = std::mem::take(&mut node.is_expanded));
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
        let Self { board, anchor, beam, tags, regrets, lease, offers, queues, .. } = self;
        let boxes = node.state.boxes;
        let (niche, regret) = (*anchor - boxes).iter().fold((0, 0), |(hash, regret), square| {
            (hash ^ tags[square], regret + regrets.of(square))
        });
        let strays = (boxes - *anchor).count() as usize;
        let mut add = |strays: usize, regret: i32, offer: Offer| {
            let Some(queue) = queues.get_mut(strays) else { return Ok(()) };
            let (priority, tie) = match strays {
                0 => offer.score.key(beam.order),
                _ if offer.score.rank > self.ceiling => return Ok(()),
                _ => {
                    let noise = (i64::from(offer.niche % 256) * beam.noise) / 256;
                    let taste = i64::from(offer.score.distaste) * beam.taste_weight / 64;
                    let bias = noise + taste - beam.hindsight * i64::from(regret);
                    (offer.score.rank + bias, 0)
                }
            };
            if strays == 0 && was_on_anchor {
                self.ceiling = self.ceiling.min(offer.score.rank + beam.margin);
            }
            lease.push(queue, Entry::new(priority, tie, offers.len() as u32))?;
            lease.push(offers, offer)
        };
        let stay = Offer { node: index as u32, play: None, score: node.score, niche };
        // A level that starts solved needs a push, so its root may not wait for the end.
        if node.score.length.pushes > 0 || board.start.boxes != board.goals {
            add(strays, regret, stay)?;
        }
        let movable = if node.has_waited && !was_on_anchor {
            Bits::single(leg.from) & boxes
        } else if strays < beam.lifts_below {
            boxes
        } else {
            (boxes - *anchor).with(leg.from) & boxes
        };
        let movable = movable & board.beside(node.reach);
        if node.is_expanded || movable.is_empty() {
            return Ok(());
        }
        self.routes.enter(node.state, node.reach);
        let climb = if beam.way == Way::Push { beam.height } else { -beam.height };
        let (per_push, per_step) = beam.weights();
        let dislike =
            |square: Sq| (tags[square] >> 8 & 63) as i32 * beam.taste * self.time_left / 64;
        for from in movable.iter() {
            let lifted = match anchor.contains(from) {
                true => (strays + 1, niche ^ tags[from], regret + regrets.of(from)),
                false => (strays, niche, regret),
            };
            for (number, arrival) in (0..).zip(self.routes.of(from)) {
                let (to, length) = (arrival.square, arrival.length);
                let mut tolls = 0;
                if beam.order.is_none() && length.pushes > 0 {
                    let toll = self.tolls.of(arrival.last_push(&board.grid, beam.way));
                    tolls = self.route_tolls[usize::from(arrival.previous)] + toll;
                }
                self.route_tolls[usize::from(number) + 1] = tolls;
                if length.pushes > beam.near && !self.spots.contains(to) {
                    continue;
                }
                let (strays, niche, regret) = match anchor.contains(to) {
                    true => (lifted.0 - 1, lifted.1 ^ tags[to], lifted.2 - regrets.of(to)),
                    false => lifted,
                };
                let rise = self.potential.height(to) - self.potential.height(from);
                let score = Score {
                    length: node.score.length + length,
                    tolls: node.score.tolls + tolls,
                    distaste: node.score.distaste + LEG_DISTASTE + dislike(to) - dislike(from),
                    rank: node.score.rank
                        + per_push * i64::from(length.pushes)
                        + per_step * i64::from(length.moves)
                        + climb * i64::from(rise)
                        + i64::from(tolls),
                };
                let play = Some((from, to, number, board.grid.next(to, arrival.side)));
                meter.work(cost::PASS_ARRIVAL.each(1));
                add(strays, regret, Offer { play, score, niche, ..stay })?;
            }
            meter.work(std::mem::take(&mut self.routes.work));
            meter.checkpoint().await?;
        }
        Ok(())
    }

    /// Keeps the best offers with this many strays, and all different ones with none.
    async fn select(&mut self, strays: usize, meter: &mut Meter<'_>) -> Result<(), Limit> {
        let mut queue = std::mem::take(&mut self.queues[strays]);
        self.ranking.file(&mut queue, strays == 0);
        let room = if strays == 0 { queue.len() } else { self.beam.width.min(queue.len()) };
        let full = self.kept.len() + room;
        self.seen.reset(room, &self.lease)?;
        self.niches.reset(room, &self.lease)?;
        meter.work(cost::PASS_OFFER.each(queue.len()));
        while self.kept.len() < full
            && let Some(place) = self.ranking.pop(&queue)
        {
            meter.work(cost::PASS_PICK.each(1));
            meter.checkpoint().await?;
            let Entry { offer, charged, .. } = queue[place];
            let offer = self.offers[offer as usize];
            let crowd = (u32::BITS - self.niches.count(offer.niche.into()).leading_zeros()) as u8;
            if strays > 0 && crowd > charged {
                queue[place].charged = crowd;
                self.ranking.put_off(
                    &mut queue,
                    place,
                    i64::from(crowd - charged) * self.beam.crowding,
                );
                continue;
            }
            meter.work(cost::PASS_CHILD.once(N));
            let mut node = self.nodes[offer.node as usize];
            if let Some((from, to, _, worker)) = offer.play {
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
            if let Some((from, _, arrival, _)) = offer.play {
                meter.node()?;
                let link = Link { parent: node.link, from, arrival };
                node.link = u32::try_from(self.history.len()).map_err(|_| Limit::Memory)?;
                (node.score, node.is_expanded, node.has_waited) = (offer.score, false, false);
                self.lease.push(&mut self.history, link)?;
            }
            self.niches.add(offer.niche.into());
            self.lease.push(&mut self.kept, node)?;
        }
        queue.clear();
        self.queues[strays] = queue;
        Ok(())
    }

    /// The best node that completes a solution.
    fn finish(&self) -> Option<u32> {
        let (board, start) = (self.board, self.board.start.worker);
        let arrived = self.nodes.iter().filter(|node| {
            node.state.boxes == self.anchor
                && (self.beam.way == Way::Push || node.reach.contains(start))
        });
        let best = arrived.min_by_key(|node| {
            let mut score = node.score;
            if self.beam.way == Way::Pull && self.beam.order.is_some() {
                let walk = |_, steps| score.length.moves += steps;
                board.ripple(node.state.worker, node.reach, Bits::single(start), walk);
            }
            score.key(self.beam.order)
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
