//! A file's own characters for the squares.

use std::str::FromStr;

use crate::{Level, LevelError, board};

/// The name of each kind of square, and its XSB character.
const SQUARES: [(&str, char); 7] = [
    ("wall", '#'),
    ("floor", ' '),
    ("goal", '.'),
    ("box", '$'),
    ("box-on-goal", '*'),
    ("worker", '@'),
    ("worker-on-goal", '+'),
];

/// Asks for an emoji in colour, and is no square of its own.
const EMOJI_STYLE: char = '\u{fe0f}';

/// The characters that a file uses in place of XSB's. Those not named keep their XSB meaning, so
/// the default is plain XSB.
///
/// It parses from `name=character` pairs with commas between them. The names are `wall`, `floor`,
/// `goal`, `box`, `box-on-goal`, `worker` and `worker-on-goal`; repeat one to give it several
/// characters. With `edge=wall`, all that lies outside the rows is wall.
///
/// Pass it to [`Reader::with_symbols`](crate::Reader::with_symbols),
/// [`Collection::read_with_symbols`](crate::Collection::read_with_symbols) or
/// [`Entry::parse_with_symbols`](crate::Entry::parse_with_symbols).
///
/// ```
/// use sokoban_model::{Level, Symbols};
///
/// let symbols: Symbols = "wall=X,floor=.,goal=G,box=J,worker=M".parse()?;
/// let level: Level = symbols.to_xsb("XXXXXX\nXM.JGX\nXXXXXX").parse()?;
/// assert_eq!(level.to_string(), "######\n#@ $.#\n######");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Symbols {
    /// Each character with its XSB twin.
    pairs: Vec<(char, char)>,
    has_wall_at_edge: bool,
}

/// Why some text is not a list of [`Symbols`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SymbolsError {
    /// A part that is not a name, `=` and one character.
    #[error("expected a name and one character, as in wall=X,floor=., but found {0:?}")]
    Pair(String),
    /// A name that is no kind of square.
    #[error("{0:?} is not one of {names}", names = SQUARES.map(|(name, _)| name).join(", "))]
    Name(String),
    /// One character for two kinds of square.
    #[error("{0:?} is given two meanings")]
    Twice(char),
    /// An `edge` that is not `wall`.
    #[error("the edge can only be wall, not {0:?}")]
    Edge(String),
}

impl Symbols {
    /// `board` in XSB's characters.
    pub fn to_xsb(&self, board: &str) -> String {
        board.chars().filter(|&c| c != EMOJI_STYLE).map(|c| self.twin(c).unwrap_or(c)).collect()
    }

    /// Whether `text` has a character that is named.
    pub(crate) fn occur_in(&self, text: &str) -> bool {
        self.pairs.iter().any(|&(own, _)| text.contains(own))
    }

    /// Whether `edge=wall` was given.
    pub(crate) fn has_wall_at_edge(&self) -> bool {
        self.has_wall_at_edge
    }

    /// With `edge=wall`, `line` as a row between two walls, unless it is mostly something else.
    pub(crate) fn walled_row(&self, line: &str) -> Option<String> {
        let mut squares: Vec<_> = self.has_wall_at_edge.then_some(line)?.chars().collect();
        squares.retain(|&c| c != EMOJI_STYLE);
        // Where the floor has a character of its own, a space is outside or between the squares.
        let is_gap = |c: &char| *c == ' ' && self.twin(' ').is_none() && self.names_floor();
        while squares.pop_if(|c| is_gap(c)).is_some() {}
        let indent = squares.iter().take_while(|c| is_gap(c)).count();
        if squares.iter().skip(indent + 1).step_by(2).all(is_gap) {
            squares = squares
                .into_iter()
                .enumerate()
                .filter(|(at, c)| *at < indent || !is_gap(c))
                .map(|it| it.1)
                .collect();
        }
        let is_known = |c: &&char| self.twin(**c).is_some() || "#.$*@+-_ ".contains(**c);
        let known = squares[indent..].iter().filter(is_known).count();
        let filled = squares[indent..].iter().filter(is_known).filter(|c| **c != ' ').count();
        let row = self.to_xsb(&String::from_iter(&squares[indent..])).replace(' ', "-");
        (known > 0 && filled >= 2 * (squares.len() - indent - known))
            .then(|| format!("{:indent$}#{row}#", ""))
    }

