//! The pushes that a pass has come to.

use super::super::lines::{Line, Move};
use super::offers::Routes;
use super::{NONE, Node, Pass};
use crate::board::{Bits, Way};
use crate::moves::Push;
use crate::runtime::cost;

impl<const N: usize> Pass<'_, N> {
    /// The best solution found, unless that is the `given` one. If the pass was cut short, it goes on
    /// from the anchor by the lines that are `left`.
    pub(super) fn best_pushes(&mut self, left: &[Line], given: &[Push]) -> Option<Vec<Push>> {
        let (board, way, anchor) = (self.board, self.beam.way, self.nodes[0].link);
        let mut link = if left.is_empty() { self.best_end()? } else { anchor };
        (self.has_gained || link != anchor).then_some(())?;
        let mut moves = Vec::new();
        while let Some(&(parent, play)) = self.history.get(link as usize) {
            moves.push(play);
            link = parent;
        }
        let (mut boxes, mut pushes) = (self.slope.sources, Vec::new());
        let mut seeds =
            if way == Way::Push { Bits::single(board.start.worker) } else { board.floor - boxes };
        for &play in moves.iter().rev() {
            self.trace(boxes, seeds, play, &mut pushes)?;
            (boxes, seeds) =
                (boxes.moved(play.from, play.to), Bits::single(play.worker(&board.grid, way)));
        }
        let rest = left.first().map(|line| &line.pushes);
        Some(match way {
            Way::Push => [&pushes[..], rest.map_or(&[][..], |next| &given[next.start..])].concat(),
            Way::Pull => {
                pushes.reverse();
                [rest.map_or(&[][..], |next| &given[..next.end]), &pushes].concat()
            }
        })
    }

    /// The link of the cheapest node that completes a solution. Backward, its worker must be able to
    /// come from the start.
    fn best_end(&self) -> Option<u32> {
        let board = self.board;
        let total = |node: &Node<N>| {
            let mut walk = (self.beam.way == Way::Push).then_some(0);
            if walk.is_none() {
                let (free, start) = (board.floor - node.boxes, Bits::single(board.start.worker));
                board.ripple(node.worker, free, start, |_, steps| walk = Some(steps as i32));
            }
            Some(((node.pushes, node.cost + self.beam.step * walk?), node.link))
        };
        let arrived = self.nodes.iter().filter(|node| node.strays == 0 && node.link != NONE);
        arrived.filter_map(total).min_by_key(|&(total, _)| total).map(|(_, link)| link)
    }

    /// Lists the pushes of a move that a worker on one of `seeds` makes among these `boxes`.
    fn trace(
        &mut self,
        boxes: Bits<N>,
        seeds: Bits<N>,
        play: Move,
        pushes: &mut Vec<Push>,
    ) -> Option<()> {
        let (board, grid, way) = (self.board, &self.board.grid, self.beam.way);
        let Move { mut from, to, dir } = play;
        let Some(Routes { obstacles, router, .. }) = self.routes.as_deref_mut() else {
            while from != to {
                from = grid.next(from, dir);
                pushes.push(Push::entering(grid, way, from, dir));
            }
            return Some(());
        };
        let start = [(from, board.sides_in(from, &board.flood(seeds, board.floor - boxes)))];
        obstacles.set_boxes(&boxes);
        let live = self.slope.live.words();
        let stops = obstacles.without(from, |others| router.explore(others, way, start, live));
        self.work += cost::PASS_OBSTACLE.each(grid.boxes.len()) + cost::STOP.each(stops.len());
        let side = way.worker_side(dir);
        let mut stop = stops.iter().find(|stop| stop.square == to && stop.sides.contains(side))?;
        let first = pushes.len();
        while stop.distance > 0 {
            pushes.push(Push::entering(grid, way, stop.square, way.worker_side(stop.side)));
            stop = &stops[usize::from(stop.previous)];
        }
        pushes[first..].reverse();
        Some(())
    }
}
