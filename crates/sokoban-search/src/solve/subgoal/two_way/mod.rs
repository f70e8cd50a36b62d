//! A two-way search of a small part of the board, over single pushes.
//!
//! It knows next to nothing, and so stores ten times as many positions a second as a lane. That
//! suits a tight corridor, where few moves are possible and no estimate tells which are good.

mod graph;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub(crate) use graph::Graph;
use graph::{MAX_NODES, Nodes};

use crate::board::mask::{bit, members};
use crate::board::{Dir, Grid, Sq, Way};
use crate::moves::Push;
use crate::outcome::Limit;
use crate::runtime::{Lease, Meter, cost};
use crate::store::{Arena, Key};

const NONE: u32 = u32::MAX;

/// A key holds the boxes, above them a node of the worker's region, and at the top the direction.
const BOXES: Nodes = (1 << MAX_NODES) - 1;
const BACKWARD: Nodes = 1 << 127;

/// What is sought.
pub(crate) enum Aim {
    /// The level's goals, with the worker at one of its exits.
    Goals,
    /// A position from which the goals can be reached, and in which the floor is in fewer parts,
    /// taking these squares as walls.
    Opening(Vec<Sq>),
}

/// The two directions' keys of one position have the same hash, so one look-up brings both into the cache.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Packed(Nodes);

impl Key for Packed {
    fn hash(&self) -> u64 {
        (self.0 & !BACKWARD).hash()
    }
}

#[derive(Clone, Copy)]
struct Link {
    parent: u32,
    depth: u32,
}

struct TwoWay<'r> {
    graph: &'r Graph,
    /// The boxes at which each direction starts.
    roots: [Nodes; 2],
    /// For an [`Aim::Opening`], its walls and the parts that the floor is in at first.
    opening: Option<(Nodes, u32)>,
    keys: Arena<Packed>,
    links: Vec<Link>,
    /// For each direction, the rank and number of each position not yet expanded.
    queues: [BinaryHeap<Reverse<u64>>; 2],
    lease: Lease,
}

