//! The scores and the snapshots of a level's own file.

use std::sync::Arc;

use pushpeg::input::Item;
use pushpeg::{Entry, Notation};

use super::*;

fn play(lists: &str) -> App<Sokoban, Play<Sokoban>> {
    let entry = Entry::parse(&format!("{YARD}\n\n{lists}"), Notation::Xsb).unwrap();
    let (file, header) = ("a.sok".into(), Arc::default());
    let item = Arc::new(Item { file, number: 1, entry, header, one_of_many_files: false });
    let load = move |_| {
        let mut game = Sokoban::new(YARD.parse().unwrap(), true, Limits::default());
        game.item = Some(item.clone());
        Round::new("Yard".to_owned(), game, None)
    };
    App::new(Deck { len: 1, first: 0, load: Box::new(load) }, 8)
}

#[test]
fn the_files_scores_are_shown_with_a_programs_apart() {
    let lists = format!("Solution\nrl{YARD_SOLUTION}\n\nSolution\n{YARD_SOLUTION}\nSolver: YASS\n");
    play(&lists).shows("0 moves, 0 pushes  (in the file 10/4, 8/4 by YASS)");
}

#[test]
fn the_last_snapshot_is_resumed_and_the_others_and_the_players_game_are_a_key_away() {
    let mut app = play("Snapshot: top box\nrRR\nSolver: pushpeg\n\nSaveGame\nrR\n");
    app.shows("This is SaveGame").shows("2 moves, 1 push").keys([Left]);
    app.typed("o").shows("This is Snapshot: top box").shows("3 moves, 2 pushes");
    app.typed("oo").shows("the game that you left").shows("3 moves, 1 push");
    app.typed("o").keys([Left, Left, Down, Right, Right]).shows("The solver helped");
}
