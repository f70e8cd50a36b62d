//! Gathering a reply's sentences into lists of moves, and choosing one.

use crate::Word::*;
use crate::prose::Cue;
use crate::record::{self, Table};
use crate::text::Line;
use crate::{Answer, Fault, FoundIn, Grammar, Likeness, Text};

const DIFFERS: &str = "differs from the moves above, and neither is marked as the answer";
const DOUBTS: &str = "leaves the answer in doubt";

/// How a sentence stands on the page.
#[derive(Clone, Copy, Default)]
struct Setting {
    /// The first and last number of its label, as in `3.` or `Steps 3-5:`.
    numbers: Option<(u64, u64)>,
    is_item: bool,
    is_heading: bool,
    indent: usize,
}

struct List<G> {
    answer: Answer<G>,
    /// How many moves it has. A sentence with a slip in it counts as two.
    moves: usize,
    /// Those of its last line. A `\boxed` answer that is closed has no style.
    style: Option<[bool; 3]>,
    setting: Setting,
    number: Option<u64>,
    /// What was said of it before it began, and whether it has headings such as `Phase 1`.
    cue: Cue,
    has_parts: bool,
    /// The fault to find if it differs from the list before, which nothing says that it replaces.
    must_agree: Option<Fault>,
    /// Whether that list stands apart as a sketch, so that it is enough to have all its moves.
    may_sum_up: bool,
    /// Whether it is in that list's paragraph, so that the fault is a break in one list.
    is_near: bool,
}

/// What has been said since the last move.
#[derive(Default)]
struct Gap {
    sentences: usize,
    lines: usize,
    has_blank: bool,
    cue: Cue,
    /// Whether the last sentence was a heading or a label, and its number.
    is_headed: bool,
    number: Option<u64>,
    /// Whether the last move had a comma after it, or a sentence opens as a later step does.
    goes_on: bool,
    /// The first sentence that is no heading.
    stray: Option<Fault>,
    /// The first sentence that may give a move, and the last in this paragraph.
    talk: Option<Fault>,
    near_talk: Option<Fault>,
    /// The first since any heading that tells of a move as made, as "I sneak left" does.
    deed: Option<Fault>,
}

/// Takes a reply's lines, and keeps the list in hand and the best before it.
pub(crate) struct Lists<'g, G> {
    pub blank: &'g G,
    /// Whether the text is all answer, as in a tag.
    is_whole: bool,
    open: Option<List<G>>,
    best: Option<Answer<G>>,
    gap: Gap,
    table: Option<Table>,
    /// What to say if no list stands.
    pub excuse: Option<Fault>,
    /// The first sentence that is no part of a list.
    pub prose: Option<Fault>,
    /// The last line, if it ends in mid-thought.
    pub cut_off: Option<u64>,
    /// The first sentence after the last list that may change it or take it back.
    doubt: Option<Fault>,
    /// Whether there was anything but brackets and labels.
    pub has_content: bool,
}

impl<'g, G: Grammar> Lists<'g, G> {
    pub fn new(blank: &'g G, is_whole: bool) -> Self {
        let (open, best, gap, table, excuse, prose, cut_off, doubt, has_content) =
            Default::default();
        Lists {
            blank,
            is_whole,
            open,
            best,
            gap,
            table,
            excuse,
            prose,
            cut_off,
            doubt,
            has_content,
        }
    }

    pub fn moves(&self) -> Option<&G> {
        self.open.as_ref().map(|list| &list.answer.moves)
    }

    /// The list in hand, if it is so long and plain that more of the same would only add to it.
    pub fn bulk(&mut self, after_comma: bool) -> Option<&mut G> {
        let is_plain = self.gap.sentences == 0 && !self.gap.has_blank && self.table.is_none();
        let is_plain = is_plain && self.gap.goes_on == after_comma;
        let list =
            self.open.as_mut().filter(|it| is_plain && it.moves > 64 && !it.setting.is_item)?;
        (list.answer.fault.is_none() && list.style.is_some()).then_some(&mut list.answer.moves)
    }

