//! Playing one level, with the solver at hand.

use crossterm::event::KeyCode;
use ratatui::layout::Position;

use super::app::Mode;
use super::keeper::Keeper;
use super::playable::{Gesture, Marks, Playable};
use super::screen::{Areas, Note, Screen};
use super::search::Search;
use super::standing::Standing;
use super::tape::Tape;
use crate::output::count;
use crate::view::game::{Answer, OnFile, Retreat, Setback, tally};
use crate::view::round::Round;
use crate::view::saves::Attempt;

/// How much faster than a solution the moves of a click are shown.
const CLICK_PACE: f32 = 5.0;
/// While the tape runs, the game is saved once in this many frames, which is about a second.
const FRAMES_PER_SAVE: u32 = 40;

/// A level being played.
pub struct Play<G: Playable> {
    title: String,
    /// Ahead on the tape lie the moves undone, or the solver's.
    tape: Tape<G>,
    /// Whether the moves ahead are the solver's.
    planned: bool,
    /// Whether the first of them are shown as a hint.
    hinting: bool,
    /// Whether the tape is running through the moves of a click.
    gliding: bool,
    hand: G::Hand,
    pending: Option<Pending<G::Move>>,
    dead_end: Option<String>,
    /// Whether `dead_end` is of the present position.
    is_checked: bool,
    keeper: Keeper<G>,
    /// What the level's file holds. Its snapshots are opened in turn, from the front.
    on_file: OnFile<G::Move>,
    frames_unsaved: u32,
    /// Why games are not being saved, as of the last frame.
    failure: Option<String>,
    /// The answer to the last key, if it had one.
    reply: Option<Note>,
}

