//! `render`, and `replay` into a pipe, through the real binary.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

const YARD: &str = "########\n#      #\n#@ $ . #\n#  $ . #\n########\n";

/// A folder in which `yard.xsb` holds [`YARD`].
struct Desk(TempDir);

struct Run {
    code: i32,
    out: String,
    err: String,
}

impl Desk {
    fn new() -> Desk {
        let desk = Desk(tempfile::tempdir().unwrap());
        desk.put("yard.xsb", YARD);
        desk
    }

    fn put(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn get(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn run(&self, arguments: &str) -> Run {
        self.finish(&mut Command::new(env!("CARGO_BIN_EXE_pushpeg")), arguments)
    }

    /// Runs the binary after a shell command that sets its limits.
    #[cfg(unix)]
    fn run_under(&self, limits: &str, arguments: &str) -> Run {
        let script = format!(r#"{limits}; exec "$0" "$@""#);
        self.finish(
            Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_pushpeg")]),
            arguments,
        )
    }

    fn finish(&self, command: &mut Command, arguments: &str) -> Run {
        let output = command.current_dir(&self.0).args(arguments.split(' ')).output().unwrap();
        Run {
            code: output.status.code().unwrap(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }

    fn render(&self, arguments: &str, extension: &str) -> Vec<u8> {
        let run = self.run(&format!("{arguments} -o out.{extension}"));
        assert_eq!((run.code, run.err.as_str()), (0, ""), "{arguments}");
        self.get(&format!("out.{extension}"))
    }

    fn text(&self, arguments: &str, extension: &str) -> String {
        String::from_utf8_lossy(&self.render(arguments, extension)).into_owned()
    }
}

#[test]
fn a_pipe_gets_plain_frames() {
    let desk = Desk::new();
    desk.put("saved.sok", "Chute\n\n#######\n#@ $ .#\n#######\n\nSolution\nrlrRR\n");
    insta::assert_snapshot!("plain_saved_solution", desk.run("sokoban replay saved.sok").out);
    insta::assert_snapshot!("plain_hanoi", desk.run("hanoi replay 2").out);
    let traced = desk.run("hanoi replay 2 --method stack").out;
    assert!(traced.contains("next first:\n  disc(2, A -> C)\n  tower(1, B -> C)\n"), "{traced}");

    let found = desk.run("sokoban replay --level 1-2");
    assert_eq!((found.code, found.out.matches("\nSolved in ").count()), (0, 2));
}

#[test]
fn moves_that_fall_short_are_shown_as_far_as_they_go() {
    let desk = Desk::new();
    for (arguments, frames, reason) in [
        ("sokoban replay yard.xsb --solution rRuuu", 3, "illegal at step 4"),
        ("sokoban replay yard.xsb --solution rRR", 3, "leave 1 box off the goals"),
        ("hanoi replay 2 --solution A->C,A->C", 1, "move 2 (line 1): disc 2 cannot go"),
    ] {
        let run = desk.run(arguments);
        assert_eq!((run.code, run.out.matches("\nMove ").count()), (1, frames), "{arguments}");
        assert!(run.err.contains(reason) && !run.out.contains("Solved"), "{}", run.err);
    }
    assert_eq!(desk.run("sokoban render yard.xsb --solution rRR -o short.gif").code, 1);
    assert!(desk.0.path().join("short.gif").exists());
}

#[test]
fn an_invalid_level_does_not_stop_the_others() {
    let desk = Desk::new();
    desk.put("mixed.xsb", &format!("#####\n#@$ #\n#####\n\n{YARD}"));
    let run = desk.run("sokoban replay mixed.xsb");
    assert_eq!(run.code, 2);
    assert!(run.out.starts_with("Level 2\n") && run.out.contains("Solved"), "{}", run.out);
}

#[test]
fn the_speed_and_the_width_reach_the_picture() {
    let desk = Desk::new();
    assert!(desk.text("hanoi render 3 --speed 77", "html").contains(r#""speed":77"#));
    assert!(desk.text("sokoban render yard.xsb --width 216", "svg").contains(r#"width="216""#));
}

#[test]
fn given_moves_may_be_worded_as_for_verify() {
    let desk = Desk::new();
    desk.put(
        "words.txt",
        "1. right\n2. right\n3. right\n4. left\n5. left\n6. down\n7. right\n8. right\n",
    );
    let run = desk.run("sokoban replay yard.xsb --solution @words.txt");
    assert!(run.out.ends_with("Solved in 8 moves, 4 pushes.\n"), "{}", run.err);
}

#[test]
fn a_still_of_given_moves_says_that_it_drew_the_start() {
    let desk = Desk::new();
    for (puzzle, moves) in [("sokoban render yard.xsb", "rRRlldRR"), ("hanoi render 1", "A->C")] {
        let run = desk.run(&format!("{puzzle} --solution {moves} -o given.png"));
        assert_eq!(run.code, 0);
        assert!(run.err.contains("drew the start; --at end"), "{}", run.err);
        assert_eq!(desk.get("given.png"), desk.render(puzzle, "png"));
        desk.render(&format!("{puzzle} --solution {moves} --at 0"), "png");
    }
}

#[test]
fn pictures_carry_collection_and_author() {
    let desk = Desk::new();
    let own = "Title: Two\nAuthor: Guest\nCollection: Elsewhere";
    desk.put(
        "set.sok",
        &format!("Collection: Yards\nAuthor: Zoë\n\n{YARD}Title: One\n\n{YARD}{own}\n"),
    );
    for (level, names) in [(1, ["One", "Yards", "Zoë"]), (2, ["Two", "Elsewhere", "Guest"])] {
        for extension in ["png", "svg", "gif", "html"] {
            let text = desk.text(&format!("sokoban render set.sok --level {level}"), extension);
            assert!(names.iter().all(|name| text.contains(name)), "{level}, {extension}");
        }
    }
}

#[test]
fn a_level_that_starts_solved_needs_a_push_only_when_asked() {
    let desk = Desk::new();
    let ring = "#######\n#     #\n#@*   #\n#     #\n#######\n";
    desk.put("empty.sok", &format!("{ring}\nSolution\n()\n\nSolution\nud\n"));
    desk.put("both.sok", &format!("{ring}\nSolution\n()\n\nSolution\nudRurrdL\n\nSolution\nud\n"));
    for (arguments, code, out, err) in [
        ("empty.sok", 0, "Solved in 0 moves", "--require-push"),
        ("empty.sok --require-push", 0, " pushes.", ""),
        ("both.sok", 0, "Solved in 8 moves, 2 pushes.", ""),
        ("both.sok --require-push", 0, "Solved in 8 moves, 2 pushes.", ""),
        ("both.sok --solution ud", 0, "Solved in 2 moves", "--require-push"),
        ("both.sok --solution ud --require-push", 1, "Move 2 of 2", "push no box"),
    ] {
        let replay = desk.run(&format!("sokoban replay {arguments}"));
        assert!(replay.out.contains(out), "{arguments}: {}", replay.out);
        for run in [replay, desk.run(&format!("sokoban render {arguments} -o out.html"))] {
            assert_eq!((run.code, run.err.is_empty()), (code, err.is_empty()), "{arguments}");
            assert!(run.err.contains(err), "{arguments}: {}", run.err);
        }
        let page = String::from_utf8(desk.get("out.html")).unwrap();
        assert!(page.contains(&format!(r#""endsSolved":{}"#, code == 0)), "{arguments}");
    }
}

#[test]
fn the_shortest_saved_list_that_solves_is_shown() {
    let desk = Desk::new();
    let lists = ["2(ud)rRRlldRR", "rRR", "8u", "udrRRlldRR", "3(ud)rRRlldRR"];
    desk.put(
        "many.sok",
        &format!("{YARD}{}", lists.map(|list| format!("\nSolution\n{list}\n")).concat()),
    );
    assert!(desk.run("sokoban replay many.sok").out.ends_with("Solved in 10 moves, 4 pushes.\n"));
}

#[cfg(target_os = "linux")]
#[test]
fn huge_saved_lists_are_not_all_expanded() {
    let desk = Desk::new();
    let lists: String =
        (0..500).map(|less| format!("\nSolution\n{}(ud)rRRlldRR\n", 500_000 - less)).collect();
    desk.put("huge.sok", &format!("{YARD}{lists}"));
    // Together they would take a gigabyte.
    let run = desk.run_under("ulimit -v 400000", "sokoban render huge.sok --at end -o huge.svg");
    assert_eq!((run.code, run.err.lines().count()), (0, 1), "{}", run.err);
    assert!(run.err.contains("the lists before it are too long (and 458 more)"), "{}", run.err);
    let end = desk.render("sokoban render yard.xsb --solution rRRlldRR --at end", "svg");
    assert!(desk.get("huge.svg") == end);
}

#[cfg(unix)]
#[test]
fn a_failed_render_leaves_the_old_picture() {
    let desk = Desk::new();
    for extension in ["png", "svg", "gif", "html"] {
        let name = format!("keep.{extension}");
        desk.put(&name, "the old picture");
        let run = desk.run_under("ulimit -f 1; trap '' XFSZ", &format!("hanoi render 3 -o {name}"));
        assert!(run.code == 2 && run.err.contains("cannot write keep."), "{}", run.err);
        assert_eq!(desk.get(&name), b"the old picture");
    }
    assert_eq!(fs::read_dir(&desk.0).unwrap().count(), 5, "no draft is left");
}

#[test]
fn at_picks_the_position() {
    let desk = Desk::new();
    let placed = |at: &str| {
        let svg =
            desk.text(&format!("sokoban render yard.xsb --solution rRRlldRR --at {at}"), "svg");
        svg.matches(r##"href="#box-on-goal""##).count()
    };
    assert_eq!(["0", "2", "3", "8", "end"].map(placed), [0, 0, 1, 2, 2]);

    let pieces = |arguments: &str| {
        desk.text(arguments, "svg").split_once("\"pieces\"").unwrap().1.to_owned()
    };
    assert_eq!(pieces("hanoi render 3 --at 4"), pieces("hanoi render 3 --from BBC"));
    assert_eq!(
        pieces("hanoi render 64 --at 18446744073709551615"),
        pieces("hanoi render 64 --from C")
    );
    assert_ne!(pieces("hanoi render 3 --at 4"), pieces("hanoi render 3"));
}

#[test]
fn titles_are_escaped_everywhere() {
    let desk = Desk::new();
    desk.put(
        "odd.sok",
        &format!("{YARD}Title: </title><script>go('a&b')</script> {{data}} \u{1b}[2J\n"),
    );
    for extension in ["svg", "html"] {
        let text = desk.text("sokoban render odd.sok", extension);
        assert!(
            text.contains(
                "&lt;/title&gt;&lt;script&gt;go(&#39;a&amp;b&#39;)&lt;/script&gt; {data}"
            )
        );
        assert!(!text.contains("<script>go") && !text.contains('\u{1b}'));
    }
    assert!(!desk.run("sokoban replay odd.sok").out.contains('\u{1b}'));
}

#[test]
fn what_cannot_be_shown_is_refused_with_the_reason() {
    let desk = Desk::new();
    desk.put("stuck.xsb", "######\n#@ .$#\n######\n");
    for (arguments, code, reason) in [
        ("hanoi render 30 -o x.gif", 2, "1073741823 moves would make an enormous file"),
        ("hanoi render 30 -o x.html", 2, "1073741823 moves"),
        ("hanoi render 65 -o x.png", 2, "65 discs are too many"),
        ("hanoi render 3 -o x.png --at 8", 2, "the last step is 7"),
        ("hanoi render 3 -o x.png --width 16000", 2, "too large"),
        ("hanoi render 3 -o x.gif --at 1", 2, "--at"),
        ("hanoi render 3 -o x.gif --solution nonsense", 2, "no moves"),
        ("hanoi render 3 -o missing/x.gif", 2, "cannot write"),
        ("hanoi replay 30", 2, "too many to replay"),
        ("hanoi replay 3 --method stack --pegs 4", 2, "classic three pegs"),
        ("hanoi play 3", 2, "needs a terminal"),
        ("sokoban play", 2, "needs a terminal"),
        ("sokoban render yard.xsb -o x.jpg", 2, ".gif, .png, .svg or .html"),
        ("sokoban render yard.xsb -o x.gif --solution xyz", 2, "--solution"),
        ("sokoban render --level 1-2 -o x.gif", 2, "one level"),
        ("sokoban render stuck.xsb -o x.gif", 1, "no solution"),
        ("sokoban render --level 20 --node-limit 1 -o x.gif", 3, "node limit"),
    ] {
        let run = desk.run(arguments);
        assert_eq!((run.code, run.out.as_str()), (code, ""), "{arguments}");
        assert!(run.err.contains(reason), "{arguments}: {}", run.err);
    }
    assert_eq!(fs::read_dir(&desk.0).unwrap().count(), 2, "a refusal writes no file");
    let start = desk.run("sokoban render stuck.xsb -o x.png");
    assert!(start.code == 0 && desk.0.path().join("x.png").exists(), "the start needs no solution");
}

#[test]
fn a_saved_solution_that_is_passed_over_is_named_with_the_cause() {
    let desk = Desk::new();
    for (moves, cause) in [
        ("4000000(ud)rRRlldRR", "too long for the memory limit"),
        ("9999999(ud)rRRlldRR", "10000000"),
        ("rRR", "does not solve"),
        ("right, rihgt, right", "rihgt"),
    ] {
        desk.put("a.sok", &format!("{YARD}\nSolution A\n{moves}\n\nSnapshot\nrR\n"));
        for command in ["replay a.sok", "render a.sok -o a.gif"] {
            let run = desk.run(&format!("sokoban {command} --memory-limit 64M"));
            assert_eq!((run.code, run.err.lines().count()), (0, 1), "{}", run.err);
            assert!(run.err.contains("\"Solution A\" is passed over"), "{}", run.err);
            assert!(run.err.contains(cause) && !run.err.contains("1 more"), "{}", run.err);
        }
    }
}
