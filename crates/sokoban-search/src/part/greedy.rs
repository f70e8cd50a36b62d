//! A greedy search by single pushes, for which boxes may outnumber the goals.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::judge::region;
use crate::board::{Dir, FAR, Grid, PerSquare, ShortestPaths, SparseBoard, Sq};
use crate::moves::Push;
use crate::outcome::Limit;
use crate::runtime::{Lease, Meter, Rng, cost, mix_words};
use crate::store::Arena;

/// What a goal that is left without a box counts as, in pushes.
const UNMATCHED: u32 = 1000;

struct Node {
    parent: u32,
    /// The push that led here.
    push: Push,
    /// The least square of the worker's region.
    worker: Sq,
}

pub(super) struct Greedy<'a> {
    /// The boxes that may move, the goals to fill, and the floor that the other boxes leave.
    part: &'a Grid,
    /// The whole level, for the squares on which a box is lost.
    whole: SparseBoard,
    /// For each goal, the pushes to it from each square.
    distances: Vec<PerSquare<u16>>,
    nodes: Vec<Node>,
    /// The boxes of one node after another, each node's in rising order.
    boxes: Vec<Sq>,
    /// A key for each node: a hash, and how many other nodes had it before.
    keys: Arena<u128>,
    /// Pushes to try: an estimate of the pushes left, the node, the box's place in it, the direction.
    open: BinaryHeap<Reverse<(u32, u32, u16, u8)>>,
    rng: Rng,
    lease: Lease,
}

/// What one step of the search came to.
pub(super) enum Step {
    Went,
    /// The newest node has every goal filled.
    Filled,
    /// Every position has been seen.
    Exhausted,
}

impl<'a> Greedy<'a> {
    pub async fn new(part: &'a Grid, whole: &Grid, meter: &mut Meter<'_>) -> Result<Self, Limit> {
        let (lease, mut wave) = (meter.budget().lease(), ShortestPaths::new(part));
        lease.claim(2 * part.len() * part.goals.len())?;
        let mut distances = Vec::new();
        for &goal in &part.goals {
            let pull =
                |square, dir| part.is_floor(part.next(part.next(square, dir), dir)).then_some(1);
            wave.spread(part, [goal], pull, |_, _| false);
            distances.push(wave.distance.clone());
            meter.work(cost::WAVE_SQUARE.each(wave.take_visits()));
            meter.checkpoint().await?;
        }
        Ok(Self {
            part,
            whole: SparseBoard::new(whole.clone()),
            distances,
            nodes: Vec::new(),
            boxes: Vec::new(),
            keys: Arena::default(),
            open: BinaryHeap::new(),
            rng: Rng::new(0),
            lease,
        })
    }

    fn boxes_of(&self, node: usize) -> &[Sq] {
        &self.boxes[node * self.part.boxes.len()..][..self.part.boxes.len()]
    }

    /// The boxes and the worker of the newest node.
    pub fn newest(&self) -> (&[Sq], Sq) {
        let node = self.nodes.len() - 1;
        (self.boxes_of(node), self.nodes[node].worker)
    }

    /// The pushes that lead there.
    pub fn way(&self) -> Vec<Push> {
        let (mut node, mut pushes) = (self.nodes.len() - 1, Vec::new());
        while node > 0 {
            pushes.push(self.nodes[node].push);
            node = self.nodes[node].parent as usize;
        }
        pushes.reverse();
        pushes
    }

    /// Where the boxes might end: on the goals, and the spare ones as in the newest node.
    pub fn suggest(&mut self, noise: u32) -> Vec<Sq> {
        let boxes = self.newest().0.to_vec();
        let goals = self.matching(&boxes, noise);
        let spare = boxes.iter().zip(goals).filter(|(_, goal)| goal.is_none());
        self.part.goals.iter().chain(spare.map(|(square, _)| square)).copied().collect()
    }

