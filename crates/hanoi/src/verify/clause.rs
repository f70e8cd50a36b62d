//! Finding what looks like a move in a line, and telling from its clause how it is meant.

use reply::{Line, MAX_CARRIED_TOKENS};
use winnow::combinator::{alt, eof, not, opt, peek, terminated};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::one_of;

use super::phrase::{self, Field, Input, Link, is, mark};
use super::word::Word::{self, *};
use super::written::{DiscLabel, Item, ItemKind, PegLabel, Stance, Written};
use crate::Notation;

/// What has been said since the last move or the start of the sentence.
#[derive(Clone, Copy, Default)]
struct Clause {
    /// The word that a broken move would be quoted from.
    start: Option<usize>,
    has_verb: bool,
    disc: DiscLabel,
    /// Whether `disc` is from a label in brackets, as in `(2) A -> B`.
    is_labelled: bool,
    /// Whether a disc is spoken of in words that cannot be checked: "the red disk".
    has_strange_disc: bool,
    has_peg: bool,
    is_prose: bool,
    is_remark: bool,
    is_plural: bool,
    describes: bool,
    has_words: bool,
    follows_move: bool,
}

impl Clause {
    fn stance(&self) -> Stance {
        match self {
            Self { is_remark: true, .. } => Stance::Remarks,
            Self { is_prose: true, .. } => Stance::Tells,
            _ => Stance::Lists,
        }
    }

    fn names_disc(&self) -> bool {
        matches!(self.disc, DiscLabel::Number(_) | DiscLabel::Size(_))
    }
}

/// The fields of an object, as far as they have been read.
#[derive(Clone, Copy)]
struct Object {
    disc: Option<DiscLabel>,
    from: Option<PegLabel>,
    to: Option<PegLabel>,
    stance: Stance,
    line: u64,
    /// How many braces it stands in.
    depth: usize,
    /// Whether a list or an object has opened in it.
    has_parts: bool,
}

/// What outlasts a line.
#[derive(Default)]
pub(super) struct Context {
    clause: Clause,
    object: Option<Object>,
    braces: usize,
    /// Whether the last things read were a tuple and a comma, so that another tuple is due.
    tuple_is_due: bool,
    /// The items of the last line.
    pub items: Vec<Item>,
    /// The number that labels the last line.
    pub label: Option<u64>,
}

impl Context {
    /// Whether nothing is half read.
    pub fn is_idle(&self) -> bool {
        self.object.is_none() && !self.tuple_is_due && self.braces == 0
    }

    /// Whether the last things read were a tuple of the list and its comma, and nothing else is open.
    pub fn awaits_tuple(&self) -> bool {
        self.tuple_is_due && self.object.is_none() && self.clause.stance() == Stance::Lists
    }

    /// Finds the items in `words`, and returns how many words it is done with.
    pub fn read(&mut self, line: &Line, words: &[Word], pegs: usize, discs: usize) -> usize {
        self.items.clear();
        self.label = None;
        let mut scan = Scan { context: self, line, words, input: words, pegs, discs };
        if !line.is_continued {
            scan.context.clause = Clause::default();
            while scan.take(mark("•-+→")).is_some()
                && scan.take(peek(phrase::destination)).is_none()
            {}
            let is_bracketed = scan.sees(mark("(["));
            scan.context.label = scan.take(phrase::label);
            // `2.` is how steps are numbered, but `(2)` is how discs are labelled too.
            if let Some(number) = scan.context.label.filter(|_| is_bracketed) {
                let clause = &mut scan.context.clause;
                (clause.disc, clause.is_labelled) = (DiscLabel::NumberOrStep(number), true);
            }
        }
        let kept = if line.is_cut && !line.is_between_items { MAX_CARRIED_TOKENS } else { 0 };
        while scan.input.len() > kept && !scan.is_open_tuple() {
            scan.step();
        }
        if !line.is_cut {
            scan.end_clause();
        }
        if line.is_last || words.is_empty() {
            scan.end_object();
        }
        scan.at()
    }
}

