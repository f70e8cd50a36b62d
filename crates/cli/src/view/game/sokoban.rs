//! Sokoban as a [`Game`].

use std::cell::OnceCell;
use std::sync::Arc;

use picture::Scene;
use pushpeg::input::Item;
use pushpeg::{Guide, Limits, Solve, Status};
use sokoban_model::{Entry, Level, Moves, Position, Square, Step};
use sokoban_search::{Deadlock, DeadlockDetector, HintMemory, LevelTables};

use super::puzzle::{Game, Job, Retreat, Setback, Solver};
use crate::exit::Exit;

/// A level in play.
pub struct Sokoban {
    /// The walls and goals.
    pub level: Level,
    /// The boxes and the worker.
    pub position: Position,
    /// Why the position is dead, as of the last [`Sokoban::check_deadlock`].
    pub deadlock: Option<Deadlock>,
    /// The level as it was read, with any solutions in its file.
    pub item: Option<Arc<Item>>,
    /// The other solutions that hints follow where they can.
    memory: HintMemory,
    /// How many of the moves made are pushes.
    pushes: usize,
    /// What the searches and the detector work out, each for the others too.
    tables: OnceCell<LevelTables>,
    /// Built on first use, which only `play` makes.
    detector: Option<DeadlockDetector>,
    /// Whether a level that starts solved needs a push.
    require_push: bool,
    limits: Limits,
}

impl Sokoban {
    /// The start of a level, with the rules and the limits for any search.
    pub fn new(level: Level, require_push: bool, limits: Limits) -> Sokoban {
        Sokoban {
            position: Position::new(&level),
            level,
            deadlock: None,
            item: None,
            memory: HintMemory::new(),
            pushes: 0,
            tables: OnceCell::new(),
            detector: None,
            require_push,
            limits,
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

    /// Work for the guide, on the level with its saved solutions.
    fn job<T>(&self, work: impl FnOnce(Guide, &Entry, Limits) -> T + Send + 'static) -> Job<T> {
        let guide = Guide { memory: self.memory.clone(), tables: Some(self.tables()) };
        let (item, bare) = (self.item.clone(), Entry::new(self.level.clone()));
        let limits = self.limits.clone();
        Box::new(move |cancel| {
            let entry = item.as_ref().map_or(&bare, |item| &item.entry);
            work(guide, entry, Limits { cancel: Some(cancel), ..limits })
        })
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
        let after = self.position.moves().to_string();
        let request = Solve { after, require_push: self.require_push, ..Solve::default() };
        self.job(move |guide, entry, limits| {
            let outcome = guide.hint(entry, &request, &limits).run();
            let (status, cause) = (outcome.status, outcome.message.unwrap_or_default());
            outcome.solution.map(|moves| moves.steps().to_vec()).ok_or_else(|| {
                Setback::new(
                    status.into(),
                    match status {
                        Status::Unsolvable => "this position has no solution".to_owned(),
                        Status::Limit => format!("no solution was found: {cause}"),
                        _ => cause,
                    },
                )
            })
        })
    }

    fn learn(&mut self, solution: &[Step]) {
        self.memory.keep(&self.level, &solution.iter().copied().collect());
    }

    fn rewinder(&self) -> Option<Job<Result<Retreat, Setback>>> {
        let (game, require_push) = (self.position.clone(), self.require_push);
        Some(self.job(move |guide, entry, limits| {
            let found = guide.go_back(entry, &game, require_push, &limits);
            let found = found.map_err(|error| Setback::new(Exit::Error, error))?;
            match (found.kept, found.doubt) {
                (Some(kept), doubt) => Ok(Retreat { kept, is_certain: doubt.is_none() }),
                (None, None) => Err(Setback::new(Exit::No, "this level has no solution")),
                (None, Some(limit)) => Err(Setback::new(
                    Exit::Limit,
                    format!("no solvable position was found: {limit}"),
                )),
            }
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
