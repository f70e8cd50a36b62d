//! Tests of the public interface.

mod boards;
mod damage;
mod drafts;
mod encodings;
mod headings;
mod layout;
mod notations;
mod play;
mod reverse;
mod round_trip;
mod shared;
mod slc;

use sokoban_model::{Collection, Entry, Format, Level};

/// The level that most tests dress up in one way or another.
const BOARD: &str = " ######
##    #
#  $# ##
# @ *  #
#.     #
########";

fn level() -> Level {
    BOARD.parse().unwrap()
}

fn entries(text: &str) -> Vec<Entry> {
    Collection::parse(text).unwrap().entries
}

/// The one entry of a file.
#[track_caller]
fn only(bytes: impl AsRef<[u8]>) -> Entry {
    let mut entries = Collection::read(bytes.as_ref()).unwrap().entries;
    assert_eq!(entries.len(), 1, "{entries:#?}");
    entries.remove(0)
}

/// [`BOARD`] with each row passed through `change`.
fn each_row(change: impl Fn(&str) -> String) -> String {
    BOARD.lines().map(|row| change(row) + "\n").collect()
}

/// `collection`, written and read again.
fn rewritten(collection: &Collection, format: Format) -> Collection {
    let mut bytes = Vec::new();
    assert_eq!(collection.write(&mut bytes, format).unwrap().boards, 0);
    Collection::read(&bytes[..]).unwrap()
}
