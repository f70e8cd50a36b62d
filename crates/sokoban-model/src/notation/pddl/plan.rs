//! Moves as a plan, and back.

use std::collections::BTreeMap;

use reply::{AnswerIn, Grammar, Text, Word};

use super::Names;
use crate::{Action, Direction, Level, Moves, Position, Reading, Square};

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

/// The actions of the plan in `reply`, or `None` if it holds no plan.
pub(in crate::notation) fn read_plan(
    level: &Level,
    names: &Names,
    reply: &str,
    answer_in: AnswerIn,
) -> Option<Reading> {
    let answer = reply::read(reply.as_bytes(), &Plan::default(), Some(answer_in)).ok()?;
    let mut planner = Planner::new(level, names);
    let action = |text: &String| {
        let is_written = |action: String| spelling(&action.to_ascii_lowercase()).eq(spelling(text));
        let is_meant = |&way: &Direction| planner.action(way).is_some_and(is_written);
        let direction = Direction::ALL.into_iter().find(is_meant);
        direction.into_iter().for_each(|direction| planner.take(direction));
        direction.map_or(Action::Inapplicable, Action::Step)
    };
    let actions = answer
        .fault
        .map_or_else(|| Ok(answer.moves.0.iter().map(action).collect()), |fault| Err(fault.into()));
    (!answer.moves.0.is_empty()).then_some(Reading { actions, found_in: answer.found_in })
}

/// Markup swallows `_`, so names are compared by their letters and digits.
fn spelling(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', '-', '_']).filter(|part| !part.is_empty())
}

/// What stands in each action's parentheses.
#[derive(Clone, Default, PartialEq)]
struct Plan(Vec<String>);

fn is_action(text: Text) -> bool {
    text.at(0) == Word::Mark('(')
        && ["move", "push"].iter().any(|it| text.spelling(1).eq_ignore_ascii_case(it))
        && text.len() > 5
}

impl Grammar for Plan {
    type Move = String;

    fn parse(&self, text: &mut Text, actions: &mut Vec<String>) -> Option<()> {
        while text.eat_mark("[") {}
        while is_action(*text)
            && let Some(inside) = text.bracketed("(")
        {
            let part = |at| [if inside.is_joined(at) { "" } else { " " }, inside.spelling(at)];
            actions.push(String::from_iter((0..inside.len()).flat_map(part)).to_ascii_lowercase());
            text.eat_mark(",");
        }
        text.eat_mark("]");
        (text.is_empty() || text.at(0) == Word::Mark(';')).then_some(())
    }

    fn names_move(&self, text: Text) -> bool {
        (0..text.len()).any(|at| is_action(text.after(at)))
    }

    fn push(&mut self, actions: Vec<String>, _line: u64) {
        self.0.extend(actions);
    }

    fn progress(&self) -> u64 {
        self.0.len() as u64
    }
}
