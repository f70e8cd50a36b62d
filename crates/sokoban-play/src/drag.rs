//! Taking one box to a square while the others stay where they are.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use sokoban_model::{
    Direction, Level, Moves, Position, ReversePosition, ReverseStep, Square, Step,
};

use crate::walk::{Walker, jump, reversed};

/// The moves that take the box on `from` to `to` and push no other: the fewest pushes, and then
/// the fewest moves. `None` if there is no box there, or no way.
pub fn drag_box(level: &Level, position: &Position, from: Square, to: Square) -> Option<Moves> {
    let (_, steps) = DragSearch::pushing(level, position, from)?.way_to(to)?;
    Some(steps.into_iter().collect())
}

/// Every other square to which [`drag_box`] can take the box on `from`, in order.
pub fn drag_targets(level: &Level, position: &Position, from: Square) -> Vec<Square> {
    targets(DragSearch::pushing(level, position, from), from)
}

/// As [`drag_box`], by pulls. Before the first pull of a game, the way opens with a jump if that
/// saves a pull or there is no other.
pub fn pull_box(
    level: &Level,
    game: &ReversePosition,
    from: Square,
    to: Square,
) -> Option<Vec<ReverseStep>> {
    let (start, steps) = DragSearch::pulling(level, game, from)?.way_to(to)?;
    let worker = game.position().worker();
    let jump = (start != worker).then(|| jump(worker, start));
    Some(jump.into_iter().chain(steps.into_iter().map(reversed)).collect())
}

/// Every other square to which [`pull_box`] can take the box on `from`, in order.
pub fn pull_targets(level: &Level, game: &ReversePosition, from: Square) -> Vec<Square> {
    targets(DragSearch::pulling(level, game, from), from)
}

fn targets(search: Option<DragSearch<'_>>, from: Square) -> Vec<Square> {
    let mut squares: Vec<_> = search.into_iter().flatten().map(|place| place.box_square).collect();
    squares.retain(|&square| square != from);
    squares.sort();
    squares.dedup();
    squares
}

/// The moves that a jump counts as: more than any walk.
const JUMP: u32 = 1 << 24;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    box_square: Square,
    worker: Square,
}

/// The place that a push was made from, and its direction.
type Arrival = Option<(Place, Direction)>;

/// Dijkstra's search over pushes of one box, or pulls. It yields each place once, the cheapest first.
struct DragSearch<'a> {
    walker: Walker<'a>,
    pulls: bool,
    /// By pushes, and then moves.
    open: BinaryHeap<Reverse<(u32, u32, Place, Arrival)>>,
    closed: BTreeMap<Place, Arrival>,
}

impl<'a> DragSearch<'a> {
    fn pushing(level: &'a Level, position: &Position, from: Square) -> Option<Self> {
        position.has_box(from).then(|| {
            let mut walker = Walker::new(level, position);
            walker.set_box(from, false);
            let start = Place { box_square: from, worker: position.worker() };
            let open = BinaryHeap::from([Reverse((0, 0, start, None))]);
            DragSearch { walker, pulls: false, open, closed: BTreeMap::new() }
        })
    }

    fn pulling(level: &'a Level, game: &ReversePosition, from: Square) -> Option<Self> {
        let position = game.position();
        let mut search = DragSearch { pulls: true, ..Self::pushing(level, position, from)? };
        if position.has_box(position.worker()) {
            search.open.clear();
        }
        for worker in Direction::ALL.map(|side| from.neighbor(side)) {
            if position.pulls() == 0 && search.walker.is_free(worker) {
                search.open.push(Reverse((0, JUMP, Place { box_square: from, worker }, None)));
            }
        }
        Some(search)
    }

    /// Where the worker stands to move the box in a direction.
    fn stand(&self, place: Place, direction: Direction) -> Square {
        place.box_square.neighbor(if self.pulls { direction } else { direction.opposite() })
    }

    fn after(&self, place: Place, direction: Direction) -> Place {
        let worker = self.stand(place, direction).neighbor(direction);
        Place { box_square: place.box_square.neighbor(direction), worker }
    }

    /// Finds the worker's ways to the sides from which it could make these pushes.
    fn walk_round(&mut self, place: Place, pushes: &[Direction]) {
        let sides: Vec<_> = pushes.iter().map(|&push| self.stand(place, push)).collect();
        self.walker.set_box(place.box_square, true);
        self.walker.flood(place.worker, &sides);
        self.walker.set_box(place.box_square, false);
    }

    /// Where the worker starts, and its steps.
    fn way_to(mut self, to: Square) -> Option<(Square, Vec<Step>)> {
        let mut place = self.find(|place| place.box_square == to)?;
        let mut steps = Vec::new();
        while let Some((before, direction)) = *self.closed.get(&place)? {
            self.walk_round(before, &[direction]);
            steps.push(Step { direction, push: true });
            steps.extend(self.walker.path(self.stand(before, direction))?.into_iter().rev());
            place = before;
        }
        steps.reverse();
        Some((place.worker, steps))
    }
}

impl Iterator for DragSearch<'_> {
    type Item = Place;

    fn next(&mut self) -> Option<Place> {
        let (pushes, moves, place, arrival) = std::iter::from_fn(|| self.open.pop())
            .map(|Reverse(entry)| entry)
            .find(|entry| !self.closed.contains_key(&entry.2))?;
        self.closed.insert(place, arrival);

        let mut possible = Direction::ALL.to_vec();
        possible.retain(|&push| {
            let after = self.after(place, push);
            let needed = [self.stand(place, push), after.box_square, after.worker];
            needed.iter().all(|&square| self.walker.is_free(square))
                && !self.closed.contains_key(&after)
        });
        self.walk_round(place, &possible);
        for push in possible {
            if let Some(walk) = self.walker.distance(self.stand(place, push)) {
                let after = self.after(place, push);
                self.open.push(Reverse((pushes + 1, moves + walk + 1, after, Some((place, push)))));
            }
        }
        Some(place)
    }
}
