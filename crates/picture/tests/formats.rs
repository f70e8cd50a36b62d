//! Each format, read back as another program would.

use std::io;
use std::num::NonZeroU32;

use hanoi::{Move, Peg, Puzzle, Rules, Variant};
use picture::{Error, Format, Options, Scene, sokoban, tower};
use sokoban_model::{Blocked, Moves, Position};

const YARD: &str = "########\n#      #\n#@ $ . #\n#  $ . #\n########";
const SOLUTION: &str = "rRRlldRR";
const FORMATS: [Format; 4] = [Format::Png, Format::Svg, Format::Gif, Format::Html];

/// [`YARD`] after the moves `made`, with the moves `ahead` to come.
fn yard(made: &str, ahead: &str) -> Result<Scene, Error> {
    let mut position = Position::new(&YARD.parse().unwrap());
    for direction in made.parse::<Moves>().unwrap().directions() {
        position.step(direction).unwrap();
    }
    sokoban::scene(&position, ahead.parse::<Moves>().unwrap().directions())
}

fn options(width: Option<u32>, speed: u32) -> Options {
    let mut options = Options::default();
    (options.width, options.speed) = (width, NonZeroU32::new(speed));
    options
}

fn bytes(scene: &Scene, format: Format, options: &Options) -> Vec<u8> {
    let mut bytes = Vec::new();
    picture::write(&mut bytes, scene, format, options).unwrap();
    bytes
}

fn text(scene: &Scene, format: Format, options: &Options) -> String {
    String::from_utf8_lossy(&bytes(scene, format, options)).into_owned()
}

/// The delay of each frame of a GIF, and the picture that the frames leave.
fn play(bytes: &[u8]) -> (Vec<u32>, Vec<u8>) {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(bytes).unwrap();
    let width = usize::from(decoder.width());
    let (mut delays, mut canvas) = (Vec::new(), vec![0; 4 * width * usize::from(decoder.height())]);
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        assert!(frame.delay >= 2, "browsers slow down shorter delays");
        delays.push(frame.delay.into());
        for (index, pixel) in frame.buffer.chunks(4).enumerate().filter(|(_, pixel)| pixel[3] != 0)
        {
            let x = usize::from(frame.left) + index % usize::from(frame.width);
            let y = usize::from(frame.top) + index / usize::from(frame.width);
            canvas[4 * (y * width + x)..][..4].copy_from_slice(pixel);
        }
    }
    (delays, canvas)
}

fn png_pixels(bytes: &[u8]) -> Vec<u8> {
    let mut reader = png::Decoder::new(bytes).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size()];
    reader.next_frame(&mut pixels).unwrap();
    pixels
}

/// The solution of a tower, and its end alone.
fn towers(pegs: usize, variant: Variant, discs: usize) -> (Scene, Scene) {
    let puzzle = Puzzle::tower(Rules::new(pegs, variant).unwrap(), discs).unwrap();
    let end = Puzzle::new(puzzle.rules(), puzzle.goal().clone(), puzzle.goal().clone()).unwrap();
    let solution = puzzle.solve().unwrap();
    (tower::scene(&puzzle, solution.moves()).unwrap(), tower::scene(&end, []).unwrap())
}

#[test]
fn a_gif_ends_on_the_picture_that_a_png_draws() {
    let yards = || (yard("", SOLUTION).unwrap(), yard(SOLUTION, "").unwrap());
    for ((film, end), options, least_frames) in [
        (yards(), options(None, 0), 9),
        (yards(), options(Some(200), 0), 9),
        (yards(), options(None, 170), 3),
        (yards(), options(None, u32::MAX), 2),
        (towers(3, Variant::Cyclic, 3), options(None, 10), 22),
        (towers(5, Variant::Classic, 9), options(Some(600), 20), 28),
        (towers(3, Variant::Classic, 5), options(None, 120), 11),
        (towers(3, Variant::Classic, 0), options(None, 0), 1),
    ] {
        let (delays, shown) = play(&bytes(&film, Format::Gif, &options));
        assert!(delays.len() >= least_frames, "{options:?}");
        let end = png_pixels(&bytes(&end, Format::Png, &options));
        assert_eq!(shown.len(), end.len());
        // The palette blurs colours a little; a trail left by a piece would be far more.
        let worst = shown.iter().zip(end).map(|(a, b)| a.abs_diff(b)).max().unwrap();
        assert!(worst < 40, "{options:?}: a channel is off by {worst}");
    }
}

#[test]
fn a_gif_plays_at_any_speed_asked_for() {
    let scene = yard("", &"urdl".repeat(75)).unwrap();
    for speed in [1, 3, 7, 8, 23, 30, 40, 50, 60, 75, 100, 333, 1000, 65_536] {
        let (delays, _) = play(&bytes(&scene, Format::Gif, &options(Some(64), speed)));
        // The start and the end are held, for 0.8 s and 2 s. The end takes the last frame's place.
        let played = f64::from(delays.iter().sum::<u32>() - 280) / 100.0;
        let (asked, one_move) = (300.0 / f64::from(speed), 1.0 / f64::from(speed));
        assert!((asked - one_move - 0.02..=asked).contains(&played), "{speed}/s: {played} s");
    }
}

