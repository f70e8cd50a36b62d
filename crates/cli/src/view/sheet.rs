//! `pushpeg sokoban render --sheet`: many levels in one picture.

use std::time::Duration;

use anyhow::{Context, ensure};
use picture::sheet::{self, Card};
use picture::{Credit, Format};
use pushpeg::store::atomic_file;
use pushpeg::{Limits, Metric, Outcome, Status, saved};

use super::args::Drawing;
use crate::exit::Exit;
use crate::output::{self, count};
use crate::sokoban::input::{Item, Shown};
use crate::sokoban::input_args::Inputs;
use crate::sokoban::measure;

/// Measures the levels, and draws them with their labels. An invalid one is reported and left out.
pub fn render(inputs: &Inputs, drawing: &Drawing, limits: Limits) -> anyhow::Result<Exit> {
    let extension = drawing.output.extension().unwrap_or_default().to_string_lossy();
    let (format, most) = Format::from_extension(&extension)
        .and_then(|format| Some((format, sheet::max_cards(format)?)))
        .context("the name of a sheet must end with .png, .svg or .html")?;
    let mut exit = Exit::Success;
    let mut items = Vec::new();
    for item in inputs.levels() {
        match item.and_then(|item| item.level().map(drop).map(|()| item)) {
            Ok(item) => items.push(item),
            Err(error) => {
                output::error(&error);
                exit = Exit::Error;
            }
        }
        ensure!(
            items.len() <= most,
            "a sheet in this format holds at most {most} levels: pick fewer with --level"
        );
    }
    ensure!(!items.is_empty(), "there is no level to draw");

    let mut look = picture::Options::default();
    (look.credit, look.width) = (credit(&items), drawing.width);
    let credit = look.credit.clone();
    let cards = measure::each(items, limits, move |item, limits| card(&item, &credit, limits))?;
    atomic_file::write(&drawing.output, |out| Ok(sheet::write(out, &cards, format, &look)?))?;
    Ok(exit)
}

/// What all the levels have in common.
fn credit(items: &[Item]) -> Credit {
    let shared = |field: fn(&Item) -> Option<&str>| {
        let first = field(items.first()?);
        first.filter(|_| items.iter().all(|item| field(item) == first)).map(str::to_owned)
    };
    let mut credit = Credit::default();
    let file = || shared(|item| std::path::Path::new(&*item.file).file_name()?.to_str());
    credit.title = shared(|item| item.header.title.as_deref())
        .or_else(file)
        .or_else(|| Some(count(items.len(), "level")));
    credit.author = shared(|item| item.entry.author.as_deref());
    credit
}

fn card(item: &Item, sheet: &Credit, limits: &Limits) -> anyhow::Result<Card> {
    let (entry, level) = (&item.entry, item.level()?);
    let mut labels = vec![match item.title() {
        title if title.is_empty() => format!("Level {}", item.number),
        title => format!("{}. {title}", item.number),
    }];
    if let (Some(author), None) = (&entry.author, &sheet.author) {
        labels.push(format!("by {}", output::sanitize(author)));
    }
    // Three searches share the level's time.
    let third = |limit: Option<Duration>| limit.map(|limit| limit / 3);
    let (time_limit, work_limit) = (third(limits.time_limit), third(limits.work_limit));
    let limits = &Limits { time_limit, work_limit, ..limits.clone() };
    let by_pushes = measure::shortest(entry, Metric::PushesMoves, limits)?;
    if by_pushes.status == Status::Unsolvable {
        labels.push("unsolvable".to_owned());
        return Ok(Card::new(level.clone(), labels));
    }
    // The second search starts from what the first has found.
    let mut entry = entry.clone();
    entry.solutions.extend(by_pushes.whole.as_ref().map(|found| found.to_saved(level)));
    let by_moves = measure::shortest(&entry, Metric::MovesPushes, limits)?;
    labels.extend(scores(&by_moves, &by_pushes));
    labels.extend(measure::difficulty(&entry, level, limits).ok().map(|rating| {
        format!("difficulty {}{}", if rating.is_estimate { "about " } else { "" }, rating.score)
    }));
    Ok(Card::new(level.clone(), labels))
}

/// The score of the best solution by moves and, if that is another, of the best by pushes. `≤`
/// marks a count that is the least known but is not proved.
fn scores(by_moves: &Outcome, by_pushes: &Outcome) -> Vec<String> {
    let found = [by_moves, by_pushes].map(|outcome| outcome.solution.as_ref());
    let best = |metric| found.into_iter().flatten().min_by_key(|it| saved::lengths(it, metric));
    let (Some(shortest), Some(lightest)) = (best(Metric::Moves), best(Metric::Pushes)) else {
        return vec!["not solved within the limits".to_owned()];
    };
    let show = |number: usize, least: usize, outcome: &Outcome, noun| {
        let is_open = number == least && outcome.lower_bound.flatten() != Some(number as u32);
        format!("{}{}", if is_open { "≤" } else { "" }, count(number, noun))
    };
    let mut scores = Vec::from([shortest, lightest].map(|solution| {
        let moves = show(solution.len(), shortest.len(), by_moves, "move");
        format!("{moves}, {}", show(solution.pushes(), lightest.pushes(), by_pushes, "push"))
    }));
    scores.dedup();
    scores
}
