//! Starts in rooms that are too large for a table: pull the boxes away, then prove the optimum.

use std::cmp::Reverse;

use rand::RngExt;
use rand::seq::IndexedRandom;
use sokoban_model::{Level, Moves, Position};
use sokoban_search::Metric;

use super::draw;
use super::job::Job;
use super::quality::Start;
use super::room::{Room, Tile};

/// The states that a proof may store in the first room. Each later room gets as many more.
const PROOF_NODES: u64 = 60_000;
/// The scrambles that are carried on side by side, and the pulls tried from each.
const BEAM: usize = 6;
const BRANCHES: usize = 8;
/// The tries without gain after which a room is given up.
const STALLS: u32 = 4;

/// Boxes and a worker, by their cells.
#[derive(Clone)]
struct Scramble {
    boxes: Vec<usize>,
    worker: usize,
}

/// Scrambles rooms until the job is over.
pub fn run(job: &mut Job) {
    let mut proof_nodes = 0;
    while !job.is_over() {
        proof_nodes += PROOF_NODES;
        let room = draw::room(job.request, job.request.boxes, job.slack(), &mut job.random);
        lengthen(&room, proof_nodes, job);
    }
}

/// Pulls on from the longest start that has been proved, in shorter strides when a proof fails.
fn lengthen(room: &Room, proof_nodes: u64, job: &mut Job) {
    let metric = job.request.metric();
    let Some(&worker) = room.cells(Tile::Floor).choose(&mut job.random) else { return };
    let mut proved = Scramble { boxes: room.cells(Tile::Goal), worker };
    let (mut length, mut stalls) = (0, 0);
    let mut stride = 2 * job.request.boxes;
    while stalls < STALLS && length < job.target_length && !job.is_over() {
        let next = pull_away(room, &proved, stride, job);
        let boxes = next.boxes.iter().map(|&cell| room.square(cell));
        let start = room.level(room.square(next.worker), boxes).and_then(|level| {
            let solution = job.prove(&level, metric, proof_nodes)?.solution?;
            Some(Start::new(level, solution, metric))
        });
        job.count_try(0, start.as_ref().map_or(0, |start| start.length));
        match start {
            Some(start) if start.length > length => {
                (proved, length) = (next, start.length);
                job.offer(vec![shortened(start, job.target_length, metric)]);
            }
            // Until something is proved, a shorter stride is no setback.
            None if length == 0 && stride > 1 => stride /= 2,
            _ => (stride, stalls) = (stride.div_ceil(2), stalls + 1),
        }
    }
}

/// The position along the solution that is `length` from its end. The rest of a shortest solution
/// is a shortest solution.
fn shortened(start: Start, length: u32, metric: Metric) -> Start {
    if start.length <= length {
        return start;
    }
    let mut position = Position::new(&start.level);
    let mut steps = start.solution.steps().iter().copied();
    let mut left = start.length;
    while left > length
        && let Some(Ok(step)) = steps.next().map(|step| position.step(step.direction))
    {
        left -= u32::from(step.push || metric == Metric::Moves);
    }
    let (level, solution): (Level, Moves) = (position.to_level(), steps.collect());
    Start::new(level, solution, metric)
}

/// A beam search over `lines` straight pulls, for boxes far from the goals and a free worker.
fn pull_away(room: &Room, from: &Scramble, lines: usize, job: &mut Job) -> Scramble {
    let pushes = room.pushes_to_goals();
    // The first squares count most, so that every box leaves its goal before one goes far.
    let spread = |scramble: &Scramble| -> u32 {
        scramble.boxes.iter().map(|&cell| (pushes[cell].unwrap_or(0) * 4096).isqrt()).sum()
    };
    let mut beam = vec![(from.clone(), pulls(room, from))];
    for _ in 0..lines {
        let mut children = Vec::new();
        for (parent, pulls) in &beam {
            for &(index, to) in pulls.sample(&mut job.random, BRANCHES) {
                let child = pull(room, parent, index, to, job.random.random_range(1..=4));
                children.push((spread(&child) + job.random.random_range(0..32), child));
            }
        }
        children.sort_by_key(|&(score, _)| Reverse(score));
        let mut next = Vec::from_iter(children.into_iter().take(2 * BEAM).map(|(_, child)| {
            let pulls = pulls(room, &child);
            (child, pulls)
        }));
        // A worker who is walled in by its own boxes can do no more.
        let most = next.iter().map(|(_, pulls)| pulls.len()).max().unwrap_or(0);
        next.retain(|(_, pulls)| 2 * pulls.len() >= most);
        next.truncate(BEAM);
        if next.is_empty() || job.is_over() {
            break;
        }
        beam = next;
    }
    beam.swap_remove(0).0
}

/// Each box that the worker can walk to and pull, by its index, with the cell that it goes to.
fn pulls(room: &Room, scramble: &Scramble) -> Vec<(usize, usize)> {
    let reached = room.reach(scramble.worker, &scramble.boxes);
    let sides = scramble.boxes.iter().enumerate().flat_map(|(index, &cell)| {
        room.beside(cell).map(|to| (reached[to] && reached[2 * to - cell]).then_some((index, to)))
    });
    sides.flatten().collect()
}

/// Pulls a box onto `to`, and on in a straight line, for up to `squares` in all.
fn pull(room: &Room, from: &Scramble, index: usize, mut to: usize, squares: u32) -> Scramble {
    let mut scramble = from.clone();
    for _ in 0..squares {
        let behind = 2 * to - scramble.boxes[index];
        if !room.is_open(behind) || scramble.boxes.contains(&behind) {
            break;
        }
        (scramble.boxes[index], scramble.worker, to) = (to, behind, behind);
    }
    scramble
}
