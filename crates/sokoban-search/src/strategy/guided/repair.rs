//! Setting up a search of one corner of a position that is nearly right.
//!
//! With a hundred boxes, a mistake shows long after it was made, and going back to it in the usual
//! way would undo all the good moves since. A repair picks one flaw, undoes only the moves near it,
//! and holds the boxes elsewhere still. Each is small and cheap, and none is a complete search.

use crate::board::{Bits, Board, Course, Obstacles, Rng, Router, State};
use crate::budget::Meter;
use crate::cost;
use crate::outcome::Limit;
use crate::task::Boxed;

/// The window round a flaw holds at least this many boxes, up to `SPREAD` more by chance, and
/// `PER_WIDENING` more for each widening.
const WINDOW_BOXES: u32 = 5;
const SPREAD: u32 = 8;
const PER_WIDENING: u32 = 3;

/// Of ten repairs, this many undo the moves in the whole window, and this many those within a few
/// steps of the flaw. The rest only add moves.
const UNDO_WINDOW: u32 = 3;
const UNDO_NEARBY: u32 = 3;
const MAX_NEARBY_STEPS: u32 = 4;

/// Where a search starts, and what it leaves alone. The default is the whole level from its start.
#[derive(Default)]
pub(crate) struct Repair<const N: usize> {
    /// The positions from a root of the course to the one searched from.
    pub path: Vec<State<N>>,
    /// The boxes that must not move.
    pub fixed: Bits<N>,
}

/// How far a position is from `targets`: the boxes elsewhere, plus the regions of free floor.
pub(crate) fn flaws<const N: usize>(board: &Board<N>, targets: Bits<N>, state: &State<N>) -> u32 {
    (state.boxes - targets).count() + board.regions(board.floor - state.boxes).count() as u32
}

impl<const N: usize> Repair<N> {
    /// A repair of some square where the end of `path` differs from `targets`.
    pub async fn choose(
        course: &Course<'_, N>,
        (path, targets): (Vec<State<N>>, Bits<N>),
        (widenings, seed): (u32, u64),
        meter: &mut Meter<'_>,
    ) -> Result<Self, Limit> {
        let Some(&end) = path.last() else { return Ok(Self::default()) };
        let (board, mut rng) = (course.board, Rng::new(seed));
        let (astray, empty) = (end.boxes - targets, targets - end.boxes);
        let flaw = Bits::single(rng.pick(astray | empty).unwrap_or(end.worker));

        // A box astray needs an empty target, and the reverse, so the window spans the two.
        let partners = if astray.intersects(flaw) { empty } else { astray };
        let walk_to = |ends, rng: &mut Rng| {
            let walk = board.shortest_walk((flaw, ends), board.floor, &mut |set| rng.pick(set));
            walk.unwrap_or(flaw)
        };
        let mut wider = board.spread(walk_to(partners, &mut rng), board.floor);
        let boxes = WINDOW_BOXES + rng.below(SPREAD) + PER_WIDENING * widenings;
        let mut window =
            wider.find(|&set| (set & end.boxes).count() >= boxes).unwrap_or(board.floor);

        let undone = match rng.below(10) {
            throw if throw < UNDO_WINDOW => window,
            throw if throw < UNDO_WINDOW + UNDO_NEARBY => {
                board.widen(flaw, 1 + rng.below(MAX_NEARBY_STEPS) as usize)
            }
            _ => Bits::EMPTY,
        };
        let path = if undone.is_empty() {
            path
        } else {
            without_moves(course, &path, undone, meter).boxed().await?
        };
        let start = path.last().unwrap_or(&end);
        // The boxes that keep the worker from the flaw may move too, as may all that were undone.
        window |= walk_to(board.reach(start), &mut rng);
        let fixed = (start.boxes & end.boxes) - window;
        let is_whole_level = path.len() == 1 && fixed.is_empty();
        Ok(if is_whole_level { Self::default() } else { Self { path, fixed } })
    }
}

