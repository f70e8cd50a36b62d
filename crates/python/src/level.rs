//! A valid level with its title and saved moves.

use std::hash::{DefaultHasher, Hash, Hasher};

use numpy::{PyArrayMethods, PyReadonlyArray2, PyUntypedArrayMethods};
use picture::{Format, Scene};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use sokoban_model::{
    self as model, Arrays, Level, Moves, Position, SavedMoves, Square, Symmetry, replay,
};

use crate::errors::{self, LevelError, named};
use crate::waiting::{interruptible, is_cancelled};

#[pyclass(frozen, module = "pushpeg._native")]
pub struct Entry(pub model::Entry);

impl Entry {
    pub fn of(level: Level) -> Entry {
        Entry(model::Entry::new(level))
    }

    pub fn level(&self) -> &Level {
        self.0.level.as_ref().expect("only valid entries are wrapped")
    }

    /// The moves in `text`, with the pushes marked.
    fn replay(&self, text: &str) -> PyResult<Moves> {
        let moves = Moves::from_answer(text).map_err(errors::moves)?;
        Ok(replay(self.level(), moves.directions()).map_err(errors::moves)?.moves)
    }
}

fn pair(square: &Square) -> (u16, u16) {
    (square.y, square.x)
}

#[pymethods]
impl Entry {
    #[new]
    #[pyo3(signature = (text, notation, symbols = None))]
    fn parse(text: &str, notation: &str, symbols: Option<&str>) -> PyResult<Entry> {
        let entry = match (named(notation)?, symbols) {
            (_, Some(symbols)) => model::Entry::parse_with_symbols(text, &named(symbols)?),
            (notation, None) => model::Entry::parse(text, notation),
        };
        entry.map(Entry).map_err(|error| errors::level(&error))
    }

    #[staticmethod]
    fn from_arrays(
        fixed: Option<PyReadonlyArray2<u8>>,
        state: PyReadonlyArray2<u8>,
        notation: &str,
    ) -> PyResult<Entry> {
        if fixed.as_ref().is_some_and(|fixed| fixed.shape() != state.shape()) {
            return Err(LevelError::new_err("the two arrays differ in shape"));
        }
        let fixed = fixed.map(|fixed| fixed.to_vec()).transpose()?.unwrap_or_default();
        let arrays = Arrays { width: state.shape()[1], fixed, state: state.to_vec()? };
        arrays.to_level(named(notation)?).map(Entry::of).map_err(|error| {
            LevelError::new_err(match error.column {
                Some(column) => format!("at [{}, {}]: {}", error.line - 1, column - 1, error.fault),
                None => error.fault.to_string(),
            })
        })
    }

    /// A copy with these in the place of its own.
    fn with_notes(
        &self,
        title: Option<String>,
        author: Option<String>,
        solutions: Vec<String>,
    ) -> PyResult<Entry> {
        let mut entry = self.0.clone();
        (entry.title, entry.author) = (title, author);
        let saved = |text: &String| Ok(SavedMoves::new(&self.replay(text)?));
        entry.solutions = solutions.iter().map(saved).collect::<PyResult<_>>()?;
        Ok(Entry(entry))
    }

    /// The notes and the move lists as they are, in a SOK file, if there are any.
    fn saved(&self) -> PyResult<Option<String>> {
        if self.0.notes.is_empty() && self.0.solutions.is_empty() {
            return Ok(None);
        }
        let mut text = Vec::new();
        model::Writer::new(&mut text, model::Format::Sok, &Default::default()).write(&self.0)?;
        Ok(Some(String::from_utf8(text)?))
    }

    /// A copy with the notes and the move lists that [`saved`](Self::saved) gave.
    fn with_saved(&self, text: &str) -> PyResult<Entry> {
        let (mut entry, saved) = (self.0.clone(), Entry::parse(text, "xsb", None)?.0);
        (entry.notes, entry.solutions) = (saved.notes, saved.solutions);
        Ok(Entry(entry))
    }

    fn title(&self) -> Option<&str> {
        self.0.title.as_deref()
    }

    fn author(&self) -> Option<&str> {
        self.0.author.as_deref()
    }

