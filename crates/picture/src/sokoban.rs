//! Sokoban's tiles. Each differs from the others in shape, so that colour is never needed.

mod faults;

use std::collections::HashMap;
use std::num::NonZeroU16;

use sokoban_model::{Direction, Level, Position, Square, Tile};

pub use self::faults::{draft, marked};
use crate::Error;
use crate::raster::{Raster, channels};
use crate::scene::{Beat, Colour, GRID, Pose, Scene, Shape};

/// Moves a second at which a solution is easy to follow.
pub const SPEED: u32 = 8;
/// What a player's long jump goes by.
pub const MILESTONE: &str = "push";

const TILE: i32 = 2 * GRID;
const MARGIN: i32 = GRID;

const FLOOR: Colour = 0x273047;
const WALL: Colour = 0x62719a;
const WALL_SHADE: Colour = 0x465377;
const GOAL: Colour = 0x6cc6f5;
const GOAL_SHADE: Colour = 0x3688bd;
const CRATE: Colour = 0xf0a830;
const CRATE_SHADE: Colour = 0xa8680f;
const FACE: Colour = 0xfdf4e3;
const HAT: Colour = 0xee6352;
const INK: Colour = 0x161c29;

/// `position`, and what `moves` will do to it.
///
/// # Errors
/// If a move is illegal.
pub fn scene(
    position: &Position,
    moves: impl IntoIterator<Item = Direction>,
) -> Result<Scene, Error> {
    let level = position.to_level();
    let side = |squares: usize| squares as i32 * TILE + 2 * MARGIN;
    let mut scene = Scene::new((side(level.width()), side(level.height())), MILESTONE, SPEED);
    let mut add = |name: &str, shapes| scene.add_sprite(name, (TILE, TILE), shapes);
    let (floor, wall, goal) = (add("floor", floor()), add("wall", wall()), add("goal", goal()));
    let (loose, placed) = (add("box", loose_box()), add("box-on-goal", placed_box()));
    let workers = Direction::ALL.map(|facing| add(&format!("worker-{facing}"), worker(facing)));

    let pose = |sprite, square: Square| Pose {
        sprite,
        x: MARGIN + i32::from(square.x) * TILE,
        y: MARGIN + i32::from(square.y) * TILE,
    };
    let box_pose = |square| pose(if level.is_goal(square) { placed } else { loose }, square);
    let mut box_pieces = HashMap::new();
    for square in level.squares() {
        let layers = [
            (level.is_wall(square), wall),
            (level.is_floor(square), floor),
            (level.is_goal(square), goal),
        ];
        scene
            .backdrop
            .extend(layers.iter().filter(|layer| layer.0).map(|layer| pose(layer.1, square)));
        if position.has_box(square) {
            box_pieces.insert(square, scene.pieces.len());
            scene.pieces.push(box_pose(square));
        }
    }

    let facing = position.moves().directions().next_back().unwrap_or(Direction::Down);
    let worker_piece = scene.pieces.len();
    scene.pieces.push(pose(workers[facing as usize], position.worker()));
    let mut position = Position::new(&level);
    for (step, direction) in (1..).zip(moves) {
        let made =
            position.step(direction).map_err(|reason| Error::IllegalStep { step, reason })?;
        let at = position.worker();
        let mut changes = vec![(worker_piece, pose(workers[direction as usize], at))];
        if let Some(piece) = box_pieces.remove(&at) {
            let beyond = at.neighbor(direction);
            box_pieces.insert(beyond, piece);
            changes.push((piece, box_pose(beyond)));
        }
        scene.beats.push(Beat { changes, milestone: made.push });
    }
    scene.ends_solved = position.is_solved();
    Ok(scene)
}

/// Each of [`Tile::ALL`] in turn as a square of RGB pixels, `side` across, for observations.
///
/// Below 8 pixels no shape can be made out, so each tile is one plain colour.
///
/// # Errors
/// If `side` makes too many pixels.
pub fn tile_pixels(side: NonZeroU16) -> Result<Vec<[u8; 3]>, Error> {
    let side = usize::from(side.get());
    if side < 8 {
        let colours = [WALL, FLOOR, GOAL, GOAL_SHADE, CRATE, HAT, FACE];
        return Ok(colours
            .iter()
            .flat_map(|&colour| vec![channels(colour); side * side])
            .collect());
    }
    let mut scene = Scene::new((TILE, TILE * Tile::ALL.len() as i32), MILESTONE, SPEED);
    for tile in Tile::ALL {
        let sprite = scene.add_sprite("tile", (TILE, TILE), layers(tile));
        scene.backdrop.push(Pose { sprite, x: 0, y: TILE * tile as i32 });
    }
    let raster = Raster::new(&scene, side as f32 / TILE as f32)?;
    Ok(raster.pixels(raster.area, &[]))
}

