//! XSB and SOK text. `line` says what one line looks like, `scan` groups lines into boards and move
//! lists, `notes` decides whose the text between them is, and `parse` builds entries from that.

mod line;
mod notes;
mod parse;
mod scan;
mod write;

pub(super) use line::key_value;
pub(super) use parse::Parser;
pub(super) use write::{write_entry, write_header};
