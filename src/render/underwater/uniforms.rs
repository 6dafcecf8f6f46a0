//! The per-draw uniforms of `solid.v.pica`.

use glam::Affine3A;

use crate::render::mesh::{STEPS_PER_M, model_matrix};

/// The uniforms of a draw with `solid.v.pica`: a mesh placed relative to the camera, at a phase of
/// the swell, and faded out by `reach_m` if it has one.
pub fn solid_uniforms(to_world: Affine3A, sway_phase: f32, reach_m: Option<f32>) -> [[f32; 4]; 5] {
    let [x, y, z] = model_matrix(to_world, STEPS_PER_M);
    // The shader's wave peaks at a quarter.
    [
        x,
        y,
        z,
        [3.2, 0.0, 2.4, sway_phase],
        reach_m.map_or([0.0, 1.0, 0.0, 0.0], fade_out_by),
    ]
}

/// The `reach` uniform that fades things out over the last fifth of the way to a distance.
pub fn fade_out_by(reach_m: f32) -> [f32; 4] {
    [-5.0 / reach_m, 5.0, 0.0, 0.0]
}
