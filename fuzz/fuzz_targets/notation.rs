//! A board in each notation, and after a NUL an answer to it: the board survives a trip as `gym`.
#![no_main]

use sokoban_model::{Entry, Notation};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (board, answer) = text.split_once('\0').unwrap_or((text, ""));
    for &notation in Notation::ALL {
        let Ok(entry) = Entry::parse(board, notation) else { continue };
        let _ = entry.read_actions(notation, answer);
        let written = entry.board_in(Notation::Gym).unwrap();
        assert_eq!(Entry::parse(&written, Notation::Gym).unwrap().level, entry.level);
        assert!(entry.board_in(notation).is_some());
    }
});
