//! Writes SLC.

use crate::format::puzzle_type;
use crate::format::sok::key_value;
use crate::{Entry, Header, Losses};

pub(in crate::format) const FOOTER: &str = "  </LevelCollection>\n</SokobanLevels>\n";

pub(in crate::format) fn write_header(
    out: &mut String,
    header: &Header,
    largest: Option<(usize, usize)>,
    losses: &mut Losses,
) {
    let mut notes: Vec<&str> = header.notes.iter().map(String::as_str).collect();
    let contacts = ["Email", "Url"].map(|key| {
        let index = notes
            .iter()
            .position(|note| key_value(note, key).is_some_and(|value| !value.is_empty()))?;
        Some((key, key_value(notes.remove(index), key)?))
    });
    let description = notes.join("\n");
    let required =
        [("Title", header.title.as_deref().unwrap_or_default()), ("Description", &description)];

    out.push_str("<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<SokobanLevels>\n");
    for (name, text) in required.into_iter().chain(contacts.into_iter().flatten()) {
        out.extend(["  <", name, ">", &escape(text, losses), "</", name, ">\n"]);
    }
    out.push_str("  <LevelCollection");
    write_attribute(out, "Copyright", header.author.as_deref().unwrap_or_default(), losses);
    if let Some((width, height)) = largest {
        out.push_str(&format!(" MaxWidth=\"{width}\" MaxHeight=\"{height}\""));
    }
    out.push_str(">\n");
}

pub(in crate::format) fn write_entry(out: &mut String, entry: &Entry, losses: &mut Losses) {
    let board = entry.board();
    let width = board.lines().map(|row| row.chars().count()).max().unwrap_or(0);
    out.push_str("    <Level");
    write_attribute(out, "Id", entry.title.as_deref().unwrap_or_default(), losses);
    out.push_str(&format!(" Width=\"{width}\" Height=\"{}\"", board.lines().count()));
    if let Some(author) = &entry.author {
        write_attribute(out, "Copyright", author, losses);
    }
    out.push_str(">\n");
    for row in board.lines() {
        out.extend(["      <L>", &escape(if row == "-" { " " } else { row }, losses), "</L>\n"]);
    }
    if let Some(name) = puzzle_type::of(entry) {
        // Without it the board would pass for Sokoban.
        out.extend(["      <PuzzleType>", &escape(name, losses), "</PuzzleType>\n"]);
    }
    out.push_str("    </Level>\n");
    let is_kept = |note: &str| {
        puzzle_type::of(entry).is_some_and(|name| puzzle_type::named_by(note) == Some(name))
    };
    losses.note_lines +=
        entry.notes.iter().filter(|note| !note.trim().is_empty() && !is_kept(note)).count();
}

fn write_attribute(out: &mut String, name: &str, value: &str, losses: &mut Losses) {
    // Other readers turn a bare tab in an attribute into a space.
    out.extend([" ", name, "=\"", &escape(value, losses).replace('\t', "&#9;"), "\""]);
}

fn escape(text: &str, losses: &mut Losses) -> String {
    let forbidden = |c: char| {
        c < ' ' && !matches!(c, '\t' | '\n' | '\r') || matches!(c, '\u{fffe}' | '\u{ffff}')
    };
    losses.characters += text.matches(forbidden).count();
    quick_xml::escape::escape(text.replace(forbidden, "\u{fffd}")).into_owned()
}
