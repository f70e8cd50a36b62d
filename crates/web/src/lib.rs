//! pushpeg as WebAssembly. The TypeScript in `package/` is the interface that people use.
//!
//! Boards cross the boundary as XSB, moves as LURD, and everything with fields as JSON.

// The `bindgen` tool is built with none of the modules.
#![cfg(any(
    feature = "rules",
    feature = "solver",
    feature = "files",
    feature = "pictures",
    feature = "vision"
))]

#[cfg(feature = "files")]
pub mod files;
#[cfg(feature = "pictures")]
pub mod pictures;
#[cfg(any(feature = "rules", feature = "files"))]
mod progress;
#[cfg(any(feature = "solver", feature = "files"))]
mod request;
#[cfg(feature = "rules")]
pub mod rules;
#[cfg(feature = "solver")]
pub mod solver;
#[cfg(feature = "vision")]
pub mod vision;

use wasm_bindgen::prelude::*;

/// Turns a panic into an exception with its message. A bare trap then means only one thing: an
/// allocation failed.
#[wasm_bindgen(start)]
pub fn start() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}

fn to_json(value: &impl serde::Serialize) -> Result<String, JsError> {
    Ok(serde_json::to_string(value)?)
}

/// A square as the JSON fields give it.
#[cfg(feature = "rules")]
fn row_and_column(square: sokoban_model::Square) -> [u16; 2] {
    [square.y, square.x]
}
