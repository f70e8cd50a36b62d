//! Sound files in all their dress: whose the text is, and what counts as a board or as moves.

use sokoban_model::{Collection, ReadError};

use crate::{BOARD, each_row, entries, level, only};

/// Reads `layout` with a board in place of each `%`.
fn read(layout: &str) -> Collection {
    let collection = Collection::parse(&layout.replace('%', BOARD)).unwrap();
    assert_eq!(collection.entries.len(), layout.matches('%').count(), "{layout:?}");
    assert!(collection.entries.iter().all(|entry| entry.level == Ok(level())), "{collection:#?}");
    collection
}

#[track_caller]
fn assert_titles(layout: &str, expected: &[&str]) {
    let titles: Vec<String> =
        read(layout).entries.into_iter().map(|entry| entry.title.unwrap_or_default()).collect();
    assert_eq!(titles, expected, "{layout:?}");
}

#[test]
fn a_dressed_board_reads_as_its_clean_twin() {
    for text in [
        BOARD.replace(' ', "-"),
        BOARD.replace(' ', "_"),
        BOARD.replace(' ', "\u{a0}"),
        BOARD.replace('@', "p").replace('$', "b").replace('*', "B"),
        BOARD.replace('#', "W"),
        BOARD.replace('#', "#\u{200b}"),
        BOARD.replace('\n', "|"),
        BOARD.replace('\n', "\n\n"),
        BOARD.replace('\n', "\r\r\n"),
        "-6#\n2#4-#\n#2-$#-2#\n#-@-*2-#\n#.5-#\n8#".into(),
        "-2(3#)|2#2(2-)#|#2-$#-2#|\n#-@-*2-#|#.5-#|2(2(2#))|".into(),
        each_row(|row| format!("{row}  \t")),
        each_row(|row| format!("      {row}")),
        each_row(|row| format!("\t{row}")),
        each_row(|row| format!(">{row}")),
        each_row(|row| format!("> > {row}")),
        format!("# Heading\n\n```text\n{BOARD}\n```\n\n---\n"),
        format!("<pre>\n{BOARD}\n</pre>"),
        format!("<pre><code>{BOARD}</code></pre>"),
        format!("[code]{BOARD}[/code]"),
        each_row(|row| format!("{}<br>", row.replace(' ', "&nbsp;"))),
        format!("----------\n{BOARD}\n----------\n"),
        format!("##########\n# Levels #\n##########\n\n{BOARD}"),
        format!(":: 5#|#@$.#|5#\n:: lurd\n{BOARD}"),
    ] {
        assert_eq!(only(&text).level, Ok(level()), "{text}");
    }
}

#[test]
fn decoration_and_empty_rows_are_part_of_the_board() {
    let text = format!("  * *\n-\n{BOARD}  *\n-\n ###\n *#*");
    let level = only(&text).level.unwrap();
    assert_eq!((level.to_string(), level.boxes().len()), (text, 7));
}

#[test]
fn title_lines() {
    assert_titles("One\n%\n\nTwo\n\n%\n\n%", &["One", "Two", ""]);
    assert_titles("; 1\n%\n;2\n%\nThree\n%", &["1", "2", "Three"]);
    assert_titles("%\nA note\nthat goes on\n\n%", &["", ""]);
    assert_titles("%\nAuthor: Author A\n\n%\nRating: 3\n\n%", &["", "", ""]);
    assert_titles("; 7\n'Seven'\n\n%", &["7 'Seven'"]);
    assert_titles("Level 1: Start\n%\n\nLevel 2: End\n\n%", &["Level 1: Start", "Level 2: End"]);
}

#[test]
fn titles_that_look_like_rows_or_moves() {
    for title in
        ["#50 (3)", "#2", "### 2", "## Level 2", "2", "2.", "(2)", "Dull", "3D", "Bp", "..."]
    {
        assert_titles(&format!("{title}\n%\n{title}\n%\n\n{title}\n\n%"), &[title; 3]);
    }
    assert_titles("%\n---\n%", &["", ""]);
}

#[test]
fn title_keys_below_and_above() {
    assert_titles("%\nTitle: One\n%\nTITLE : Two", &["One", "Two"]);
    assert_titles("%\n\nTitle: One\n\n%\n\nTitle: Two\n", &["One", "Two"]);
    assert_titles("; 1\n%\nTitle: One\n\n; 2\n%", &["One", "2"]);
    assert_titles(
        "Title: One\nAuthor: Author A\n%\n\nTitle: Two\nAuthor: Author B\n%",
        &["One", "Two"],
    );
    assert_titles("Title: One\n\n%\n\nTitle: Two\n\n%", &["One", "Two"]);
    assert_titles("Title: One\n%\nTitle: Two\n%", &["One", "Two"]);
    assert_titles("Title: The set\n\n%\nTitle: One\n\n%\nTitle: Two", &["One", "Two"]);
    assert_titles("Title: The set\n\n%\n\n%", &["", ""]);
    assert_titles(
        "%\n\nPart two\n\nTitle: One\n\n%\nAuthor: Author A\nTitle: Two\n\n%",
        &["", "One", "Two"],
    );
}

