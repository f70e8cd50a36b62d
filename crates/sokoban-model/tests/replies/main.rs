//! Whole replies in the styles of language models, right and wrong. They are model-made.

mod properties;
mod samples;

use sokoban_model::{AnswerIn, Entry, FoundIn, Moves, Notation};

use self::samples::*;

fn read(text: &str) -> Option<String> {
    Moves::from_answer(text).ok().map(|moves| moves.to_string().to_lowercase())
}

fn failures(texts: &[&'static str], is_right: impl Fn(Option<&str>) -> bool) -> Vec<&'static str> {
    texts.iter().copied().filter(|text| !is_right(read(text).as_deref())).collect()
}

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
