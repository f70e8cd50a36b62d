//! Seeded properties: what is written is read back, whatever the titles and notes look like.

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;
use sokoban_model::{Collection, Direction, Entry, Format, Level, Moves, SavedMoves, Step};

use crate::BOARD;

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
    "()",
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
    prop_oneof![vec(step.clone(), 0..4), vec(step, 60..150)].prop_map(Moves::from_iter)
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

/// Boards, moves and titles, sound or damaged, with what mail and joined files put round a line.
fn mangled_file() -> impl Strategy<Value = String> {
    const MARGINS: &[&str] = &["", "", "", "", " ", "\t", ">", "> ", "\u{feff}", "\x1a", "\0", ";"];
    const LINES: &[&str] = &[
        "",
        "",
        "#####\n#@$.#\n#####",
        "#####\n#@$.#",
        "#####",
        "rR",
        "rxR",
        "[]L",
        "()",
        "<br>",
        "<L>",
        "ddddddddddddddx",
        "Solution",
        "Solution:",
        "Solution: ddddddddddddddx",
        "Solutionddddddddddd",
        "Comment:",
        "Comment-End:",
    ];
    let margin = || vec(select(MARGINS), 0..3).prop_map(|pieces| pieces.concat());
    let known = || select(LINES).prop_map(str::to_owned);
    let body = prop_oneof![6 => known(), 1 => line(), 1 => (known(), margin(), known()).prop_map(|(a, b, c)| a + &b + &c)];
    vec((margin(), body), 0..24)
        .prop_map(|lines| lines.into_iter().map(|(margin, body)| margin + &body + "\n").collect())
}

/// The level, title and move lists of each entry.
fn contents(collection: &Collection) -> Vec<(Option<Level>, Option<String>, Vec<String>)> {
    let content = |entry: &Entry| {
        let lists = entry.solutions.iter().map(|saved| saved.text().replace('\n', ""));
        (entry.level.clone().ok(), entry.title.clone(), lists.collect())
    };
    collection.entries.iter().map(content).collect()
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

/// Checks that the one level of `text` has these move lists, and still has after each rewrite.
#[track_caller]
fn assert_lists_survive(text: &str, lists: &[&str]) {
    let mut collection = Collection::parse(text).unwrap();
    for _ in 0..3 {
        let [entry] = &collection.entries[..] else { panic!("{collection:#?}") };
        assert_eq!(entry.solutions.iter().map(SavedMoves::text).collect::<Vec<_>>(), lists);
        collection = Collection::parse(&written(&collection, Format::Sok)).unwrap();
    }
}

#[test]
fn quotes_and_marks_in_any_order_are_no_part_of_the_moves() {
    for margin in [">\t>", "\t> ", "> \x1a", " \u{feff}", "> \u{feff}> "] {
        assert_lists_survive(&format!("{BOARD}\n\n{margin}uu\n{margin}rDD"), &["uu\nrDD"]);
        // With its margin this is long enough to pass for moves, and without it not.
        assert_lists_survive(&format!("{BOARD}\n\nuu\n\n{margin}ddddddddddddddx"), &["uu"]);
    }
    assert_lists_survive(&format!("{BOARD}\n\nSolution: > uu\n<br>> rDD"), &["uu\nrDD"]);
}

#[test]
fn damaged_moves_survive_any_title() {
    for title in ["Solution", "; Solution", "Solutionddddddddddd", "; Solution: uu"] {
        assert_lists_survive(&format!("{BOARD}\n\n{title}\nuuxDD"), &["uuxDD"]);
    }
    let mut collection = Collection::parse(&format!("{BOARD}\n\nSolution\nuuxDD")).unwrap();
    for title in [None, Some("Mine".to_owned())] {
        collection.entries[0].solutions[0].title = title;
        assert_lists_survive(&written(&collection, Format::Sok), &["uuxDD"]);
    }
}

#[test]
fn a_comment_block_stays_apart_from_the_board_and_the_moves() {
    let open = "#####\n#@$.#";
    assert_lists_survive(&format!("{open}\n\nComment:\n#####\n\nuu\nComment-End:\n\nR"), &["R"]);
    let mut collection = Collection::parse(&format!("{BOARD}\n\nR")).unwrap();
    collection.entries[0].notes = vec![format!("Comment:\n> Comment-End:\n{BOARD}\nComment-End:")];
    assert_lists_survive(&written(&collection, Format::Sok), &["R"]);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(1000))]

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
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(10_000))]

    #[test]
    fn any_text_that_reads_keeps_its_levels_and_moves_when_written(text in mangled_file()) {
        let Ok(first) = Collection::parse(&text) else { return Ok(()) };
        let mut bytes = Vec::new();
        let losses = first.write(&mut bytes, Format::Sok).unwrap();
        let (mut before, mut after) = (contents(&first), Collection::read(&bytes[..]).map_or(Vec::new(), |second| contents(&second)));
        if losses.boards > 0 {
            // Those damaged boards became comments, and the writer said so.
            before.retain(|(level, ..)| level.is_some());
            after.retain(|(level, ..)| level.is_some());
        }
        prop_assert_eq!(before, after, "{}", String::from_utf8_lossy(&bytes));
    }
}
