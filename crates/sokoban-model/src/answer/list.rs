//! Putting the sentences of an answer together as one list of moves.

use std::cell::Cell;

use reply::{Grammar, Kind, Line, MAX_CARRIED_TOKENS, Progress};

use super::phrase::{self, Fault};
use super::sentence::{self, Form, Margin, Sentence, Stance};
use super::word::{self, Word};
use crate::limits::MAX_MOVES;
use crate::{MovesError, Step};

/// Sentences that belong together.
struct Run {
    steps: Result<Vec<Step>, MovesError>,
    form: Form,
    line: u64,
    /// Whether a blank line, talk or a label comes before it.
    is_apart: bool,
}

impl Run {
    fn append(&mut self, more: Run) {
        match (&mut self.steps, more.steps) {
            (Ok(steps), Ok(more)) if steps.len() + more.len() > MAX_MOVES => {
                self.steps = Err(MovesError::TooLong)
            }
            (Ok(steps), Ok(more)) => steps.extend(more),
            (Ok(_), Err(error)) => self.steps = Err(error),
            (Err(_), _) => {}
        }
    }

    fn repeats(&self, other: &Run) -> bool {
        let (Ok(ours), Ok(theirs)) = (&self.steps, &other.steps) else { return false };
        ours.len() == theirs.len()
            && ours.iter().zip(theirs).all(|(a, b)| a.direction == b.direction)
    }

    fn conflict(&mut self, other: &Run) {
        let reason = format!(
            "these moves differ from those at line {}: mark the right ones with \"Answer:\"",
            self.line
        );
        self.append(Run {
            steps: Err(MovesError::Unreadable { line: other.line, reason }),
            ..*other
        });
    }
}

fn append(to: &mut Option<Run>, more: Run) {
    match to {
        Some(run) => run.append(more),
        None => *to = Some(more),
    }
}

/// A number on a line of its own. Unless it numbers the move below it, or is the length of the whole
/// list, it is a count or an action that would be lost.
struct LoneNumber {
    value: u64,
    /// The fault, if it proves to be one.
    run: Run,
}

/// One answer, as far as it has been read.
pub(super) struct List<'a> {
    /// Whether a bare number at the start of a line is a label, and not a count.
    numbered: bool,
    budget: &'a Cell<usize>,
    /// The last such number, and whether they have all gone up by one from 0 or 1.
    bare: Option<(u64, bool)>,
    listed: Option<Run>,
    /// The latest moves, if their form is new, in case they only say `listed` again.
    latest: Option<Run>,
    /// What has been told since the last listed move.
    told: Option<Run>,
    /// Whether `told` is a heading, which the list below it spells out.
    told_is_heading: bool,
    /// What is a fault if more moves follow.
    stray: Option<Run>,
    /// The lone number since the last listed move, and the one just above the list.
    number: Option<LoneNumber>,
    number_above: Option<LoneNumber>,
    /// The last number that labelled a line of moves.
    label: Option<u64>,
    is_apart: bool,
    sentences: u64,
    saw_empty_list: bool,
}

impl<'a> List<'a> {
    pub fn new(numbered: bool, budget: &'a Cell<usize>) -> Self {
        List {
            numbered,
            budget,
            bare: None,
            listed: None,
            latest: None,
            told: None,
            told_is_heading: false,
            stray: None,
            number: None,
            number_above: None,
            label: None,
            is_apart: false,
            sentences: 0,
            saw_empty_list: false,
        }
    }

    /// Whether numbers that were taken for labels cannot be that.
    pub fn is_misnumbered(&self) -> bool {
        matches!(self.bare, Some((_, false) | (0, _)))
    }

    /// The moves, unless the answer has none.
    pub fn finish(mut self) -> Option<Result<Vec<Step>, MovesError>> {
        self.settle();
        let Some(mut listed) = self.listed else {
            return self
                .told
                .map(|told| told.steps)
                .or(self.saw_empty_list.then_some(Ok(Vec::new())));
        };
        let below = self.number.filter(|number| !number.run.is_apart);
        for LoneNumber { value, run } in [self.number_above, below].into_iter().flatten() {
            if listed.steps.as_ref().is_ok_and(|steps| steps.len() as u64 != value) {
                listed.append(run);
            }
        }
        // A story after the list may go over its moves, but not add others.
        if let (Ok(steps), Some(told @ Run { steps: Ok(more), .. })) = (&listed.steps, &self.told) {
            let ways = |steps: &[Step]| {
                steps.iter().fold(0u8, |ways, step| ways | 1 << step.direction as u8)
            };
            if ways(more) & !ways(steps) != 0 {
                listed.conflict(told);
            }
        }
        Some(listed.steps)
    }

