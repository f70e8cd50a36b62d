//! `pushpeg sokoban render --sheet`: many levels in one picture.

use anyhow::{Context, ensure};
use picture::sheet::{self, Card};
use picture::{Credit, Format};
use sokoban_search::{Metric, Options};

use super::args::Drawing;
use crate::atomic_file;
use crate::exit::Exit;
use crate::output::{self, count};
use crate::sokoban::args::Inputs;
use crate::sokoban::input::{Item, Levels};
use crate::sokoban::measure::{self, Length};

/// Measures the levels, and draws them with their labels. An invalid one is reported and left out.
pub fn render(inputs: &Inputs, drawing: &Drawing, options: &Options) -> anyhow::Result<Exit> {
    let extension = drawing.output.extension().unwrap_or_default().to_string_lossy();
    let (format, most) = Format::from_extension(&extension)
        .and_then(|format| Some((format, sheet::max_cards(format)?)))
        .context("the name of a sheet must end with .png, .svg or .html")?;
    let mut exit = Exit::Success;
    let mut items = Vec::new();
    for item in Levels::open(inputs) {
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
    let cards = measure::each(&items, options, |item, options| card(item, &look.credit, options))?;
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
    credit.title = shared(|item| item.collection.as_deref())
        .or_else(file)
        .or_else(|| Some(count(items.len(), "level")));
    credit.author = shared(|item| item.entry.author.as_deref());
    credit
}

fn card(item: &Item, sheet: &Credit, options: &Options) -> anyhow::Result<Card> {
    let (entry, level) = (&item.entry, item.level()?);
    let mut labels = vec![match item.title() {
        title if title.is_empty() => format!("Level {}", item.number),
        title => format!("{}. {title}", item.number),
    }];
    if let (Some(author), None) = (&entry.author, &sheet.author) {
        labels.push(format!("by {}", output::sanitize(author)));
    }
    // Three searches share the level's time.
    let options = &options.clone().with_time_limit(options.time_limit.map(|limit| limit / 3));
    let pushes = measure::length(entry, level, Metric::Pushes, options)?;
    if pushes == Length::Unsolvable {
        labels.push("unsolvable".to_owned());
        return Ok(Card::new(level.clone(), labels));
    }
    let moves = measure::length(entry, level, Metric::Moves, options)?;
    let lengths = [(moves, "move"), (pushes, "push")].map(|(length, unit)| match length {
        Length::Proved(length) => Some(count(length, unit)),
        Length::AtMost(length) => Some(format!("≤{}", count(length, unit))),
        Length::Unknown | Length::Unsolvable => None,
    });
    labels.push(match Vec::from_iter(lengths.into_iter().flatten()) {
        known if known.is_empty() => "not solved within the limits".to_owned(),
        known => known.join(", "),
    });
    labels.extend(measure::difficulty(entry, level, options).ok().map(|rating| {
        format!("difficulty {}{}", if rating.is_estimate { "about " } else { "" }, rating.score)
    }));
    Ok(Card::new(level.clone(), labels))
}
