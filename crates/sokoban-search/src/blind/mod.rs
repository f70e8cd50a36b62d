//! The four uninformed searches: breadth-first or depth-first, over steps or over pushes.

mod bfs;
mod dfs;
mod pushes;
mod steps;

pub(crate) use pushes::PushSpace;
use steps::StepSpace;

use crate::board::{Bits, Board, Dir, Grid};
use crate::context::{Context, Finding, Scoreboard};
use crate::deadlock::Freeze;
use crate::moves::Solution;
use crate::options::{Algorithm, Metric};
use crate::outcome::Limit;
use crate::runtime::{Budget, Meter, Task};
use crate::store::{Batch, KeyLayout, Link, Visited, visited_set};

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
pub(crate) trait Space: Send + Sync {
    /// The key of the start.
    fn root(&self) -> Vec<u64>;

    /// Adds the children of `key` to `batch`, unless one is solved: then returns the move to it.
    fn expand(&self, key: &[u64], batch: &mut Batch) -> Option<Link>;

    /// Builds the tables, if there are any, that pay once the search has grown large.
    fn prepare_for_more<'s>(&'s self, _: &'s mut Meter<'_>) -> Option<Task<'s, Result<(), Limit>>> {
        None
    }

    /// The [`Board::gain`] of the position of `key`.
    fn gain(&self, key: &[u64]) -> u32;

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
    board: &'a Board<N>,
    pruning: Pruning,
    layout: KeyLayout,
    /// Where a box may be pushed.
    allowed: Bits<N>,
    freeze: Option<Freeze<N>>,
}

impl<'a, const N: usize> Rules<'a, N> {
    pub fn new(board: &'a Board<N>, pruning: Pruning) -> Self {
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

    fn gain(&self, key: &[u64]) -> u32 {
        self.board.gain(&self.layout.unpack(key))
    }

    /// Whether the start is already pruned; later tests look only at the box that moved.
    fn starts_dead(&self) -> bool {
        let (board, boxes) = (self.board, self.board.start.boxes);
        let is_frozen = |freeze: &Freeze<N>| !freeze.frozen(board, boxes).is_subset(board.goals);
        !boxes.is_subset(self.allowed) || self.freeze.as_ref().is_some_and(is_frozen)
    }
}

/// Runs one of the four searches.
pub(crate) fn search<'a, const N: usize>(
    context: Context<'a, N>,
    algorithm: Algorithm,
    pruning: Pruning,
) -> Task<'a, Finding> {
    let Context { tables, board, budget, scoreboard, threads } = context;
    let rules = Rules::new(board, pruning);
    if rules.starts_dead() {
        return Box::pin(std::future::ready(Finding::unsolvable()));
    }
    let space: Box<dyn Space> = match algorithm {
        Algorithm::StepBfs | Algorithm::StepDfs => Box::new(StepSpace(rules)),
        _ => Box::new(PushSpace::new(rules, tables)),
    };
    let optimal = proves(algorithm);
    let threads = if optimal.is_some() { threads } else { 1 };
    let visited = visited_set(space.root().len(), threads, budget);
    Box::pin(Blind { grid: &board.grid, space, visited, budget, scoreboard, threads }.run(optimal))
}

/// The optimum that an algorithm finds by its nature.
pub(crate) fn proves(algorithm: Algorithm) -> Option<Metric> {
    match algorithm {
        Algorithm::StepBfs => Some(Metric::Moves),
        Algorithm::PushBfs => Some(Metric::Pushes),
        _ => None,
    }
}

/// A search of some graph, whatever the width of its board.
struct Blind<'a> {
    grid: &'a Grid,
    space: Box<dyn Space + 'a>,
    visited: Box<dyn Visited>,
    budget: &'a Budget,
    scoreboard: &'a Scoreboard,
    threads: usize,
}

impl Blind<'_> {
    /// Searches breadth-first if there is an optimum to prove, and otherwise depth-first.
    async fn run(self, optimal: Option<Metric>) -> Finding {
        let (root, mut batch, mut lower_bound) = (self.space.root(), Batch::default(), 0);
        batch.add(&root, Link::ROOT);
        let stored = self.visited.insert(&mut batch, &mut self.budget.meter());
        let found = match (stored, optimal) {
            (Err(limit), _) => Err(limit),
            (Ok(()), Some(_)) => bfs::search(&self, root, &mut lower_bound).await,
            (Ok(()), None) => dfs::search(&self, root).await,
        };
        match found {
            Ok(Some((key, last))) => {
                let mut path = path_to(&*self.space, &*self.visited, key);
                path.push(last);
                let steps = self.space.steps(&path);
                Finding {
                    optimal,
                    lower_bound,
                    ..Finding::solved(Solution::from_steps(self.grid, steps))
                }
            }
            Ok(None) => Finding::unsolvable(),
            Err(limit) => Finding { lower_bound, ..Finding::stopped(limit) },
        }
    }

    /// Offers the stored position of `key` to the scoreboard.
    fn show(&self, key: &[u64]) {
        let on_goals = self.space.gain(key);
        if self.scoreboard.is_record(on_goals) {
            let steps = self.space.steps(&path_to(&*self.space, &*self.visited, key.to_vec()));
            let way = Solution::from_steps(self.grid, steps).pushes;
            self.scoreboard.show_way(on_goals, Box::new(|| way));
        }
    }

    /// Builds the space's further tables, if it has any.
    async fn prepare_for_more(&self, meter: &mut Meter<'_>) -> Result<(), Limit> {
        match self.space.prepare_for_more(meter) {
            Some(task) => task.await,
            None => Ok(()),
        }
    }
}

/// Follows parent links back to the root.
fn path_to(space: &dyn Space, visited: &dyn Visited, mut key: Vec<u64>) -> Vec<Link> {
    let mut path = Vec::new();
    while let Some(link) = visited.link(&key).filter(|&link| link != Link::ROOT) {
        path.push(link);
        space.undo(&mut key, link);
    }
    path.reverse();
    path
}
