//! A file's own characters for the squares.

use std::str::FromStr;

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
/// characters. Read whole files with [`Reader::with_symbols`](crate::Reader::with_symbols).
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
        loop {
            let bad_pair = || SymbolsError::Pair(rest.split(',').next().unwrap_or(rest).to_owned());
            let (name, value) = rest
                .split_once('=')
                .filter(|(name, _)| !name.contains(','))
                .ok_or_else(bad_pair)?;
            let name =
                name.trim().to_ascii_lowercase().replace('_', "-").replace("player", "worker");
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
            if next.trim().is_empty() {
                return Ok(symbols);
            }
            rest = next;
        }
    }
}
