//! Which moves the planner tries in a position, and in what order.

use super::Pull;
use super::puller::{PlanState, Puller};
use crate::board::{Bits, Board, Sq};
use crate::moves::MacroMove;
use crate::runtime::mix_words;

/// How many parking moves of a position are kept beside the advised ones.
const SPARE_MOVES: usize = 24;

/// How good a position is for the planner. Less is better, field by field.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    pub boxes: u16,
    regions: u16,
    on_goals: u16,
    loops: u16,
}

impl Rank {
    pub fn of<const N: usize>(board: &Board<N>, boxes: Bits<N>, regions: u16, loops: u16) -> Self {
        Self {
            boxes: boxes.count() as u16,
            regions,
            on_goals: (boxes & board.goals).count() as u16,
            loops,
        }
    }

    /// A number of 60 bits that sorts as the rank does.
    pub fn bits(self) -> u64 {
        let fields = [self.boxes, self.regions, self.on_goals, self.loops];
        fields.into_iter().fold(0, |bits, field| bits << 15 | u64::from(field))
    }

    pub fn cell(self) -> u64 {
        u64::from(self.boxes) << 32 | u64::from(self.regions) << 16 | u64::from(self.on_goals)
    }
}

/// A move worth trying.
#[derive(Clone, Copy)]
pub(super) struct Child {
    pub pull: Pull,
    pub rank: Rank,
    pub tie: u32,
    pub advised: bool,
}

fn noise(seed: u64, from: Sq, to: Sq, range: u32) -> u32 {
    match seed {
        0 => 0,
        seed => mix_words(seed, &[u64::from(from) << 16 | u64::from(to)]) as u32 % range,
    }
}

/// One removal for each box that has one. The box that is most in the way is advised.
pub(super) fn removals<const N: usize>(
    puller: &Puller<N>,
    position: &PlanState<N>,
    seed: u64,
) -> Vec<Child> {
    let board = puller.board;
    let mut children = Vec::new();
    for moves in puller.moves.chunk_by(|a, b| a.from == b.from) {
        let Some((pull, distance)) = puller.removal(position, moves) else { continue };
        let boxes = position.state.boxes.without(pull.from);
        let free = board.floor - boxes;
        let regions = board.regions(free).count() as u16;
        let rank = Rank::of(board, boxes, regions, 0);
        let walls = board.grid.ring_mask(pull.from, |square| !free.contains(square)).count_ones();
        // Boxes near the way out and away from walls go first, so corners are filled first.
        let tie = u32::from(distance) + 2 * walls + noise(seed, pull.from, Sq::default(), 8);
        children.push(Child { pull, rank, tie, advised: false });
    }
    if let Some(first) =
        children.iter_mut().min_by_key(|child| (child.rank.on_goals, child.rank.regions, child.tie))
    {
        first.advised = true;
    }
    children
}

/// The pulls worth trying when no box can be removed.
pub(super) fn parkings<const N: usize>(
    puller: &Puller<N>,
    position: &PlanState<N>,
    (now, reach): (Rank, Bits<N>),
    seed: u64,
) -> Vec<Child> {
    let (board, to_goal) = (puller.board, &puller.lone_box.to_goal);
    let is_goal = |square| u16::from(board.goals.contains(square));
    let child = |step: &MacroMove| Child {
        pull: Pull {
            from: step.from,
            to: step.to,
            worker: board.grid.next(step.to, step.side),
            removes: false,
        },
        rank: Rank {
            boxes: now.boxes,
            regions: step.regions,
            on_goals: now.on_goals + is_goal(step.to) - is_goal(step.from),
            loops: step.loops,
        },
        tie: u32::from(u16::MAX - to_goal[step.to])
            + u32::from(to_goal[step.from])
            + noise(seed, step.from, step.to, 6),
        advised: false,
    };
    let all: Vec<Child> = puller.moves.iter().map(child).collect();
    let unreached = board.floor - position.state.boxes - reach;
    let doors = board.beside(unreached);
    let opens_a_door = |pull: &Pull| {
        doors.contains(pull.from) && board.reach(&position.after(pull).state).intersects(unreached)
    };
    choose(&all, now, &opens_a_door)
}

/// The advised moves, and the best few of each box. `all` are grouped by box.
fn choose(all: &[Child], now: Rank, opens_a_door: &dyn Fn(&Pull) -> bool) -> Vec<Child> {
    // No two are equal, and the lowest bits lead back to the move.
    let key = |index: usize| {
        let Child { rank, tie, .. } = all[index];
        u128::from(rank.bits()) << 64 | u128::from(tie) << 32 | index as u128
    };
    let by_box = all.chunk_by(|a, b| a.pull.from == b.pull.from);
    // The spare moves are shared out among the boxes, or one roaming box would take them all.
    let share = SPARE_MOVES / by_box.clone().count().max(1) + 2;
    let (mut advised, mut kept, mut index) = ([u128::MAX; 4], Vec::new(), 0);
    for moves in by_box {
        let first = kept.len();
        for Child { pull, rank, .. } in moves {
            let key = key(index);
            index += 1;
            let keeps_regions = rank.regions <= now.regions;
            let is_wanted = [
                keeps_regions & (rank.on_goals < now.on_goals),
                rank.regions < now.regions,
                keeps_regions & (rank.loops < now.loops) & (rank.on_goals <= now.on_goals),
                key < advised[3] && opens_a_door(pull),
            ];
            for (best, is_wanted) in advised.iter_mut().zip(is_wanted) {
                *best = if is_wanted { key.min(*best) } else { *best };
            }
            if kept.len() == first + share && key < kept[kept.len() - 1] {
                kept.pop();
            }
            if kept.len() < first + share {
                kept.insert(first + kept[first..].partition_point(|&other| other < key), key);
            }
        }
    }
    for key in advised.into_iter().filter(|&key| key != u128::MAX) {
        if !kept.contains(&key) {
            kept.push(key);
        }
    }
    let child = |key: u128| Child { advised: advised.contains(&key), ..all[key as u32 as usize] };
    kept.into_iter().map(child).collect()
}
