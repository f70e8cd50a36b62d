//! Listing the moves of one position, with what the matching and the policy make of them.

use std::borrow::Cow;

use super::Score;
use super::advice::Choices;
use crate::board::{Bits, Course, Distances, PerSquare, Sq, State, Way};
use crate::bound::Assignment;
use crate::context::Tables;
use crate::deadlock::{Detector, restrict_to_corral};
use crate::moves::{MacroMove, MacroMoves, legal};
use crate::outcome::Limit;
use crate::policy::{History, Network, Policy, Scene};
use crate::runtime::{Boxed, Lease, Meter, cost, vectorized, vectorized_for};
use crate::solve::profile::HUGE_MACRO_MOVES;

/// On a wide floor a position has a hundred thousand moves, and most boxes are as good as any other.
const ENOUGH_MOVES: usize = 2000;

/// The most pushes in one move of a position that might have a huge number. Only a search for the
/// [nearest](Shortlist::Nearest) makes longer ones there, since the others would get through too few positions.
const SHORT_RANGE: u16 = 3;

/// The position being expanded.
pub(crate) struct Position<const N: usize> {
    pub state: State<N>,
    pub reach: Bits<N>,
    /// The squares that boxes may still use.
    live: Bits<N>,
    /// For each direction, the boxes that may be moved that way.
    movable: [Bits<N>; 4],
    /// The regions of free floor.
    pub regions: u16,
    /// The ways round an island of wall that boxes close.
    pub loops: u16,
    /// The cost of the cheapest matching of boxes with targets, if there is one.
    pub distance: Option<u32>,
}

/// Which boxes to list the moves of. The others wait until those moves have been tried.
#[derive(Clone, Copy)]
pub(super) enum Shortlist<'a> {
    All,
    /// Those nearest by these steps, until there are [`ENOUGH_MOVES`].
    Nearest(&'a PerSquare<u16>),
    /// Those that the policy likes.
    Likely,
}

/// The moves of the position last expanded. The buffers are reused.
#[derive(Default)]
pub(crate) struct Listing {
    /// Grouped by box.
    pub moves: Vec<MacroMove>,
    /// Whether the moves of some boxes were left out.
    pub is_partial: bool,
    /// A bound on the matching's distance after each move. Empty if the position has no matching.
    pub distances: Vec<u32>,
    /// Empty if there is no policy.
    pub logits: Vec<i32>,
    pub(super) scores: Vec<Score>,
    pub(super) advised: Vec<Choices>,
}

/// Expands one position after another, on the way to some targets.
pub(crate) struct Expander<'a, const N: usize> {
    pub course: Course<'a, N>,
    generator: MacroMoves<'a>,
    /// The most pushes or pulls in one move.
    range: u16,
    /// The squares of the floor.
    floor: u32,
    distances: Cow<'a, Distances<N>>,
    assignment: Assignment,
    pub policy: Option<Policy<'a, N>>,
    /// The boxes that may move.
    pub movers: Vec<Sq>,
    pub listing: Listing,
}