    pub fn end_paragraph(&mut self) {
        (self.gap.has_blank, self.gap.near_talk) = (true, None);
    }

    /// Ends a `\boxed`, so that nothing more is added to its list.
    pub fn seal(&mut self) {
        self.open.iter_mut().filter(|_| self.gap.sentences == 0).for_each(|list| list.style = None);
        self.gap.cue = if self.gap.cue == Cue::Boxed { Cue::Nothing } else { self.gap.cue };
        self.cut_off = None;
    }

    /// Drops every list so far.
    pub fn take_back(&mut self, why: Fault) {
        if self.open.take().is_some() | self.best.take().is_some() || self.is_whole {
            self.excuse = Some(why);
        }
        (self.gap.goes_on, self.gap.near_talk) = (false, None);
    }

    pub fn line(&mut self, line: &Line) {
        let mut text = line.text();
        if text.words().all(|word| word.is("|-:+")) {
            return;
        }
        let row = self.table.as_ref().and_then(|table| table.row(text, self.gap.has_blank));
        if row.is_none() {
            self.table = Table::headed_by(text);
            if self.table.is_some() {
                return self.gap.sentences += usize::from(self.open.is_some());
            }
        }
        let rewritten = row.or_else(|| record::without_objects(text));
        text = rewritten.as_ref().map_or(text, Line::text);
        let (has_bullet, mut due) = (text.bullets(), None);
        while !text.is_empty() {
            let (mut numbers, mut rest) = (text.label(), text);
            let weak = numbers.map_or_else(|| rest.weak_label(), |_| None);
            due = numbers.or(weak).map(|numbers| numbers.1.saturating_add(1)).or(due);
            let mut sentence = text.before(text.len() - rest.len() + rest.sentence_length(due));
            text.skip(sentence.len());
            if weak.is_some() && self.parse(sentence).is_none() {
                numbers = sentence.weak_label();
            }
            let (is_item, &Line { is_heading, indent, .. }) =
                (has_bullet || numbers.is_some(), line);
            self.sentence(sentence, Setting { numbers, is_item, is_heading, indent });
        }
        self.gap.lines += 1;
    }

    fn parse(&self, mut text: Text) -> Option<Vec<G::Move>> {
        let mut moves = Vec::new();
        self.blank.parse(&mut text, &mut moves).then_some(moves)
    }

    /// A sentence is moves, or a label and what it labels, or prose.
    fn sentence(&mut self, text: Text, setting: Setting) {
        if text.is_blank() && setting.numbers.is_some() {
            return self.prose(text, setting, Some(Cue::Part));
        } else if self.body(text, setting, Likeness::Moves) {
            return;
        }
        let is_below = self.moves().is_some() && (setting.is_item || self.gap.cue == Cue::Note);
        let is_list = |it| self.parse(it).is_some() || self.blank.likeness(it) == Likeness::List;
        let Some((label, cue, rest)) = text.split_label(is_below, is_list) else {
            let is_title =
                setting.is_heading || text.len() <= 3 && text.starts_line() && !text.has(&[Vague]);
            let may_move =
                self.blank.likeness(text) > Likeness::None && !text.has(&[Part, Several]);
            let cue = match text.cue(is_below) {
                _ if self.body(text, setting, Likeness::List) => return,
                _ if text.moves_several() => Some(Cue::Part),
                Cue::Nothing if !setting.is_heading || self.is_whole => None,
                cue => (is_title && !may_move).then_some(cue),
            };
            return self.prose(text, setting, cue);
        };
        if cue == Cue::Note && !rest.is_blank() && !text.takes_back() {
            (self.has_content, self.cut_off) =
                (true, rest.is_unfinished(true).then(|| text.line()));
            if rest.goes_on() && rest.is_order() && !setting.is_item {
                self.doubt.get_or_insert(Fault::quoting(rest, DOUBTS));
            }
            if label.has(&[Note])
                && !rest.names_way()
                && self.parse(rest).is_some_and(|it| it.len() == 1)
            {
                self.refuse_near(Fault::quoting(rest, "is labelled as a remark"));
            }
            return;
        }
        // A label on the line of its moves may itself be one, as in `Hop left first: RRR`.
        let is_move =
            cue == Cue::Nothing && !rest.is_blank() && self.blank.likeness(label) > Likeness::None;
        if is_move || cue != Cue::Nothing || setting.numbers.is_none() || rest.is_blank() {
            self.prose(label, setting, Some(cue).filter(|_| !is_move));
        }
        let setting = if cue.is_mark() { Setting::default() } else { setting };
        let least = if rest.at(0) == Mark('[') { Likeness::Talk } else { Likeness::List };
        if rest.is_empty() {
            self.cut_off = Some(text.line());
        } else if rest.peek() == [Mark('['), Mark(']'), End] {
            self.gap.cue = Cue::Nothing;
        } else if matches!(rest.peek(), [Number(_), End]) && self.parse(rest).is_none() {
            // How many moves there are, as in `\boxed{7}`.
            (self.gap.cue, self.has_content) = (Cue::Nothing, true);
            self.doubt.take_if(|doubt| cue == Cue::Boxed && doubt.line == text.line());
        } else if !self.body(rest, setting, least) {
            if self.blank.likeness(rest) > Likeness::None
                && !rest.describes()
                && !rest.has(&[Several])
            {
                self.take_back(Fault::unread(rest));
            }
            self.prose(rest, setting, None);
        }
    }

