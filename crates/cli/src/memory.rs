//! How much memory there is, and giving back what a search has freed.

use std::fs;
use std::path::Path;

/// The stack of a thread that searches: the same as a main thread's, where a library's user searches.
pub const SEARCH_STACK_BYTES: usize = 8 << 20;
/// What to assume where the system will not say.
const FALLBACK_BYTES: u64 = 4 << 30;

/// The default memory limit: half of what the machine, the container and `ulimit -v` all allow.
pub fn default_limit() -> usize {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    let machine =
        Some(system.available_memory()).filter(|&bytes| bytes > 0).unwrap_or(FALLBACK_BYTES);
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let caps = [cgroup_limit(Path::new("/sys/fs/cgroup"), &groups), address_space_limit()];
    usize::try_from(caps.into_iter().flatten().fold(machine, u64::min) / 2)
        .unwrap_or(usize::MAX / 2)
}

/// The tightest limit on our control group or any above it. Containers limit the root that they
/// see, but Slurm and systemd limit a group further down, which `sysinfo` does not look at.
fn cgroup_limit(root: &Path, groups: &str) -> Option<u64> {
    let limit_of = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (base, file) = match controllers {
            "" => (root.to_owned(), "memory.max"),
            _ if controllers.split(',').any(|name| name == "memory") => {
                (root.join("memory"), "memory.limit_in_bytes")
            }
            _ => return None,
        };
        let read = |group: &Path| {
            fs::read_to_string(base.join(group).join(file)).ok()?.trim().parse::<u64>().ok()
        };
        Path::new(group.trim_start_matches('/')).ancestors().filter_map(read).min()
    };
    groups.lines().filter_map(limit_of).min()
}

#[cfg(unix)]
fn address_space_limit() -> Option<u64> {
    rustix::process::getrlimit(rustix::process::Resource::As).current
}

#[cfg(not(unix))]
fn address_space_limit() -> Option<u64> {
    None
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_control_group_counts() {
        let root = tempfile::tempdir().unwrap();
        for (path, limit) in [
            ("memory.max", "9000\n"),
            ("job/memory.max", "5000\n"),
            ("job/step/memory.max", "max\n"),
            ("memory/memory.limit_in_bytes", "7000\n"),
        ] {
            let path = root.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, limit).unwrap();
        }
        assert_eq!(cgroup_limit(root.path(), "0::/job/step\n"), Some(5000));
        assert_eq!(cgroup_limit(root.path(), "0::/\n"), Some(9000));
        assert_eq!(cgroup_limit(root.path(), "5:cpu:/job\n4:memory:/docker/abc\n"), Some(7000));
        assert_eq!(cgroup_limit(root.path(), ""), None);
    }
}
