//! `pushpeg hanoi replay`, `play` and `render`.

use anyhow::{bail, ensure};
use hanoi::trace::Trace;
use hanoi::{Error, Method, Move, Puzzle, SearchOptions, State, Status};

use super::args::{Drawing, Speed};
use super::game::{Game, Setback, Tower};
use super::render::render as draw;
use super::round::{Deck, Round, Script};
use super::session::{self, has_screen};
use super::{plain, saves, tui};
use crate::exit::Exit;
use crate::hanoi::{METHODS, PuzzleArgs, SearchArgs, exit_for, one_of, refusal_as_limit, with_bar};
use crate::moves_text;

/// The most moves to print as plain frames, each of which may take a kilobyte or more.
const MAX_PLAIN_MOVES: usize = 1 << 16;

/// The viewing commands of `pushpeg hanoi`.
#[derive(clap::Subcommand)]
pub enum Command {
    /// Watch the solution in the terminal
    Replay {
        /// Show beside each move the calls under way, the task stack, or the rule that fired
        #[arg(long, conflicts_with = "solution", value_parser = one_of(METHODS, Method::name))]
        method: Option<Method>,
        #[command(flatten)]
        given: Given,
        #[command(flatten)]
        speed: Speed,
        #[command(flatten)]
        puzzle: PuzzleArgs,
        #[command(flatten)]
        search: SearchArgs,
    },
    /// Play in the terminal, with hints
    Play {
        #[command(flatten)]
        speed: Speed,
        #[command(flatten)]
        saving: saves::Args,
        #[command(flatten)]
        puzzle: PuzzleArgs,
        #[command(flatten)]
        search: SearchArgs,
    },
    /// Draw a position as .png or .svg, or the solution as .gif or .html
    Render {
        #[command(flatten)]
        drawing: Drawing,
        #[command(flatten)]
        given: Given,
        #[command(flatten)]
        puzzle: PuzzleArgs,
        #[command(flatten)]
        search: SearchArgs,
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
                Ok(Some(Script { moves, setback, warning: None }))
            }
        }
    }
}

/// Runs one viewing command.
pub fn run(command: Command) -> anyhow::Result<Exit> {
    refusal_as_limit(dispatch(command))
}

fn dispatch(command: Command) -> anyhow::Result<Exit> {
    match command {
        Command::Replay { method, given, speed, puzzle, search } => {
            replay(drawable(&puzzle)?, Terms { options: search.needed()?, method }, &given, &speed)
        }
        Command::Play { speed, saving, puzzle, search } => {
            let terms = Terms { options: search.optional()?, method: None };
            session::play(towers(drawable(&puzzle)?, terms, |_| true), false, &speed, &saving)
        }
        Command::Render { drawing, given, puzzle, search } => {
            let terms = Terms { options: search.needed()?, method: None };
            render(drawable(&puzzle)?, &terms, &given, drawing)
        }
    }
}

fn drawable(args: &PuzzleArgs) -> anyhow::Result<Puzzle> {
    let puzzle = args.resolve()?;
    ensure!(puzzle.discs() <= Tower::MAX_DISCS, picture::Error::TooManyDiscs(puzzle.discs()));
    Ok(puzzle)
}

/// What holds for every puzzle shown.
#[derive(Clone)]
struct Terms {
    options: SearchOptions,
    /// The method whose reasons are shown beside the moves.
    method: Option<Method>,
}

impl Terms {
    fn round(&self, puzzle: Puzzle, script: Option<Script<Move>>) -> Round<Tower> {
        let mut game = Tower::new(puzzle, self.options.clone());
        game.trace = self.method.and_then(|method| Trace::new(&game.puzzle, method).ok());
        let method = self.method.map(|method| format!(", by the {method} method"));
        Round::new(game.title() + &method.unwrap_or_default(), game, script)
    }

