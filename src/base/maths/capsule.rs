//! The one shape of everything solid: a line segment with a radius.

use glam::Vec3;

use crate::base::maths::FastMinMax;

/// All points within `radius` of the segment from `a` to `b`, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    /// One end of the axis.
    pub a: Vec3,
    /// The other end; the same point for a sphere.
    pub b: Vec3,
    /// How far the surface lies from the axis.
    pub radius: f32,
}

impl Capsule {
    /// A capsule with no length.
    pub fn sphere(centre: Vec3, radius: f32) -> Self {
        Self {
            a: centre,
            b: centre,
            radius,
        }
    }

    /// The point of the axis that is nearest to `point`.
    pub fn nearest_on_axis(&self, point: Vec3) -> Vec3 {
        let axis = self.b - self.a;
        let along = (point - self.a).dot(axis) / axis.length_squared().at_least(1e-6);
        self.a + axis * along.clamp(0.0, 1.0)
    }

    /// The point of its axis and the point of another's that are nearest to each other.
    pub fn nearest_points(&self, other: &Self) -> (Vec3, Vec3) {
        let axis = self.b - self.a;
        let theirs = other.b - other.a;
        let across = axis.cross(theirs);
        let along =
            (other.a - self.a).cross(theirs).dot(across) / across.length_squared().at_least(1e-6);
        let there = other.nearest_on_axis(self.a + axis * along.clamp(0.0, 1.0));
        (self.nearest_on_axis(there), there)
    }

    /// How far `point` is from the surface: negative inside.
    pub fn distance(&self, point: Vec3) -> f32 {
        point.distance(self.nearest_on_axis(point)) - self.radius
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::maths::Rng;

    #[test]
    fn no_point_of_an_axis_is_nearer_to_another_than_its_nearest_point() {
        let mut rng = Rng::new(1, "capsules");
        for turn in 0..500 {
            let [a, b, c, d] = [(); 4].map(|()| rng.in_ball() * 10.0);
            // A skew one, a parallel one and a ball.
            let d = [d, c + (b - a) * 0.5, c][turn % 3];
            let [one, other] = [(a, b), (c, d)].map(|(a, b)| Capsule { a, b, radius: 0.0 });
            let (here, there) = one.nearest_points(&other);
            for step in 0..=20 {
                assert!(
                    other.distance(a.lerp(b, step as f32 / 20.0)) > here.distance(there) - 1e-3
                );
            }
        }
    }
}