/// What the solver is working on.
enum Pending<M> {
    Moves(Search<Answer<M>>, Help),
    Retreat(Search<Result<Retreat, Setback>>),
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
        let (best, made) = (self.keeper.shortest.as_deref(), self.tape.behind());
        let is_new = !self.tape.game.is_solved() && !best.unwrap_or_default().starts_with(made);
        let lists = [("solved in", best), ("left after", is_new.then_some(made))];
        lists.into_iter().filter_map(|(outcome, moves)| {
            let moves = moves.filter(|moves| !moves.is_empty())?;
            Some(format!("{}: {outcome} {}\n{}", self.title, tally::<G>(moves), G::notation(moves)))
        })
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
            self.pending = None;
        } else if self.planned && !self.tape.ahead().is_empty() {
            self.give(help);
        } else {
            // A second request changes what the search is for, and does not start it again.
            let search = match self.pending.take() {
                Some(Pending::Moves(search, _)) => search,
                _ => Search::start(self.tape.game.solver()),
            };
            self.pending = Some(Pending::Moves(search, help));
        }
    }

    fn give(&mut self, help: Help) {
        self.keeper.assist();
        match help {
            Help::Hint if !self.hinting => return self.hinting = true,
            Help::Hint => self.tape.run(G::hint(self.tape.ahead()).0),
            Help::Finish => self.tape.run(usize::MAX),
        }
        self.hinting = false;
    }

    fn ask_the_way_back(&mut self) {
        if !self.tape.game.is_solved() && !matches!(self.pending, Some(Pending::Retreat(_))) {
            self.pending =
                self.tape.game.rewinder().map(|job| Pending::Retreat(Search::start(job)));
        }
    }

    fn retreat(&mut self, Retreat { kept, is_certain }: Retreat) -> Note {
        let undone = self.tape.behind().len() - kept;
        if undone == 0 {
            self.keeper.assist();
            return Note::plain("This position can still be solved.");
        }
        self.rewind(-(undone as isize));
        self.keeper.assist();
        let which = if is_certain { "that can be solved" } else { "that the search could solve" };
        Note::plain(format!("Went back {} to the last position {which}.", count(undone, "move")))
    }

    /// Takes the solver's answer, if it has come.
    fn poll(&mut self) {
        let outcome = match &mut self.pending {
            Some(Pending::Moves(search, help)) => {
                let (Some(found), help) = (search.poll(), *help) else { return };
                found.flatten().map(|solution| {
                    self.tape.set_ahead(&solution);
                    self.tape.teach(self.tape.all().len());
                    self.planned = true;
                    self.give(help);
                })
            }
            Some(Pending::Retreat(search)) => {
                let Some(found) = search.poll() else { return };
                found.flatten().map(|retreat| self.reply = Some(self.retreat(retreat)))
            }
            None => return,
        };
        self.pending = None;
        if let Err(setback) = outcome {
            self.reply = Some(Note::bad(&setback.message));
        }
    }

    /// Makes the moves of a key or a click, or says why there are none.
    fn make(&mut self, moves: Result<Vec<G::Move>, String>) {
        let moves = match moves {
            Ok(moves) if moves.is_empty() => return,
            Ok(moves) => moves,
            Err(reason) => return self.reply = Some(Note::bad(&reason)),
        };
        let on_course = self.tape.ahead().starts_with(&moves);
        let hinting = self.hinting && on_course && G::hint(self.tape.ahead()).0 > moves.len();
        if !on_course {
            self.tape.set_ahead(&moves);
            self.planned = false;
            self.keeper.branch();
        }
        self.tape.bind(moves.len());
        self.wind(1);
        self.tape.run(moves.len() - 1);
        (self.hinting, self.gliding) = (hinting, self.tape.is_running());
    }

    fn wind(&mut self, moves: isize) {
        let before = self.tape.behind().len();
        self.tape.wind(moves);
        self.planned &= moves > 0;
        self.hinting = false;
        // Whatever it finds would be for a position that is gone.
        self.pending = None;
        self.is_checked = false;
        self.note_change(before);
    }

    /// Tells the keeper, if the tape has moved from `before`.
    fn note_change(&mut self, before: usize) {
        let is_solved = self.tape.game.is_solved();
        if self.tape.behind().len() != before {
            self.keeper.moved(self.tape.behind(), is_solved);
            if is_solved {
                self.tape.teach(self.tape.behind().len());
            }
        }
    }

    /// Winds the tape at a key's bidding, which also drops whatever the player holds.
    fn rewind(&mut self, moves: isize) {
        self.hand = G::Hand::default();
        if moves > 0 {
            self.keeper.redo();
        }
        self.wind(moves);
        if self.tape.behind().is_empty() {
            self.keeper.restart();
        }
    }

    /// Opens the next of the file's snapshots. A game that the player has made takes its turn too.
    fn open_snapshot(&mut self) {
        let (made, snapshots) = (self.tape.behind(), &mut self.on_file.snapshots);
        let is_new = !made.is_empty() && snapshots.iter().all(|(_, other)| other.moves != made);
        if is_new && !self.tape.game.is_solved() {
            let game = Attempt { moves: made.to_vec(), assisted: self.keeper.is_assisted() };
            snapshots.push(("the game that you left".to_owned(), game));
        }
        let (name, Attempt { moves, assisted }) = snapshots[0].clone();
        snapshots.rotate_left(1);
        self.rewind(isize::MIN);
        self.tape.set_ahead(&moves);
        self.keeper.branch();
        if assisted {
            self.keeper.assist();
        }
        self.wind(isize::MAX);
        self.planned = false;
        self.reply = Some(Note::plain(format!("This is {name}. Press r to restart.")));
    }

    /// Makes the rest of a click's moves at once, or stops the solver's. Says if it did the latter.
    fn interrupt(&mut self) -> bool {
        if self.gliding {
            self.run(self.tape.ahead().len() as f32);
        }
        let was_running = self.tape.is_running();
        self.tape.stop();
        was_running
    }

    /// Lets the tape run for this many moves.
    fn run(&mut self, moves: f32) {
        let before = self.tape.behind().len();
        self.tape.advance(moves);
        self.note_change(before);
        // The solver's moves lead to no dead end.
        self.is_checked &= !self.gliding;
        self.gliding &= self.tape.is_running();
    }

    fn save(&mut self) {
        self.frames_unsaved = 0;
        self.keeper.save(self.tape.behind(), self.tape.game.is_solved());
    }

    fn note(&self) -> Note {
        if let Some(reply) = &self.reply {
            reply.clone()
        } else if let Some(pending) = &self.pending {
            Note::plain(match pending {
                Pending::Moves(search, _) => search.status(),
                Pending::Retreat(search) => search.status(),
            })
        } else if self.tape.game.is_solved() {
            let news = match self.keeper.beaten {
                _ if self.keeper.is_assisted() => " The solver helped.",
                Some(beaten) if beaten.assisted => " That is your first without help.",
                Some(_) => " That is a new best.",
                None => "",
            };
            let solved = format!("Solved in {}!", tally::<G>(self.tape.behind()));
            match &self.failure {
                Some(failure) => Note::bad(&format!("{solved} But pushpeg {failure}")),
                None => Note::good(solved + news),
            }
        } else if let Some(reason) = &self.dead_end {
            let way_out = match self.tape.behind() {
                [] => "",
                _ => " Press u to undo, or b to go back to the last solvable position",
            };
            Note::bad(format!("Dead end: {reason}.{way_out}").trim_end_matches('.'))
        } else if self.tape.is_running() && !self.gliding {
            Note::plain("The solver is playing. Space stops it.")
        } else if self.hinting {
            Note::plain(format!("Hint: {}. Press h again to do it.", G::hint(self.tape.ahead()).1))
        } else {
            self.failure.as_deref().map_or(Note::plain(""), Note::bad)
        }
    }

    fn counters(&self) -> String {
        let mut text = tally::<G>(self.tape.behind());
        if let Some(record) = self.keeper.record {
            let help = if record.assisted { " with help" } else { "" };
            text += &format!("  (best {}{help})", record.brief());
        }
        if let Some(scores) = &self.on_file.scores {
            text += &format!("  (in the file {scores})");
        }
        if self.failure.is_some() {
            text += "  NOT SAVED";
        }
        text
    }
}

