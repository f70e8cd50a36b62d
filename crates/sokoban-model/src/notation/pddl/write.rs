//! A level as a problem.

use super::Names;
use crate::{Direction, Level, Square, Tile};

pub(in crate::notation) fn write_problem(
    level: &Level,
    title: Option<&str>,
    names: &Names,
) -> String {
    let Names { player, stones, directions, locations } = names;
    let mut objects: Vec<_> = directions.iter().map(|name| format!("{name} - direction")).collect();
    objects.push(format!("{player} - player"));
    objects.extend(locations.values().map(|name| format!("{name} - location")));
    objects.extend(stones.values().map(|name| format!("{name} - stone")));

    let mut facts = Vec::new();
    for (&square, name) in locations {
        let predicate = if level.is_goal(square) { "IS-GOAL" } else { "IS-NONGOAL" };
        facts.push(format!("({predicate} {name})"));
    }
    let open = |square: Square| locations.get(&square).filter(|_| !level.is_wall(square));
    for &square in locations.keys() {
        for (way, name) in Direction::ALL.into_iter().zip(directions) {
            if let (Some(from), Some(to)) = (open(square), open(square.neighbor(way))) {
                facts.push(format!("(MOVE-DIR {from} {to} {name})"));
            }
        }
    }
    facts.push(format!("(at {player} {})", locations[&level.worker()]));
    for (&square, name) in stones {
        facts.push(format!("(at {name} {})", locations[&square]));
        facts.extend(level.is_goal(square).then(|| format!("(at-goal {name})")));
    }
    for (&square, name) in locations {
        let is_clear = matches!(level.tile(square), Tile::Floor | Tile::Goal);
        facts.extend(is_clear.then(|| format!("(clear {name})")));
    }
    facts.push("(= (total-cost) 0)".into());
    let mut goals: Vec<_> = stones.values().map(|name| format!("(at-goal {name})")).collect();
    goals.sort();

    format!(
        "(define (problem {})\n  (:domain sokoban-sequential)\n  (:objects\n    {})\n  \
         (:init\n    {})\n  (:goal (and {}))\n  (:metric minimize (total-cost)))",
        problem_name(title.unwrap_or_default()),
        objects.join("\n    "),
        facts.join("\n    "),
        goals.join(" ")
    )
}

/// A name in PDDL is a letter, then letters, digits and hyphens.
fn problem_name(title: &str) -> String {
    let title = title.to_ascii_lowercase();
    let mut words: Vec<_> = title.split(|c: char| !c.is_ascii_alphanumeric()).collect();
    words.retain(|word| !word.is_empty());
    if !words.first().is_some_and(|word| word.starts_with(char::is_alphabetic)) {
        words.insert(0, "level");
    }
    words.join("-")
}
