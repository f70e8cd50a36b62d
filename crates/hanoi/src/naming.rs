//! Pegs as people name them: by letter, by number, by place or by the part that they play.

use crate::{Error, Peg, Puzzle, Rules, State};

/// A word that names a peg.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PegName {
    Source,
    Spare,
    Destination,
    Left,
    Middle,
    Right,
}

impl PegName {
    /// `word` is in lower case.
    pub fn from_word(word: &str) -> Option<Self> {
        Some(match word {
            "source" | "src" | "start" | "starting" | "origin" | "initial" => Self::Source,
            "auxiliary" | "aux" | "spare" | "helper" | "temp" | "tmp" | "temporary"
            | "intermediate" | "buffer" => Self::Spare,
            "destination" | "dest" | "dst" | "target" | "goal" | "end" => Self::Destination,
            "left" | "leftmost" => Self::Left,
            "middle" | "mid" | "center" | "centre" => Self::Middle,
            "right" | "rightmost" => Self::Right,
            _ => return None,
        })
    }

    /// The peg meant, if there is just one, when a tower goes between `ends`.
    pub fn peg(self, rules: Rules, ends: (Option<Peg>, Option<Peg>)) -> Option<Peg> {
        let has_three = rules.pegs().len() == 3;
        match self {
            Self::Source => ends.0,
            Self::Destination => ends.1,
            Self::Spare => {
                let (from, to) = (ends.0?, ends.1?);
                rules.pegs().find(|&peg| has_three && from != to && peg != from && peg != to)
            }
            Self::Left => Some(Peg::A),
            Self::Middle => has_three.then_some(Peg::B),
            Self::Right => Some(rules.last_peg()),
        }
    }
}

impl Puzzle {
    /// A puzzle between two states as a user types them. By default they are towers on the first
    /// peg and the last.
    ///
    /// Each is one peg, for a full tower, or a peg for each disc, smallest first: `AAB`, `112` or
    /// `1,1,2`. A peg is a letter, a number, or a name such as `source`, `auxiliary`, `destination`
    /// or `middle`. Numbers count from 1, unless either state has a 0.
    ///
    /// ```
    /// use hanoi::{Puzzle, Rules};
    ///
    /// let puzzle = Puzzle::between(Rules::default(), 3, Some("112"), Some("destination"))?;
    /// assert_eq!((puzzle.start(), puzzle.goal()), (&"AAB".parse()?, &"CCC".parse()?));
    /// # Ok::<(), hanoi::Error>(())
    /// ```
    pub fn between(
        rules: Rules,
        discs: usize,
        from: Option<&str>,
        to: Option<&str>,
    ) -> Result<Self, Error> {
        let texts = [from.unwrap_or("left"), to.unwrap_or("right")]
            .map(|text| text.trim().to_ascii_lowercase());
        let [from, to] = [0, 1].map(|end| split(&texts[end], rules));
        let first = usize::from(!from.iter().chain(&to).any(|&part| part == "0"));
        let state = |parts: &[&str], end: &'static str| {
            let fail = |reason| Error::BadState { end, reason };
            let pegs = parts.iter().map(|part| peg(part, rules, first).map_err(fail));
            match pegs.collect::<Result<Vec<_>, _>>()? {
                pegs if pegs.len() == discs => State::new(pegs),
                pegs if pegs.len() == 1 => State::tower(discs, pegs[0]),
                pegs => Err(fail(format!(
                    "the state has {} letters or numbers, but there are {discs} discs: \
                     give one for each disc, or a single peg",
                    pegs.len()
                ))),
            }
        };
        Self::new(rules, state(&from, "start")?, state(&to, "goal")?)
    }
}

/// The text of each peg in a state.
fn split(text: &str, rules: Rules) -> Vec<&str> {
    let is_number = text.parse().is_ok_and(|number| (10..=rules.pegs().len()).contains(&number));
    if is_number || PegName::from_word(text).is_some() {
        return vec![text];
    }
    if text.contains([',', ' ']) {
        return text
            .split([',', ' '])
            .filter(|&part| !matches!(part, "" | "peg" | "rod"))
            .collect();
    }
    // Letters mixed with digits are more likely a slip than a state.
    let is_mixed = text.contains(char::is_numeric) && text.contains(char::is_alphabetic);
    if is_mixed || text.contains(|letter| letter > 'p') {
        vec![text]
    } else {
        text.split_inclusive(|_| true).collect()
    }
}

fn peg(text: &str, rules: Rules, first: usize) -> Result<Peg, String> {
    let last = rules.last_peg();
    if let Some(name) = PegName::from_word(text) {
        let peg = name.peg(rules, (Some(Peg::A), Some(last)));
        return peg.ok_or_else(|| format!("{text:?} could be more than one peg: give its letter"));
    }
    if let Ok(number) = text.parse::<usize>() {
        let peg = number.checked_sub(first).and_then(Peg::new).filter(|&peg| peg <= last);
        return peg.ok_or_else(|| {
            format!("there is no peg {number}: the pegs are {first} to {}", last.index() + first)
        });
    }
    match text.parse().ok().and_then(Peg::from_letter) {
        Some(peg) if peg <= last => Ok(peg),
        Some(peg) => Err(Error::NoSuchPeg { peg, last }.to_string()),
        None => Err(format!(
            "{text:?} is not a peg: give a letter from A to {last}, a number, or a name such as source"
        )),
    }
}
