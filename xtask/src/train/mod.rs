//! `cargo xtask train`: fits the policy, in rounds.
//!
//! A round searches each level that is still unsolved, with twice the work of the round before, and keeps
//! the `journal` of what it finds. Then it `fit`s the networks to all the lessons so far, and the next
//! round searches with those. A run that is stopped goes on from its journal and its last weights.

mod fit;
mod journal;
mod network;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use journal::{Journal, Search};
use network::Weights;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rayon::prelude::*;
use sokoban_search::Options;
use sokoban_search::training::{Lesson, Network, Stage, adopt, lessons};

use crate::bench::cases::{self, Case};
use crate::paths;
use crate::table::{Table, or_blank};

/// One level in so many is searched, but never trained on.
const HELD_OUT: usize = 20;

/// The levels that are searched side by side, and then written down in order.
const CHUNK: usize = 64;

/// The file of each network, whether it pulls, and what it chooses.
const FILES: [(&str, (bool, Stage)); 4] = [
    ("push-boxes.bin", (false, Stage::Boxes)),
    ("push-moves.bin", (false, Stage::Moves)),
    ("pull-boxes.bin", (true, Stage::Boxes)),
    ("pull-moves.bin", (true, Stage::Moves)),
];

/// What to train on, and for how long.
#[derive(clap::Args)]
pub struct Args {
    /// The levels. Leave out any that the solver is to be measured on
    corpus: PathBuf,
    /// The rounds of searching and fitting
    #[arg(long, value_name = "N", default_value = "3")]
    rounds: u16,
    /// The work for each level in the first round, in billions of units
    #[arg(long, value_name = "WORK", default_value = "0.1")]
    work: f64,
    /// The steps of the optimizer for each network in a round
    #[arg(long, value_name = "N", default_value = "5000")]
    steps: usize,
    /// Seeds the searches and the fits
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u16,
    /// Fit from random weights, not from the crate's. A change of inputs or widths needs this
    #[arg(long)]
    fresh: bool,
    /// Where the journal and each round's weights are kept [default: target/train]
    #[arg(long, value_name = "DIR")]
    run: Option<PathBuf>,
}

/// Trains, and puts the last round's weights in the crate.
pub fn run(args: &Args) -> Result<()> {
    let policy = paths::workspace().join("crates/sokoban-search/src/policy/weights");
    let folder = args.run.clone().unwrap_or_else(|| paths::target().join("train"));
    fs::create_dir_all(&folder)?;
    let (cases, mut journal) =
        (cases::read(&args.corpus)?, Journal::open(&folder.join("journal.jsonl"))?);
    let mut latest = (!args.fresh).then(|| policy.clone());
    let mut table = Table::new(&["Round", "Network"], &["Solved", "Held out", "Bits", "First"]);
    for round in 1..=args.rounds {
        search(&cases, &mut journal, round, args)?;
        let weights = folder.join(format!("round-{round}"));
        if !weights.exists() {
            fit_all(&journal, round, (latest.as_deref(), &weights), args)?;
        }
        let solved =
            |held_out| searches(&journal, round, held_out).filter(|search| search.is_solved());
        let unseen = Vec::from_iter(solved(true).flat_map(|search| &search.lessons));
        let networks = FILES.map(|(file, role)| -> Result<Network> {
            let network = Network::new(&fs::read(weights.join(file))?);
            let result = fit::test(&network, &unseen, role);
            let mut row = vec![round.to_string(), file.to_owned()];
            row.extend([false, true].map(|held_out| solved(held_out).count().to_string()));
            row.push(or_blank(result, |(bits, _)| format!("{bits:.2}")));
            row.push(or_blank(result, |(_, firsts)| format!("{:.0}%", 100.0 * firsts)));
            table.row(row);
            Ok(network)
        });
        let [push_boxes, push_moves, pull_boxes, pull_moves] = networks;
        adopt([[push_boxes?, push_moves?], [pull_boxes?, pull_moves?]]);
        latest = Some(weights);
    }
    print!("{table}");
    if let Some(latest) = latest.filter(|latest| *latest != policy) {
        FILES
            .iter()
            .try_for_each(|(file, _)| fs::copy(latest.join(file), policy.join(file)).map(drop))?;
    }
    Ok(())
}

/// The searches up to a round, of the levels that are `held_out` or of the others.
fn searches(journal: &Journal, round: u16, held_out: bool) -> impl Iterator<Item = &Search> {
    let is_wanted = move |search: &&Search| {
        search.round <= round && (search.level.is_multiple_of(HELD_OUT)) == held_out
    };
    journal.searches.iter().filter(is_wanted)
}

/// Searches the levels that are neither solved nor yet tried in this round.
fn search(cases: &[Case], journal: &mut Journal, round: u16, args: &Args) -> Result<()> {
    let is_done = |search: &&Search| search.round == round || search.is_solved();
    let done: HashSet<_> =
        journal.searches.iter().filter(is_done).map(|search| search.level).collect();
    let left = Vec::from_iter(cases.iter().filter(|case| !done.contains(&case.number)));
    let work = args.work * 1e9 * 2f64.powi(i32::from(round) - 1);
    let options = Options::default().with_time_limit(None).with_work_limit(work as u64);
    eprintln!("Round {round}: searching {} levels", left.len());
    for chunk in left.chunks(CHUNK) {
        let search = |case: &&Case| {
            let lessons = lessons(&case.level, &options, args.seed.wrapping_add(round));
            Search { level: case.number, round, lessons }
        };
        let found: Vec<_> = chunk.par_iter().map(search).collect();
        found.into_iter().try_for_each(|search| journal.add(search))?;
    }
    Ok(())
}

/// Fits the networks, from the weights in one folder or else from random ones, into another folder.
fn fit_all(
    journal: &Journal,
    round: u16,
    (from, to): (Option<&Path>, &Path),
    args: &Args,
) -> Result<()> {
    let lessons: Vec<&Lesson> =
        searches(journal, round, false).flat_map(|search| &search.lessons).collect();
    ensure!(!lessons.is_empty(), "the searches found nothing to learn from");
    eprintln!("Round {round}: fitting to {} lessons", lessons.len());
    // The folder gets its name only when it is whole.
    let partial = to.with_extension("partial");
    fs::create_dir_all(&partial)?;
    FILES.par_iter().enumerate().try_for_each(|(index, &(file, role))| -> Result<()> {
        let seed = u64::from(args.seed) << 32 | u64::from(round) << 2 | index as u64;
        let weights = match from {
            Some(folder) => Weights::from_bytes(role.1, &fs::read(folder.join(file))?)?,
            None => Weights::random(role.1, &mut Xoshiro256PlusPlus::seed_from_u64(!seed))?,
        };
        fit::fit(&weights, &lessons, role, args.steps, seed)?;
        Ok(fs::write(partial.join(file), weights.to_bytes()?)?)
    })?;
    Ok(fs::rename(partial, to)?)
}