    /// Takes `text` if it is moves or a picture, or is at `least` so like moves as to be a bad list.
    fn body(&mut self, text: Text, setting: Setting, least: Likeness) -> bool {
        let (mut rest, mut moves) = (text, Vec::new());
        let is_read = text.is_blank() || text.is_total() || self.blank.parse(&mut rest, &mut moves);
        if !is_read && (self.blank.likeness(text) < least || text.takes_back()) {
            return false;
        }
        self.has_content |= !text.words().all(|word| word.is("[](){},"));
        self.gap.goes_on &= !text.is_blank() || !text.last().is("]}");
        self.cut_off = None;
        let fault = (!is_read).then(|| Fault::unread(if rest.is_empty() { text } else { rest }));
        if !moves.is_empty() || !is_read {
            self.add(text, setting, moves, fault);
        }
        true
    }

    /// Ends the moves of the list in hand at `fault`, if that comes right after them.
    fn refuse_near(&mut self, fault: Fault) {
        if let Some(list) =
            self.open.as_mut().filter(|_| self.gap.sentences == 0 && !self.gap.has_blank)
        {
            list.answer.fault.get_or_insert(fault);
        }
    }

    /// Takes prose, or a heading or a label that gives a `cue`.
    fn prose(&mut self, text: Text, setting: Setting, cue: Option<Cue>) {
        let (fault, likeness) = (Fault::unread(text), self.blank.likeness(text));
        let is_step = cue.is_none() && setting.numbers.is_some() && !text.has(&[Done, Good]);
        let is_talk = cue.is_none() && (likeness > Likeness::None || text.is_order());
        let goes_on = text.goes_on() && (cue.is_some() || text.is_order());
        (self.has_content, self.cut_off) =
            (self.has_content || !cue.is_some_and(Cue::is_mark), None);
        if text.takes_back() || cue == Some(Cue::Rejected) {
            self.take_back(Fault::quoting(text, "takes the moves back"));
        } else if let Some(list) = self.open.as_mut().filter(|_| self.gap.sentences == 0) {
            let is_next = setting.numbers.is_some_and(|it| list.number == it.0.checked_sub(1));
            let is_marked =
                list.answer.found_in != Some(FoundIn::List) && list.setting.numbers.is_none();
            let is_about =
                text.at(0) == Describes || is_marked && !text.is_vague() && text.len() > 2;
            if text.moves_several()
                && list.moves == 1
                && (list.has_parts || list.answer.fault.is_some())
            {
                // The largest disc's move, in a recipe that moves whole towers.
                list.cue = Cue::Rejected;
            } else if is_step && is_next || is_talk && goes_on {
                list.answer.fault.get_or_insert(fault.clone());
            } else if is_talk && !is_about || text.moves_several() && !list.has_parts {
                self.refuse_near(fault.clone());
            } else if !is_talk
                && cue.is_none()
                && text.describes()
                && !self.gap.has_blank
                && !self.is_whole
                && (setting.indent > list.setting.indent || self.gap.lines == 0 && setting.is_item)
            {
                // A remark that belongs to one item, and names no move, does not end the list.
                return;
            }
        }
        if cue.is_none_or(|cue| matches!(cue, Cue::Note | Cue::Rejected)) {
            self.prose.get_or_insert(fault.clone());
            self.cut_off = text
                .is_unfinished(setting.is_item)
                .then(|| text.line())
                .filter(|_| cue.is_none() || text.has(&[Checks]));
        }
        let gap = &mut self.gap;
        gap.stray = gap.stray.take().or(cue.is_none().then(|| fault.clone()));
        let is_loose = cue.is_none() && !setting.is_item && gap.cue != Cue::Note;
        let is_deed = is_loose && likeness > Likeness::None && text.is_deed();
        if is_deed || is_loose && text.may_doubt() {
            self.doubt.get_or_insert(Fault::quoting(text, DOUBTS));
        }
        let deed = gap.deed.take().or(is_deed.then(|| fault.clone()));
        gap.deed = deed.filter(|_| cue.is_none() && !text.takes_back());
        if is_talk || is_step {
            gap.talk.get_or_insert(fault.clone());
            gap.near_talk = Some(fault.clone()).filter(|_| !text.takes_back());
        }
        gap.cue = match (gap.cue, cue) {
            (Cue::Answer, None) if !gap.is_headed => Cue::Nothing,
            (
                Cue::Answer | Cue::Boxed | Cue::Note | Cue::Attempt,
                None | Some(Cue::Nothing | Cue::Part),
            ) => gap.cue,
            (_, Some(Cue::Nothing)) if setting.numbers.is_some() => Cue::Part,
            _ => cue.unwrap_or_default(),
        };
        gap.number = setting.numbers.map(|it| it.0).filter(|_| gap.cue == Cue::Part);
        gap.goes_on = gap.goes_on && gap.sentences > 0
            || goes_on
            || matches!(text.peek(), [Part, Number(2..)]);
        (gap.is_headed, gap.sentences) = (cue.is_some(), gap.sentences + 1);
        if is_talk
            && likeness > Likeness::None
            && !setting.is_item
            && gap.cue != Cue::Note
            && !text.takes_back()
        {
            self.excuse.get_or_insert(fault);
            self.in_passing(text);
        }
    }

