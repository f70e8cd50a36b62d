//! A name for a puzzle that does not depend on how it is drawn.
//!
//! Users store fingerprints, so nothing here may ever change a value.

use std::fmt;

use sha2::{Digest, Sha256};
use sokoban_model::{Direction, Level, Position, Square, Symmetry};

/// What [`fingerprint`] and [`room_fingerprint`] give. It prints as 32 hexadecimal digits, or fewer
/// with `{:.8}`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint(u128);

/// Names the puzzle that `level` poses. The value is the same in every release.
///
/// It ignores rotation, mirroring, whatever lies outside the worker's area, and where the worker
/// stands among the squares that it can walk to.
///
/// ```
/// use sokoban_design::fingerprint;
///
/// let level = "#######\n#@ $ .#\n#######".parse()?;
/// let mirrored = " #####\n#. $@ #\n #####".parse()?;
/// assert_eq!(fingerprint(&level), fingerprint(&mirrored));
/// # Ok::<(), sokoban_model::LevelError>(())
/// ```
pub fn fingerprint(level: &Level) -> Fingerprint {
    let views = Symmetry::ALL.iter().map(|&symmetry| outline(&level.transformed(symmetry)));
    let mut text = views.min().unwrap_or_default();
    // Outside the area, only a box or a goal without its partner matters: it can never be mended.
    let outside = |squares: &[Square]| {
        Vec::from_iter(squares.iter().copied().filter(|&square| !level.is_floor(square)))
    };
    if outside(level.boxes()) != outside(level.goals()) {
        text.push(b'!');
    }
    Fingerprint::of(&text)
}

/// Names the room that `level` is set in: the shape of the worker's area, in any orientation.
///
/// ```
/// use sokoban_design::room_fingerprint;
///
/// let level = "#######\n#@ $ .#\n#######".parse()?;
/// let another = "#######\n# .$@ #\n#######".parse()?;
/// assert_eq!(room_fingerprint(&level), room_fingerprint(&another));
/// # Ok::<(), sokoban_model::LevelError>(())
/// ```
pub fn room_fingerprint(level: &Level) -> Fingerprint {
    let emptied = |symbol| if matches!(symbol, b'#' | b'\n') { symbol } else { b' ' };
    let view = |symmetry| outline(&level.transformed(symmetry)).into_iter().map(emptied).collect();
    let text: Option<Vec<u8>> = Symmetry::ALL.into_iter().map(view).min();
    Fingerprint::of(&text.unwrap_or_default())
}

/// How to lay one drawing of a puzzle on another with the same [`fingerprint`]: the turn, and the
/// square of `to` on which the worker of `from` then stands. One that keeps the worker is preferred.
pub fn alignment(from: &Level, to: &Level) -> Option<(Symmetry, Square)> {
    // Both areas have one shape, so their first squares correspond.
    let corner = |level: &Level| level.squares().find(|&square| level.is_floor(square));
    let wanted = outline(to);
    let lay = |symmetry| {
        let turned = Some(from.transformed(symmetry)).filter(|it| outline(it) == wanted)?;
        let (own, other, worker) = (corner(&turned)?, corner(to)?, turned.worker());
        Some((symmetry, Square::new(worker.x + other.x - own.x, worker.y + other.y - own.y)))
    };
    Symmetry::ALL.into_iter().filter_map(lay).min_by_key(|&(_, worker)| worker != to.worker())
}

/// The rectangle around the worker's area as XSB, each row ending in a newline. All that is not in
/// the area is wall, and there is a worker on every square that it can walk to.
fn outline(level: &Level) -> Vec<u8> {
    let (width, height) = (level.width() as u16, level.height() as u16);
    let start = Position::new(level);
    let index = |square: Square| usize::from(square.y) * level.width() + usize::from(square.x);
    let mut reached = vec![false; level.width() * level.height()];
    let mut stack = vec![level.worker()];
    while let Some(square) = stack.pop() {
        let is_free = level.is_floor(square) && !start.has_box(square);
        if is_free && !std::mem::replace(&mut reached[index(square)], true) {
            stack.extend(Direction::ALL.map(|direction| square.neighbor(direction)));
        }
    }

    let is_floor = |x, y| level.is_floor(Square::new(x, y));
    let columns = Vec::from_iter((0..width).filter(|&x| (0..height).any(|y| is_floor(x, y))));
    let mut text = Vec::with_capacity(reached.len());
    for y in (0..height).filter(|&y| (0..width).any(|x| is_floor(x, y))) {
        text.extend(columns.iter().map(|&x| {
            let square = Square::new(x, y);
            let symbols = match () {
                () if !level.is_floor(square) => b"##",
                () if start.has_box(square) => b"$*",
                () if reached[index(square)] => b"@+",
                () => b" .",
            };
            symbols[usize::from(level.is_goal(square))]
        }));
        text.push(b'\n');
    }
    text
}

impl Fingerprint {
    fn of(text: &[u8]) -> Fingerprint {
        let digest = Sha256::digest(text);
        Fingerprint(digest[..16].iter().fold(0, |value, &byte| value << 8 | u128::from(byte)))
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:032x}", self.0))
    }
}

impl fmt::Debug for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Fingerprint({self})")
    }
}
