//! Pegs and discs. Width and a number tell the discs apart; colour only helps.

use hanoi::{Move, Peg, Position, Puzzle};

use crate::scene::{BACKGROUND, Beat, Colour, GRID, Pose, Scene, Shape};
use crate::{Error, letters};

/// The most discs that can be told apart.
pub const MAX_DISCS: usize = 64;
/// Moves a second at which a solution is easy to follow.
pub const SPEED: u32 = 2;
/// What a player's long jump goes by: see [`is_milestone`].
pub const MILESTONE: &str = "big disc";

const DISC_HEIGHT: i32 = GRID;
const MARGIN: i32 = GRID;
const BASE_HEIGHT: i32 = 10;
const LABEL_HEIGHT: i32 = 38;

const STAND: Colour = 0x62719a;
const LABEL: Colour = 0xb7c1db;
const GOAL: Colour = 0x6cc6f5;
const DISCS: [Colour; 7] = [0xf47f6b, 0xf0a830, 0xf3de6b, 0x6fd6a8, 0x6cc6f5, 0xa9a2f7, 0xee9bcb];

/// Whether `step` moves one of the three largest discs, which cut a classic solution into eighths.
pub fn is_milestone(puzzle: &Puzzle, step: Move) -> bool {
    step.disc > 1 && usize::from(step.disc) + 3 > puzzle.discs()
}

/// The start of `puzzle`, and what `moves` will do to it.
///
/// # Errors
/// If a move is illegal, or there are more than [`MAX_DISCS`] discs.
pub fn scene(puzzle: &Puzzle, moves: impl IntoIterator<Item = Move>) -> Result<Scene, Error> {
    if puzzle.discs() > MAX_DISCS {
        return Err(Error::TooManyDiscs(puzzle.discs()));
    }
    let (rules, discs) = (puzzle.rules(), puzzle.discs() as i32);
    let growth = (96 / discs.max(1)).clamp(3, 12);
    let disc_width = |disc: u16| 40 + 2 * growth * (i32::from(disc) - 1);
    let column = disc_width(discs.max(3) as u16) + 16;
    // Above the rods there is room for one disc to pass.
    let rod_top = MARGIN + DISC_HEIGHT + 4;
    let ground = rod_top + 20 + discs * DISC_HEIGHT;
    let stand_width = column * rules.pegs().len() as i32;
    let size = (stand_width + 2 * MARGIN, ground + BASE_HEIGHT + LABEL_HEIGHT + MARGIN / 2);
    let mut scene = Scene { lift: Some(MARGIN), ..Scene::new(size, MILESTONE, SPEED) };
    let left = |peg: Peg| MARGIN + column * peg.index() as i32;

    let base = vec![Shape::block([0.0, 0.0, stand_width as f32, BASE_HEIGHT as f32], 5.0, STAND)];
    let sprite = scene.add_sprite("base", (stand_width, BASE_HEIGHT), base);
    scene.backdrop.push(Pose { sprite, x: MARGIN, y: ground });
    for peg in rules.pegs() {
        let length = ground + BASE_HEIGHT - rod_top;
        let is_goal = puzzle.goal().tower_peg() == Some(peg);
        let shapes = rod(peg, column as f32 / 2.0, length as f32, is_goal);
        let sprite =
            scene.add_sprite(format!("peg-{peg}"), (column, length + LABEL_HEIGHT), shapes);
        scene.backdrop.push(Pose { sprite, x: left(peg), y: rod_top });
    }

    let first_disc = scene.sprites.len();
    for number in 1..=discs as u16 {
        let width = disc_width(number);
        scene.add_sprite(
            format!("disc-{number}"),
            (width, DISC_HEIGHT),
            disc(number, width as f32),
        );
    }
    let pose = |disc: u16, peg: Peg, height: i32| Pose {
        sprite: first_disc + usize::from(disc) - 1,
        x: left(peg) + (column - disc_width(disc)) / 2,
        y: ground - height * DISC_HEIGHT,
    };

    let mut heights = [0; hanoi::MAX_PEGS];
    for (index, &peg) in puzzle.start().pegs().iter().enumerate().rev() {
        heights[peg.index()] += 1;
        scene.pieces.push(pose(index as u16 + 1, peg, heights[peg.index()]));
    }
    scene.pieces.reverse();
    let mut position = Position::new(puzzle);
    for (number, step) in (1..).zip(moves) {
        position.apply(step).map_err(|reason| Error::IllegalMove { step: number, reason })?;
        heights[step.from.index()] -= 1;
        heights[step.to.index()] += 1;
        let end = pose(step.disc, step.to, heights[step.to.index()]);
        let changes = vec![(usize::from(step.disc) - 1, end)];
        scene.beats.push(Beat { changes, milestone: is_milestone(puzzle, step) });
    }
    scene.ends_solved = position.is_solved();
    Ok(scene)
}

/// A rod with its letter below, on a badge if the tower must end there.
fn rod(peg: Peg, middle: f32, length: f32, is_goal: bool) -> Vec<Shape> {
    // It ends inside the base, so that rounding at a small size cannot make it poke through.
    let bounds = [middle - 4.0, 0.0, 8.0, length - 4.0];
    let mut shapes = vec![Shape::block(bounds, 4.0, STAND)];
    let centre = (middle, length + 22.0);
    if is_goal {
        shapes.push(Shape::dot(centre.0, centre.1, 14.0, GOAL));
    }
    shapes.extend(letters::write(
        &peg.to_string(),
        centre,
        12.0,
        if is_goal { BACKGROUND } else { LABEL },
    ));
    shapes
}

fn disc(number: u16, width: f32) -> Vec<Shape> {
    let colour = DISCS[usize::from(number - 1) % DISCS.len()];
    let mut shapes = vec![Shape::block([0.0, 1.0, width, 22.0], 11.0, colour)];
    shapes.extend(letters::write(&number.to_string(), (width / 2.0, 12.0), 10.5, BACKGROUND));
    shapes
}
