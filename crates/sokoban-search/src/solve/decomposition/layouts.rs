//! The layouts from which a part is known to be solvable, were it alone on the board.

use super::survey::{Ground, Survey};
use super::trail::{beside, play};
use crate::board::{Sq, Way};
use crate::moves::Push;
use crate::outcome::Limit;
use crate::runtime::{Lease, Meter, cost, mix_words};
use crate::store::{Arena, Key};

/// What a box on `square` adds to the hash of a layout.
pub(super) fn key(square: Sq) -> u64 {
    mix_words(u64::from(square), &[])
}

pub(super) fn hash(boxes: &[Sq]) -> u64 {
    boxes.iter().fold(0, |hash, &square| hash ^ key(square))
}

/// The hash of a layout, with a square or the number of a part.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Tagged(pub u64, pub usize);

impl Key for Tagged {
    fn hash(&self) -> u64 {
        mix_words(self.0, &[self.1 as u64])
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Known {
    /// By [`Way`]: the part's pushes from here to its goals, and about its pulls to its start.
    pub to_go: [u32; 2],
    /// The pushes from here back to a plan.
    pub detour: u32,
}

/// A position of one part.
struct Layout {
    boxes: Vec<Sq>,
    worker: Sq,
    known: Known,
}

pub(super) struct Layouts {
    set: Arena<Tagged>,
    known: Vec<Known>,
    pub lease: Lease,
}

impl Layouts {
    pub fn new(lease: Lease) -> Self {
        Self { set: Arena::default(), known: Vec::new(), lease }
    }

    pub fn get(&self, part: usize, hash: u64) -> Option<Known> {
        Some(self.known[self.set.find(&Tagged(hash, part))? as usize])
    }

    /// Adds the layouts that a part's `boxes` go through in `plan`, which may move other parts too.
    /// Adds up to `detours` more, the nearest by pulls, which let the part stand aside for a while.
    pub async fn learn(
        &mut self,
        ground: &dyn Ground,
        (part, boxes): (usize, &[Sq]),
        plan: &[Push],
        detours: usize,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        let (grid, lease) = (ground.grid(), self.lease.sibling());
        let bytes = size_of::<Layout>() + size_of_val(boxes);
        lease.claim((plan.len() + 4 * boxes.len()) * bytes)?;
        let mut queue = self.along(ground, (part, boxes), plan);
        let (mut seen, mut survey) = (Arena::default(), Survey::default());
        let (most, mut head) = (queue.len() + detours, 0);
        while let Some(&Layout { ref boxes, worker, known }) = queue.get(head) {
            let (boxes, hash) = (boxes.clone(), hash(boxes));
            head += 1;
            ground.survey(&boxes, worker, &mut survey, meter);
            meter.work(cost::PART_LAYOUT.each(1));
            meter.checkpoint().await?;
            self.insert(Tagged(hash, part), known)?;
            if queue.len() >= most || !seen.insert(&Tagged(hash, survey.corner.index()), &lease)?.1
            {
                continue;
            }
            let known = Known { to_go: known.to_go.map(|n| n + 1), detour: known.detour + 1 };
            for pull in survey.moves(grid, Way::Pull, &boxes) {
                lease.claim(bytes)?;
                let mut boxes = boxes.clone();
                play(grid, &mut boxes, pull);
                let worker = grid.next(grid.next(pull.from, pull.dir), pull.dir);
                queue.push(Layout { boxes, worker, known });
            }
        }
        Ok(())
    }

    /// The position before each of a part's pushes, and its last with the worker on every side.
    fn along(
        &self,
        ground: &dyn Ground,
        (part, start): (usize, &[Sq]),
        plan: &[Push],
    ) -> Vec<Layout> {
        let (grid, mut boxes, mut layouts) = (ground.grid(), start.to_vec(), Vec::new());
        let known = Known::default();
        for &push in plan.iter() {
            if boxes.contains(&push.from) {
                let worker = grid.next(push.from, push.dir.opposite());
                layouts.push(Layout { boxes: boxes.clone(), worker, known });
                play(grid, &mut boxes, push);
            }
        }
        let pushes = layouts.len() as u32;
        for worker in beside(grid, &boxes) {
            layouts.push(Layout { boxes: boxes.clone(), worker, known });
        }
        let to_go = |boxes, way: Way| {
            self.get(part, hash(boxes)).map_or(0, |known| known.to_go[way as usize])
        };
        let (before, after) = (to_go(start, Way::Pull), to_go(&boxes, Way::Push));
        for (made, layout) in (0..).zip(&mut layouts) {
            let made = pushes.min(made);
            layout.known.to_go = [after + pushes - made, before + made];
        }
        layouts
    }

    fn insert(&mut self, entry: Tagged, new: Known) -> Result<(), Limit> {
        let (number, _) = self.set.insert(&entry, &self.lease)?;
        match self.known.get_mut(number as usize) {
            Some(old) => {
                old.to_go = [0, 1].map(|way| old.to_go[way].min(new.to_go[way]));
                old.detour = old.detour.min(new.detour);
            }
            None => self.lease.push(&mut self.known, new)?,
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Board, Dir};
    use crate::runtime::{Budget, complete};
    use crate::testing::grid;

    #[test]
    fn a_plan_and_what_leads_back_to_it_are_known() {
        let grid = grid("########\n#@  $ .#\n########");
        let (board, budget) = (Board::<2>::new(&grid), Budget::unlimited());
        let start = grid.boxes[0];
        let at = |offset| Sq::new(start.index().wrapping_add_signed(offset));
        let plan = [start, at(1)].map(|from| Push { from, dir: Dir::Right });
        let mut layouts = Layouts::new(budget.lease());
        complete(layouts.learn(&board, (0, &[start]), &plan, 99, &mut budget.meter())).unwrap();
        let known = |part, square| layouts.get(part, key(square)).map(|k| (k.to_go, k.detour));
        assert_eq!(known(0, start), Some(([2, 0], 0)));
        assert_eq!(known(0, at(2)), Some(([0, 2], 0)));
        assert_eq!(known(0, at(-2)), Some(([4, 2], 2)));
        assert_eq!((known(0, at(-3)), known(1, start)), (None, None));
    }
}
