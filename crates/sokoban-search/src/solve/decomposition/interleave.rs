//! A search of the real level in which each part keeps to its known layouts.
//!
//! Moves wait in buckets, by how much they would leave to do. A sweep takes one from each bucket
//! in falling order, which makes a dive of it, and the next sweep begins a little way back.

use std::cmp::Reverse;

use super::layouts::{Layouts, Tagged, hash, key};
use super::parts::Parts;
use super::survey::{Ground, Survey};
use super::trail::{Trail, play};
use crate::board::{Sq, Way};
use crate::moves::Push;
use crate::outcome::Limit;
use crate::runtime::{Lease, Meter, Rng, cost};
use crate::store::{Arena, Buckets};

/// A part of up to this many boxes is mostly a door, and may make any detour.
const DOOR_BOXES: usize = 4;

/// An unfinished part that the worker cannot walk up to counts as this many corrals.
const CUT_OFF_CORRALS: u32 = 2;

/// In choosing the best position, a corral counts as this many pushes to go.
const CORRAL_PUSHES: u32 = 3;

/// A move from the node with this number. The root has none.
type Edge = Option<(u32, Push)>;

pub(super) struct Interleaving<'a> {
    ground: &'a dyn Ground,
    parts: &'a Parts,
    layouts: &'a Layouts,
    trail: &'a mut Trail,
    /// The hash of the boxes at the other end of the level.
    last_layout: u64,
    max_detour: u32,
    rng: Rng,
    /// The last of these parts moves first.
    order: Vec<usize>,
    seen: Arena<Tagged>,
    /// For each node, how it was reached, and its boxes in the order of [`Parts::boxes`].
    edges: Vec<Edge>,
    node_boxes: Vec<Sq>,
    offers: Vec<Edge>,
    /// The corrals after each offer, as far as they are known, and its number.
    buckets: Buckets<(Reverse<u32>, u32)>,
    least_to_go: u32,
    /// The score and number of the best node. Only the other end of the level scores 0.
    best: (u32, u32),
    /// The position being looked at, and each part's hash and pushes to go there.
    boxes: Vec<Sq>,
    survey: Survey,
    standing: Vec<(u64, u32)>,
    lease: Lease,
}

impl<'a> Interleaving<'a> {
    pub fn new(
        ground: &'a dyn Ground,
        (parts, layouts): (&'a Parts, &'a Layouts),
        trail: &'a mut Trail,
        (max_detour, seed): (u32, u64),
    ) -> Self {
        Self {
            ground,
            parts,
            layouts,
            last_layout: hash(parts.root(trail.way.reverse())),
            max_detour,
            rng: Rng::new(seed),
            order: (0..parts.ranges.len()).collect(),
            seen: Arena::default(),
            edges: Vec::new(),
            node_boxes: Vec::new(),
            offers: Vec::new(),
            buckets: Buckets::default(),
            least_to_go: u32::MAX,
            best: (u32::MAX, 0),
            boxes: parts.root(trail.way).to_vec(),
            trail,
            survey: Survey::default(),
            standing: Vec::new(),
            lease: layouts.lease.sibling(),
        }
    }

    /// Follows the trail as far as it can be played, searches for so much `work`, and leaves it
    /// leading to the best position. Returns whether that is the other end of the level.
    pub async fn run(mut self, work: u64, meter: &mut Meter<'_>) -> Result<bool, Limit> {
        let (mut edge, mut opening) = (None, std::mem::take(&mut self.trail.moves).into_iter());
        loop {
            meter.checkpoint().await?;
            let corrals = self.look(edge, meter);
            let node = self.open(edge, corrals, meter)?;
            let is_legal =
                |&step: &Push| self.survey.allows(self.ground.grid(), self.trail.way, step);
            let Some(step) = opening.next().filter(is_legal) else { break };
            edge = Some((node, step));
        }
        let (end, mut ceiling) = (meter.work_done() + work, self.to_go() as usize);
        while self.best.0 > 0 && meter.work_done() < end {
            meter.checkpoint().await?;
            let Some(bucket) = self.next_bucket(ceiling) else { break };
            let Some((Reverse(expected), offer)) = self.buckets.pop(bucket) else { break };
            let (edge, nodes) = (self.offers[offer as usize], self.edges.len());
            let corrals = self.look(edge, meter);
            if corrals > expected {
                self.buckets.push(bucket, (Reverse(corrals), offer), &self.lease)?;
            } else {
                self.open(edge, corrals, meter)?;
            }
            ceiling = bucket + usize::from(self.edges.len() == nodes);
        }
        let mut node = self.best.1;
        while let Some((parent, step)) = self.edges[node as usize] {
            self.trail.moves.push(step);
            node = parent;
        }
        self.trail.moves.reverse();
        Ok(self.best.0 == 0)
    }

