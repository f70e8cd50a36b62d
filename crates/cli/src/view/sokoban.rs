//! `pushpeg sokoban replay`, `play` and `render`.

use anyhow::{Context, ensure};
use sokoban_model::{Level, Moves, Step, replay};
use sokoban_search::{Metric, Options};

use super::args::{Drawing, Speed};
use super::game::{Deck, Game, Round, Script, Setback, Sokoban};
use super::{has_screen, plain, tui};
use crate::exit::Exit;
use crate::sokoban::args::{Inputs, Limits};
use crate::sokoban::input::{Item, Levels};
use crate::sokoban::saved;
use crate::{memory, moves_text, output};

/// The viewing commands of `pushpeg sokoban`.
#[derive(clap::Subcommand)]
pub enum Command {
    /// Watch solutions in the terminal
    Replay {
        #[command(flatten)]
        given: Given,
        #[command(flatten)]
        speed: Speed,
        #[command(flatten)]
        input: Input,
    },
    /// Play in the terminal, with hints
    Play {
        #[command(flatten)]
        speed: Speed,
        #[command(flatten)]
        input: Input,
    },
    /// Draw a position as .png or .svg, or a solution as .gif or .html
    Render {
        #[command(flatten)]
        drawing: Drawing,
        #[command(flatten)]
        given: Given,
        #[command(flatten)]
        input: Input,
    },
}

/// Which levels to show, and how hard to search them.
#[derive(clap::Args)]
pub struct Input {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    limits: Limits,
}

/// Moves to show in place of a solution.
#[derive(clap::Args)]
pub struct Given {
    /// The moves to show, or a file that holds them [default: a saved solution, or else a search]
    #[arg(long, value_name = "LURD|@FILE")]
    solution: Option<String>,
}

impl Given {
    fn read(&self) -> anyhow::Result<Option<Moves>> {
        let parse = |argument: &str| moves_text::read(argument)?.parse().context("--solution");
        self.solution.as_deref().map(parse).transpose()
    }
}

impl Input {
    /// The valid levels. What is wrong with the others is reported, and raises `exit`.
    fn valid<'a>(&self, exit: &'a mut Exit) -> impl Iterator<Item = Stage> + use<'a> {
        Levels::open(&self.inputs).filter_map(|item| {
            let stage = item.and_then(Stage::new).inspect_err(output::error);
            stage.inspect_err(|_| *exit = Exit::Error).ok()
        })
    }

    /// The one level to draw: the one picked, or else the first.
    fn one(&self) -> anyhow::Result<Stage> {
        let mut levels = Levels::open(&self.inputs);
        let stage = Stage::new(levels.next().context("there is no level to draw")??)?;
        if levels.next().transpose()?.is_some() {
            ensure!(
                self.inputs.level.is_none(),
                "render draws one level: pick just one, from one file"
            );
            output::warn("drawing the first level; --level picks another");
        }
        Ok(stage)
    }
}

/// Runs one viewing command.
pub fn run(command: Command) -> anyhow::Result<Exit> {
    memory::return_large_blocks();
    let mut unreadable = Exit::Success;
    let exit = match command {
        Command::Replay { given, speed, input } => {
            let (given, options) = (given.read()?, input.limits.options());
            let stages = input.valid(&mut unreadable);
            if !has_screen() {
                plain::print(stages.map(|stage| stage.round(given.as_ref(), &options)))?
            } else if let Some(deck) = deck(stages.collect(), given, options) {
                tui::replay(deck, speed.or(Sokoban::SPEED))?
            } else {
                Exit::Error
            }
        }
        Command::Play { speed, input } => {
            let deck = deck(input.valid(&mut unreadable).collect(), None, input.limits.options());
            super::play(deck.context("there is no level to play")?, &speed)?
        }
        Command::Render { drawing, given, input } => {
            drawing.format()?;
            super::render(
                input.one()?.round(given.read()?.as_ref(), &input.limits.options()),
                &drawing,
            )?
        }
    };
    Ok(exit.max(unreadable))
}

fn deck(stages: Vec<Stage>, given: Option<Moves>, options: Options) -> Option<Deck<Sokoban>> {
    (!stages.is_empty()).then(|| Deck {
        len: stages.len(),
        first: 0,
        load: Box::new(move |index| stages[index].round(given.as_ref(), &options)),
    })
}

/// A level that is known to be valid.
struct Stage {
    level: Level,
    item: Item,
}

impl Stage {
    fn new(item: Item) -> anyhow::Result<Stage> {
        Ok(Stage { level: item.level()?.clone(), item })
    }

    fn round(&self, given: Option<&Moves>, options: &Options) -> Round<Sokoban> {
        let Stage { level, item } = self;
        let title = match item.title() {
            name if name.is_empty() => format!("Level {}", item.number),
            name => format!("Level {}: {name}", item.number),
        };
        let script = given.map(|moves| script(level, moves)).or_else(|| {
            let best = saved::shortest(saved::solutions(&item.entry), Metric::Moves)?;
            Some(script(level, &best.moves))
        });
        Round { title, game: Sokoban::new(level.clone(), options.clone()), script }
    }
}

fn script(level: &Level, moves: &Moves) -> Script<Step> {
    let (legal, fault) = match replay(level, moves.directions()) {
        Ok(played) if played.solved => (played.moves, None),
        Ok(played) => {
            let left = output::count(played.boxes_off_goal, "box");
            (played.moves, Some(format!("the moves leave {left} off the goals")))
        }
        Err(illegal) => {
            (illegal.before.clone(), Some(format!("the moves are illegal at {illegal}")))
        }
    };
    Script {
        moves: legal.steps().to_vec(),
        setback: fault.map(|fault| Setback::new(Exit::No, fault)),
    }
}
