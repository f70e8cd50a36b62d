//! Choosing the nodes to keep at one line.

use super::super::beam::{Beam, FINE, Helpers};
use super::super::lines::Move;
use super::offers::Offer;
use super::ranking::Ranking;
use super::{NONE, Node, Pass};
use crate::board::{Bits, Sq};
use crate::runtime::cost;

/// The nodes that are dealt with between two checkpoints.
const BATCH: usize = 128;

/// How much worse an offer may rank than all that its tier kept at the last line.
const SLACK: i32 = 32;

/// The offers with one number of strays.
pub(super) struct Tier {
    pub ranking: Ranking,
    /// The nodes that it may keep at each line, how many of those are left, and the worst rank kept.
    pub width: usize,
    room: usize,
    worst: i32,
}

impl Tier {
    /// One for each number of strays, from none on.
    pub fn of(beam: &Beam) -> Vec<Self> {
        let next = |share: &usize| Some(share * beam.thinning / 8);
        let shares = std::iter::successors(Some(1 << 12), next).take(beam.strays);
        let total: usize = shares.clone().sum();
        let widths = shares.map(|share| (beam.width * share).div_ceil(total));
        let tier = |width| Self {
            ranking: Ranking::new(beam.margin),
            width,
            room: width,
            worst: beam.margin,
        };
        // The first holds the anchor's boxes with the worker elsewhere, of which there are few.
        std::iter::once(2 + beam.width / 8).chain(widths).map(tier).collect()
    }

    /// Begins on a new line. The ceiling follows what a full tier keeps, so that few offers are filed in vain.
    pub fn begin(&mut self, beam: &Beam) {
        let worst = if self.room == 0 { self.worst } else { self.ranking.ceiling + SLACK };
        self.ranking.clear((worst + SLACK).min(beam.margin));
        (self.room, self.worst) = (self.width, i32::MIN);
    }
}

/// Some boxes of a node, whose moves are to be offered.
pub(super) struct Job<const N: usize> {
    pub node: usize,
    pub movable: Bits<N>,
    /// The move that has just made the node. All that would only make it longer have been offered.
    pub last: Option<Move>,
}

