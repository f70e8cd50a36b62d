//! The options of a search, as `package/types.ts` describes them.

use std::time::Duration;

use serde::Deserialize;
use sokoban_search::Options;
use wasm_bindgen::JsError;

/// WebAssembly has 4 GiB in all, cannot give memory back, and copies a table to make it grow.
const DEFAULT_MEMORY: usize = 1 << 30;

/// What a caller asked for.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Request {
    algorithm: Option<String>,
    optimal: Option<String>,
    time_limit: Option<f64>,
    node_limit: Option<f64>,
    memory_limit: Option<f64>,
    threads: Option<usize>,
    require_push: bool,
    /// Moves to make first.
    pub after: String,
}

impl Request {
    pub fn parse(json: &str) -> Result<Request, JsError> {
        Ok(serde_json::from_str(json)?)
    }

    pub fn options(&self) -> Result<Options, JsError> {
        let mut options = Options::default()
            .with_require_push(self.require_push)
            .with_threads(self.threads.unwrap_or(1))
            .with_optimal(self.optimal.as_deref().map(str::parse).transpose()?)
            .with_memory_limit(DEFAULT_MEMORY);
        if let Some(name) = &self.algorithm {
            options.algorithm = name.parse()?;
        }
        if let Some(seconds) = amount("timeLimit", self.time_limit)? {
            options.time_limit =
                Duration::try_from_secs_f64(seconds).ok().filter(|_| seconds > 0.0);
        }
        if let Some(bytes) = amount("memoryLimit", self.memory_limit)? {
            options.memory_limit = Some(bytes as usize);
        }
        options.node_limit = amount("nodeLimit", self.node_limit)?.map(|nodes| nodes as u64);
        Ok(options)
    }
}

fn amount(name: &str, value: Option<f64>) -> Result<Option<f64>, JsError> {
    match value {
        Some(value) if value < 0.0 => Err(JsError::new(&format!("{name} is negative"))),
        value => Ok(value),
    }
}