    /// The highest bucket under `ceiling` that has an offer, or else the first of a new sweep.
    fn next_bucket(&mut self, ceiling: usize) -> Option<usize> {
        let Self { buckets, rng, order, .. } = self;
        let below =
            |ceiling: usize| (0..ceiling.min(buckets.len())).rfind(|&at| buckets.is_filled(at));
        below(ceiling).or_else(|| {
            for index in 0..order.len() {
                order.swap(index, rng.below(index as u32 + 1) as usize);
            }
            // As many sweeps go back a few pushes as go back a few dozen.
            let span = (buckets.len() as u32).saturating_sub(self.least_to_go).max(2);
            let span = 2 + (span >> rng.below(span.ilog2()));
            below((self.least_to_go + 1 + rng.below(span)) as usize)
                .or_else(|| (0..buckets.len()).find(|&at| buckets.is_filled(at)))
        })
    }

    /// Turns to the position that `edge` leads to, and returns its corrals.
    fn look(&mut self, edge: Edge, meter: &mut Meter) -> u32 {
        let (grid, count) = (self.ground.grid(), self.boxes.len());
        if let Some((parent, push)) = edge {
            self.boxes.copy_from_slice(&self.node_boxes[parent as usize * count..][..count]);
            play(grid, &mut self.boxes, push);
        }
        let worker = self.trail.worker_after(grid, edge.map(|(_, step)| step));
        self.ground.survey(&self.boxes, worker, &mut self.survey, meter);
        meter.work(cost::PART_LOOKUP.each(self.order.len()));
        let mut corrals = self.survey.corrals;
        self.standing.clear();
        for (part, range) in self.parts.ranges.iter().enumerate() {
            let boxes = &self.boxes[range.clone()];
            let hash = hash(boxes);
            let to_go = self
                .layouts
                .get(part, hash)
                .map_or(1, |known| known.to_go[self.trail.way as usize]);
            self.standing.push((hash, to_go));
            if to_go > 0 && !self.survey.touches(grid, boxes) {
                corrals += CUT_OFF_CORRALS;
            }
        }
        corrals
    }

    fn to_go(&self) -> u32 {
        self.standing.iter().map(|&(_, to_go)| to_go).sum()
    }

    /// Returns the number of the position being looked at. If it is new, its moves are offered.
    fn open(&mut self, edge: Edge, corrals: u32, meter: &mut Meter) -> Result<u32, Limit> {
        let layout = hash(&self.boxes);
        let (node, is_new) =
            self.seen.insert(&Tagged(layout, self.survey.corner.index()), &self.lease)?;
        if !is_new {
            return Ok(node);
        }
        meter.node()?;
        self.lease.push(&mut self.edges, edge)?;
        self.lease.reserve(&mut self.node_boxes, self.boxes.len())?;
        self.node_boxes.extend(&self.boxes);
        let (grid, to_go) = (self.ground.grid(), self.to_go());
        let is_done = layout == self.last_layout
            && (self.trail.way == Way::Push || self.survey.reaches(grid.worker));
        let score = if is_done { 0 } else { 1 + to_go + CORRAL_PUSHES * corrals };
        self.least_to_go = self.least_to_go.min(to_go);
        if score < self.best.0 || score == self.best.0 && self.rng.below(2) == 0 {
            self.best = (score, node);
        }
        for &part in &self.order {
            let boxes = &self.boxes[self.parts.ranges[part].clone()];
            let (hash, own) = self.standing[part];
            for push in self.survey.moves(grid, self.trail.way, boxes) {
                meter.work(cost::PART_LOOKUP.each(1));
                let after = hash ^ key(push.from) ^ key(grid.next(push.from, push.dir));
                let Some(known) = self.layouts.get(part, after) else { continue };
                if known.detour <= self.max_detour || boxes.len() <= DOOR_BOXES {
                    let bucket = (to_go - own + known.to_go[self.trail.way as usize]) as usize;
                    let offer = (Reverse(corrals), self.offers.len() as u32);
                    self.buckets.push(bucket, offer, &self.lease)?;
                    self.lease.push(&mut self.offers, Some((node, push)))?;
                }
            }
        }
        Ok(node)
    }
}
