//! The picture in the form that the reader samples.

use std::ops::Range;

/// Larger pictures are shrunk first. Their tiles are large too, so nothing is lost.
const WORKING_PIXELS: usize = 4_200_000;

/// A picture in JPEG's colours: brightness, then two differences that JPEG keeps less exactly.
/// Each row holds its three channels one after another.
pub struct Raster {
    pub width: usize,
    pub height: usize,
    /// How many of the original's pixels make one of these, along each side.
    pub shrink: usize,
    data: Vec<u8>,
}

impl Raster {
    /// From rows of red, green, blue and alpha. What is transparent becomes grey.
    pub fn new(rgba: &[u8], width: usize, height: usize) -> Raster {
        let shrink = (1..).find(|by| (width / by) * (height / by) <= WORKING_PIXELS).unwrap_or(1);
        let (pixels, _) = rgba.as_chunks::<4>();
        let mut data = Vec::with_capacity(3 * (width / shrink) * (height / shrink));
        let mut line = vec![0; 3 * width];
        let mut sums = vec![0; 3 * (width / shrink)];
        for rows in pixels.chunks_exact(width * shrink) {
            sums.fill(0);
            for row in rows.chunks_exact(width) {
                convert(row, &mut line);
                if shrink == 1 {
                    data.extend_from_slice(&line);
                    continue;
                }
                let blocks = line.chunks(width).flat_map(|channel| channel.chunks_exact(shrink));
                for (sum, block) in sums.iter_mut().zip(blocks) {
                    *sum += block.iter().map(|&value| usize::from(value)).sum::<usize>();
                }
            }
            if shrink > 1 {
                data.extend(sums.iter().map(|sum| (sum / (shrink * shrink)) as u8));
            }
        }
        Raster { width: width / shrink, height: height / shrink, shrink, data }
    }

    /// With rows and columns exchanged, so that code for one axis serves both.
    pub fn transposed(&self) -> Raster {
        const BLOCK: usize = 32;
        let (width, height) = (self.width, self.height);
        let mut data = vec![0; self.data.len()];
        for top in (0..height).step_by(BLOCK) {
            let rows = &self.data[3 * width * top..3 * width * height.min(top + BLOCK)];
            for channel in 0..3 {
                for x in 0..width {
                    let column = &mut data[(3 * x + channel) * height + top..];
                    for (to, row) in column.iter_mut().zip(rows.chunks_exact(3 * width)) {
                        *to = row[channel * width + x];
                    }
                }
            }
        }
        Raster { width: height, height: width, shrink: self.shrink, data }
    }

    /// The part within these spans.
    pub fn cropped(&self, columns: &Range<f32>, rows: &Range<f32>) -> Raster {
        let pixels = |span: &Range<f32>, length| {
            let Range { start, end } = within(span.clone(), length);
            start as usize..end.ceil() as usize
        };
        let (columns, rows) = (pixels(columns, self.width), pixels(rows, self.height));
        let lines = self.data.chunks(self.width).take(3 * rows.end).skip(3 * rows.start);
        let data = lines.map(|line| &line[columns.clone()]).collect::<Vec<_>>().concat();
        Raster { width: columns.len(), height: rows.len(), shrink: self.shrink, data }
    }

    /// The mean of the rows in `span`, for each channel of `columns`. A span may cover part of a
    /// row, and one that lies outside the picture takes the nearest row.
    pub fn band(&self, span: Range<f32>, columns: Range<usize>) -> [Vec<f32>; 3] {
        let Range { start, end } = within(span, self.height);
        std::array::from_fn(|channel| {
            let mut means = vec![0.0; columns.len()];
            for y in start as usize..self.height.min(end.ceil() as usize) {
                let weight = (end.min(y as f32 + 1.0) - start.max(y as f32)) / (end - start);
                let row = &self.data[(3 * y + channel) * self.width..][columns.clone()];
                for (mean, &value) in means.iter_mut().zip(row) {
                    *mean += weight * f32::from(value);
                }
            }
            means
        })
    }
}

/// The part of `span` that is in `0..length`, and never empty.
pub fn within(span: Range<f32>, length: usize) -> Range<f32> {
    let start = span.start.clamp(0.0, length as f32 - 0.5);
    start..span.end.clamp(start + 0.5, length as f32)
}

fn convert(row: &[[u8; 4]], line: &mut [u8]) {
    let (luma, rest) = line.split_at_mut(row.len());
    let (blue, red) = rest.split_at_mut(row.len());
    for (((&pixel, luma), blue), red) in row.iter().zip(luma).zip(blue).zip(red) {
        let pixel = u32::from_le_bytes(pixel);
        let part = |shift: u32| (pixel >> shift & 255) as f32;
        let (r, g, b, alpha) = (part(0), part(8), part(16), part(24) / 255.0);
        let y = 0.299 * r + 0.587 * g + 0.114 * b;
        // Adding 2^23 leaves the rounded value in the low bits, and unlike a cast it vectorises.
        let byte = |value: f32| (alpha * value + 128.0 + 8_388_608.0).to_bits() as u8;
        (*luma, *blue, *red) = (byte(y - 128.0), byte(0.56 * (b - y)), byte(0.71 * (r - y)));
    }
}
