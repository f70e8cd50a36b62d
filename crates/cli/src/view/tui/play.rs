//! Playing one level, with the solver at hand.

use crossterm::event::KeyCode;

use super::app::Mode;
use super::screen::{Note, Screen};
use super::search::Search;
use super::tape::Tape;
use super::{Marks, Playable};
use crate::view::game::{Answer, Round, tally};

/// A level being played.
pub struct Play<G: Playable> {
    title: String,
    /// Ahead on the tape lie the moves undone, or the solver's.
    tape: Tape<G>,
    /// Whether the moves ahead are the solver's.
    planned: bool,
    /// Whether the first of them are shown as a hint.
    hinting: bool,
    hand: G::Hand,
    search: Option<(Search<Answer<G::Move>>, Help)>,
    dead_end: Option<String>,
    /// Whether `dead_end` is of the present position.
    is_checked: bool,
    /// The shortest solution reached, which no undo or restart takes away.
    best: Option<Vec<G::Move>>,
    /// The answer to the last key, if it had one.
    reply: Option<Note>,
}

/// What the solver's moves are wanted for.
#[derive(Clone, Copy)]
enum Help {
    Hint,
    Finish,
}

impl<G: Playable> Play<G> {
    /// The best solution reached and any unfinished attempt that departs from it, each under a
    /// heading, in a form that `verify` reads.
    pub fn summary(&self) -> impl Iterator<Item = String> {
        let (best, made) = (self.best.as_deref(), self.tape.behind());
        let is_new = !self.tape.game.is_solved() && !best.unwrap_or_default().starts_with(made);
        let lists = [("solved in", best), ("left after", is_new.then_some(made))];
        lists.into_iter().filter_map(|(outcome, moves)| {
            let moves = moves.filter(|moves| !moves.is_empty())?;
            Some(format!("{}: {outcome} {}\n{}", self.title, tally::<G>(moves), G::notation(moves)))
        })
    }

    fn keep_if_best(&mut self) {
        let length = |moves: &[G::Move]| (moves.len(), G::pushes(moves));
        let made = self.tape.behind();
        if self.tape.game.is_solved()
            && self.best.as_deref().is_none_or(|best| length(made) < length(best))
        {
            self.best = Some(made.to_vec());
        }
    }

    /// Looks for a dead end. This waits for the next frame, so a burst of keys pays for it once.
    fn check(&mut self) {
        if !std::mem::replace(&mut self.is_checked, true) {
            self.dead_end = self.tape.game.dead_end();
        }
    }

    fn ask(&mut self, help: Help) {
        self.hand = G::Hand::default();
        self.check();
        if self.tape.game.is_solved() || self.dead_end.is_some() {
            self.search = None;
        } else if self.planned && !self.tape.ahead().is_empty() {
            self.give(help);
        } else {
            // A second request changes what the search is for, and does not start it again.
            let search = self.search.take().map(|(search, _)| search);
            self.search =
                Some((search.unwrap_or_else(|| Search::start(self.tape.game.solver())), help));
        }
    }

    fn give(&mut self, help: Help) {
        match help {
            Help::Hint if !self.hinting => return self.hinting = true,
            Help::Hint => self.tape.run(G::hint(self.tape.ahead()).0),
            Help::Finish => self.tape.run(usize::MAX),
        }
        self.hinting = false;
    }

    fn make(&mut self, step: G::Move) {
        let on_course = self.tape.ahead().first() == Some(&step);
        let hinting = self.hinting && on_course && G::hint(self.tape.ahead()).0 > 1;
        if !on_course {
            self.tape.set_ahead(&[step]);
            self.planned = false;
        }
        self.wind(1);
        self.hinting = hinting;
    }

    fn wind(&mut self, moves: isize) {
        self.tape.wind(moves);
        self.planned &= moves > 0;
        self.hinting = false;
        // Whatever it finds would be for a position that is gone.
        self.search = None;
        self.is_checked = false;
        self.keep_if_best();
    }

