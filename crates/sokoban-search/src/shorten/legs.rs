//! A solution cut into the legs that a pass follows.

use crate::board::{Grid, Sq, Way};
use crate::moves::Push;

/// One box goes `from` one square `to` another while the rest stay put.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Leg {
    pub from: Sq,
    pub to: Sq,
    pub pushes: u32,
}

/// The legs of `pushes`, each as long as can be, in the order in which a search going `way` meets
/// them.
pub(super) fn legs(grid: &Grid, pushes: &[Push], way: Way) -> Vec<Leg> {
    let mut legs: Vec<Leg> = Vec::new();
    for push in pushes {
        let to = grid.next(push.from, push.dir);
        match legs.last_mut() {
            Some(leg) if leg.to == push.from => (leg.to, leg.pushes) = (to, leg.pushes + 1),
            _ => legs.push(Leg { from: push.from, to, pushes: 1 }),
        }
    }
    if way == Way::Pull {
        legs.reverse();
        legs.iter_mut().for_each(|leg| *leg = Leg { from: leg.to, to: leg.from, ..*leg });
    }
    legs
}
