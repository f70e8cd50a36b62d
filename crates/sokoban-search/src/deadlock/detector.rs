//! The deadlock tests of one direction, run in order of cost.

use super::cores::Cores;
use super::corrals::Corrals;
use super::frozen_walls::FrozenWalls;
use super::patterns::Pattern;
use super::quick::QuickTests;
use super::{Freeze, Pairs, SharedDeadlocks};
use crate::board::{Bits, Sq, State, Way};
use crate::budget::{Budget, Lease, Meter};
use crate::outcome::Limit;

/// The work that each position examined earns for searches of corrals, forward and backward, and
/// of cores. Pulls rarely trap boxes, so backward searches get less.
const CORRAL_INCOME: [i64; 2] = [1500, 400];
const CORE_INCOME: i64 = 200;

/// A search that proves a deadlock is charged at this fraction.
const SUCCESS_DISCOUNT: i64 = 4;

/// Keeps a dear test to a share of the work, which grows while it succeeds.
#[derive(Default)]
struct Credit(i64);

impl Credit {
    /// Adds `income`, and runs `test` unless in debt.
    #[inline]
    fn spend<T>(
        &mut self,
        income: i64,
        meter: &mut Meter,
        test: impl FnOnce(&mut Meter) -> Result<Option<T>, Limit>,
    ) -> Result<Option<T>, Limit> {
        self.0 += income;
        if self.0 <= 0 {
            return Ok(None);
        }
        let before = meter.work_done();
        let found = test(meter)?;
        let spent = (meter.work_done() - before) as i64;
        self.0 -= if found.is_some() { spent / SUCCESS_DISCOUNT } else { spent };
        Ok(found)
    }
}

/// One thread's deadlock tests and caches for one direction.
pub(crate) struct Detector<'a, const N: usize> {
    knowledge: &'a SharedDeadlocks<'a, N>,
    quick: QuickTests<'a, N>,
    /// How many of the shared patterns are in this thread's trie.
    copied: usize,
    frozen_walls: Option<FrozenWalls<'a, N>>,
    corrals: Corrals<N>,
    cores: Option<Cores<'a, N>>,
    corral_credit: Credit,
    core_credit: Credit,
    /// Holds the caches.
    lease: Lease<'a>,
    pattern_lease: Lease<'a>,
}

impl<'a, const N: usize> Detector<'a, N> {
    pub fn new(knowledge: &'a SharedDeadlocks<'a, N>, budget: &'a Budget) -> Self {
        Self {
            knowledge,
            quick: QuickTests::new(knowledge.course),
            copied: 0,
            frozen_walls: None,
            corrals: Corrals::default(),
            cores: None,
            core_credit: Credit::default(),
            corral_credit: Credit::default(),
            pattern_lease: budget.lease(),
            lease: budget.lease(),
        }
    }

    /// Empties the caches if they hold more than `bytes`. They refill quickly, and the patterns
    /// that they led to are kept.
    pub fn trim_caches(&mut self, bytes: usize) {
        if self.lease.held() > bytes {
            (self.frozen_walls, self.corrals, self.cores) = (None, Corrals::default(), None);
            self.lease = self.lease.sibling();
        }
    }

    pub fn freeze(&self) -> &Freeze<N> {
        &self.quick.freeze
    }

    pub fn pairs(&self) -> Option<&'a Pairs<N>> {
        self.quick.pairs
    }

    /// Takes in what any thread has added to the shared knowledge.
    pub fn catch_up(&mut self) -> Result<(), Limit> {
        self.quick.pairs = self.knowledge.pairs();
        for pattern in &self.knowledge.learned()[self.copied..] {
            self.quick.patterns.insert(pattern, &self.pattern_lease)?;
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
        let (tests, lease) = (&self.quick, &self.lease);
        let mut pattern =
            self.corral_credit.spend(CORRAL_INCOME[course.way as usize], meter, |meter| {
                self.corrals.find_dead(tests, (state, reach), changed, (lease, meter))
            })?;
        if pattern.is_none() && course.way == Way::Push {
            pattern = self.core_credit.spend(CORE_INCOME, meter, |meter| {
                self.cores.get_or_insert_with(|| Cores::new(tests)).find_dead(
                    tests,
                    state,
                    (lease, meter),
                )
            })?;
        }
        match pattern {
            Some(pattern) => self.learn(pattern).map(|()| None),
            None => Ok(Some(live & course.live)),
        }
    }

    /// Adds to the work that searches of corrals and cores may take.
    pub fn grant(&mut self, work: i64) {
        self.corral_credit.0 += work;
        self.core_credit.0 += work;
    }

    /// The boxes to blame when `state`, with these `frozen` boxes, fails the matching test.
    pub fn unmatched_boxes(&self, state: &State<N>, frozen: Bits<N>) -> Bits<N> {
        let course = &self.quick.course;
        FrozenWalls::new(course).culprits(course, state.boxes, frozen)
    }

    fn learn(&mut self, pattern: Pattern<N>) -> Result<(), Limit> {
        self.knowledge.learn(pattern)?;
        self.catch_up()
    }
}
