//! The search for the free boxes' pushes.
//!
//! A node is a layout of the free boxes together with all the stages at which it can come about, so
//! waiting for the script costs no nodes.

use std::cmp::Reverse;

use super::matching::{Matching, Row};
use super::neighbourhood::{MAX_BOXES, NOWHERE, Neighbourhood, RIM};
use super::reach::Reach;
use super::timeline::Timeline;
use super::{Mask, Times, bit, members};
use crate::board::Dir;
use crate::moves::Push;
use crate::outcome::Limit;
use crate::runtime::{Lease, Meter, Rng, cost};
use crate::store::{Arena, Buckets};

/// The distance to a target that a box cannot reach.
const FAR: i16 = 130;

/// Nodes are tried in order of value. It counts 2 for a push made and 4 for a push to go, and this
/// for each target left empty and each time that a box will hold up the script.
const FLAW_VALUE: i32 = 4;
const BASE_VALUE: i32 = 1000;

/// Where the free boxes stand.
struct Layout {
    boxes: Mask,
    /// The stages that the script can get past, if the free boxes stay where they are.
    passable: Times,
    matching: Matching,
    /// The first of its sides in [`RepairSearch::sides`]: four for each box, in order.
    sides: usize,
}

impl Layout {
    /// The place in [`RepairSearch::sides`] of one side of the box on `number`.
    fn side(&self, number: u8, side: Dir) -> usize {
        self.sides + 4 * (self.boxes & (bit(number) - 1)).count_ones() as usize + side as usize
    }
}

/// A square next to a box of a layout.
#[derive(Clone, Copy)]
struct Side {
    /// The stages at which the worker can get there from where the script leaves him.
    connected: Times,
    /// The stages at which the search has had him there.
    seen: Times,
}

/// A push, and once it has been tried, the layout that it leads to.
#[derive(Clone, Copy)]
struct Node {
    /// The stages at which the push can be made, and those of them that need no wait since the last.
    times: Times,
    at_once: Times,
    /// The stages at which the script can go on after it.
    leaves: Times,
    parent: u32,
    layout: u32,
    pushes: u16,
    from: u8,
    dir: Dir,
}

/// The best end found.
pub(super) struct Repair {
    pub cost: u32,
    /// The pushes, each with the number of the script's that come before it.
    pub pushes: Vec<(usize, Push)>,
}

pub(super) struct RepairSearch {
    nodes: Vec<Node>,
    layouts: Vec<Layout>,
    sides: Vec<Side>,
    /// The number of each layout.
    numbers: Arena<Mask>,
    /// The nodes not yet tried, by the last stage at which their push can be made.
    queues: Buckets<Reverse<u64>>,
    active: Times,
    rows: [Row; 128],
    reach: Reach,
    salt: u32,
    lease: Lease,
}

fn latest(times: Times) -> u32 {
    times.checked_ilog2().unwrap_or(0)
}

impl RepairSearch {
    pub fn new(lease: Lease) -> Self {
        Self {
            nodes: Vec::new(),
            layouts: Vec::new(),
            sides: Vec::new(),
            numbers: Arena::default(),
            queues: Buckets::default(),
            active: 0,
            rows: [[0; MAX_BOXES]; 128],
            reach: Reach::new(),
            salt: 0,
            lease,
        }
    }

    /// Measures the pushes from each square of the area to each target.
    fn measure(&mut self, neighbourhood: &Neighbourhood, count: usize) {
        let rows = &mut self.rows[..neighbourhood.area.len()];
        rows.fill(std::array::from_fn(|index| if index < count { FAR } else { Matching::UNUSED }));
        let (mut queue, mut targets) =
            (Vec::with_capacity(rows.len()), members(neighbourhood.targets));
        for index in 0..count {
            let Some(target) = targets.next() else {
                // A box that has no target may stay anywhere.
                rows.iter_mut()
                    .zip(&neighbourhood.detours)
                    .for_each(|(row, &detour)| row[index] = detour.into());
                continue;
            };
            rows[usize::from(target)][index] = 0;
            queue.clear();
            queue.push(target);
            let mut head = 0;
            while let Some(&square) = queue.get(head) {
                head += 1;
                let distance = rows[usize::from(square)][index] + 1;
                for (dir, from) in neighbourhood.next[usize::from(square)].into_iter().enumerate() {
                    if let Some(row) = rows.get_mut(usize::from(from))
                        && neighbourhood.next[usize::from(from)][dir] != NOWHERE
                        && distance < row[index]
                    {
                        row[index] = distance;
                        queue.push(from);
                    }
                }
            }
        }
    }

