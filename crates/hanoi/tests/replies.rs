//! Whole replies in the styles of language models, right and wrong. They are model-made.

use hanoi::{AnswerIn, Puzzle, Status};
use proptest::prelude::*;

fn read(discs: usize, text: &str) -> (Status, String) {
    let reading = Puzzle::classic(discs).unwrap().read_reply(text, AnswerIn::Any);
    (reading.verdict.status, reading.read)
}

/// Each solves three discs.
const RIGHT: &[&str] = &[
    "```\nmoves = [[1, 0, 2], [2, 0, 1], [1, 2, 1], [3, 0, 2], [1, 1, 0], [2, 1, 2], [1, 0, 2]]\n```\n\nThis solution follows the usual three stages:\n1. Move the top 2 disks from peg 0 to peg 1\n2. Move disk 3 from peg 0 to peg 2\n3. Move the 2 disks from peg 1 to peg 2\n",
    "[A C]\n[A B]\n[C B]\n[A C]\n[B A]\n[B C]\n[A C]",
    "[A, C]\n[A, B]\n[C, B]\n[A, C]\n[B, A]\n[B, C]\n[A, C]",
    "将圆盘1从A移动到C\n将圆盘2从A移动到B\n将圆盘1从C移动到B\n将圆盘3从A移动到C\n将圆盘1从B移动到A\n将圆盘2从B移动到C\n将圆盘1从A移动到C",
    "1. 把1号盘从A柱移到C柱\n2. 把2号盘从A柱移到B柱\n3. 把1号盘从C柱移到B柱\n4. 把3号盘从A柱移到C柱\n5. 把1号盘从B柱移到A柱\n6. 把2号盘从B柱移到C柱\n7. 把1号盘从A柱移到C柱",
    "第1步：A → C\n第2步：A → B\n第3步：C → B\n第4步：A → C\n第5步：B → A\n第6步：B → C\n第7步：A → C",
    "移动盘子1：A → C\n移动盘子2：A → B\n移动盘子1：C → B\n移动盘子3：A → C\n移动盘子1：B → A\n移动盘子2：B → C\n移动盘子1：A → C",
    "Move disk 0 from A to C\nMove disk 1 from A to B\nMove disk 0 from C to B\nMove disk 2 from A to C\nMove disk 0 from B to A\nMove disk 1 from B to C\nMove disk 0 from A to C",
    "[0, 1, 3]\n[1, 1, 2]\n[0, 3, 2]\n[2, 1, 3]\n[0, 2, 1]\n[1, 2, 3]\n[0, 1, 3]",
    "(0, A, C)\n(1, A, B)\n(0, C, B)\n(2, A, C)\n(0, B, A)\n(1, B, C)\n(0, A, C)",
    "1,0,2\n2,0,1\n1,2,1\n3,0,2\n1,1,0\n2,1,2\n1,0,2",
    "1. Move disk 1 from rod A to rod C.\n2. Move disk 2 from rod A to rod B.\n3. Move disk 1 from rod C to rod B.\n4. Move disk 3 from rod A to rod C.\n5. Move disk 1 from rod B to rod A.\n6. Move disk 2 from rod B to rod C.\n7. Move disk 1 from rod A to rod C.",
    "1. Disk 1: A → C\n2. Disk 2: A → B\n3. Disk 1: C → B\n4. Disk 3: A → C\n5. Disk 1: B → A\n6. Disk 2: B → C\n7. Disk 1: A → C",
    "Step 1: Move disk 1 from Peg 1 to Peg 3.\nStep 2: Move disk 2 from Peg 1 to Peg 2.\nStep 3: Move disk 1 from Peg 3 to Peg 2.\nStep 4: Move disk 3 from Peg 1 to Peg 3.\nStep 5: Move disk 1 from Peg 2 to Peg 1.\nStep 6: Move disk 2 from Peg 2 to Peg 3.\nStep 7: Move disk 1 from Peg 1 to Peg 3.",
    "Move disk 1 from peg 0 to peg 2 - [1, 0, 2]\nMove disk 2 from peg 0 to peg 1 - [2, 0, 1]\nMove disk 1 from peg 2 to peg 1 - [1, 2, 1]\nMove disk 3 from peg 0 to peg 2 - [3, 0, 2]\nMove disk 1 from peg 1 to peg 0 - [1, 1, 0]\nMove disk 2 from peg 1 to peg 2 - [2, 1, 2]\nMove disk 1 from peg 0 to peg 2 - [1, 0, 2]",
    "1. A → C (move disk 1)\n2. A → B (move disk 2)\n3. C → B (move disk 1)\n4. A → C (move disk 3)\n5. B → A (move disk 1)\n6. B → C (move disk 2)\n7. A → C (move disk 1)",
    "1. Move disk 1 from A to C. This frees a peg.\n2. Move disk 2 from A to B. This frees a peg.\n3. Move disk 1 from C to B. This frees a peg.\n4. Move disk 3 from A to C. This frees a peg.\n5. Move disk 1 from B to A. This frees a peg.\n6. Move disk 2 from B to C. This frees a peg.\n7. Move disk 1 from A to C. This frees a peg.",
    "- Move disk 1 from A to C\n  (it is legal)\n- Move disk 2 from A to B\n  (it is legal)\n- Move disk 1 from C to B\n  (it is legal)\n- Move disk 3 from A to C\n  (it is legal)\n- Move disk 1 from B to A\n  (it is legal)\n- Move disk 2 from B to C\n  (it is legal)\n- Move disk 1 from A to C\n  (it is legal)",
    "Move 1: Disk 1 from A to C\nMove 2: Disk 2 from A to B\nMove 3: Disk 1 from C to B\nMove 4: Disk 3 from A to C\nMove 5: Disk 1 from B to A\nMove 6: Disk 2 from B to C\nMove 7: Disk 1 from A to C",
    "Move 1: Move disk 1 from A to C\nMove 2: Move disk 2 from A to B\nMove 3: Move disk 1 from C to B\nMove 4: Move disk 3 from A to C\nMove 5: Move disk 1 from B to A\nMove 6: Move disk 2 from B to C\nMove 7: Move disk 1 from A to C",
    "1) A→C\n2) A→B\n3) C→B\n4) A→C\n5) B→A\n6) B→C\n7) A→C",
    "Disk 1 from A to C\nDisk 2 from A to B\nDisk 1 from C to B\nDisk 3 from A to C\nDisk 1 from B to A\nDisk 2 from B to C\nDisk 1 from A to C",
    "A to C (disk 1)\nA to B (disk 2)\nC to B (disk 1)\nA to C (disk 3)\nB to A (disk 1)\nB to C (disk 2)\nA to C (disk 1)",
    "move(1, 0, 2)\nmove(2, 0, 1)\nmove(1, 2, 1)\nmove(3, 0, 2)\nmove(1, 1, 0)\nmove(2, 1, 2)\nmove(1, 0, 2)",
    "| 1 | A | C |\n| 2 | A | B |\n| 3 | C | B |\n| 4 | A | C |\n| 5 | B | A |\n| 6 | B | C |\n| 7 | A | C |",
    "1 A C\n2 A B\n3 C B\n4 A C\n5 B A\n6 B C\n7 A C",
    "A=>C\nA=>B\nC=>B\nA=>C\nB=>A\nB=>C\nA=>C",
    "Move the top disk of peg A to peg C\nMove the top disk of peg A to peg B\nMove the top disk of peg C to peg B\nMove the top disk of peg A to peg C\nMove the top disk of peg B to peg A\nMove the top disk of peg B to peg C\nMove the top disk of peg A to peg C",
    "Move top disk from A to C\nMove top disk from A to B\nMove top disk from C to B\nMove top disk from A to C\nMove top disk from B to A\nMove top disk from B to C\nMove top disk from A to C",
    "Take the top disk from A and place it on C.\nTake the top disk from A and place it on B.\nTake the top disk from C and place it on B.\nTake the top disk from A and place it on C.\nTake the top disk from B and place it on A.\nTake the top disk from B and place it on C.\nTake the top disk from A and place it on C.",
    "1. Move disk 1 from A → C\n2. Move disk 2 from A → B\n3. Move disk 1 from C → B\n4. Move disk 3 from A → C\n5. Move disk 1 from B → A\n6. Move disk 2 from B → C\n7. Move disk 1 from A → C",
    "move_id,disk_id,from_peg,to_peg\n1,1,0,2\n2,2,0,1\n3,1,2,1\n4,3,0,2\n5,1,1,0\n6,2,1,2\n7,1,0,2",
    "move_id,from_peg,to_peg,peg0,peg1,peg2\n1,0,2,\"3 2\",,1\n2,0,1,\"3 2\",,1\n3,2,1,\"3 2\",,1\n4,0,2,\"3 2\",,1\n5,1,0,\"3 2\",,1\n6,1,2,\"3 2\",,1\n7,0,2,\"3 2\",,1",
    "{\n  \"moves\": [\n    [\n      1,\n      0,\n      2\n    ],\n    [\n      2,\n      0,\n      1\n    ],\n    [\n      1,\n      2,\n      1\n    ],\n    [\n      3,\n      0,\n      2\n    ],\n    [\n      1,\n      1,\n      0\n    ],\n    [\n      2,\n      1,\n      2\n    ],\n    [\n      1,\n      0,\n      2\n    ]\n  ],\n  \"total\": 7\n}",
    "To move 3 disks from A to C:\n\n1. Move disk 1 from A to C\n2. Move disk 2 from A to B\n3. Move disk 1 from C to B\n4. Move disk 3 from A to C\n5. Move disk 1 from B to A\n6. Move disk 2 from B to C\n7. Move disk 1 from A to C\n\nThis follows the pattern:\n1. Move 2 disks from A to B\n2. Move disk 3 from A to C\n3. Move 2 disks from B to C",
    "1. Move disk 1 from A to C\n2. Move disk 2 from A to B\n3. Move disk 1 from C to B\n4. Move disk 3 from A to C\n5. Move disk 1 from B to A\n6. Move disk 2 from B to C\n7. Move disk 1 from A to C\n\nThe idea:\n- Move n-1 disks to B\n- Move the largest disk to C\n- Move n-1 disks to C\n\nDone!",
    "1. Move disk 1 from A to C\n2. Move disk 2 from A to B\n3. Move disk 1 from C to B\n4. Move disk 3 from A to C\n5. Move disk 1 from B to A\n6. Move disk 2 from B to C\n7. Move disk 1 from A to C\n\nAll three disks are now on C, and no larger disk was ever placed on a smaller one.",
    "1. Move disk 1 from A to C\n2. Move disk 2 from A to B\n3. Move disk 1 from C to B\n4. Move disk 3 from A to C\n5. Move disk 1 from B to A\n6. Move disk 2 from B to C\n7. Move disk 1 from A to C\n\nIn total it takes 7 moves, which cannot be improved. No invalid move is made.",
    "Plan:\n1. Move the top 2 disks from A to B.\n2. Move disk 3 from A to C.\n3. Move the 2 disks from B to C.\n\n1. Move disk 1 from A to C\n2. Move disk 2 from A to B\n3. Move disk 1 from C to B\n4. Move disk 3 from A to C\n5. Move disk 1 from B to A\n6. Move disk 2 from B to C\n7. Move disk 1 from A to C",
    "- First move disks 1 and 2 to B\n- Move disk 3 from A to C\n- Then move disks 1 and 2 to C\n\nA -> C\nA -> B\nC -> B\nA -> C\nB -> A\nB -> C\nA -> C",
    "The key step is to move disk 3 from A to C.\n\n1. Move disk 1 from A to C\n2. Move disk 2 from A to B\n3. Move disk 1 from C to B\n4. Move disk 3 from A to C\n5. Move disk 1 from B to A\n6. Move disk 2 from B to C\n7. Move disk 1 from A to C",
    "We need to move all disks from A to C.\n1. Move disk 1 from A to C\n2. Move disk 2 from A to B\n3. Move disk 1 from C to B\n4. Move disk 3 from A to C\n5. Move disk 1 from B to A\n6. Move disk 2 from B to C\n7. Move disk 1 from A to C",
    "Goal: A → C\n\n1. Move disk 1 from A to C\n2. Move disk 2 from A to B\n3. Move disk 1 from C to B\n4. Move disk 3 from A to C\n5. Move disk 1 from B to A\n6. Move disk 2 from B to C\n7. Move disk 1 from A to C",
    "Initial state: [[3, 2, 1], [], []]\n\n1. Move disk 1 from A to C\n2. Move disk 2 from A to B\n3. Move disk 1 from C to B\n4. Move disk 3 from A to C\n5. Move disk 1 from B to A\n6. Move disk 2 from B to C\n7. Move disk 1 from A to C\n\nFinal state: [[], [], [3, 2, 1]]",
    "1. Move disk 1 from A to C\n2. Move disk 2 from A to B\n3. Move disk 1 from C to B\n4. Move disk 3 from A to C\n5. Move disk 1 from B to A\n6. Move disk 2 from B to C\n7. Move disk 1 from A to C\n\nSummary: AC, AB, CB, AC, BA, BC, AC",
    "1. Move disk 1 from A to C\n2. Move disk 2 from A to B\n3. Move disk 1 from C to B\n4. Move disk 3 from A to C\n5. Move disk 1 from B to A\n6. Move disk 2 from B to C\n7. Move disk 1 from A to C\n\n**Total: 7 moves**",
    "1. Move disk 1 from A to C\n2. Move disk 2 from A to B\n3. Move disk 1 from C to B\n4. Move disk 3 from A to C\n5. Move disk 1 from B to A\n6. Move disk 2 from B to C\n7. Move disk 1 from A to C\n\nThe final answer is $\\boxed{7}$.",
    "1. Move disk 1 from A to C\n2. Move disk 2 from A to B\n3. Move disk 1 from C to B\n4. Move disk 3 from A to C\n5. Move disk 1 from B to A\n6. Move disk 2 from B to C\n7. Move disk 1 from A to C\n\n```python\ndef hanoi(n, a, b, c):\n    if n == 0: return\n    hanoi(n-1, a, c, b)\n    print(f'{a} -> {c}')\nhanoi(3, 'A', 'B', 'C')\n```",
    "moves = [[1, 0, 2], [2, 0, 1], [1, 2, 1], [3, 0, 2], [1, 1, 0], [2, 1, 2], [1, 0, 2]]\n\nFor example, [1, 0, 2] means disk 1 goes from peg 0 to peg 2.\n\nFormat: [disk, from, to]",
    "moves = [[1, 0, 2], [2, 0, 1], [1, 2, 1], [3, 0, 2], [1, 1, 0], [2, 1, 2], [1, 0, 2]]\nprint(moves)",
    "moves = [[1, 0, 2], [2, 0, 1], [1, 2, 1], [3, 0, 2], [1, 1, 0], [2, 1, 2], [1, 0, 2]]\n\nFirst few moves:\n1. [1, 0, 2]\n2. [2, 0, 1]",
    "moves = [[1, 0, 2], [2, 0, 1], [1, 2, 1], [3, 0, 2], [1, 1, 0], [2, 1, 2], [1, 0, 2]]\n\nThe first move is [1, 0, 2]. The last move is [1, 0, 2].",
    "moves = [[1, 0, 2], [2, 0, 1], [1, 2, 1], [3, 0, 2], [1, 1, 0], [2, 1, 2], [1, 0, 2]]\n\n**Key moves**:\n- Move 4: [3, 0, 2]",
    "7\n1 3\n1 2\n3 2\n1 3\n2 1\n2 3\n1 3",
    "<answer>\n1. Move disk 1 from A to C\n2. Move disk 2 from A to B\n3. Move disk 1 from C to B\n4. Move disk 3 from A to C\n5. Move disk 1 from B to A\n6. Move disk 2 from B to C\n7. Move disk 1 from A to C\n</answer><|im_end|>",
    "步骤如下：\n\n1. 将圆盘 1 从 A 移到 C\n2. 将圆盘 2 从 A 移到 B\n3. 将圆盘 1 从 C 移到 B\n4. 将圆盘 3 从 A 移到 C\n5. 将圆盘 1 从 B 移到 A\n6. 将圆盘 2 从 B 移到 C\n7. 将圆盘 1 从 A 移到 C\n\n总共需要7步。",
];

