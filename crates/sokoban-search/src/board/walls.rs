//! The walls of a grid, as islands, and what each island and square touches.
//!
//! An island is a group of walls that touch, at corners too. The outer wall is island 0. Islands and
//! the squares of the floor are the **vertices** of one graph, numbered islands first.

use super::{Grid, PerSquare, Sq};

/// The vertex of the outer wall.
pub(super) const OUTER_WALL: u16 = 0;

pub(super) struct Walls {
    pub islands: u16,
    /// For each square of the floor, which of its eight neighbours are wall.
    pub around: PerSquare<u8>,
    /// What each vertex touches: for a square, in the order of its ring. The outer wall's is not
    /// listed. An island that touches more than eight squares has further lists at the end.
    pub touched: Vec<[u16; 8]>,
    /// For each list, the island's next, or 0.
    pub more: Vec<u16>,
    /// The squares that touch the outer wall, as the words of a set.
    pub rim: Vec<u64>,
    /// The regions of the floor less the islands, by Euler's formula.
    pub euler: i16,
}

impl Walls {
    pub fn new(grid: &Grid) -> Self {
        let (island, islands) = number_islands(grid);
        let vertex = |square: Sq| match grid.is_floor(square) {
            true => islands + square.index() as u16,
            false => island[square],
        };
        // The outside is never floor, so as a vertex it is never an obstacle, and can fill a list.
        let nothing = [islands + grid.layout.outside().index() as u16; 8];
        let vertices = usize::from(islands) + grid.len();
        let mut walls = Self {
            islands,
            around: PerSquare::new(grid.len(), u8::MAX),
            touched: vec![nothing; vertices],
            more: vec![0; vertices],
            rim: vec![0; grid.layout.words],
            euler: -1,
        };
        let mut shores = Vec::new();
        for square in grid.floor_squares() {
            let (own, touched) = (vertex(square), grid.ring[square].map(vertex));
            let around = grid.ring_mask(square, |next| !grid.is_floor(next));
            (walls.touched[usize::from(own)], walls.around[square]) = (touched, around);
            // The square, less its edges to the right and below, and the face between those.
            let [right, below, face] = [16, 64, 112].map(|ring| i16::from(around & ring == 0));
            walls.euler += 1 - right - below + face;
            walls.rim[square.index() / 64] |=
                u64::from(touched.contains(&OUTER_WALL)) << (square.index() % 64);
            if islands > 1 {
                let inner = touched.into_iter().filter(|other| (1..islands).contains(other));
                shores.extend(inner.map(|island| (island, own)));
            }
        }
        shores.sort_unstable();
        shores.dedup();
        for shore in shores.chunk_by(|a, b| a.0 == b.0) {
            let mut list = usize::from(shore[0].0);
            for (index, squares) in shore.chunks(8).enumerate() {
                if index > 0 {
                    walls.more[list] = walls.touched.len() as u16;
                    list = walls.touched.len();
                    walls.touched.push(nothing);
                    walls.more.push(0);
                }
                walls.touched[list].iter_mut().zip(squares).for_each(|(slot, pair)| *slot = pair.1);
            }
        }
        walls
    }

    #[inline]
    pub fn vertex(&self, square: Sq) -> usize {
        usize::from(self.islands) + square.index()
    }
}

/// The island of each square that is not floor, and the number of islands.
fn number_islands(grid: &Grid) -> (PerSquare<u16>, u16) {
    const UNSEEN: u16 = u16::MAX;
    let outside = grid.layout.outside();
    let (mut island, mut islands) = (PerSquare::new(grid.len(), OUTER_WALL), 0);
    let (mut inner, mut open) = (Vec::new(), Vec::new());
    // Padding has only the outside for neighbours.
    for square in grid.squares().filter(|&square| !grid.is_floor(square)) {
        if !grid.ring[square].contains(&outside) {
            island[square] = UNSEEN;
            inner.push(square);
        } else if grid.ring[square] != [outside; 8] {
            open.push(square);
        }
    }
    loop {
        while let Some(square) = open.pop() {
            for next in grid.ring[square] {
                if island[next] == UNSEEN {
                    island[next] = islands;
                    open.push(next);
                }
            }
        }
        islands += 1;
        while inner.pop_if(|square| island[*square] != UNSEEN).is_some() {}
        let Some(first) = inner.pop() else { return (island, islands) };
        island[first] = islands;
        open.push(first);
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::grid;

    #[test]
    fn pillars_are_islands_unless_they_touch_the_outer_wall() {
        assert_eq!(grid("#######\n#@$.  #\n# # # #\n#     #\n#######").walls().islands, 3);
        assert_eq!(grid("#######\n#@$.  #\n# # # #\n#    ##\n#######").walls().islands, 2);
    }
}
