//! Cutting a lesson into the choices that a search would have had to make.

use std::ops::Range;

use super::Lesson;
use crate::board::{Board, Dir, Grid, State, Way, with_words};
use crate::context::Tables;
use crate::policy::{Network, SCALE};
use crate::runtime::{Budget, Rng, complete};
use crate::solve::Pupil;

/// A position counts as one more choice for each so many moves, or wide floors would take all the time.
const MOVES_PER_CHOICE: u32 = 100;

/// Which choices to take from a lesson.
#[derive(Clone, Copy)]
pub struct Sampling {
    /// Whether to play it backward, by pulls.
    pub pulls: bool,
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
        along(&tables, path_of(&tables.board, steps), network, sampling)
    })
}

/// The start, and the position after each run of pushes of one box.
pub(super) fn path_of<const N: usize>(
    board: &Board<N>,
    steps: impl Iterator<Item = Dir>,
) -> Vec<State<N>> {
    let (mut state, mut path, mut last) = (board.start, vec![board.start], None);
    for dir in steps {
        state.worker = board.grid.next(state.worker, dir);
        if state.boxes.contains(state.worker) {
            let to = board.grid.next(state.worker, dir);
            state.boxes = state.boxes.moved(state.worker, to);
            if last.replace(to) == Some(state.worker) {
                path.pop();
            }
            path.push(state);
        }
    }
    path
}

fn along<const N: usize>(
    tables: &Tables<N>,
    mut path: Vec<State<N>>,
    network: &Network,
    sampling: Sampling,
) -> Vec<Choice> {
    let (mut rng, way) =
        (Rng::new(sampling.seed), if sampling.pulls { Way::Pull } else { Way::Push });
    if sampling.pulls {
        path.reverse();
    }
    if rng.below(2) == 0 {
        path.truncate(2 + rng.below(path.len() as u32 - 1) as usize);
    }
    let (budget, course) = (Budget::unlimited(), tables.course(way));
    let (detector, targets) = (tables.detector(way, &budget), path[path.len() - 1].boxes);
    let Ok(mut pupil) = complete(Pupil::new(course, targets, network, &budget)) else {
        return Vec::new();
    };
    let (mut choices, mut wanted) = (Vec::new(), sampling.choices as u32);
    for now in 0..path.len() - 1 {
        if rng.below((path.len() - 1 - now) as u32) >= wanted {
            continue;
        }
        wanted -= 1;
        // Pruning may have kept another move that is as good as the one played, and not that one.
        let Some(played) = pupil.face(&path[..=now], &path[now + 1], &detector) else { continue };
        let logits = pupil.logits();
        wanted = wanted.saturating_sub(logits.len() as u32 / MOVES_PER_CHOICE);
        let best = logits.iter().copied().max().unwrap_or(0);
        let odds =
            Vec::from_iter(logits.iter().map(|logit| ((logit - best) as f32 / SCALE as f32).exp()));
        if odds.len() < 2 {
            continue;
        }
        let total: f32 = odds.iter().sum();
        let (others, even) = ((total - odds[played]).max(1e-6), 1.0 / (odds.len() - 1) as f32);
        let mut choice = Choice {
            chance: odds[played] / total,
            is_first: logits[played] == best,
            candidates: Vec::new(),
            inputs: Vec::new(),
        };
        let rivals = (0..odds.len()).filter(|&index| index != played).filter_map(|index| {
            let inclusion = (sampling.rivals * (0.8 * odds[index] / others + 0.2 * even)).min(1.0);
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::policy::{INPUTS, SECOND_WIDTH, WIDTH};
    use crate::testing::our_solutions;

    fn lessons() -> Vec<Lesson> {
        let lesson = |(level, moves)| Lesson { level, moves, is_solution: true };
        our_solutions().into_iter().map(lesson).collect()
    }

    /// The logit of a move with these inputs, straight from the file, with nothing kept or narrowed.
    fn plain_logit(weights: &[i64], inputs: &[u16]) -> i64 {
        let (rows, scale) = (Vec::from_iter(weights.chunks(WIDTH)), i64::from(SCALE));
        let unit =
            |unit: usize| inputs.iter().map(|&input| rows[input as usize][unit]).sum::<i64>();
        let first = Vec::from_iter((0..WIDTH).map(|index| unit(index).max(0)));
        let (biases, last) = rows[INPUTS + SECOND_WIDTH].split_at(SECOND_WIDTH);
        let second = |index: usize| {
            let sum: i64 = first.iter().zip(rows[INPUTS + index]).map(|(a, b)| a * b).sum();
            (sum + biases[index] * scale).max(0) / scale * last[index]
        };
        (0..SECOND_WIDTH).map(second).sum::<i64>() / scale
    }

    #[test]
    fn the_sums_that_are_kept_give_the_logits_of_the_inputs_that_are_trained() {
        let bytes = include_bytes!("../policy/pull.bin").as_chunks().0;
        let weights = Vec::from_iter(bytes.iter().map(|&pair| i64::from(i16::from_le_bytes(pair))));
        let sampling = Sampling { pulls: true, choices: 6, rivals: 1e9, seed: 1 };
        let mut checked = 0;
        for lesson in lessons() {
            for choice in choices(&lesson, Network::shipped(Way::Pull), sampling) {
                let logit = |candidate: &Candidate| {
                    plain_logit(&weights, &choice.inputs[candidate.inputs.clone()])
                };
                let played = logit(&choice.candidates[0]);
                let odds = |candidate| ((logit(candidate) - played) as f32 / SCALE as f32).exp();
                let total: f32 = choice.candidates.iter().map(odds).sum();
                assert!((total * choice.chance - 1.0).abs() < 1e-3, "{}", lesson.level);
                checked += 1;
            }
        }
        assert!(checked > 100, "{checked}");
    }

    #[test]
    fn the_shipped_networks_foresee_our_own_solutions_far_better_than_chance() {
        let lessons = lessons();
        for (way, pulls) in [(Way::Push, false), (Way::Pull, true)] {
            let bits = |network| {
                let sampling = Sampling { pulls, choices: 30, rivals: 0.0, seed: 2 };
                let all = lessons.iter().flat_map(|lesson| choices(lesson, network, sampling));
                all.map(|choice| -choice.chance.log2()).sum::<f32>()
            };
            let blank = Network::new(&[]);
            let (learned, chance) = (bits(Network::shipped(way)), bits(&blank));
            assert!(learned < 0.7 * chance, "{way:?}: {learned} against {chance}");
        }
    }
}
