//! Sokoban is saved as SOK, by the same rules as in the browser.

use std::path::PathBuf;
use std::sync::Arc;

use sokoban_model::{Level, Step};
use sokoban_play::Record;

use super::format::{Attempt, Format, Saveable, Saved};
use crate::view::game::Sokoban;

struct Sok {
    level: Level,
    title: String,
}

impl Saveable for Sokoban {
    fn format(&self, title: &str) -> Arc<dyn Format<Step>> {
        Arc::new(Sok { level: self.level.clone(), title: title.to_owned() })
    }
}

impl Format<Step> for Sok {
    fn name(&self) -> PathBuf {
        PathBuf::from("sokoban").join(Record::key(&self.level) + ".sok")
    }

    fn read(&self, text: &str) -> (Saved<Step>, Option<String>) {
        let (record, damage) = Record::from_sok(&self.level, text);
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
        record.to_sok()
    }
}