    /// Takes moves that prose puts forward: TextArena's `[up]`, or a rival to the answer, as in "I
    /// prefer RRU". They replace no list, but must agree with it.
    fn in_passing(&mut self, text: Text) {
        let is_first = self.moves().is_none() && self.best.is_none();
        let part = text.only_bracket().or(text.last_capitals().filter(|_| !is_first));
        let Some((part, Some(moves))) = part.map(|part| (part, self.parse(part))) else { return };
        if !moves.is_empty() && (moves.len() == 1) == (part.at(0) == Mark('[')) {
            self.gap = Gap { sentences: 1, goes_on: !is_first, ..Gap::default() };
            self.add(part, Setting::default(), moves, None);
            self.gap.sentences = 1;
        }
    }

    /// Adds a sentence of moves to the list in hand, or starts another with it.
    fn add(&mut self, text: Text, setting: Setting, moves: Vec<G::Move>, fault: Option<Fault>) {
        let (gap, count) = (std::mem::take(&mut self.gap), G::count(&moves));
        let mut list = match self.open.take() {
            Some(mut list) if list.goes_on_with(&gap, text, setting, count, fault.is_some()) => {
                let skips = setting
                    .numbers
                    .zip(list.number)
                    .is_some_and(|(own, last)| own.0 > 1 && own.0 - 1 != last);
                let skips =
                    (skips && gap.lines > 0).then(|| Fault::quoting(text, "is not the next step"));
                list.answer.fault = list.answer.fault.or(gap.talk).or(skips);
                list
            }
            earlier => self.start(earlier, text, setting, &gap),
        };
        if list.answer.fault.is_none() {
            list.answer.moves.push(moves, text.line());
        }
        list.moves += count.max(2 * usize::from(fault.is_some()));
        list.answer.fault = list.answer.fault.or(fault);
        // A doubt is of the answer so far, so only a list that may replace that lifts it.
        let is_marked = self.best.as_ref().is_some_and(|it| it.found_in != Some(FoundIn::List));
        let is_aside = list.cue == Cue::Note || is_marked && list.cue == Cue::Nothing;
        self.doubt.take_if(|_| !is_aside);
        list.has_parts |= gap.cue == Cue::Part;
        list.number = setting.numbers.map(|it| it.1).or(gap.number).or(list.number);
        if list.style.is_none() || gap.lines > 0 && !gap.goes_on {
            (list.style, list.setting) = (Some(text.style()), setting);
        }
        self.gap.goes_on = matches!(text.last(), Mark(',' | ';' | '+') | Then | And);
        self.cut_off = (self.gap.goes_on && text.last() != Mark(';')).then(|| text.line());
        self.open = Some(list);
    }

