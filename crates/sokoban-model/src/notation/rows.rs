//! The notations that are rows of characters.

use crate::{Entry, Level, LevelError, LevelFault, Tile, board};

/// A character for each [`Tile`], in the order of [`Tile::ALL`].
pub(super) struct Alphabet {
    characters: [char; 7],
    /// Whether a space follows each square.
    is_spaced: bool,
    /// What stands outside the walls.
    outside: Tile,
}

pub(super) const REASONING_GYM: Alphabet = Alphabet {
    characters: ['+', '-', 'X', '$', '@', '*', '%'],
    is_spaced: true,
    outside: Tile::Floor,
};
pub(super) const RAGEN: Alphabet = Alphabet {
    characters: ['#', '_', 'O', '√', 'X', 'P', 'S'],
    is_spaced: false,
    outside: Tile::Floor,
};
pub(super) const TEXT_ARENA: Alphabet = Alphabet { is_spaced: true, ..RAGEN };
/// lmgame trims each row, and then skips a level whose rows differ in length.
pub(super) const LMGAME: Alphabet = Alphabet {
    characters: ['#', ' ', '?', '*', '$', '@', '+'],
    is_spaced: false,
    outside: Tile::Wall,
};

impl Alphabet {
    pub(super) fn write(&self, level: &Level) -> String {
        let mut rows = vec![String::new(); level.height()];
        for square in level.squares() {
            let tile = match level.tile(square) {
                Tile::Floor if !level.is_floor(square) => self.outside,
                tile => tile,
            };
            let row = &mut rows[usize::from(square.y)];
            if self.is_spaced && square.x > 0 {
                row.push(' ');
            }
            row.push(self.characters[tile as usize]);
        }
        rows.join("\n")
    }

    fn to_xsb(&self, character: char) -> Option<char> {
        self.characters
            .iter()
            .position(|&own| own == character)
            .map(|index| Tile::ALL[index].symbol())
    }

    /// Whether `line` is a row, even one with a slip in it, and not prose or a prompt's legend.
    pub(super) fn is_row(&self, line: &str, follows_a_row: bool) -> bool {
        let (mut walls, mut known, mut unknown) = (0, 0, 0);
        for (_, character) in squares(line) {
            walls += usize::from(character == self.characters[0]);
            *(if self.characters.contains(&character) { &mut known } else { &mut unknown }) += 1;
        }
        match unknown {
            0 => known > 0 && follows_a_row || known >= 3 && walls > 0,
            _ => walls >= 2 && known >= 2 * unknown,
        }
    }

    /// Reads the board whose rows are the lines of `text`, the first of which is line `first`.
    pub(super) fn read(&self, first: usize, text: &str) -> Entry {
        let mut stray = None;
        let mut xsb = String::with_capacity(text.len());
        for (line, row) in (first..).zip(text.lines()) {
            for (index, character) in squares(row) {
                xsb.push(self.to_xsb(character).unwrap_or_else(|| {
                    stray.get_or_insert_with(|| board::stray(line, index, character));
                    '\u{fffd}'
                }));
            }
            xsb.push('\n');
        }
        // TextArena draws a worker on a goal as any other, which leaves the board one goal short.
        if self.is_spaced
            && self.characters == TEXT_ARENA.characters
            && xsb.matches('$').count() == xsb.matches('.').count() + 1
        {
            xsb = xsb.replace('@', "+");
        }
        let level = match stray {
            Some(error) => Err(error),
            None => board::parse_unnumbered((first..).zip(xsb.lines()))
                .map_err(|error| self.in_own_terms(error, first, text)),
        };
        let rows = if level.is_ok() { Vec::new() } else { xsb.lines().map(Into::into).collect() };
        Entry::from_board(first, level, rows)
    }

    /// An error of the translated board, with the columns and characters of the one given.
    fn in_own_terms(&self, mut error: LevelError, first: usize, text: &str) -> LevelError {
        let place = |line: usize, column: usize| {
            let square =
                text.lines().nth(line - first).and_then(|row| squares(row).nth(column - 1));
            square.map_or(column, |(index, _)| index + 1)
        };
        error.column = error.column.map(|column| place(error.line, column));
        match &mut error.fault {
            LevelFault::TwoWorkers { line, column } => *column = place(*line, *column),
            LevelFault::NoWorker => {
                let worker = self.characters[Tile::Worker as usize];
                error.fault = super::unreadable(format!("no worker ({worker}) on the board"));
            }
            _ => {}
        }
        error
    }
}

/// The characters of a row that stand for squares, each with its place from 0.
fn squares(row: &str) -> impl Iterator<Item = (usize, char)> {
    row.chars().enumerate().filter(|(_, character)| !character.is_whitespace())
}
