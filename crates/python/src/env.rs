//! A batch of environments, and the pictures of its grids.

use std::num::{NonZeroU16, NonZeroU32};
use std::time::Duration;

use numpy::{
    IntoPyArray, PyArray1, PyReadonlyArray1, PyReadonlyArray3, PyReadwriteArray2,
    PyReadwriteArray3, PyReadwriteArray4, PyUntypedArrayMethods,
};
use pyo3::prelude::*;
use sokoban_env::{Episode, Outcome, Settings, Shape, mark_actions};
use sokoban_model::Notation;
use sokoban_search::{Limit, Metric};

use crate::errors::{self, named};
use crate::grading::oracle;
use crate::level::Entry;
use crate::search::Options;
use crate::waiting::interruptible;

const DEAD: i64 = -1;
const UNKNOWN: i64 = -2;
/// Fewer bytes of pixels are painted sooner than the GIL could be handed over and back.
const QUICK_BYTES: usize = 1 << 20;

type Array<'py, T> = Bound<'py, PyArray1<T>>;
type Steps<'py> = (Array<'py, f64>, Array<'py, bool>, Array<'py, bool>, Array<'py, bool>);

#[pyclass(module = "pushpeg._native")]
pub struct Batch {
    batch: sokoban_env::Batch,
    actions: Notation,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(
        entries: Vec<Bound<Entry>>,
        count: usize,
        actions: &str,
        max_steps: Option<u32>,
        autoreset: bool,
        rewards: [f64; 4],
        shape: Option<(usize, usize)>,
    ) -> PyResult<Batch> {
        let levels = entries.iter().map(|entry| entry.get().level().clone()).collect();
        let mut settings = Settings::default();
        (settings.actions, settings.autoreset) = (named(actions)?, autoreset);
        settings.max_steps = max_steps.and_then(NonZeroU32::new);
        settings.shape = shape.map(|(height, width)| Shape { height, width });
        let due = &mut settings.rewards;
        [due.step, due.box_on_goal, due.box_off_goal, due.solved] = rewards;
        let batch = sokoban_env::Batch::new(levels, count, settings).map_err(errors::value)?;
        Ok(Batch { batch, actions: settings.actions })
    }

    fn shape(&self) -> (usize, usize) {
        (self.batch.shape().height, self.batch.shape().width)
    }

    fn seed(&mut self, index: usize, seed: u64) -> PyResult<()> {
        self.batch.seed(index, seed).map_err(errors::value)
    }

    fn reset(&mut self, indices: Vec<usize>, level: Option<usize>) -> PyResult<()> {
        indices
            .into_iter()
            .try_for_each(|index| self.batch.reset(index, level))
            .map_err(errors::value)
    }

    /// The position, the level's index, the steps, whether the episode is over, and the seed.
    fn get(&self, index: usize) -> PyResult<(Entry, Option<usize>, u32, bool, u64)> {
        let missing = || errors::value(format!("there is no environment {index}"));
        let Episode { position, level, steps, is_over, .. } =
            self.batch.episodes().get(index).ok_or_else(missing)?;
        Ok((Entry::of(position.to_level()), *level, *steps, *is_over, self.batch.seeds()[index]))
    }

    fn set(
        &mut self,
        index: usize,
        entry: &Entry,
        level: Option<usize>,
        steps: u32,
        is_over: bool,
    ) -> PyResult<()> {
        let mut episode = Episode::new(entry.level(), level);
        (episode.steps, episode.is_over) = (steps, is_over);
        self.batch.set(index, episode).map_err(errors::value)
    }

    /// The rewards, and whether each episode is terminated, truncated and restarted.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<i64>,
    ) -> PyResult<Steps<'py>> {
        let outcomes = self.batch.step(actions.as_slice()?).map_err(errors::value)?;
        let flags =
            |flag: fn(&Outcome) -> bool| Vec::from_iter(outcomes.iter().map(flag)).into_pyarray(py);
        let rewards =
            Vec::from_iter(outcomes.iter().map(|outcome| outcome.reward)).into_pyarray(py);
        Ok((
            rewards,
            flags(|outcome| outcome.terminated),
            flags(|outcome| outcome.truncated),
            flags(|outcome| outcome.restarted),
        ))
    }

    /// `step` for a batch of one, with no arrays.
    fn step_one(&mut self, action: i64) -> PyResult<(f64, bool, bool)> {
        let outcome = self.batch.step(&[action]).map_err(errors::value)?[0];
        Ok((outcome.reward, outcome.terminated, outcome.truncated))
    }

    fn grids(&self, mut grids: PyReadwriteArray3<u8>) -> PyResult<()> {
        grids.as_slice_mut()?.copy_from_slice(self.batch.grids());
        Ok(())
    }

    /// Each episode's place in the list of levels, or -1.
    fn levels<'py>(&self, py: Python<'py>) -> Array<'py, i64> {
        let index = |episode: &Episode| episode.level.map_or(-1, |level| level as i64);
        Vec::from_iter(self.batch.episodes().iter().map(index)).into_pyarray(py)
    }

    /// Returns each state's distance, and marks its optimal actions in `masks`.
    fn exact<'py>(
        &self,
        py: Python<'py>,
        metric: &str,
        options: &Options,
        mut masks: PyReadwriteArray2<bool>,
    ) -> PyResult<Array<'py, i64>> {
        let (metric, oracle, width): (Metric, _, _) = (named(metric)?, oracle(), masks.shape()[1]);
        let (episodes, masks) = (self.batch.episodes(), masks.as_slice_mut()?);
        let mut distances = vec![UNKNOWN; episodes.len()];
        let mut fill = |options: &sokoban_search::Options| {
            let mut is_complete = true;
            for ((episode, distance), mask) in
                episodes.iter().zip(&mut distances).zip(masks.chunks_mut(width))
            {
                if *distance != UNKNOWN {
                    continue;
                }
                let position = &episode.position;
                match oracle
                    .ask(&position.to_level(), metric, options, |room| room.best_steps(position))
                {
                    Ok((found, best)) => {
                        *distance = found.map_or(DEAD, |found| found as i64);
                        mark_actions(self.actions, &best, mask);
                    }
                    Err(Limit::Cancelled) => break,
                    Err(_) => is_complete = false,
                }
            }
            is_complete
        };
        // Most states are known already, and then need no thread.
        if !py.detach(|| fill(&options.0.clone().with_time_limit(Duration::ZERO))) {
            interruptible(py, &options.0, fill)?;
        }
        Ok(distances.into_pyarray(py))
    }
}

#[pyclass(frozen, module = "pushpeg._native")]
pub struct Painter {
    tiles: Vec<[u8; 3]>,
    side: usize,
}

#[pymethods]
impl Painter {
    #[new]
    fn new(side: NonZeroU16) -> PyResult<Painter> {
        Ok(Painter {
            tiles: picture::sokoban::tile_pixels(side).map_err(errors::value)?,
            side: side.get().into(),
        })
    }

    fn paint(
        &self,
        py: Python,
        grids: PyReadonlyArray3<u8>,
        mut pixels: PyReadwriteArray4<u8>,
    ) -> PyResult<()> {
        let shape = Shape { height: grids.shape()[1], width: grids.shape()[2] };
        let (grids, pixels) = (grids.as_slice()?, pixels.as_slice_mut()?);
        let is_quick = pixels.len() < QUICK_BYTES;
        let mut paint = || shape.paint(grids, &self.tiles, self.side, pixels.as_chunks_mut().0);
        if is_quick {
            paint()
        } else {
            py.detach(paint)
        }
        Ok(())
    }
}
