//! Whatever looks like a board is read rightly or reported with its cause.

use sokoban_model::{Collection, Format, Level, LevelFault, Symbols, SymbolsError};

use crate::{BOARD, each_row, entries, level, only, rewritten};

/// A board of twelve rows, so that its row numbers differ in width.
const TALL: &str =
    "#####\n#@  #\n# $ #\n#   #\n#   #\n#   #\n#   ##\n#    #\n#    #\n#  . #\n##  ##\n ####";

fn numbered(board: &str, first: usize, row: impl Fn(usize, &str) -> String) -> String {
    (first..).zip(board.lines()).map(|(number, text)| row(number, text) + "\n").collect()
}

/// The fault of `text`, which must keep its place, its title and its fault among sound levels.
#[track_caller]
fn fault(text: &str) -> LevelFault {
    let mut collection =
        Collection::parse(&format!("; 1\n{BOARD}\n\n; 2\n{text}\n\n; 3\n{BOARD}")).unwrap();
    let fault = only(text).level.unwrap_err().fault;
    for _ in 0..2 {
        let read: Vec<_> = collection
            .entries
            .iter()
            .map(|entry| (entry.title.as_deref(), entry.level.clone().map_err(|error| error.fault)))
            .collect();
        assert_eq!(
            read,
            [(Some("1"), Ok(level())), (Some("2"), Err(fault.clone())), (Some("3"), Ok(level()))],
            "{text}"
        );
        collection = rewritten(&collection, Format::Sok);
    }
    fault
}

#[test]
fn row_numbers_are_no_part_of_the_board() {
    let forms: [fn(usize, &str) -> String; 19] = [
        |n, row| format!("{n} {row}"),
        |n, row| format!("{n}{row}"),
        |n, row| format!("{n:2} {row}"),
        |n, row| format!("{n:<3}{row}"),
        |n, row| format!("{n:02} {row}"),
        |n, row| format!("{n}: {row}"),
        |n, row| format!("{n}:{row}"),
        |n, row| format!("{n}. {row}"),
        |n, row| format!("{n}) {row}"),
        |n, row| format!("[{n}] {row}"),
        |n, row| format!("{n}|{row}"),
        |n, row| format!("{n:2} | {row}"),
        |n, row| format!("| {n:2} | {row:9}|"),
        |n, row| format!("Row {n}: {row}"),
        |n, row| format!("{n:6}\t{row}"),
        |n, row| format!("{n}\t{row}"),
        |n, row| format!("{row:9} {n}"),
        |n, row| format!("{n:2} {row:9} {n}"),
        |n, row| format!("> {n} {}", row.replace(' ', "-")),
    ];
    for board in [BOARD, TALL, "#####\n#@$.#\n#####"] {
        for (form, first) in forms.iter().flat_map(|form| [0, 1, 8].map(|first| (form, first))) {
            let text = numbered(board, first, form);
            let read = entries(&format!("One\n{text}\nTwo\n{text}"));
            let read: Vec<_> =
                read.iter().map(|entry| (entry.title.as_deref(), entry.level.clone())).collect();
            assert_eq!(
                read,
                [(Some("One"), board.parse()), (Some("Two"), board.parse())],
                "{text}"
            );
        }
    }
    let downward = numbered(BOARD, 0, |n, row| format!("{} {row}", 6 - n));
    assert_eq!(downward.parse(), Ok(level()));
    assert_eq!(only("1: 5#\n2: #@$.#\n3: 5#").level, "5#|#@$.#|5#".parse());
}

