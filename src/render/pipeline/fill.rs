//! Estimates how much of the screen things cover, so that what is optional can keep a frame within
//! its goal for fill.
//!
//! Whatever draws much [spends](super::FrameBuilder::spend_fill) its estimate. The shafts of light and
//! then the blur take what is left.

use glam::{Vec2, Vec3};

use super::{StereoCamera, TOP_SIZE};
use crate::base::maths::{Capsule, FastMinMax};

/// The screens of fill that a frame at sea aims to keep to, for each eye.
pub const GOAL_FILL_SCREENS: f32 = 4.0;
pub const SCREENS_PER_PIXEL: f32 = 1.0 / (TOP_SIZE.x * TOP_SIZE.y);

impl StereoCamera {
    /// About what share of the screen lies under an elevation with this sine.
    pub fn share_under(&self, sine: f32) -> f32 {
        let slope = (sine - self.forward.y) / self.up.y.at_least(0.1);
        (0.5 + slope * self.focal_px() * (1.0 / TOP_SIZE.y)).clamp(0.0, 1.0)
    }

    /// About what share of the screen a capsule covers. It is in the world's space.
    #[inline(never)]
    pub fn share_covered_by(&self, capsule: &Capsule) -> f32 {
        let ends = [capsule.a, capsule.b].map(|end| end - self.position);
        let [a_m, b_m] = ends.map(|end| end.dot(self.forward));
        if a_m.at_least(b_m) + capsule.radius < Self::NEAR_M {
            return 0.0;
        }
        let disc = |end: Vec3, ahead_m: f32| {
            let scale = self.focal_px() / ahead_m.at_least(Self::NEAR_M);
            let centre = Vec2::new(end.dot(self.right), end.dot(self.up)) * scale;
            (centre, capsule.radius * scale)
        };
        let [(a, a_px), (b, b_px)] = [disc(ends[0], a_m), disc(ends[1], b_m)];
        let (low, high) = ((a - a_px).min(b - b_px), (a + a_px).max(b + b_px));
        let shown = high.min(TOP_SIZE / 2.0) - low.max(-TOP_SIZE / 2.0);
        if shown.x <= 0.0 || shown.y <= 0.0 {
            return 0.0;
        }
        // As much of its area as of its bounding box is taken to be on the screen.
        let area = (a_px + b_px) * a.distance(b) + 1.57 * (a_px * a_px + b_px * b_px);
        let box_area = (high - low).element_product().at_least(1.0);
        shown.element_product() * (area / box_area).at_most(1.0) * SCREENS_PER_PIXEL
    }
}
