//! Large-neighbourhood search: solving a level a few boxes at a time, by improving a script of pushes.
//!
//! With a hundred boxes a mistake shows long after it was made, and going back to it would undo all
//! the good moves since. So this search stores no positions. It keeps one **script**: pushes that can
//! be played from the start, but may leave goals empty.
//!
//! `construct` does the easy part, taking boxes to goals along a flow of least cost. Then each
//! **repair** mends one empty goal:
//!
//! 1. `choice` frees two to five boxes on the cheapest way from a stray box to that goal, and takes
//!    their pushes out of the script. Their `neighbourhood` has up to 128 squares, of any shape.
//! 2. The other boxes keep their pushes, in order. Seen from the neighbourhood, the script is a
//!    `timeline` of a few stages, at which a square or a way round the outside opens or closes.
//! 3. A short best-first `search` moves the free boxes, between any two pushes of the script.
//! 4. The result is kept unless it is worse, counting pushes, empty goals and their distance from stray
//!    boxes. A goal weighs more each time that it stays empty, so easy goals are given up for hard ones.
//!
//! So a room is finished before the worker seals it, and a door is open whenever he needs it, however
//! long ago that was planned. It does badly on tight goal rooms, and where dozens of boxes must move
//! together.
//!
//! Nothing here uses a bitboard of the level, so it is compiled once and suits any size of board.

mod choice;
mod construct;
mod matching;
mod neighbourhood;
mod outside;
mod position;
mod reach;
mod repair;
mod script;
mod search;
mod timeline;

use position::Position;
use repair::Repairer;

use super::lane::{Ending, Lane, Pace, Report, Team};
use super::nested::Nested;
use crate::board::mask::{Mask, bit, members};
use crate::board::{Grid, SparseBoard, Sq};
use crate::bound::Flow;
use crate::moves::Push;
use crate::outcome::Limit;
use crate::runtime::{Meter, Restart, Rng, cost};

/// A set of the stages of a timeline.
type Times = u128;

/// Attempts take these in turn: whether to construct, and the repairer's tolerance.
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
pub(crate) struct LnsSolution {
    pub pushes: Vec<Push>,
    pub lower_bound: u32,
}

/// Is told the boxes still in play and the way there, whenever an attempt fills more goals than before.
pub(crate) type Watcher<'a> = &'a (dyn Fn(&Grid, &[Sq], &dyn Fn() -> Vec<Push>) + Sync);

pub(super) fn lane<'s, const N: usize>(
    team: Team<'s, N>,
    first: Restart,
) -> Box<dyn Lane<'s, N> + 's> {
    Nested::lane(team, first, |Team { context, .. }, restart, set_pace| {
        Box::pin(async move {
            let grid = &context.board.grid;
            let watcher = |rest: &Grid, boxes: &[Sq], way: &dyn Fn() -> Vec<Push>| {
                set_pace(Pace::Progressed);
                context.scoreboard.show_rest(grid, rest, boxes, way);
            };
            let found = solve(grid, restart, &watcher, &mut context.budget.meter()).await?;
            Ok(Report::Ended(
                found.map_or(Ending::Unsolvable, |found| Ending::Pushed(found.pushes)),
            ))
        })
    })
}

/// Makes one attempt after another, from `next` on, until one finds a solution with a push.
/// `None` proves that there is none, but most unsolvable levels only run into a limit.
pub(crate) async fn solve(
    grid: &Grid,
    mut next: Restart,
    watcher: Watcher<'_>,
    meter: &mut Meter<'_>,
) -> Result<Option<LnsSolution>, Limit> {
    let mut openings = openings(grid);
    if let Some(pushes) = there_and_back(grid, &openings, meter).await? {
        return Ok(Some(LnsSolution { pushes: pushes.into(), lower_bound: FEWEST_ROUND_TRIP }));
    }
    let lease = meter.budget().lease();
    lease.claim(BYTES_PER_SQUARE * grid.len())?;
    loop {
        let restart = next.take();
        let mut rng = Rng::new(restart.seed());
        let (opening, sparse, flow, bound) = loop {
            let index = rng.below(openings.len() as u32) as usize;
            let Some(&opening) = openings.get(index) else { return Ok(None) };
            meter.work(cost::SPARSE_SQUARE.each(grid.len()));
            meter.checkpoint().await?;
            if let Some(sparse) = after(grid, opening).map(SparseBoard::new)
                && let flow = Flow::new(&sparse, &sparse.grid.boxes, &mut rng, meter).await?
                && let Some(bound) = flow.lower_bound
            {
                break (opening, sparse, flow, bound);
            }
            openings.swap_remove(index);
        };
        let (lower_bound, boxes) = match opening {
            Some(_) => (FEWEST_ROUND_TRIP, sparse.grid.boxes.len().min(MAX_BOXES_DISTURBED)),
            None => (bound, sparse.grid.boxes.len()),
        };
        let patience = PATIENCE_PER_BOX * boxes as u64 * restart.length(&METHODS);
        if let Some(pushes) =
            attempt(&sparse, flow, (restart, rng), patience, watcher, meter).await?
        {
            let pushes = opening.into_iter().chain(pushes).collect();
            return Ok(Some(LnsSolution { pushes, lower_bound }));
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
    sparse: &SparseBoard,
    flow: Flow,
    (restart, rng): (Restart, Rng),
    patience: u64,
    watcher: Watcher<'_>,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Push>>, Limit> {
    let (grid, start) = (&sparse.grid, meter.work_done());
    let (constructs, tolerance) = restart.method(&METHODS);
    let mut repairer = Repairer::new(sparse, tolerance, rng, meter.budget().lease());
    let (mut holes, mut deadline) = (usize::MAX, u64::MAX);
    let (mut flow, mut next_construction, mut rest) =
        (Some(flow), if constructs { 0 } else { u64::MAX }, 1);
    while repairer.fewest_holes > 0 {
        if repairer.fewest_holes < holes {
            holes = repairer.fewest_holes;
            deadline = 2 * meter.work_done() - start + patience;
            watcher(grid, &repairer.script.ends, &|| repairer.script.pushes());
        }
        let now = meter.work_done();
        if now > deadline {
            tracing::trace!(restart.count, holes, "the repairs have stalled");
            return Ok(None);
        }
        if now < next_construction {
            repairer.step(meter).await?;
            continue;
        }
        // A repair may have opened the way to much that is easy. Constructions that find none grow rare.
        rest = if repairer.construct(flow.take(), meter).await? { 1 } else { 2 * rest };
        next_construction = meter.work_done() + rest * (meter.work_done() - now);
        tracing::trace!(restart.count, holes = repairer.fewest_holes, "constructed");
    }
    Ok(Some(repairer.script.pushes()))
}
