//! Writes SOK text that reads back as it was.
//!
//! Every block gets a title line, a bare `;` if it has no title, so the notes above it are never
//! taken for one. Text that would be read as something else is written after `; `.

use super::line::{self, Kind};
use super::scan::MAX_COMMENT_LINES;
use super::{foreign, saved};
use crate::format::{is_filler, one_line, puzzle_type};
use crate::{Collection, Entry, Header, Losses, SavedMoves};

/// Where move lists wrap, as in most Sokoban programs.
const WRAP: usize = 70;

pub(in crate::format) fn write_header(out: &mut String, header: &Header) {
    let start = out.len();
    let mut reserved = Vec::new();
    if !write_key(out, "Collection", header.title.as_deref()) {
        reserved.extend(["collection", "set", "title"]);
    }
    if !write_key(out, "Author", header.author.as_deref()) {
        reserved.push("author");
    }
    write_notes(out, &header.notes, &reserved);
    if out[start..].trim_start().starts_with('<') {
        // It could pass for XML.
        out.insert_str(start, "; ");
    }
    if out.len() > start {
        out.push('\n');
    }
}

pub(in crate::format) fn write_entry(
    out: &mut String,
    entry: &Entry,
    saved: &[SavedMoves],
    losses: &mut Losses,
) {
    let board = entry.board();
    if entry.level.is_err() && !reads_back(&board, puzzle_type::of(entry).is_some()) {
        losses.boards += 1;
        let about = [&entry.title, &entry.author].into_iter().flatten();
        let texts =
            about.chain([&board]).chain(&entry.notes).chain(saved.iter().map(|saved| &saved.text));
        for line in texts.flat_map(|text| text.split(['\n', '\r'])) {
            out.extend(["; ", line, "\n"]);
        }
        out.push('\n');
        return;
    }
    write_title(out, entry.title.as_deref());
    out.extend(["\n", &board, "\n"]);
    let has_author = write_key(out, "Author", entry.author.as_deref());
    if !entry.notes.iter().any(|note| puzzle_type::named_by(note).is_some()) {
        write_key(out, "Puzzle Type", puzzle_type::of(entry));
    }
    write_notes(out, &entry.notes, if has_author { &["title"] } else { &["title", "author"] });
    out.push('\n');
    for saved in saved {
        write_title(out, title_of_moves(saved).as_deref());
        write_moves(out, &saved.text);
        if !saved.notes.is_empty() && !is_lurd(saved) {
            // A list in words runs on to the next blank line.
            out.push('\n');
        }
        write_notes(out, &saved.notes, &[]);
        out.push('\n');
    }
}

/// Whether a damaged board would be read as one damaged board again, and as nothing else.
fn reads_back(board: &str, is_other_puzzle: bool) -> bool {
    let note = if is_other_puzzle { "Puzzle Type: other" } else { "" };
    Collection::parse(&format!(";\n\n{board}\n{note}")).is_ok_and(|collection| {
        matches!(&collection.entries[..], [entry] if entry.level.is_err() && entry.board() == board)
    })
}

fn is_lurd(list: &SavedMoves) -> bool {
    let first = list.text.lines().next().unwrap_or_default();
    saved::is_lurd(first, line::classify(first), true)
}

/// Worded or damaged moves may be known for moves only by a title such as `Solution`. If theirs has
/// been changed, it gets that word back.
fn title_of_moves(list: &SavedMoves) -> Option<String> {
    let first = list.text.lines().next().unwrap_or_default();
    let kind = line::classify(first);
    match list.title.as_deref().and_then(one_line) {
        title if saved::is_lurd(first, kind, false) => title,
        Some(title) if saved::is_moves(first, kind, false) || saved::promises_moves(&title) => {
            Some(title)
        }
        Some(title) if saved::is_moves(first, kind, true) && saved::names_moves(&title) => {
            Some(title)
        }
        Some(title) => Some(format!("Solution ({title})")),
        None => Some("Solution".to_owned()),
    }
}

fn write_title(out: &mut String, title: Option<&str>) {
    match title.and_then(one_line) {
        None => out.push_str(";\n"),
        Some(title)
            if title.starts_with(char::is_alphanumeric)
                && is_plain(&title)
                && !line::has_known_key(&title) =>
        {
            out.extend([&title, "\n"]);
        }
        Some(title) => out.extend(["; ", &title, "\n"]),
    }
}

fn write_key(out: &mut String, key: &str, value: Option<&str>) -> bool {
    value.and_then(one_line).inspect(|value| out.extend([key, ": ", value, "\n"])).is_some()
}

fn write_moves(out: &mut String, text: &str) {
    if text.bytes().all(|byte| b"lurdLURD".contains(&byte)) {
        for start in (0..text.len()).step_by(WRAP) {
            out.extend([&text[start..text.len().min(start + WRAP)], "\n"]);
        }
    } else {
        out.extend([text, "\n"]);
    }
}

/// Writes `notes`, escaping those that would be read as a `reserved` key or as anything but text.
fn write_notes(out: &mut String, notes: &[String], reserved: &[&str]) {
    let lines = notes.iter().flat_map(|note| note.split(['\n', '\r']));
    let lines: Vec<&str> = lines
        .map(|line| line.trim_end_matches(is_filler))
        .skip_while(|line| line.is_empty())
        .collect();
    let mut rest = &lines[..];
    let mut below_solution = false;
    while let [first, ..] = rest {
        let block = comment_length(rest);
        let is_safe = first.is_empty()
            || line::classify(first) == Kind::Hidden
            || is_plain(first)
                && (rest.len() < 3 || foreign::edge(first).is_none())
                && !reserved.iter().any(|key| line::key_value(first, key).is_some());
        let would_be_moves = below_solution && !first.is_empty() && saved::may_be_in_list(first);
        below_solution = saved::promises_moves(first);
        if block.is_none() && (!is_safe || would_be_moves) {
            out.push_str("; ");
        }
        for line in rest.split_off(..block.unwrap_or(1)).unwrap_or_default() {
            out.extend([line, "\n"]);
        }
    }
}

/// The length of the whole `Comment:` block that `lines` starts with, if it would be read as one.
fn comment_length(lines: &[&str]) -> Option<usize> {
    let (_, rest) = lines.split_first().filter(|(first, _)| line::opens_comment(first))?;
    let is_marker =
        |text: &&str| line::closes_comment(text) || line::key_value(text, "comment").is_some();
    let end = rest.iter().take(MAX_COMMENT_LINES + 1).position(is_marker)?;
    // Without its quote, a line could be a marker.
    let is_intact = !rest[..end].iter().any(|text| line::has_marks(text));
    (is_intact && line::closes_comment(rest[end])).then_some(end + 2)
}

/// Whether `text` is read as text wherever it stands.
fn is_plain(text: &str) -> bool {
    line::classify(text) == Kind::Text
        && !line::has_marks(text)
        && line::without_markup(text).is_none()
        && !saved::is_moves(text, Kind::Text, true)
        && !line::opens_comment(text)
        && saved::inline_moves(text).is_none()
}