    /// The number of the layout with these boxes. `matching` is asked for if it is new.
    fn layout(
        &mut self,
        neighbourhood: &Neighbourhood,
        timeline: &Timeline,
        boxes: Mask,
        matching: impl FnOnce(&Self) -> Matching,
    ) -> Result<usize, Limit> {
        if let (number, false) = self.numbers.insert(&boxes, &self.lease)? {
            return Ok(number as usize);
        }
        self.reach.flood_from_entry(neighbourhood, timeline, boxes);
        let passable = (timeline.bypassed | self.reach.exits(timeline))
            & !in_the_way(timeline, boxes)
            & (timeline.last - 1);
        let layout = Layout { boxes, passable, matching: matching(self), sides: self.sides.len() };
        self.lease.reserve(&mut self.sides, 4 * MAX_BOXES)?;
        for number in members(boxes) {
            let side = |next: u8| Side { connected: self.reach.times(next), seen: 0 };
            self.sides.extend(neighbourhood.next[usize::from(number)].map(side));
        }
        self.lease.push(&mut self.layouts, layout)?;
        Ok(self.layouts.len() - 1)
    }

    /// Makes the push of a node, and queues those that can follow. Returns the stages that the worker
    /// sees in that layout, or none if there is nothing new.
    fn visit(
        &mut self,
        neighbourhood: &Neighbourhood,
        timeline: &Timeline,
        number: usize,
    ) -> Result<Times, Limit> {
        let Node { times, layout: before, from, dir, .. } = self.nodes[number];
        let to = neighbourhood.next[usize::from(from)][dir as usize];
        let boxes = self.layouts[before as usize].boxes ^ bit(from) ^ bit(to);
        let matching = |search: &Self| {
            search.layouts[before as usize].matching.after_push(&search.rows, from, to)
        };
        let index = self.layout(neighbourhood, timeline, boxes, matching)?;
        let (passable, side) = (
            self.layouts[index].passable,
            self.sides[self.layouts[index].side(to, dir.opposite())],
        );
        let times = times & !side.seen;
        if times == 0 {
            return Ok(0);
        }
        let (connected, apart) = (times & side.connected, times & !side.connected);
        let mut leaves = connected & passable;
        if apart != 0 {
            self.reach.flood_from_square(neighbourhood, timeline, boxes, (from, apart));
            leaves |= self.reach.exits(timeline) & !in_the_way(timeline, boxes);
        }
        (self.nodes[number].layout, self.nodes[number].leaves) = (index as u32, leaves);
        let waits = wait(leaves << 1, passable);
        self.expand(neighbourhood, timeline, number, [connected, apart, waits])?;
        Ok(times | waits)
    }

    /// Queues the pushes after a node. The worker has just pushed, and is `connected` to where the
    /// script left him or `apart` from there, in which case `reach` is his; or he `waits`.
    fn expand(
        &mut self,
        neighbourhood: &Neighbourhood,
        timeline: &Timeline,
        number: usize,
        [connected, apart, waits]: [Times; 3],
    ) -> Result<(), Limit> {
        let Node { layout, pushes, .. } = self.nodes[number];
        let Layout { boxes, passable, ref matching, sides, .. } = self.layouts[layout as usize];
        let distance = 2 * matching.total(&self.rows);
        let blocked = !passable & (timeline.last - 1);
        let hindrances = blocked & !(blocked << 1);
        self.lease.reserve(&mut self.nodes, 4 * MAX_BOXES)?;
        for (from, sides) in members(boxes).zip(self.sides[sides..].chunks_exact_mut(4)) {
            let next = neighbourhood.next[usize::from(from)];
            for (dir, side) in Dir::ALL.map(Dir::opposite).into_iter().zip(sides) {
                let behind = next[dir.opposite() as usize];
                let at_once = side.connected & connected | self.reach.times(behind) & apart;
                let times = (at_once | side.connected & waits) & !side.seen;
                side.seen |= times;
                let to = next[dir as usize];
                let times = times & timeline.open[usize::from(to)];
                if times == 0 || to >= RIM || boxes & bit(to) != 0 {
                    continue;
                }
                let (after, stage) = (boxes ^ bit(from) ^ bit(to), latest(times));
                if neighbourhood.is_frozen(after, to) {
                    continue;
                }
                let is_needed =
                    |number: u8| i32::from(timeline.needed[usize::from(number)] >> stage != 0);
                let flaws = (neighbourhood.targets & !after).count_ones()
                    + (hindrances >> stage).count_ones();
                let value = BASE_VALUE
                    + 2 * i32::from(distance + matching.change(&self.rows, from, to))
                    + 2 * i32::from(pushes)
                    + FLAW_VALUE * (flaws as i32 + is_needed(to) - is_needed(from));
                let noise = ((u32::from(from) * 4 + dir as u32) ^ self.salt)
                    .wrapping_mul(0x9e37_79b9)
                    >> 30;
                let key = u64::from(value.max(0) as u32 + noise) << 32
                    | u64::from(!(self.nodes.len() as u32));
                self.queues.push(stage as usize, Reverse(key), &self.lease)?;
                self.active |= 1 << stage;
                self.nodes.push(Node {
                    times,
                    at_once,
                    leaves: 0,
                    parent: number as u32,
                    layout,
                    pushes: pushes.saturating_add(1),
                    from,
                    dir,
                });
            }
        }
        Ok(())
    }