/// The pushes from the start of `grid` to the `aim`, or `None` if `graph` has no way there.
pub(crate) async fn search(
    grid: &Grid,
    graph: &Graph,
    aim: &Aim,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Push>>, Limit> {
    let roots = [graph.nodes(&grid.boxes), graph.nodes(&grid.goals)];
    let opening = match aim {
        Aim::Goals => None,
        Aim::Opening(walls) => Some(graph.nodes(walls)),
    };
    let mut search = TwoWay {
        graph,
        roots,
        opening: opening.map(|walls| (walls, graph.regions(roots[0] | walls))),
        keys: Arena::default(),
        links: Vec::new(),
        queues: Default::default(),
        lease: meter.budget().lease(),
    };
    for (way, workers) in [(Way::Push, &[grid.worker][..]), (Way::Pull, &grid.exits)] {
        let boxes = roots[way as usize];
        for worker in members(graph.nodes(workers) & !boxes) {
            let reach = graph.flood(worker, graph.all & !boxes);
            search.add(way, (boxes, reach), Link { parent: NONE, depth: 0 }, meter)?;
        }
    }
    loop {
        meter.checkpoint().await?;
        // The narrower side goes on. An opening may still turn up after one side has run dry.
        let way = match search.queues.each_ref().map(BinaryHeap::len) {
            [0, _] if opening.is_some() => Way::Pull,
            [_, 0] if opening.is_some() => Way::Push,
            [forward, backward] if backward < forward => Way::Pull,
            _ => Way::Push,
        };
        let Some(Reverse(entry)) = search.queues[way as usize].pop() else { return Ok(None) };
        if let Some(pushes) = search.expand(way, entry as u32, meter)? {
            return Ok(Some(pushes));
        }
    }
}

impl TwoWay<'_> {
    /// Adds the children of a position. Returns the answer, if one of them gives it.
    fn expand(
        &mut self,
        way: Way,
        number: u32,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Push>>, Limit> {
        let (graph, key) = (self.graph, self.keys.get(number).0);
        let boxes = key & BOXES;
        let reach = graph.flood((key >> MAX_NODES) as u8 & 127, graph.all & !boxes);
        let link = Link { parent: number, depth: self.links[number as usize].depth + 1 };
        meter.work(cost::TWO_WAY_EXPANSION.each(1));
        for from in members(boxes).filter(|&from| graph.beside(from) & reach != 0) {
            for dir in Dir::ALL {
                let to = graph.step(from, dir);
                let (footing, worker) = match way {
                    Way::Push => (bit(graph.step(from, dir.opposite())), from),
                    Way::Pull => (bit(to) | bit(graph.step(to, dir)), graph.step(to, dir)),
                };
                let after = boxes ^ bit(from) ^ bit(to);
                if bit(to) & graph.stands & !boxes == 0
                    || footing & !reach != 0
                    || way == Way::Push && graph.frozen(to, after, 0) & !self.roots[1] != 0
                {
                    continue;
                }
                meter.work(cost::TWO_WAY_MOVE.each(1));
                let free = graph.all & !after;
                let links = (graph.beside(to) | footing) & (reach | bit(from)) & free;
                let reach = graph.flood_again((worker, from), free, (reach & free, links));
                if let Some(twin) = self.add(way, (after, reach), link, meter)? {
                    let mut ends = [self.keys.len() as u32 - 1, twin];
                    ends.swap(0, way as usize);
                    return Ok(Some(self.pushes(ends)));
                }
            }
        }
        Ok(None)
    }

    /// Stores a position, unless it is known. Returns the other direction's number for it, if that
    /// has it too and it is what is sought.
    fn add(
        &mut self,
        way: Way,
        (boxes, reach): (Nodes, Nodes),
        link: Link,
        meter: &mut Meter,
    ) -> Result<Option<u32>, Limit> {
        let side = if way == Way::Pull { BACKWARD } else { 0 };
        let key = boxes | Nodes::from(reach.trailing_zeros()) << MAX_NODES | side;
        let (number, true) = self.keys.insert(&Packed(key), &self.lease)? else { return Ok(None) };
        meter.node()?;
        self.lease.push(&mut self.links, link)?;
        let astray = (boxes & !self.roots[way.reverse() as usize]).count_ones();
        let entry = u64::from(link.depth + astray) << 32 | u64::from(number);
        self.lease.push_heap(&mut self.queues[way as usize], Reverse(entry))?;
        let is_open = |(walls, regions)| self.graph.regions(boxes | walls) < regions;
        Ok(self.keys.find(&Packed(key ^ BACKWARD)).filter(|_| self.opening.is_none_or(is_open)))
    }

    /// The pushes to where the two directions met and, unless that is the aim, on to the goals.
    fn pushes(&self, [forward, backward]: [u32; 2]) -> Vec<Push> {
        let chain = |last: u32| {
            let parent = |&n: &u32| Some(self.links[n as usize].parent).filter(|&p| p != NONE);
            let numbers = std::iter::successors(Some(last), parent);
            numbers.map(|number| self.keys.get(number).0 & BOXES)
        };
        let mut path: Vec<_> = chain(forward).collect();
        path.reverse();
        path.extend(chain(backward).skip(1).filter(|_| self.opening.is_none()));
        let push = |pair: &[Nodes]| {
            let from = members(pair[0] & !pair[1]).next()?;
            let arrives = |&dir: &Dir| bit(self.graph.step(from, dir)) == pair[1] & !pair[0];
            let dir = Dir::ALL.into_iter().find(arrives)?;
            Some(Push { from: self.graph.squares[usize::from(from)], dir })
        };
        path.windows(2).filter_map(push).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::moves::play;
    use crate::runtime::{Budget, complete};
    use crate::testing::{grid, is_solvable, random_level};

    fn pushes(grid: &Grid, aim: &Aim) -> Option<Vec<Push>> {
        let board = Board::<2>::new(grid);
        let graph = Graph::new(grid, (board.live | board.start.boxes).iter().collect()).unwrap();
        complete(search(grid, &graph, aim, &mut Budget::unlimited().meter())).unwrap()
    }

    #[test]
    fn it_solves_exactly_the_solvable_levels() {
        let mut solved = 0;
        for level in (0..2000).map(|seed| random_level(seed, 7, 7, 2)) {
            let mut grid = Grid::new(&level).unwrap();
            grid.exits = grid.floor_squares().collect();
            let board = Board::<2>::new(&grid);
            if board.start.boxes == board.goals || grid.boxes.len() != level.boxes().len() {
                continue;
            }
            let end = pushes(&grid, &Aim::Goals).map(|pushes| play(&board, board.start, &pushes));
            let boxes = end.map(|end| end.unwrap().boxes);
            assert_eq!(boxes, is_solvable(&level).then_some(board.goals), "{level}");
            solved += usize::from(boxes.is_some());
        }
        assert!(solved > 20, "{solved}");
    }

    #[test]
    fn an_opening_is_one_that_can_be_closed_again() {
        let opens = |level| {
            let mut grid = grid(level);
            grid.exits = grid.floor_squares().collect();
            pushes(&grid, &Aim::Opening(Vec::new())).is_some()
        };
        assert!(opens("#########\n#  #    #\n#@ *    #\n#  #    #\n#########"));
        assert!(!opens("#######\n#  #  #\n#@ *  #\n#  #  #\n#######"));
    }
}
