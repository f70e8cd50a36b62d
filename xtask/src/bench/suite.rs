//! The standard suite: what `cargo xtask bench` runs when nothing is chosen.

use std::time::Duration;

use anyhow::Result;
use serde_json::Value;
use sokoban_search::{Algorithm, Metric};

use super::args::Args;
use super::ledger::Ledger;
use super::record::by_solver;
use super::runner::Plan;
use super::solver::{Method, Solver};
use super::{cases, chart, compare, report};

// The time limits for each level, chosen so that the suite takes about a minute.
const BREADTH_FIRST_TIME: Duration = Duration::from_secs(3);
const MODES_TIME: Duration = Duration::from_millis(250);

/// Runs the suite on the embedded levels and returns the rows of the Hanoi table.
pub fn run(args: &Args, ledger: &mut Ledger) -> Result<Value> {
    println!("## Searching steps against searching pushes\n");
    let plan = Plan {
        cases: cases::puzzles()?,
        solvers: Solver::step_against_push(),
        limits: args.limits(BREADTH_FIRST_TIME),
        jobs: args.jobs.get(),
        repeat_quick_runs: true,
    };
    let records = plan.run(ledger)?;
    let series = by_solver(&records);
    println!("{}\n{}", report::levels(&records), report::totals(&series));
    println!("{}", compare::speed_ups(&series));
    chart::time_per_level(&series, &ledger.path("step-against-push.svg"))?;

    println!("## The Tower of Hanoi\n");
    let hanoi = crate::hanoi::run()?;

    println!("\n## The default solver, proved optima and the optimizer\n");
    let mut methods = vec![Method::Search(Algorithm::Auto)];
    methods.extend(Metric::ALL.iter().copied().map(Method::Optimal));
    methods.extend([Metric::Pushes, Metric::Moves].map(Method::Optimize));
    let plan = Plan {
        cases: cases::embedded()?,
        solvers: methods.into_iter().map(Solver::new).collect(),
        limits: args.limits(MODES_TIME),
        repeat_quick_runs: false,
        ..plan
    };
    if let Some(limit) = plan.limits.time {
        println!("At most {} a level.\n", crate::table::time(limit.as_secs_f64()));
    }
    let records = plan.run(ledger)?;
    let series = by_solver(&records);
    if args.per_level {
        println!("{}", report::levels(&records));
    }
    println!("{}", report::totals(&series));
    chart::solved_against_time(&series, &ledger.path("solved-against-time.svg"))?;
    Ok(hanoi)
}
