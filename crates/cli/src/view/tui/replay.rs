//! Watching one level's solution.

use crossterm::event::KeyCode;
use ratatui::layout::Position;

use super::app::Mode;
use super::playable::{Gesture, Marks, Playable};
use super::screen::{Areas, Note, Screen};
use super::search::Search;
use super::tape::Tape;
use crate::exit::Exit;
use crate::view::game::{Setback, tally};
use crate::view::round::{Reader, Round, Script, script_finder};

/// A level being watched.
pub struct Replay<G: Playable> {
    title: String,
    tape: Tape<G>,
    reader: Reader<G::Move>,
    source: Source<G::Move>,
    warning: Option<String>,
    /// Whether the mouse has hold of the progress bar.
    is_scrubbing: bool,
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

    /// Which of this level's saved solutions were passed over, and why.
    pub fn warning(&self) -> Option<String> {
        Some(format!("{}: {}", self.title, self.warning.as_ref()?))
    }

    fn search(&mut self) {
        self.source =
            Source::Searching(Search::start(script_finder(&self.tape.game, &self.reader)));
    }

    fn load(&mut self, script: Script<G::Move>) {
        self.tape.set_ahead(&script.moves);
        self.tape.run(usize::MAX);
        self.source = Source::Loaded(script.setback);
        self.warning = script.warning;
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
            _ if self.tape.is_running() => {
                self.warning.as_deref().map_or(Note::plain("Playing"), Note::bad)
            }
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
    const WHEEL: [KeyCode; 2] = [KeyCode::Left, KeyCode::Right];

    fn open(Round { title, game, reader, .. }: Round<G>) -> Self {
        let mut replay = Replay {
            title,
            tape: Tape::new(game),
            reader,
            source: Source::Cancelled,
            warning: None,
            is_scrubbing: false,
        };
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

    fn point(&mut self, gesture: Gesture, at: Position, Areas { board, bar }: Areas) {
        if gesture == Gesture::Press {
            self.is_scrubbing = bar.contains(at);
            if board.contains(at) {
                self.toggle();
            }
        }
        if self.is_scrubbing {
            let (across, width) = (at.x.saturating_sub(bar.x), bar.width.saturating_sub(1).max(1));
            let wanted =
                self.tape.all().len() * usize::from(across.min(width)) / usize::from(width);
            self.tape.wind(wanted as isize - self.tape.behind().len() as isize);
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
