//! The searches of a part, and their turns.

use std::sync::Arc;

use sokoban_model::{Level, Measure, Square};

use super::greedy::Step;
use super::judge::{region, solver};
use super::{Greedy, Judge, Means, Part};
use crate::board::{Grid, PerSquare, Sq};
use crate::context::{Finding, Scoreboard};
use crate::moves::{Push, Solution};
use crate::outcome::{Limit, Status};
use crate::runtime::cost::MS;
use crate::runtime::{Boxed, Coroutine, Meter, restart_length};
use crate::shorten::{End, replan};

/// The work of a solver's turn, and of the greedy search's where it is only a reserve. Otherwise
/// that gets half as much as the solver.
const SLICE: u64 = 4 * MS;
const RESERVE_SLICE: u64 = MS / 4;

/// With more boxes, the greedy search would get nowhere.
const MAX_RESERVE_BOXES: usize = 200;

/// The least work that the solver is given for one choice of where spare boxes end.
const ATTEMPT: u64 = 20 * MS;

/// The round whose solver is never restarted. It takes the spare boxes to the nearest other goals,
/// which is the likeliest choice to have a solution.
const LASTING_ROUND: u32 = 1;

/// How many times a solution is tried for an end before its own.
const EARLY_ENDS: usize = 3;

/// The work of shortening the result, and a quarter as much again as the search took.
const SHORTENING: u64 = 20 * MS;

/// Solves a `part`, which has passed its check, of `level`.
pub(crate) async fn solve_part(level: &Level, grid: &Grid, part: &Part, means: Means) -> Finding {
    let inside = |squares: &[Square]| -> Vec<Sq> {
        squares.iter().filter(|&&it| level.is_floor(it)).map(|&it| grid.square(it)).collect()
    };
    let (wanted, mut whole) = (part.wanted(level), grid.clone());
    if matches!(part, Part::Target { .. }) {
        whole.goals = inside(&wanted);
    }
    let is_stranded =
        |&it: &Square| !level.is_floor(it) && level.tile(it).has_box() != level.is_goal(it);
    let is_lost = matches!(part, Part::Within(..)) && level.squares().any(|it| is_stranded(&it));

    // Boxes that the fixed ones shut in are fixed too.
    let is_outside = |&square: &Sq| !part.covers(grid.level_square(square));
    let outside = Vec::from_iter(grid.boxes.iter().copied().filter(is_outside));
    let mut own = grid.with_floor(region(grid, &outside, grid.worker));
    let (boxes, fixed): (Vec<Sq>, _) = grid.boxes.iter().partition(|&&it| own.is_floor(it));
    (own.boxes, own.goals) = (boxes, inside(&wanted));
    own.goals.retain(|goal| !fixed.contains(goal));
    if is_lost
        || whole.boxes.len() != whole.goals.len()
        || own.boxes.len() < own.goals.len()
        || own.goals.iter().any(|&goal| !own.is_floor(goal))
    {
        return Finding::unsolvable();
    }
    let judge = match *part {
        Part::Target { worker, .. } => Judge::of_target(&whole, worker.map(|it| grid.square(it))),
        _ => Judge::of_rectangle(&whole),
    };
    let mut meter = means.budget.meter();
    let most_filled = filled(&own, &own.boxes);
    let mut turns =
        Turns { own: &own, fixed, greedy: None, whole: &whole, judge, means: &means, most_filled };
    let found = turns.run(&mut meter).boxed().await;
    drop(turns);
    match found {
        Ok(Some(pushes)) => Finding::solved(shortened(&own, pushes, &mut meter).boxed().await),
        Ok(None) => Finding::unsolvable(),
        Err(limit) => Finding::stopped(limit),
    }
}

fn filled(grid: &Grid, boxes: &[Sq]) -> usize {
    grid.goals.iter().filter(|goal| boxes.contains(goal)).count()
}

