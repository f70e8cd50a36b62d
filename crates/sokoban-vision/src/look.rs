//! What a cell looks like, and the ways in which two looks can be alike.
//!
//! Every distance is in steps of colour, of which there are 255 from black to white.

use std::ops::Range;

use crate::grid::{Axis, Grid};
use crate::raster::{Raster, within};

/// A cell as a small square of samples: all of one channel, then the next.
#[derive(Clone)]
pub struct Look {
    side: usize,
    values: Vec<f32>,
}

/// The looks of all of a grid's cells. `side` is a multiple of 4.
pub fn looks(raster: &Raster, grid: &Grid, side: usize) -> Vec<Look> {
    let mut looks = vec![Look::blank(side); grid.len()];
    let Range { start, end } = within(grid.x.span(), raster.width);
    let columns = start as usize..raster.width.min(end as usize + 1);
    let spans: Vec<_> = samples(grid.x, side)
        .map(|span| span.start - columns.start as f32..span.end - columns.start as f32)
        .map(|span| within(span, columns.len()))
        .map(|Range { start, end }| {
            let split = |x: f32| (x as usize, x - x as usize as f32);
            (split(start), split(end), 1.0 / (end - start))
        })
        .collect();
    let mut sums = vec![0.0; columns.len() + 2];
    for (line, rows) in samples(grid.y, side).enumerate() {
        let cells = &mut looks[line / side * grid.x.count..][..grid.x.count];
        for (channel, band) in raster.band(rows, columns.clone()).iter().enumerate() {
            let mut total = 0.0;
            for (sum, value) in sums[1..].iter_mut().zip(band) {
                total += value;
                *sum = total;
            }
            let up_to = |(x, part): (usize, f32)| sums[x] + part * (sums[x + 1] - sums[x]);
            for (cell, spans) in cells.iter_mut().zip(spans.chunks(side)) {
                let values = &mut cell.values[(channel * side + line % side) * side..];
                for (value, &(start, end, scale)) in values.iter_mut().zip(spans) {
                    *value = (up_to(end) - up_to(start)) * scale;
                }
            }
        }
    }
    looks
}

/// What each sample covers. They overlap, so that a shift by part of a pixel changes them smoothly,
/// and keep off the rim, into which the neighbours bleed.
fn samples(axis: Axis, side: usize) -> impl Iterator<Item = Range<f32>> {
    let rim = 0.03 * axis.period + 0.7;
    let inner = axis.period - 2.0 * rim;
    let size = (1.5 * inner / side as f32).max(2.0);
    (0..axis.count * side).map(move |index| {
        let start = axis.at(index / side)
            + rim
            + (inner - size) * (index % side) as f32 / (side - 1) as f32;
        start..start + size
    })
}

/// The sum of `term` over pairs of values, in a form that vectorises.
#[inline(always)]
fn sum_of(a: &[f32], b: &[f32], term: impl Fn(f32, f32) -> f32) -> f32 {
    let mut sums = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        for lane in 0..8 {
            sums[lane] += term(a[lane], b[lane]);
        }
    }
    sums.iter().sum()
}

/// The smaller of two numbers. In WebAssembly `f32::min` is a call, for the sake of NaN.
pub fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// The larger of two numbers, likewise.
pub fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// The mean of `values`, or 0 if there are none.
pub fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / f32::max(count, 1.0)
}

impl Look {
    fn blank(side: usize) -> Look {
        Look { side, values: vec![0.0; 3 * side * side] }
    }

    fn area(&self) -> usize {
        self.side * self.side
    }

    /// Moves towards `other` by `share` of the way.
    pub fn blend(&mut self, other: &Look, share: f32) {
        self.values.iter_mut().zip(&other.values).for_each(|(a, b)| *a += share * (b - *a));
    }

    /// The mean of each channel.
    pub fn colour(&self) -> [f32; 3] {
        let area = self.area();
        [0, 1, 2].map(|channel| {
            let values = &self.values[channel * area..][..area];
            sum_of(values, values, |value, _| value) / area as f32
        })
    }

