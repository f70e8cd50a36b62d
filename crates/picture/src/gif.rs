//! A scene as an animated GIF. After the first frame, each holds only the pixels that changed.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

use gif::{AnyExtension, DisposalMethod, Encoder, EncodingError, Extension, Frame, Repeat};

use crate::raster::{Area, Pixel, Raster, channels};
use crate::scene::{BACKGROUND, Pose, Scene};
use crate::{Credit, Error};

/// The palette index that leaves a pixel as it was.
const UNCHANGED: u8 = 255;
/// Delays are in hundredths of a second. Browsers slow down any shorter than this.
const MIN_DELAY: u16 = 2;
const FIRST_DELAY: u16 = 80;
const LAST_DELAY: u16 = 200;
/// Pieces glide at up to this many frames a second...
const FRAME_RATE: u32 = 25;
/// ...while that takes no more frames than this. In a longer solution they jump.
const SMOOTH_FRAMES: usize = 1000;

/// Writes the file, at `speed` moves a second.
pub fn write(
    out: &mut dyn Write,
    scene: &Scene,
    raster: &Raster,
    credit: &Credit,
    speed: u32,
) -> Result<(), Error> {
    let (width, height) = (raster.area.width(), raster.area.height());
    if width.max(height) > u16::MAX.into() {
        return Err(Error::TooLarge { width, height });
    }
    let written = Film::new(out, scene, raster, credit).and_then(|film| film.shoot(scene, speed));
    written.map_err(|error| match error {
        EncodingError::Io(error) => Error::Io(error),
        other => Error::Io(io::Error::other(other)),
    })
}

struct Film<'a> {
    raster: &'a Raster,
    encoder: Encoder<&'a mut dyn Write>,
    palette: Palette,
    /// What the frames so far leave on the screen.
    shown: Vec<u8>,
}

impl<'a> Film<'a> {
    fn new(
        out: &'a mut dyn Write,
        scene: &Scene,
        raster: &'a Raster,
        credit: &Credit,
    ) -> Result<Film<'a>, EncodingError> {
        let (area, palette) = (raster.area, Palette::new(scene, raster));
        let mut colours = palette.colours.concat();
        colours.resize(3 * 256, 0);
        let mut encoder = Encoder::new(out, area.width() as u16, area.height() as u16, &colours)?;
        encoder.set_repeat(Repeat::Infinite)?;
        let lines: Vec<_> = credit.fields().map(|(key, text)| format!("{key}: {text}")).collect();
        if !lines.is_empty() {
            let comment = AnyExtension::from(Extension::Comment);
            encoder.write_raw_extension(comment, &[lines.join("\n").as_bytes()])?;
        }
        Ok(Film { raster, encoder, palette, shown: vec![UNCHANGED; area.size()] })
    }

    fn shoot(mut self, scene: &Scene, speed: u32) -> Result<(), EncodingError> {
        let mut poses = scene.pieces.clone();
        self.add(self.raster.area, &poses, FIRST_DELAY)?;

        let affordable = SMOOTH_FRAMES / scene.beats.len().max(1);
        let stages = ((FRAME_RATE / speed) as usize).min(affordable).max(1);
        let stages_a_second = u64::from(speed) * stages as u64;
        // Each delay is taken from the running total, so that rounding never changes the speed.
        let (mut staged, mut time_shown) = (0, 0);
        let mut touched = Vec::new();
        for beat in &scene.beats {
            let starts: Vec<Pose> = beat.changes.iter().map(|&(piece, _)| poses[piece]).collect();
            for stage in 1..=stages {
                for (&(piece, end), &start) in beat.changes.iter().zip(&starts) {
                    let pose = scene.between(start, end, stage as f32 / stages as f32);
                    touched.extend([pose, poses[piece]].map(|pose| self.raster.covered(pose)));
                    poses[piece] = pose;
                }
                staged += 1;
                let time = 100 * staged as u64 / stages_a_second;
                let is_last = staged == scene.beats.len() * stages;
                let delay = if is_last { LAST_DELAY } else { (time - time_shown) as u16 };
                // A move too brief for a frame of its own shares the next one.
                if delay >= MIN_DELAY {
                    self.add_changes(&touched, &poses, delay)?;
                    touched.clear();
                    time_shown = time;
                }
            }
        }
        self.encoder.into_inner()?;
        Ok(())
    }

    /// Redraws some areas: in one frame, unless they lie so far apart that two are much smaller.
    fn add_changes(
        &mut self,
        touched: &[Area],
        poses: &[Pose],
        delay: u16,
    ) -> Result<(), EncodingError> {
        let Some(whole) = touched.iter().copied().reduce(Area::union) else {
            return Ok(());
        };
        match *touched {
            [new, old]
                if whole.size() > 4 * (new.size() + old.size()) && delay >= 2 * MIN_DELAY =>
            {
                self.add(new, poses, MIN_DELAY)?;
                self.add(old, poses, delay - MIN_DELAY)
            }
            _ => self.add(whole, poses, delay),
        }
    }

    fn add(&mut self, area: Area, poses: &[Pose], delay: u16) -> Result<(), EncodingError> {
        let pixels = self.raster.pixels(area, poses);
        let mut indices = Vec::with_capacity(area.size());
        for y in area.top..area.bottom {
            let shown = &mut self.shown[self.raster.area.span(area, y)];
            for (shown, &pixel) in shown.iter_mut().zip(&pixels[area.span(area, y)]) {
                let index = self.palette.index(pixel);
                indices.push(if std::mem::replace(shown, index) == index {
                    UNCHANGED
                } else {
                    index
                });
            }
        }
        self.encoder.write_frame(&Frame {
            delay,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            left: area.left as u16,
            top: area.top as u16,
            width: area.width() as u16,
            height: area.height() as u16,
            buffer: indices.into(),
            ..Frame::default()
        })
    }
}