impl<const N: usize> Pass<'_, N> {
    /// Does a batch of the work at this line, and returns whether there may be more. First the
    /// `waiting` nodes are `offered`, and then each tier in turn keeps its best offer.
    #[inline(always)]
    pub(super) fn work_on(&mut self, offered: &mut usize, waiting: usize) -> bool {
        let (mut tier, mut idle) = (0, 0);
        for _ in 0..BATCH {
            let job = if *offered < waiting {
                *offered += 1;
                self.wait(*offered % waiting)
            } else if idle < self.tiers.len() {
                tier = if tier == 0 { self.tiers.len() } else { tier } - 1;
                let kept = self.keep(tier);
                idle = if kept.is_some() { 0 } else { idle + 1 };
                kept.and_then(|(node, last)| Some(self.job_after(node, last?)))
            } else {
                return false;
            };
            // With only this one call, the kernel stays small.
            if let Some(job) = job.filter(|job| !job.movable.is_empty()) {
                self.offer_moves(job);
            }
        }
        true
    }

    /// Offers a node of the last line again. Only the box of the new line has anything new to offer.
    #[inline(always)]
    fn wait(&mut self, index: usize) -> Option<Job<N>> {
        let (node, anchor) = (&self.nodes[index], &self.nodes[0]);
        let (boxes, is_root) = (node.boxes, node.link == NONE);
        if index == 0 {
            return Some(self.job_after(0, self.line));
        } else if node.strays == 0 && !is_root && self.is_at(anchor, node.worker) {
            self.replace(0, *node);
            return None;
        }
        // A level that starts solved needs a push, so its root may not wait for the end.
        if !is_root || self.slope.sources != self.slope.targets {
            let outlook = node.cost + node.outlook + self.homing(node.worker);
            self.offer(node.strays.into(), outlook, Offer::stay(index, node.niche));
        }
        let movable = if is_root { boxes } else { Bits::single(self.line.from) & boxes };
        Some(Job { node: index, movable, last: None })
    }

    /// The boxes that may move in a node that `last` has just made.
    #[inline(always)]
    fn job_after(&self, index: usize, last: Move) -> Job<N> {
        let (node, anchor, board, beam) =
            (&self.nodes[index], self.nodes[0].boxes, self.board, self.beam);
        let mut movable =
            if node.strays == 0 && beam.lifts { node.boxes } else { node.boxes ^ anchor };
        movable |= board.beside(match beam.helpers {
            Helpers::None => Bits::EMPTY,
            Helpers::BesideWorker => Bits::single(node.worker),
            Helpers::BesideGaps => anchor - node.boxes,
            Helpers::BesideGapsOrStrays => movable,
        });
        // Following the solution changes little for most boxes, whose moves were offered before.
        if last == self.line {
            movable &= self.due;
        }
        Job { node: index, movable: movable & node.boxes, last: Some(last) }
    }

    /// Keeps the best offer of a tier, if it has one and room for it. Returns its node and its move.
    #[inline(always)]
    fn keep(&mut self, number: usize) -> Option<(usize, Option<Move>)> {
        while self.tiers[number].room > 0 {
            let (ranking, offers) = (&mut self.tiers[number].ranking, &mut self.offers);
            let (rank, place) = ranking.pop(|offer| offers[offer as usize].next)?;
            let offer = &mut offers[place as usize];
            let slot = (offer.niche as usize >> 1) & (self.crowds.len() - 1);
            let crowd = (u8::BITS - self.crowds[slot].leading_zeros()) as u8;
            self.work += cost::PASS_PICK.each(1);
            if number > 0 && crowd > offer.charged {
                let rank = rank + i32::from(crowd - offer.charged) * self.beam.crowding;
                if rank <= ranking.ceiling {
                    (offer.charged, offer.next) = (crowd, ranking.file(rank, place));
                }
                continue;
            }
            let offer = *offer;
            let index = match offer.play {
                None => Some(offer.node as usize).filter(|&index| !self.nodes[index].is_kept),
                Some(play) => self.build(offer, play),
            };
            if let Some(index) = index {
                self.nodes[index].is_kept = true;
                self.crowds[slot] = self.crowds[slot].saturating_add(1);
                let tier = &mut self.tiers[number];
                (tier.room, tier.worst) = (tier.room - 1, tier.worst.max(rank));
                return Some((index, offer.play));
            }
        }
        None
    }

    /// Makes the position of an offer. Returns its node, if that is new or now ranks better.
    #[inline(always)]
    fn build(&mut self, offer: Offer, play: Move) -> Option<usize> {
        let (board, parent) = (self.board, &self.nodes[offer.node as usize]);
        let (left, entered) = (self.cells[play.from], self.cells[play.to]);
        let link = (parent.link, play);
        let mut node = Node {
            boxes: parent.boxes.moved(play.from, play.to),
            reach: Bits::EMPTY,
            hash: parent.hash ^ left.tag ^ entered.tag,
            niche: offer.niche,
            outlook: parent.outlook + entered.value - left.value,
            cost: parent.cost + offer.cost + self.distaste(play),
            pushes: parent.pushes + if self.beam.is_strict { offer.pushes.into() } else { 0 },
            link: self.history.len() as u32,
            worker: play.worker(&board.grid, self.beam.way),
            strays: parent.strays + u8::from(left.anchored != 0) - u8::from(entered.anchored != 0),
            is_kept: false,
        };
        self.work += cost::PASS_LOOKUP.once(N);
        let mut slot = self.slot(node.hash, node.worker);
        while let Some(old) = self.nodes.get(self.seen[slot] as usize) {
            if old.hash == node.hash
                && old.boxes == node.boxes
                && old.link != NONE
                && self.is_at(old, node.worker)
            {
                let (index, gain) = (self.seen[slot] as usize, old.cost - node.cost);
                self.replace(index, node).then(|| self.history.push(link))?;
                return (gain >= 1 << (FINE - 1)).then_some(index);
            }
            slot = (slot + 1) & (self.seen.len() - 1);
        }
        self.work += cost::PASS_CHILD.once(N);
        if self.slope.freeze.is_dead_after(board, node.boxes, play.to) {
            return None;
        }
        node.reach = self.reach(node.boxes, node.worker);
        self.seen[slot] = self.nodes.len() as u32;
        self.nodes.push(node);
        self.history.push(link);
        Some(self.nodes.len() - 1)
    }

    /// Gives a node the way of `rival`, which has the same position, if that is cheaper.
    #[inline(always)]
    fn replace(&mut self, index: usize, rival: Node<N>) -> bool {
        let node = &mut self.nodes[index];
        let is_cheaper = (rival.pushes, rival.cost) < (node.pushes, node.cost);
        if is_cheaper {
            (node.pushes, node.cost, node.link) = (rival.pushes, rival.cost, rival.link);
            self.has_gained |= index == 0;
        }
        is_cheaper
    }

    /// Whether a worker on this square is as good as the node's.
    #[inline(always)]
    fn is_at(&self, node: &Node<N>, worker: Sq) -> bool {
        if self.beam.step == 0 { node.reach.contains(worker) } else { node.worker == worker }
    }
}
