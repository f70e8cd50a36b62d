//! A board with the squares at fault marked.

use sokoban_model::{Draft, Level, Square, Tile};

use super::{FACE, INK, MARGIN, MILESTONE, SPEED, TILE, layers};
use crate::scene::{Colour, Pose, Scene, Shape};

const ALARM: Colour = 0xff3b4e;

/// The start of `level`, with a mark on each of `faults`.
pub fn marked(level: &Level, faults: &[Square]) -> Scene {
    let look = |square| (level.tile(square), level.is_floor(square));
    still((level.width(), level.height()), look, faults)
}

/// An invalid board, with a mark on each of its faults.
pub fn draft(draft: &Draft) -> Scene {
    let look = |square| (draft.tile(square), draft.is_floor(square));
    still((draft.width(), draft.height()), look, draft.faults())
}

/// `look` gives a square's tile, and whether it is in the worker's area.
fn still(
    (width, height): (usize, usize),
    look: impl Fn(Square) -> (Tile, bool),
    faults: &[Square],
) -> Scene {
    let side = |squares: usize| squares as i32 * TILE + 2 * MARGIN;
    let mut scene = Scene::new((side(width), side(height)), MILESTONE, SPEED);
    let mut add = |name: &str, shapes| scene.add_sprite(name, (TILE, TILE), shapes);
    let names = ["wall", "floor", "goal", "box-on-goal", "box", "worker", "worker-on-goal"];
    let tiles = Tile::ALL.map(|tile| add(names[tile as usize], layers(tile)));
    let mark = add("fault", mark());
    let pose = |sprite, square: Square| Pose {
        sprite,
        x: MARGIN + i32::from(square.x) * TILE,
        y: MARGIN + i32::from(square.y) * TILE,
    };
    let row = |y| (0..width as u16).map(move |x| Square::new(x, y));
    for square in (0..height as u16).flat_map(row) {
        let (tile, is_inside) = look(square);
        if tile != Tile::Floor || is_inside {
            scene.backdrop.push(pose(tiles[tile as usize], square));
        }
    }
    scene.backdrop.extend(faults.iter().map(|&square| pose(mark, square)));
    scene
}

/// A frame with an exclamation mark in its corner, which leaves the tile in view.
fn mark() -> Vec<Shape> {
    let frame = [(3.0, 3.0), (45.0, 3.0), (45.0, 45.0), (3.0, 45.0), (3.0, 3.0)];
    vec![
        Shape::stroke(&frame, 6.0, INK),
        Shape::stroke(&frame, 4.0, ALARM),
        Shape::dot(36.0, 12.0, 11.0, ALARM),
        Shape::stroke(&[(36.0, 6.0), (36.0, 12.5)], 3.2, FACE),
        Shape::dot(36.0, 18.0, 1.9, FACE),
    ]
}