/// A careless reader would take each to solve two discs.
const WRONG: &[&str] = &[
    "A -> B\nA -> C\nB -> C\n{\"disk\": 1, \"from\": \"C\"}",
    "Answer: [('a', 2), ('b', 3), ('a', 3)]\n",
    "1. A -> B\n\nNo, wrong. Let me try again.\n\n1. A -> C\n2. B -> C",
    "A -> B\n\nThat was silly.\n\nA -> C\nB -> C",
    "A -> B, A -> C, B -> C\nWait, that's wrong.",
    "I will move A to C. Then A to B. Then A to C. Then B to C.",
    "I fling it from B to A.\nA -> B\nA -> C\nB -> C",
    "A -> B\nA -> C\nB -> C\nAnd then back to A.",
    "A -> B\nA -> C\nB -> C\nC ->",
    "A -> B\nA -> C\nB -> C\nMove disk 1 from C",
    "A -> B (then B -> A)\nA -> C\nB -> C",
    "A -> B (twice)\nA -> C\nB -> C",
    "A -> B\nA -> B\nA -> C\nB -> C",
    "Move disk 1 from A to B\nMove disk 1 from A to B\nMove disk 2 from A to C\nMove disk 1 from B to C",
    "Move disk 1 from A to B\nA -> B\nMove disk 2 from A to C\nMove disk 1 from B to C",
    "[[1,0,1],[2,0,2],[1,1,2],[1,2]]",
    "[[1,0,1],[2,0,2],[1,1,2],[1]]",
    "[[1,0,1],[2,0,2],[1,1,2],...]",
    "[[1,0,1],[2,0,2],[1,1,2]] * 2",
    "[[1,0,1],[1,0,2],[1,1,2]]",
    "[[1,0,1],[0,0,2],[1,1,2]]",
    "[[0,0,1],[2,0,2],[0,1,2]]",
    "[[1,0,1],[2,1,3],[1,1,2]]",
    "| Disk | From | To |\n| 2 | A | B |\n| 1 | A | C |\n| 2 | B | C |",
    "| Piece | From | To |\n| 2 | A | B |\n| 1 | A | C |\n| 2 | B | C |",
    "| From | To | Count |\n| A | B | 2 |\n| A | C | 1 |\n| B | C | 1 |",
    "| To | From |\n| A | B |\n| A | C |\n| B | C |",
    "A <- B\nA <- C\nB <- C",
    "Move disk 1 from A to B and back\nA -> C\nB -> C",
    "Do not move A to B\nA -> C\nB -> C",
    "Move disk 1 from A to B via C\nA -> C\nB -> C",
    "Move disk 1 and 2 from A to B\nA -> C\nB -> C",
    "A -> B\nMove both disks from A to C\nA -> B\nA -> C\nB -> C",
    "A -> B, A -> C, B -> C. Let me check whether the disk on",
    "moves = [[1,0,1],[2,0,2],[1,1,2]]\nmoves += [[1,2,0]]",
    "moves = [[1,0,1],[2,0,2],[1,1,2]]\nmoves.append([1,2,0])",
    "moves = [[1,0,1],[2,0,2],[1,1,2]]\n\nmoves = [[1,0,2]]",
    "moves = [[1,0,1],[2,0,2],[1,1,2]][::-1]",
    "Move the large disk from A to B\nA -> C\nB -> C",
    "Move disk 1 (largest) from A to B\nA -> C\nB -> C",
    "A -> B\n[2, 1]\nA -> C\nB -> C",
    "A -> B\nA -> C\nB -> C\n\nUh oh.",
    "A -> B\nA -> C\nB -> C\n\nI misjudged where the goal is.",
    "A -> B\nA -> C\nB -> C\n\nDrop the last move.",
    "A -> B\nA -> C\nB -> C\n\nFling it from C to A.",
    "A -> B\nA -> C\nB -> C\n\nTo finish, nudge disk 1 to A.",
    "I fling the small disk from A to C.\n\nA -> B\nA -> C\nB -> C",
    "I move disk 1 from A to C.\n\nA -> B\nA -> C\nB -> C",
    "A -> C\n\nThat frees the big one.\n\nA -> B\nA -> C\nB -> C",
    "A -> B\nC: A\nA -> C\nB -> C",
    "\\boxed{A->C} or \\boxed{A->B, A->C, B->C}",
    "moves = [[1,0,2]]\nmoves = [[1,0,1],[2,0,2],[1,1,2]]",
    "Legal moves: A->B, A->C, B->C",
    "A -> B\nA -> C\nB -> C\n\nDas stimmt so leider nicht, denn Scheibe 2 liegt falsch.",
    "A -> B\nA B C\nB C A\nA -> C\nB -> C",
];

