//! Joining a game that was played from the start to one that was played from the end.

use std::collections::BTreeMap;

use sokoban_model::{Level, Moves, Position, ReverseMoves, ReversePosition, ReverseStep, Square};

/// The solution that two games make, if the forward one passes through a position that the backward
/// one does after a pull: the same boxes, with the worker in the same area. Of several, it is the one
/// with the fewest pushes. `None` also if either game is illegal.
///
/// ```
/// let level = "#######\n#@$  .#\n#######".parse()?;
/// let solution = sokoban_play::meet(&level, &"R".parse()?, &"[rrr]LL".parse()?);
/// assert_eq!(solution.unwrap().to_string(), "RRR");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn meet(level: &Level, forward: &Moves, backward: &ReverseMoves) -> Option<Moves> {
    let mut ahead = Position::new(level);
    let mut layout = hash(ahead.boxes());
    // The first time that each position comes about: its pushes, and its moves.
    let mut passed = BTreeMap::from([((layout, ahead.worker()), (0, 0))]);
    let mut pushes = 0;
    for direction in forward.directions() {
        if ahead.step(direction).ok()?.push {
            let worker = ahead.worker();
            layout ^= hash([worker, worker.neighbor(direction)]);
            pushes += 1;
            passed.entry((layout, worker)).or_insert((pushes, ahead.moves().len()));
        }
    }

    let mut behind = ReversePosition::new(level);
    let mut layout = hash(behind.position().boxes());
    let mut best: Option<(usize, Moves)> = None;
    for &step in backward.steps() {
        let from = behind.position().worker();
        behind.play(step).ok()?;
        let ReverseStep::Pull(direction) = step else { continue };
        layout ^= hash([from, from.neighbor(direction.opposite())]);
        let alike = (layout, Square::new(0, 0))..=(layout, Square::new(u16::MAX, u16::MAX));
        for (&(_, worker), &(pushes, moves)) in passed.range(alike) {
            let total = pushes + behind.position().pulls();
            if best.as_ref().is_none_or(|(fewest, _)| total < *fewest)
                && behind.jump_to(worker).is_ok()
            {
                let solution = retrace(behind.clone(), ahead.moves(), moves);
                best = solution.map(|solution| (total, solution)).or(best);
                behind.undo();
            }
        }
    }
    best.map(|(_, solution)| solution)
}

/// Pulls back along the first `count` of the `forward` moves. The model checks every step, so two
/// layouts with one hash make no false solution.
fn retrace(mut behind: ReversePosition, forward: &Moves, count: usize) -> Option<Moves> {
    for step in forward.steps()[..count].iter().rev() {
        let kind = if step.push { ReverseStep::Pull } else { ReverseStep::Walk };
        behind.play(kind(step.direction.opposite())).ok()?;
    }
    behind.to_forward()
}

/// A hash of a set of squares, from which one is taken out by hashing it in again.
fn hash(squares: impl IntoIterator<Item = Square>) -> u64 {
    let mix = |bits: u64| (bits ^ (bits >> 29)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let bits = |Square { x, y }: Square| (u64::from(y) << 16) + u64::from(x) + 1;
    squares.into_iter().fold(0, |hash, square| hash ^ mix(mix(mix(bits(square)))))
}
