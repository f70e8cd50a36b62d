//! Deciding which of the moves in an answer count: its list does, and talk about the list does not.

use reply::{Grammar, Line, Progress};
use winnow::Parser;

use super::Verdict;
use super::clause::Context;
use super::judge::Judge;
use super::table::Table;
use super::word::{self, Word};
use super::written::{DiscLabel, Item, ItemKind, Stance, Written};
use super::{phrase, plain};
use crate::{Move, Notation, Position, Puzzle};

/// What every answer in one reply is read with.
pub(super) struct Task<'p> {
    pub puzzle: &'p Puzzle,
    pub start: Position,
    pub only: Option<Notation>,
    /// Whether the moves are wanted, and not only the verdict.
    pub records: bool,
}

impl<'p> Task<'p> {
    fn judge(&self) -> Judge<'p> {
        Judge::new(&self.start, self.puzzle, self.only.is_some(), self.records)
    }
}

/// The last move that counted.
#[derive(Clone, Copy)]
struct Last {
    written: Written,
    notation: Notation,
    /// Whether it was in prose or a heading, so that the list may give it again.
    is_announced: bool,
    line: u64,
    /// Whether it has been given a second time.
    is_echoed: bool,
}

/// A line that is a bad move, unless it is the title of the moves below it.
struct Stray {
    line: u64,
    indent: usize,
    /// Whether it is a numbered step of a plan, which moves without numbers spell out.
    is_step: bool,
    /// The disc that it names, which as a title it says is the next to move.
    disc: DiscLabel,
    reason: String,
}

/// One answer, as far as it has been read.
pub(super) struct Answer<'t, 'p> {
    task: &'t Task<'p>,
    judge: Judge<'p>,
    context: Context,
    words: Vec<Word>,
    table: Option<Table>,
    /// Whether any move has been listed. Until then, those in prose stand in for a list.
    is_listed: bool,
    /// The first move in prose.
    first_told: Option<Written>,
    /// Whether the answer began with a plan, such as "move n-1 disks to B".
    is_outline: bool,
    /// Whether a blank line or other text has come since the last move.
    is_apart: bool,
    last: Option<Last>,
    /// The number that labelled the last line with a move.
    last_label: Option<u64>,
    stray: Option<Stray>,
    /// Whether any move has been given twice.
    has_echoes: bool,
    /// If the first move was given twice: the game in which that was two moves. It takes over
    /// unless every move is given twice.
    unechoed: Option<Judge<'p>>,
    /// The line of the first picture of the pegs.
    state_line: Option<u64>,
    saw_text: bool,
    saw_empty_list: bool,
}

impl<'t, 'p> Answer<'t, 'p> {
    pub fn new(task: &'t Task<'p>) -> Self {
        Self {
            task,
            judge: task.judge(),
            context: Context::default(),
            words: Vec::new(),
            table: None,
            is_listed: false,
            first_told: None,
            is_outline: false,
            is_apart: false,
            last: None,
            last_label: None,
            stray: None,
            has_echoes: false,
            unechoed: None,
            state_line: None,
            saw_text: false,
            saw_empty_list: false,
        }
    }

    /// `why_empty` is the reply's own reason for having no moves, and `is_bare` says that the
    /// answer was the whole of it.
    pub fn finish(mut self, why_empty: &str, is_bare: bool) -> (Vec<Move>, Verdict) {
        if let Some(stray) = self.stray.take() {
            self.judge.refuse(stray.line, || stray.reason.clone());
        }
        if self.judge.given() > 0
            || self.saw_empty_list && self.state_line.is_none()
            || is_bare && !self.saw_text
        {
            return self.judge.finish();
        }
        let message = match self.state_line {
            Some(line) => format!(
                "line {line} shows the pegs, but there are no moves: give each move, such as A -> C"
            ),
            None => format!("{why_empty}: write each as in A -> C"),
        };
        (Vec::new(), Verdict::unread(message))
    }

    fn start_again(&mut self) {
        self.judge = self.task.judge();
        (self.last, self.stray, self.unechoed, self.is_outline) = (None, None, None, false);
    }

