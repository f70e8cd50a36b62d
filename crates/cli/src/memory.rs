//! The address space, and keeping the allocator from wasting it.

pub use pushpeg::batch::STACK_BYTES as SEARCH_STACK_BYTES;

/// What glibc reserves for each arena but the first. For a moment it takes twice as much.
const ARENA_BYTES: u64 = 64 << 20;

/// The bytes that `ulimit -v` and `ulimit -d` allow. Both count what is reserved and never used.
#[cfg(unix)]
pub fn address_space() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    [Resource::As, Resource::Data].into_iter().filter_map(|limit| getrlimit(limit).current).min()
}

/// Other systems have no such limit.
#[cfg(not(unix))]
pub fn address_space() -> Option<u64> {
    None
}

/// How much of an address space of `bytes` may go to arenas.
pub fn arena_bytes(bytes: u64) -> u64 {
    bytes / 16 / ARENA_BYTES * ARENA_BYTES
}

/// Keeps malloc's arenas within [`arena_bytes`]. Call it before starting threads: glibc gives each
/// an arena of its own, and a few of those fill a small address space.
#[allow(unsafe_code)]
pub fn limit_arenas() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if let Some(bytes) = address_space() {
        let arenas = i32::try_from(1 + arena_bytes(bytes) / ARENA_BYTES).unwrap_or(i32::MAX);
        // SAFETY: `mallopt` takes no pointers, and any positive number of arenas is allowed.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, arenas) };
    }
}

/// Makes large blocks go back to the system as they are freed. Call it before starting threads.
///
/// Left alone, glibc learns to keep freed blocks of up to 32 MiB. The tables that a search has
/// outgrown then stay resident, and can take the process to twice its limit.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
pub fn return_large_blocks() {
    /// The smallest block that gets pages of its own. Easy levels need none, and so no system call.
    const LARGE_BLOCK_BYTES: i32 = 1 << 20;
    // SAFETY: `mallopt` takes no pointers, and these values are in its documented ranges.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, LARGE_BLOCK_BYTES);
        // The ratio that glibc keeps when it sets the two by itself.
        libc::mallopt(libc::M_TRIM_THRESHOLD, 2 * LARGE_BLOCK_BYTES);
    }
}

/// Other allocators return large blocks by themselves.
#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn return_large_blocks() {}
