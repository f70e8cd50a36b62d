//! Working out the inputs of a position's boxes and moves.

use super::History;
use super::inputs::*;
use super::windows::{Layer, Windows};
use crate::board::{
    Bits, Board, Course, Dir, Distances, PerSquare, Sides, Sq, State, UNREACHABLE, Way,
};
use crate::bound::Assignment;
use crate::moves::MacroMove;

/// A position, and its matching with the targets.
pub(crate) struct Scene<'a, const N: usize> {
    pub board: &'a Board<N>,
    pub state: &'a State<N>,
    pub reach: &'a Bits<N>,
    /// For each direction, the boxes that may be moved that way.
    pub movable: &'a [Bits<N>; 4],
    pub history: &'a History<N>,
    /// The regions of free floor, and the loops that boxes close.
    pub shape: (u16, u16),
    pub distances: &'a Distances<N>,
    pub assignment: &'a Assignment,
    /// The cost of the assignment.
    pub distance: u32,
}

/// What is known of a box that can move.
#[derive(Clone, Copy, Default)]
struct Mover {
    target: Sq,
    distance: u16,
    opened_sides: u8,
    /// The worker's side after each of its single moves.
    exits: u8,
}

const LENGTHS: Classes = Classes::new(&[2, 3, 4, 5, 7, 10, 15]);
const WASTES: Classes = Classes::new(&[1, 3, 5, 9, 15]);
const DISTANCES: Classes = Classes::new(&[1, 2, 3, 4, 6, 10, 18]);
const DEPTHS: Classes = Classes::new(&[1, 3, 4, 5, 6, 8]);

const NO_TARGET: u16 = u16::MAX;

/// What has been seen of one position. Only [`look`](Self::look) depends on the width of bitboards.
pub(super) struct Senses {
    pub windows: Windows,
    places: PerSquare<[i32; 2]>,
    targets: Vec<Sq>,
    /// Each square's place in `targets`.
    columns: PerSquare<u16>,
    /// For each target, the pushes from the nearest stray box.
    depths: Vec<u16>,
    /// The greatest depth of an empty one.
    deepest: u16,
    /// For each word of the board, the squares in each band round the stray boxes, and round the empty
    /// targets.
    bands: Vec<[[u64; BANDS.len()]; 2]>,
    movers: PerSquare<Mover>,
    starts: [Sq; MEMORY],
    ends: [Sq; MEMORY],
    outside: Sq,
    live: u32,
    shape: (u16, u16),
    distance: u32,
    pub of_position: [Input; 5],
}

impl Senses {
    pub fn new<const N: usize>(course: &Course<N>, targets: Bits<N>) -> Self {
        let (board, grid) = (course.board, &course.board.grid);
        let mut windows = Windows::new(grid);
        windows.show(Layer::Floor, board.floor.words());
        windows.show(Layer::Dead, (board.floor - course.live).words());
        windows.show(Layer::Targets, targets.words());
        let (mut places, mut columns) =
            (PerSquare::new(grid.len(), [0; 2]), PerSquare::new(grid.len(), NO_TARGET));
        for square in grid.floor_squares() {
            let (column, row) = grid.layout.place(square);
            places[square] = [column as i32, row as i32];
        }
        let targets = Vec::from_iter(targets.iter());
        (0..).zip(&targets).for_each(|(column, &target)| columns[target] = column);
        let outside = grid.layout.outside();
        Self {
            windows,
            places,
            depths: vec![0; targets.len()],
            targets,
            columns,
            deepest: 0,
            bands: vec![Default::default(); N],
            movers: PerSquare::new(grid.len(), Mover::default()),
            starts: [outside; MEMORY],
            ends: [outside; MEMORY],
            outside,
            live: course.live.count().max(1),
            shape: (0, 0),
            distance: 0,
            of_position: [0; 5],
        }
    }

    /// Takes in a position of a search that goes `way`.
    #[inline(always)]
    pub fn look<const N: usize>(&mut self, scene: &Scene<N>, way: Way, targets: Bits<N>) {
        let &Scene { board, state: &State { boxes, worker }, distances, .. } = scene;
        self.windows.show(Layer::Boxes, boxes.words());
        self.windows.show(Layer::Reach, scene.reach.words());
        let (strays, empty) = (boxes - targets, targets - boxes);
        for (kind, mut near) in [strays, empty].into_iter().enumerate() {
            let mut steps = 0;
            for (band, edge) in BANDS.into_iter().enumerate() {
                for _ in std::mem::replace(&mut steps, edge)..edge {
                    near |= board.beside(near) & board.floor;
                }
                for (bands, &word) in self.bands.iter_mut().zip(near.words()) {
                    bands[kind][band] = word;
                }
            }
        }
        self.depths.fill(UNREACHABLE);
        for stray in strays.iter() {
            let row = distances.row(distances.row_index(stray, worker));
            self.depths.iter_mut().zip(row).for_each(|(depth, &own)| *depth = own.min(*depth));
        }
        self.deepest = 0;
        for target in empty.iter() {
            self.deepest = self.deepest.max(self.depths[usize::from(self.columns[target])]);
        }
        let opened = *scene.reach - scene.history.reach;
        for from in Bits::union(*scene.movable).iter() {
            let row = distances.row_index(from, worker);
            let column = scene.assignment.target_of(row);
            self.movers[from] = Mover {
                target: self.targets[column],
                distance: distances.row(row)[column],
                opened_sides: board.sides_in(from, &opened).0,
                exits: Sides::matching(|side| {
                    scene.movable[way.worker_side(side) as usize].contains(from)
                })
                .0,
            };
        }
        self.starts = scene.history.moves.map(|[start, _]| start);
        self.ends = scene.history.moves.map(|[_, end]| end);
        (self.shape, self.distance) = (scene.shape, scene.distance);
        let (strays, free) = (strays.count(), (board.floor - boxes).count());
        let ratio = |part: u32, whole: u32| (100 * part / whole.max(1)) as i32;
        self.of_position = [
            STRAYS.input(class(strays as i32, [2, 3, 4, 6, 9, 15, 30])),
            MEAN_DISTANCE.input(class(ratio(scene.distance, strays), [150, 250, 400, 700, 1400])),
            REGIONS.input(class(scene.shape.0.into(), [2, 3, 4, 6, 10])),
            REACH.input(class(ratio(scene.reach.count(), free), [20, 45, 70, 90])),
            DENSITY.input(class(ratio(self.targets.len() as u32, self.live), [15, 25, 35, 45, 55])),
        ];
    }

