//! The checker, on the sort of text that people and language models write.

use std::io::{self, Read};

use hanoi::{Notation, Puzzle, Rules, Status, Variant, Verdict, WriteOptions};
use proptest::prelude::*;

fn verify(discs: usize, text: &str) -> Verdict {
    Puzzle::classic(discs).unwrap().verify(text.as_bytes(), None).unwrap()
}

/// Hands out its text a few bytes at a time, as a slow pipe does.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.1.min(buffer.len());
        self.0.read(&mut buffer[..length])
    }
}

#[test]
fn what_is_written_is_read_back_however_it_arrives() {
    for (pegs, variant, discs) in [
        (3, Variant::Classic, 0),
        (3, Variant::Classic, 13),
        (3, Variant::Cyclic, 6),
        (3, Variant::Adjacent, 6),
        (4, Variant::Classic, 20),
        (16, Variant::Classic, 300),
    ] {
        let puzzle = Puzzle::tower(Rules::new(pegs, variant).unwrap(), discs).unwrap();
        let solution = puzzle.solve().unwrap();
        for &notation in Notation::ALL {
            let (mut text, mut options) = (Vec::new(), WriteOptions::default());
            options.notation = notation;
            solution.write(&mut text, &options).unwrap();
            for piece in [5, 4099, usize::MAX] {
                let verdict = puzzle.verify(Trickle(&text, piece), None).unwrap();
                assert_eq!(verdict.status, Status::Solved, "{notation}: {verdict:?}");
                assert_eq!(verdict.moves.to_string(), solution.count().to_string());
                assert_eq!(verdict.optimal, (pegs <= 4).then_some(true));
            }
        }
    }
}

#[test]
fn moves_are_found_inside_other_text() {
    for text in [
        "A -> B\r\nA -> C\r\nB -> C",
        "\u{feff}a->b, a->c; b → c.",
        "Here is a plan:\n```text\n1. A -> B.\n2) **A** -> **C**\n3: Peg B --> Peg C\n```\nI hope DATA helps!",
        "Move\u{a0}disk\u{a0}1 from Peg\u{202f}1 to Peg\u{202f}2\nA\u{a0}->\u{a0}C\nB -> C",
        "\x1b[1;32mMove\x1b[0m disk 1 from A to B\n\x1b[31mA\x1b[m -> \x1b[31mC\x1b[0m\nB -> C",
        "Step 1 -> A -> B\nStep 2 -> A -> C\nStep 3 -> B -> C",
        "We must move disk 2 at some point.\n1. Move disk 1 from Peg 1 to Peg 2.\n\
         2. move the disc 2 from rod A to rod C\n3. Move disk 1: B -> C",
        "Move disk 1 from Peg 1 to Peg 2 (A -> B)\nMove disk 2 from Peg 1 to Peg 3 (A -> C)\n\
         Move disk 1 from Peg 2 to Peg 3 (B -> C)",
        "moves = [[1, 0, 1], [2, 0, 2], [1, 1, 2]]",
        "moves = [1, 0, 1], [2, 0, 2], [1, 1, 2]",
        "```python\nmoves = [\n  [1,0,1],  # move disk 1 from peg 0 to peg 1\n  [2,0,2],\n  [\n 1,\n 1,\n 2\n ],\n]\n```",
        "Start: [[2, 1], [], []]. Try moves = [[2, 0, 2]]. No.\n\
         moves = [[1, 0, 1], [2, 0, 2], [1, 1, 2]]\nEnd: [[], [], [2, 1]], as moves = [[disk, from, to]].",
        "[[1, 0, 1], [2, 0, 2], [1, 1, 2]]\nIn words:\nA -> B\nA -> C\nB -> C",
        "moves = [\"A -> B\", \"A -> C\", \"B -> C\"]",
        r#"{"from": "A", "moves": [{"to": "B", "from": "A", "disc": 1, "why": "x"},
           {"step": 2, "disk": 2, "from": "A", "to": "C"}, {'disc': 1, 'from': 'B', 'to': 'C'}]}"#,
        "Peg 1: [2, 1]\nMove disk 1 from Peg 1 to Peg 2\nState: [2, 0], [1], []\nA -> C\nB -> C",
        "1 -> 2\nA -> C\nMove disk 1 from Peg 2 to Peg 3",
    ] {
        let puzzle = Puzzle::classic(2).unwrap();
        let (moves, verdict) = puzzle.read_moves(text.as_bytes(), None).unwrap();
        assert!(puzzle.solve().unwrap().moves().eq(moves), "{text}");
        assert_eq!((verdict.status, verdict.moves), (Status::Solved, 3), "{text}\n{verdict:?}");
    }
}