#[test]
fn the_header_and_the_notes() {
    let collection = read(
        "Set: Samples\nAuthor: Author A\nFor tests.\n\nOne\n%\nauthor: Author B\nView: mirrored\n\nMore.\n\nTwo\n%",
    );
    let (header, first) = (&collection.header, &collection.entries[0]);
    assert_eq!(
        (header.title.as_deref(), header.author.as_deref()),
        (Some("Samples"), Some("Author A"))
    );
    assert_eq!(header.notes, ["For tests."]);
    assert_eq!(first.author.as_deref(), Some("Author B"));
    assert_eq!(first.notes, ["View: mirrored", "", "More."]);
    assert_eq!(first.line, 6);
}

#[test]
fn a_comment_block_hides_boards_but_an_unclosed_one_does_not() {
    let entry = only(format!(
        "{BOARD}\nComment:\nAn early draft:\n\n{BOARD}\nTitle: no\nlurd\nComment_end:\nTitle: One"
    ));
    assert_eq!(
        (entry.title.as_deref(), entry.notes.len(), entry.solutions.len()),
        (Some("One"), 12, 0)
    );
    read("%\nComment:\n\n%\nComment:\nText\nComment-End:\n\n%\nComment: one line\n\n%");
}

#[test]
fn saved_moves_with_their_titles_and_notes() {
    let collection = read(
        "%\n\nSolution 4/0\nuu\n2r\nSolver: X\n\nSnapshot\n[]Ul\n\nud\n\nSolution: l r\n\nSolution\nuurxDD\n\nNext\n%",
    );
    let saved = &collection.entries[0].solutions;
    let summary: Vec<_> = saved
        .iter()
        .map(|saved| (saved.title.as_deref(), saved.text(), saved.moves().is_ok()))
        .collect();
    assert_eq!(
        summary,
        [
            (Some("Solution 4/0"), "uu\n2r", true),
            (Some("Snapshot"), "[]Ul", false),
            (None, "ud", true),
            (Some("Solution"), "l r", true),
            (Some("Solution"), "uurxDD", false),
        ]
    );
    assert_eq!(saved[0].notes, ["Solver: X"]);
    assert!(saved[1].is_reverse());
    assert_eq!(entries(&format!("{BOARD}\n\nuurDD\n\n{BOARD}"))[0].solutions.len(), 1);
}

#[test]
fn text_alone_is_no_level() {
    for text in ["", "\n\n", "Notes.\n#####\n#1\nlurd\n", "\0\0\0\u{1}"] {
        assert!(matches!(Collection::parse(text), Err(ReadError::NoLevel)), "{text:?}");
    }
}

#[test]
fn solutions_in_any_wording_are_read_and_kept() {
    for list in [
        "Solution\nUp, Up, Right",
        "Solution\nU, U, R",
        "Solution 3/0\n\nup\nup\nright",
        "Solution\n1. Up\n2. Up\n3. Right",
        "Solution\n1 U\n2 U\n3 R",
        "Solution:\n```\nup up right\n```",
        "Solution\n[\n\"U\",\n\"U\",\n\"R\"\n]",
        "Solution\n<answer>uur</answer>",
        "Solution: up, up, right",
        "Moves: uur",
        "Mine\nUp, Up, Right",
        "up\nup\nright",
    ] {
        let mut collection = read(&format!("%\n\n{list}\nSolver: X\n\nLeft, Right, Left\n\n%"));
        for _ in 0..2 {
            let [saved] = &collection.entries[0].solutions[..] else { panic!("{collection:#?}") };
            assert_eq!(
                saved.moves().map(|moves| moves.to_string().to_lowercase()),
                Ok("uur".into()),
                "{list}"
            );
            assert_eq!(saved.notes, ["Solver: X"]);
            assert_eq!(collection.entries[1].title.as_deref(), Some("Left, Right, Left"));
            collection = crate::rewritten(&collection, sokoban_model::Format::Sok);
        }
    }
}

#[test]
fn a_solution_that_is_not_understood_is_kept_to_be_reported() {
    for text in ["hoch, hoch, rechts", "Up, Up, Rihgt"] {
        let saved = only(format!("{BOARD}\n\nSolution\n{text}")).solutions;
        assert!(
            matches!(&saved[..], [saved] if saved.text() == text && saved.moves().is_err()),
            "{saved:?}"
        );
    }
    let saved = only(format!("{BOARD}\n\nSolution\nFound by chance\nuur\nGo up first")).solutions;
    assert!(matches!(&saved[..], [saved] if saved.text() == "uur"), "{saved:?}");
    assert!(only(format!("{BOARD}\nSolution not known\nbut see the notes")).solutions.is_empty());
}
