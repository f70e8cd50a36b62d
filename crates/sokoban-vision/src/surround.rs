//! What lies beyond the worker's reach: corners, ornaments, and the outside.

use crate::Square;
use crate::group::{self, Group, Noise};
use crate::naming::Naming;
use crate::scene::{MARGIN, Scene, distance_from};

/// Turns the walls of `squares` that are really the outside into that. `room` is where the worker
/// can go.
pub fn complete(scene: &Scene, naming: &Naming, squares: &mut [Square], room: &[usize]) {
    let grid = &scene.grid;
    // How many steps each cell is from the room, with diagonal ones.
    let mut depth = vec![MARGIN + 1; grid.len()];
    room.iter().for_each(|&cell| depth[cell] = 0);
    for step in 0..MARGIN {
        for cell in (0..grid.len()).filter(|&cell| depth[cell] == step).collect::<Vec<_>>() {
            grid.around(cell).for_each(|next| depth[next] = depth[next].min(step + 1));
        }
    }
    let (ring, rest): (Vec<usize>, Vec<usize>) = (0..grid.len())
        .filter(|&cell| depth[cell] > 0)
        .partition(|&cell| grid.beside(cell).any(|next| depth[next] == 0));
    let loosely = Noise { level: scene.noise.level.max(0.15), reach: 0.0 };
    let mut walls = group::groups(&scene.looks, &ring, loosely);
    walls.truncate(40);
    let others = group::groups(&scene.looks, &rest, loosely);
    let from_wall: Vec<f32> =
        others.iter().map(|group| distance_from(&walls, &group.look)).collect();

    let leader = |name: Square| naming.leader(name).map(|group| &scene.groups[group]);
    let is_like = |group: &Group, name: Square| {
        leader(name).is_some_and(|leader| {
            leader.look.distance(&group.look) < 2.0 * loosely.on(leader.texture)
        })
    };
    // Walls that join their neighbours differ this much among themselves.
    let variety = walls
        .iter()
        .map(|wall| wall.material.distance(&walls[0].material) * wall.cells.len() as f32)
        .sum::<f32>()
        / ring.len().max(1) as f32;
    let is_plain_wall =
        |index: usize| from_wall[index] < loosely.on(others[index].texture) + 0.5 * variety;
    let outside: Vec<usize> = (0..others.len())
        .filter(|&index| {
            !is_plain_wall(index)
                && others[index]
                    .cells
                    .iter()
                    .any(|&cell| depth[cell] > 2 || grid.is_border(cell) && depth[cell] > 1)
        })
        .take(80)
        .collect();
    let mut guess = vec![Square::Outside; grid.len()];
    for (index, group) in others.iter().enumerate() {
        let from_outside = (outside.iter())
            .filter(|&&other| other != index || group.cells.len() > 4)
            .map(|&other| others[other].material.distance(&group.material))
            .chain(leader(Square::Floor).map(|floor| floor.look.distance(&group.look)))
            .fold(f32::MAX, f32::min);
        for &cell in &group.cells {
            // Few levels leave out a corner.
            let doubt = if depth[cell] == 1 { 0.5 } else { 1.2 };
            let is_near = doubt * from_wall[index] < from_outside.min(10.0 + variety);
            guess[cell] = if is_like(group, Square::BoxOnGoal) {
                Square::BoxOnGoal
            } else if is_near || is_plain_wall(index) && from_wall[index] < from_outside + 3.0 {
                Square::Wall
            } else {
                Square::Outside
            };
        }
    }

    // Some games fill the screen with wall.
    let far: Vec<usize> = rest.iter().copied().filter(|&cell| depth[cell] >= MARGIN).collect();
    let far_walls = far.iter().filter(|&&cell| guess[cell] != Square::Outside).count();
    let reach = if 3 * far_walls > far.len() + 12 { 1 } else { MARGIN + 1 };
    rest.iter().for_each(|&cell| squares[cell] = Square::Outside);
    let mut waiting = ring;
    for (_, group) in others.iter().enumerate().filter(|&(index, _)| is_plain_wall(index)) {
        for &cell in group
            .cells
            .iter()
            .filter(|&&cell| guess[cell] == Square::Wall && depth[cell] <= reach.min(2))
        {
            squares[cell] = Square::Wall;
            waiting.push(cell);
        }
    }
    while let Some(cell) = waiting.pop() {
        for next in grid.around(cell) {
            if squares[next] == Square::Outside
                && guess[next] != Square::Outside
                && depth[next] <= reach
            {
                squares[next] = guess[next];
                waiting.push(next);
            }
        }
    }
}
