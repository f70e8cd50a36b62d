//! A scene as pixels. Each sprite is drawn once, and then only copied.

use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

use crate::scene::{BACKGROUND, Colour, Pose, Scene, Shape, Sprite};
use crate::{Error, letters};

/// The most pixels in one picture.
const MAX_PIXELS: usize = 6000 * 6000;

/// An opaque pixel: red, green and blue.
pub type Pixel = [u8; 3];

/// A colour's three channels.
pub fn channels(colour: Colour) -> Pixel {
    let [_, red, green, blue] = colour.to_be_bytes();
    [red, green, blue]
}

/// A rectangle of pixels. The right and bottom edges lie just outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub left: usize,
    pub top: usize,
    pub right: usize,
    pub bottom: usize,
}

impl Area {
    /// Pixels across.
    pub fn width(self) -> usize {
        self.right.saturating_sub(self.left)
    }

    /// Pixels down.
    pub fn height(self) -> usize {
        self.bottom.saturating_sub(self.top)
    }

    /// Pixels in all.
    pub fn size(self) -> usize {
        self.width() * self.height()
    }

    /// The smallest area that holds both.
    pub fn union(self, other: Area) -> Area {
        Area {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    fn intersection(self, other: Area) -> Area {
        Area {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    /// Where the part of row `y` that `inner` covers lies among this area's pixels.
    pub fn span(self, inner: Area, y: usize) -> std::ops::Range<usize> {
        let start = (y - self.top) * self.width() + inner.left - self.left;
        start..start + inner.width()
    }
}

/// Draws any part of a scene, with its pieces anywhere.
pub struct Raster {
    /// The whole picture.
    pub area: Area,
    scale: f32,
    sprites: Vec<Pixmap>,
    backdrop: Vec<Pixel>,
}

impl Raster {
    /// Draws the sprites and the backdrop.
    pub fn new(scene: &Scene, scale: f32) -> Result<Raster, Error> {
        let pixels = |length: i32| (length as f32 * scale).round() as usize;
        let area =
            Area { left: 0, top: 0, right: pixels(scene.width), bottom: pixels(scene.height) };
        let too_large = || Error::TooLarge { width: area.width(), height: area.height() };
        if area.width().saturating_mul(area.height()) > MAX_PIXELS {
            return Err(too_large());
        }
        let sprites = scene.sprites.iter().map(|sprite| draw(sprite, scale));
        let sprites = sprites.collect::<Option<_>>().ok_or_else(too_large)?;
        let mut raster =
            Raster { area, scale, sprites, backdrop: vec![channels(BACKGROUND); area.size()] };
        raster.backdrop = raster.pixels(area, &scene.backdrop);
        Ok(raster)
    }

    /// The part of the picture that a pose covers.
    pub fn covered(&self, pose: Pose) -> Area {
        self.bounds(pose).intersection(self.area)
    }

    fn bounds(&self, pose: Pose) -> Area {
        let [left, top] =
            [pose.x, pose.y].map(|length| (length as f32 * self.scale).round() as usize);
        let sprite = &self.sprites[pose.sprite];
        Area {
            left,
            top,
            right: left + sprite.width() as usize,
            bottom: top + sprite.height() as usize,
        }
    }

    /// The pixels of an area, row by row, with `poses` over the backdrop.
    pub fn pixels(&self, area: Area, poses: &[Pose]) -> Vec<Pixel> {
        let mut pixels = Vec::with_capacity(area.size());
        for y in area.top..area.bottom {
            pixels.extend_from_slice(&self.backdrop[self.area.span(area, y)]);
        }
        for &pose in poses {
            let bounds = self.bounds(pose);
            let shared = bounds.intersection(area);
            if shared.size() == 0 {
                continue;
            }
            let (sprite, _) = self.sprites[pose.sprite].data().as_chunks::<4>();
            for y in shared.top..shared.bottom {
                let row = pixels[area.span(shared, y)].iter_mut();
                for (under, &[red, green, blue, alpha]) in row.zip(&sprite[bounds.span(shared, y)])
                {
                    // The sprite's colours are already multiplied by their alpha.
                    let mix = |over: u8, under: u8| {
                        over + (u16::from(under) * u16::from(255 - alpha) / 255) as u8
                    };
                    *under = [mix(red, under[0]), mix(green, under[1]), mix(blue, under[2])];
                }
            }
        }
        pixels
    }
}

fn draw(sprite: &Sprite, scale: f32) -> Option<Pixmap> {
    // The allowance keeps a rounding error from adding a column to a tile.
    let pixels = |length: i32| (length as f32 * scale - 1e-3).ceil() as u32;
    let mut pixmap = Pixmap::new(pixels(sprite.size.0), pixels(sprite.size.1))?;
    let transform = Transform::from_scale(scale, scale);
    sprite.shapes.iter().try_for_each(|shape| draw_shape(&mut pixmap, shape, transform))?;
    Some(pixmap)
}

fn draw_shape(pixmap: &mut Pixmap, shape: &Shape, transform: Transform) -> Option<()> {
    let [red, green, blue] = channels(shape.colour());
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    match *shape {
        Shape::Block { bounds, radius, .. } => {
            pixmap.fill_path(&rounded(bounds, radius)?, &paint, FillRule::Winding, transform, None);
        }
        Shape::Stroke { ref points, width, .. } => {
            let mut path = PathBuilder::new();
            path.move_to(points.first()?.0, points.first()?.1);
            points[1..].iter().for_each(|&(x, y)| path.line_to(x, y));
            let stroke = Stroke {
                width,
                line_cap: LineCap::Round,
                line_join: LineJoin::Round,
                ..Stroke::default()
            };
            pixmap.stroke_path(&path.finish()?, &paint, &stroke, transform, None);
        }
        Shape::Text { ref text, start: (left, y), height, colour } => {
            let text = letters::spell(text);
            let middle = (left + height * text.chars().count() as f32 / 2.0, y);
            let strokes = letters::write(&text, middle, height, colour);
            strokes.iter().try_for_each(|stroke| draw_shape(pixmap, stroke, transform))?;
        }
    }
    Some(())
}

fn rounded([left, top, width, height]: [f32; 4], radius: f32) -> Option<Path> {
    let (right, bottom) = (left + width, top + height);
    // How far from the corner a cubic's handles lie when it best fits a quarter circle.
    let handle = radius * 0.4477;
    let mut path = PathBuilder::new();
    path.move_to(left + radius, top);
    path.line_to(right - radius, top);
    path.cubic_to(right - handle, top, right, top + handle, right, top + radius);
    path.line_to(right, bottom - radius);
    path.cubic_to(right, bottom - handle, right - handle, bottom, right - radius, bottom);
    path.line_to(left + radius, bottom);
    path.cubic_to(left + handle, bottom, left, bottom - handle, left, bottom - radius);
    path.line_to(left, top + radius);
    path.cubic_to(left, top + handle, left + handle, top, left + radius, top);
    path.close();
    path.finish()
}
