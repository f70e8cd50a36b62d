//! A problem as a level.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use winnow::ascii::multispace0;
use winnow::combinator::{alt, delimited, fail, repeat};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::take_till;

use super::{Names, usual_directions};
use crate::limits::MAX_NESTING;
use crate::notation::unreadable;
use crate::{Direction, Entry, Level, LevelError, Square};

enum Term<'a> {
    Word(&'a str),
    List(Vec<Term<'a>>),
}

fn term<'a>(input: &mut &'a str, depth: usize) -> winnow::Result<Term<'a>, EmptyError> {
    if depth > MAX_NESTING {
        return fail(input);
    }
    let word = take_till(1.., |c: char| c.is_whitespace() || c == '(' || c == ')');
    let items = repeat(0.., |input: &mut &'a str| term(input, depth + 1));
    let list = delimited('(', items, (multispace0, ')'));
    delimited(multispace0, alt((list.map(Term::List), word.map(Term::Word))), multispace0)
        .parse_next(input)
}

impl<'a> Term<'a> {
    fn items(&self) -> &[Term<'a>] {
        if let Term::List(items) = self { items } else { &[] }
    }

    fn words(&self) -> Vec<&'a str> {
        let word = |item: &Term<'a>| if let Term::Word(word) = item { Some(*word) } else { None };
        self.items().iter().filter_map(word).collect()
    }

    /// The list in this one that starts with `name`.
    fn section(&self, name: &str) -> Option<&Term<'a>> {
        let is_named =
            |item: &&Term| matches!(item.items(), [Term::Word(head), ..] if *head == name);
        self.items().iter().find(is_named)
    }
}

/// Reads the text of one `define`, without comments. `None` if it is not of a problem.
pub(in crate::notation) fn read_problem(line: usize, text: &str) -> Option<Entry> {
    // PDDL ignores case.
    let text = text.to_ascii_lowercase();
    let (title, problem) = match term(&mut text.as_str(), 0) {
        Ok(define) => {
            let title = define.section("problem")?.words().get(1).map(|&name| name.to_owned());
            (title, Facts::of(&define).and_then(|facts| facts.level()))
        }
        Err(EmptyError) => (None, Err("the parentheses of the problem do not match".into())),
    };
    let (level, names) = match problem {
        Ok((level, names)) => (Ok(level), Some(Arc::new(names))),
        Err(cause) => (Err(LevelError::on_line(line, unreadable(cause))), None),
    };
    Some(Entry { title, names, ..Entry::from_board(line, level, Vec::new()) })
}

