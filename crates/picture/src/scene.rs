//! The one description of a picture that every format draws.
//!
//! Lengths are in pixels at natural size, from the top left.

/// Everything that has to meet without a seam lies on multiples of this.
pub const GRID: i32 = 24;

/// A colour as `0xRRGGBB`.
pub type Colour = u32;

/// What shows where nothing is drawn.
pub const BACKGROUND: Colour = 0x161c29;

/// The colour of headings, and that of the lines below them.
pub(crate) const BRIGHT: Colour = 0xfdf4e3;
pub(crate) const DIM: Colour = 0xa9b4d0;

/// A position, and how it changes move by move.
#[derive(Clone, Debug)]
pub struct Scene {
    /// The size across.
    pub(crate) width: i32,
    /// The size down.
    pub(crate) height: i32,
    /// The drawings that poses refer to by index.
    pub(crate) sprites: Vec<Sprite>,
    /// What never moves, from the back to the front.
    pub(crate) backdrop: Vec<Pose>,
    /// What moves, as it stands at the start, from the back to the front.
    pub(crate) pieces: Vec<Pose>,
    /// One for each move.
    pub(crate) beats: Vec<Beat>,
    /// The height at which pieces travel, if they are lifted and do not slide.
    pub(crate) lift: Option<i32>,
    /// What the puzzle calls a milestone.
    pub(crate) milestone: &'static str,
    /// Moves a second at which the puzzle is easy to follow.
    pub(crate) speed: u32,
    /// Whether the last beat solves the puzzle.
    pub(crate) ends_solved: bool,
}

impl Scene {
    /// An empty scene.
    pub(crate) fn new((width, height): (i32, i32), milestone: &'static str, speed: u32) -> Scene {
        Scene {
            width,
            height,
            sprites: Vec::new(),
            backdrop: Vec::new(),
            pieces: Vec::new(),
            beats: Vec::new(),
            lift: None,
            milestone,
            speed,
            ends_solved: false,
        }
    }

    /// Keeps the player from calling the end solved, where a further rule says that it is not.
    pub fn mark_unsolved(&mut self) {
        self.ends_solved = false;
    }

    /// Adds a drawing and returns its index. The name must suit an XML `id`.
    pub(crate) fn add_sprite(
        &mut self,
        name: impl Into<String>,
        size: (i32, i32),
        shapes: Vec<Shape>,
    ) -> usize {
        self.sprites.push(Sprite { name: name.into(), size, shapes });
        self.sprites.len() - 1
    }

    /// Where a piece is when it has gone the fraction `part` of the way. `player.js` does the same.
    pub(crate) fn between(&self, from: Pose, to: Pose, part: f32) -> Pose {
        let sprite = if part < 0.5 { from.sprite } else { to.sprite };
        let towards = |from: i32, to: i32, distance: i32| {
            from + (to - from).signum() * distance.clamp(0, (to - from).abs())
        };
        let (across, down) = ((to.x - from.x).abs(), (to.y - from.y).abs());
        let Some(lift) = self.lift else {
            let gone = (part * across.max(down) as f32).round() as i32;
            return Pose { sprite, x: towards(from.x, to.x, gone), y: towards(from.y, to.y, gone) };
        };
        let up = from.y - lift;
        let gone = (part * (up + across + to.y - lift) as f32).round() as i32;
        let y = if gone < up { from.y - gone } else { towards(lift, to.y, gone - up - across) };
        Pose { sprite, x: towards(from.x, to.x, gone - up), y }
    }
}

/// A drawing that can be shown many times.
#[derive(Clone, Debug)]
pub struct Sprite {
    /// What it is.
    pub name: String,
    /// The width and height that its shapes stay within.
    pub size: (i32, i32),
    /// Its shapes, from the back to the front.
    pub shapes: Vec<Shape>,
}

/// A sprite in a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pose {
    /// The index of the sprite.
    pub sprite: usize,
    /// Its left edge.
    pub x: i32,
    /// Its top edge.
    pub y: i32,
}

/// What one move does.
#[derive(Clone, Debug)]
pub struct Beat {
    /// The pieces that move, by index, each with where it ends.
    pub changes: Vec<(usize, Pose)>,
    /// Whether a long jump stops after this move.
    pub milestone: bool,
}

/// The things that everything is drawn from.
#[derive(Clone, Debug)]
pub enum Shape {
    /// A filled rectangle, as left, top, width and height, with round corners.
    Block { bounds: [f32; 4], radius: f32, colour: Colour },
    /// A line through some points, with round ends and joints.
    Stroke { points: Vec<(f32, f32)>, width: f32, colour: Colour },
    /// Text, from the middle of its left edge. Each character is about as wide as a capital is high.
    Text { text: String, start: (f32, f32), height: f32, colour: Colour },
}

impl Shape {
    /// A rectangle with round corners.
    pub fn block(bounds: [f32; 4], radius: f32, colour: Colour) -> Shape {
        Shape::Block { bounds, radius, colour }
    }

    /// A filled circle.
    pub fn dot(x: f32, y: f32, radius: f32, colour: Colour) -> Shape {
        Shape::block([x - radius, y - radius, 2.0 * radius, 2.0 * radius], radius, colour)
    }

    /// A line.
    pub fn stroke(points: &[(f32, f32)], width: f32, colour: Colour) -> Shape {
        Shape::Stroke { points: points.to_vec(), width, colour }
    }

    /// Its colour.
    pub fn colour(&self) -> Colour {
        let (Shape::Block { colour, .. }
        | Shape::Stroke { colour, .. }
        | Shape::Text { colour, .. }) = self;
        *colour
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_piece_slides_or_goes_up_across_and_down() {
        let pose = |x, y| Pose { sprite: 0, x, y };
        let path = |lift, to| {
            let scene = Scene { lift, ..Scene::new((0, 0), "", 1) };
            [0.0, 0.25, 0.5, 0.75, 1.0].map(|part| scene.between(pose(40, 20), to, part))
        };
        assert_eq!(path(None, pose(0, 20)), [40, 30, 20, 10, 0].map(|x| pose(x, 20)));
        assert_eq!(
            path(Some(0), pose(0, 20)),
            [pose(40, 20), pose(40, 0), pose(20, 0), pose(0, 0), pose(0, 20)]
        );
    }
}