struct Scan<'a> {
    context: &'a mut Context,
    line: &'a Line,
    words: &'a [Word],
    input: Input<'a>,
    pegs: usize,
    discs: usize,
}

impl<'a> Scan<'a> {
    fn take<T>(&mut self, mut parser: impl Parser<Input<'a>, T, EmptyError>) -> Option<T> {
        let value;
        (self.input, value) = parser.parse_peek(self.input).ok()?;
        Some(value)
    }

    fn sees<T>(&self, mut parser: impl Parser<Input<'a>, T, EmptyError>) -> bool {
        parser.parse_peek(self.input).is_ok()
    }

    fn at(&self) -> usize {
        self.words.len() - self.input.len()
    }

    /// Whether the line ends inside a tuple, as indented JSON does.
    fn is_open_tuple(&self) -> bool {
        let is_value = |word: &Word| matches!(word, Number(_) | Letter(_) | Name(_) | Mark(','));
        matches!(self.input, [Mark('[' | '('), rest @ ..] if rest.len() < 16 && rest.iter().all(is_value))
            && !self.line.is_last
    }

    fn line_of(&self, token: usize) -> u64 {
        self.line.tokens.get(token).or(self.line.tokens.last()).map_or(0, |token| token.line)
    }

    fn push(&mut self, kind: ItemKind, notation: Notation, token: usize) {
        let clause = self.context.clause;
        let is_joined = clause.follows_move && !clause.has_words;
        let item = Item {
            kind,
            notation,
            stance: clause.stance(),
            line: self.line_of(token),
            token,
            is_joined,
        };
        self.context.items.push(item);
        // A run of moves is meant as its first is.
        self.context.clause =
            Clause { follows_move: true, is_remark: clause.is_remark, ..Clause::default() };
    }

    fn step(&mut self) {
        let at = self.at();
        let is_read = match self.input[0] {
            Mark('[' | '(') => self.brackets(at),
            Mark('→' | '←') => self.arrow(at),
            Mark(_) | Unknown | Vague | Filler | And | Describes | Because | Denies | Using
            | Several => false,
            _ => {
                self.context.tuple_is_due = false;
                self.phrase(at)
            }
        };
        if !is_read {
            self.word(at);
            self.input = &self.input[1..];
        }
    }

    fn brackets(&mut self, at: usize) -> bool {
        let is_due = self.context.tuple_is_due;
        if !is_due && self.state(at) {
            return true;
        }
        if let Some(mut written) = self.take(phrase::tuple) {
            let clause = self.context.clause;
            let is_lettered = written.peg_numbers().next().is_none();
            if !written.names_disc()
                && if clause.names_disc() { is_lettered } else { clause.is_labelled }
            {
                written.disc = clause.disc;
            }
            self.drop_wrapper();
            self.end_object();
            self.push(ItemKind::Move(written), Notation::Triples, at);
            self.context.tuple_is_due = self.take(mark(",")).is_some();
            return true;
        }
        let holds_route = (mark("[("), opt((phrase::number, mark(","))), phrase::route);
        let is_begun = self.sees((mark("[("), phrase::number, mark(",")));
        if (is_due || is_begun) && !self.sees(holds_route) && !self.sees((mark("["), mark("[("))) {
            self.context.tuple_is_due = false;
            self.push(ItemKind::Broken, Notation::Triples, at);
            self.context.clause.is_remark = true;
        }
        false
    }

    fn state(&mut self, at: usize) -> bool {
        let is_state = self.take(phrase::state(self.pegs, self.discs)).is_some();
        if is_state {
            self.end_clause();
            self.push(ItemKind::State, Notation::Triples, at);
            self.context.clause = Clause::default();
        }
        is_state
    }

