//! XSB and SOK text. `line` says what one line looks like, and `scan` groups lines into boards and
//! move lists, with the help of `drawn`, `foreign` and `saved`. `layout`, `heading` and `notes` decide
//! whose the text between them is, and `parse` builds entries from that.

mod drawn;
mod foreign;
mod heading;
mod layout;
mod line;
mod notes;
mod parse;
mod saved;
mod scan;
mod write;

pub(super) use line::key_value;
pub(super) use parse::Parser;
pub(super) use write::{write_entry, write_header};
