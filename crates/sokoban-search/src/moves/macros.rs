//! Macro moves: one box goes anywhere it can while the others stay put.

use super::Push;
use crate::board::{Bits, Board, Dir, Obstacles, Router, Sides, Sq, State, Way};
use crate::runtime::{Meter, cost};

/// A macro move, with the shape of the floor after it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MacroMove {
    pub from: Sq,
    pub to: Sq,
    /// The side of the box on which the worker ends.
    pub side: Dir,
    /// The sides of the box that the worker can then walk to.
    pub sides: Sides,
    /// The number of pushes or pulls.
    pub distance: u16,
    /// The regions of free floor afterwards.
    pub regions: u16,
    /// The ways round an island of wall that boxes close afterwards.
    pub loops: u16,
}

impl MacroMove {
    /// The position after this move.
    #[inline]
    pub fn apply<const N: usize>(&self, board: &Board<N>, boxes: Bits<N>) -> State<N> {
        State {
            boxes: boxes.moved(self.from, self.to),
            worker: board.grid.next(self.to, self.side),
        }
    }
}

/// Generates the macro moves of one position after another.
pub(crate) struct MacroMoves<'g> {
    obstacles: Obstacles<'g>,
    router: Router,
    /// The regions of free floor in the position.
    pub regions: u16,
    /// The ways round an island of wall that its boxes close.
    pub loops: u16,
}

impl<'g> MacroMoves<'g> {
    pub fn new<const N: usize>(board: &'g Board<N>) -> Self {
        let (obstacles, router) = (Obstacles::new(&board.grid), Router::new(&board.grid));
        Self { obstacles, router, regions: 0, loops: 0 }
    }

    pub fn set_position<const N: usize>(&mut self, boxes: &Bits<N>) {
        self.obstacles.set_boxes(boxes);
        (self.regions, self.loops) = (self.obstacles.regions(), self.obstacles.closed_loops());
    }

    /// Appends the moves, nearest first, of the box on `from`, whose `sides` the worker can reach.
    /// The box goes at most `range` squares, over `allowed` ones.
    #[inline]
    pub fn of_box<const N: usize>(
        &mut self,
        way: Way,
        (from, sides): (Sq, Sides),
        range: u16,
        allowed: &Bits<N>,
        moves: &mut Vec<MacroMove>,
    ) {
        self.obstacles.without(from, |others| {
            let stops =
                self.router.explore_within(others, way, (from, sides), range, allowed.words());
            let Some((here, stops)) = stops.split_first() else { return };
            let regions = self.regions.wrapping_add_signed(-i16::from(here.regions));
            let loops = self.loops - u16::from(here.loops);
            moves.extend(stops.iter().map(|stop| MacroMove {
                from,
                to: stop.square,
                side: stop.side,
                sides: stop.sides,
                distance: stop.distance,
                regions: regions.wrapping_add_signed(stop.regions.into()),
                loops: loops + u16::from(stop.loops),
            }));
        });
    }
}

/// The pushes that lead through `path`, in which each position is one macro move from the last.
/// Returns `None` if one is not.
pub(crate) async fn pushes_along<const N: usize>(
    board: &Board<N>,
    path: &[State<N>],
    meter: &mut Meter<'_>,
) -> Option<Vec<Push>> {
    let (mut obstacles, mut router) = (Obstacles::new(&board.grid), Router::new(&board.grid));
    let mut pushes = Vec::new();
    for (before, after) in path.iter().zip(path.iter().skip(1)) {
        meter.work(cost::TRACED_SQUARE.each(board.grid.len()));
        // A solution in hand is worth finishing, even if the search has been told to stop.
        let _ = meter.checkpoint().await;
        let (reach, arrival) = (board.reach(before), board.reach(after));
        let (left, entered) = (before.boxes - after.boxes, after.boxes - before.boxes);
        if left.is_empty() && reach == arrival {
            continue;
        }
        // Most moves of an easy level are one push, which needs no route.
        let is_one_push = |&Push { from, dir }: &Push| {
            entered.contains(board.grid.next(from, dir))
                && reach.contains(board.grid.next(from, dir.opposite()))
                && arrival.contains(from)
        };
        let single = |from| Dir::ALL.map(|dir| Push { from, dir }).into_iter().find(is_one_push);
        if let Some(push) = left.first().and_then(single) {
            pushes.push(push);
            continue;
        }
        // If no box is elsewhere, one made a round trip that left the worker on its other side.
        let candidates = if left.is_empty() { before.boxes & board.beside(reach) } else { left };
        obstacles.set_boxes(&before.boxes);
        let route = candidates.iter().find_map(|from| {
            let to = entered.first().unwrap_or(from);
            let (start, end) = (board.sides_in(from, &reach), board.sides_in(to, &arrival));
            obstacles.without(from, |others| {
                let stops = router.explore(others, Way::Push, [(from, start)], Router::ANYWHERE);
                let mut stop = stops.iter().find(|s| s.square == to && s.sides.intersects(end))?;
                let mut route = Vec::new();
                while stop.distance > 0 {
                    let previous = &stops[usize::from(stop.previous)];
                    route.push(Push { from: previous.square, dir: stop.side.opposite() });
                    stop = previous;
                }
                Some(route)
            })
        })?;
        pushes.extend(route.into_iter().rev());
    }
    Some(pushes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Grid;
    use crate::runtime::{Budget, complete};
    use crate::testing::random_level;

    #[test]
    fn every_macro_move_has_the_regions_and_pushes_that_it_claims() {
        let mut checked = 0;
        for seed in 0..100 {
            let grid = Grid::new(&random_level(seed, 11, 10, 8)).unwrap();
            let board = Board::<2>::new(&grid);
            let (start, reach) = board.normalise(board.start);
            let (mut generator, mut moves) = (MacroMoves::new(&board), Vec::new());
            generator.set_position(&start.boxes);
            for from in start.boxes.iter() {
                let origin = (from, board.sides_in(from, &reach));
                generator.of_box(Way::Push, origin, u16::MAX, &board.floor, &mut moves);
            }
            for step in moves.iter().filter(|step| step.from != step.to) {
                let boxes = start.boxes.moved(step.from, step.to);
                let after = State { boxes, worker: grid.next(step.to, step.side) };
                assert_eq!(board.regions(board.floor - boxes).count(), usize::from(step.regions));
                let pushes = complete(pushes_along(
                    &board,
                    &[start, after],
                    &mut Budget::unlimited().meter(),
                ))
                .unwrap();
                assert_eq!(pushes.len(), usize::from(step.distance));
                checked += 1;
            }
        }
        assert!(checked > 1000);
    }
}
