//! The options of `cargo xtask bench`, and the plan that they describe.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use bytesize::ByteSize;
use sokoban_search::internals::lane_names;
use sokoban_search::{Algorithm, Metric};

use super::cases::{self, View};
use super::ledger::LATEST_RUN;
use super::runner::Plan;
use super::solver::{Limits, Method, Solver};

/// The time a level gets when no limit is given, as in `pushpeg sokoban solve`.
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(60);

/// What to measure. With no levels and no solvers chosen, the standard suite runs.
#[derive(clap::Args)]
pub struct Args {
    /// Level files, or folders of them [default: the embedded levels]
    files: Vec<PathBuf>,
    /// The sets of the Large Test Suite in this folder, with --require-push
    #[arg(long, value_name = "DIR")]
    large_test_suite: Option<PathBuf>,
    /// Levels by position in each file, such as 1,5-9
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = parse_range)]
    level: Vec<RangeInclusive<usize>>,
    /// Take every Nth level of each file, starting from the first
    #[arg(long, value_name = "N")]
    every: Option<NonZeroUsize>,
    /// Run each solver on the boards turned or mirrored in each of these ways
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    view: Vec<View>,

    /// Algorithms to run: auto, step-bfs, step-dfs, push-bfs, push-dfs [default: auto]
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = "Solvers")]
    algorithm: Vec<Algorithm>,
    /// Optima to prove: pushes, moves, pushes-moves, moves-pushes
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = "Solvers")]
    optimal: Vec<Metric>,
    /// Shorten each level's best saved solution, or else one found first, for pushes or moves
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = "Solvers")]
    optimize: Vec<Metric>,
    /// Run auto with only these lanes; repeat the option to compare several choices
    #[arg(long, value_name = "LIST", help_heading = "Solvers")]
    lanes: Vec<String>,
    /// Run the four breadth-first searches of the standard suite
    #[arg(long, conflicts_with = "threads", help_heading = "Solvers")]
    pub step_against_push: bool,
    /// Run each solver once with each of these seeds for ties; users get 0 [default: 0]
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = "Solvers")]
    seed: Vec<u16>,
    /// Run auto with each seed, then with the first and without each lane in turn
    #[arg(long, requires = "work_limit", help_heading = "Solvers", conflicts_with_all = [
        "algorithm", "optimal", "optimize", "lanes", "step_against_push", "peer", "threads", "view",
    ])]
    pub ablate: bool,
    /// Also run an existing binary of another solver, on one core
    #[arg(long, value_name = "festival=PATH", value_parser = parse_peer, help_heading = "Solvers")]
    peer: Option<PathBuf>,

    /// Time for each level, such as 30, 500ms or 10m; 0 is no limit [default: 60, or none with another limit]
    #[arg(long, value_name = "TIME", value_parser = parse_time, help_heading = "Limits")]
    time_limit: Option<Duration>,
    /// States stored for each level
    #[arg(long, value_name = "N", help_heading = "Limits")]
    node_limit: Option<u64>,
    /// Counted work for each level, as a time
    #[arg(long, value_name = "TIME", value_parser = parse_time, help_heading = "Limits")]
    work_limit: Option<Duration>,
    /// Memory for each search
    #[arg(long, value_name = "SIZE", default_value = "4GiB", help_heading = "Limits")]
    memory_limit: ByteSize,
    /// A level that starts solved needs a push
    #[arg(long, help_heading = "Limits")]
    require_push: bool,
    /// Threads for each search; a list runs each solver once for each count [default: 1]
    #[arg(long, value_name = "LIST", value_delimiter = ',', help_heading = "Limits")]
    threads: Vec<NonZeroUsize>,
    /// Levels at a time
    #[arg(long, value_name = "N", default_value = "1", help_heading = "Limits")]
    pub jobs: NonZeroUsize,

    /// Keep the results in target/bench/NAME
    #[arg(long, default_value = LATEST_RUN, help_heading = "Results")]
    pub name: String,
    /// Compare with an earlier run: its name, or the path of its ledger
    #[arg(long, value_name = "RUN", help_heading = "Results")]
    pub against: Option<String>,
    /// Print a row for each level as well as the totals
    #[arg(long, help_heading = "Results")]
    pub per_level: bool,
}

