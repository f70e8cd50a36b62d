//! Gathering a reply's sentences into lists of moves.

use crate::Word::*;
use crate::choice::choose;
use crate::prose::Cue;
use crate::record::Records;
use crate::sentence::{self, Kind, Sentence};
use crate::text::Line;
use crate::{Answer, Fault, FoundIn, Grammar};

const DOUBTS: &str = "leaves the answer in doubt";

pub(crate) struct List<G> {
    pub moves: G,
    pub fault: Option<Fault>,
    /// The first sentence after it that may change it or take it back.
    pub doubt: Option<Fault>,
    /// What was said before it began, and its first words.
    pub before: Gap,
    pub opening: Fault,
    /// The number of its last step, and whether it has a number or a bullet.
    pub number: Option<u64>,
    pub is_item: bool,
    count: usize,
    /// How it is set. A `\boxed` answer that is closed has no style.
    is_bracketed: Option<bool>,
    indent: usize,
}

/// What has been said since the last move.
#[derive(Default)]
pub(crate) struct Gap {
    pub words: usize,
    pub has_blank: bool,
    pub cue: Cue,
    /// Whether the last sentence was a heading or a label, and one of a part, and its number.
    pub is_headed: bool,
    is_part: bool,
    number: Option<u64>,
    /// Whether the last move had a comma after it, or the last sentence opens as a later step does.
    pub goes_on: bool,
    /// A sentence of this paragraph that may give a move, and one since any heading that makes one.
    talk: Option<Fault>,
    deed: Option<Fault>,
}

/// Takes a reply's lines, and keeps the list in hand and the best before it.
pub(crate) struct Lists<'g, G> {
    pub blank: &'g G,
    /// Whether the text is all answer, as in a tag.
    is_whole: bool,
    open: Option<List<G>>,
    best: Option<List<G>>,
    gap: Gap,
    records: Records,
    /// What to say if no list stands.
    pub excuse: Option<Fault>,
    /// The first sentence that is no part of a list, and the last if it ends in mid-thought.
    pub prose: Option<Fault>,
    pub cut_off: Option<u64>,
}

impl<'g, G: Grammar> Lists<'g, G> {
    pub fn new(blank: &'g G, is_whole: bool) -> Self {
        let (open, best, gap, records, excuse, prose, cut_off) = Default::default();
        Lists { blank, is_whole, open, best, gap, records, excuse, prose, cut_off }
    }

    pub fn progress(&self) -> u64 {
        self.open.as_ref().map_or(0, |list| list.moves.progress())
    }

    /// The list in hand, if it is so long and plain that more of the same would only add to it.
    pub fn bulk(&mut self, after_comma: bool) -> Option<&mut G> {
        let is_next = self.gap.words == 0 && !self.gap.has_blank && self.gap.goes_on == after_comma;
        let list = self.open.as_mut().filter(|list| is_next && list.count > 64)?;
        let is_plain = list.is_bracketed == Some(after_comma) && list.number.is_none();
        (is_plain && list.fault.is_none()).then_some(&mut list.moves)
    }

    pub fn end_paragraph(&mut self) {
        (self.gap.has_blank, self.gap.talk) = (true, None);
    }

    /// Ends a `\boxed`, so that nothing more is added to its list.
    pub fn seal(&mut self) {
        self.open.iter_mut().for_each(|list| list.is_bracketed = None);
        (self.gap.cue, self.cut_off) = (Cue::Nothing, None);
    }

    /// Drops every list so far.
    pub fn take_back(&mut self, why: Fault) {
        if self.open.take().is_some() | self.best.take().is_some() || self.is_whole {
            self.excuse = Some(why);
        }
        (self.gap.goes_on, self.gap.talk, self.gap.deed) = Default::default();
    }

    pub fn line(&mut self, line: &Line) {
        let rewritten = self.records.rewrite(line.text(), self.gap.has_blank);
        for (sentence, kind) in sentence::split(self.blank, rewritten.as_ref().unwrap_or(line)) {
            let text = sentence.text;
            let takes_back = matches!(kind, Kind::Heading(_) | Kind::Prose) && text.takes_back();
            self.cut_off = sentence.is_unfinished.then(|| text.line());
            match kind {
                Kind::Moves(moves, fault) => self.add(sentence, moves, fault),
                Kind::Heading(cue) => self.heading(sentence, cue),
                Kind::Prose => self.prose(sentence),
                Kind::NoMoves => self.gap.cue = Cue::Nothing,
                Kind::Idle => self.gap.goes_on &= !text.last().is("]}"),
            }
            if takes_back {
                self.take_back(text.fault("takes the moves back"));
            }
        }
    }