    /// An arrow that no peg comes before. If one comes after, a move has lost its start.
    fn arrow(&mut self, at: usize) -> bool {
        if self.destination(at) {
            return true;
        }
        let capital = one_of(|word| matches!(word, Letter(b'A'..=b'Z')));
        let goes_on =
            one_of([Describes, To, Mark('→'), Mark(':'), Mark('='), Mark('['), Mark('(')]);
        let after_number =
            self.context.clause.follows_move && self.sees((mark("→"), phrase::number, eof));
        if self.sees((mark("→←"), capital, not(goes_on))) || after_number {
            self.broken(Notation::Arrow, at);
            self.input = &self.input[2..];
            return true;
        }
        false
    }

    fn broken(&mut self, notation: Notation, at: usize) {
        let start = self.context.clause.start.unwrap_or(at);
        let kind = if self.context.clause.is_plural { ItemKind::Several } else { ItemKind::Broken };
        self.push(kind, notation, start);
    }

    fn phrase(&mut self, at: usize) -> bool {
        if self.take(phrase::label).is_some() {
            self.end_clause();
            return true;
        }
        if let Some(field) = self.take(phrase::field) {
            self.field(field, at);
            return true;
        }
        if self.context.braces > 0 && self.take((is(Disc), mark(":"))).is_some() {
            self.broken(Notation::Json, at);
            return true;
        }
        if at == 0
            && let Some(disc) = self.take(terminated(phrase::disc, (mark(":"), eof)))
        {
            // A label for the move on the next line.
            self.end_object();
            self.context.object = Some(self.object(Some(disc), Stance::Tells, at));
            return true;
        }
        if self.route(at) || self.state(at) || self.disc(at) || self.destination(at) {
            return true;
        }
        let clause = self.context.clause;
        if clause.stance() == Stance::Lists
            && !self.is_footer()
            && let Some(written) = self.take(phrase::bare)
        {
            let notation = if written.peg_numbers().count() == 2 {
                Notation::Triples
            } else {
                Notation::Arrow
            };
            self.a_move(written, notation, at);
            return true;
        }
        false
    }

    /// Whether the rest is the `A B C` under a drawing of the pegs, which it then skips.
    fn is_footer(&mut self) -> bool {
        let named = self.input.iter().filter(|word| !matches!(word, Mark(_) | Peg | Tower | And));
        let is_footer = self.input.len() <= 4 * self.pegs
            && named.copied().eq((b'A'..).take(self.pegs).map(Letter));
        self.context.clause.is_prose |= is_footer;
        is_footer
    }

    fn route(&mut self, at: usize) -> bool {
        let Ok((rest, (from, to, link))) = phrase::route.parse_peek(self.input) else {
            return false;
        };
        let clause = self.context.clause;
        let is_bare = matches!(self.input[0], Number(_) | Name(_));
        // "numbered 1 to 3", "read left to right"
        if is_bare
            && link == Link::Words
            && clause.is_prose
            && !clause.describes
            && !clause.has_verb
        {
            return false;
        }
        let written = match (self.input[0], to) {
            (Number(disc), PegLabel::Letter(_) | PegLabel::Name(_)) => {
                Written { disc: DiscLabel::Number(disc), from: None, to }
            }
            _ => Written { disc: DiscLabel::Any, from: Some(from), to },
        };
        // "The moves for three disks are A to C, ..."
        self.context.clause.is_plural &=
            self.input[0] == From || at == 0 || self.words[at - 1] != Describes;
        self.input = rest;
        let is_sentence = link == Link::Words || clause.has_verb && clause.names_disc();
        self.a_move(written, if is_sentence { Notation::Sentence } else { Notation::Arrow }, at);
        true
    }

    fn destination(&mut self, at: usize) -> bool {
        let clause = self.context.clause;
        let is_moved = clause.has_verb || self.input[0] != On && !clause.describes;
        if !clause.names_disc() || !is_moved || clause.has_peg {
            return false;
        }
        let Some(to) = self.take(phrase::destination) else { return false };
        self.a_move(Written { disc: DiscLabel::Any, from: None, to }, Notation::Sentence, at);
        true
    }

