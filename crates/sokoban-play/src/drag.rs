//! Taking one box to a square while the others stay where they are.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use sokoban_model::{Direction, Level, Moves, Position, Square, Step};

use crate::walk::Walker;

/// The moves that take the box on `from` to `to` and push no other: the fewest pushes, and then
/// the fewest moves. `None` if there is no box there, or no way.
pub fn drag_box(level: &Level, position: &Position, from: Square, to: Square) -> Option<Moves> {
    let mut search = DragSearch::new(level, position, from)?;
    let end = search.find(|place| place.box_square == to)?;
    search.moves_to(end)
}

/// Every other square to which [`drag_box`] can take the box on `from`, in order.
pub fn drag_targets(level: &Level, position: &Position, from: Square) -> Vec<Square> {
    let search = DragSearch::new(level, position, from).into_iter().flatten();
    let mut squares: Vec<_> = search.map(|place| place.box_square).collect();
    squares.retain(|&square| square != from);
    squares.sort();
    squares.dedup();
    squares
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    box_square: Square,
    worker: Square,
}

/// The place that a push was made from, and its direction.
type Arrival = Option<(Place, Direction)>;

/// Dijkstra's search over pushes of one box. It yields each place once, the cheapest first.
struct DragSearch<'a> {
    walker: Walker<'a>,
    /// By pushes, and then moves.
    open: BinaryHeap<Reverse<(u32, u32, Place, Arrival)>>,
    closed: BTreeMap<Place, Arrival>,
}

impl<'a> DragSearch<'a> {
    fn new(level: &'a Level, position: &Position, from: Square) -> Option<Self> {
        position.has_box(from).then(|| {
            let mut walker = Walker::new(level, position);
            walker.set_box(from, false);
            let start = Place { box_square: from, worker: position.worker() };
            let open = BinaryHeap::from([Reverse((0, 0, start, None))]);
            DragSearch { walker, open, closed: BTreeMap::new() }
        })
    }

    /// Finds the worker's ways to the sides from which it could make these pushes.
    fn walk_round(&mut self, place: Place, pushes: &[Direction]) {
        let sides: Vec<_> = pushes.iter().map(|&push| behind(place, push)).collect();
        self.walker.set_box(place.box_square, true);
        self.walker.flood(place.worker, &sides);
        self.walker.set_box(place.box_square, false);
    }

    fn moves_to(&mut self, mut place: Place) -> Option<Moves> {
        let mut reversed = Vec::new();
        while let Some((before, direction)) = *self.closed.get(&place)? {
            self.walk_round(before, &[direction]);
            reversed.push(Step { direction, push: true });
            reversed.extend(self.walker.path(behind(before, direction))?.into_iter().rev());
            place = before;
        }
        Some(reversed.into_iter().rev().collect())
    }
}

impl Iterator for DragSearch<'_> {
    type Item = Place;

    fn next(&mut self) -> Option<Place> {
        let (pushes, moves, place, arrival) = std::iter::from_fn(|| self.open.pop())
            .map(|Reverse(entry)| entry)
            .find(|entry| !self.closed.contains_key(&entry.2))?;
        self.closed.insert(place, arrival);

        let after =
            |push| Place { box_square: place.box_square.neighbor(push), worker: place.box_square };
        let mut possible = Direction::ALL.to_vec();
        possible.retain(|&push| {
            self.walker.is_free(behind(place, push))
                && self.walker.is_free(after(push).box_square)
                && !self.closed.contains_key(&after(push))
        });
        self.walk_round(place, &possible);
        for push in possible {
            if let Some(walk) = self.walker.distance(behind(place, push)) {
                let entry = (pushes + 1, moves + walk + 1, after(push), Some((place, push)));
                self.open.push(Reverse(entry));
            }
        }
        Some(place)
    }
}

/// Where the worker stands to make a push.
fn behind(place: Place, push: Direction) -> Square {
    place.box_square.neighbor(push.opposite())
}
