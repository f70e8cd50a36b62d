//! Tables of moves, in Markdown or CSV, whose heading says what each column holds.

use super::word::Word::{self, *};
use crate::naming::PegName;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Column {
    Disc,
    From,
    To,
    /// A whole move, or only its number.
    Move,
    Other,
}

pub(super) struct Table {
    separator: Word,
    columns: Vec<Column>,
}

impl Table {
    /// The table that `words` are the heading of, if they are one.
    pub fn new(words: &[Word]) -> Option<Self> {
        let separator = [Mark('|'), Mark(',')].into_iter().find(|mark| words.contains(mark))?;
        if separator == Mark(',')
            && words.iter().any(|word| matches!(word, Number(_) | Letter(_) | Mark(':')))
        {
            return None;
        }
        let column = |cell: &[Word]| match cell {
            [Disc] | [Disc, Filler | Unknown] => Column::Disc,
            [From | Name(PegName::Source)] | [From | Name(PegName::Source), Peg | Tower] => {
                Column::From
            }
            [To | Name(PegName::Destination)] | [To | Name(PegName::Destination), Peg | Tower] => {
                Column::To
            }
            [Verb | Filler] | [Verb, Unknown] | [From, Mark(_), To] => Column::Move,
            _ => Column::Other,
        };
        let columns: Vec<_> = words.split(|&word| word == separator).map(column).collect();
        let table = Self { separator, columns };
        let shows_pegs = words.contains(&Name(PegName::Spare));
        let has_moves = separator == Mark('|') && table.columns.contains(&Column::Move);
        (table.has_pegs() && !shows_pegs || has_moves && is_heading(words)).then_some(table)
    }

    fn has_pegs(&self) -> bool {
        self.columns.contains(&Column::From) && self.columns.contains(&Column::To)
    }

    /// A row as a sentence, or `None` if `words` are no row of this table.
    pub fn sentence(&self, words: &[Word]) -> Option<Vec<Word>> {
        let cells = || words.split(|&word| word == self.separator).zip(&self.columns);
        if cells().count() < self.columns.len().saturating_sub(1).max(2) {
            return None;
        }
        let is_said = |cell: &[Word]| cell.iter().any(|word| !matches!(word, Mark('-' | ':')));
        let by_pegs = self.has_pegs() && !cells().any(|(cell, _)| cell.contains(&Mark('→')));
        let parts: &[_] = match by_pegs {
            true => {
                &[(Column::Disc, Some(Disc)), (Column::From, Some(From)), (Column::To, Some(To))]
            }
            false => &[(Column::Disc, Some(Disc)), (Column::Move, None)],
        };
        let mut sentence = Vec::new();
        for &(wanted, lead) in parts {
            for (cell, _) in cells().filter(|&(cell, &column)| column == wanted && is_said(cell)) {
                if wanted != Column::Move || !matches!(cell, [Number(_)]) {
                    sentence
                        .extend(lead.filter(|&lead| lead != Disc || matches!(cell, [Number(_)])));
                    sentence.extend(cell);
                }
            }
        }
        // The moves may stand under a heading that is not known.
        let has_move = by_pegs
            || cells()
                .any(|(cell, &column)| column == Column::Move && !matches!(cell, [Number(_)]));
        if !has_move {
            for (cell, _) in cells()
                .filter(|&(cell, &column)| column == Column::Other && !matches!(cell, [Number(_)]))
            {
                sentence.extend(cell.iter().chain(&[Mark('|')]));
            }
        }
        Some(sentence)
    }
}

/// Whether no cell holds a move or the number of one.
fn is_heading(words: &[Word]) -> bool {
    !words.windows(2).any(|pair| {
        matches!(pair, [Mark('|'), Number(_)] | [Letter(_) | Number(_), To | Mark('→')])
    })
}
