//! The order in which a pass takes its offers. Priorities lie close together, so a list for each
//! serves where a heap would take a quarter of the pass's time.

const END: u32 = u32::MAX;

/// Priorities more than this above the least are taken as equal.
const LISTS: usize = 2048;

/// An offer in a queue.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    priority: i64,
    tie: i32,
    pub offer: u32,
    /// The place of the next entry of its list.
    next: u32,
    /// The crowding that has been added to its priority.
    pub charged: u8,
}

impl Entry {
    #[inline]
    pub fn new(priority: i64, tie: i32, offer: u32) -> Self {
        Self { priority, tie, offer, next: END, charged: 0 }
    }
}

#[derive(Default)]
pub(super) struct Ranking {
    /// The place of the first entry of each list.
    heads: Vec<u32>,
    /// No list before this one has an entry.
    first: usize,
}

impl Ranking {
    /// Begins on a queue. If it `is_spread`, its priorities may be any distance apart.
    pub fn file(&mut self, queue: &mut [Entry], is_spread: bool) {
        if is_spread {
            queue.sort_unstable_by_key(|entry| (entry.priority, entry.tie, entry.offer));
        }
        let least = queue.iter().map(|entry| entry.priority).min().unwrap_or(0);
        self.heads.clear();
        self.first = 0;
        for place in (0..queue.len()).rev() {
            let delay = if is_spread { 0 } else { queue[place].priority - least };
            self.put_off(queue, place, delay);
        }
    }

    /// Files the entry at `place` so much after the one last taken.
    #[inline]
    pub fn put_off(&mut self, queue: &mut [Entry], place: usize, delay: i64) {
        let list = (self.first + delay.min(LISTS as i64) as usize).min(LISTS);
        if list >= self.heads.len() {
            self.heads.resize(list + 1, END);
        }
        queue[place].next = std::mem::replace(&mut self.heads[list], place as u32);
    }

    /// The place of the next entry.
    #[inline]
    pub fn pop(&mut self, queue: &[Entry]) -> Option<usize> {
        while *self.heads.get(self.first)? == END {
            self.first += 1;
        }
        let place = self.heads[self.first] as usize;
        self.heads[self.first] = queue[place].next;
        Some(place)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn queue(priorities: &[i64]) -> Vec<Entry> {
        priorities
            .iter()
            .zip(0..)
            .map(|(&priority, offer)| Entry::new(priority, 0, offer))
            .collect()
    }

    fn offers(ranking: &mut Ranking, queue: &[Entry]) -> Vec<u32> {
        std::iter::from_fn(|| Some(queue[ranking.pop(queue)?].offer)).collect()
    }

    #[test]
    fn offers_come_by_priority_and_then_by_age_and_can_be_put_off() {
        let (mut ranking, mut queue) = (Ranking::default(), queue(&[5, -3, 5, 1 << 40, 0]));
        ranking.file(&mut queue, false);
        assert_eq!(ranking.pop(&queue), Some(1));
        ranking.put_off(&mut queue, 1, 4);
        assert_eq!(offers(&mut ranking, &queue), [4, 1, 0, 2, 3]);
    }

    #[test]
    fn priorities_that_are_spread_keep_their_order() {
        let (mut ranking, mut queue) = (Ranking::default(), queue(&[3 << 32, 2 << 32, 1]));
        ranking.file(&mut queue, true);
        assert_eq!(offers(&mut ranking, &queue), [2, 1, 0]);
    }
}
