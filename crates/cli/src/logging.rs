//! Logs on standard error, chosen by `-v` or `RUST_LOG`.

use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::output;

/// Starts logging. `-v` outranks `RUST_LOG`; with neither, nothing is set up.
pub fn install(verbosity: u8) {
    let level = |level: LevelFilter| Targets::new().with_default(level);
    let filter = match (verbosity, std::env::var("RUST_LOG")) {
        (0, Ok(directives)) if !directives.is_empty() => match directives.parse() {
            Ok(targets) => targets,
            Err(error) => return output::warn(format_args!("RUST_LOG is ignored: {error}")),
        },
        (0, _) => return,
        (1, _) => level(LevelFilter::INFO),
        (2, _) => level(LevelFilter::DEBUG),
        _ => level(LevelFilter::TRACE),
    };
    let format = tracing_subscriber::fmt::layer()
        .with_writer(std::io::stderr)
        .with_ansi(output::wants_colour(&std::io::stderr()))
        .with_timer(tracing_subscriber::fmt::time::uptime())
        .log_internal_errors(false);
    tracing_subscriber::registry().with(format).with(filter).init();
}
