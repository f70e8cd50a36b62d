//! All that is worked out about one level, for every search of it to use.

use std::sync::{Arc, OnceLock};

use crate::board::{Bits, Board, Course, Distances, Grid, LoneBox, Way};
use crate::bound::Potential;
use crate::deadlock::{Detector, SharedDeadlocks};
use crate::outcome::Limit;
use crate::runtime::{Budget, Lazy, Memory, Meter};

/// Each table is built when it is first needed. The arrays are indexed by [`Way`].
///
/// What pushes can do depends only on the walls and goals, so it holds from any start. What pulls
/// can do depends on the start, where they must end.
pub(crate) struct Tables<const N: usize> {
    pub board: Arc<Board<N>>,
    pub memory: Arc<Memory>,
    deadlocks: [Arc<SharedDeadlocks<N>>; 2],
    distances: [Arc<Lazy<Distances<N>>>; 2],
    lone_box: Arc<Lazy<LoneBox<N>>>,
    live_backward: OnceLock<Bits<N>>,
    potential: Lazy<Potential>,
}

impl<const N: usize> Tables<N> {
    pub fn new(grid: &Grid) -> Self {
        Self::empty(grid, Memory::new(usize::MAX))
    }

    fn empty(grid: &Grid, memory: Arc<Memory>) -> Self {
        Self {
            board: Arc::new(Board::new(grid)),
            deadlocks: [(); 2].map(|()| Arc::new(SharedDeadlocks::new(&memory))),
            distances: [(); 2].map(|()| Arc::new(Lazy::new(&memory))),
            lone_box: Arc::new(Lazy::new(&memory)),
            live_backward: OnceLock::new(),
            potential: Lazy::new(&memory),
            memory,
        }
    }

    /// The tables for `grid`, which has the same walls and goals but another start. They share
    /// with these all that does not depend on the start.
    pub fn with_start(&self, grid: &Grid) -> Self {
        const FORWARD: usize = Way::Push as usize;
        let mut tables = Self::empty(grid, Arc::clone(&self.memory));
        tables.deadlocks[FORWARD] = Arc::clone(&self.deadlocks[FORWARD]);
        tables.distances[FORWARD] = Arc::clone(&self.distances[FORWARD]);
        tables.lone_box = Arc::clone(&self.lone_box);
        tables
    }

    pub fn course(&self, way: Way) -> Course<'_, N> {
        let board = &*self.board;
        match way {
            Way::Push => Course::new(board, way),
            Way::Pull => {
                let live = *self.live_backward.get_or_init(|| Course::new(board, way).live);
                Course { board, way, targets: board.start.boxes, live }
            }
        }
    }

    pub fn deadlocks(&self, way: Way) -> &SharedDeadlocks<N> {
        &self.deadlocks[way as usize]
    }

    /// Deadlock tests for one thread, with caches that `budget` pays for.
    pub fn detector(&self, way: Way, budget: &Budget) -> Detector<'_, N> {
        Detector::new(self.course(way), self.deadlocks(way), budget)
    }

    /// See [`SharedDeadlocks::build_pairs`].
    pub async fn build_pairs(&self, way: Way, meter: &mut Meter<'_>) -> Result<(), Limit> {
        self.deadlocks(way).build_pairs(&self.board, way, meter).await
    }

    /// The distances to the targets of a search that goes `way`.
    pub async fn distances(&self, way: Way, meter: &mut Meter<'_>) -> Result<&Distances<N>, Limit> {
        let table = self.distances[way as usize].get_or_build(
            (Arc::clone(&self.board), way, self.course(way).targets),
            |(board, way, targets), lease, meter| {
                Box::pin(Distances::new(board, *way, *targets, lease, meter))
            },
            meter,
        );
        table.await
    }

    pub async fn lone_box(&self, meter: &mut Meter<'_>) -> Result<&LoneBox<N>, Limit> {
        let table = self.lone_box.get_or_build(
            Arc::clone(&self.board),
            |board, lease, meter| Box::pin(LoneBox::new(board, lease, meter)),
            meter,
        );
        table.await
    }

    /// The potential, and the distances that it was made from.
    pub async fn potential(
        &self,
        meter: &mut Meter<'_>,
    ) -> Result<(&Potential, &Distances<N>), Limit> {
        let distances = self.distances(Way::Push, meter).await?;
        let potential = self.potential.get_or_build(
            (Arc::clone(&self.board), Arc::clone(&self.distances[Way::Push as usize])),
            |(board, distances), _, meter| {
                let distances = distances.get().expect("the distances were built first");
                Box::pin(Potential::new(board, distances, meter))
            },
            meter,
        );
        Ok((potential.await?, distances))
    }
}
