//! A request under way: one search, or a search and then a shortening, under one deadline.

use std::time::Duration;

use sokoban_design::Deadline;
use sokoban_model::Entry;
use sokoban_search::{self as search, Error, HintMemory, LevelTables, Search};

use super::part::part_of;
use super::stages::{Context, Goal, State};
use super::start::{Start, read_moves};
use crate::report::{Outcome, Progress, Status};
use crate::request::{Limits, Optimize, Request, Solve};
use crate::saved::{self, Best, Solution, effort};

/// A request that runs only when asked to: to its end, or a slice at a time.
///
/// ```
/// use std::time::Duration;
/// use pushpeg::{Entry, Limits, Optimize, Task};
///
/// let entry = Entry::new("#######\n#@ $ .#\n#######".parse()?);
/// let mut task = Task::optimize(&entry, &Optimize::default(), &Limits::default());
/// let outcome = loop {
///     if let Some(outcome) = task.run_for(Duration::from_millis(4)) {
///         break outcome;
///     }
/// };
/// assert_eq!(outcome.moves, Some(3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Task(State);

impl Task {
    /// Prepares either kind of request.
    pub fn new(entry: &Entry, request: &Request, limits: &Limits) -> Task {
        match request {
            Request::Solve(request) => Task::solve(entry, request, limits),
            Request::Optimize(request) => Task::optimize(entry, request, limits),
        }
    }

    /// Prepares what [`solve`](crate::solve) does.
    pub fn solve(entry: &Entry, request: &Solve, limits: &Limits) -> Task {
        let goal = Goal::Solve { proves: request.optimal.is_some() };
        Task::prepare(goal, entry, &request.after, request.require_push, limits, |mut context| {
            match part_of(&context.start.level, request) {
                Ok(Some(part)) => return context.solve_part(part),
                Err(cause) => return context.end(Outcome::failed(Status::Invalid, cause)),
                Ok(None) => {}
            }
            context.known = context.start.saved(entry, context.memory_limit()).collect();
            match context.resumed(request) {
                Some(outcome) => context.end(outcome),
                None => context.search(request),
            }
        })
    }

    /// Prepares what [`optimize`](crate::optimize) does.
    pub fn optimize(entry: &Entry, request: &Optimize, limits: &Limits) -> Task {
        let goal = Goal::of_optimize(request);
        Task::prepare(goal, entry, &request.after, request.require_push, limits, |mut context| {
            let memory = context.memory_limit();
            // A list that is too long to use may have a push, so no result may lack one.
            context.start.owes_a_push |= request.solution.is_none()
                && context.start.made().is_empty()
                && saved::has_too_long(entry, memory);
            context.known = Best::preferring_a_push(context.start.saved(entry, memory));
            let saved = context.known.record(request.metric).map(|best| best.moves.clone());
            let may_skip = request.resume && request.is_of_records();
            if may_skip && effort::has_had(entry, request.metric, limits, saved.as_ref()) {
                return context.skip(saved);
            }
            match request.solution.as_deref().map(read_moves).or(saved.map(Ok)) {
                Some(Ok(moves)) => context.improve(moves, request.metric),
                Some(Err(cause)) => context.end(Outcome::failed(Status::Invalid, cause)),
                None => context.search(&Solve::default()),
            }
        })
    }