    fn disc(&mut self, at: usize) -> bool {
        let Some(disc) = self.take(phrase::disc) else { return false };
        let has_adjective = at > 0 && self.words[at - 1..=at] == [Unknown, Disc];
        let has_name = matches!(self.input, [Unknown, From, ..] | [Mark('-'), Number(_), From, ..]);
        let clause = &mut self.context.clause;
        clause.has_strange_disc = disc == DiscLabel::Any && (has_adjective || has_name);
        (clause.disc, clause.has_words) = (disc, true);
        clause.start.get_or_insert(at);
        true
    }

    fn a_move(&mut self, mut written: Written, notation: Notation, at: usize) {
        let clause = self.context.clause;
        if clause.is_plural && !clause.names_disc() || clause.has_strange_disc {
            return self.broken(notation, at);
        }
        self.drop_wrapper();
        let field =
            self.context.object.take_if(|object| object.from.is_none() && object.to.is_none());
        self.end_object();
        if written.disc == DiscLabel::Any || clause.names_disc() {
            written.disc = field.and_then(|object| object.disc).unwrap_or(clause.disc);
        }
        if !written.names_disc() {
            written.disc = self.take(phrase::disc_after).unwrap_or(written.disc);
        }
        // "From A to C, using B:" sets a task.
        let sets_task = (opt(mark(",()")), alt((is(Using), (mark(":"), eof).void())));
        self.context.clause.is_prose |= !written.names_disc() && self.sees(sets_task);
        self.push(ItemKind::Move(written), notation, clause.start.unwrap_or(at));
    }

    /// An object with a move in it, as `{"from": "A", "to": "C", "steps": [...]}`, sets the task.
    fn drop_wrapper(&mut self) {
        self.context.object.take_if(|object| object.has_parts && object.disc.is_none());
    }

    fn object(&self, disc: Option<DiscLabel>, stance: Stance, at: usize) -> Object {
        let (line, depth) = (self.line_of(at), self.context.braces);
        Object { disc, from: None, to: None, stance, line, depth, has_parts: false }
    }

    fn field(&mut self, field: Field, at: usize) {
        self.drop_wrapper();
        let is_repeated = self.context.object.is_some_and(|object| match field {
            Field::Disc(_) => object.disc.is_some(),
            Field::From(_) => object.from.is_some(),
            Field::To(_) => object.to.is_some(),
        });
        if is_repeated {
            self.end_object();
        }
        // "Source: A" is how a task is set, too.
        let sets_task = self.context.braces == 0 && matches!(self.words[at], Name(_));
        let stance = if sets_task { Stance::Tells } else { Stance::Lists };
        let disc = Some(self.context.clause.disc).filter(|_| self.context.clause.names_disc());
        let fresh = self.object(disc, stance, at);
        let object = self.context.object.get_or_insert(fresh);
        match field {
            Field::Disc(disc) => object.disc = Some(disc),
            Field::From(peg) => object.from = Some(peg),
            Field::To(peg) => object.to = Some(peg),
        }
        self.context.clause = Clause::default();
    }

    fn end_object(&mut self) {
        let Some(Object { disc, from, to, stance, line, .. }) = self.context.object.take() else {
            return;
        };
        let kind = match to {
            Some(to) if from.is_some() || disc.is_some() => {
                ItemKind::Move(Written { disc: disc.unwrap_or_default(), from, to })
            }
            _ if stance == Stance::Tells => return,
            _ => ItemKind::Incomplete,
        };
        self.context.items.push(Item {
            kind,
            notation: Notation::Json,
            stance,
            line,
            token: 0,
            is_joined: false,
        });
    }

    /// Reports a move that the clause began and did not finish.
    fn end_clause(&mut self) {
        let clause = self.context.clause;
        let is_begun = match clause.stance() {
            Stance::Lists => clause.has_peg || clause.has_verb && clause.names_disc(),
            _ => clause.has_peg && clause.has_verb && !clause.describes,
        };
        let is_title = self.line.ends_in_colon() || self.line.is_heading && !clause.has_peg;
        if is_begun && !is_title {
            self.broken(Notation::Sentence, self.at().saturating_sub(1));
        }
        self.context.clause = Clause::default();
    }

