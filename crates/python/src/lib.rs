//! `pushpeg._native`: arguments in, results out.
//!
//! It is private to the package. The modules in `python/pushpeg` give it defaults, types and
//! documentation, and `_native.pyi` there must be kept in step with it. They also allocate every
//! large array, so that a lack of memory is a `MemoryError`.
#![cfg(feature = "extension")]

mod design;
mod env;
mod errors;
mod files;
mod grading;
mod level;
mod picture;
mod records;
mod search;
mod table;
mod tower;
mod waiting;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MAX_PICTURE_BYTES: usize = pushpeg::vision::MAX_FILE_BYTES;

    #[pymodule_export]
    use crate::design::{analyze, generate};
    #[pymodule_export]
    use crate::env::{Batch, Painter};
    #[pymodule_export]
    use crate::files::{convert, read, write};
    #[pymodule_export]
    use crate::grading::{Attempt, label, set_cache_limit};
    #[pymodule_export]
    use crate::level::Entry;
    #[pymodule_export]
    use crate::picture::read_picture;
    #[pymodule_export]
    use crate::records::{add_solution, position, scores, verify};
    #[pymodule_export]
    use crate::search::{Options, hint, optimize, solve, solve_many};
    #[pymodule_export]
    use crate::table::Table;
    #[pymodule_export]
    use crate::tower::{Moves, Puzzle, Solution};
}
