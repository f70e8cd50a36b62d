//! The solutions behind the hints given so far.

use std::collections::VecDeque;
use std::fmt;
use std::sync::{Arc, LazyLock, Mutex};

use sokoban_model::{Direction, Level, Moves, Square, replay};

use crate::board::Grid;
use crate::moves::{Push, replayed, steps_for};
use crate::runtime::{lock, mix_words};

/// The bytes that are kept: enough for a hundred thousand small games at once.
const CAPACITY: usize = 32 << 20;

/// Remembers solutions, so that following hints always reaches the end.
///
/// Two searches, one push apart, may find solutions that each begin by undoing the other's first
/// push. So a hint keeps to the solution of the last, which has one push fewer each time.
///
/// [`hint`](crate::hint()) and [`LevelTables`](crate::LevelTables) do this by themselves. Use it
/// directly to make hints in some other way, such as from a shortened solution. Clones share one
/// memory, which forgets the solutions least recently used beyond 32 MiB.
#[derive(Clone, Default)]
pub struct HintMemory(Arc<Mutex<Plans>>);

#[derive(Default)]
struct Plans {
    /// The most recently used comes last.
    plans: VecDeque<Plan>,
    bytes: usize,
}

/// A solution without its walking, so that it serves wherever the worker has strolled to.
struct Plan {
    /// A hash of the walls and goals.
    room: u64,
    /// Each box's square before its push, and the direction.
    pushes: Vec<(Square, Direction)>,
}

impl Plan {
    fn bytes(&self) -> usize {
        size_of::<Plan>() + size_of_val(&self.pushes[..])
    }
}

impl HintMemory {
    /// An empty memory.
    pub fn new() -> Self {
        Self::default()
    }

    /// The memory that [`hint`](crate::hint()) uses, for the whole process.
    pub fn shared() -> &'static HintMemory {
        static SHARED: LazyLock<HintMemory> = LazyLock::new(HintMemory::new);
        &SHARED
    }

    /// Remembers `solution`, if it solves `level`.
    pub fn keep(&self, level: &Level, solution: &Moves) {
        let Some(played) = replay(level, solution.directions()).ok().filter(|it| it.solved) else {
            return;
        };
        let (mut worker, mut pushes) = (level.worker(), Vec::with_capacity(played.moves.pushes()));
        for step in played.moves.steps() {
            worker = worker.neighbor(step.direction);
            pushes.extend(step.push.then_some((worker, step.direction)));
        }
        let (plan, Plans { plans, bytes }) =
            (Plan { room: room_hash(level), pushes }, &mut *lock(&self.0));
        while *bytes + plan.bytes() > CAPACITY
            && let Some(oldest) = plans.pop_front()
        {
            *bytes -= oldest.bytes();
        }
        *bytes += plan.bytes();
        plans.push_back(plan);
    }

    /// If the start of `level` lies on a remembered solution, the rest of it. Of several, the one
    /// with the fewest pushes. A solved position has none.
    pub fn recall(&self, level: &Level) -> Option<Moves> {
        let (room, plans) = (room_hash(level), &mut lock(&self.0).plans);
        let (start, end) = (boxes_hash(level.boxes()), boxes_hash(level.goals()));
        // Each is a number of pushes from the end, and a plan.
        let mut candidates = Vec::new();
        for (index, plan) in plans.iter().enumerate().filter(|(_, plan)| plan.room == room) {
            let mut boxes = end;
            for (left, &(from, direction)) in (1..).zip(plan.pushes.iter().rev()) {
                boxes ^= boxes_hash(&[from, from.neighbor(direction)]);
                candidates.extend((boxes == start && start != end).then_some((left, index)));
            }
        }
        candidates.sort_unstable();
        // The boxes may stand alike with the worker in another region.
        let (index, moves) = candidates.into_iter().find_map(|(left, index)| {
            let (grid, all) = (Grid::of_any_size(level), &plans[index].pushes);
            let on_grid =
                |&(from, direction)| Push { from: grid.square(from), dir: grid.dir(direction) };
            let pushes = Vec::from_iter(all[all.len() - left..].iter().map(on_grid));
            Some((index, replayed(level, &grid, &steps_for(&grid, &pushes)).ok()?))
        })?;
        let used = plans.remove(index);
        plans.extend(used);
        Some(moves)
    }
}

impl fmt::Debug for HintMemory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HintMemory").field("bytes", &lock(&self.0).bytes).finish_non_exhaustive()
    }
}

/// A hash that does not depend on the order, and that moving a box changes by two terms.
fn boxes_hash(squares: &[Square]) -> u64 {
    let term = |square: &Square| mix_words(square.x.into(), &[square.y.into()]);
    squares.iter().map(term).fold(0, |hash, term| hash ^ term)
}

fn room_hash(level: &Level) -> u64 {
    let rows = 0..level.height() as u16;
    let squares = rows.flat_map(|y| (0..level.width() as u16).map(move |x| Square::new(x, y)));
    let floor = Vec::from_iter(squares.filter(|&square| level.is_floor(square)));
    mix_words(boxes_hash(&floor), &[boxes_hash(level.goals())])
}
