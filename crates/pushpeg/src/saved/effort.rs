//! The note that says how long `optimize` has had a level, so that a resumed batch can pass over it.
//!
//! It reads `Optimized by pushpeg: pushes, 5000 ms, 230/97/27/15/27/88`. The scores are those that
//! were reached, so the note is void once a better solution comes from elsewhere.

use sokoban_model::{Entry, Measure, Moves};

use crate::request::Limits;

/// What the note starts with.
pub const KEY: &str = "Optimized by pushpeg: ";

const NO_LIMIT: &str = "no limit";

/// The milliseconds that `limits` give a level, by the clock or in counted work.
fn allowance(limits: &Limits) -> u64 {
    let options = limits.options();
    let time = options.time_limit.map(|time| time.as_millis() as u64);
    time.into_iter()
        .chain(options.work_limit.map(|work| work / 1_000_000))
        .min()
        .unwrap_or(u64::MAX)
}

fn result(best: Option<&Moves>) -> String {
    best.map_or("unsolved".to_owned(), |moves| format!("{:#}", moves.scores()))
}

/// A note's measure, milliseconds and result.
fn parse(note: &str) -> Option<(&str, u64, &str)> {
    let (measure, rest) = note.strip_prefix(KEY)?.split_once(", ")?;
    let (time, result) = rest.split_once(", ")?;
    let time = if time == NO_LIMIT { u64::MAX } else { time.strip_suffix(" ms")?.parse().ok()? };
    Some((measure, time, result))
}

/// The note of a run that went to its end or its time limit, and left `best` as the record.
#[cfg(feature = "files")]
pub fn note(measure: Measure, limits: &Limits, best: Option<&Moves>) -> String {
    let time = match allowance(limits) {
        u64::MAX => NO_LIMIT.to_owned(),
        time => format!("{time} ms"),
    };
    format!("{KEY}{measure}, {time}, {}", result(best))
}

/// Puts `note` in the place of any other on its measure, unless that tells of a longer run with the
/// same result.
#[cfg(feature = "files")]
pub fn set(entry: &mut Entry, note: &str) {
    let Some((measure, time, result)) = parse(note) else { return };
    let says_more = |old: &String| {
        parse(old).is_some_and(|it| (it.0, it.2) == (measure, result) && it.1 >= time)
    };
    if !entry.notes.iter().any(says_more) {
        entry.notes.retain(|old| parse(old).is_none_or(|old| old.0 != measure));
        entry.notes.push(note.to_owned());
    }
}

/// Whether `best`, the level's record by `measure`, has been worked on for as long as `limits` allow.
pub fn has_had(entry: &Entry, measure: Measure, limits: &Limits, best: Option<&Moves>) -> bool {
    let wanted = (measure.name(), &*result(best));
    let mut runs = entry.notes.iter().filter_map(|note| parse(note));
    runs.any(|(measure, time, result)| (measure, result) == wanted && time >= allowance(limits))
}