impl Args {
    /// Whether nothing but limits and a place for the results was chosen.
    pub fn is_standard_suite(&self) -> bool {
        let levels = self.names_files() || !self.level.is_empty() || self.every.is_some();
        let variants = !self.view.is_empty() || !self.threads.is_empty() || !self.seed.is_empty();
        let solvers = self.step_against_push || self.ablate || self.peer.is_some();
        !(levels || variants || solvers) && self.named_methods().is_empty()
    }

    /// The limits given, with `default_time` if nothing else would end a search.
    pub fn limits(&self, default_time: Duration) -> Limits {
        // A run under a node or work limit is repeatable only if no clock cuts it short.
        let is_counted = self.node_limit.is_some() || self.work_limit.is_some();
        let default_time = (!is_counted).then_some(default_time);
        Limits {
            time: self.time_limit.or(default_time).filter(|time| !time.is_zero()),
            nodes: self.node_limit,
            work: self.work_limit.map(|work| u64::try_from(work.as_nanos()).unwrap_or(u64::MAX)),
            memory: usize::try_from(self.memory_limit.as_u64()).unwrap_or(usize::MAX),
            require_push: self.require_push || self.large_test_suite.is_some(),
        }
    }

    /// Reads the levels and lists the solvers.
    pub fn plan(&self) -> Result<Plan> {
        let limits = self.limits(DEFAULT_TIME_LIMIT);
        ensure!(self.peer.is_none() || limits.time.is_some(), "--peer needs a --time-limit");
        let solvers = self.solvers()?;

        let mut cases = Vec::new();
        if !self.names_files() {
            cases = cases::embedded()?;
        }
        let mut files = cases::files_in(self.large_test_suite.as_slice())?;
        files.retain(|file| cases::is_in_large_test_suite(file));
        files.extend(cases::files_in(&self.files)?);
        for file in &files {
            let set = cases::read(file)?;
            // Results are matched by set and number, so two sets cannot share a name.
            let is_taken = |name: &str| cases.iter().any(|case| case.set == name);
            if let Some(case) = set.first().filter(|case| is_taken(&case.set)) {
                bail!("two of the files are called {}", case.set);
            }
            cases.extend(set);
        }
        cases.retain(|case| self.selects(case.number));
        ensure!(!cases.is_empty(), "no level is selected");
        Ok(Plan { cases, solvers, limits, jobs: self.jobs.get(), repeat_quick_runs: false })
    }

    fn names_files(&self) -> bool {
        !self.files.is_empty() || self.large_test_suite.is_some()
    }

    fn selects(&self, number: usize) -> bool {
        let listed =
            self.level.is_empty() || self.level.iter().any(|range| range.contains(&number));
        listed && self.every.is_none_or(|every| (number - 1) % every == 0)
    }

    /// Every solver to run. The others are compared with the first.
    fn solvers(&self) -> Result<Vec<Solver>> {
        let known = lane_names();
        for lane in self.lanes.iter().flat_map(|list| list.split(',')) {
            ensure!(
                known.contains(&lane),
                "no lane is called {lane:?}; there are {}",
                known.join(", ")
            );
        }

        let mut solvers = Vec::from_iter(self.peer.clone().map(Method::Festival).map(Solver::new));
        let mut methods = self.named_methods();
        if self.step_against_push {
            solvers.extend(Solver::step_against_push());
        } else if methods.is_empty() {
            methods.push(Method::Search(Algorithm::Auto));
        }
        let seeds = or_default(&self.seed, 0);
        for solver in methods.into_iter().map(Solver::new) {
            for threads in or_default(&self.threads, NonZeroUsize::MIN) {
                let with_seed = |&seed| Solver { threads: threads.get(), seed, ..solver.clone() };
                solvers.extend(seeds.iter().map(with_seed));
            }
        }
        if self.ablate {
            let without = |&lane: &&str| Solver::new(Method::WithoutLane(lane.to_owned()));
            solvers.extend(known.iter().map(|lane| Solver { seed: seeds[0], ..without(lane) }));
        }

        let mut distinct: Vec<Solver> = Vec::new();
        for view in or_default(&self.view, View::Plain) {
            for solver in &solvers {
                let solver = Solver { view, ..solver.clone() };
                if !distinct.contains(&solver) {
                    distinct.push(solver);
                }
            }
        }
        Ok(distinct)
    }