    /// Reads a board from its numbered rows, which with `edge=wall` are [walled](Self::walled_row).
    pub(crate) fn board<'a>(
        &self,
        rows: impl Iterator<Item = (usize, &'a str)> + Clone,
    ) -> Result<Level, LevelError> {
        let (Some((first, _)), true) = (rows.clone().next(), self.has_wall_at_edge) else {
            return board::parse(rows);
        };
        let margin = rows.clone().map(|(_, row)| row.bytes().take_while(|&c| c == b' ').count());
        let margin = margin.min().unwrap_or(0);
        let width = rows.clone().map(|(_, row)| row.chars().count() - margin).max().unwrap_or(0);
        let padded = |(line, row): (usize, &str)| {
            (line, format!("{:margin$}{:#<width$}", "", row[margin..].replace(' ', "#")))
        };
        let edge = [(first, format!("{:margin$}{:#<width$}", "", ""))];
        let rows: Vec<_> = edge.clone().into_iter().chain(rows.map(padded)).chain(edge).collect();
        board::parse_unnumbered(rows.iter().map(|(line, row)| (*line, row.as_str())))
            .map_err(|error| LevelError { column: error.column.map(|at| (at - 1).max(1)), ..error })
    }

    fn names_floor(&self) -> bool {
        self.pairs.iter().any(|&(_, xsb)| xsb == ' ')
    }

    fn twin(&self, symbol: char) -> Option<char> {
        self.pairs.iter().find(|&&(own, _)| own == symbol).map(|&(_, xsb)| xsb)
    }
}

impl FromStr for Symbols {
    type Err = SymbolsError;

    fn from_str(text: &str) -> Result<Symbols, SymbolsError> {
        let mut symbols = Symbols::default();
        let text = text.replace(EMOJI_STYLE, "");
        let mut rest = text.as_str();
        while symbols == Symbols::default() || !rest.trim().is_empty() {
            let bad_pair = || SymbolsError::Pair(rest.split(',').next().unwrap_or(rest).to_owned());
            let (name, value) = rest
                .split_once('=')
                .filter(|(name, _)| !name.contains(','))
                .ok_or_else(bad_pair)?;
            let name =
                name.trim().to_ascii_lowercase().replace('_', "-").replace("player", "worker");
            if name == "edge" {
                let (kind, next) = value.split_once(',').unwrap_or((value, ""));
                if !kind.trim().eq_ignore_ascii_case("wall") {
                    return Err(SymbolsError::Edge(kind.to_owned()));
                }
                (symbols.has_wall_at_edge, rest) = (true, next);
                continue;
            }
            let Some(&(_, xsb)) = SQUARES.iter().find(|(known, _)| *known == name) else {
                return Err(SymbolsError::Name(name));
            };
            // The character may itself be a comma or a space, so it is taken before the split.
            let mut chars = value.chars();
            let own = chars.next().filter(|c| !matches!(c, '\n' | '\r')).ok_or_else(bad_pair)?;
            let after = chars.as_str().trim_start();
            let next =
                after.strip_prefix(',').or(after.is_empty().then_some("")).ok_or_else(bad_pair)?;
            match symbols.twin(own) {
                None => symbols.pairs.push((own, xsb)),
                Some(earlier) if earlier == xsb => {}
                Some(_) => return Err(SymbolsError::Twice(own)),
            }
            rest = next;
        }
        Ok(symbols)
    }
}
