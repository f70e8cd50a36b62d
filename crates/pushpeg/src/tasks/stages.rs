//! The searches of a task, one after another, and the outcome that they come to.

use sokoban_design::Deadline;
use sokoban_model::{Measure, Moves};
use sokoban_search::{
    self as search, Algorithm, Error, HintMemory, Limit, Metric, Options, Part, Search, explain,
};

use super::part::impossible;
use super::start::Start;
use crate::report::{Outcome, Status};
use crate::request::{Optimize, Solve};
use crate::saved::{self, Best, OPTIMIZER, SOLVER, Solution};

/// The counted work of shortening a hint's solution: too little to feel like a wait. The first
/// solution found often wanders, which is tiresome to follow.
const HINT_SHORTENING: u64 = 200 * Search::MILLISECOND;

/// The quick optimizer counts only moves and pushes. It gets this share of the limits if one of
/// those comes first, and the search by all six measures gets the rest.
const MAJOR_SHARE: f64 = 0.97;
/// The same for the other measures, to which it only gives a start. Without a limit it gets this work.
const MINOR_SHARE: f64 = 0.2;
const MINOR_WORK: u64 = 2000 * Search::MILLISECOND;

/// The most work for ties in moves and pushes, and a tenth of what those took.
const TIE_WORK: u64 = 200 * Search::MILLISECOND;

pub(super) enum State {
    Running(Box<(Search, Context)>),
    Ended(Box<Outcome>),
}

/// What is asked for, which decides the stages and the fields of the outcome.
#[derive(Clone)]
pub(super) enum Goal {
    Solve { proves: bool },
    Part(Part),
    Hint { proves: bool, memory: HintMemory },
    Optimize { measure: Measure, resumes: bool },
}

/// What the present search is for.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Solving,
    Shortening,
    /// Improving by all six measures, with what shortening has proved of which lengths.
    Replanning(Option<(Metric, (usize, usize))>),
}

/// All of a task but its present search.
pub(super) struct Context {
    goal: Goal,
    stage: Stage,
    pub start: Start,
    deadline: Deadline,
    /// The saved ways to finish from the start.
    pub known: Best,
    /// The solution being shortened, once there is one.
    before: Option<Moves>,
    /// Whether this task found that solution itself.
    has_solved: bool,
    /// The nodes of the earlier stages.
    pub earlier_nodes: u64,
}

impl Goal {
    pub fn of_optimize(request: &Optimize) -> Goal {
        Goal::Optimize { measure: request.metric, resumes: request.resume }
    }

    /// `outcome` with the fields that this goal always has, even if they are null.
    pub fn with_fields(&self, mut outcome: Outcome) -> Outcome {
        match self {
            Goal::Solve { proves } | Goal::Hint { proves, .. } => {
                outcome.lower_bound = proves.then_some(outcome.lower_bound.flatten());
            }
            Goal::Part(_) => {}
            Goal::Optimize { resumes, .. } => {
                outcome.skipped = resumes.then_some(outcome.skipped.is_some());
                let scores = outcome.solution.as_ref().map(Moves::scores);
                outcome.box_lines = Some(scores.map(|it| it.box_lines));
                outcome.box_changes = Some(scores.map(|it| it.box_changes));
                outcome.pushing_sessions = Some(scores.map(|it| it.pushing_sessions));
                outcome.player_lines = Some(scores.map(|it| it.player_lines));
                outcome.improved.get_or_insert(None);
                outcome.moves_before.get_or_insert(None);
                outcome.pushes_before.get_or_insert(None);
            }
        }
        outcome
    }
}

impl Context {
    pub fn new(goal: Goal, start: Start, deadline: Deadline) -> Context {
        let (stage, known) = (Stage::Solving, Best::default());
        Context {
            goal,
            stage,
            start,
            deadline,
            known,
            before: None,
            has_solved: false,
            earlier_nodes: 0,
        }
    }

    /// The options of a search that starts now, with what is left of the limits.
    pub fn options(&self) -> Options {
        self.options_until(&self.deadline, None)
    }

