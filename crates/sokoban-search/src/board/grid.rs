//! A level trimmed to the worker's area, with its squares numbered.

use std::sync::{Arc, OnceLock};

use sokoban_model::{Direction, Level, Square};

use super::view::View;
use super::walls::Walls;
use super::{Dir, Layout, PerSquare, Sq};
use crate::outcome::MAX_SQUARES;

/// The geometry of a level.
#[derive(Clone)]
pub(crate) struct Grid {
    pub layout: Layout,
    pub boxes: Vec<Sq>,
    pub goals: Vec<Sq>,
    pub worker: Sq,
    /// If there are any, the worker must end where he can walk to one. Only a derived level has them.
    pub exits: Vec<Sq>,
    /// Each square's eight neighbours, clockwise from the left: side `dir` is number `2 * dir`.
    pub(super) ring: PerSquare<[Sq; 8]>,
    walls: OnceLock<Arc<Walls>>,
    floor: PerSquare<bool>,
    len: usize,
    view: View,
}

impl Grid {
    /// Returns `None` if the trimmed board has more than [`MAX_SQUARES`].
    pub fn new(level: &Level) -> Option<Grid> {
        Some(Self::of_any_size(level)).filter(|grid| !grid.is_oversized())
    }

    /// As [`new`](Self::new), in a single word if the level fits. Only distance tables have a copy of
    /// that width, since generators build those of tiny rooms by the thousand.
    pub fn narrowest(level: &Level) -> Option<Grid> {
        Some(Self::in_view(level, &|plain, _| plain.allowing_one_word()))
            .filter(|grid| !grid.is_oversized())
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
        let layout = view.layout();
        let mut grid = Grid {
            layout,
            boxes: view.numbers(level, level.boxes()),
            goals: view.numbers(level, level.goals()),
            worker: view.number(level.worker()),
            exits: Vec::new(),
            ring: rings(layout),
            walls: OnceLock::new(),
            floor: PerSquare::new(layout.len(), false),
            len: layout.len(),
            view,
        };
        view.numbers(level, &floor).into_iter().for_each(|square| grid.floor[square] = true);
        grid
    }

    /// Whether the board is too large for a bitboard.
    pub fn is_oversized(&self) -> bool {
        self.layout.columns * self.layout.rows > MAX_SQUARES
    }

    /// This grid with only a part of its floor.
    pub fn with_floor(&self, floor: PerSquare<bool>) -> Grid {
        Grid { floor, walls: OnceLock::new(), ..self.clone() }
    }

    /// Worked out when first asked for, which on an oversized board is never.
    #[inline]
    pub(super) fn walls(&self) -> &Walls {
        self.walls.get_or_init(|| Arc::new(Walls::new(self)))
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

    /// The [`ring_mask`](Self::ring_mask) of the walls round a square of the floor.
    #[inline]
    pub fn walls_around(&self, square: Sq) -> u8 {
        self.walls().around[square]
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
        self.view.square(self.layout.place(square))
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

fn rings(layout: Layout) -> PerSquare<[Sq; 8]> {
    let mut rings = PerSquare::new(layout.len(), [layout.outside(); 8]);
    for row in 0..layout.rows {
        let start = |row: usize| (row < layout.rows).then(|| layout.number(0, row).index());
        let starts = [start(row.wrapping_sub(1)), start(row), start(row + 1)];
        let three = |column: usize| {
            let start = |row: usize| starts[row].filter(|_| column < layout.columns);
            [0, 1, 2]
                .map(|row| start(row).map_or(layout.outside(), |start| Sq::new(start + column)))
        };
        let (mut left, mut here) = ([layout.outside(); 3], three(0));
        for column in 0..layout.columns {
            let right = three(column + 1);
            rings[here[1]] =
                [left[1], left[0], here[0], right[0], right[1], right[2], here[2], left[2]];
            (left, here) = (here, right);
        }
    }
    rings
}

#[cfg(test)]
mod tests {
    use sokoban_model::Symmetry;

    use super::*;
    use crate::testing::{grid, random_level};

    #[test]
    fn a_tall_level_is_transposed_and_maps_back() {
        let grid = grid("###\n#@#\n#$#\n# #\n#.#\n###");
        assert_eq!((grid.layout.columns, grid.layout.rows), (4, 1));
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
                    (grid.layout.columns, &grid.floor, &grid.goals, &grid.boxes, grid.worker),
                    (first.layout.columns, &first.floor, &first.goals, &first.boxes, first.worker)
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
}
