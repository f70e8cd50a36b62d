//! What can be told of a sentence that is not moves: its label, and what it says of the moves.

use crate::Text;
use crate::Word::{self, *};

/// What a heading, or the words before a colon, say of the moves that follow. The later is stronger.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cue {
    #[default]
    Nothing,
    /// `Phase 2:`, `And finally:`, `Move two discs to B`
    Part,
    /// `Explanation:`
    Note,
    /// `Valid moves:`, `A wrong answer:`, `Maybe it is`. What follows is no answer.
    Example,
    /// `The path is`, `Optimal moves:`
    Moves,
    /// `Answer:`, `moves =`
    Answer,
    /// `Final answer:`, `Here is the full sequence:`
    Final,
    Boxed,
}

impl Cue {
    pub fn is_mark(self) -> bool {
        self >= Cue::Moves
    }
}

impl<'a> Text<'a> {
    /// Takes any bullets, and says whether there were some.
    pub(crate) fn bullets(&mut self) -> bool {
        let is_bullet =
            |&at: &usize| self.at(at).is("•>") || self.at(at).is("-+") && !self.is_joined(at + 1);
        let count = (0..self.len()).take_while(is_bullet).count();
        self.skip(count);
        count > 0
    }

    /// Takes a label that can be nothing else, and returns its number: `3.`, `Step 3`, `3rd:`.
    pub(crate) fn label(&mut self) -> Option<u64> {
        let is_digit = self.spelling(0).starts_with(|c: char| c.is_ascii_digit());
        let (length, number) = match self.peek() {
            [Step, Number(number), next] if next != Unit => (2, number),
            [Move, Number(number), Mark('.' | ':' | ')')] => (2, number),
            [Nth, Number(number), Step] => (3, number),
            [Ordinal(number), Move | Step, _] if is_digit => (2, number),
            [Number(_), Mark('.'), Number(_)] if self.is_joined(2) => return None,
            [Ordinal(number), Mark(_), _] | [Number(number), Mark('.' | ')'), _] if is_digit => {
                (1, number)
            }
            _ => return None,
        };
        self.skip(length);
        self.eat_mark(".:)-→,");
        Some(number)
    }

    /// Takes a label that a grammar may have its own use for: `3:`, `3 -`, `(3)`, `[3]`.
    pub(crate) fn weak_label(&mut self) -> Option<u64> {
        let (length, number) = match self.peek() {
            [Number(number), Mark(':' | '-'), _] => (2, number),
            [Mark('(' | '['), Number(number), Mark(')' | ']')] if !self.at(3).is(",") => {
                (3, number)
            }
            _ => return None,
        };
        (self.len() > length && !self.is_joined(length)).then(|| self.skip(length)).map(|()| number)
    }

    /// The length of the first sentence. The step after the `last` also starts one.
    pub(crate) fn sentence_length(self, last: Option<u64>) -> usize {
        self.find_outside(|index| {
            let (mut rest, before) = (self.after(index), self.before(index).last());
            let is_operand =
                matches!(before, Peg | Disc | From | To | Step | Move) || before.is("→×->");
            let is_note = before.is(",;-") && matches!(rest.peek(), [Note | State, Mark(':')]);
            let number = last.and_then(|_| rest.label().or_else(|| rest.weak_label()));
            let is_step = number.is_some_and(|it| it.checked_sub(1) == last) && !rest.is_empty();
            index > 0
                && !self.is_joined(index)
                && (before.is(".!?") || is_note || is_step && !is_operand)
        })
    }

    /// Whether it says that what went before is wrong.
    pub(crate) fn takes_back(self) -> bool {
        let is_unreal = self.has(&[Unless]);
        let is_denied = |index: usize| {
            let before = self.before(index).words().rev().take(4);
            before.take_while(|word| word.is_spelt()).any(|word| word == Not)
        };
        let is_between = |word: &Word| matches!(word, Filler | The | Letter(b'a') | Actually | Is);
        (0..self.len()).any(|index| match self.after(index).peek() {
            [Restart, _] => true,
            [Actually, next] => index == 0 || !next.is_spelt(),
            [Wrong, _] => !is_unreal && !is_denied(index),
            [Not, End | Mark(',' | '.' | '!' | '-')] => true,
            [Not, _] => {
                let denied = self.after(index + 1).words().take(4).find(|word| !is_between(word));
                !is_unreal && (matches!(denied, Some(Good | Answer)) || self.at(0) == But)
            }
            _ => false,
        })
    }

