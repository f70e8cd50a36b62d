//! Distance tables, with look-ups for batches of grids.

use numpy::{
    PyReadonlyArray3, PyReadwriteArray1, PyReadwriteArray2, PyReadwriteArray3,
    PyUntypedArrayMethods,
};
use pyo3::prelude::*;
use sokoban_env::{Shape, mark_actions};
use sokoban_model::{Level, Notation, Square, Tile};
use sokoban_search::DistanceTable;

use crate::errors::{self, named};
use crate::level::Entry;
use crate::search::Options;
use crate::waiting::{in_chunks, interruptible};

#[pyclass(frozen, module = "pushpeg._native")]
pub struct Table {
    table: DistanceTable,
    level: Level,
}

impl Table {
    fn state<'a>(
        &self,
        entry: &'a Entry,
    ) -> PyResult<(Square, impl Iterator<Item = Square> + use<'a>)> {
        let level = entry.level();
        if !self.table.fits(level) {
            return Err(errors::value("the level has other walls or goals than the table's"));
        }
        Ok((level.worker(), level.boxes().iter().copied()))
    }

    /// Gives `visit` the index, the worker and the boxes of each grid.
    fn each_state(
        &self,
        grids: &PyReadonlyArray3<u8>,
        mut visit: impl FnMut(usize, Square, &[Square]) + Send,
    ) -> PyResult<()> {
        let &[count, height, width] = grids.shape() else { unreachable!("it has three axes") };
        let (shape, tiles) = (Shape { height, width }, grids.as_slice()?);
        let mut boxes = Vec::new();
        in_chunks(grids.py(), count, |range| {
            for index in range {
                let grid = &tiles[index * shape.squares()..][..shape.squares()];
                let worker = shape.read(&self.level, grid, &mut boxes);
                let refusal =
                    || errors::value(format!("grid {index} is no state of the table's level"));
                visit(index, worker.ok_or_else(refusal)?, &boxes);
            }
            Ok(())
        })
    }
}

#[pymethods]
impl Table {
    #[new]
    fn new(py: Python, entry: &Entry, metric: &str, options: &Options) -> PyResult<Table> {
        let (level, metric) = (entry.level().clone(), named(metric)?);
        let table =
            interruptible(py, &options.0, |options| DistanceTable::new(&level, metric, options))?;
        Ok(Table { table: table.map_err(errors::limit)?, level })
    }

    /// The number of states at each distance.
    fn layers(&self, py: Python) -> Vec<usize> {
        let layer =
            |distance| self.table.groups_at(distance).map(|group| group.workers().count()).sum();
        py.detach(|| (0..self.table.max_distance().map_or(0, |most| most + 1)).map(layer).collect())
    }

    fn memory(&self) -> usize {
        self.table.memory()
    }

    fn distance(&self, entry: &Entry) -> PyResult<Option<u32>> {
        self.state(entry).map(|(worker, boxes)| self.table.distance(worker, boxes))
    }

    fn best(&self, entry: &Entry) -> PyResult<String> {
        let (worker, boxes) = self.state(entry)?;
        Ok(self
            .table
            .best_moves(worker, boxes)
            .iter()
            .map(|step| step.letter().to_ascii_lowercase())
            .collect())
    }

    fn solution(&self, entry: &Entry) -> PyResult<Option<String>> {
        let (worker, boxes) = self.state(entry)?;
        Ok(self.table.solution(worker, boxes).map(|moves| moves.to_string()))
    }

    fn distances(
        &self,
        grids: PyReadonlyArray3<u8>,
        mut distances: PyReadwriteArray1<i32>,
    ) -> PyResult<()> {
        let distances = distances.as_slice_mut()?;
        self.each_state(&grids, |index, worker, boxes| {
            let distance = self.table.distance(worker, boxes.iter().copied());
            distances[index] = distance.map_or(-1, |distance| distance as i32);
        })
    }

    fn optimal_actions(
        &self,
        grids: PyReadonlyArray3<u8>,
        notation: &str,
        mut masks: PyReadwriteArray2<bool>,
    ) -> PyResult<()> {
        let (notation, width): (Notation, _) = (named(notation)?, masks.shape()[1]);
        let masks = masks.as_slice_mut()?;
        self.each_state(&grids, |index, worker, boxes| {
            let best = self.table.best_moves(worker, boxes.iter().copied());
            mark_actions(notation, &best, &mut masks[index * width..][..width]);
        })
    }

    /// Fills `grids` with the states at one distance.
    fn states(&self, py: Python, distance: u32, mut grids: PyReadwriteArray3<u8>) -> PyResult<()> {
        let (level, shape) = (&self.level, Shape::of(&self.level));
        let place = |square: Square| usize::from(square.y) * shape.width + usize::from(square.x);
        let tile = |square, on_goal: Tile, off: Tile| {
            if level.is_goal(square) { on_goal as u8 } else { off as u8 }
        };
        let mut empty = vec![0; shape.squares()];
        shape.draw(level, &mut empty);
        for square in level.squares().filter(|&square| level.is_floor(square)) {
            empty[place(square)] = tile(square, Tile::Goal, Tile::Floor);
        }
        let grids = grids.as_slice_mut()?;
        let count = grids.len() / shape.squares();
        let states = self
            .table
            .groups_at(distance)
            .flat_map(|group| group.workers().map(move |worker| (group, worker)));
        let mut slots = states.zip(grids.chunks_exact_mut(shape.squares()));
        in_chunks(py, count, |range| {
            for ((group, worker), grid) in slots.by_ref().take(range.len()) {
                grid.copy_from_slice(&empty);
                group.boxes().for_each(|square| {
                    grid[place(square)] = tile(square, Tile::BoxOnGoal, Tile::Box)
                });
                grid[place(worker)] = tile(worker, Tile::WorkerOnGoal, Tile::Worker);
            }
            Ok(())
        })
    }
}
