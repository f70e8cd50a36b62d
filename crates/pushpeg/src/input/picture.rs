//! A screenshot as a collection of one level.

use std::fmt;
use std::io::Read;
use std::sync::OnceLock;

use sokoban_vision::{Error, MAX_FILE_BYTES, Reading};

/// A picture was read, but perhaps not rightly.
#[derive(Clone, Debug, thiserror::Error)]
pub struct Unsure(pub Reading);

impl fmt::Display for Unsure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let doubts: Vec<String> = self.0.doubts.iter().map(ToString::to_string).collect();
        write!(f, "the reading of the picture is unsure: {}", doubts.join(", and "))
    }
}

/// Told the name of a source whose unsure reading is about to be used.
pub type OnUnsure = fn(&str, &Unsure);

/// The reading of a source, should it be a picture. A source is opened often, and read only once.
pub(super) struct Picture {
    on_unsure: Option<OnUnsure>,
    reading: OnceLock<Result<Reading, Error>>,
}

impl Picture {
    pub fn new(on_unsure: Option<OnUnsure>) -> Picture {
        Picture { on_unsure, reading: OnceLock::new() }
    }

    /// The board in `file`, as XSB.
    pub fn board(&self, name: &str, file: impl Read) -> anyhow::Result<String> {
        let mut bytes = Vec::new();
        if self.reading.get().is_none() {
            file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        }
        let reading = self.reading.get_or_init(|| {
            let reading = sokoban_vision::read_file(&bytes)?;
            if let Some(tell) = self.on_unsure.filter(|_| !reading.is_sure()) {
                tell(name, &Unsure(reading.clone()));
            }
            Ok(reading)
        });
        match reading.clone()? {
            reading if reading.is_sure() || self.on_unsure.is_some() => Ok(reading.board()),
            reading => Err(Unsure(reading).into()),
        }
    }
}