    /// The side from which a box is seen when its move is not yet known.
    #[inline(always)]
    pub fn first_exit(&self, from: Sq) -> Dir {
        Dir::from_index(self.movers[from].exits.trailing_zeros() as usize)
    }

    /// The inputs, but for its window, that all moves of a box share if they end on one `side`.
    #[inline(always)]
    pub fn of_box(&self, from: Sq, side: Dir) -> [Input; 10] {
        let mover = self.movers[from];
        [
            LAST_END.input(self.bearing(from, self.ends[0], side, LAST_RADIUS)),
            LAST_START.input(self.bearing(from, self.starts[0], side, LAST_RADIUS)),
            OPENED_SIDES.input(turned(mover.opened_sides, side)),
            TARGET_PLACE.input(offset(self.between(from, mover.target), side, RADIUS)),
            TARGET_DISTANCE.input(DISTANCES.of(mover.distance.into())),
            START_BANDS.input(self.bands(from)),
            START_DEPTH.input(self.depth(from)),
            EXITS.input(turned(mover.exits, side)),
            BOX_AGE.input(age(&self.ends, from)),
            EARLIER_END.input(self.bearing(from, self.ends[1], side, RADIUS)),
        ]
    }

    /// A move's own inputs, but for its window, given the matching `distance` after it.
    #[inline(always)]
    pub fn of_move(&self, step: &MacroMove, distance: u32) -> [Input; 9] {
        let &MacroMove { from, to, side, .. } = step;
        let length = i32::from(step.distance);
        let waste = length + distance as i32 - self.distance as i32;
        let regions = (i32::from(step.regions) - i32::from(self.shape.0)).clamp(-3, 2) + 3;
        let loops = (i32::from(step.loops) - i32::from(self.shape.1)).clamp(-2, 2) + 2;
        [
            DISPLACEMENT.input(offset(self.between(from, to), side, DISPLACEMENT_RADIUS)),
            LENGTH_AND_WASTE.input(6 * LENGTHS.of(length) + WASTES.of(waste)),
            SHAPE.input((5 * regions + loops) as usize),
            SIDES.input(turned(step.sides.0, side)),
            END_BANDS.input(self.bands(to)),
            END_DEPTH.input(self.depth(to)),
            AGES.input((MEMORY + 1) * age(&self.ends, from) + age(&self.starts, to)),
            END_TO_LAST_END.input(self.bearing(to, self.ends[0], side, RADIUS)),
            END_TO_LAST_START.input(self.bearing(to, self.starts[0], side, RADIUS)),
        ]
    }

    /// The [`offset`] of a remembered square, or one more than any if there was no such move.
    #[inline(always)]
    fn bearing(&self, from: Sq, remembered: Sq, side: Dir, radius: i32) -> usize {
        match remembered == self.outside {
            true => offsets(radius),
            false => offset(self.between(from, remembered), side, radius),
        }
    }

    #[inline(always)]
    fn between(&self, from: Sq, to: Sq) -> [i32; 2] {
        let (from, to) = (self.places[from], self.places[to]);
        [to[0] - from[0], to[1] - from[1]]
    }

    #[inline(always)]
    fn bands(&self, square: Sq) -> usize {
        let within = |bands: &[u64; BANDS.len()]| {
            bands.iter().map(|band| (band >> (square.index() % 64) & 1) as usize).sum::<usize>()
        };
        let [strays, empty] = &self.bands[square.index() / 64];
        within(strays) * (BANDS.len() + 1) + within(empty)
    }

    #[inline(always)]
    fn depth(&self, square: Sq) -> usize {
        self.depths
            .get(usize::from(self.columns[square]))
            .map_or(0, |&depth| 1 + DEPTHS.of(3 + i32::from(self.deepest) - i32::from(depth)))
    }
}

/// The first place of `square` among some `remembered` ones, or else their number.
#[inline(always)]
fn age(remembered: &[Sq; MEMORY], square: Sq) -> usize {
    let matches =
        (0..MEMORY).fold(0, |bits, age| bits | u32::from(remembered[age] == square) << age);
    (matches | 1 << MEMORY).trailing_zeros() as usize
}
