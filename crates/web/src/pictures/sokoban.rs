//! Pictures of a level.

use picture::Format;
use serde::Deserialize;
use sokoban_model::{Moves, Position, Square};
use wasm_bindgen::prelude::*;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct PictureRequest {
    moves: String,
    marks: Vec<(u16, u16)>,
    title: Option<String>,
    collection: Option<String>,
    author: Option<String>,
    width: Option<u32>,
}

/// A level as a file's bytes. A still picture shows the position after the moves.
#[wasm_bindgen]
pub fn picture(board: &str, format: &str, request: &str) -> Result<Vec<u8>, JsError> {
    let format = Format::from_extension(format)
        .ok_or_else(|| JsError::new("the format must be png, svg, gif or html"))?;
    let request: PictureRequest = serde_json::from_str(request)?;
    let mut position = Position::new(&board.parse()?);
    let moves: Moves = request.moves.parse()?;
    let marks = request.marks.iter().map(|&(row, column)| Square::new(column, row));
    let marks: Vec<_> = marks.collect();
    let scene = if format.max_moves().is_some() && marks.is_empty() {
        picture::sokoban::scene(&position, moves.directions())?
    } else {
        for direction in moves.directions() {
            position.step(direction)?;
        }
        match marks[..] {
            [] => picture::sokoban::scene(&position, [])?,
            _ => picture::sokoban::marked(&position.to_level(), &marks),
        }
    };
    let mut options = picture::Options::default();
    options.credit.title = request.title;
    options.credit.collection = request.collection;
    options.credit.author = request.author;
    options.width = request.width;
    let mut bytes = Vec::new();
    picture::write(&mut bytes, &scene, format, &options)?;
    Ok(bytes)
}
