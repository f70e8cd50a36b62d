//! Where the lines of a grid fall, once the size of its tiles is known.
//!
//! The picture differs from itself a row of tiles further down in whole tiles, and what is drawn
//! in a tile is roughly centred. So with the right offset, few cells differ only in part or only on
//! one side. A frame's upright edges do not differ at all, and cannot mislead.

use std::ops::Range;

use crate::raster::Raster;

/// Offsets tried within one tile.
const STEPS: usize = 32;
/// Bands compared in each row of tiles.
const BANDS: usize = 5;
/// Differences up to this are taken for noise.
const NOISE: f32 = 5.0;
/// With this much more, two places simply differ.
const PLAIN: f32 = 14.0;
/// A difference counts half of the most it can towards a cell's being lopsided, if it is this large.
const STARK: f32 = 40.0;

/// Where an upright line may lie in an area of the picture, the likeliest first.
pub fn lines(raster: &Raster, area: [&Range<f32>; 2], [width, height]: [f32; 2]) -> Vec<f32> {
    let columns = area[0].start.max(0.0) as usize..raster.width.min(area[0].end as usize);
    let step = height / BANDS as f32;
    let bands: Vec<_> = (0..((area[1].end - area[1].start) / step) as usize)
        .map(|band| area[1].start + band as f32 * step)
        .map(|top| raster.band(top..top + step.min(4.0), columns.clone()))
        .collect();
    // One tile of no difference lies before the area, and one after it.
    let tiles = (columns.len() as f32 / width) as usize + 3;
    let places: Vec<usize> = (0..tiles * STEPS)
        .map(|index| ((index as f32 + 0.5) / STEPS as f32 - 1.0) * width)
        .map(|x| if x < 0.0 { usize::MAX } else { x as usize })
        .collect();
    let below = |rows: usize| -> Vec<Vec<f32>> {
        let pairs = bands.iter().zip(bands.iter().skip(rows * BANDS));
        pairs.map(|(upper, lower)| differences(upper, lower, &places)).collect()
    };
    let (next, after_next) = (below(1), below(2));

    // Wallpaper differs everywhere. Only near a tile that is like the one below is there a board.
    let repeating: Vec<Vec<bool>> = next.chunks(BANDS).map(repeats).collect();
    let near = |at: usize, count: usize| at.saturating_sub(1)..count.min(at + 2);
    let mut costs = [0.0; STEPS];
    for (band, line) in next.iter().enumerate().chain(after_next.iter().enumerate()) {
        let rows = &repeating[near(band / BANDS, repeating.len())];
        for (tile, pair) in line.windows(2 * STEPS).step_by(STEPS).enumerate() {
            let is_board = rows.iter().any(|row| row[near(tile, row.len())].contains(&true));
            if pair.iter().any(|&difference| difference > 2.0) && (is_board || band % BANDS == 0) {
                add_costs(pair, if is_board { 1.0 } else { 0.4 }, &mut costs);
            }
        }
    }

    let at = |values: &[f32; STEPS], offset: usize| values[offset % STEPS];
    let smooth: [f32; STEPS] = std::array::from_fn(|offset| {
        at(&costs, offset + STEPS - 1) + 2.0 * costs[offset] + at(&costs, offset + 1)
    });
    let mut dips: Vec<usize> = (0..STEPS)
        .filter(|&offset| (0..9).all(|by| smooth[offset] <= at(&smooth, offset + STEPS - 4 + by)))
        .collect();
    dips.sort_by(|&a, &b| smooth[a].total_cmp(&smooth[b]));
    dips.iter().map(|&offset| columns.start as f32 + offset as f32 * width / STEPS as f32).collect()
}

/// How much two bands differ beyond the noise, at each of `places`.
fn differences(upper: &[Vec<f32>; 3], lower: &[Vec<f32>; 3], places: &[usize]) -> Vec<f32> {
    let mut sums = vec![-NOISE; upper[0].len()];
    for (upper, lower) in upper.iter().zip(lower) {
        for ((sum, upper), lower) in sums.iter_mut().zip(upper).zip(lower) {
            *sum += (upper - lower).abs();
        }
    }
    places
        .iter()
        .map(|&x| sums.get(x).map_or(0.0, |&sum| if sum > 0.0 { sum } else { 0.0 }))
        .collect()
}

/// For each tile of a row, whether at some offset it hardly differs in any of the row's `lines`.
fn repeats(lines: &[Vec<f32>]) -> Vec<bool> {
    let mut sums = vec![0.0; lines[0].len()];
    for line in lines {
        sums.iter_mut().zip(line).for_each(|(sum, &difference)| *sum += capped(difference));
    }
    let tiles = sums.len() / STEPS - 1;
    let little = PLAIN / 4.0 * (BANDS * STEPS) as f32;
    let is_same =
        |pair: &[f32]| pair.windows(STEPS).step_by(2).any(|cell| cell.iter().sum::<f32>() < little);
    let pairs = sums.windows(2 * STEPS).step_by(STEPS).enumerate();
    pairs.map(|(tile, pair)| (1..tiles - 2).contains(&tile) && is_same(pair)).collect()
}

fn capped(difference: f32) -> f32 {
    if difference < PLAIN { difference } else { PLAIN }
}

/// Adds what speaks against a cell that begins at each offset in the first of a `pair` of tiles.
fn add_costs(pair: &[f32], weight: f32, costs: &mut [f32; STEPS]) {
    let soft: [f32; 2 * STEPS] = std::array::from_fn(|at| pair[at] / (pair[at] + STARK));
    let mut lopsided = [0.0; STEPS];
    for inset in 0..STEPS / 2 {
        for ((sum, left), right) in
            lopsided.iter_mut().zip(&soft[inset..]).zip(&soft[STEPS - 1 - inset..])
        {
            *sum += (left - right) * (left - right);
        }
    }
    let mut amount: f32 = pair[..STEPS].iter().map(|&difference| capped(difference)).sum();
    for offset in 0..STEPS {
        let share = amount / (PLAIN * STEPS as f32);
        costs[offset] += weight * (share * (1.0 - share) + lopsided[offset] / (STEPS / 2) as f32);
        amount += capped(pair[offset + STEPS]) - capped(pair[offset]);
    }
}
