//! Text from a file, shown on a real terminal.

use std::io::Read;

use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

use crate::*;

/// What `pushpeg sokoban` with `arguments` sends to the terminal that is its standard output.
fn on_terminal(folder: &Folder, arguments: &str) -> String {
    let master = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
    grantpt(&master).and_then(|()| unlockpt(&master)).unwrap();
    let name = ptsname(&master, Vec::new()).unwrap().into_string().unwrap();
    let terminal = fs::File::options().write(true).open(name).unwrap();
    Ran::from(folder.command(arguments).stdout(terminal).output().unwrap()).exits(0);
    let mut shown = Vec::new();
    // A terminal that nobody holds ends with an error.
    let _ = fs::File::from(master).read_to_end(&mut shown);
    String::from_utf8(shown).unwrap()
}

#[test]
fn convert_shows_escape_sequences_as_text_but_pipes_them_as_they_are() {
    let title = "T\x1b]0;changed\x07\u{9b}31m";
    let folder = Folder::with(&[("a.sok", &format!("{title}\n\n{EASY}\nNote {title}\n"))]);
    let shown = on_terminal(&folder, "convert a.sok -o -");
    assert_eq!(shown.matches("T\u{fffd}]0;changed\u{fffd}\u{fffd}31m").count(), 2, "{shown:?}");
    assert!(shown.contains("#@ $ .#\r\n"), "{shown:?}");
    assert_eq!(folder.run("convert a.sok -o -").stdout.matches(title).count(), 2);
}
