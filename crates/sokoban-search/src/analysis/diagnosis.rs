//! Running the deadlock tests on a position in play, and naming the boxes at fault.

use std::pin::pin;
use std::sync::Mutex;

use crate::board::{Bits, Grid, SparseBoard, Sq, State, Way};
use crate::context::Tables;
use crate::deadlock::{Deadlock, DeadlockKind, Detector};
use crate::outcome::Limit;
use crate::runtime::{Boxed, Budget, Memory, Meter, lock, pause, resume};

/// The work that one check may take: a fraction of a frame.
const WORK_PER_CHECK: u64 = 3_000_000;

/// A corral is searched harder each time it is examined, and a check examines it this often.
const ROUNDS: usize = 64;

/// The memory that a detector may take, the level's tables included, and the part for its caches.
const MEMORY: usize = 256 << 20;
const CACHE_MEMORY: usize = 32 << 20;

/// The position to check, and then the verdict on it.
pub(crate) type Mailbox = Mutex<Exchange>;

#[derive(Default)]
pub(crate) struct Exchange {
    pub boxes: Vec<Sq>,
    pub worker: Sq,
    pub verdict: Option<Deadlock>,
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
        match detector.examine((state, reach), state.boxes, meter).boxed().await? {
            Ok(_) => {}
            Err(kind @ DeadlockKind::Unmatched) => {
                let (_, blamed) = verdict.insert((kind, state.boxes));
                return detector.blame_unmatched(frozen, blamed, meter).boxed().await;
            }
            Err(kind) => {
                // The pattern may have been forgotten since, to save memory.
                let pattern = tables.deadlocks(Way::Push).pattern_in(state);
                *verdict = Some((kind, pattern.unwrap_or(state.boxes)));
                return Ok(());
            }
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
pub(crate) async fn serve_oversized(grid: &Grid, mailbox: &Mailbox) {
    let sparse = SparseBoard::new(grid.clone());
    loop {
        let boxes = std::mem::take(&mut lock(mailbox).boxes);
        let dead = boxes.iter().copied().filter(|&square| !sparse.live[square]).collect();
        let mut frozen = grid.frozen(&boxes);
        frozen.retain(|&square| !sparse.is_goal[square]);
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
