//! One board: whatever parses prints as the same level.
#![no_main]

use sokoban_model::{Direction, Level, Position, Symmetry};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(level) = text.parse::<Level>() else {
        return;
    };
    for symmetry in [Symmetry::ALL[0], Symmetry::ALL[5]] {
        let image = level.transformed(symmetry);
        assert_eq!(image.to_string().parse().as_ref(), Ok(&image));
    }
    let mut position = Position::new(&level);
    for byte in text.bytes() {
        let _ = position.step(Direction::ALL[usize::from(byte % 4)]);
    }
    while position.undo().is_some() {}
    assert_eq!(position.to_level(), level);
});