    /// The root of the mean square of the differences.
    pub fn distance(&self, other: &Look) -> f32 {
        (sum_of(&self.values, &other.values, |a, b| (a - b) * (a - b)) / self.area() as f32).sqrt()
    }

    /// The distance without the outer sixth on each side.
    pub fn middle_distance(&self, other: &Look) -> f32 {
        let middle = self.side / 6..self.side - self.side / 6;
        let rows = self.values.chunks(self.side).zip(other.values.chunks(self.side)).enumerate();
        let rows = rows.filter(|(row, _)| middle.contains(&(row % self.side)));
        let sums = rows.map(|(_, (a, b))| {
            sum_of(&a[middle.clone()], &b[middle.clone()], |a, b| (a - b) * (a - b))
        });
        (sums.sum::<f32>() / (middle.len() * middle.len()) as f32).sqrt()
    }

    /// The mean difference of the outermost samples, where the floor shows round what stands on it.
    pub fn rim_distance(&self, other: &Look) -> f32 {
        let (side, area) = (self.side, self.area());
        let rim =
            (0..side - 1).flat_map(|at| [at, at * side + side - 1, area - 1 - at, (at + 1) * side]);
        let square = |at: usize| (self.values[at] - other.values[at]).powi(2);
        mean(rim.map(|at| (square(at) + square(at + area) + square(at + 2 * area)).sqrt()))
    }

    /// How far apart the two are at each sample.
    pub fn differences(&self, other: &Look) -> Vec<f32> {
        let mut squares = vec![0.0; self.area()];
        for (a, b) in self.values.chunks(self.area()).zip(other.values.chunks(self.area())) {
            for ((square, a), b) in squares.iter_mut().zip(a).zip(b) {
                *square += (a - b) * (a - b);
            }
        }
        squares.into_iter().map(f32::sqrt).collect()
    }

    pub fn slopes(&self) -> Slopes {
        let side = self.side;
        let (mut across, mut down) = (Look::blank(side), Look::blank(side));
        for channel in (0..self.values.len()).step_by(self.area()) {
            let at = |x: usize, y: usize| self.values[channel + y * side + x];
            for y in 0..side {
                for x in 0..side {
                    let (left, right) = (x.saturating_sub(1), (x + 1).min(side - 1));
                    let (above, below) = (y.saturating_sub(1), (y + 1).min(side - 1));
                    across.values[channel + y * side + x] = (at(right, y) - at(left, y)) / 2.0;
                    down.values[channel + y * side + x] = (at(x, below) - at(x, above)) / 2.0;
                }
            }
        }
        let dot = |a: &Look, b: &Look| sum_of(&a.values, &b.values, |a, b| a * b);
        let own = [dot(self, &across), dot(self, &down)];
        let products = [dot(&across, &across), dot(&down, &down), dot(&across, &down)];
        Slopes { across, down, own, products }
    }

    /// How steep it is at each sample: its drawing, whatever its colours.
    pub fn outline(&self) -> Vec<f32> {
        let blank = Look::blank(self.side);
        let Slopes { across, down, .. } = self.slopes();
        let [across, down] = [across, down].map(|slope| slope.differences(&blank));
        across.iter().zip(down).map(|(a, b)| (a * a + b * b).sqrt()).collect()
    }

    /// How much neighbouring samples differ. Noise and misalignment grow with this.
    pub fn texture(&self) -> f32 {
        let mut sum = 0.0;
        for channel in self.values.chunks(self.area()) {
            for by in [1, self.side] {
                sum += sum_of(channel, &channel[by..], |a, b| (a - b) * (a - b));
            }
        }
        (sum / (2 * self.area()) as f32).sqrt()
    }

    /// The distance that is left after a shift of at most `reach` samples. `slopes` are this look's.
    pub fn aligned_distance(&self, slopes: &Slopes, other: &Look, reach: f32) -> f32 {
        let along = |slope: &Look| sum_of(&other.values, &slope.values, |a, b| a * b);
        let (across, down) =
            (along(&slopes.across) - slopes.own[0], along(&slopes.down) - slopes.own[1]);
        let [xx, yy, xy] = slopes.products;
        let x = (across / (xx + 1.0)).clamp(-reach, reach);
        let y = ((down - x * xy) / (yy + 1.0)).clamp(-reach, reach);
        let gain = 2.0 * (x * across + y * down - x * y * xy) - x * x * xx - y * y * yy;
        (self.distance(other).powi(2) - gain / self.area() as f32).max(0.0).sqrt()
    }

