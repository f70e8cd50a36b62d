//! Finding the areas of a grid that walls enclose.
//!
//! Take a common look for the floor and a look beside it for the wall. Every cell gets a height by
//! which of the two it is more like, and the room is the lake that this landscape holds. Nothing is
//! asked of the outside, which may be a photograph or look just like the floor.

use std::cmp::Reverse;

use crate::grid::Grid;
use crate::group::{self, Group, Noise};
use crate::look::{Look, Material};

/// How many groups are tried as the floor, and as the wall of each.
const FLOORS: usize = 9;
const WALLS_FOR_A_FLOOR: usize = 3;
/// The most cells in a room.
const LARGEST: usize = 3_000;
/// The greatest height.
const TOP: usize = 63;

/// Cells that hang together and do not touch the grid's border. Inner walls may be among them.
pub struct Room {
    /// In ascending order.
    pub cells: Vec<usize>,
    /// A cell of the wall.
    pub wall: usize,
    /// How much this looks like a level.
    pub promise: f32,
}

/// The likeliest rooms, best first.
pub fn rooms(grid: &Grid, looks: &[Look]) -> Vec<Room> {
    let all: Vec<usize> = (0..grid.len()).collect();
    let groups = group::groups(looks, &all, Noise { level: 0.28, reach: 0.0 });
    let group_of = group::index(&groups, grid.len());
    let land = Land { grid, groups: &groups, group_of: &group_of };
    let mut rooms: Vec<Room> = Vec::new();
    for (floor, wall) in land.pairs() {
        let Some(room) = land.room(floor, wall) else { continue };
        match rooms.iter_mut().find(|other| other.cells == room.cells) {
            Some(other) if other.promise < room.promise => *other = room,
            Some(_) => {}
            None => rooms.push(room),
        }
    }
    rooms.sort_by(|a, b| b.promise.total_cmp(&a.promise));
    rooms
}

struct Land<'a> {
    grid: &'a Grid,
    groups: &'a [Group],
    group_of: &'a [usize],
}

