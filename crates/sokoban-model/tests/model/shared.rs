//! Published collections and files from other programs, in `../shared` beside the repository.

use std::fs::File;
use std::path::Path;

use sokoban_model::{Collection, Format, replay};

fn read(name: &str) -> Collection {
    let shared = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared");
    Collection::read(File::open(shared.join(name)).unwrap()).unwrap()
}

#[test]
#[ignore = "needs ../shared"]
fn real_files_are_read_whole_and_survive_being_written() {
    for (name, levels) in [
        ("files/Original_and_Extra.sok", 91),
        ("files/YASGen.sok", 28),
        ("files/1000002_candlelights.slc", 28),
        ("files/100Boxes.slc", 10),
        ("files/jsoko_optimizer.sok", 8),
        ("files/jsoko_titles.sok", 4),
        ("files/Collection2.slc", 1),
        ("files/jsoko_email_quotes.sok", 1),
        ("levels/aymeric.xsb", 282),
        ("levels/grigr2001.xsb", 100),
        ("levels/holland.xsb", 81),
        ("levels/microban.xsb", 155),
    ] {
        let first = read(name);
        let mut written = Vec::new();
        assert!(first.write(&mut written, Format::Sok).unwrap().is_empty());
        let second = Collection::read(&written[..]).unwrap();
        assert_eq!((first.entries.len(), second.entries.len()), (levels, levels), "{name}");
        assert_eq!(first.header, second.header, "{name}");
        for (a, b) in first.entries.iter().zip(&second.entries) {
            assert!(a.level.is_ok(), "{name}: {:?}", a.level);
            assert_eq!(
                (&a.level, &a.title, &a.author, &a.notes),
                (&b.level, &b.title, &b.author, &b.notes),
                "{name}"
            );
            assert_eq!(a.solutions, b.solutions, "{name}");
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn known_solutions_replay_with_the_scores_in_their_titles() {
    for name in ["solutions/microban.sok", "solutions/xsokoban.sok", "files/jsoko_optimizer.sok"] {
        for entry in read(name).entries {
            let saved = &entry.solutions[0];
            let played =
                replay(&entry.level.unwrap(), saved.moves().unwrap().directions()).unwrap();
            let scores = format!("Solution {}", played.moves.scores());
            assert!(
                played.solved && scores.starts_with(saved.title.as_ref().unwrap()),
                "{name}: {scores}"
            );
        }
    }
}
