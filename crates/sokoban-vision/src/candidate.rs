//! How likely a named room is to be the level, so that rooms on different grids can be compared.

use crate::Square;
use crate::look::{Look, Material, mean};
use crate::naming::{self, Naming};
use crate::scene::Scene;

/// How much the evidence for a tile size counts in a candidate's cost.
pub const STRENGTH: f32 = 2.5;

/// A room with its namings.
pub struct Candidate {
    pub scene: Scene,
    /// The best first. There is at least one.
    pub namings: Vec<Naming>,
    /// The evidence for its tile size, from 0 to 1.
    pub strength: f32,
    /// The shares of its upright and of its level walls that are two or more cells thick.
    pub thickness: [f32; 2],
    /// Roughly the logarithm of the odds against its being the level.
    pub cost: f32,
}

impl Candidate {
    pub fn new(scene: Scene, promise: f32, strength: f32) -> Option<Candidate> {
        let namings = naming::namings(&scene);
        let best = namings.first()?;
        let (squares, room) = naming::board(&scene, &best.names);
        let (grid, looks) = (&scene.grid, &scene.looks);
        let floor = &scene.groups[best.leader(Square::Floor)?];
        let is_wall = |cell: usize| squares[cell] == Square::Wall;
        let ring: Vec<usize> = (0..grid.len())
            .filter(|&cell| is_wall(cell) && !grid.beside(cell).all(is_wall))
            .collect();
        let ring: Vec<&Look> =
            ring.iter().step_by(ring.len() / 150 + 1).map(|&cell| &looks[cell]).collect();
        let misfit = |wanted: fn(Square) -> bool| {
            let groups = (0..scene.groups.len()).filter(|&group| wanted(best.names[group]));
            groups.map(|group| best.misfit(&scene, group)).fold(0.0, f32::max)
        };
        let count = |wanted: &dyn Fn(usize) -> bool| {
            room.iter().filter(|&&cell| wanted(cell)).count() as f32
        };

        // These weights began as a logistic regression on pictures of other programs' skins.
        let logarithms = [
            (2.0, Material::widest_gap(ring.iter().map(|look| look.material())) + 5.0),
            (1.0, misfit(|_| true) + 5.0),
            (1.5, misfit(|name| name == Square::Floor).max(10.0)),
            (1.2, scene.noise.level),
            (-0.5, room.len() as f32 + 1.0),
            (-0.8, grid.x.period * grid.y.period),
            (-0.9, count(&|cell| squares[cell] == Square::Box) + 1.0),
            (-1.2, promise),
            (-STRENGTH, strength),
        ];
        let evidence =
            logarithms.iter().map(|(weight, value)| weight * value.ln()).sum::<f32>() - 1.3;
        // A board with a hidden worker or hidden goals is still worth showing.
        let faults = (1.3 * best.broken).min(6.0)
            + 0.55 * (best.unsuited + best.unusual)
            + if best.hopeless { 3.5 } else { 0.0 };

        let is_bare = |cell: usize, slack: f32| {
            looks[cell].distance(&floor.look) < slack + scene.noise.on(floor.texture)
        };
        // If the background was taken for the wall, the real wall lines the room.
        let lining = room.iter().filter(|&&cell| grid.beside(cell).any(is_wall));
        let lined = mean(lining.map(|&cell| match squares[cell] {
            Square::Floor => f32::from(!is_bare(cell, 18.0)),
            name => f32::from(name == Square::BoxOnGoal),
        }));
        // Any few cells can be called a level. A real one repeats its floor, and is no empty panel.
        let floors = count(&|cell| squares[cell] == Square::Floor && is_bare(cell, 5.0));
        let open = count(&|cell| grid.around(cell).all(|next| squares[next] == Square::Floor))
            / room.len().max(1) as f32;
        let contrast = mean(ring.iter().map(|look| look.distance(&floor.look)));
        let thickness =
            [1, grid.x.count].map(|step| thickness(&scene, &squares, &room, step, &floor.look));
        let shape = 8.0 * (lined - 0.3).max(0.0)
            + 6.0 / floors.max(1.0)
            + 25.0 * (open - 0.55).max(0.0)
            + 3.0 * (15.0 / (contrast + 1.0)).ln().max(0.0)
            + 1.5 * thickness[0].max(thickness[1]);
        Some(Candidate { cost: evidence + faults + shape, scene, namings, strength, thickness })
    }
}

/// The share of the walls `step` cells from the room that have more wall behind them.
fn thickness(scene: &Scene, squares: &[Square], room: &[usize], step: usize, floor: &Look) -> f32 {
    let sides: Vec<(usize, usize)> = (room.iter())
        .flat_map(|&cell| {
            [(cell - step, cell.wrapping_sub(2 * step)), (cell + step, cell + 2 * step)]
        })
        .filter(|&(wall, _)| squares[wall] == Square::Wall)
        .collect();
    let floor = floor.material();
    mean(sides.iter().step_by(sides.len() / 24 + 1).map(|&(wall, behind)| {
        let wall = scene.looks[wall].material();
        let is_like = |look: &Look| look.material().distance(&wall) < 0.6 * floor.distance(&wall);
        f32::from(scene.looks.get(behind).is_some_and(is_like))
    }))
}
