//! What can be asked for: plain data, with its defaults and its checks.
//!
//! The command fills these in from its arguments. Python and JavaScript send them as JSON, to
//! [`parse`]. The TypeScript types of the options are generated from this file.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};
use sokoban_design::parse_range;
use sokoban_model::Measure;
use sokoban_search::{Algorithm, CancelHandle, Grant, Metric, Options, ProgressCallback, Search};

/// Far more threads than any machine has cores, and few enough that a slip does no harm.
pub const MAX_THREADS: usize = 4096;
/// A span that can still be added to the clock. A limit this long is no limit.
pub const LONGEST: Duration = Duration::from_secs(u32::MAX as u64);
/// The fields of [`Limits`] in JSON.
const LIMIT_FIELDS: [&str; 5] = ["timeLimit", "workLimit", "nodeLimit", "memoryLimit", "threads"];

/// When to give up with the status `limit`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Limits {
    /// The time for each level, in seconds. 0 is no limit. Default: 60, unless there is a work limit.
    #[serde(deserialize_with = "seconds")]
    pub time_limit: Option<Duration>,
    /// The counted work for each level, in about the same unit. A level then has one thread, and
    /// its result is the same on any machine. 0 is no limit, which is the default.
    #[serde(deserialize_with = "seconds")]
    pub work_limit: Option<Duration>,
    /// The states stored for each level. Default: no limit.
    #[serde(deserialize_with = "nodes")]
    pub node_limit: Option<u64>,
    /// The bytes that the searches' tables may take. Default: 2 GiB, or in JavaScript 1 GiB.
    #[serde(deserialize_with = "bytes")]
    pub memory_limit: Option<usize>,
    /// The threads in all. Default: 1. WebAssembly always uses one.
    pub threads: Option<usize>,
    /// Lets another thread stop the work.
    #[serde(skip)]
    pub cancel: Option<CancelHandle>,
    /// Lets another thread give a search more threads and memory.
    #[serde(skip)]
    pub grant: Option<Grant>,
    /// Is called about ten times a second during a long search.
    #[serde(skip)]
    pub progress: Option<ProgressCallback>,
}

impl Limits {
    /// These limits with their defaults filled in, as the crates below this one take them.
    pub fn options(&self) -> Options {
        let defaults = Options::default();
        let is_limit = |limit: &Duration| !limit.is_zero() && *limit < LONGEST;
        let work = self.work_limit.filter(is_limit);
        let time = self.time_limit.or(defaults.time_limit.filter(|_| work.is_none()));
        let memory = self.memory_limit.or(defaults.memory_limit);
        defaults
            .with_time_limit(time.filter(is_limit))
            .with_work_limit(work.map(|work| work.as_nanos() as u64))
            .with_node_limit(self.node_limit)
            .with_memory_limit(memory.filter(|&bytes| bytes < usize::MAX))
            .with_threads(self.threads.unwrap_or(1))
            .with_cancel(self.cancel.clone())
            .with_grant(self.grant.clone())
            .with_progress(self.progress.clone())
    }

    /// The options of one level's searches. Threads race, so a work limit allows only one.
    pub(crate) fn search_options(&self) -> Options {
        match self.options() {
            options if options.work_limit.is_some() => options.with_threads(1).with_grant(None),
            options => options,
        }
    }

    fn check(&self) -> Result<(), RequestError> {
        if self.threads.is_some_and(|threads| !(1..=MAX_THREADS).contains(&threads)) {
            return Err(RequestError::new(format!("threads must be from 1 to {MAX_THREADS}")));
        }
        match self.memory_limit {
            Some(0) => Err(RequestError::new("the memory limit must be above 0")),
            _ => Ok(()),
        }
    }
}

/// A request for a solution, or for a hint.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Solve {
    /// Default: `auto`, the real solver. The rest are plain searches, for small levels.
    #[serde(deserialize_with = "named")]
    pub algorithm: Algorithm,
    /// Prove the solution best by this measure. A saved solution is the first upper bound.
    #[serde(deserialize_with = "some_named")]
    pub optimal: Option<Metric>,
    /// A level that starts solved needs at least one push. One among the moves made first counts.
    pub require_push: bool,
    /// Moves to make first, in any usual wording. The result goes on from there.
    pub after: String,
    /// Make no search if a saved solution will do. With `optimal`, that needs a saved proof.
    pub resume: bool,
    /// Fill only the goals in a rectangle, moving only the boxes that start in it. It is the row and
    /// the column of one corner, from 0, and then those of the opposite one.
    pub within: Option<Vec<usize>>,
    /// A board with the level's walls. Reach its boxes, and its worker's region, instead of the goals.
    pub target: Option<String>,
}