    fn solve(&self, puzzle: &Puzzle) -> Result<hanoi::Solution, Error> {
        with_bar(self.options.clone(), |options| puzzle.solve_with(options))
    }

    /// Refuses a puzzle that is too large to search or has more than `most` moves, without a search.
    fn check_length(&self, puzzle: &Puzzle, most: usize) -> anyhow::Result<()> {
        let limit = self.options.memory_limit as u64;
        match puzzle.count(&SearchOptions::default().with_memory_limit(0)) {
            Ok(moves) if moves > most.into() => {
                bail!("{moves} moves are too many to replay: the most is {most}")
            }
            Err(Error::TooLarge { needed, .. }) if needed > limit => {
                Err(Error::TooLarge { needed, limit }.into())
            }
            // Whatever can be searched has a solution of some thousands of moves at most.
            _ => Ok(()),
        }
    }
}

fn single(puzzle: Puzzle, terms: Terms, script: Option<Script<Move>>) -> Deck<Tower> {
    Deck { len: 1, first: 0, load: Box::new(move |_| terms.round(puzzle.clone(), script.clone())) }
}

/// A deck in which the next level has one more disc, if the puzzle goes from tower to tower.
fn towers(puzzle: Puzzle, terms: Terms, fits: impl Fn(&Puzzle) -> bool) -> Deck<Tower> {
    let Some((from, to)) = puzzle.start().tower_peg().zip(puzzle.goal().tower_peg()) else {
        return single(puzzle, terms, None);
    };
    let with_discs =
        |discs| Puzzle::new(puzzle.rules(), State::tower(discs, from)?, State::tower(discs, to)?);
    let levels: Vec<_> = (1..=Tower::MAX_DISCS).flat_map(with_discs).take_while(fits).collect();
    Deck {
        len: levels.len(),
        first: puzzle.discs() - 1,
        load: Box::new(move |index| terms.round(levels[index].clone(), None)),
    }
}

fn replay(puzzle: Puzzle, terms: Terms, given: &Given, speed: &Speed) -> anyhow::Result<Exit> {
    if let Some(method) = terms.method {
        Trace::new(&puzzle, method)?;
    }
    let script = given.read(&puzzle)?;
    let most = if has_screen() { Tower::MAX_MOVES } else { MAX_PLAIN_MOVES };
    if script.is_none() {
        terms.check_length(&puzzle, most)?;
    }
    if !has_screen() {
        let script = match script {
            Some(script) => script,
            None => Ok(terms.solve(&puzzle)?.moves().collect()).into(),
        };
        return Ok(plain::print([terms.round(puzzle, Some(script))].into_iter())?);
    }
    let deck = match script {
        Some(_) => single(puzzle, terms, script),
        None => towers(puzzle, terms.clone(), |level| terms.check_length(level, most).is_ok()),
    };
    tui::replay(deck, speed.or(Tower::SPEED))
}

fn render(
    puzzle: Puzzle,
    terms: &Terms,
    given: &Given,
    mut drawing: Drawing,
) -> anyhow::Result<Exit> {
    let is_still = drawing.format()?.max_moves().is_none();
    let script = given.read(&puzzle)?;
    if script.is_some() || (is_still && drawing.is_at_start()) {
        return draw(terms.round(puzzle, script), &drawing, given.solution.is_some());
    }
    let solution = terms.solve(&puzzle)?;
    drawing.check_length(solution.count().clone())?;
    if !is_still {
        let script = Ok(solution.moves().collect()).into();
        return draw(terms.round(puzzle, Some(script)), &drawing, false);
    }
    // Jumping there keeps even the last position of 64 discs within reach.
    let state = solution.state_after(drawing.step_within(solution.count().clone())?)?;
    let rest = Puzzle::new(puzzle.rules(), state, puzzle.goal().clone())?;
    let round =
        Round { game: Tower::new(rest, terms.options.clone()), ..terms.round(puzzle, None) };
    drawing.at = None;
    draw(round, &drawing, false)
}
