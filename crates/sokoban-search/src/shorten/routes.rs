//! The cheapest way to take one box to each square that it can reach.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::board::{Bits, Board, Dir, Grid, Obstacles, PerSquare, Router, Sq, State, Way};
use crate::moves::{Length, Order, Push};
use crate::runtime::cost;

/// A place to which the box can be taken.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub square: Sq,
    /// The side of the box on which the worker ends.
    pub side: Dir,
    pub length: Length,
    /// The index of the arrival one push earlier.
    pub previous: u16,
}

impl Arrival {
    /// The last push of the route, or the push that undoes its last pull.
    #[inline]
    pub fn last_push(&self, grid: &Grid, way: Way) -> Push {
        let from = if way == Way::Push { grid.next(self.square, self.side) } else { self.square };
        Push { from, dir: self.side.opposite() }
    }
}

/// Routes boxes, counting either pushes alone or the walking too.
pub(super) struct Routes<'a, const N: usize> {
    board: &'a Board<N>,
    way: Way,
    live: Bits<N>,
    /// How to rank routes if walking counts.
    order: Option<Order>,
    obstacles: Obstacles<'a>,
    router: Router,
    state: State<N>,
    reach: Bits<N>,
    /// The first is the box where it stands.
    arrivals: Vec<Arrival>,
    queue: BinaryHeap<Reverse<(u64, Sq, u8, u16)>>,
    settled: PerSquare<u8>,
    /// Work done since it was last collected.
    pub work: u64,
}

impl<'a, const N: usize> Routes<'a, N> {
    pub fn new(board: &'a Board<N>, way: Way, live: Bits<N>, order: Option<Order>) -> Self {
        Self {
            board,
            way,
            live,
            order,
            obstacles: Obstacles::new(&board.grid),
            router: Router::new(&board.grid),
            state: board.start,
            reach: Bits::EMPTY,
            arrivals: Vec::new(),
            queue: BinaryHeap::new(),
            settled: PerSquare::new(board.grid.len(), 0),
            work: 0,
        }
    }

    /// Sets the position in which later calls route.
    pub fn enter(&mut self, state: State<N>, reach: Bits<N>) {
        (self.state, self.reach) = (state, reach);
        if self.order.is_none() {
            self.obstacles.set_boxes(&state.boxes);
            self.work += cost::OBSTACLE.each(self.board.grid.boxes.len());
        }
    }

    /// Everywhere that the box on `from` can go.
    pub fn of(&mut self, from: Sq) -> &[Arrival] {
        self.arrivals.clear();
        match self.order {
            None => self.count_pushes(from),
            Some(order) => self.count_moves(from, order),
        }
        self.arrivals.get(1..).unwrap_or_default()
    }

    /// The route to entry `index` of the latest list, from its end to its beginning, with each pull
    /// given as the push that undoes it.
    pub fn trace(&self, index: u16, pushes: &mut Vec<Push>) {
        let mut index = index + 1;
        while index != 0 {
            let arrival = self.arrivals[usize::from(index)];
            pushes.push(arrival.last_push(&self.board.grid, self.way));
            index = arrival.previous;
        }
    }

    fn count_pushes(&mut self, from: Sq) {
        let Self { board, way, live, router, arrivals, .. } = self;
        let start = [(from, board.sides_in(from, &self.reach))];
        self.obstacles.without(from, |others| {
            let stops = router.explore(others, *way, start, live.words());
            arrivals.extend(stops.iter().map(|stop| Arrival {
                square: stop.square,
                side: stop.side,
                length: Length { pushes: stop.distance.into(), moves: 0 },
                previous: stop.previous,
            }));
        });
        self.work += cost::ROUTE.each(1) + cost::STOP.each(self.arrivals.len());
    }

    /// Dijkstra's algorithm over (box square, worker's side).
    fn count_moves(&mut self, from: Sq, order: Order) {
        let (board, grid, way) = (self.board, &self.board.grid, self.way);
        let open = board.floor - self.state.boxes.without(from);
        let mut at =
            Arrival { square: from, side: Dir::Left, length: Length::default(), previous: 0 };
        let mut worker = self.state.worker;
        loop {
            let index = self.arrivals.len() as u16;
            self.arrivals.push(at);
            // Where the worker must stand for each direction that leads somewhere new.
            let stands = Dir::ALL.map(|dir| {
                let (to, side) = (grid.next(at.square, dir), way.worker_side(dir));
                let stand = grid.next(at.square, side);
                let is_new = self.settled[to] >> side as u8 & 1 == 0 && self.live.contains(to);
                let has_room = [to, stand, grid.next(to, side)].iter().all(|&s| open.contains(s));
                (is_new && has_room).then_some(stand)
            });
            let wanted = stands.into_iter().flatten().collect();
            let looked = board.ripple(worker, open.without(at.square), wanted, |stand, steps| {
                for dir in Dir::ALL.into_iter().filter(|&dir| stands[dir as usize] == Some(stand)) {
                    let key = order.key(at.length + Length { pushes: 1, moves: steps + 1 });
                    let (to, side) = (grid.next(at.square, dir), way.worker_side(dir));
                    self.queue.push(Reverse((key, to, side as u8, index)));
                }
            });
            self.work += cost::PASS_WALK.each(1) + cost::RIPPLE.times(N, looked as usize);
            at = loop {
                let Some(Reverse((key, square, side, previous))) = self.queue.pop() else {
                    self.arrivals.iter().for_each(|arrival| self.settled[arrival.square] = 0);
                    return;
                };
                if self.settled[square] >> side & 1 == 0 {
                    self.settled[square] |= 1 << side;
                    let side = Dir::from_index(side.into());
                    break Arrival { square, side, length: order.length(key), previous };
                }
            };
            worker = grid.next(at.square, at.side);
        }
    }
}