    /// The same within an earlier `deadline`. With `most_work` the search has one thread.
    fn options_until(&self, deadline: &Deadline, most_work: Option<u64>) -> Options {
        let mut options = deadline.options().with_require_push(self.start.owes_a_push);
        if let Some(most) = most_work {
            let work = options.work_limit.map_or(most, |left| left.min(most));
            options = options.with_work_limit(work).with_threads(1);
        }
        let nodes = options.node_limit.map(|limit| limit.saturating_sub(self.earlier_nodes));
        options.with_node_limit(nodes)
    }

    pub fn memory_limit(&self) -> Option<usize> {
        self.deadline.options().memory_limit
    }

    pub fn seconds(&self) -> f64 {
        self.deadline.elapsed().as_nanos() as f64 / 1e9
    }

    /// The outcome that a known solution gives, if `request` can do with it.
    pub fn resumed(&self, request: &Solve) -> Option<Outcome> {
        let moves = self.known.by(request.optimal.unwrap_or(Metric::Pushes))?;
        let will_do = request.optimal.is_none_or(|wanted| self.known.proves(moves, wanted));
        (request.resume && will_do).then(|| Outcome {
            solution: Some(moves.clone()),
            optimal: request.optimal.or(self.known.proofs_of(moves).next()),
            lower_bound: request.optimal.map(|metric| Some(saved::lengths(moves, metric).0 as u32)),
            ..Outcome::default()
        })
    }

