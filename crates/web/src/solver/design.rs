//! Analysing and generating levels. These block their worker, so an abort ends the worker.

use std::ops::ControlFlow;

use serde::Deserialize;
use sokoban_design::{Analysis, Event, fingerprint, generate_each, parse_range};
use sokoban_search::record::RecordStatus;
use wasm_bindgen::prelude::*;

use super::options::Request;
use crate::to_json;

/// The analysis of a level, as JSON. Throws only for bad options: a bad level is a result.
#[wasm_bindgen]
pub fn analyze(text: &str, limits: &str) -> Result<String, JsError> {
    let options = Request::parse(limits)?.options()?;
    to_json(&match super::level(text) {
        Ok(level) => sokoban_design::analyze(&level, &options),
        Err(cause) => Analysis::failed(RecordStatus::Invalid, cause),
    })
}

/// An analysis that a limit ended before anything was known, as JSON.
#[wasm_bindgen]
pub fn abandoned_analysis(cause: &str) -> Result<String, JsError> {
    to_json(&Analysis::failed(RecordStatus::Limit, cause))
}

#[wasm_bindgen]
extern "C" {
    /// Whatever takes each level as it is made.
    #[wasm_bindgen(typescript_type = "{ receive(level: string): void }")]
    pub type Receiver;

    #[wasm_bindgen(method)]
    fn receive(this: &Receiver, level: &str);
}

/// The levels that a caller asked for, as `package/types.ts` describes them.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Wish {
    count: Option<usize>,
    size: Option<(usize, usize)>,
    boxes: Option<usize>,
    seed: u64,
    moves: Option<String>,
    pushes: Option<String>,
    difficulty: Option<String>,
    hardest: bool,
    exclude: Vec<String>,
}

/// Gives each level to `receiver` as JSON. If too few were made, returns why.
#[wasm_bindgen]
pub fn generate(wish: &str, limits: &str, receiver: &Receiver) -> Result<Option<String>, JsError> {
    let wish: Wish = serde_json::from_str(wish)?;
    let range = |text: Option<String>| text.as_deref().map(parse_range).transpose();
    let mut request = sokoban_design::Request::default();
    request.count = wish.count.unwrap_or(request.count);
    (request.width, request.height) = wish.size.unwrap_or((request.width, request.height));
    request.boxes = wish.boxes.unwrap_or(request.boxes);
    (request.seed, request.hardest) = (wish.seed, wish.hardest);
    (request.moves, request.pushes) = (range(wish.moves)?, range(wish.pushes)?);
    request.difficulty = range(wish.difficulty)?;
    for board in &wish.exclude {
        let level = super::level(board).map_err(|cause| JsError::new(&cause))?;
        request.exclude.insert(fingerprint(&level));
    }

    let shortfall = generate_each(&request, &Request::parse(limits)?.options()?, |event| {
        if let Event::Level(level) = event {
            receiver.receive(&serde_json::json!(level).to_string());
        }
        ControlFlow::Continue(())
    })?;
    Ok(shortfall.map(|shortfall| shortfall.to_string()))
}
