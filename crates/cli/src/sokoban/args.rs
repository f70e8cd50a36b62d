//! The options that several Sokoban commands share, and the parsers of their values.

use std::ffi::OsStr;
use std::time::Duration;

use bytesize::ByteSize;
use clap::builder::TypedValueParser;
use clap::parser::ValueSource;
use clap::{Arg, Command};
use pushpeg::batch::Pool;
use pushpeg::request::{LONGEST, MAX_THREADS};
use sokoban_search::Options;

use crate::machine;

/// The limits of a search.
#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Time for each level: 30, 30s, 500ms, 10m, 2h; 0 is no limit
    #[arg(long, value_name = "T", default_value = "60s", value_parser = TimeLimitParser)]
    time_limit: TimeLimit,
    /// Counted work for each level, in place of the default time and in its unit; the result is the same on any machine
    #[arg(long, value_name = "T", value_parser = parse_duration)]
    work_limit: Option<Duration>,
    /// Memory for the whole process: 512MiB, 2G [default: half of the memory available]
    #[arg(long, value_name = "M", value_parser = parse_bytes)]
    memory_limit: Option<usize>,
    /// States to store for each level
    #[arg(long, value_name = "N")]
    node_limit: Option<u64>,
    /// Threads in all [default: every core, or Slurm's allocation]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    pub threads: Option<usize>,
}

impl Limits {
    /// The limits, with this machine's threads and memory filled in.
    pub fn resolve(&self) -> pushpeg::Limits {
        let threads =
            self.threads.unwrap_or_else(machine::default_threads).min(machine::most_threads());
        let memory = self.memory_limit.unwrap_or_else(machine::default_memory);
        let limits = pushpeg::Limits { work_limit: self.work_limit, ..Default::default() };
        let is_replaced = self.time_limit.is_default && limits.options().work_limit.is_some();
        pushpeg::Limits {
            time_limit: (!is_replaced).then_some(self.time_limit.span),
            node_limit: self.node_limit,
            memory_limit: Some(memory.min(machine::most_memory(threads))),
            threads: Some(threads),
            ..limits
        }
    }

    /// Options for one search that has all the threads and all the memory.
    pub fn options(&self) -> Options {
        self.resolve().options()
    }
}

/// The value of `--time-limit`. Commands differ in its default, which a work limit replaces.
#[derive(Clone, Copy)]
struct TimeLimit {
    span: Duration,
    is_default: bool,
}

#[derive(Clone)]
struct TimeLimitParser;

impl TypedValueParser for TimeLimitParser {
    type Value = TimeLimit;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<TimeLimit, clap::Error> {
        self.parse_ref_(command, arg, value, ValueSource::CommandLine)
    }

    fn parse_ref_(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
        source: ValueSource,
    ) -> Result<TimeLimit, clap::Error> {
        let span = parse_duration.parse_ref(command, arg, value)?;
        Ok(TimeLimit { span, is_default: source == ValueSource::DefaultValue })
    }
}

/// The limits of a batch, and how many levels share them.
#[derive(clap::Args)]
pub struct Spread {
    #[command(flatten)]
    limits: Limits,
    /// Levels at a time; 1 gives each level every thread [default: enough to keep the threads busy]
    #[arg(long, value_name = "N", value_parser = parse_threads, help_heading = "Limits")]
    jobs: Option<usize>,
}

impl Spread {
    /// The jobs that these arguments ask for, within what the machine can hold.
    pub fn pool(&self) -> Pool {
        let mut pool = Pool::new(self.limits.resolve());
        // `--threads` is a cap, but `--jobs` alone may ask for more than there are cores.
        let most = self.limits.threads.unwrap_or(usize::MAX).min(machine::most_threads());
        pool.jobs = self.jobs.unwrap_or(pool.jobs).min(most);
        let fits = machine::most_memory(pool.jobs);
        pool.limits.memory_limit = pool.limits.memory_limit.map(|bytes| bytes.min(fits));
        pool
    }
}

/// Parses `--threads` and `--jobs`.
pub fn parse_threads(text: &str) -> Result<usize, String> {
    let number = text.parse().ok().filter(|number| (1..=MAX_THREADS).contains(number));
    number.ok_or_else(|| format!("expected a number from 1 to {MAX_THREADS}"))
}