    pub fn search(self, request: &Solve) -> State {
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

    pub fn solve_part(mut self, part: Part) -> State {
        let search = Search::of_part(&self.start.level, &part, &self.options());
        self.goal = Goal::Part(part);
        self.run(search)
    }

    /// Ends with the saved record, or the lack of one, that an earlier run came to.
    pub fn skip(mut self, record: Option<Moves>) -> State {
        let cause = "passed over, since as long a search has found no solution";
        let outcome = match &record {
            Some(moves) => {
                Outcome { optimal: self.known.proofs_of(moves).last(), ..Outcome::default() }
            }
            None => Outcome { limit: Some(Limit::Time), ..Outcome::failed(Status::Limit, cause) },
        };
        self.before.clone_from(&record);
        self.end(Outcome { solution: record, skipped: Some(true), ..outcome })
    }

    /// Starts to improve `moves` by `measure`.
    pub fn improve(self, moves: Moves, measure: Measure) -> State {
        let left = self.deadline.options();
        let is_endless = left.time_limit.is_none() && left.work_limit.is_none();
        let (metric, share, most_work) = match measure {
            Measure::Pushes => (Metric::Pushes, MAJOR_SHARE, None),
            Measure::Moves => (Metric::Moves, MAJOR_SHARE, None),
            _ => (Metric::Moves, MINOR_SHARE, is_endless.then_some(MINOR_WORK)),
        };
        let options = self.options_until(&self.deadline.part(share), most_work);
        self.shorten(moves, metric, &options)
    }

    fn shorten(mut self, moves: Moves, metric: Metric, options: &Options) -> State {
        let search = Search::optimizing(&self.start.level, &moves, metric, options);
        // Moves as typed may not have their pushes in capitals.
        self.before = saved::solving(&self.start.level, &moves).filter(|_| search.is_ok());
        self.stage = Stage::Shortening;
        self.run(search)
    }

    /// Goes on by all six measures, from the better of the `shortened` moves and the first ones.
    fn replan(mut self, shortened: &Moves, found: &search::Outcome, measure: Measure) -> State {
        let is_major = matches!(measure, Measure::Moves | Measure::Pushes);
        let most_work = is_major.then_some(TIE_WORK + found.work / 10);
        let options = self.options_until(&self.deadline, most_work);
        let both = self.before.iter().chain([shortened]);
        let better = both.min_by_key(|moves| moves.scores().rank(measure)).unwrap_or(shortened);
        let search = Search::replanning(&self.start.level, better, measure, &options);
        let proof = found.optimal.filter(|_| is_major);
        self.stage = Stage::Replanning(proof.map(|it| (it, saved::lengths(shortened, it))));
        self.run(search)
    }

    pub fn run(self, search: Result<Search, Error>) -> State {
        match search {
            Ok(search) => State::Running(Box::new((search, self))),
            Err(error) => self.end(error.into()),
        }
    }

    /// Takes the next step after a search has ended. At a limit, it had come as far as `best_moves`.
    pub fn go_on(mut self, found: search::Outcome, best_moves: Option<Moves>) -> State {
        if let Some(moves) = &found.solution {
            self.has_solved |= self.stage == Stage::Solving;
            self.deadline.spend(found.work);
            self.earlier_nodes += found.nodes;
            match (&self.goal, self.stage) {
                (&Goal::Optimize { measure, .. }, Stage::Solving) => {
                    return self.improve(moves.clone(), measure);
                }
                (&Goal::Optimize { measure, .. }, Stage::Shortening) => {
                    return self.replan(moves, &found, measure);
                }
                (Goal::Hint { proves: false, .. }, Stage::Solving) if found.optimal.is_none() => {
                    let options = self.options_until(&self.deadline, Some(HINT_SHORTENING));
                    return self.shorten(moves.clone(), Metric::Moves, &options);
                }
                _ => self.earlier_nodes -= found.nodes,
            }
        }
        let why = match &self.goal {
            Goal::Part(part) => {
                let is_impossible = found.status == search::Status::Unsolvable;
                is_impossible.then(|| (impossible(&self.start.level, part), Vec::new()))
            }
            _ => {
                // `explain` takes off what the search has spent.
                let time = self.options().time_limit.map(|left| left + found.elapsed);
                let why = explain(&self.start.level, &found, &self.options().with_time_limit(time));
                why.map(|why| (why.to_string(), why.culprits))
            }
        };
        let mut outcome = Outcome { best_moves, ..found.into() };
        if let Some((message, culprits)) = why {
            (outcome.message, outcome.culprits) = (Some(message), Some(culprits));
        }
        if let (Stage::Replanning(proof), Some(moves)) = (self.stage, &outcome.solution) {
            outcome.optimal = proof.map(|(metric, _)| metric);
            if proof.is_some_and(|(metric, lengths)| saved::lengths(moves, metric) != lengths) {
                outcome =
                    Error::Internal("a proof was wrong: a shorter solution exists".into()).into();
            }
        }
        if let (Status::Unsolvable, Some(message)) = (outcome.status, &mut outcome.message)
            && !self.start.made().is_empty()
        {
            message.insert_str(0, "after the moves given, ");
        }
        self.end(outcome)
    }

    /// The mark of the result `moves`. Those that this task did not find stay whose they were.
    fn mark(&self, moves: &Moves) -> Option<String> {
        match (self.known.find(moves), &self.before) {
            (Some(saved), _) if self.start.made().is_empty() || saved.mark.is_some() => {
                saved.mark.clone()
            }
            (None, Some(before)) if before == moves && !self.has_solved => None,
            (_, Some(before)) if before != moves => Some(OPTIMIZER.to_owned()),
            _ => Some(SOLVER.to_owned()),
        }
    }

    /// Holds `outcome` against the known solutions, and fills in what follows from its own.
    pub fn end(self, mut outcome: Outcome) -> State {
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
            let (proofs, mark) = (proof.into_iter().collect(), self.mark(moves));
            outcome.whole = Some(Solution { moves: whole, proofs, mark });
            outcome.is_saved = is_whole
                && self.known.find(moves).is_some()
                && proof.is_none_or(|proof| self.known.proves(moves, proof));
            if let Goal::Hint { memory, .. } = &self.goal
                && memory.recall(&self.start.level).as_ref() != Some(moves)
            {
                memory.keep(&self.start.level, moves);
            }
        }
        if outcome.status == Status::Limit {
            let (moves, mut position) =
                (outcome.best_moves.get_or_insert_default(), self.start.position.clone());
            moves.directions().for_each(|direction| _ = position.step(direction));
            outcome.best_board = Some(position.to_level());
        }
        if let (&Goal::Optimize { measure, .. }, Some(before)) = (&self.goal, &self.before) {
            let beats =
                |moves: &Moves| moves.scores().rank(measure) < before.scores().rank(measure);
            outcome.improved =
                Some(outcome.solution.as_ref().filter(|_| !self.has_solved).map(beats));
            outcome.scores_before = Some(before.scores());
            outcome.moves_before = Some(Some(before.len()));
            outcome.pushes_before = Some(Some(before.pushes()));
        }
        (outcome.nodes, outcome.seconds) = (self.earlier_nodes + outcome.nodes, self.seconds());
        State::Ended(self.goal.with_fields(outcome).into())
    }
}