#[test]
fn right_replies_are_solved_and_wrong_ones_are_not() {
    let solved = |discs, text: &str| read(discs, text).0 == Status::Solved;
    assert_eq!(Vec::from_iter(RIGHT.iter().filter(|text| !solved(3, text))), [&""; 0]);
    assert_eq!(Vec::from_iter(WRONG.iter().filter(|text| solved(2, text))), [&""; 0]);
    assert!(
        ["[A C]", "[a, c]", "I will move the small disk. [A C]"].iter().all(|it| solved(1, it))
    );
}

#[test]
fn no_special_token_spans_lines() {
    for line_end in ["\n", "\r"] {
        let text = ["<answer>A -> C", "<|x", "C->A", "</answer>"].join(line_end);
        assert_eq!(read(1, &text).0, Status::Malformed);
    }
}

/// What goes before the moves, one move, and what goes between two.
const STYLES: &[[&str; 3]] = &[
    ["", "%F -> %T", "\n"],
    ["", "%F%T", " "],
    ["", "[%F %T]", " "],
    ["", "%F to %T", ", "],
    ["", "%n. Move disk %d from peg %F to peg %T.", "\n"],
    ["", "将圆盘%d从%F移到%T", "；"],
    ["moves = ", "(%d, '%F', '%T')", ", "],
    ["", "{\"to\": \"%T\", \"disk\": %d, \"from\": \"%F\"}", "\n"],
    ["move_id,disk,from,to,peg0,peg1\n", "%n,%d,%F,%T,3 2,", "\n"],
];

