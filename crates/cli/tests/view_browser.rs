//! The HTML player in headless Chromium.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::process::Command;

/// Renders a page, lets `view_browser.js` operate it at a phone's width, and checks its report.
fn operate(arguments: &str) {
    let folder = tempfile::tempdir().unwrap();
    let level = "########\n#      #\n#@ $ . #\n#  $ . #\n########\nTitle: <script>window.injected = 1</script>\nAuthor: <script>window.injected = 2</script>\n";
    fs::write(folder.path().join("yard.sok"), level).unwrap();
    let mut render = Command::new(env!("CARGO_BIN_EXE_pushpeg"));
    render.current_dir(&folder).args(arguments.split(' ')).args(["-o", "player.html"]);
    assert!(render.status().unwrap().success());

    // A frame can be narrower than any headless window, and `srcdoc` lets the script reach into it.
    let player = fs::read_to_string(folder.path().join("player.html")).unwrap();
    let harness = folder.path().join("harness.html");
    let page = format!(
        "<!DOCTYPE html><meta charset=utf-8><pre></pre><iframe width=320 height=560 srcdoc=\"{}\"></iframe><script>{}</script>",
        player.replace('&', "&amp;").replace('"', "&quot;"),
        include_str!("view_browser.js")
    );
    fs::write(&harness, page).unwrap();

    let mut chromium = Command::new(std::env::var_os("CHROMIUM").unwrap_or("chromium".into()));
    chromium.args([
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--dump-dom",
    ]);
    chromium.arg(format!("--user-data-dir={}", folder.path().join("profile").display()));
    // Chromium's sandbox refuses to run as root.
    if fs::metadata(&folder).unwrap().uid() == 0 {
        chromium.arg("--no-sandbox");
    }
    let output =
        chromium.arg(&harness).output().expect("chromium is on the PATH, or named by CHROMIUM");
    let dom = String::from_utf8_lossy(&output.stdout);
    let report = dom
        .split_once("<pre>")
        .and_then(|(_, rest)| rest.split_once("</pre>"))
        .map(|parts| parts.0);
    assert_eq!(report, Some("passed"), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
#[ignore = "needs Chromium"]
fn the_sokoban_player_steps_to_a_solved_level() {
    operate("sokoban render yard.sok --solution rRRlldRR");
}

#[test]
#[ignore = "needs Chromium"]
fn the_hanoi_player_steps_to_a_solved_tower() {
    operate("hanoi render 4");
}