fn parse_duration(text: &str) -> Result<Duration, &'static str> {
    // To humantime, `10M` would be months.
    let text = text.to_ascii_lowercase();
    // It also wants a unit, and refuses `.5s` and fractions that do not come out even.
    let scaled = || {
        let number = text.trim_end().trim_end_matches(char::is_alphabetic);
        let unit = Some(text[number.len()..].trim_end()).filter(|unit| !unit.is_empty());
        let unit = humantime::parse_duration(&format!("1{}", unit.unwrap_or("s"))).ok()?;
        let seconds = number.trim().parse::<f64>().ok().filter(|number| !number.is_nan())?
            * unit.as_secs_f64();
        // Never rounded down to "no limit".
        let duration = Duration::try_from_secs_f64(seconds.min(LONGEST.as_secs_f64())).ok()?;
        Some(duration.max(Duration::from_nanos((seconds > 0.0).into())))
    };
    let duration = humantime::parse_duration(&text).ok().or_else(scaled);
    Ok(duration.ok_or("expected a time such as 30, 30s, 500ms, 10m or 2h")?.min(LONGEST))
}

/// Parses `--memory-limit`.
pub fn parse_bytes(text: &str) -> Result<usize, &'static str> {
    let text = text.trim().trim_start_matches('+').to_ascii_lowercase();
    let number = text.trim_end_matches(char::is_alphabetic);
    let size = match &text[number.len()..] {
        "" | "bb" | "bi" | "bib" => format!("{number}b"),
        // A bare prefix counts in 1,024s, as it does for `ulimit`, Slurm and Docker.
        "k" | "m" | "g" | "t" | "p" => format!("{text}i"),
        _ => text,
    };
    let bytes = size.parse().map(|ByteSize(bytes)| usize::try_from(bytes).unwrap_or(usize::MAX));
    bytes
        .ok()
        .filter(|&bytes| bytes >= 1024)
        .ok_or("expected a size of at least 1K, with its unit, such as 512MiB or 2G")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times() {
        for (text, millis) in [
            ("30", 30_000),
            ("1.5s", 1500),
            ("500ms", 500),
            ("10m", 600_000),
            ("2h", 7_200_000),
            ("0", 0),
            ("0.0", 0),
            ("10M", 600_000),
            (" 2 MIN ", 120_000),
            (".5s", 500),
            ("+5.", 5000),
            ("0.001h", 3600),
            ("1h 30m", 5_400_000),
            ("2 days", 172_800_000),
            ("99999999999999999999h", 1000 * u64::from(u32::MAX)),
        ] {
            assert_eq!(parse_duration(text), Ok(Duration::from_millis(millis)), "{text}");
        }
        for text in ["", "-1", "s", "3 ages", "nan", "nan s", "inf"] {
            assert!(parse_duration(text).is_err(), "{text}");
        }
        assert!(!parse_duration("0.00000000001").unwrap().is_zero());
    }

    #[test]
    fn sizes() {
        for (text, bytes) in [
            ("512MiB", 512 << 20),
            ("2G", 2 << 30),
            ("1.5 k", 1536),
            ("5MB", 5_000_000),
            ("4096", 4096),
            ("4096.5", 4096),
            (" +.5Gi ", 512 << 20),
            ("2048 B", 2048),
        ] {
            assert_eq!(parse_bytes(text), Ok(bytes), "{text}");
        }
        for text in ["", "0", "512", "-1G", "G", "2X", "2Gx", "4096é"] {
            assert!(parse_bytes(text).is_err(), "{text}");
        }
    }

    #[test]
    fn only_a_real_work_limit_replaces_the_default_time() {
        let seconds = |arguments: &str| {
            let command = <Limits as clap::Args>::augment_args(Command::new("solve"));
            let matches = command.no_binary_name(true).get_matches_from(arguments.split(' '));
            let limits = <Limits as clap::FromArgMatches>::from_arg_matches(&matches).unwrap();
            limits.options().time_limit.map(|limit| limit.as_secs())
        };
        assert_eq!(seconds("--work-limit 0"), Some(60));
        assert_eq!(seconds("--work-limit 0ms"), Some(60));
        assert_eq!(seconds("--work-limit 5"), None);
        assert_eq!(seconds("--work-limit 5 --time-limit 60s"), Some(60));
        assert_eq!(seconds("--work-limit 0 --time-limit 0"), None);
    }
}
