//! Levels from screenshots.

use pushpeg::vision;
use pyo3::prelude::*;

use crate::errors::{LevelError, json};

/// The reading as JSON, and its doubts in words. With a `size` the bytes are RGBA, and else a file.
#[pyfunction]
pub fn read_picture(
    py: Python,
    bytes: &[u8],
    size: Option<(usize, usize)>,
) -> PyResult<(String, Vec<String>)> {
    let reading = py.detach(|| match size {
        Some((width, height)) => vision::read(bytes, width, height),
        None => vision::read_file(bytes),
    });
    let reading = reading.map_err(|error| LevelError::new_err(error.to_string()))?;
    Ok((json(&reading), reading.doubts.iter().map(ToString::to_string).collect()))
}
