//! What the targets for whole files check.

use sokoban_model::{Collection, Format};

/// Reads `bytes`, and checks that whatever was read survives being written and read again.
pub fn check_file(bytes: &[u8]) {
    let Ok(first) = Collection::read(bytes) else {
        return;
    };
    for format in [Format::Sok, Format::Slc] {
        let mut written = Vec::new();
        let losses = first.write(&mut written, format).unwrap();
        if losses.boards > 0 {
            continue;
        }
        let second = Collection::read(&written[..]).expect("our own output is readable");
        assert_eq!(first.entries.len(), second.entries.len());
        for (before, after) in first.entries.iter().zip(&second.entries) {
            assert_eq!(before.level.as_ref().ok(), after.level.as_ref().ok());
            if losses.characters == 0 {
                assert_eq!((&before.title, &before.author), (&after.title, &after.author));
            }
            if format == Format::Sok {
                assert_eq!(before.solutions.len(), after.solutions.len());
                for (before, after) in before.solutions.iter().zip(&after.solutions) {
                    assert_eq!(before.text().replace('\n', ""), after.text().replace('\n', ""));
                }
            }
        }
    }
}

/// `answer` in tags, with `text` before it and, but for what would open or end a tag, after it.
pub fn round_tag(text: &str, answer: &str) -> String {
    let after = text.replace(['<', '◁'], "(").replace("THINK]", "]").replace("assistantfinal", " ");
    format!("{text}\n</think>\n{after}\n<answer>{answer}</answer>{after}")
}
