//! Sokoban is saved as SOK, by the same rules as in the browser.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use sokoban_model::{Level, Step};
use sokoban_play::Record;

use super::format::{Attempt, Format, Saveable, Saved};
use crate::view::game::Sokoban;

struct Sok {
    level: Level,
    title: String,
    /// The file as it was last read. The snapshots and the reverse game that the site can put in it
    /// are not played here, but are written back.
    read: Mutex<Record>,
}

impl Sok {
    fn new(level: &Level, title: &str) -> Sok {
        let read = Mutex::new(Record::new(level.clone()));
        Sok { level: level.clone(), title: title.to_owned(), read }
    }
}

impl Saveable for Sokoban {
    fn format(&self, title: &str) -> Arc<dyn Format<Step>> {
        Arc::new(Sok::new(&self.level, title))
    }
}

impl Format<Step> for Sok {
    fn name(&self) -> PathBuf {
        PathBuf::from("sokoban").join(Record::key(&self.level) + ".sok")
    }

    fn read(&self, text: &str) -> (Saved<Step>, Option<String>) {
        let (record, damage) = Record::from_sok(&self.level, text);
        self.read.lock().unwrap_or_else(PoisonError::into_inner).clone_from(&record);
        let ours = |attempt: &sokoban_play::Attempt| Attempt {
            moves: attempt.moves.steps().to_vec(),
            assisted: attempt.assisted,
        };
        let solutions = record.solutions().iter().map(ours).collect();
        (
            Saved { game: record.game().map(ours), solutions },
            damage.first().map(ToString::to_string),
        )
    }

    fn write(&self, saved: Saved<Step>) -> String {
        let theirs = |Attempt { moves, assisted }: Attempt<Step>| {
            sokoban_play::Attempt::new(moves.into_iter().collect(), assisted)
        };
        let mut record = Record::new(self.level.clone());
        record.title = Some(self.title.clone());
        for solution in saved.solutions {
            record.add_solution(theirs(solution));
        }
        if let Some(game) = saved.game {
            record.set_game(theirs(game)).expect("only legal moves are made");
        }
        let read = self.read.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(game) = read.backward() {
            record.set_backward(game.clone());
        }
        for snapshot in read.snapshots() {
            record.add_snapshot(snapshot.clone());
        }
        record.to_sok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn snapshots_and_a_reverse_game_outlive_a_save() {
        let board = "#######\n#@ $ .#\n#######";
        let sok = Sok::new(&board.parse().unwrap(), "Corridor");
        let (saved, _) =
            sok.read(&format!("{board}\n\nSnapshot\n[rrr]L\n\nSnapshot: halfway\nrR\n"));
        let text = sok.write(saved);
        assert!(text.contains("\n[rrr]L\n") && text.contains("Snapshot: halfway\nrR\n"), "{text}");
    }
}
