//! The labels by which a reply says where its answer starts and stops.

use crate::{Kind, Line, Token};

/// The most tokens in a label.
const LABEL_TOKENS: usize = 24;

const ANSWER: &[&str] = &["answer", "solution", "corrected"];
const MORE: &[&str] = &["continued", "continue", "continuing", "part", "rest", "remaining"];
const COMMENTARY: &[&str] = &[
    "explanation",
    "verification",
    "verify",
    "check",
    "reasoning",
    "reason",
    "rationale",
    "analysis",
    "why",
    "walkthrough",
    "breakdown",
    "thought",
    "comment",
];
const LIST: &[&str] = &["moves", "actions", "answer", "solution"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cue {
    /// `Final answer:`, `The solution is`
    Answer,
    /// `Explanation:`
    Commentary,
}

/// The cue that `line` ends with, if it ends in a colon or "is".
pub(crate) fn label(line: &Line) -> Option<Cue> {
    let (last, before) = line.tokens.split_last()?;
    if line.is_word(last, &["is"]) {
        return line.is_word(before.last()?, ANSWER).then_some(Cue::Answer);
    }
    if last.kind != Kind::Mark(':') {
        return None;
    }
    let ends_clause =
        |token: &&Token| matches!(token.kind, Kind::Mark('.' | ',' | ';' | ':' | '!' | '?' | '{'));
    let length =
        before.iter().rev().take(LABEL_TOKENS).take_while(|token| !ends_clause(token)).count();
    cue(line, &before[before.len() - length..])
}

/// The cue that the whole of `line` is, if it is a heading with no colon.
pub(crate) fn heading(line: &Line) -> Option<Cue> {
    let most = if line.is_heading {
        LABEL_TOKENS
    } else if line.is_bold {
        4
    } else {
        2
    };
    let tokens = &line.tokens;
    let is_title = tokens.len() <= most && tokens.last()?.kind != Kind::Mark('.');
    cue(line, tokens).filter(|_| is_title)
}

fn cue(line: &Line, label: &[Token]) -> Option<Cue> {
    let has = |tokens: &[Token], words| tokens.iter().any(|token| line.is_word(token, words));
    if has(&label[..label.len().min(3)], COMMENTARY) {
        return Some(Cue::Commentary);
    }
    let is_one_step = |pair: &[Token]| {
        line.is_word(&pair[0], &["step", "move"]) && matches!(pair[1].kind, Kind::Number(_))
    };
    let starts_over = |pair: &[Token]| {
        line.is_word(&pair[0], &["start", "try"]) && line.is_word(&pair[1], &["over", "again"])
    };
    let is_answer = has(label, ANSWER) || label.windows(2).any(starts_over);
    (is_answer && !has(label, MORE) && !label.windows(2).any(is_one_step)).then_some(Cue::Answer)
}

/// Whether `line` ends in `moves =` or `"moves":`, so that a `[` would open the answer.
pub(crate) fn names_list(line: &Line, in_object: bool) -> bool {
    let [.., name, sign] = &line.tokens[..] else { return false };
    let is_key = sign.kind == Kind::Mark(':') && (in_object || sign.spaced);
    (is_key || sign.kind == Kind::Mark('=')) && line.is_word(name, LIST)
}
