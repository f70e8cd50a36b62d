//! Taking back a path's moves in one part of the board, and keeping those elsewhere.

use crate::board::{Bits, Board, State, Way};
use crate::moves::MacroMoves;
use crate::outcome::Limit;
use crate::policy::squares_moved;
use crate::runtime::{Meter, cost};

/// The numbers of the moves of `path` that begin or end in `zone`.
pub(super) fn touching<const N: usize>(path: &[State<N>], zone: Bits<N>) -> Vec<usize> {
    let touches = |&at: &usize| (path[at].boxes ^ path[at + 1].boxes).intersects(zone);
    (0..path.len() - 1).filter(touches).collect()
}

/// Takes back the moves that touch `zone`, from the `first` on. A later move goes too if it shares a square
/// with one that went, cannot be made without it, or would shut the worker out from it.
pub(super) async fn undo<const N: usize>(
    board: &Board<N>,
    (path, way): (&mut Vec<State<N>>, Way),
    (first, mut zone): (usize, Bits<N>),
    meter: &mut Meter<'_>,
) -> Result<(), Limit> {
    let later = path[first..].to_vec();
    path.truncate(first + 1);
    let (mut state, mut reach) = board.normalise(later[0]);
    // The worker's region on the old path, and the squares that he must still be able to walk to.
    let (mut old_reach, mut needed) = (reach, Bits::EMPTY);
    let (mut generator, mut moves) = (MacroMoves::new(board), Vec::new());
    for (before, after) in later.iter().zip(&later[1..]) {
        meter.work(cost::UNDOING_MOVE.once(N));
        meter.checkpoint().await?;
        let ([from, to], squares) =
            (squares_moved(board, before, after), before.boxes ^ after.boxes);
        let near =
            board.beside(squares) & reach & std::mem::replace(&mut old_reach, board.reach(after));
        moves.clear();
        // A move that is outside the zone finds its two squares as they were.
        if !squares.is_empty() && !squares.intersects(zone) && board.sides_in(from, &reach).0 != 0 {
            generator.set_position(&state.boxes);
            generator.of_box(
                way,
                (from, board.sides_in(from, &reach)),
                u16::MAX,
                &board.live,
                &mut moves,
            );
            let obstacles = cost::OBSTACLE.each(state.boxes.len());
            meter.work(obstacles + cost::LIFT.once(N) + cost::MACRO_MOVE.each(moves.len()));
        }
        let same = moves
            .iter()
            .find(|step| step.to == to && step.sides.intersects(board.sides_in(to, &old_reach)));
        match same.map(|step| board.normalise(step.apply(board, state.boxes))) {
            // A search numbers the positions of its path, so none may come twice.
            Some(next) if needed.is_subset(next.1) && !path.contains(&next.0) => {
                (state, reach) = next;
                path.push(state);
            }
            _ => (zone, needed) = (zone | squares, needed | near),
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::{Budget, complete};
    use crate::testing::{grid, states_along};

    /// Plays `steps`, and undoes the first push. Returns the numbers of the boxes that are moved then.
    fn moved_after_undoing(level: &str, steps: &str) -> Vec<usize> {
        let board = Board::<2>::new(&grid(level));
        let states = states_along(&board, &steps.parse().unwrap());
        let mut path = Vec::from_iter(states.into_iter().map(|state| board.normalise(state).0));
        let zone = path[0].boxes ^ path[1].boxes;
        assert_eq!(touching(&path, zone)[0], 0);
        let budget = Budget::unlimited();
        complete(undo(&board, (&mut path, Way::Push), (0, zone), &mut budget.meter())).unwrap();
        let moved = board.start.boxes - path[path.len() - 1].boxes;
        moved.iter().map(|square| board.start.boxes.rank(square)).collect()
    }

    #[test]
    fn a_move_elsewhere_stays() {
        let hall = "###########\n#. $ @ $ .#\n#         #\n###########";
        assert_eq!(moved_after_undoing(hall, "lLLrrrRR"), [1]);
    }

    #[test]
    fn a_move_that_needs_the_undone_one_goes() {
        let door = "########\n#@$ .###\n### $ .#\n########";
        assert_eq!(moved_after_undoing(door, "RRdR"), [0; 0]);
    }

    #[test]
    fn a_move_that_would_shut_the_worker_out_goes() {
        let level = |row| format!("########\n#.$@.  #\n{row}\n####   #\n########");
        // The second box ends in the only way to the first, unless there is another.
        assert_eq!(moved_after_undoing(&level("####$  #"), "LrrrddlU"), [0; 0]);
        assert_eq!(moved_after_undoing(&level("### $  #"), "LrrrddlU"), [1]);
    }
}
