//! The fewest pushes that would fill the goals if boxes could pass through each other.
//!
//! This is a flow of least cost over the squares, so unlike a matching it needs no table of
//! distances, and a box that is near its goal costs little time however large the board.

use crate::board::{Dir, FAR, PerSquare, ShortestPaths, SparseBoard, Sq};
use crate::moves::Push;
use crate::outcome::Limit;
use crate::runtime::{Meter, Rng, cost};

pub(crate) struct Flow {
    /// How many boxes are to be pushed off each square in each direction.
    pub counts: PerSquare<[u16; 4]>,
    /// No solution has fewer pushes. `None` if some box has no way, which proves that there is none.
    pub lower_bound: Option<u32>,
    /// In that case, boxes that can reach fewer goals than there are of them.
    pub crowd: Vec<Sq>,
}

impl Flow {
    /// Sends one of `boxes` at a time by the cheapest way to an empty goal, which may take back the
    /// pushes of others.
    pub async fn new(
        sparse: &SparseBoard,
        boxes: &[Sq],
        rng: &mut Rng,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Limit> {
        let grid = &sparse.grid;
        let (mut counts, mut wave) =
            (PerSquare::new(grid.len(), [0u16; 4]), ShortestPaths::new(grid));
        // No push raises this by more than one, and each push of the flow raises it by one.
        let mut height = PerSquare::new(grid.len(), 0i32);
        let mut is_hole = sparse.is_goal.clone();
        boxes.iter().for_each(|&square| is_hole[square] = false);
        let (mut strays, mut crowd) = (boxes.to_vec(), Vec::new());
        strays.retain(|&square| !sparse.is_goal[square]);
        while !strays.is_empty() {
            let stray = strays.swap_remove(rng.below(strays.len() as u32) as usize);
            let cost = |from: Sq, dir: Dir| {
                let to = grid.next(from, dir);
                let pushes = match counts[to][dir.opposite() as usize] {
                    0 => sparse.allows(from, dir).then_some(1)?,
                    _ => -1,
                };
                Some((pushes + height[from] - height[to]).clamp(0, u16::MAX.into()) as u16)
            };
            let hole = wave.spread(grid, [stray], cost, |square, _| is_hole[square]);
            meter.work(cost::WAVE_SQUARE.each(wave.take_visits()));
            meter.checkpoint().await?;
            let Some(hole) = hole else {
                if crowd.is_empty() {
                    crowd.extend(boxes.iter().filter(|&&square| wave.distance[square] != FAR));
                }
                continue;
            };
            for &square in &wave.seen {
                height[square] -=
                    i32::from(wave.distance[hole].saturating_sub(wave.distance[square]));
            }
            for (to, from) in wave.path(hole).zip(wave.path(hole).skip(1)) {
                let dir = Dir::ALL.into_iter().find(|&dir| grid.next(from, dir) == to);
                let dir = dir.expect("a path goes from neighbour to neighbour");
                match &mut counts[to][dir.opposite() as usize] {
                    0 => counts[from][dir as usize] += 1,
                    back => *back -= 1,
                }
            }
            is_hole[hole] = false;
        }
        let total = |squares: &[Sq]| squares.iter().map(|&at| i64::from(height[at])).sum::<i64>();
        let lower_bound = (total(&grid.goals) - total(boxes)).try_into().unwrap_or(0);
        Ok(Self { counts, lower_bound: crowd.is_empty().then_some(lower_bound), crowd })
    }

    pub fn leaves(&self, square: Sq) -> bool {
        self.counts[square] != [0; 4]
    }

    /// Whether the worker is to stand on `square` for some push.
    pub fn needs_worker(&self, sparse: &SparseBoard, square: Sq) -> bool {
        Dir::ALL.into_iter().any(|dir| self.counts[sparse.grid.next(square, dir)][dir as usize] > 0)
    }

    /// Notes a push that the flow need not have. If it has not, it is to be taken back.
    pub fn make_up_for(&mut self, sparse: &SparseBoard, Push { from, dir }: Push) {
        match &mut self.counts[from][dir as usize] {
            0 => self.counts[sparse.grid.next(from, dir)][dir.opposite() as usize] += 1,
            count => *count -= 1,
        }
    }

    pub fn take(&mut self, pushes: &[Push]) {
        pushes.iter().for_each(|push| self.counts[push.from][push.dir as usize] -= 1);
    }

    pub fn give_back(&mut self, pushes: &[Push]) {
        pushes.iter().for_each(|push| self.counts[push.from][push.dir as usize] += 1);
    }
}
