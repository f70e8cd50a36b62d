//! Turning the planner's path into the loosest order that still works.

use super::Pull;
use super::puller::{PlanState, Puller};
use crate::board::Bits;
use crate::outcome::Limit;
use crate::runtime::Meter;

/// Joins two pulls of one box wherever the plan can still be played without the stop between.
pub(super) async fn drop_needless_parking<const N: usize>(
    puller: &mut Puller<'_, N>,
    root: &PlanState<N>,
    mut pulls: Vec<Pull>,
    meter: &mut Meter<'_>,
) -> Result<Vec<Pull>, Limit> {
    for first in (0..pulls.len()).rev() {
        let parking = pulls[first];
        if parking.removes {
            continue;
        }
        let second = (first + 1..pulls.len()).find(|&later| pulls[later].from == parking.to);
        let Some(second) = second else { continue };
        let joined = Pull { from: parking.from, ..pulls[second] };
        let joined =
            Pull { worker: if joined.removes { joined.from } else { joined.worker }, ..joined };
        let before = pulls[..first].iter().fold(*root, |position, pull| position.after(pull));
        // The joined pull is tried at the time of the second, then of the first.
        for at in [second - 1, first] {
            let mut shorter = pulls.clone();
            shorter.remove(second);
            shorter.remove(first);
            shorter.insert(at, joined);
            let end = (second + 1).min(shorter.len());
            if can_play(puller, before, &shorter[first..end], meter).await? {
                pulls = shorter;
                break;
            }
        }
    }
    Ok(pulls)
}

async fn can_play<const N: usize>(
    puller: &mut Puller<'_, N>,
    mut position: PlanState<N>,
    pulls: &[Pull],
    meter: &mut Meter<'_>,
) -> Result<bool, Limit> {
    for pull in pulls {
        puller.generate(&position, Bits::single(pull.from), meter);
        meter.checkpoint().await?;
        let grid = &puller.board.grid;
        let arrives = puller.moves.iter().any(|step| {
            let ends_right =
                || step.sides.iter().any(|side| grid.next(step.to, side) == pull.worker);
            step.to == pull.to && (pull.removes || ends_right())
        });
        // A box that ends where it began need not move, but the worker needs room beside it.
        let (boxes, after) = (position.state.boxes, position.after(pull));
        let stays = pull.from == pull.to
            && boxes.contains(pull.from)
            && !after.state.boxes.contains(pull.worker);
        if !(arrives || stays) || pull.removes && !puller.is_supplied(&position, &puller.moves) {
            return Ok(false);
        }
        position = after;
    }
    Ok(true)
}

/// The boxes on the board before the first pull and after each layer: one parking move, or
/// removals. If `layered`, removals that could each have come first share a layer.
pub(super) async fn layers<const N: usize>(
    puller: &mut Puller<'_, N>,
    root: &PlanState<N>,
    pulls: &[Pull],
    layered: bool,
    meter: &mut Meter<'_>,
) -> Result<Vec<Bits<N>>, Limit> {
    let mut boards = vec![root.state.boxes];
    let (mut position, mut rest) = (*root, pulls);
    while let Some(first) = rest.first() {
        let mut length = 1;
        while let Some(next) =
            rest.get(length).filter(|next| layered && first.removes && next.removes)
        {
            puller.generate(&position, Bits::single(next.from), meter);
            meter.checkpoint().await?;
            if !puller.is_supplied(&position, &puller.moves) {
                break;
            }
            length += 1;
        }
        position = rest[..length].iter().fold(position, |position, pull| position.after(pull));
        rest = &rest[length..];
        boards.push(position.state.boxes);
    }
    boards.dedup();
    Ok(boards)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Dir, Way};
    use crate::context::Tables;
    use crate::runtime::{Budget, complete};
    use crate::testing::grid;

    #[test]
    fn a_round_trip_cannot_leave_the_worker_on_a_box() {
        let grid = grid("########\n#      #\n# @**  #\n#      #\n########");
        let (tables, budget) = (Tables::<2>::new(&grid), Budget::unlimited());
        let (course, meter) = (tables.course(Way::Pull), &mut budget.meter());
        let mut puller = Puller::new(&course, complete(tables.lone_box(meter)).unwrap(), 50);
        let position = PlanState { state: tables.board.start, starts: tables.board.goals };
        let from = grid.boxes[0];
        let playable = [Dir::Up, Dir::Right].map(|side| {
            let pull = Pull { from, to: from, worker: grid.next(from, side), removes: false };
            complete(can_play(&mut puller, position, &[pull], meter)).unwrap()
        });
        assert_eq!(playable, [true, false]);
    }
}
