//! Notes that say a board is for another puzzle, whose squares only look like Sokoban's.

use crate::{Entry, Header, LevelError, LevelFault};

/// The kin of Sokoban that share its file formats.
const KIN: [&str; 7] =
    ["hexoban", "trioban", "octoban", "multiban", "interlock", "hexagon", "triang"];

/// The puzzle that `note` names, if it is a note such as `Puzzle Type: Hexoban`.
pub(super) fn named_by(note: &str) -> Option<&str> {
    let (key, value) = note.split_once([':', '='])?;
    let letters = || {
        key.bytes().filter(|byte| !b" \t;#-_".contains(byte)).map(|byte| byte.to_ascii_lowercase())
    };
    let is = |names: &[&str]| names.iter().any(|name| letters().eq(name.bytes()));
    let value = value.trim();
    let names_kin =
        || KIN.iter().any(|kin| value.to_ascii_lowercase().starts_with(kin)) || is_sokoban(value);
    // The other keys have other uses too, as in `Type: easy`.
    let is_type = is(&["puzzletype"])
        || is(&["type", "gametype", "leveltype", "game", "variant", "tessellation"]) && names_kin();
    (is_type && !value.is_empty()).then_some(value)
}

fn is_sokoban(name: &str) -> bool {
    let word = name.split(|c: char| !c.is_alphanumeric()).next().unwrap_or(name);
    ["sokoban", "classic", "standard", "normal", "square"]
        .iter()
        .any(|known| word.eq_ignore_ascii_case(known))
}

/// Moves a note that names another puzzle out of `header`. Each level is to carry it, so that it
/// stays with the level when files are split or joined.
pub(super) fn take_from(header: &mut Header) -> Option<String> {
    let index = header
        .notes
        .iter()
        .position(|note| named_by(note).is_some_and(|name| !is_sokoban(name)))?;
    Some(header.notes.remove(index))
}

/// Makes `entry` invalid if its own text, or else `note_on_file`, names another puzzle.
pub(super) fn apply(entry: &mut Entry, note_on_file: Option<&str>) {
    let below_moves = entry.solutions.iter().flat_map(|saved| &saved.notes);
    let own = entry.notes.iter().chain(below_moves).find_map(|note| named_by(note));
    let Some(name) = own.or_else(|| named_by(note_on_file?)).filter(|name| !is_sokoban(name))
    else {
        return;
    };
    entry.level = Err(LevelError::on_line(entry.line, LevelFault::PuzzleType(name.to_owned())));
    if own.is_none() {
        entry.notes.splice(0..0, note_on_file.map(str::to_owned));
    }
}

/// The other puzzle that `entry` is for.
pub(super) fn of(entry: &Entry) -> Option<&str> {
    match &entry.level {
        Err(LevelError { fault: LevelFault::PuzzleType(name), .. }) => Some(name),
        _ => None,
    }
}
