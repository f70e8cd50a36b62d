//! The search for one level: its limits, and the best that it has found.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use sokoban_model::{Level, replay};
use sokoban_search::{CancelHandle, Limit, Metric, Options, Outcome, Status, optimize, solve};
use web_time::Instant;

use super::draw::Random;
use super::quality::Start;
use super::request::{Request, gap};
use super::result::Generated;
use super::trial::{Target, Trial};
use crate::difficulty::difficulty;
use crate::fingerprint::{Fingerprint, fingerprint};

/// After this much effort, a level may have one more flaw.
const EFFORT_PER_FLAW: u64 = 8;
/// The effort spent on improving a level of which no length or difficulty is asked.
const MIN_EFFORT: u64 = 24;
/// A try is one unit of effort, and so is this many nodes.
const NODES_PER_EFFORT: u64 = 50_000;
/// The most levels that a search for the hardest keeps, in case earlier searches found its best.
const MAX_RUNNERS_UP: usize = 256;
/// The most states for showing that a solution with the fewest moves has the fewest pushes too.
const PUSH_PROOF_NODES: u64 = 300_000;
/// The counted work that a node stands for, under a work limit.
const WORK_PER_NODE: u64 = 400;
/// The least and the most counted work of shortening the walks in a level's solution. Between them,
/// it is what finding the level took.
const SHORTENING: RangeInclusive<u64> = 20_000_000..=1_000_000_000;

/// What a job found.
pub struct JobResult {
    /// New levels that meet the request, the best first.
    pub levels: Vec<Generated>,
    /// The new level that missed it by least.
    pub nearest: Option<Generated>,
    /// Whether a level was passed over for not being new.
    pub met_repeats: bool,
    /// What ended the search, unless it was content.
    pub limit: Option<Limit>,
    /// The work that shortening the walks of one level may take.
    pub shortening: u64,
}

/// A level that meets the request.
struct Candidate {
    /// The hardness if that was asked for, the flaws if they come first, and the appeal.
    rank: (u32, Reverse<u32>, u32),
    flaws: u32,
    level: Generated,
}

/// A part of a job: where it starts, and how long it is, in nodes and on the clock.
pub struct Span {
    nodes: (u64, u64),
    time: Option<(Duration, Duration)>,
}

/// The search for one level. All its choices follow from the seed, the index and `taken`.
pub struct Job<'a> {
    pub request: &'a Request,
    pub random: Random,
    /// The length to look for next.
    pub target_length: u32,
    options: &'a Options,
    taken: &'a HashSet<Fingerprint>,
    /// Told the longest optimum so far, after every try.
    report: &'a mut dyn FnMut(u32),
    started: Instant,
    nodes: u64,
    tries: u64,
    /// The effort that no longer counts, as it went into another method.
    effort_spent: u64,
    /// A search for the hardest starts with a short one for any level.
    is_warming_up: bool,
    longest: u32,
    candidates: Vec<Candidate>,
    most_candidates: usize,
    nearest: Option<(u32, Generated)>,
    met_repeats: bool,
}

