//! A damaged board is one invalid level, with line and cause, and its neighbours are unharmed.

use std::io::Read;

use sokoban_model::{Collection, Format, LevelFault, ReadError};

use crate::{BOARD, entries, level, only};

/// Checks the message for `damaged` alone, and that it keeps its place among sound levels.
#[track_caller]
fn assert_invalid(damaged: &str, message: &str) {
    let error = only(damaged).level.unwrap_err().to_string();
    assert!(error.starts_with(message), "{error}\n{damaged}");
    for between in ["\n\n", "\n; title\n", "\n\nTitle\n\n"] {
        let mut collection =
            Collection::parse(&[BOARD, damaged, damaged, BOARD].join(between)).unwrap();
        for _ in 0..2 {
            let valid: Vec<bool> =
                collection.entries.iter().map(|entry| entry.level == Ok(level())).collect();
            assert_eq!(valid, [true, false, false, true], "{collection:#?}");
            assert_eq!(collection.entries[1].board(), damaged);
            let mut written = Vec::new();
            assert!(collection.write(&mut written, Format::Sok).unwrap().is_empty());
            collection = Collection::read(&written[..]).unwrap();
        }
    }
}

#[test]
fn wrong_numbers_of_pieces() {
    assert_invalid(&BOARD.replace('@', " "), "line 1: no worker");
    assert_invalid(
        &BOARD.replace('.', "+"),
        "line 5, column 2: two workers: the other is at line 4, column 3",
    );
    assert_invalid(&BOARD.replace('.', " "), "line 1: 2 boxes, 1 goal:");
    assert_invalid(&BOARD.replace('$', " "), "line 1: 1 box, 2 goals:");
    assert_invalid(&BOARD.replace(['$', '.', '*'], " "), "line 1: no boxes");
    assert_invalid(&BOARD.replace(['$', '.', '*', '@'], " "), "line 1: no worker");
}

#[test]
fn gaps_in_the_wall() {
    assert_invalid(&BOARD.replace("#.     #", "#."), "line 5, column 8: not enclosed");
    assert_invalid(&BOARD.replace("########", "#### ###"), "line 6, column 5: not enclosed");
    assert_invalid(&BOARD.replace("\n########", ""), "line 5, column 3: not enclosed");
}

#[test]
fn stray_characters_in_any_row() {
    assert_invalid(&BOARD.replace('$', "x"), "line 3, column 4: stray character 'x'");
    assert_invalid(&BOARD.replace('@', "é"), "line 4, column 3: stray character 'é'");
    assert_invalid(&BOARD.replace(" ######", " ##x###"), "line 1, column 4: stray character 'x'");
    assert_invalid(&BOARD.replace("########", "x#######"), "line 6, column 1: stray character 'x'");
    assert_invalid(&BOARD.replace("##    #", "##\t#"), "line 2, column 3: a tab");
    assert_invalid(&BOARD.replace("#.     #", "#.  2  #"), "line 5, column 5: stray character '2'");
    assert_invalid(&BOARD.replace(['$', '@', '.'], "?"), "line 3, column 4: stray character '?'");
}

#[test]
fn walls_drawn_as_lines() {
    for board in [
        "+-----+\n|@ $ .|\n+-----+",
        "+-------+\n| @ $ . |\n|       |\n+-------+",
        "+-----+\n|  #  |\n|@ $ .|\n+-----+",
        "+----+\n| +$ |\n| $. |\n+----+",
        "+---+---+---+\n| P | B | G |\n+---+---+---+\n|   |   |   |\n+---+---+---+",
        "+--+\n|@ +--+\n| $  .|\n+-----+",
        ".-----.\n|M J G|\n'-----'",
        "-------\n|@.0.^|\n-------",
    ] {
        assert_invalid(board, "line 2, column 1: stray character '|'");
    }
    assert_invalid("+-----+\n:@ $ .:\n+-----+", "line 2, column 1: stray character ':'");
    assert_invalid("+-----+\n!@ $ .!\n+-----+", "line 2, column 1: stray character '!'");
    assert_invalid("+++++\n+@$.+\n+++++", "line 1, column 1: stray character '+'");
    assert_invalid("┌─────┐\n│@ $ .│\n└─────┘", "line 2, column 1: stray character '│'");
    assert_invalid("| @ | $ | . |\n|---|---|---|\n|   |   |   |", "line 1, column 1: stray");

    let symbols = "wall=+,wall=-,wall=|".parse().unwrap();
    let read = Collection::read_with_symbols("+-----+\n|@ $ .|\n+-----+".as_bytes(), &symbols);
    assert_eq!(read.unwrap().entries[0].level, "#######\n#@ $ .#\n#######".parse());
}

#[test]
fn a_cut_after_any_row() {
    for row in 1..6 {
        for cut in ["", "\n", "see the note below"] {
            let mut rows: Vec<&str> = BOARD.lines().collect();
            rows.insert(row, cut);
            assert_invalid(
                &rows.join("\n"),
                &format!("line {}: this line cuts the board in two", row + 1),
            );
        }
    }
}

#[test]
fn no_single_slip_drops_or_splits_a_level() {
    for (index, _) in BOARD.char_indices().filter(|&(_, c)| c != '\n') {
        for slip in ["", " ", "x", "\t", "7", "#", "@", ";", ">", "(", "l", "-"] {
            let damaged = format!("{}{slip}{}", &BOARD[..index], &BOARD[index + 1..]);
            let read = entries(&format!("{BOARD}\n\n{damaged}\n\n{BOARD}"));
            assert_eq!(read.len(), 3, "{damaged}");
            assert!(read[0].level == Ok(level()) && read[2].level == Ok(level()), "{damaged}");
        }
    }
}

#[test]
fn boards_up_to_the_limit_and_past_it() {
    let room = |width: usize, height: usize| {
        format!("{width}#|#@$.{}-#|{}(#{}-#|){width}#", width - 5, height - 3, width - 2)
    };
    let largest = only(room(256, 256)).level.unwrap();
    assert_eq!(only(largest.to_string()).level, Ok(largest));
    let deep = format!("5#|#@$.#|{}5#{}", "(".repeat(40), ")".repeat(40));
    for (text, fault) in [
        (room(257, 9), LevelFault::TooLarge),
        (room(9, 257), LevelFault::TooLarge),
        ("#@$.#\n".repeat(5000), LevelFault::TooLarge),
        ("5#|#@$.#|9999(9999(9999(9999#)))".into(), LevelFault::TooLarge),
        ("5#|#@$.#|2(5#".into(), LevelFault::RunLength),
        (deep, LevelFault::TooDeep),
    ] {
        assert_eq!(only(text).level.unwrap_err().fault, fault);
    }
}

#[test]
fn endless_input_is_refused() {
    for byte in [b'#', b'\n'] {
        let endless = BOARD.as_bytes().chain(std::io::repeat(byte));
        assert!(matches!(Collection::read(endless), Err(ReadError::EntryTooLarge { .. })));
    }
}
