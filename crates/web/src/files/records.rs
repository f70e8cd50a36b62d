//! Replaying, saving and ranking solutions. Each call throws if its level is not valid.

use pushpeg::report::Standing;
use pushpeg::saved::{self, Changes, Rivals};
use pushpeg::{Analyze, Collection, Entry};
use sokoban_model::{Format, MoveList, Verdict, VerifyOptions};
use wasm_bindgen::prelude::*;

use crate::request::{entry, parse};
use crate::to_json;

fn error(cause: String) -> JsError {
    JsError::new(&cause)
}

/// The only option is `requirePush`, as it is of an analysis.
fn verify_options(options: &str) -> Result<VerifyOptions, JsError> {
    Ok(VerifyOptions::default().with_require_push(parse::<Analyze>(options)?.0.require_push))
}

/// What some moves come to, as JSON.
#[wasm_bindgen]
pub fn verify(text: &str, moves: &str, options: &str) -> Result<String, JsError> {
    let (level, options) = (entry(text).map_err(error)?.level?, verify_options(options)?);
    let moves = MoveList::from_answer(moves);
    to_json(&moves.as_ref().map_or_else(Verdict::from, |moves| moves.verify(&level, options)))
}

/// The level as SOK, with a player's own solution added.
#[wasm_bindgen]
pub fn add_solution(text: &str, moves: &str, options: &str) -> Result<String, JsError> {
    entry(text).map_err(error)?;
    let (mut file, moves) = (Collection::parse(text)?, MoveList::from_answer(moves)?);
    for entry in &mut file.entries {
        saved::add_own(entry, &moves, verify_options(options)?).map_err(error)?;
    }
    to_sok(&file)
}

/// The board at a step, as JSON.
#[wasm_bindgen]
pub fn position(text: &str, options: &str) -> Result<String, JsError> {
    to_json(&pushpeg::position(&entry(text).map_err(error)?, &parse(options)?.0).map_err(error)?)
}

/// Each level's standing as JSON, or its comparison if there is a file to hold it `against`.
#[wasm_bindgen]
pub fn scores(bytes: &[u8], against: Option<Vec<u8>>) -> Result<String, JsError> {
    let entries = Collection::read(bytes)?.entries;
    let Some(against) = against else {
        return to_json(&Vec::from_iter(entries.iter().map(Standing::of)));
    };
    let mut rivals = Rivals::default();
    Collection::read(&against[..])?.entries.iter().for_each(|entry| rivals.add(entry));
    to_json(&Vec::from_iter(entries.iter().map(|entry| rivals.compare(entry))))
}

/// A file as SOK, with the changes in `options`. `levels` picks and orders them, from 1.
#[wasm_bindgen]
pub fn convert(bytes: &[u8], levels: Option<Vec<u32>>, options: &str) -> Result<String, JsError> {
    let (mut file, request) = (Collection::read(bytes)?, parse(options)?.0);
    let (all, mut changes) =
        (std::mem::take(&mut file.entries), Changes::new(&request, &mut file.header));
    for number in levels.unwrap_or_else(|| (1..=all.len() as u32).collect()) {
        let entry: Option<&Entry> = all.get((number as usize).wrapping_sub(1));
        let entry = entry.ok_or_else(|| error(format!("there is no level {number}")))?;
        file.entries.push(changes.apply(entry.clone()));
    }
    to_sok(&file)
}

fn to_sok(file: &Collection) -> Result<String, JsError> {
    let mut bytes = Vec::new();
    file.write(&mut bytes, Format::Sok)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