#[test]
fn the_first_bad_move_is_named_with_its_reason() {
    use Status::{Illegal, Malformed};
    for (text, status, step, reason) in [
        (
            "A -> B\nA -> B\nC -> C",
            Illegal,
            2,
            "(line 2): disc 2 cannot go on top of the smaller disc 1",
        ),
        ("B -> C", Illegal, 1, "peg B is empty"),
        ("A -> A", Illegal, 1, "from peg A to itself"),
        ("A -> Z", Illegal, 1, "no peg Z"),
        ("[[2, 0, 2]]", Illegal, 1, "disc 2 is not on top of peg A: disc 1 is"),
        ("[2, 0, 2] # Move disk 1 from Peg 1 to Peg 2", Illegal, 1, "not on top"),
        ("[[1, 0, 3]]", Illegal, 1, "the pegs are 0 to 2"),
        ("[[65537, 0, 1]]", Illegal, 1, "no disc 65537"),
        ("Move disk 1 from Peg 4 to Peg 2", Illegal, 1, "the pegs are 1 to 3"),
        ("A -> B\nA -> C\nB -> C\nA -> B", Illegal, 4, "peg A is empty"),
        ("A -> B\nA ->\nB -> C", Malformed, 2, "\"A ->\""),
        ("A -> B\n? -> C", Malformed, 2, "move 2 (line 2): \"?\" cannot be read as moves"),
        ("A -> B -> C", Malformed, 2, "move 2 (line 1): \"-> C\" cannot be read as moves"),
        ("A -> BC", Malformed, 1, "move 1 (line 1): \"A -> BC\" cannot be read as moves"),
        ("[[1, 0, 1], [2, 0]]", Malformed, 2, "move 2 (line 1): a triple lacks a number"),
        (
            "[[1, 0, 1], [x, 0, 2]]",
            Malformed,
            2,
            "move 2 (line 1): \"x, 0, 2]]\" cannot be read as moves",
        ),
        ("[[1, -1, 1]]", Malformed, 1, "move 1 (line 1): \"1, -1, 1]]\" cannot be read as moves"),
        (
            "[[1, 0, 1, 2]]",
            Malformed,
            1,
            "move 1 (line 1): \"1, 0, 1, 2]]\" cannot be read as moves",
        ),
        (
            "Move disk 1 from Peg 1 to",
            Malformed,
            1,
            "move 1 (line 1): \"Move disk 1 from Peg 1 to\" cannot be read as moves",
        ),
        (
            r#"{"disc":1,"from":"A"}"#,
            Malformed,
            1,
            "move 1 (line 1): \"{ disc :1, from : A }\" cannot be read as moves",
        ),
        ("I cannot solve this.", Malformed, 1, "no moves"),
    ] {
        let verdict = verify(2, text);
        assert_eq!((verdict.status, verdict.step), (status, Some(step)), "{text}\n{verdict:?}");
        assert_eq!((verdict.moves, verdict.optimal), (step - 1, None));
        assert!(verdict.message.as_ref().unwrap().contains(reason), "{text}\n{verdict:?}");
    }
}

#[test]
fn too_few_moves_are_unfinished_and_too_many_are_not_optimal() {
    for text in ["", " \n", "[]", "moves = [ ]", "A -> B", "A -> B, A -> C, B -> C, C -> A"] {
        assert_eq!(verify(2, text).status, Status::Unfinished, "{text}");
    }
    assert_eq!(verify(1, "A -> B\nB -> C").optimal, Some(false));
    let five_pegs = Puzzle::tower(Rules::new(5, Variant::Classic).unwrap(), 1).unwrap();
    assert_eq!(five_pegs.verify(&b"A -> B, B -> E"[..], None).unwrap().optimal, Some(false));
}

#[test]
fn a_variant_refuses_its_forbidden_moves() {
    for variant in [Variant::Cyclic, Variant::Adjacent] {
        let puzzle = Puzzle::tower(Rules::new(3, variant).unwrap(), 1).unwrap();
        let verdict = puzzle.verify(&b"A -> C"[..], None).unwrap();
        assert_eq!(verdict.status, Status::Illegal);
        assert!(verdict.message.unwrap().contains(variant.name()));
    }
}

#[test]
fn one_notation_can_be_asked_for() {
    let text = "The task is B -> A in spirit.\n[[1, 0, 2]]";
    let verdict = Puzzle::classic(1).unwrap().verify(text.as_bytes(), Some(Notation::Triples));
    assert_eq!(verdict.unwrap().status, Status::Solved);
    let verdict = Puzzle::classic(1).unwrap().verify(&b"A -> C"[..], Some(Notation::Triples));
    assert_eq!(verdict.unwrap().status, Status::Malformed);
}

