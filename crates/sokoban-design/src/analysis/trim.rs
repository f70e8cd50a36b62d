//! The boxes and the floor that can be made wall without changing the fewest pushes.
//!
//! A new wall never shortens a solution. So a square can go if any solution of the old length is
//! left, and one that is needed stays needed whatever else goes. One try of each square therefore
//! gives a set to which nothing can be added.

use sokoban_model::{Level, Moves, Square};
use sokoban_search::{Error, Metric, Search, Status};

use super::record::Question;
use crate::deadline::Deadline;
use crate::floor_plan::{Cell, FloorPlan, Push, Reach};

/// The counted milliseconds that a square's search gets at first. What is hard to judge is put off
/// to a round with a larger allowance.
const FIRST_ALLOWANCE: u64 = 8;
const GROWTH: u64 = 8;

#[derive(Default)]
pub(super) struct Trimmed {
    pub idle_boxes: Vec<Square>,
    pub spare_floor: Vec<Square>,
    pub undecided: Vec<Question>,
}

/// Trims `level`, given a solution with the fewest pushes.
pub(super) fn trim(level: &Level, optimal: &Moves, deadline: &Deadline) -> Result<Trimmed, Error> {
    // Everything could go from a level that is solved already, and no level would be left.
    if optimal.pushes() == 0 {
        return Ok(Trimmed::default());
    }
    let plan = &FloorPlan::new(level);
    let (pushes, is_walled) = (plan.pushes(optimal), vec![false; plan.is_floor.len()]);
    let mut trimmer = Trimmer { level, plan, is_walled, is_used: Vec::new(), pushes };
    trimmer.follow_pushes();

    // Boxes go first: with less floor to walk on, an idle box might have to make way.
    let placed = level.boxes().iter().filter(|&&square| level.is_goal(square));
    let placed = Vec::from_iter(placed.map(|&square| plan.cell(square)));
    let boxes_decided = trimmer.wall_up(placed.clone(), &deadline.part(0.5))?;
    let mut is_empty = plan.free_cells(&plan.boxes);
    plan.goals.iter().chain([&plan.worker]).for_each(|&cell| is_empty[cell] = false);
    let empty = Vec::from_iter((0..is_empty.len()).filter(|&cell| is_empty[cell]));
    let floor_decided = trimmer.wall_up(empty.clone(), deadline)?;

    let walled = |cells: Vec<Cell>| {
        let walled = cells.into_iter().filter(|&cell| trimmer.is_walled[cell]);
        Vec::from_iter(walled.map(|cell| plan.square(cell)))
    };
    let open = [
        (!boxes_decided).then_some(Question::IdleBoxes),
        (!floor_decided).then_some(Question::SpareFloor),
    ];
    Ok(Trimmed {
        idle_boxes: walled(placed),
        spare_floor: walled(empty),
        undecided: open.into_iter().flatten().collect(),
    })
}

struct Trimmer<'a> {
    level: &'a Level,
    plan: &'a FloorPlan,
    is_walled: Vec<bool>,
    /// The fewest pushes that solve the level with those walls.
    pushes: Vec<Push>,
    /// The cells that the worker or a box enters in making them.
    is_used: Vec<bool>,
}

