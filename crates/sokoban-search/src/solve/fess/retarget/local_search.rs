//! Which pair of paths a round starts from, and whether its result is kept.

use super::undo::{touching, undo};
use crate::board::{Bits, Board, PerSquare, State, Way};
use crate::context::Tables;
use crate::outcome::Limit;
use crate::runtime::{Meter, Rng, cost, restart_length};
use crate::solve::best_paths::Source;

/// A new pair takes one of its paths from one of these.
pub(crate) const SOURCES: [Source; 4] = [
    ("learned-backward", Way::Pull),
    ("learned-backward", Way::Pull),
    ("learned-forward", Way::Push),
    ("packing", Way::Push),
];

/// A new pair is taken after a multiple of so many rounds that set no record. Each multiple of the
/// Luby sequence serves for so many pairs.
const ROUNDS: u32 = 12;
const PAIRS_PER_LENGTH: u32 = 3;

/// A round's search stops after so many steps that came no nearer. Some levels need many short searches,
/// and others a few long ones, so each new pair gets as many steps again, up to a limit.
const PATIENCE: u32 = 60;
const MAX_PATIENCE: u32 = 32 * PATIENCE;

/// Moves are undone up to this far from a square of the gap.
const MAX_RADIUS: u32 = 7;

/// With each pair that is turned down, the next may cost this much more.
const TOLERANCE_PERCENT: u32 = 4;

/// In a round, each square of the gap gets this toll, and its part of the shared one. All tolls lose one
/// part in so many.
const TOLL: u16 = 20;
const SHARED_TOLL: u32 = 220;
const TOLL_DECAY: u16 = 50;

/// A path from the start and one from the goals, by [`Way`]. Neither is empty.
pub(super) type Pair<const N: usize> = [Vec<State<N>>; 2];

/// What a round starts from.
pub(super) struct Trial<const N: usize> {
    pub paths: Pair<N>,
    /// The direction that is to search.
    pub way: Way,
    pub patience: u32,
    pub seed: u64,
    /// Where moves were undone.
    pub zone: Bits<N>,
    /// The squares on which that direction's path no longer leaves a box.
    pub vacated: Bits<N>,
}

/// Costs here leave out the tolls, which change.
struct Kept<const N: usize> {
    paths: Pair<N>,
    /// The most that the next pair may cost.
    bar: u32,
    /// The least that any has cost since the last new pair.
    record: u32,
    /// The rounds that have set no record since.
    stale: u32,
}

pub(super) struct LocalSearch<const N: usize> {
    /// A first position for each [`Way`].
    roots: [State<N>; 2],
    kept: Option<Kept<N>>,
    /// What each square costs while it is in the gap.
    pub tolls: PerSquare<u16>,
    /// The pairs that have been given up.
    restarts: u32,
    rng: Rng,
}

/// The boxes at the end of a path.
fn end<const N: usize>(path: &[State<N>]) -> Bits<N> {
    path.last().map_or(Bits::EMPTY, |state| state.boxes)
}

fn gap<const N: usize>([forward, backward]: &Pair<N>) -> Bits<N> {
    end(forward) ^ end(backward)
}

impl<const N: usize> LocalSearch<N> {
    /// Returns `None` if there is nowhere for pulls to begin.
    pub fn new(tables: &Tables<N>, seed: u64) -> Option<Self> {
        let board = &*tables.board;
        let root = |way| Some(board.normalise(*tables.course(way).roots().first()?).0);
        let roots = [root(Way::Push)?, root(Way::Pull)?];
        let tolls = PerSquare::new(board.grid.len(), 0);
        Some(Self { roots, kept: None, tolls, restarts: 0, rng: Rng::new(seed) })
    }

