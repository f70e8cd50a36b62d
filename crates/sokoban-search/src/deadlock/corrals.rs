//! Searching the boxes round each region that the worker cannot reach, with a cache.

use super::detector::QuickTests;
use super::patterns::Pattern;
use super::prover::{Prover, Trap, Verdict};
use crate::board::{Bits, State};
use crate::budget::{Lease, Meter};
use crate::outcome::Limit;
use crate::table::StateSet;

/// Marks a corral that will not be searched again.
const SETTLED: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Corrals<const N: usize> {
    prover: Prover<N>,
    seen: StateSet<N>,
    /// How often each corral has been met.
    sightings: Vec<u32>,
}

impl<const N: usize> Corrals<N> {
    /// A dead pattern among the corrals of `state` that touch `changed`, if one can be proved.
    pub fn find_dead(
        &mut self,
        tests: &QuickTests<N>,
        (state, reach): (&State<N>, Bits<N>),
        changed: Bits<N>,
        (lease, meter): (&Lease, &mut Meter),
    ) -> Result<Option<Pattern<N>>, Limit> {
        let board = tests.course.board;
        let unreached = board.floor - state.boxes - reach;
        let mut done = Bits::EMPTY;
        for region in board.regions(unreached) {
            let fence = state.boxes & board.beside(region);
            let wider = state.boxes & (board.beside(fence) | board.around(region));
            if tune!("CORALL", 1) == 0 && !wider.intersects(changed) { continue; }
            if let Some(pattern) = self.search(tests, State { boxes: wider, ..*state }, (lease, meter))? {
                return Ok(Some(pattern));
            }
            if tune!("CORBIG", 1) == 1 && !region.intersects(done) {
                let joined = board.flood(region, unreached | state.boxes & board.around(unreached));
                done |= joined;
                let boxes = state.boxes & (joined | board.beside(joined));
                if boxes != wider
                    && let Some(pattern) = self.search(tests, State { boxes, ..*state }, (lease, meter))?
                {
                    return Ok(Some(pattern));
                }
            }
        }
        Ok(None)
    }

    fn search(
        &mut self,
        tests: &QuickTests<N>,
        corral: State<N>,
        (lease, meter): (&Lease, &mut Meter),
    ) -> Result<Option<Pattern<N>>, Limit> {
        let board = tests.course.board;
        meter.work(100 + 30 * N as u64)?;
        let (corral, reach) = board.normalise(corral);
        lease.reserve(&mut self.sightings, 1)?;
        let (index, is_new) = self.seen.insert(&corral, lease)?;
        if is_new {
            self.sightings.push(0);
        }
        let sightings = &mut self.sightings[index as usize];
        *sightings = sightings.saturating_add(1);
        // The effort spent on a corral follows how often the search meets it.
        let first = tune!("CORFIRST", 1) as u32;
        if !(*sightings).is_power_of_two() || sightings.trailing_zeros() % 2 != 0 || *sightings < first {
            return Ok(None);
        }
        let limit = tune!("CORBASE", 20) as usize + tune!("CORMUL", 8) as usize * *sightings as usize;
        let inside = board.floor - corral.boxes - reach;
        let core = inside | corral.boxes;
        let zone = if tune!("CORZONE", 0) == 1 { core | board.beside(core) } else { core };
        let trap = Trap { zone, inside };
        match self.prover.prove(tests, corral, &trap, limit, (lease, meter))? {
            Verdict::Dead => self.prover.generalise(tests, corral, &trap, (lease, meter)).map(Some),
            Verdict::Escapes => {
                *sightings = SETTLED;
                Ok(None)
            }
            Verdict::Undecided => Ok(None),
        }
    }
}
