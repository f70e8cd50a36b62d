//! Analysing and generating levels. These block their worker, so an abort ends the worker.

use std::ops::ControlFlow;

use pushpeg::design::{Event, generate_each};
use pushpeg::report::Generated;
use pushpeg::request::Generate;
use pushpeg::{Analysis, Limit, Status};
use wasm_bindgen::prelude::*;

use crate::request::{entry, parse};
use crate::to_json;

/// The analysis of a level, as JSON. Throws only for bad options: a bad level is a result.
#[wasm_bindgen]
pub fn analyze(text: &str, options: &str) -> Result<String, JsError> {
    let (request, limits) = parse(options)?;
    to_json(&match entry(text) {
        Ok(entry) => pushpeg::analyze(&entry, &request, &limits),
        Err(cause) => Analysis::failed(Status::Invalid, cause),
    })
}

/// An analysis that the system ended for want of memory, as JSON.
#[wasm_bindgen]
pub fn abandoned_analysis() -> Result<String, JsError> {
    to_json(&Analysis::stopped(Limit::Memory))
}

#[wasm_bindgen]
extern "C" {
    /// Whatever takes each level as it is made.
    #[wasm_bindgen(typescript_type = "{ receive(level: string): void }")]
    pub type Receiver;

    #[wasm_bindgen(method)]
    fn receive(this: &Receiver, level: &str);
}

/// Gives each level to `receiver` as JSON. If too few were made, returns why.
#[wasm_bindgen]
pub fn generate(options: &str, receiver: &Receiver) -> Result<Option<String>, JsError> {
    let (request, limits) = parse::<Generate>(options)?;
    let shortfall = generate_each(&request.resolve()?, &limits.options(), |event| {
        if let Event::Level(level) = event
            && let Ok(json) = to_json(&Generated::new(level, request.seed))
        {
            receiver.receive(&json);
        }
        ControlFlow::Continue(())
    })?;
    Ok(shortfall.map(|shortfall| shortfall.to_string()))
}