impl Land<'_> {
    /// Groups that may be the floor, each with groups that may be its wall.
    fn pairs(&self) -> Vec<(usize, Option<usize>)> {
        // Wallpaper makes large groups too, but their cells lie apart.
        let mut floors: Vec<(usize, usize)> = (self.groups.iter().enumerate())
            .map(|(number, group)| {
                let twin = |cell: &&usize| {
                    self.grid.around(**cell).any(|next| self.group_of[next] == number)
                };
                let size = group.cells.len() + 3 * group.cells.iter().filter(twin).count();
                // The floor touches the border only if the outside is paved with it too.
                let is_out = group.cells.iter().any(|&cell| self.grid.is_border(cell));
                (number, if is_out { size / 4 } else { size })
            })
            .collect();
        floors.sort_by_key(|&(_, size)| Reverse(size));
        let mut pairs = Vec::new();
        for &(floor, _) in floors.iter().take(FLOORS) {
            let mut contacts = vec![0.0; self.groups.len()];
            for next in self.groups[floor].cells.iter().flat_map(|&cell| self.grid.beside(cell)) {
                contacts[self.group_of[next]] += 1.0;
            }
            let distance =
                |a: usize, b: usize| self.groups[a].material.distance(&self.groups[b].material);
            let mut walls: Vec<(usize, f32)> = (contacts.into_iter().enumerate())
                .filter(|&(wall, count)| wall != floor && count > 0.0)
                .map(|(wall, count)| (wall, count * distance(wall, floor).min(15.0)))
                .collect();
            walls.sort_by(|a, b| b.1.total_cmp(&a.1));
            walls.truncate(40);
            // Walls that join their neighbours are many small groups, which must count as one.
            let kinship = |a: usize, b: usize| {
                1.0 / (1.0 + (2.0 * distance(a, b) / (distance(a, floor) + 1.0)).powi(2))
            };
            for _ in 0..WALLS_FOR_A_FLOOR.min(walls.len()) {
                let support = |wall: usize| {
                    walls.iter().map(|&(other, weight)| weight * kinship(wall, other)).sum::<f32>()
                };
                let best = walls
                    .iter()
                    .map(|&(wall, _)| (wall, support(wall)))
                    .max_by(|a, b| a.1.total_cmp(&b.1));
                let Some((wall, _)) = best else { break };
                pairs.push((floor, Some(wall)));
                walls.iter_mut().for_each(|(other, weight)| *weight *= 1.0 - kinship(wall, *other));
            }
            pairs.push((floor, None));
        }
        pairs
    }

    /// The room of this floor. Without a group for the wall, a wall is whatever hides the floor at
    /// the rim of its cell, which finds walls of the floor's own colour.
    fn room(&self, floor: usize, wall: Option<usize>) -> Option<Room> {
        let (grid, group_of) = (self.grid, self.group_of);
        let low = &self.groups[floor];
        let height = |group: &Group| {
            let (from_floor, from_wall) = match wall.map(|wall| &self.groups[wall].material) {
                Some(high) => {
                    let from_floor = group.material.distance(&low.material);
                    (from_floor.min(high.distance(&low.material)), group.material.distance(high))
                }
                None => (group.look.rim_distance(&low.look), 20.0),
            };
            (from_floor / (from_floor + from_wall + 0.01) * TOP as f32) as usize
        };
        let heights: Vec<usize> = self.groups.iter().map(height).collect();
        let water = self.water(&heights);

        // The floor under the deepest lake.
        let is_wet = |cell: usize| water[cell] > heights[group_of[cell]];
        let mut seen = vec![false; grid.len()];
        let mut deepest = None;
        for &cell in &self.groups[floor].cells {
            if is_wet(cell) && !seen[cell] {
                let lake = grid.flood(&[cell], is_wet);
                lake.iter().for_each(|&cell| seen[cell] = true);
                let volume = (lake.len() as f32).sqrt() * (water[cell] as f32).powi(2);
                if deepest.is_none_or(|(most, _)| volume > most) {
                    deepest = Some((volume, cell));
                }
            }
        }
        let (_, seed) = deepest?;
        if water[seed] < TOP / 5 {
            return None;
        }

        // Boxes stand above the water too. Keep as wall only what the room cannot do without.
        let mut open: Vec<bool> = heights.iter().map(|&height| height < water[seed]).collect();
        let mut dry: Vec<usize> = (0..open.len()).filter(|&group| !open[group]).collect();
        let mut cells = grid.flood(&[seed], |cell| open[group_of[cell]]);
        if cells.len() > LARGEST {
            return None;
        }
        let mut shore = vec![0; open.len()];
        self.add_shore(&cells, &mut shore);
        // What lies beyond the wall goes first, or it would pass for a wall itself.
        let mut is_near = vec![wall.is_some(); open.len()];
        cells
            .iter()
            .flat_map(|&cell| grid.around(cell))
            .for_each(|cell| is_near[group_of[cell]] = true);
        dry.sort_by_key(|&group| (is_near[group], heights[group]));
        for group in dry.into_iter().filter(|&group| Some(group) != wall) {
            open[group] = true;
            if shore[group] > 0 {
                match self.enclosed(&cells, &open) {
                    Some(wider) => {
                        self.add_shore(&wider[cells.len()..], &mut shore);
                        cells = wider;
                    }
                    None => open[group] = false,
                }
            }
        }
        cells.sort_unstable();
        let floors = cells.iter().filter(|&&cell| group_of[cell] == floor).count();
        let mut inside: Vec<usize> = cells.iter().map(|&cell| group_of[cell]).collect();
        inside.sort_unstable();
        inside.dedup();
        let ring: Vec<(usize, f32)> = (0..open.len())
            .filter(|&group| !open[group] && shore[group] > 0)
            .map(|group| (group, shore[group] as f32))
            .collect();
        let length: f32 = ring.iter().map(|&(_, length)| length).sum();
        // A real wall is of one material all round, and that is not the floor's.
        let evenness = |main: usize| {
            let high = &self.groups[main].material;
            let each = ring.iter().map(|&(group, length)| {
                let own = &self.groups[group].material;
                let from_floor =
                    own.distance(&low.material).min(high.distance(&low.material)) + 3.0;
                length * from_floor / (from_floor + own.distance(high))
            });
            each.sum::<f32>() / length
        };
        let (main, evenness) = ring
            .iter()
            .take(24)
            .map(|&(group, _)| (group, evenness(group)))
            .max_by(|a, b| a.1.total_cmp(&b.1))?;
        let wall = cells
            .iter()
            .flat_map(|&cell| grid.beside(cell))
            .find(|&cell| group_of[cell] == main)?;
        let gap = Material::widest_gap(
            ring.iter().take(40).map(|&(group, _)| self.groups[group].material),
        );
        let size = (floors as f32 * length / cells.len() as f32).sqrt();
        let promise = evenness.powi(2) * size / (1.0 + gap / 50.0);
        ((3..=LARGEST).contains(&cells.len()) && inside.len() >= 3).then_some(Room {
            cells,
            wall,
            promise,
        })
    }

    /// For each cell, how high water would stand there if it ran off at the border.
    fn water(&self, heights: &[usize]) -> Vec<usize> {
        let mut water = vec![usize::MAX; self.grid.len()];
        let mut waiting = vec![Vec::new(); TOP + 1];
        for cell in (0..self.grid.len()).filter(|&cell| self.grid.is_border(cell)) {
            water[cell] = heights[self.group_of[cell]];
            waiting[water[cell]].push(cell);
        }
        for level in 0..=TOP {
            while let Some(cell) = waiting[level].pop() {
                for next in self.grid.beside(cell) {
                    if water[next] == usize::MAX {
                        water[next] = level.max(heights[self.group_of[next]]);
                        waiting[water[next]].push(next);
                    }
                }
            }
        }
        water
    }

    /// Counts, for each group, how many sides of `cells` it touches.
    fn add_shore(&self, cells: &[usize], shore: &mut [usize]) {
        for next in cells.iter().flat_map(|&cell| self.grid.beside(cell)) {
            shore[self.group_of[next]] += 1;
        }
    }

    /// What can be reached from `cells` over the open groups, unless the border can.
    fn enclosed(&self, cells: &[usize], open: &[bool]) -> Option<Vec<usize>> {
        let leaks = std::cell::Cell::new(false);
        let wider = self.grid.flood(cells, |cell| {
            let is_open = !leaks.get() && open[self.group_of[cell]];
            leaks.set(leaks.get() || is_open && self.grid.is_border(cell));
            is_open
        });
        (!leaks.get()).then_some(wider)
    }
}
