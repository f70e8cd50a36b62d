//! The depth-first search for a way to clear a tangle within some slack.

use super::{MOST, Range, Tangles};
use crate::board::{Course, Dir, Sq, State, Way};
use crate::bound::Root;
use crate::deadlock::{Detector, restrict_to_corral};
use crate::moves::legal;
use crate::outcome::Limit;
use crate::runtime::{Boxed, Meter, cost, mix_words};

/// The search gives up on a line of this many steps.
const MAX_DEPTH: usize = 400;

/// The box that is left out of a tangle, before the whole of it is searched.
///
/// If the rest cannot be cleared, nor can the whole, wherever that box goes. The rest is treated
/// alike, so a proof takes in no more boxes than it needs, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spare {
    None,
    /// The farthest from the targets.
    Farthest,
    /// The one with the most tight moves, if there is any.
    Loosest,
}

/// A tangle that one move leads to.
#[derive(Clone, Copy)]
pub(super) struct Child {
    tangle: u32,
    from: Sq,
    dir: Dir,
    reduced_cost: u8,
    /// Children are tried in rising order of this.
    rank: u32,
}

/// Not generic, so that it is compiled once.
fn sort(children: &mut [Child]) {
    children.sort_unstable_by_key(|child| child.rank);
}

/// A tangle whose part or children are being searched.
pub(super) struct Frame {
    tangle: u32,
    slack: u8,
    /// The least reduced cost found so far, or `None` while the part is searched.
    least: Option<u8>,
    /// Where its children begin on the shared list, and the next to try.
    first: usize,
    next: usize,
}

/// What the search does next. A tangle comes with its slack.
enum Step {
    Enter(u32, u8),
    Expand(u32, u8),
    Return(u8),
}