    fn heading(&mut self, Sentence { text, number, .. }: Sentence, cue: Cue) {
        let gap = &mut self.gap;
        let is_tower = text.moves_several() && gap.words == 0;
        match &mut self.open {
            // The largest disc's move, in a recipe that moves whole towers.
            Some(list) if is_tower && list.before.is_part && list.count == 1 => self.open = None,
            Some(list) if is_tower && !list.before.is_part && !gap.has_blank => {
                list.fault.get_or_insert(text.unread());
            }
            Some(list) if text.len() <= 4 && text.may_doubt(true) || text.hedges() => {
                _ = list.doubt.get_or_insert(text.fault(DOUBTS))
            }
            _ => {}
        }
        // The head of a table has no spelling.
        if !cue.is_mark() && (!self.is_whole || cue != Cue::Part) && !text.spelling(0).is_empty() {
            self.prose.get_or_insert(text.unread());
        }
        // A mere heading leaves a stronger one above it in force.
        let yields = cue <= Cue::Part || cue.is_mark() && gap.is_headed;
        gap.cue = if yields { cue.max(gap.cue) } else { cue };
        gap.goes_on = !is_tower && (text.goes_on() || matches!(text.peek(), [Part, Number(2..)]));
        let number = number.or((text.peek() == [Part, Number(1)]).then_some(1));
        (gap.is_part, gap.number) = (cue == Cue::Part, number.filter(|_| cue == Cue::Part));
        (gap.is_headed, gap.words, gap.deed) = (true, gap.words + 1, None);
    }

    fn prose(&mut self, Sentence { text, number, is_item, indent, .. }: Sentence) {
        let (gap, names_move) = (&mut self.gap, self.blank.names_move(text));
        let step = number.filter(|_| !text.has(&[Done, Good]));
        let is_talk = names_move || text.is_order();
        let is_aside = is_item || gap.cue == Cue::Note;
        let is_deed = names_move && !is_aside && text.is_deed();
        if let Some(list) = &mut self.open {
            let is_near = gap.words == 0 && !gap.has_blank;
            let is_next = step.is_some_and(|step| list.number == step.checked_sub(1));
            let is_about = list.before.cue.is_mark() && list.number.is_none() && !text.is_vague();
            let is_about = text.at(0) == Describes || is_about && text.len() > 2;
            let is_move = is_talk
                && (gap.goes_on || text.goes_on() || is_near && !is_about && !text.hedges());
            if gap.words == 0 && (is_next || is_move) {
                list.fault.get_or_insert(text.unread());
            } else if is_deed || is_talk && text.hedges() || text.may_doubt(is_aside) {
                list.doubt.get_or_insert(text.fault(DOUBTS));
            } else if is_near && !is_talk && indent > list.indent && !self.is_whole {
                // A remark on one item does not end the list.
                return;
            }
        }
        self.prose.get_or_insert(text.unread());
        self.excuse = self.excuse.take().or((names_move && !is_aside).then(|| text.unread()));
        gap.talk = (is_talk || step.is_some()).then(|| text.unread()).or(gap.talk.take());
        gap.deed = gap.deed.take().or(is_deed.then(|| text.unread()));
        // A mark holds over one sentence, such as "Here it is."
        if gap.cue != Cue::Note && !(gap.cue.is_mark() && gap.is_headed) {
            gap.cue = Cue::Nothing;
        }
        (gap.is_headed, gap.is_part, gap.number) = (false, false, None);
        (gap.words, gap.goes_on) = (gap.words + text.len(), is_talk && text.goes_on());
    }

