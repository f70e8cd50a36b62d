//! Runs an existing binary of Yaron Shoham's solver Festival on one level.

use std::fs;
use std::io;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use sokoban_model::{Level, Moves};

use super::cases;
use super::record::{Attempt, Verdict};

/// Festival splits its time among eight strategies and gives a third of each share, in whole
/// seconds, to a backward search. It aborts when that comes to nothing, so it is never told less.
const LEAST_SECONDS: u64 = 24;

/// Time allowed beyond the limit, for its start-up and for a clock that ticks in whole seconds.
const GRACE: Duration = Duration::from_secs(2);

/// How often the process is looked at: the resolution of its wall time.
const POLL_INTERVAL: Duration = Duration::from_millis(5);

const LEVEL_FILE: &str = "level.sok";
const SOLUTION_FILE: &str = "solution.sok";

/// Gives Festival one core and `time_limit`, and replays what it finds.
pub fn attempt(binary: &Path, level: &Level, time_limit: Duration) -> Result<Attempt> {
    let scratch = tempfile::tempdir()?;
    fs::write(scratch.path().join(LEVEL_FILE), format!("{level}\n\n"))?;
    let told = (time_limit.as_secs_f64().ceil() as u64).max(LEAST_SECONDS);

    let start = Instant::now();
    let child = Command::new(binary)
        .args([LEVEL_FILE, "-cores", "1", "-out_file", SOLUTION_FILE, "-time", &told.to_string()])
        .current_dir(scratch.path())
        // On an error it waits for a key, which an empty input supplies.
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .with_context(|| format!("cannot run {}", binary.display()))?;
    let (exit, peak_memory) = watch(child, time_limit.saturating_add(GRACE))?;
    let seconds = start.elapsed().as_secs_f64();

    let attempt = match exit {
        None => unsolved(Verdict::Limit, "stopped at the time limit"),
        Some(exit) if !exit.success() => unsolved(Verdict::Failed, &exit.to_string()),
        Some(_) => {
            let output = fs::read(scratch.path().join(SOLUTION_FILE)).unwrap_or_default();
            judge(level, &String::from_utf8_lossy(&output))
        }
    };
    Ok(Attempt { seconds, peak_memory, ..attempt })
}

/// Waits for `child`, killing it after `patience`. Returns its exit status, if it ended by itself, and its peak memory.
fn watch(mut child: Child, patience: Duration) -> io::Result<(Option<ExitStatus>, Option<u64>)> {
    let start = Instant::now();
    let mut peak = None;
    while start.elapsed() < patience {
        if let Some(exit) = child.try_wait()? {
            return Ok((Some(exit), peak));
        }
        peak = peak_resident_bytes(child.id()).or(peak);
        sleep(POLL_INTERVAL);
    }
    child.kill()?;
    child.wait()?;
    Ok((None, peak))
}

/// Linux only. `wait4`'s figure would not do: it starts from the peak of this process, which our own searches raise.
fn peak_resident_bytes(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let figure = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(figure.trim().strip_suffix(" kB")?.parse::<u64>().ok()? * 1024)
}

/// Reads Festival's solution file. Its exit code says nothing, being 0 on errors too.
fn judge(level: &Level, output: &str) -> Attempt {
    let Some(reported_seconds) = reported_seconds(output) else {
        return unsolved(Verdict::Failed, "ended without a result");
    };
    let mut from_heading = output.lines().skip_while(|line| line.trim() != "Solution");
    let attempt = match from_heading.nth(1) {
        None => unsolved(Verdict::Limit, "gave up"),
        Some(lurd) => (lurd.parse::<Moves>().ok())
            .and_then(|moves| cases::solution(level, moves.directions()))
            .map_or_else(
                || unsolved(Verdict::Failed, "the solution does not replay"),
                |moves| Attempt::with_solution(&moves),
            ),
    };
    Attempt { reported_seconds: Some(reported_seconds), ..attempt }
}

fn reported_seconds(output: &str) -> Option<f64> {
    let clock = output.lines().find_map(|line| line.strip_prefix("Solver time:"))?;
    (clock.trim().split(':'))
        .try_fold(0.0, |total, part| Some(total * 60.0 + part.parse::<f64>().ok()?))
}

fn unsolved(status: Verdict, message: &str) -> Attempt {
    Attempt { status, message: Some(message.to_owned()), ..Attempt::default() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_solution_that_replays_counts() {
        let level = cases::puzzles().unwrap().swap_remove(0).level;
        let time = "\nSolver time: 01:02:03\n";
        let solved = judge(&level, &format!("Solution\nrrrr\n{time}"));
        assert_eq!(solved.solution.as_deref(), Some("rRRR"));
        assert_eq!((solved.status, solved.reported_seconds), (Verdict::Solved, Some(3723.0)));
        assert_eq!(judge(&level, &format!("Solution\nrR\n{time}")).status, Verdict::Failed);
        assert_eq!(judge(&level, time).status, Verdict::Limit);
        assert_eq!(judge(&level, "").status, Verdict::Failed);
    }

    #[cfg(unix)]
    #[test]
    fn a_process_that_overruns_is_stopped() {
        let child = Command::new("sleep").arg("600").spawn().unwrap();
        let (exit, peak) = watch(child, Duration::from_millis(200)).unwrap();
        assert_eq!(exit, None);
        assert_eq!(peak.is_some(), cfg!(target_os = "linux"));
    }
}