impl<const N: usize> Tangles<'_, N> {
    /// A lower bound on the reduced cost from `state`. It tries to prove one above `slack`, and returns
    /// `None` if `allowance` is not enough to decide; another call goes on from there.
    pub async fn reduced_cost(
        &mut self,
        state: State<N>,
        slack: u32,
        allowance: u64,
        detector: &Detector<'_, N>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<u32>, Limit> {
        let deadline = meter.work_done().saturating_add(allowance);
        self.children.clear();
        self.frames.clear();
        let slack = slack.min(u32::from(MOST) - 1) as u8;
        let mut step = Step::Enter(self.tangle_of(state, meter).await?, slack);
        // A move either uses up slack or lowers a box, and a part is smaller, so there are no cycles.
        loop {
            let first = self.children.len();
            step = match step {
                Step::Return(reduced_cost) => return Ok(Some(reduced_cost.into())),
                Step::Enter(tangle, slack) => {
                    let Range { at_least, at_most } = self.ranges[tangle as usize];
                    if at_least > slack || at_most <= slack || self.frames.len() >= MAX_DEPTH {
                        self.back_up(Some(at_least))
                    } else if meter.work_done() > deadline {
                        return Ok(None);
                    } else if let Some(part) = self.part_of(tangle, meter) {
                        self.frames.push(Frame { tangle, slack, least: None, first, next: first });
                        Step::Enter(self.tangle_of(part, meter).await?, slack)
                    } else {
                        Step::Expand(tangle, slack)
                    }
                }
                Step::Expand(tangle, slack) => {
                    let least = Some(self.expand(tangle, slack, false, detector, meter).await?);
                    sort(&mut self.children[first..]);
                    self.frames.push(Frame { tangle, slack, least, first, next: first });
                    self.back_up(None)
                }
            };
        }
    }

    /// As [`reduced_cost`](Self::reduced_cost), but bounds the pushes of a solution through any of
    /// the `roots`, and tries to prove more than `lower`. Gives `u32::MAX` if there is no root.
    pub async fn pushes(
        &mut self,
        roots: &[Root<N>],
        lower: u32,
        allowance: u64,
        detector: &Detector<'_, N>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<u32>, Limit> {
        let (deadline, mut least) = (meter.work_done().saturating_add(allowance), u32::MAX);
        for &Root { state, unhindered } in roots {
            let slack = lower.saturating_add_signed(-unhindered);
            let allowance = deadline.saturating_sub(meter.work_done());
            match self.reduced_cost(state, slack, allowance, detector, meter).boxed().await? {
                Some(reduced_cost) => {
                    least = least.min(reduced_cost.saturating_add_signed(unhindered))
                }
                None => return Ok(None),
            }
            if least <= lower {
                break;
            }
        }
        Ok(Some(least))
    }

    /// The first move of a way to clear the tangle of `state` within `slack`, among the moves that
    /// leave the fewest boxes; `seed` picks one. `None` if `allowance` is not enough to find any.
    pub async fn clearing_move(
        &mut self,
        state: State<N>,
        (slack, seed): (u8, u64),
        allowance: u64,
        detector: &Detector<'_, N>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<(Sq, Dir)>, Limit> {
        let tangle = self.tangle_of(state, meter).boxed().await?;
        self.children.clear();
        self.expand(tangle, slack, true, detector, meter).boxed().await?;
        let mut children = self.children.clone();
        for child in &mut children {
            let luck = mix_words(seed, &[child.tangle.into()]) as u8;
            child.rank = self.tangles.get(child.tangle).boxes.count() << 8 | u32::from(luck);
        }
        sort(&mut children);
        let deadline = meter.work_done() + allowance;
        for Child { tangle, from, dir, reduced_cost, .. } in children {
            let (state, slack) = (*self.tangles.get(tangle), u32::from(slack - reduced_cost));
            let allowance = deadline.saturating_sub(meter.work_done());
            let rest = self.reduced_cost(state, slack, allowance, detector, meter).boxed().await?;
            if rest.is_some_and(|rest| rest <= slack) {
                return Ok(Some((from, dir)));
            }
        }
        Ok(None)
    }

    /// A tangle without its [`Spare`] box.
    fn part_of(&self, tangle: u32, meter: &mut Meter) -> Option<State<N>> {
        let Course { board, way, live, .. } = self.course;
        let state = self.tangles.get(tangle);
        let spare = match self.spare {
            _ if state.boxes.len() < 3 => None,
            Spare::None => None,
            Spare::Farthest => state.boxes.iter().max_by_key(|&square| self.costs.lowest(square)),
            Spare::Loosest => {
                meter.work(cost::TANGLE_LOOKUP.once(N));
                let movable = legal(board, way, state.boxes, board.reach(state), live);
                let moves = |square| {
                    let tight = self.costs.tight[square].iter();
                    tight.filter(|&dir| movable[dir as usize].contains(square)).count()
                };
                let loose = state.boxes.iter().filter(|&square| moves(square) > 0);
                loose.max_by_key(|&square| (moves(square), self.costs.lowest(square)))
            }
        };
        Some(State { boxes: state.boxes.without(spare?), ..*state })
    }

    /// Takes in the bound `known` for the part or child last tried, if any, and closes every frame
    /// that is then decided.
    fn back_up(&mut self, mut known: Option<u8>) -> Step {
        while let Some(frame) = self.frames.last_mut() {
            let mut range = self.ranges[frame.tangle as usize];
            let mut is_open = false;
            if let Some(least) = &mut frame.least {
                let mut is_cleared = false;
                if let Some(rest) = known {
                    let Child { tangle, reduced_cost, .. } = self.children[frame.next - 1];
                    *least = reduced_cost.saturating_add(rest).min(*least);
                    is_cleared = *least <= frame.slack;
                    if is_cleared {
                        let needed =
                            reduced_cost.saturating_add(self.ranges[tangle as usize].at_most);
                        range.at_most = needed.min(frame.slack);
                    }
                }
                if !is_cleared {
                    if let Some(child) = self.children.get(frame.next) {
                        frame.next += 1;
                        return Step::Enter(child.tangle, frame.slack - child.reduced_cost);
                    }
                    range.at_least = range.at_least.max(*least);
                }
            } else {
                range.at_least = range.at_least.max(known.unwrap_or(0));
                is_open = range.at_least <= frame.slack;
            }
            let (tangle, slack) = (frame.tangle, frame.slack);
            self.ranges[tangle as usize] = range;
            self.children.truncate(frame.first);
            self.frames.pop();
            if is_open {
                return Step::Expand(tangle, slack);
            }
            known = Some(range.at_least);
        }
        Step::Return(known.unwrap_or(0))
    }

    /// Lists the children within `slack`: `all`, or only up to one that is known to clear. Returns
    /// the least reduced cost of a move beyond it.
    async fn expand(
        &mut self,
        tangle: u32,
        slack: u8,
        all: bool,
        detector: &Detector<'_, N>,
        meter: &mut Meter<'_>,
    ) -> Result<u8, Limit> {
        let Course { board, way, live, .. } = self.course;
        let state = *self.tangles.get(tangle);
        let reach = board.reach(&state);
        let mut movable = legal(board, way, state.boxes, reach, live);
        if way == Way::Push {
            // No box of a tangle is on a goal, so every corral has work left, as the rule demands.
            restrict_to_corral(board, detector.freeze(), state.boxes, reach, &mut movable);
        }
        meter.work(cost::TANGLE_EXPANSION.once(N));
        let mut beyond = MOST;
        for dir in Dir::ALL {
            for from in movable[dir as usize].iter() {
                let (to, reduced_cost) =
                    (board.grid.next(from, dir), self.costs.of_move(from, dir));
                if reduced_cost > slack {
                    beyond = beyond.min(reduced_cost);
                    continue;
                }
                let worker = board.grid.next(to, way.worker_side(dir));
                let child = State { boxes: state.boxes.moved(from, to), worker };
                if detector.is_stuck(&child, to) {
                    continue;
                }
                let tangle = self.tangle_of(child, meter).await?;
                let Range { at_least, at_most } = self.ranges[tangle as usize];
                let is_easy = at_least.max(at_most) <= slack - reduced_cost;
                let size = self.tangles.get(tangle).boxes.count();
                let rank = if is_easy { 0 } else { 1 + size + u32::from(reduced_cost) };
                self.lease
                    .push(&mut self.children, Child { tangle, from, dir, reduced_cost, rank })?;
                if is_easy && !all {
                    return Ok(beyond);
                }
            }
        }
        Ok(beyond)
    }
}
