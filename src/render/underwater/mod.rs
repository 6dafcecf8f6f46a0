//! Draws the sea from under its surface: light and fog, scenery, the waves overhead, vessels, fish
//! and particles.

mod backdrop;
mod baker;
mod cracks;
mod fish;
mod growth;
mod ice;
mod light;
mod particles;
mod patterns;
mod rocks;
mod scenery;
mod seabed;
mod sprite_sheets;
mod sprites;
mod stain_noise;
mod vessel;
mod waves;

pub use baker::SceneryBaker;
pub use fish::{FISH_SIGHT_M, FishRenderer};
pub(super) use ice::floe_outline;
pub use light::SeaLight;
pub(super) use rocks::mesh as rock_mesh;
pub use scenery::Scenery;
pub use sprites::Sprites;
pub(super) use stain_noise::StainNoise;
pub use vessel::{Paintwork, VesselMesh, VesselPose};
pub use {backdrop::Backdrop, waves::Waves};

use glam::Affine3A;

use super::mesh::{STEPS_PER_M, model_matrix};

/// The uniforms of a draw with `solid.v.pica`: a mesh placed relative to the camera, at a phase of
/// the swell, and faded out by `reach_m` if it has one.
pub(super) fn solid_uniforms(
    to_world: Affine3A,
    sway_phase: f32,
    reach_m: Option<f32>,
) -> [[f32; 4]; 5] {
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
fn fade_out_by(reach_m: f32) -> [f32; 4] {
    [-5.0 / reach_m, 5.0, 0.0, 0.0]
}
