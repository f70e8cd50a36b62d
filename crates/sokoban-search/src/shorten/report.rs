//! What comes of a pass or a rival, or of one on each thread.

use crate::moves::Solution;
use crate::outcome::Limit;
use crate::runtime::{Boxed, Task, side_by_side};

pub(super) struct Report {
    /// These are whole even if a limit has ended the work.
    pub found: Vec<Solution>,
    /// That of the busiest thread.
    pub work: u64,
    pub ended: Result<(), Limit>,
}

impl Report {
    /// Runs `tasks` side by side.
    pub async fn of_all(tasks: Vec<Task<'_, Report>>) -> Report {
        let mut all = Report { found: Vec::new(), work: 0, ended: Ok(()) };
        for report in side_by_side(tasks).boxed().await {
            (all.work, all.ended) = (all.work.max(report.work), all.ended.and(report.ended));
            all.found.extend(report.found);
        }
        all
    }
}