impl Trimmer<'_> {
    /// Walls up as many of `cells` as it can. Returns whether the others are proved to be needed.
    fn wall_up(&mut self, mut cells: Vec<Cell>, deadline: &Deadline) -> Result<bool, Error> {
        // The first round has no search, and only looks for another way to walk.
        let mut allowance = 0;
        loop {
            cells.iter().for_each(|&cell| self.is_walled[cell] = !self.is_used[cell]);
            cells.retain(|&cell| self.is_used[cell]);
            if cells.is_empty() || deadline.check().is_err() {
                return Ok(cells.is_empty());
            }
            let (mut open, mut can_grow) = (Vec::new(), false);
            for cell in cells {
                self.is_walled[cell] = true;
                let verdict = self.judge(cell, allowance, deadline)?;
                self.is_walled[cell] = verdict == Verdict::Spare;
                can_grow |= verdict == Verdict::NeedsMoreWork;
                if matches!(verdict, Verdict::NeedsMoreWork | Verdict::AtLimit) {
                    open.push(cell);
                }
            }
            if !can_grow && !open.is_empty() {
                open.iter().for_each(|&cell| self.is_walled[cell] = !self.is_used[cell]);
                return Ok(false);
            }
            (cells, allowance) = (open, allowance.saturating_mul(GROWTH).max(FIRST_ALLOWANCE));
        }
    }

    /// Judges `cell`, which has just been walled.
    fn judge(&mut self, cell: Cell, allowance: u64, deadline: &Deadline) -> Result<Verdict, Error> {
        if !self.is_used[cell] {
            return Ok(Verdict::Spare);
        } else if deadline.check().is_err() {
            return Ok(Verdict::AtLimit);
        } else if self.follow_pushes() {
            return Ok(Verdict::Spare);
        } else if allowance == 0 {
            return Ok(Verdict::NeedsMoreWork);
        }
        let Some(level) = self.walled_level() else { return Ok(Verdict::Needed) };
        let options = deadline.options().with_threads(1).with_optimal(Metric::Pushes);
        let (mut search, fewest) = (Search::new(&level, &options)?, self.pushes.len());
        for _ in 0..allowance {
            let status = search.advance(Search::MILLISECOND)?.map(|outcome| outcome.status);
            deadline.spend(Search::MILLISECOND);
            if let Some(found) = search.best_solution().filter(|found| found.pushes() == fewest) {
                self.pushes = self.plan.pushes(&found);
                return match self.follow_pushes() {
                    true => Ok(Verdict::Spare),
                    false => Err(Error::Internal("a solution could not be followed".into())),
                };
            }
            let is_longer = search.lower_bound().is_some_and(|bound| bound as usize > fewest);
            if is_longer || status == Some(Status::Unsolvable) {
                return Ok(Verdict::Needed);
            }
            if status.is_some() || deadline.check().is_err() {
                return Ok(Verdict::AtLimit);
            }
        }
        Ok(Verdict::NeedsMoreWork)
    }

    /// Whether the pushes can be made among the present walls. If so, notes the cells that they use.
    fn follow_pushes(&mut self) -> bool {
        let plan = self.plan;
        let mut is_free = plan.free_cells(&plan.boxes);
        is_free.iter_mut().zip(&self.is_walled).for_each(|(is_free, walled)| *is_free &= !walled);
        let (mut reach, mut worker) = (Reach::new(plan), plan.worker);
        let mut is_used = vec![false; is_free.len()];
        for &push in &self.pushes {
            let (stand, to) = (plan.stand(push), plan.target(push));
            if worker != stand {
                reach.flood(plan, &is_free, worker);
                if !reach.contains(stand) {
                    return false;
                }
                reach.way_back(stand).for_each(|cell| is_used[cell] = true);
            }
            if self.is_walled[push.from] || !is_free[to] {
                return false;
            }
            (is_used[push.from], is_used[to]) = (true, true);
            (is_free[push.from], is_free[to], worker) = (true, false, push.from);
        }
        self.is_used = is_used;
        true
    }

    /// The level with the present walls. `None` if it has no box left.
    fn walled_level(&self) -> Option<Level> {
        let (level, plan) = (self.level, self.plan);
        let is_walled = |square: Square| self.is_walled[plan.cell(square)];
        let squares = (0..self.is_walled.len()).map(|cell| plan.square(cell));
        let walls = squares.filter(|&square| level.is_wall(square) || is_walled(square));
        let left = |all: &[Square]| Vec::from_iter(all.iter().copied().filter(|&s| !is_walled(s)));
        Level::from_squares(walls, left(level.goals()), left(level.boxes()), level.worker()).ok()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Spare,
    Needed,
    /// The allowance ran out.
    NeedsMoreWork,
    /// One of the caller's limits was reached.
    AtLimit,
}