    /// The kept pair with some moves undone or, if none is kept, one with the `best_path` of another lane.
    pub async fn propose(
        &mut self,
        board: &Board<N>,
        best_path: impl Fn(Source) -> Vec<State<N>>,
        meter: &mut Meter<'_>,
    ) -> Result<Trial<N>, Limit> {
        meter.work(cost::ROUND_SQUARE.each(board.grid.len()));
        let (rng, none) = (&mut self.rng, Bits::EMPTY);
        let seed = rng.below(u32::MAX).into();
        let patience = PATIENCE.saturating_mul(self.restarts + 1).min(MAX_PATIENCE);
        let Some(kept) = &self.kept else {
            let source @ (_, way) = SOURCES[rng.below(SOURCES.len() as u32) as usize];
            let (mut paths, path) = (self.roots.map(|root| vec![root]), best_path(source));
            if !path.is_empty() {
                paths[way as usize] = path;
            }
            let way = way.reverse();
            return Ok(Trial { paths, way, patience, seed, zone: none, vacated: none });
        };
        let (mut paths, gap) = (kept.paths.clone(), gap(&kept.paths));
        // The two ends may differ only in the worker's region.
        let spots = if gap.is_empty() { end(&paths[0]) } else { gap };
        let mut zone = Bits::from_iter(spots.iter().nth(rng.below(spots.count()) as usize));
        for _ in 0..=rng.below(MAX_RADIUS) {
            zone |= board.around(zone) & board.floor;
        }
        for (path, way) in paths.iter_mut().zip([Way::Push, Way::Pull]) {
            let moves = touching(path, zone);
            if let Some(&first) = moves.get(rng.below(moves.len() as u32) as usize) {
                undo(board, (path, way), (first, zone), meter).await?;
            }
        }
        let way = [Way::Push, Way::Pull][rng.below(2) as usize];
        let vacated = end(&kept.paths[way as usize]) - end(&paths[way as usize]);
        Ok(Trial { paths, way, patience, seed, zone, vacated })
    }

    /// Takes the pair that a round has `found`, with its cost. Returns it if it sets a record.
    pub fn judge(&mut self, found: Option<(Pair<N>, u32)>) -> Option<&Pair<N>> {
        let tolls = |paths: &Pair<N>| -> u32 {
            gap(paths).iter().map(|square| u32::from(self.tolls[square])).sum()
        };
        let Some(kept) = &mut self.kept else {
            let (paths, cost) = found?;
            let cost = cost.saturating_sub(tolls(&paths));
            return Some(
                &self.kept.insert(Kept { paths, bar: cost, record: cost, stale: 0 }).paths,
            );
        };
        kept.stale += 1;
        match found.filter(|(_, cost)| *cost <= kept.bar.saturating_add(tolls(&kept.paths))) {
            Some((paths, cost)) => {
                (kept.bar, kept.paths) = (cost.saturating_sub(tolls(&paths)), paths);
                if kept.bar < kept.record {
                    (kept.record, kept.stale) = (kept.bar, 0);
                }
            }
            None => kept.bar = kept.bar.saturating_add(kept.bar.div_ceil(100) * TOLERANCE_PERCENT),
        }
        self.tolls.as_mut_slice().iter_mut().for_each(|toll| *toll -= toll.div_ceil(TOLL_DECAY));
        let gap = gap(&kept.paths);
        gap.iter()
            .for_each(|square| self.tolls[square] += TOLL + (SHARED_TOLL / gap.count()) as u16);
        let length = restart_length(self.restarts / PAIRS_PER_LENGTH);
        if u64::from(kept.stale) >= u64::from(ROUNDS) * length {
            (self.kept, self.restarts) = (None, self.restarts + 1);
        }
        self.kept.as_ref().filter(|kept| kept.stale == 0).map(|kept| &kept.paths)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::grid;

    #[test]
    fn a_gap_that_stays_open_is_traded_for_another_and_at_last_given_up() {
        let tables = Tables::<2>::new(&grid("########\n#@ $  .#\n# $   .#\n########"));
        let mut search = LocalSearch::new(&tables, 0).unwrap();
        let [start, goals] = search.roots;
        let nearer = State {
            boxes: start.boxes.iter().take(1).chain(goals.boxes.iter().take(1)).collect(),
            ..start
        };
        let pair = |from: State<2>, to: State<2>| [vec![from], vec![to]];
        assert!(search.judge(Some((pair(start, nearer), 300))).is_some());
        let mut rounds = 0;
        while search.kept.as_ref().unwrap().paths != pair(nearer, goals) {
            assert!(search.judge(Some((pair(nearer, goals), 1500))).is_none());
            rounds += 1;
        }
        // The rising bar alone would have taken over forty.
        assert!((3..ROUNDS).contains(&rounds), "{rounds}");
        (rounds..ROUNDS).for_each(|_| assert!(search.judge(None).is_none()));
        assert!(search.kept.is_none() && search.restarts == 1);
    }
}
