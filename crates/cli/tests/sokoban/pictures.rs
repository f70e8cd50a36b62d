//! Screenshots as inputs. The pictures are the command's own.

use std::fs;
use std::io::Write;

use super::{Folder, TURN};

const PANTRY: &str = " #######\n #  @  #\n## # # ##\n#   .   #\n# $#.#$ #\n##     ##\n #######";
/// Lost already, which a wrong reading would be too.
const LOST: &str = "########\n#$     #\n#  $ ..#\n#  @   #\n########";

/// A folder with `board` drawn in `shot.png`.
fn shot(board: &str) -> Folder {
    let folder = Folder::with(&[]);
    let level: sokoban_model::Level = board.parse().unwrap();
    let scene = picture::sokoban::scene(&sokoban_model::Position::new(&level), []).unwrap();
    let mut file = fs::File::create(folder.path("shot.png")).unwrap();
    picture::write(&mut file, &scene, picture::Format::Png, &Default::default()).unwrap();
    folder
}

#[test]
fn a_picture_is_read_like_any_input() {
    let folder = shot(PANTRY);
    let ran = folder.run("solve shot.png -o solved.sok");
    assert_eq!((ran.code, &*ran.stderr), (0, ""));
    assert!(folder.read("solved.sok").contains(PANTRY));

    let mut child = folder.command("convert - -o -").spawn().unwrap();
    child.stdin.take().unwrap().write_all(&fs::read(folder.path("shot.png")).unwrap()).unwrap();
    assert!(String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap().contains(PANTRY));
}

#[test]
fn an_unsure_reading_is_shown_and_not_solved() {
    let folder = shot(LOST);
    for command in ["solve", "solve --json", "analyze"] {
        let ran = folder.run(&format!("{command} shot.png"));
        assert_eq!((ran.code, &*ran.stdout), (2, ""), "{command}");
        for part in
            ["error: shot.png: the reading of the picture is unsure", LOST, "--accept-unsure"]
        {
            assert!(ran.stderr.contains(part), "{}", ran.stderr);
        }
    }
    for (command, result) in [("solve --accept-unsure", "unsolvable"), ("convert -o -", LOST)] {
        let ran = folder.run(&format!("{command} shot.png"));
        assert!(ran.stdout.contains(result), "{}", ran.stdout);
        assert_eq!(
            ran.stderr.matches("warning: shot.png: the reading").count(),
            1,
            "{}",
            ran.stderr
        );
    }
}

#[test]
fn a_picture_is_never_overwritten_with_its_level() {
    let folder = shot(PANTRY);
    fs::write(folder.path("other.xsb"), TURN).unwrap();
    let before = fs::read(folder.path("shot.png")).unwrap();
    for command in ["solve shot.png", "solve other.xsb", "convert shot.png --to xsb"] {
        assert_eq!(folder.run(&format!("{command} -o shot.png")).code, 2, "{command}");
        assert!(fs::read(folder.path("shot.png")).unwrap() == before, "{command}");
    }
}

#[test]
fn a_damaged_picture_is_called_that() {
    let folder = shot(PANTRY);
    fs::write(folder.path("cut.png"), &fs::read(folder.path("shot.png")).unwrap()[..300]).unwrap();
    let ran = folder.run("solve cut.png");
    assert!(ran.stderr.starts_with("error: cut.png: the picture is damaged"), "{}", ran.stderr);
}
