//! A call's level and options, as the library takes them.

use pushpeg::{Entry, Limits, Notation};
use serde::de::DeserializeOwned;
use wasm_bindgen::JsError;

/// WebAssembly has 4 GiB in all, cannot give memory back, and copies a table to make it grow.
const DEFAULT_MEMORY: usize = 1 << 30;

/// The request and the limits in some options.
pub fn parse<R: DeserializeOwned>(options: &str) -> Result<(R, Limits), JsError> {
    let (request, mut limits) = pushpeg::request::parse(options)?;
    limits.memory_limit.get_or_insert(DEFAULT_MEMORY);
    Ok((request, limits))
}

/// The one level in `text`, in any format that files have. The error is for the user.
pub fn entry(text: &str) -> Result<Entry, String> {
    Entry::parse(text, Notation::Xsb).map_err(|error| error.to_string())
}
