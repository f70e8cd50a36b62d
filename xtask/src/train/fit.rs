//! Fitting one network to lessons, and testing it on others.

use anyhow::Result;
use candle_nn::{AdamW, Optimizer, ParamsAdamW};
use rand::distr::weighted::WeightedIndex;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use sokoban_model::{Square, Symmetry};
use sokoban_search::training::{Choice, Lesson, Network, Sampling, Stage, choices};

use super::network::Weights;

/// The choices in one step of the optimizer.
const BATCH: usize = 512;
/// The steps whose choices are drawn at once, by the network as it then is, and shuffled.
const STEPS_PER_DRAW: usize = 48;

const PEAK_RATE: f64 = 0.006;
const WEIGHT_DECAY: f64 = 0.02;

/// The choices taken from a lesson each time that it is drawn, and the rivals listed with each.
const CHOICES: usize = 32;
const RIVALS: f32 = 8.0;

/// The boxes times the open blocks of 2 by 2 squares, at which a lesson is drawn half as often.
const NARROW: f32 = 1200.0;

/// A choice that the network gets right is seldom kept, and counts for more when it is.
const LEAST_KEPT: f32 = 0.15;

/// Trains `weights` on so many `steps` of the choices of one `stage`, by `pulls` or pushes.
pub fn fit(
    weights: &Weights,
    lessons: &[&Lesson],
    (pulls, stage): (bool, Stage),
    steps: usize,
    seed: u64,
) -> Result<()> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let settings =
        ParamsAdamW { weight_decay: WEIGHT_DECAY, beta2: 0.99, ..ParamsAdamW::default() };
    let mut optimizer = AdamW::new(weights.variables(), settings)?;
    let worths = WeightedIndex::new(lessons.iter().map(|lesson| worth(lesson)))?;
    let mut drawn: Vec<(Choice, f32)> = Vec::new();
    for step in 0..steps {
        if drawn.len() < BATCH {
            let network = Network::new(&weights.to_bytes()?);
            while drawn.len() < BATCH * STEPS_PER_DRAW.min(steps - step) {
                let (lesson, turns) = (lessons[rng.sample(&worths)], Symmetry::ALL);
                let symmetry = *turns.choose(&mut rng).unwrap_or(&turns[0]);
                let (level, moves) =
                    (lesson.level.transformed(symmetry), lesson.moves.transformed(symmetry));
                let sampling =
                    Sampling { pulls, stage, choices: CHOICES, rivals: RIVALS, seed: rng.random() };
                for choice in choices(&Lesson { level, moves, ..*lesson }, &network, sampling) {
                    let kept = (2.0 * (1.0 - choice.chance)).clamp(LEAST_KEPT, 1.0);
                    if rng.random::<f32>() < kept {
                        drawn.push((choice, 1.0 / kept));
                    }
                }
            }
            drawn.shuffle(&mut rng);
        }
        let progress = (step as f64 + 0.5) / steps as f64;
        optimizer.set_learning_rate(PEAK_RATE * (50.0 * progress).min(1.0) * (1.0 - progress));
        optimizer.backward_step(&weights.loss(&drawn.split_off(drawn.len() - BATCH))?)?;
    }
    Ok(())
}

/// How often a lesson is drawn. A long one has more to teach, but repeats itself. On a wide floor most
/// moves will do, and each choice is dear, so narrow ones come first.
fn worth(lesson: &Lesson) -> f32 {
    let level = &lesson.level;
    let runs = lesson.moves.steps().windows(2).filter(|pair| pair[0].push && !pair[1].push).count();
    let is_free = |x: usize, y: usize| {
        let square = Square::new(x as u16, y as u16);
        level.is_floor(square) && !level.boxes().contains(&square)
    };
    let squares = (1..level.height()).flat_map(|y| (1..level.width()).map(move |x| (x, y)));
    let open =
        squares.filter(|&(x, y)| (0..4).all(|corner| is_free(x - corner % 2, y - corner / 2)));
    let width = (level.boxes().len() * (5 + open.count())) as f32;
    ((1 + runs).min(level.boxes().len() * 12) as f32).powf(0.75) / (1.0 + (width / NARROW).powi(2))
}

/// How well a network foresees the moves of `lessons`: the mean bits that it needs to name the move
/// played, and the part of those moves that it ranks first. `None` if they hold no choice.
pub fn test(
    network: &Network,
    lessons: &[&Lesson],
    (pulls, stage): (bool, Stage),
) -> Option<(f64, f64)> {
    let (mut count, mut bits, mut firsts) = (0.0, 0.0, 0.0);
    for (seed, lesson) in (0..).zip(lessons) {
        for choice in choices(
            lesson,
            network,
            Sampling { pulls, stage, choices: 4 * CHOICES, rivals: 0.0, seed },
        ) {
            count += 1.0;
            bits -= f64::from(choice.chance.max(1e-9)).log2();
            firsts += f64::from(u8::from(choice.is_first));
        }
    }
    (count > 0.0).then(|| (bits / count, firsts / count))
}

#[cfg(test)]
mod tests {
    use sokoban_search::Options;

    use super::*;

    #[test]
    fn a_fit_learns_and_the_same_seed_gives_the_same_weights() {
        let entries = sokoban_model::Collection::parse(sokoban_levels::PUZZLES).unwrap().entries;
        let options = Options::default().with_work_limit(50_000_000);
        let learn = |entry: sokoban_model::Entry| {
            sokoban_search::training::lessons(&entry.level.unwrap(), &options, 0)
        };
        let lessons = Vec::from_iter(entries.into_iter().take(20).flat_map(learn));
        let lessons = Vec::from_iter(&lessons);
        for role @ (_, stage) in [(false, Stage::Moves), (true, Stage::Boxes)] {
            let fitted = |steps| {
                let weights = Weights::random(stage, &mut Xoshiro256PlusPlus::seed_from_u64(1));
                let weights = weights.unwrap();
                fit(&weights, &lessons, role, steps, 7).unwrap();
                weights.to_bytes().unwrap()
            };
            let bits = |weights: &[u8]| test(&Network::new(weights), &lessons, role).unwrap().0;
            let trained = fitted(30);
            assert!(bits(&trained) < 0.7 * bits(&fitted(0)));
            assert!(trained == fitted(30));
        }
    }
}
