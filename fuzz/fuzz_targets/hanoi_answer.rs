//! Hanoi moves in any wording: the verdict is true of the moves that were read, whatever the line
//! endings, and no text round a last `<answer>` changes it.
#![no_main]

use hanoi::{Notation, Position, Puzzle, Rules, Status, Variant};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The length picks the puzzle, so that any text file can seed the corpus.
    let size = bytes.len();
    let rules = Rules::new([3, 3, 3, 4, 16][size % 5], Variant::Classic).unwrap();
    let puzzle = Puzzle::between(rules, [2, 3, 2, 0, 1, 2][size % 6], None, None).unwrap();
    let only = Notation::ALL.get(size % 23).copied();

    let (moves, verdict) = puzzle.read_moves(bytes, only).unwrap();
    let mut position = Position::new(&puzzle);
    for &step in &moves {
        position.apply(step).expect("only legal moves are returned");
    }
    assert_eq!(verdict.moves, moves.len() as u64);
    match verdict.step {
        Some(step) => assert_eq!(step, verdict.moves + 1),
        None => assert_eq!(verdict.status == Status::Solved, position.is_solved()),
    }

    if !bytes.contains(&b'\r') {
        // Bulk lines have a short cut, which CR alone does not take.
        let old_mac: Vec<_> =
            bytes.iter().map(|&byte| if byte == b'\n' { b'\r' } else { byte }).collect();
        assert_eq!(puzzle.verify(&old_mac[..], only).unwrap(), verdict);
    }

    let tagged = fuzz::round_tag(&String::from_utf8_lossy(bytes), "{A -> C}");
    let verdict = Puzzle::classic(1).unwrap().verify(tagged.as_bytes(), None).unwrap();
    assert_eq!((verdict.status, verdict.moves), (Status::Solved, 1));
});
