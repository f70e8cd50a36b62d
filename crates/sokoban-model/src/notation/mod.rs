//! The boards and actions of training environments and planners.

mod actions;
mod arrays;
mod detect;
pub(crate) mod pddl;
mod rows;
mod split;

use std::str::FromStr;
use std::{fmt, io};

pub use actions::{Action, Actions, Reading};
pub use arrays::Arrays;
pub(crate) use detect::Head;
pub(crate) use split::Splitter;

use crate::limits::MAX_ENTRY_BYTES;
use crate::{Entry, Level, LevelError, LevelFault, ReadError, Reader, Symbols};

/// A way to write boards and solutions down.
///
/// ```
/// use sokoban_model::{Entry, Moves, Notation};
///
/// let entry = Entry::parse("#######\n#P_X_O#\n#######", Notation::Ragen)?;
/// assert_eq!(entry.board(), "#######\n#@ $ .#\n#######");
/// let actions = entry.actions(Notation::Gym, &Moves::default(), &"rRR".parse()?).unwrap();
/// assert_eq!(actions.to_string(), "4 4 4");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// XSB, SOK and SLC, with LURD.
    #[default]
    Xsb,
    /// reasoning-gym's `+ - X @ $ * %`, with `UDLR`.
    ReasoningGym,
    /// RAGEN's `# _ O X √ P S`, with `<answer>Right || Up</answer>`.
    Ragen,
    /// lmgame's XSB with `?` for a goal, with `push up` and `up`.
    Lmgame,
    /// gym-sokoban's `room_fixed` and `room_state` as JSON, with actions 0 to 8.
    Gym,
    /// Jumanji's `fixed_grid` and `variable_grid` as JSON, with actions 0 to 3.
    Jumanji,
    /// Problems and plans of the planning competitions' `sokoban-sequential` domain.
    Pddl,
    /// TextArena's `# _ O X √ P` with spaces between, with `[up]` or `[w]`.
    TextArena,
}

/// The text names no [`Notation`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown notation {0:?}; expected one of {names}",
    names = Notation::ALL.iter().map(|notation| notation.name()).collect::<Vec<_>>().join(", "))]
pub struct NotationError(String);

impl Notation {
    /// Every notation.
    pub const ALL: &[Notation] = &[
        Self::Xsb,
        Self::ReasoningGym,
        Self::Ragen,
        Self::Lmgame,
        Self::Gym,
        Self::Jumanji,
        Self::Pddl,
        Self::TextArena,
    ];

