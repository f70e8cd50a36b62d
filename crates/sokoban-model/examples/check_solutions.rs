//! Lists the levels of a collection and replays their saved solutions.
//!
//! `cargo run -p sokoban-model --example check_solutions [FILE]`

use std::error::Error;
use std::fs::File;

use sokoban_model::{Collection, replay};

const SAMPLE: &str = "\
Round the pillar
#######
#     #
# $#  #
#.  @ #
#######

Solution
uullDurrddlL
";

fn main() -> Result<(), Box<dyn Error>> {
    let collection = match std::env::args_os().nth(1) {
        Some(path) => Collection::read(File::open(path)?)?,
        None => Collection::parse(SAMPLE)?,
    };
    for (number, entry) in (1..).zip(&collection.entries) {
        let title = entry.title.as_deref().unwrap_or_default();
        let level = match &entry.level {
            Ok(level) => level,
            Err(error) => {
                println!("{number} {title:?}: invalid: {error}");
                continue;
            }
        };
        println!("{number} {title:?}: {} by {}", level.width(), level.height());
        for saved in entry.solutions.iter().filter(|saved| !saved.is_reverse()) {
            match replay(level, saved.moves()?.directions()) {
                Ok(played) if played.solved => println!("  solved: {}", played.moves.scores()),
                Ok(played) => println!("  unfinished after {} moves", played.moves.len()),
                Err(illegal) => println!("  illegal: {illegal}"),
            }
        }
    }
    Ok(())
}
