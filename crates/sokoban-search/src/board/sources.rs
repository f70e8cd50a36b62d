//! For many targets at once, the squares from which one box can reach each.
//!
//! A search from each target would cost targets times floor. But the box's states fall into a few
//! strongly connected components, and all states of one reach the same squares.

use super::route::Stop;
use super::{Bits, Dir, Obstacles, PerSquare, Router, Sides, Sq, Way};

/// For each of `targets` in rising order, the squares from which a box moving `way` among
/// `obstacles` can reach it, itself included. Also returns the number of states looked at.
pub(crate) fn sources_of_each<const N: usize>(
    obstacles: &Obstacles,
    router: &mut Router,
    way: Way,
    targets: Bits<N>,
) -> (impl Iterator<Item = Bits<N>> + use<N>, usize) {
    let closures = Closures::new(obstacles, router, way.reverse(), targets.iter().collect(), N);
    let states = closures.component.len();
    let sources = move |target| {
        let mut sources = Bits::single(target);
        closures.of(target).for_each(|words| sources |= Bits::from_words(words));
        sources
    };
    (targets.into_iter().map(sources), states)
}

const NONE: u16 = u16::MAX;

/// The squares that each state of the box can reach, by Tarjan's algorithm.
struct Closures {
    /// The state for each square and side of the worker.
    state: PerSquare<[u16; 4]>,
    /// Each state's component, once that is complete.
    component: Vec<u16>,
    /// The squares that each component reaches, `words` to a set.
    squares: Vec<u64>,
    words: usize,
}

impl Closures {
    fn new(
        obstacles: &Obstacles,
        router: &mut Router,
        way: Way,
        starts: Vec<Sq>,
        words: usize,
    ) -> Self {
        let starts = starts.into_iter().map(|square| (square, Sides::ALL));
        let stops = router.explore(obstacles, way, starts, Router::ANYWHERE);
        let mut state = PerSquare::new(obstacles.grid().len(), [NONE; 4]);
        for (index, stop) in (0..).zip(stops) {
            stop.sides.iter().for_each(|side| state[stop.square][side as usize] = index);
        }
        let next = |stop: &Stop, dir: Dir| {
            let (to, side) = (obstacles.grid().next(stop.square, dir), way.worker_side(dir));
            let can_move = stop.sides.contains(side)
                && obstacles.floor().free_sides(stop.square).contains(dir);
            if can_move { state[to][side as usize] } else { NONE }
        };
        let edges: Vec<_> = stops.iter().map(|stop| Dir::each(|dir| next(stop, dir))).collect();
        let mut closures =
            Self { state, component: vec![NONE; stops.len()], squares: Vec::new(), words };
        closures.find_components(stops, &edges);
        closures
    }

    fn find_components(&mut self, stops: &[Stop], edges: &[[u16; 4]]) {
        // The lowest place on `open` that each state on it is known to reach.
        let mut low = vec![NONE; stops.len()];
        let mut open: Vec<u16> = Vec::new();
        // A state, its place on `open`, and its next edge.
        let mut calls: Vec<(usize, u16, usize)> = Vec::new();
        for root in 0..stops.len() {
            let mut entering = Some(root).filter(|&root| low[root] == NONE);
            loop {
                if let Some(state) = entering.take() {
                    low[state] = open.len() as u16;
                    calls.push((state, low[state], 0));
                    open.push(state as u16);
                }
                let Some((state, place, edge)) = calls.last_mut() else { break };
                match edges[*state].get(*edge).map(|&next| usize::from(next)) {
                    // The edge is looked at again when the call returns.
                    Some(next) if low.get(next) == Some(&NONE) => entering = Some(next),
                    Some(next) => {
                        if self.component.get(next) == Some(&NONE) {
                            low[*state] = low[*state].min(low[next]);
                        }
                        *edge += 1;
                    }
                    None => {
                        if low[*state] == *place {
                            self.close(&open[usize::from(*place)..], stops, edges);
                            open.truncate(usize::from(*place));
                        }
                        calls.pop();
                    }
                }
            }
        }
    }

    /// Records a component. All that it leads to are complete.
    fn close(&mut self, members: &[u16], stops: &[Stop], edges: &[[u16; 4]]) {
        let (words, start) = (self.words, self.squares.len());
        self.squares.resize(start + words, 0);
        let (earlier, own) = self.squares.split_at_mut(start);
        let mut merged = NONE;
        for member in members.iter().map(|&member| usize::from(member)) {
            let square = stops[member].square.index();
            own[square / 64] |= 1 << (square % 64);
            for &next in &edges[member] {
                let other = self.component.get(usize::from(next)).copied().unwrap_or(NONE);
                if other != NONE && other != merged {
                    merged = other;
                    let theirs = &earlier[usize::from(other) * words..];
                    own.iter_mut().zip(theirs).for_each(|(own, theirs)| *own |= theirs);
                }
            }
        }
        members.iter().for_each(|&m| self.component[usize::from(m)] = (start / words) as u16);
    }

    /// The squares reached from `square`, for each side of it.
    fn of(&self, square: Sq) -> impl Iterator<Item = &[u64]> {
        let components =
            self.state[square].iter().filter_map(|&s| self.component.get(usize::from(s)));
        components
            .map(|&component| &self.squares[usize::from(component) * self.words..][..self.words])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Board, Grid};
    use crate::testing::random_level;

    #[test]
    fn all_at_once_equals_one_search_for_each_target() {
        for (seed, way) in (0..150).flat_map(|seed| [(seed, Way::Push), (seed, Way::Pull)]) {
            let grid = Grid::new(&random_level(seed, 12, 11, 1 + seed as usize % 9)).unwrap();
            let board = Board::<2>::new(&grid);
            let (mut obstacles, mut router) = (Obstacles::new(&grid), Router::new(&grid));
            obstacles.set_boxes(&board.start.boxes);
            let targets = if seed % 2 == 0 { board.floor } else { board.goals } - board.start.boxes;
            let (all, _) = sources_of_each(&obstacles, &mut router, way, targets);
            let each = targets.iter().map(|target| {
                let stops = router.explore(
                    &obstacles,
                    way.reverse(),
                    [(target, Sides::ALL)],
                    Router::ANYWHERE,
                );
                stops.iter().map(|stop| stop.square).collect::<Bits<2>>().with(target)
            });
            assert!(all.eq(each), "seed {seed}, {way:?}");
        }
    }
}
