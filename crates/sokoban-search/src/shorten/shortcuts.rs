//! Skipping ahead in a solution that wanders.
//!
//! A depth-first search, or a player who is lost, often comes within one push of a position that the
//! solution has thousands of pushes later. No pass looks that far, but an index of the layouts does.

use fxhash::FxHashMap;

use crate::board::{Board, Dir, PerSquare, State, Way};
use crate::moves::{Order, Push, Solution, legal};
use crate::outcome::Limit;
use crate::runtime::{Meter, cost, mix_words};

/// The most that an entry of the index takes, with the table's spare room.
const ENTRY_BYTES: usize = 40;

/// `solution` with every stretch left out that one push or none can replace, if that is shorter.
pub(crate) async fn take_shortcuts<const N: usize>(
    board: &Board<N>,
    solution: &Solution,
    order: Order,
    meter: &mut Meter<'_>,
) -> Result<Option<Solution>, Limit> {
    let (grid, given, lease) = (&board.grid, &solution.pushes, meter.budget().lease());
    lease.claim(ENTRY_BYTES * given.len())?;
    let tags: PerSquare<u64> =
        grid.squares().map(|square| mix_words(1, &[square.into()])).collect();
    let change = |push: Push| tags[push.from] ^ tags[grid.next(push.from, push.dir)];
    let after = |state: State<N>, push: Push| push.apply(grid, state.boxes);
    // For the hash of each layout, the most pushes after which the solution has it.
    let (mut latest, mut hash) = (FxHashMap::default(), 0);
    for (done, &push) in (1..).zip(given) {
        hash ^= change(push);
        latest.insert(hash, done);
        meter.work(cost::SHORTCUT_LAYOUT.each(1));
        meter.checkpoint().await?;
    }

    let (mut state, mut hash, mut done) = (board.start, 0, 0);
    let mut pushes: Vec<Push> = Vec::new();
    while let Some(&next) = given.get(done) {
        // The push to make, if any, and how far that brings the solution.
        let mut best = (Some(next), done + 1);
        // Looking between lines is enough, and much cheaper where they are long.
        let continues =
            |last: &Push| (grid.next(last.from, last.dir), last.dir) == (next.from, next.dir);
        if !pushes.last().is_some_and(continues) {
            let movable = legal(board, Way::Push, state.boxes, board.reach(&state), board.live);
            let of =
                |dir: Dir| movable[dir as usize].iter().map(move |from| Some(Push { from, dir }));
            // A level that starts solved must keep a push.
            let none = (!pushes.is_empty()).then_some(None);
            for push in none.into_iter().chain(Dir::ALL.into_iter().flat_map(of)) {
                meter.work(cost::SHORTCUT_LAYOUT.each(1));
                let later = latest.get(&(hash ^ push.map_or(0, change)));
                let Some(&later) = later.filter(|&&later| later > best.1) else { continue };
                let reach = board.reach(&push.map_or(state, |push| after(state, push)));
                let can_make =
                    |next: &Push| reach.contains(grid.next(next.from, next.dir.opposite()));
                if given.get(later).is_none_or(can_make) {
                    best = (push, later);
                }
            }
            meter.work(cost::PASS_STANDS.once(N) + cost::PASS_CHILD.once(N));
            meter.checkpoint().await?;
        }
        if let Some(push) = best.0 {
            (state, hash) = (after(state, push), hash ^ change(push));
            pushes.push(push);
        }
        done = best.1;
    }
    if pushes.len() == given.len() {
        return Ok(None);
    }
    let found = Solution::from_pushes(grid, pushes);
    meter.work(cost::SOLUTION_STEP.each(found.steps.len()));
    Ok((order.key(found.length()) < order.key(solution.length())).then_some(found))
}
