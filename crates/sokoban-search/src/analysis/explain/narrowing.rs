//! From all the boxes of an unsolvable level to a smallest set that is dead by itself.
//!
//! Adding boxes never revives a dead set, and taking them away never kills a live one. Leaving out
//! one box at a time soon gives a set from which none can be spared; trying every smaller set then
//! shows that it is a smallest. What is hard to judge is put off to a round with a larger allowance.

use super::subsets::Judge;
use crate::board::Sq;

const FIRST_ALLOWANCE: u64 = 1000;
const GROWTH: u64 = 16;

/// The most live sets that are kept, as each set tried is compared with them all.
const REMEMBERED: usize = 256;

/// A limit was reached, or the effort is spent.
struct Stopped;

struct Narrowing<'a> {
    judge: &'a mut dyn Judge,
    all: &'a [Sq],
    /// The smallest dead set so far. Every set here is sorted.
    dead: Vec<Sq>,
    alive: Vec<Vec<Sq>>,
    /// Every set with fewer boxes than this is alive.
    least: usize,
    /// The effort that one set may take in this round.
    allowance: u64,
    /// The effort that there is, less that spent on looking through `alive`.
    effort: u64,
}

/// A dead set among `all`, which are dead together and each alive alone, and whether it is proved
/// to be a smallest.
pub(super) fn narrow(judge: &mut dyn Judge, all: &[Sq], effort: u64) -> (Vec<Sq>, bool) {
    let mut all = all.to_vec();
    all.sort_unstable();
    let (all, dead) = (&all[..], all.clone());
    let mut narrowing =
        Narrowing { judge, all, dead, alive: Vec::new(), least: 2, allowance: 0, effort };
    let is_smallest = narrowing.run().is_ok();
    (narrowing.dead, is_smallest)
}

impl Narrowing<'_> {
    fn run(&mut self) -> Result<(), Stopped> {
        // With no allowance, this finds frozen and unmatched boxes however many others there are.
        self.shrink()?;
        let fences = self.judge.fences();
        self.allowance = FIRST_ALLOWANCE;
        while self.least < self.dead.len() {
            for fence in &fences {
                if fence.len() < self.dead.len() {
                    self.try_set(fence)?;
                }
            }
            self.shrink()?;
            self.try_small_sets()?;
            self.allowance = self.allowance.saturating_mul(GROWTH);
        }
        Ok(())
    }

    /// Leaves out each box that the dead set can do without.
    fn shrink(&mut self) -> Result<(), Stopped> {
        for square in self.dead.clone() {
            if self.least < self.dead.len() {
                let rest = self.dead.iter().copied().filter(|&other| other != square);
                self.try_set(&Vec::from_iter(rest))?;
            }
        }
        Ok(())
    }

    /// Tries every set of each size in turn, until one is dead or this round has had its share.
    fn try_small_sets(&mut self) -> Result<(), Stopped> {
        let end = self.judge.spent().saturating_add(self.allowance.saturating_mul(256));
        let mut size = self.least;
        while size < self.dead.len() {
            let (mut picks, mut are_alive) = (Vec::from_iter(0..size), true);
            loop {
                let boxes = Vec::from_iter(picks.iter().map(|&pick| self.all[pick]));
                match self.try_set(&boxes)? {
                    Some(true) => return Ok(()),
                    verdict => are_alive &= verdict.is_some(),
                }
                if self.judge.spent() > end {
                    return Ok(());
                }
                if !next_combination(&mut picks, self.all.len()) {
                    break;
                }
            }
            if are_alive && size == self.least {
                self.least += 1;
            }
            size += 1;
        }
        Ok(())
    }

    /// Whether `boxes`, which are fewer than the dead set, are dead too. If so they take its place.
    fn try_set(&mut self, boxes: &[Sq]) -> Result<Option<bool>, Stopped> {
        self.effort = self.effort.saturating_sub(1 + self.alive.len() as u64 / 16);
        let left = self.effort.checked_sub(self.judge.spent()).filter(|&left| left > 0);
        let allowance = self.allowance.min(left.ok_or(Stopped)?);
        let holds = |set: &Vec<Sq>| boxes.iter().all(|square| set.binary_search(square).is_ok());
        if self.alive.iter().any(holds) {
            return Ok(Some(false));
        }
        let verdict = self.judge.is_dead(boxes, allowance).map_err(|_| Stopped)?;
        match verdict {
            Some(true) => self.dead = boxes.to_vec(),
            Some(false) if boxes.len() > self.least && self.alive.len() < REMEMBERED => {
                self.alive.push(boxes.to_vec());
            }
            _ => {}
        }
        Ok(verdict)
    }
}

/// Steps `picks`, rising indices below `len`, to the next such list. Returns false after the last.
fn next_combination(picks: &mut [usize], len: usize) -> bool {
    let spare = len - picks.len();
    let Some(place) = (0..picks.len()).rfind(|&place| picks[place] < spare + place) else {
        return false;
    };
    let first = picks[place] + 1;
    picks[place..].iter_mut().zip(first..).for_each(|(pick, index)| *pick = index);
    true
}
