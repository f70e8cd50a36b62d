//! The levels and the progress in a file.

use pushpeg::report::Listing;
use serde::Serialize;
use serde_json::json;
use sokoban_model::Reader;
use sokoban_play::{Role, SavedList};
use wasm_bindgen::prelude::*;

use crate::progress::{Stored, StoredAttempt};
use crate::to_json;

#[derive(Serialize)]
struct File<'a> {
    title: Option<&'a str>,
    author: Option<&'a str>,
    levels: Vec<Listing>,
}

/// The levels of a file in any format and encoding, as JSON. Throws if it has none.
#[wasm_bindgen]
pub fn read(bytes: &[u8], notation: &str) -> Result<String, JsError> {
    let reader = Reader::with_notation(bytes, notation.parse()?)?;
    let header = reader.header().clone();
    let entries = reader.collect::<Result<Vec<_>, _>>()?;
    let levels = (1..).zip(&entries).map(|(number, entry)| Listing::new(number, entry));
    let (title, author) = (header.title.as_deref(), header.author.as_deref());
    to_json(&File { title, author, levels: levels.collect() })
}

/// The `solutions` and the unfinished `snapshots` of each level of a file, as JSON.
#[wasm_bindgen]
pub fn move_lists(bytes: &[u8]) -> Result<String, JsError> {
    #[derive(Default, Serialize)]
    struct Lists {
        solutions: Vec<StoredAttempt>,
        snapshots: Vec<StoredAttempt>,
    }

    let sorted = |all: Vec<SavedList>| {
        let mut lists = Lists::default();
        for SavedList { name, role, attempt, .. } in all {
            let kind =
                if role == Role::Solution { &mut lists.solutions } else { &mut lists.snapshots };
            kind.push(StoredAttempt::named(&name, &attempt));
        }
        lists
    };
    let text = std::io::read_to_string(sokoban_model::decode(bytes))?;
    to_json(&Vec::from_iter(sokoban_play::move_lists(&text).into_iter().map(sorted)))
}

/// The `records` of an exported SOK file and the `damage` found in it, as JSON.
#[wasm_bindgen]
pub fn import_progress(bytes: &[u8]) -> Result<String, JsError> {
    let text = std::io::read_to_string(sokoban_model::decode(bytes))?;
    let (records, damage) = sokoban_play::import(&text);
    to_json(&json!({
        "records": records.iter().map(Stored::from).collect::<Vec<_>>(),
        "damage": damage.iter().map(ToString::to_string).collect::<Vec<_>>(),
    }))
}
