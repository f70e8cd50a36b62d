//! The levels that give a part a new plan, one that takes some notice of the others.

use super::layouts::hash;
use super::parts::Parts;
use super::trail::beside;
use crate::board::{Grid, PerSquare, Sq, Way};
use crate::runtime::Rng;

/// A part of up to this many boxes is planned together with one that lies near it. Each cast draws
/// another of these distances.
const TINY_BOXES: usize = 2;
const NEAR: [u16; 6] = [0, 0, 1, 2, 4, 8];

/// What a part is in such a level.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Planned,
    /// Walls where its boxes stand.
    Waiting,
    /// Walls where they must end.
    Finished,
    Absent,
}

/// Draws a role for each part. At least one is planned.
pub(super) fn cast(grid: &Grid, parts: &Parts, rng: &mut Rng) -> Vec<Role> {
    const ROLES: [Role; 4] = [Role::Waiting, Role::Absent, Role::Finished, Role::Planned];
    let (chosen, variety) = (parts.pick(rng), 1 + rng.below(ROLES.len() as u32));
    let near = NEAR[rng.below(NEAR.len() as u32) as usize];
    let is_near = |a: Sq, b: Sq| {
        let (a, b) = (grid.level_square(a), grid.level_square(b));
        a.x.abs_diff(b.x) + a.y.abs_diff(b.y) <= near
    };
    let role = |part: usize| {
        let (own, core) = (parts.boxes_of(part), parts.boxes_of(chosen));
        let joins = own.len() <= TINY_BOXES && core.iter().any(|&square| is_near(square, own[0]));
        if part == chosen || joins { Role::Planned } else { ROLES[rng.below(variety) as usize] }
    };
    (0..parts.ranges.len()).map(role).collect()
}

/// The level in which the parts have these `roles`, between a position with `boxes` and `worker`
/// and the end that a search going `way` heads for. One more part is drawn at random. Unless it is
/// planned too, the worker must be able to walk to it at that end.
///
/// `None` if it is solved, or plainly cannot be.
pub(super) fn level(
    grid: &Grid,
    (parts, roles): (&Parts, &[Role]),
    (way, boxes, worker): (Way, &[Sq], Sq),
    rng: &mut Rng,
) -> Option<Grid> {
    let mut floor = PerSquare::new(grid.len(), false);
    grid.floor_squares().for_each(|square| floor[square] = true);
    let (mut planned, mut targets) = (Vec::new(), Vec::new());
    for (range, role) in parts.ranges.iter().zip(roles) {
        for index in range.clone() {
            let (square, target) = (boxes[index], parts.root(way.reverse())[index]);
            match role {
                Role::Planned => {
                    planned.push(square);
                    targets.push(target);
                }
                Role::Waiting => floor[square] = false,
                Role::Finished => floor[target] &= target == worker,
                Role::Absent => {}
            }
        }
    }
    if hash(&planned) == hash(&targets) || planned.iter().chain(&targets).any(|&at| !floor[at]) {
        return None;
    }
    let next = parts.pick(rng);
    let mut doors = beside(grid, &boxes[parts.ranges[next].clone()]);
    doors.retain(|door| roles[next] != Role::Planned && floor[*door] && !targets.contains(door));
    let (boxes, goals, worker, mut exits) = match way {
        Way::Push => (planned, targets, worker, doors),
        Way::Pull => {
            let door = doors.get(rng.below(doors.len() as u32) as usize);
            (targets, planned, *door.unwrap_or(&grid.worker), vec![worker])
        }
    };
    let mut level = grid.with_floor(floor).with_goals(goals).rest_after(&boxes, worker)?;
    let needs_exit = !exits.is_empty();
    exits.retain(|&square| level.is_floor(square));
    level.exits = exits;
    (!needs_exit || !level.exits.is_empty()).then_some(level)
}