/// The scene's own colours exactly, and the commonest of the blends along their edges.
struct Palette {
    colours: Vec<Pixel>,
    /// The nearest colour to each [`bucket`] met so far.
    nearest: Vec<u8>,
}

impl Palette {
    fn new(scene: &Scene, raster: &Raster) -> Palette {
        let shapes = scene.sprites.iter().flat_map(|sprite| &sprite.shapes);
        let mut colours: Vec<Pixel> =
            shapes.map(|shape| shape.colour()).chain([BACKGROUND]).map(channels).collect();
        colours.sort_unstable();
        colours.dedup();
        let mut nearest = vec![UNCHANGED; 1 << 15];
        for (index, &colour) in colours.iter().enumerate() {
            nearest[bucket(colour)] = index as u8;
        }

        // Every sprite is seen at least once: where it starts, or where a move first puts it.
        let moved = scene.beats.iter().flat_map(|beat| &beat.changes).map(|&(_, pose)| pose);
        let poses = scene.backdrop.iter().chain(&scene.pieces).copied().chain(moved);
        let samples: BTreeMap<usize, Pose> = poses.map(|pose| (pose.sprite, pose)).collect();
        let mut blends = BTreeMap::new();
        for pose in samples.into_values() {
            for pixel in raster.pixels(raster.covered(pose), &[pose]) {
                if nearest[bucket(pixel)] == UNCHANGED {
                    blends.entry(bucket(pixel)).or_insert((0, pixel)).0 += 1;
                }
            }
        }
        let mut blends: Vec<(u32, Pixel)> = blends.into_values().collect();
        blends.sort_by_key(|&(count, _)| Reverse(count));
        colours.extend(blends.iter().map(|&(_, pixel)| pixel));
        colours.truncate(UNCHANGED.into());
        Palette { colours, nearest }
    }

    fn index(&mut self, pixel: Pixel) -> u8 {
        let nearest = &mut self.nearest[bucket(pixel)];
        if *nearest == UNCHANGED {
            let distance = |colour: Pixel| -> u32 {
                colour.iter().zip(pixel).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
            };
            let best = (0..self.colours.len()).min_by_key(|&index| distance(self.colours[index]));
            *nearest = best.unwrap_or_default() as u8;
        }
        *nearest
    }
}

/// A number shared by colours too close to tell apart.
fn bucket([red, green, blue]: Pixel) -> usize {
    usize::from(red >> 3) << 10 | usize::from(green >> 3) << 5 | usize::from(blue >> 3)
}
