//! What the tests of the shortening share.

use crate::board::{Board, Dir, Grid, Way};
use crate::moves::{Push, Solution, legal, play};
use crate::runtime::Rng;

/// A solution of up to `count` pushes made at random. The goals of `grid` become where they leave the boxes.
pub(super) fn wander<const N: usize>(grid: &mut Grid, seed: u64, count: usize) -> Solution {
    let (board, mut rng) = (Board::<N>::new(grid), Rng::new(seed));
    let (mut state, mut pushes) = (board.start, Vec::new());
    for _ in 0..count {
        let movable = legal(&board, Way::Push, state.boxes, board.reach(&state), board.floor);
        let of = |dir: Dir| movable[dir as usize].into_iter().map(move |from| Push { from, dir });
        let choices = Vec::from_iter(Dir::ALL.into_iter().flat_map(of));
        let Some(&push) = choices.get(rng.below(choices.len() as u32) as usize) else { break };
        state = play(&board, state, &[push]).unwrap();
        pushes.push(push);
    }
    grid.goals = state.boxes.iter().collect();
    Solution::from_pushes(grid, pushes)
}
