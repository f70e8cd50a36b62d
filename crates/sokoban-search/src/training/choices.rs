//! Cutting a lesson into the choices that a search would have had to make.

use std::ops::Range;

use super::{Lesson, Walk};
use crate::board::{Board, Grid, Way, with_words};
use crate::context::Tables;
use crate::moves::MacroMove;
use crate::policy::{Network, SCALE, Stage, squares_moved};
use crate::runtime::{Budget, Rng, complete};
use crate::solve::Pupil;

/// A position counts as one more choice for each so many moves, or wide floors would take all the time.
const MOVES_PER_CHOICE: u32 = 100;

/// Which choices to take from a lesson.
#[derive(Clone, Copy)]
pub struct Sampling {
    /// Whether to play it backward, by pulls.
    pub pulls: bool,
    /// Whether the choices are among boxes or moves.
    pub stage: Stage,
    /// The most to take.
    pub choices: usize,
    /// About how many of the moves that were not played to list with each.
    pub rivals: f32,
    /// Picks the target, the choices and the rivals.
    pub seed: u64,
}

/// The move played in one position, and a sample of the others.
pub struct Choice {
    /// The chance that the network gives the move played, among all.
    pub chance: f32,
    /// Whether it ranks that move first.
    pub is_first: bool,
    /// The move played comes first.
    pub candidates: Vec<Candidate>,
    /// The inputs that are on, for one candidate after another.
    pub inputs: Vec<u16>,
}

/// A move of a [`Choice`].
pub struct Candidate {
    /// Its part of [`Choice::inputs`].
    pub inputs: Range<usize>,
    /// The chance that it had of being in the sample.
    pub inclusion: f32,
}

/// Some choices on the way to the end of `lesson` or, as often, to a position within it. The rivals that
/// `network` likes best are the likeliest to be listed, since the others have little to teach it.
pub fn choices(lesson: &Lesson, network: &Network, sampling: Sampling) -> Vec<Choice> {
    let Some(grid) = Grid::new(&lesson.level) else { return Vec::new() };
    let steps = lesson.moves.directions().map(|direction| grid.dir(direction));
    with_words!(grid, N => {
        let tables = Tables::<N>::new(&grid);
        along(&tables, Walk::new(&tables.board, steps), network, sampling)
    })
}

fn along<const N: usize>(
    tables: &Tables<N>,
    mut walk: Walk<N>,
    network: &Network,
    sampling: Sampling,
) -> Vec<Choice> {
    let (mut rng, way) =
        (Rng::new(sampling.seed), if sampling.pulls { Way::Pull } else { Way::Push });
    if sampling.pulls {
        walk.reverse();
    }
    if rng.below(2) == 0 {
        walk.path.truncate(2 + rng.below(walk.path.len() as u32 - 1) as usize);
    }
    let (budget, path) = (Budget::unlimited(), &walk.path);
    let aim = (way, path[path.len() - 1].boxes);
    let Ok(mut pupil) = complete(Pupil::new(tables, aim, (sampling.stage, network), &budget))
    else {
        return Vec::new();
    };
    let (mut choices, mut wanted) = (Vec::new(), sampling.choices as u32);
    for now in 0..path.len() - 1 {
        if rng.below((path.len() - 1 - now) as u32) >= wanted {
            continue;
        }
        wanted -= 1;
        let Some(logits) = pupil.face(&path[..=now]) else { continue };
        wanted = wanted.saturating_sub(logits.len() as u32 / MOVES_PER_CHOICE);
        let best = logits.iter().copied().max().unwrap_or(0);
        let odds =
            Vec::from_iter(logits.iter().map(|logit| ((logit - best) as f32 / SCALE as f32).exp()));
        // Pruning may have kept another move that is as good as the one played, and not that one.
        let Some((played, others)) = mark(&tables.board, (&walk, now), &pupil, odds.len()) else {
            continue;
        };
        let rest: f32 = others.iter().map(|&index| odds[index]).sum();
        let mut choice = Choice {
            chance: odds[played] / (odds[played] + rest),
            is_first: others.iter().all(|&index| odds[index] <= odds[played]),
            candidates: Vec::new(),
            inputs: Vec::new(),
        };
        let rivals = others.iter().filter_map(|&index| {
            let share = 0.8 * odds[index] / rest.max(1e-6) + 0.2 / others.len() as f32;
            let inclusion = (sampling.rivals * share).min(1.0);
            (rng.below(1 << 24) < (inclusion * (1 << 24) as f32) as u32)
                .then_some((index, inclusion))
        });
        for (index, inclusion) in std::iter::once((played, 1.0)).chain(rivals) {
            let first = choice.inputs.len();
            pupil.inputs(index, &mut choice.inputs);
            choice.candidates.push(Candidate { inputs: first..choice.inputs.len(), inclusion });
        }
        choices.push(choice);
    }
    choices
}

/// Which of the pupil's `count` candidates was played at `now`, and which are its rivals, if it has any.
/// A move that was played later, and would have done as well now, is no rival.
fn mark<const N: usize>(
    board: &Board<N>,
    (walk, now): (&Walk<N>, usize),
    pupil: &Pupil<N>,
    count: usize,
) -> Option<(usize, Vec<usize>)> {
    let (state, next) = (&walk.path[now], &walk.path[now + 1]);
    let ([from, to], arrival) = (squares_moved(board, state, next), board.reach(next));
    let arrives = |step: &MacroMove| {
        let is_round_trip = from == to && step.from == step.to;
        (is_round_trip || [step.from, step.to] == [from, to])
            && arrival.contains(board.grid.next(step.to, step.side))
    };
    let played = (0..count).find(|&index| match pupil.candidate(index) {
        (square, None) => square == from,
        (_, Some(step)) => arrives(step),
    })?;
    let (early, mover) = (walk.early_moves(board, now), pupil.candidate(played).0);
    let sides = |state| board.sides_in(mover, &board.reach(&state)).0;
    let is_as_good = |step: &MacroMove| {
        early.contains(&[step.from, step.to])
            && sides(*state) & !sides(step.apply(board, state.boxes)) == 0
    };
    let is_rival =
        |&index: &usize| index != played && !pupil.candidate(index).1.is_some_and(is_as_good);
    let rivals = Vec::from_iter((0..count).filter(is_rival));
    (!rivals.is_empty()).then_some((played, rivals))
}
