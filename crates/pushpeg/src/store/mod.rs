//! Writing files, so that nothing saved in them is lost.
//!
//! [`atomic_file`] writes any file whole or not at all. [`CollectionFile`] replaces a file of levels,
//! and refuses if its boards, solutions, notes or titles would go. A [batch](crate::batch) adds its results
//! to a file through a journal. Errors are [`anyhow::Error`]s that name the file.

pub mod atomic_file;
mod collection_file;
mod inventory;
mod lock;
mod pairing;
mod places;
mod rewrite;
mod solutions_file;
mod spill;
mod target;

pub use collection_file::{CollectionFile, Layout, Replace, Written};
pub use inventory::WouldLose;
pub(crate) use places::{Place, Places};
pub(crate) use solutions_file::SolutionsFile;
