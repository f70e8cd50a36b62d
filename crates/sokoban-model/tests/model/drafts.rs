//! Invalid boards that can still be drawn.

use sokoban_model::{Level, Square};

fn faults(board: &str) -> Option<Vec<(u16, u16)>> {
    let draft = board.parse::<Level>().unwrap_err().draft()?;
    assert_eq!(draft.to_string(), board);
    Some(draft.faults().iter().map(|square| (square.y, square.x)).collect())
}

#[test]
fn every_gap_and_every_rival_worker_is_at_fault() {
    assert_eq!(faults("### ###\n#@ $ .#\n#\n#######"), Some(vec![(0, 3), (2, 6)]));
    assert_eq!(faults("##  ###\n#@ $ .#\n#######"), Some(vec![(0, 2), (0, 3)]));
    assert_eq!(faults("#####\n@ $.#\n#####"), Some(vec![(1, 0)]));
    assert_eq!(faults("#######\n#@ $@.#\n#######"), Some(vec![(1, 1), (1, 4)]));
    assert_eq!(faults("#######\n#@ $$.#\n#######"), Some(vec![]));
    assert_eq!(faults("#######\n#  $ .#\n#######"), Some(vec![]));
    assert_eq!(faults("#######\n#@ $?.#\n#######"), None);
}

#[test]
fn the_floor_ends_at_the_gaps() {
    let draft = " ## ##\n##  .#\n#@ $ #\n######".parse::<Level>().unwrap_err().draft().unwrap();
    assert!(draft.is_floor(Square::new(3, 1)));
    assert!(!draft.is_floor(Square::new(3, 0)) && !draft.is_floor(Square::new(0, 0)));
}
