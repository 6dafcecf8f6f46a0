//! The scale of the depth buffer, which is chosen for the depth of field.

/// Blur starts at half this distance, and is full here, where depth bits 15-8 first wrap.
pub const FULL_BLUR_M: f32 = 54.0;
/// Depth is linear, and those bits wrap 256 times over its range.
pub const DEPTH_PER_M: f32 = 1.0 / (256.0 * FULL_BLUR_M);
const CLEARED_DEPTH: u32 = 0xff_ffff;

/// How far ahead of the eye a 24-bit depth lies, unless nothing was drawn there.
pub fn distance_m(depth: u32) -> Option<f32> {
    (depth != CLEARED_DEPTH).then(|| depth as f32 / CLEARED_DEPTH as f32 / DEPTH_PER_M)
}
