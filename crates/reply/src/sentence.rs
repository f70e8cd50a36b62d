//! Cutting a line into sentences, and telling what each is. This knows nothing of the other lines.

use crate::Word::*;
use crate::prose::Cue;
use crate::text::Line;
use crate::{Fault, Grammar, Text};

pub(crate) enum Kind<M> {
    /// Moves, as far as a slip if there is one.
    Moves(Vec<M>, Option<Fault>),
    /// A heading, or a label that the next sentence follows.
    Heading(Cue),
    Prose,
    /// What a label marks, when that is a count or an empty list.
    NoMoves,
    /// A rule, a picture, a total, or a remark that is labelled as one.
    Idle,
}

#[derive(Clone, Copy)]
pub(crate) struct Sentence<'a> {
    pub text: Text<'a>,
    /// The number of its step.
    pub number: Option<u64>,
    pub is_item: bool,
    pub indent: usize,
    /// Whether the reply would end in mid-thought if it ended here.
    pub is_unfinished: bool,
}

type Parts<T, G> = Vec<(T, Kind<<G as Grammar>::Move>)>;

pub(crate) fn split<'a, G: Grammar>(grammar: &G, line: &'a Line) -> Parts<Sentence<'a>, G> {
    let (mut rest, mut sentences, mut last) = (line.text(), Vec::new(), None);
    let has_bullet = rest.bullets();
    while !rest.is_empty() {
        let (mut number, mut after) = (rest.label(), rest);
        let weak = number.map_or_else(|| after.weak_label(), |_| None);
        last = number.or(weak).or(last);
        let mut text = rest.before(rest.len() - after.len() + after.sentence_length(last));
        rest.skip(text.len());
        if weak.is_some()
            && !matches!(body(grammar, text, false), Kind::Moves(_, None) | Kind::Idle)
        {
            number = text.weak_label();
        }
        let (is_item, indent) = (has_bullet || number.is_some(), line.indent);
        for (text, kind) in classify(grammar, text, number.is_some(), line.is_heading) {
            let is_unfinished = match kind {
                Kind::Heading(_) if text.is_empty() || line.text().last().is(":=") => true,
                Kind::Heading(_) => text.has(&[Checks]) || text.goes_on() && !text.moves_several(),
                Kind::Moves(..) => matches!(text.last(), Mark(',' | '+') | Then | And),
                Kind::Prose => text.is_unfinished(is_item),
                _ => text.at(0).is_spelt() && text.is_unfinished(true),
            };
            sentences.push((Sentence { text, number, is_item, indent, is_unfinished }, kind));
        }
    }
    sentences
}

/// A sentence is moves, or a label and what it labels, or a heading, or prose.
fn classify<'a, G: Grammar>(
    grammar: &G,
    text: Text<'a>,
    is_step: bool,
    is_set_off: bool,
) -> Parts<Text<'a>, G> {
    let kind = match body(grammar, text, false) {
        Kind::Idle if is_step && text.is_blank() => Kind::Heading(Cue::Part),
        kind @ (Kind::Moves(_, None) | Kind::Idle) => kind,
        _ if let Some(at) = label_length(grammar, text) => {
            return labelled(grammar, text.before(at), text.after(at + 1), is_step);
        }
        Kind::Prose if text.moves_several() => Kind::Heading(Cue::Part),
        // TextArena's `[up]`, alone in a sentence.
        Kind::Prose
            if let Some(action) = text.only_bracket()
                && let kind @ Kind::Moves(_, None) = body(grammar, action, false) =>
        {
            return vec![(action, kind)];
        }
        Kind::Prose if !grammar.names_move(text) || text.has(&[Part, Several]) => {
            match text.cue() {
                Cue::Nothing if is_step && is_set_off => Kind::Heading(Cue::Part),
                Cue::Nothing if !is_set_off || text.goes_on() => Kind::Prose,
                cue if is_set_off || text.is_title() => Kind::Heading(cue),
                _ => Kind::Prose,
            }
        }
        kind => kind,
    };
    vec![(text, kind)]
}

/// Text with no label. One that starts as moves and goes wrong is a bad list, and no prose.
fn body<G: Grammar>(grammar: &G, text: Text, is_marked: bool) -> Kind<G::Move> {
    let (mut rest, mut moves) = (text, Vec::new());
    if text.is_blank() || text.is_total() || grammar.parse(&mut rest, &mut moves).is_some() {
        return if moves.is_empty() { Kind::Idle } else { Kind::Moves(moves, None) };
    }
    let is_list = moves.len() > text.words().filter(|&word| matches!(word, Other | The)).count()
        || (is_marked || text.at(0).is("[")) && grammar.names_move(text);
    if !is_list || text.describes() || text.has(&[Several, Good]) || text.takes_back() {
        return Kind::Prose;
    }
    Kind::Moves(moves, Some(if rest.is_empty() { text } else { rest }.unread()))
}

/// The length of a label that ends at `:`, `=` or "is".
fn label_length<G: Grammar>(grammar: &G, text: Text) -> Option<usize> {
    let signs = (1..text.len()).filter(|&at| text.at(at) == Is || text.at(at).is(":="));
    signs.take(8).find(|&at| {
        let (label, rest, is_colon) = (text.before(at), text.after(at + 1), text.at(at).is(":"));
        match label.cue() {
            _ if label.words().rfind(|word| word.is("([])")).is_some_and(|it| it.is("([")) => false,
            cue if rest.is_blank() => is_colon || cue.is_mark(),
            Cue::Note | Cue::Boxed if is_colon => true,
            Cue::Answer | Cue::Final if is_colon && !rest.has(&[Mark(':')]) => true,
            // Not `Peg A: [3, 2, 1]`, nor `The wall is left`.
            Cue::Nothing if label.has(&[Several, Peg]) || !is_colon && !label.has(&[Move]) => false,
            _ => !rest.at(0).is(":") && !matches!(body(grammar, rest, false), Kind::Prose),
        }
    })
}

fn labelled<'a, G: Grammar>(
    grammar: &G,
    label: Text<'a>,
    rest: Text<'a>,
    is_step: bool,
) -> Parts<Text<'a>, G> {
    let cue = label.cue();
    let heading = (label, Kind::Heading(if is_step { cue.max(Cue::Part) } else { cue }));
    let is_count =
        matches!(rest.peek(), [Number(_), End] | [Mark('['), Mark(']')]) || rest.is_total();
    // A label on the line of its moves may itself be one, as in `Hop left first: RRR`.
    let is_move = grammar.names_move(label) && (cue == Cue::Nothing || label.is_deed());
    let kind = body(grammar, rest, cue.is_mark());
    let is_one_more = |moves: &[_]| moves.len() == 1 && !rest.names_way() || rest.goes_on();
    match kind {
        Kind::Moves(ref moves, None)
            if cue == Cue::Note && label.has(&[Note]) && is_one_more(moves) =>
        {
            vec![(rest, Kind::Prose)]
        }
        Kind::Idle | Kind::Prose | Kind::Moves(_, Some(_)) if is_count && cue.is_mark() => {
            vec![heading, (rest, Kind::NoMoves)]
        }
        _ if rest.is_blank() => vec![heading],
        _ if cue == Cue::Note && (rest.takes_back() || rest.may_doubt(true)) => {
            vec![(rest, Kind::Prose)]
        }
        _ if cue == Cue::Note => vec![(rest, Kind::Idle)],
        _ if is_move => vec![(label, Kind::Prose), (rest, kind)],
        _ if cue == Cue::Nothing && (is_step || label.last() == Move) => vec![(rest, kind)],
        _ => vec![heading, (rest, kind)],
    }
}
