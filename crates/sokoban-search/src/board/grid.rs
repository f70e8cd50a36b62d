//! A level trimmed to the worker's area and numbered row by row.

use sokoban_model::{Direction, Level, Square};

use super::view::View;
use super::{Dir, PerSquare, Sq};
use crate::outcome::MAX_SQUARES;

/// The eight neighbours, clockwise from the left: side `dir` is number `2 * dir`.
const RING: [(isize, isize); 8] =
    [(-1, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1)];

/// The geometry of a level. Each row ends in one padding square, so that a sideways shift never
/// wraps onto floor. Anything off the grid is represented by the first row's padding square.
#[derive(Clone)]
pub(crate) struct Grid {
    pub stride: usize,
    pub boxes: Vec<Sq>,
    pub goals: Vec<Sq>,
    pub worker: Sq,
    /// If there are any, the worker must end where he can walk to one. Only a derived level has them.
    pub exits: Vec<Sq>,
    /// Each square's eight neighbours.
    pub(super) ring: PerSquare<[Sq; 8]>,
    /// For each square that is not floor, its island: a group of walls that touch, at corners
    /// too. The outer wall is island 0.
    pub(super) island: PerSquare<u16>,
    pub(super) islands: u16,
    floor: PerSquare<bool>,
    len: usize,
    view: View,
}

impl Grid {
    /// Returns `None` if the trimmed board has more than [`MAX_SQUARES`].
    pub fn new(level: &Level) -> Option<Grid> {
        Some(Self::of_any_size(level)).filter(|grid| !grid.is_oversized())
    }

    pub fn of_any_size(level: &Level) -> Grid {
        Self::in_view(level, &|plain, _| plain)
    }

    /// The one grid that `level` and all its turned and mirrored copies share. Ties are broken by
    /// direction and by square, so on this grid a search does the same for every copy.
    pub fn upright(level: &Level) -> Grid {
        Self::in_view(level, &|plain, floor| plain.upright(level, floor)).sorted()
    }

    /// The grid of `level`, turned as an [`upright`](Self::upright) one is.
    pub fn turned_like(level: &Level, upright: &Grid) -> Grid {
        Self::in_view(level, &|plain, _| plain.turned_like(upright.view)).sorted()
    }

    /// The level lists its boxes and goals by its own rows, which would give the copy away.
    fn sorted(mut self) -> Grid {
        self.boxes.sort_unstable();
        self.goals.sort_unstable();
        self
    }

    /// `choose` is given the plain view and the floor.
    fn in_view(level: &Level, choose: &dyn Fn(View, &[Square]) -> View) -> Grid {
        let floor: Vec<Square> = (0..level.height() as u16)
            .flat_map(|y| (0..level.width() as u16).map(move |x| Square::new(x, y)))
            .filter(|&square| level.is_floor(square))
            .collect();
        let view = choose(View::plain(&floor), &floor);
        let [columns, rows] = view.size().map(usize::from);
        let (stride, len) = (columns + 1, (columns + 1) * rows);
        let mut grid = Grid {
            stride,
            boxes: view.numbers(level, level.boxes()),
            goals: view.numbers(level, level.goals()),
            worker: view.number(level.worker()),
            exits: Vec::new(),
            ring: rings(columns, rows),
            island: PerSquare::new(len, u16::MAX),
            islands: 0,
            floor: PerSquare::new(len, false),
            len,
            view,
        };
        floor.iter().for_each(|&square| grid.floor[view.number(square)] = true);
        grid.number_islands();
        grid
    }

    /// Whether the board is too large for a bitboard.
    pub fn is_oversized(&self) -> bool {
        self.len / self.stride * (self.stride - 1) > MAX_SQUARES
    }

    /// This grid with only a part of its floor.
    pub fn with_floor(&self, floor: PerSquare<bool>) -> Grid {
        let island = PerSquare::new(self.len, u16::MAX);
        let mut grid = Grid { floor, island, islands: 0, ..self.clone() };
        grid.number_islands();
        grid
    }

    fn number_islands(&mut self) {
        let outside = Sq::new(self.stride - 1);
        let on_rim = |square: Sq| {
            square.index() % self.stride == self.stride - 1 || self.ring[square].contains(&outside)
        };
        let mut walls = self.squares().filter(|&square| !self.floor[square]);
        let mut open: Vec<Sq> = walls.clone().filter(|&square| on_rim(square)).collect();
        loop {
            while let Some(square) = open.pop() {
                if !self.floor[square] && self.island[square] == u16::MAX {
                    self.island[square] = self.islands;
                    open.extend(self.ring[square]);
                }
            }
            self.islands += 1;
            match walls.find(|&square| self.island[square] == u16::MAX) {
                Some(square) => open.push(square),
                None => return,
            }
        }
    }

