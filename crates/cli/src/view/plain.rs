//! A replay as plain frames, for output that is not a terminal.

use std::io::{self, BufWriter, Write};

use super::game::{Game, tally};
use super::round::Round;
use crate::exit::Exit;
use crate::output;

/// Prints the start of each round, and the position after every move.
pub fn print<G: Game>(rounds: impl Iterator<Item = Round<G>>) -> io::Result<Exit> {
    let mut out = BufWriter::new(io::stdout().lock());
    let mut exit = Exit::Success;
    for (index, round) in rounds.enumerate() {
        let script = round.find_script();
        let Round { title, mut game, .. } = round;
        script.warning.iter().for_each(|warning| output::warn(format_args!("{title}: {warning}")));
        let gap = if index == 0 { "" } else { "\n" };
        writeln!(out, "{gap}{title}\n\nStart\n{}", game.plain())?;
        for (made, &step) in script.moves.iter().enumerate() {
            game.make(step);
            let (number, total) = (made + 1, script.moves.len());
            writeln!(out, "\nMove {number} of {total}: {}\n{}", G::describe(step), game.plain())?;
            if let Some(aside) = game.aside(number) {
                writeln!(out, "{}:\n  {}", aside.heading, aside.lines.join("\n  "))?;
            }
        }
        if script.setback.is_none() {
            writeln!(out, "\nSolved in {}.", tally::<G>(&script.moves))?;
        }
        out.flush()?;
        if let Some(setback) = script.setback {
            output::error(&anyhow::anyhow!("{title}: {}", setback.message));
            exit = exit.max(setback.exit);
        } else if let Some(caveat) = game.caveat(&script.moves) {
            output::warn(format_args!("{title}: {caveat}"));
        }
    }
    Ok(exit)
}
