//! Our own levels, drawn in made-up skins and saved as people save screenshots.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::{ImageFormat, Rgb, RgbImage};
use sokoban_vision::{Doubt, Error, Reading, Square, is_picture, read, read_file};

type Colour = [f32; 3];
/// The colour at a place in a square, from -1 to 1 each way. It can ask what lies beside the square.
type Skin = fn(char, f32, f32, &dyn Fn(i32, i32) -> char) -> Colour;

/// Bricks, which repeat twice in a tile, and crates that fill their squares.
fn bricks(symbol: char, x: f32, y: f32, _: &dyn Fn(i32, i32) -> char) -> Colour {
    let edge = x.abs().max(y.abs());
    let joint = (x + if y < 0.0 { 2.0 } else { 2.5 }).fract() < 0.12 || (y + 2.0).fract() < 0.12;
    match symbol {
        '#' if joint => [190., 180., 170.],
        '#' => [150., 60., 45.],
        '$' | '*' if edge > 0.8 || (x.abs() - y.abs()).abs() < 0.12 => [70., 45., 10.],
        '$' => [220., 170., 70.],
        '*' => [110., 190., 80.],
        '@' | '+' if x.abs() < (y + 0.8) / 2.5 && y < 0.8 => [40., 90., 220.],
        '.' | '+' if (0.5..0.62).contains(&edge) => [230., 60., 60.],
        _ => [35., 35., 40.],
    }
}

/// Walls that join their neighbours, in nearly the colour of the floor, and balls.
fn bevels(symbol: char, x: f32, y: f32, beside: &dyn Fn(i32, i32) -> char) -> Colour {
    let (radius, light) = (x.hypot(y), -40.0 * (x + y));
    let is_slope = |along: f32, dx, dy| along > 0.65 && beside(dx, dy) != '#';
    match symbol {
        '#' if is_slope(-x, -1, 0) || is_slope(-y, 0, -1) => [190., 190., 200.],
        '#' if is_slope(x, 1, 0) || is_slope(y, 0, 1) => [60., 60., 70.],
        '#' => [135., 135., 150.],
        '$' | '*' if radius < 0.62 => [180. + light, 60. + light, 60. + light],
        '@' | '+' if x.abs() + (y + 0.1).abs() < 0.7 => [60., 170. + light, 70.],
        '.' | '*' | '+' if radius < 0.85 => [85. - light / 2.0; 3],
        _ => [120.; 3],
    }
}

#[derive(Clone, Copy, Debug)]
enum Outside {
    Plain,
    Floor,
    Wallpaper,
}

/// A board under a toolbar, with its top left corner at (37.3, 81.6).
fn screenshot(board: &str, skin: Skin, [width, height]: [f32; 2], outside: Outside) -> RgbImage {
    let rows: Vec<Vec<char>> = board.lines().map(|row| row.chars().collect()).collect();
    let columns = rows.iter().map(Vec::len).max().unwrap_or(8);
    let at = |x: i32, y: i32| {
        let row = rows.get(y as usize)?;
        let is_left_of_it = row.iter().take((x + 1) as usize).all(|&symbol| symbol == ' ');
        row.get(x as usize).copied().filter(|_| !is_left_of_it)
    };
    let colour = |x: f32, y: f32| {
        if y < 40.0 {
            let is_button = y > 8.0 && y < 32.0 && x % 31.0 > 7.0 && x < 200.0;
            return if is_button { [90., 120., 160.] } else { [225.; 3] };
        }
        let (across, down) = ((x - 37.3) / width, (y - 81.6) / height);
        let (column, row) = (across.floor(), down.floor());
        let beside = |dx, dy| at(column as i32 + dx, row as i32 + dy).unwrap_or(' ');
        match (across >= 0.0).then(|| at(column as i32, row as i32)).flatten().ok_or(outside) {
            Err(Outside::Plain) => [250., 245., 230.],
            Err(Outside::Wallpaper) => [30., 110. + 50. * (x / 3.7).sin() * (y / 3.7).sin(), 90.],
            symbol => skin(
                symbol.unwrap_or(' '),
                2.0 * (across - column) - 1.0,
                2.0 * (down - row) - 1.0,
                &beside,
            ),
        }
    };
    let size = (90.0 + columns as f32 * width, 130.0 + rows.len().max(4) as f32 * height);
    RgbImage::from_fn(size.0 as u32, size.1 as u32, |x, y| {
        let [a, b] = [0.25, 0.75].map(|part| colour(x as f32 + part, y as f32 + part));
        Rgb([0, 1, 2].map(|channel| ((a[channel] + b[channel]) / 2.0) as u8))
    })
}

fn jpeg(picture: &RgbImage) -> Vec<u8> {
    let mut file = Vec::new();
    picture.write_with_encoder(JpegEncoder::new_with_quality(&mut file, 70)).unwrap();
    file
}

