//! A position's features packed into one word, so that one comparison orders them all.

/// Lower is better. The fields, most significant first, are up to each guide, within their widths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Score(pub u64);

/// One field of a [`Score`].
#[derive(Clone, Copy)]
pub(crate) struct Field {
    shift: u32,
    width: u32,
}

impl Score {
    /// The bits that a score may use. The search puts the weight of the path above them.
    pub const BITS: u32 = 54;
    pub const WORST: Score = Score((1 << Self::BITS) - 1);
}

impl Field {
    /// The most significant field.
    pub const fn first(width: u32) -> Field {
        Field { shift: Score::BITS - width, width }
    }

    /// The field after this one.
    pub const fn then(self, width: u32) -> Field {
        Field { shift: self.shift - width, width }
    }

    /// The bits for `value`, which saturates.
    #[inline]
    pub fn put(self, value: impl Into<u64>) -> u64 {
        value.into().min((1 << self.width) - 1) << self.shift
    }

    #[inline]
    pub fn get(self, score: Score) -> u64 {
        (score.0 & self.mask()) >> self.shift
    }

    #[inline]
    pub const fn mask(self) -> u64 {
        ((1 << self.width) - 1) << self.shift
    }
}
