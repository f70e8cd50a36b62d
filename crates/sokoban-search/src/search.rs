//! A search as a value: it is advanced by counted work, and can be looked at in between.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use sokoban_model::{Level, Measure, Moves, Position, replay};

use crate::board::Grid;
use crate::context::{Finding, Scoreboard};
use crate::engine::{Engine, Job, Launch, Tuning, engine};
use crate::hint_memory::HintMemory;
use crate::moves::{Order, Solution, replayed, steps_for};
use crate::options::{Algorithm, Metric, Options, Progress};
use crate::outcome::{Error, Limit, Outcome, Status};
use crate::part::{Means, Part, solve_part};
use crate::runtime::{Budget, Coroutine, Task, cost};
use crate::shorten::{End, replan};
use crate::{blind, claim};

/// A search that runs only when asked to, a slice at a time.
///
/// It owns all that it needs, so it can be kept between the frames of a game, sent to another
/// thread, or dropped at any moment. On one thread the result does not depend on how the work is
/// sliced, and is that of [`solve`](crate::solve).
///
/// ```
/// use sokoban_model::Level;
/// use sokoban_search::{Options, Search};
///
/// let level: Level = "#######\n#@ $ .#\n#######".parse()?;
/// let mut search = Search::new(&level, &Options::default())?;
/// let outcome = loop {
///     match search.advance(4 * Search::MILLISECOND)? {
///         Some(outcome) => break outcome,
///         None => println!("{}", search.best_position()),
///     }
/// };
/// assert_eq!(outcome.solution.unwrap().to_string(), "rRR");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Search {
    level: Level,
    pub(crate) options: Options,
    pub(crate) budget: Arc<Budget>,
    scoreboard: Arc<Scoreboard>,
    /// The search and the tables that it runs on, until it ends.
    running: Option<(Coroutine<'static, Finding>, Arc<dyn Engine>)>,
    result: Option<Result<Outcome, Error>>,
    /// Whether what the search proves holds by the caller's rules too.
    claims_optimum: bool,
    /// The measure that the search bounds, if any.
    metric: Option<Metric>,
    /// A solution that the caller already has, replayed.
    known: Option<Moves>,
    /// What is to be solved, if not the whole level.
    part: Option<Part>,
    /// The way to the best position, kept when the search ends.
    best_moves: Moves,
    /// Is given the solution, if this is a search for a hint.
    hints: Option<HintMemory>,
    /// The time spent in the calls that read a clock, and its value at the last report.
    pub(crate) elapsed: Duration,
    pub(crate) reported: Duration,
}

impl Search {
    /// The work that takes about a millisecond on one core of a recent processor.
    pub const MILLISECOND: u64 = cost::MS;

    /// Prepares to solve `level`. No searching is done yet.
    ///
    /// # Errors
    ///
    /// [`Error::CannotProve`] if `options` ask an algorithm for an optimum that it does not find.
    pub fn new(level: &Level, options: &Options) -> Result<Search, Error> {
        Self::solving(level, None, options, &Tuning::default(), &engine)
    }

    /// Prepares to solve `level`, of which one solution is `known`, as [`solve_from`](crate::solve_from)
    /// does.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new) and [`optimizing`](Self::optimizing).
    pub fn from_solution(level: &Level, known: &Moves, options: &Options) -> Result<Search, Error> {
        let known = checked(level, known, options)?;
        Self::solving(level, Some(known), options, &Tuning::default(), &engine)
    }

    /// As [`new`](Self::new), on the tables that `tables` gives for the level's grid. A `known`
    /// solution must have been replayed.
    pub(crate) fn solving(
        level: &Level,
        known: Option<Moves>,
        options: &Options,
        tuning: &Tuning,
        tables: &dyn Fn(&Grid) -> Arc<dyn Engine>,
    ) -> Result<Search, Error> {
        let (algorithm, natural) = (options.algorithm, blind::proves(options.algorithm));
        if let Some(metric) = options.optimal
            && algorithm != Algorithm::Auto
            && natural != Some(metric)
        {
            return Err(Error::CannotProve { algorithm, metric });
        }
        let mut search = Self::idle(level, options.clone(), known);
        search.metric = options.optimal.or(natural);
        if level.starts_solved() && !options.require_push {
            search.end_without_moves();
            return Ok(search);
        }
        let is_plain = algorithm == Algorithm::Auto && options.optimal.is_none();
        let grid = if is_plain { Grid::upright(level) } else { Grid::of_any_size(level) };
        if is_hopeless(level, &grid) {
            search.end(Finding::unsolvable(), Ok(None));
            return Ok(search);
        }
        let tables = tables(&grid);
        let job = match (algorithm, options.optimal) {
            (Algorithm::Auto, None) => Job::Solve(tuning.clone()),
            (Algorithm::Auto, Some(metric)) => {
                let known = search.known.as_ref().map(|known| search.shown(tables.grid(), known));
                Job::Prove(metric, tuning.clone(), known)
            }
            _ => Job::Blind(algorithm, tuning.pruning),
        };
        search.start(tables, job);
        Ok(search)
    }

