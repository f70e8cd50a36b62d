//! The opening lane: a greedy search over single moves, from both ends.
//!
//! Most levels are easy, and for them the preparation of any other lane would cost more than the search.
//! This one needs only the matching and the freeze test. It has one slice, and then retires.

use super::lane::{Ending, Lane, Report, SLICE, Team, Tools};
use crate::board::{Bits, Course, Dir, Distances, Sq, State, Way};
use crate::bound::Assignment;
use crate::context::{Context, Tables};
use crate::deadlock::Freeze;
use crate::moves::legal;
use crate::outcome::Limit;
use crate::runtime::{Boxed, Lease, Meter, Task, cost};
use crate::store::StateSet;

const NONE: u32 = u32::MAX;

/// The forward search has so many positions to itself, which is enough for the easiest levels. After that it
/// gets one turn in so many, since pulls lead into fewer dead ends.
const HEAD_START: usize = 20;
const TURNS_PER_PUSH: usize = 4;

/// A move that lengthens the matching by more than this is ranked as if it did not, to keep the ranks few.
const WORST_LOSS: u32 = 16;

pub(super) fn lane<'s, const N: usize>(team: Team<'s, N>) -> Box<dyn Lane<'s, N> + 's> {
    Box::new(Greedy(team))
}

struct Greedy<'s, const N: usize>(Team<'s, N>);

impl<'s, const N: usize> Lane<'s, N> for Greedy<'s, N> {
    fn advance<'a>(
        &'a mut self,
        tools: &'a mut Tools<'s, N>,
    ) -> Task<'a, Result<Report<N>, Limit>> {
        let Context { tables, budget, scoreboard, .. } = self.0.context;
        Box::pin(async move {
            let (states, lease) = (StateSet::default(), budget.lease());
            let mut tree = Tree { states, parents: Vec::new(), best: (u32::MAX, NONE), lease };
            let ending = search(tables, &mut tree, &mut tools.meter).await;
            if let Ok(Some(ending)) = ending {
                return Ok(Report::Ended(ending));
            }
            scoreboard.show_path(&tables.board, &tree.path([tree.best.1, NONE]));
            match ending {
                // Another try would only run out of memory again.
                Ok(_) | Err(Limit::Memory) => Ok(Report::Retired),
                Err(limit) => Err(limit),
            }
        })
    }

    fn restart(&mut self) {}
}

async fn search<const N: usize>(
    tables: &Tables<N>,
    tree: &mut Tree<N>,
    meter: &mut Meter<'_>,
) -> Result<Option<Ending<N>>, Limit> {
    // On a level that starts solved, the two ends would meet with no move made.
    if tables.board.is_solved(tables.board.start.boxes) {
        return Ok(None);
    }
    let mut fronts = [Some(Front::new(tables, Way::Push, meter).boxed().await?), None];
    let end = meter.work_done() + SLICE;
    for turn in 0.. {
        meter.checkpoint().await?;
        if meter.work_done() >= end {
            break;
        }
        let way = if tree.parents.len() >= HEAD_START && turn % TURNS_PER_PUSH != 0 {
            Way::Pull
        } else {
            Way::Push
        };
        let front = match &mut fronts[way as usize] {
            Some(front) => front,
            empty => empty.insert(Front::new(tables, way, meter).boxed().await?),
        };
        if let Some(ending) = front.step(tree, meter)? {
            return Ok(Some(ending));
        }
    }
    Ok(None)
}

/// The positions that either front has reached.
struct Tree<const N: usize> {
    states: StateSet<N>,
    /// The parent of each, and the front that reached it.
    parents: Vec<(u32, Way)>,
    /// The least matching distance that pushes have reached, and its node.
    best: (u32, u32),
    lease: Lease,
}

impl<const N: usize> Tree<N> {
    /// The positions from the start to the first of `ends`, and from the second to the goals.
    fn path(&self, ends: [u32; 2]) -> Vec<State<N>> {
        let known = |node: u32| (node != NONE).then_some(node);
        let [pushed, pulled] = ends.map(|end| {
            std::iter::successors(known(end), move |&node| known(self.parents[node as usize].0))
                .map(|node| *self.states.get(node))
        });
        let mut path = Vec::from_iter(pushed);
        path.reverse();
        path.extend(pulled);
        path
    }
}

/// A move that waits, and the one below it in its stack.
#[derive(Clone, Copy)]
struct Waiting {
    parent: u32,
    from: Sq,
    dir: Dir,
    below: u32,
}

