//! Sokoban as a [`Game`].

use std::cell::OnceCell;
use std::time::Duration;

use picture::Scene;
use sokoban_model::{Level, Moves, Position, Square, Step};
use sokoban_search::{Deadlock, DeadlockDetector, Hint, LevelTables, Metric, Options};

use super::guides::Guides;
use super::{Answer, Game, Job, Retreat, Setback, Solver};
use crate::exit::Exit;

/// How long to spend shortening a solution: too little to feel like a wait.
const TIDY_TIME: Duration = Duration::from_millis(300);

/// A level in play.
pub struct Sokoban {
    /// The walls and goals.
    pub level: Level,
    /// The boxes and the worker.
    pub position: Position,
    /// Why the position is dead, as of the last [`Sokoban::check_deadlock`].
    pub deadlock: Option<Deadlock>,
    /// The solutions that hints follow where they can.
    pub guides: Guides,
    /// How many of the moves made are pushes.
    pushes: usize,
    /// What the searches and the detector work out, each for the others too.
    tables: OnceCell<LevelTables>,
    /// Built on first use, which only `play` makes.
    detector: Option<DeadlockDetector>,
    /// Whether a level that starts solved needs a push.
    require_push: bool,
    options: Options,
}

impl Sokoban {
    /// The start of a level, with the rules and the limits for any search.
    pub fn new(level: Level, require_push: bool, options: Options) -> Sokoban {
        Sokoban {
            position: Position::new(&level),
            level,
            deadlock: None,
            guides: Guides::default(),
            pushes: 0,
            tables: OnceCell::new(),
            detector: None,
            require_push,
            options,
        }
    }

    /// Every square of the board, row by row.
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let (width, height) = (self.level.width() as u16, self.level.height() as u16);
        (0..height).flat_map(move |y| (0..width).map(move |x| Square::new(x, y)))
    }

    /// Whether a push is required, and none has been made yet.
    fn owes_a_push(&self) -> bool {
        self.require_push && self.pushes == 0
    }

    fn tables(&self) -> LevelTables {
        self.tables.get_or_init(|| LevelTables::new(&self.level)).clone()
    }

    /// Looks for a quick proof that the position is dead.
    pub fn check_deadlock(&mut self) {
        let tables = self.tables();
        let detector = self.detector.get_or_insert_with(|| DeadlockDetector::with_tables(&tables));
        self.deadlock = detector.check(&self.position);
    }
}

impl Game for Sokoban {
    type Move = Step;

    const SPEED: u32 = picture::sokoban::SPEED;
    const MILESTONE: &str = picture::sokoban::MILESTONE;
    const HAS_DEAD_ENDS: bool = true;

    fn make(&mut self, step: Step) {
        let made = self.position.step(step.direction).expect("only legal moves are shown");
        self.pushes += usize::from(made.push);
    }

    fn unmake(&mut self, _: Step) {
        self.pushes -= usize::from(self.position.undo().is_some_and(|step| step.push));
    }

    fn is_solved(&self) -> bool {
        self.position.is_solved() && !self.owes_a_push()
    }

    fn caveat(&self, moves: &[Step]) -> Option<&'static str> {
        let is_idle = !moves.iter().any(|step| step.push);
        is_idle.then_some("the level starts solved; --require-push asks for at least one push")
    }

    fn is_milestone(&self, step: Step) -> bool {
        step.push
    }

    fn solver(&self) -> Solver<Step> {
        let (tables, position) = (self.tables(), self.position.clone());
        let options = self.options.clone().with_require_push(self.owes_a_push());
        let (level, guides) = (self.level.clone(), self.guides.clone());
        Box::new(move |cancel| {
            if let Some(moves) = guides.finish(&level, &position, &options) {
                return Ok(moves.steps().to_vec());
            }
            let options = options.with_cancel(cancel);
            match tables.hint(&position, &options) {
                Ok(Hint::Solved) => Ok(Vec::new()),
                Ok(Hint::Next { push, rest }) => {
                    let found = push.steps().iter().chain(rest.steps()).copied().collect();
                    tidy(&position.to_level(), found, options)
                }
                Ok(Hint::Unsolvable) => {
                    Err(Setback::new(Exit::No, "this position has no solution"))
                }
                Ok(Hint::Unknown(limit)) => {
                    Err(Setback::new(Exit::Limit, format!("no solution was found: {limit}")))
                }
                Ok(other) => Err(Setback::new(Exit::Error, format!("unexpected answer {other:?}"))),
                Err(error) => Err(Setback::new(Exit::Error, error)),
            }
        })
    }

    fn learn(&mut self, solution: &[Step]) {
        self.guides.learn(solution.iter().copied().collect());
    }

    fn rewinder(&self) -> Option<Job<Result<Retreat, Setback>>> {
        let (level, guides, tables) = (self.level.clone(), self.guides.clone(), self.tables());
        let game = self.position.moves().clone();
        let options = self.options.clone().with_require_push(self.require_push);
        Some(Box::new(move |cancel| {
            guides.retreat(&level, &game, &tables, options.with_cancel(cancel))
        }))
    }

    fn free_tables(&mut self) {
        (self.tables, self.detector) = (OnceCell::new(), None);
    }

    fn scene(&self, moves: &[Step]) -> Result<Scene, picture::Error> {
        picture::sokoban::scene(&self.position, moves.iter().map(|step| step.direction))
    }

    fn plain(&self) -> String {
        self.position.to_level().to_string().trim_end().to_owned()
    }

    fn describe(step: Step) -> String {
        format!("{} {}", if step.push { "push" } else { "walk" }, step.direction)
    }

    fn notation(moves: &[Step]) -> String {
        moves.iter().copied().collect::<Moves>().to_string()
    }

    fn pushes(moves: &[Step]) -> Option<usize> {
        Some(moves.iter().filter(|step| step.push).count())
    }
}

/// Shortens a solution a little. The first one found often wanders, which is tiresome to watch.
fn tidy(level: &Level, found: Moves, mut options: Options) -> Answer<Step> {
    options.time_limit = Some(options.time_limit.map_or(TIDY_TIME, |limit| limit.min(TIDY_TIME)));
    match sokoban_search::optimize(level, &found, Metric::Moves, &options) {
        Ok(outcome) => Ok(outcome.solution.unwrap_or(found).steps().to_vec()),
        Err(error) => Err(Setback::new(Exit::Error, error)),
    }
}
