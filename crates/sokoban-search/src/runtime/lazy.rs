//! A table that is built once, on demand, a slice at a time.

use std::sync::{Arc, Mutex, OnceLock};

use super::{Budget, Coroutine, Lease, Memory, Meter, Task, lock};
use crate::outcome::Limit;

/// The work that goes into a table between two checkpoints of the search that wants it.
const SLICE: u64 = 100_000;

/// A function that builds a table from an input, with memory from a lease.
pub(crate) type Build<I, T> =
    for<'a, 'b> fn(&'a I, &'a Lease, &'a mut Meter<'b>) -> Task<'a, Result<T, Limit>>;

type Builder<T> = Coroutine<'static, Result<(T, Lease), Limit>>;

/// The half-built table is kept here too, so whoever wants it next goes on where the last left
/// off, be that another thread or a later search. No one ever waits for a paused builder.
pub(crate) struct Lazy<T> {
    built: OnceLock<(T, Lease)>,
    builder: Mutex<Option<Builder<T>>>,
    memory: Arc<Memory>,
}

impl<T: Send + Sync + 'static> Lazy<T> {
    /// A table that will take its bytes from `memory`.
    pub fn new(memory: &Arc<Memory>) -> Self {
        Self { built: OnceLock::new(), builder: Mutex::new(None), memory: Arc::clone(memory) }
    }

    /// The table, if it is ready.
    #[inline]
    pub fn get(&self) -> Option<&T> {
        self.built.get().map(|(table, _)| table)
    }

    /// The table. What is left of building it is charged to `meter`.
    pub async fn get_or_build<I: Clone + Send + Sync + 'static>(
        &self,
        input: I,
        build: Build<I, T>,
        meter: &mut Meter<'_>,
    ) -> Result<&T, Limit> {
        loop {
            if let Some(table) = self.get() {
                return Ok(table);
            }
            meter.checkpoint().await?;
            let start = || self.start(input.clone(), build);
            meter.budget().grow_tables(&self.memory, || self.advance(&start, meter))??;
        }
    }

    fn start<I: Send + Sync + 'static>(&self, input: I, build: Build<I, T>) -> Builder<T> {
        Coroutine::new(Arc::new(Budget::on(Arc::clone(&self.memory))), |budget| {
            Box::pin(async move {
                let lease = budget.lease();
                let table = build(&input, &lease, &mut budget.meter()).await?;
                Ok((table, lease))
            })
        })
    }

    fn advance(&self, start: &dyn Fn() -> Builder<T>, meter: &mut Meter) -> Result<(), Limit> {
        let mut slot = lock(&self.builder);
        if self.get().is_some() {
            return Ok(());
        }
        let mut builder = slot.take().unwrap_or_else(start);
        let before = builder.work();
        let result = builder.advance(SLICE);
        meter.work(builder.work() - before);
        match result {
            None => *slot = Some(builder),
            Some(built) => drop(self.built.set(built?)),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Options;
    use crate::runtime::{complete, resume};

    fn build<'a>(
        &len: &usize,
        lease: &'a Lease,
        meter: &'a mut Meter,
    ) -> Task<'a, Result<Vec<u8>, Limit>> {
        Box::pin(async move {
            let table = lease.filled(len, 7)?;
            for _ in 0..10 {
                meter.work(SLICE);
                meter.checkpoint().await?;
            }
            Ok(table)
        })
    }

    #[test]
    fn a_later_search_finishes_what_an_abandoned_one_began() {
        let lazy = Lazy::new(&Memory::new(usize::MAX));
        let [first, second] = [(); 2].map(|()| Budget::unlimited());
        first.allow(3 * SLICE);
        assert!(
            resume(std::pin::pin!(lazy.get_or_build(100, build, &mut first.meter()))).is_none()
        );
        assert_eq!(
            complete(lazy.get_or_build(100, build, &mut second.meter())).unwrap().len(),
            100
        );
        assert_eq!((first.work(), second.work()), (3 * SLICE, 7 * SLICE));
        assert_eq!(second.memory().used(), 100);
    }

    #[test]
    fn a_table_that_does_not_fit_one_budget_is_built_by_a_larger() {
        let lazy = Lazy::new(&Memory::new(usize::MAX));
        for (limit, expected) in [(99, Err(Limit::Memory)), (100, Ok(100))] {
            let budget = Budget::new(&Options { memory_limit: Some(limit), ..Options::default() });
            let built = complete(lazy.get_or_build(100, build, &mut budget.meter())).map(Vec::len);
            assert_eq!(built, expected);
        }
    }
}
