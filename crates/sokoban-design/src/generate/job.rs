//! The search for one level: its limits, and the best that it has found.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use sokoban_model::{Level, replay};
use sokoban_search::{CancelHandle, Limit, Metric, Options, Outcome, Status, solve};
use web_time::Instant;

use super::quality::Start;
use super::trial::Wishes;
use super::{Generated, Random, Request, evolve, hardest, scramble};
use crate::{Fingerprint, difficulty, fingerprint};

/// After this much effort, a level may have one more flaw.
const PATIENCE: u64 = 8;
/// The effort spent on improving a level of which no length or difficulty is asked.
const POLISH: u64 = 24;
/// A try is one unit of effort, and so is this many nodes.
const NODES_PER_EFFORT: u64 = 50_000;
/// The most levels that a search for the hardest keeps, in case earlier searches found its best.
const MAX_RUNNERS_UP: usize = 256;
/// The most states for showing that a solution with the fewest moves has the fewest pushes too.
const PUSH_PROOF_NODES: u64 = 300_000;

/// What a job found.
pub struct Finds {
    /// New levels that meet the request, the best first.
    pub levels: Vec<Generated>,
    /// The new level that missed it by least.
    pub nearest: Option<Generated>,
    /// Whether a level was passed over for not being new.
    pub met_repeats: bool,
    /// What ended the search, unless it was content.
    pub limit: Option<Limit>,
}

/// A level that meets the request.
struct Hit {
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
    pub aim: u32,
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
    hits: Vec<Hit>,
    most_hits: usize,
    nearest: Option<(u32, Generated)>,
    met_repeats: bool,
}

impl<'a> Job<'a> {
    /// Looks for the level at `index` in the batch, with the threads and memory in `options`.
    pub fn run(
        request: &'a Request,
        options: &'a Options,
        index: usize,
        taken: &'a HashSet<Fingerprint>,
        report: &'a mut dyn FnMut(u32),
    ) -> Finds {
        let base: u64 = Random::seed_from_u64(request.seed).random();
        let mut random = Random::seed_from_u64(base.wrapping_add(index as u64));
        let lengths = request.lengths();
        // The levels of a batch are spread over a closed range.
        let aim = match request.hardest || *lengths.end() == u32::MAX {
            true => *lengths.end(),
            false => random.random_range(lengths),
        };
        let mut job = Job {
            request,
            random,
            aim,
            options,
            taken,
            report,
            started: Instant::now(),
            nodes: 0,
            tries: 0,
            effort_spent: 0,
            is_warming_up: request.hardest,
            longest: 0,
            hits: Vec::new(),
            most_hits: if request.hardest { MAX_RUNNERS_UP.min(index + 1) } else { 1 },
            nearest: None,
            met_repeats: false,
        };
        // On a large board the rooms that fit a table are the dull ones, where boxes are penned in.
        if evolve::run(&mut job) && job.is_open_ended() {
            job.effort_spent = job.effort();
        }
        scramble::run(&mut job);
        if std::mem::take(&mut job.is_warming_up) {
            hardest::run(&mut job);
            scramble::run(&mut job);
        }
        Finds {
            limit: job.limit(),
            levels: job.hits.into_iter().map(|hit| hit.level).collect(),
            nearest: job.nearest.map(|(_, level)| level),
            met_repeats: job.met_repeats,
        }
    }

    /// Whether there is a level that is good enough, or a limit has been reached.
    pub fn is_over(&self) -> bool {
        self.is_warming_up && self.effort() - self.effort_spent >= POLISH
            || self.hits.first().is_some_and(|hit| self.is_content(hit))
            || self.limit().is_some()
    }

    fn is_content(&self, best: &Hit) -> bool {
        let (hardness, ..) = best.rank;
        let effort = self.effort() - self.effort_spent;
        match self.request.hardest {
            true => hardness >= *self.request.lengths().end(),
            false if self.is_open_ended() && effort < POLISH => false,
            false => u64::from(best.flaws) <= effort / PATIENCE,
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
        } else {
            self.options.time_limit.filter(|&limit| self.started.elapsed() >= limit)?;
            Some(Limit::Time)
        }
    }

    /// A span that starts now, and ends after `nodes` or at a limit.
    pub fn span(&self, nodes: u64) -> Span {
        let nodes_left = self.options.node_limit.unwrap_or(u64::MAX).saturating_sub(self.nodes);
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

    /// How many blemishes a room may have. A small board runs out of tidy rooms.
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
    pub fn wishes(&self) -> Wishes<'a> {
        let last = self.hits.get(self.most_hits - 1).filter(|_| self.request.hardest);
        let least = last.map_or(0, |hit| hit.rank.0);
        Wishes { request: self.request, limits: self.limits(None), aim: self.aim, least }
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
            self.aim = self.random.random_range(*lengths.start()..=most.max(longest));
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
            self.steer(range, pushes, start.length);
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
            self.steer(range, score.into(), start.length);
            level.difficulty = Some(score);
            miss = miss.saturating_add(gap(range, score.into()));
        }

        if miss > 0 {
            if self.nearest.as_ref().is_none_or(|(least, _)| miss < *least) {
                self.nearest = Some((miss, level));
            }
        } else if self.hits.iter().all(|hit| hit.level.fingerprint != fingerprint) {
            let hardness = if request.hardest { start.hardness() } else { 0 };
            // With no length to reach, the start with the fewest flaws is often a trivial one.
            let flaws = if self.is_open_ended() { 0 } else { start.flaws };
            let rank = (hardness, Reverse(flaws), start.appeal());
            let place = self.hits.partition_point(|hit| hit.rank >= rank);
            self.hits.insert(place, Hit { rank, flaws: start.flaws, level });
            self.hits.truncate(self.most_hits);
        }
        Some(miss)
    }

    /// Moves the aim, given a level of `length` whose `value` by another measure should lie in
    /// `range`. Pushes and difficulty both tend to grow with the length.
    fn steer(&mut self, range: &RangeInclusive<u32>, value: u32, length: u32) {
        let aim = if value > *range.end() {
            length - length.div_ceil(4)
        } else if value < *range.start() || self.request.hardest {
            self.aim.max(length + length.div_ceil(4))
        } else {
            self.aim
        };
        let lengths = self.request.lengths();
        self.aim = aim.clamp(*lengths.start(), *lengths.end());
    }
}

/// How far `value` lies outside `range`.
pub fn gap(range: &RangeInclusive<u32>, value: u32) -> u32 {
    range.start().saturating_sub(value).max(value.saturating_sub(*range.end()))
}
