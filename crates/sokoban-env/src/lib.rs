//! Sokoban as a batch of training environments, by default with gym-sokoban's rewards.
//!
//! ```
//! use sokoban_env::{Batch, Settings};
//!
//! let level = "#####\n#@$.#\n#####".parse()?;
//! let mut batch = Batch::new(vec![level], 2, Settings::default())?;
//! let outcomes = batch.step(&[4, 3])?;
//! assert_eq!((outcomes[0].reward, outcomes[0].terminated), (10.9, true));
//! assert_eq!((outcomes[1].reward, outcomes[1].terminated), (-0.1, false));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod episode;
mod grid;

use std::num::NonZeroU32;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use sokoban_model::{Action, Level, Notation, Step};

pub use episode::{Episode, Outcome, Rewards};
pub use grid::Shape;

/// The most squares in all the observations of a batch.
const MAX_SQUARES: usize = 1 << 28;

/// What all the environments of a batch have in common. Start from the default.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// Whose numbers the actions have: [`Notation::Gym`], the default, or [`Notation::Jumanji`].
    pub actions: Notation,
    /// The steps after which an episode is truncated. Default: 120.
    pub max_steps: Option<NonZeroU32>,
    /// Whether the step after an episode's end starts the next, and ignores its action. Default: yes.
    pub autoreset: bool,
    /// What an action earns.
    pub rewards: Rewards,
    /// The size of a grid, which every level must fit. Default: the least that holds them all.
    pub shape: Option<Shape>,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            actions: Notation::Gym,
            max_steps: NonZeroU32::new(120),
            autoreset: true,
            rewards: Rewards::default(),
            shape: None,
        }
    }
}

/// Why a batch refuses a call. It is then unchanged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say what each variant and field is")]
pub enum Error {
    #[error("an environment needs at least one level")]
    NoLevels,
    #[error("there are {given} environments, and with these levels there must be 1 to {most}")]
    Count { given: usize, most: usize },
    #[error("actions are numbered as in gym or jumanji, not {0}")]
    Notation(Notation),
    #[error("{given} actions were given for {due} environments")]
    ActionCount { given: usize, due: usize },
    #[error("{number} is not an action: they are 0 to {last}")]
    Action { number: i64, last: usize },
    #[error("there is no {what} {index}: they are 0 to {last}")]
    Index { what: &'static str, index: usize, last: usize },
    #[error("the level has {level}, and the observations only {shape}")]
    TooLarge { level: Shape, shape: Shape },
    #[error("observations of {0} are too large")]
    Shape(Shape),
}

/// Environments that step together. Each draws its levels from one list, by a seed of its own.
#[derive(Clone, Debug)]
pub struct Batch {
    levels: Vec<Level>,
    settings: Settings,
    /// By their numbers.
    actions: Vec<Action>,
    shape: Shape,
    episodes: Vec<Episode>,
    /// Each environment's seed for its next draw.
    seeds: Vec<u64>,
    /// The grids of all the episodes. A step changes at most three squares of each.
    grids: Vec<u8>,
    outcomes: Vec<Outcome>,
}

impl Batch {
    /// `count` environments, each at the start of an episode, with its index as its seed.
    ///
    /// # Errors
    /// If there is no level, one does not fit the shape, the count is 0, the grids would be too
    /// large, or the actions have no numbers.
    pub fn new(levels: Vec<Level>, count: usize, settings: Settings) -> Result<Batch, Error> {
        let least = levels.iter().map(Shape::of).reduce(Shape::union).ok_or(Error::NoLevels)?;
        let shape = settings.shape.unwrap_or(least);
        if shape.height.saturating_mul(shape.width) > MAX_SQUARES {
            return Err(Error::Shape(shape));
        }
        levels.iter().try_for_each(|level| check_fit(level, shape))?;
        let most = MAX_SQUARES / shape.squares().max(64);
        if !(1..=most).contains(&count) {
            return Err(Error::Count { given: count, most });
        }
        let actions: Vec<_> = (0..).map_while(|number| settings.actions.action(number)).collect();
        if actions.is_empty() {
            return Err(Error::Notation(settings.actions));
        }
        let mut batch = Batch {
            episodes: vec![Episode::new(&levels[0], None); count],
            seeds: (0..count as u64).collect(),
            grids: vec![0; count * shape.squares()],
            outcomes: vec![Outcome::default(); count],
            levels,
            settings,
            actions,
            shape,
        };
        (0..count).for_each(|index| batch.draw(index));
        Ok(batch)
    }

    /// The levels that episodes are drawn from.
    pub fn levels(&self) -> &[Level] {
        &self.levels
    }

