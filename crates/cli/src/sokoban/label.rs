//! `pushpeg sokoban label`.

use std::io::{self, Write};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use grade::Label;
use serde::Serialize;
use sokoban_search::Metric;

use super::args::Limits;
use super::input::{Item, Origin, Shown};
use super::input_args::Inputs;
use crate::exit::Exit;
use crate::in_order;
use crate::output::{self, count, paint};

/// The arguments of `label`.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// What the distances count
    #[arg(long, value_name = "M", default_value = "moves",
        value_parser = PossibleValuesParser::new(["moves", "pushes"]).try_map(|name| name.parse::<Metric>()))]
    metric: Metric,
    /// Also label the states up to K moves off the solution
    #[arg(long, value_name = "K", default_value_t = 0)]
    radius: u32,
    /// Print one JSON object per state
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Serialize)]
struct Record<'a> {
    #[serde(flatten)]
    origin: Origin<'a>,
    #[serde(flatten)]
    label: &'a Label,
}

/// Labels the levels, in order.
pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let Args { metric, radius, json, .. } = *args;
    let whole = args.limits.options();
    let (oracle, options) = super::grade::share(&whole);
    let work = move |item: anyhow::Result<Item>| {
        let item = item?;
        let labels = grade::label(item.level()?, metric, radius, &oracle, &options);
        anyhow::Ok((item, labels))
    };
    let mut exit = Exit::Success;
    in_order::map(args.inputs.levels(), whole.threads, work, |result| {
        exit = exit.max(match result {
            Ok((item, Ok(labels))) => {
                let mut out = io::BufWriter::new(io::stdout().lock());
                for label in &labels {
                    let text = match json {
                        true => output::json_line(&Record { origin: item.origin(), label }),
                        false => describe(&item, label, metric),
                    };
                    out.write_all(text.as_bytes())?;
                }
                out.flush()?;
                if labels[0].distance.is_some() { Exit::Success } else { Exit::No }
            }
            Ok((item, Err(limit))) => {
                output::warn(format_args!(
                    "{}: level {} has no labels: {limit}",
                    item.file, item.number
                ));
                Exit::Limit
            }
            Err(error) => {
                output::error(&error);
                Exit::Error
            }
        });
        Ok(())
    })?;
    Ok(exit)
}

fn describe(item: &Item, label: &Label, metric: Metric) -> String {
    let noun = if metric == Metric::Moves { "move" } else { "push" };
    let truth = match label.distance {
        None => paint(Exit::No, "dead"),
        Some(0) => paint(Exit::Success, "solved"),
        Some(left) => format!("{} left; best: {}", count(left as usize, noun), label.best),
    };
    let rows: String =
        label.board.to_string().lines().map(|row| format!("      {row}\n")).collect();
    format!("{}  {truth}\n{rows}\n", item.label())
}