    /// The saved move lists that solve the level.
    fn solutions(&self) -> Vec<String> {
        let solution = |saved: &SavedMoves| saved.list().ok()?.solution(self.level());
        self.0.solutions.iter().filter_map(solution).map(|moves| moves.to_string()).collect()
    }

    fn shape(&self) -> (usize, usize) {
        (self.level().height(), self.level().width())
    }

    fn worker(&self) -> (u16, u16) {
        pair(&self.level().worker())
    }

    fn boxes(&self) -> Vec<(u16, u16)> {
        self.level().boxes().iter().map(pair).collect()
    }

    fn goals(&self) -> Vec<(u16, u16)> {
        self.level().goals().iter().map(pair).collect()
    }

    fn fingerprint(&self) -> String {
        sokoban_design::fingerprint(self.level()).to_string()
    }

    fn has_pddl_names(&self) -> bool {
        self.0.has_pddl_names()
    }

    fn text(&self, notation: &str) -> PyResult<Option<String>> {
        Ok(self.0.board_in(named(notation)?))
    }

    fn arrays(&self, notation: &str) -> PyResult<(Vec<u8>, Vec<u8>)> {
        let arrays = Arrays::new(self.level(), named(notation)?);
        let Arrays { fixed, state, .. } =
            arrays.ok_or_else(|| errors::value("arrays are in gym or jumanji notation"))?;
        Ok((fixed, state))
    }

    fn grid(&self) -> Vec<u8> {
        let shape = sokoban_env::Shape::of(self.level());
        let mut grid = vec![0; shape.squares()];
        shape.draw(self.level(), &mut grid);
        grid
    }

    fn play(&self, moves: &str) -> PyResult<Entry> {
        let position = pushpeg::position_after(self.level(), moves).map_err(errors::moves)?;
        Ok(Entry::of(position.to_level()))
    }

    fn transformed(&self, mirror: bool, quarter_turns: u8) -> PyResult<Entry> {
        let mut entry = self.0.clone();
        pushpeg::saved::transform(&mut entry, Symmetry::new(mirror, quarter_turns))
            .map_err(errors::moves)?;
        Ok(Entry(entry))
    }

    /// The `moves` that follow those made first, as JSON.
    #[pyo3(signature = (moves, notation, after = ""))]
    fn actions(&self, moves: &str, notation: &str, after: &str) -> PyResult<String> {
        let start = pushpeg::position_after(self.level(), after).map_err(errors::moves)?;
        let moves = Entry::of(start.to_level()).replay(moves)?;
        Ok(errors::json(&self.0.actions(named(notation)?, start.moves(), &moves)))
    }

    fn render<'py>(
        &self,
        py: Python<'py>,
        moves: &str,
        format: &str,
        width: Option<u32>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let scene =
            picture::sokoban::scene(&Position::new(self.level()), self.replay(moves)?.directions());
        let mut options = picture::Options::default();
        (options.credit.title, options.credit.author) =
            (self.0.title.clone(), self.0.author.clone());
        options.width = width;
        render(py, &scene.map_err(errors::moves)?, picture_format(format)?, &options)
    }

    fn __eq__(&self, other: &Entry) -> bool {
        self.level() == other.level()
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.level().hash(&mut hasher);
        hasher.finish()
    }
}

pub fn picture_format(name: &str) -> PyResult<Format> {
    Format::from_extension(name)
        .ok_or_else(|| errors::value("the format must be svg, png, gif or html"))
}

pub fn render<'py>(
    py: Python<'py>,
    scene: &Scene,
    format: Format,
    options: &picture::Options,
) -> PyResult<Bound<'py, PyBytes>> {
    let mut bytes = Vec::new();
    interruptible(py, &Default::default(), |waiting| {
        picture::write(Cancellable(&mut bytes, waiting), scene, format, options)
    })?
    .map_err(errors::value)?;
    Ok(PyBytes::new(py, &bytes))
}

/// A writer that fails at Ctrl-C, which stops a long GIF at its next frame.
struct Cancellable<'a>(&'a mut Vec<u8>, &'a sokoban_search::Options);

impl std::io::Write for Cancellable<'_> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        if is_cancelled(self.1) {
            Err(std::io::Error::other("cancelled"))
        } else {
            self.0.write(bytes)
        }
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