    /// Adds a sentence of moves to the list in hand, or starts another with it.
    fn add(&mut self, sentence: Sentence, moves: Vec<G::Move>, fault: Option<Fault>) {
        let (gap, text) = (std::mem::take(&mut self.gap), sentence.text);
        let number = sentence.number.or(gap.number);
        let mut list = match self.open.take_if(|list| list.goes_on(&gap, sentence, moves.len())) {
            Some(list) => {
                let skips = |(own, last)| own > 1 && own - 1 != last;
                let skips = sentence.number.zip(list.number).is_some_and(skips);
                let skips = skips.then(|| text.fault("is not the next step"));
                List { fault: list.fault.or(gap.talk).or(gap.deed).or(skips), doubt: None, ..list }
            }
            None => self.start(sentence, gap),
        };
        (list.count, list.number) = (list.count + moves.len(), number.or(list.number));
        if list.fault.is_none() {
            list.moves.push(moves, text.line());
            list.fault = fault;
        }
        self.gap.goes_on = matches!(text.last(), Mark(',' | ';' | '+') | Then | And);
        self.open = Some(list);
    }

    /// Closes the list in hand, and starts one with a sentence.
    fn start(&mut self, sentence: Sentence, mut gap: Gap) -> List<G> {
        let Sentence { text, number, is_item, indent, .. } = sentence;
        let was_note = self.open.as_ref().is_some_and(|list| list.before.cue == Cue::Note);
        self.close();
        if was_note && !gap.cue.is_mark() || gap.cue == Cue::Note {
            gap.cue = if self.best.is_some() { Cue::Note } else { Cue::Nothing };
        }
        let (is_bracketed, is_marked) = (text.at(0).is("["), gap.cue.is_mark() && gap.is_headed);
        gap.goes_on = !is_marked && (text.goes_on() && self.prose.is_some() || gap.goes_on);
        let is_late = gap.goes_on && gap.words > 0 || number.is_some_and(|first| first > 1);
        // A mark or a bracket says itself where the list starts.
        let talk = gap.talk.take().or(gap.deed.take());
        let late = is_late.then(|| text.fault("follows moves that were not read"));
        let fault = talk.filter(|_| !is_marked && !is_bracketed).or(late);
        List {
            moves: self.blank.clone(),
            fault,
            doubt: None,
            before: gap,
            opening: text.fault(""),
            number: None,
            is_item,
            count: 0,
            is_bracketed: Some(is_bracketed),
            indent,
        }
    }

    fn close(&mut self) {
        self.best = choose(self.best.take(), self.open.take(), self.is_whole);
    }

    /// The list that stands, or else the reason that there is none, if there is a reason.
    pub fn finish(mut self) -> Option<Answer<G>> {
        self.close();
        let refused = |fault| Answer::new(self.blank, fault);
        let Some(List { moves, fault, doubt, before, .. }) = self.best else {
            return self.excuse.map(Some).map(refused);
        };
        let found_in = Some(match before.cue {
            Cue::Boxed => FoundIn::Boxed,
            cue if cue.is_mark() => FoundIn::Label,
            _ => FoundIn::List,
        });
        let cut_off = |line| Fault { line, reason: "the reply is cut off in mid-thought".into() };
        Some(match (fault, self.cut_off.map(cut_off).or(doubt)) {
            (None, _) if self.is_whole => {
                Answer { moves, found_in, fault: self.prose.or(self.excuse) }
            }
            (None, doubt @ Some(_)) => refused(doubt),
            (fault, _) => Answer { moves, found_in, fault },
        })
    }
}

impl<G> List<G> {
    /// Whether a sentence of so many `moves` belongs to it.
    fn goes_on(&self, gap: &Gap, Sentence { text, number, .. }: Sentence, moves: usize) -> bool {
        let is_next_part = self.before.is_part && gap.is_part && gap.words == 1;
        match (self.number, number.or(gap.number)) {
            _ if self.is_bracketed.is_none() || gap.cue > Cue::Part => false,
            _ if is_next_part && gap.number != Some(1) => true,
            (Some(last), Some(own)) if own.checked_sub(1) == Some(last) => true,
            _ if gap.words > 0 => false,
            // Markdown lets every item be number 1.
            (Some(last), Some(own)) => own > 1 || last == 1 && !gap.has_blank,
            _ if gap.goes_on || text.goes_on() => true,
            _ if gap.has_blank && moves > 1 && text.len() != 2 => false,
            _ => self.is_bracketed == Some(text.at(0).is("[")),
        }
    }
}
