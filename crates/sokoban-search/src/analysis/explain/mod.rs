//! Why a level is unsolvable, and which squares are at fault.

mod narrowing;
mod oversized;
mod subsets;

use std::fmt;

use narrowing::narrow;
use sokoban_model::{Level, Square};
use subsets::{Judge, Subsets};

use crate::board::{Grid, SparseBoard, Sq, with_words};
use crate::options::Options;
use crate::outcome::{Outcome, Status};
use crate::runtime::{Budget, Stopwatch};

/// The most squares that a message spells out.
const NAMED: usize = 6;

/// The pushes that may be tried in looking for a smaller dead set: about half a second's worth,
/// and more for each state that the proof of unsolvability took.
const EFFORT: u64 = 4_000_000;
const EFFORT_PER_NODE: u64 = 20;

/// Why a level is unsolvable. It displays as a message for people.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// What is wrong.
    pub cause: Cause,
    /// The squares at fault, row by row: goals for [`Cause::UnreachableGoals`], or else boxes that
    /// could not all be put on goals even if the other boxes were gone. Never empty.
    pub culprits: Vec<Square>,
    /// False if the search for a smaller set of such boxes was cut short.
    pub is_smallest: bool,
}

/// What is wrong with the [culprits](Explanation::culprits).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// The box is off the goals and outside the worker's area.
    WalledOffBox,
    /// The box could reach no goal even if it were alone.
    DeadBox,
    /// No box could reach these goals even if it were alone.
    UnreachableGoals,
    /// The boxes hold each other in place, and not all are on goals.
    Frozen,
    /// Between them, the boxes can reach fewer goals than there are of them.
    TooFewGoals,
    /// A search has shown that the boxes get in each other's way.
    Entangled,
    /// A search has shown it of all the level's boxes together, and of no fewer.
    AllBoxes,
    /// The level starts solved, a push is required, and no push can be made good.
    NoPush,
}

/// Explains an `outcome` that [`solve`](crate::solve) gave for `level` and `options`. Returns `None`
/// unless its status is [`Status::Unsolvable`].
///
/// It keeps within what the search left of the limits, and to an effort in proportion to the
/// search's. If those run out, the culprits are the smallest dead set found so far.
///
/// ```
/// use sokoban_search::{Options, explain, solve};
///
/// let (level, options) = ("######\n#$ @.#\n######".parse()?, Options::default());
/// let why = explain(&level, &solve(&level, &options)?, &options).unwrap();
/// assert_eq!(why.to_string(), "the box at row 2, column 2 can never reach a goal");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn explain(level: &Level, outcome: &Outcome, options: &Options) -> Option<Explanation> {
    if outcome.status != Status::Unsolvable {
        return None;
    }
    let certain = |cause, culprits| Some(Explanation::new(cause, culprits, true));
    let mut astray = level.boxes().iter().filter(|&&square| !level.is_goal(square)).peekable();
    if astray.peek().is_none() {
        return certain(Cause::NoPush, level.boxes().to_vec());
    }
    if let Some(&square) = astray.find(|&&square| !level.is_floor(square)) {
        return certain(Cause::WalledOffBox, vec![square]);
    }

    let grid = &Grid::of_any_size(level);
    let options = &Options {
        time_limit: options.time_limit.map(|limit| limit.saturating_sub(outcome.elapsed)),
        node_limit: options.node_limit.map(|limit| limit.saturating_sub(outcome.nodes)),
        progress: None,
        ..options.clone()
    };
    let (budget, stopwatch) = (&Budget::new(options), Stopwatch::start(options));
    let on_level = |squares: &[Sq]| Vec::from_iter(squares.iter().map(|&s| grid.level_square(s)));
    let on_bare_board = |dead_box: Option<Sq>, unreachable_goals: Vec<Sq>| {
        if let Some(square) = dead_box {
            return certain(Cause::DeadBox, on_level(&[square]));
        }
        let mut goals = on_level(&unreachable_goals);
        let is_walled_off =
            |goal: &&Square| !level.is_floor(**goal) && !level.boxes().contains(goal);
        goals.extend(level.goals().iter().filter(is_walled_off));
        if goals.is_empty() { None } else { certain(Cause::UnreachableGoals, goals) }
    };
    if grid.is_oversized() {
        let sparse = SparseBoard::new(grid.clone());
        let dead_box = grid.boxes.iter().copied().find(|&square| !sparse.live[square]);
        return on_bare_board(dead_box, sparse.unreachable_goals()).or_else(|| {
            let (cause, boxes) = oversized::blame(&sparse, budget, stopwatch);
            let is_smallest = cause != Cause::AllBoxes && boxes.len() <= 2;
            Some(Explanation::new(cause, on_level(&boxes), is_smallest))
        });
    }
    let mut judge: Box<dyn Judge> =
        with_words!(grid, N => Box::new(Subsets::<N>::new(grid, budget, stopwatch)));
    if let Some(explanation) = on_bare_board(judge.dead_box(), judge.unreachable_goals()) {
        return Some(explanation);
    }

    let effort = EFFORT.saturating_add(outcome.nodes.saturating_mul(EFFORT_PER_NODE));
    let (boxes, is_smallest) = narrow(&mut *judge, &grid.boxes, effort);
    let by_search = if boxes.len() < grid.boxes.len() { Cause::Entangled } else { Cause::AllBoxes };
    let cause = judge.plain_cause(&boxes).unwrap_or(by_search);
    Some(Explanation::new(cause, on_level(&boxes), is_smallest))
}

impl Explanation {
    fn new(cause: Cause, mut culprits: Vec<Square>, is_smallest: bool) -> Explanation {
        culprits.sort_by_key(|square| (square.y, square.x));
        Explanation { cause, culprits, is_smallest }
    }

    fn places(&self) -> String {
        let mut names = Vec::from_iter(self.culprits.iter().take(NAMED).map(Square::to_string));
        if self.culprits.len() > NAMED {
            names.push(format!("{} more", self.culprits.len() - NAMED));
        }
        match &names[..] {
            [first, second] => format!("{first} and {second}"),
            [others @ .., last] if !others.is_empty() => {
                format!("{}; and {last}", others.join("; "))
            }
            _ => names.concat(),
        }
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (places, count) = (self.places(), self.culprits.len());
        match self.cause {
            Cause::WalledOffBox => write!(f, "the box at {places} is walled off from the worker"),
            Cause::DeadBox => write!(f, "the box at {places} can never reach a goal"),
            Cause::UnreachableGoals if count == 1 => {
                write!(f, "no box can reach the goal at {places}")
            }
            Cause::UnreachableGoals => write!(f, "no box can reach the goals at {places}"),
            Cause::Frozen => write!(f, "the boxes at {places} block each other for good"),
            Cause::TooFewGoals => {
                write!(f, "the boxes at {places} have too few goals within reach")
            }
            Cause::Entangled => write!(
                f,
                "the boxes at {places} get in each other's way, even with the other boxes gone"
            ),
            Cause::AllBoxes if self.is_smallest => write!(
                f,
                "the {count} boxes get in each other's way: without any one, the rest could reach goals"
            ),
            Cause::AllBoxes => f.write_str("no sequence of moves puts every box on a goal"),
            Cause::NoPush => {
                f.write_str("no sequence of moves with a push leaves every box on a goal")
            }
        }?;
        if self.is_smallest { Ok(()) } else { f.write_str(" (a smaller set may be dead too)") }
    }
}