    /// The squared distance in each ninth. Walls that join their neighbours share such parts.
    pub fn ninths(&self, other: &Look) -> [f32; 9] {
        let (mut ninths, third) = ([0.0; 9], self.side / 3);
        let rows = self.values.chunks(self.side).zip(other.values.chunks(self.side));
        for (row, (a, b)) in rows.enumerate() {
            let ninths = &mut ninths[row % self.side / third * 3..][..3];
            for ((ninth, a), b) in ninths.iter_mut().zip(a.chunks(third)).zip(b.chunks(third)) {
                *ninth += a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum::<f32>();
            }
        }
        ninths.map(|sum| sum / (third * third) as f32)
    }

    /// How much brighter it is towards the top left than towards the bottom right.
    pub fn relief(&self) -> f32 {
        let (side, brightness) = (self.side, &self.values[..self.area()]);
        let lean = |at: usize| 1.0 - (at / side + at % side) as f32 / (side - 1) as f32;
        mean(brightness.iter().enumerate().map(|(at, value)| lean(at) * value))
    }

    /// The distance from itself turned half round.
    pub fn asymmetry(&self) -> f32 {
        let mut turned = self.clone();
        turned.values.chunks_mut(self.area()).for_each(<[f32]>::reverse);
        self.distance(&turned)
    }

    pub fn material(&self) -> Material {
        let mut traits = [0.0; 16];
        let (side, area) = (self.side, self.area());
        for (traits, channel) in traits.chunks_mut(5).zip(self.values.chunks(area)) {
            // Whole numbers sort much faster.
            let mut sorted: Vec<u16> = channel.iter().map(|value| (value * 8.0) as u16).collect();
            sorted.sort_unstable();
            for (to, eighth) in traits.iter_mut().zip([1, 3, 5, 7]) {
                *to = f32::from(sorted[area * eighth / 8]) / 8.0;
            }
            let middle = side / 4..side - side / 4;
            let rows = channel.chunks(side).take(middle.end).skip(middle.start);
            traits[4] = mean(rows.flat_map(|row| &row[middle.clone()]).copied());
        }
        traits[15] = self.texture();
        Material(traits)
    }
}

/// What a look is made of, wherever in the cell: its range of colours, and how rough it is.
#[derive(Clone, Copy)]
pub struct Material([f32; 16]);

impl Material {
    /// The widest gap that must be crossed to link all of `materials`.
    pub fn widest_gap(materials: impl Iterator<Item = Material>) -> f32 {
        let mut left: Vec<(Material, f32)> =
            materials.map(|material| (material, f32::MAX)).collect();
        let mut widest = 0.0;
        while let Some(next) = (0..left.len()).min_by(|&a, &b| left[a].1.total_cmp(&left[b].1)) {
            let (linked, gap) = left.swap_remove(next);
            widest = if gap == f32::MAX { widest } else { gap.max(widest) };
            left.iter_mut().for_each(|(other, gap)| *gap = lesser(*gap, other.distance(&linked)));
        }
        widest
    }

    pub fn distance(&self, other: &Material) -> f32 {
        // Hue tells materials apart better than brightness, which light and shade change.
        const WEIGHTS: [f32; 16] = [1., 1., 1., 1., 1., 4., 4., 4., 4., 4., 4., 4., 4., 4., 4., 2.];
        let squares =
            (0..16).map(|index| WEIGHTS[index] * (self.0[index] - other.0[index]).powi(2));
        (squares.sum::<f32>() / 5.0).sqrt()
    }
}

/// How each sample of a look changes to the right and downwards, and so how a small shift changes it.
pub struct Slopes {
    across: Look,
    down: Look,
    /// Their products with the look.
    own: [f32; 2],
    /// Their products with themselves, and with each other.
    products: [f32; 3],
}
