//! Computations that can be paused, kept and nested.
//!
//! Whatever can run for long is an `async fn` that awaits [`Meter::checkpoint`] as it goes. There
//! is no executor and no I/O: `async` serves only to have the compiler turn the code, with all its
//! borrows, into a value that can be put aside. Where it pauses never changes what it computes.

use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use super::{Budget, Meter};

/// A computation that pauses at its checkpoints, with its type erased.
pub(crate) type Task<'a, T> = Pin<Box<dyn Future<Output = T> + Send + 'a>>;

/// Gives a future a function of its own.
pub(crate) trait Boxed: Future + Send + Sized {
    /// Otherwise the compiler inlines each awaited future into its caller and optimizes it again,
    /// at every depth and width. Use it on all but the hottest paths.
    #[inline(never)]
    fn boxed<'a>(self) -> Task<'a, Self::Output>
    where
        Self: 'a,
    {
        Box::pin(self)
    }
}

impl<F: Future + Send> Boxed for F {}

/// Runs `future` until it pauses or ends.
pub(crate) fn resume<F: Future + ?Sized>(future: Pin<&mut F>) -> Option<F::Output> {
    match future.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(output) => Some(output),
        Poll::Pending => None,
    }
}

/// Runs `future` to its end, through any pauses.
#[cfg(any(test, feature = "internals"))]
pub(crate) fn complete<F: Future>(future: F) -> F::Output {
    let mut future = std::pin::pin!(future);
    loop {
        if let Some(output) = resume(future.as_mut()) {
            return output;
        }
    }
}

/// Pauses once, whatever the budget says.
pub(crate) async fn pause() {
    let mut is_first = true;
    let poll = |_: &mut Context| match std::mem::take(&mut is_first) {
        true => Poll::Pending,
        false => Poll::Ready(()),
    };
    std::future::poll_fn(poll).await
}

/// A task together with the budget that tells it when to pause. Once it has given its result it
/// must not be advanced again.
pub(crate) struct Coroutine<'a, T> {
    budget: Arc<Budget>,
    task: Task<'a, T>,
}

impl<'a, T> Coroutine<'a, T> {
    pub fn new(budget: Arc<Budget>, start: impl FnOnce(Arc<Budget>) -> Task<'a, T>) -> Self {
        Self { task: start(Arc::clone(&budget)), budget }
    }

    /// The work done so far.
    pub fn work(&self) -> u64 {
        self.budget.work()
    }

    /// Does about `work` more.
    pub fn advance(&mut self, work: u64) -> Option<T> {
        self.budget.allow(work);
        resume(self.task.as_mut())
    }

    /// Does about `work` more inside another task, at the expense of that one's `meter`, and
    /// pauses whenever that one must. The budget must be [nested](Budget::nested) in the meter's.
    pub async fn advance_within(&mut self, work: u64, meter: &mut Meter<'_>) -> Option<T> {
        let end = self.work().saturating_add(work);
        while self.work() < end {
            // A stop reaches the nested task too, which then winds up and gives its own result.
            let is_stopped = meter.checkpoint_now().await.is_err();
            let before = self.work();
            let left = if is_stopped { u64::MAX } else { meter.budget().work_left() };
            let result = self.advance(left.min(end - before));
            meter.work(self.work() - before);
            if result.is_some() {
                return result;
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::outcome::Limit;

    /// Works in steps of 100,000 until it has done `steps` or is stopped.
    fn counter(budget: Budget, steps: u64) -> Coroutine<'static, Result<u64, Limit>> {
        Coroutine::new(Arc::new(budget), |budget| {
            Box::pin(async move {
                let mut meter = budget.meter();
                for _ in 0..steps {
                    meter.work(100_000);
                    meter.checkpoint().await?;
                }
                Ok(meter.work_done())
            })
        })
    }

    #[test]
    fn a_nested_task_pauses_in_the_same_place_however_the_outer_one_is_sliced() {
        for slice in [1, 250_000, u64::MAX] {
            let mut outer = Coroutine::new(Arc::new(Budget::unlimited()), |budget| {
                Box::pin(async move {
                    let (mut inner, mut meter) = (counter(budget.nested(), 20), budget.meter());
                    let first = inner.advance_within(750_000, &mut meter).await;
                    let paused_at = inner.work();
                    (first, paused_at, inner.advance_within(u64::MAX, &mut meter).await)
                })
            });
            let result = std::iter::repeat_with(|| outer.advance(slice)).flatten().next();
            assert_eq!(result, Some((None, 800_000, Some(Ok(2_000_000)))));
            assert_eq!(outer.work(), 2_000_000);
        }
    }

    #[test]
    fn a_stop_ends_a_paused_task() {
        let budget = Budget::unlimited();
        let mut task = counter(budget.nested(), 20);
        assert_eq!((task.advance(300_000), task.work()), (None, 300_000));
        budget.stop(Limit::Time);
        assert_eq!(task.advance(0), Some(Err(Limit::Time)));
    }
}
