//! Instructions that not every processor has: vectors, chosen at run time, and prefetching.
//!
//! A kernel is written once and compiled twice: for AVX2, and as a portable twin for the target's own
//! instructions, which are SSE2, NEON or WebAssembly's SIMD. The two must give the same result.
//!
//! The policy's sums are wide enough for AVX-512, and need an instruction that the compiler does not find
//! alone. So they are written with `fearless_simd`'s own vectors, and compiled for each [`vector_level`].

#[cfg(feature = "internals")]
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fearless_simd::Level;

#[cfg(feature = "internals")]
static IS_PORTABLE: AtomicBool = AtomicBool::new(false);

/// Makes every search in this process use the portable twins, or the best kernels again.
#[cfg(feature = "internals")]
pub fn set_portable(is_portable: bool) {
    IS_PORTABLE.store(is_portable, Relaxed);
}

/// The best instructions that this processor has.
#[inline(always)]
pub(crate) fn vector_level() -> Level {
    #[cfg(feature = "internals")]
    if IS_PORTABLE.load(Relaxed) {
        return Level::baseline();
    }
    Level::new()
}

/// Runs `kernel` with AVX2, POPCNT and BMI if there are any. Only code that is inlined into it gets
/// them, so mark the closure `#[inline(always)]`.
#[inline(always)]
pub fn vectorized<T>(kernel: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = vector_level().as_avx2() {
        return fearless_simd::Simd::vectorize(avx2, kernel);
    }
    portable(kernel)
}

/// Out of line, so that a caller holds neither copy.
#[inline(never)]
fn portable<T>(kernel: impl FnOnce() -> T) -> T {
    kernel()
}

/// [`vectorized`] for sets of `N` words. Two words fit in plain registers, and the operations on the
/// widest sets are not inlined, so neither would gain by a second copy.
#[inline(always)]
pub(crate) fn vectorized_for<const N: usize, T>(kernel: impl FnOnce() -> T) -> T {
    if const { N > 2 && N <= 16 } { vectorized(kernel) } else { kernel() }
}

/// Starts to fetch `address` into the cache. It need not be valid.
#[inline(always)]
#[allow(unsafe_code, unused_variables, reason = "only x86-64 has a stable prefetch")]
pub(crate) fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has SSE, and a prefetch neither reads for the program nor faults.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
}
