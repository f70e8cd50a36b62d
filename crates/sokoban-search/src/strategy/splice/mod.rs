//! Solving a level a few boxes at a time, by improving a script of pushes.
//!
//! A script can always be played from the start, but may leave goals empty. A splice takes the boxes
//! near one such goal out of it. The others keep their pushes, in order, and the free boxes may move
//! between any two of them. So a room is finished before the worker seals it, and a door is open
//! whenever he needs it, however long ago that was planned.
//!
//! Nothing here uses a bitboard of the level, so it is compiled once and suits any size of board.

mod choice;
mod draft;
mod flow;
mod matching;
mod outside;
mod position;
mod reach;
mod script;
mod search;
mod site;
mod splicer;
mod timeline;
mod wave;
mod window;

pub(crate) use flow::Flow;
pub(crate) use site::Site;

use super::Turn;
use crate::board::mask::{Mask, bit, members};
use crate::board::{Grid, Rng, Sq};
use crate::budget::Meter;
use crate::cost;
use crate::moves::Push;
use crate::outcome::Limit;
use position::Position;
use splicer::Splicer;

/// A set of the stages of a timeline.
type Times = u128;

/// Attempts take these in turn: whether to use drafts, and the splicer's tolerance.
const METHODS: [(bool, u32); 4] = [(true, 0), (false, 0), (true, 30), (false, 30)];

/// The shortest attempt ends when it has gained nothing for this much work a box, beyond the work
/// that its last gain took.
const PATIENCE_PER_BOX: u64 = 3_000_000;

/// On a level that starts solved only the boxes near the first push matter, and no more than this
/// many count.
const MAX_BOXES_DISTURBED: usize = 32;

/// The fewest pushes that leave a solved level solved.
const FEWEST_ROUND_TRIP: u32 = 2;

/// What the tables of an attempt take for each square.
const BYTES_PER_SQUARE: usize = 160;

/// A solution, and the fewest pushes that any can have.
pub(crate) struct Spliced {
    pub pushes: Vec<Push>,
    pub lower_bound: u32,
}

/// Is told the boxes still in play and the worker, whenever an attempt fills more goals than before.
pub(crate) type Watcher<'a> = &'a (dyn Fn(&Grid, &[Sq], Sq) + Sync);

/// Makes one attempt after another, from `next` on, until one finds a solution with a push.
/// `None` proves that there is none, but most unsolvable levels only run into a limit.
pub(crate) async fn solve(
    grid: &Grid,
    mut next: Turn,
    watcher: Watcher<'_>,
    meter: &mut Meter<'_>,
) -> Result<Option<Spliced>, Limit> {
    let mut openings = openings(grid);
    if let Some(pushes) = there_and_back(grid, &openings, meter).await? {
        return Ok(Some(Spliced { pushes: pushes.into(), lower_bound: FEWEST_ROUND_TRIP }));
    }
    let lease = meter.budget().lease();
    lease.claim(BYTES_PER_SQUARE * grid.len())?;
    loop {
        let turn = next.take();
        let mut rng = Rng::new(turn.seed());
        let (opening, site, flow, bound) = loop {
            let index = rng.below(openings.len() as u32) as usize;
            let Some(&opening) = openings.get(index) else { return Ok(None) };
            meter.work(cost::SITE_SQUARE.each(grid.len()));
            meter.checkpoint().await?;
            if let Some(site) = after(grid, opening).map(Site::new)
                && let flow = Flow::new(&site, &site.grid.boxes, &mut rng, meter).await?
                && let Some(bound) = flow.lower_bound
            {
                break (opening, site, flow, bound);
            }
            openings.swap_remove(index);
        };
        let (lower_bound, boxes) = match opening {
            Some(_) => (FEWEST_ROUND_TRIP, site.grid.boxes.len().min(MAX_BOXES_DISTURBED)),
            None => (bound, site.grid.boxes.len()),
        };
        let patience = PATIENCE_PER_BOX * boxes as u64 * turn.length(&METHODS);
        if let Some(pushes) = attempt(&site, flow, (turn, rng), patience, watcher, meter).await? {
            let pushes = opening.into_iter().chain(pushes).collect();
            return Ok(Some(Spliced { pushes, lower_bound }));
        }
    }
}

