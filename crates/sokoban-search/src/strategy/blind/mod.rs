//! The four uninformed searches: breadth-first or depth-first, over steps or over pushes.

mod bfs;
mod dfs;
mod pushes;
mod steps;

use super::Finding;
use crate::board::{Bits, Board, Dir};
use crate::budget::{Budget, Meter};
use crate::deadlock::Freeze;
use crate::options::{Algorithm, Metric};
use crate::outcome::{Limit, Status};
use crate::table::{Batch, KeyLayout, Link, Visited, visited_set};

pub(crate) use pushes::PushSpace;
use steps::StepSpace;

/// How much a blind search prunes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(not(feature = "internals"), allow(dead_code))]
pub enum Pruning {
    /// Nothing: the reference for tests.
    None,
    /// Dead squares and frozen boxes.
    Basic,
    /// For push search, PI-corrals and box-to-goal matching too.
    #[default]
    Full,
}

/// A graph of packed states.
pub(crate) trait Space: Sync {
    /// The key of the start.
    fn root(&self) -> Vec<u64>;

    /// Adds the children of `key` to `batch`, unless one is solved: then returns the move to it.
    fn expand(&self, key: &[u64], batch: &mut Batch) -> Option<Link>;

    /// Called once the search has grown large enough to pay for more tables.
    fn prepare_for_more(&self, _meter: &mut Meter) -> Result<(), Limit> {
        Ok(())
    }

    /// An estimate of the work in one expansion.
    fn cost(&self) -> u64;

    /// Turns `key` into the parent that `link` came from.
    fn undo(&self, key: &mut [u64], link: Link);

    /// The worker's steps along a path from the root.
    fn steps(&self, path: &[Link]) -> Vec<Dir>;
}

/// The states after which a search calls [`Space::prepare_for_more`].
const LARGE_SEARCH: u64 = 1000;

/// A stored state and the move that solves the level from it.
type LastMove = (Vec<u64>, Link);

/// What the step and push graphs have in common.
pub(crate) struct Rules<'a, const N: usize> {
    board: &'a Board<'a, N>,
    pruning: Pruning,
    layout: KeyLayout,
    /// Where a box may be pushed.
    allowed: Bits<N>,
    freeze: Option<Freeze<N>>,
}

impl<'a, const N: usize> Rules<'a, N> {
    pub fn new(board: &'a Board<'a, N>, pruning: Pruning) -> Self {
        let prunes = pruning != Pruning::None;
        let allowed = if prunes { board.live } else { board.floor };
        Self {
            board,
            pruning,
            layout: KeyLayout::new(board.grid.len(), (allowed | board.start.boxes).iter()),
            allowed,
            freeze: prunes.then(|| Freeze::forward(board)),
        }
    }

    /// Whether the start is already pruned; later tests look only at the box that moved.
    fn starts_dead(&self) -> bool {
        let (board, boxes) = (self.board, self.board.start.boxes);
        let is_frozen = |freeze: &Freeze<N>| !freeze.frozen(board, boxes).is_subset(board.goals);
        !boxes.is_subset(self.allowed) || self.freeze.as_ref().is_some_and(is_frozen)
    }
}

/// Runs one of the four searches on an unsolved start.
pub(crate) fn search<const N: usize>(
    board: &Board<N>,
    algorithm: Algorithm,
    pruning: Pruning,
    threads: usize,
    budget: &Budget,
) -> Finding {
    let rules = Rules::new(board, pruning);
    if rules.starts_dead() {
        return Finding::unsolvable();
    }
    let space: &dyn Space = match algorithm {
        Algorithm::StepBfs | Algorithm::StepDfs => &StepSpace(rules),
        _ => &PushSpace::new(rules, budget),
    };
    run(space, proves(algorithm), threads, budget)
}

/// The optimum that an algorithm finds by its nature.
pub(crate) fn proves(algorithm: Algorithm) -> Option<Metric> {
    match algorithm {
        Algorithm::StepBfs => Some(Metric::Moves),
        Algorithm::PushBfs => Some(Metric::Pushes),
        _ => None,
    }
}

/// Searches breadth-first if there is an optimum to prove, and otherwise depth-first.
fn run(space: &dyn Space, optimal: Option<Metric>, threads: usize, budget: &Budget) -> Finding {
    let root = space.root();
    let threads = if optimal.is_some() { threads } else { 1 };
    let visited = visited_set(root.len(), threads, budget);
    let mut batch = Batch::default();
    batch.add(&root, Link::ROOT);
    let mut lower_bound = 0;
    let stored = visited.insert(&mut batch, &mut budget.meter());
    let found = stored.and_then(|()| match optimal {
        Some(_) => bfs::search(space, &*visited, root, threads, budget, &mut lower_bound),
        None => dfs::search(space, &*visited, root, budget),
    });
    match found {
        Ok(Some(last)) => Finding {
            status: Status::Solved,
            steps: Some(space.steps(&path_to(space, &*visited, last))),
            optimal,
            lower_bound,
        },
        Ok(None) => Finding::unsolvable(),
        Err(limit) => Finding { lower_bound, ..Finding::stopped(limit) },
    }
}

/// Follows parent links back to the root.
fn path_to(space: &dyn Space, visited: &dyn Visited, (mut key, last): LastMove) -> Vec<Link> {
    let mut path = vec![last];
    while let Some(link) = visited.link(&key).filter(|&link| link != Link::ROOT) {
        path.push(link);
        space.undo(&mut key, link);
    }
    path.reverse();
    path
}
