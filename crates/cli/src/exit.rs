//! The exit codes.

use std::process::ExitCode;

use pushpeg::Status;

/// How a command ended. Later variants outrank earlier ones, so `max` combines them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    /// Everything succeeded.
    #[default]
    Success,
    /// The answer is no: unsolvable, or moves that are illegal or unfinished.
    No,
    /// A limit was reached before an answer.
    Limit,
    /// Bad arguments or input, a read or write error, or a fault of ours.
    Error,
    /// Stopped by Ctrl-C.
    Interrupted,
}

impl Exit {
    /// The number that the shell sees.
    pub const fn code(self) -> u8 {
        match self {
            Exit::Success => 0,
            Exit::No => 1,
            Exit::Error => 2,
            Exit::Limit => 3,
            Exit::Interrupted => 130,
        }
    }
}

impl From<Status> for Exit {
    fn from(status: Status) -> Exit {
        match status {
            Status::Solved => Exit::Success,
            Status::Unsolvable | Status::Illegal | Status::Unfinished => Exit::No,
            Status::Limit => Exit::Limit,
            _ => Exit::Error,
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> ExitCode {
        ExitCode::from(exit.code())
    }
}
