//! A room seen closely: its groups, and how alike they are to each other and to the wall.

use crate::grid::Grid;
use crate::group::{self, Group, Noise};
use crate::look::{self, Look, mean};
use crate::raster::Raster;
use crate::room::Room;

/// Samples along the side of a cell.
pub const SIDE: usize = 12;
/// With more groups than this in a room, they are made coarser.
const MOST_GROUPS: usize = 48;
/// Cells beyond the room that are sampled, to find walls that enclose nothing.
pub const MARGIN: usize = 4;

pub struct Scene {
    pub grid: Grid,
    pub looks: Vec<Look>,
    pub noise: Noise,
    /// The room's cells. Inner walls may be among them.
    pub room: Vec<usize>,
    /// The groups of those cells.
    pub groups: Vec<Group>,
    /// For each two groups, their distance.
    pub apart: Vec<Vec<f32>>,
    /// For each group, its distance from being a wall.
    pub from_wall: Vec<f32>,
}

impl Scene {
    /// There is none for a room whose cells are too varied to be tiles.
    pub fn new(raster: &Raster, whole: &Grid, room: &Room) -> Option<Scene> {
        let (columns, rows) = whole.bounds(&room.cells, MARGIN);
        let grid = Grid { x: whole.x.part(columns.clone()), y: whole.y.part(rows.clone()) };
        let local = |cell: usize| {
            (cell / whole.x.count - rows.start) * grid.x.count + cell % whole.x.count
                - columns.start
        };
        let looks = look::looks(raster, &grid, SIDE);
        let cells: Vec<usize> = room.cells.iter().map(|&cell| local(cell)).collect();
        let mut is_inside = vec![false; grid.len()];
        cells.iter().for_each(|&cell| is_inside[cell] = true);
        let outer = || (0..grid.len()).filter(|&cell| !is_inside[cell]);
        let mut ring: Vec<usize> =
            outer().filter(|&cell| grid.beside(cell).any(|next| is_inside[next])).collect();

        // A game rounds each tile's place to a pixel, and the period is not exact either.
        let reach = (1.2 * SIDE as f32 / grid.x.period.min(grid.y.period)).clamp(0.3, 0.8);
        let mut noise = Noise::measure(&looks, &[&cells[..], &ring].concat(), reach);
        let mut groups = group::groups(&looks, &cells, noise);
        while groups.len() > MOST_GROUPS {
            noise.level *= (groups.len() as f32 / MOST_GROUPS as f32).sqrt().max(1.4);
            if noise.level > 0.8 {
                return None;
            }
            groups = group::groups(&looks, &cells, noise);
        }

        // The corners show parts of the wall that no other cell may.
        let wall = looks[local(room.wall)].material();
        let from_wall = |cell: usize| looks[cell].material().distance(&wall);
        let usual = 2.0 * mean(ring.iter().map(|&cell| from_wall(cell))) + 6.0;
        let corners: Vec<usize> = outer()
            .filter(|&cell| grid.around(cell).any(|next| is_inside[next]) && !ring.contains(&cell))
            .filter(|&cell| from_wall(cell) < usual)
            .collect();
        ring.extend(corners);
        let mut walls =
            group::groups(&looks, &ring, Noise { level: noise.level.max(0.2), reach: 0.0 });
        walls.truncate(MOST_GROUPS);

        let mut apart = vec![vec![0.0; groups.len()]; groups.len()];
        for (a, group) in groups.iter().enumerate() {
            let slopes = group.look.slopes();
            for b in a + 1..groups.len() {
                apart[a][b] = group.look.aligned_distance(&slopes, &groups[b].look, reach);
                apart[b][a] = apart[a][b];
            }
        }
        let from_wall = groups.iter().map(|group| distance_from(&walls, &group.look)).collect();
        Some(Scene { grid, looks, noise, room: cells, groups, apart, from_wall })
    }
}

/// How far a look is from being one of `walls`: made of their parts, and of their material.
pub fn distance_from(walls: &[Group], look: &Look) -> f32 {
    let material = look.material();
    let (mut parts, mut stuff) = ([f32::MAX; 9], f32::MAX);
    for wall in walls {
        stuff = stuff.min(wall.material.distance(&material));
        for (part, ninth) in parts.iter_mut().zip(wall.look.ninths(look)) {
            *part = part.min(ninth);
        }
    }
    0.6 * mean(parts.into_iter()).sqrt() + 0.4 * stuff
}