/// What a problem states, on its own squares: those of its names, moved off the edge.
#[derive(Default)]
struct Facts<'a> {
    locations: BTreeMap<Square, &'a str>,
    players: Vec<(&'a str, Square)>,
    stones: BTreeMap<Square, &'a str>,
    clear: BTreeSet<Square>,
    goals: BTreeSet<Square>,
    nongoals: HashSet<Square>,
    links: HashSet<(Square, Direction)>,
    directions: [Option<&'a str>; 4],
}

impl<'a> Facts<'a> {
    fn of(define: &Term<'a>) -> Result<Facts<'a>, String> {
        let section = |name| define.section(name).ok_or(format!("the problem has no {name}"));
        let objects = section(":objects")?.words();
        let (players, stones) = (of_type(&objects, "player"), of_type(&objects, "stone"));
        if players.is_empty() || stones.is_empty() {
            return Err("no player or no stone: the domain must be sokoban-sequential".into());
        }
        let mut facts = Facts::default();
        for name in of_type(&objects, "location") {
            facts.square(name)?;
        }
        let mut placed = HashSet::new();
        for fact in section(":init")?.items() {
            match fact.words()[..] {
                ["clear", at] => drop(facts.square(at).map(|at| facts.clear.insert(at))?),
                ["is-goal", at] => drop(facts.square(at).map(|at| facts.goals.insert(at))?),
                ["is-nongoal", at] => drop(facts.square(at).map(|at| facts.nongoals.insert(at))?),
                ["move-dir", from, to, name] => facts.link(from, to, name)?,
                ["at", thing, at] => {
                    let square = facts.square(at)?;
                    if players.contains(thing) {
                        facts.players.push((thing, square));
                    } else if !placed.insert(thing) || facts.stones.insert(square, thing).is_some()
                    {
                        return Err(format!("{thing} is at two places, or shares {at}"));
                    }
                }
                _ => {}
            }
        }
        let goal = section(":goal")?;
        let wanted = goal.section("and").unwrap_or(goal).items().iter().skip(1);
        let wanted = wanted.map(|fact| match fact.words()[..] {
            ["at-goal", stone] => Some(stone),
            _ => None,
        });
        if wanted.collect::<Option<HashSet<_>>>() != Some(placed) {
            return Err("the :goal must be that every stone is at-goal, and nothing else".into());
        }
        Ok(facts)
    }

    /// The square of a location such as `pos-03-12`.
    fn square(&mut self, name: &'a str) -> Result<Square, String> {
        let mut parts = name.rsplit(['-', '_']);
        let mut number = || parts.next()?.parse::<u16>().ok().filter(|&n| n < u16::MAX - 1);
        let (Some(row), Some(column)) = (number(), number()) else {
            return Err(format!("the location {name:.40} is not named pos-COLUMN-ROW"));
        };
        let square = Square::new(column + 1, row + 1);
        match *self.locations.entry(square).or_insert(name) {
            other if other == name => Ok(square),
            other => Err(format!("{other:.40} and {name:.40} name one square")),
        }
    }

    fn link(&mut self, from: &'a str, to: &'a str, name: &'a str) -> Result<(), String> {
        let (start, end) = (self.square(from)?, self.square(to)?);
        let way = Direction::ALL.into_iter().find(|&way| start.neighbor(way) == end);
        let way = way.filter(|&way| *self.directions[way as usize].get_or_insert(name) == name);
        let way =
            way.ok_or_else(|| format!("(MOVE-DIR {from} {to} {name}) does not fit a grid"))?;
        self.links.insert((start, way));
        Ok(())
    }

    fn level(&self) -> Result<(Level, Names), String> {
        let [(player, worker)] = self.players[..] else {
            return Err(format!(
                "{} players are placed, and there must be one",
                self.players.len()
            ));
        };
        let is_open = |square: &Square| {
            self.clear.contains(square) || self.stones.contains_key(square) || *square == worker
        };
        let mut walls: Vec<_> = self.locations.keys().copied().filter(|at| !is_open(at)).collect();
        // Walk the worker's area, to check that its moves are Sokoban's and to wall in what is open.
        let (mut seen, mut stack) = (HashSet::from([worker]), vec![worker]);
        while let Some(square) = stack.pop() {
            let name = self.locations[&square];
            if self.goals.contains(&square) == self.nongoals.contains(&square) {
                return Err(format!("{name} must be one of IS-GOAL and IS-NONGOAL"));
            }
            for way in Direction::ALL {
                let next = square.neighbor(way);
                if !is_open(&next) {
                    walls.push(next);
                } else if !self.links.contains(&(square, way)) {
                    return Err(format!("there is no MOVE-DIR from {name} to its open neighbour"));
                } else if seen.insert(next) {
                    stack.push(next);
                }
            }
        }
        let things = || walls.iter().chain(&self.goals).chain(self.stones.keys());
        let left = things().map(|square| square.x).min().unwrap_or(0);
        let top = things().map(|square| square.y).min().unwrap_or(0);
        let (goals, boxes) = (self.goals.iter().copied(), self.stones.keys().copied());
        let level = Level::from_squares(walls.iter().copied(), goals, boxes, worker)
            .map_err(|error| error.fault.to_string())?;

        let on_level = |named: &BTreeMap<Square, &str>| {
            let moved = named.iter().filter_map(|(at, &name)| {
                Some((Square::new(at.x.checked_sub(left)?, at.y.checked_sub(top)?), name.into()))
            });
            moved.collect()
        };
        let mut directions = usual_directions();
        for (usual, own) in directions.iter_mut().zip(self.directions) {
            *usual = own.unwrap_or(usual).to_owned();
        }
        let (stones, locations) = (on_level(&self.stones), on_level(&self.locations));
        Ok((level, Names { player: player.into(), stones, directions, locations }))
    }
}

/// The names that a list such as `a b - stone c - player` gives this type.
fn of_type<'a>(objects: &[&'a str], wanted: &str) -> BTreeSet<&'a str> {
    let groups = objects.split(|&word| word == "-");
    let typed =
        groups.clone().zip(groups.skip(1)).filter(|(_, next)| next.first() == Some(&wanted));
    // Each group starts with the type of the one before, or with `:objects`.
    typed.flat_map(|(names, _)| names.iter().skip(1).copied()).collect()
}
