//! The real terminal: taking it over, feeding its keys and its mouse to an [`App`], and always giving it back.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{panic, thread};

use anyhow::Context;
use crossterm::event::{
    self, DisableMouseCapture, EnableMouseCapture, Event, KeyCode, KeyEventKind, KeyModifiers,
    MouseEventKind,
};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

use super::app::{App, Mode};
use super::playable::Playable;
use crate::exit::Exit;
use crate::{interrupt, output};

/// The wait for a key while something moves.
const FRAME: Duration = Duration::from_millis(25);
/// The wait for a key otherwise, which is how long a signal may go unnoticed.
const IDLE: Duration = Duration::from_millis(200);

static TAKEN: AtomicBool = AtomicBool::new(false);

/// Runs the app until the user leaves it.
pub fn run<G: Playable, M: Mode<G>>(app: &mut App<G, M>) -> anyhow::Result<Exit> {
    let signal = interrupt::Deferred::begin();
    let _takeover = Takeover::begin().context("cannot use the terminal")?;
    let mut screen = Terminal::new(CrosstermBackend::new(io::stdout()))?;
    let colour = output::wants_colour(&io::stdout());
    let (mut before, mut stale) = (Instant::now(), true);
    while !signal.is_requested() {
        let busy = app.is_busy();
        let now = Instant::now();
        // Time spent waiting for a key is not time spent playing.
        app.advance((now - before).min(4 * FRAME));
        before = now;
        if busy || stale {
            screen.draw(|frame| app.draw(frame.buffer_mut(), colour))?;
        }

        stale = false;
        let mut wait = if app.is_busy() { FRAME } else { IDLE };
        // Every key that is waiting is read before the next frame, so a held key never lags.
        while event::poll(wait)? {
            wait = Duration::ZERO;
            let event = event::read()?;
            stale |= event.as_mouse_event().is_none_or(|mouse| mouse.kind != MouseEventKind::Moved);
            if let Event::Mouse(mouse) = event {
                app.mouse(mouse.kind, (mouse.column, mouse.row).into());
            }
            let Event::Key(key) = event else {
                continue;
            };
            match (key.modifiers.contains(KeyModifiers::CONTROL), key.code) {
                _ if key.kind == KeyEventKind::Release => {}
                (true, KeyCode::Char('c')) => return Ok(Exit::Interrupted),
                (true, KeyCode::Char('d')) | (false, KeyCode::Char('q' | 'Q')) => {
                    return Ok(Exit::Success);
                }
                (true, KeyCode::Char('l')) => screen.clear()?,
                (true, _) => {}
                (false, code) => app.press(code),
            }
        }
    }
    Ok(Exit::Interrupted)
}

/// Raw mode, the mouse and the alternate screen, for as long as this lives.
struct Takeover(());

impl Takeover {
    fn begin() -> io::Result<Takeover> {
        let (report, owner) = (panic::take_hook(), thread::current().id());
        panic::set_hook(Box::new(move |info| {
            // The message would be lost with the alternate screen, so leave that first. A search
            // that panics is reported on the screen, which carries on.
            if thread::current().id() == owner {
                give_back();
            }
            if !TAKEN.load(Ordering::SeqCst) {
                report(info);
            }
        }));
        #[cfg(unix)]
        give_back_on_fatal_signals()?;
        terminal::enable_raw_mode()?;
        TAKEN.store(true, Ordering::SeqCst);
        let takeover = Takeover(());
        // After a kill the terminal is still on the alternate screen, and entering it clears nothing.
        let clear = Clear(ClearType::All);
        execute!(io::stdout(), EnterAlternateScreen, clear, EnableMouseCapture, cursor::Hide)?;
        Ok(takeover)
    }
}

impl Drop for Takeover {
    fn drop(&mut self) {
        give_back();
    }
}

/// The main loop cannot be left to notice these: after a hang-up it may never wake again.
#[cfg(unix)]
fn give_back_on_fatal_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGQUIT};

    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGQUIT])?;
    thread::Builder::new().spawn(move || {
        for signal in &mut signals {
            give_back();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(())
}

fn give_back() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        // If these fail, the terminal has gone and there is nothing left to restore.
        let _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::process::Command;

    use super::*;

    #[test]
    #[ignore = "needs tmux"]
    fn a_panic_gives_the_terminal_back() {
        // The test runs itself in a terminal, and there it panics.
        if std::env::var_os("PUSHPEG_TEST_PANIC").is_some() {
            let _takeover = Takeover::begin().unwrap();
            panic!("a message worth reading");
        }
        let folder = tempfile::tempdir().unwrap();
        let tmux = |arguments: &[&str]| {
            let mut command = Command::new("tmux");
            command
                .current_dir(&folder)
                .args(["-f", "/dev/null", "-S", "socket"])
                .args(arguments)
                .output()
        };
        let script = "PUSHPEG_TEST_PANIC=1 RUST_BACKTRACE=0 \"$0\" --ignored --nocapture a_panic_gives_the_terminal; \
                      stty -a; echo finished.; sleep 60";
        let tests = std::env::current_exe().unwrap();
        tmux(&["new-session", "-d", "-y", "80", "sh", "-c", script, tests.to_str().unwrap()])
            .expect("tmux is on the PATH");
        let screen = (0..600).find_map(|_| {
            thread::sleep(Duration::from_millis(50));
            let screen = String::from_utf8(tmux(&["capture-pane", "-p"]).unwrap().stdout).unwrap();
            screen.contains("finished.").then_some(screen)
        });
        let modes = tmux(&["display-message", "-p", "#{alternate_on} #{cursor_flag}"]).unwrap();
        tmux(&["kill-server"]).unwrap();
        let screen = screen.expect("the test ran to its end");
        assert!(screen.contains("a message worth reading"), "{screen}");
        assert!(screen.contains(" icanon"), "{screen}");
        assert_eq!(modes.stdout, b"0 1\n");
    }
}
