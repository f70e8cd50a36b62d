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
    /// The round in hand, and the steps that its search has left.
    round: Option<(Trial<N>, u32)>,
    /// The latest search of each [`Way`], which other searches may yet meet.
    searches: [Option<Box<Fess<'s, N>>>; 2],
}

pub(crate) fn lane<'s, const N: usize>(
    team: Team<'s, N>,
    first: Restart,
) -> Box<dyn Lane<'s, N> + 's> {
    let Some(pairs) = LocalSearch::new(team.context.tables, first.seed()) else {
        return Nested::lane(team, first, |_, _, _| Box::pin(async { Ok(Report::Retired) }));
    };
    Box::new(Retarget { team, copy: first.copy, pairs, round: None, searches: [None, None] })
}

impl<'s, const N: usize> Lane<'s, N> for Retarget<'s, N> {
    fn advance<'a>(
        &'a mut self,
        tools: &'a mut Tools<'s, N>,
    ) -> Task<'a, Result<Report<N>, Limit>> {
        Box::pin(self.run_slice(tools))
    }

    fn restart(&mut self) {
        (self.round, self.searches) = (None, [None, None]);
    }

    fn path_to(&self, way: Way, node: u32) -> Option<Vec<State<N>>> {
        self.searches[way as usize].as_ref()?.path_to(node)
    }
}

impl<'s, const N: usize> Retarget<'s, N> {
    async fn begin_round(&mut self, meter: &mut Meter<'_>) -> Result<(), Limit> {
        let Team { context, best_paths, .. } = self.team;
        let best_path = |source| best_paths.get(source, self.copy);
        let trial = self.pairs.propose(context.board, best_path, meter).boxed().await?;
        let way = trial.way;
        self.searches[way as usize] = None;
        context.build_pairs_when_due(way, meter).boxed().await?;
        let guide = GapGuide::new(context.board, &trial, self.pairs.tolls.clone());
        let (aim, lease) = ((way, guide.targets), context.budget.lease());
        let moves = (LEARNED.range, Some(Network::shipped(way)));
        let expander = Expander::new(context.tables, aim, moves, &lease, meter).boxed().await?;
        let mut search = Box::new(Fess::new(expander, Box::new(guide), LEARNED, lease));
        search.resume(&trial.paths[way as usize], LAST_POSITIONS, meter)?;
        let steps = trial.patience;
        (self.round, self.searches[way as usize]) = (Some((trial, steps)), Some(search));
        Ok(())
    }

    async fn run_slice(&mut self, tools: &mut Tools<'s, N>) -> Result<Report<N>, Limit> {
        if self.round.is_none() {
            self.begin_round(&mut tools.meter).boxed().await?;
        }
        let (team, stalled) = (self.team, Ok(Report::Went(Pace::Stalled)));
        let Some((Trial { paths, way, patience, .. }, steps)) = &mut self.round else {
            return stalled;
        };
        let (way, aim) = (*way, &paths[way.reverse() as usize]);
        let Some(search) = &mut self.searches[way as usize] else { return stalled };
        let (detector, meter, opened) = tools.for_way(team, way)?;
        let end = meter.work_done() + SLICE;
        while *steps > 0 {
            if meter.work_done() >= end {
                return stalled;
            }
            meter.checkpoint().await?;
            *steps -= u32::from(search.has_set_out());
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
                        *steps = *patience;
                    }
                }
            }
        }
        let Some((Trial { mut paths, .. }, _)) = self.round.take() else { return stalled };
        let found = search.best_score().map(|score| {
            paths[way as usize] = search.best_path();
            (paths, gap::cost(score))
        });
        let Some([forward, backward]) = self.pairs.judge(found) else { return stalled };
        team.context.scoreboard.show_path(&team.context.tables.board, forward);
        team.best_paths.set((NAME, Way::Push), self.copy, forward.clone());
        team.best_paths.set((NAME, Way::Pull), self.copy, backward.clone());
        Ok(Report::Went(Pace::Progressed))
    }
}
