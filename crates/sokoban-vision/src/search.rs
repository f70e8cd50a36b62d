//! Trying grids and rooms, the likeliest first, until one makes a convincing level.

use std::ops::Range;

use crate::candidate::{Candidate, STRENGTH};
use crate::grid::{Axis, Grid};
use crate::lines::lines;
use crate::look;
use crate::period::{Period, periods};
use crate::raster::Raster;
use crate::room::rooms;
use crate::scene::Scene;

/// Samples along the side of a cell, while looking for rooms.
const SIDE: usize = 8;
/// The most cells in a grid.
const LARGEST_GRID: usize = 16_000;
/// The search ends when it has looked at about this many cells.
const BUDGET: usize = 40_000;
/// Widths and heights of tile to pair.
const PERIODS: usize = 12;
/// A candidate that costs less than this ends the search.
const CONVINCING: f32 = -2.5;

/// The rooms that were tried, the likeliest first.
pub fn candidates(raster: &Raster) -> Vec<Candidate> {
    let turned = raster.transposed();
    let whole = [0.0..raster.width as f32, 0.0..raster.height as f32];
    let (tried, spare, found) = Default::default();
    let mut search = Search { raster, turned: &turned, whole, tried, spare, found, spent: 0 };
    let (across, down) = (periods(raster, PERIODS, None), periods(&turned, PERIODS, None));
    let sizes = tile_sizes(&across, &down);
    search.try_sizes(sizes.iter().take(3));
    if let ([x, ..], [y, ..], false) = (&across[..], &down[..], search.is_over(0.6)) {
        // What repeats most may be wallpaper.
        let across = periods(raster, PERIODS, Some(x.pixels));
        let down = periods(&turned, PERIODS, Some(y.pixels));
        search.try_sizes(tile_sizes(&across, &down).iter().take(3));
    }
    search.try_sizes(sizes.iter().take(10).skip(3));
    search.try_double();
    search.refine();
    search.try_spare_lines();
    search.found
}

/// Widths paired with heights, each with its evidence, the likeliest first.
fn tile_sizes(across: &[Period], down: &[Period]) -> Vec<([f32; 2], f32)> {
    let mut sizes = Vec::new();
    for x in across {
        for y in down {
            // Tiles are mostly near to square, but a terminal's are twice as high as wide.
            let skew = (x.pixels / y.pixels).ln().abs();
            if skew < 0.85 {
                sizes.push((
                    [x.pixels, y.pixels],
                    x.strength * y.strength / (1.0 + (skew / 0.6).powi(2)),
                ));
            }
        }
    }
    sizes.sort_by(|a, b| b.1.total_cmp(&a.1));
    sizes
}

struct Search<'a> {
    raster: &'a Raster,
    turned: &'a Raster,
    whole: [Range<f32>; 2],
    tried: Vec<Grid>,
    /// Grids whose lines were second best for their size, with that size's strength.
    spare: Vec<(Grid, f32)>,
    /// The best first.
    found: Vec<Candidate>,
    spent: usize,
}

