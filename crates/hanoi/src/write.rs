//! Writing a solution as text, at the speed of the pipe.
//!
//! A solution is a few small towers moved again and again. `auto` formats each such tower once, as
//! a block, and from then on only hands the same bytes to the writer.

use std::collections::HashMap;
use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;

use rayon::prelude::*;

use crate::plan::{Planner, Task, Tower};
use crate::{BigUint, Error, Method, Moves, Notation, Solution};

/// The most moves in a block: large enough to hide the cost of a write, small enough to stay in cache.
const BLOCK_MOVES: u32 = 1 << 14;
/// How many tasks are planned ahead, so that their new blocks can be formatted side by side.
const BATCH_TASKS: usize = 32;
/// With many pegs, blocks seldom repeat. Past this many bytes they are forgotten.
const CACHE_BYTES: usize = 8 << 20;
/// Fewer new moves than this are formatted sooner than threads can be woken.
const PARALLEL_MOVES: u32 = 4 * BLOCK_MOVES;
/// How much text the move-by-move methods collect for each write.
const CHUNK_BYTES: usize = 1 << 16;

/// What [`Solution::write`] writes, and how. Start from the default and set the fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct WriteOptions {
    /// How the moves are generated.
    pub method: Method,
    /// How they are written.
    pub notation: Notation,
    /// How many to leave out at the start. They are not generated.
    pub skip: BigUint,
    /// The most to write.
    pub take: Option<u128>,
}

/// Why [`Solution::write`] failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The options do not suit the puzzle. Nothing was written.
    #[error(transparent)]
    Options(#[from] Error),
    /// The writer failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Solution {
    /// Writes the moves as text, in bounded memory. `out` needs no buffering of its own.
    ///
    /// [`Method::Auto`] formats new blocks in parallel, on the current rayon pool.
    ///
    /// ```
    /// use hanoi::{Notation, Puzzle, WriteOptions};
    ///
    /// let mut options = WriteOptions::default();
    /// options.notation = Notation::Triples;
    /// options.take = Some(2);
    /// let mut text = Vec::new();
    /// Puzzle::classic(3)?.solve()?.write(&mut text, &options)?;
    /// assert_eq!(text, b"[[1, 0, 2], [2, 0, 1]]\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write(&self, out: impl Write, options: &WriteOptions) -> Result<(), WriteError> {
        let &WriteOptions { method, notation, ref skip, take } = options;
        let moves =
            if *skip == BigUint::ZERO { self.moves() } else { self.moves_after(skip.clone())? };
        moves.check(method)?;
        // No machine will ever get to the end of this many.
        let limit = take.unwrap_or(u128::MAX);

        let frame = notation.frame();
        let mut sink = Sink { out: BufWriter::new(out), unwanted: frame.separator.len() };
        sink.out.write_all(frame.open)?;
        match method {
            _ if limit == 0 => {}
            Method::Auto => write_blocks(moves, notation, limit, &mut sink)?,
            _ => write_each(moves, method, notation, limit, &mut sink)?,
        }
        sink.out.write_all(frame.close)?;
        Ok(sink.out.flush()?)
    }
}

/// Takes runs of formatted moves, and drops the separator before the very first.
struct Sink<W: Write> {
    /// Collects single moves, and lets a whole block through uncopied.
    out: BufWriter<W>,
    unwanted: usize,
}

impl<W: Write> Sink<W> {
    fn put(&mut self, text: &[u8]) -> io::Result<()> {
        if text.is_empty() {
            return Ok(());
        }
        self.out.write_all(&text[std::mem::take(&mut self.unwanted)..])
    }
}

fn write_each(
    moves: Moves,
    method: Method,
    notation: Notation,
    mut left: u128,
    sink: &mut Sink<impl Write>,
) -> Result<(), WriteError> {
    let mut text = Vec::new();
    let stopped = moves.visit(method, |step| {
        notation.push(step, &mut text);
        if text.len() >= CHUNK_BYTES {
            if let Err(error) = sink.put(&text) {
                return ControlFlow::Break(Err(error));
            }
            text.clear();
        }
        left -= 1;
        if left == 0 { ControlFlow::Break(Ok(())) } else { ControlFlow::Continue(()) }
    })?;
    stopped.break_value().transpose()?;
    Ok(sink.put(&text)?)
}

fn write_blocks(
    Moves { planner, mut stack }: Moves,
    notation: Notation,
    mut left: u128,
    sink: &mut Sink<impl Write>,
) -> io::Result<()> {
    let mut blocks = Blocks { planner: &planner, notation, texts: HashMap::new(), bytes: 0 };
    let mut single = Vec::new();
    loop {
        let batch = std::iter::from_fn(|| next_piece(&planner, &mut stack, &mut left));
        let batch: Vec<_> = batch.take(BATCH_TASKS).collect();
        if batch.is_empty() {
            return Ok(());
        }
        blocks.prepare(&batch);
        for (task, _) in batch {
            match task {
                Task::Tower(tower) => sink.put(&blocks.texts[&tower])?,
                Task::Single(step) => {
                    single.clear();
                    notation.push(step, &mut single);
                    sink.put(&single)?;
                }
            }
        }
    }
}

/// The next task that fits both in a block and in the moves `left` to write, with its length.
fn next_piece(planner: &Planner, stack: &mut Vec<Task>, left: &mut u128) -> Option<(Task, u32)> {
    let room = (*left).min(BLOCK_MOVES.into()) as u32;
    if room == 0 {
        return None;
    }
    loop {
        let task = stack.pop()?;
        let count = match task {
            Task::Single(_) => 1,
            Task::Tower(tower) => match planner.count_within(tower, room) {
                Some(count) => count,
                None => {
                    planner.unfold(tower, stack);
                    continue;
                }
            },
        };
        *left -= u128::from(count);
        return Some((task, count));
    }
}

/// The text of the towers met so far.
struct Blocks<'a> {
    planner: &'a Planner,
    notation: Notation,
    texts: HashMap<Tower, Vec<u8>>,
    bytes: usize,
}

impl Blocks<'_> {
    /// Makes sure that every tower in the batch has its text.
    fn prepare(&mut self, batch: &[(Task, u32)]) {
        if self.bytes > CACHE_BYTES {
            self.texts.clear();
            self.bytes = 0;
        }
        let (mut missing, mut work) = (Vec::new(), 0);
        for &(task, count) in batch {
            if let Task::Tower(tower) = task
                && !self.texts.contains_key(&tower)
                && !missing.contains(&tower)
            {
                missing.push(tower);
                work += count;
            }
        }
        let texts: Vec<_> = if work >= PARALLEL_MOVES {
            missing.par_iter().map(|&tower| self.format(tower)).collect()
        } else {
            missing.iter().map(|&tower| self.format(tower)).collect()
        };
        self.bytes += texts.iter().map(Vec::capacity).sum::<usize>();
        self.texts.extend(missing.into_iter().zip(texts));
    }

    fn format(&self, tower: Tower) -> Vec<u8> {
        let (mut stack, mut text) = (vec![Task::Tower(tower)], Vec::new());
        while let Some(step) = self.planner.next_move(&mut stack) {
            self.notation.push(step, &mut text);
        }
        text.shrink_to_fit();
        text
    }
}
