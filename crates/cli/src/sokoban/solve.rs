//! `pushpeg sokoban solve`.

use anyhow::Context;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use sokoban_model::{Entry, Level, Moves, Notation, Position};
use sokoban_search::record::{Record, RecordStatus, Request};
use sokoban_search::{Algorithm, Metric, Options};

use super::batch::{self, Answer, Task};
use super::input_args::notation_parser;
use super::saved::{self, Solution};
use crate::exit::Exit;
use crate::moves_text;

/// The arguments of `solve`.
#[derive(clap::Args)]
pub struct Args {
    /// The search to run
    #[arg(long, value_name = "A", default_value = "auto",
        value_parser = PossibleValuesParser::new(Algorithm::ALL.iter().map(describe)).try_map(|name| name.parse::<Algorithm>()))]
    algorithm: Algorithm,
    /// Prove the solution best by this measure; a second measure breaks ties
    #[arg(long, value_name = "M",
        value_parser = PossibleValuesParser::new(Metric::ALL.iter().map(|m| m.name())).try_map(|name| name.parse::<Metric>()))]
    optimal: Option<Metric>,
    /// Solve on from the position after these moves
    #[arg(long, value_name = "MOVES|@FILE")]
    after: Option<String>,
    /// Also give each solution as that notation's users submit it
    #[arg(long, value_name = "N", value_parser = notation_parser())]
    actions: Option<Notation>,
    /// Skip the levels already solved in the -o file, and take untried ones first
    #[arg(long, requires = "output")]
    resume: bool,
    #[command(flatten)]
    batch: batch::Args,
}

fn describe(algorithm: &Algorithm) -> PossibleValue {
    PossibleValue::new(algorithm.name()).help(match algorithm {
        Algorithm::Auto => {
            "Several guided searches side by side: the quickest, and best for hard levels"
        }
        Algorithm::StepBfs => {
            "Breadth-first over the worker's steps: fewest moves, for small levels"
        }
        Algorithm::StepDfs => {
            "Depth-first over the worker's steps: any solution, often a very long one"
        }
        Algorithm::PushBfs => "Breadth-first over box pushes: fewest pushes, for small levels",
        Algorithm::PushDfs => "Depth-first over box pushes: any solution, often a long one",
        _ => "",
    })
}

/// Solves the levels.
pub fn run(args: Args) -> anyhow::Result<Exit> {
    let after = moves_text::read(args.after.as_deref().unwrap_or_default())?;
    let after = Moves::from_answer(&after).context("--after")?;
    let mut options = args.batch.options();
    (options.algorithm, options.optimal) = (args.algorithm, args.optimal);
    check(&options)?;
    let resumes = args.resume;
    let work = move |entry: &Entry, level: &Level, options: &Options| {
        let resumed = resumes.then(|| already_solved(entry, level, &after, options)).flatten();
        match resumed {
            Some(answer) => answer,
            None if after.is_empty() => solve(level, options),
            None => solve_after(level, &after, options),
        }
    };
    let (request, actions) = (Request::of(&options), args.actions);
    batch::run(args.batch, Task { options, request, actions, resumes, work: Box::new(work) })
}

/// Searches `level` from its start.
pub fn solve(level: &Level, options: &Options) -> Answer {
    Answer::of(sokoban_search::solve(level, options), |result| {
        Record::of_solve(result, level, options)
    })
}

/// Refuses options that conflict once, before any file is touched, and not once for every level.
fn check(options: &Options) -> anyhow::Result<()> {
    if options.optimal.is_some() {
        sokoban_search::solve(&"####\n#@*#\n####".parse()?, options)?;
    }
    Ok(())
}

fn solve_after(level: &Level, after: &Moves, options: &Options) -> Answer {
    let mut whole = match sokoban_model::replay(level, after.directions()) {
        Ok(played) => played.moves,
        Err(illegal) => {
            return Answer::failed(
                RecordStatus::Invalid,
                format!("--after is illegal at {illegal}"),
            );
        }
    };
    let mut position = Position::new(level);
    if let Err(blocked) = whole.directions().try_for_each(|way| position.step(way).map(drop)) {
        return Answer::failed(RecordStatus::Error, blocked);
    }
    let mut options = options.clone();
    options.require_push &= whole.pushes() == 0;
    let mut answer = solve(&position.to_level(), &options);
    if let (RecordStatus::Unsolvable, Some(message)) =
        (answer.record.status, &mut answer.record.message)
    {
        message.insert_str(0, "after the moves given, ");
    }
    // What is best from here need not be best from the start, so no proof is saved.
    answer.to_save = answer.record.solution.as_ref().map(|rest| {
        whole.extend(rest.steps().iter().copied());
        Solution { moves: whole, proofs: Vec::new() }
    });
    answer
}

/// The result that a saved solution gives, if one starts with `after` and has the proof wanted.
fn already_solved(
    entry: &Entry,
    level: &Level,
    after: &Moves,
    options: &Options,
) -> Option<Answer> {
    let wanted = options.optimal;
    // A proof is of the whole solution. If that pushes on a solved level, it assumes that it must.
    let proofs_hold = |solution: &Solution| {
        let needless_push = !options.require_push && solution.moves.pushes() > 0;
        after.is_empty() && !(needless_push && level.starts_solved())
    };
    let usable = saved::solutions(entry, options.memory_limit).filter(|solution| {
        let has = |wanted| solution.proofs.iter().any(|&proof| implies(proof, wanted));
        solution.moves.directions().take(after.len()).eq(after.directions())
            && (solution.moves.pushes() > 0 || !options.require_push)
            && wanted.is_none_or(|wanted| proofs_hold(solution) && has(wanted))
    });
    let whole = saved::shortest(usable, wanted.unwrap_or(Metric::Pushes))?;
    let rest: Moves = whole.moves.steps()[after.len()..].iter().copied().collect();
    let mut record = Record::default();
    record.optimal = wanted.or(whole.proofs.first().copied().filter(|_| proofs_hold(&whole)));
    record.lower_bound = wanted.map(|metric| saved::lengths(&rest, metric).0 as u32);
    record.solution = Some(rest);
    Some(Answer { record, to_save: Some(whole), is_resumed: true, ..Answer::default() })
}

fn implies(proof: Metric, wanted: Metric) -> bool {
    proof == wanted
        || matches!(
            (proof, wanted),
            (Metric::PushesMoves, Metric::Pushes) | (Metric::MovesPushes, Metric::Moves)
        )
}
