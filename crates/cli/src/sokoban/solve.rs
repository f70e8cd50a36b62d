//! `pushpeg sokoban solve`.

use anyhow::Context;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use sokoban_model::{Entry, Level, Moves, Position};
use sokoban_search::{Algorithm, Error, Metric, Options};

use super::batch::{self, Answer, Status, Style, Task};
use super::saved::{self, Solution};
use crate::exit::Exit;
use crate::moves_text;

/// The arguments of `solve`.
#[derive(clap::Args)]
pub struct Args {
    /// The search to run
    #[arg(long, value_name = "A", default_value = "auto",
        value_parser = PossibleValuesParser::new(Algorithm::ALL.iter().map(|a| a.name())).try_map(|name| name.parse::<Algorithm>()))]
    algorithm: Algorithm,
    /// Prove the solution best by this measure; a second measure breaks ties
    #[arg(long, value_name = "M",
        value_parser = PossibleValuesParser::new(Metric::ALL.iter().map(|m| m.name())).try_map(|name| name.parse::<Metric>()))]
    optimal: Option<Metric>,
    /// Solve on from the position after these moves
    #[arg(long, value_name = "LURD|@FILE")]
    after: Option<String>,
    /// Skip the levels already solved in the -o file
    #[arg(long, requires = "output")]
    resume: bool,
    #[command(flatten)]
    batch: batch::Args,
}

/// Solves the levels.
pub fn run(args: Args) -> anyhow::Result<Exit> {
    let after: Moves =
        moves_text::read(args.after.as_deref().unwrap_or_default())?.parse().context("--after")?;
    let mut options = args.batch.limits.options();
    (options.algorithm, options.optimal) = (args.algorithm, args.optimal);
    check(&options)?;
    let style = Style {
        json: args.batch.json,
        with_lower_bound: args.optimal.is_some(),
        with_before: false,
    };
    let resume = args.resume;
    let work = move |entry: &Entry, level: &Level, options: &Options| match resume
        .then(|| already_solved(entry, &after, options.optimal))
        .flatten()
    {
        Some(answer) => Ok(answer),
        None if after.is_empty() => sokoban_search::solve(level, options).map(Answer::from),
        None => solve_after(level, &after, options),
    };
    batch::run(
        args.batch,
        Task { options, style, with_earlier_output: resume, work: Box::new(work) },
    )
}

/// Refuses options that conflict once, before any file is touched, and not once for every level.
fn check(options: &Options) -> anyhow::Result<()> {
    if options.optimal.is_some() {
        sokoban_search::solve(&"####\n#@*#\n####".parse()?, options)?;
    }
    Ok(())
}

fn solve_after(level: &Level, after: &Moves, options: &Options) -> Result<Answer, Error> {
    let mut whole = match sokoban_model::replay(level, after.directions()) {
        Ok(played) => played.moves,
        Err(illegal) => {
            return Ok(Answer::failed(Status::Invalid, format!("--after is illegal at {illegal}")));
        }
    };
    let mut position = Position::new(level);
    whole
        .directions()
        .try_for_each(|direction| position.step(direction).map(drop))
        .map_err(|blocked| Error::Internal(blocked.to_string()))?;
    let mut answer = Answer::from(sokoban_search::solve(&position.to_level(), options)?);
    if answer.status == Status::Unsolvable {
        answer.message = answer.message.map(|message| format!("after the moves given, {message}"));
    }
    // What is best from here need not be best from the start, so no proof is saved.
    answer.to_save = answer.solution.as_ref().map(|rest| {
        whole.extend(rest.steps().iter().copied());
        Solution { moves: whole, proof: None }
    });
    Ok(answer)
}

/// The result that a saved solution gives, if one starts with `after` and has the proof wanted.
fn already_solved(entry: &Entry, after: &Moves, wanted: Option<Metric>) -> Option<Answer> {
    let usable = saved::solutions(entry).into_iter().filter_map(|Solution { moves, proof }| {
        let proof = proof.filter(|_| after.is_empty());
        let fits = moves.directions().take(after.len()).eq(after.directions())
            && wanted.is_none_or(|wanted| proof.is_some_and(|proof| implies(proof, wanted)));
        fits.then(|| Solution {
            moves: moves.steps()[after.len()..].iter().copied().collect(),
            proof,
        })
    });
    let Solution { moves, proof } = saved::shortest(usable, wanted.unwrap_or(Metric::Pushes))?;
    let length = |metric| {
        if matches!(metric, Metric::Moves | Metric::MovesPushes) {
            moves.len()
        } else {
            moves.pushes()
        }
    };
    let lower_bound = wanted.map(|metric| length(metric) as u32);
    Some(Answer {
        solution: Some(moves),
        optimal: wanted.or(proof),
        lower_bound,
        ..Answer::default()
    })
}

fn implies(proof: Metric, wanted: Metric) -> bool {
    proof == wanted
        || matches!(
            (proof, wanted),
            (Metric::PushesMoves, Metric::Pushes) | (Metric::MovesPushes, Metric::Moves)
        )
}