    fn item(&mut self, item: Item, line: &Line) {
        let is_heading = line.ends_in_colon() || line.is_heading;
        let quote = || format!("{:?}", line.quote(item.token));
        let is_under_way = self.judge.given() > 0 && !self.judge.is_solved();
        // After the last move, only what goes straight on from the list is taken for a move.
        let is_afterword =
            self.judge.is_solved() && (self.is_apart || item.stance != Stance::Lists);
        match item.kind {
            ItemKind::State => _ = self.state_line.get_or_insert(item.line),
            _ if item.stance == Stance::Remarks
                || self.task.only.is_some_and(|only| only != item.notation) => {}
            ItemKind::Move(written)
                if item.stance == Stance::Tells && is_heading && !written.names_disc() =>
            {
                self.is_apart = true
            }
            ItemKind::Move(written) => self.a_move(written, item, is_heading, line.indent),
            ItemKind::Several if !self.is_listed => (self.is_outline, self.is_apart) = (true, true),
            ItemKind::Several | ItemKind::Unclear => {
                let is_title = is_heading || line.is_bold;
                if item.stance == Stance::Lists
                    && !is_title
                    && !is_afterword
                    && self.stray.is_none()
                {
                    let reason = match item.kind {
                        ItemKind::Several => format!("{} moves more than one disc", quote()),
                        _ => format!("cannot read {} as a move", quote()),
                    };
                    let is_step = item.kind == ItemKind::Several && self.context.label.is_some();
                    let (disc, indent) = (self.fragment().unwrap_or_default(), line.indent);
                    self.stray = Some(Stray { line: item.line, indent, is_step, disc, reason });
                }
            }
            _ if item.stance == Stance::Tells && (is_heading || is_afterword) => {}
            _ if item.notation == Notation::Triples
                && is_under_way
                && item.stance == Stance::Tells
                && !self.follows(Notation::Triples) => {}
            ItemKind::Broken | ItemKind::Incomplete => {
                self.is_listed |= item.stance == Stance::Lists;
                self.end_stray(line.indent);
                self.judge.refuse(item.line, || match item.kind {
                    ItemKind::Broken => {
                        format!("cannot read {} as a move in {} notation", quote(), item.notation)
                    }
                    _ => "a move in json notation needs both \"from\" and \"to\"".to_owned(),
                });
                self.is_apart = false;
            }
        }
    }

    fn follows(&self, notation: Notation) -> bool {
        self.last.is_some_and(|last| last.notation == notation)
    }

    fn end_stray(&mut self, indent: usize) {
        let is_title =
            |stray: &Stray| indent > stray.indent || stray.is_step && self.context.label.is_none();
        if let Some(stray) = self.stray.take().filter(|stray| !is_title(stray)) {
            self.judge.refuse(stray.line, || stray.reason.clone());
        }
    }

    fn a_move(&mut self, mut written: Written, mut item: Item, is_heading: bool, indent: usize) {
        if let Some(title) = self.stray.as_ref().filter(|stray| indent > stray.indent)
            && written.disc == DiscLabel::Any
            && item.notation != Notation::Triples
        {
            written.disc = title.disc;
        }
        let is_new_form = self.last.is_some_and(|last| last.notation != item.notation);
        if item.notation == Notation::Triples && self.is_stack(written) {
            if is_new_form && !self.judge.is_solved()
                || is_new_form && !item.is_joined && item.stance == Stance::Tells
            {
                return;
            }
            if self.last.is_none() {
                item.stance = Stance::Tells;
            }
        }
        if self.is_echo(written, item, is_new_form) {
            self.has_echoes = true;
            self.last = self.last.map(|last| Last { is_announced: false, is_echoed: true, ..last });
            return;
        }
        if self.last.is_some_and(|last| !last.is_echoed)
            && let Some(judge) = self.unechoed.take()
        {
            self.judge = judge;
        }
        if item.stance == Stance::Tells {
            if self.judge.is_solved() && !self.goes_on(written, is_new_form) {
                return;
            }
            self.first_told.get_or_insert(written);
        } else if self.replaces_earlier(written, item, is_new_form) {
            self.start_again();
        }
        self.end_stray(indent);
        let is_odd_tuple = self.last.is_some_and(|last| {
            last.notation == Notation::Triples
                && !is_new_form
                && last.written.names_disc() != written.names_disc()
        });
        if is_odd_tuple {
            self.judge.refuse(item.line, || "pairs and triples are mixed in one list".to_owned());
        }
        self.judge.play(written, item.notation, item.line);
        self.is_listed |= item.stance == Stance::Lists;
        let is_announced = is_heading || item.stance == Stance::Tells;
        self.last = Some(Last {
            written,
            notation: item.notation,
            is_announced,
            line: item.line,
            is_echoed: false,
        });
        self.is_apart = false;
    }

