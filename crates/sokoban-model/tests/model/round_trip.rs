//! Seeded properties: what is written is read back, whatever the titles and notes look like.

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use sokoban_model::{Collection, Direction, Entry, Format, Level, Moves, SavedMoves, Step};

/// Pieces of text that mean something to one reader or another.
const AWKWARD: &[&str] = &[
    "#####",
    "#@$.#",
    "5#|#@$.#|5#",
    "#",
    "-",
    "*",
    "lurd",
    "R",
    "[]",
    "3",
    " ",
    "\t",
    ";",
    "::",
    ">",
    "```",
    "Title:",
    "Author:",
    "Collection:",
    "Comment:",
    "Comment-End:",
    "Solution",
    "Solution: ",
    "<?xml",
    "<pre>",
    "<br>",
    "&amp;",
    "&nbsp;",
    "\"",
    "'",
    "é",
    "箱",
    "word",
    "\u{200b}",
    "\u{a0}",
    "\x1b[2J",
];

fn line() -> impl Strategy<Value = String> {
    vec(select(AWKWARD), 0..4).prop_map(|pieces| pieces.concat().trim().to_owned())
}

fn name() -> impl Strategy<Value = Option<String>> {
    option::of(line()).prop_map(|name| name.filter(|name| !name.is_empty()))
}

fn level() -> impl Strategy<Value = Level> {
    (4..9usize, vec(select(&[" ", " ", "#", "*"][..]), 0..40)).prop_map(|(width, squares)| {
        let inside = format!("@$.{}", squares.concat());
        let rows = inside
            .as_bytes()
            .chunks(width)
            .map(|row| format!("#{:width$}#\n", String::from_utf8_lossy(row)));
        format!("{0}\n{1}{0}", "#".repeat(width + 2), rows.collect::<String>()).parse().unwrap()
    })
}

fn moves() -> impl Strategy<Value = Moves> {
    let step = (select(&Direction::ALL[..]), any::<bool>())
        .prop_map(|(direction, push)| Step { direction, push });
    prop_oneof![vec(step.clone(), 1..4), vec(step, 60..150)].prop_map(Moves::from_iter)
}

fn collection() -> impl Strategy<Value = Collection> {
    let notes = || vec(line(), 0..4);
    let saved = (moves(), name(), notes()).prop_map(|(moves, title, notes)| {
        let mut saved = SavedMoves::new(&moves);
        (saved.title, saved.notes) = (title, notes);
        saved
    });
    let entry = (level(), name(), name(), notes(), vec(saved, 0..3)).prop_map(
        |(level, title, author, notes, saved)| {
            let mut entry = Entry::new(level);
            (entry.title, entry.author, entry.notes, entry.solutions) =
                (title, author, notes, saved);
            entry
        },
    );
    (name(), name(), notes(), vec(entry, 1..4)).prop_map(|(title, author, notes, entries)| {
        let mut collection = Collection::default();
        (collection.header.title, collection.header.author, collection.header.notes) =
            (title, author, notes);
        collection.entries = entries;
        collection
    })
}

fn written(collection: &Collection, format: Format) -> String {
    let mut bytes = Vec::new();
    collection.write(&mut bytes, format).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// The lines of `notes` that say something, without the `; ` that the writer may put before them.
fn words(notes: &[String]) -> Vec<&str> {
    notes
        .iter()
        .map(|note| note.trim_start_matches([';', ' ']))
        .filter(|note| !note.is_empty())
        .collect()
}

proptest! {
    #![proptest_config(Config { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn sok_keeps_everything(first in collection()) {
        let text = written(&first, Format::Sok);
        let second = Collection::parse(&text).unwrap();
        prop_assert_eq!((&first.header.title, &first.header.author), (&second.header.title, &second.header.author), "{}", text);
        prop_assert_eq!(words(&first.header.notes), words(&second.header.notes), "{}", text);
        prop_assert_eq!(first.entries.len(), second.entries.len(), "{}", text);
        for (a, b) in first.entries.iter().zip(&second.entries) {
            prop_assert_eq!((&a.level, &a.title, &a.author, words(&a.notes)), (&b.level, &b.title, &b.author, words(&b.notes)), "{}", text);
            prop_assert_eq!(a.solutions.len(), b.solutions.len(), "{}", text);
            for (a, b) in a.solutions.iter().zip(&b.solutions) {
                prop_assert_eq!((a.moves(), &a.title, words(&a.notes)), (b.moves(), &b.title, words(&b.notes)), "{}", text);
            }
        }
        // A file that is rewritten night after night must not drift.
        let again = written(&second, Format::Sok);
        prop_assert_eq!(written(&Collection::parse(&again).unwrap(), Format::Sok), again);
    }

    #[test]
    fn slc_keeps_levels_titles_and_authors(first in collection()) {
        let second = Collection::parse(&written(&first, Format::Slc)).unwrap();
        let held = |name: &Option<String>| name.as_ref().map(|name| name.replace('\x1b', "\u{fffd}"));
        prop_assert_eq!((held(&first.header.title), held(&first.header.author)), (second.header.title, second.header.author));
        prop_assert_eq!(first.entries.len(), second.entries.len());
        for (a, b) in first.entries.into_iter().zip(second.entries) {
            prop_assert_eq!((a.level, held(&a.title), held(&a.author)), (b.level, b.title, b.author));
        }
    }

    #[test]
    fn any_text_that_reads_keeps_its_valid_levels_when_written(lines in vec(prop_oneof![4 => line(), 1 => level().prop_map(|level| level.to_string())], 0..20)) {
        let valid = |collection: &Collection| collection.entries.iter().filter_map(|entry| entry.level.clone().ok()).collect::<Vec<_>>();
        if let Some(first) = Collection::parse(&lines.join("\n")).ok().filter(|first| !valid(first).is_empty()) {
            prop_assert_eq!(valid(&Collection::parse(&written(&first, Format::Sok)).unwrap()), valid(&first));
        }
    }
}
