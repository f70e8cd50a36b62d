//! What holds of any list, in any style.

use proptest::prelude::*;

use crate::read;
use crate::samples::{RIGHT, WRONG};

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