    /// Winds the tape at a key's bidding, which also drops whatever the player holds.
    fn rewind(&mut self, moves: isize) {
        self.hand = G::Hand::default();
        self.wind(moves);
    }

    fn note(&self) -> Note {
        if let Some(reply) = &self.reply {
            reply.clone()
        } else if let Some((search, _)) = &self.search {
            Note::plain(search.status())
        } else if self.tape.game.is_solved() {
            Note::good(format!("Solved in {}!", tally::<G>(self.tape.behind())))
        } else if let Some(reason) = &self.dead_end {
            let way_out = if self.tape.behind().is_empty() { "" } else { " Press u to undo" };
            Note::bad(format!("Dead end: {reason}.{way_out}").trim_end_matches('.'))
        } else if self.tape.is_running() {
            Note::plain("The solver is playing. Space stops it.")
        } else if self.hinting {
            Note::plain(format!("Hint: {}. Press h again to do it.", G::hint(self.tape.ahead()).1))
        } else {
            Note::plain("")
        }
    }
}

impl<G: Playable> Mode<G> for Play<G> {
    fn open(Round { title, game, .. }: Round<G>) -> Self {
        Play {
            title,
            dead_end: None,
            is_checked: false,
            best: None,
            tape: Tape::new(game),
            planned: false,
            hinting: false,
            hand: G::Hand::default(),
            search: None,
            reply: None,
        }
    }

    fn press(&mut self, key: KeyCode) {
        let was_running = self.tape.is_running();
        self.tape.stop();
        self.reply = None;
        match key {
            KeyCode::Char('u' | 'z') | KeyCode::Backspace => self.rewind(-1),
            KeyCode::Char('y') => self.rewind(1),
            KeyCode::Char('r') => self.rewind(isize::MIN),
            _ if was_running => {}
            KeyCode::Char('h') => self.ask(Help::Hint),
            KeyCode::Char('s') => self.ask(Help::Finish),
            KeyCode::Esc => {
                (self.hand, self.hinting) = Default::default();
                self.reply = self.search.take().map(|_| Note::plain("The search was cancelled."));
            }
            // A key held down must not spoil a finished level.
            _ if self.tape.game.is_solved() => {}
            _ => match self.tape.game.press(&mut self.hand, key) {
                Ok(Some(step)) => self.make(step),
                Ok(None) => {}
                Err(reason) => self.reply = Some(Note::bad(&reason)),
            },
        }
    }

    fn advance(&mut self, moves: f32) {
        self.check();
        self.tape.advance(moves);
        self.keep_if_best();
        let Some((search, help)) = &mut self.search else {
            return;
        };
        let (Some(found), help) = (search.poll(), *help) else {
            return;
        };
        self.search = None;
        match found.flatten() {
            Ok(solution) => {
                self.tape.set_ahead(&solution);
                self.planned = true;
                self.give(help);
            }
            Err(setback) => self.reply = Some(Note::bad(&setback.message)),
        }
    }

    fn is_busy(&self) -> bool {
        self.tape.is_running() || self.search.is_some()
    }

    fn leave(&mut self) {
        self.tape.stop();
        self.search = None;
        self.tape.game.free_tables();
    }

    fn screen(&self) -> Screen<'_, G> {
        let ahead = self.tape.ahead();
        let hint = if self.hinting { &ahead[..G::hint(ahead).0] } else { &[] };
        let mut keys = self.tape.game.keys();
        keys.extend([
            ("u", "undo"),
            ("y", "redo"),
            ("r", "restart"),
            ("h", "hint"),
            ("s", "solve"),
            ("+/-", "speed"),
        ]);
        Screen {
            title: &self.title,
            game: &self.tape.game,
            marks: Marks { hand: Some(&self.hand), hint, moving: self.tape.moving() },
            aside: None,
            counters: tally::<G>(self.tape.behind()),
            progress: None,
            note: self.note(),
            keys,
        }
    }
}