#[test]
fn column_numbers_are_neither_rows_nor_titles() {
    let rows = numbered(BOARD, 1, |n, row| format!("{n} {row}"));
    for ruler in [
        "  01234567",
        "  12345678",
        "  1 2 3 4",
        "  ABCDEFGH",
        "            11\n  012345678901",
        "  01234567\n +--------",
    ] {
        let entry = only(format!("12\n{ruler}\n{rows}"));
        assert_eq!(
            (entry.title.as_deref(), entry.level, entry.notes),
            (Some("12"), Ok(level()), vec![]),
            "{ruler}"
        );
    }
    assert!(only(format!("{rows}  abcdefgh")).notes.is_empty());
    assert_eq!(only(format!("01234567\n{BOARD}")).title, None);
    assert_eq!(only(format!("123\n{BOARD}")).title.as_deref(), Some("123"));
}

#[test]
fn row_numbers_that_leave_doubt_are_reported() {
    let skipping = numbered(BOARD, 1, |n, row| format!("{} {row}", n + n / 4));
    let partial =
        numbered(BOARD, 1, |n, row| if n < 4 { format!("{n} {row}") } else { format!("  {row}") });
    for text in [skipping, partial] {
        assert_eq!(fault(text.trim_end()), LevelFault::RowNumbers);
    }
    assert_eq!(fault("8  #######\n9  ##@$.##\n10  #######"), LevelFault::RowNumberWidth);
}

#[test]
fn counts_that_happen_to_run_in_order_are_still_counts() {
    for (coded, plain) in [
        ("4-5#\n3-2#@$.#\n2-7#", "  #####\n ##@$.#\n#######"),
        ("1-5#\n2#@$.#\n3#3#", " #####\n##@$.#\n######"),
        ("7#\n#@ $ .####\n7#", "#######\n#@ $ .####\n#######"),
    ] {
        assert_eq!(only(coded).level, plain.parse::<Level>(), "{coded}");
    }
}

#[test]
fn other_puzzles_are_named_and_stay_invalid_in_every_format() {
    let trioban = LevelFault::PuzzleType("Trioban".to_owned());
    for note in [
        "Puzzle Type: Trioban",
        "PUZZLE-TYPE : Trioban",
        "; PuzzleType: Trioban",
        "Tessellation: Trioban",
    ] {
        assert_eq!(fault(&format!("{BOARD}\n{note}")), trioban);
    }
    for layout in [
        "Puzzle Type: Trioban\n\n%\n\n%\nPuzzle Type: Sokoban",
        "%\n\nSolution\nuu\nPuzzle Type: Trioban\n\n%\nType: easy",
    ] {
        let collection = Collection::parse(&layout.replace('%', BOARD)).unwrap();
        for format in [Format::Sok, Format::Xsb, Format::Slc] {
            let read = rewritten(&collection, format).entries;
            assert_eq!(
                (&read[0].level.as_ref().unwrap_err().fault, &read[1].level),
                (&trioban, &Ok(level()))
            );
            assert_eq!(read[0].board(), BOARD);
        }
    }
    assert_eq!(fault("  # # # #\n # @ $ . #\n  # # # #"), LevelFault::Spaced);
    assert_eq!(fault("# # # # #\n# @ $ . #\n# # # # #"), LevelFault::Spaced);
}

#[test]
fn boards_in_other_characters_do_not_vanish() {
    let padded = |pad: &str| each_row(|row| format!("{0}{row:8}{0}", pad.repeat(7)));
    let framed = |pad: &str| format!("{0}\n{1}{0}", pad.repeat(22), padded(pad));
    for (text, symbol) in [
        (framed("X"), 'X'),
        (framed("="), '='),
        (padded("x"), 'x'),
        (padded("?"), '?'),
        (each_row(|row| format!("\"{row}\",")), '"'),
        (BOARD.replace('\n', "\\n"), '\\'),
        (BOARD.replace('#', "X"), 'X'),
        (BOARD.replace('#', "█"), '█'),
        ("XXXXXXX\nXM.J.GX\nXXXXXXX".into(), 'X'),
        ("#####\n#MJG#\n#####".into(), 'M'),
        ("*******\n*M J G*\n*******".into(), 'M'),
        ("11111\n12341\n11111".into(), '1'),
        ("🧱🧱🧱🧱🧱\n🧱🙂📦🎯🧱\n🧱🧱🧱🧱🧱".into(), '🧱'),
    ] {
        assert_eq!(fault(text.trim_end()), LevelFault::Character(symbol), "{text}");
    }
}

