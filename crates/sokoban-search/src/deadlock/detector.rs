//! The deadlock tests of one direction, run in order of cost.

use super::cores::Cores;
use super::corrals::Corrals;
use super::frozen_walls::FrozenWalls;
use super::patterns::Patterns;
use super::quick::QuickTests;
use super::{DeadlockKind, Freeze, Pairs, SharedDeadlocks};
use crate::board::{Bits, Course, Sq, State, Way};
use crate::outcome::Limit;
use crate::runtime::{Boxed, Budget, Lease, Meter, cost};

/// The work that each position examined earns for searches of corrals, forward and backward, and
/// of cores. Pulls rarely trap boxes, so backward searches get less.
const CORRAL_INCOME: [i64; 2] = [850, 230];
const CORE_INCOME: i64 = 120;

/// A search that proves a deadlock is charged at this fraction.
const SUCCESS_DISCOUNT: i64 = 4;

/// Keeps a dear test to a share of the work, which grows while it succeeds.
#[derive(Default)]
struct Credit(i64);

impl Credit {
    /// Adds `income`, and returns whether the test may run.
    #[inline]
    fn earn(&mut self, income: i64) -> bool {
        self.0 += income;
        self.0 > 0
    }

    /// Pays for a run of the test.
    #[inline]
    fn pay(&mut self, work: u64, has_succeeded: bool) {
        self.0 -= work as i64 / if has_succeeded { SUCCESS_DISCOUNT } else { 1 };
    }
}

/// One thread's deadlock tests and caches for one direction.
pub(crate) struct Detector<'a, const N: usize> {
    shared: &'a SharedDeadlocks<N>,
    quick: QuickTests<'a, N>,
    /// The edition of the shared patterns that this thread's trie holds.
    edition: u32,
    frozen_walls: Option<FrozenWalls<'a, N>>,
    corrals: Corrals<N>,
    cores: Option<Cores<'a, N>>,
    corral_credit: Credit,
    core_credit: Credit,
    /// Holds the caches.
    lease: Lease,
    pattern_lease: Lease,
}