    /// Whether a move that it names is made. It is not in an aside, in a long explanation, or where
    /// the sentence says how things are or what is to be reached.
    pub(crate) fn is_deed(self) -> bool {
        let is_aim = |at| matches!(self.after(at).peek(), [To, Verb | Move | Push]);
        let is_about = self.describes()
            || self.has(&[Several, Crate, Place(crate::Place::Target), Good, Done, Content])
            || (0..self.len()).any(is_aim);
        (2..=12).contains(&self.spelt_words()) && !self.at(0).is("([{") && !is_about
    }

    /// Whether, after an answer, it may be a second thought. No table holds every way to have one, so
    /// two signs are enough. An item or a note `is_aside`, and may well be short.
    pub(crate) fn may_doubt(self, is_aside: bool) -> bool {
        let is_fact = |word| matches!(word, Place(_) | Way(_) | Number(2..) | Mark('[' | '='));
        let has_noun = self.has(&[State, Disc, Peg, Several, Crate, Push, Moves]);
        let (has_fact, is_personal) =
            (has_noun || self.words().any(is_fact), self.has(&[Me, Letter(b'I')]));
        let unknown = self.words().filter(|word| matches!(word, Other | Letter(_))).count();
        let is_foreign = unknown > 3 && unknown * 8 > self.spelt_words() * 7;
        let is_against = is_foreign || self.has(&[But]) || self.hedges();
        let signs = [
            self.spelt_words() <= 8 && !is_aside || self.at(0) == But,
            !has_fact || is_foreign && !is_aside,
            is_personal,
            is_against || self.has(&[Not]) && (is_personal || !has_fact),
        ];
        let is_call = |at| self.at(at).is("(") && self.is_joined(at);
        let is_code = self.at(0).is("<") || (1..self.len()).any(is_call);
        // Whatever it says is wrong has been denied, or the moves are taken back already.
        let is_claim = self.has(&[Good, Done, Content, Checks, Wrong])
            || self.has(&[Whole]) && self.describes();
        signs.into_iter().filter(|&sign| sign).count() > 1 && !is_code && (!is_claim || is_against)
    }

    fn spelt_words(self) -> usize {
        self.words().filter(|word| word.is_spelt()).count()
    }

    /// Whether it opens by putting forward another possibility.
    pub(crate) fn hedges(self) -> bool {
        self.before(3).has(&[Maybe]) || self.at(0) == Unless && self.has(&[Wrong])
    }

    /// Whether it is only marks that are no moves, as a rule or a picture of a board is.
    pub(crate) fn is_blank(self) -> bool {
        self.words().all(|word| matches!(word, Mark(_)) && !word.is("←↑→↓?…❌✗"))
    }

    /// Whether it says how things are.
    pub fn describes(self) -> bool {
        self.has(&[Is, Describes, Mark('=')])
    }

    /// Whether it may give a move without naming one, as "Do that again" and "jump" may.
    pub(crate) fn is_order(self) -> bool {
        let is_slip = self.len() <= 2
            && self.starts_line()
            && self.words().all(|it| matches!(it, Other | Letter(_)));
        let is_verb = self.goes_on() || matches!(self.at(0), Verb | Move | Push);
        (is_slip || is_verb || self.is_vague())
            && !self.describes()
            && !self.has(&[Done, Good, Content])
    }

    pub(crate) fn is_vague(self) -> bool {
        self.has(&[Vague, Maybe, Mark('…')]) || self.opens_with_count() || self.at(0) == Mark('?')
    }

    pub(crate) fn opens_with_count(self) -> bool {
        let [first, second] = self.peek();
        matches!(first, Repeats(_) | Mark('×'))
            || matches!(
                [first, second],
                [Letter(b'x'), Number(_)] | [Number(_), Unit | Step | Filler | Letter(b'x')]
            )
    }

