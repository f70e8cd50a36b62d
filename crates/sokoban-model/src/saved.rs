//! The move lists that a file holds for a level.

use crate::{MoveList, Moves, MovesError, ReverseMoves, moves};

/// A move list saved with a level. It is kept as written, so even a damaged one is never lost.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SavedMoves {
    /// Its name, such as `Solution 33/8`.
    pub title: Option<String>,
    /// The lines of text below it.
    pub notes: Vec<String>,
    pub(crate) text: String,
}

impl SavedMoves {
    /// Saves `moves` with no title or notes. The text of an empty list is `()`.
    pub fn new(moves: &Moves) -> SavedMoves {
        let text = if moves.is_empty() { moves::NO_MOVES.to_owned() } else { moves.to_string() };
        SavedMoves { title: None, notes: Vec::new(), text }
    }

    /// Saves a list in reverse mode, with no title or notes.
    pub fn reverse(moves: &ReverseMoves) -> SavedMoves {
        SavedMoves { title: None, notes: Vec::new(), text: moves.to_string() }
    }

    /// The same list under a title.
    #[must_use]
    pub fn titled(self, title: impl Into<String>) -> SavedMoves {
        SavedMoves { title: Some(title.into()), ..self }
    }

    /// Whether the title calls it an unfinished game, as `Snapshot: by the door` and `SaveGame` do.
    pub fn is_snapshot(&self) -> bool {
        let title = self.title.as_deref().unwrap_or_default().to_ascii_lowercase();
        ["snapshot", "game"].iter().any(|word| title.contains(word))
    }

    /// The program that found the moves, or helped to. `None` means that they are a player's own.
    ///
    /// Programs sign with a `Solver:` or `Optimizer:` note. Pushpeg's games put `(solver-assisted)`
    /// in the title.
    pub fn program(&self) -> Option<&str> {
        let signed = self.value("optimizer").or(self.value("solver"));
        let is_assisted = self.title.as_ref().is_some_and(|it| it.contains("(solver-assisted)"));
        signed.or(is_assisted.then_some("pushpeg"))
    }

    /// The person that an `Author:` note names.
    pub fn author(&self) -> Option<&str> {
        self.value("author")
    }

    /// The value of the first note with this key, in any case.
    fn value(&self, key: &str) -> Option<&str> {
        self.notes.iter().find_map(|note| {
            let (name, value) = note.trim_start_matches([';', ' ']).split_once(':')?;
            name.trim().eq_ignore_ascii_case(key).then(|| value.trim())
        })
    }

    /// The moves as written, which may span lines.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether the list is in reverse mode, where the worker pulls boxes away from the goals.
    pub fn is_reverse(&self) -> bool {
        moves::is_reverse(&self.text)
    }

    /// Parses the moves, in any wording that [`Moves::from_answer`] reads, but with no prose round them.
    ///
    /// # Errors
    /// If they are malformed, too long or in reverse mode.
    pub fn moves(&self) -> Result<Moves, MovesError> {
        Moves::from_saved(&self.text)
    }

    /// Parses the list in whichever mode it is.
    ///
    /// # Errors
    /// If it is malformed or too long.
    pub fn list(&self) -> Result<MoveList, MovesError> {
        match self.is_reverse() {
            true => self.reverse_moves().map(MoveList::Reverse),
            false => self.moves().map(MoveList::Forward),
        }
    }

    /// Parses a list that [is in reverse mode](Self::is_reverse).
    ///
    /// # Errors
    /// If it is malformed, too long or not in reverse mode.
    pub fn reverse_moves(&self) -> Result<ReverseMoves, MovesError> {
        self.text.parse()
    }
}
