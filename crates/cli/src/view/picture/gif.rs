//! A scene as an animated GIF. After the first frame, each holds only the pixels that changed.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::Context;
use gif::{DisposalMethod, Encoder, Frame, Repeat};

use super::raster::{Area, Pixel, Raster, channels};
use super::scene::{BACKGROUND, Pose, Scene};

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

/// The bytes of the file, at `speed` moves a second.
pub fn encode(scene: &Scene, scale: f32, speed: u32) -> anyhow::Result<Vec<u8>> {
    let raster = Raster::new(scene, scale)?;
    let mut film = Film::new(scene, &raster)?;
    let mut poses = scene.pieces.clone();
    film.add(raster.area, &poses, FIRST_DELAY)?;

    let affordable = SMOOTH_FRAMES / scene.beats.len().max(1);
    let frames = ((FRAME_RATE / speed) as usize).min(affordable).max(1);
    let delay = (100.0 / (speed as f32 * frames as f32)).round() as u16;
    for (index, beat) in scene.beats.iter().enumerate() {
        let starts: Vec<Pose> = beat.changes.iter().map(|&(piece, _)| poses[piece]).collect();
        for frame in 1..=frames {
            let mut touched = Vec::new();
            for (&(piece, end), &start) in beat.changes.iter().zip(&starts) {
                let pose = scene.between(start, end, frame as f32 / frames as f32);
                touched.extend([pose, poses[piece]].map(|pose| raster.covered(pose)));
                poses[piece] = pose;
            }
            let is_last = index + 1 == scene.beats.len() && frame == frames;
            film.add_changes(&touched, &poses, if is_last { LAST_DELAY } else { delay })?;
        }
    }
    Ok(film.encoder.into_inner()?)
}

struct Film<'a> {
    raster: &'a Raster,
    encoder: Encoder<Vec<u8>>,
    palette: Palette,
    /// What the frames so far leave on the screen.
    shown: Vec<u8>,
}

impl<'a> Film<'a> {
    fn new(scene: &Scene, raster: &'a Raster) -> anyhow::Result<Film<'a>> {
        let side =
            |pixels: usize| u16::try_from(pixels).context("the picture is too large for a GIF");
        let palette = Palette::new(scene, raster);
        let mut colours = palette.colours.concat();
        colours.resize(3 * 256, 0);
        let mut encoder = Encoder::new(
            Vec::new(),
            side(raster.area.width())?,
            side(raster.area.height())?,
            &colours,
        )?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Film { raster, encoder, palette, shown: vec![UNCHANGED; raster.area.size()] })
    }

    /// Redraws some areas: in one frame, unless they lie so far apart that two are much smaller.
    fn add_changes(&mut self, touched: &[Area], poses: &[Pose], delay: u16) -> anyhow::Result<()> {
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

    fn add(&mut self, area: Area, poses: &[Pose], delay: u16) -> anyhow::Result<()> {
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
        Ok(self.encoder.write_frame(&Frame {
            delay: delay.max(MIN_DELAY),
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            left: area.left as u16,
            top: area.top as u16,
            width: area.width() as u16,
            height: area.height() as u16,
            buffer: indices.into(),
            ..Frame::default()
        })?)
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