    /// Prepares a hint, which keeps to a solution that is saved or in `memory` if it can.
    pub(super) fn hint(
        entry: &Entry,
        request: &Solve,
        limits: &Limits,
        memory: &HintMemory,
        tables: Option<&LevelTables>,
    ) -> Task {
        let goal = Goal::Hint { proves: request.optimal.is_some(), memory: memory.clone() };
        Task::prepare(goal, entry, &request.after, request.require_push, limits, |mut context| {
            if request.is_for_a_part() {
                let cause = "a hint is for the whole level, and takes no rectangle or target";
                return context.end(Outcome::failed(Status::Invalid, cause));
            }
            if !context.start.is_finished() {
                let recalled = memory.recall(&context.start.level).map(Solution::from);
                let saved = context.start.saved(entry, context.memory_limit());
                context.known = recalled.into_iter().chain(saved).collect();
            }
            // The fewest pushes come first, so that each hint leaves fewer.
            if let Some(outcome) = context.resumed(&Solve { resume: true, ..request.clone() }) {
                return context.end(outcome);
            }
            match tables.filter(|_| request.optimal.is_none()) {
                Some(tables) => {
                    let options = context.options().with_algorithm(request.algorithm);
                    let search = tables.search(&context.start.position, &options);
                    context.run(search)
                }
                None => context.search(request),
            }
        })
    }

    fn prepare(
        goal: Goal,
        entry: &Entry,
        after: &str,
        require_push: bool,
        limits: &Limits,
        begin: impl FnOnce(Context) -> State,
    ) -> Task {
        let deadline = Deadline::start(&limits.search_options());
        Task(match Start::new(entry, after, require_push) {
            Ok(start) => begin(Context::new(goal, start, deadline)),
            Err(cause) => {
                State::Ended(goal.with_fields(Outcome::failed(Status::Invalid, cause)).into())
            }
        })
    }

    /// Runs to the end: an answer, or one of the limits.
    pub fn run(mut self) -> Outcome {
        loop {
            match self.0 {
                State::Ended(outcome) => return *outcome,
                State::Running(_) => self.slice(&mut |search| search.run().map(Some)),
            }
        }
    }

    /// Runs for about `duration`, and returns the outcome if there is one by then.
    pub fn run_for(&mut self, duration: Duration) -> Option<Outcome> {
        self.slice(&mut |search| search.run_for(duration));
        self.outcome()
    }

    /// As [`run_for`](Self::run_for), by counted work: see [`Search::advance`].
    pub fn advance(&mut self, work: u64) -> Option<Outcome> {
        self.slice(&mut |search| search.advance(work));
        self.outcome()
    }

    /// How far the task has come, while it runs.
    pub fn progress(&self) -> Option<Progress> {
        let State::Running(running) = &self.0 else { return None };
        let (search, context) = &**running;
        let progress = search.progress();
        Some(Progress {
            nodes: context.earlier_nodes + progress.nodes,
            seconds: context.seconds(),
            memory: progress.memory,
            board: search.best_position(),
            solution: search.best_solution(),
            moves: progress.best_moves,
            pushes: progress.best_pushes,
            lower_bound: progress.lower_bound,
        })
    }

    fn outcome(&self) -> Option<Outcome> {
        if let State::Ended(outcome) = &self.0 { Some(Outcome::clone(outcome)) } else { None }
    }

    fn slice(
        &mut self,
        run: &mut dyn FnMut(&mut Search) -> Result<Option<search::Outcome>, Error>,
    ) {
        if let State::Running(running) = &mut self.0
            && let Some(result) = run(&mut running.0).transpose()
            && let State::Running(running) =
                std::mem::replace(&mut self.0, State::Ended(Box::default()))
        {
            let (search, context) = *running;
            let is_at_limit =
                matches!(&result, Ok(it) if matches!(it.status, search::Status::Limit(_)));
            let best_moves = is_at_limit.then(|| search.best_moves());
            // Its tables must not count against the next search's memory.
            drop(search);
            self.0 = match result {
                Ok(found) => context.go_on(found, best_moves),
                Err(error) => context.end(error.into()),
            };
        }
    }
}

impl Request {
    /// A result with no search behind it, in the fields of this request.
    pub fn failed(&self, status: Status, cause: impl ToString) -> Outcome {
        let goal = match self {
            Request::Solve(request) => Goal::Solve { proves: request.optimal.is_some() },
            Request::Optimize(request) => Goal::of_optimize(request),
        };
        goal.with_fields(Outcome::failed(status, cause))
    }
}
