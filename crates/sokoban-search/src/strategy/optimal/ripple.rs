//! Walking distances on bitboards.

use crate::board::{Bits, Board, Sq};

impl<const N: usize> Board<'_, N> {
    /// Calls `visit` with each `wanted` square that a worker on `from` can walk to over `free`,
    /// and the steps that takes, nearest first. Returns how far it had to look.
    #[inline]
    pub fn ripple(
        &self,
        from: Sq,
        free: Bits<N>,
        mut wanted: Bits<N>,
        mut visit: impl FnMut(Sq, u32),
    ) -> u32 {
        let (mut front, mut unseen, mut steps) = (Bits::single(from), free, 0);
        loop {
            if front.intersects(wanted) {
                (front & wanted).iter().for_each(|square| visit(square, steps));
                wanted -= front;
            }
            unseen -= front;
            front = self.beside(front) & unseen;
            if wanted.is_empty() || front.is_empty() {
                return steps;
            }
            steps += 1;
        }
    }
}
