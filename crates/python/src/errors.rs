//! The exceptions, which `errors.py` defines.

use std::fmt::Display;
use std::str::FromStr;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pyo3::import_exception!(pushpeg.errors, LevelError);
pyo3::import_exception!(pushpeg.errors, MovesError);
pyo3::import_exception!(pushpeg.errors, LimitError);
pyo3::import_exception!(pushpeg.errors, OverwriteError);
pyo3::import_exception!(pushpeg.errors, UnsureError);

pub fn value(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn moves(cause: impl Display) -> PyErr {
    MovesError::new_err(cause.to_string())
}

pub fn limit(cause: impl Display) -> PyErr {
    LimitError::new_err(cause.to_string())
}

pub fn level(error: &sokoban_model::LevelError) -> PyErr {
    LevelError::new_err(describe(error))
}

pub fn describe(error: &sokoban_model::LevelError) -> String {
    match error.fault {
        sokoban_model::LevelFault::Notation(other) => format!("{error}; pass notation=\"{other}\""),
        _ => error.to_string(),
    }
}

/// One of a library's named choices.
pub fn named<T: FromStr<Err: Display>>(name: &str) -> PyResult<T> {
    name.parse().map_err(value)
}

/// A result record, for `json.loads`.
pub fn json(record: &impl serde::Serialize) -> String {
    serde_json::to_string(record).expect("our records have only string keys")
}
