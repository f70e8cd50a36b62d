//! Taking the needless moves out of a path, so that the policy does not learn to wander.

use crate::board::{Bits, Board, Sq, State, Way};
use crate::moves::{MacroMove, MacroMoves};

/// Two moves are joined only if no more than this many lie between them.
const HORIZON: usize = 40;

/// A move may get this much longer when the moves before it change.
const DETOUR: u16 = 4;

const PASSES: usize = 4;

/// `path` with fewer moves and the same ends. Two moves that pass a square on, the one filling it and the
/// other emptying it, become one wherever the rest can still be played. Returns `None` if it is no path.
pub(super) fn straighten<const N: usize>(
    board: &Board<N>,
    path: &[State<N>],
) -> Option<Vec<State<N>>> {
    let mut player = Player { board, generator: MacroMoves::new(board), listed: Vec::new() };
    let mut moves = Vec::new();
    for (before, after) in path.iter().zip(path.iter().skip(1)) {
        if board.normalise(*before).0 != board.normalise(*after).0 {
            moves.push(player.move_between(before, after)?);
        }
    }
    let start = *path.first()?;
    for _ in 0..PASSES {
        let (mut state, mut first, before) = (start, 0, moves.len());
        while first < moves.len() {
            if let Some((last, shorter)) = player.shortcut(&state, &moves[first..]) {
                moves.splice(first..=first + last, shorter);
            } else {
                state = moves[first].apply(board, state.boxes);
                first += 1;
            }
        }
        if moves.len() == before {
            break;
        }
    }
    let mut path = vec![start];
    moves.iter().for_each(|step| path.push(step.apply(board, path[path.len() - 1].boxes)));
    Some(path)
}

struct Player<'a, const N: usize> {
    board: &'a Board<N>,
    generator: MacroMoves<'a>,
    listed: Vec<MacroMove>,
}

impl<const N: usize> Player<'_, N> {
    fn list(&mut self, state: &State<N>, from: Sq, range: u16) -> &[MacroMove] {
        let origin = (from, self.board.sides_in(from, &self.board.reach(state)));
        self.listed.clear();
        if state.boxes.contains(from) && origin.1.0 != 0 {
            self.generator.set_position(&state.boxes);
            self.generator.of_box(Way::Push, origin, range, &self.board.live, &mut self.listed);
        }
        &self.listed
    }

    fn move_between(&mut self, before: &State<N>, after: &State<N>) -> Option<MacroMove> {
        let (board, left) = (self.board, before.boxes - after.boxes);
        let arrival = board.reach(after);
        let candidates = if left.is_empty() { before.boxes } else { left };
        candidates.iter().find_map(|from| {
            let arrives = |step: &&MacroMove| {
                let state = step.apply(board, before.boxes);
                state.boxes == after.boxes && arrival.contains(state.worker)
            };
            self.list(before, from, u16::MAX).iter().find(arrives).copied()
        })
    }

    /// A way to do without the first of `moves`: the place of the last that changes, and what takes the
    /// place of all up to there.
    fn shortcut(
        &mut self,
        state: &State<N>,
        moves: &[MacroMove],
    ) -> Option<(usize, Vec<MacroMove>)> {
        let (first, near) = (moves[0], &moves[..moves.len().min(HORIZON + 2)]);
        let goes_on = (1..near.len()).find(|&later| near[later].from == first.to);
        let refills = (1..near.len()).find(|&later| near[later].to == first.from);
        let joins = [
            goes_on.map(|last| (last, MacroMove { from: first.from, ..near[last] })),
            refills.map(|last| (last, MacroMove { from: near[last].from, ..first })),
        ];
        for (last, mut joined) in joins.into_iter().flatten() {
            joined.distance = first.distance + near[last].distance;
            let between = &near[1..last];
            let end =
                near[..=last].iter().fold(*state, |at, step| step.apply(self.board, at.boxes));
            let joined = &[joined][..usize::from(joined.from != joined.to)];
            for plan in [[between, joined], [joined, between]].iter().take(1 + joined.len()) {
                if let Some(played) = self.play(*state, &plan.concat(), &end) {
                    return Some((last, played));
                }
            }
        }
        None
    }

    /// Moves between the same squares as those of `plan`, if they lead from `state` to `end`.
    fn play(
        &mut self,
        mut state: State<N>,
        plan: &[MacroMove],
        end: &State<N>,
    ) -> Option<Vec<MacroMove>> {
        let (board, mut played) = (self.board, Vec::new());
        for wanted in plan {
            let listed = self.list(&state, wanted.from, wanted.distance + DETOUR);
            let ways = listed.iter().filter(|step| step.to == wanted.to);
            let step = *ways.min_by_key(|step| !step.sides.contains(wanted.side))?;
            state = step.apply(board, state.boxes);
            played.push(step);
        }
        let reach: Bits<N> = board.reach(&state);
        (state.boxes == end.boxes && reach.contains(end.worker)).then_some(played)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::grid;
    use crate::training::Walk;

    #[test]
    fn a_box_that_stops_for_no_reason_goes_in_one_move() {
        let grid = grid("#########\n#@$   . #\n#       #\n# $   . #\n#########");
        let board = Board::<2>::new(&grid);
        let moves: sokoban_model::Moves = "RRllddRRuuRRllddRR".parse().unwrap();
        let path = Walk::new(&board, moves.directions().map(|direction| grid.dir(direction))).path;
        let straight = straighten(&board, &path).unwrap();
        assert_eq!((path.len(), straight.len()), (5, 3));
        assert_eq!((straight[0], straight[2].boxes), (board.start, board.goals));
    }
}