    /// Whether it opens as a later step does, as in "I then go left".
    pub(crate) fn goes_on(self) -> bool {
        let is_lead = |word: &Word| matches!(word, Mark(_) | Subject | Me | Letter(b'I') | Now);
        matches!(self.words().find(|word| !is_lead(word)), Some(Then | And | Ordinal(2..)))
    }

    pub(crate) fn names_way(self) -> bool {
        self.words().any(|word| matches!(word, Way(_)))
    }

    /// Whether it may be a heading, though it is not set as one.
    pub(crate) fn is_title(self) -> bool {
        self.len() <= 3 && self.starts_line() && !self.is_vague() && !self.last().is(".!?")
    }

    pub(crate) fn moves_several(self) -> bool {
        self.before(4).has(&[Verb, Move]) && self.has(&[Several]) && !self.describes()
    }

    /// Whether it only counts the moves, as `7 moves` and `Total: 7` do.
    pub fn is_total(self) -> bool {
        let is_part = |word| matches!(word, Total | Moves | Push | Unit | Number(_) | Mark(_));
        let [first, second] = self.after(self.at(0).is("(").into()).peek();
        self.words().all(is_part)
            && matches!([first, second], [Total | Push, _] | [Number(_), Moves])
    }

    /// Whether the reply would end in mid-thought if it ended here.
    pub(crate) fn is_unfinished(self, is_item: bool) -> bool {
        let is_long =
            self.last().is_spelt() && self.len() > 7 && !is_item && !self.has(&[Mark('=')]);
        is_long
            || self.has(&[Checks])
            || self.last().is(",:(")
            || matches!(self.last(), The | And | Then | To | From | On | Is | But)
    }

    /// Its one pair of square brackets, with words in them, unless it has doubts.
    pub(crate) fn only_bracket(self) -> Option<Self> {
        let start = self.after(self.words().position(|word| word == Mark('['))?);
        let length = { start }.bracketed("[")?.len() + 2;
        let is_sure = !self.has(&[Not, Unless, Vague, Maybe, Then, Mark('?')])
            && !start.after(1).has(&[Mark('[')]);
        (is_sure && start.at(1).is_spelt()).then(|| start.before(length))
    }

    /// What a heading or a label says of the moves that follow.
    pub(crate) fn cue(self) -> Cue {
        let clause =
            self.after(self.words().rposition(|word| word.is(",;")).map_or(0, |at| at + 1));
        let (has, opens) = (|word| clause.has(&[word]), |word| clause.before(3).has(&[word]));
        let is_part = |at| match clause.after(at).peek() {
            [Part | Then, _] | [Step | Crate, Number(_)] => true,
            [word, _] => matches!(word, Ordinal(_)) && at < 3,
        };
        let is_lurd = ["lurd", "udlr"].iter().any(|it| clause.spelling(0).eq_ignore_ascii_case(it));
        match () {
            _ if has(Boxed) => Cue::Boxed,
            _ if has(Restart) => Cue::Nothing,
            _ if clause.takes_back() || opens(Not) || clause.at(0) == Unless => Cue::Example,
            _ if self.hedges() || has(Maybe) || self.has(&[Example]) && !has(Whole) => Cue::Example,
            _ if has(Note) || has(Checks) || self.before(3).has(&[Note]) && !has(Answer) => {
                Cue::Note
            }
            _ if has(Part) || clause.after(1).has(&[Then]) => Cue::Part,
            _ if has(Whole) && (has(Answer) || has(Moves)) => Cue::Final,
            _ if has(Answer) || self.peek() == [Moves, End] || is_lurd => Cue::Answer,
            _ if (0..clause.len()).any(is_part) || self.goes_on() => Cue::Part,
            _ if opens(State) || opens(Total) || matches!(self.peek(), [Place(_), End]) => {
                Cue::Note
            }
            _ if has(Moves) && !opens(Disc) => Cue::Moves,
            _ if self.moves_several() => Cue::Part,
            _ => Cue::Nothing,
        }
    }
}
