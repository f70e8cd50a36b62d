//! Titles and credit stay with their own level, on whichever side of the board a file puts them.

use sokoban_model::{Collection, Format};

use crate::{BOARD, rewritten};

const NAMES: [&str; 3] = ["Alpha", "Beta", "Gamma"];

/// Checks the titles and authors of `count` levels laid out as `level`, after `preamble`. In the
/// layout and the expected values, `%` is the board, `{n}` its number and `{name}` a name.
#[track_caller]
fn check(preamble: &str, level: &str, count: usize, title: &str, author: &str) {
    let fill = |text: &str, n: usize| {
        text.replace("{n}", &n.to_string())
            .replace("{name}", NAMES[(n - 1) % 3])
            .replace('%', BOARD)
    };
    let text = preamble.to_owned() + &(1..=count).map(|n| fill(level, n)).collect::<String>();
    let expected: Vec<_> = (1..=count).map(|n| (fill(title, n), fill(author, n))).collect();
    for text in [text.as_str(), text.trim_end()] {
        let first = Collection::parse(text).unwrap();
        for collection in [&first, &rewritten(&first, Format::Sok)] {
            let read = collection.entries.iter().map(|entry| {
                (entry.title.clone().unwrap_or_default(), entry.author.clone().unwrap_or_default())
            });
            let wrong = read.zip(&expected).find(|(read, expected)| read != *expected);
            assert_eq!(
                (collection.entries.len(), wrong),
                (count, None),
                "{preamble:?} then {count} of {level:?}"
            );
        }
    }
}

/// Preambles, each with a number of levels. The last file is too long for its end to be seen.
fn sizes() -> impl Iterator<Item = (&'static str, usize)> {
    let preambles =
        ["", "; Tiny set\n\n", "; Tiny set\n; made for a test\n\n", "Collection: Tiny\n\n"];
    preambles
        .into_iter()
        .flat_map(|preamble| [(preamble, 2), (preamble, 3)])
        .chain([(preambles[1], 1200)])
}

#[test]
fn titles_below_the_boards() {
    for (level, title, author) in [
        ("%\n; {n}\n\n", "{n}", ""),
        ("%\n; {n}\n", "{n}", ""),
        ("%\nLevel {n}: {name}\n\n", "Level {n}: {name}", ""),
        ("%\n{name}\n\n", "{name}", ""),
        ("%\n; {n}\nAuthor: {name}\n\n", "{n}", "{name}"),
        ("%\n; {n}\n; Author: {name}\n; A note.\n\n", "{n}", "{name}"),
        ("%\n;Title: {name}\n;Author: A{n}\n\n", "{name}", "A{n}"),
        ("%\n{n}\n~\n", "{n}", ""),
        ("%\n; {n}\n\nSolution\nuu\n\n", "{n}", ""),
    ] {
        for (preamble, count) in sizes() {
            check(preamble, level, count, title, author);
        }
    }
    check("; Tiny set\n\n", "%\n\n; {n}\n\n", 3, "{n}", "");
    check("", "%\n\n{name}\n\n", 3, "{name}", "");
    check("", "%\n\n; {n}\n\n", 1500, "{n}", "");
    check("Title: Tiny set\n\n", "%\n\nTitle: {name}\nAuthor: A{n}\n\n", 3, "{name}", "A{n}");
    check("", "%\n; {n}\n", 1, "{n}", "");
    check("; Tiny set\n\n", "%\n; 2{n}\n", 3, "2{n}", "");
}

#[test]
fn headings_above_the_boards() {
    for (level, title, author) in [
        ("; {n}\n%\n", "{n}", ""),
        ("; {n}\n\n%\n", "{n}", ""),
        ("{name}\n\n%\n", "{name}", ""),
        ("{name}\n%\nA note.\n\n", "{name}", ""),
        ("{n}\n%\n~\n", "{n}", ""),
        ("{name}\n%\n=====\n", "{name}", ""),
        ("{name}\n=====\n%\n\n", "{name}", ""),
        (";-----\n; Level {n}\n;-----\n%\n\n", "Level {n}", ""),
        ("Level {n}\n;Author: A{n}\n;Title: {name}\n%\n\n", "{name}", "A{n}"),
        (";LEVEL {n}\n;COMMENT a note\n;AUTHOR {name}\n%\n", "LEVEL {n}", "{name}"),
        (";LEVEL {n}\n;AUTHOR A{n}\n;COMMENT a note\n%\n", "LEVEL {n}", "A{n}"),
        ("Level {n}\nAuthor: {name}\n\n%\n\n", "Level {n}", "{name}"),
        ("Level {n}\n\nAuthor: {name}\n\n%\n\n", "Level {n}", "{name}"),
        ("; {n}\n%\nAuthor: {name}\n", "{n}", "{name}"),
        (
            "Level {n}\nAuthor: {name}\nComment:\nA note.\nComment-End:\n%\n\n",
            "Level {n}",
            "{name}",
        ),
        ("{name}\nA note.\nAuthor: A{n}\n%\n\n", "{name}", "A{n}"),
        ("; Title: {name}\n; Author: A{n}\n%\n\n", "{name}", "A{n}"),
        ("; Title: {name}\n%\n\n", "{name}", ""),
    ] {
        for (preamble, count) in sizes() {
            check(preamble, level, count, title, author);
        }
    }
    check("", "Level {n}\n;Author: {name}\n%\n", 1, "Level {n}", "{name}");
    // Only the end of the file shows whose these are.
    check("", "{name}\nAuthor: A{n}\n%\n", 3, "{name}", "A{n}");
    check("", "{name}\nAuthor: A{n}\n\n%\n\n", 3, "{name}", "A{n}");
    check("", "Author: A{n}\n%\n", 3, "", "A{n}");
    for preamble in ["", "Tiny set\n\n"] {
        check(preamble, "{name}\n\nAuthor: A{n}\n\n```\n%\n```\n\n", 3, "{name}", "A{n}");
    }
    // The first title touches the text on the file.
    check("; Tiny set\n", "; {n}\n%\n\n", 3, "{n}", "");
    check("Tiny set\n", "Level {n}\n\n%\n\n", 3, "Level {n}", "");
}

#[test]
fn a_long_heading_among_short_ones_is_not_the_last_levels() {
    let text = ";LEVEL 1\n%\n;LEVEL 2\n;COMMENT shorter\n;AUTHOR Author B\n%\n;LEVEL 3\n%"
        .replace('%', BOARD);
    let entries = Collection::parse(&text).unwrap().entries;
    let read: Vec<_> = entries
        .iter()
        .map(|entry| (entry.title.as_deref(), entry.author.as_deref(), entry.notes.len()))
        .collect();
    assert_eq!(
        read,
        [
            (Some("LEVEL 1"), None, 0),
            (Some("LEVEL 2"), Some("Author B"), 1),
            (Some("LEVEL 3"), None, 0)
        ]
    );
}

#[test]
fn a_note_at_the_end_does_not_move_the_titles() {
    for layout in [
        "One\n\n%\n\nTwo\n\n%\n\nThe end\n",
        "One\n%\n\nTwo\n%\nThe end\n",
        "One\n%\nTwo\n%\nThe end\n",
    ] {
        let entries = Collection::parse(&layout.replace('%', BOARD)).unwrap().entries;
        assert_eq!(
            [entries[0].title.as_deref(), entries[1].title.as_deref()],
            [Some("One"), Some("Two")]
        );
    }
}
