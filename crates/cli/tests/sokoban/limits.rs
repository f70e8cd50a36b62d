//! Limits that come from outside: `ulimit -v` and Slurm.

use crate::*;

/// `pushpeg sokoban` with `arguments`, in an address space of `mebibytes`.
#[cfg(target_os = "linux")]
fn run_within(folder: &Folder, mebibytes: usize, arguments: &str) -> Ran {
    let script = format!("ulimit -v {}; exec \"$0\" sokoban {arguments}", mebibytes << 10);
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_pushpeg")]).current_dir(folder.path(""));
    shell.output().unwrap().into()
}

#[test]
#[cfg(target_os = "linux")]
fn many_threads_fit_a_small_address_space() {
    let folder = Folder::with(&[("one.xsb", HARD), ("many.xsb", &collection(&[HARD; 40]))]);
    for (mebibytes, arguments) in [
        (400, "one.xsb --threads 32"),
        (400, "one.xsb --threads 32 --algorithm step-bfs --memory-limit 8G"),
        (400, "many.xsb --threads 64 -o out.sok"),
        (150, "many.xsb --jobs 40 --algorithm step-bfs"),
    ] {
        let ran =
            run_within(&folder, mebibytes, &format!("solve --json --time-limit 200ms {arguments}"));
        assert!(matches!(ran.code, 0 | 3), "{arguments}: {}{}", ran.stdout, ran.stderr);
        assert_eq!(ran.results().len(), if arguments.starts_with("one") { 1 } else { 40 });
    }
}

#[test]
#[cfg(target_os = "linux")]
fn saved_moves_are_expanded_within_the_memory_limit() {
    let lists = |moves: fn(usize) -> String| (0..50).map(moves).collect::<String>();
    let counted = lists(|index| format!("Solution\n{}(rl)rRR\n\n", 4_999_990 - index));
    let proved = lists(|_| "Optimal: pushes\n".into());
    let text = format!("One\n\n{EASY}\n\n{counted}Solution\n2000000(rl)rRR\n{proved}");
    let folder = Folder::with(&[("a.sok", &text)]);
    let limits = "--memory-limit 20M --threads 1";
    let ran = run_within(&folder, 150, &format!("optimize a.sok {limits}")).exits(0);
    assert!(ran.stdout.contains("3 moves") && ran.stdout.contains("too long"), "{}", ran.stdout);
    let resume = format!("solve a.sok -o a.sok --resume --json {limits}");
    assert_eq!(run_within(&folder, 150, &resume).exits(0).column("solution"), "rRR");
    assert_eq!(folder.run("list a.sok --json").column("solutions"), "52");
}

#[test]
fn results_larger_than_the_backlog_all_come() {
    let level = format!("One\n\n{EASY}\n\nSolution\n2200000(rl)rRR\n\n");
    let folder = Folder::with(&[("a.sok", &level.repeat(3))]);
    let ran =
        folder.run("solve a.sok -o a.sok --resume --json --jobs 1 --memory-limit 1G").exits(0);
    assert_eq!(ran.column("moves"), ["4400003"; 3].join(","));
}

#[test]
fn slurm_sets_the_defaults_and_options_override_them() {
    let folder = Folder::with(&[("a.xsb", EASY)]);
    let run = |arguments: &str| {
        let mut command = folder.command(&format!("solve a.xsb -v {arguments}"));
        command.envs([("SLURM_CPUS_PER_TASK", "1"), ("SLURM_MEM_PER_CPU", "64")]);
        Ran::from(command.output().unwrap()).exits(0)
    };
    run("").complains("threads=1 memory_limit=33554432");
    run("--threads 3 --memory-limit 100MB").complains("threads=3 memory_limit=100000000");
    let mut without_c = folder.command("solve a.xsb -v");
    without_c.env_remove("SLURM_CPUS_PER_TASK").env("SLURM_CPUS_ON_NODE", "1");
    Ran::from(without_c.output().unwrap()).exits(0).complains("threads=1 ");
}
