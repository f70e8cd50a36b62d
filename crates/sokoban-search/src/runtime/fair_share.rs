//! Sharing the work among jobs that take turns, by stride scheduling.

/// The work that a job has had for each unit of its share. Of several jobs, the one with the least
/// goes next. Work is counted, not timed, so one thread always takes the turns in the same order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct FairShare(u64);

impl FairShare {
    /// A job that waits until the others have had this much `work` for each unit of their shares.
    pub const fn after(work: u64) -> Self {
        Self(work)
    }

    /// Charges `work` to a job with this `share`, which may differ from one turn to the next.
    pub fn charge(&mut self, work: u64, share: u64) {
        self.0 += work.div_ceil(share.max(1));
    }
}
