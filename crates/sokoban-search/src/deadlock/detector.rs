//! The deadlock tests of one direction, run in order of cost.

use std::sync::{Mutex, OnceLock, PoisonError};

use super::corrals::Corrals;
use super::frozen_walls::FrozenWalls;
use super::patterns::{Pattern, Patterns};
use super::{Freeze, Pairs};
use crate::board::{Bits, Course, Dir, Sq, State};
use crate::budget::{Budget, Lease, Meter};
use crate::outcome::Limit;

/// What all threads know about deadlocks in one direction. Everything here was proved on the
/// unmodified level.
pub(crate) struct Knowledge<'a, const N: usize> {
    pub course: Course<'a, N>,
    pairs: OnceLock<Option<Pairs<N>>>,
    /// Every pattern learned, in order, for each thread to copy into its own trie.
    learned: Mutex<Vec<Pattern<N>>>,
    lease: Lease<'a>,
}

impl<'a, const N: usize> Knowledge<'a, N> {
    pub fn new(course: Course<'a, N>, budget: &'a Budget) -> Self {
        Self { course, pairs: OnceLock::new(), learned: Mutex::default(), lease: budget.lease() }
    }

    /// The boxes of the pattern learned last.
    pub fn last_pattern(&self) -> Option<Bits<N>> {
        let learned = self.learned.lock().unwrap_or_else(PoisonError::into_inner);
        learned.last().map(|pattern| pattern.boxes)
    }

    /// Builds the pair table, unless that was done. Easy levels never pay for it.
    pub fn build_pairs(&self, budget: &Budget, meter: &mut Meter) -> Result<(), Limit> {
        if self.pairs.get().is_none() {
            let lease = budget.lease();
            let pairs = match Pairs::new(&self.course, &lease, meter) {
                Err(Limit::Memory) => None,
                pairs => pairs?,
            };
            if pairs.is_some() && self.pairs.get().is_none() {
                self.lease.absorb(lease);
            }
            self.pairs.get_or_init(|| pairs);
        }
        Ok(())
    }
}

/// The tests that are cheap enough for every generated move.
pub(super) struct QuickTests<'a, const N: usize> {
    pub course: Course<'a, N>,
    freeze: Freeze<N>,
    pairs: Option<&'a Pairs<N>>,
    patterns: Patterns<N>,
}

impl<const N: usize> QuickTests<'_, N> {
    /// The position after one push or pull.
    #[inline]
    pub fn moved(&self, boxes: Bits<N>, from: Sq, dir: Dir) -> State<N> {
        let grid = self.course.board.grid;
        let to = grid.next(from, dir);
        State { boxes: boxes.moved(from, to), worker: grid.next(to, self.course.way.worker_side(dir)) }
    }

    #[inline]
    fn is_stuck(&self, state: &State<N>, moved: Sq) -> bool {
        self.pairs.is_some_and(|pairs| pairs.dead_partner(state.boxes, moved, state.worker).is_some())
            || self.freeze.is_dead_after(self.course.board, state.boxes, moved)
    }

    #[inline]
    pub fn is_dead_after(&self, state: &State<N>, moved: Sq, work: &mut u64) -> bool {
        self.is_stuck(state, moved) || self.patterns.matches(state, work)
    }
}

/// One thread's deadlock tests and caches for one direction.
pub(crate) struct Detector<'a, const N: usize> {
    knowledge: &'a Knowledge<'a, N>,
    quick: QuickTests<'a, N>,
    /// How many of the shared patterns are in this thread's trie.
    copied: usize,
    frozen_walls: Option<FrozenWalls<'a, N>>,
    corrals: Corrals<N>,
    lease: Lease<'a>,
}

impl<'a, const N: usize> Detector<'a, N> {
    pub fn new(knowledge: &'a Knowledge<'a, N>, budget: &'a Budget) -> Self {
        let course = knowledge.course;
        let freeze = Freeze::new(course.board, course.way, course.live, course.targets);
        Self {
            knowledge,
            quick: QuickTests { course, freeze, pairs: None, patterns: Patterns::default() },
            copied: 0,
            frozen_walls: None,
            corrals: Corrals::default(),
            lease: budget.lease(),
        }
    }

    /// The bytes in this thread's caches, which a new detector starts without.
    pub fn memory(&self) -> usize {
        self.lease.held()
    }

    pub fn freeze(&self) -> &Freeze<N> {
        &self.quick.freeze
    }

    pub fn pairs(&self) -> Option<&'a Pairs<N>> {
        self.quick.pairs
    }

    /// Takes in what any thread has added to the shared knowledge.
    pub fn catch_up(&mut self) -> Result<(), Limit> {
        self.quick.pairs = self.knowledge.pairs.get().and_then(Option::as_ref);
        let learned = self.knowledge.learned.lock().unwrap_or_else(PoisonError::into_inner);
        for pattern in &learned[self.copied..] {
            self.quick.patterns.insert(pattern, &self.lease)?;
            self.copied += 1;
        }
        Ok(())
    }

    /// The cheapest tests: whether the box just `moved` is frozen or one of a dead pair.
    #[inline]
    pub fn is_stuck(&self, state: &State<N>, moved: Sq) -> bool {
        self.quick.is_stuck(state, moved)
    }

    /// Runs the dearer tests. Returns the squares that boxes may still use, or `None` if the
    /// position is dead. `changed` holds the boxes that moved since a position that passed.
    pub fn examine(
        &mut self,
        (state, reach): (&State<N>, Bits<N>),
        changed: Bits<N>,
        meter: &mut Meter,
    ) -> Result<Option<Bits<N>>, Limit> {
        let course = &self.quick.course;
        let mut work = 100 + 40 * N as u64;
        let is_known = self.quick.patterns.matches(state, &mut work);
        meter.work(work)?;
        let frozen = self.quick.freeze.frozen(course.board, state.boxes);
        if is_known || !frozen.is_subset(course.targets) {
            return Ok(None);
        }
        let walls = self.frozen_walls.get_or_insert_with(|| FrozenWalls::new(course));
        let Some(live) = walls.live_squares(course, state, frozen, &self.lease, meter)? else {
            return Ok(None);
        };
        if tune!("CORRAL", 3) >> course.way as i64 & 1 == 0 { return Ok(Some(live & course.live)); }
        match self.corrals.find_dead(&self.quick, (state, reach), changed, (&self.lease, meter))? {
            Some(pattern) => self.learn(pattern).map(|()| None),
            None => Ok(Some(live & course.live)),
        }
    }

    /// The boxes to blame when `state`, with these `frozen` boxes, fails the matching test.
    pub fn unmatched_boxes(&self, state: &State<N>, frozen: Bits<N>) -> Bits<N> {
        let course = &self.quick.course;
        FrozenWalls::new(course).culprits(course, state.boxes, frozen)
    }

    fn learn(&mut self, pattern: Pattern<N>) -> Result<(), Limit> {
        let Knowledge { learned, lease, .. } = self.knowledge;
        lease.push(&mut learned.lock().unwrap_or_else(PoisonError::into_inner), pattern)?;
        self.catch_up()
    }
}
