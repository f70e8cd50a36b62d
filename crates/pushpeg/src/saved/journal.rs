//! The journal beside an output file: results that are safe on disk but not yet folded in.
//!
//! Each line has fields parted by tabs: a board, with `|` between its rows; a kind; and a value.
//!
//! | Kind | Value |
//! |---|---|
//! | A solution's mark (none for a player's), `;`, and its proof with a checksum or `-` | The moves |
//! | The proof or `-` alone, in older journals: the solver found it | The moves |
//! | `snapshot` | The moves that solve a part |
//! | `tried` | A count |
//! | `optimized` | The note of that run |
//!
//! If the file has the board more than once, a last field says which copy is meant, from 0; without
//! it, all are. A line needs no checksum, since all moves are replayed before they are believed.

use std::collections::HashMap;
use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::{Path, PathBuf};

use anyhow::Context;
use sokoban_model::limits::MAX_ENTRY_BYTES;
use sokoban_model::{Entry, Level, Moves, SavedMoves, replay};

use super::merge::Merger;
use super::solution::{SOLVER, Solution, proof_key, proof_text};
use super::{effort, tries};

const TRIED: &str = "tried";
const OPTIMIZED: &str = "optimized";
const SNAPSHOT: &str = "snapshot";

/// The journal's path, given the canonical path of its file.
pub fn path_for(file: &Path) -> PathBuf {
    file.with_added_extension("journal")
}

/// The line that records `solution` for one `copy` of `level`, or for all.
pub fn solved(level: &Level, copy: Option<u32>, solution: &Solution) -> String {
    let proof = solution.proofs.first().map(|&metric| proof_text(level, &solution.moves, metric));
    let mark = solution.mark.as_deref().unwrap_or_default().replace(char::is_control, " ");
    let kind = format!("{mark};{}", proof.as_deref().unwrap_or("-"));
    line(level, copy, &kind, &solution.moves.to_string())
}

/// The line that records the `moves` that solve a part of `level`.
pub fn snapshot(level: &Level, copy: Option<u32>, moves: &Moves) -> String {
    line(level, copy, SNAPSHOT, &moves.to_string())
}

/// The line that records a `note` of [`effort`].
pub fn optimized(level: &Level, copy: Option<u32>, note: &str) -> String {
    line(level, copy, OPTIMIZED, note)
}

/// The line that records how often a level has been [tried](tries).
pub fn tried(level: &Level, copy: Option<u32>, tries: u32) -> String {
    line(level, copy, TRIED, &tries.to_string())
}

fn line(level: &Level, copy: Option<u32>, kind: &str, value: &str) -> String {
    let copy = copy.map(|copy| format!("\t{copy}")).unwrap_or_default();
    format!("{}\t{kind}\t{value}{copy}\n", board_key(level))
}

fn board_key(level: &Level) -> String {
    level.to_string().replace('\n', "|")
}

/// A hash that is long enough to stand for a board.
pub fn hash(value: &(impl Hash + ?Sized)) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

struct Record<'a> {
    board: &'a str,
    kind: &'a str,
    value: &'a str,
    copy: Option<u32>,
}

impl Record<'_> {
    /// A line that lacks its newline was cut short by a crash, and is no record.
    fn parse(line: &str) -> Option<Record<'_>> {
        let mut fields = line.strip_suffix('\n')?.split('\t');
        let (board, kind, value) = (fields.next()?, fields.next()?, fields.next()?);
        let copy = fields.next().map(str::parse).transpose().ok()?;
        (board.contains('|') && is_board(board)).then_some(Record { board, kind, value, copy })
    }
}

fn is_board(text: &str) -> bool {
    text.bytes().all(|byte| b"#@+$*. -_|".contains(&byte))
}

/// The next line with its newline, or nothing at the end.
fn read_line(file: &mut impl BufRead) -> io::Result<(usize, String)> {
    let mut line = Vec::new();
    let bytes = file.take(MAX_ENTRY_BYTES as u64).read_until(b'\n', &mut line)?;
    Ok((bytes, String::from_utf8_lossy(&line).into_owned()))
}

/// Whether `file` is a journal, and not something else by that name: it holds a record, or no more
/// than a crash can leave of the first.
pub fn is_journal(file: &File) -> io::Result<bool> {
    let mut file = BufReader::new(file);
    let (_, mut line) = read_line(&mut file)?;
    // After a power cut, what was not yet written may read as zeros.
    if !line.ends_with('\n') && line.split(['\t', '\0']).next().is_some_and(is_board) {
        return Ok(line.split_once('\0').is_none_or(|(_, rest)| rest.bytes().all(|b| b == 0)));
    }
    while !line.is_empty() && Record::parse(&line).is_none() {
        (_, line) = read_line(&mut file)?;
    }
    Ok(!line.is_empty())
}

