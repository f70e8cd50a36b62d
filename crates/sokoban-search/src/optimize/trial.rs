//! Running the default solver for a part of the budget.

use crate::budget::Budget;
use crate::options::{Options, Progress, ProgressCallback};
use crate::outcome::Limit;
use crate::strategy::Finding;

/// Runs `search` for at most `nodes` of what is left of `budget`, which was made from `options`,
/// and charges `budget` with what it took.
pub(super) fn trial(
    options: &Options,
    budget: &Budget,
    nodes: u64,
    search: &dyn Fn(&Budget) -> Finding,
) -> Result<Finding, Limit> {
    budget.check()?;
    let before =
        Progress { nodes: budget.nodes(), elapsed: budget.elapsed(), memory: budget.memory() };
    let report = |callback: ProgressCallback| {
        ProgressCallback::new(move |part| {
            callback.call(&Progress {
                nodes: before.nodes + part.nodes,
                elapsed: before.elapsed + part.elapsed,
                memory: before.memory + part.memory,
            });
        })
    };
    let part = Budget::new(&Options {
        time_limit: options.time_limit.map(|limit| limit.saturating_sub(before.elapsed)),
        node_limit: Some(options.node_limit.map_or(nodes, |limit| nodes.min(limit - before.nodes))),
        memory_limit: options.memory_limit.map(|limit| limit - before.memory),
        progress: options.progress.clone().map(report),
        ..options.clone()
    });
    let finding = search(&part);
    let mut meter = budget.meter();
    (0..part.nodes()).try_for_each(|_| meter.node())?;
    budget.lease().claim(part.peak_memory())?;
    Ok(finding)
}
