//! What the commands that write a new collection share: its format, and what they say of it.

use std::path::Path;

use anyhow::Context;
use sokoban_model::{Format, Losses};

use crate::output;

/// The format that the name of `path` asks for. `-` is SOK on standard output.
pub fn format_of(path: &Path) -> anyhow::Result<Format> {
    let named = path.extension().and_then(|extension| Format::from_extension(extension.to_str()?));
    named.or((path == Path::new("-")).then_some(Format::Sok)).with_context(|| {
        let name = path.display();
        format!("cannot tell which format {name} is to have: end its name in .sok, .xsb or .slc")
    })
}

/// Warns of what the file at `path` could not hold.
pub fn warn_of(losses: Losses, path: &Path) {
    if !losses.is_empty() {
        let name = path.display();
        output::warn(format_args!(
            "the format of {name} cannot hold {losses}; .sok holds the most"
        ));
    }
}
