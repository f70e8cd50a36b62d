//! Encodings and line endings.

use std::io::{BufRead, Read};

use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
use sokoban_model::{Collection, Reader, decode};

use crate::{BOARD, level, only};

#[track_caller]
fn assert_reads(bytes: impl AsRef<[u8]>, title: &str) {
    let entry = only(bytes);
    assert_eq!((entry.title.as_deref(), entry.level, entry.line), (Some(title), Ok(level()), 2));
}

#[test]
fn line_endings_and_marks() {
    let text = format!("Été\n{BOARD}");
    for ending in ["\n", "\r\n", "\r"] {
        for (start, end) in
            [("", ""), ("\u{feff}", "\n"), ("", "\x1a"), ("", "\n\x1a\x1a"), ("", "\0\0")]
        {
            assert_reads(format!("{start}{text}{end}").replace('\n', ending), "Été");
        }
    }
}

#[test]
fn utf16_with_and_without_a_mark() {
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let utf16 = |text: String| {
            text.replace('\n', "\r\n").encode_utf16().flat_map(order).collect::<Vec<u8>>()
        };
        assert_reads(utf16(format!("\u{feff}倉庫 1\n{BOARD}")), "倉庫 1");
        assert_reads(utf16(format!("Café 1\n{BOARD}")), "Café 1");
        assert_eq!(only(utf16(format!("倉庫 1\n{BOARD}"))).level, Ok(level()));
    }
}

#[test]
fn zero_bytes_in_a_note_do_not_make_a_file_utf16() {
    let text = format!("{}\n\n{BOARD}", "a\0".repeat(200));
    assert_eq!(only(text).level, Ok(level()));
}

#[test]
fn legacy_encodings() {
    for (encoding, title) in [
        (WINDOWS_1252, "Le dépôt derrière l'église"),
        (GBK, "仓库里的两个箱子，比较简单"),
        (SHIFT_JIS, "倉庫の中の二つの箱です"),
        (WINDOWS_1251, "Два ящика на складе"),
    ] {
        assert_reads(encoding.encode(&format!("{title}\n{BOARD}")).0, title);
    }
    assert_reads(WINDOWS_1252.encode(&format!("One\n{}", BOARD.replace(' ', "\u{a0}"))).0, "One");
}

#[test]
fn an_xml_declaration_names_the_encoding_unless_the_text_is_utf8() {
    let rows: String = BOARD.lines().map(|row| format!("<L>{row}</L>")).collect();
    for (label, encoding, title) in [
        ("windows-1251", WINDOWS_1251, "Лес"),
        ("KOI8-R", encoding_rs::KOI8_R, "Ёж"),
        ("Shift_JIS", SHIFT_JIS, "箱"),
        ("ISO-8859-2", encoding_rs::ISO_8859_2, "Łąka"),
        ("ISO-8859-1", encoding_rs::UTF_8, "Лес"),
        ("utf-8", WINDOWS_1252, "Le dépôt derrière l'église"),
    ] {
        let declaration = format!("<?xml version='1.0' encoding='{label}'?>");
        let text = format!(
            "{declaration}\n<SokobanLevels><Level Id=\"{title}\">{rows}</Level></SokobanLevels>"
        );
        assert_reads(encoding.encode(&text).0, title);
    }
}

#[test]
fn files_of_two_encodings_joined_end_to_end() {
    let text = format!("Le dépôt derrière l'église\n{BOARD}\n");
    let bytes = [
        text.as_bytes(),
        &WINDOWS_1252.encode(&text).0,
        "\x1a\u{feff}".as_bytes(),
        text.as_bytes(),
    ]
    .concat();
    let entries = Collection::read(&bytes[..]).unwrap().entries;
    assert_eq!(
        entries.iter().map(|entry| entry.level.clone()).collect::<Vec<_>>(),
        vec![Ok(level()); 3]
    );
    assert_eq!(entries[1].title.as_deref(), Some("Le dépôt derrière l'église"));
}

#[test]
fn a_legacy_title_far_into_a_file() {
    let text = format!("{}Два ящика на складе\n{BOARD}", format!("{BOARD}\n\n").repeat(12_000));
    let last = Reader::new(&WINDOWS_1251.encode(&text).0[..]).unwrap().last().unwrap().unwrap();
    assert_eq!(last.title.as_deref(), Some("Два ящика на складе"));
}

#[test]
fn a_long_line_is_not_cut_inside_a_character() {
    let text = "A→B ".repeat(200_000);
    assert!(std::io::read_to_string(decode(text.as_bytes())).unwrap() == text);
}

#[test]
fn levels_come_out_of_a_pipe_that_stays_open() {
    struct Silent;
    impl Read for Silent {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            panic!("this read would wait for ever")
        }
    }
    for level in [
        format!("{BOARD}\n\n"),
        format!("Été\n{BOARD}\n\n"),
        format!("<pre>\n{BOARD}\n</pre>\n"),
        format!("Name\n\n{BOARD}\n\n"),
        format!("{BOARD}\nTitle: Name\n\n"),
        format!("{BOARD}\n; Name\n\n"),
    ] {
        // The fourth is not complete until it is known that no notes follow.
        let text = level.repeat(4);
        let reader = Reader::new(text.as_bytes().chain(Silent)).unwrap();
        assert_eq!(reader.take(3).filter(|entry| entry.is_ok()).count(), 3);
    }
    let line = decode(b"Entrep\xf4t\n".chain(Silent)).lines().next();
    assert_eq!(line.unwrap().unwrap(), "Entrepôt");
}

#[test]
fn a_pause_in_a_pipe_changes_nothing() {
    let titles = ["Ёж", "Два ящика", "Лес", "Большой склад у реки"];
    for level in ["B\n\nT\n\n", "B\nT\n\n", "T\n\nB\n\n", "T\nB\n\n", "B\nTitle: T\n\n"] {
        let level = |title| level.replacen("T\n", &format!("{title}\n"), 1).replace('B', BOARD);
        let text = titles.map(level).concat();
        for bytes in [text.as_bytes(), &WINDOWS_1251.encode(&text).0] {
            for pause in 0..bytes.len() {
                let (before, after) = bytes.split_at(pause);
                let entries = Collection::read(before.chain(after)).unwrap().entries;
                let read = Vec::from_iter(entries.iter().filter_map(|it| it.title.as_deref()));
                assert_eq!(read, titles, "a pause at byte {pause} of {text}");
            }
        }
    }
}

#[test]
fn input_that_comes_a_byte_at_a_time() {
    struct Drip<'a>(&'a [u8]);
    impl Read for Drip<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            (&mut self.0).take(1).read(buffer)
        }
    }
    let text = format!("Été\n{BOARD}\n\n").repeat(200).replace('\n', "\r\n");
    let entries = Collection::read(Drip(text.as_bytes())).unwrap().entries;
    assert_eq!((entries.len(), entries[199].line), (200, 199 * 8 + 2));
    assert!(
        entries
            .iter()
            .all(|entry| entry.level == Ok(level()) && entry.title.as_deref() == Some("Été"))
    );
}
