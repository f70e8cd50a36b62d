//! One pass of beam search by single pushes, which counts every step of the worker.
//!
//! Stage by stage it keeps the most promising positions with as many pushes as the solution has
//! there, and the solution's own, the anchor. A position with the boxes of any anchor can join the
//! solution, and is an improvement if the whole is then shorter. A stage costs one wave of walking
//! for each position, so this is far cheaper than a [pass by legs](super::pass) that counts steps.

use crate::board::{Bits, Board, Dir, PerSquare, Sq};
use crate::bound::Potential;
use crate::deadlock::Freeze;
use crate::moves::{Order, Push, Solution};
use crate::outcome::Limit;
use crate::runtime::{Lease, Meter, cost, mix_words};

/// What a step, a unit of the potential, a box off the goals, and a box astray from the anchor add
/// to a position's rank.
const STEP: i32 = 8;
const HEIGHT: i32 = 6 * STEP;
const UNPLACED: i32 = 5 * STEP;
const STRAY: i32 = 2 * STEP;
/// How far a rank may exceed the anchor's.
const MARGIN: i32 = 100 * STEP;
/// The most slots for positions seen. Older ones are overwritten, which only costs time.
const MAX_SEEN: usize = 1 << 16;

/// The shape of one pass.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    /// The positions kept at each stage.
    width: usize,
    /// The steps that a push is charged on top of its own.
    surcharge: u32,
}

impl Shape {
    pub fn new(width: usize, order: Order) -> Self {
        Self { width, surcharge: if order == Order::PushesFirst { 8 } else { 0 } }
    }
}

#[derive(Clone, Copy)]
struct Node<const N: usize> {
    boxes: Bits<N>,
    worker: Sq,
    /// Of the boxes alone.
    hash: u64,
    cost: u32,
    /// What the boxes add to the rank.
    outlook: i32,
    /// Its entry in the history.
    link: u32,
}

/// The solution's position after some pushes.
struct Anchor<const N: usize> {
    node: Node<N>,
    /// Where the worker stands for the next push, and the cost from there to the end.
    stand: Option<Sq>,
    rest: u32,
    /// An earlier anchor in the same slot of the index, or 0.
    earlier: u32,
}

/// A way to finish: from an entry of the history, go on as the solution does from an anchor.
#[derive(Clone, Copy)]
struct Join {
    total: u32,
    link: u32,
    anchor: u32,
}

/// How a position was reached from an earlier entry of the history.
#[derive(Clone, Copy)]
enum Link {
    Start,
    Push(u32, Push),
    /// By the solution's pushes between two anchors.
    Follow(u32, u32, u32),
}

/// A child of a node of the beam.
#[derive(Clone, Copy)]
struct Offer {
    node: u32,
    cost: u32,
    push: Push,
}

/// Puts the least `count` of `ranks` in order. Not generic, so that it is compiled once.
fn sort_first(ranks: &mut [i64], count: usize) {
    if count < ranks.len() {
        ranks.select_nth_unstable(count);
    }
    let end = count.min(ranks.len());
    ranks[..end].sort_unstable();
}

struct Pass<'a, const N: usize> {
    board: &'a Board<N>,
    shape: Shape,
    freeze: Freeze<N>,
    /// What a box on each square adds to the hash and to the outlook.
    squares: PerSquare<(u64, i32)>,
    anchors: Vec<Anchor<N>>,
    /// By hash, the last anchor in each slot, or 0.
    index: Vec<u32>,
    /// By hash, part of the hash and the least cost of a position that was kept.
    seen: Vec<(u32, u32)>,
    /// The best join that the anchor takes up at each stage, and the best of those so far.
    joins: Vec<Join>,
    best: Join,
    history: Vec<Link>,
    offers: Vec<Offer>,
    /// Each offer's rank, and below it its place in `offers`.
    ranks: Vec<i64>,
    lease: Lease,
}

