//! Pegs as people name them: by letter, by number, by place or by the part that they play.

use reply::{Place, Word};

use crate::{Error, MAX_DISCS, Peg, Puzzle, Rules, State};

fn place_named(word: &str) -> Option<Place> {
    match Word::of(word.as_bytes())? {
        Word::Place(place) => Some(place),
        Word::Way(0) => Some(Place::Leftmost),
        Word::Way(2) => Some(Place::Rightmost),
        _ => (word == "initial").then_some(Place::Source),
    }
}

/// The peg in a place, if there is just one, when a tower goes between `ends`.
pub(crate) fn place(place: Place, rules: Rules, ends: (Option<Peg>, Option<Peg>)) -> Option<Peg> {
    let has_three = rules.pegs().len() == 3;
    match place {
        Place::Source => ends.0,
        Place::Target => ends.1,
        Place::Spare => {
            let (from, to) = (ends.0?, ends.1?);
            rules.pegs().find(|&peg| has_three && from != to && peg != from && peg != to)
        }
        Place::Leftmost => Some(Peg::A),
        Place::Middle => has_three.then_some(Peg::B),
        Place::Rightmost => Some(rules.last_peg()),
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
    /// A state may also be the discs on each peg: `[[3, 2], [1], []]`, or `A: [3, 2], B: [1]`.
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
        let texts = [from.unwrap_or("left"), to.unwrap_or("right")].map(|text| {
            let text = text.to_ascii_lowercase().replace(['"', '\''], "");
            text.trim().replace(['(', '{'], "[").replace([')', '}'], "]")
        });
        let [from, to] = [0, 1].map(|end| Written::new(&texts[end], rules));
        let first = usize::from(!from.pegs().chain(to.pegs()).any(|name| name == "0"));
        let state = |written: &Written, end: &'static str| {
            let pegs = written.resolve(rules, discs, first);
            State::new(pegs.map_err(|reason| Error::BadState { end, reason })?)
        };
        if discs > MAX_DISCS {
            return Err(Error::TooManyDiscs(discs));
        }
        Self::new(rules, state(&from, "start")?, state(&to, "goal")?)
    }
}

/// A state, cut into its parts.
enum Written<'a> {
    /// The peg of each disc, or of them all.
    Pegs(Vec<&'a str>),
    /// What stands before each pair of brackets, and in it.
    Stacks(Vec<(&'a str, &'a str)>),
}

impl<'a> Written<'a> {
    fn new(text: &'a str, rules: Rules) -> Self {
        if !text.contains([':', '=']) && text.matches('[').nth(1).is_none() {
            return Self::Pegs(split(text.trim_matches(['[', ']']).trim(), rules));
        }
        let bare = |name: &'a str| {
            let name = name.trim_matches(|c: char| c.is_whitespace() || "[,;|:=".contains(c));
            let noun = ["peg", "rod", "tower"].iter().find_map(|noun| name.strip_prefix(noun));
            noun.unwrap_or(name).trim_start_matches([' ', '_'])
        };
        // Text outside the brackets has no place, and is kept to be refused as a disc.
        let stack = |part: &'a str| match part.rsplit_once('[') {
            Some((name, discs)) => Some((bare(name), discs)),
            None => (!bare(part).is_empty()).then_some(("", part)),
        };
        Self::Stacks(text.split(']').filter_map(stack).collect())
    }

    fn pegs(&self) -> impl Iterator<Item = &'a str> {
        match self {
            Self::Pegs(pegs) => pegs.clone(),
            Self::Stacks(stacks) => stacks.iter().map(|stack| stack.0).collect(),
        }
        .into_iter()
    }

    /// The peg of each disc, if pegs count from `first`.
    fn resolve(&self, rules: Rules, discs: usize, first: usize) -> Result<Vec<Peg>, String> {
        let named = || self.pegs().map(|name| peg(name, rules, first)).collect();
        match self {
            Self::Pegs(pegs) if pegs.len() == discs => named(),
            Self::Pegs(pegs) if pegs.len() == 1 => Ok(vec![peg(pegs[0], rules, first)?; discs]),
            Self::Pegs(pegs) => named().and(Err(format!(
                "the state has {} letters or numbers, but there are {discs} discs: \
                 give one for each disc, or a single peg",
                pegs.len()
            ))),
            Self::Stacks(stacks) => {
                let numbers = stacks.iter().map(|stack| disc_numbers(stack.1));
                let numbers: Vec<_> = numbers.collect::<Result<_, _>>()?;
                let pegs: Vec<Peg> = match rules.pegs().len() {
                    _ if self.pegs().any(|name| !name.is_empty()) => named()?,
                    due if due == stacks.len() => rules.pegs().collect(),
                    due => return Err(format!("{} stacks are given for {due} pegs", stacks.len())),
                };
                unstack(&pegs, &numbers, discs)
            }
        }
    }
}

fn disc_numbers(stack: &str) -> Result<Vec<usize>, String> {
    let parts = stack.split(|c: char| c == ',' || c.is_whitespace());
    let number = |part: &str| {
        let bad = |_| format!("{part:?} is not a disc: write stacks as in [[3, 2], [1], []]");
        part.strip_suffix(".0").unwrap_or(part).parse().map_err(bad)
    };
    parts.filter(|part| !part.is_empty()).map(number).collect()
}

/// The peg of each disc. The stacks may all run from the bottom or all from the top, since discs
/// can lie in only one order.
fn unstack(pegs: &[Peg], stacks: &[Vec<usize>], discs: usize) -> Result<Vec<Peg>, String> {
    if !stacks.iter().all(|stack| stack.iter().rev().is_sorted())
        && !stacks.iter().all(|stack| stack.is_sorted())
    {
        return Err("a disc lies on a smaller one".into());
    }
    if let Some(index) = (0..pegs.len()).find(|&index| pegs[..index].contains(&pegs[index])) {
        return Err(format!("peg {} has two stacks", pegs[index]));
    }
    let mut places: Vec<_> = (stacks.iter().zip(pegs))
        .flat_map(|(stack, &peg)| stack.iter().map(move |&disc| (disc, peg)))
        .collect();
    places.sort_unstable();
    let first = places.first().map_or(1, |place| place.0.min(1));
    if !places.iter().map(|place| place.0).eq(first..first + discs) {
        return Err(format!("the stacks must hold each of the discs 1 to {discs} once"));
    }
    Ok(places.into_iter().map(|place| place.1).collect())
}

/// The text of each peg in a state.
fn split(text: &str, rules: Rules) -> Vec<&str> {
    let is_number = text.parse().is_ok_and(|number| (10..=rules.pegs().len()).contains(&number));
    if is_number || place_named(text).is_some() {
        return vec![text];
    }
    if text.contains([',', ' ']) {
        // An empty item stays, to be refused: `3 2 1,,` is no list of pegs.
        let items = text.split_terminator(',').map(str::trim);
        let parts =
            items.flat_map(|item| item.split_whitespace().chain(item.is_empty().then_some("")));
        return parts.filter(|&part| !matches!(part, "peg" | "rod")).collect();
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
    if let Some(name) = place_named(text) {
        let peg = place(name, rules, (Some(Peg::A), Some(last)));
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
