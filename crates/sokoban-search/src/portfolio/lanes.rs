//! The lanes: what each one searches, when it joins, and how much of the work it gets.

use super::shared::Shared;
use crate::board::Way;
use crate::budget::Meter;
use crate::outcome::Limit;
use crate::plan::{PlanStyle, find_plan};
use crate::strategy::guided::{Explorer, Guide, Nearness, NearnessStyle, Packer, PackerStyle, Style};

/// About a millisecond of work.
const MS: u64 = 1_000_000;

#[derive(Clone, Copy)]
enum Kind {
    Sprint,
    Packing,
    Greedy(Way),
}

pub(super) struct Recipe {
    pub name: &'static str,
    kind: Kind,
    /// The work that other lanes do before this one joins.
    pub delay: u64,
    share: u64,
    /// Whether attempts differ, so that a second copy of the lane is of use.
    pub varies: bool,
}

pub(super) const LANES: &[Recipe] = &[
    Recipe { name: "sprint", kind: Kind::Sprint, delay: 0, share: 4, varies: false },
    Recipe { name: "packing", kind: Kind::Packing, delay: 2 * MS, share: 8, varies: true },
    Recipe { name: "backward", kind: Kind::Greedy(Way::Pull), delay: MS / 2, share: 4, varies: false },
    Recipe { name: "forward", kind: Kind::Greedy(Way::Push), delay: 2 * MS, share: 4, varies: false },
];

impl Recipe {
    pub fn share(&self) -> u64 { self.share }

    /// Prepares an attempt. Returns it with the work that it may take.
    pub fn begin<'s, const N: usize>(
        &self,
        shared: &Shared<'s, '_, N>,
        attempt: u32,
        meter: &mut Meter,
    ) -> Result<(Explorer<'s, N>, u64), Limit> {
        let (board, lease) = (shared.board, shared.budget.lease());
        let way = match self.kind {
            Kind::Sprint | Kind::Packing => Way::Push,
            Kind::Greedy(way) => way,
        };
        let knowledge = shared.knowledge(way);
        let course = knowledge.course;
        if !matches!(self.kind, Kind::Sprint) {
            knowledge.build_pairs(shared.budget, meter)?;
        }
        let (guide, style, allowance): (Box<dyn Guide<N>>, _, _) = match self.kind {
            Kind::Sprint => {
                let style = NearnessStyle { has_cells: false, penalties: [0; 3], exact: false };
                let guide = Nearness::new(board, (way, course.targets), style, &lease, meter)?;
                (Box::new(guide), Style { range: 1, weighted: false, thorough: false, stored_moves: 99 }, u64::MAX)
            }
            Kind::Greedy(_) => {
                let penalties = [tune!("PR", 4) as u32, tune!("PL", 0) as u32, tune!("PB", 0) as u32];
                let style = NearnessStyle { has_cells: tune!("GC", 0) == 1, penalties, exact: tune!("GX", 0) == 1 };
                let guide = Nearness::new(board, (way, course.targets), style, &lease, meter)?;
                (Box::new(guide), Style { range: tune!("GR", 1) as u16, weighted: tune!("GW", 0) == 1, thorough: tune!("GT", 1) == 1, stored_moves: 16 }, u64::MAX)
            }
            Kind::Packing => {
                let survey = shared.survey(meter)?;
                let plan = PlanStyle { supply_percent: tune!("SUP", 50) as u32, layered: tune!("LAY", 0) == 1, effort: tune!("EFF", 2000) as usize, seed: attempt.into() };
                let order = find_plan(&shared.knowledge(Way::Pull).course, survey, &plan, &lease, meter)?;
                let style = PackerStyle { prefers_far: tune!("FAR", 1) == 1, seed: attempt.into() };
                let guide = Packer::new(board, survey, order, style);
                (Box::new(guide), Style { range: u16::MAX, weighted: true, thorough: true, stored_moves: tune!("SM", 4) as usize }, tune!("ALLOW", 10000) as u64 * MS)
            }
        };
        Ok((Explorer::new(course, guide, style, lease), allowance))
    }
}