    /// A search that keeps to a solution in `hints` if it can, and adds its own to them.
    pub(crate) fn for_hint(
        level: &Level,
        hints: &HintMemory,
        options: &Options,
        tables: &dyn Fn(&Grid) -> Arc<dyn Engine>,
    ) -> Result<Search, Error> {
        let seeks_optimum = options.optimal.or(blind::proves(options.algorithm)).is_some();
        match hints.recall(level) {
            Some(rest) if !seeks_optimum => {
                let mut search = Self::idle(level, options.clone(), None);
                search.end(Finding::solved(Solution::default()), Ok(Some(rest)));
                Ok(search)
            }
            known => {
                let search = Self::solving(level, known, options, &Tuning::default(), tables)?;
                Ok(Search { hints: Some(hints.clone()), ..search })
            }
        }
    }

    /// Prepares to shorten `solution`, as [`optimize`](crate::optimize()) does.
    ///
    /// # Errors
    ///
    /// [`Error::IllegalStep`], [`Error::Unfinished`] or [`Error::NoPush`] if `solution` does not
    /// solve `level`.
    pub fn optimizing(
        level: &Level,
        solution: &Moves,
        metric: Metric,
        options: &Options,
    ) -> Result<Search, Error> {
        let given = checked(level, solution, options)?;
        let metric = match Order::of(metric) {
            Order::PushesFirst => Metric::PushesMoves,
            Order::MovesFirst => Metric::MovesPushes,
        };
        let options = Options { optimal: None, ..options.clone() };
        let mut search = Self::idle(level, options, Some(given.clone()));
        search.metric = Some(metric);
        search.claims_optimum =
            search.options.require_push || !level.starts_solved() || given.pushes() == 0;
        if given.pushes() == 0 {
            search.end_without_moves();
        } else {
            let grid = Grid::of_any_size(level);
            let solution = search.shown(&grid, &given);
            search.start(engine(&grid), Job::Shorten(solution, metric));
        }
        Ok(search)
    }

    /// Prepares to improve `solution` by `measure`, with the other five breaking ties in their
    /// [order](Measure::order). It runs until a limit stops it or nothing is left to try, on one
    /// thread, and the result is never worse. For moves and pushes, [`optimizing`](Self::optimizing)
    /// is far quicker, but leaves the ties as they fall.
    ///
    /// ```
    /// use sokoban_model::{Level, Measure};
    /// use sokoban_search::{Options, Search};
    ///
    /// let level: Level = "#######\n#@    #\n#     #\n#   $.#\n#######".parse()?;
    /// let mut search = Search::replanning(&level, &"rdrdR".parse()?, Measure::PlayerLines, &Options::default())?;
    /// assert_eq!(search.run()?.solution.unwrap().to_string(), "ddrrR");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`optimizing`](Self::optimizing).
    pub fn replanning(
        level: &Level,
        solution: &Moves,
        measure: Measure,
        options: &Options,
    ) -> Result<Search, Error> {
        let given = checked(level, solution, options)?;
        let mut search = Self::idle(level, Options { optimal: None, ..options.clone() }, None);
        if given.pushes() == 0 {
            search.end_without_moves();
            return Ok(search);
        }
        let (grid, shown) = (Grid::of_any_size(level), Arc::clone(&search.scoreboard));
        let (tables, solution) = (engine(&grid), search.shown(&grid, &given));
        let budget = Arc::clone(&search.budget);
        let task = Box::pin(async move {
            Finding::solved(replan(&grid, solution, (measure, End::Open), &shown, &budget).await)
        });
        search.run_task(tables, task);
        Ok(search)
    }

    /// Prepares to solve a `part` of `level`. [`Status::Unsolvable`] then says that the part cannot
    /// be done. Of the `options`, only the limits are used.
    ///
    /// ```
    /// use sokoban_model::{Level, Square};
    /// use sokoban_search::{Options, Part, Search};
    ///
    /// let level: Level = "#######\n#.$@$.#\n#######".parse()?;
    /// let right = Part::Within(Square::new(3, 0), Square::new(6, 2));
    /// let outcome = Search::of_part(&level, &right, &Options::default())?.run()?;
    /// assert_eq!(outcome.solution.unwrap().to_string(), "R");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Part`] if it is no part of `level`, as when it has too few boxes.
    pub fn of_part(level: &Level, part: &Part, options: &Options) -> Result<Search, Error> {
        part.check(level)?;
        let mut search = Self::idle(level, Options { optimal: None, ..options.clone() }, None);
        search.part = Some(part.clone());
        let (level, grid, part) = (level.clone(), Grid::of_any_size(level), part.clone());
        let (budget, scoreboard) = (Arc::clone(&search.budget), Arc::clone(&search.scoreboard));
        let (tables, means) =
            (engine(&grid), Means { budget, scoreboard, threads: options.usable_threads() });
        search.run_task(
            tables,
            Box::pin(async move { solve_part(&level, &grid, &part, means).await }),
        );
        Ok(search)
    }