async fn shortened(grid: &Grid, pushes: Vec<Push>, meter: &mut Meter<'_>) -> Solution {
    let (found, work) = (Solution::from_pushes(grid, pushes), SHORTENING + meter.work_done() / 4);
    let (shown, given) = (&Scoreboard::default(), found.clone());
    let mut shortening = Coroutine::new(Arc::new(meter.budget().nested()), |budget| {
        Box::pin(
            async move { replan(grid, given, (Measure::Pushes, End::Kept), shown, &budget).await },
        )
    });
    let ended = shortening.advance_within(work, meter).await;
    ended.or_else(|| shown.read().solution.take()).unwrap_or(found)
}

struct Turns<'a> {
    /// The boxes that may move, the goals to fill, and the floor that the `fixed` boxes leave.
    own: &'a Grid,
    fixed: Vec<Sq>,
    /// Where no box is spare, it is only a reserve, and may be left out.
    greedy: Option<Greedy<'a>>,
    whole: &'a Grid,
    judge: Judge<'a>,
    means: &'a Means,
    /// The most goals that the greedy search has had filled at once.
    most_filled: usize,
}

/// The pushes that solve the part, or `None` if it is proved impossible.
type Answer = Option<Vec<Push>>;

impl Turns<'_> {
    async fn run(&mut self, meter: &mut Meter<'_>) -> Result<Answer, Limit> {
        let (own, means) = (self.own, self.means);
        let has_spare = own.boxes.len() > own.goals.len();
        // A level that is lost already would leave the greedy search to try every position.
        if self.judge.is_of_rectangle()
            && !self.judge.may_accept(&self.all(&own.boxes), own.worker, meter)
        {
            return Ok(None);
        }
        let is_filled = self.most_filled == own.goals.len();
        if is_filled
            && self.judge.accepts(&self.all(&own.boxes), own.worker, means, meter).boxed().await?
        {
            return Ok(Some(Vec::new()));
        }
        if has_spare || own.boxes.len() <= MAX_RESERVE_BOXES {
            self.greedy = Some(Greedy::new(own, self.whole, meter).boxed().await?);
        }
        // The first choice comes from the start, whose spare boxes stand where they stood.
        let (mut greedy_work, mut solvers) = (1, Vec::<(u32, Coroutine<Finding>)>::new());
        for round in 0u32.. {
            if let Some(answer) = self.greedy_turn(greedy_work, meter).boxed().await? {
                return Ok(answer);
            }
            greedy_work = if has_spare { SLICE / 2 } else { RESERVE_SLICE };
            let greedy = self.greedy.as_mut().filter(|_| has_spare);
            let mut choice =
                own.with_goals(greedy.map_or(own.goals.clone(), |it| it.suggest(round)));
            let (exits, is_any_exit) = self.exits(&choice.goals, meter).boxed().await?;
            if exits.is_empty() && !has_spare {
                return Ok(None);
            }
            solvers.retain(|(started, _)| *started == LASTING_ROUND && has_spare);
            // Some lanes cannot aim at exits, so all run on the level without them as well.
            if !exits.is_empty() && !own.boxes.is_empty() {
                solvers.push((round, solver(&choice, means, round as u16)));
                if !is_any_exit && !own.is_oversized() {
                    choice.exits = exits;
                    solvers.push((round, solver(&choice, means, round as u16)));
                }
            }
            let allowance = if has_spare { ATTEMPT * restart_length(round / 4) } else { u64::MAX };
            let end = meter.work_done().saturating_add(allowance);
            while !solvers.is_empty() && meter.work_done() < end {
                if let Some(answer) = self.greedy_turn(greedy_work, meter).boxed().await? {
                    return Ok(answer);
                }
                let (started, mut search) = solvers.remove(0);
                let Some(finding) = search.advance_within(SLICE, meter).boxed().await else {
                    solvers.push((started, search));
                    continue;
                };
                match (finding.solution, finding.status) {
                    (Some(Solution { pushes, .. }), _) => {
                        if let Some(pushes) = self.accepted(pushes, meter).boxed().await? {
                            return Ok(Some(pushes));
                        }
                    }
                    (None, Status::Limit(Limit::Memory)) if !solvers.is_empty() => {}
                    (None, Status::Limit(limit)) => return Err(limit),
                    (None, _) if has_spare => solvers.retain(|(other, _)| *other != started),
                    (None, _) => return Ok(None),
                }
            }
        }
        Err(Limit::Work)
    }

    /// The start of a solver's `pushes` that solves the part, if any does. Spare boxes need not go
    /// all the way.
    async fn accepted(
        &mut self,
        mut pushes: Vec<Push>,
        meter: &mut Meter<'_>,
    ) -> Result<Answer, Limit> {
        let (own, mut boxes, mut tries) = (self.own, self.own.boxes.clone(), 0);
        for (index, &Push { from, dir }) in pushes.iter().enumerate() {
            boxes
                .iter_mut()
                .filter(|square| **square == from)
                .for_each(|it| *it = own.next(from, dir));
            let has_arrived = own.goals.contains(&own.next(from, dir));
            let is_last = index + 1 == pushes.len();
            if (is_last || has_arrived && tries < EARLY_ENDS)
                && own.goals.iter().all(|it| boxes.contains(it))
            {
                tries += 1;
                if self.judge.accepts(&self.all(&boxes), from, self.means, meter).boxed().await? {
                    pushes.truncate(index + 1);
                    return Ok(Some(pushes));
                }
            }
        }
        Ok(None)
    }

    /// `boxes` and the fixed ones, in rising order.
    fn all(&self, boxes: &[Sq]) -> Vec<Sq> {
        let mut all = [boxes, &self.fixed].concat();
        all.sort_unstable();
        all
    }

    /// A square of each region in which the worker may end among `boxes`, and whether that is all.
    async fn exits(
        &mut self,
        boxes: &[Sq],
        meter: &mut Meter<'_>,
    ) -> Result<(Vec<Sq>, bool), Limit> {
        let (own, all) = (self.own, self.all(boxes));
        let (mut exits, mut is_all) = (Vec::new(), true);
        let mut is_seen = PerSquare::new(own.len(), false);
        boxes.iter().for_each(|&square| is_seen[square] = true);
        for square in own.floor_squares() {
            if !is_seen[square] {
                let region = region(own, boxes, square);
                own.squares().for_each(|square| is_seen[square] |= region[square]);
                match self.judge.may_accept(&all, square, meter) {
                    true => exits.push(square),
                    false => is_all = false,
                }
                meter.checkpoint_now().await?;
            }
        }
        Ok((exits, is_all))
    }

    /// Runs the greedy search for about `work`, and returns the answer if it has one.
    async fn greedy_turn(
        &mut self,
        work: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Answer>, Limit> {
        let end = meter.work_done() + work;
        while meter.work_done() < end
            && let Some(greedy) = &mut self.greedy
        {
            meter.checkpoint().await?;
            let step = match greedy.step(meter) {
                Ok(Step::Exhausted) => return Ok(Some(None)),
                // The solver may still need less.
                Err(Limit::Memory) if self.own.boxes.len() == self.own.goals.len() => {
                    self.greedy = None;
                    break;
                }
                step => step?,
            };
            let Some(greedy) = &self.greedy else { break };
            let (boxes, worker) = greedy.newest();
            let (all, count) = (self.all(boxes), filled(self.own, boxes));
            if count > self.most_filled {
                self.most_filled = count;
                // The solver counts spare boxes as placed.
                let (placed, way) = (count + boxes.len() - self.own.goals.len(), greedy.way());
                self.means.scoreboard.show_way(placed as u32, Box::new(|| way));
            }
            if matches!(step, Step::Filled)
                && self.judge.accepts(&all, worker, self.means, meter).boxed().await?
            {
                return Ok(Some(Some(greedy.way())));
            }
        }
        Ok(None)
    }
}