/// The pushes of which a script must begin with one. Only a level that starts solved needs any.
fn openings(grid: &Grid) -> Vec<Option<Push>> {
    let sorted = |squares: &[Sq]| {
        let mut squares = squares.to_vec();
        squares.sort_unstable();
        squares
    };
    if sorted(&grid.boxes) != sorted(&grid.goals) {
        return vec![None];
    }
    let (mut position, mut openings) = (Position::new(grid, &grid.boxes, grid.worker), Vec::new());
    for &from in &grid.boxes {
        let dirs = position.sides(from).iter().map(|side| side.opposite());
        let dirs = dirs.filter(|&dir| position.is_free(grid.next(from, dir)));
        openings.extend(dirs.map(|dir| Some(Push { from, dir })));
    }
    openings
}

/// One of the `openings` that the worker can undo at once, and the push that does.
async fn there_and_back(
    grid: &Grid,
    openings: &[Option<Push>],
    meter: &mut Meter<'_>,
) -> Result<Option<[Push; 2]>, Limit> {
    let mut position = None;
    for &push @ Push { from, dir } in openings.iter().flatten() {
        let position =
            position.get_or_insert_with(|| Position::new(grid, &grid.boxes, grid.worker));
        let to = grid.next(from, dir);
        position.move_box(from, to);
        position.worker = from;
        if position.sides(to).contains(dir) {
            return Ok(Some([push, Push { from: to, dir: dir.opposite() }]));
        }
        position.move_box(to, from);
        meter.work(cost::WAVE_SQUARE.each(1 + position.take_visits()));
        meter.checkpoint().await?;
    }
    Ok(None)
}

/// What is left of the level after `opening`.
fn after(grid: &Grid, opening: Option<Push>) -> Option<Grid> {
    let Some(Push { from, dir }) = opening else {
        return grid.rest_after(&grid.boxes, grid.worker);
    };
    let moved = |&square: &Sq| if square == from { grid.next(from, dir) } else { square };
    grid.rest_after(&grid.boxes.iter().map(moved).collect::<Vec<_>>(), from)
}

/// The pushes of a solution, unless the attempt stalls.
async fn attempt(
    site: &Site,
    flow: Flow,
    (turn, rng): (Turn, Rng),
    patience: u64,
    watcher: Watcher<'_>,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Push>>, Limit> {
    let (grid, start) = (&site.grid, meter.work_done());
    let (drafts, tolerance) = turn.method(&METHODS);
    let mut splicer = Splicer::new(site, tolerance, rng, meter.budget().lease());
    let (mut holes, mut deadline) = (usize::MAX, u64::MAX);
    let (mut flow, mut next_draft, mut rest) = (Some(flow), if drafts { 0 } else { u64::MAX }, 1);
    while splicer.fewest_holes > 0 {
        if splicer.fewest_holes < holes {
            holes = splicer.fewest_holes;
            deadline = 2 * meter.work_done() - start + patience;
            watcher(grid, &splicer.script.ends, splicer.script.worker(grid));
        }
        let now = meter.work_done();
        if now > deadline {
            tracing::trace!(turn.count, holes, "the splices have stalled");
            return Ok(None);
        }
        if now < next_draft {
            splicer.step(meter).await?;
            continue;
        }
        // A splice may have opened the way to much that is easy. Drafts that find none grow rare.
        rest = if splicer.draft(flow.take(), meter).await? { 1 } else { 2 * rest };
        next_draft = meter.work_done() + rest * (meter.work_done() - now);
        tracing::trace!(turn.count, holes = splicer.fewest_holes, "drafted");
    }
    Ok(Some(splicer.script.pushes()))
}
