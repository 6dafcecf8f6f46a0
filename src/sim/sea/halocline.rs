//! The sides of the halocline, for code that has its height and no [`World`](super::World).

use glam::Vec3;

/// Whether a point is under a halocline at the height `y`.
pub fn is_below(y: f32, point: Vec3) -> bool {
    point.y < y
}

/// Whether a halocline at the height `y` lies between two points.
pub fn is_across(y: f32, from: Vec3, to: Vec3) -> bool {
    is_below(y, from) != is_below(y, to)
}
