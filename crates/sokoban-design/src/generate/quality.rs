//! What makes one start better to play than another, judged from a shortest solution.

use sokoban_model::{Direction, Level, Moves, Square};
use sokoban_search::Metric;

/// A level with a shortest solution.
#[derive(Clone, Debug)]
pub struct Start {
    pub level: Level,
    pub solution: Moves,
    /// The solution's length, in the metric by which it is shortest.
    pub length: u32,
    /// Boxes that the solution never moves.
    pub idle: u32,
    /// How much a designer would object to. A good level has none.
    pub flaws: u32,
    /// How much there is to think about, as opposed to walking and hauling.
    interest: u32,
}

impl Start {
    /// Judges `level` by `solution`, which has its pushes marked.
    pub fn new(level: Level, solution: Moves, metric: Metric) -> Start {
        let index = |square: Square| usize::from(square.y) * level.width() + usize::from(square.x);
        let mut used = vec![false; level.width() * level.height()];
        let mut boxes = Vec::from_iter(level.boxes().iter().map(|&square| (square, 0u32)));
        let mut worker = level.worker();
        for step in solution.steps() {
            worker = worker.neighbor(step.direction);
            // What lies beside the way is part of the puzzle too: the player must rule it out.
            Direction::ALL.iter().for_each(|&side| used[index(worker.neighbor(side))] = true);
            if let Some((square, pushes)) = boxes.iter_mut().find(|(square, _)| *square == worker) {
                (*square, *pushes) = (worker.neighbor(step.direction), *pushes + 1);
            }
        }
        let floor = level.squares().filter(|&square| level.is_floor(square));
        let unused = floor.clone().filter(|&square| !used[index(square)]).count();
        let detours = level.boxes().iter().zip(&boxes).map(|(from, (to, pushes))| {
            pushes - u32::from(from.x.abs_diff(to.x) + from.y.abs_diff(to.y))
        });

        let scores = solution.scores();
        let idle = boxes.iter().filter(|(_, pushes)| *pushes == 0).count();
        let placed = level.boxes().iter().filter(|&&square| level.is_goal(square)).count();
        let opening_walk = solution.steps().iter().take_while(|step| !step.push).count();
        // If each box is taken home in one go, they never get in each other's way.
        let is_chore = boxes.len() > 1 && scores.box_changes <= boxes.len();
        let flaws = 3 * idle
            + placed.saturating_sub(boxes.len() / 5)
            + usize::from(is_chore)
            + usize::from(opening_walk > 6.max(scores.moves / 6))
            + unused * 6 / floor.count();
        let interest = (2 * scores.box_changes + scores.box_lines) as u32 + detours.sum::<u32>();
        let length = if metric == Metric::Moves { scores.moves } else { scores.pushes };
        Start {
            length: length as u32,
            idle: idle as u32,
            flaws: flaws as u32,
            interest,
            level,
            solution,
        }
    }

    /// Greater is better to play: the interest, less a quarter for each flaw.
    pub fn appeal(&self) -> u32 {
        (0..self.flaws.min(16)).fold(16 * self.interest, |appeal, _| appeal - appeal / 4)
    }

    /// The length, less the share of any boxes that are only scenery.
    pub fn hardness(&self) -> u32 {
        let boxes = self.level.boxes().len() as u32;
        self.length - self.length * self.idle / boxes
    }
}
