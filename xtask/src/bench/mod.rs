//! `cargo xtask bench`: runs solvers on levels, checks their answers, and reports.

mod args;
mod audit;
pub mod cases;
mod chart;
mod compare;
mod festival;
mod ledger;
mod record;
mod report;
mod runner;
mod solver;
mod suite;

use anyhow::{Result, ensure};

pub use args::Args;
use ledger::Ledger;
pub use ledger::{LATEST_RUN, PREVIOUS_RUN};
use runner::Plan;

/// Runs the benchmark that `args` describe. Fails, after reporting, if any answer was wrong.
pub fn run(args: &Args) -> Result<()> {
    // Everything that can be refused is settled first, since the new ledger replaces an old one.
    let plan = (!args.is_standard_suite()).then(|| args.plan()).transpose()?;
    let baseline = args.against.as_deref().map(ledger::read).transpose()?;
    let mut ledger = Ledger::create(&args.name)?;
    let hanoi = match plan {
        Some(plan) => {
            run_plan(args, &plan, &mut ledger)?;
            None
        }
        None => Some(suite::run(args, &mut ledger)?),
    };
    if let Some(baseline) = baseline {
        compare::print_runs(&baseline, ledger.records())?;
    }

    let faults = audit::faults(ledger.records());
    let folder = ledger.finish(hanoi)?;
    println!("The ledger, the JSON report and the charts are in {}", folder.display());
    ensure!(faults.is_empty(), "wrong answers:\n{}", faults.join("\n"));
    Ok(())
}

/// Prints how the run `new` differs from the run `old`.
pub fn compare_runs(old: &str, new: &str) -> Result<()> {
    compare::print_runs(&ledger::read(old)?, &ledger::read(new)?)
}

fn run_plan(args: &Args, plan: &Plan, ledger: &mut Ledger) -> Result<()> {
    let records = plan.run(ledger)?;
    let series = record::by_solver(&records);
    chart::solved_against_time(&series, &ledger.path("solved-against-time.svg"))?;
    if args.step_against_push {
        chart::time_per_level(&series, &ledger.path("step-against-push.svg"))?;
    }
    if args.per_level {
        println!("{}", report::levels(&records));
    }
    println!("{}", report::totals(&series));
    if args.ablate {
        println!("{}", compare::ablation(&series));
    } else if let [baseline, others @ ..] = series.as_slice() {
        for other in others {
            compare::print_series(baseline, other);
        }
    }
    Ok(())
}
