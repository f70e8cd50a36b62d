//! Every target needs a box of its own that can reach it.

use crate::board::{Bits, Obstacles, Router, Sq, Way, sources_of_each};
use crate::runtime::vectorized;

/// For each target, the squares from which a lone box can reach it.
#[derive(Clone)]
pub(crate) struct Supply<const N: usize> {
    /// The distinct sets of squares, smallest first, each with the number of targets that have it.
    /// In a goal room most targets have the same one.
    groups: Vec<(Bits<N>, u32)>,
    /// The squares from which some target can be reached.
    pub live: Bits<N>,
}

impl<const N: usize> Supply<N> {
    /// The supply of `targets` for boxes moving `way` among `obstacles`, which never move.
    pub fn new(obstacles: &Obstacles, router: &mut Router, way: Way, targets: Bits<N>) -> Self {
        Self::from_sources(sources_of_each(obstacles, router, way, targets).0)
    }

    /// The supply of targets that can each be reached from one of these sets of squares.
    pub fn from_sources(each_target: impl Iterator<Item = Bits<N>>) -> Self {
        let mut groups: Vec<(Bits<N>, u32)> = Vec::new();
        let mut live = Bits::EMPTY;
        for sources in each_target {
            live |= sources;
            match groups.iter_mut().find(|group| group.0 == sources) {
                Some(group) => group.1 += 1,
                None => {
                    let size = sources.count();
                    groups.insert(
                        groups.partition_point(|group| group.0.count() <= size),
                        (sources, 1),
                    )
                }
            }
        }

        Self { groups, live }
    }

    /// The bytes that this holds on the heap.
    pub fn heap_size(&self) -> usize {
        self.groups.capacity() * size_of::<(Bits<N>, u32)>()
    }

    /// Whether a box moving between these squares loses sight of some target.
    pub fn narrows(&self, from: Sq, to: Sq) -> bool {
        self.groups.iter().any(|(sources, _)| sources.contains(from) && !sources.contains(to))
    }

    /// A hash of the targets that a box on `square` can reach.
    pub fn sight(&self, square: Sq) -> u64 {
        let bits = self.groups.iter().map(|group| u64::from(group.0.contains(square)));
        bits.fold(0, |hash, bit| hash.rotate_left(1) ^ bit)
    }

    /// The number of kinds of target, on which the cost of a test depends.
    pub fn kinds(&self) -> usize {
        self.groups.len()
    }

    /// Whether each target can be given a different one of `boxes`.
    pub fn is_met_by(&self, boxes: Bits<N>) -> bool {
        // Serving the choosiest targets first nearly always succeeds, and allocates nothing.
        let greedy = vectorized(
            #[inline(always)]
            || {
                let (mut spare, mut lacking) = (boxes, 0);
                for (sources, targets) in &self.groups {
                    lacking |= spare.take_out(sources, *targets);
                }
                lacking == 0
            },
        );
        greedy || self.match_exactly(boxes)
    }

    fn match_exactly(&self, boxes: Bits<N>) -> bool {
        if self.groups.iter().any(|&(sources, targets)| (sources & boxes).count() < targets) {
            return false;
        }
        let mut owned = vec![Bits::EMPTY; self.groups.len()];
        let mut spare = boxes;
        // A queue of (group, index of the entry that wants one of its boxes, that box).
        let mut queue: Vec<(usize, usize, Sq)> = Vec::new();
        for (needy, (sources, targets)) in self.groups.iter().enumerate() {
            owned[needy] = spare;
            let lacking = spare.take_out(sources, *targets);
            owned[needy] -= spare;
            for _ in 0..lacking {
                queue.clear();
                queue.push((needy, 0, Sq::default()));
                let mut unasked = boxes - spare - owned[needy];
                let mut head = 0;
                let mut gift = loop {
                    let Some(&(group, ..)) = queue.get(head) else { return false };
                    let sources = self.groups[group].0;
                    if let Some(square) = (sources & spare).first() {
                        break square;
                    }
                    let mut asked = sources & unasked;
                    for (other, held) in owned.iter().enumerate() {
                        if asked.intersects(*held)
                            && let Some(square) = (asked & *held).first()
                        {
                            asked -= *held;
                            unasked -= *held;
                            queue.push((other, head, square));
                        }
                    }
                    head += 1;
                };
                spare = spare.without(gift);
                while head != 0 {
                    let (group, asker, wanted) = queue[head];
                    owned[group] = owned[group].moved(wanted, gift);
                    (head, gift) = (asker, wanted);
                }
                owned[needy].insert(gift);
            }
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::testing::grid;

    #[test]
    fn two_boxes_on_a_wall_cannot_share_its_one_goal() {
        let is_met = |level| {
            let grid = grid(level);
            let board = Board::<2>::new(&grid);
            let (obstacles, mut router) = (Obstacles::new(&grid), Router::new(&grid));
            Supply::new(&obstacles, &mut router, Way::Push, board.goals)
                .is_met_by(board.start.boxes)
        };
        assert!(!is_met("########\n# $ $. #\n#   .  #\n#  @   #\n########"));
        assert!(is_met("########\n# $  . #\n# $ .  #\n#  @   #\n########"));
    }

    #[test]
    fn matching_agrees_with_halls_condition() {
        let set =
            |mask: u32| (0..4).filter(|bit| mask >> bit & 1 != 0).map(Sq::new).collect::<Bits<1>>();
        for masks in 0..1 << 16 {
            let sources = [0, 4, 8, 12].map(|shift| set(masks >> shift));
            let hall = (0..16).map(set).all(|targets| {
                let union = targets.iter().fold(Bits::EMPTY, |all, t| all | sources[t.index()]);
                union.count() >= targets.count()
            });
            let supply = Supply { groups: sources.map(|s| (s, 1)).into(), live: set(15) };
            assert_eq!(supply.is_met_by(set(15)), hall, "{masks:x}");
        }
    }
}
