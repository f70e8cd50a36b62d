//! `pushpeg hanoi solve`.

use std::io::{self, IsTerminal, Write};

use anyhow::ensure;
use hanoi::{BigUint, Method, Notation, WriteError, WriteOptions};

use super::args::{PuzzleArgs, one_of, whole_number};
use super::search::SearchArgs;

/// The most moves that go to a terminal unasked: a tower of 20 discs just fits.
const TERMINAL_MOVES: u32 = 1 << 20;

/// The arguments of `hanoi solve`.
#[derive(clap::Args)]
pub struct Args {
    /// How to generate the moves; all give the same ones, and auto is the fastest
    #[arg(long, default_value_t, value_parser = one_of(Method::ALL, Method::name))]
    method: Method,
    /// The notation
    #[arg(long, default_value_t, value_parser = one_of(Notation::ALL, Notation::name))]
    format: Notation,
    /// Leave out the first K moves, without generating them (up to 127 discs)
    #[arg(long, value_name = "K", value_parser = whole_number, allow_negative_numbers = true)]
    skip: Option<BigUint>,
    /// Stop after M moves
    #[arg(long, value_name = "M", value_parser = whole_number, allow_negative_numbers = true)]
    take: Option<BigUint>,
    /// Print to a terminal even if there are more than about a million moves
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    search: SearchArgs,
}

/// Prints the moves.
pub fn run(args: &Args) -> anyhow::Result<()> {
    let solution = args.search.solve(&args.puzzle.resolve()?)?;
    let mut options = WriteOptions::default();
    options.method = args.method;
    options.notation = args.format;
    options.skip = args.skip.clone().unwrap_or_default();
    options.take = args.take.as_ref().map(|take| take.try_into().unwrap_or(u128::MAX));

    if !args.force && options.skip <= *solution.count() {
        let rest = solution.count() - &options.skip;
        spare_terminal(args.take.as_ref().map_or(&rest, |take| take.min(&rest)))?;
    }
    match solution.write(bulk_stdout()?, &options) {
        // Unwrapped, so that `main` can tell a closed pipe.
        Err(WriteError::Io(error)) => Err(error.into()),
        result => Ok(result?),
    }
}

/// Refuses to flood a terminal with so many moves.
pub fn spare_terminal(moves: &BigUint) -> anyhow::Result<()> {
    ensure!(
        !io::stdout().is_terminal() || *moves <= BigUint::from(TERMINAL_MOVES),
        "that is {moves} moves, too many for a terminal: \
         send them to a file or a pipe, pick some with --take, or pass --force"
    );
    Ok(())
}

/// Standard output without its line buffer, which would search every block for newlines.
#[cfg(unix)]
fn bulk_stdout() -> io::Result<impl Write> {
    use std::os::fd::AsFd;

    let out = std::fs::File::from(io::stdout().as_fd().try_clone_to_owned()?);
    // A roomier pipe wakes its reader less often. This fails if it is no pipe.
    #[cfg(target_os = "linux")]
    let out = match rustix::pipe::fcntl_setpipe_size(&out, 1 << 20) {
        Ok(_) => Sliced { out, most: PIPE_WRITE_BYTES },
        Err(_) => Sliced { out, most: usize::MAX },
    };
    Ok(out)
}

/// Linux locks a pipe for the whole of a write, so a long one keeps the reader waiting. With a
/// page at a time, the two copy side by side.
#[cfg(target_os = "linux")]
const PIPE_WRITE_BYTES: usize = 4096;

/// Writes at most `most` bytes in each call.
#[cfg(target_os = "linux")]
struct Sliced<W> {
    out: W,
    most: usize,
}

#[cfg(target_os = "linux")]
impl<W: Write> Write for Sliced<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(&bytes[..bytes.len().min(self.most)])
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

#[cfg(not(unix))]
fn bulk_stdout() -> io::Result<impl Write> {
    Ok(io::stdout().lock())
}
