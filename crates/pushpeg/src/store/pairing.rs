//! Which level of an earlier output stands for which level of the inputs.

use sokoban_model::Entry;

use crate::saved::journal::hash;

/// What the copies of a board have in common. The same rows as another puzzle are another board.
pub fn board_id(entry: &Entry) -> u64 {
    hash(&(entry.board(), entry.level.is_ok()))
}

/// What a level is known by, and its index in its list.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    board: u64,
    title: u32,
    index: u32,
}

impl Key {
    /// The keys of `entries`.
    pub fn all(entries: impl Iterator<Item = anyhow::Result<Entry>>) -> anyhow::Result<Vec<Key>> {
        let key = |(index, entry): (u32, anyhow::Result<Entry>)| {
            let entry = entry?;
            Ok(Key { board: board_id(&entry), title: hash(&entry.title) as u32, index })
        };
        (0..).zip(entries).map(key).collect()
    }
}

/// Pairs of levels with the same board. Each level is in at most one pair, so that the copies of a
/// board keep their own titles and solutions.
#[derive(Default)]
pub struct Pairing {
    /// For each input level, its earlier level.
    partners: Vec<Option<u32>>,
    /// For each earlier level, whether it is in a pair.
    is_paired: Vec<bool>,
}

impl Pairing {
    /// Pairs copies that a title tells apart by that title, and the others in their order.
    pub fn new(mut inputs: Vec<Key>, mut earlier: Vec<Key>) -> Pairing {
        let mut pairing =
            Pairing { partners: vec![None; inputs.len()], is_paired: vec![false; earlier.len()] };
        inputs.sort_unstable();
        earlier.sort_unstable();
        let name = |key: &Key| (key.board, key.title);
        for (inputs, earlier) in matching_runs(&inputs, &earlier, name) {
            if let ([input], [earlier]) = (inputs, earlier) {
                pairing.join(input, earlier);
            }
        }
        inputs.retain(|key| pairing.partner(key.index as usize).is_none());
        earlier.retain(|key| !pairing.is_paired(key.index as usize));
        inputs.sort_unstable_by_key(|key| (key.board, key.index));
        earlier.sort_unstable_by_key(|key| (key.board, key.index));
        for (inputs, earlier) in matching_runs(&inputs, &earlier, |key| key.board) {
            inputs.iter().zip(earlier).for_each(|(input, earlier)| pairing.join(input, earlier));
        }
        pairing
    }

    fn join(&mut self, input: &Key, earlier: &Key) {
        self.partners[input.index as usize] = Some(earlier.index);
        self.is_paired[earlier.index as usize] = true;
    }

    /// The earlier level that stands for input level `index`.
    pub fn partner(&self, index: usize) -> Option<usize> {
        Some((*self.partners.get(index)?)? as usize)
    }

    /// Whether earlier level `index` stands for an input level.
    pub fn is_paired(&self, index: usize) -> bool {
        self.is_paired.get(index) == Some(&true)
    }

    /// Whether some input level is not in the earlier output.
    pub fn has_new(&self) -> bool {
        self.partners.contains(&None)
    }

    /// Whether some earlier level is in no input.
    pub fn has_left_over(&self) -> bool {
        self.is_paired.contains(&false)
    }
}

/// Each run of `left` with one `name`, beside the run of `right` with that name. Both are sorted.
fn matching_runs<'a, N: Ord>(
    left: &'a [Key],
    right: &'a [Key],
    name: impl Fn(&Key) -> N + Copy,
) -> impl Iterator<Item = (&'a [Key], &'a [Key])> {
    left.chunk_by(move |one, other| name(one) == name(other)).map(move |run| {
        let wanted = name(&run[0]);
        let rest = &right[right.partition_point(|key| name(key) < wanted)..];
        (run, &rest[..rest.partition_point(|key| name(key) == wanted)])
    })
}
