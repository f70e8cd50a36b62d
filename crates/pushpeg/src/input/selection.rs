//! Which levels of the inputs to take.

use std::ops::RangeInclusive;
use std::str::FromStr;

/// The levels to take. The default is all.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// Their positions in each file.
    pub levels: Option<LevelSet>,
    /// One machine's part of those.
    pub shard: Option<Shard>,
}

/// Every Nth level of all the inputs, starting from the Ith. It parses from `I/N`.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    first: usize,
    stride: usize,
}

impl Shard {
    /// Whether the shard takes the level at `index`, counted from 0 over all the inputs.
    pub fn takes(self, index: usize) -> bool {
        index % self.stride == self.first - 1
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, Self::Err> {
        text.split_once('/')
            .and_then(|(first, stride)| {
                Some(Shard { first: first.parse().ok()?, stride: stride.parse().ok()? })
            })
            .filter(|shard| (1..=shard.stride).contains(&shard.first))
            .ok_or("expected I/N with I from 1 to N, such as 2/8")
    }
}

/// Positions in a file, from 1. It parses from a list such as `1,5-9,20-`.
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

    /// Where level `number` comes in the list, if it is picked: `5,1,3` has 1 second.
    pub fn place(&self, number: usize) -> Option<usize> {
        self.0.iter().position(|range| range.contains(&number))
    }

    /// Whether the list has its levels in the order of the file.
    pub fn is_rising(&self) -> bool {
        self.0.is_sorted_by_key(|range| range.start())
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
