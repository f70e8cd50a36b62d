//! Going on from a lane's best position with a whole new portfolio.
//!
//! There the frozen boxes are walls, so distances, dead squares and plans all fit what is left. From
//! a backward lane's position the goals are where its boxes stand. What is proved of such a level
//! holds for nothing else.

use super::lane::{Ending, Helpers, Lane, Report, Team};
use super::nested::Nested;
use crate::board::{Bits, State, Way};
use crate::context::Context;
use crate::moves::{Push, pushes_along};
use crate::outcome::Limit;
use crate::runtime::cost::MS;
use crate::runtime::{Boxed, Meter, Restart, Rng, cost};

pub(super) const NAME: &str = "relay";

/// Attempts go on from these lanes in turn.
pub(super) const SOURCES: [(&str, Way); 6] = [
    ("packing", Way::Push),
    ("learned-backward", Way::Pull),
    ("forward", Way::Push),
    ("packing", Way::Push),
    ("backward", Way::Pull),
    ("learned-forward", Way::Push),
];

/// The work in the shortest attempt.
const UNIT: u64 = 240 * MS;

/// A best position is often lost already, so an attempt takes back up to this many eighths of the
/// path, and a quarter more whenever the rest is proved unsolvable.
const MAX_EIGHTHS_BACK: u32 = 4;

pub(super) fn lane<'s, const N: usize>(
    team: Team<'s, N>,
    first: Restart,
) -> Box<dyn Lane<'s, N> + 's> {
    Nested::lane(team, first, |team, restart, _| {
        Box::pin(async move { Ok(Report::Ended(Ending::Pushed(relay(team, restart).await?))) })
    })
}

/// Makes one attempt after another, until one finds a solution.
async fn relay<const N: usize>(team: Team<'_, N>, mut next: Restart) -> Result<Vec<Push>, Limit> {
    let meter = &mut team.context.budget.meter();
    loop {
        let restart = next.take();
        let (source, way) = restart.method(&SOURCES);
        let mut path = team.best_paths.get(source, restart.copy).path;
        let back = Rng::new(restart.seed()).below(MAX_EIGHTHS_BACK + 1) as usize;
        path.truncate(path.len() - path.len() * back / 8);
        let allowance = UNIT * restart.length(&SOURCES);
        if let Some(pushes) = go_on(team, (path, way), allowance, meter).boxed().await? {
            return Ok(pushes);
        }
        meter.work(MS);
        meter.checkpoint().await?;
    }
}

/// A solution that begins with a part of `path`, or ends with one if it is of pulls.
async fn go_on<const N: usize>(
    Team { context, solve_derived, .. }: Team<'_, N>,
    (mut path, way): (Vec<State<N>>, Way),
    allowance: u64,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Push>>, Limit> {
    let (board, end) = (context.board, meter.work_done() + allowance);
    while let [_, .., last] = path[..] {
        let squares: Vec<_> = last.boxes.iter().collect();
        let grid = &board.grid;
        let rest = match way {
            Way::Push => grid.rest_after(&squares, last.worker),
            Way::Pull => grid.with_goals(squares).rest_after(&grid.boxes, grid.worker),
        };
        meter.work(cost::SPARSE_SQUARE.each(grid.len()));
        let Some(rest) = rest.filter(|rest| !rest.boxes.is_empty()) else {
            path.truncate(path.len() * 3 / 4);
            continue;
        };
        let mut search = solve_derived(rest, Helpers::AllBut(NAME), context.budget);
        let left = end.saturating_sub(meter.work_done());
        match search.advance_within(left, meter).await.transpose()? {
            Some(Some(pushes)) => return join(context, (path, way), pushes, meter).boxed().await,
            Some(None) => path.truncate(path.len() * 3 / 4),
            None => break,
        }
    }
    Ok(None)
}

/// The pushes along `path` together with those of the `rest`, if the worker can get from the one
/// part to the other.
async fn join<const N: usize>(
    context: Context<'_, N>,
    (mut path, way): (Vec<State<N>>, Way),
    rest: Vec<Push>,
    meter: &mut Meter<'_>,
) -> Result<Option<Vec<Push>>, Limit> {
    let board = context.board;
    if way == Way::Pull {
        path.reverse();
        let worker = rest.last().map_or(board.start.worker, |push| push.from);
        let reach = board.flood(Bits::single(worker), board.floor - path[0].boxes);
        if !reach.contains(path[0].worker) {
            return Ok(None);
        }
    }
    let pushes = pushes_along(board, &path, meter).boxed().await.unwrap_or_default();
    Ok(Some(if way == Way::Push { [pushes, rest] } else { [rest, pushes] }.concat()))
}

#[cfg(test)]
mod tests {
    use sokoban_model::Level;

    use super::*;
    use crate::context::Tables;
    use crate::moves::{Solution, replayed};
    use crate::runtime::{Budget, complete};
    use crate::solve::portfolio::with_team;
    use crate::testing::grid;

    const START: &str = "########\n#..    #\n# $ $  #\n#     @#\n########";

    /// The pushes of the solution that goes on from the last of `boards`.
    fn pushes_through(way: Way, boards: &[&str]) -> Option<usize> {
        let (whole, budget) = (grid(START), &Budget::unlimited());
        let path = boards.iter().map(|board| Tables::<2>::new(&grid(board)).board.start).collect();
        let pushes = with_team(&whole, budget, |team| {
            complete(go_on(team, (path, way), UNIT, &mut budget.meter()))
        })
        .unwrap()?;
        let (level, solution): (Level, _) =
            (START.parse().unwrap(), Solution::from_pushes(&whole, pushes));
        Some(replayed(&level, &whole, &solution.steps).unwrap().pushes())
    }

    #[test]
    fn it_goes_on_from_either_end_and_backs_out_of_a_dead_one() {
        let packed = "########\n#*+    #\n#   $  #\n#      #\n########";
        assert!(pushes_through(Way::Push, &[START, packed]).is_some());
        let lost = "########\n#*.    #\n#   @  #\n#   $  #\n########";
        assert!(pushes_through(Way::Push, &[START, packed, lost]).is_some());
        let astray = "########\n#..    #\n# $ @  #\n#   $  #\n########";
        assert_eq!(pushes_through(Way::Push, &[START, astray]), None);
        let solved = "########\n#**@   #\n#      #\n#      #\n########";
        let pulled = "########\n#*. $@ #\n#      #\n#      #\n########";
        assert!(pushes_through(Way::Pull, &[solved, pulled]).is_some());
    }
}