    /// Whether `other` has the same floor and goals, in the same place.
    pub fn is_same_room(&self, other: &Grid) -> bool {
        (self.view, &self.floor, &self.goals) == (other.view, &other.floor, &other.goals)
    }

    /// The number of squares, padding included.
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn is_floor(&self, square: Sq) -> bool {
        self.floor[square]
    }

    /// Every square, padding included.
    pub fn squares(&self) -> impl DoubleEndedIterator<Item = Sq> + Clone + use<> {
        (0..self.len).map(Sq::new)
    }

    pub fn floor_squares(&self) -> impl Iterator<Item = Sq> {
        self.squares().filter(|&square| self.floor[square])
    }

    #[inline]
    pub fn next(&self, square: Sq, dir: Dir) -> Sq {
        self.ring[square][2 * dir as usize]
    }

    /// One bit for each of the eight neighbours that `blocked` accepts.
    #[inline]
    pub fn ring_mask(&self, square: Sq, blocked: impl Fn(Sq) -> bool) -> u8 {
        let ring = &self.ring[square];
        (0..8).fold(0, |mask, i| mask | u8::from(blocked(ring[i])) << i)
    }

    /// The grid's number for a floor square of the level.
    pub fn square(&self, square: Square) -> Sq {
        self.view.number(square)
    }

    /// The level's coordinates for a square of the grid.
    pub fn level_square(&self, square: Sq) -> Square {
        self.view.square(square)
    }

    /// The level's direction for a direction on the grid.
    pub fn level_direction(&self, dir: Dir) -> Direction {
        self.view.direction(dir)
    }

    /// The grid's direction for a direction in the level.
    pub fn dir(&self, direction: Direction) -> Dir {
        self.view.dir(direction)
    }
}

fn rings(columns: usize, rows: usize) -> PerSquare<[Sq; 8]> {
    let ring = move |column: usize, row: usize| {
        RING.map(|(dx, dy)| {
            let (x, y) = (column.wrapping_add_signed(dx), row.wrapping_add_signed(dy));
            let on_grid = column < columns && x < columns && y < rows;
            Sq::new(if on_grid { y * (columns + 1) + x } else { columns })
        })
    };
    (0..rows).flat_map(|row| (0..=columns).map(move |column| ring(column, row))).collect()
}

#[cfg(test)]
mod tests {
    use sokoban_model::Symmetry;

    use super::*;
    use crate::testing::{grid, random_level};

    #[test]
    fn a_tall_level_is_transposed_and_maps_back() {
        let grid = grid("###\n#@#\n#$#\n# #\n#.#\n###");
        assert_eq!((grid.stride, grid.len()), (5, 5));
        assert_eq!(grid.level_square(grid.goals[0]), Square::new(1, 4));
        assert_eq!(grid.level_direction(Dir::Right), Direction::Down);
        assert_eq!(grid.dir(Direction::Down), Dir::Right);
    }

    #[test]
    fn all_copies_have_one_upright_grid_and_each_maps_back() {
        // Square or not, and with goals, then boxes, then the worker that leave the view open.
        let ties =
            ["#####\n#@  #\n#$. #\n#   #\n#####", "#######\n#  @  #\n#  *  #\n#    ##\n#######"];
        let random = (0..40).map(|seed| random_level(seed, 7, 6 + seed as usize % 3, 2));
        for level in random.chain(ties.map(|board| board.parse().unwrap())) {
            let first = Grid::upright(&level);
            for copy in Symmetry::ALL.map(|symmetry| level.transformed(symmetry)) {
                let grid = Grid::upright(&copy);
                assert_eq!(
                    (grid.stride, &grid.floor, &grid.goals, &grid.boxes, grid.worker),
                    (first.stride, &first.floor, &first.goals, &first.boxes, first.worker)
                );
                assert_eq!(grid.level_square(grid.worker), copy.worker());
                for dir in Dir::ALL {
                    let (direction, next) =
                        (grid.level_direction(dir), grid.next(grid.worker, dir));
                    let beside =
                        Some(copy.worker().neighbor(direction)).filter(|&s| copy.is_floor(s));
                    assert_eq!(beside, grid.is_floor(next).then(|| grid.level_square(next)));
                    assert_eq!(grid.dir(direction), dir);
                }
            }
        }
    }

    #[test]
    fn pillars_are_islands_unless_they_touch_the_outer_wall() {
        assert_eq!(grid("#######\n#@$.  #\n# # # #\n#     #\n#######").islands, 3);
        assert_eq!(grid("#######\n#@$.  #\n# # # #\n#    ##\n#######").islands, 2);
    }
}
