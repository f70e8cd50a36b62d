//! Reading screenshots. It runs in a worker, and is loaded only when there is one to read.

use sokoban_vision::{Error, MAX_FILE_BYTES};
use wasm_bindgen::prelude::*;

/// Refuses an image file that is past the limits, from its header, before the browser decodes it.
#[wasm_bindgen]
pub fn check_file(bytes: &[u8]) -> Result<(), JsError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Error::FileTooLarge.into());
    }
    let size = imagesize::blob_size(bytes).map_err(|_| Error::Format)?;
    Ok(sokoban_vision::check_size(size.width, size.height)?)
}

/// The most bytes in an image file.
#[wasm_bindgen]
pub fn max_file_bytes() -> usize {
    MAX_FILE_BYTES
}

/// The `Reading` of rows of red, green, blue and alpha, as JSON.
#[wasm_bindgen]
pub fn read_pixels(rgba: &[u8], width: usize, height: usize) -> Result<String, JsError> {
    crate::to_json(&sokoban_vision::read(rgba, width, height)?)
}
