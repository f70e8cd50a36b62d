//! What can be told of a sentence that is not moves: its label, and what it says of the moves.

use crate::Text;
use crate::Word::{self, *};

/// What a heading, or the words before a colon, say of the moves that follow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Cue {
    #[default]
    Nothing,
    /// `Final answer:`, `The sequence is`, `moves =`
    Answer,
    Boxed,
    /// `Second attempt:`
    Attempt,
    /// `Phase 2:`, `And finally:`, `Move two discs to B`
    Part,
    /// `Explanation:`
    Note,
    /// `A wrong answer:`
    Rejected,
}

impl Cue {
    pub fn is_mark(self) -> bool {
        matches!(self, Cue::Answer | Cue::Boxed)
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

    /// Takes a label that can be nothing else, and returns its first and last number: `3.`, `3)`,
    /// `Step 3`, `Move 3:`, `3rd:`, `3-5.`
    pub(crate) fn label(&mut self) -> Option<(u64, u64)> {
        let is_digit = self.spelling(0).starts_with(|c: char| c.is_ascii_digit());
        let (length, first, last) = match self.peek() {
            [Step | Unit | Moves, Number(n), Mark('-'), Number(m), Mark(':')] => (4, n, m),
            [Number(n), Mark('-'), Number(m), Mark('.' | ':'), next] if next.is_spelt() => {
                (3, n, m)
            }
            [Step, Number(n), Mark('/'), Number(_), _] => (4, n, n),
            [Step, Number(n), next, ..] if next != Unit => (2, n, n),
            [Move, Number(n), Mark('.' | ':' | ')'), ..] => (2, n, n),
            [Nth, Number(n), Step, ..] => (3, n, n),
            [Ordinal(n), Move | Step, ..] if is_digit => (2, n, n),
            [Number(_), Mark('.'), Number(_), ..] if self.is_joined(2) => return None,
            [Ordinal(n), Mark(_), ..] | [Number(n), Mark('.' | ')'), ..] if is_digit => (1, n, n),
            _ => return None,
        };
        self.skip(length);
        self.eat_mark(".:)-→,");
        Some((first, last))
    }

    /// Takes a label that a grammar may have its own use for: `3:`, `3 -`, `(3)`, `[3]`.
    pub(crate) fn weak_label(&mut self) -> Option<(u64, u64)> {
        let (length, number) = match self.peek() {
            [Number(n), Mark(':'), _] => (2, n),
            [Number(n), Mark('-'), _] if !self.is_joined(1) => (2, n),
            [Mark('(' | '['), Number(n), Mark(')' | ']')] if !self.at(3).is(",") => (3, n),
            _ => return None,
        };
        (self.len() > length).then(|| self.skip(length)).map(|()| (number, number))
    }

    /// The length of the first sentence. The next `number` of a list also starts one.
    pub(crate) fn sentence_length(self, number: Option<u64>) -> usize {
        self.find_outside(|index| {
            let (mut rest, before) = (self.after(index), self.before(index).last());
            let is_note = before.is(",;-") && matches!(rest.peek(), [Note | State, Mark(':')]);
            let due = if before == Mark(':') { Some(1) } else { number };
            let label =
                due.and_then(|_| rest.label().or_else(|| number.and_then(|_| rest.weak_label())));
            let is_operand =
                matches!(before, Peg | Disc | From | To | Step | Move | Nth) || before.is("→×->");
            let is_label =
                label.is_some_and(|it| Some(it.0) == due) && !is_operand && !rest.is_empty();
            index > 0 && !self.is_joined(index) && (before.is(".!?") || is_note || is_label)
        })
    }

    /// A label that ends at `:`, `=` or "is", its cue, and the rest. See [`cue`](Self::cue).
    pub(crate) fn split_label(
        self,
        is_below: bool,
        is_list: impl Fn(Self) -> bool,
    ) -> Option<(Self, Cue, Self)> {
        let signs = (1..self.len()).filter(|&at| self.at(at) == Is || self.at(at).is(":="));
        signs.take(8).find_map(|at| {
            let (label, rest, is_colon) =
                (self.before(at), self.after(at + 1), self.at(at) == Mark(':'));
            let cue = label.cue(is_below);
            let is_label = match cue {
                _ if label.words().rfind(|word| word.is("()")) == Some(Mark('(')) => false,
                _ if rest.at(0) == Mark(':') => false,
                _ if rest.is_blank() => is_colon || cue == Cue::Answer,
                Cue::Note | Cue::Boxed => is_colon || is_list(rest),
                Cue::Answer if is_colon && label.has(&[Answer]) && !rest.has(&[Mark(':')]) => true,
                Cue::Answer => rest.at(0) == Mark('[') || is_list(rest),
                // Not `Peg A: [3, 2, 1]`, nor `The wall is left`.
                Cue::Nothing if label.has(&[Several, Peg]) || !is_colon && !label.has(&[Move]) => {
                    false
                }
                _ => is_list(rest),
            };
            is_label.then_some((label, cue, rest))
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
    /// any sentence is one that is not seen to be harmless and has two of three signs: it is short,
    /// it names nothing in the puzzle, and it speaks of the writer.
    pub(crate) fn may_doubt(self) -> bool {
        let spells = |all: &[&str]| {
            let stems =
                (0..self.len()).filter_map(|at| self.spelling(at).split(['\'', '’']).next());
            { stems }.any(|stem| all.iter().any(|it| stem.eq_ignore_ascii_case(it)))
        };
        let has_fact = (0..self.len()).any(|at| match self.at(at) {
            Total | State | Disc | Peg | Several | Crate | Place(_) | Way(_) | Push | Note => true,
            // Whatever it says is wrong has been denied, or the moves are taken back already.
            Wrong => true,
            _ => self.spelling(at).starts_with(|c: char| c.is_ascii_digit() || "[=".contains(c)),
        });
        let is_code = self.at(0).is("<")
            || (1..self.len()).any(|at| self.at(at).is("(") && self.is_joined(at));
        let signs = [self.spelt_words() <= 8, !has_fact, spells(&["i", "me", "my", "我"])];
        let is_claim = self.describes()
            && (0..self.len()).any(|at| {
                matches!(self.after(at).peek(), [The | Whole, Answer, End | Mark('.' | '!')])
            });
        let is_harmless = is_code
            || is_claim
            || self.has(&[Good, Done, Content, Checks])
            || spells(&["you", "你"]);
        signs.into_iter().filter(|&sign| sign).count() > 1 && !is_harmless && !self.is_blank()
    }

    fn spelt_words(self) -> usize {
        self.words().filter(|word| word.is_spelt()).count()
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
        let is_slip = self.len() <= 2 && self.starts_line() && self.words().all(|it| it == Other);
        let is_verb = self.goes_on() || matches!(self.at(0), Verb | Move | Push);
        (is_slip || is_verb || self.is_vague()) && !self.describes() && !self.has(&[Done, Good])
    }

    pub(crate) fn is_vague(self) -> bool {
        self.has(&[Vague, Mark('…')]) || self.opens_with_count() || self.at(0) == Mark('?')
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
        let is_lead = |word: &Word| matches!(word, Mark(_) | Subject | Letter(b'I') | Now);
        matches!(self.words().find(|word| !is_lead(word)), Some(Then | And | Ordinal(2..)))
    }

    pub(crate) fn names_way(self) -> bool {
        self.words().any(|word| matches!(word, Way(_)))
    }

    /// Whether moves are told as a story, in square brackets, and in words. A change ends a list.
    pub(crate) fn style(self) -> [bool; 3] {
        let is_story = self.at(0).is_spelt() && self.before(4).has(&[Subject])
            || matches!(self.peek(), [Letter(b'I'), Verb | Move | Push | Then]);
        [is_story, self.at(0) == Mark('['), self.names_way() || self.has(&[Verb, Move, Push])]
    }

    pub(crate) fn moves_several(self) -> bool {
        self.before(4).has(&[Verb, Move]) && self.has(&[Several]) && !self.describes()
    }

    /// Whether it only counts the moves, as `7 moves` and `Total: 7` do.
    pub(crate) fn is_total(self) -> bool {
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
        let is_sure =
            !self.has(&[Not, Unless, Vague, Then, Mark('?')]) && !start.after(1).has(&[Mark('[')]);
        (is_sure && start.at(1).is_spelt()).then(|| start.before(length))
    }

    /// Its last word, if that has capitals after its first letter, as LURD does.
    pub(crate) fn last_capitals(self) -> Option<Self> {
        let last = self.after(self.words().rposition(|word| !word.is(".!"))?).before(1);
        last.spelling(0).bytes().skip(1).any(|letter| letter.is_ascii_uppercase()).then_some(last)
    }

    /// What a heading or a label says of the moves that follow. If it `is_below` an answer, among
    /// notes on it, the word "moves" alone marks nothing.
    pub(crate) fn cue(self, is_below: bool) -> Cue {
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
            _ if has(Restart) => Cue::Attempt,
            _ if clause.takes_back() || opens(Not) => Cue::Rejected,
            _ if has(Note) || has(Checks) || self.before(3).has(&[Note]) && !has(Answer) => {
                Cue::Note
            }
            _ if has(Part) || clause.after(1).has(&[Then]) => Cue::Part,
            _ if has(Answer) || has(Whole) && has(Moves) => Cue::Answer,
            _ if has(Attempt) => Cue::Attempt,
            _ if (0..clause.len()).any(is_part) || self.goes_on() => Cue::Part,
            _ if opens(State) || opens(Total) || matches!(self.peek(), [Place(_), End]) => {
                Cue::Note
            }
            _ if has(Moves) && is_below && self.len() > 1 => Cue::Note,
            _ if has(Moves) && !opens(Disc) || is_lurd => Cue::Answer,
            _ if self.moves_several() => Cue::Part,
            _ => Cue::Nothing,
        }
    }
}
