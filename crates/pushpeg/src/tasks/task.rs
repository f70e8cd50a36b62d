//! A request under way: one search, or a search and then a shortening, under one deadline.

use std::time::Duration;

use sokoban_design::Deadline;
use sokoban_model::{Entry, Moves};
use sokoban_search::{
    self as search, Algorithm, Error, HintMemory, LevelTables, Metric, Options, Search, explain,
};

use super::start::{Start, read_moves};
use crate::report::{Outcome, Progress, Status};
use crate::request::{Limits, Optimize, Request, Solve};
use crate::saved::{self, Best, Solution};

/// The counted work of shortening a hint's solution: too little to feel like a wait. The first
/// solution found often wanders, which is tiresome to follow.
const HINT_SHORTENING: u64 = 200 * Search::MILLISECOND;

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

enum State {
    Running(Box<(Search, Context)>),
    Ended(Box<Outcome>),
}

/// What is asked for, which decides the steps and the fields of the outcome.
#[derive(Clone)]
enum Goal {
    Solve { proves: bool },
    Hint { proves: bool, memory: HintMemory },
    Optimize(Metric),
}

/// All of a task but its present search.
struct Context {
    goal: Goal,
    start: Start,
    deadline: Deadline,
    /// The saved ways to finish from the start.
    known: Best,
    /// The solution being shortened, once there is one.
    before: Option<Moves>,
    /// The nodes of the search that found it.
    earlier_nodes: u64,
}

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
            context.known = context.start.saved(entry, context.memory_limit()).collect();
            match context.resumed(request) {
                Some(outcome) => context.end(outcome),
                None => context.search(request),
            }
        })
    }

    /// Prepares what [`optimize`](crate::optimize) does.
    pub fn optimize(entry: &Entry, request: &Optimize, limits: &Limits) -> Task {
        let goal = Goal::Optimize(request.metric);
        Task::prepare(goal, entry, &request.after, request.require_push, limits, |mut context| {
            let memory = context.memory_limit();
            // A list that is too long to use may have a push, so no result may lack one.
            context.start.owes_a_push |= request.solution.is_none()
                && context.start.made().is_empty()
                && saved::has_too_long(entry, memory);
            context.known = Best::preferring_a_push(context.start.saved(entry, memory));
            let saved = || context.known.by(request.metric).cloned().map(Ok);
            match request.solution.as_deref().map(read_moves).or_else(saved) {
                Some(Ok(moves)) => context.shorten(moves, request.metric, None),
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
        let (deadline, known) = (Deadline::start(&limits.search_options()), Best::default());
        Task(match Start::new(entry, after, require_push) {
            Ok(start) => {
                begin(Context { goal, start, deadline, known, before: None, earlier_nodes: 0 })
            }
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
            // Its tables must not count against the next search's memory.
            drop(search);
            self.0 = match result {
                Ok(found) => context.go_on(found),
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
            Request::Optimize(request) => Goal::Optimize(request.metric),
        };
        goal.with_fields(Outcome::failed(status, cause))
    }
}

impl Goal {
    /// `outcome` with the fields that this goal always has, even if they are null.
    fn with_fields(&self, mut outcome: Outcome) -> Outcome {
        match self {
            Goal::Solve { proves } | Goal::Hint { proves, .. } => {
                outcome.lower_bound = proves.then_some(outcome.lower_bound.flatten());
            }
            Goal::Optimize(_) => {
                outcome.moves_before.get_or_insert(None);
                outcome.pushes_before.get_or_insert(None);
            }
        }
        outcome
    }
}

impl Context {
    /// The options of a search that starts now, with what is left of the limits.
    fn options(&self) -> Options {
        let options = self.deadline.options().with_require_push(self.start.owes_a_push);
        let nodes = options.node_limit.map(|limit| limit.saturating_sub(self.earlier_nodes));
        options.with_node_limit(nodes)
    }

    fn memory_limit(&self) -> Option<usize> {
        self.deadline.options().memory_limit
    }

    fn seconds(&self) -> f64 {
        self.deadline.elapsed().as_nanos() as f64 / 1e9
    }

    /// The outcome that a known solution gives, if `request` can do with it.
    fn resumed(&self, request: &Solve) -> Option<Outcome> {
        let moves = self.known.by(request.optimal.unwrap_or(Metric::Pushes))?;
        let will_do = request.optimal.is_none_or(|wanted| self.known.proves(moves, wanted));
        (request.resume && will_do).then(|| Outcome {
            solution: Some(moves.clone()),
            optimal: request.optimal.or(self.known.proofs_of(moves).next()),
            lower_bound: request.optimal.map(|metric| Some(saved::lengths(moves, metric).0 as u32)),
            ..Outcome::default()
        })
    }

    fn search(self, request: &Solve) -> State {
        let options =
            self.options().with_algorithm(request.algorithm).with_optimal(request.optimal);
        let counts_steps = request.algorithm == Algorithm::StepBfs;
        let metric = if counts_steps { Metric::Moves } else { Metric::Pushes };
        let search = match self.known.by(request.optimal.unwrap_or(metric)) {
            Some(known) => Search::from_solution(&self.start.level, known, &options),
            None => Search::new(&self.start.level, &options),
        };
        self.run(search)
    }

    fn shorten(mut self, moves: Moves, metric: Metric, most_work: Option<u64>) -> State {
        let mut options = self.options();
        if let Some(most) = most_work {
            let work = options.work_limit.map_or(most, |left| left.min(most));
            options = options.with_work_limit(work).with_threads(1);
        }
        let search = Search::optimizing(&self.start.level, &moves, metric, &options);
        // Moves as typed may not have their pushes in capitals.
        self.before = saved::solving(&self.start.level, &moves).filter(|_| search.is_ok());
        self.run(search)
    }

    fn run(self, search: Result<Search, Error>) -> State {
        match search {
            Ok(search) => State::Running(Box::new((search, self))),
            Err(error) => self.end(error.into()),
        }
    }

    /// Takes the next step after a search has ended.
    fn go_on(mut self, found: search::Outcome) -> State {
        let shortening = match self.goal {
            _ if self.before.is_some() => None,
            Goal::Optimize(metric) => Some((metric, None)),
            Goal::Hint { proves: false, .. } if found.optimal.is_none() => {
                Some((Metric::Moves, Some(HINT_SHORTENING)))
            }
            _ => None,
        };
        if let (Some((metric, most_work)), Some(moves)) = (shortening, &found.solution) {
            self.deadline.spend(found.work);
            self.earlier_nodes = found.nodes;
            return self.shorten(moves.clone(), metric, most_work);
        }
        // `explain` takes off what the search has spent.
        let time = self.options().time_limit.map(|left| left + found.elapsed);
        let why = explain(&self.start.level, &found, &self.options().with_time_limit(time));
        let mut outcome = Outcome::from(found);
        if let Some(why) = why {
            (outcome.message, outcome.culprits) = (Some(why.to_string()), Some(why.culprits));
        }
        if let (Status::Unsolvable, Some(message)) = (outcome.status, &mut outcome.message)
            && !self.start.made().is_empty()
        {
            message.insert_str(0, "after the moves given, ");
        }
        self.end(outcome)
    }

    /// Holds `outcome` against the known solutions, and fills in what follows from its own.
    fn end(self, mut outcome: Outcome) -> State {
        if let (Some(moves), Some(metric)) = (&outcome.solution, outcome.optimal)
            && self.known.beats(moves, metric)
        {
            let cause = format!("a proof was wrong: a saved solution is shorter in {metric}");
            outcome = Outcome { nodes: outcome.nodes, ..Error::Internal(cause).into() };
        }
        if let Some(moves) = &outcome.solution {
            (outcome.moves, outcome.pushes) = (Some(moves.len()), Some(moves.pushes()));
            // What is best from here need not be best from the start.
            let is_whole = self.start.made().is_empty();
            let proof = outcome.optimal.filter(|_| is_whole);
            let mut whole = self.start.made().clone();
            whole.extend(moves.steps().iter().copied());
            outcome.whole = Some(Solution { moves: whole, proofs: proof.into_iter().collect() });
            outcome.is_saved = is_whole
                && [Metric::Pushes, Metric::Moves]
                    .iter()
                    .any(|&by| self.known.by(by) == Some(moves))
                && proof.is_none_or(|proof| self.known.proves(moves, proof));
            if let Goal::Hint { memory, .. } = &self.goal
                && memory.recall(&self.start.level).as_ref() != Some(moves)
            {
                memory.keep(&self.start.level, moves);
            }
        }
        if let (Goal::Optimize(_), Some(before)) = (&self.goal, &self.before) {
            outcome.moves_before = Some(Some(before.len()));
            outcome.pushes_before = Some(Some(before.pushes()));
        }
        (outcome.nodes, outcome.seconds) = (self.earlier_nodes + outcome.nodes, self.seconds());
        State::Ended(self.goal.with_fields(outcome).into())
    }
}
