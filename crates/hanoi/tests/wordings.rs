//! Answers in the wordings of people and language models, right and wrong. The wordings are model-made.

use hanoi::Status::{self, Illegal, Malformed, Solved, Unfinished};
use hanoi::{Puzzle, Verdict};

fn verify(discs: usize, text: &str) -> Verdict {
    Puzzle::classic(discs).unwrap().verify(text.as_bytes(), None).unwrap()
}

/// Reports every row that fails, and not only the first.
fn assert_none(failures: impl Iterator<Item = String>) {
    let failures: Vec<_> = failures.collect();
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

fn assert_all_solve(discs: usize, texts: &[impl AsRef<str>]) {
    let verdicts = texts.iter().map(|text| (text.as_ref(), verify(discs, text.as_ref())));
    let wrong =
        verdicts.filter(|(_, verdict)| (verdict.status, verdict.optimal) != (Solved, Some(true)));
    assert_none(wrong.map(|(text, verdict)| {
        format!("{:?} gives {:?}", &text[..text.floor_char_boundary(400)], verdict.message)
    }));
}

/// One move each. In them `%n` is its number, `%d` its disc, `%F` and `%T` its pegs as letters,
/// `%f` and `%t` as numbers from 1, `%0` and `%9` as numbers from 0, and `%S` and `%E` by role.
const STYLES: &[&str] = &[
    "%F -> %T",
    "%F->%T",
    "%F → %T",
    "%F ⇒ %T",
    "%F ➡️ %T",
    "%F > %T",
    "%F -&gt; %T",
    "%F to %T",
    "from %F to %T",
    "%F%T",
    "%F-%T",
    "%F %T",
    "%F,%T",
    "(%F, %T)",
    "('%F', '%T')",
    "[\"%F\", \"%T\"]",
    "(%d, '%F', '%T')",
    "(%F, %T, %d)",
    "%f -> %t",
    "%0 -> %9",
    "%f to %t",
    "%f-%t",
    "%f %t",
    "(%f, %t)",
    "[%0, %9]",
    "[%d, %0, %9]",
    "(%d, %f, %t)",
    "%d %F %T",
    "%S -> %E",
    "%S to %E",
    "Move disk %d from %S to %E",
    "Move disk %d from the %S peg to the %E peg",
    "Move disk %d from %S (%F) to %E (%T)",
    "Move disk %d from %F (%S) to %T (%E)",
    "Move disk %d from source %F to destination %T",
    "Move disk %d from peg %0 to peg %9",
    "Move Disk #%d from Tower %F to Tower %T.",
    "move disc %d from rod %f to rod %t",
    "Move the top disk from %F to %T",
    "Move from %F to %T",
    "Move %F to %T",
    "move %F %T",
    "Move a disk from %F onto %T",
    "Move disk %d to %T",
    "Disk %d -> %T",
    "Move disk %d to %T from %F",
    "Move %d from %F to %T",
    "Disk %d moved from %F to %T",
    "Moving disk %d from %F to %T",
    "Take disk %d from %F and put it on %T",
    "Disk %d: %F -> %T",
    "Disk %d (%F → %T)",
    "D%d: %F->%T",
    "%d: %F -> %T",
    "(%d) %F -> %T",
    "[%d] %F to %T",
    "(%n) %F -> %T",
    "Disk %d: (%F, %T)",
    "%F -> %T (disk %d)",
    "disk%d: peg%f -> peg%t",
    "move(%d, %F, %T)",
    "move_disk(%d, %0, %9)",
    "%n. %F -> %T",
    "%n) %f -> %t",
    "%n: %F to %T",
    "Step %n: %F → %T",
    "Move %n: %f -> %t",
    "**Step %n:** Move **disk %d** from **%F** to **%T**",
    "- %F → %T",
    "`%F -> %T`",
    "%n. $%F \\to %T$",
    "\\(\\text{%F} \\rightarrow \\text{%T}\\)",
    "\\item $%F \\xrightarrow %T$",
    "<li>%F &rarr; %T</li>",
    "{\"from\": \"%F\", \"to\": \"%T\"}",
    "{\"disk\": %d, \"from\": %0, \"to\": %9}",
    "{'source': '%F', 'target': '%T', 'disk': %d}",
    "{\"step\": %n, \"from_peg\": %f, \"to_peg\": %t}",
    "{\"step\": %n, \"move\": \"%F->%T\"}",
    "move(disk=%d, src='%F', dst='%T')",
    "Move disk %d from %F to %T (%F -> %T)",
    "Move disk %d from %F to %T: [%d, %0, %9]",
    "%F —> %T",
    "%F ----> %T",
    "%F >> %T",
    "%F:%T",
    "Step %n/7: %F -> %T",
    "Move disk %d from stack %F to stack %T",
    "{\"size\": %d, \"from\": \"%F\", \"to\": \"%T\"}",
];

/// The moves of the shortest solution, each in `style`.
fn worded(discs: usize, style: &str) -> Vec<String> {
    let roles = ["source", "auxiliary", "destination"];
    let moves = Puzzle::classic(discs).unwrap().solve().unwrap().moves();
    let word = |(index, step): (usize, hanoi::Move)| {
        let (from, to) = (step.from.index(), step.to.index());
        let numbers = [
            ("%n", index + 1),
            ("%d", step.disc.into()),
            ("%f", from + 1),
            ("%t", to + 1),
            ("%0", from),
            ("%9", to),
        ];
        let names = [
            ("%F", step.from.to_string()),
            ("%T", step.to.to_string()),
            ("%S", roles[from].into()),
            ("%E", roles[to].into()),
        ];
        let values =
            numbers.map(|(key, number)| (key, number.to_string())).into_iter().chain(names);
        values.fold(style.to_owned(), |text, (key, value)| text.replace(key, &value))
    };
    moves.enumerate().map(word).collect()
}

#[test]
fn every_style_is_read_on_lines_and_on_one_line() {
    let mut failures = Vec::new();
    for style in STYLES {
        for (discs, separator) in
            [(1, ""), (2, "\n"), (3, "\r"), (3, "\n\n"), (4, "\r\n"), (3, ", "), (9, "; ")]
        {
            let verdict = verify(discs, &worded(discs, style).join(separator));
            if verdict.optimal != Some(true) {
                failures.push(format!("{style:?} with {separator:?} gives {:?}", verdict.message));
            }
        }
    }
    assert_none(failures.into_iter());
}

/// What a reply puts before and after its moves.
const FRAMES: &[(&str, &str)] = &[
    (
        "Sure! To solve the Tower of Hanoi with 3 disks from A to C using B as the auxiliary peg, follow these steps:\n\n",
        "\n\nAll disks have now been moved from A to C in 7 moves (2^3 - 1 = 7).",
    ),
    ("<think>A -> B? No, [2, 0, 1].</think>\n<answer>\n", "\n</answer>\nC -> A would undo it."),
    (
        "# Tower of Hanoi (A → C)\nWe have three pegs: A, B, and C. Disks are numbered 1 to 3.\n```text\n",
        "\n```\nTotal moves: 7",
    ),
    (
        "Source: A\nAuxiliary: B\nDestination: C\n\nStart: [[3, 2, 1], [], []]\n",
        "\nFinal state: A: [], B: [], C: [3, 2, 1]",
    ),
    (
        "Rules:\n- Move only one disk at a time.\n- Never place a larger disk on a smaller disk.\n\nPlan:\n1. Move n-1 disks from A to B.\n2. Move the largest disk from A to C.\n3. Move n-1 disks from B to C.\n\nIn full:\n",
        "\n\nNote that disk 3 goes from A to C only once.",
    ),
    (
        "A -> B\nA -> B\nOops, that is illegal.\n\n**Final answer:**\n",
        "\n\n### Explanation\n- Move disk 1 from A to C to make room.",
    ),
];

#[test]
fn every_style_is_read_in_every_frame() {
    let mut failures = Vec::new();
    for style in STYLES {
        for (index, (before, after)) in FRAMES.iter().enumerate() {
            let verdict = verify(3, &format!("{before}{}{after}", worded(3, style).join("\n")));
            if verdict.optimal != Some(true) {
                failures.push(format!("{style:?} in frame {index} gives {:?}", verdict.message));
            }
        }
    }
    assert_none(failures.into_iter());
}

#[test]
fn no_style_hides_a_wrong_or_missing_move() {
    let mut failures = Vec::new();
    for style in STYLES {
        let right = worded(3, style);
        for at in 0..right.len() {
            let (mut short, mut long) = (right.clone(), right.clone());
            short.remove(at);
            // The largest disc, at a time when it cannot move.
            long.insert(if at == 3 || at == 4 { 7 } else { at }, right[3].clone());
            for (before, after) in FRAMES.iter().chain(&[("", "")]) {
                for wrong in
                    [&short, &long].map(|moves| format!("{before}{}{after}", moves.join("\n")))
                {
                    if verify(3, &wrong).status == Solved {
                        failures.push(format!(
                            "{style:?}, move {at}: {:?}",
                            &wrong[..wrong.floor_char_boundary(40)]
                        ));
                    }
                }
            }
        }
        if style.contains("%d")
            && verify(2, &worded(2, &style.replace("%d", "2")).join("\n")).status != Illegal
        {
            failures.push(format!("{style:?} with wrong discs"));
        }
    }
    assert_none(failures.into_iter());
}

#[test]
fn whole_answers_are_read() {
    assert_all_solve(
        2,
        &[
            "A to B, A to C, and B to C.",
            "A to B then A to C then B to C",
            "The moves are A to B, A to C, B to C.",
            "AB AC BC",
            "* A -> B\n* A -> C\n* B -> C",
            "From: A, To: B\nFrom: A, To: C\nFrom: B, To: C",
            "L -> M, L -> R, M -> R",
            "3 moves: A-B, A-C, B-C",
            "A -> B (1)\nA -> C (2)\nB -> C (1)",
            "[THINK]A -> C[/THINK]A -> B, A -> C, B -> C",
            "1st move: from the 1st peg to the 2nd peg\n2nd move: A to C\n3rd move: B to C",
            r#"[{"from": "A", "to": "B", "state": {"A": [2], "B": [1], "C": []}}, {"from": "A", "to": "C"}, {"from": "B", "to": "C"}]"#,
            r#"{"from": "A", "to": "C", "steps": ["A -> B", "A -> C", "B -> C"]}"#,
            "ab, ac, bc",
            "(1) (A, B)\n(2) (A, C)\n(1) (B, C)",
            "A -> B\nCheck: [2] [1] []\nA -> C\nWhy: the large disk\nB -> C\n\nDisk 2",
            "A->B A->C B->C",
            "3\n1 2\n1 3\n2 3",
            "left -> middle, left -> right, middle -> right",
            "[[0, 1], [0, 2], [1, 2]]",
            "[(1,2),(1,3),(2,3)]",
            "[[1, 1, 2], [2, 1, 3], [1, 2, 3]]",
            "[\"AB\", \"AC\", \"BC\"]",
            "[\"A->B\", \"A->C\", \"B->C\"]",
            "1. A -> B 2. A -> C 3. B -> C",
            "First, move the small disk from A to B. Then move the large disk from A to C. Finally, move the small disk from B to C.",
            "Move the smaller disk to the middle peg, the larger disk to the right peg, and the smaller disk to the right peg.",
            "Move disk one from the first peg to the second peg\nMove disk two from the first peg to the third peg\nMove disk one from the second peg to the third peg",
            "We start by moving disk 1 from A to B.\n\nNext, move disk 2 from A to C.\n\nFinally, move disk 1 from B to C, on top of disk 2.",
            "Two disks (A -> C):\nA -> B\nA -> C\nB -> C",
            "Move disk 1 from A to B → A: [2], B: [1], C: []\nMove disk 2 from A to C → A: [], B: [1], C: [2]\nMove disk 1 from B to C",
            "A -> B\n  Now A has disk 2 and B has disk 1.\nA -> C\n  [] [1] [2]\nB -> C",
            "A -> B\n2 1 |\nA B C\nA -> C\nB -> C",
            "A -> B\nA -> C\nB -> C\n\nOnce more:\nA -> B\nA -> C\nB -> C",
            "A -> B\nA -> C\nB -> C\n\nAnswer: 3 moves, or $\\boxed{3}$.",
            "| Step | Disk | From | To |\n|---|---|---|---|\n| 1 | 1 | A | B |\n| 2 | 2 | A | C |\n| 3 | 1 | B | C |",
            "| # | Move | A | B | C |\n|:-|:-|--|--|--|\n| 0 | - | 2,1 | | |\n| 1 | A → B | 2 | 1 | |\n| 2 | A → C | | 1 | 2 |\n| 3 | B → C | | | 2,1 |",
            "| Move | To | From |\n| 1 | 2 | 1 |\n| 2 | 3 | 1 |\n| 3 | 3 | 2 |",
            "disk,from,to\n1,A,B\n2,A,C\n1,B,C",
            "moves:\n  - disk: 1\n    from: A\n    to: B\n  - disk: 2\n    from: A\n    to: C\n  - disk: 1\n    from: B\n    to: C",
            "{\n \"steps\": [\n  {\n   \"from\": \"A\",\n   \"to\": \"B\"\n  },\n  {\n   \"from\": \"A\",\n   \"to\": \"C\"\n  },\n  {\n   \"from\": \"B\",\n   \"to\": \"C\"\n  }\n ]\n}",
            r#"{"disks": 2, "from": "A", "to": "C", "steps": [{"from": "A", "to": "B"}, {"from": "A", "to": "C"}, {"from": "B", "to": "C"}]}"#,
            r#"{"answer": "Move disk 1 from Peg 1 to Peg 2\nMove disk 2 from Peg 1 to Peg 3\nMove disk 1 from Peg 2 to Peg 3"}"#,
            r#"{"reasoning": "A -> C first fails", "answer": "A \u2192 B\nA -\u003e C\nB \\to C"}"#,
            "moves = [\n  # clear the way, so that the big one can go A -> C\n  [1, 0, 1],\n  [2, 0, 2],\n  [1, 1, 2]\n]",
            r"\boxed{A \to B,\ A \to C,\ B \to C}",
            "\\begin{align*}\nA &\\to B \\\\\nA &\\to C \\\\\nB &\\to C\n\\end{align*}",
            "A -> C, no.</think>A -> B, A -> C, B -> C",
            "<answer>A -> C</answer> Sorry: <answer>A -> B, A -> C, B -> C</answer>",
            "```python\ndef hanoi(n, source, target, aux):\n    if n == 1:\n        print(f\"Move disk 1 from {source} to {target}\")\n        return\n    hanoi(n - 1, source, aux, target)\n    print(f\"Move disk {n} from {source} to {target}\")\n\nhanoi(2, 'A', 'C', 'B')\n```\nOutput:\nMove disk 1 from A to B\nMove disk 2 from A to C\nMove disk 1 from B to C",
        ],
    );
    assert_all_solve(
        3,
        &[
            "1. Move the top 2 disks from A to B\n   - A -> C\n   - A -> B\n   - C -> B\n2. Move disk 3 from A to C\n3. Move 2 disks from B to C\n   - B -> A\n   - B -> C\n   - A -> C",
            "**Move two disks from A to B**\nA -> C, A -> B, C -> B\n**Then the largest disk:**\nA -> C\n**Move two disks from B to C**\nB -> A, B -> C, A -> C",
            "AC AB CB AC BA BC AC\n\n[[1, 0, 2], [2, 0, 1], [1, 2, 1], [3, 0, 2], [1, 1, 0], [2, 1, 2], [1, 0, 2]]",
            "A -> B\nA -> B\nThat is illegal. Let me start over:\nAC AB CB AC BA BC AC",
            "Small to C, medium to B, small to B, large to C, small to A, medium to C, small to C",
        ],
    );
}

#[test]
fn wrong_answers_are_reported_with_their_cause() {
    let rows: &[(&str, Status, &str)] = &[
        (
            "Disk 2: A -> B\nDisk 1: A -> C\nDisk 2: B -> C",
            Illegal,
            "move 1 (line 1): disc 2 is not on top",
        ),
        ("Move the large disk from A to B\nA -> C\nB -> C", Illegal, "move 1 (line 1)"),
        (
            "Move disk 1 from A to B\nMove the large disk from A to B\nMove disk 2 from A to C\nMove disk 1 from B to C",
            Illegal,
            "move 2 (line 2)",
        ),
        (
            "| Step | Disk | Move |\n| 1 | 1 | A -> B |\n| 2 | 2 | A -> C |\n| 3 | 3 | B -> C |",
            Illegal,
            "move 3 (line 4): there is no disc 3",
        ),
        ("A -> B\rA -> B\rB -> C", Illegal, "move 2 (line 2)"),
        ("<think>\r\n\r\n</think>\r\nA -> B\r\nA -> B", Illegal, "move 2 (line 5)"),
        ("A -> B\n2, 0, 1\nA -> C\nB -> C", Illegal, "move 2 (line 2)"),
        (
            "A -> B\nBoldly we send the big one from A to B\nA -> C\nB -> C",
            Malformed,
            "move 2 (line 2)",
        ),
        ("A -> B, A -> C, B -> C\n\nmoves = [[1, 0, 2], [2, 0, 2]]", Illegal, "move 2 (line 3)"),
        ("1 -> 2\n1 -> 3\n2 -> 0", Illegal, "move 3 (line 3): there is no peg 0"),
        ("0 -> 1\n0 -> 2\n1 -> 3", Illegal, "move 3 (line 3): there is no peg 3"),
        (
            "A -> B\nA -> C\nB -> C\nAnd finally:\nC -> A",
            Malformed,
            "move 4 (line 5): \"C -> A\" follows moves that were not read",
        ),
        (
            "A -> B\nA -> C\nB -> C\n\nIn short:\n[[1, 0, 1], [2, 0, 2]]",
            Unfinished,
            "1 disc out of place",
        ),
        (
            "Move the red disk from A to B\nA -> C\nB -> C",
            Malformed,
            "move 1 (line 1): \"Move the red disk",
        ),
        ("Move disk X from A to B\nA -> C\nB -> C", Malformed, "move 1 (line 1)"),
        ("Move the medium disk from A to B", Malformed, "give its number"),
        (
            "A -> B\nMove both disks from A to C\nA -> C\nB -> C",
            Malformed,
            "move 2 (line 2): \"Move both disks from A to C\"",
        ),
        ("A -> B\nMove disk 2 somewhere\nA -> C\nB -> C", Malformed, "move 2 (line 2)"),
        (
            "A -> B\nMove the next one to the other side of C\nA -> C\nB -> C",
            Malformed,
            "move 2 (line 2)",
        ),
        ("A -> B\nSwap A and B\nA -> C\nB -> C", Malformed, "move 2 (line 2)"),
        ("A -> B\nB <- A\nA -> C\nB -> C", Malformed, "move 2 (line 2)"),
        ("1. A -> B\n2. ???\n3. A -> C\n4. B -> C", Malformed, "move 2 (line 2)"),
        ("1 -> 2\n1 ->\n1 -> 3\n2 -> 3", Malformed, "move 2 (line 2)"),
        ("[1, 0, 1],\n[2],\n[2, 0, 2],\n[1, 1, 2]", Malformed, "move 2 (line 2)"),
        (r#"{"disc": "x", "from": "A", "to": "B"}"#, Malformed, "(line 1): \"disc x"),
        (
            "<think>\nA -> B\nA -> C\nB -> C\n</think>\n<answer>Pass</answer>",
            Malformed,
            "<answer> at line 6",
        ),
        ("<think>A -> B, A -> C, B -> C</think>", Malformed, "outside its reasoning"),
        ("<think>A -> B, A -> C, B -> C", Malformed, "outside its reasoning"),
        (
            "[2, 1] [] []\n[2] [1] []\n[] [1] [2]\n[] [] [2, 1]",
            Malformed,
            "the text holds no moves",
        ),
        (
            "AA -> BA -> BC -> CC",
            Malformed,
            "move 1 (line 1): \"AA -> BA -> BC -> CC\" cannot be read as moves",
        ),
        ("Move both disks from A to C.", Malformed, "no moves"),
        ("A -> B (2)\nA -> C (1)\nB -> C (2)", Illegal, "move 1 (line 1)"),
        ("(2) A -> B\n(1) A -> C\n(2) B -> C", Illegal, "move 1 (line 1): disc 2 is not on top"),
        ("[1] (A, B)\n[2] (A, C)\n[2] (B, C)", Illegal, "move 3 (line 3): disc 2 is not on top"),
        ("A -> B\nCheck: A -> C\nB -> C", Malformed, "\"A -> C\" cannot be read as moves"),
        ("A -> B\nA -> C\nCheck: B -> C", Malformed, "move 3 (line 3)"),
        ("A -> B\nA -> C\nB -> C\nDisk 2", Malformed, "move 4 (line 4)"),
        ("A ?? B\nA -> B\nA -> C\nB -> C", Malformed, "move 1 (line 1)"),
        ("von A nach B\nvon A nach C\nvon B nach C", Malformed, "the text holds no moves"),
    ];
    let verdicts = rows.iter().map(|row| (row, verify(2, row.0)));
    let wrong = verdicts.filter(|((_, status, cause), verdict)| {
        verdict.status != *status || !verdict.message.as_ref().unwrap().contains(cause)
    });
    assert_none(wrong.map(|((text, ..), verdict)| {
        format!("{text:?} gives {} {:?}", verdict.status, verdict.message)
    }));
}

#[test]
fn no_line_in_a_list_that_may_be_a_move_is_passed_over() {
    let lines = [
        "A to B",
        "A - B",
        "2 A B",
        "### A -> B",
        "Shove it from A to B",
        "Move disk II from A to B",
        "Now that disk 2 is free, move it from A to B",
        "Disk 1 is not in the way, so move disk 2 from A to B",
        "Mueve el disco 2 de A a B",
        "Take the other disk and drop it on top of that",
        "Move it back",
        "Swap the two disks",
        "...",
        "And so on",
        "Check: A -> B",
        "**Verify:** C to A",
        "2. Reason: move disk 2 from A to C",
        "Check: [2, 0, 1]",
        "Disk 2",
        "- the large disk",
        "D2 ->",
        "Disk 2 to",
        "Peg 2",
    ];
    let mut failures = Vec::new();
    for style in ["%F -> %T", "Move disk %d from %F to %T", "[%d, %0, %9]"] {
        for line in lines {
            let mut moves = worded(2, style);
            moves.insert(1, line.to_owned());
            let verdict = verify(2, &moves.join("\n"));
            if verdict.step != Some(2) {
                failures.push(format!("{line:?} among {style:?} gives {verdict:?}"));
            }
        }
    }
    assert_none(failures.into_iter());
}
