//! The arguments that name the levels to read.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use sokoban_model::{Notation, Symbols};

/// The levels that a command works on.
#[derive(clap::Args, Default)]
pub struct Inputs {
    /// Level files, folders of them, or - for standard input [default: the embedded levels]
    #[arg(value_name = "INPUT")]
    pub paths: Vec<PathBuf>,
    /// The levels to take from each file, counted from 1: 3, or 1,5-9, or 20- for all from there
    #[arg(long, value_name = "LIST")]
    pub level: Option<LevelSet>,
    /// The files' own characters, as in 'wall=X,floor=.,goal=G,box=J,worker=M'
    ///
    /// The names are wall, floor, goal, box, box-on-goal, worker and worker-on-goal. Characters
    /// that are not named keep their XSB meaning. With edge=wall, all outside the rows is wall.
    #[arg(long, value_name = "MAP", requires = "paths")]
    pub symbols: Option<Symbols>,
    /// The notation of the files [default: xsb, which is XSB, SOK and SLC]
    #[arg(long, value_name = "N", value_parser = notation_parser(), requires = "paths")]
    pub notation: Option<Notation>,
}

/// Parses the name of a notation, and lists them in the help.
pub fn notation_parser() -> impl TypedValueParser<Value = Notation> {
    PossibleValuesParser::new(Notation::ALL.iter().map(|notation| notation.name()))
        .try_map(|name| name.parse::<Notation>())
}

/// The value of `--level`: positions in a file, from 1.
#[derive(Clone, Debug)]
pub struct LevelSet(Vec<RangeInclusive<usize>>);

impl LevelSet {
    /// Level `number` alone.
    pub fn only(number: usize) -> LevelSet {
        LevelSet(vec![number..=number])
    }

    /// Whether level `number` is picked.
    pub fn contains(&self, number: usize) -> bool {
        self.0.iter().any(|range| range.contains(&number))
    }

    /// Whether any level after `number` is picked.
    pub fn goes_past(&self, number: usize) -> bool {
        self.0.iter().any(|range| *range.end() > number)
    }

    /// A level that is asked for by name though the longest file has only `levels`.
    pub fn missing(&self, levels: usize) -> Option<usize> {
        self.0.iter().map(|range| *range.start()).find(|&start| start > levels)
    }
}

impl FromStr for LevelSet {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<LevelSet, Self::Err> {
        let range = |part: &str| {
            let (first, last) = part.split_once('-').unwrap_or((part, part));
            let first: usize = first.trim().parse().ok()?;
            let last =
                if last.trim().is_empty() { usize::MAX } else { last.trim().parse().ok()? };
            (1..=last).contains(&first).then_some(first..=last)
        };
        let ranges: Option<_> = text.split(',').map(range).collect();
        ranges.map(LevelSet).ok_or("expected levels counted from 1, such as 3 or 1,5-9 or 20-")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn level_sets() {
        let set: LevelSet = "1, 5-6,9-".parse().unwrap();
        assert_eq!(
            (1..12).filter(|&number| set.contains(number)).collect::<Vec<_>>(),
            [1, 5, 6, 9, 10, 11]
        );
        assert_eq!((set.missing(8), set.missing(9)), (Some(9), None));
        for text in ["", "0", "3-2", "a", "1,,2", "-3"] {
            assert!(text.parse::<LevelSet>().is_err(), "{text}");
        }
    }
}
