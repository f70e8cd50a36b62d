//! Telling a player at once that a position is lost, and which boxes are at fault.

use std::fmt;
use std::pin::pin;
use std::sync::{Arc, Mutex};

use sokoban_model::{Level, Position, Square};

use crate::board::{Bits, Grid, Sq, State, Way};
use crate::budget::{Budget, Memory, Meter, lock};
use crate::deadlock::Detector;
use crate::engine::Engine;
use crate::level_tables::LevelTables;
use crate::outcome::Limit;
use crate::strategy::splice::Site;
use crate::tables::Tables;
use crate::task::Boxed;
use crate::task::{Task, pause, resume};

/// The work that one check may take: a fraction of a frame.
const WORK_PER_CHECK: u64 = 3_000_000;

/// A corral is searched harder each time it is examined, and a check examines it this often.
const ROUNDS: usize = 64;

/// The memory that a detector may take, the level's tables included, and the part for its caches.
const MEMORY: usize = 256 << 20;
const CACHE_MEMORY: usize = 32 << 20;

/// The proof that a position cannot be solved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Deadlock {
    /// The boxes at fault, row by row.
    pub boxes: Vec<Square>,
    /// What is wrong with them.
    pub kind: DeadlockKind,
}

/// Why a position is dead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DeadlockKind {
    /// Each box could reach no goal even if it were alone.
    DeadSquare,
    /// The boxes hold each other in place, and not all are on goals.
    Frozen,
    /// The boxes cannot each be given a goal of their own.
    Unmatched,
    /// A search has shown that no pushes can free these boxes, as when they fence off a corner.
    Trapped,
}

impl fmt::Display for Deadlock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.kind {
            DeadlockKind::DeadSquare => "a box can no longer reach any goal",
            DeadlockKind::Frozen => "boxes block each other for good",
            DeadlockKind::Unmatched => "the boxes can no longer fill every goal",
            DeadlockKind::Trapped => "no pushes can free these boxes",
        })
    }
}

/// Checks the positions of one level, quickly enough to run after every move.
///
/// A verdict is a proof. No verdict proves nothing: only [`hint`](crate::hint()) or
/// [`solve`](crate::solve) can tell that a position is alive. A check does a few milliseconds of
/// work at most, and what it learns is kept, so a later check may prove what an earlier could not.
pub struct DeadlockDetector {
    /// The lock is never contended; it keeps the detector `Sync`.
    watch: Mutex<Watch>,
    /// Boxes off goal that the worker can never touch.
    stranded: Vec<Square>,
}

/// The deadlock tests borrow the tables, so they are kept inside a task that owns those.
struct Watch {
    tables: Arc<dyn Engine>,
    task: Task<'static, ()>,
    mailbox: Arc<Mailbox>,
}

/// The position to check, and then the verdict on it.
pub(crate) type Mailbox = Mutex<Exchange>;

#[derive(Default)]
pub(crate) struct Exchange {
    boxes: Vec<Sq>,
    worker: Sq,
    verdict: Option<Deadlock>,
}

impl DeadlockDetector {
    /// Prepares to check positions of `level`.
    pub fn new(level: &Level) -> Self {
        Self::with_tables(&LevelTables::new(level))
    }

    /// Prepares to check positions of the level of `tables`, using them and adding to them.
    pub fn with_tables(tables: &LevelTables) -> Self {
        let level = &tables.level;
        let is_stranded = |&square: &Square| !level.is_floor(square) && !level.is_goal(square);
        let (tables, mailbox) = (tables.engine(), Arc::default());
        let task = Arc::clone(&tables).watch(Arc::clone(&mailbox));
        Self {
            watch: Mutex::new(Watch { tables, task, mailbox }),
            stranded: level.boxes().iter().copied().filter(is_stranded).collect(),
        }
    }

    /// Looks for a deadlock in `position`, which should be a position of this detector's level.
    pub fn check(&mut self, position: &Position) -> Option<Deadlock> {
        if !self.stranded.is_empty() {
            return Some(Deadlock { boxes: self.stranded.clone(), kind: DeadlockKind::DeadSquare });
        }
        let Watch { tables, task, mailbox } = self.watch.get_mut().ok()?;
        let grid = tables.grid();
        let worker =
            grid.floor_squares().find(|&square| grid.level_square(square) == position.worker())?;
        let boxes: Vec<_> = grid
            .floor_squares()
            .filter(|&square| position.has_box(grid.level_square(square)))
            .collect();
        if boxes.len() != grid.goals.len() {
            return None;
        }
        *lock(mailbox) = Exchange { boxes, worker, verdict: None };
        resume(task.as_mut());
        let mut deadlock = lock(mailbox).verdict.take()?;
        deadlock.boxes.sort_unstable_by_key(|square| (square.y, square.x));
        Some(deadlock)
    }
}

impl fmt::Debug for DeadlockDetector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DeadlockDetector").finish_non_exhaustive()
    }
}