/// Plays `path` again without the moves that begin or end on `undone` squares, and without the
/// later ones that needed them.
async fn without_moves<const N: usize>(
    course: &Course<'_, N>,
    path: &[State<N>],
    undone: Bits<N>,
    meter: &mut Meter<'_>,
) -> Result<Vec<State<N>>, Limit> {
    let board = course.board;
    let (mut obstacles, mut router) = (Obstacles::new(&board.grid), Router::new(&board.grid));
    let mut kept = Vec::from_iter(path.first().copied());
    for (before, after) in path.iter().zip(path.iter().skip(1)) {
        let now = kept[kept.len() - 1];
        if (before.boxes ^ after.boxes).intersects(undone) {
            continue;
        }
        if now == *before {
            kept.push(*after);
            continue;
        }
        // A box's round trip served the worker in a position that no longer arises.
        let (left, entered) = (before.boxes - after.boxes, after.boxes - before.boxes);
        let (Some(from), Some(to)) = ((left & now.boxes).first(), (entered - now.boxes).first())
        else {
            continue;
        };
        let start = [(from, board.sides_in(from, &board.reach(&now)))];
        let end = board.sides_in(to, &board.reach(after));
        let mut work = cost::REPLAYED_MOVE.once(N) + cost::OBSTACLE.each(now.boxes.len());
        obstacles.set_boxes(now.boxes.iter());
        let side = obstacles.without(from, |others| {
            let stops = router.explore(others, course.way, start, course.live.words());
            work += cost::STOP.each(stops.len());
            Some(stops.iter().find(|stop| stop.square == to && stop.sides.intersects(end))?.side)
        });
        meter.work(work);
        meter.checkpoint().await?;
        if let Some(side) = side {
            let (boxes, worker) = (now.boxes.moved(from, to), board.grid.next(to, side));
            kept.push(board.normalise(State { boxes, worker }).0);
        }
    }
    Ok(kept)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Grid, Sq, Way};
    use crate::budget::Budget;
    use crate::moves::{MacroMoves, pushes_along};
    use crate::task::complete;
    use crate::testing::{grid, random_level};

    /// Up to twelve macro moves, chosen at random.
    fn wander(course: &Course<2>, seed: u64) -> Vec<State<2>> {
        let (board, mut rng) = (course.board, Rng::new(seed));
        let mut path = vec![board.normalise(course.roots()[0]).0];
        let mut generator = MacroMoves::new(board);
        for _ in 0..12 {
            let (now, reach) = board.normalise(path[path.len() - 1]);
            let mut moves = Vec::new();
            generator.set_position(board, now.boxes, reach);
            for from in now.boxes.iter() {
                let origin = (from, board.sides_in(from, &reach));
                generator.of_box(course.way, origin, u16::MAX, &course.live, &mut moves);
            }
            let step = moves.get(rng.below(moves.len() as u32) as usize);
            path.extend(step.map(|step| board.normalise(step.apply(board, now.boxes)).0));
        }
        path
    }

    #[test]
    fn every_repair_starts_from_a_path_that_can_be_played() {
        let (mut shortened, mut confined) = (0, 0);
        for (seed, way) in (0..300).flat_map(|seed| [(seed, Way::Push), (seed, Way::Pull)]) {
            let grid = Grid::new(&random_level(seed, 12, 11, 10)).unwrap();
            let (board, budget) = (Board::<2>::new(&grid), Budget::unlimited());
            let course = Course::new(&board, way);
            let path = wander(&course, seed);
            let flawed = (path.clone(), course.targets);
            let mut repair =
                complete(Repair::choose(&course, flawed, (0, seed), &mut budget.meter())).unwrap();
            let Some(start) = repair.path.last() else { continue };
            assert!(repair.path[0] == path[0] && repair.fixed.is_subset(start.boxes), "{seed}");
            shortened += usize::from((2..path.len()).contains(&repair.path.len()));
            confined += usize::from(!repair.fixed.is_empty());
            if way == Way::Pull {
                repair.path.reverse();
            }
            assert!(
                complete(pushes_along(&board, &repair.path, &mut budget.meter())).is_some(),
                "seed {seed}, {way:?}"
            );
        }
        assert!(shortened > 50 && confined > 50, "{shortened} {confined}");
    }

    #[test]
    fn undoing_a_move_keeps_a_later_one_elsewhere() {
        let grid = grid("#########\n#.$ @ $.#\n#########");
        let (board, budget) = (Board::<1>::new(&grid), Budget::unlimited());
        let (left, right) = ((grid.boxes[0], grid.goals[0]), (grid.boxes[1], grid.goals[1]));
        let after = |moves: &[(Sq, Sq)]| {
            let boxes = moves.iter().fold(board.start.boxes, |set, step| set.moved(step.0, step.1));
            board.normalise(State { boxes, ..board.start }).0
        };
        let path = [after(&[]), after(&[left]), after(&[left, right])];
        let course = Course::new(&board, Way::Push);
        let kept =
            complete(without_moves(&course, &path, Bits::single(left.1), &mut budget.meter()));
        assert_eq!(kept.unwrap(), [after(&[]), after(&[right])]);
    }
}