    /// `task` must count its work on this search's budget.
    fn run_task(&mut self, tables: Arc<dyn Engine>, task: Task<'static, Finding>) {
        self.running = Some((Coroutine::new(Arc::clone(&self.budget), |_| task), tables));
    }

    fn idle(level: &Level, options: Options, known: Option<Moves>) -> Search {
        Search {
            level: level.clone(),
            budget: Arc::new(Budget::new(&options)),
            options,
            scoreboard: Arc::default(),
            running: None,
            result: None,
            claims_optimum: true,
            metric: None,
            known,
            part: None,
            best_moves: Moves::default(),
            hints: None,
            elapsed: Duration::ZERO,
            reported: Duration::ZERO,
        }
    }

    /// A replayed `solution` in the terms of `grid`. It is shown as the best so far.
    fn shown(&self, grid: &Grid, solution: &Moves) -> Solution {
        let steps = solution.directions().map(|direction| grid.dir(direction)).collect();
        let solution = Solution::from_steps(grid, steps);
        self.scoreboard.show_solution(&solution);
        solution
    }

    fn start(&mut self, tables: Arc<dyn Engine>, job: Job) {
        let (scoreboard, threads) = (Arc::clone(&self.scoreboard), self.options.usable_threads());
        let launch =
            |budget| Arc::clone(&tables).launch(Launch { job, budget, scoreboard, threads });
        self.running = Some((Coroutine::new(Arc::clone(&self.budget), launch), tables));
    }

    fn end_without_moves(&mut self) {
        let finding = Finding { optimal: self.metric, ..Finding::solved(Solution::default()) };
        self.end(finding, Ok(Some(Moves::default())));
    }

    /// `solution` is that of `finding`, replayed.
    fn end(&mut self, mut finding: Finding, solution: Result<Option<Moves>, Error>) {
        let solution = solution.and_then(|found| {
            claim::check(&finding, self.metric, found.as_ref(), self.known.as_ref())?;
            Ok(match (self.options.optimal, &self.known) {
                (Some(metric), Some(known)) => {
                    Some(claim::best_of(&mut finding, found, known, metric))
                }
                _ => found,
            })
        });
        if let (Some(hints), Ok(Some(solution))) = (&self.hints, &solution) {
            hints.keep(&self.level, solution);
        }
        let is_bounded = self.options.optimal.is_some() && finding.status != Status::Unsolvable;
        let (nodes, peak_memory) = (self.budget.nodes(), self.budget.memory().peak());
        tracing::debug!(status = ?finding.status, nodes, peak_memory, "finished");
        self.result = Some(solution.map(|solution| Outcome {
            status: finding.status,
            solution,
            optimal: finding.optimal.filter(|_| self.claims_optimum),
            lower_bound: is_bounded.then_some(finding.lower_bound),
            nodes,
            work: self.budget.work(),
            elapsed: Duration::ZERO,
            peak_memory,
        }));
    }

    /// Does about `work` more, over all its threads, and returns the outcome if there is one by
    /// then. Once there is, every call returns it again.
    ///
    /// Work is counted, not timed: see [`MILLISECOND`](Self::MILLISECOND). This reads no clock, so
    /// [`Options::time_limit`] and [`Options::progress`] play no part, and the time taken is not
    /// added to [`Outcome::elapsed`]. The other limits hold. With several threads, each call starts
    /// and ends them, so give each some milliseconds.
    ///
    /// # Errors
    ///
    /// [`Error::Internal`], for a fault in this crate.
    pub fn advance(&mut self, work: u64) -> Result<Option<Outcome>, Error> {
        if let Some((mut task, tables)) = self.running.take() {
            self.budget.follow(&self.options);
            let Some(finding) = self.advance_to_limit(&mut task, work) else {
                self.running = Some((task, tables));
                return Ok(None);
            };
            let replay = |found: &Solution| match &self.part {
                Some(part) => part.replayed(&self.level, tables.grid(), &found.steps),
                None => replayed(&self.level, tables.grid(), &found.steps),
            };
            let solution = finding.solution.as_ref().map(replay).transpose();
            if matches!(finding.status, Status::Limit(_)) {
                self.best_moves = self.way_shown(tables.grid());
            }
            // It holds on to the board.
            self.scoreboard.read().way = None;
            self.end(finding, solution);
        }
        let lost = || Err(Error::Internal("the search has panicked".into()));
        let outcome = self.result.clone().unwrap_or_else(lost)?;
        Ok(Some(Outcome { elapsed: self.elapsed, ..outcome }))
    }