    /// Takes note of a word that starts no phrase.
    fn word(&mut self, at: usize) {
        let word = self.input[0];
        let is_stray = self.sees((
            phrase::peg,
            mark("→←"),
            not(alt((phrase::route.void(), mark("[("), is(Verb), is(Disc)))),
        ));
        let leads_to_peg =
            matches!(word, From | To) && phrase::peg.parse_peek(&self.input[1..]).is_ok();
        let starts_clause = self.sees((mark(","), one_of([Verb, Filler, And])));
        let starts_command = self.sees((mark(","), is(Because), is(Verb)));
        let is_total = self.sees((phrase::number, is(Filler), opt(mark(")")), mark(":")));
        let clause = &mut self.context.clause;
        let (is_first, follows_move) = (!clause.has_words, clause.follows_move);
        clause.has_words |= !matches!(word, Mark(_) | And | Filler);
        match word {
            Letter(_) | Number(_)
                if is_stray && (matches!(word, Letter(_)) || !clause.is_prose) =>
            {
                self.broken(Notation::Arrow, at);
                self.input = &self.input[1..];
            }
            Mark('.' | ';' | '!' | '?') => self.end_clause(),
            Mark(',') if starts_command && !follows_move && !clause.has_verb => {
                *clause = Clause::default()
            }
            Mark(',') if starts_clause && !clause.has_verb && clause.is_prose => {
                *clause = Clause::default()
            }
            Mark(',') if starts_clause => clause.is_remark = false,
            Mark(':') => {
                (clause.is_plural, clause.is_remark) =
                    (false, clause.is_remark && follows_move && !is_first)
            }
            Mark(bracket @ ('{' | '[')) => {
                if let Some(object) = &mut self.context.object {
                    object.has_parts |= object.depth > 0;
                }
                self.context.braces += usize::from(bracket == '{');
            }
            Mark('}') => {
                self.context.braces = self.context.braces.saturating_sub(1);
                if self
                    .context
                    .object
                    .is_some_and(|object| object.depth == 0 || object.depth > self.context.braces)
                {
                    self.end_object();
                }
                self.end_clause();
            }
            Mark(']') => self.context.tuple_is_due = false,
            Mark('^' | '=' | '×') => clause.is_prose = true,
            Mark(_) | Filler | Ordinal(_) | The | Top | Step | Peg => {}
            And => clause.is_remark &= !follows_move,
            Verb => {
                clause.has_verb = true;
                clause.start.get_or_insert(at);
            }
            Number(number) if !clause.names_disc() && !is_total => {
                clause.disc = DiscLabel::NumberOrStep(number)
            }
            From | To if leads_to_peg => {
                clause.has_peg |= word == From || !follows_move || clause.has_verb;
                clause.start.get_or_insert(at);
            }
            // "To move disk 3, ...", "... to free disk 2"
            To if is_first => clause.is_remark = true,
            Because if follows_move => clause.is_remark = true,
            Because if is_first => {}
            Denies => clause.is_remark = true,
            Several | Tower | Letter(b'n' | b'N' | b'k') => {
                (clause.is_plural, clause.is_prose) = (true, clause.is_prose || !clause.has_verb)
            }
            Disc => clause.has_strange_disc = true,
            Describes => (clause.describes, clause.is_prose) = (true, true),
            // A peg left over from a run of bare moves.
            Letter(b'A'..=b'Z')
                if follows_move && is_first && matches!(self.input, [_] | [_, Mark(','), ..]) =>
            {
                self.broken(Notation::Arrow, at);
            }
            Number(_) => {}
            _ => clause.is_prose |= !clause.has_verb,
        }
        if word == Unknown {
            self.context.tuple_is_due = false;
        }
    }
}
