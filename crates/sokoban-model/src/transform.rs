//! Turning and mirroring moves along with their boards.

use crate::{Moves, MovesError, SavedMoves, Step, Symmetry};

impl Step {
    fn transformed(self, symmetry: Symmetry) -> Step {
        Step { direction: symmetry.direction(self.direction), ..self }
    }
}

impl Moves {
    /// The same moves on the board that [`Level::transformed`](crate::Level::transformed) gives.
    pub fn transformed(&self, symmetry: Symmetry) -> Moves {
        self.steps.iter().map(|step| step.transformed(symmetry)).collect()
    }
}

impl SavedMoves {
    /// The same list on the board that [`Level::transformed`](crate::Level::transformed) gives.
    ///
    /// LURD changes letter by letter, so run lengths, the mark of the current position and reverse
    /// mode are kept, and so is a slip in it. A list in any other wording becomes LURD.
    ///
    /// ```
    /// use sokoban_model::{Collection, Symmetry};
    ///
    /// let collection = Collection::parse("7#|#@-$-.#|7#\n\nSolution\nr2R\n")?;
    /// let turned = collection.entries[0].solutions[0].transformed(Symmetry::new(false, 1))?;
    /// assert_eq!(turned.text(), "d2D");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the text is neither LURD nor readable as moves.
    pub fn transformed(&self, symmetry: Symmetry) -> Result<SavedMoves, MovesError> {
        let is_lurd =
            |c: char| c.is_whitespace() || c.is_ascii_digit() || "lurdLURD()*[]<>".contains(c);
        let turn = |c: char| match u8::try_from(c).ok().and_then(Step::from_letter) {
            Some(step) => step.transformed(symmetry).letter(),
            None => c,
        };
        let text = match (!self.text.chars().all(is_lurd)).then(|| self.moves()) {
            Some(Ok(moves)) => SavedMoves::new(&moves.transformed(symmetry)).text,
            Some(Err(error)) if !is_lurd_with_slips(&self.text) => return Err(error),
            _ => self.text.chars().map(turn).collect(),
        };
        Ok(SavedMoves { title: self.title.clone(), notes: self.notes.clone(), text })
    }
}

/// Whether `text` is mostly LURD letters, with no word among them whose letters are not moves.
fn is_lurd_with_slips(text: &str) -> bool {
    let is_mostly_moves = |text: &str| {
        let moves = text.matches(|c| "lurdLURD".contains(c)).count();
        3 * moves >= 2 * text.matches(char::is_alphabetic).count()
    };
    let mut words = text.split(|c: char| !c.is_alphabetic());
    is_mostly_moves(text) && words.all(|word| word.chars().count() < 2 || is_mostly_moves(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn turned(text: &str, mirror: bool, quarter_turns: u8) -> Result<String, MovesError> {
        let saved = SavedMoves { title: None, notes: Vec::new(), text: text.into() };
        Ok(saved.transformed(Symmetry::new(mirror, quarter_turns))?.text)
    }

    #[test]
    fn lurd_keeps_its_form() {
        assert_eq!(turned("2(ul)\n3R*d", false, 1).unwrap(), "2(ru)\n3D*l");
        assert_eq!(turned("[rrd]uL", true, 0).unwrap(), "[lld]uR");
        assert_eq!(turned("lU", true, 5).unwrap(), "dR");
        assert_eq!(turned("rrxRR", false, 2).unwrap(), "llxLL");
    }

    #[test]
    fn words_become_lurd() {
        assert_eq!(turned("right, right, up", false, 2).unwrap().to_lowercase(), "lld");
        assert!(turned("right, rihgt, up", false, 2).is_err());
    }
}
