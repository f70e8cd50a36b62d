//! A greedy search by single pushes, for which boxes may outnumber the goals.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::judge::region;
use crate::board::{Dir, FAR, Grid, PerSquare, ShortestPaths, SparseBoard, Sq};
use crate::moves::Push;
use crate::outcome::Limit;
use crate::runtime::{Lease, Meter, Rng, cost, mix_words};
use crate::store::Arena;

/// The pushes that a box is taken to need once it cannot reach the goal that it was matched with.
const ASTRAY: u32 = 1000;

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
    /// The part's goals, and then the level's others that a spare box might go to.
    goals: Vec<Sq>,
    /// For each of those, the pushes to it from each square.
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
        let has_spare = part.boxes.len() > part.goals.len();
        let is_other =
            |goal: &&Sq| has_spare && part.is_floor(**goal) && !part.goals.contains(goal);
        let goals =
            Vec::from_iter(part.goals.iter().chain(whole.goals.iter().filter(is_other)).copied());
        lease.claim(2 * part.len() * goals.len())?;
        let mut distances = Vec::new();
        for &goal in &goals {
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
            goals,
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

    /// Where the boxes might end: on the goals, and the spare ones where they are or on other goals
    /// of the level. Each `round` suggests something else.
    pub fn suggest(&mut self, round: u32) -> Vec<Sq> {
        let boxes =
            if round.is_multiple_of(2) { self.newest().0 } else { &self.part.boxes }.to_vec();
        let (own, noise) = (self.part.goals.len(), round / 4 % 8);
        let mut matched = vec![None; boxes.len()];
        self.match_nearest(&boxes, &mut matched, 0..own, noise);
        self.complete(&boxes, &mut matched);
        if round % 2 == 1 {
            self.match_nearest(&boxes, &mut matched, own..self.goals.len(), noise);
        }
        let mut ends = self.part.goals.clone();
        for (&square, goal) in boxes.iter().zip(matched) {
            let may_stay = round % 4 == 3 && !self.whole.is_goal[square] && self.rng.below(2) == 0;
            match goal {
                Some(goal) if goal < own => {}
                Some(goal) if !may_stay => ends.push(self.goals[goal]),
                _ => ends.push(square),
            }
        }
        ends
    }

    /// Gives `goals` to boxes that have none, the nearest pairs first. Distances are blurred by up
    /// to `noise`.
    fn match_nearest(
        &mut self,
        boxes: &[Sq],
        matched: &mut [Option<usize>],
        goals: Range<usize>,
        noise: u32,
    ) {
        let (mut pairs, mut left) = (BinaryHeap::new(), goals.len());
        for goal in goals {
            for (place, &square) in boxes.iter().enumerate() {
                let distance = self.distances[goal][square];
                if distance != FAR && matched[place].is_none() {
                    let blur = if distance > 0 && noise > 0 { self.rng.below(noise) } else { 0 };
                    let distance = u64::from(distance) + u64::from(blur);
                    pairs.push(Reverse(distance << 32 | (goal << 16 | place) as u64));
                }
            }
        }
        let mut is_filled = vec![false; self.goals.len()];
        while let Some(Reverse(pair)) = pairs.pop().filter(|_| left > 0) {
            let (goal, place) = (usize::from((pair >> 16) as u16), usize::from(pair as u16));
            if matched[place].is_none() && !is_filled[goal] {
                (matched[place], is_filled[goal], left) = (Some(goal), true, left - 1);
            }
        }
    }

    /// Finds a box for each of the part's goals that has none, by augmenting paths. If it fails, no
    /// matching can fill them all.
    fn complete(&self, boxes: &[Sq], matched: &mut [Option<usize>]) -> bool {
        (0..self.part.goals.len()).all(|empty| {
            if matched.contains(&Some(empty)) {
                return true;
            }
            // For each box reached, the goal that would take it and the box that this goal gives up.
            let (mut taken_by, mut open) = (vec![None; boxes.len()], vec![(empty, None)]);
            while let Some((goal, given_up)) = open.pop() {
                for place in 0..boxes.len() {
                    if taken_by[place].is_some() || self.distances[goal][boxes[place]] == FAR {
                        continue;
                    }
                    taken_by[place] = Some((goal, given_up));
                    let Some(other) = matched[place] else {
                        let mut next = Some(place);
                        while let Some((place, (goal, given_up))) =
                            next.and_then(|it| Some((it, taken_by[it]?)))
                        {
                            (matched[place], next) = (Some(goal), given_up);
                        }
                        return true;
                    };
                    open.push((other, Some(place)));
                }
            }
            false
        })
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
        let node = Node { parent, push, worker };
        let Some(key) = self.key_if_new(&boxes, worker) else { return Ok(Step::Went) };
        let mut goals = vec![None; boxes.len()];
        self.match_nearest(&boxes, &mut goals, 0..part.goals.len(), 0);
        meter.work(cost::WAVE_SQUARE.each(boxes.len() * part.goals.len()));
        if !self.complete(&boxes, &mut goals) {
            return Ok(if self.nodes.is_empty() { Step::Exhausted } else { Step::Went });
        }
        meter.node()?;
        self.lease.reserve(&mut self.boxes, boxes.len())?;
        self.lease.reserve(&mut self.nodes, 1)?;
        self.keys.insert(&key, &self.lease)?;
        self.boxes.extend(&boxes);
        self.nodes.push(node);

        let pushes = |goal: Option<usize>, square: Sq| {
            goal.map_or(0, |it| u32::from(self.distances[it][square]).min(ASTRAY))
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

    /// The key for a position, unless it is stored already.
    fn key_if_new(&self, boxes: &[Sq], worker: Sq) -> Option<u128> {
        let hash = boxes.iter().fold(worker.into(), |hash, &it| mix_words(hash, &[it.into()]));
        let mut key = u128::from(hash);
        while let Some(other) = self.keys.find(&key).map(|other| other as usize) {
            if self.boxes_of(other) == boxes && self.nodes[other].worker == worker {
                return None;
            }
            key += 1 << 64;
        }
        Some(key)
    }
}
