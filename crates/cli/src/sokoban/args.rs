//! The options that several Sokoban commands share, and the parsers of their values.

use std::str::FromStr;
use std::time::Duration;

use sokoban_search::Options;

pub use super::input_args::{Inputs, LevelSet};
use crate::memory;

/// Far more threads than any machine has cores, and few enough that a slip does no harm.
const MAX_THREADS: usize = 4096;

/// The limits of a search.
#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Time for each level: 30, 30s, 500ms, 10m, 2h; 0 is no limit
    #[arg(long, value_name = "T", default_value = "60s", value_parser = parse_duration)]
    time_limit: Duration,
    /// Memory for the whole process: 512MiB, 2G [default: half of the memory available]
    #[arg(long, value_name = "M", value_parser = parse_bytes)]
    memory_limit: Option<usize>,
    /// States to store for each level
    #[arg(long, value_name = "N")]
    node_limit: Option<u64>,
    /// Threads in all [default: every core]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    pub threads: Option<usize>,
}

impl Limits {
    /// Options for one search that has all the threads and all the memory.
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.time_limit = Some(self.time_limit).filter(|limit| !limit.is_zero());
        options.memory_limit = Some(self.memory_limit.unwrap_or_else(memory::default_limit));
        options.node_limit = self.node_limit;
        options.threads = self
            .threads
            .unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from));
        options
    }
}

/// The value of `--shard`.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    first: usize,
    stride: usize,
}

impl Shard {
    /// Whether the shard takes the level at `index`, counted from 0 over all the inputs.
    pub fn takes(self, index: usize) -> bool {
        index % self.stride == self.first - 1
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, Self::Err> {
        text.split_once('/')
            .and_then(|(first, stride)| {
                Some(Shard { first: first.parse().ok()?, stride: stride.parse().ok()? })
            })
            .filter(|shard| (1..=shard.stride).contains(&shard.first))
            .ok_or("expected I/N with I from 1 to N, such as 2/8")
    }
}

/// Parses `--threads` and `--jobs`.
pub fn parse_threads(text: &str) -> Result<usize, String> {
    let number = text.parse().ok().filter(|number| (1..=MAX_THREADS).contains(number));
    number.ok_or_else(|| format!("expected a number from 1 to {MAX_THREADS}"))
}

/// Splits `1.5G` into 1.5 and `g`.
fn number_and_unit(text: &str) -> Option<(f64, String)> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    Some((number.trim().parse().ok()?, unit.trim().to_ascii_lowercase()))
}

fn parse_duration(text: &str) -> Result<Duration, &'static str> {
    let duration = number_and_unit(text).and_then(|(number, unit)| {
        let seconds = match unit.as_str() {
            "ms" => 0.001,
            "" | "s" => 1.0,
            "m" | "min" => 60.0,
            "h" => 3600.0,
            _ => return None,
        };
        // Held to a span that can be added to the clock, and never rounded down to "no limit".
        let duration = Duration::try_from_secs_f64((number * seconds).min(u32::MAX.into())).ok()?;
        Some(duration.max(Duration::from_nanos((number > 0.0).into())))
    });
    duration.ok_or("expected a time such as 30, 30s, 500ms, 10m or 2h")
}

fn parse_bytes(text: &str) -> Result<usize, &'static str> {
    let bytes = number_and_unit(text).and_then(|(number, unit)| {
        let (prefix, suffix) = if unit.is_empty() { ("b", "") } else { unit.split_at_checked(1)? };
        let power = "bkmgt".find(prefix)?;
        let base: f64 = match suffix {
            "" | "i" | "ib" => 1024.0,
            "b" => 1000.0,
            _ => return None,
        };
        Some((number * base.powi(power as i32)) as usize)
    });
    bytes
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
        ] {
            assert_eq!(parse_duration(text), Ok(Duration::from_millis(millis)), "{text}");
        }
        for text in ["", "-1", "s", "3 weeks", "nan", "inf"] {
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
        ] {
            assert_eq!(parse_bytes(text), Ok(bytes), "{text}");
        }
        for text in ["", "0", "512", "-1G", "G", "2X", "2Gx", "4096é"] {
            assert!(parse_bytes(text).is_err(), "{text}");
        }
    }
}
