//! `pushpeg sokoban replay`, `play` and `render`.

use std::sync::Arc;

use anyhow::{Context, ensure};
use picture::Credit;
use pushpeg::saved::{self, Best};
use sokoban_model::{Level, Moves, Step, replay};

use super::args::{Drawing, Speed};
use super::game::{Game, Setback, Sokoban};
use super::render::render;
use super::round::{Deck, Reading, Round, Script};
use super::session::{self, has_screen};
use super::{faults, plain, saves, sheet, tui};
use crate::exit::Exit;
use crate::sokoban::args::Limits;
use crate::sokoban::input::{Item, Shown};
use crate::sokoban::input_args::Inputs;
use crate::sokoban::measure;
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
        saving: saves::Args,
        #[command(flatten)]
        input: Input,
    },
    /// Draw a position as .png or .svg, or a solution as .gif or .html
    #[command(mut_arg("time_limit", |arg| arg.default_value_if("sheet", "true", measure::TIME_LIMIT)))]
    Render {
        /// Draw all the levels on one .png, .svg or .html, with title, length and difficulty; --time-limit is then 3s by default
        #[arg(long, conflicts_with_all = ["at", "speed", "solution", "require_push"])]
        sheet: bool,
        /// Search for the whole time limit, not a second, for squares to mark if the level is unsolvable
        #[arg(long, conflicts_with = "sheet")]
        explain: bool,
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

/// Which moves to show.
#[derive(clap::Args)]
pub struct Given {
    /// The moves to show, or a file that holds them [default: a saved solution, or else a search]
    #[arg(long, value_name = "MOVES|@FILE")]
    solution: Option<String>,
    /// A level that starts solved needs at least one push
    #[arg(long)]
    require_push: bool,
}

impl Given {
    fn read(&self, limits: &Limits) -> anyhow::Result<Terms> {
        let parse =
            |argument: &str| Moves::from_answer(&moves_text::read(argument)?).context("--solution");
        let moves = self.solution.as_deref().map(parse).transpose()?;
        Ok(Terms::new(moves, self.require_push, limits))
    }
}

/// What holds for every level shown.
struct Terms {
    /// The moves to show in place of a solution.
    moves: Option<Arc<Moves>>,
    require_push: bool,
    limits: pushpeg::Limits,
}

impl Terms {
    fn new(moves: Option<Moves>, require_push: bool, limits: &Limits) -> Terms {
        Terms { moves: moves.map(Arc::new), require_push, limits: limits.resolve() }
    }
}

impl Input {
    /// The valid levels. What is wrong with the others is reported, and raises `exit`.
    fn valid<'a>(&self, exit: &'a mut Exit) -> impl Iterator<Item = Stage> + use<'a> {
        self.inputs.levels().filter_map(|item| {
            let stage = item.and_then(Stage::new).inspect_err(output::error);
            stage.inspect_err(|_| *exit = Exit::Error).ok()
        })
    }

    /// The one level to draw: the one picked, or else the first.
    fn one(&self) -> anyhow::Result<Item> {
        let mut levels = self.inputs.levels();
        let item = levels.next().context("there is no level to draw")??;
        if levels.next().transpose()?.is_some() {
            ensure!(
                self.inputs.level.is_none(),
                "render draws one level: pick just one, from one file"
            );
            output::warn("drawing the first level; --level picks another");
        }
        Ok(item)
    }
}

/// Runs one viewing command.
pub fn run(command: Command) -> anyhow::Result<Exit> {
    memory::return_large_blocks();
    let mut unreadable = Exit::Success;
    let exit = match command {
        Command::Replay { given, speed, input } => {
            let terms = given.read(&input.limits)?;
            let stages = input.valid(&mut unreadable);
            if !has_screen() {
                plain::print(stages.map(|stage| stage.round(&terms)))?
            } else if let Some(deck) = deck(stages.collect(), terms) {
                tui::replay(deck, speed.or(Sokoban::SPEED))?
            } else {
                Exit::Error
            }
        }
        Command::Play { speed, saving, input } => {
            // A level that starts solved would be over before it began.
            let terms = Terms::new(None, true, &input.limits);
            let deck = deck(input.valid(&mut unreadable).collect(), terms);
            let picks_level = input.inputs.level.is_none();
            session::play(deck.context("there is no level to play")?, picks_level, &speed, &saving)?
        }
        Command::Render { sheet: true, drawing, input, .. } => {
            sheet::render(&input.inputs, &drawing, input.limits.resolve())?
        }
        Command::Render { sheet: false, explain, drawing, given, input } => {
            drawing.format()?;
            let (item, terms) = (input.one()?, given.read(&input.limits)?);
            let options = terms.limits.options().with_require_push(terms.require_push);
            match faults::render(&item, credit(&item), &drawing, options, explain)? {
                Some(exit) => exit,
                None => render(Stage::new(item)?.round(&terms), &drawing, terms.moves.is_some())?,
            }
        }
    };
    Ok(exit.max(unreadable))
}