    /// A task pauses at its first checkpoint past the work allowed. So however its work is sliced,
    /// the work limit stops it in the same place.
    fn advance_to_limit(&self, task: &mut Coroutine<Finding>, work: u64) -> Option<Finding> {
        let limit = self.options.work_limit.unwrap_or(u64::MAX);
        let finding = task.advance(work.min(limit.saturating_sub(task.work())));
        if finding.is_some() || task.work() < limit {
            return finding;
        }
        self.budget.stop(Limit::Work);
        task.advance(work)
    }

    /// Ends the search at once, as a [`CancelHandle`](crate::CancelHandle) would, and returns what
    /// it has.
    ///
    /// # Errors
    ///
    /// As for [`advance`](Self::advance).
    pub fn stop(&mut self) -> Result<Outcome, Error> {
        self.budget.stop(Limit::Cancelled);
        loop {
            if let Some(outcome) = self.advance(u64::MAX)? {
                return Ok(outcome);
            }
        }
    }

    /// The best solution so far, replayed on the level.
    pub fn best_solution(&self) -> Option<Moves> {
        let Some((_, tables)) = &self.running else { return self.outcome()?.solution.clone() };
        replayed(&self.level, tables.grid(), &self.scoreboard.read().solution.as_ref()?.steps).ok()
    }

    /// With [`Options::optimal`], the bound proved so far: no solution is shorter by the first
    /// criterion.
    pub fn lower_bound(&self) -> Option<u32> {
        match self.outcome() {
            Some(outcome) => outcome.lower_bound,
            None => self.options.optimal.map(|_| self.scoreboard.read().lower_bound),
        }
    }

    /// The most advanced position seen so far, as a level that starts there: the end of the best
    /// solution, or else a position with many boxes on goals, or else the start. It can be reached
    /// from the start, but may be a dead end.
    pub fn best_position(&self) -> Level {
        let mut position = Position::new(&self.level);
        self.best_moves().directions().for_each(|direction| _ = position.step(direction));
        position.to_level()
    }

    /// The moves that lead to [`best_position`](Self::best_position), replayed on the level.
    pub fn best_moves(&self) -> Moves {
        self.best_solution().unwrap_or_else(|| match &self.running {
            Some((_, tables)) => self.way_shown(tables.grid()),
            None => self.best_moves.clone(),
        })
    }

    fn way_shown(&self, grid: &Grid) -> Moves {
        let best = self.scoreboard.read();
        let steps = best.way.as_ref().map_or(Vec::new(), |pushes| steps_for(grid, pushes));
        let played = replay(&self.level, steps.iter().map(|&dir| grid.level_direction(dir)));
        played.map_or_else(|illegal| illegal.before, |played| played.moves)
    }

    /// How far the search has come.
    pub fn progress(&self) -> Progress {
        let length = match self.outcome() {
            Some(outcome) => outcome.solution.as_ref().map(|moves| (moves.len(), moves.pushes())),
            None => (self.scoreboard.read().solution.as_ref())
                .map(|solution| (solution.steps.len(), solution.pushes.len())),
        };
        Progress {
            nodes: self.budget.nodes(),
            elapsed: self.elapsed,
            memory: if self.running.is_some() { self.budget.memory().used() } else { 0 },
            work: self.budget.work(),
            best_moves: length.map(|(moves, _)| moves),
            best_pushes: length.map(|(_, pushes)| pushes),
            lower_bound: self.lower_bound(),
        }
    }

    fn outcome(&self) -> Option<&Outcome> {
        self.result.as_ref()?.as_ref().ok()
    }
}

impl fmt::Debug for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search").field("progress", &self.progress()).finish_non_exhaustive()
    }
}

/// Whether the worker has no box to push, or some box or goal outside its area lacks its partner.
pub(crate) fn is_hopeless(level: &Level, grid: &Grid) -> bool {
    grid.boxes.is_empty()
        || grid.boxes.len() != grid.goals.len()
        || level.boxes().iter().any(|&square| !level.is_floor(square) && !level.is_goal(square))
}

/// A caller's `solution`, with its pushes marked, if it solves `level` as `options` ask.
fn checked(level: &Level, solution: &Moves, options: &Options) -> Result<Moves, Error> {
    match replay(level, solution.directions()).map_err(Error::IllegalStep)? {
        given if !given.solved => Err(Error::Unfinished { boxes_off_goal: given.boxes_off_goal }),
        given if given.moves.pushes() == 0 && options.require_push => Err(Error::NoPush),
        given => Ok(given.moves),
    }
}