    /// Whether a move only says the last one again. Made twice, it would be illegal, so it takes
    /// more than the same pegs to show that.
    fn is_echo(&mut self, written: Written, item: Item, is_new_form: bool) -> bool {
        let Some(last) = self.last else { return false };
        let may_repeat = is_new_form || item.stance == Stance::Tells || last.is_announced;
        if !self.is_listed || !may_repeat || !self.judge.is_last(written) {
            return false;
        }
        // With an odd number of discs, a second list starts as the first has ended.
        let may_restart = self.judge.is_solved() && !self.has_echoes;
        let is_evident = item.line == last.line
            || (written.names_disc() || last.written.from.is_none()) && !may_restart
            || last.is_announced && item.stance == Stance::Lists
            || item.stance == Stance::Tells && self.judge.is_solved();
        if !is_evident && self.judge.given() == 1 {
            let mut judge = self.judge.clone();
            judge.play(written, item.notation, item.line);
            self.unechoed = Some(judge);
        }
        is_evident || self.unechoed.is_some()
    }

    /// Whether a move in prose, after the puzzle is solved, is one more move.
    fn goes_on(&self, written: Written, is_new_form: bool) -> bool {
        let is_possible = !self.is_listed || self.judge.allows(written);
        !self.is_apart
            && !is_new_form
            && is_possible
            && (written.names_disc() || !self.judge.is_task(written))
    }

    /// Whether a listed move starts the list, so that what came before was talk or another telling.
    fn replaces_earlier(&self, written: Written, item: Item, is_new_form: bool) -> bool {
        if self.judge.given() == 0 {
            return false;
        }
        if self.judge.is_solved() {
            let is_new_list =
                is_new_form || !self.is_listed || self.is_apart && !self.judge.allows(written);
            return is_new_list && self.task.judge().allows(written);
        }
        if self.is_listed {
            // "From A to C", above a list that starts at 1.
            let was_title = self.judge.given() == 1
                && (self.last_label, self.context.label) == (None, Some(1))
                && self.last.is_some_and(|last| {
                    last.line != item.line
                        && !last.written.names_disc()
                        && self.judge.is_task(last.written)
                });
            return was_title || self.is_outline && self.is_apart && self.judge.has_failed();
        }
        let Some(first) = self.first_told else { return self.is_apart };
        let is_same = (first.from, first.to) == (written.from, written.to);
        if item.is_joined || first.names_disc() && !is_same && !self.judge.has_failed() {
            return false;
        }
        let was_stack = is_new_form && self.follows(Notation::Triples) && self.is_stack(first);
        self.is_apart || is_same || was_stack || self.judge.is_task(first)
    }

    /// Whether a tuple could show the discs on a peg, as `[3, 2, 1]` does.
    fn is_stack(&self, written: Written) -> bool {
        let disc = match written.disc {
            DiscLabel::Number(number) | DiscLabel::NumberOrStep(number) => Some(number),
            _ => None,
        };
        let numbers = || disc.into_iter().chain(written.peg_numbers());
        written.peg_numbers().count() == 2
            && numbers().all(|number| (1..=self.task.puzzle.discs() as u64).contains(&number))
            && numbers().is_sorted_by(|a, b| a > b)
    }

    /// If the line is only a piece of a move, the disc that it names.
    fn fragment(&self) -> Option<DiscLabel> {
        phrase::fragment.parse(&self.words[..]).ok()
    }

