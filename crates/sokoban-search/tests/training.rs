//! The lessons that the policy learns from, and what it makes of them.

mod reference;

use sokoban_model::{Collection, replay};
use sokoban_search::Options;
use sokoban_search::training::{
    Candidate, Lesson, Network, SCALE, SECOND_WIDTH, Sampling, Stage, WEIGHTS, WIDTH, choices,
    lessons,
};

fn solutions() -> Vec<Lesson> {
    let lesson = |(level, moves)| Lesson { level, moves, is_solution: true };
    reference::our_solutions().into_iter().map(lesson).collect()
}

#[test]
fn a_level_teaches_by_its_solution_or_else_by_legal_ways_to_its_best_positions() {
    let entries = Collection::parse(sokoban_levels::GOAL_ROOMS).unwrap().entries;
    let (mut solutions, mut ways) = (0, 0);
    for level in entries.into_iter().map(|entry| entry.level.unwrap()) {
        for work in [3_000_000, 6_000_000, 500_000_000] {
            for lesson in lessons(&level, &Options::default().with_work_limit(work), 0) {
                let replay = replay(&lesson.level, lesson.moves.directions()).unwrap();
                assert!(replay.solved || !lesson.is_solution);
                *if lesson.is_solution { &mut solutions } else { &mut ways } += 1;
            }
        }
    }
    assert!(solutions > 0 && ways > 0, "{solutions} {ways}");
}

const STAGES: [Stage; 2] = [Stage::Boxes, Stage::Moves];

/// The logit of these inputs, straight from the file, with nothing kept or narrowed.
fn plain_logit(weights: &[i64], inputs: &[u16]) -> i64 {
    let (second, rest) = weights.split_at(SECOND_WIDTH * WIDTH);
    let (biases, (last, first)) = (rest, rest[SECOND_WIDTH..].split_at(SECOND_WIDTH));
    let unit = |unit| inputs.iter().map(|&input| first[input as usize * WIDTH + unit]).sum();
    let active = Vec::from_iter((0..WIDTH).map(|index| 0i64.max(unit(index))));
    let scale = i64::from(SCALE);
    let term = |(index, weights): (usize, &[i64])| {
        let sum: i64 = active.iter().zip(weights).map(|(a, b)| a * b).sum();
        (sum + biases[index] * scale).max(0) / scale * last[index]
    };
    second.chunks(WIDTH).enumerate().map(term).sum::<i64>() / scale
}

#[test]
fn the_sums_that_are_kept_give_the_logits_of_the_inputs_that_are_trained() {
    let lessons = solutions();
    for (stage, bytes) in STAGES.into_iter().zip(WEIGHTS[1]) {
        let pairs = bytes.as_chunks().0.iter();
        let weights = Vec::from_iter(pairs.map(|&pair| i64::from(i16::from_le_bytes(pair))));
        let sampling = Sampling { pulls: true, stage, choices: 6, rivals: 1e9, seed: 1 };
        let (network, mut checked) = (Network::new(bytes), 0);
        for lesson in &lessons {
            for choice in choices(lesson, &network, sampling) {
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
        assert!(checked > 100, "{stage:?}: {checked}");
    }
}

#[test]
fn the_shipped_networks_foresee_the_lessons_of_our_own_levels_far_better_than_chance() {
    let learn = |lesson: &Lesson| lessons(&lesson.level, &Options::default(), 0);
    let lessons = Vec::from_iter(solutions().iter().flat_map(learn));
    let blank = Network::new(&[]);
    for (files, pulls) in WEIGHTS.into_iter().zip([false, true]) {
        for (stage, shipped) in STAGES.into_iter().zip(&files.map(Network::new)) {
            let bits = |network| {
                let sampling = Sampling { pulls, stage, choices: 30, rivals: 0.0, seed: 2 };
                let all = lessons.iter().flat_map(|lesson| choices(lesson, network, sampling));
                all.map(|choice| -choice.chance.log2()).sum::<f32>()
            };
            let (learned, chance) = (bits(shipped), bits(&blank));
            assert!(learned < 0.7 * chance, "{pulls} {stage:?}: {learned} against {chance}");
        }
    }
}