/// The pushes of a solution that costs less than `solution`, if the pass finds one.
pub(super) async fn shorten_walks<const N: usize>(
    board: &Board<N>,
    potential: &Potential,
    solution: &Solution,
    shape: Shape,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Push>>, Limit> {
    let (stages, lease) = (solution.pushes.len(), meter.budget().lease());
    let total = solution.steps.len() as u32 + shape.surcharge * stages as u32;
    let given = Join { total, link: 0, anchor: 0 };
    let square = |square: Sq| {
        let unplaced = i32::from(!board.goals.contains(square));
        let height = potential.height(square).min(u16::MAX.into());
        (
            mix_words(1, &[square.into()]),
            (HEIGHT + STEP * shape.surcharge as i32) * height + UNPLACED * unplaced,
        )
    };
    let mut pass = Pass {
        board,
        shape,
        freeze: Freeze::forward(board),
        squares: board.grid.squares().map(square).collect(),
        anchors: Vec::new(),
        index: lease.filled((16 * stages).next_power_of_two(), 0)?,
        seen: lease.filled((2 * stages * shape.width).next_power_of_two().min(MAX_SEEN), (0, 0))?,
        joins: lease.filled(stages + 1, given)?,
        best: given,
        history: vec![Link::Start],
        offers: Vec::new(),
        ranks: Vec::new(),
        lease,
    };
    pass.list_anchors(solution)?;
    meter.work(cost::HEIGHT.each(board.grid.len() + solution.steps.len()));

    let (mut beam, mut next) = (vec![pass.anchors[0].node], Vec::new());
    for stage in 1..=stages {
        pass.offers.clear();
        pass.ranks.clear();
        for (index, node) in (0..).zip(&beam) {
            meter.checkpoint().await?;
            meter.work(pass.expand(index, node, stage)?);
        }
        meter.work(pass.select(&beam, &mut next, stage)?);
        std::mem::swap(&mut beam, &mut next);
    }
    Ok((pass.best.total < total).then(|| trace(&pass.history, beam[0].link, &solution.pushes)))
}

impl<const N: usize> Pass<'_, N> {
    fn list_anchors(&mut self, solution: &Solution) -> Result<(), Limit> {
        let (grid, boxes) = (&self.board.grid, self.board.start.boxes);
        let mut node = Node { boxes, worker: grid.worker, hash: 0, cost: 0, outlook: 0, link: 0 };
        let (mut worker, mut cost) = (grid.worker, 0);
        self.lease.reserve(&mut self.anchors, solution.pushes.len() + 1)?;
        for &dir in &solution.steps {
            let from = grid.next(worker, dir);
            if node.boxes.contains(from) {
                let rest = self.best.total - cost;
                self.anchors.push(Anchor { node, stand: Some(worker), rest, earlier: 0 });
                cost += self.shape.surcharge;
                node = self.child(&node, Push { from, dir }, cost + 1);
            }
            (worker, cost) = (from, cost + 1);
        }
        self.anchors.push(Anchor { node, stand: None, rest: 0, earlier: 0 });
        for (number, anchor) in (0..).zip(&mut self.anchors) {
            let slot = anchor.node.hash as usize & (self.index.len() - 1);
            anchor.earlier = std::mem::replace(&mut self.index[slot], number);
        }
        Ok(())
    }

    #[inline]
    fn child(&self, node: &Node<N>, Push { from, dir }: Push, cost: u32) -> Node<N> {
        let to = self.board.grid.next(from, dir);
        let (left, entered) = (self.squares[from], self.squares[to]);
        let (hash, outlook) = (node.hash ^ left.0 ^ entered.0, node.outlook + entered.1 - left.1);
        Node { boxes: node.boxes.moved(from, to), worker: from, hash, cost, outlook, ..*node }
    }

    /// The anchor of `stage`, at the cost that the best join gives it.
    #[inline]
    fn anchor(&self, stage: usize) -> Node<N> {
        let (node, saved) = (self.anchors[stage].node, self.joins[0].total - self.best.total);
        Node { cost: node.cost.saturating_sub(saved), ..node }
    }

    /// Offers every push of `node` for `stage`. Returns the work.
    fn expand(&mut self, index: u32, node: &Node<N>, stage: usize) -> Result<u64, Limit> {
        let (board, anchor) = (self.board, self.anchor(stage));
        let ceiling = STEP * anchor.cost as i32 + anchor.outlook + MARGIN;
        let (free, room) = (board.floor - node.boxes, board.live - node.boxes);
        let stands = Dir::each(
            #[inline(always)]
            |dir| {
                board.shift(node.boxes & board.shift(room, dir.opposite()), dir.opposite()) & free
            },
        );
        let strays = (node.boxes - anchor.boxes).count() as i32;
        self.lease.reserve(&mut self.offers, 4 * board.grid.boxes.len())?;
        self.lease.reserve(&mut self.ranks, 4 * board.grid.boxes.len())?;
        self.lease.reserve(&mut self.history, 4 * board.grid.boxes.len())?;
        let mut pushes = 0;
        let looked = board.ripple(node.worker, free, Bits::union(stands), |stand, steps| {
            for dir in Dir::ALL.into_iter().filter(|&dir| stands[dir as usize].contains(stand)) {
                let from = board.grid.next(stand, dir);
                let (to, push) = (board.grid.next(from, dir), Push { from, dir });
                let (left, entered) = (self.squares[from], self.squares[to]);
                let cost = node.cost + steps + 1 + self.shape.surcharge;
                let slot = (node.hash ^ left.0 ^ entered.0) as usize & (self.index.len() - 1);
                if self.index[slot] != 0 {
                    self.join(self.index[slot], &self.child(node, push, cost), push, stage);
                }
                let is_anchored = |square| i32::from(anchor.boxes.contains(square));
                let strays = strays + is_anchored(from) - is_anchored(to);
                let outlook = node.outlook + entered.1 - left.1;
                let rank = STEP * cost as i32 + outlook + STRAY * strays;
                if rank <= ceiling {
                    self.ranks.push(i64::from(rank) << 32 | self.offers.len() as i64);
                    self.offers.push(Offer { node: index, cost, push });
                }
                pushes += 1;
            }
        });
        Ok(cost::RIPPLE.times(N, looked as usize + 8) + cost::WALK_OFFER.each(pushes))
    }

    /// Notes where `child`, which `push` has just made, can join the anchors of one slot.
    #[inline(never)]
    fn join(&mut self, mut number: u32, child: &Node<N>, push: Push, stage: usize) {
        let mut link = None;
        while number != 0 {
            let Anchor { ref node, stand, rest, earlier } = self.anchors[number as usize];
            // Only once it has made the anchor's next push does the worker stand as the solution's.
            let due = (number as usize + 1).clamp(stage, self.joins.len() - 1);
            let to_beat = self.best.total.min(self.joins[due].total);
            if node.hash == child.hash && child.cost + rest < to_beat && node.boxes == child.boxes {
                let (free, mut walk) = (self.board.floor - child.boxes, None);
                let stand = Bits::single(stand.unwrap_or(child.worker));
                self.board.ripple(child.worker, free, stand, |_, steps| walk = Some(steps));
                let total = walk.map_or(u32::MAX, |walk| child.cost + walk + rest);
                if total < to_beat {
                    let link = *link.get_or_insert_with(|| {
                        self.history.push(Link::Push(child.link, push));
                        self.history.len() as u32 - 1
                    });
                    self.joins[due] = Join { total, link, anchor: number };
                }
            }
            number = earlier;
        }
    }

    /// Fills `next` with the anchor of `stage` and the best offers. Returns the work.
    fn select(
        &mut self,
        beam: &[Node<N>],
        next: &mut Vec<Node<N>>,
        stage: usize,
    ) -> Result<u64, Limit> {
        if self.joins[stage].total < self.best.total {
            self.best = self.joins[stage];
        }
        next.clear();
        self.lease.reserve(next, self.shape.width)?;
        self.lease.reserve(&mut self.history, self.shape.width)?;
        let anchor = Node { link: self.history.len() as u32, ..self.anchor(stage) };
        self.history.push(Link::Follow(self.best.link, self.best.anchor, stage as u32));
        self.is_new(&anchor);
        next.push(anchor);
        let (mut tried, batch) = (0, 2 * self.shape.width);
        while next.len() < self.shape.width && tried < self.ranks.len() {
            if tried % batch == 0 {
                sort_first(&mut self.ranks[tried..], batch);
            }
            let Offer { node, cost, push } = self.offers[self.ranks[tried] as u32 as usize];
            tried += 1;
            let child = self.child(&beam[node as usize], push, cost);
            let to = self.board.grid.next(push.from, push.dir);
            if self.is_new(&child) && !self.freeze.is_dead_after(self.board, child.boxes, to) {
                next.push(Node { link: self.history.len() as u32, ..child });
                self.history.push(Link::Push(child.link, push));
            }
        }
        Ok(cost::WALK_PICK.times(N, tried))
    }

    /// Notes a position, and says whether it was not kept before at as low a cost.
    #[inline]
    fn is_new(&mut self, node: &Node<N>) -> bool {
        let hash = node.hash ^ self.squares[node.worker].0.rotate_left(17);
        let (slot, check) = (hash as usize & (self.seen.len() - 1), (hash >> 32) as u32);
        let is_new = self.seen[slot].0 != check || node.cost < self.seen[slot].1;
        if is_new {
            self.seen[slot] = (check, node.cost);
        }
        is_new
    }
}

/// The pushes that lead to an entry of the history. `given` are the solution's.
fn trace(history: &[Link], mut link: u32, given: &[Push]) -> Vec<Push> {
    let mut pushes = Vec::new();
    loop {
        link = match history[link as usize] {
            Link::Start => break,
            Link::Push(parent, push) => {
                pushes.push(push);
                parent
            }
            Link::Follow(parent, from, to) => {
                pushes.extend(given[from as usize..to as usize].iter().rev());
                parent
            }
        };
    }
    pushes.reverse();
    pushes
}