    /// The name that `Display` prints and `FromStr` reads.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Xsb => "xsb",
            Self::ReasoningGym => "reasoning-gym",
            Self::Ragen => "ragen",
            Self::Lmgame => "lmgame",
            Self::Gym => "gym",
            Self::Jumanji => "jumanji",
            Self::Pddl => "pddl",
            Self::TextArena => "textarena",
        }
    }

    /// The characters with which the reader of XSB reads this notation, if it can.
    pub(crate) fn symbols(self) -> Option<Symbols> {
        match self {
            Self::Xsb => Some(Symbols::default()),
            Self::Lmgame => "goal=?".parse().ok(),
            _ => None,
        }
    }

    /// Fails if the project that uses this notation would load another level than `entry`.
    pub(crate) fn check_loadable(self, entry: &Entry) -> io::Result<()> {
        match &entry.level {
            Ok(level) if self == Self::Lmgame && level.is_goal(level.worker()) => {
                let name = entry.title.as_ref().map_or("a level".into(), |it| format!("{it:?}"));
                let cause = format!(
                    "{name} starts with the worker on a goal, \
                     for which lmgame's loader has no character"
                );
                Err(io::Error::new(io::ErrorKind::InvalidInput, cause))
            }
            _ => Ok(()),
        }
    }

    /// `level` in this notation, with no newline at the end. `names` are for PDDL.
    fn write(self, level: &Level, title: Option<&str>, names: Option<&pddl::Names>) -> String {
        match self {
            Self::Xsb => level.to_string(),
            Self::ReasoningGym => rows::REASONING_GYM.write(level),
            Self::Ragen => rows::RAGEN.write(level),
            Self::TextArena => rows::TEXT_ARENA.write(level),
            Self::Lmgame => rows::LMGAME.write(level),
            Self::Gym => arrays::GYM.write(level),
            Self::Jumanji => arrays::JUMANJI.write(level),
            Self::Pddl => pddl::write_problem(level, title, &pddl::Names::or_usual(names, level)),
        }
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Notation {
    type Err = NotationError;

    fn from_str(name: &str) -> Result<Notation, NotationError> {
        let found = Self::ALL.iter().copied().find(|notation| notation.name() == name);
        found.ok_or_else(|| NotationError(name.to_owned()))
    }
}

impl Entry {
    /// Reads the one level in `text`, which may have prose round it. The entry is always valid.
    ///
    /// # Errors
    /// If the board is invalid, or the text has none or several.
    pub fn parse(text: &str, notation: Notation) -> Result<Entry, LevelError> {
        Entry::parse_in(text, notation, notation.symbols().as_ref())
    }

    /// As [`parse`](Self::parse), for a board that has its own characters.
    ///
    /// # Errors
    /// If the board is invalid, or the text has none or several.
    pub fn parse_with_symbols(text: &str, symbols: &Symbols) -> Result<Entry, LevelError> {
        Entry::parse_in(text, Notation::Xsb, Some(symbols))
    }

    fn parse_in(
        text: &str,
        notation: Notation,
        symbols: Option<&Symbols>,
    ) -> Result<Entry, LevelError> {
        let whole = |fault| LevelError::on_line(1, fault);
        if text.len() > MAX_ENTRY_BYTES {
            return Err(whole(unreadable(ReadError::EntryTooLarge { line: 1 })));
        }
        // Graders read a board for each answer, and a `Reader` costs more to set up than that.
        if let Some(entry) = Entry::parse_clean(text, notation, symbols) {
            return Ok(entry);
        }
        let reader = Reader::of_text(text, notation, symbols.cloned());
        let read = || reader?.take(2).collect::<Result<_, _>>();
        let mut entries: Vec<Entry> = read().map_err(|error| match error {
            ReadError::NoLevel if notation == Notation::Xsb => {
                let board = symbols.map_or_else(|| text.into(), |symbols| symbols.to_xsb(text));
                board.parse::<Level>().err().unwrap_or(whole(LevelFault::Empty))
            }
            ReadError::NoLevel => whole(unreadable(format!("no board in {notation} notation"))),
            ReadError::Notation(other) => whole(LevelFault::Notation(other)),
            error => whole(unreadable(error)),
        })?;
        let first = entries.remove(0);
        match (&first.level, entries.first()) {
            (Err(error), _) => Err(error.clone()),
            (_, Some(second)) => Err(LevelError::on_line(
                second.line,
                unreadable("a second board, where one is due"),
            )),
            _ => Ok(first),
        }
    }

    fn parse_clean(text: &str, notation: Notation, symbols: Option<&Symbols>) -> Option<Entry> {
        if let Some(symbols) = symbols {
            let board = (!symbols.has_wall_at_edge()).then(|| symbols.to_xsb(text))?;
            return board.parse().ok().map(Entry::new);
        }
        let mut entries = Splitter::split(text, notation);
        entries.pop().filter(|entry| entries.is_empty() && entry.level.is_ok())
    }

    /// The board in `notation`, with no newline at the end, or `None` if it is invalid. A problem
    /// that was read from PDDL keeps the names of its objects.
    pub fn board_in(&self, notation: Notation) -> Option<String> {
        let level = self.level.as_ref().ok()?;
        Some(notation.write(level, self.title.as_deref(), self.names.as_deref()))
    }

    /// Whether the entry was read from PDDL, so that its plans use that problem's names.
    pub fn has_pddl_names(&self) -> bool {
        self.names.is_some()
    }
}

fn unreadable(cause: impl ToString) -> LevelFault {
    LevelFault::Unreadable(cause.to_string())
}
