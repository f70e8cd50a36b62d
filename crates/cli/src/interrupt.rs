//! Ctrl-C. It ends the program at once with 130, unless a command has asked to wind down itself.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::exit::Exit;

/// While this is set, a signal ends the program. A signal also sets it.
static FATAL: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(AtomicBool::new(true)));

/// Installs the handlers. SIGTERM, which schedulers send, is treated as Ctrl-C.
pub fn install() -> io::Result<()> {
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_shutdown(
            signal,
            Exit::Interrupted.code().into(),
            FATAL.clone(),
        )?;
        flag::register(signal, FATAL.clone())?;
    }
    // With a handler in place, passing `ulimit -f` is a write error and not the end of the process.
    #[cfg(unix)]
    flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
    Ok(())
}

/// While this lives, the first Ctrl-C is only noted. A second still ends the program.
pub struct Deferred(());

impl Deferred {
    /// Starts deferring.
    pub fn begin() -> Deferred {
        FATAL.store(false, Ordering::SeqCst);
        Deferred(())
    }

    /// Whether Ctrl-C has been pressed.
    pub fn is_requested(&self) -> bool {
        FATAL.load(Ordering::SeqCst)
    }
}

impl Drop for Deferred {
    fn drop(&mut self) {
        FATAL.store(true, Ordering::SeqCst);
    }
}