    /// Looks at up to `limit` layouts, from `boxes` at the first stage, for the cheapest that the
    /// script can end with. `bar` is the cost to beat.
    pub async fn run(
        &mut self,
        neighbourhood: &Neighbourhood,
        timeline: &Timeline,
        (boxes, bar): (Mask, u32),
        mut limit: usize,
        rng: &mut Rng,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Repair>, Limit> {
        self.nodes.clear();
        self.layouts.clear();
        self.sides.clear();
        self.numbers.clear();
        self.queues.clear();
        (self.active, self.salt) = (0, rng.below(u32::MAX));
        self.measure(neighbourhood, boxes.count_ones() as usize);
        self.reach.prepare(neighbourhood, timeline);
        self.layout(neighbourhood, timeline, boxes, |search| {
            Matching::new(&search.rows, members(boxes))
        })?;
        let root = Node {
            times: 1,
            at_once: 1,
            leaves: 1,
            parent: u32::MAX,
            layout: 0,
            pushes: 0,
            from: 0,
            dir: Dir::Left,
        };
        self.lease.push(&mut self.nodes, root)?;
        let (mut number, mut seen) = (0, wait(1, self.layouts[0].passable));
        self.expand(neighbourhood, timeline, 0, [0, 0, seen])?;
        let (mut best, mut cell, mut turn) = (None, 0, 0);
        loop {
            if seen & timeline.last != 0 {
                let Node { layout, pushes, .. } = self.nodes[number];
                let boxes = self.layouts[layout as usize].boxes;
                let cost = neighbourhood.cost(boxes, pushes.into());
                // Among equals, a change is worth more than what the script has.
                let rank = (cost + u32::from(boxes == neighbourhood.ends), cost, number);
                if best.is_none_or(|best| rank < best) {
                    best = Some(rank);
                    if neighbourhood.targets & !boxes == 0
                        && boxes != neighbourhood.ends
                        && cost <= bar
                    {
                        break;
                    }
                    if cost < bar && boxes != neighbourhood.ends {
                        // A gain is in hand, so a larger one is not sought for long.
                        limit = limit.min(3 * self.layouts.len() + 30);
                    }
                }
            }
            if self.active == 0 || self.layouts.len() >= limit {
                break;
            }
            meter.node()?;
            meter.work(
                cost::NEIGHBOURHOOD_NODE.each(1)
                    + cost::NEIGHBOURHOOD_SQUARE.each(std::mem::take(&mut self.reach.visits)),
            );
            meter.checkpoint().await?;
            // Every other turn goes to the nodes that are furthest through the script.
            turn += 1;
            let mut index = latest(self.active);
            if turn % 2 == 0 {
                let earlier = self.active & ((1 << cell) - 1);
                cell = if earlier == 0 { index } else { latest(earlier) };
                index = cell;
            }
            number =
                self.queues.pop(index as usize).map_or(0, |Reverse(key)| !(key as u32) as usize);
            if !self.queues.is_filled(index as usize) {
                self.active ^= 1 << index;
            }
            seen = self.visit(neighbourhood, timeline, number)?;
        }
        Ok(best.map(|(_, cost, number)| Repair {
            cost,
            pushes: self.pushes_to(neighbourhood, timeline, number, rng),
        }))
    }

    /// The pushes that lead to a node at the last stage, all as early as can be or all as late.
    fn pushes_to(
        &self,
        neighbourhood: &Neighbourhood,
        timeline: &Timeline,
        number: usize,
        rng: &mut Rng,
    ) -> Vec<(usize, Push)> {
        let (mut node, mut stage, mut pushes) =
            (&self.nodes[number], latest(timeline.last), Vec::new());
        let (mut is_at_once, mut may_wait) = (node.times & timeline.last != 0, true);
        let is_early = rng.below(2) == 1;
        while let Some(parent) = self.nodes.get(node.parent as usize) {
            let before = (1 << stage) - 1;
            let blocked: Times = !self.layouts[node.layout as usize].passable & before;
            let waited = node.leaves & before & Times::MAX << latest(blocked);
            if is_early && may_wait && waited != 0 {
                stage = waited.trailing_zeros();
            } else if !is_at_once {
                stage = latest(waited);
            }
            pushes.push((
                timeline.time(stage),
                Push { from: neighbourhood.area[usize::from(node.from)], dir: node.dir },
            ));
            let layout = &self.layouts[parent.layout as usize];
            may_wait =
                self.sides[layout.side(node.from, node.dir.opposite())].connected >> stage & 1 != 0;
            (node, is_at_once) = (parent, node.at_once >> stage & 1 != 0);
        }
        pushes.reverse();
        pushes
    }
}

/// The stages at which the script pushes a box onto one of `boxes`.
fn in_the_way(timeline: &Timeline, boxes: Mask) -> Times {
    members(boxes).fold(0, |times, number| times | timeline.needed[usize::from(number)])
}

/// The stages that come from `starts` by letting the script run on.
fn wait(starts: Times, passable: Times) -> Times {
    // An addition's carry runs from each start to the first stage that is not passable.
    starts | (starts & passable).wrapping_add(passable) ^ passable
}