#[test]
fn a_gif_of_a_thousand_moves_is_small() {
    let walk = yard("", &format!("{}{SOLUTION}", "urdl".repeat(248))).unwrap();
    for scene in [walk, towers(3, Variant::Classic, 10).0] {
        let length = bytes(&scene, Format::Gif, &Options::default()).len();
        assert!(length < 2_000_000, "{length} bytes");
    }
}

#[test]
fn every_format_carries_the_credit_as_text() {
    let mut options = Options::default();
    options.credit.title = Some("Yard".into());
    options.credit.collection = Some("倉庫\n<b>&".into());
    options.credit.author = Some("Zoë\0\u{1b}[2J".into());
    let (scene, author) = (yard("", SOLUTION).unwrap(), "Zoë\u{fffd}\u{fffd}[2J");

    let png = bytes(&scene, Format::Png, &options);
    let png = png::Decoder::new(&png[..]).read_info().unwrap();
    let chunks = png.info().utf8_text.iter();
    assert_eq!(
        chunks.map(|chunk| [chunk.keyword.clone(), chunk.get_text().unwrap()]).collect::<Vec<_>>(),
        [["Title", "Yard"], ["Collection", "倉庫 <b>&"], ["Author", author]]
    );

    let comment = format!("Title: Yard\nCollection: 倉庫 <b>&\nAuthor: {author}");
    assert!(text(&scene, Format::Gif, &options).contains(&comment));
    assert!(play(&bytes(&scene, Format::Gif, &options)).0.len() > 8);

    let byline = format!("From 倉庫 &lt;b&gt;&amp;, by {author}");
    let head = format!("<title>Yard</title>\n<desc>{byline}</desc>");
    assert!(text(&scene, Format::Svg, &options).contains(&head));
    let head = format!("<h1>Yard</h1>\n<p id=\"byline\">{byline}</p>");
    assert!(text(&scene, Format::Html, &options).contains(&head));
}

#[test]
fn the_page_refers_to_nothing_outside_itself() {
    let page = text(&yard("", SOLUTION).unwrap(), Format::Html, &Options::default())
        .replace("http://www.w3.org/2000/svg", "");
    for outside in ["://", "src=", "url(", "@import", "<link"] {
        assert!(!page.contains(outside), "{outside}");
    }
}

#[test]
fn the_page_calls_only_a_solution_solved() {
    let is_solved = |scene: &Scene| {
        text(scene, Format::Html, &Options::default()).contains(r#""endsSolved":true"#)
    };
    let mut scene = yard("rRR", "lldRR").unwrap();
    assert!(is_solved(&scene) && !is_solved(&yard("", "rRR").unwrap()));
    scene.mark_unsolved();
    assert!(!is_solved(&scene));
}

#[test]
fn an_impossible_scene_is_an_error() {
    assert!(matches!(yard("", "uu"), Err(Error::IllegalStep { step: 2, reason: Blocked::Wall })));
    let puzzle = Puzzle::classic(2).unwrap();
    for (disc, to) in [(0, Peg::B), (2, Peg::B), (99, Peg::B), (1, Peg::new(9).unwrap())] {
        let scene = tower::scene(&puzzle, [Move { disc, from: Peg::A, to }]);
        assert!(matches!(scene, Err(Error::IllegalMove { step: 1, .. })), "{disc} to {to}");
    }
    let scene = tower::scene(&Puzzle::classic(65).unwrap(), []);
    assert!(matches!(scene, Err(Error::TooManyDiscs(65))));
}

#[test]
fn a_refusal_writes_nothing() {
    let (scene, mut out) = (yard("", "2501(urdl)").unwrap(), Vec::new());
    let refused = picture::write(&mut out, &scene, Format::Gif, &Options::default());
    assert!(matches!(refused, Err(Error::TooManyMoves { moves: 10_004, most: 10_000 })));
    for format in [Format::Png, Format::Gif] {
        for width in [16_000, u32::MAX] {
            let scene = yard("", "").unwrap();
            let refused = picture::write(&mut out, &scene, format, &options(Some(width), 0));
            assert!(matches!(refused, Err(Error::TooLarge { .. })));
        }
    }
    assert!(out.is_empty());
}

#[test]
fn an_output_that_fails_at_any_point_is_an_error() {
    let (scene, options) = (yard("", SOLUTION).unwrap(), options(Some(0), 0));
    for format in FORMATS {
        let whole = bytes(&scene, format, &options).len();
        for room in [0, whole / 2, whole - 1] {
            match picture::write(&mut vec![0; room][..], &scene, format, &options) {
                Err(Error::Io(error)) => assert_eq!(error.kind(), io::ErrorKind::WriteZero),
                other => panic!("{format:?} into {room} bytes: {other:?}"),
            }
        }
    }
}
