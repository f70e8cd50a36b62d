//! Sokoban moves in any wording: they print as the same moves, and no text round a last `<answer>`
//! changes it.
#![no_main]

use sokoban_model::Moves;

libfuzzer_sys::fuzz_target!(|text: &str| {
    // Expanding millions of steps would leave the fuzzer no time for anything else.
    let numbers =
        text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse::<f64>().ok());
    let product: f64 = numbers.map(|number| number.max(1.0)).product();
    if (1e4..1e12).contains(&product) {
        return;
    }
    if let Ok(moves) = Moves::from_answer(text) {
        assert!(moves.len() > 10_000 || Moves::from_answer(&moves.to_string()) == Ok(moves));
    }
    if product < 1e4 {
        assert_eq!(Moves::from_answer(&fuzz::round_tag(text, "u, {R} x2")), "uRR".parse());
    }
});
