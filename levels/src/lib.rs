//! The Sokoban levels embedded in pushpeg, as XSB text.
//!
//! Their walls and goals are model-made. Most have their boxes placed by a generator that pulls them
//! backwards off the goals. Every level is solvable.
//!
//! ```
//! assert!(sokoban_levels::COLLECTION.starts_with(sokoban_levels::PUZZLES));
//! ```

/// The levels that `pushpeg` uses when given none: [`PUZZLES`], then [`GOAL_ROOMS`].
pub const COLLECTION: &str =
    concat!(include_str!("../puzzles.xsb"), "\n", include_str!("../goal-rooms.xsb"));

/// Small levels, from trivial to beyond the reach of step search. Breadth-first search over pushes
/// finishes them all.
pub const PUZZLES: &str = include_str!("../puzzles.xsb");

/// Warehouses with a goal room and 12 to 20 boxes, which no breadth-first search can finish.
pub const GOAL_ROOMS: &str = include_str!("../goal-rooms.xsb");
