//! Each prover alone, and all of them behind the public calls.

use sokoban_model::Moves;
use sokoban_search::{Options, Outcome, Status, optimize, solve, solve_from};

use super::Tally;
use crate::Metric;
use crate::board::{Grid, Way};
use crate::claim::counts;
use crate::context::Tables;
use crate::moves::{Order, replayed};
use crate::prove::{AtBound, BidirectionalDijkstra, Bounds, OneWay, Prover, TangleBound};
use crate::runtime::{Budget, complete};
use crate::testing::reference;
use crate::testing::reference::{Case, Truth};

/// What a prover that may never end gets at most.
const INCOMPLETE_WORK: u64 = 4_000_000;

/// What a search says of a level.
#[derive(Debug)]
struct Claim {
    metric: Metric,
    lower_bound: u32,
    best: Option<Moves>,
    /// That `best` is optimal or, if there is none, that none exists.
    is_proved: bool,
}

impl Claim {
    fn check(&self, case: &Case, who: &str) {
        let found = self.best.as_ref().map(|best| counts(best, self.metric));
        let known = case.solutions().iter().map(|known| counts(known, self.metric)).min();
        let holds = match (known, found) {
            (None, found) => found.is_none(),
            (Some(known), _) if self.lower_bound as usize > known.0 => false,
            (Some(known), Some(found)) if found < known => !matches!(case.truth, Truth::Optimal(_)),
            (known, found) => found == known || !self.is_proved,
        };
        assert!(holds, "{who}: {found:?} against {known:?}; {self:?}\n{}", case.level);
    }
}

/// Runs `prover` for `work` or to its end, and checks its claim after each slice.
fn run(prover: &mut dyn Prover, bounds: &mut Bounds, work: u64, check: &dyn Fn(&Bounds)) {
    let budget = Budget::unlimited();
    while !bounds.is_proved() && !prover.is_spent() && budget.work() < work {
        let slice = (budget.work() / 4).max(5_000);
        complete(prover.advance(bounds, slice, &mut budget.meter())).unwrap();
        assert!(!bounds.is_refuted());
        check(bounds);
    }
}

pub(super) fn check_alone<const N: usize>(case: &Case, grid: &Grid, work: u64, tally: &mut Tally) {
    let (tables, budget) = (&Tables::<N>::new(grid), &Budget::unlimited());
    if !tables.board.start.boxes.is_subset(tables.board.live) {
        return assert!(case.solutions().is_empty(), "a live box is called dead\n{}", case.level);
    }
    let checker = |metric, who: String| {
        move |bounds: &Bounds| {
            let best = bounds.best().map(|best| replayed(&case.level, grid, &best.steps).unwrap());
            Claim { metric, lower_bound: bounds.lower, best, is_proved: bounds.is_proved() }
                .check(case, &who);
        }
    };
    for &metric in Metric::ALL {
        let mut provers: Vec<Box<dyn Prover>> = Vec::new();
        for way in [Way::Push, Way::Pull] {
            provers.push(Box::new(OneWay::new(tables, way, metric)));
            provers.push(Box::new(OneWay::with_every_tool(tables, way, metric)));
        }
        if matches!(metric, Metric::Pushes | Metric::Moves) {
            provers.push(Box::new(BidirectionalDijkstra::new(tables, Order::of(metric), budget)));
        }
        if metric == Metric::Moves {
            provers.push(Box::new(BidirectionalDijkstra::with_tours(tables, 3, budget)));
        }
        for (index, mut prover) in provers.into_iter().enumerate() {
            let mut bounds = Bounds::new(metric);
            run(&mut *prover, &mut bounds, work, &checker(metric, format!("prover {index}")));
            tally.proofs += usize::from(bounds.is_proved());
        }
    }

    let Some(known) = case.solutions().first() else { return };
    let (mut bounds, check) =
        (Bounds::new(Metric::Pushes), checker(Metric::Pushes, "tangles".into()));
    for mut prover in TangleBound::copies(tables, 2) {
        run(&mut prover, &mut bounds, work.min(INCOMPLETE_WORK), &check);
    }
    assert_eq!(bounds.lower as usize % 2, known.pushes() % 2, "{}", case.level);

    for way in [Way::Push, Way::Pull].into_iter().filter(|_| AtBound::suits(&tables.board)) {
        let mut bounds = Bounds::new(Metric::Pushes);
        if let Truth::Optimal(_) = case.truth {
            bounds.raise(known.pushes() as u32);
            tally.bounds_sought += 1;
        }
        let check = checker(Metric::Pushes, format!("meeting the bound by {way:?}"));
        run(&mut AtBound::new(tables, way, 0), &mut bounds, work.min(INCOMPLETE_WORK), &check);
        tally.bounds_met += usize::from(bounds.is_proved());
    }
}

/// The default solver, and by turns each optimal mode: from nothing, from a solution, and to end
/// the optimizer.
pub(super) fn check_together(case: &Case, seed: u64, work: u64, tally: &mut Tally) {
    let (level, metric) = (&case.level, sokoban_search::Metric::ALL[seed as usize % 4]);
    // The library that is called has types of its own.
    let own = |metric: sokoban_search::Metric| metric.name().parse::<Metric>().unwrap();
    let plain = Options::default().with_time_limit(None).with_work_limit(work.saturating_mul(4));
    let proving = plain.clone().with_optimal(metric);
    let mut check = |who, outcome: Result<Outcome, _>| {
        let Outcome { status, solution: best, optimal, lower_bound, .. } =
            outcome.unwrap_or_else(|error| panic!("{who}: {error}\n{level}"));
        let is_proved = optimal.is_some() || status == Status::Unsolvable;
        let (metric, lower_bound) = (own(optimal.unwrap_or(metric)), lower_bound.unwrap_or(0));
        Claim { metric, lower_bound, best, is_proved }.check(case, who);
        tally.proofs += usize::from(is_proved);
    };
    check("solve", solve(level, &plain));
    check("prove", solve(level, &proving));
    // The best by the other count is often just short of the best by this one.
    if let Some(known) = case.solutions().iter().max_by_key(|known| counts(known, own(metric))) {
        check("prove from a solution", solve_from(level, known, &proving));
        check("optimize", optimize(level, known, metric, &plain));
    }
}

#[test]
fn pushing_a_placed_box_aside_and_back_can_save_moves() {
    let rows = [
        "########", "###   ##", "#@*   ##", "# # ####", "# #  $.#", "# # ####", "# # ####",
        "# # ####", "#   ####", "########",
    ];
    let case = reference::searched(rows.join("\n").parse().unwrap());
    assert_eq!(case.solutions()[1].len(), 12);
    assert_eq!(super::check([case], u64::MAX).proofs, 19 + 3);
}
