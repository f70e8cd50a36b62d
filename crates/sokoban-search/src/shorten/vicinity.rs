//! Pass after pass, many narrow and a few wide.

use super::beam::{Beam, Style};
use super::pass::Errand;
use super::reorder::reorder;
use super::report::Report;
use super::rival::Rivals;
use super::terrain::Terrain;
use super::tolls::Tolls;
use crate::board::{Board, Grid, PerSquare, Way};
use crate::bound::Potential;
use crate::moves::{Length, Order, Solution};
use crate::options::Metric;
use crate::outcome::Limit;
use crate::runtime::{Boxed, Budget, FairShare};

/// The usual width of a pass that counts pushes alone, and of one that counts steps.
const WIDTHS: [usize; 2] = [48, 30];

/// The first pair of passes has that width halved so many times, and the widest has it doubled so many.
const HALVINGS: u64 = 2;
const DOUBLINGS: u32 = 9;

/// A series ends after so many turns in a row that have not improved on the best.
const PATIENCE: u64 = 16 << DOUBLINGS;

/// The tolls shift after so many turns in a row that gain nothing.
const STALLS_PER_SHIFT: u32 = 4;

/// Tolls may lead a series one part in so many above the best, and so much more, before it goes back.
const DRIFT: (u32, u32) = (32, 4);

/// After so many turns in a row that save no push, rivals get as much work as the passes.
const IDLE_BEFORE_RIVALS: u64 = 4;

/// While pushes can still be saved, they get this many times the work that the tie-break gets.
const PUSHES_SHARE: u64 = 8;

/// One series of passes that all count alike.
struct Series {
    /// `None` counts pushes alone.
    order: Option<Order>,
    /// The solution that its passes follow. Tolls may have made it longer than the best.
    current: Solution,
    tolls: Tolls,
    /// The turns taken, and how many in a row have not improved on the best, or on the current.
    turns: u64,
    idle: u64,
    stalls: u32,
    passes: u64,
    had: FairShare,
}

impl Series {
    fn new(order: Option<Order>, grid: &Grid, solution: &Solution) -> Self {
        let (current, tolls) = (solution.clone(), Tolls::new(grid));
        Self {
            order,
            current,
            tolls,
            turns: 0,
            idle: 0,
            stalls: 0,
            passes: 0,
            had: FairShare::default(),
        }
    }

    /// After a narrow start, each doubling of the width comes half as often, so that all get about the
    /// same work. A pass forward and one backward go together.
    fn width(&self) -> usize {
        let (pair, usual) = (self.turns / 2, WIDTHS[usize::from(self.order.is_some())]);
        match pair.checked_sub(HALVINGS) {
            None => usual >> (HALVINGS - pair),
            Some(count) => usual << (count + 1).trailing_zeros().min(DOUBLINGS),
        }
    }

    /// Goes on from `solution`, with no tolls.
    fn restart(&mut self, solution: &Solution) {
        self.current.clone_from(solution);
        self.tolls.clear();
        self.stalls = 0;
    }

    /// Ends a turn by going on from the cheapest solution that its passes have `found`.
    fn go_on(&mut self, found: &[Solution], beam: &Beam) {
        let price = |solution: &Solution| {
            let (length, tolls) = (solution.length(), self.tolls.on(&solution.pushes));
            beam.price(length.pushes, length.moves - length.pushes, tolls)
        };
        let cheapest = found.iter().min_by_key(|&solution| price(solution));
        let has_gained = cheapest.is_some_and(|cheapest| price(cheapest) < price(&self.current));
        self.stalls = if has_gained { 0 } else { self.stalls + 1 };
        (self.turns, self.idle) = (self.turns + 1, self.idle + 1);
        if let Some(cheapest) = cheapest {
            self.current.clone_from(cheapest);
        }
    }

    /// Gives a series that has stalled other tolls, or takes it back to the `best`.
    fn unsettle(&mut self, best: &Solution, grid: &Grid, heights: &PerSquare<i32>) {
        let count =
            |length: Length| if self.order.is_none() { length.pushes } else { length.moves };
        let (now, least) = (count(self.current.length()), count(best.length()));
        if now > least + least / DRIFT.0 + DRIFT.1 {
            self.restart(best);
        } else {
            self.tolls.shift(grid, heights, &self.current.pushes, self.passes);
            self.stalls = 0;
        }
    }
}

/// A resumable search for shorter solutions near a given one.
pub(crate) struct VicinitySearch<'a, const N: usize> {
    terrain: Terrain<'a, N>,
    order: Order,
    /// No solution has fewer pushes.
    lower_bound: u32,
    pub best: Solution,
    by_pushes: Option<Series>,
    by_moves: Option<Series>,
    rivals: Rivals,
    /// The work that the passes have had.
    had: u64,
}

impl<'a, const N: usize> VicinitySearch<'a, N> {
    /// With [`Metric::Pushes`], no work goes into the moves.
    pub fn new(
        board: &'a Board<N>,
        potential: &'a Potential,
        metric: Metric,
        solution: Solution,
        budget: &Budget,
    ) -> Self {
        let (order, series) =
            (Order::of(metric), |order| Series::new(order, &board.grid, &solution));
        let mut search = Self {
            terrain: Terrain::new(board, potential, budget.lease()),
            order,
            lower_bound: 0,
            by_pushes: (order == Order::PushesFirst).then(|| series(None)),
            by_moves: (metric != Metric::Pushes).then(|| series(Some(order))),
            best: solution,
            rivals: Rivals::new(),
            had: 0,
        };
        search.bound_pushes(potential.at_start());
        search
    }

