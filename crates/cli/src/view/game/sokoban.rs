//! Sokoban as a [`Game`].

use std::cell::OnceCell;
use std::sync::Arc;

use picture::Scene;
use pushpeg::input::Item;
use pushpeg::report::{Score, Standing};
use pushpeg::{Guide, Limits, Solve, Status, saved};
use sokoban_model::{Entry, Level, Moves, Position, SavedMoves, Square, Step, replay};
use sokoban_search::{Deadlock, DeadlockDetector, HintMemory, LevelTables};

use super::puzzle::{Game, Job, OnFile, Retreat, Setback, Solver};
use crate::exit::Exit;
use crate::output::sanitize;
use crate::view::saves::Attempt;

/// The most unfinished games that are taken from a level's file: its last ones.
const MAX_SNAPSHOTS: usize = 20;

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

    fn on_file(&self) -> OnFile<Step> {
        let entry = self.item.as_ref().map(|item| &item.entry);
        let entry = entry.filter(|entry| !saved::has_too_long(entry, self.limits.memory_limit));
        let Standing { by_moves, by_pushes, own_by_moves, own_by_pushes, .. } =
            entry.map(Standing::of).unwrap_or_default();
        let brief = |Score { scores, program, .. }: Score| {
            let maker = program.map(|name| format!(" by {}", sanitize(&name))).unwrap_or_default();
            format!("{}/{}{maker}", scores.moves, scores.pushes)
        };
        let mut scores = Vec::new();
        for score in
            [own_by_moves, own_by_pushes, by_moves, by_pushes].into_iter().flatten().map(brief)
        {
            scores.extend((!scores.contains(&score)).then_some(score));
        }
        let snapshot = |saved: &SavedMoves| {
            let moves = match replay(&self.level, saved.moves().ok()?.directions()) {
                Ok(played) => Some(played).filter(|it| !it.solved || it.moves.pushes() == 0)?.moves,
                Err(illegal) => Some(illegal.before).filter(|_| saved.is_snapshot())?,
            };
            let name = sanitize(saved.title.as_deref().unwrap_or("a saved game")).into_owned();
            let attempt =
                Attempt { moves: moves.steps().to_vec(), assisted: saved.program().is_some() };
            (!moves.is_empty()).then_some((name, attempt))
        };
        let lists = entry.iter().flat_map(|entry| entry.solutions.iter().rev());
        let is_solution = |title: &String| title.to_lowercase().contains("solution");
        let lists = lists.filter(|saved| !saved.title.as_ref().is_some_and(is_solution));
        OnFile {
            scores: (!scores.is_empty()).then(|| scores.join(", ")),
            snapshots: lists.take(MAX_SNAPSHOTS).filter_map(snapshot).collect(),
        }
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