#[test]
fn framed_headings_are_not_boards() {
    for banner in [
        "XXXXXXXXXX\nX Levels X\nXXXXXXXXXX",
        "********\n* v1.2 *\n********",
        "%%%%%%%%%\n% SET 1 %\n%%%%%%%%%",
        "ooo\no o\nooo",
        "+-----------+\n| My levels |\n+-----------+",
        "+-------+\n| No. 1 |\n+-------+",
        "+--------+\n! No. 1! !\n+--------+",
        "++++++++\n+ v1.2 +\n++++++++",
        "┌──────┐\n│ v1.2 │\n└──────┘",
        "+----------------+\n| me@example.org |\n| $5.00          |\n+----------------+",
        "+---+-----+\n| 1 | 120 |\n| 2 | 3.5 |\n+---+-----+",
        "| No | Moves |\n|----|-------|\n| 1  | 33    |",
    ] {
        assert_eq!(only(format!("{banner}\n\n{BOARD}")).level, Ok(level()));
    }
}

#[test]
fn symbols_change_boards_and_nothing_else() {
    for own in ["X.GJMK", "103425", "+-X@*$", "█·○■☺▣", "L,RUD="] {
        let pairs = || "# .$@*".chars().zip(own.chars());
        let names = ["wall", "floor", "goal", "box", "worker", "box-on-goal"];
        let map: Vec<_> =
            names.iter().zip(own.chars()).map(|(name, c)| format!("{name}={c}")).collect();
        let symbols: Symbols = map.join(",").parse().unwrap();
        let board: String = BOARD
            .chars()
            .map(|c| pairs().find(|pair| pair.0 == c).map_or(c, |pair| pair.1))
            .collect();
        let text = format!("1\n{board}\nAuthor: Mr. X\n\nSolution\nRUD\n\nMAX. JOG\n\n{board}\n");
        let read = Collection::read_with_symbols(text.as_bytes(), &symbols).unwrap().entries;
        let summary: Vec<_> =
            read.iter().map(|entry| (entry.title.as_deref(), entry.level.clone())).collect();
        assert_eq!(summary, [(Some("1"), Ok(level())), (Some("MAX. JOG"), Ok(level()))], "{text}");
        assert_eq!(
            (read[0].author.as_deref(), read[0].solutions[0].text()),
            (Some("Mr. X"), "RUD")
        );

        let rows: String = board.lines().map(|row| format!("<L>{row}</L>")).collect();
        let xml = format!("<SokobanLevels><Level>{rows}</Level></SokobanLevels>");
        assert_eq!(
            Collection::read_with_symbols(xml.as_bytes(), &symbols).unwrap().entries[0].level,
            Ok(level())
        );
    }
}

#[test]
fn symbols_are_checked() {
    let symbols: Symbols = "floor= , Wall=X, wall=x,player=&".parse().unwrap();
    assert_eq!(symbols.to_xsb("X& $.x#"), "#@ $.##");
    for (text, error) in [
        ("", SymbolsError::Pair(String::new())),
        ("wall", SymbolsError::Pair("wall".into())),
        ("wall=", SymbolsError::Pair("wall=".into())),
        ("box=J,wall=XX", SymbolsError::Pair("wall=XX".into())),
        ("door=D", SymbolsError::Name("door".into())),
        ("wall=X,box=X", SymbolsError::Twice('X')),
    ] {
        assert_eq!(text.parse::<Symbols>(), Err(error));
    }
}

#[test]
fn a_board_with_a_remark_on_every_row_is_reported() {
    let text = "#####  // the top\n#@$.#  // the start\n#####  // the bottom";
    assert_eq!(fault(text), LevelFault::Character('/'));
}
