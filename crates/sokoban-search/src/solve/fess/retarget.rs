//! Retargeting: two lanes that close the gap between a forward and a backward path, by turns.
//!
//! Each attempt takes the pair of paths that the other lane last left, goes on from the one of its own
//! direction, and aims at the end of the other. Either end may be lost for good, and look none the
//! worse for it, so both are often cut back, and now and then a new pair is taken from another lane.

use super::Partners;
use crate::board::{State, Way};
use crate::runtime::{Restart, Rng, mix_words};
use crate::solve::best_paths::{Best, BestPaths};

/// How often, in percent, an attempt takes a new pair, cuts back the path that it aims at, and cuts
/// back its own.
const NEW_PAIR_PERCENT: u32 = 15;
const CUT_AIM_PERCENT: u32 = 50;
const CUT_OWN_PERCENT: u32 = 40;

/// The path for an attempt that goes `way` to follow, and the one for it to aim at. They are those of
/// its `usual` partner, or of one of the `sources`.
pub(super) fn pair<const N: usize>(
    best_paths: &BestPaths<N>,
    Partners { usual, sources }: Partners,
    (way, restart): (Way, Restart),
) -> Best<N> {
    let mut rng = Rng::new(mix_words(restart.seed(), &[way as u64]));
    let Best { path: mut aim, aim: mut path } = best_paths.get(usual, restart.copy);
    if aim.is_empty() || rng.below(100) < NEW_PAIR_PERCENT {
        let source = sources[rng.below(sources.len() as u32) as usize];
        Best { path: aim, aim: path } = best_paths.get(source, restart.copy);
    }
    cut_back(&mut aim, CUT_AIM_PERCENT, &mut rng);
    cut_back(&mut path, CUT_OWN_PERCENT, &mut rng);
    Best { path, aim }
}

/// Takes back less than half of `path`, in so many `percent` of the calls. A move is always left, or
/// on a level that starts solved the two roots would meet.
fn cut_back<const N: usize>(path: &mut Vec<State<N>>, percent: u32, rng: &mut Rng) {
    if rng.below(100) < percent {
        path.truncate(path.len() - rng.below(path.len() as u32 / 2) as usize);
    }
}