fn deck(stages: Vec<Stage>, terms: Terms) -> Option<Deck<Sokoban>> {
    (!stages.is_empty()).then(|| Deck {
        len: stages.len(),
        first: 0,
        load: Box::new(move |index| stages[index].round(&terms)),
    })
}

/// A level that is known to be valid.
#[derive(Clone)]
struct Stage {
    level: Level,
    item: Arc<Item>,
}

impl Stage {
    fn new(item: Item) -> anyhow::Result<Stage> {
        Ok(Stage { level: item.level()?.clone(), item: Arc::new(item) })
    }

    fn round(&self, terms: &Terms) -> Round<Sokoban> {
        let mut game = Sokoban::new(self.level.clone(), terms.require_push, terms.limits.clone());
        game.item = Some(self.item.clone());
        let (stage, given) = (self.clone(), terms.moves.clone());
        let (require_push, memory) = (terms.require_push, terms.limits.memory_limit);
        let reader = Arc::new(move || match &given {
            Some(moves) => {
                Reading { script: Some(script(&stage.level, moves, require_push)), warning: None }
            }
            None => stage.best_saved(require_push, memory),
        });
        let (number, title) = (Some(self.item.number), title(&self.item));
        Round { credit: credit(&self.item), title, number, game, reader, slot: None }
    }

    /// The saved solution with the fewest moves, and then pushes. One with no push comes last.
    fn best_saved(&self, require_push: bool, memory: Option<usize>) -> Reading<Step> {
        let mut faults = Vec::new();
        let usable = saved::readings(&self.item.entry, memory)
            .filter_map(|reading| reading.map_err(|fault| faults.push(fault)).ok())
            .filter(|solution| !require_push || solution.moves.pushes() > 0);
        let best = Best::preferring_a_push(usable);
        let script = best.by(pushpeg::Metric::Moves).map(|moves| Ok(moves.steps().to_vec()).into());
        let warning = faults.first().map(|first| match faults.len() - 1 {
            0 => output::sanitize(first).into_owned(),
            more => format!("{} (and {more} more)", output::sanitize(first)),
        });
        Reading { script, warning }
    }
}

fn title(item: &Item) -> String {
    match item.title() {
        name if name.is_empty() => format!("Level {}", item.number),
        name => format!("Level {}: {name}", item.number),
    }
}

fn credit(item: &Item) -> Credit {
    let safe = |text: &str| output::sanitize(text).into_owned();
    let entry = &item.entry;
    // In a file gathered from many collections, each level names its own.
    let own = entry.notes.iter().find_map(|note| {
        let (key, value) = note.split_once(':')?;
        let is_key = |name: &str| key.trim().eq_ignore_ascii_case(name);
        (is_key("collection") || is_key("set")).then_some(value.trim())
    });
    let mut credit = Credit::default();
    credit.title = Some(title(item));
    credit.collection = own.or(item.header.title.as_deref()).map(safe);
    credit.author = entry.author.as_deref().map(safe);
    credit
}

/// The legal part of `moves`, and what keeps them from being a solution.
fn script(level: &Level, moves: &Moves, require_push: bool) -> Script<Step> {
    let (legal, fault) = match replay(level, moves.directions()) {
        Ok(played) if !played.solved => {
            let left = output::count(played.boxes_off_goal, "box");
            (played.moves, Some(format!("the moves leave {left} off the goals")))
        }
        Ok(played) if require_push && played.moves.pushes() == 0 => {
            (played.moves, Some("the moves push no box, and a push is required".to_owned()))
        }
        Ok(played) => (played.moves, None),
        Err(illegal) => {
            let fault = format!("the moves are illegal at {illegal}");
            (illegal.before, Some(fault))
        }
    };
    Script {
        moves: legal.steps().to_vec(),
        setback: fault.map(|fault| Setback::new(Exit::No, fault)),
        warning: None,
    }
}