fn saved(picture: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn level(title: &str) -> String {
    let (_, after) = sokoban_levels::COLLECTION.split_once(&format!("; {title}\n\n")).unwrap();
    after.lines().take_while(|row| !row.is_empty()).map(|row| format!("{row}\n")).collect()
}

fn reading_of(board: &str) -> Reading {
    read_file(&jpeg(&screenshot(board, bricks, [31.4, 29.7], Outside::Plain))).unwrap()
}

#[test]
fn levels_are_read_in_any_skin_size_and_surroundings() {
    let outsides = [Outside::Plain, Outside::Floor, Outside::Wallpaper];
    for (title, size) in [("Two Errands", [41.3, 37.9]), ("Pantry", [23.6, 26.2])] {
        for (name, skin) in [("bricks", bricks as Skin), ("bevels", bevels)] {
            for outside in outsides {
                let reading =
                    read_file(&jpeg(&screenshot(&level(title), skin, size, outside))).unwrap();
                assert_eq!(reading.board(), level(title), "{title}, {name}, {outside:?}");
                let errors = [reading.left - 37.3, reading.top - 81.6];
                assert!(errors.iter().all(|error| error.abs() < 4.0), "{errors:?}");
                assert!((reading.tile_width - size[0]).abs() < 0.3);
            }
        }
    }
}

#[test]
fn a_worker_and_boxes_may_stand_on_goals() {
    let board = "########\n#      #\n# $ ** #\n#+ $ #.#\n#.  $  #\n########\n";
    let reading = reading_of(board);
    assert_eq!((reading.board().as_str(), &reading.doubts), (board, &vec![]));
}

#[test]
fn a_board_that_breaks_the_rules_is_unsure() {
    let lost = reading_of("########\n#$     #\n#  $ ..#\n#  @   #\n########\n");
    assert!(lost.doubts.contains(&Doubt::Unsolvable), "{lost:?}");
    for board in [
        "########\n#      #\n# $$$$ #\n#. @  .#\n########\n",
        "########\n#      #\n# $ $  #\n#.    .#\n########\n",
    ] {
        let reading = reading_of(board);
        assert!(!reading.is_sure(), "{}", reading.board());
    }
    let crowded = "########\n#      #\n# $ $  #\n#.@ @ .#\n########\n";
    let file = jpeg(&screenshot(crowded, bricks, [31.4, 29.7], Outside::Plain));
    assert!(!read_file(&file).is_ok_and(|reading| reading.is_sure()));
}

#[test]
fn a_group_or_one_square_can_be_renamed() {
    let board = level("Pantry");
    let mut reading = reading_of(&board);
    let first = reading.squares.iter().position(|&square| square == Square::Box).unwrap();
    assert!(reading.rename_group(first, Square::BoxOnGoal));
    assert_eq!(reading.board(), board.replace('$', "*"));
    assert!(reading.correct(first, Square::Box));
    assert_eq!(reading.board(), board.replace('$', "*").replacen('*', "$", 1));
    assert!(
        !reading.correct(usize::MAX, Square::Box) && !reading.rename_group(usize::MAX, Square::Box)
    );
}

#[test]
fn every_format_is_known_by_its_content() {
    let board = level("Round the Bend");
    let picture = screenshot(&board, bricks, [24.0, 24.0], Outside::Plain);
    for format in [ImageFormat::Png, ImageFormat::WebP, ImageFormat::Gif, ImageFormat::Bmp] {
        let file = saved(&picture, format);
        assert!(is_picture(&file), "{format:?}");
        assert_eq!(read_file(&file).unwrap().board(), board, "{format:?}");
    }
    for text in ["BMW levels\n\n#####\n#@$.#\n#####", "GIF89a, a set\n#####", "P1\n#####", ""] {
        assert!(!is_picture(text.as_bytes()), "{text}");
    }
    let heic = b"\0\0\0\x18ftypheic\0\0\0\0";
    assert!(is_picture(heic));
    assert_eq!(read_file(heic), Err(Error::Format));
}

#[test]
fn a_picture_without_a_board_has_none() {
    for outside in [Outside::Plain, Outside::Floor, Outside::Wallpaper] {
        let file = jpeg(&screenshot("", bricks, [40.0, 40.0], outside));
        assert_eq!(read_file(&file), Err(Error::NoBoard), "{outside:?}");
    }
    for (width, height) in [(0, 0), (1, 900), (24, 24), (25, 700), (700, 25), (301, 257)] {
        let noise: Vec<u8> =
            (0..4 * width * height).map(|at: usize| (at.pow(2) % 8191) as u8).collect();
        assert_eq!(read(&noise, width, height), Err(Error::NoBoard), "{width} by {height}");
    }
    assert_eq!(read(&[0; 7], 100, 100), Err(Error::Pixels));
}

#[test]
fn a_large_picture_is_refused_from_its_header() {
    // The file says that it is 9,000 by 9,000, and holds one pixel.
    let mut file = saved(&RgbImage::new(1, 1), ImageFormat::Bmp);
    file[18..26].copy_from_slice(&[9000u32.to_le_bytes(); 2].concat());
    assert_eq!(read_file(&file), Err(Error::TooLarge));
    assert_eq!(read(&[], usize::MAX, usize::MAX), Err(Error::TooLarge));
}