/// A journal opened for reading. It keeps an index in memory, and the records on disk.
pub struct Recovered {
    file: BufReader<File>,
    /// Where `file` stands. Lookups come nearly in file order, so relative seeks keep its buffer.
    position: u64,
    slots: Vec<Slot>,
    /// How many copies have gone by, of each board whose records tell copies apart.
    copies: HashMap<u64, u32>,
}

struct Slot {
    /// The board's hash, and the copy.
    key: (u64, Option<u32>),
    offset: u64,
}

impl Recovered {
    /// The journal beside `file`, if there is one with anything in it.
    pub fn open(file: &Path) -> anyhow::Result<Option<Recovered>> {
        let Some(path) =
            file.canonicalize().ok().map(|file| path_for(&file)).filter(|path| path.is_file())
        else {
            return Ok(None);
        };
        match File::open(&path).and_then(Recovered::index) {
            Ok(journal) => Ok((!journal.slots.is_empty()).then_some(journal)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error).with_context(|| format!("cannot read {}", path.display())),
        }
    }

    fn index(file: File) -> io::Result<Recovered> {
        let mut file = BufReader::new(file);
        let (mut offset, mut slots, mut copies) = (0, Vec::new(), HashMap::new());
        while let (bytes @ 1.., line) = read_line(&mut file)? {
            if let Some(Record { board, copy, .. }) = Record::parse(&line) {
                let board = hash(board);
                slots.push((Slot { key: (board, copy), offset }, hash(&line)));
                copies.extend(copy.map(|_| (board, 0)));
            }
            offset += bytes as u64;
        }
        // A line repeated for each of many copies would otherwise be read that often for each.
        slots.sort_unstable_by_key(|(slot, line)| (*line, slot.offset));
        slots.dedup_by_key(|(_, line)| *line);
        let mut slots: Vec<Slot> = slots.into_iter().map(|(slot, _)| slot).collect();
        slots.sort_unstable_by_key(|slot| (slot.key, slot.offset));
        file.rewind()?;
        Ok(Recovered { file, position: 0, slots, copies })
    }

    /// Adds what is recorded for `entry`. Call it once for each level of the file, in order.
    pub fn apply(&mut self, entry: &mut Entry) -> io::Result<()> {
        let Ok(level) = &entry.level else {
            return Ok(());
        };
        let board = board_key(level);
        let board_hash = hash(board.as_str());
        let copy = self.copies.get_mut(&board_hash).map(|next| std::mem::replace(next, *next + 1));
        let mut offsets = self.offsets((board_hash, None));
        offsets.extend(copy.iter().flat_map(|&copy| self.offsets((board_hash, Some(copy)))));

        let (mut found, mut efforts, mut tries) = (Vec::new(), Vec::new(), None);
        for offset in offsets {
            self.file.seek_relative(offset as i64 - self.position as i64)?;
            let (bytes, line) = read_line(&mut self.file)?;
            self.position = offset + bytes as u64;
            match Record::parse(&line).filter(|record| record.board == board) {
                Some(Record { kind: TRIED, value, .. }) => tries = value.parse().ok().or(tries),
                Some(Record { kind: OPTIMIZED, value, .. }) => efforts.push(value.to_owned()),
                // Run lengths, which no journal has, could expand without bound.
                Some(Record { kind, value, .. }) if !value.contains(char::is_numeric) => {
                    found.extend(saved_moves(level, kind, value));
                }
                _ => {}
            }
        }
        if let Some(tries) = tries {
            tries::set(entry, tries);
        }
        efforts.iter().for_each(|note| effort::set(entry, note));
        if !found.is_empty() {
            let mut merger = Merger::new(entry);
            found.into_iter().for_each(|saved| merger.add_moves(entry, saved));
        }
        Ok(())
    }

    fn offsets(&self, key: (u64, Option<u32>)) -> Vec<u64> {
        let slots = &self.slots[self.slots.partition_point(|slot| slot.key < key)..];
        slots.iter().take_while(|slot| slot.key == key).map(|slot| slot.offset).collect()
    }
}

/// The move list of a record, if it is what its `kind` says.
fn saved_moves(level: &Level, kind: &str, moves: &str) -> Option<SavedMoves> {
    let played = replay(level, moves.parse::<Moves>().ok()?.directions()).ok()?;
    let (mark, proof) = match kind {
        SNAPSHOT => (SOLVER, "-"),
        _ => kind.rsplit_once(';').unwrap_or((SOLVER, kind)),
    };
    let solution =
        Solution { mark: (!mark.is_empty()).then(|| mark.to_owned()), ..played.moves.into() };
    let (mut saved, moves) = (solution.to_saved(level), &solution.moves);
    if !played.solved {
        let title = format!("Snapshot {}/{}", moves.len(), moves.pushes());
        return (kind == SNAPSHOT).then(|| saved.titled(title));
    }
    // The proof is copied, not believed: its note is checked like any other.
    if proof != "-" {
        saved.notes.insert(0, format!("{} {proof}", proof_key(level, moves)));
    }
    Some(saved)
}
