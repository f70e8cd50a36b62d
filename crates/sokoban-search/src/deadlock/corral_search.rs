//! A small exhaustive search that tries to prove a few boxes dead.

use super::patterns::Pattern;
use super::quick::QuickTests;
use crate::board::{Bits, Course, Dir, State};
use crate::outcome::Limit;
use crate::runtime::{Lease, Meter, cost};
use crate::store::StateSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    /// Proved.
    Dead,
    /// The boxes got free, so no larger search would prove anything.
    Escapes,
    /// The search ran out of positions.
    Undecided,
}

/// The positions that a proof with one box fewer may search, if the last proof took `positions`.
/// A box whose absence makes the proof much longer is worth keeping in the pattern.
pub(super) fn generalising_limit(positions: usize) -> usize {
    2 * positions + 30
}

/// What the boxes must do to count as free.
#[derive(Clone, Copy)]
pub(super) struct CorralArea<const N: usize> {
    /// A box that leaves this area is taken off the board.
    pub zone: Bits<N>,
    /// The boxes are free once the worker can reach all of this that they do not cover.
    pub inside: Bits<N>,
}

impl<const N: usize> CorralArea<N> {
    /// Whether the boxes are free, or all on `targets`. As a closure this was miscompiled: see `.ci/closures`.
    #[inline]
    fn is_cleared(&self, boxes: Bits<N>, reach: Bits<N>, targets: &Bits<N>) -> bool {
        boxes.is_subset(*targets) || self.inside.is_subset(reach | boxes)
    }
}

#[derive(Default)]
pub(super) struct CorralSearch<const N: usize> {
    seen: StateSet<N>,
    /// Positions to expand, each with the worker's region.
    open: Vec<(Bits<N>, Bits<N>)>,
}

impl<const N: usize> CorralSearch<N> {
    /// Searches at most about `limit` positions from `start`.
    pub async fn prove(
        &mut self,
        tests: &QuickTests<'_, N>,
        start: State<N>,
        area: &CorralArea<N>,
        limit: usize,
        (lease, meter): (&Lease, &mut Meter<'_>),
    ) -> Result<Verdict, Limit> {
        let Course { board, targets, .. } = &tests.course;
        let (start, reach) = board.normalise(start);
        if area.is_cleared(start.boxes, reach, targets) {
            return Ok(Verdict::Escapes);
        }
        self.seen.clear();
        self.open.clear();
        meter.node()?;
        self.seen.insert(&start, lease)?;
        lease.push(&mut self.open, (start.boxes, reach))?;
        while let Some((boxes, reach)) = self.open.pop() {
            if self.seen.len() > limit {
                return Ok(Verdict::Undecided);
            }
            meter.checkpoint().await?;
            let mut moves = tests.moves(boxes, reach, true);
            let mut work = cost::CORRAL_EXPANSION.once(N);
            // A box that can leave does so at once: the position without it is no harder.
            for dir in Dir::ALL {
                let leaving = moves[dir as usize] - board.shift(area.zone, dir.opposite());
                let escapes = |&from: &_| {
                    !tests.is_dead_after(
                        &tests.moved(boxes, from, dir),
                        board.grid.next(from, dir),
                        &mut work,
                    )
                };
                if let Some(from) = leaving.iter().find(escapes) {
                    moves = [Bits::EMPTY; 4];
                    moves[dir as usize] = Bits::single(from);
                    break;
                }
            }
            for dir in Dir::ALL {
                for from in moves[dir as usize].iter() {
                    let to = board.grid.next(from, dir);
                    let mut child = tests.moved(boxes, from, dir);
                    meter.work(std::mem::take(&mut work) + cost::CORRAL_MOVE.once(N));
                    meter.checkpoint().await?;
                    if tests.is_dead_after(&child, to, &mut work) {
                        continue;
                    }
                    if !area.zone.contains(to) {
                        child.boxes = child.boxes.without(to);
                    }
                    let (child, reach) = board.normalise(child);
                    if area.is_cleared(child.boxes, reach, targets) {
                        meter.work(work);
                        return Ok(Verdict::Escapes);
                    }
                    if self.seen.insert(&child, lease)?.1 {
                        meter.node()?;
                        lease.push(&mut self.open, (child.boxes, reach))?;
                    }
                }
            }
            meter.work(work);
        }
        Ok(Verdict::Dead)
    }

    /// Drops boxes from a dead position for as long as the proof holds.
    pub async fn generalise(
        &mut self,
        tests: &QuickTests<'_, N>,
        mut dead: State<N>,
        area: &CorralArea<N>,
        (lease, meter): (&Lease, &mut Meter<'_>),
    ) -> Result<Pattern<N>, Limit> {
        let limit = generalising_limit(self.seen.len());
        for square in dead.boxes {
            let fewer = State { boxes: dead.boxes.without(square), ..dead };
            if self.prove(tests, fewer, area, limit, (lease, meter)).await? == Verdict::Dead {
                dead = fewer;
            }
        }
        Ok(Pattern { boxes: dead.boxes, region: tests.course.board.reach(&dead) })
    }
}
