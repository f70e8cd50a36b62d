//! All six measures in one number, so that costs add and compare as plain integers do.

use sokoban_model::Measure;

/// The counts, each in a field of [`BITS`], with the first measure in the highest.
pub(super) type Cost = u128;

const BITS: usize = 21;

/// The most steps in a window, so that no count overflows its field.
pub(super) const MAX_STEPS: usize = 1 << (BITS - 1);

/// The cost of one more in each measure.
#[derive(Clone, Copy)]
pub(super) struct Prices {
    pub step: Cost,
    pub push: Cost,
    pub box_line: Cost,
    pub box_change: Cost,
    pub session: Cost,
    pub player_line: Cost,
}

impl Prices {
    pub fn new(first: Measure) -> Self {
        let mut units = [0; 6];
        for (place, measure) in first.order().into_iter().rev().enumerate() {
            units[measure as usize] = 1 << (BITS * place);
        }
        let [step, push, box_line, box_change, session, player_line] = units;
        Self { step, push, box_line, box_change, session, player_line }
    }

    /// The count of the first measure.
    pub fn first(cost: Cost) -> Cost {
        cost >> (5 * BITS)
    }

    /// So many pushes, as steps and as pushes.
    pub fn pushes(&self, count: usize) -> Cost {
        (self.step + self.push) * count as Cost
    }

    /// What it adds to begin a line of pushes, but for the player line.
    pub fn start(&self, has_walked: bool, is_other_box: bool) -> Cost {
        let of = |applies: bool, price: Cost| if applies { price } else { 0 };
        of(has_walked, self.session)
            + of(has_walked || is_other_box, self.box_line)
            + of(is_other_box, self.box_change)
    }
}
