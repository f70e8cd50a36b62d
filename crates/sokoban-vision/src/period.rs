//! How wide the tiles may be.
//!
//! An edge of one kind, say dark to light on red, lies at the same place in every tile that has it.
//! So the distances between edges of a kind are multiples of the tile's width, whatever rows they
//! are in. Bricks, wallpaper and toolbars repeat too, so several widths are returned.

use crate::raster::Raster;

/// The narrowest tile that can be read, in pixels.
pub const MIN_TILE: f32 = 8.0;
/// Rows are averaged in bands of this many, which keeps upright edges and drops noise.
const BAND: usize = 4;
/// Edges fainter than this may be JPEG's.
const FAINTEST: f32 = 9.0;
const KINDS: usize = 64 * 6;
const PEAKS_OF_A_KIND: usize = 64;
/// Distances are counted in this many bins for each pixel.
const BINS: f32 = 4.0;

/// A possible width of tile.
#[derive(Clone, Copy, Debug)]
pub struct Period {
    pub pixels: f32,
    /// Its evidence, as a share of the best width's.
    pub strength: f32,
}

/// The `count` likeliest widths, best first. Edges that recur at the period of a `wallpaper` are
/// left out, since they would drown a small board's.
pub fn periods(raster: &Raster, count: usize, wallpaper: Option<f32>) -> Vec<Period> {
    let votes = distances(raster, wallpaper);
    let mut curve = Vec::new();
    let mut pixels = MIN_TILE.max(raster.width as f32 / 160.0);
    while pixels < raster.width as f32 / 2.8 {
        curve.push(Period { pixels, strength: comb(&votes, pixels) });
        // The farthest tooth of the comb moves by under half a pixel.
        pixels *= 1.0 + 0.4 / raster.width as f32;
    }
    curve.retain(|period| period.strength > 0.0);
    curve.sort_by(|a, b| b.strength.total_cmp(&a.strength));
    let mut best: Vec<Period> = Vec::new();
    for period in &curve {
        let is_new = |other: &Period| (other.pixels / period.pixels - 1.0).abs() > 0.03;
        if best.len() < count && best.iter().all(is_new) {
            best.push(Period { strength: period.strength / curve[0].strength, ..*period });
        }
    }
    best
}

/// The votes at the multiples of `period`, weighed against how many multiples there are.
fn comb(votes: &[f32], period: f32) -> f32 {
    let teeth = (1..).map_while(|k| votes.get((k as f32 * period * BINS + 0.5) as usize));
    teeth.sum::<f32>() * period.powf(0.55)
}

/// For each distance, how much more often than its neighbours it parts two edges of a kind.
fn distances(raster: &Raster, wallpaper: Option<f32>) -> Vec<f32> {
    let mut votes = vec![0.0; (raster.width as f32 * BINS) as usize + 1];
    let profiles = profiles(raster, wallpaper);
    // A small room in flat colours has each kind of edge only once, but all are on the grid's lines.
    let mut all = vec![0.0; raster.width];
    for profile in profiles.chunks(raster.width) {
        all.iter_mut().zip(profile).for_each(|(all, count)| *all += count);
    }
    for profile in profiles.chunks(raster.width).chain([&all[..]]) {
        let peaks = peaks(profile);
        // A kind of edge that is everywhere, as in text or wallpaper, says little.
        let total: f32 = peaks.iter().map(|peak| peak.1).sum::<f32>().powf(1.4);
        for (index, a) in peaks.iter().enumerate() {
            for b in &peaks[..index] {
                votes[((a.0 - b.0).abs() * BINS + 0.5) as usize] += a.1 * b.1 / total;
            }
        }
    }
    let (near, around) = (blur(&blur(&votes, 2), 2), blur(&blur(&votes, 12), 12));
    near.iter().zip(around).map(|(near, around)| near - around).collect()
}

/// For each kind of edge, how often it is seen in each column.
fn profiles(raster: &Raster, wallpaper: Option<f32>) -> Vec<f32> {
    let width = raster.width;
    let mut profiles = vec![0.0; KINDS * width];
    let mut steep = vec![0.0; width];
    for top in (0..raster.height).step_by(BAND) {
        let band = raster.band(top as f32..(top + BAND) as f32, 0..width);
        steep.fill(0.0);
        for channel in &band {
            for ((steep, left), right) in steep[1..].iter_mut().zip(channel).zip(&channel[2..]) {
                *steep += (right - left).abs();
            }
        }
        for (left, near) in steep.array_windows::<3>().enumerate() {
            let &[before, here, after] = near;
            if here < FAINTEST || here <= before || here < after {
                continue;
            }
            let recurs = |shift: f32| {
                let twin = (left as f32 + shift + 0.5) as usize;
                let gap =
                    |line: &Vec<f32>| [0, 2].map(|by| (line[left + by] - line[twin + by]).abs());
                twin > 0
                    && twin + 2 < width
                    && band.iter().flat_map(gap).sum::<f32>() < 12.0 + here / 2.0
            };
            if wallpaper.is_some_and(|period| {
                [1., -1., 2., -2., 4., -4.].iter().any(|k| recurs(k * period))
            }) {
                continue;
            }
            let [y, blue, red] = band.each_ref().map(|line| (line[left] + line[left + 2]) / 2.0);
            let hue = |value: f32| ((value - 92.0) / 24.0).clamp(0.0, 3.0) as usize;
            let colour = y as usize / 64 * 16 + hue(blue) * 4 + hue(red);
            let contrast = usize::from(here > 25.0) + usize::from(here > 70.0);
            let kind = colour * 6 + contrast * 2 + usize::from(band[0][left] < band[0][left + 2]);
            // The top of a parabola through the three, shared between the two nearest columns.
            let x = (left + 1) as f32 + (before - after) / (2.0 * (before - 2.0 * here + after));
            let columns = &mut profiles[kind * width + x as usize..];
            let part = x - x as usize as f32;
            columns[0] += 1.0 - part;
            columns[1] += part;
        }
    }
    profiles
}

/// The places and weights of a profile's highest peaks.
fn peaks(profile: &[f32]) -> Vec<(f32, f32)> {
    let around = blur(profile, 6);
    let mut peaks = Vec::new();
    for (left, &[before, here, after]) in profile.array_windows::<3>().enumerate() {
        let mass = before + here + after;
        let excess = mass - 3.0 * around[left + 1];
        if here > before && here >= after && excess > 1.2 {
            peaks.push(((left + 1) as f32 + (after - before) / mass, excess.powf(0.6)));
        }
    }
    peaks.sort_by(|a, b| b.1.total_cmp(&a.1));
    peaks.truncate(PEAKS_OF_A_KIND);
    peaks
}

/// The mean of each value and those within `radius` of it.
fn blur(values: &[f32], radius: usize) -> Vec<f32> {
    let mut sum: f32 = values.iter().take(radius).sum();
    let at = |index: usize| values.get(index).copied().unwrap_or(0.0);
    let mean = |index: usize| {
        sum += at(index + radius) - at(index.wrapping_sub(radius + 1));
        sum / (2 * radius + 1) as f32
    };
    (0..values.len()).map(mean).collect()
}
