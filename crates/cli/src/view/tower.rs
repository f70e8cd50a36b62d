//! `pushpeg hanoi replay`, `play` and `render`.

use anyhow::{bail, ensure};
use hanoi::{BigUint, Move, Puzzle, State, Status};

use super::args::{Drawing, Speed};
use super::game::{Deck, Game, Round, Script, Setback, Tower};
use super::render::render as draw;
use super::{has_screen, plain, tui};
use crate::exit::Exit;
use crate::hanoi::{PuzzleArgs, exit_for};
use crate::moves_text;

/// The most moves to print as plain frames, each of which may take a kilobyte or more.
const MAX_PLAIN_MOVES: usize = 1 << 16;

/// The viewing commands of `pushpeg hanoi`.
#[derive(clap::Subcommand)]
pub enum Command {
    /// Watch the solution in the terminal
    Replay {
        #[command(flatten)]
        given: Given,
        #[command(flatten)]
        speed: Speed,
        #[command(flatten)]
        puzzle: PuzzleArgs,
    },
    /// Play in the terminal, with hints
    Play {
        #[command(flatten)]
        speed: Speed,
        #[command(flatten)]
        puzzle: PuzzleArgs,
    },
    /// Draw a position as .png or .svg, or the solution as .gif or .html
    Render {
        #[command(flatten)]
        drawing: Drawing,
        #[command(flatten)]
        given: Given,
        #[command(flatten)]
        puzzle: PuzzleArgs,
    },
}

/// Moves to show in place of the solution.
#[derive(clap::Args)]
pub struct Given {
    /// The moves to show, as verify reads them, or a file that holds them [default: the solution]
    #[arg(long, value_name = "MOVES|@FILE")]
    solution: Option<String>,
}

impl Given {
    fn read(&self, puzzle: &Puzzle) -> anyhow::Result<Option<Script<Move>>> {
        let Some(argument) = &self.solution else {
            return Ok(None);
        };
        let (moves, verdict) = puzzle.read_moves(moves_text::read(argument)?.as_bytes(), None)?;
        match verdict.message {
            Some(message) if verdict.status == Status::Malformed => bail!("--solution: {message}"),
            message => {
                let setback =
                    message.map(|message| Setback::new(exit_for(verdict.status), message));
                Ok(Some(Script { moves, setback }))
            }
        }
    }
}

/// Runs one viewing command.
pub fn run(command: Command) -> anyhow::Result<Exit> {
    match command {
        Command::Replay { given, speed, puzzle } => replay(drawable(&puzzle)?, &given, &speed),
        Command::Play { speed, puzzle } => {
            super::play(towers(drawable(&puzzle)?, |_| true), &speed)
        }
        Command::Render { drawing, given, puzzle } => render(drawable(&puzzle)?, &given, drawing),
    }
}

fn drawable(args: &PuzzleArgs) -> anyhow::Result<Puzzle> {
    let puzzle = args.resolve()?;
    ensure!(puzzle.discs() <= Tower::MAX_DISCS, picture::Error::TooManyDiscs(puzzle.discs()));
    Ok(puzzle)
}

fn round(puzzle: Puzzle, script: Option<Script<Move>>) -> Round<Tower> {
    let game = Tower::new(puzzle);
    Round::new(game.title(), game, script)
}

fn single(puzzle: Puzzle, script: Option<Script<Move>>) -> Deck<Tower> {
    Deck { len: 1, first: 0, load: Box::new(move |_| round(puzzle.clone(), script.clone())) }
}

/// A deck in which the next level has one more disc, if the puzzle goes from tower to tower.
fn towers(puzzle: Puzzle, fits: impl Fn(&Puzzle) -> bool) -> Deck<Tower> {
    let Some((from, to)) = puzzle.start().tower_peg().zip(puzzle.goal().tower_peg()) else {
        return single(puzzle, None);
    };
    let with_discs =
        |discs| Puzzle::new(puzzle.rules(), State::tower(discs, from)?, State::tower(discs, to)?);
    let levels: Vec<_> = (1..=Tower::MAX_DISCS).flat_map(with_discs).take_while(fits).collect();
    Deck {
        len: levels.len(),
        first: puzzle.discs() - 1,
        load: Box::new(move |index| round(levels[index].clone(), None)),
    }
}

fn replay(puzzle: Puzzle, given: &Given, speed: &Speed) -> anyhow::Result<Exit> {
    let script = given.read(&puzzle)?;
    let most = BigUint::from(if has_screen() { Tower::MAX_MOVES } else { MAX_PLAIN_MOVES });
    if script.is_none() {
        let moves = puzzle.solve()?.count().clone();
        ensure!(moves <= most, "{moves} moves are too many to replay: the most is {most}");
    }
    if !has_screen() {
        return Ok(plain::print([round(puzzle, script)].into_iter())?);
    }
    let deck = match script {
        Some(_) => single(puzzle, script),
        None => {
            towers(puzzle, |level| level.solve().is_ok_and(|solution| *solution.count() <= most))
        }
    };
    tui::replay(deck, speed.or(Tower::SPEED))
}

fn render(puzzle: Puzzle, given: &Given, mut drawing: Drawing) -> anyhow::Result<Exit> {
    let is_still = drawing.format()?.max_moves().is_none();
    let script = given.read(&puzzle)?;
    if script.is_some() || (is_still && drawing.is_at_start()) {
        return draw(round(puzzle, script), &drawing, given.solution.is_some());
    }
    let solution = puzzle.solve()?;
    drawing.check_length(solution.count().clone())?;
    let mut round = round(puzzle, None);
    if is_still {
        // Jumping there keeps even the last position of 64 discs within reach.
        let state = solution.state_after(drawing.step_within(solution.count().clone())?)?;
        let puzzle = &round.game.puzzle;
        round.game = Tower::new(Puzzle::new(puzzle.rules(), state, puzzle.goal().clone())?);
        drawing.at = None;
    }
    draw(round, &drawing, false)
}
