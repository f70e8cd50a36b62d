//! Reading levels from files, folders, standard input or the embedded collection. A file or
//! standard input may also be a screenshot, which is known by its content.
//!
//! An error is an [`anyhow::Error`] that names the file. Its cause, where there is one, is an
//! [`io::Error`](std::io::Error), a [`ReadError`](sokoban_model::ReadError), a
//! [`vision::Error`](sokoban_vision::Error) or an [`Unsure`].
//!
//! ```no_run
//! use pushpeg::input::{Levels, Selection, Source};
//!
//! let (sources, _skipped) = Source::expand(&["levels/".into()], &Default::default(), None);
//! for item in Levels::new(sources.into(), Selection::default()) {
//!     println!("{}", item?.entry.board());
//! }
//! # Ok::<(), anyhow::Error>(())
//! ```

mod joined;
mod levels;
mod picture;
mod selection;
mod source;

pub use joined::{Joined, join};
pub use levels::{Item, Levels};
pub use picture::{OnUnsure, Unsure};
pub use selection::{LevelSet, Selection, Shard};
pub use source::{Dialect, Entries, Source};
