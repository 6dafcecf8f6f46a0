//! Figures drawn with a round pen, for the logo's letters and the menus' icons.

use glam::Vec2;

/// One movement of the pen, in pixels.
#[derive(Clone, Copy, Debug)]
pub enum PenStroke {
    /// Straight from each point to the next.
    Path(&'static [(f32, f32)]),
    /// A circle, by its centre and radius.
    Ring(f32, f32, f32),
    /// The same, filled.
    Disc(f32, f32, f32),
    /// The part of a circle that reaches at least this far, from -1 to 1, in a direction.
    Arc(f32, f32, f32, Vec2, f32),
}

#[inline(always)]
fn shortest(offsets: impl Iterator<Item = Vec2>) -> Vec2 {
    offsets.fold(Vec2::splat(1000.0), |best, offset| {
        if offset.length_squared() < best.length_squared() {
            offset
        } else {
            best
        }
    })
}

impl PenStroke {
    #[inline(always)]
    fn offset(self, point: Vec2) -> Vec2 {
        let past = |from_centre: Vec2, radius: f32| {
            from_centre - from_centre.normalize_or(Vec2::X) * radius
        };
        match self {
            Self::Path(points) => shortest(points.windows(2).map(|ends| {
                let from = Vec2::from(ends[0]);
                let span = Vec2::from(ends[1]) - from;
                point
                    - from
                    - span * ((point - from).dot(span) / span.length_squared()).clamp(0.0, 1.0)
            })),
            Self::Ring(x, y, radius) => past(point - Vec2::new(x, y), radius),
            Self::Disc(x, y, radius) => {
                let from_centre = point - Vec2::new(x, y);
                from_centre - from_centre.clamp_length_max(radius)
            }
            Self::Arc(x, y, radius, facing, reach) => {
                let from_centre = point - Vec2::new(x, y);
                if from_centre.dot(facing) >= reach * from_centre.length() {
                    return past(from_centre, radius);
                }
                let side = facing.perp()
                    * (1.0 - reach * reach).sqrt()
                    * from_centre.dot(facing.perp()).signum();
                from_centre - (facing * reach + side) * radius
            }
        }
    }
}

/// From the nearest point of a figure to a point.
pub fn offset(figure: &[PenStroke], point: Vec2) -> Vec2 {
    shortest(figure.iter().map(|stroke| stroke.offset(point)))
}