type Verdict<const N: usize> = Option<(DeadlockKind, Bits<N>)>;

/// Answers the question in `mailbox`, pauses, and so on for ever.
pub(crate) async fn serve<const N: usize>(tables: &Tables<N>, mailbox: &Mailbox) {
    let budget = Budget::on(Memory::new(MEMORY));
    let mut detector = tables.detector(Way::Push, &budget);
    // Here the work of a check is the only bound on the searches.
    detector.grant(i64::MAX / 2);
    // The last position on which all the tests ran to their end, and their verdict.
    let mut settled: Option<(State<N>, Verdict<N>)> = None;
    loop {
        {
            let (mut mail, mut meter) = (lock(mailbox), budget.meter());
            let asked = State { boxes: mail.boxes.iter().copied().collect(), worker: mail.worker };
            let (state, reach) = tables.board.normalise(asked);
            let mut verdict = None;
            budget.allow(WORK_PER_CHECK);
            detector.trim_caches(CACHE_MEMORY);
            match settled.filter(|settled| settled.0 == state) {
                Some((_, known)) => verdict = known,
                None => {
                    // Tests that pause have had their share, and are dropped.
                    let position = (&state, reach);
                    let ending = resume(pin!(diagnose(
                        tables,
                        &mut detector,
                        position,
                        &mut verdict,
                        &mut meter
                    )));
                    settled = (ending == Some(Ok(()))).then_some((state, verdict));
                }
            }
            meter.report();
            if budget.work_left() > 0 {
                resume(pin!(tables.build_pairs(Way::Push, &mut budget.meter())));
            }
            let verdict = verdict.or_else(|| look_up(tables, &state));
            mail.verdict = verdict.map(|(kind, boxes)| Deadlock {
                boxes: boxes.iter().map(|square| tables.board.grid.level_square(square)).collect(),
                kind,
            });
        }
        pause().await;
    }
}

/// Runs the tests, cheapest first. `verdict` is true at every pause.
async fn diagnose<const N: usize>(
    tables: &Tables<N>,
    detector: &mut Detector<'_, N>,
    (state, reach): (&State<N>, Bits<N>),
    verdict: &mut Verdict<N>,
    meter: &mut Meter<'_>,
) -> Result<(), Limit> {
    let board = &*tables.board;
    let astray = state.boxes - board.goals;
    if !astray.is_subset(board.live) {
        *verdict = Some((DeadlockKind::DeadSquare, astray - board.live));
        return Ok(());
    }
    let frozen = detector.freeze().frozen(board, state.boxes);
    if frozen.intersects(astray) {
        *verdict = Some((DeadlockKind::Frozen, board.flood(frozen & astray, frozen)));
        return Ok(());
    }
    while !detector.catch_up_a_little(meter)? {
        meter.checkpoint().await?;
    }
    for _ in 0..ROUNDS {
        meter.checkpoint().await?;
        if detector.examine((state, reach), state.boxes, meter).boxed().await?.is_none() {
            if let Some(boxes) = tables.deadlocks(Way::Push).pattern_in(state) {
                *verdict = Some((DeadlockKind::Trapped, boxes));
                return Ok(());
            }
            let (_, blamed) = verdict.insert((DeadlockKind::Unmatched, state.boxes));
            return detector.blame_unmatched(frozen, blamed, meter).boxed().await;
        }
    }
    Ok(())
}

/// What the level's tables, which searches add to as well, already know of `state`.
fn look_up<const N: usize>(tables: &Tables<N>, state: &State<N>) -> Verdict<N> {
    let known = tables.deadlocks(Way::Push);
    let dead_pair = |square| {
        let partner = known.pairs()?.dead_partner(state.boxes, square, state.worker)?;
        Some(Bits::single(square).with(partner))
    };
    let boxes = state.boxes.iter().find_map(dead_pair).or_else(|| known.pattern_in(state))?;
    Some((DeadlockKind::Trapped, boxes))
}

/// As [`serve`], on a board too large for bitboards: only dead squares and frozen boxes are found.
pub(crate) async fn serve_vast(grid: &Grid, mailbox: &Mailbox) {
    let site = Site::new(grid.clone());
    loop {
        let boxes = std::mem::take(&mut lock(mailbox).boxes);
        let dead = boxes.iter().copied().filter(|&square| !site.live[square]).collect();
        let mut frozen = grid.frozen(&boxes);
        frozen.retain(|&square| !site.is_goal[square]);
        let faults: [(_, Vec<Sq>); 2] =
            [(DeadlockKind::DeadSquare, dead), (DeadlockKind::Frozen, frozen)];
        let fault = faults.into_iter().find(|(_, boxes)| !boxes.is_empty());
        lock(mailbox).verdict = fault.map(|(kind, boxes)| Deadlock {
            boxes: boxes.into_iter().map(|square| grid.level_square(square)).collect(),
            kind,
        });
        pause().await;
    }
}
