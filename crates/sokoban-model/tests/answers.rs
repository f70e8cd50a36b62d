//! Moves in the wordings of people and language models. The wordings are model-made.

use proptest::prelude::*;
use sokoban_model::limits::MAX_ENTRY_BYTES;
use sokoban_model::{Moves, MovesError};

fn read(text: &str) -> Result<String, MovesError> {
    Moves::from_answer(text).map(|moves| moves.to_string().to_lowercase())
}

/// Reports every row that fails, and not only the first.
fn assert_none(failures: impl Iterator<Item = String>) {
    let failures: Vec<_> = failures.collect();
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

fn assert_all_read(texts: &[&str], lurd: &str) {
    let wrong = texts.iter().filter(|text| read(text).as_deref() != Ok(lurd));
    assert_none(wrong.map(|text| format!("{text:?} gives {:?}", read(text))));
}

#[test]
fn separators_and_markup_change_nothing() {
    assert_all_read(
        &[
            "U,R,R,D",
            "u, r, r, d.",
            "U R R D",
            "U-R-R-D",
            "U; R; R; D",
            "U/R/R/D",
            "U -> R -> R -> D",
            "U > R > R > D",
            "up right right down",
            "Up, Right, Right, Down",
            "UP\nRIGHT\nRIGHT\nDOWN",
            "Up - Right - Right - Down",
            "Up → Right → Right → Down",
            "Up || Right || Right || Down",
            "north, east, east, south",
            "up, right, right, and down",
            "up then right then right then down",
            "Up. Right. Right. Down.",
            "↑→→↓",
            "↑, →, →, ↓",
            "⬆️ ➡️ ➡️ ⬇️",
            "上右右下",
            "▲►►▼",
            "MoveUp, MoveRight, MoveRight, MoveDown",
            "up，right，right，down",
            "\"URRD\"",
            "'uRRd'",
            "`URRD`",
            "**URRD**",
            "*URRD*",
            "**U**, **R**, **R**, **D**",
            "> URRD",
            "```\nURRD\n```",
            "```text\nuRRd\n```",
            "```lurd\nuRRd\n```",
            "```URRD```",
            "~~~\nURRD\n~~~",
            "\u{feff}U,\u{a0}R, R, D\r\n",
            "\x1b[32mup\x1b[0m right right down",
            "[U, R, R, D]",
            "[URRD]",
            "[\"up\", \"right\", \"right\", \"down\"]",
            "('U', 'R', 'R', 'D')",
            "moves = ['U', 'R', 'R', 'D']",
            "moves = ['U'] + ['R'] * 2 + ['D']",
            "MOVE_UP, PUSH_RIGHT, PUSH_RIGHT, MOVE_DOWN",
            "```python\nmoves = [\n  'U',  # not left\n  'R',\n  'R',\n  'D',\n]\n```",
            r#"{"moves": "URRD"}"#,
            r#"{"level": 1, "solution": "uRRd", "length": 4}"#,
            r#"{"moves": ["up", "right", "right", "down"], "count": 4}"#,
            r#"{"answer": "Up\nRight\nRight\nDown"}"#,
            "{\n  \"actions\": [\n    \"Up\",\n    \"Right\",\n    \"Right\",\n    \"Down\"\n  ]\n}",
            r#"[{"step": 1, "move": "U"}, {"step": 2, "move": "R", "push": true}, {"step": 3, "move": "R"}, {"step": 4, "move": "D"}]"#,
            r#"[{"direction": "up", "count": 1}, {"direction": "right", "count": 2}, {"direction": "down", "count": 1}]"#,
            "[\n {\n  \"move\": \"up\",\n  \"reason\": \"left is blocked\"\n },\n {\n  \"move\": \"right\",\n  \"count\": 2\n },\n {\n  \"move\": \"down\"\n }\n]",
            r#"{"reasoning": "Going left fails, so go up.", "answer": "URRD"}"#,
            r#"{"answer": "URRD", "explanation": "Go up, not left."}"#,
            r"\boxed{URRD}",
            r"$\boxed{\text{URRD}}$",
            r"\[ \boxed{U, R, R, D} \]",
            r"$\uparrow \rightarrow \rightarrow \downarrow$",
            r"$U \to R \to R \to D$",
            r"\texttt{uRRd}",
            "<ol><li>Up</li><li>Right</li><li>Right</li><li>Down</li></ol>",
        ],
        "urrd",
    );
}

#[test]
fn labels_are_not_counts() {
    assert_all_read(
        &[
            "1 U\n2 R\n3 R\n4 D",
            "1 U\r2 R\r3 R\r4 D\r",
            "0 U\n1 R\n2 R\n3 D",
            "1\tup\n2\tright\n3\tright\n4\tdown",
            "1 U\n2 2R\n3 D",
            "1.\nU\n\n2.\nRR\n\n3.\nD",
            "1. U\n2. R\n3. R\n4. D",
            "1) up\n2) right\n3) right\n4) down",
            "1: U\n2: R\n3: R\n4: D",
            "(1) Up\n(2) Right\n(3) Right\n(4) Down",
            "1. U 2. R 3. R 4. D",
            "1) U, 2) R, 3) R, 4) D",
            "1. Up\n1. Right\n1. Right\n1. Down",
            "Step 1: Up\nStep 2: Right\nStep 3: Right\nStep 4: Down",
            "Step 1 up\nStep 2 right\nStep 3 right\nStep 4 down",
            "Move 1: U, Move 2: R, Move 3: R, Move 4: D",
            "**Step 1:** Move up\n\n**Step 2:** Push right twice\n\n**Step 3:** Move down",
            "1st: up\n2nd: right\n3rd: right\n4th: down",
            "First up, second right, third right, fourth down",
            "step,move\n1,U\n2,R\n3,R\n4,D",
            "- up\n- right\n- right\n- down",
            "* U\n* R\n* R\n* D",
            "* URRD",
            "• Up\n• Right\n• Right\n• Down",
            "| Step | Move |\n|---|---|\n| 1 | Up |\n| 2 | Right |\n| 3 | Right |\n| 4 | Down |",
            "| # | Move | Result |\n|--|--|--|\n| 1 | U | player at (1,1) |\n| 2 | R | box goes right |\n| 3 | R | box on goal |\n| 4 | D | done |",
        ],
        "urrd",
    );
}

#[test]
fn counts_repeat_their_moves() {
    assert_all_read(
        &[
            "u 3r 2d",
            "U, 3R, 2D",
            "U, R3, D2",
            "U1 R3 D2",
            "U1R3D2",
            "U, R x3, D x2",
            "U Rx3 Dx2",
            "U, 3xR, 2xD",
            "U, R×3, D×2",
            "U, R*3, D*2",
            "U, R (x3), D (x2)",
            "up, right (3), down (2)",
            "up 1, right 3, down 2",
            "1 up, 3 right, 2 down",
            "1 up\n3 right\n2 down",
            "up once, right 3 times, down twice",
            "Up, Right (3 times), Down (2 steps)",
            "up: 1\nright: 3\ndown: 2",
            "Go up one square, then three squares to the right, then two down.",
            "Move 1 step up. Move 3 steps right. Move 2 steps down.",
            "up, right, right 2 more times, down, down again",
            "[('U', 1), ('R', 3), ('D', 2)]",
            "U, (R, R, R), (D) x2",
            r"$U, R \times 3, D \times 2$",
            "URRRDD (6 moves)",
            "U R R R D D — 6 moves",
            "U, R, R, R, D, D (6 moves)",
            "uRRRdd (6 moves, 3 pushes)",
            "<answer>u3(\nR)2d</answer>",
        ],
        "urrrdd",
    );
    assert_all_read(
        &["(U, R) x2", "2 x (up, right)", "UR twice", "['U', 'R'] * 2", "<answer>2(uR)</answer>"],
        "urur",
    );
}

#[test]
fn moves_are_found_in_a_whole_reply() {
    assert_all_read(
        &[
            "<answer>URRD</answer>",
            "<ANSWER>\nUp || Right || Right || Down\n</ANSWER>",
            "<answer>URRD",
            "[THINK]left[/THINK]URRD",
            "<think>LLL? Or left, left.</think>\nURRD",
            "Left, left. No.</think>URRD",
            "<think><answer>L</answer></think>URRD",
            "<answer>LL</answer> No, wait. <answer>URRD</answer> Not left.",
            "<answer>URRD</answer> is in `<answer>` tags.",
            "Solution: URRD",
            "Answer: up, right, right, down",
            "The answer is URRD.",
            "The solution is **URRD**, which is optimal.",
            "Moves: U R R D",
            "LURD: uRRd",
            "Solution (LURD notation):\n\n    uRRd",
            "The moves are up, right, right, down.",
            "I'd say we'll manage.\n\nURRD\n\nI hope that's right!",
            "Sure! Here you go: URRD. Good luck!",
            "Try LLU.\nThat fails.\n\n**Final Answer**\nURRD",
            "URRD\nFinal answer: 4 moves",
            "URRD\nSo it takes $\\boxed{4}$ moves.",
            "#######\n#@ $ .#\n#######\nThe box is to the right of the player, and the goal is further right.\n\nURRD",
            "We need to go up and then push the box right.\n\n```\nURRD\n```\nThis pushes the box right onto the goal.",
            "Move up, push the box right twice, and finally walk down.",
            "First, I move up. Then I push the box to the right two times. Finally, I go down.",
            "1. Move up to get behind the box.\n2. Push the box right.\n3. Push it right again, onto the goal.\n4. Move down.",
            "1. Move up to get to the left of the box.\n2. Push right to (1, 3)\n3. Push right (box on goal)\n4. Move down",
            "1. Up (U)\n2. Right (R)\n3. Right (R)\n4. Down (D)\n\nIn short:\nURRD",
            "1. **U** - move up\n2. **R** - push the box right\n3. **R**: the box reaches the goal\n4. **D** → player at (2,3)",
            "U (walk), R (push), R (push), D (walk)",
            "Moves: up, right, right, down\nLURD: uRRd",
            "Up\nRight is next\nRight\nDown is last.",
            "Left is tempting, but what then?\n7\n\nURRD\n\nIs that fine ?",
            "URRD\n\n### Explanation\n1. U: go up\n2. R: push",
            "U = up, D = down, L = left, R = right\n\nAnswer: URRD",
        ],
        "urrd",
    );
}

#[test]
fn what_looks_like_a_move_is_never_skipped() {
    let rows = [
        ("right, rihgt, right", "line 1 of the moves: \"right, rihgt, right\" cannot be read"),
        ("R, R, R, X", "\"X\""),
        ("R\rR\rX\rR", "line 3 of the moves: \"X\" cannot be read as moves"),
        ("R\r\nR\r\njump\r\nR", "line 3"),
        ("<think>\n\n</think>\n1. Right\n2. Jump\n3. Right", "line 5"),
        ("1. Right\n2. Push the box\n3. Right", "line 2"),
        ("right, right, right, then teleport left", "teleport"),
        ("<answer>RRXR</answer>", "RRXR"),
        ("Right\nThen teleport to the goal\nRight", "line 2"),
        ("Right\nDo the same again\nUp", "line 2"),
        ("Right\nLeft is best\nRight", "line 2"),
        ("1. Right\n2. Left is the only option", "line 2"),
        ("Right\nThis time go left\nRight", "line 2"),
        ("Right\nHere we move up\nRight", "line 2"),
        ("Right\nThe next one is left\nRight", "line 2"),
        ("Right\nIt's left now\nRight", "line 2"),
        ("Right\n?\nRight", "line 2"),
        ("Right\n？\nRight", "line 2"),
        ("Right\nRight\n???", "line 3"),
        ("1. Right\n2. ?\n3. Up", "line 2"),
        ("up, ?, down", "line 1 of the moves: \"?, down\" cannot be read as moves"),
        ("R ? U", "line 1 of the moves: \"?\" cannot be read as moves"),
        ("RR?U", "line 1 of the moves: \"?U\" cannot be read as moves"),
        ("[\"up\", \"?\"]", "line 1 of the moves: \"[ up , ? ]\" cannot be read as moves"),
        ("Right\n2\nUp", "line 2 of the moves: \"2\" cannot be read as moves"),
        ("Right\n2, 3\nUp", "line 2 of the moves: \"2, 3\" cannot be read as moves"),
        ("Right\nUp\n3", "line 3"),
        ("3\nRight\nUp", "line 1"),
        ("1. Right\n2. 4\n3. Up", "line 2"),
        ("1. Right\n2.\n3. Up", "line 3 of the moves: \"Up\" follows moves that were not read"),
        ("1\nRight\n2\n3\nUp", "line 1 of the moves: \"1\" cannot be read as moves"),
        ("RRxR", "character 3"),
        ("RRR\nRRQ", "line 2"),
        ("ur)", "parentheses"),
        (
            "Push right until the box stops",
            "line 1 of the moves: \"Push right until the box stops\" cannot be read as moves",
        ),
        ("left or right", "line 1 of the moves: \"or right\" cannot be read as moves"),
        ("R, R, ..., R", "line 1 of the moves: \"..., R\" cannot be read as moves"),
        ("Right, up\nRepeat 3 times", "line 2"),
        ("right 2 up", "line 1 of the moves: \"right 2 up\" cannot be read as moves"),
        ("right 0 times", "line 1 of the moves: \"right 0 times\" cannot be read as moves"),
        ("R, R, 3", "line 1 of the moves: \"3\" cannot be read as moves"),
        ("Right (left)", "line 1 of the moves: \"(left)\" cannot be read as moves"),
        (
            "Move right to push the box down",
            "line 1 of the moves: \"Move right to push the box down\" cannot be read as moves",
        ),
        (
            "1. Move right\n2. Move right\n\nRRR",
            "line 4 of the moves: \"RRR\" differs from the moves above, and nothing shows which is the answer",
        ),
        (
            "RRR\n\nI also hop left.",
            "line 3 of the moves: \"I also hop left.\" cannot be read as moves",
        ),
        ("[2, 2, 2]", "line 1 of the moves: \"[2, 2, 2]\" cannot be read as moves"),
        ("I cannot solve this.", "no moves"),
        ("<think>RRR</think>", "outside its reasoning"),
        ("<think>RRR", "outside its reasoning"),
        ("RRR\n<answer>Pass</answer>", "<answer> at line 2"),
        ("[]Urrd", "reverse"),
        ("right 99999999999999999999 times", "limit"),
    ];
    let wrong = rows
        .iter()
        .filter(|(text, cause)| !read(text).is_err_and(|error| error.to_string().contains(cause)));
    assert_none(wrong.map(|(text, _)| format!("{text:?} gives {:?}", read(text))));
}

#[test]
fn lurd_keeps_its_meaning() {
    for text in [
        "",
        "()",
        "3r 2U\r\nd",
        "2(2(ul)D)",
        "1\n2r",
        "ur*dl",
        "*ur",
        "2 R\n3 U",
        "1R\n2U",
        "3 R",
        "R2 U",
        "u3rd l",
    ] {
        assert_eq!(Moves::from_answer(text), text.parse(), "{text}");
    }
    assert_all_read(&["[]", "moves = []", "<answer>[]</answer>"], "");
}

#[test]
fn a_long_line_reads_as_a_short_one_does() {
    for (part, lurd) in [
        ("up, right x2, ", "urr"),
        ("2(uR)3d", "ururddd"),
        ("u3Rd", "urrrd"),
        ("Left ", "l"),
        ("lurD", "lurd"),
        ("2 up, ", "uu"),
    ] {
        let moves = read(&format!("<answer>{}</answer>", part.repeat(30_000)));
        assert!(moves == Ok(lurd.repeat(30_000)), "{part}: {:?}", moves.map(|moves| moves.len()));
    }
}

#[test]
fn limits_hold() {
    assert_eq!(read(&"r,".repeat(MAX_ENTRY_BYTES / 2 + 1)), Err(MovesError::TooMuchText));
    assert_eq!(read(&format!("up, {}r", "[".repeat(100))), Err(MovesError::TooDeep));
    assert_eq!(read(&"Answer: 9999999r\n".repeat(10_000)), Err(MovesError::TooLong));
}

proptest! {
    #[test]
    fn runs_are_read_back_in_any_style(
        runs in prop::collection::vec((0..4usize, 1..12usize), 1..400),
        style in 0..6usize,
        separator in prop::sample::select(&[", ", "\n", "\r", "; ", ", then "][..]),
    ) {
        let (mut parts, mut lurd) = (Vec::new(), String::new());
        for &(way, times) in &runs {
            let word = ["left", "up", "right", "down"][way];
            let letter = &word[..1];
            lurd += &letter.repeat(times);
            parts.push(match style {
                0 => format!("{word} {times} times"),
                1 => format!("{letter} x{times}"),
                2 => format!("push the box {times} squares {word}"),
                3 => format!("{times}{letter}"),
                4 => format!("\"{word}\" ({times})"),
                _ => vec![word; times].join(" "),
            });
        }
        prop_assert_eq!(read(&parts.join(separator)), Ok(lurd));
    }
}