impl<G: Playable> Mode<G> for Play<G> {
    const WHEEL: [KeyCode; 2] = [KeyCode::Char('u'), KeyCode::Char('y')];

    fn open(Round { title, mut game, slot, .. }: Round<G>) -> Self {
        let (keeper, (saved, damage)) = Keeper::open(slot);
        saved.solutions.iter().for_each(|solution| game.learn(&solution.moves));
        let on_file = game.on_file();
        let is_fresh = saved.game.is_none() && saved.solutions.is_empty() && damage.is_none();
        let mut tape = Tape::new(game);
        let resumed = saved.game.map(|game| {
            tape.set_ahead(&game.moves);
            tape.wind(isize::MAX);
            Note::plain("This is where you left off. Press r to restart.")
        });
        let dead_end = tape.game.dead_end();
        let mut play = Play {
            on_file,
            title,
            tape,
            planned: false,
            hinting: false,
            gliding: false,
            hand: G::Hand::default(),
            pending: None,
            reply: damage
                .map(|damage| Note::bad(&damage))
                .or(resumed.filter(|_| dead_end.is_none())),
            dead_end,
            is_checked: true,
            keeper,
            frames_unsaved: 0,
            failure: None,
        };
        if is_fresh && !play.on_file.snapshots.is_empty() {
            play.open_snapshot();
            play.check();
        }
        play
    }

    fn press(&mut self, key: KeyCode) {
        let was_running = self.interrupt();
        self.reply = None;
        match key {
            KeyCode::Char('u' | 'z') | KeyCode::Backspace => self.rewind(self.tape.stride(-1)),
            KeyCode::Char('y') => self.rewind(self.tape.stride(1)),
            KeyCode::Char('r') => self.rewind(isize::MIN),
            _ if was_running => {}
            KeyCode::Char('o') if !self.on_file.snapshots.is_empty() => self.open_snapshot(),
            KeyCode::Char('h') => self.ask(Help::Hint),
            KeyCode::Char('s') => self.ask(Help::Finish),
            KeyCode::Char('b') if G::HAS_DEAD_ENDS => self.ask_the_way_back(),
            KeyCode::Esc => {
                (self.hand, self.hinting) = Default::default();
                self.reply = self.pending.take().map(|_| Note::plain("The search was cancelled."));
            }
            // A key held down must not spoil a finished level.
            _ if self.tape.game.is_solved() => {}
            _ => {
                let step = self.tape.game.press(&mut self.hand, key);
                self.make(step.map(Vec::from_iter));
            }
        }
    }

    fn point(&mut self, gesture: Gesture, at: Position, areas: Areas) {
        // Before anything moves, since that may scroll the board.
        let spot = self.tape.game.locate(&self.hand, at, areas.board);
        if gesture == Gesture::Press {
            self.reply = None;
            if self.interrupt() {
                return;
            }
        }
        if !self.tape.is_running() && !self.tape.game.is_solved() {
            let moves = self.tape.game.point(&mut self.hand, gesture, spot);
            self.make(moves);
        }
    }

    fn advance(&mut self, moves: f32) {
        self.run(if self.gliding { moves * CLICK_PACE } else { moves });
        self.poll();
        self.check();
        self.failure = self.keeper.failure();
        // Once a frame, however many keys came.
        self.frames_unsaved += 1;
        if !self.tape.is_running() || self.frames_unsaved >= FRAMES_PER_SAVE {
            self.save();
        }
    }

    fn is_busy(&self) -> bool {
        self.tape.is_running() || self.pending.is_some() || self.failure != self.keeper.failure()
    }

    fn leave(&mut self) {
        self.interrupt();
        self.save();
        self.pending = None;
        self.tape.game.free_tables();
    }

    fn standing(&self) -> Standing {
        let is_begun = !self.tape.behind().is_empty() && !self.tape.game.is_solved();
        Standing { best: self.keeper.record, is_begun }
    }

    fn screen(&self) -> Screen<'_, G> {
        let ahead = self.tape.ahead();
        let hint = if self.hinting { &ahead[..G::hint(ahead).0] } else { &[] };
        let mut keys = self.tape.game.keys();
        keys.extend([("u", "undo"), ("y", "redo"), ("r", "restart")]);
        keys.extend((!self.on_file.snapshots.is_empty()).then_some(("o", "open snapshot")));
        keys.extend(G::HAS_DEAD_ENDS.then_some(("b", "back to solvable")));
        keys.extend([("h", "hint"), ("s", "solve"), ("+/-", "speed")]);
        let moving = self.tape.moving().filter(|_| !self.gliding);
        Screen {
            title: &self.title,
            game: &self.tape.game,
            marks: Marks { hand: Some(&self.hand), hint, moving },
            aside: None,
            counters: self.counters(),
            progress: None,
            note: self.note(),
            keys,
        }
    }
}
