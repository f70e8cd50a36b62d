//! Moves as a plan, and back.

use std::collections::BTreeMap;

use reply::{Grammar, Kind, Line, Progress};

use super::Names;
use crate::{Action, Direction, Level, Moves, MovesError, Position, Square};

const OPERATORS: [&str; 3] = ["move", "push-to-goal", "push-to-nongoal"];

/// A position that knows which stone is where.
struct Planner<'a> {
    level: &'a Level,
    names: &'a Names,
    position: Position,
    stones: BTreeMap<Square, &'a str>,
}

impl<'a> Planner<'a> {
    fn new(level: &'a Level, names: &'a Names) -> Planner<'a> {
        let stones = names.stones.iter().map(|(&square, name)| (square, name.as_str())).collect();
        Planner { level, names, position: Position::new(level), stones }
    }

    /// The action that a step would be, without its parentheses, or `None` if it is blocked.
    fn action(&mut self, direction: Direction) -> Option<String> {
        let Names { player, directions, locations, .. } = self.names;
        let from = self.position.worker();
        self.position.step(direction).ok()?;
        self.position.undo();
        let (to, way) = (from.neighbor(direction), &directions[direction as usize]);
        let (here, next) = (&locations[&from], &locations[&to]);
        let Some(stone) = self.stones.get(&to) else {
            return Some(format!("move {player} {here} {next} {way}"));
        };
        let beyond = to.neighbor(direction);
        let operator = OPERATORS[if self.level.is_goal(beyond) { 1 } else { 2 }];
        Some(format!("{operator} {player} {stone} {here} {next} {} {way}", locations[&beyond]))
    }

    fn take(&mut self, direction: Direction) {
        if self.position.step(direction).is_ok()
            && let Some(stone) = self.stones.remove(&self.position.worker())
        {
            self.stones.insert(self.position.worker().neighbor(direction), stone);
        }
    }
}

/// The actions of the legal `moves`, one to a line, without the first `skip`.
pub(in crate::notation) fn write_plan(
    level: &Level,
    names: &Names,
    moves: &Moves,
    skip: usize,
) -> String {
    let mut planner = Planner::new(level, names);
    let mut plan = String::new();
    for (index, direction) in moves.directions().enumerate() {
        if let Some(action) = planner.action(direction).filter(|_| index >= skip) {
            plan.extend(["(", &action, ")\n"]);
        }
        planner.take(direction);
    }
    plan
}

/// The actions of the plan in `answer`, or `None` if it holds no plan.
pub(in crate::notation) fn read_plan(
    level: &Level,
    names: &Names,
    answer: &str,
) -> Option<Result<Vec<Action>, MovesError>> {
    let fresh = || Plan { planner: Planner::new(level, names), open: None, actions: Vec::new() };
    let Plan { open, actions, .. } = reply::read(answer.as_bytes(), fresh).ok()?.answer;
    match open.filter(|(_, text)| is_action(text)) {
        Some((line, _)) => {
            Some(Err(MovesError::Unreadable { line, reason: "the action is cut short".into() }))
        }
        None => (!actions.is_empty()).then_some(Ok(actions)),
    }
}

struct Plan<'a> {
    planner: Planner<'a>,
    /// The line of an open parenthesis, and the text since.
    open: Option<(u64, String)>,
    actions: Vec<Action>,
}

/// Whether the text in a pair of parentheses is meant as an action, and is no aside in prose.
fn is_action(text: &str) -> bool {
    let mut words = text.split(' ');
    words.next().is_some_and(|first| OPERATORS.contains(&first)) && words.nth(2).is_some()
}

/// Markup swallows `_`, so names are compared by their letters and digits.
fn spelling(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', '-', '_']).filter(|part| !part.is_empty())
}

impl Plan<'_> {
    fn add(&mut self, text: &str) {
        let is_written = |action: String| spelling(&action.to_ascii_lowercase()).eq(spelling(text));
        let is_meant = |&way: &Direction| self.planner.action(way).is_some_and(is_written);
        let direction = Direction::ALL.into_iter().find(is_meant);
        direction.into_iter().for_each(|direction| self.planner.take(direction));
        self.actions.push(direction.map_or(Action::Inapplicable, Action::Step));
    }
}

impl Grammar for Plan<'_> {
    fn read(&mut self, line: &Line) -> usize {
        for (index, token) in line.tokens.iter().enumerate() {
            match (token.kind, &mut self.open) {
                (Kind::Mark(';'), _) => break,
                (Kind::Mark('('), _) => self.open = Some((token.line, String::new())),
                (Kind::Mark(')'), _) => {
                    if let Some((_, text)) = self.open.take().filter(|(_, text)| is_action(text)) {
                        self.add(&text);
                    }
                }
                (_, Some((_, text))) => {
                    if !text.is_empty() && (token.spaced || index == 0 && !line.is_continued) {
                        text.push(' ');
                    }
                    text.push_str(&line.text(token).to_ascii_lowercase());
                }
                _ => {}
            }
        }
        line.tokens.len()
    }

    fn progress(&self) -> Progress {
        let moves = self.actions.len() as u64;
        Progress { moves, may_end: self.planner.position.is_solved(), ..Progress::default() }
    }
}