impl<'a, const N: usize> Expander<'a, N> {
    /// For a search that goes `way` to `targets`, by moves of at most `range` pushes or pulls, and by
    /// a policy with these `networks` if there are any.
    pub async fn new(
        tables: &'a Tables<N>,
        (way, targets): (Way, Bits<N>),
        (range, networks): (u16, Option<[&'a Network; 2]>),
        lease: &Lease,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Limit> {
        let course @ Course { board, .. } = tables.course(way);
        let distances = match targets == course.targets {
            true => Cow::Borrowed(tables.distances(way, meter).boxed().await?),
            false => Cow::Owned(Distances::new(board, way, targets, lease, meter).boxed().await?),
        };
        let mut assignment = Assignment::new(&distances);
        if let Some(root) = course.roots().first() {
            assignment.prime(&distances, root, meter).boxed().await?;
        }
        let policy = networks.map(|networks| Policy::new(networks, &course, targets, lease));
        Ok(Self {
            course,
            generator: MacroMoves::new(board),
            range,
            floor: board.floor.count(),
            distances,
            assignment,
            policy: policy.transpose()?,
            movers: Vec::new(),
            listing: Listing::default(),
        })
    }

    /// Takes in a position whose boxes must keep to `live` squares. Returns `None` if none can move.
    pub fn survey(
        &mut self,
        (state, reach): (State<N>, Bits<N>),
        live: Bits<N>,
        detector: &Detector<N>,
        work: &mut u64,
    ) -> Option<Position<N>> {
        let (Course { board, way, .. }, boxes) = (self.course, state.boxes);
        self.movers.clear();
        let movable = vectorized_for::<N, _>(
            #[inline(always)]
            || {
                let mut movable = legal(board, way, boxes, reach, live);
                if way == Way::Push {
                    restrict_to_corral(board, detector.freeze(), boxes, reach, &mut movable);
                }
                Bits::union(movable).iter().for_each(|square| self.movers.push(square));
                movable
            },
        );
        *work += cost::MOVABLE.once(N);
        if self.movers.is_empty() {
            return None;
        }
        self.generator.set_position(&boxes);
        *work += cost::OBSTACLE.each(boxes.len());
        let MacroMoves { regions, loops, .. } = self.generator;
        let distance = self.assignment.solve(&self.distances, &state, work);
        Some(Position { state, reach, live, movable, regions, loops, distance })
    }

    /// Shows the position just surveyed to the policy.
    pub fn look(&mut self, position: &Position<N>, history: &History<N>, work: &mut u64) {
        let (Some(policy), Some(distance)) = (&mut self.policy, position.distance) else { return };
        let scene = Scene {
            board: self.course.board,
            state: &position.state,
            reach: &position.reach,
            movable: &position.movable,
            history,
            shape: (position.regions, position.loops),
            distances: &self.distances,
            assignment: &self.assignment,
            distance,
        };
        policy.look(&scene, work);
    }

    /// Fills the [`listing`](Self::listing), but for what a guide adds. It is empty only if the position has no
    /// move that passes the cheap deadlock tests.
    pub(super) fn list(
        &mut self,
        position: &Position<N>,
        shortlist: Shortlist,
        detector: &Detector<N>,
        work: &mut u64,
    ) {
        let is_wide = self.movers.len() as u32 * self.floor > HUGE_MACRO_MOVES;
        let mut range = if is_wide { self.range.min(SHORT_RANGE) } else { self.range };
        // The least that must be listed.
        let (boxes, moves) = match shortlist {
            Shortlist::Nearest(steps) => {
                nearest_first(&mut self.movers, steps);
                range = self.range;
                (0, ENOUGH_MOVES)
            }
            Shortlist::Likely
                if let (Some(policy), Some(_)) = (&mut self.policy, position.distance) =>
            {
                (policy.judge.likeliest_first(&mut self.movers, work), 1)
            }
            _ => (usize::MAX, 0),
        };
        vectorized_for::<N, _>(
            #[inline(always)]
            || self.list_moves(position, (boxes, moves), range, detector, work),
        );
        let Listing { moves, distances, logits, .. } = &mut self.listing;
        distances.clear();
        logits.clear();
        let Some(distance) = position.distance else {
            return logits.resize(self.policy.as_ref().map_or(0, |_| moves.len()), 0);
        };
        let (table, assignment) = (&*self.distances, &mut self.assignment);
        *work += cost::MATCHING_MOVE.each(moves.len())
            + cost::ESTIMATE_ENTRY.each(moves.len() * table.targets());
        vectorized(
            #[inline(always)]
            || {
                for moves in moves.chunk_by(|a, b| a.from == b.from) {
                    *work += cost::MATCHING_LIFT.once(N);
                    assignment.lift(table, moves[0].from, position.state.worker);
                    for step in moves {
                        let row = table.row_index_beside(step.to, step.side);
                        let least = distance.saturating_sub(step.distance.into());
                        distances.push(assignment.after_move(table, row).max(least));
                    }
                }
            },
        );
        if let Some(policy) = &mut self.policy {
            policy.judge.moves((moves, distances), logits, work);
        }
    }

    /// Lists the moves of one mover after another, until it has at least so many boxes and moves.
    #[inline(always)]
    fn list_moves(
        &mut self,
        &Position { state: State { boxes, .. }, reach, live, .. }: &Position<N>,
        (least_boxes, least_moves): (usize, usize),
        range: u16,
        detector: &Detector<N>,
        work: &mut u64,
    ) {
        let Course { board, way, .. } = self.course;
        let Listing { moves, is_partial, .. } = &mut self.listing;
        moves.clear();
        *is_partial = false;
        // The squares that at least one box forbids to the others, those that two do, and those on
        // which a box might freeze. Pulls seldom freeze a box, so that test waits for them.
        let (mut once, mut twice) = (Bits::EMPTY, Bits::EMPTY);
        let risky = match way {
            Way::Push => detector.freeze().held(board, board.beside(boxes), boxes),
            Way::Pull => Bits::EMPTY,
        };
        if let Some(pairs) = detector.pairs() {
            for square in boxes.iter() {
                twice |= once & pairs.forbidden_by(square);
                once |= pairs.forbidden_by(square);
            }
        }
        for (listed, &from) in self.movers.iter().enumerate() {
            if listed >= least_boxes && moves.len() >= least_moves {
                *is_partial = true;
                break;
            }
            let own = detector.pairs().map_or(Bits::EMPTY, |pairs| pairs.forbidden_by(from));
            let (origin, first) = ((from, board.sides_in(from, &reach)), moves.len());
            let allowed = live - twice - (once - own);
            self.generator.of_box(way, origin, range, &allowed, moves);
            *work += cost::LIFT.once(N) + cost::MACRO_MOVE.each(moves.len() - first);
            let (mut kept, others) = (first, boxes.without(from));
            for index in first..moves.len() {
                let step @ MacroMove { to, side, .. } = moves[index];
                let mut is_dead = detector
                    .pairs()
                    .is_some_and(|pairs| pairs.forbidden_from(to, side).intersects(others));
                if !is_dead & risky.contains(to) {
                    *work += cost::RISKY_MOVE.once(N);
                    is_dead = detector.freeze().is_dead_after(board, others.with(to), to);
                }
                moves[kept] = step;
                kept += usize::from(!is_dead);
            }
            moves.truncate(kept);
        }
    }
}

/// Not generic, so that it is compiled once.
fn nearest_first(squares: &mut [Sq], steps: &PerSquare<u16>) {
    for sorted in 1..squares.len() {
        let place = squares[..sorted].partition_point(|&at| steps[at] <= steps[squares[sorted]]);
        squares[place..=sorted].rotate_right(1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Grid;
    use crate::runtime::{Budget, complete};
    use crate::testing::grid;

    /// An empty hall, but for a row of boxes and a row of goals with so many rows around each.
    fn hall(boxes: usize, width: usize, rows: usize) -> Grid {
        let row = |inside: &str| format!("#{inside:width$}#\n");
        let (wall, gap) = (row(&"#".repeat(width)), row("").repeat(rows));
        let (boxes, goals) = (row(&" $".repeat(boxes)), row(&" .".repeat(boxes)));
        grid(&format!("{wall}{}{gap}{boxes}{gap}{goals}{wall}", row("@")))
    }

    fn first_moves<const N: usize>(grid: &Grid, shortlist: Shortlist) -> Listing {
        let (tables, budget) = (Tables::<N>::new(grid), Budget::unlimited());
        let (board, detector) = (&*tables.board, tables.detector(Way::Push, &budget));
        let moves = (u16::MAX, Some(Network::shipped(Way::Push)));
        let (aim, lease, meter) = ((Way::Push, board.goals), budget.lease(), &mut budget.meter());
        let mut expander = complete(Expander::new(&tables, aim, moves, &lease, meter)).unwrap();
        let start = board.normalise(board.start);
        let position = expander.survey(start, board.live, &detector, &mut 0).unwrap();
        expander.look(&position, &History::new(board, None, std::iter::empty()), &mut 0);
        expander.list(&position, shortlist, &detector, &mut 0);
        expander.listing
    }

    #[test]
    fn a_shortlist_keeps_the_moves_of_some_boxes_and_says_so() {
        let grid = hall(12, 30, 8);
        let movers = |shortlist| {
            let Listing { moves, is_partial, .. } = first_moves::<16>(&grid, shortlist);
            let by_box = moves.chunk_by(|a, b| a.from == b.from);
            (Vec::from_iter(by_box.map(|moves| moves[0].from)), is_partial)
        };
        assert_eq!(movers(Shortlist::All), (grid.boxes.clone(), false));
        let to_the_end = (0..grid.len() as u16).rev().collect();
        let last_five = grid.boxes.iter().rev().take(5).copied().collect();
        assert_eq!(movers(Shortlist::Nearest(&to_the_end)), (last_five, true));
        let (likely, is_partial) = movers(Shortlist::Likely);
        assert!((1..12).contains(&likely.len()) && is_partial);
    }

    #[test]
    fn on_a_vast_floor_moves_are_kept_short() {
        let moves = first_moves::<68>(&hall(29, 60, 23), Shortlist::All).moves;
        assert_eq!(moves.iter().map(|step| step.distance).max(), Some(SHORT_RANGE));
    }
}