impl Solve {
    /// Whether it asks for less than a whole level.
    pub fn is_for_a_part(&self) -> bool {
        self.within.is_some() || self.target.is_some()
    }

    pub(crate) fn check_part(&self) -> Result<(), RequestError> {
        Err(RequestError::new(match &self.within {
            _ if !self.is_for_a_part() => return Ok(()),
            Some(_) if self.target.is_some() => "give a rectangle or a target, but not both",
            Some(corners) if corners.len() != 4 => {
                "a rectangle is four numbers: row, column, row, column"
            }
            _ if self.optimal.is_some() => "a part of a level cannot be proved optimal",
            _ if self.algorithm != Algorithm::Auto => {
                "only the algorithm auto solves a part of a level"
            }
            _ if self.resume => "a part of a level is always solved anew, and cannot be resumed",
            _ => return Ok(()),
        }))
    }

    /// Refuses what cannot be asked together, such as a proof that the algorithm cannot give, before
    /// any level is read.
    pub fn check(&self) -> Result<(), RequestError> {
        self.check_part()?;
        let options = Options::default().with_algorithm(self.algorithm).with_optimal(self.optimal);
        let solved = "####\n#@*#\n####".parse().map_err(RequestError::new)?;
        Search::new(&solved, &options).map(drop).map_err(RequestError::new)
    }
}

/// A request for a shorter solution.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Optimize {
    /// The moves to shorten. Default: the best saved solution, or else a new one.
    pub solution: Option<String>,
    /// What to have fewest of. Ties go by moves, pushes, box lines, box changes, pushing sessions and
    /// player lines. Default: `pushes`, or in JavaScript `moves`.
    #[serde(deserialize_with = "named")]
    pub metric: Measure,
    /// A level that starts solved needs at least one push. One among the moves made first counts.
    pub require_push: bool,
    /// Moves to make first, in any usual wording. The solution and the result go on from there.
    pub after: String,
    /// Make no search if the level's notes say that a batch has had it for as long, and no better
    /// solution has come since.
    pub resume: bool,
}

impl Default for Optimize {
    fn default() -> Optimize {
        let (metric, after) = (Measure::Pushes, String::new());
        Optimize { solution: None, metric, require_push: false, after, resume: false }
    }
}

impl Optimize {
    /// Whether it works on the level's own records, from the start.
    pub(crate) fn is_of_records(&self) -> bool {
        self.solution.is_none() && self.after.is_empty()
    }
}

/// A request for the board at some step.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Locate {
    /// The moves, forward or reverse. Default: the saved solution with the fewest moves, or else the
    /// last saved list.
    pub solution: Option<String>,
    /// How many of their steps to make. Default: all.
    pub at: Option<usize>,
}

/// Changes to a collection, for its keeper or its designer.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Convert {
    /// Keep only the solutions that are best by some measure, a player's own apart from programs'.
    pub prune: bool,
    /// Turn reverse solutions into forward ones.
    pub forward: bool,
    /// Title the levels 1, 2, 3 and so on. An old name becomes a note.
    pub renumber: bool,
    /// The name of the collection.
    pub title: Option<String>,
    /// The author of the collection, and so of every level that names none.
    pub author: Option<String>,
}

/// Either of the requests that a [`Task`](crate::Task) answers with an [`Outcome`](crate::Outcome).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Request {
    /// Find a solution.
    Solve(Solve),
    /// Shorten one.
    Optimize(Optimize),
}

/// A request for all that can be said of a level.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Analyze {
    /// A level that starts solved needs at least one push.
    pub require_push: bool,
}

/// A request for new levels. A range is text, such as `50-70`, `50` or `50-`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Generate {
    /// Default: 1.
    pub count: Option<usize>,
    /// The width and the height, with the outer wall. Default: 10 by 10.
    pub size: Option<[usize; 2]>,
    /// Default: 4.
    pub boxes: Option<usize>,
    /// The same request and seed give the same levels.
    pub seed: u64,
    /// Where the fewest moves must lie.
    pub moves: Option<String>,
    /// Where the fewest pushes must lie.
    pub pushes: Option<String>,
    /// Where the difficulty must lie.
    pub difficulty: Option<String>,
    /// Spend each level's whole limit on making its shortest solution long.
    pub hardest: bool,
    /// Boards not to make again, in any orientation.
    pub exclude: Vec<String>,
    /// Boards whose walls no new level may have, in any orientation.
    pub exclude_rooms: Vec<String>,
}