    fn named_methods(&self) -> Vec<Method> {
        let lanes = |list: &String| Method::Lanes(list.split(',').map(str::to_owned).collect());
        (self.algorithm.iter().copied().map(Method::Search))
            .chain(self.lanes.iter().map(lanes))
            .chain(self.optimal.iter().copied().map(Method::Optimal))
            .chain(self.optimize.iter().copied().map(Method::Optimize))
            .collect()
    }
}

fn or_default<T: Clone>(list: &[T], default: T) -> Vec<T> {
    if list.is_empty() { vec![default] } else { list.to_vec() }
}

fn parse_range(text: &str) -> Result<RangeInclusive<usize>> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let (first, last) = (first.parse()?, last.parse()?);
    ensure!((1..=last).contains(&first), "levels count upwards from 1");
    Ok(first..=last)
}

fn parse_time(text: &str) -> Result<Duration> {
    Ok(match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds)?,
        Err(_) => humantime::parse_duration(text)?,
    })
}

fn parse_peer(text: &str) -> Result<PathBuf> {
    let path = text.strip_prefix("festival=").context("expected festival=PATH")?;
    // The peer runs in a scratch folder, where a relative path would mean nothing.
    let path = std::path::absolute(path)?;
    ensure!(path.is_file(), "there is no such file");
    Ok(path)
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    #[derive(Parser)]
    struct Line {
        #[command(flatten)]
        args: Args,
    }

    fn parse(line: &str) -> Args {
        Line::parse_from(["bench"].into_iter().chain(line.split_whitespace())).args
    }

    fn labels(line: &str) -> Vec<String> {
        parse(line).solvers().unwrap().iter().map(Solver::label).collect()
    }

    #[test]
    fn only_a_choice_of_levels_or_solvers_leaves_the_standard_suite() {
        assert!(parse("").is_standard_suite());
        assert!(parse("--time-limit 500ms --name quick").is_standard_suite());
        for line in
            ["a.xsb", "--level 3", "--algorithm auto", "--view mirror", "--step-against-push"]
        {
            assert!(!parse(line).is_standard_suite(), "{line}");
        }
    }

    #[test]
    fn lists_multiply_and_repeats_collapse() {
        assert_eq!(
            labels("--algorithm push-bfs,push-bfs --threads 1,2 --view plain,turn90"),
            ["push-bfs", "push-bfs, 2 threads", "push-bfs, turn90", "push-bfs, 2 threads, turn90"]
        );
        assert_eq!(labels("--ablate --work-limit 9 --seed 1,2,3").len(), 3 + lane_names().len());
        assert!(parse("--lanes nonesuch").solvers().is_err());
    }

    #[test]
    fn levels_are_selected_by_list_and_stride() {
        let args = parse("--level 1,4-9 --every 3");
        assert_eq!(Vec::from_iter((1..20).filter(|&number| args.selects(number))), [1, 4, 7]);
        assert!(parse_range("0").is_err() && parse_range("5-2").is_err());
    }

    #[test]
    fn a_node_limit_switches_the_default_clock_off() {
        let time = |line| parse(line).limits(DEFAULT_TIME_LIMIT).time;
        assert_eq!(time(""), Some(DEFAULT_TIME_LIMIT));
        assert_eq!(time("--node-limit 5"), None);
        assert_eq!(time("--node-limit 5 --time-limit 2m"), Some(Duration::from_secs(120)));
        assert_eq!(time("--time-limit 0"), None);
    }
}
