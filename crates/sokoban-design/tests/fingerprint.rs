//! What a fingerprint ignores, and what it does not.

use std::collections::HashSet;

use sokoban_design::{fingerprint, room_fingerprint};
use sokoban_model::{Level, Symmetry};

const ROOM: &str = " #####|##---##|#--$--#|#.@#*-#|#----##|######";

fn of(board: &str) -> String {
    fingerprint(&board.parse().unwrap()).to_string()
}

/// Users store fingerprints. Never change these values.
#[test]
fn the_values_are_those_of_every_release() {
    assert_eq!(of("#######|#@-$-.#|#######"), "3223506427e635a9bd05f5f800adb416");
    assert_eq!(of(ROOM), "c860c4cf9f4f957e101582529b718d77");
    assert_eq!(of("#######|#@-$-.#|#######|$-."), "07c85fa0951541d3452fd59014cfa54a");
}

#[test]
fn a_room_is_its_walls_in_any_orientation() {
    let room = |board: &str| room_fingerprint(&board.parse().unwrap());
    let refilled: Level = "######|##-.-##|#-$---#|#--#-@#|#----##|######".parse().unwrap();
    for symmetry in Symmetry::ALL {
        assert_eq!(room_fingerprint(&refilled.transformed(symmetry)), room(ROOM));
    }
    assert_ne!(room(&ROOM.replace("@#", "@-")), room(ROOM));
}

#[test]
fn the_drawing_is_ignored() {
    let level: Level = ROOM.parse().unwrap();
    for symmetry in Symmetry::ALL {
        assert_eq!(fingerprint(&level.transformed(symmetry)), fingerprint(&level));
    }
    for board in [
        "--###|-#---#|#--$--#|#.@#*-#|#----#|-####",
        "#########|###---##*|##--$--##|##.@#*-#-#|##----####|#########|#-*-#|#####",
        " #####|##--@##|#--$--#|#.-#*-#|#----##|######",
        " #####|##---##|#--$--#|#+-#*-#|#----##|######",
    ] {
        assert_eq!(of(board), of(ROOM), "{board}");
    }
}

#[test]
fn the_puzzle_is_not() {
    let boards = [
        "#######|#@-$-.#|#######",
        "#######|#--$@.#|#######",
        "#######|#@$--.#|#######",
        "#######|#@-$.-#|#######",
        "########|#@-$-.-#|########",
        "#######|#@-$-.#|#-#####|###",
        "#######|#@-$-.#|#######|$-.",
    ];
    assert_eq!(HashSet::from(boards.map(of)).len(), boards.len());
}
