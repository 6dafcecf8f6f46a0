//! Portal culling: the vertical strip of the picture that a doorway or a porthole leaves visible.
//!
//! Depth comes from clip w, which leaves clip z free. Its two clipping planes become the strip's
//! sides, so the GPU fills nothing outside it.

use glam::{Vec3, Vec4};

use crate::base::maths::FastMinMax;
use crate::render::StereoCamera;

/// Each eye's picture is shifted by at most this from the picture between them.
const MARGIN_PX: f32 = 7.0;
/// An opening nearer than this does not narrow the view.
const CLOSE_M: f32 = 0.45;

/// A vertical strip of the picture. Its sides are slopes: metres across for each metre ahead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PortalBounds {
    pub left: f32,
    pub right: f32,
}

impl PortalBounds {
    pub fn full_view(camera: &StereoCamera) -> Self {
        let right = camera.spread().x;
        Self {
            left: -right,
            right,
        }
    }

    /// The part that is seen through an axis-aligned box, given relative to the camera.
    pub fn narrowed_to(self, camera: &StereoCamera, centre: Vec3, half: Vec3) -> Option<Self> {
        if (centre.abs() - half).max_element() < CLOSE_M {
            return Some(self);
        }
        if !self.sees(camera, centre, half) {
            return None;
        }
        // The box's corners in the camera's horizontal plane. Edges that pass behind the eyes are
        // clipped.
        let corners: [_; 8] = std::array::from_fn(|bits| {
            let is_high = [1, 2, 4].map(|bit| bits & bit != 0);
            let corner = centre + Vec3::select(is_high.into(), half, -half);
            (corner.dot(camera.right), corner.dot(camera.forward) - 0.1)
        });
        let (mut left, mut right) = (f32::MAX, f32::MIN);
        let mut reach = |slope: f32| (left, right) = (left.at_most(slope), right.at_least(slope));
        for (bits, &(across, ahead)) in corners.iter().enumerate().filter(|it| it.1.1 > 0.0) {
            reach(across / (ahead + 0.1));
            for (other, behind) in [1, 2, 4].map(|bit| corners[bits ^ bit]) {
                if behind <= 0.0 {
                    reach((across + (other - across) * ahead / (ahead - behind)) / 0.1);
                }
            }
        }
        // The eyes stand a little apart, and see that much further round a near edge.
        let margin = MARGIN_PX / camera.focal_px();
        let (left, right) = (
            self.left.at_least(left - margin),
            self.right.at_most(right + margin),
        );
        (left < right).then_some(Self { left, right })
    }

    /// The narrowest strip that holds both.
    pub fn union(self, other: Option<Self>) -> Self {
        other.map_or(self, |other| Self {
            left: self.left.at_most(other.left),
            right: self.right.at_least(other.right),
        })
    }

    /// Whether any part of an axis-aligned box may be visible in it.
    pub fn sees(self, camera: &StereoCamera, centre: Vec3, half: Vec3) -> bool {
        let upward = camera.forward * camera.spread().y;
        [
            camera.right - camera.forward * self.left,
            camera.forward * self.right - camera.right,
            upward - camera.up,
            upward + camera.up,
        ]
        .into_iter()
        .all(|inward| centre.dot(inward) + half.dot(inward.abs()) > -0.02)
    }

    /// Like [`StereoCamera::to_clip`], but clipped to the strip.
    pub fn to_clip(self, camera: &StereoCamera, side: f32) -> [[f32; 4]; 4] {
        let mut rows = camera.to_clip(side);
        if self != Self::full_view(camera) {
            let inward = (camera.forward * self.left - camera.right) / (self.right - self.left);
            rows[2] = Vec4::from((inward, 0.0)).into();
        }
        rows
    }
}
