//! What the commands that write a new collection share: its format, and `--force`.

use std::path::Path;

use anyhow::Context;
use pushpeg::store::Replace;
use sokoban_model::Format;

/// The format that the name of `path` asks for. `-` is SOK on standard output.
pub fn format_of(path: &Path) -> anyhow::Result<Format> {
    let named = path.extension().and_then(|extension| Format::from_extension(extension.to_str()?));
    named.or((path == Path::new("-")).then_some(Format::Sok)).with_context(|| {
        let name = path.display();
        format!("cannot tell which format {name} is to have: end its name in .sok, .xsb or .slc")
    })
}

/// The argument that allows a loss.
#[derive(clap::Args)]
pub struct Force {
    /// Replace the -o file even if boards, solutions, notes or titles in it would be lost
    ///
    /// A board that is in an input, and a title such as `Level 7`, are no loss.
    #[arg(long)]
    pub force: bool,
}

impl Force {
    /// When the `-o` file may be replaced, given whether it is an input too.
    pub fn replace(&self, is_input: bool) -> Replace {
        match (self.force, is_input) {
            (true, _) => Replace::Always,
            (false, true) => Replace::WithItsOwnLevels,
            (false, false) => Replace::IfNothingIsLost,
        }
    }
}
