//! Sheets of many levels.

use picture::sheet::{self, Card};
use picture::{Error, Format, Options};

const ROOM: &str = "#####|#---#|#-$@#|#---#|#-.-#|#####";

fn card(board: &str, labels: &[&str]) -> Card {
    Card::new(board.parse().unwrap(), labels.iter().map(|&label| label.into()).collect())
}

fn draw(cards: &[Card], format: Format, width: Option<u32>) -> Result<Vec<u8>, Error> {
    let mut options = Options::default();
    (options.credit.title, options.width) = (Some("Drafts <1>".into()), width);
    let mut file = Vec::new();
    sheet::write(&mut file, cards, format, &options).map(|()| file)
}

/// The width, the height and the pixels.
fn png(cards: &[Card], width: Option<u32>) -> (u32, u32, Vec<u8>) {
    let file = draw(cards, Format::Png, width).unwrap();
    let mut reader = png::Decoder::new(file.as_slice()).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    (frame.width, frame.height, pixels)
}

#[test]
fn markup_holds_every_board_and_keeps_labels_as_text() {
    let cards = [card(ROOM, &["<script>&", "4 moves"]), card(ROOM, &["Жук\u{1b}", "unsolvable"])];
    for format in [Format::Svg, Format::Html] {
        let text = String::from_utf8(draw(&cards, format, None).unwrap()).unwrap();
        assert_eq!(text.matches("href=\"#box\"").count(), 2);
        assert_eq!(text.matches("id=\"box\"").count(), 1);
        for label in ["&lt;script&gt;&amp;", "4 moves", "Жук\u{fffd}", "Drafts &lt;1&gt;"] {
            assert!(text.contains(&format!(">{label}<")), "{label}");
        }
        assert!(!text.contains("<script"));
    }
}

#[test]
fn a_png_shows_every_character_differently() {
    let characters = ('!'..='~').filter(|&character| character != 'O').chain(['≤']);
    let mut seen = std::collections::HashSet::new();
    for label in characters.map(String::from).chain([" ".into()]) {
        assert!(seen.insert(png(&[card(ROOM, &[&label])], Some(64))), "{label}");
    }
    assert_eq!(png(&[card(ROOM, &["Жук é"])], None), png(&[card(ROOM, &["Zhuk e"])], None));
}

#[test]
fn the_width_sets_the_columns() {
    let cards = vec![card(ROOM, &[&"A long title. ".repeat(20)]); 4];
    let sizes = [64, 300, 600, 5000].map(|most| {
        let (width, height, _) = png(&cards, Some(most));
        assert!(width <= most);
        (width, height)
    });
    assert!(sizes[1..].is_sorted_by(|one, next| one.0 < next.0 && one.1 > next.1), "{sizes:?}");
}

#[test]
fn the_largest_board_fits_beside_a_small_one() {
    let cards = [card("256#|#@$.251-#|256#", &["Long"]), card(ROOM, &[])];
    assert_eq!(png(&cards, None).0, 12 + 2 * (528 + 12));
    assert_eq!(png(&cards, Some(64)).0, 12 + 514 + 12);
}

#[test]
fn too_many_cards_and_gifs_are_refused() {
    let cards = vec![card(ROOM, &[]); 2001];
    assert!(matches!(draw(&cards, Format::Png, None), Err(Error::TooManyCards { .. })));
    assert!(matches!(draw(&cards[..1], Format::Gif, None), Err(Error::NoSheet)));
}
