//! Retargeting: closing the gap between a forward and a backward path, by a local search over such pairs.
//!
//! With many boxes a mistake shows long after it was made, and a search of positions would try all that
//! can be done elsewhere before it went back to it. So this lane makes only short searches, in **rounds**:
//!
//! 1. Take the pair that is kept, pick a place where its two ends differ, and `undo` the last few moves
//!    that either path made near there. Their moves elsewhere stay.
//! 2. Go on from one end, by the policy, toward the other. The `gap` guide says how near a position
//!    is, and the search stops soon after it last came nearer.
//! 3. The `local_search` keeps the new pair unless it is much worse. A square at which the kept ends
//!    differ costs more with each round, so easy gaps are opened in order to close hard ones.
//!
//! It proves nothing.

mod gap;
mod local_search;
mod undo;

use gap::GapGuide;
#[cfg(test)]
pub(crate) use local_search::SOURCES;
use local_search::{LocalSearch, Trial};

use super::{Expander, Fess, Step};
use crate::board::{State, Way};
use crate::outcome::Limit;
use crate::policy::Network;
use crate::runtime::{Boxed, Meter, Restart, Task};
use crate::solve::lane::{Ending, Lane, Pace, Report, SLICE, Team, Tools};
use crate::solve::methods::LEARNED;
use crate::solve::nested::Nested;

pub(crate) const NAME: &str = "retarget";

/// A round's search may branch from so many positions at the end of its path.
const LAST_POSITIONS: usize = 8;

struct Retarget<'s, const N: usize> {
    team: Team<'s, N>,
    copy: u32,
    pairs: LocalSearch<N>,
    /// A round that the end of a slice has interrupted.
    round: Option<Round<'s, N>>,
    /// The search of the last round that went each [`Way`], which other searches may yet meet.
    ended: [Option<Box<Fess<'s, N>>>; 2],
}

struct Round<'s, const N: usize> {
    trial: Trial<N>,
    search: Box<Fess<'s, N>>,
    steps_left: u32,
}

pub(crate) fn lane<'s, const N: usize>(
    team: Team<'s, N>,
    first: Restart,
) -> Box<dyn Lane<'s, N> + 's> {
    let Some(pairs) = LocalSearch::new(team.context.tables, first.seed()) else {
        return Nested::lane(team, first, |_, _, _| Box::pin(async { Ok(Report::Retired) }));
    };
    Box::new(Retarget { team, copy: first.copy, pairs, round: None, ended: [None, None] })
}

impl<'s, const N: usize> Lane<'s, N> for Retarget<'s, N> {
    fn advance<'a>(
        &'a mut self,
        tools: &'a mut Tools<'s, N>,
    ) -> Task<'a, Result<Report<N>, Limit>> {
        Box::pin(self.run_slice(tools))
    }

    fn restart(&mut self) {
        (self.round, self.ended) = (None, [None, None]);
    }

    fn path_to(&self, way: Way, node: u32) -> Option<Vec<State<N>>> {
        match &self.round {
            Some(round) if round.trial.way == way => round.search.path_to(node),
            _ => self.ended[way as usize].as_ref()?.path_to(node),
        }
    }
}

impl<'s, const N: usize> Retarget<'s, N> {
    async fn begin_round(&mut self, meter: &mut Meter<'_>) -> Result<Round<'s, N>, Limit> {
        let Team { context, best_paths, .. } = self.team;
        let best_path = |source| best_paths.get(source, self.copy);
        let trial = self.pairs.propose(context.board, best_path, meter).boxed().await?;
        let way = trial.way;
        self.ended[way as usize] = None;
        context.build_pairs_when_due(way, meter).boxed().await?;
        let guide = GapGuide::new(context.board, &trial, self.pairs.tolls.clone());
        let (aim, lease) = ((way, guide.targets), context.budget.lease());
        let moves = (LEARNED.range, Some(Network::shipped(way)));
        let expander = Expander::new(context.tables, aim, moves, &lease, meter).boxed().await?;
        let mut search = Box::new(Fess::new(expander, Box::new(guide), LEARNED, lease));
        search.resume(&trial.paths[way as usize], LAST_POSITIONS, meter)?;
        Ok(Round { steps_left: trial.patience, trial, search })
    }

    async fn run_slice(&mut self, tools: &mut Tools<'s, N>) -> Result<Report<N>, Limit> {
        let mut round = match self.round.take() {
            Some(round) => round,
            None => self.begin_round(&mut tools.meter).boxed().await?,
        };
        let Round { trial: Trial { paths, way, patience, .. }, search, steps_left } = &mut round;
        let (way, aim) = (*way, &paths[way.reverse() as usize]);
        let (detector, meter, opened) = tools.for_way(self.team, way)?;
        let end = meter.work_done() + SLICE;
        while *steps_left > 0 {
            if meter.work_done() >= end {
                self.round = Some(round);
                return Ok(Report::Went(Pace::Stalled));
            }
            meter.checkpoint().await?;
            *steps_left -= u32::from(search.has_set_out());
            let best = search.best_score();
            match search.step(detector, meter).await? {
                Step::Nothing => {}
                Step::Exhausted => break,
                Step::Finished(path) => return Ok(Report::Ended(Ending::along(way, path))),
                // The root of the other direction is no place to meet: a level may start solved.
                Step::Opened(node) if aim[1..].last() == Some(search.state(node)) => {
                    let path = search.path(node).into_iter().chain(aim.iter().rev().copied());
                    return Ok(Report::Ended(Ending::along(way, path.collect())));
                }
                Step::Opened(node) => {
                    opened.push((search.state(node).hash() as u32, way, node));
                    if search.best_score() != best {
                        *steps_left = *patience;
                    }
                }
            }
        }
        Ok(Report::Went(self.end_round(round)))
    }

    /// Offers the best pair that a round has found, and publishes it if it sets a record.
    fn end_round(&mut self, Round { trial, search, .. }: Round<'s, N>) -> Pace {
        let (Team { context, best_paths, .. }, Trial { mut paths, way, .. }) = (self.team, trial);
        let found = search.best_score().map(|score| {
            paths[way as usize] = search.best_path();
            (paths, gap::cost(score))
        });
        self.ended[way as usize] = Some(search);
        let Some([forward, backward]) = self.pairs.judge(found) else { return Pace::Stalled };
        // The macro evaluates its arguments only if it logs them.
        let end = |path: &[State<N>]| context.board.picture(&path[path.len() - 1]);
        tracing::trace!(lane = NAME, "its nearest ends are\n{}\n{}", end(forward), end(backward));
        context.scoreboard.show_path(&context.tables.board, forward);
        best_paths.set((NAME, Way::Push), self.copy, forward.clone());
        best_paths.set((NAME, Way::Pull), self.copy, backward.clone());
        Pace::Progressed
    }
}