    /// Closes the `earlier` list, and starts one whose first sentence is `text`.
    fn start(
        &mut self,
        earlier: Option<List<G>>,
        text: Text,
        setting: Setting,
        gap: &Gap,
    ) -> List<G> {
        let (mut cue, mut must_agree, [is_story, is_bracketed, _]) = (gap.cue, None, text.style());
        let (mut may_sum_up, is_near) = (false, !gap.has_blank && !gap.is_headed);
        if let Some(earlier) = earlier {
            let was_story = earlier.style.is_some_and(|style| style[0]);
            let stands_apart = match cue {
                _ if self.is_whole => false,
                Cue::Answer | Cue::Boxed | Cue::Attempt | Cue::Note => true,
                _ if gap.goes_on || earlier.cue.is_mark() && text.last_capitals().is_some() => {
                    false
                }
                _ if earlier.cue.is_mark() => gap.sentences > 0 || is_story,
                _ if earlier.is_talk() => true,
                _ => {
                    may_sum_up = gap.has_blank
                        && (gap.sentences > 0 && !gap.is_headed || was_story && !is_story);
                    may_sum_up && setting.numbers.is_some()
                }
            };
            let stray = gap.stray.clone().filter(|_| is_near);
            must_agree =
                (!stands_apart).then(|| stray.unwrap_or_else(|| Fault::quoting(text, DIFFERS)));
            cue = if earlier.cue == Cue::Note && self.best.is_some() && !cue.is_mark() {
                Cue::Note
            } else {
                cue
            };
            self.close(earlier);
        }
        let (found_in, near_talk) = match cue {
            Cue::Boxed => (FoundIn::Boxed, None),
            Cue::Answer if gap.is_headed => (FoundIn::Label, None),
            _ if is_bracketed => (FoundIn::List, None),
            // A numbered list says itself where it starts.
            _ if setting.numbers.is_some() => (FoundIn::List, gap.near_talk.clone()),
            _ => (FoundIn::List, gap.near_talk.clone().or(gap.deed.clone())),
        };
        let is_later =
            found_in == FoundIn::List && (text.goes_on() || gap.goes_on && gap.is_headed);
        let is_later =
            is_later && self.prose.is_some() || setting.numbers.is_some_and(|it| it.0 > 1);
        let fault = near_talk
            .or(is_later.then(|| Fault::quoting(text, "follows moves that were not read")));
        let answer = Answer::new(self.blank, Some(found_in), fault);
        List {
            answer,
            moves: 0,
            style: None,
            setting,
            number: None,
            cue,
            has_parts: false,
            must_agree,
            may_sum_up,
            is_near,
        }
    }