/// A long line is read in pieces.
#[test]
fn a_long_list_of_triples_is_judged_alike_in_any_brackets() {
    let moves = Puzzle::classic(10).unwrap().solve().unwrap().moves();
    let moves: Vec<_> = moves.map(|it| (it.disc, it.from.index(), it.to.index())).collect();
    let slips = [
        "[9, 0, 1]",
        "[1, 0, 7]",
        "[0, 0, 1]",
        "[99999999999999999999999, 0, 1]",
        "[1, 0]",
        "[1, 0, ?]",
    ];
    for (separator, first) in [(", ", 0), (",", 0), (",\n  ", 0), (",\r\n", 1), (", ", 1)] {
        for slip in slips.map(Some).into_iter().chain([None]) {
            let item = |&(disc, from, to): &(u16, usize, usize)| {
                format!("[{disc}, {}, {}]", from + first, to + first)
            };
            let mut items: Vec<_> = moves.iter().map(item).collect();
            items.splice(700..700, slip.map(str::to_owned));
            let list = items.join(separator);
            let quick = verify(10, &format!("moves = [{list}]"));
            let slow =
                verify(10, &format!("moves = [{}]", list.replace('[', "(").replace(']', ")")));
            assert_eq!(quick.step, slip.map(|_| 701), "{separator:?} {slip:?}");
            assert_eq!((quick.status, quick.moves), (slow.status, slow.moves));
            let cause = |verdict: Verdict| Some(verdict.message?.split('"').next()?.to_owned());
            assert_eq!(cause(quick), cause(slow));
        }
    }
}

/// `verify` has a short cut for what `solve` writes, and `read_moves` has none.
#[test]
fn a_long_list_is_judged_alike_with_and_without_the_short_cut() {
    let puzzle = Puzzle::classic(10).unwrap();
    for &notation in Notation::ALL {
        let mut whole = Vec::new();
        let mut options = WriteOptions::default();
        options.notation = notation;
        puzzle.solve().unwrap().write(&mut whole, &options).unwrap();
        assert_eq!(puzzle.verify(&whole[..], None).unwrap().status, Status::Solved);
        for at in (whole.len() / 2..).take(34) {
            for byte in *b"02B\n" {
                let mut text = whole.clone();
                text[at] = byte;
                let slow = puzzle.read_moves(&text[..], None).unwrap().1;
                let quick = puzzle.verify(&text[..], None).unwrap();
                // A quotation ends where the line was cut, which need not be the same place. And a
                // triple that is broken over two lines may be placed on either.
                let is_broken = notation == Notation::Triples && byte == b'\n';
                let gist = |it: Verdict| {
                    let message = it.message.map(|it| it.split('"').next().unwrap().to_owned());
                    let line = if is_broken { "line 1" } else { "line 2" };
                    (it.status, it.step, message.map(|it| it.replace("line 2", line)))
                };
                assert_eq!(gist(quick), gist(slow), "{notation:?} {at}");
            }
        }
    }
}

#[test]
fn a_long_line_is_read_in_pieces_or_refused_at_its_limit() {
    let moves = Puzzle::classic(10).unwrap().solve().unwrap().moves();
    let moves: Vec<_> = moves.map(|it| format!("{} -> {}", it.from, it.to)).collect();
    for separator in [" ", ",", ", ", ". ", "; "] {
        assert_eq!(verify(10, &moves.join(separator)).status, Status::Solved, "{separator:?}");
    }
    let message = verify(2, &format!("A -> B{}", "!".repeat(1 << 21))).message.unwrap();
    assert!(message.contains("(line 1): the line has over 2097152 words"), "{message}");
}

#[test]
fn endless_input_is_left_after_a_bad_move() {
    let input = b"B -> C".chain(io::repeat(b'\n'));
    assert_eq!(Puzzle::classic(3).unwrap().verify(input, None).unwrap().step, Some(1));
}

#[test]
fn endless_text_without_a_move_is_refused() {
    let verdict =
        Puzzle::classic(1).unwrap().verify(b"A -> C ".chain(io::repeat(b'x')), None).unwrap();
    assert_eq!(verdict.status, Status::Malformed);
    assert!(verdict.message.unwrap().contains("16 MiB"));
}

#[cfg(feature = "serde")]
#[test]
fn records_are_those_that_the_command_prints() {
    let verdict = serde_json::to_string(&verify(1, "A -> C")).unwrap();
    assert_eq!(
        verdict,
        r#"{"status":"solved","step":null,"moves":1,"optimal":true,"message":null}"#
    );
    let step = Puzzle::classic(1).unwrap().solve().unwrap().move_at(1u8).unwrap();
    assert_eq!(serde_json::to_string(&step).unwrap(), r#"{"disc":1,"from":"A","to":"C"}"#);
}

const SCRAPS: &[&str] = &[
    "A",
    "B",
    "C",
    " -> ",
    "→",
    "[",
    "]",
    ", ",
    "0",
    "1",
    "2",
    "\n",
    " ",
    "é",
    "Move disk ",
    " from Peg ",
    " to ",
    "moves = ",
    "{",
    "}",
    "\"",
    "\"disc\":",
    "[1, 0, 2]",
    "A -> C\n",
];

proptest! {
    #[test]
    fn any_text_gets_the_same_verdict_in_pieces(
        scraps in prop::collection::vec(prop::sample::select(SCRAPS), 0..600),
    ) {
        let (puzzle, text) = (Puzzle::classic(3).unwrap(), scraps.concat());
        prop_assert_eq!(puzzle.verify(Trickle(text.as_bytes(), 3), None).unwrap(), verify(3, &text));
    }
}