/// `level` in plain shapes, in a square of this `side` from `corner`.
pub(crate) fn thumbnail(level: &Level, corner: (f32, f32), side: f32) -> Vec<Shape> {
    let exact = (side / level.width().max(level.height()) as f32).min(GRID as f32);
    // Squares on whole pixels show no seams.
    let size = if exact < 1.0 { exact } else { exact.floor() };
    let shape = |square: Square, part: f32, roundness: f32, colour| {
        let place = |index: u16| (f32::from(index) + (1.0 - part) / 2.0) * size;
        let bounds =
            [corner.0 + place(square.x), corner.1 + place(square.y), part * size, part * size];
        Shape::block(bounds, roundness * part * size, colour)
    };
    let (position, mut shapes) = (Position::new(level), Vec::new());
    for square in level.squares() {
        let layers = [
            (level.is_wall(square), 1.0, 0.0, WALL),
            (level.is_floor(square), 1.0, 0.0, FLOOR),
            (position.has_box(square), 0.85, 0.15, CRATE),
            (position.worker() == square, 0.85, 0.5, FACE),
            (level.is_goal(square), 0.4, 0.5, GOAL_SHADE),
        ];
        let shown = layers.into_iter().filter(|layer| layer.0);
        shapes.extend(
            shown.map(|(_, part, roundness, colour)| shape(square, part, roundness, colour)),
        );
    }
    shapes
}

/// All that is on one tile.
fn layers(tile: Tile) -> Vec<Shape> {
    let layers = [
        if tile == Tile::Wall { wall() } else { floor() },
        if tile.is_goal() { goal() } else { Vec::new() },
        match tile {
            Tile::Box => loose_box(),
            Tile::BoxOnGoal => placed_box(),
            Tile::Worker | Tile::WorkerOnGoal => worker(Direction::Down),
            _ => Vec::new(),
        },
    ];
    layers.concat()
}

fn floor() -> Vec<Shape> {
    vec![Shape::block([1.0, 1.0, 46.0, 46.0], 3.0, FLOOR)]
}

/// Two courses of bricks. The halves of the lower one join up with the next tile's.
fn wall() -> Vec<Shape> {
    vec![
        Shape::block([0.0, 0.0, 48.0, 48.0], 0.0, WALL_SHADE),
        Shape::block([1.0, 1.0, 46.0, 22.0], 2.0, WALL),
        Shape::block([0.0, 25.0, 23.0, 22.0], 0.0, WALL),
        Shape::block([25.0, 25.0, 23.0, 22.0], 0.0, WALL),
    ]
}

/// A dot between four corners, which still show round the worker.
fn goal() -> Vec<Shape> {
    let edges = [(5.0, 12.0), (43.0, 36.0)];
    let corners = edges.into_iter().flat_map(|(x, inner_x)| {
        edges.map(|(y, inner_y)| Shape::stroke(&[(inner_x, y), (x, y), (x, inner_y)], 2.0, GOAL))
    });
    corners.chain([Shape::dot(24.0, 24.0, 5.0, GOAL)]).collect()
}

fn box_body(colour: Colour, shade: Colour) -> Vec<Shape> {
    vec![
        Shape::block([3.0, 3.0, 42.0, 42.0], 4.0, shade),
        Shape::block([3.0, 3.0, 42.0, 39.0], 4.0, colour),
    ]
}

/// A braced crate.
fn loose_box() -> Vec<Shape> {
    let (left, top, right, bottom) = (10.0, 10.0, 38.0, 35.0);
    let frame =
        [(left, top), (right, top), (right, bottom), (left, bottom), (left, top), (right, bottom)];
    let mut shapes = box_body(CRATE, CRATE_SHADE);
    shapes.push(Shape::stroke(&frame, 2.5, CRATE_SHADE));
    shapes.push(Shape::stroke(&[(right, top), (left, bottom)], 2.5, CRATE_SHADE));
    shapes
}

/// A crate with a tick.
fn placed_box() -> Vec<Shape> {
    let mut shapes = box_body(GOAL, GOAL_SHADE);
    shapes.push(Shape::stroke(&[(14.0, 23.0), (21.0, 30.0), (34.0, 15.0)], 5.0, INK));
    shapes
}

/// A round face under a hard hat, looking where it goes.
fn worker(facing: Direction) -> Vec<Shape> {
    let (dx, dy) = match facing {
        Direction::Left => (-4.0, 0.0),
        Direction::Right => (4.0, 0.0),
        Direction::Up => (0.0, -2.0),
        Direction::Down => (0.0, 1.0),
    };
    let (x, y) = (24.0 + dx, 27.0 + dy);
    vec![
        Shape::block([11.0, 5.0, 26.0, 26.0], 13.0, HAT),
        Shape::block([10.0, 16.0, 28.0, 27.0], 13.0, FACE),
        Shape::block([10.0, 18.0, 28.0, 11.0], 0.0, FACE),
        Shape::block([7.0 + dx / 2.0, 15.0, 34.0, 5.0], 2.5, HAT),
        Shape::dot(x - 5.5, y, 2.2, INK),
        Shape::dot(x + 5.5, y, 2.2, INK),
        Shape::stroke(
            &[(x - 3.5, y + 6.5), (x - 1.2, y + 8.0), (x + 1.2, y + 8.0), (x + 3.5, y + 6.5)],
            1.6,
            INK,
        ),
    ]
}
