//! `pushpeg sokoban render` on a level that is invalid or unsolvable.

use std::time::Duration;

use anyhow::anyhow;
use picture::Credit;
use pushpeg::saved;
use sokoban_search::{Options, explain, solve};

use super::args::Drawing;
use super::render::write;
use crate::exit::Exit;
use crate::output;
use crate::sokoban::input::{Item, Shown};

/// How long a picture of the start waits to learn that the level is unsolvable.
const GLANCE: Duration = Duration::from_secs(1);

/// Draws the start of a faulty level with its faults marked. Returns `None`, and draws nothing, if
/// no fault is found or the start is not what `drawing` asks for.
pub fn render(
    item: &Item,
    credit: Credit,
    drawing: &Drawing,
    options: Options,
    is_thorough: bool,
) -> anyhow::Result<Option<Exit>> {
    if drawing.format()?.max_moves().is_some() || !drawing.is_at_start() {
        anyhow::ensure!(!is_thorough, "--explain marks the start of a level, in a .png or .svg");
        return Ok(None);
    }
    let level = match item.level() {
        Ok(level) => level,
        Err(error) => {
            let draft = item.entry.level.as_ref().err().and_then(|error| error.draft());
            let Some(draft) = draft else { return Err(error) };
            write(&picture::sokoban::draft(&draft), credit, drawing)?;
            output::error(&anyhow!("{error}; the board is drawn as it stands"));
            return Ok(Some(Exit::Error));
        }
    };
    if saved::solutions(&item.entry, options.memory_limit).any(|saved| saved.moves.pushes() > 0) {
        return Ok(None);
    }
    let glance = Some(options.time_limit.map_or(GLANCE, |limit| limit.min(GLANCE)));
    let first = if is_thorough { options.clone() } else { options.clone().with_time_limit(glance) };
    let outcome = solve(level, &first)?;
    let Some(why) = explain(level, &outcome, &options) else {
        if is_thorough && let sokoban_search::Status::Limit(limit) = outcome.status {
            output::warn(format_args!("it is not known whether the level can be solved: {limit}"));
        }
        return Ok(None);
    };
    write(&picture::sokoban::marked(level, &why.culprits), credit, drawing)?;
    output::warn(format_args!("level {} is unsolvable, as marked: {why}", item.number));
    Ok(Some(Exit::Success))
}
