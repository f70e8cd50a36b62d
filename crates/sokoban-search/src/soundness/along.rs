//! No position on a solution is called dead, and no bound there exceeds the pushes that are left.

use super::Tally;
use crate::board::{Dir, Grid, SparseBoard, State, Way};
use crate::bound::{Assignment, Flow, MAX_MATCHED_BOXES, ReducedCosts, Spare, Split, Tangles};
use crate::context::Tables;
use crate::deadlock::Pairs;
use crate::moves::legal;
use crate::runtime::{Budget, Rng, complete};
use crate::testing::reference::Case;
use crate::testing::states_along;

/// Of a longer solution, only about so many positions are looked at.
const MAX_POSITIONS: usize = 100;

pub(super) fn check_flow(case: &Case, grid: &Grid, seed: u64, tally: &mut Tally) {
    let Some(known) = case.solutions().first() else { return };
    let rest = grid.rest_after(&grid.boxes, grid.worker);
    let sparse = SparseBoard::new(rest.unwrap_or_else(|| panic!("called frozen\n{}", case.level)));
    let (mut rng, budget) = (Rng::new(seed), Budget::unlimited());
    let flow =
        complete(Flow::new(&sparse, &sparse.grid.boxes, &mut rng, &mut budget.meter())).unwrap();
    let (bound, pushes) = (flow.lower_bound, known.pushes() as u32);
    assert!(
        bound.is_some_and(|bound| bound <= pushes),
        "{bound:?} against {pushes}\n{}",
        case.level
    );
    tally.tight_flows += usize::from(bound == Some(pushes));
}

pub(super) fn check<const N: usize>(case: &Case, grid: &Grid, tally: &mut Tally) {
    let Some(known) = case.solutions().first() else { return };
    let tables = Tables::<N>::new(grid);
    let states = states_along(&tables.board, known);
    assert_eq!(states.last().unwrap().boxes, tables.board.goals);
    for way in [Way::Push, Way::Pull] {
        // Each position comes with the pushes or pulls that are left.
        let left = |done| if way == Way::Push { states.len() - 1 - done } else { done } as u32;
        let sample = states.iter().enumerate().step_by(1 + states.len() / MAX_POSITIONS);
        let path = Vec::from_iter(sample.map(|(done, &state)| (state, left(done))));
        check_deadlocks(&tables, way, &path, tally);
        check_bounds(&tables, way, &path, tally);
    }
    check_split(&tables, &states, tally);
}

/// The forward search may count every push that it is given, so with them the backward bound must
/// still be no more than the solution. This shows a push that both count, even where the forward
/// tangle happens to be too weak to.
fn check_split<const N: usize>(tables: &Tables<N>, states: &[State<N>], tally: &mut Tally) {
    let (board, budget) = (&*tables.board, Budget::unlimited());
    let (detector, meter) = (tables.detector(Way::Pull, &budget), &mut budget.meter());
    let potential = complete(tables.potential(meter)).unwrap();
    let courses = [Way::Push, Way::Pull].map(|way| tables.course(way));
    let split = complete(Split::new(courses, potential, &detector, meter)).unwrap();
    let counted = |pair: &[State<N>]| {
        let (from, entered) = (pair[1].worker, pair[1].boxes - pair[0].boxes);
        let dir = Dir::ALL.into_iter().find(|&dir| entered.contains(board.grid.next(from, dir)));
        i32::from(split.forward.counted(from, dir.unwrap()))
    };
    let sum = split.packing + states.windows(2).map(counted).sum::<i32>();
    assert!(
        sum < states.len() as i32,
        "both tangles add up to {sum}\n{}",
        board.picture(&states[0])
    );
    tally.added_bounds += usize::from(split.packing > potential.0.at_start() as i32);
}

/// The children of some positions are examined first, so that patterns are learned close to the path.
fn check_deadlocks<const N: usize>(
    tables: &Tables<N>,
    way: Way,
    path: &[(State<N>, u32)],
    tally: &mut Tally,
) {
    let (board, course, budget) = (&*tables.board, tables.course(way), Budget::unlimited());
    let (mut detector, mut meter) = (tables.detector(way, &budget), budget.meter());
    complete(tables.build_pairs(way, &mut meter)).unwrap();
    detector.catch_up().unwrap();
    let mut is_dead = |state: &State<N>, earns: i64| {
        detector.grant(earns);
        let live = complete(detector.examine((state, board.reach(state)), state.boxes, &mut meter));
        live.unwrap().is_err()
            || !state.boxes.is_subset(course.live)
            || state.boxes.iter().any(|square| {
                let partner =
                    |pairs: &Pairs<N>| pairs.dead_partner(state.boxes, square, state.worker);
                detector.is_stuck(state, square) || detector.pairs().and_then(partner).is_some()
            })
    };
    for (state, _) in path.iter().step_by(4) {
        let moves = legal(board, way, state.boxes, board.reach(state), course.live);
        for dir in Dir::ALL {
            for from in moves[dir as usize].iter() {
                let to = board.grid.next(from, dir);
                let worker = board.grid.next(to, way.worker_side(dir));
                tally.dead +=
                    usize::from(is_dead(&State { boxes: state.boxes.moved(from, to), worker }, 0));
            }
        }
    }
    for (state, _) in path {
        assert!(!is_dead(state, 10_000), "called dead by {way:?}\n{}", board.picture(state));
    }
}

fn check_bounds<const N: usize>(
    tables: &Tables<N>,
    way: Way,
    path: &[(State<N>, u32)],
    tally: &mut Tally,
) {
    let (course, budget) = (tables.course(way), Budget::unlimited());
    let (detector, meter) = (tables.detector(way, &budget), &mut budget.meter());
    let place = |state| format!("{way:?}\n{}", tables.board.picture(state));

    let distances = complete(tables.distances(way, meter)).unwrap();
    let mut assignment = Assignment::new(distances);
    for (index, (state, left)) in
        path.iter().enumerate().filter(|_| distances.targets() <= MAX_MATCHED_BOXES)
    {
        let bound = assignment.lower_bound(distances, state, &mut 0);
        assert!(
            bound.is_some_and(|bound| bound <= *left),
            "matching {bound:?} by {}",
            place(state)
        );
        tally.tight_matchings += usize::from((index, way, bound) == (0, Way::Push, Some(*left)));
    }

    let (potential, distances) = complete(tables.potential(meter)).unwrap();
    for horizon in [u16::MAX, 3] {
        let costs = ReducedCosts::new(&course, potential, distances);
        let mut tangles = Tangles::new(course, costs, budget.lease()).with_horizon(horizon);
        for (index, (state, left)) in path.iter().enumerate().step_by(2) {
            tangles.spare = [Spare::None, Spare::Farthest, Spare::Loosest][index % 3];
            let slack = left.checked_add_signed(-potential.left(distances, way, state, meter));
            let slack = slack.unwrap_or_else(|| panic!("potential by {}", place(state)));
            for asked in [0, slack] {
                let reduced_cost =
                    complete(tangles.reduced_cost(*state, asked, 50_000, &detector, meter))
                        .unwrap();
                assert!(
                    reduced_cost.unwrap_or(0) <= slack,
                    "tangle {reduced_cost:?} by {}",
                    place(state)
                );
                tally.tangled += usize::from(reduced_cost > Some(0));
            }
        }
    }
}
