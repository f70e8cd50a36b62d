//! How many threads and how much memory this process may use: what the machine has, less what a
//! control group, Slurm or `ulimit` withholds.

use std::fs;
use std::path::Path;

use crate::memory::{self, SEARCH_STACK_BYTES};

/// What to assume where the system will not say.
const FALLBACK_BYTES: u64 = 4 << 30;
/// The address space of the program itself, with its libraries and its main stack.
const PROGRAM_BYTES: u64 = 32 << 20;

/// The default number of threads: every core, or Slurm's allocation if that is less.
pub fn default_threads() -> usize {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    slurm_cpus(&variable).map_or(cores, |cpus| cores.min(narrow(cpus)))
}

/// The default memory limit: half of the least that anything allows.
pub fn default_memory() -> usize {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    let machine =
        Some(system.available_memory()).filter(|&bytes| bytes > 0).unwrap_or(FALLBACK_BYTES);
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let caps = [
        cgroup_limit(Path::new("/sys/fs/cgroup"), &groups),
        slurm_limit(variable),
        memory::address_space(),
    ];
    narrow(caps.into_iter().flatten().fold(machine, u64::min)) / 2
}

/// The most threads whose stacks fit in a quarter of the address space.
pub fn most_threads() -> usize {
    memory::address_space().map_or(usize::MAX, |bytes| {
        (narrow(bytes.saturating_sub(PROGRAM_BYTES)) / 4 / SEARCH_STACK_BYTES).max(1)
    })
}

/// The most that searches may take of the address space, beside the stacks of `threads` threads.
/// Past `ulimit -v` any allocation fails, also a small one that cannot report it, so a quarter is
/// left for what the searches do not count.
pub fn most_memory(threads: usize) -> usize {
    memory::address_space().map_or(usize::MAX, |bytes| {
        let free = bytes.saturating_sub(PROGRAM_BYTES + memory::arena_bytes(bytes));
        (narrow(free).saturating_sub(threads.saturating_mul(SEARCH_STACK_BYTES)) / 4 * 3)
            .max(1 << 20)
    })
}

fn narrow(number: u64) -> usize {
    usize::try_from(number).unwrap_or(usize::MAX)
}

/// A positive number in the environment. To Slurm, 0 means all that there is.
fn variable(name: &str) -> Option<u64> {
    std::env::var(name).ok()?.trim().parse().ok().filter(|&number| number > 0)
}

/// The processors that Slurm has allotted: to each task or, without `-c`, to the job on this node.
fn slurm_cpus(variable: &impl Fn(&str) -> Option<u64>) -> Option<u64> {
    variable("SLURM_CPUS_PER_TASK").or_else(|| variable("SLURM_CPUS_ON_NODE"))
}

/// The memory that Slurm has allotted. By default it only says so, and enforces nothing.
fn slurm_limit(variable: impl Fn(&str) -> Option<u64>) -> Option<u64> {
    let allotments = [
        ("SLURM_MEM_PER_NODE", None),
        ("SLURM_MEM_PER_CPU", slurm_cpus(&variable)),
        ("SLURM_MEM_PER_GPU", variable("SLURM_GPUS_ON_NODE")),
    ];
    let mebibytes = allotments
        .into_iter()
        .filter_map(|(name, units)| Some(variable(name)?.saturating_mul(units.unwrap_or(1))));
    Some(mebibytes.min()?.saturating_mul(1 << 20))
}

/// The tightest limit on our control group or any above it. Containers limit the root that they
/// see, but Slurm and systemd limit a group further down, which `sysinfo` does not look at.
fn cgroup_limit(root: &Path, groups: &str) -> Option<u64> {
    let limit_of = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (base, files) = match controllers {
            // Past `memory.high` nothing is killed, but everything crawls.
            "" => (root.to_owned(), &["memory.max", "memory.high"][..]),
            _ if controllers.split(',').any(|name| name == "memory") => {
                (root.join("memory"), &["memory.limit_in_bytes"][..])
            }
            _ => return None,
        };
        Path::new(group.trim_start_matches('/'))
            .ancestors()
            .flat_map(|group| files.iter().map(move |file| group.join(file)))
            .filter_map(|path| fs::read_to_string(base.join(path)).ok()?.trim().parse::<u64>().ok())
            .min()
    };
    groups.lines().filter_map(limit_of).min()
}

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
            ("job/step/memory.high", "max\n"),
            ("slice/memory.high", "3000\n"),
            ("memory/memory.limit_in_bytes", "7000\n"),
        ] {
            let path = root.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, limit).unwrap();
        }
        assert_eq!(cgroup_limit(root.path(), "0::/job/step\n"), Some(5000));
        assert_eq!(cgroup_limit(root.path(), "0::/slice/unit\n"), Some(3000));
        assert_eq!(cgroup_limit(root.path(), "0::/\n"), Some(9000));
        assert_eq!(cgroup_limit(root.path(), "5:cpu:/job\n4:memory:/docker/abc\n"), Some(7000));
        assert_eq!(cgroup_limit(root.path(), ""), None);
    }

    #[test]
    fn slurm_allots_memory_by_node_cpu_or_gpu() {
        let mebibytes = |set: &[(&str, u64)]| {
            let variable = |name: &str| Some(set.iter().find(|pair| name[6..] == *pair.0)?.1);
            slurm_limit(variable).map(|bytes| bytes >> 20)
        };
        assert_eq!(mebibytes(&[("CPUS_PER_TASK", 4)]), None);
        assert_eq!(mebibytes(&[("MEM_PER_NODE", 500), ("CPUS_PER_TASK", 4)]), Some(500));
        assert_eq!(mebibytes(&[("MEM_PER_CPU", 100)]), Some(100));
        assert_eq!(mebibytes(&[("MEM_PER_CPU", 100), ("CPUS_ON_NODE", 3)]), Some(300));
        let task = [("MEM_PER_CPU", 100), ("CPUS_ON_NODE", 8), ("CPUS_PER_TASK", 2)];
        assert_eq!(mebibytes(&task), Some(200));
        assert_eq!(mebibytes(&[("MEM_PER_GPU", 300), ("GPUS_ON_NODE", 2)]), Some(600));
    }
}
