//! The Tower of Hanoi table of `cargo xtask bench`.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use hanoi::{Method, Puzzle, Status, WriteOptions};
use serde_json::{Value, json};

use crate::table::{self, Table};

const DISCS: usize = 22;
/// Each row repeats its work for about this long, and reports the best time.
const TIME_PER_ROW: Duration = Duration::from_millis(800);

/// Prints the Hanoi table and returns its rows, which go into the run's JSON report.
pub fn run() -> Result<Value> {
    let puzzle = Puzzle::classic(DISCS)?;
    let solution = puzzle.solve()?;
    let moves = u64::try_from(solution.count())?;
    let mut text = Vec::new();
    solution.write(&mut text, &WriteOptions::default())?;

    let mut timings = Vec::new();
    for &method in Method::ALL {
        let mut options = WriteOptions::default();
        options.method = method;
        let mut written = Vec::new();
        solution.write(&mut written, &options)?;
        ensure!(written == text, "the {method} method wrote different moves");
        let mut pipe = Pipe::new();
        timings.push((method.name(), best_time(|| Ok(solution.write(&mut pipe, &options)?))?));
    }
    let verify = best_time(|| {
        let verdict = puzzle.verify(text.as_slice(), None)?;
        ensure!(verdict.status == Status::Solved, "the moves do not verify: {verdict:?}");
        Ok(())
    })?;
    timings.push(("verify", verify));

    let mut table = Table::new(&["Method"], &["Discs", "Moves", "Time", "Moves per second"]);
    let mut rows = Vec::new();
    for (name, seconds) in timings {
        let rate = (moves as f64 / seconds) as u64;
        table.row([
            name.to_owned(),
            DISCS.to_string(),
            table::count(moves),
            table::time(seconds),
            table::count(rate),
        ]);
        rows.push(json!({"method": name, "discs": DISCS, "moves": moves, "seconds": seconds, "moves_per_second": rate}));
    }
    println!("{table}\nEach writes `arrow` text to memory; `verify` reads it back.");
    Ok(Value::Array(rows))
}

/// The fewest seconds that `work` took.
fn best_time(mut work: impl FnMut() -> Result<()>) -> Result<f64> {
    let (began, mut best) = (Instant::now(), Duration::MAX);
    while began.elapsed() < TIME_PER_ROW {
        let start = Instant::now();
        work()?;
        best = best.min(start.elapsed());
    }
    Ok(best.as_secs_f64())
}

/// Copies every byte once, as a pipe does. `io::sink` would let `auto` do next to nothing.
struct Pipe(Vec<u8>);

impl Pipe {
    fn new() -> Pipe {
        Pipe(vec![0; 1 << 16])
    }
}

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        std::hint::black_box(self.0.as_mut_slice()).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
