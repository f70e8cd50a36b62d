//! SLC, the XML format.

mod parse;
mod write;

pub(super) use parse::Parser;
pub(super) use write::{FOOTER, write_entry, write_header};