impl Search<'_> {
    /// Whether a grid of this strength is no longer worth trying.
    fn is_over(&self, strength: f32) -> bool {
        // The longer nothing better has turned up, the less it takes.
        let patience = 6.0 * self.spent as f32 / BUDGET as f32;
        let enough = (CONVINCING - STRENGTH * strength.ln() + patience).min(1.0);
        self.spent > BUDGET || self.found.first().is_some_and(|best| best.cost < enough)
    }

    fn try_sizes<'s>(&mut self, sizes: impl Iterator<Item = &'s ([f32; 2], f32)>) {
        for &(size, strength) in sizes {
            if !self.is_over(strength) {
                let mut grids = self.grids(&self.whole.clone(), size).into_iter();
                if let Some(grid) = grids.next() {
                    self.try_grid(&grid, strength);
                }
                self.spare.extend(grids.map(|grid| (grid, strength)));
            }
        }
    }

    /// A tile that is much the same in both halves can pass for two. All walls then seem thick.
    fn try_double(&mut self) {
        let Some(best) = self.found.first() else { return };
        let (grid, strength) = (best.scene.grid, 0.8 * best.strength);
        let [across, down] = best.thickness.map(|share| if share > 0.6 { 2.0 } else { 1.0 });
        if across * down > 1.0 {
            self.spent = self.spent.min(BUDGET - BUDGET / 5);
            let size = [across * grid.x.period, down * grid.y.period];
            if let Some(grid) = self.grids(&self.whole.clone(), size).first() {
                self.try_grid(grid, strength);
            }
        }
    }

    fn try_spare_lines(&mut self) {
        // The size that did best is the likeliest to be right.
        let size = self.found.first().map(|best| best.scene.grid.x.period);
        self.spare.sort_by_key(|(grid, _)| Some(grid.x.period) != size);
        for (grid, strength) in std::mem::take(&mut self.spare).iter().take(4) {
            if !self.is_over(0.7 * strength) {
                self.try_grid(grid, *strength);
            }
        }
    }

    /// Grids of this tile size over an area, the likeliest first.
    fn grids(&mut self, [x, y]: &[Range<f32>; 2], [width, height]: [f32; 2]) -> Vec<Grid> {
        let cells = ((x.end - x.start) / width * (y.end - y.start) / height) as usize;
        if cells > LARGEST_GRID {
            return Vec::new();
        }
        self.spent += cells / 2;
        let lefts = lines(self.raster, [x, y], [width, height]);
        let tops = lines(self.turned, [y, x], [height, width]);
        let grid = |&(left, top): &(usize, usize)| {
            let (&left, &top) = (lefts.get(left)?, tops.get(top)?);
            Some(Grid { x: Axis::covering(x, left, width), y: Axis::covering(y, top, height) })
        };
        [(0, 0), (1, 0), (0, 1), (1, 1), (2, 0), (0, 2)].iter().filter_map(grid).collect()
    }

    fn try_grid(&mut self, grid: &Grid, strength: f32) {
        let is_same = |a: Axis, b: Axis| {
            let shift = (a.start - b.start) / a.period;
            (a.period / b.period - 1.0).abs() < 0.002 && (shift - shift.round()).abs() < 0.02
        };
        let is_old = self.tried.iter().any(|old| is_same(old.x, grid.x) && is_same(old.y, grid.y));
        if is_old || grid.x.count < 3 || grid.y.count < 3 {
            return;
        }
        self.tried.push(*grid);
        self.spent += grid.len() + 500;
        let rooms = rooms(grid, &look::looks(self.raster, grid, SIDE));
        let mut least = f32::MAX;
        for (rank, room) in rooms.iter().take(7).enumerate() {
            // A grid that has given nothing like a level so far is probably not the game's.
            let is_stale = rank >= 2 && least > 16.0 - 2.0 * rank as f32
                || rank >= 1
                    && room.promise < if least < -4.0 { 0.5 } else { 0.2 } * rooms[0].promise;
            if is_stale || room.promise < 0.3 || self.spent > BUDGET {
                break;
            }
            self.spent += 2 * room.cells.len();
            let Some(scene) = Scene::new(self.raster, grid, room) else { continue };
            self.spent += scene.grid.len() + 20 * scene.groups.len();
            if let Some(candidate) = Candidate::new(scene, room.promise, strength) {
                least = least.min(candidate.cost);
                self.found.push(candidate);
            }
        }
        self.found.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        self.found.truncate(4);
    }

    /// Measures the grid again from the best room alone, without the toolbars that lie round it.
    fn refine(&mut self) {
        let Some(Candidate { scene, strength, .. }) = self.found.first() else { return };
        let (old, strength) = (scene.grid, *strength);
        let (columns, rows) = old.bounds(&scene.room, 1);
        let [x, y] = [old.x.part(columns).span(), old.y.part(rows).span()];
        let measure = |raster: Raster, old: f32| {
            let mut periods =
                periods(&raster, PERIODS, None).into_iter().map(|period| period.pixels);
            let new = periods.find(|new| (new / old - 1.0).abs() < 0.035);
            new.filter(|new| (new / old - 1.0).abs() > 0.003).unwrap_or(old)
        };
        let width = measure(self.raster.cropped(&x, &y), old.x.period);
        let height = measure(self.turned.cropped(&y, &x), old.y.period);
        self.spent = self.spent.min(BUDGET - BUDGET / 10);
        if let Some(close) = self.grids(&[x, y], [width, height]).first() {
            let widen = |old: Axis, new: Axis| Axis::covering(&old.span(), new.start, new.period);
            self.try_grid(&Grid { x: widen(old.x, close.x), y: widen(old.y, close.y) }, strength);
        }
    }
}