    /// The last move, if the list is under way and its next move can mean nothing else.
    fn steady_last(&self) -> Option<Last> {
        let is_steady = self.is_listed
            && !self.is_apart
            && self.stray.is_none()
            && self.unechoed.is_none()
            && self.table.is_none();
        self.last.filter(|last| is_steady && !last.is_announced)
    }

    fn awaits_triple(&self) -> bool {
        let is_triple =
            |last: Last| last.notation == Notation::Triples && last.written.names_disc();
        self.context.awaits_tuple() && self.steady_last().is_some_and(is_triple)
    }

    /// Whether a line with no move that can be read may be a move all the same.
    fn is_unclear(&self) -> bool {
        if self.fragment().is_some() {
            return true;
        }
        let last = b'A' + self.task.puzzle.rules.last_peg().0;
        let count =
            |wanted: &dyn Fn(Word) -> bool| self.words.iter().filter(|&&word| wanted(word)).count();
        let pegs =
            count(&|word| matches!(word, Word::Letter(letter) if (b'A'..=last).contains(&letter)));
        let is_next_item = self.context.label.is_some()
            && self.context.label == self.last_label.and_then(|label| label.checked_add(1));
        let is_move_like =
            pegs == 2 || pegs == 1 && (self.words.len() <= 2 || self.words.contains(&Word::Disc));
        let start = self.words.iter().position(|word| {
            !matches!(word, Word::Filler | Word::And | Word::Mark(_) | Word::Number(_) | Word::Step)
        });
        let commands = match self.words[start.unwrap_or(0)..] {
            [Word::Verb, Word::The | Word::Filler | Word::Disc | Word::Top | Word::Size(_), ..] => {
                true
            }
            [Word::Vague, ..] | [Word::Because, Word::On] => !self.judge.is_solved(),
            _ => false,
        };
        let is_placed = self.words.contains(&Word::On);
        if self.judge.given() == 0 {
            let sets_task = |word| {
                matches!(
                    word,
                    Word::Several
                        | Word::Tower
                        | Word::And
                        | Word::Using
                        | Word::Name(_)
                        | Word::Peg
                        | Word::Mark(':' | '=' | ',')
                )
            };
            return pegs == 2
                && !is_placed
                && count(&|word| {
                    sets_task(word) || matches!(word, Word::Describes | Word::Denies)
                }) == 0;
        }
        (commands || (is_next_item || is_move_like) && !is_placed)
            && count(&|word| matches!(word, Word::Describes | Word::Denies)) == 0
    }
}

impl Grammar for Answer<'_, '_> {
    fn read(&mut self, line: &Line) -> usize {
        let (pegs, discs) = (self.task.puzzle.rules.pegs().len(), self.task.puzzle.discs());
        word::read(line, pegs, &mut self.words);
        self.saw_text |= !self.words.is_empty();
        self.saw_empty_list |= self.judge.given() == 0
            && self.words.windows(2).any(|pair| pair == [Word::Mark('['), Word::Mark(']')]);

        let is_whole = !line.is_continued && !line.is_cut;
        let row =
            self.table.as_ref().filter(|_| is_whole).and_then(|table| table.sentence(&self.words));
        let used = match &row {
            Some(row) => {
                self.context.read(line, row, pegs, discs);
                self.words.len()
            }
            None => {
                self.table = if is_whole { Table::new(&self.words) } else { None };
                if self.table.is_some() {
                    self.is_apart = true;
                    return self.words.len();
                }
                self.context.read(line, &self.words, pegs, discs)
            }
        };

        let mut items = std::mem::take(&mut self.context.items);
        if items.is_empty() && used == self.words.len() {
            if let Some(token) = line.tokens.first()
                && self.context.is_idle()
                && is_whole
                && self.is_unclear()
            {
                let (kind, notation, stance) =
                    (ItemKind::Unclear, Notation::Sentence, Stance::Lists);
                self.item(
                    Item { kind, notation, stance, line: token.line, token: 0, is_joined: false },
                    line,
                );
            } else if self.judge.given() == 0 {
                // Above the list, only the lines that touch it are held to be part of it.
                self.stray = None;
            }
            self.is_apart = true;
        }
        for at in 0..items.len() {
            let mut item = items[at];
            // "The moves are A to B, A to C" is a list, for all its prose.
            let leads_run = items.get(at + 1).is_some_and(|next| {
                next.is_joined && next.notation == item.notation && next.stance == Stance::Lists
            });
            if item.stance == Stance::Tells && leads_run {
                (item.stance, self.is_apart) = (Stance::Lists, true);
            }
            item.token = if row.is_some() { 0 } else { item.token };
            self.item(item, line);
        }
        if !items.is_empty() && self.context.label.is_some() {
            self.last_label = self.context.label;
        }
        items.clear();
        self.context.items = items;
        used
    }

