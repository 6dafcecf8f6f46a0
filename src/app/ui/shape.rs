//! The one shape of the instruments: a rectangle with rounded corners, which may be a circle.

use glam::Vec2;

use crate::base::maths::FastMinMax;

/// A place on a screen, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    pub centre: Vec2,
    /// Half its width and height.
    pub half: Vec2,
    /// The radius of its corners.
    pub rounding: f32,
}

impl Shape {
    /// A rectangle, by its left, top, width and height.
    pub const fn rectangle(left: f32, top: f32, width: f32, height: f32) -> Self {
        let half = Vec2::new(width / 2.0, height / 2.0);
        Self {
            centre: Vec2::new(left + half.x, top + half.y),
            half,
            rounding: 0.0,
        }
    }

    pub const fn circle(x: f32, y: f32, radius: f32) -> Self {
        Self {
            centre: Vec2::new(x, y),
            half: Vec2::splat(radius),
            rounding: radius,
        }
    }

    pub const fn rounded(self, rounding: f32) -> Self {
        Self { rounding, ..self }
    }

    /// Moved to another centre.
    pub const fn at(self, centre: Vec2) -> Self {
        Self { centre, ..self }
    }

    /// Larger by a margin all round, or smaller by a negative one.
    pub fn grown(self, margin: f32) -> Self {
        Self {
            half: self.half + margin,
            rounding: (self.rounding + margin).at_least(0.0),
            ..self
        }
    }

    /// The top left corner.
    pub fn corner(&self) -> Vec2 {
        self.centre - self.half
    }

    /// The signed distance to the edge (negative inside), and the outward direction. `offset` is
    /// from the centre.
    #[inline(always)]
    pub fn edge(&self, offset: Vec2) -> (f32, Vec2) {
        let past = offset.abs() - self.half + self.rounding;
        let (distance, way) = if past.min_element() > 0.0 {
            (past.length(), past / past.length())
        } else {
            (
                past.max_element(),
                if past.x > past.y { Vec2::X } else { Vec2::Y },
            )
        };
        (distance - self.rounding, way.copysign(offset))
    }

    /// Half the shape's width at `down` pixels below its centre. Past its top or bottom it is
    /// negative.
    pub fn half_width(&self, down: f32) -> f32 {
        let past = (down.abs() - self.half.y + self.rounding).at_least(0.0);
        if past > self.rounding {
            return -1.0;
        }
        self.half.x - self.rounding + (self.rounding * self.rounding - past * past).sqrt()
    }

    pub fn contains(&self, point: Vec2) -> bool {
        self.edge(point - self.centre).0 <= 0.0
    }
}