impl<'a, const N: usize> Detector<'a, N> {
    pub fn new(course: Course<'a, N>, shared: &'a SharedDeadlocks<N>, budget: &Budget) -> Self {
        Self {
            shared,
            quick: QuickTests::new(course),
            edition: 0,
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

    /// Takes in what any thread has added to the shared tables.
    pub fn catch_up(&mut self) -> Result<(), Limit> {
        self.copy_patterns(usize::MAX).map(drop)
    }

    /// As [`catch_up`](Self::catch_up), for a caller that must pause between parts. Returns whether
    /// it has caught up.
    pub fn catch_up_a_little(&mut self, meter: &mut Meter) -> Result<bool, Limit> {
        const PART: usize = 16;
        let copied = self.copy_patterns(PART)?;
        meter.work(cost::PATTERN_COPY.times(N, copied));
        Ok(copied < PART)
    }

    fn copy_patterns(&mut self, most: usize) -> Result<usize, Limit> {
        self.quick.pairs = self.shared.pairs();
        let learned = self.shared.learned();
        if std::mem::replace(&mut self.edition, learned.edition) != learned.edition {
            self.quick.patterns = Patterns::default();
            self.pattern_lease = self.pattern_lease.sibling();
        }
        let before = self.quick.patterns.len();
        for pattern in learned.patterns[before..].iter().take(most) {
            self.quick.patterns.insert(pattern, &self.pattern_lease)?;
        }
        Ok(self.quick.patterns.len() - before)
    }

    /// How many patterns a position that passes now has been tested against.
    pub fn known_patterns(&self) -> u32 {
        self.quick.patterns.len() as u32
    }

    /// The cheapest tests: whether the box just `moved` is frozen or one of a dead pair.
    #[inline]
    pub fn is_stuck(&self, state: &State<N>, moved: Sq) -> bool {
        self.quick.is_stuck(state, moved)
    }

    /// Runs the dearer tests. Returns the squares that boxes may still use, or why the
    /// position is dead. `changed` holds the boxes that moved since a position that passed.
    pub async fn examine(
        &mut self,
        position: (&State<N>, Bits<N>),
        changed: Bits<N>,
        meter: &mut Meter<'_>,
    ) -> Result<Result<Bits<N>, DeadlockKind>, Limit> {
        self.run_tests(position, changed, None, meter).await
    }

    /// As [`examine`](Self::examine). It is quicker if told the one box that has moved, and the
    /// [`known_patterns`](Self::known_patterns) when the position before passed.
    pub fn examine_since(
        &mut self,
        position: (&State<N>, Bits<N>),
        since: Option<(Sq, u32)>,
        meter: &mut Meter<'_>,
    ) -> impl Future<Output = Result<Result<Bits<N>, DeadlockKind>, Limit>> {
        let changed = since.map_or(position.0.boxes, |(moved, _)| Bits::single(moved));
        self.run_tests(position, changed, since, meter)
    }

    async fn run_tests(
        &mut self,
        (state, reach): (&State<N>, Bits<N>),
        changed: Bits<N>,
        since: Option<(Sq, u32)>,
        meter: &mut Meter<'_>,
    ) -> Result<Result<Bits<N>, DeadlockKind>, Limit> {
        let course = &self.quick.course;
        let mut work = cost::EXAMINATION.once(N);
        let patterns = &self.quick.patterns;
        let is_known = match since {
            Some((moved, known)) => patterns.matches_after(state, moved, known as usize, &mut work),
            None => patterns.matches(state, &mut work),
        };
        meter.work(work);
        if is_known {
            return Ok(Err(DeadlockKind::Trapped));
        }
        let frozen = self.quick.freeze.frozen(course.board, state.boxes);
        if !frozen.is_subset(course.targets) {
            return Ok(Err(DeadlockKind::Frozen));
        }
        let walls = self.frozen_walls.get_or_insert_with(|| FrozenWalls::new(course));
        let Some(live) = walls.live_squares(course, state, frozen, &self.lease, meter)? else {
            return Ok(Err(DeadlockKind::Unmatched));
        };
        let (tests, lease) = (&self.quick, &self.lease);
        let mut pattern = None;
        if self.corral_credit.earn(CORRAL_INCOME[course.way as usize]) {
            let before = meter.work_done();
            pattern =
                self.corrals.find_dead(tests, (state, reach), changed, (lease, meter)).await?;
            self.corral_credit.pay(meter.work_done() - before, pattern.is_some());
        }
        if pattern.is_none() && course.way == Way::Push && self.core_credit.earn(CORE_INCOME) {
            let (cores, before) =
                (self.cores.get_or_insert_with(|| Cores::new(tests)), meter.work_done());
            pattern = cores.find_dead(tests, state, (lease, meter)).boxed().await?;
            self.core_credit.pay(meter.work_done() - before, pattern.is_some());
        }
        let Some(pattern) = pattern else { return Ok(Ok(live & course.live)) };
        self.shared.learn(pattern, meter.budget())?;
        self.catch_up().map(|()| Err(DeadlockKind::Trapped))
    }

    /// Adds to the work that searches of corrals and cores may take.
    pub fn grant(&mut self, work: i64) {
        self.corral_credit.0 += work;
        self.core_credit.0 += work;
    }

    /// Names the boxes at fault in a position that fails the matching test: see
    /// [`FrozenWalls::blame`].
    pub async fn blame_unmatched(
        &mut self,
        frozen: Bits<N>,
        blamed: &mut Bits<N>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        let course = &self.quick.course;
        let walls = self.frozen_walls.get_or_insert_with(|| FrozenWalls::new(course));
        walls.blame(course, frozen, blamed, meter).await
    }
}
