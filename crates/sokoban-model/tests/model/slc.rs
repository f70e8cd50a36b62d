//! SLC.

use sokoban_model::{Collection, Format, ReadError, Reader};

use crate::{BOARD, each_row, level, only};

fn rows() -> String {
    each_row(|row| format!("<L>{row}</L>"))
}

fn document(prolog: &str, levels: &str) -> String {
    format!(
        "{prolog}<SokobanLevels><Title>A &amp; B</Title><Description>\nOne\nTwo\n</Description><Url>example.org</Url>\n<LevelCollection Copyright='Author A'>{levels}</LevelCollection></SokobanLevels>"
    )
}

#[test]
fn everything_is_read() {
    let levels = format!(
        "<Level Id='&lt;1&#62; R&D' Copyright='Author B'>{}</Level><!-- <Level/> --><Level Id='2'/>",
        rows()
    );
    let Collection { header, entries, .. } = Collection::parse(&document("", &levels)).unwrap();
    assert_eq!(
        (header.title.as_deref(), header.author.as_deref()),
        (Some("A & B"), Some("Author A"))
    );
    assert_eq!(header.notes, ["One", "Two", "Url: example.org"]);
    assert_eq!(
        (entries[0].title.as_deref(), entries[0].author.as_deref()),
        (Some("<1> R&D"), Some("Author B"))
    );
    assert_eq!(entries[0].level, Ok(level()));
    assert_eq!(entries[1].level.as_ref().unwrap_err().to_string(), "line 11: the board is empty");
}

#[test]
fn a_fault_in_a_row_names_its_line() {
    let text = document("", &format!("<Level>{}</Level>", rows().replace('$', "x")));
    assert_eq!(only(text).level.unwrap_err().line, 7);
}

#[test]
fn the_declared_encoding_is_used_unless_it_is_plainly_wrong() {
    let text = document(
        "<?xml version='1.0' encoding='ISO-8859-2'?>",
        &format!("<Level Id='Ł'>{}</Level>", rows()),
    );
    assert_eq!(only(encoding_rs::ISO_8859_2.encode(&text).0).title.as_deref(), Some("Ł"));
    assert_eq!(only(text).title.as_deref(), Some("Ł"));
}

#[test]
fn declared_entities_are_neither_loaded_nor_expanded() {
    let prolog =
        r#"<!DOCTYPE SokobanLevels [<!ENTITY outer SYSTEM "Cargo.toml"><!ENTITY inner "text">]>"#;
    let text =
        document(prolog, &format!("<Level Id='&inner;'><Note>&outer;</Note>{}</Level>", rows()));
    let entry = only(text);
    assert_eq!(
        (entry.title.as_deref(), &entry.notes[..]),
        (Some("&inner;"), &["Note: &outer;".to_owned()][..])
    );
}

#[test]
fn broken_xml_gives_the_levels_before_it_and_then_an_error() {
    let level = format!("<Level>{}</Level>", rows());
    let whole = document("", &level.repeat(2));
    for broken in [
        whole[..whole.len() - 60].to_owned(),
        document("", &format!("{level}<L></Level>")),
        document("", &(level + &"<a>".repeat(99))),
    ] {
        let read: Vec<_> = Reader::new(broken.as_bytes()).unwrap().collect();
        assert!(matches!(read[..], [Ok(_), Err(ReadError::Xml { line: 11.., .. })]), "{read:?}");
    }
}

#[test]
fn what_a_format_cannot_hold_is_counted() {
    let collection =
        Collection::parse(&format!("Bell \x07\n{BOARD}\nA note\nand more\n\nSolution\nuu\n"))
            .unwrap();
    let losses = |format| collection.write(Vec::new(), format).unwrap().to_string();
    assert_eq!(losses(Format::Sok), "");
    assert_eq!(losses(Format::Xsb), "1 saved move list");
    assert_eq!(losses(Format::Slc), "1 saved move list, 2 lines of notes, 1 control character");
}