    /// Goes on from `solution` if it is better than the best.
    pub fn adopt(&mut self, solution: &Solution) {
        self.take_up(solution, None);
    }

    /// The same for one that the series `by_moves` or the other has found. That series keeps its tolls.
    fn take_up(&mut self, solution: &Solution, by_moves: Option<bool>) {
        let [new, old] = [solution, &self.best].map(|it| self.order.key(it.length()));
        if new >= old {
            return;
        }
        self.best = solution.clone();
        let has_gained = new >> 32 < old >> 32;
        if let Some(series) = self.by_pushes.as_mut().filter(|_| has_gained) {
            series.idle = 0;
            if by_moves != Some(false) {
                series.restart(solution);
            }
        }
        if let Some(series) = &mut self.by_moves {
            series.idle = 0;
            if by_moves != Some(true) {
                series.restart(solution);
                // Narrow passes take the most off walks that nothing has shortened yet.
                series.turns = if has_gained { 0 } else { series.turns };
            }
        }
        self.bound_pushes(0);
    }

    /// Stops looking for fewer pushes once the best solution has no more than this proved bound.
    pub fn bound_pushes(&mut self, lower_bound: u32) {
        self.lower_bound = self.lower_bound.max(lower_bound);
        self.by_pushes.take_if(|_| self.best.length().pushes <= self.lower_bound);
    }

    /// Whether nothing is left to try.
    pub fn is_exhausted(&self) -> bool {
        self.by_pushes.is_none() && self.by_moves.is_none()
    }

    /// Makes the passes that count pushes differ from those of a search with another `seed`.
    pub(super) fn seed(&mut self, seed: u64) {
        self.by_pushes.iter_mut().for_each(|series| series.passes = (seed + 1) << 32);
    }

    /// Runs a pass on each thread, or makes a rival on each. Returns the work of one.
    pub async fn advance(&mut self, threads: usize, budget: &Budget) -> Result<u64, Limit> {
        let is_stuck = self.by_pushes.as_ref().is_some_and(|it| it.idle >= IDLE_BEFORE_RIVALS);
        if !is_stuck || self.rivals.had >= self.had {
            return self.take_turn(u64::MAX, threads, budget).boxed().await;
        }
        let report = self.rivals.make(&self.terrain, &self.best, threads, budget).boxed().await;
        report.found.iter().for_each(|found| self.adopt(found));
        report.ended.map(|()| report.work)
    }

    /// As [`advance`](Self::advance), with no rivals.
    pub(super) async fn take_turn(
        &mut self,
        allowance: u64,
        threads: usize,
        budget: &Budget,
    ) -> Result<u64, Limit> {
        let by_moves = match (&self.by_pushes, &self.by_moves) {
            (Some(pushes), Some(moves)) => moves.had < pushes.had,
            (pushes, _) => pushes.is_none(),
        };
        if by_moves && self.by_moves.as_ref().is_some_and(|series| series.turns == 0) {
            let reordered = reorder(self.terrain.board, self.best.clone(), budget).boxed().await;
            self.adopt(&reordered);
        }
        let slot = if by_moves { &mut self.by_moves } else { &mut self.by_pushes };
        let Some(series) = slot else { return Ok(0) };
        let (terrain, grid, width) = (&self.terrain, &self.terrain.board.grid, series.width());
        let (solution, tolls) = (&series.current, &series.tolls);
        let style = Style::of(grid, solution);
        let beam = |pass| Beam::new(series.order, width, pass, style);
        let run =
            |pass| Errand { terrain, solution, tolls, beam: beam(pass), allowance }.run(budget);
        // The first passes are too short to be worth a thread.
        let threads = if series.turns < 2 * HALVINGS { 1 } else { threads as u64 };
        let passes = (series.passes..series.passes + threads).map(run).collect();
        let Report { found, work, ended } = Report::of_all(passes).boxed().await;
        let first = beam(series.passes);
        series.go_on(&found, &first);
        if series.stalls >= STALLS_PER_SHIFT {
            series.unsettle(&self.best, grid, &terrain.slope(Way::Push).heights);
        }
        // An odd step, so that the first thread alternates between forward and backward.
        series.passes += threads | 1;
        self.had += work;
        series.had.charge(work, if by_moves { 1 } else { PUSHES_SHARE });
        found.iter().for_each(|solution| self.take_up(solution, Some(by_moves)));
        for slot in [&mut self.by_pushes, &mut self.by_moves] {
            slot.take_if(|series| series.idle > PATIENCE);
        }
        ended.map(|()| work)
    }
}

/// Shortens a solution by the first and narrowest passes, for about `allowance`.
pub(super) async fn tighten<const N: usize>(
    board: &Board<N>,
    potential: &Potential,
    solution: Solution,
    metric: Metric,
    mut allowance: u64,
    budget: &Budget,
) -> Solution {
    let mut vicinity = VicinitySearch::new(board, potential, metric, solution, budget);
    while allowance > 0 && !vicinity.is_exhausted() {
        let Ok(work) = vicinity.take_turn(allowance, 1, budget).boxed().await else { break };
        allowance = allowance.saturating_sub(work);
    }
    vicinity.best
}
