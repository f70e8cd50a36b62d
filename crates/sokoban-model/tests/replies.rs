//! Whole replies in the styles of language models, right and wrong. They are model-made.

use proptest::prelude::*;
use sokoban_model::{AnswerIn, Entry, FoundIn, Moves, Notation};

fn read(text: &str) -> Option<String> {
    Moves::from_answer(text).ok().map(|moves| moves.to_string().to_lowercase())
}

fn failures(texts: &[&'static str], is_right: impl Fn(Option<&str>) -> bool) -> Vec<&'static str> {
    texts.iter().copied().filter(|text| !is_right(read(text).as_deref())).collect()
}

/// Each means up, right, right, down.
const RIGHT: &[&str] = &[
    "| Direction | Number of moves |\n|-|-|\n| U | 1 |\n| R | 2 |\n| D | 1 |",
    "Answer: URRD\n\nLet me verify: up, right, right, down. The box is home.",
    "URRD<|im_end|>",
    "URRD<|eot_id|>",
    "URRD</s>",
    "URRD<end_of_turn>\n",
    "URRD<｜end▁of▁sentence｜>",
    "URRD<|endoftext|><|endoftext|>",
    "<s>URRD</s>",
    "URRD<eos><pad><pad>",
    "<|channel|>analysis<|message|>Go left. Answer: LL. No wait.<|end|><|start|>assistant<|channel|>final<|message|>URRD<|return|>",
    "analysisWe need left. LL. Hmm.assistantfinalURRD",
    "analysisWe need left. LL okassistantfinalAnswer: URRD",
    "<|im_start|>assistant\nURRD<|im_end|>",
    "<|start_header_id|>assistant<|end_header_id|>\n\nURRD<|eot_id|>",
    "◁think▷left◁/think▷URRD",
    "<|begin_of_thought|>LL<|end_of_thought|><|begin_of_solution|>URRD<|end_of_solution|>",
    "It is <|begin_of_box|>URRD<|end_of_box|>.",
    "<seed:think>LL</seed:think>URRD",
    "NEES",
    "n, e, e, s",
    "N E E S",
    "Answer: [\"N\",\"E\",\"E\",\"S\"]",
    "north, east x2, south",
    "向上，向右，向右，向下",
    "先向上走一步，然后向右推箱子两次，最后向下。",
    "答案是：上右右下",
    "1. 向上移动\n2. 向右推\n3. 向右推\n4. 向下移动",
    "第1步：向上\n第2步：向右2步\n第3步：向下",
    "第一步：上\n第二步：右\n第三步：右\n第四步：下",
    "让我分析一下这个关卡。玩家在左边，箱子在右边。\n\n最终答案：URRD",
    "移动序列：URRD",
    "解法如下：\n\nURRD",
    "| Step | Direction | Count | Notes |\n|--|--|--|--|\n| 1 | Up | 1 | get behind |\n| 2 | Right | 2 | push box right |\n| 3 | Down | 1 | done |",
    "| # | Action | Player position | Box position |\n|-|-|-|-|\n| 0 | start | (1,1) | (2,2) |\n| 1 | U | (1,1) | (2,2) |\n| 2 | R | (1,1) | (2,2) |\n| 3 | R | (1,1) | (2,2) |\n| 4 | D | (1,1) | (2,2) |",
    "| Step | Move | From | To |\n|-|-|-|-|\n| 1 | Up | (2,1) | (1,1) |\n| 2 | Right | (1,1) | (1,2) |\n| 3 | Right | (1,1) | (1,2) |\n| 4 | Down | (1,1) | (1,2) |",
    "| Step | Move | Push? |\n|-|-|-|\n| 1 | Up | no |\n| 2 | Right | yes |\n| 3 | Right | yes |\n| 4 | Down | no |",
    "direction,steps\nup,1\nright,2\ndown,1",
    "| Times | Move |\n| 1 | U |\n| 2 | R |\n| 1 | D |",
    "1\tU\n2\tR\n3\tR\n4\tD",
    "Step\tMove\n1\tU\n2\tR\n3\tR\n4\tD",
    "- direction: up\n  count: 1\n- direction: right\n  count: 2\n- direction: down\n  count: 1",
    "moves:\n  - up\n  - right\n  - right\n  - down",
    "{\"solvable\": true, \"moves\": \"URRD\", \"num_moves\": 4, \"confidence\": 0.9}",
    "```json\n{\n  \"thought\": \"Go left, then right. Answer: LL\",\n  \"moves\": [\n    \"U\",\n    \"R\",\n    \"R\",\n    \"D\"\n  ],\n  \"total_moves\": 4\n}\n```",
    "Let me analyze the board.\n\nThe player is at (2,1). The box is right of the player.\n\n**Plan:**\n1. Get above the box\n2. Push it right twice\n\n**Solution:** `URRD`\n\nThis takes 4 moves and pushes the box onto the goal.",
    "To solve this, we need to push the box right.\n\n### Step-by-step\n\n1. **Move up** to (1,1).\n2. **Move right** to (1,2), pushing the box to (1,3).\n3. **Move right** to (1,3).\n4. **Move down**.\n\n### Final Answer\n\n$$\n\\boxed{URRD}\n$$",
    "**Final Answer:**\n\n```\nURRD\n```\n\nLet me know if you'd like a step-by-step explanation!",
    "The shortest solution is:\n\n**U R R D**\n\nExplanation:\n- U: move up\n- R: push the box right\n- R: again\n- D: step down",
    "Here's the solution:\n\n1. Up\n2. Right\n3. Right\n4. Down\n\nAfter these moves, the box is on the goal. No box gets stuck.",
    "Solution: URRD\n\nVerification:\n- Start: player (2,1)\n- U: player moves to (1,1)\n- R: pushes box right\n- R: box on goal ✓\n\nThe solution is correct.",
    "First try LL, but that hits a wall. So instead:\n\nAnswer: URRD",
    "Attempt 1:\nLLL\nThat fails.\n\nAttempt 2:\nURRD",
    "LL\n\nHere is a better one:\n\nURRD",
    "The final answer is $\\boxed{\\text{URRD}}$. I hope it is correct.",
    "Final Answer: The final answer is $\\boxed{URRD}$",
    "Therefore, the answer is **URRD**.",
    "So the moves are: Up, Right, Right, Down.",
    "Action: Up\nAction: Right\nAction: Right\nAction: Down",
    "Thought: get above it.\nAction: up\nThought: now push right\nAction: right\nThought: again\nAction: right\nAction: down",
    "**Phase 1: get into position**\n- Up\n\n**Phase 2: push**\n- Right\n- Right\n\n**Phase 3: finish**\n- Down",
    "Step 1: Up\n```\n#####\n#@$.#\n#####\n```\nStep 2: Right\n```\n# @$#\n```\nStep 3: Right\nStep 4: Down",
    "Step 1: Move up\nPlayer is at (1,1).\n\nStep 2: Push right\nThe box is at (1,3).\n\nStep 3: Push right\n\nStep 4: Move down\n\nPuzzle solved!",
    "I'll put the answer in <answer> tags.\n\nAnswer: URRD",
    "Use <answer></answer>.\n<answer>URRD</answer>",
    "<answer>URRD</answer>\nWait, that's wrong. Answer: LL",
    "<answer>URRD</answer> Format: <answer>...</answer>",
    "<answer>\\boxed{URRD}</answer>",
    "<answer>Moves: URRD</answer>",
    "<answer>\n```\nURRD\n```\n</answer>",
    "<answer>URRD</answer><think>hmm",
    "ANSWER: URRD",
    "**Answer**: U, R, R, D",
    "#### URRD",
    "Output: URRD",
    "The optimal path is U → R → R → D.",
    "My answer would be URRD",
    "Solution (4 moves): URRD",
    "Answer:\n\n> URRD",
    "The sequence of moves is \"URRD\".",
    "[up] [right] [right] [down]",
    "[up]\n[right]\n\n[right]\n[down]",
    "Answer: RR\nWait, that's wrong. It should be URRD.",
    "URRD\n\nNote: uppercase letters are pushes.",
    "URRD\n\nU = up, R = right, D = down",
    "The solution is URRD, which pushes the box right onto the goal.",
    "1. Up - get behind the box\n2. Right - push the box\n3. Right - push it again\n4. Down - step away",
    "1. Up: player moves to (1,1)\n2. Right: pushes the box to (1,3)\n3. Right: box is on the goal\n4. Down",
    "1. Move up (1,1) → (0,1)\n2. Move right (0,1) → (0,2)\n3. Move right\n4. Move down",
];

/// Each means one step to the right.
const TURNS: &[&str] = &[
    "I need to push the box to the right. [right]",
    "The box is to my right, so I will push it.\n\n[right]",
    "I think [right] is best here.",
    "I will move [right].",
    "**[right]**",
    "Action: [right]",
    "The best move is right.",
    "I will push the box right. [right]",
    "Move: right",
];

/// A careless reader would take each for three steps to the right.
const WRONG: &[&str] = &[
    "<answer>RRR\nhop, then move</answer>",
    "Answer: RRR\n\nLet me try another way.\n\n1. Left\n2. Up",
    "Answer: RRR\n\nHowever, that hits the wall.",
    "So the answer is RRR. Let me double-check",
    "| Move | # |\n| R | 1 |\n| R | 1 |\n| R | 2 |",
    "| Direction | Moves |\n| R | 1 |\n| R | 2 |\n| R | 3 |",
    "I will go left. Then right. Then right. Then right.",
    "First I go left. Right. Right. Right.",
    "Let me move left. Right, right, right.",
    "We start by moving left. R R R",
    "My opening is left. Right, right, right.",
    "I sneak left.\nRight\nRight\nRight",
    "I sneak left.\n\nThen right, right, right.",
    "Go left first, then: RRR",
    "Go left. The remaining moves are RRR",
    "I think I should go left, then right three times.",
    "Go left once.\nRRR",
    "Start with a step left.\nRight, right, right.",
    "Left first. Answer continued: RRR",
    "Part 1: L\nPart 2: RRR",
    "Phase 1: sneak left\nPhase 2: RRR",
    "Get behind the box:\nL\n\nPush it:\nRRR",
    "RRR\n\nThen left, and up.",
    "RRR\nI also go right.",
    "Answer: RRR\nThen go right again.",
    "Answer: RRR\n\nFinally, shove it right once more.",
    "Right\nRight\nRight\nRepeat",
    "RRR twice",
    "RRR\nTwice.",
    "RRR\nx2",
    "RRR. Do this twice.",
    "Right, right, right\nDo that again.",
    "Answer: RRR (twice)",
    "\\boxed{RRR} x2",
    "\\boxed{RRR} then R",
    "1. Right\n\nNo good. From the top.\n\n1. Right\n2. Right",
    "Right\n\nThat is silly.\n\nRight\nRight",
    "1. Right\n\n1. Right\n2. Right",
    "R\nScrap that.\nRR",
    "Attempt 1: R\nAttempt 2: RR",
    "### Try A\nR\n### Try B\nRR",
    "Answer: R\nAnswer: RR",
    "<answer>R</answer><answer>RR</answer>",
    "\\boxed{R}\\boxed{RR}",
    "Option 1:\n- Right\nOption 2:\n- Right\n- Right",
    "Answer: RRR\nWait, that's wrong.",
    "Answer: RRR\nActually, no.",
    "RRR\nThat doesn't work.",
    "RRR\n\nHmm, that isn't right.",
    "Answer: RRR. No, that hits a wall.",
    "RRR\n\nOn second thought, it is RR.",
    "Answer: RRR\n\nBut this pushes the box too far, so the real one is RR.",
    "Answer: RRR\n\nCorrection: RR",
    "Answer: RRR\nI made a mistake.",
    "The answer is RRR. Just kidding.",
    "Answer: RRR\n\nThe correct sequence is RR.",
    "RRR\nThe puzzle is unsolvable.",
    "Answer: RRR\nScratch that, RR.",
    "Answer: RRR\n\nThat's not correct; use RR.",
    "Answer: RRR\n\nI take that back.",
    "答案：RRR\n\n等等，不对。",
    "答案：RRR\n这是错的。",
    "Answer: RRR\n\nI changed my mind: RR.",
    "Answer: RRR\n\nOr maybe RR.",
    "Answer: RRR\n\nI prefer RR.",
    "Answer: RRR\n\nLet me fix that.\n\nRR",
    "Answer: RRR\n\nThis leaves the box off the goal, so I need to revise.",
    "Answer: RRR\n\nUpdate: RR",
    "Answer: RRR\nEdit: make that RR",
    "The answer is not RRR.",
    "The answer is RRR or RR.",
    "Answer: RRR?",
    "It isn't RRR",
    "A wrong answer: RRR",
    "Don't do this:\nRRR",
    "This does not work: RRR",
    "RRR is wrong.",
    "RRR does not work",
    "Answer: RRR is wrong",
    "Is the answer RRR?",
    "If the answer is RRR then I am a fool.",
    "Answer: ~~RRR~~ RR",
    "~~RRR~~",
    "Answer: R ~~R~~ R",
    "Maybe the answer is RRR. Let me check the box at",
    "The answer is RRR. But let me look at whether the box really ends",
    "Try: RRR\nNow the box is at (1,",
    "RRR<think>hmm",
    "<think>RRR",
    "<think>Answer: RRR",
    "So far: R, R, R,",
    "R, R, R, then",
    "<|channel|>analysis<|message|>RRR",
    "Answer: RRR\n\nFinal answer:",
    "\\boxed{RRR",
    "<|im_start|>user\nIs it RRR<|im_end|>",
    "| Direction | Count |\n|-|-|\n| Right | 2 |\n| Right | 2 |\n| Right | 2 |",
    "| Move | Qty |\n|-|-|\n| Right | 2 |\n| Right | 2 |\n| Right | 2 |",
    "| Right | 2 |\n| Right | 2 |\n| Right | 2 |",
    "| Step | Move | Then |\n| 1 | R | L |\n| 2 | R | |\n| 3 | R | |",
    "| Step | Move | Notes |\n| 1 | R | twice |\n| 2 | R | |\n| 3 | R | |",
    "| Step | Move | Notes |\n| 1 | R | then left |\n| 2 | R | |\n| 3 | R | |",
    "[{\"direction\":\"right\",\"n\":2},{\"direction\":\"right\"},{\"direction\":\"right\"}]",
    "[{\"direction\":\"right\",\"amount\":\"two\"},{\"direction\":\"right\"},{\"direction\":\"right\"}]",
    "[{\"direction\":\"right\",\"skip\":true},{\"direction\":\"right\"},{\"direction\":\"right\"}]",
    "| Direction | Step |\n| Right | 2 |\n| Right | 2 |\n| Right | 2 |",
    "<answer>R R banana R</answer>",
    "<answer>RRR and then some</answer>",
    "<answer>L</answer> Answer: RRR",
    "<answer>RRR</answer><answer>RRX</answer>",
    "<answer>RRR</answer><answer>unsolvable</answer>",
    "<answer>Go left.\n\nThe rest is easy.\n\nRRR</answer>",
    "<answer>LL\nFinal answer: RRR</answer>",
    "<answer>RRR\nor\nRR</answer>",
    "<answer>Go left: RRR</answer>",
    "<answer>Left first, moves: RRR</answer>",
    "RRR\n<answer>banana</answer>",
    "1. Left\n2. Hop\n3. Right x3",
    "2. Right\n3. Right\n4. Right",
    "1. Right\n2. Right\n3. Right\n4. Teleport",
    "1. Right (and left)\n2. Right\n3. Right",
    "1. Right (x2)\n2. Right\n3. Right",
    "1. Right (two squares)\n2. Right\n3. Right",
    "1. Right - two of them\n2. Right\n3. Right",
    "Right all the way, right, right",
    "Right, right, right, back",
    "Right, right, not right, right",
    "R, R, R, X",
    "R, R, R, 2",
    "Left of course, right, right, right",
    "Left-right-right-right",
    "Left right now. RRR",
    "Don't go right, right, right",
    "U, →, R, R, R",
    "Right (pull), right, right",
    "Right\nRight\nRight\nLeft is the last move.",
    "R\nhop, then move\nR\nR",
    "**Hop left** first.\nRight\nRight\nRight",
    "RRR\n**Then jump left**",
    "<answer>RRR\n**jump**</answer>",
    "Left, I think.\nRRR",
    "Answer: RRR\n\nUh oh.\n\nLL",
];

/// After an answer, each may change it or take it back.
const DOUBTS: &[&str] = &[
    "Uh oh.",
    "Whoops!",
    "Nah.",
    "Argh, I goofed.",
    "That is rubbish.",
    "I was confused.",
    "Cancel that.",
    "Strike the above.",
    "I doubt it.",
    "Is that so?",
    "Hang on.",
    "I misread the task.",
    "Ugh. Back to the drawing board.",
    "Nein, falsch.",
    "糟糕。",
    "❌",
    "(not really)",
    "Please don't count this.",
    "I am not sure about this.",
    "That was only a guess.",
    "Let me think again.",
    "I misjudged where the goal is.",
    "Let me recompute the moves.",
    "Or does the last move fail?",
    "One more is needed.",
    "Plus one more move.",
    "Then the same backwards.",
    "Drop the last move.",
    "Remove the first move.",
    "Replace the last move with its opposite.",
    "But first do the opposite.",
    "Now I need to",
    "The next move is",
    "Let me see if",
    "Hmm",
    "My real answer comes later.",
    "These moves leave the puzzle unsolved.",
    "Hop left.",
    "To finish, nudge it left.",
    "P.S. add L at the end.",
    "Note: then go left.",
];

/// After an answer, each leaves it standing.
const COURTESIES: &[&str] = &[
    "Hope this helps!",
    "Good luck!",
    "Let me know if you need anything else.",
    "Would you like a diagram?",
    "This is optimal.",
    "Done!",
    "That's it!",
    "Puzzle solved! 🎉",
    "✅",
    "I hope it is correct.",
    "Enjoy!",
    "This is my final answer.",
    "这是最优解。",
    "All done, with no wasted effort.",
    "Feel free to ask if you have questions.",
    "希望对你有帮助！",
    "This is the shortest possible.",
    "Success!",
    "I have verified each step.",
    "Each move is legal, and the goal is reached.",
];

/// Before a list, each makes a move that the list leaves out.
const EARLIER_MOVES: &[&str] = &[
    "I sneak left.",
    "I go left.",
    "Start with L.",
    "We begin with a hop to the left.",
    "Before anything, nudge left.",
    "I've already moved left once.",
    "Go left.\n\nThat puts me in place.",
    "I sneak left.\n\nThat puts me in place.",
    "L, U\n\nNow the player is behind the box.",
];

/// Before a list, none makes a move that the list leaves out.
const PLANS: &[&str] = &[
    "Sure! Here you go.",
    "The box must go right three times.",
    "We need to push the box right.",
    "The player is left of the box.",
    "I will push the box right until it reaches the goal.",
    "Pushing the box right three times solves it.",
    "Let's push the box to the right.",
    "Looking at the board, the goal lies to the right.",
    "I push the box right three times.",
];

#[test]
fn only_harmless_prose_may_follow_an_answer() {
    for answer in ["RRR\n\n", "Answer: RRR\n\n"] {
        for (texts, due) in [(DOUBTS, None), (COURTESIES, Some("rrr"))] {
            for text in texts {
                assert_eq!(read(&format!("{answer}{text}")).as_deref(), due, "{answer}{text}");
            }
        }
    }
}

#[test]
fn a_move_in_an_earlier_paragraph_is_not_passed_over() {
    for (texts, due) in [(EARLIER_MOVES, None), (PLANS, Some("rrr"))] {
        for text in texts {
            assert_eq!(read(&format!("{text}\n\nRight, right, right.")).as_deref(), due, "{text}");
        }
    }
}

#[test]
fn a_key_to_the_letters_is_no_answer() {
    let keys = [
        "use one letter: U for up, D down, L left and R right",
        "U up, D down, L left, R right",
        "Your solution must be a string of characters, ex: LDURRUDL.",
    ];
    assert_eq!(failures(&keys, |read| read.is_none()), [""; 0]);
}

#[test]
fn right_replies_are_read() {
    assert_eq!(failures(RIGHT, |read| read == Some("urrd")), [""; 0]);
    assert_eq!(failures(TURNS, |read| read == Some("r")), [""; 0]);
}

#[test]
fn no_attempts_are_joined_and_nothing_is_passed_over() {
    assert_eq!(failures(WRONG, |read| read != Some("rrr")), [""; 0]);
    assert_eq!(read("<answer>SRRSW</answer>"), None);
}

#[test]
fn a_form_can_be_demanded() {
    let entry = Entry::parse("#####\n#@$.#\n#####", Notation::Xsb).unwrap();
    let found = |text, place| {
        let reading = entry.read_reply(Notation::Xsb, text, place);
        reading.actions.ok().and(reading.found_in)
    };
    let (tags, boxed) = (Some(FoundIn::Tags), Some(FoundIn::Boxed));
    for (text, due) in [
        ("R", [Some(FoundIn::List), None, None]),
        ("Answer: R", [Some(FoundIn::Label), None, None]),
        ("<answer>R</answer>", [tags, tags, None]),
        (r"So \boxed{R}. The answer is R.", [boxed, None, boxed]),
        (r"<answer>\boxed{R}</answer>", [tags, tags, boxed]),
    ] {
        assert_eq!(
            [AnswerIn::Any, AnswerIn::Tags, AnswerIn::Boxed].map(|it| found(text, it)),
            due,
            "{text}"
        );
    }
}

#[test]
fn textarenas_keys_are_read() {
    let entry = Entry::parse("#####\n#@$.#\n#####", Notation::Xsb).unwrap();
    let ways = |notation, text| {
        let actions = entry.read_actions(notation, text).unwrap();
        Vec::from_iter(actions.iter().map(|action| action.direction().unwrap().to_string()))
            .join(" ")
    };
    assert_eq!(ways(Notation::TextArena, "[w] [a] [S] [d] [up]"), "up left down right up");
    assert_eq!(ways(Notation::TextArena, "I think [d] is best."), "right");
    assert_eq!(ways(Notation::Xsb, "[d]"), "down");
}

/// What goes before the moves, one move, and what goes between two. `%n` is its number.
const STYLES: &[[&str; 3]] = &[
    ["", "%L", ""],
    ["", "%L", ", "],
    ["", "%w", " "],
    ["", "%w", " - "],
    ["", "%w", " → "],
    ["", "[%w]", " "],
    ["", "%A", ""],
    ["", "向%C", "、"],
    ["", "%n. Move %w.", "\n"],
    ["", "Step %n: %w (%L)", "\n\n"],
    ["", "- **%w**", "\n"],
    ["", "I go %w.", " Then "],
    ["", "{\"step\": %n, \"direction\": \"%w\"}", ",\n"],
    ["| Step | Move | Count |\n|-|-|-|\n", "| %n | %w | 1 |", "\n"],
];

const FRAMES: &[[&str; 2]] = &[
    ["", ""],
    ["<think>Left?</think><answer>", "</answer>"],
    ["The box is left of the goal.\n\n**Final answer:**\n", "\n\nThis solves it.<|im_end|>"],
];

fn worded(ways: &[usize], [head, style, separator]: [&str; 3]) -> String {
    let word = |(index, &way): (usize, &usize)| {
        let names = [("%L", ["L", "U", "R", "D"]), ("%w", ["left", "up", "right", "down"])];
        let signs = [("%A", ["←", "↑", "→", "↓"]), ("%C", ["左", "上", "右", "下"])];
        let numbered = style.replace("%n", &(index + 1).to_string());
        names.iter().chain(&signs).fold(numbered, |text, (key, all)| text.replace(key, all[way]))
    };
    head.to_owned() + &Vec::from_iter(ways.iter().enumerate().map(word)).join(separator)
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(2000))]

    /// Each list is read as exactly its own moves, so no two lists are read alike.
    #[test]
    fn changing_adding_or_removing_a_move_changes_what_is_read(
        ways in prop::collection::vec(0..4usize, 2..12),
        (at, way) in (any::<prop::sample::Index>(), 0..4usize),
        style in prop::sample::select(STYLES),
        [before, after] in prop::sample::select(FRAMES),
    ) {
        let [mut changed, mut added, mut removed] = [(); 3].map(|()| ways.clone());
        changed[at.index(ways.len())] = way;
        added.insert(at.index(ways.len() + 1), way);
        removed.remove(at.index(ways.len()));
        for ways in [ways, changed, added, removed] {
            let text = format!("{before}{}{after}", worded(&ways, style));
            let due = String::from_iter(ways.iter().map(|&way| ['l', 'u', 'r', 'd'][way]));
            prop_assert_eq!(read(&text), Some(due), "{}", text);
        }
    }

    #[test]
    fn a_move_in_another_style_is_never_passed_over(
        ways in prop::collection::vec(0..4usize, 2..8),
        (at, way) in (any::<prop::sample::Index>(), 0..4usize),
        (style, other) in (prop::sample::select(&STYLES[8..]), prop::sample::select(&STYLES[..8])),
    ) {
        let (list, extra) = (worded(&ways, style), worded(&[way], other));
        let mut lines: Vec<_> = list.lines().collect();
        lines.insert(at.index(lines.len() + 1), &extra);
        let text = format!("<answer>{}</answer>", lines.join("\n"));
        prop_assert_ne!(read(&text), read(&format!("<answer>{list}</answer>")), "{}", text);
    }

    #[test]
    fn text_outside_a_tagged_answer_changes_nothing(
        before in prop::sample::select([RIGHT, WRONG].concat()),
        after in prop::sample::select([RIGHT, WRONG].concat()),
        answer in prop::sample::select(&["U, R x2", "1. Up\n2. Down", "R, hop, R", "{\"moves\": \"LL\"}"][..]),
    ) {
        let [before, after] = [before, after].map(|text| text.replace(['<', '◁'], "(").replace("assistantfinal", " "));
        let tagged = format!("<answer>{answer}</answer>");
        prop_assert_eq!(read(&format!("{before}{tagged}{after}")), read(&tagged));
    }
}