    fn close(&mut self, list: List<G>) {
        if list.is_talk() && !self.is_whole {
            return self.excuse = list.answer.fault.or(self.excuse.take());
        }
        let Some(best) = &mut self.best else { return self.best = Some(list.answer) };
        let is_read = best.fault.is_none() && list.answer.fault.is_none();
        let is_same = |best: &Answer<G>| is_read && best.moves.is_same(&list.answer.moves);
        let replaces =
            list.cue.is_mark() || list.cue == Cue::Attempt || best.found_in == Some(FoundIn::List);
        match list.must_agree {
            _ if list.cue == Cue::Note && !self.is_whole => {}
            Some(_)
                if list.may_sum_up
                    && (best.fault.is_some() || list.answer.moves.includes(&best.moves)) =>
            {
                *best = list.answer
            }
            Some(_) if best.fault.is_some() || is_same(best) => {}
            Some(fault) if list.is_near => best.fault = Some(fault),
            Some(fault) => *best = Answer::new(self.blank, None, list.answer.fault.or(Some(fault))),
            None if replaces && !(best.found_in == Some(FoundIn::Boxed) && is_same(best)) => {
                *best = list.answer
            }
            None => {}
        }
    }

    /// The list that stands, or else the reason that there is none, if there is a reason.
    pub fn finish(mut self) -> Option<Answer<G>> {
        self.open.take().into_iter().for_each(|list| self.close(list));
        let refused = |fault| Answer::new(self.blank, None, Some(fault));
        let Some(answer) = self.best else { return self.excuse.map(refused) };
        let cut_off = |line| Fault { line, reason: "the reply is cut off in mid-thought".into() };
        Some(match answer.fault {
            Some(_) => answer,
            None if self.is_whole => Answer { fault: self.prose.or(self.excuse), ..answer },
            None => self.cut_off.map(cut_off).or(self.doubt).map_or(answer, refused),
        })
    }
}

impl<G> List<G> {
    /// Whether it is only spoken of: a wrong way, or one move among prose.
    fn is_talk(&self) -> bool {
        let is_loose = self.answer.found_in == Some(FoundIn::List) && self.must_agree.is_none();
        self.cue == Cue::Rejected || is_loose && self.moves == 1 && self.answer.fault.is_some()
    }

    /// Whether a sentence of so many `moves`, which may be bad, belongs to it.
    fn goes_on_with(
        &self,
        gap: &Gap,
        text: Text,
        setting: Setting,
        moves: usize,
        is_bad: bool,
    ) -> bool {
        let (Some(style), own, is_near) = (self.style, text.style(), !gap.has_blank) else {
            return false;
        };
        let is_within =
            self.setting.is_item && (gap.lines == 0 || setting.indent > self.setting.indent);
        match (self.number, setting.numbers.map(|it| it.0).or(gap.number)) {
            _ if self.cue == Cue::Rejected || !matches!(gap.cue, Cue::Nothing | Cue::Part) => false,
            _ if is_near
                && (self.answer.fault.is_some() || gap.talk.is_some() && !gap.is_headed) =>
            {
                true
            }
            _ if self.has_parts
                && gap.cue == Cue::Part
                && gap.sentences == 1
                && gap.number != Some(1) =>
            {
                true
            }
            (Some(_), Some(2..)) | (Some(0), Some(1)) => true,
            // Markdown lets every item be number 1.
            (Some(last), Some(_)) => last == 1 && gap.sentences == 0 && is_near,
            _ if gap.sentences > 0 => false,
            _ if gap.goes_on || text.goes_on() => true,
            _ if is_near && (is_bad || is_within || moves == 1 && style[..2] == own[..2]) => true,
            _ => style == own && setting.is_item == self.setting.is_item && (is_near || moves == 1),
        }
    }
}
