//! Walks over the bare floor, as sets of squares.

use super::{Bits, Board};

impl<const N: usize> Board<N> {
    /// The squares of `floor` within 0, 1, 2... steps of `starts`, for as long as there are more.
    pub fn spread(&self, starts: Bits<N>, floor: Bits<N>) -> impl Iterator<Item = Bits<N>> {
        std::iter::successors(Some(starts), move |&near| {
            Some(near | self.beside(near) & floor).filter(|&wider| wider != near)
        })
    }

    /// The floor within so many steps of `core`.
    #[inline(never)]
    pub fn widen(&self, core: Bits<N>, steps: usize) -> Bits<N> {
        self.spread(core, self.floor).take(steps + 1).last().unwrap_or(core)
    }

    /// The squares of one shortest walk over `floor` from any of `starts` to any of `ends`.
    pub fn shortest_walk(
        &self,
        (starts, mut ends): (Bits<N>, Bits<N>),
        floor: Bits<N>,
    ) -> Option<Bits<N>> {
        let (mut nearer, mut walk) = (Vec::new(), Bits::EMPTY);
        self.spread(starts, floor).find(|&near| {
            nearer.push(near);
            near.intersects(ends)
        })?;
        while let Some(near) = nearer.pop() {
            let square = (near & ends).first()?;
            walk.insert(square);
            ends = self.beside(Bits::single(square));
        }
        Some(walk)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::grid;

    #[test]
    fn a_shortest_walk_goes_round_walls_and_keeps_to_its_floor() {
        let board = Board::<2>::new(&grid("######\n#    #\n#@$#.#\n######"));
        let ends = (board.start.boxes, board.goals);
        let walk = |floor| board.shortest_walk(ends, floor);
        assert_eq!(walk(board.floor).map(|walk| walk.count()), Some(5));
        assert_eq!(walk(board.start.boxes | board.goals), None);
    }
}