impl Generate {
    /// The request as [`sokoban_design::generate`] takes it.
    pub fn resolve(&self) -> Result<sokoban_design::Request, RequestError> {
        use sokoban_design::{fingerprint, room_fingerprint};
        use sokoban_model::{Entry, Notation};

        let range = |text: &Option<String>| {
            text.as_deref().map(parse_range).transpose().map_err(RequestError::new)
        };
        let level = |board: &String| {
            let entry = Entry::parse(board, Notation::Xsb);
            entry.and_then(|entry| entry.level).map_err(RequestError::new)
        };
        let mut request = sokoban_design::Request::default();
        request.count = self.count.unwrap_or(request.count);
        [request.width, request.height] = self.size.unwrap_or([request.width, request.height]);
        request.boxes = self.boxes.unwrap_or(request.boxes);
        (request.seed, request.hardest) = (self.seed, self.hardest);
        (request.moves, request.pushes) = (range(&self.moves)?, range(&self.pushes)?);
        request.difficulty = range(&self.difficulty)?;
        for board in &self.exclude {
            request.exclude.insert(fingerprint(&level(board)?));
        }
        for board in &self.exclude_rooms {
            request.exclude_rooms.insert(room_fingerprint(&level(board)?));
        }
        Ok(request)
    }
}

/// Why a request makes no sense.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RequestError(String);

impl RequestError {
    fn new(cause: impl Display) -> RequestError {
        RequestError(cause.to_string())
    }
}

/// Reads a request and its limits from one JSON object, whose names are in camel case. A null is
/// the default, and a name that is not known is an error.
///
/// ```
/// use pushpeg::{Metric, Solve, request};
///
/// let (solve, limits) = request::parse::<Solve>(r#"{"optimal": "moves", "nodeLimit": 1e6}"#)?;
/// assert_eq!((solve.optimal, limits.node_limit), (Some(Metric::Moves), Some(1_000_000)));
/// # Ok::<(), request::RequestError>(())
/// ```
pub fn parse<R: DeserializeOwned>(json: &str) -> Result<(R, Limits), RequestError> {
    let Value::Object(all) = serde_json::from_str(json).map_err(RequestError::new)? else {
        return Err(RequestError::new("a request is a JSON object"));
    };
    let (mut limits, mut fields) = (Map::new(), Map::new());
    for (name, value) in all.into_iter().filter(|(_, value)| !value.is_null()) {
        if LIMIT_FIELDS.contains(&&*name) { &mut limits } else { &mut fields }.insert(name, value);
    }
    let limits = Limits::deserialize(limits).map_err(RequestError::new)?;
    limits.check()?;
    Ok((R::deserialize(fields).map_err(RequestError::new)?, limits))
}

/// Every limit is read as a float, since `1e6` is how one is written.
fn amount<'de, D: Deserializer<'de>>(from: D) -> Result<f64, D::Error> {
    let amount = f64::deserialize(from)?;
    if amount < 0.0 { Err(D::Error::custom("a limit cannot be negative")) } else { Ok(amount) }
}

fn seconds<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Duration>, D::Error> {
    let seconds = amount(from)?;
    let span = Duration::try_from_secs_f64(seconds).unwrap_or(LONGEST);
    // Never rounded down to "no limit".
    Ok(Some(span.max(Duration::from_nanos((seconds > 0.0).into()))))
}

fn nodes<'de, D: Deserializer<'de>>(from: D) -> Result<Option<u64>, D::Error> {
    Ok(Some(amount(from)? as u64).filter(|&nodes| nodes < u64::MAX))
}

fn bytes<'de, D: Deserializer<'de>>(from: D) -> Result<Option<usize>, D::Error> {
    Ok(Some(amount(from)? as usize))
}

fn named<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(from: D) -> Result<T, D::Error> {
    String::deserialize(from)?.parse().map_err(D::Error::custom)
}

fn some_named<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Metric>, D::Error> {
    named(from).map(Some)
}
