//! Sets of up to 128 things, for the searches that number the squares of a small part of the board.

pub(crate) type Mask = u128;

#[inline]
pub(crate) fn bit(number: u8) -> Mask {
    1 << (number & 127)
}

/// The numbers in rising order.
#[inline]
pub(crate) fn members(mut mask: Mask) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let first = (mask != 0).then(|| mask.trailing_zeros() as u8)?;
        mask &= mask - 1;
        Some(first)
    })
}