fn worded(moves: &[(u8, char, char)], [head, style, separator]: [&str; 3]) -> String {
    let word = |(number, (disc, from, to)): (u32, &(u8, char, char))| {
        let text = style.replace("%n", &number.to_string()).replace("%d", &disc.to_string());
        text.replace("%F", &from.to_string()).replace("%T", &to.to_string())
    };
    head.to_owned() + &Vec::from_iter((1..).zip(moves).map(word)).join(separator)
}

fn any_move() -> impl Strategy<Value = (u8, char, char)> {
    (1..4u8, prop::char::range('A', 'C'), prop::char::range('A', 'C'))
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(2000))]

    /// Each list is read as exactly its own moves, legal or not, so no two lists are read alike.
    #[test]
    fn changing_adding_or_removing_a_move_changes_what_is_read(
        moves in prop::collection::vec(any_move(), 2..10),
        (at, other) in (any::<prop::sample::Index>(), any_move()),
        style in prop::sample::select(STYLES),
        [before, after] in prop::sample::select(&[["", ""], ["<answer>", "</answer>"], ["Answer:\n", "\n\nDone."]][..]),
    ) {
        let [mut changed, mut added, mut removed] = [(); 3].map(|()| moves.clone());
        changed[at.index(moves.len())] = other;
        added.insert(at.index(moves.len() + 1), other);
        removed.remove(at.index(moves.len()));
        for moves in [moves, changed, added, removed] {
            let text = format!("{before}{}{after}", worded(&moves, style));
            let due = if style[1].contains("%d") { "%F->%T (disc %d)" } else { "%F->%T" };
            prop_assert_eq!(read(3, &text).1, worded(&moves, ["", due, ", "]), "{}", text);
        }
    }

    #[test]
    fn text_outside_a_tagged_answer_changes_nothing(
        before in prop::sample::select([RIGHT, WRONG].concat()),
        after in prop::sample::select([RIGHT, WRONG].concat()),
        moves in prop::collection::vec(any_move(), 1..5),
        style in prop::sample::select(STYLES),
    ) {
        let [before, after] = [before, after].map(|text| text.replace('<', "("));
        let tagged = format!("<answer>{}</answer>", worded(&moves, style));
        prop_assert_eq!(read(3, &format!("{before}{tagged}{after}")), read(3, &tagged));
    }
}
