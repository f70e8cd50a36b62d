//! The squares round any one square, as the bits of a word.

use super::inputs::{Group, Input, Mark, RADIUS, WINDOW_SQUARES, offset};
use crate::board::{Dir, Grid, PerSquare, Sq};

const WIDTH: usize = 2 * RADIUS as usize + 1;

/// A window has a byte for each row.
const WHOLE: u64 = 0x007f_7f7f_7f7f_7f7f;

/// For each side, the input that each bit of a window stands for.
const TURNED: [[u8; 64]; 4] = {
    let mut turned = [[0; 64]; 4];
    let mut index = 0;
    while index < 4 * 64 {
        let (side, bit) = (index / 64, index as i32 % 64);
        let place = [bit % 8 - RADIUS, bit / 8 - RADIUS];
        turned[side][index % 64] = offset(place, Dir::ALL[side], RADIUS) as u8;
        index += 1;
    }
    turned
};

/// The sets of squares that windows show.
#[derive(Clone, Copy)]
pub(super) enum Layer {
    Floor,
    Dead,
    Targets,
    Boxes,
    Reach,
}
const LAYERS: usize = Layer::Reach as usize + 1;

/// The windows of a board. A layer is kept as strips of columns, so that a window is one load.
pub(super) struct Windows {
    /// The bytes in a strip.
    pitch: usize,
    /// Where each square's window begins.
    origins: PerSquare<u32>,
    strips: [Vec<u8>; LAYERS],
    /// The words of the sets that the strips show.
    shown: [Vec<u64>; LAYERS],
}

impl Windows {
    /// With every layer empty.
    pub fn new(grid: &Grid) -> Self {
        let (layout, margin) = (grid.layout, RADIUS as usize);
        let pitch = layout.rows + 2 * margin;
        let mut origins = PerSquare::new(grid.len(), 0);
        for square in grid.floor_squares() {
            let (column, row) = layout.place(square);
            origins[square] = ((column + margin) * pitch + row) as u32;
        }
        let strips = [(); LAYERS].map(|()| vec![0; (layout.columns + 2 * margin) * pitch]);
        Self { pitch, origins, strips, shown: [(); LAYERS].map(|()| vec![0; layout.words]) }
    }

    /// Makes a layer show the squares in `words`, at a cost for each that differs.
    pub fn show(&mut self, layer: Layer, words: &[u64]) {
        let (strips, margin) = (&mut self.strips[layer as usize][..], RADIUS as usize);
        for (index, (old, new)) in self.shown[layer as usize].iter_mut().zip(words).enumerate() {
            for bit in ones(std::mem::replace(old, *new) ^ new) {
                let middle = self.origins[Sq::new(64 * index + bit)] as usize + margin;
                for column in 0..WIDTH {
                    strips[middle + margin * self.pitch - column * self.pitch] ^= 1 << column;
                }
            }
        }
    }

    #[inline(always)]
    pub fn get(&self, layer: Layer, square: Sq) -> u64 {
        let bytes = self.strips[layer as usize][self.origins[square] as usize..].first_chunk();
        bytes.map_or(0, |&bytes| u64::from_le_bytes(bytes) & WHOLE)
    }

    /// Calls `each` with the inputs of a window that no move changes.
    #[inline(always)]
    pub fn fixed_inputs(&self, view: View, mut each: impl FnMut(Input)) {
        let layer = |layer| self.get(layer, view.square);
        let walls = !layer(Layer::Floor) & WHOLE;
        let (dead, targets) = (layer(Layer::Dead), layer(Layer::Targets));
        for (mark, bits) in [(Mark::Wall, walls), (Mark::Dead, dead), (Mark::Target, targets)] {
            for bit in ones(bits) {
                each(view.input(mark as usize, bit));
            }
        }
    }

    /// Calls `each` with the other inputs that have changed since the boxes and the reach were as
    /// `seen`, and whether each is now on. Brings `seen` up to date.
    #[inline(always)]
    pub fn changed_inputs(
        &self,
        view: View,
        seen: &mut [u64; 2],
        mut each: impl FnMut(Input, bool),
    ) {
        let layer = |layer| self.get(layer, view.square);
        let (boxes, reach, targets) =
            (layer(Layer::Boxes), layer(Layer::Reach), layer(Layer::Targets));
        for bit in ones(seen[0] ^ boxes) {
            let mark = Mark::Stray as usize + (targets >> bit & 1) as usize;
            each(view.input(mark, bit), boxes >> bit & 1 != 0);
        }
        for bit in ones(seen[1] ^ reach) {
            each(view.input(Mark::Reached as usize, bit), reach >> bit & 1 != 0);
        }
        *seen = [boxes, reach];
    }
}

/// One window, as seen from one side.
#[derive(Clone, Copy)]
pub(super) struct View {
    pub group: Group,
    pub square: Sq,
    pub side: Dir,
}

impl View {
    #[inline(always)]
    fn input(self, mark: usize, bit: usize) -> Input {
        self.group.input(mark * WINDOW_SQUARES + usize::from(TURNED[self.side as usize][bit % 64]))
    }
}

#[inline(always)]
fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then_some(word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Board, with_words};
    use crate::testing::random_level;

    #[test]
    fn a_window_shows_the_squares_round_it_in_every_layout() {
        for (width, height) in [(4, 4), (9, 8), (23, 11), (35, 18), (70, 5), (40, 30)] {
            let grid = Grid::new(&random_level(3, width, height, width * height / 9)).unwrap();
            let mut windows = Windows::new(&grid);
            with_words!(grid, N => {
                let board = Board::<N>::new(&grid);
                windows.show(Layer::Boxes, board.floor.words());
                windows.show(Layer::Boxes, board.start.boxes.words());
            });
            for square in grid.floor_squares() {
                let (x, y) = grid.layout.place(square);
                let near = grid.boxes.iter().filter_map(|&other| {
                    let (column, row) = grid.layout.place(other);
                    let (column, row) = ((column + 3).checked_sub(x)?, (row + 3).checked_sub(y)?);
                    (column < 7 && row < 7).then(|| 1 << (8 * row + column))
                });
                assert_eq!(windows.get(Layer::Boxes, square), near.sum::<u64>());
            }
        }
    }
}