    /// Joins the latest moves to those before, unless they say the same again.
    fn settle(&mut self) {
        let (Some(latest), Some(listed)) = (self.latest.take(), &mut self.listed) else { return };
        let is_long = latest.steps.as_ref().is_ok_and(|steps| steps.len() > 1);
        if latest.repeats(listed) && (latest.is_apart || is_long) {
            return;
        }
        if latest.is_apart && is_long {
            listed.conflict(&latest);
        }
        listed.form = latest.form;
        listed.append(latest);
    }

    fn see_numbers(&mut self, numbers: &[u64], line: &Line) {
        let reason =
            format!("{:?} is only a number: moves are letters or words", line.quote(0).trim());
        let line = line.tokens[0].line;
        let steps = Err(MovesError::Unreadable { line, reason });
        let run = Run { steps, form: Form::Words, line, is_apart: self.is_apart };
        let stray = match *numbers {
            [value] => self.number.replace(LoneNumber { value, run }).map(|earlier| earlier.run),
            _ => Some(run),
        };
        self.stray = self.stray.take().or(stray);
    }

    /// Decides what the lone number before some moves is, and returns their label.
    fn place_number(&mut self, run: &Run, label: Option<u64>) -> Option<u64> {
        let Some(number) = self.number.take() else { return label };
        let is_first = self.listed.is_none();
        let is_next = self.label.map_or(is_first && number.value <= 1, |last| {
            number.value.checked_sub(1) == Some(last)
        });
        if is_next && label.is_none() {
            return Some(number.value);
        } else if !is_first {
            self.stray.get_or_insert(number.run);
        } else if !run.is_apart {
            self.number_above = Some(number);
        }
        label
    }

    fn list(&mut self, run: Run, label: Option<u64>) {
        let label = self.place_number(&run, label);
        self.label = label.or(self.label);
        let stray = self.stray.take();
        let told = self.told.take().filter(|told| {
            let is_bare = run.form != Form::Sentences;
            let is_preface = match label {
                Some(label) => label <= 1,
                None => is_bare || run.is_apart && told.steps.is_err(),
            };
            !(self.listed.is_none() && is_preface || self.told_is_heading && is_bare)
        });
        let goes_on = told.is_some() || label > Some(1);
        for between in [stray.filter(|_| self.listed.is_some()), told].into_iter().flatten() {
            self.settle();
            append(&mut self.listed, between);
        }
        match (&mut self.latest, &self.listed) {
            (Some(latest), _) if latest.form == run.form || label > Some(1) => latest.append(run),
            (Some(_), _) => {
                self.settle();
                self.list(run, label);
            }
            (None, Some(listed)) if listed.form != run.form && !goes_on => self.latest = Some(run),
            (None, _) => append(&mut self.listed, run),
        }
    }

    fn sentence(&mut self, sentence: &Sentence, run: Run, label: Option<u64>, is_heading: bool) {
        let in_sentences =
            self.listed.as_ref().is_some_and(|listed| listed.form == Form::Sentences);
        let carries_on = sentence.goes_on && self.listed.is_some()
            || in_sentences && !run.is_apart && !is_heading && run.steps.is_ok();
        match sentence.stance {
            Stance::Tells if !carries_on => {
                self.told_is_heading = is_heading;
                append(&mut self.told, run);
            }
            // A numbered line that carries the list on is part of it, even at its end.
            Stance::Strays
                if label.is_none() || label != self.label.map(|last| last.saturating_add(1)) =>
            {
                self.stray = Some(run);
            }
            _ => self.list(Run { is_apart: run.is_apart && !carries_on, ..run }, label),
        }
    }

    fn see_margin(&mut self, margin: Margin) {
        if let Some(number) = margin.bare {
            let fits = self
                .bare
                .map_or(number <= 1, |(last, fits)| fits && number.checked_sub(1) == Some(last));
            self.bare = Some((number, fits));
        }
    }
}