impl<'a> Job<'a> {
    /// Prepares to look for the level at `index` in the batch, with the threads and memory in `options`.
    pub fn new(
        request: &'a Request,
        options: &'a Options,
        index: usize,
        taken: &'a HashSet<Fingerprint>,
        report: &'a mut dyn FnMut(u32),
    ) -> Job<'a> {
        let base: u64 = Random::seed_from_u64(request.seed).random();
        let mut random = Random::seed_from_u64(base.wrapping_add(index as u64));
        let lengths = request.lengths();
        // The levels of a batch are spread over a closed range.
        let target_length = match request.hardest || *lengths.end() == u32::MAX {
            true => *lengths.end(),
            false => random.random_range(lengths),
        };
        Job {
            request,
            random,
            target_length,
            options,
            taken,
            report,
            started: Instant::now(),
            nodes: 0,
            tries: 0,
            effort_spent: 0,
            is_warming_up: request.hardest,
            longest: 0,
            candidates: Vec::new(),
            most_candidates: if request.hardest { MAX_RUNNERS_UP.min(index + 1) } else { 1 },
            nearest: None,
            met_repeats: false,
        }
    }

    /// Counts the effort anew, if no length is asked for, since another method takes over.
    pub fn change_method(&mut self) {
        if self.is_open_ended() {
            self.effort_spent = self.effort();
        }
    }

    /// Ends the short search with which one for the hardest starts. Returns whether there was one.
    pub fn end_warm_up(&mut self) -> bool {
        std::mem::take(&mut self.is_warming_up)
    }

    /// What the job has found, with the walks of its best level shortened.
    pub fn finish(self) -> JobResult {
        let work = self.nodes.saturating_mul(WORK_PER_NODE);
        let (limit, shortening) =
            (self.limit(), work.clamp(*SHORTENING.start(), *SHORTENING.end()));
        let mut levels =
            Vec::from_iter(self.candidates.into_iter().map(|candidate| candidate.level));
        let mut nearest = self.nearest.map(|(_, level)| level);
        if let Some(best) = levels.first_mut().or(nearest.as_mut()) {
            shorten_walks(best, shortening, self.options);
        }
        JobResult { levels, nearest, met_repeats: self.met_repeats, limit, shortening }
    }

    /// A trial of a new room with so many `goals`.
    pub fn fresh_trial(&mut self, goals: usize) -> Trial {
        Trial::fresh(self.request, goals, self.slack(), &mut self.random)
    }

    /// Whether there is a level that is good enough, or a limit has been reached.
    pub fn is_over(&self) -> bool {
        self.is_warming_up && self.effort() - self.effort_spent >= MIN_EFFORT
            || self.candidates.first().is_some_and(|candidate| self.is_good_enough(candidate))
            || self.limit().is_some()
    }

    fn is_good_enough(&self, best: &Candidate) -> bool {
        let (hardness, ..) = best.rank;
        let effort = self.effort() - self.effort_spent;
        match self.request.hardest {
            true => hardness >= *self.request.lengths().end(),
            false if self.is_open_ended() && effort < MIN_EFFORT => false,
            false => u64::from(best.flaws) <= effort / EFFORT_PER_FLAW,
        }
    }

    fn effort(&self) -> u64 {
        self.tries + self.nodes / NODES_PER_EFFORT
    }

    fn is_open_ended(&self) -> bool {
        self.request.lengths() == (1..=u32::MAX) && self.request.difficulty.is_none()
    }

    fn limit(&self) -> Option<Limit> {
        if self.options.cancel.as_ref().is_some_and(CancelHandle::is_cancelled) {
            Some(Limit::Cancelled)
        } else if self.options.node_limit.is_some_and(|limit| self.nodes >= limit) {
            Some(Limit::Nodes)
        } else if self.options.work_limit.is_some_and(|limit| self.nodes >= limit / WORK_PER_NODE) {
            Some(Limit::Work)
        } else {
            self.options.time_limit.filter(|&limit| self.started.elapsed() >= limit)?;
            Some(Limit::Time)
        }
    }

    /// A span that starts now, and ends after `nodes` or at a limit.
    pub fn span(&self, nodes: u64) -> Span {
        let limits =
            [self.options.node_limit, self.options.work_limit.map(|it| it / WORK_PER_NODE)];
        let nodes_left =
            limits.into_iter().flatten().min().unwrap_or(u64::MAX).saturating_sub(self.nodes);
        let now = self.started.elapsed();
        let time = self.options.time_limit.map(|limit| (now, limit.saturating_sub(now)));
        Span { nodes: (self.nodes, nodes.min(nodes_left)), time }
    }

    /// How much of `span` has gone by, from 0 to 1 at its end.
    pub fn part_of(&self, span: &Span) -> f64 {
        let by_time =
            |(start, length)| self.started.elapsed().saturating_sub(start).div_duration_f64(length);
        let (start, length) = span.nodes;
        span.time.map_or(0.0, by_time).max((self.nodes - start) as f64 / length as f64)
    }

    /// The threads that this job may use.
    pub fn threads(&self) -> usize {
        self.options.threads
    }

    /// How many defects a room may have. A small board runs out of tidy rooms.
    pub fn slack(&self) -> usize {
        if self.met_repeats { (self.tries / 32 % 8) as usize } else { 0 }
    }

    /// The limits for one table or proof.
    fn limits(&self, nodes: impl Into<Option<u64>>) -> Options {
        let left =
            self.options.time_limit.map(|limit| limit.saturating_sub(self.started.elapsed()));
        Options::default()
            .with_time_limit(left)
            .with_node_limit(nodes)
            .with_memory_limit(self.options.memory_limit.map(|bytes| bytes / self.threads()))
            .with_cancel(self.options.cancel.clone())
            .with_progress(self.options.progress.clone())
    }

    /// Counts one try, which stored `nodes` and found an optimum of `length`.
    pub fn count_try(&mut self, nodes: u64, length: u32) {
        self.tries += 1;
        // Even a try that stores nothing must bring the node limit nearer.
        self.nodes += nodes.max(1);
        self.longest = self.longest.max(length);
        (self.report)(self.longest);
    }

    /// Searches for a shortest solution. The outcome is `None` unless it is proved.
    pub fn prove(&mut self, level: &Level, metric: Metric, nodes: u64) -> Option<Outcome> {
        let outcome = solve(level, &self.limits(nodes).with_optimal(metric)).ok()?;
        self.nodes += outcome.nodes;
        (outcome.status == Status::Solved && outcome.optimal.is_some()).then_some(outcome)
    }

    /// What the next rooms are to be tried for.
    pub fn target(&self) -> Target<'a> {
        let last = self.candidates.get(self.most_candidates - 1).filter(|_| self.request.hardest);
        let least = last.map_or(0, |candidate| candidate.rank.0);
        Target {
            request: self.request,
            limits: self.limits(None),
            target_length: self.target_length,
            least,
        }
    }

    /// Takes the first of `starts` that is new. Returns it, and by how much it misses the request.
    pub fn offer(&mut self, starts: Vec<Start>) -> Option<(Start, u32)> {
        let longest = starts.iter().map(|start| start.length).max()?;
        let lengths = self.request.lengths();
        for start in starts {
            let fingerprint = fingerprint(&start.level);
            if self.taken.contains(&fingerprint) || self.request.excludes(&start.level, fingerprint)
            {
                self.met_repeats |= lengths.contains(&start.length);
            } else {
                return self.judge(&start, fingerprint).map(|miss| (start, miss));
            }
        }
        // The levels of this length may be used up.
        if !self.request.hardest && lengths.contains(&longest) {
            let most = (*lengths.end()).min(2 * self.longest);
            self.target_length = self.random.random_range(*lengths.start()..=most.max(longest));
        }
        None
    }

    /// Measures a new level, and keeps it if it is the best or the nearest. Returns its miss, or
    /// `None` if something that was asked for could not be proved of it.
    fn judge(&mut self, start: &Start, fingerprint: Fingerprint) -> Option<u32> {
        let request = self.request;
        let played = replay(&start.level, start.solution.directions()).ok()?;
        let mut level = Generated {
            level: start.level.clone(),
            fingerprint,
            fewest_moves: request.moves.as_ref().map(|_| start.length),
            fewest_pushes: request.moves.is_none().then_some(start.length),
            solution: played.solved.then_some(played.moves)?,
            difficulty: None,
        };
        let mut miss = gap(&request.lengths(), start.length);
        if let (Some(_), Some(range)) = (&request.moves, &request.pushes) {
            let proof = self.prove(&start.level, Metric::Pushes, PUSH_PROOF_NODES)?;
            let pushes = level.solution.pushes() as u32;
            self.adjust_target(range, pushes, start.length);
            // One solution is to bear out both figures.
            proof.solution.filter(|shortest| shortest.pushes() as u32 == pushes)?;
            level.fewest_pushes = Some(pushes);
            miss = miss.saturating_add(gap(range, pushes));
        }
        if let Some(range) = &request.difficulty {
            let score = difficulty(&start.level, &self.limits(None)).ok()?.score;
            // A rating that was cut short may not be the one that an analysis gives.
            if matches!(self.limit(), Some(Limit::Time | Limit::Cancelled)) {
                return None;
            }
            self.adjust_target(range, score.into(), start.length);
            level.difficulty = Some(score);
            miss = miss.saturating_add(gap(range, score.into()));
        }

        if miss > 0 {
            if self.nearest.as_ref().is_none_or(|(least, _)| miss < *least) {
                self.nearest = Some((miss, level));
            }
        } else if self.candidates.iter().all(|candidate| candidate.level.fingerprint != fingerprint)
        {
            let hardness = if request.hardest { start.hardness() } else { 0 };
            // With no length to reach, the start with the fewest flaws is often a trivial one.
            let flaws = if self.is_open_ended() { 0 } else { start.flaws };
            let rank = (hardness, Reverse(flaws), start.appeal());
            let place = self.candidates.partition_point(|candidate| candidate.rank >= rank);
            self.candidates.insert(place, Candidate { rank, flaws: start.flaws, level });
            self.candidates.truncate(self.most_candidates);
        }
        Some(miss)
    }

    /// Moves the target length, given a level of `length` whose `value` by another measure should lie in
    /// `range`. Pushes and difficulty both tend to grow with the length.
    fn adjust_target(&mut self, range: &RangeInclusive<u32>, value: u32, length: u32) {
        let target_length = if value > *range.end() {
            length - length.div_ceil(4)
        } else if value < *range.start() || self.request.hardest {
            self.target_length.max(length + length.div_ceil(4))
        } else {
            self.target_length
        };
        let lengths = self.request.lengths();
        self.target_length = target_length.clamp(*lengths.start(), *lengths.end());
    }
}

/// A solution with the fewest pushes may wander between them. This takes out what `work` can find,
/// which is counted so that the same seed gives the same moves.
pub fn shorten_walks(level: &mut Generated, work: u64, options: &Options) {
    if level.fewest_moves.is_none() {
        let limits = (Options::default().with_time_limit(None).with_work_limit(work))
            .with_memory_limit(options.memory_limit)
            .with_cancel(options.cancel.clone());
        let shorter = optimize(&level.level, &level.solution, Metric::PushesMoves, &limits);
        let pushes = level.solution.pushes();
        if let Some(moves) =
            shorter.ok().and_then(|it| it.solution).filter(|it| it.pushes() == pushes)
        {
            level.solution = moves;
        }
    }
}
