//! `render`, and `replay` into a pipe, through the real binary.

use std::fs;
use std::process::Command;

use tempfile::TempDir;
use tiny_skia::Pixmap;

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

    fn run(&self, arguments: &str) -> Run {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pushpeg"));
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
        fs::read(self.0.path().join(format!("out.{extension}"))).unwrap()
    }

    fn text(&self, arguments: &str, extension: &str) -> String {
        String::from_utf8(self.render(arguments, extension)).unwrap()
    }
}

/// How many frames a GIF has, and the picture that they leave.
fn last_frame(bytes: &[u8]) -> (usize, Vec<u8>) {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(bytes).unwrap();
    let width = usize::from(decoder.width());
    let (mut frames, mut canvas) = (0, vec![0; 4 * width * usize::from(decoder.height())]);
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        frames += 1;
        assert!(frame.delay >= 2, "browsers slow down shorter delays");
        for (index, pixel) in frame.buffer.chunks(4).enumerate().filter(|(_, pixel)| pixel[3] != 0)
        {
            let x = usize::from(frame.left) + index % usize::from(frame.width);
            let y = usize::from(frame.top) + index / usize::from(frame.width);
            canvas[4 * (y * width + x)..][..4].copy_from_slice(pixel);
        }
    }
    (frames, canvas)
}

#[test]
fn a_pipe_gets_plain_frames() {
    let desk = Desk::new();
    desk.put("saved.sok", "Chute\n\n#######\n#@ $ .#\n#######\n\nSolution\nrlrRR\n");
    insta::assert_snapshot!("plain_saved_solution", desk.run("sokoban replay saved.sok").out);
    insta::assert_snapshot!("plain_hanoi", desk.run("hanoi replay 2").out);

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
fn a_gif_ends_on_the_picture_that_a_png_draws() {
    let desk = Desk::new();
    for (puzzle, moves) in [
        ("sokoban render yard.xsb --solution rRRlldRR", 8),
        ("sokoban render yard.xsb --solution rRRlldRR --width 200", 8),
        ("hanoi render 3 --variant cyclic --speed 10", 21),
        ("hanoi render 9 --pegs 5 --speed 20 --width 600", 27),
        ("hanoi render 0", 0),
    ] {
        let (frames, shown) = last_frame(&desk.render(puzzle, "gif"));
        assert!(frames > moves, "{puzzle}");
        let end = Pixmap::decode_png(&desk.render(&format!("{puzzle} --at end"), "png")).unwrap();
        assert_eq!(shown.len(), end.data().len());
        // The palette blurs colours a little; a trail left by a piece would be far more.
        let worst = shown.iter().zip(end.data()).map(|(a, b)| a.abs_diff(*b)).max().unwrap();
        assert!(worst < 40, "{puzzle}: a channel is off by {worst}");
    }
}

#[test]
fn a_gif_of_a_thousand_moves_is_small() {
    let desk = Desk::new();
    desk.put("long.txt", &format!("{}rRRlldRR", "urdl".repeat(248)));
    for puzzle in ["sokoban render yard.xsb --solution @long.txt", "hanoi render 10"] {
        let bytes = desk.render(puzzle, "gif").len();
        assert!(bytes < 2_000_000, "{puzzle}: {bytes} bytes");
    }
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
fn the_page_refers_to_nothing_outside_itself() {
    let page = Desk::new()
        .text("sokoban render yard.xsb", "html")
        .replace("http://www.w3.org/2000/svg", "");
    for outside in ["://", "src=", "url(", "@import", "<link"] {
        assert!(!page.contains(outside), "{outside}");
    }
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
    assert!(
        !desk.render("sokoban render stuck.xsb", "png").is_empty(),
        "the start needs no solution"
    );
}