/// The search in one direction.
struct Front<'a, const N: usize> {
    course: Course<'a, N>,
    freeze: Freeze<N>,
    distances: &'a Distances<N>,
    assignment: Assignment,
    roots: Vec<State<N>>,
    waiting: Vec<Waiting>,
    /// The top of the stack of the moves of each rank. None before the `first` has any.
    tops: Vec<u32>,
    first: usize,
}

impl<'a, const N: usize> Front<'a, N> {
    async fn new(tables: &'a Tables<N>, way: Way, meter: &mut Meter<'_>) -> Result<Self, Limit> {
        let course @ Course { board, live, targets, .. } = tables.course(way);
        let (distances, roots) = (tables.distances(way, meter).await?, course.roots());
        let mut assignment = Assignment::new(distances);
        if let Some(root) = roots.first() {
            assignment.prime(distances, root, meter).await?;
        }
        let freeze = Freeze::new(board, way, live, targets);
        let (waiting, tops) = (Vec::new(), Vec::new());
        Ok(Self { course, freeze, distances, assignment, roots, waiting, tops, first: 0 })
    }

    /// Opens the next root, or else tries the best move.
    fn step(&mut self, tree: &mut Tree<N>, meter: &mut Meter) -> Result<Option<Ending<N>>, Limit> {
        let Course { board, way, .. } = self.course;
        meter.work(cost::GREEDY_TURN.once(N));
        let (state, parent) = if let Some(root) = self.roots.pop() {
            (root, NONE)
        } else if let Some(Waiting { parent, from, dir, .. }) = self.pop() {
            let to = board.grid.next(from, dir);
            let boxes = tree.states.get(parent).boxes.moved(from, to);
            if self.freeze.is_dead_after(board, boxes, to) {
                return Ok(None);
            }
            (State { boxes, worker: board.grid.next(to, way.worker_side(dir)) }, parent)
        } else {
            return Ok(Some(Ending::Unsolvable));
        };
        let (state, reach) = board.normalise(state);
        let (node, is_new) = tree.states.insert(&state, &tree.lease)?;
        let mut ends = [parent, node];
        if is_new {
            meter.node()?;
            tree.lease.push(&mut tree.parents, (parent, way))?;
            if !self.course.is_finished(state.boxes, reach) {
                let mut work = 0;
                self.open(node, (&state, reach), tree, &mut work)?;
                meter.work(work);
                return Ok(None);
            }
            ends = [node, NONE];
        } else if tree.parents[node as usize].1 == way {
            return Ok(None);
        }
        ends.rotate_left(way as usize);
        Ok(Some(Ending::Solved(tree.path(ends))))
    }

    fn pop(&mut self) -> Option<Waiting> {
        self.first += self.tops.get(self.first..)?.iter().position(|&top| top != NONE)?;
        let next = self.waiting[self.tops[self.first] as usize];
        self.tops[self.first] = next.below;
        Some(next)
    }

    /// Queues the moves of a position by the matching distance after them, and then by whether they
    /// may part the floor.
    fn open(
        &mut self,
        node: u32,
        (state, reach): (&State<N>, Bits<N>),
        Tree { best, lease, .. }: &mut Tree<N>,
        work: &mut u64,
    ) -> Result<(), Limit> {
        let Course { board, way, live, .. } = self.course;
        let Some(distance) = self.assignment.lower_bound(self.distances, state, work) else {
            return Ok(());
        };
        if way == Way::Push {
            *best = (*best).min((distance, node));
        }
        let (movable, free) =
            (legal(board, way, state.boxes, reach, live), board.floor - state.boxes);
        for dir in Dir::ALL {
            let splitting = board.splitting_after_push(free, dir);
            for from in movable[dir as usize].iter() {
                let to = board.grid.next(from, dir);
                let row = self.distances.row_index_beside(to, way.worker_side(dir));
                self.assignment.lift(self.distances, from, state.worker);
                let after = self.assignment.after_move(self.distances, row);
                let after = after.clamp(distance.saturating_sub(1), distance + WORST_LOSS) as usize;
                let rank = 2 * after + usize::from(splitting.contains(to));
                if rank >= self.tops.len() {
                    let more = 2 * rank + 1 - self.tops.len();
                    lease.reserve(&mut self.tops, more)?;
                    self.tops.resize(2 * rank + 1, NONE);
                }
                let below = std::mem::replace(&mut self.tops[rank], self.waiting.len() as u32);
                lease.push(&mut self.waiting, Waiting { parent: node, from, dir, below })?;
                self.first = self.first.min(rank);
                *work += cost::GREEDY_MOVE.each(1);
            }
        }
        Ok(())
    }
}
