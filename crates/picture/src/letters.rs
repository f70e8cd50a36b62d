//! Digits and the letters A to P as strokes, so that no picture depends on a font.

use crate::scene::{Colour, Shape};

/// The strokes of a character, split by `|`. Each point is two digits, on a grid 4 across and 6 down.
fn strokes(character: char) -> &'static str {
    match character {
        '0' | 'O' => "10 30 41 45 36 16 05 01 10",
        '1' => "11 20 26|16 36",
        '2' => "01 10 30 41 42 06 46",
        '3' => "01 10 30 41 42 33 23|33 44 45 36 16 05",
        '4' => "36 30 04 44",
        '5' => "40 00 03 33 44 45 36 06",
        '6' => "30 10 01 05 16 36 45 44 33 03",
        '7' => "00 40 16",
        '8' => "13 02 01 10 30 41 42 33 13 04 05 16 36 45 44 33",
        '9' => "16 36 45 41 30 10 01 02 13 43",
        'A' => "06 20 46|14 34",
        'B' => "03 33 42 41 30 00 06 36 45 44 33",
        'C' => "41 30 10 01 05 16 36 45",
        'D' => "00 30 41 45 36 06 00",
        'E' => "40 00 06 46|03 33",
        'F' => "40 00 06|03 33",
        'G' => "41 30 10 01 05 16 36 45 43 23",
        'H' => "00 06|40 46|03 43",
        'I' => "10 30|20 26|16 36",
        'J' => "40 45 36 16 05",
        'K' => "00 06|40 13 46",
        'L' => "00 06 46",
        'M' => "06 00 23 40 46",
        'N' => "06 00 46 40",
        'P' => "06 00 30 41 42 33 03",
        _ => "",
    }
}

/// `text`, of the given height, centred on a point.
pub fn write(text: &str, (x, y): (f32, f32), height: f32, colour: Colour) -> Vec<Shape> {
    let unit = height / 6.0;
    let left = x - unit * (3.0 * text.len() as f32 - 1.0);
    let mut shapes = Vec::new();
    for (index, character) in text.chars().enumerate() {
        let point = |digits: &str| {
            let at = |place: usize| f32::from(digits.as_bytes()[place] - b'0');
            (left + unit * (6.0 * index as f32 + at(0)), y + unit * (at(1) - 3.0))
        };
        for stroke in strokes(character).split_terminator('|') {
            shapes.push(Shape::Stroke {
                points: stroke.split(' ').map(point).collect(),
                width: unit * 1.1,
                colour,
            });
        }
    }
    shapes
}
