//! A round as a picture in a file.

use anyhow::{anyhow, bail};
use picture::{Credit, Options, Scene};
use pushpeg::store::atomic_file;

use super::args::Drawing;
use super::game::Game;
use super::round::{Round, Script};
use crate::exit::Exit;
use crate::output;

/// Draws a round. Moves that fall short are drawn as far as they go, and reported.
/// `has_given_moves` says whether they came from `--solution`.
pub fn render<G: Game>(
    round: Round<G>,
    drawing: &Drawing,
    has_given_moves: bool,
) -> anyhow::Result<Exit> {
    let format = drawing.format()?;
    let is_still = format.max_moves().is_none();
    let at_start = is_still && drawing.is_at_start();
    let Script { moves, setback, warning } =
        if at_start { Ok(Vec::new()).into() } else { round.find_script() };

    let Round { title, credit, mut game, .. } = round;
    warning.iter().for_each(|warning| output::warn(format_args!("{title}: {warning}")));
    if !moves.is_empty() || setback.is_none() {
        let mut shown = moves.as_slice();
        if is_still {
            let made = drawing.step_within(moves.len().into())?;
            moves[..usize::try_from(made)?].iter().for_each(|&step| game.make(step));
            shown = &[];
        }
        drawing.check_length(shown.len().into())?;
        let mut scene = game.scene(shown)?;
        if setback.is_some() {
            scene.mark_unsolved();
        }
        write(&scene, credit, drawing)?;
    }
    if let Some(setback) = setback {
        output::error(&anyhow!("{title}: {}", setback.message));
        return Ok(setback.exit);
    }
    if is_still && has_given_moves && drawing.at.is_none() {
        output::warn("drew the start; --at end draws the position after the moves");
    } else if let Some(caveat) = game.caveat(&moves).filter(|_| !at_start) {
        output::warn(format_args!("{title}: {caveat}"));
    }
    Ok(Exit::Success)
}

/// Writes the file that `drawing` names.
pub fn write(scene: &Scene, credit: Credit, drawing: &Drawing) -> anyhow::Result<()> {
    let (format, mut options) = (drawing.format()?, Options::default());
    (options.credit, options.width) = (credit, drawing.width);
    options.speed = drawing.speed.asked();
    atomic_file::write(&drawing.output, |out| match picture::write(out, scene, format, &options) {
        Err(error @ picture::Error::TooLarge { .. }) => bail!("{error}: give a smaller --width"),
        written => Ok(written?),
    })
}