    /// The actions, by their numbers.
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// The size of a grid. Smaller levels have walls to their right and below.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The number of each [`Tile`](sokoban_model::Tile), by environment, row and column.
    pub fn grids(&self) -> &[u8] {
        &self.grids
    }

    /// The episode in each environment.
    pub fn episodes(&self) -> &[Episode] {
        &self.episodes
    }

    /// What will decide the levels that each environment draws from now on.
    pub fn seeds(&self) -> &[u64] {
        &self.seeds
    }

    /// Sets the seed of environment `index`. Its episode goes on.
    ///
    /// # Errors
    /// If there is no such environment.
    pub fn seed(&mut self, index: usize, seed: u64) -> Result<(), Error> {
        check("environment", index, self.seeds.len())?;
        self.seeds[index] = seed;
        Ok(())
    }

    /// Starts an episode in environment `index`: on the level at that place in the list, or any.
    ///
    /// # Errors
    /// If there is no such environment or level.
    pub fn reset(&mut self, index: usize, level: Option<usize>) -> Result<(), Error> {
        check("environment", index, self.episodes.len())?;
        match level {
            Some(level) => {
                check("level", level, self.levels.len())?;
                self.start(index, level);
            }
            None => self.draw(index),
        }
        Ok(())
    }

    /// Puts `episode` in environment `index`. Its level need not be in the list.
    ///
    /// # Errors
    /// If there is no such environment, or the level does not fit the grid.
    pub fn set(&mut self, index: usize, episode: Episode) -> Result<(), Error> {
        check("environment", index, self.episodes.len())?;
        let (level, shape) = (episode.position.to_level(), self.shape);
        check_fit(&level, shape)?;
        shape.draw(&level, &mut self.grids[index * shape.squares()..][..shape.squares()]);
        self.episodes[index] = episode;
        Ok(())
    }

    /// Takes one action in each environment. A blocked move is no move, but costs a step.
    ///
    /// # Errors
    /// Unless there is one valid action for each environment.
    pub fn step(&mut self, actions: &[i64]) -> Result<&[Outcome], Error> {
        if actions.len() != self.episodes.len() {
            return Err(Error::ActionCount { given: actions.len(), due: self.episodes.len() });
        }
        let known = 0..self.actions.len() as i64;
        if let Some(&number) = actions.iter().find(|number| !known.contains(number)) {
            return Err(Error::Action { number, last: self.actions.len() - 1 });
        }
        let Shape { width, .. } = self.shape;
        for (index, &number) in actions.iter().enumerate() {
            let episode = &mut self.episodes[index];
            if episode.is_over && self.settings.autoreset {
                self.draw(index);
                self.outcomes[index] = Outcome { restarted: true, ..Outcome::default() };
                continue;
            }
            let grid = &mut self.grids[index * self.shape.squares()..];
            self.outcomes[index] = episode.step(
                self.actions[number as usize],
                self.settings.max_steps,
                &self.settings.rewards,
                |square, tile| {
                    grid[usize::from(square.y) * width + usize::from(square.x)] = tile as u8;
                },
            );
        }
        Ok(&self.outcomes)
    }

    /// Each draw also yields the next seed, so that one number is the whole state of the stream.
    fn draw(&mut self, index: usize) {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(self.seeds[index]);
        self.seeds[index] = random.random();
        self.start(index, random.random_range(0..self.levels.len() as u64) as usize);
    }

    fn start(&mut self, index: usize, level: usize) {
        let squares = self.shape.squares();
        self.shape.draw(&self.levels[level], &mut self.grids[index * squares..][..squares]);
        self.episodes[index] = Episode::new(&self.levels[level], Some(level));
    }
}

/// Sets each of `mask` to whether the action with that number in `notation` makes one of `steps`.
pub fn mark_actions(notation: Notation, steps: &[Step], mask: &mut [bool]) {
    for (number, mark) in (0..).zip(mask) {
        *mark = steps.iter().any(|step| match notation.action(number) {
            Some(Action::Step(way)) => way == step.direction,
            Some(Action::Push(way)) => way == step.direction && step.push,
            Some(Action::Walk(way)) => way == step.direction && !step.push,
            _ => false,
        });
    }
}

fn check_fit(level: &Level, shape: Shape) -> Result<(), Error> {
    let level = Shape::of(level);
    if level.union(shape) == shape { Ok(()) } else { Err(Error::TooLarge { level, shape }) }
}

fn check(what: &'static str, index: usize, count: usize) -> Result<(), Error> {
    if index < count { Ok(()) } else { Err(Error::Index { what, index, last: count - 1 }) }
}
