//! Moves that the user gives, for either puzzle: in an argument, a file or standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, ensure};
use sokoban_model::limits::MAX_ENTRY_BYTES;

/// Opens a file, or standard input for `-`, as UTF-8, whatever its encoding.
pub fn open(path: &Path) -> io::Result<impl Read + use<>> {
    let input: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    Ok(sokoban_model::decode(input))
}

/// The text of a `MOVES|@FILE` argument.
pub fn read(argument: &str) -> anyhow::Result<String> {
    let Some(path) = argument.strip_prefix('@') else {
        return Ok(argument.to_owned());
    };
    let mut bytes = Vec::new();
    open(Path::new(path))
        .and_then(|input| input.take(MAX_ENTRY_BYTES as u64 + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {path}"))?;
    ensure!(
        bytes.len() <= MAX_ENTRY_BYTES,
        "{path}: larger than the limit of {} MiB for moves",
        MAX_ENTRY_BYTES >> 20
    );
    Ok(String::from_utf8_lossy(&bytes).trim_end_matches('\x1a').to_owned())
}

/// The Sokoban moves of a `MOVES|@FILE` argument, as LURD. A slip is found once, before any level.
pub fn lurd(argument: &str, option: &str) -> anyhow::Result<String> {
    let moves = sokoban_model::Moves::from_answer(&read(argument)?);
    Ok(moves.with_context(|| format!("{option} is malformed"))?.to_string())
}
