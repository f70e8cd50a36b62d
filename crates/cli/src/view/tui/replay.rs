//! Watching one level's solution.

use crossterm::event::KeyCode;

use super::app::Mode;
use super::screen::{Note, Screen};
use super::search::Search;
use super::tape::Tape;
use super::{Marks, Playable};
use crate::exit::Exit;
use crate::view::game::{Reader, Round, Script, Setback, script_finder, tally};

/// A level being watched.
pub struct Replay<G: Playable> {
    title: String,
    tape: Tape<G>,
    reader: Reader<G::Move>,
    source: Source<G::Move>,
}

/// Where the moves stand.
enum Source<M> {
    Searching(Search<Script<M>>),
    Cancelled,
    /// They are on the tape, and perhaps fall short.
    Loaded(Option<Setback>),
}

impl<G: Playable> Replay<G> {
    /// The exit code that this level calls for.
    pub fn exit(&self) -> Exit {
        match &self.source {
            Source::Loaded(Some(setback)) => setback.exit,
            _ => Exit::Success,
        }
    }

    fn search(&mut self) {
        self.source =
            Source::Searching(Search::start(script_finder(&self.tape.game, &self.reader)));
    }

    fn load(&mut self, script: Script<G::Move>) {
        self.tape.set_ahead(&script.moves);
        self.tape.run(usize::MAX);
        self.source = Source::Loaded(script.setback);
    }

    fn toggle(&mut self) {
        if matches!(self.source, Source::Cancelled) {
            self.search();
        } else if self.tape.is_running() {
            self.tape.stop();
        } else {
            if self.tape.ahead().is_empty() {
                self.tape.wind(isize::MIN);
            }
            self.tape.run(usize::MAX);
        }
    }

    fn note(&self) -> Note {
        match (&self.source, self.tape.behind().last()) {
            (Source::Searching(search), _) => Note::plain(search.status()),
            (Source::Cancelled, _) => {
                Note::plain("The search was cancelled. Space starts it again.")
            }
            _ if self.tape.is_running() => Note::plain("Playing"),
            (Source::Loaded(Some(setback)), _) if self.tape.ahead().is_empty() => {
                Note::bad(&setback.message)
            }
            _ if self.tape.ahead().is_empty() => {
                let moves = self.tape.all();
                let caveat = self.tape.game.caveat(moves).map(|caveat| format!(": {caveat}"));
                Note::good(format!(
                    "Solved in {}{}.",
                    tally::<G>(moves),
                    caveat.unwrap_or_default()
                ))
            }
            (_, Some(&last)) => Note::plain(format!("Paused after {}", G::describe(last))),
            (_, None) => Note::plain("Paused at the start"),
        }
    }
}

impl<G: Playable> Mode<G> for Replay<G> {
    fn open(Round { title, game, reader, .. }: Round<G>) -> Self {
        let mut replay = Replay { title, tape: Tape::new(game), reader, source: Source::Cancelled };
        replay.search();
        replay
    }

    fn press(&mut self, key: KeyCode) {
        match key {
            KeyCode::Char(' ') | KeyCode::Enter => self.toggle(),
            KeyCode::Left => self.tape.wind(-1),
            KeyCode::Right => self.tape.wind(1),
            KeyCode::Up => self.tape.jump(-1),
            KeyCode::Down => self.tape.jump(1),
            KeyCode::Home | KeyCode::Char('r') => self.tape.wind(isize::MIN),
            KeyCode::End => self.tape.wind(isize::MAX),
            KeyCode::Esc => {
                self.tape.stop();
                self.leave();
            }
            _ => {}
        }
    }

    fn advance(&mut self, moves: f32) {
        self.tape.advance(moves);
        if let Source::Searching(search) = &mut self.source
            && let Some(found) = search.poll()
        {
            self.load(found.unwrap_or_else(|setback| Err(setback).into()));
        }
    }

    fn is_busy(&self) -> bool {
        self.tape.is_running() || matches!(self.source, Source::Searching(_))
    }

    fn leave(&mut self) {
        if matches!(self.source, Source::Searching(_)) {
            self.source = Source::Cancelled;
        }
        self.tape.game.free_tables();
    }

    fn screen(&self) -> Screen<'_, G> {
        let (made, all) = (self.tape.behind(), self.tape.all());
        let mut counters = format!("move {}/{}", made.len(), all.len());
        if let Some((made, all)) = G::pushes(made).zip(G::pushes(all)) {
            counters += &format!("  push {made}/{all}");
        }
        // The move under way, or else the last one made.
        let number = (made.len() + usize::from(self.tape.is_running())).max(1);
        let aside = all.get(number - 1).zip(self.tape.game.aside(number));
        Screen {
            aside: aside.map(|(&step, why)| (format!("Move {number}: {}", G::describe(step)), why)),
            title: &self.title,
            game: &self.tape.game,
            marks: Marks { hand: None, hint: &[], moving: self.tape.moving() },
            counters,
            progress: Some(made.len() as f32 / all.len().max(1) as f32),
            note: self.note(),
            keys: vec![
                ("space", if self.tape.is_running() { "pause" } else { "play" }),
                ("←→", "step"),
                ("↑↓", G::MILESTONE),
                ("home/end", "jump"),
                ("+/-", "speed"),
            ],
        }
    }
}
