//! LURD: whatever parses prints as the same moves.
#![no_main]

use sokoban_model::Moves;

libfuzzer_sys::fuzz_target!(|text: &str| {
    // Printing millions of steps would leave the fuzzer no time for anything else.
    if let Some(moves) = text.parse::<Moves>().ok().filter(|moves| moves.len() < 10_000) {
        assert_eq!(moves.scores().pushes, moves.pushes());
        assert_eq!(moves.to_string().parse(), Ok(moves));
    }
});