    /// Gives each goal a box, the nearest pairs first. Distances are blurred by up to `noise`.
    fn matching(&mut self, boxes: &[Sq], noise: u32) -> Vec<Option<usize>> {
        let mut pairs = BinaryHeap::new();
        for (goal, distances) in self.distances.iter().enumerate() {
            for (place, &square) in boxes.iter().enumerate() {
                let distance = u64::from(distances[square]);
                let blur = if distance > 0 && noise > 0 { self.rng.below(noise) } else { 0 };
                pairs.push(!((distance + u64::from(blur)) << 32 | (goal << 16 | place) as u64));
            }
        }
        let (mut goals, mut is_filled) =
            (vec![None; boxes.len()], vec![false; self.distances.len()]);
        let mut left = is_filled.len();
        while let Some(pair) = pairs.pop().filter(|_| left > 0) {
            let (goal, place) = (usize::from((!pair >> 16) as u16), usize::from(!pair as u16));
            if goals[place].is_none() && !is_filled[goal] {
                (goals[place], is_filled[goal], left) = (Some(goal), true, left - 1);
            }
        }
        goals
    }

    /// Tries the most promising push. The first step takes the start instead.
    pub fn step(&mut self, meter: &mut Meter<'_>) -> Result<Step, Limit> {
        let part = self.part;
        let (mut boxes, parent, push) = match self.open.pop() {
            Some(Reverse((_, parent, place, dir))) => {
                let (mut boxes, dir) =
                    (self.boxes_of(parent as usize).to_vec(), Dir::from_index(dir.into()));
                let from = boxes[usize::from(place)];
                boxes[usize::from(place)] = part.next(from, dir);
                (boxes, parent, Push { from, dir })
            }
            None if self.nodes.is_empty() => {
                (part.boxes.clone(), 0, Push { from: part.worker, dir: Dir::Left })
            }
            None => return Ok(Step::Exhausted),
        };
        boxes.sort_unstable();
        meter.work(cost::WAVE_SQUARE.each(8 + part.len() / 3));
        let is_lost = |square: &Sq| !self.whole.is_goal[*square];
        if !self.nodes.is_empty() && self.whole.grid.frozen(&boxes).iter().any(is_lost) {
            return Ok(Step::Went);
        }
        let reach = region(part, &boxes, push.from);
        let worker = part.squares().find(|&square| reach[square]).unwrap_or(push.from);
        if !self.store(&boxes, Node { parent, push, worker }, meter)? {
            return Ok(Step::Went);
        }

        let goals = self.matching(&boxes, 0);
        meter.work(cost::WAVE_SQUARE.each(boxes.len() * part.goals.len()));
        let pushes =
            |goal: Option<usize>, square: Sq| match goal.map(|it| self.distances[it][square]) {
                Some(FAR) => UNMATCHED,
                distance => distance.map_or(0, u32::from),
            };
        let total: u32 =
            goals.iter().zip(&boxes).map(|(&goal, &square)| pushes(goal, square)).sum();
        for (place, (&goal, &from)) in goals.iter().zip(&boxes).enumerate() {
            for dir in Dir::ALL {
                let to = part.next(from, dir);
                let is_free = part.is_floor(to) && boxes.binary_search(&to).is_err();
                if is_free && self.whole.live[to] && reach[part.next(from, dir.opposite())] {
                    // Without a price, spare boxes would be pushed about before all else.
                    let left =
                        total - pushes(goal, from) + pushes(goal, to) + u32::from(goal.is_none());
                    // Of equals, the oldest comes first, which keeps the way short.
                    let entry =
                        Reverse((left, self.nodes.len() as u32 - 1, place as u16, dir as u8));
                    self.lease.push_heap(&mut self.open, entry)?;
                }
            }
        }
        Ok(if total == 0 { Step::Filled } else { Step::Went })
    }

    /// Adds a node, unless it is there already.
    fn store(&mut self, boxes: &[Sq], node: Node, meter: &mut Meter<'_>) -> Result<bool, Limit> {
        let hash = boxes.iter().fold(node.worker.into(), |hash, &it| mix_words(hash, &[it.into()]));
        let mut key = u128::from(hash);
        while let Some(other) = self.keys.find(&key).map(|other| other as usize) {
            if self.boxes_of(other) == boxes && self.nodes[other].worker == node.worker {
                return Ok(false);
            }
            key += 1 << 64;
        }
        meter.node()?;
        self.lease.reserve(&mut self.boxes, boxes.len())?;
        self.lease.reserve(&mut self.nodes, 1)?;
        self.keys.insert(&key, &self.lease)?;
        self.boxes.extend(boxes);
        self.nodes.push(node);
        Ok(true)
    }
}
