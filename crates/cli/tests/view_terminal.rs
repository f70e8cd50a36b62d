//! The real binary in a real terminal, by way of tmux.
#![cfg(unix)]

use std::process::Command;
use std::time::Duration;

use tempfile::TempDir;

const YARD: &str = "########\n#      #\n#@ $ . #\n#  $ . #\n########\n";

/// A tmux server of our own, with one window.
struct Terminal(TempDir);

impl Terminal {
    /// Runs a shell command in which `$0` is the binary, and then reports on what it left behind.
    fn run(command: &str) -> Terminal {
        let terminal = Terminal(tempfile::tempdir().unwrap());
        std::fs::write(terminal.0.path().join("yard.xsb"), YARD).unwrap();
        let script = format!(
            "unset NO_COLOR; export HOME=$PWD XDG_DATA_HOME=$PWD/data; before=$(stty -g); {command}; code=$?; \
             [ \"$before\" = \"$(stty -g)\" ] && echo \"exit $code, modes restored\"; sleep 120"
        );
        let binary = env!("CARGO_BIN_EXE_pushpeg");
        terminal.tmux(&["new-session", "-d", "-x", "90", "-y", "24", "sh", "-c", &script, binary]);
        terminal
    }

    fn tmux(&self, arguments: &[&str]) -> String {
        let mut command = Command::new("tmux");
        command
            .current_dir(&self.0)
            .args(["-u", "-f", "/dev/null", "-S", "socket"])
            .args(arguments);
        String::from_utf8(command.output().expect("tmux is on the PATH").stdout).unwrap()
    }

    fn keys(&self, keys: &str) -> &Self {
        self.tmux(&["send-keys"].into_iter().chain(keys.split(' ')).collect::<Vec<_>>());
        self
    }

    /// Waits until the text is on the screen.
    #[track_caller]
    fn shows(&self, wanted: &str) -> &Self {
        for _ in 0..1500 {
            if self.tmux(&["capture-pane", "-p", "-J"]).contains(wanted) {
                return self;
            }
            std::thread::sleep(Duration::from_millis(20));
        }
        panic!("no {wanted:?} in\n{}", self.tmux(&["capture-pane", "-p"]));
    }

    fn has_colour(&self) -> bool {
        self.tmux(&["capture-pane", "-p", "-e"]).contains("38;5;")
    }

    /// Waits for the exit code, and checks that the terminal is as it was.
    #[track_caller]
    fn exits(&self, code: u8) -> &Self {
        self.shows(&format!("exit {code}, modes restored"));
        assert_eq!(
            self.tmux(&[
                "display-message",
                "-p",
                "#{alternate_on} #{cursor_flag} #{mouse_any_flag}"
            ]),
            "0 1 0\n"
        );
        self
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}

#[test]
#[ignore = "needs tmux"]
fn sokoban_is_played_and_the_moves_are_left_on_the_screen() {
    let terminal = Terminal::run("cat yard.xsb | \"$0\" sokoban play -");
    assert!(terminal.shows("0 moves").has_colour());
    terminal.keys("Right Right Right Right").shows("Dead end");
    terminal.keys("u h").shows("Hint:").keys("s").shows("Solved in");
    terminal.keys("q").exits(0).shows("Level 1: solved in").shows("\nrRR");
}

#[test]
#[ignore = "needs tmux"]
fn a_game_played_with_the_mouse_survives_a_kill() {
    let terminal = Terminal::run(
        "modes=$(stty -g); sh -c 'echo $$ > pid; exec \"$0\" sokoban play yard.xsb --save-dir saves' \"$0\"; \
         stty $modes; \"$0\" sokoban play yard.xsb --save-dir saves",
    );
    // The upper box, dragged to its goal.
    terminal.shows("0 moves").tmux(&[
        "send-keys",
        "-l",
        "\x1b[<0;42;10M\x1b[<32;54;10M\x1b[<0;54;10m",
    ]);
    terminal.shows("3 moves, 2 pushes");
    let mut kill = Command::new("sh");
    let script = "for i in $(seq 600); do grep -qs rRR saves/sokoban/*.sok && break; sleep 0.05; done; kill -9 $(cat pid)";
    assert!(kill.current_dir(&terminal.0).args(["-c", script]).status().unwrap().success());
    terminal.shows("where you left off").shows("3 moves, 2 pushes").keys("q").exits(0);
}

#[test]
#[ignore = "needs tmux"]
fn play_requires_a_push_and_prints_the_solution_after_a_restart() {
    let terminal = Terminal::run("echo '7#|#5-#|#@*3-#|#5-#|7#' | \"$0\" sokoban play -");
    terminal.shows("0 moves");
    terminal.keys("Right Up Right Right Down Left").shows("Solved in 6 moves");
    terminal.keys("r").shows("0 moves").keys("q").exits(0).shows("\nRurrdL");
}

#[test]
#[ignore = "needs tmux"]
fn a_replay_runs_survives_resizing_and_respects_no_color() {
    let terminal = Terminal::run("NO_COLOR=1 \"$0\" sokoban replay --speed 500");
    assert!(!terminal.shows("Solved in").shows("▒▒▒▒▒▒").has_colour());
    terminal.tmux(&["resize-window", "-x", "12", "-y", "6"]);
    terminal.shows("◄");
    terminal.tmux(&["resize-window", "-x", "100", "-y", "30"]);
    terminal.shows("q quit").keys("n").shows("Level 2").shows("Solved in");
    terminal.keys("Home Right").shows("move 1/").keys("C-c").exits(130);
}

#[test]
#[ignore = "needs tmux"]
fn hanoi_is_played_with_peg_keys() {
    let terminal = Terminal::run("\"$0\" hanoi play 2");
    terminal.shows("0 moves").keys("1 2 a c 2 3").shows("Solved in 3 moves");
    terminal.keys("n").shows("3 discs").keys("q").exits(0).shows("\nA -> B");
}

#[test]
#[ignore = "needs tmux"]
fn a_signal_gives_the_terminal_back() {
    let command = "sh -c 'echo $$ > pid; exec \"$0\" hanoi replay 12' \"$0\"";
    for (signal, code) in [("TERM", 130), ("HUP", 129)] {
        let terminal = Terminal::run(command);
        terminal.shows("Playing");
        let mut kill = Command::new("sh");
        kill.current_dir(&terminal.0).args(["-c", "kill -s $0 $(cat pid)", signal]);
        assert!(kill.status().unwrap().success());
        terminal.exits(code);
    }
}

#[test]
#[ignore = "needs tmux"]
fn a_flood_of_moves_is_refused_with_its_count() {
    let command = "\"$0\" hanoi solve 64 --take 1 && \"$0\" hanoi solve 64 --take 1 --skip 1 --force && \"$0\" hanoi solve 21";
    let terminal = Terminal::run(command);
    terminal.exits(2).shows("A -> B").shows("A -> C").shows("2097151 moves").shows("--force");
}