impl Grammar for List<'_> {
    fn read(&mut self, line: &Line) -> usize {
        let used = usable(line);
        let (words, places) = word::words(line);
        let words = &words[..places.partition_point(|&place| place < used)];
        self.saw_empty_list |= matches!(
            words,
            [Word::Mark('['), Word::Mark(']')] | [Word::Mark('('), Word::Mark(')')]
        );
        self.is_apart |= line.tokens.is_empty();

        if let Some(numbers) = sentence::lone_numbers(words)
            .filter(|_| !line.is_continued && used == line.tokens.len())
        {
            self.see_numbers(&numbers, line);
            return used;
        }

        let mut rest = words;
        let margin = if line.is_continued {
            Margin::default()
        } else {
            sentence::margin(&mut rest, self.numbered)
        };
        self.see_margin(margin);
        let (mut label, mut is_item) = (margin.label, margin.has_bullet || margin.label.is_some());
        while !rest.is_empty() {
            let start = words.len() - rest.len();
            let whole = sentence::split(&mut rest, label);
            let sentence = sentence::classify(whole, line, is_item);
            let label = label.take();
            is_item = false;
            if sentence.stance == Stance::Talks {
                let is_text = whole.iter().any(|word| !matches!(word, Word::Mark(_)));
                self.is_apart |= is_text && start == 0;
                continue;
            }
            let end = start + whole.len();
            let place = |left: usize| places[(end - left.max(1)).max(start)];
            let unreadable = |left, reason| {
                let reason = format!("{:?} {reason}", line.quote(place(left)));
                MovesError::Unreadable { line: line.tokens[place(left)].line, reason }
            };
            let steps = match phrase::steps(sentence.words, label, self.budget) {
                Ok(steps) if steps.is_empty() => Err(unreadable(whole.len(), "names no direction")),
                Ok(steps) => Ok(steps),
                Err(Fault::At(reason, left)) => Err(unreadable(left, reason)),
                Err(Fault::TooDeep) => Err(MovesError::TooDeep),
                Err(Fault::TooLong) => Err(MovesError::TooLong),
            };
            let run = Run {
                steps,
                form: sentence.form,
                line: line.tokens[place(whole.len())].line,
                is_apart: std::mem::take(&mut self.is_apart),
            };
            self.sentences += u64::from(sentence.stance != Stance::Strays);
            self.sentence(&sentence, run, label, line.ends_in_colon() || line.is_heading);
        }
        used
    }

    fn progress(&self) -> Progress {
        let failed = self.listed.as_ref().is_some_and(|listed| listed.steps.is_err());
        Progress {
            moves: if failed { 1 } else { self.sentences },
            is_talk: self.listed.is_none(),
            failed,
            may_end: self.listed.is_some(),
        }
    }
}

/// How many tokens can be read without parting a count or a group from its moves.
fn usable(line: &Line) -> usize {
    let tokens = &line.tokens;
    let near = tokens.len().saturating_sub(MAX_CARRIED_TOKENS).max(1)..tokens.len();
    let is_number = |at: usize| matches!(tokens[at].kind, Kind::Number(_));
    let (mut depth, mut open_group) = (0, None);
    for at in near.clone().rev().filter(|_| !line.is_last) {
        match tokens[at].kind {
            Kind::Mark(')') => depth += 1,
            Kind::Mark('(') if depth > 0 => depth -= 1,
            Kind::Mark('(') if is_number(at - 1) && !tokens[at].spaced => open_group = Some(at - 1),
            _ => {}
        }
    }
    // An object may give its move on one line and its count on the next.
    let bracket = |at: &usize| matches!(tokens[*at].kind, Kind::Mark('{' | '}' | '[' | ']'));
    let object = (near.start - 1..tokens.len())
        .rfind(bracket)
        .filter(|&at| tokens[at].kind == Kind::Mark('{'));
    let open_group =
        open_group.or(object.filter(|&at| !line.is_last && at + MAX_CARRIED_TOKENS > tokens.len()));
    if open_group.is_some() || !line.is_cut {
        return open_group.unwrap_or(tokens.len());
    }
    let after = |marks: &str| {
        near.clone().rev().find(|&at| {
            matches!(tokens[at - 1].kind, Kind::Mark(mark) if marks.contains(mark))
                && !is_number(at)
        })
    };
    let at_count = || near.clone().rev().find(|&at| is_number(at) && !tokens[at - 1].spaced);
    after("}").or_else(|| after(",;")).or_else(at_count).unwrap_or(tokens.len() - 1)
}