    fn progress(&self) -> Progress {
        Progress {
            moves: self.judge.given(),
            is_talk: !self.is_listed && !self.judge.is_solved(),
            failed: self.is_listed && self.judge.has_failed(),
            may_end: self.judge.is_solved(),
        }
    }

    fn skim(&mut self, text: &[u8], line: u64) -> (usize, u64) {
        let Some(last) = self.steady_last() else { return (0, 0) };
        let (mut rest, mut lines) = (text, 0);
        if self.awaits_triple() {
            while let Some((written, after)) = plain::triple_line(rest) {
                self.judge.play_triple(written, line + lines);
                (rest, lines) = (after, lines + 1);
            }
        } else if !self.context.is_idle() {
            return (0, 0);
        } else if last.notation == Notation::Arrow {
            while let Some((from, to, after)) = plain::arrow(rest)
                && self.judge.play_letters(from, to)
            {
                (rest, lines) = (after, lines + 1);
            }
        } else {
            while let Some(written) = plain::line(&mut rest, last.notation) {
                self.judge.play(written, last.notation, line + lines);
                lines += 1;
            }
        }
        (text.len() - rest.len(), lines)
    }

    fn can_skim_items(&self, text: &[u8]) -> bool {
        self.follows(Notation::Triples) && plain::triple(text).is_some()
    }

    fn skim_items(&mut self, text: &[u8], line: u64) -> usize {
        let mut rest = text;
        if self.awaits_triple() {
            while let Some((written, after)) = plain::triple(rest) {
                self.judge.play_triple(written, line);
                rest = after;
            }
        }
        text.len() - rest.len()
    }

    /// Among the moves, a remark that is nothing but a move may have been meant as one.
    fn remark(&mut self, line: &Line) {
        let is_under_way = self.is_listed && !self.judge.is_solved() && self.context.is_idle();
        let Some(last) = self.last.filter(|_| is_under_way && self.stray.is_none()) else { return };
        let (pegs, discs) = (self.task.puzzle.rules.pegs().len(), self.task.puzzle.discs());
        word::read(line, pegs, &mut self.words);
        let is_talk = |word: &Word| {
            use Word::{Because, Denies, Describes, Several, Tower, Unknown};
            matches!(word, Unknown | Describes | Because | Denies | Several | Tower)
        };
        if self.words.iter().any(is_talk) {
            return;
        }
        let mut context = Context::default();
        context.read(line, &self.words, pegs, discs);
        let is_news = |item: &&Item| match item.kind {
            ItemKind::Move(written) => {
                let is_echo =
                    self.judge.is_last(written) && (item.line == last.line || written.names_disc());
                let is_picture = item.notation == Notation::Triples && self.is_stack(written);
                let is_wanted = self.task.only.is_none_or(|only| only == item.notation);
                item.stance == Stance::Lists && is_wanted && !is_echo && !is_picture
            }
            _ => false,
        };
        self.stray = context.items.iter().find(is_news).map(|item| Stray {
            line: item.line,
            indent: usize::MAX,
            is_step: false,
            disc: DiscLabel::Any,
            reason: format!(
                "{:?} is labelled as a remark, but looks like a move: drop the label or the move",
                line.quote(0).trim_start()
            ),
        });
    }
}
