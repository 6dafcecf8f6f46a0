//! Draws the specks that hang in the water. They are uploaded once, and the shader moves them.

use glam::Vec3;

use super::SeaLight;
use crate::base::maths::{cycle_phase, floor, hash_cell};
use crate::gpu::frame::{BufferId, Geometry, Program, Sampled};
use crate::render::{DrawState, FrameBuilder, GpuResources, StereoCamera, TOP_SIZE, materials};

const SPECKS: usize = 150;
/// Specks repeat in a box of this size, which lies ahead of the camera.
const BOX_M: f32 = 20.0;
/// The largest have twice this radius.
const RADIUS_M: f32 = 0.05;
/// They fade in between these heights.
const TOP_M: f32 = -0.5;
const FADED_IN_M: f32 = -2.0;
/// The fog is taken to thicken evenly between these distances.
const FOG_SPAN_M: [f32; 2] = [11.0, 22.0];

/// A vertex of `speck.v.pica`: a place in the box, and a size.
type SpeckVertex = [u8; 4];

#[derive(Clone, Debug)]
pub(super) struct Specks(BufferId);

impl Specks {
    pub fn new(resources: &mut GpuResources) -> Self {
        let speck = |number: usize| hash_cell(3, number as i32, 0).to_le_bytes();
        let vertices: [SpeckVertex; SPECKS] = std::array::from_fn(speck);
        Self(resources.create_buffer(&vertices))
    }

    /// Draws a share of them. `sheet` is the additive one, whose first sprite is a glow.
    /// `carried_m` is how far currents have moved the water round the eye.
    #[inline(never)]
    pub fn draw(
        &self,
        builder: &mut FrameBuilder,
        camera: &StereoCamera,
        light: &SeaLight,
        sheet: Sampled,
        (tick, carried_m): (u32, Vec3),
        share: f32,
    ) {
        let centre = camera.forward * (StereoCamera::NEAR_M + BOX_M * 0.3);
        let drift = Vec3::new(cycle_phase(tick, 9000), -cycle_phase(tick, 14_000), 0.0)
            - (camera.position + centre - carried_m) / BOX_M;
        let per_height_m = 1.0 / (FADED_IN_M - TOP_M);
        let [near_m, far_m] = FOG_SPAN_M;
        let near_clarity = light.clarity(near_m);
        let per_ahead_m = (light.clarity(far_m) - near_clarity) / (far_m - near_m);
        // The screen lies on its side, and clip y runs to the left.
        let half_sides = 2.0 * RADIUS_M * camera.focal_px() / TOP_SIZE;
        let uniforms = [
            // The GPU's floats are short.
            drift.map(|it| it - floor(it) as f32).extend(0.0).into(),
            (centre - BOX_M / 2.0).extend(BOX_M).into(),
            [
                0.0,
                per_height_m,
                0.0,
                (camera.position.y - TOP_M) * per_height_m,
            ],
            (camera.forward * per_ahead_m)
                .extend(near_clarity - near_m * per_ahead_m)
                .into(),
            [half_sides.y, -half_sides.x, 0.0, 0.0],
        ];
        let points = Geometry {
            buffer: Some(self.0),
            offset: 0,
            stride: size_of::<SpeckVertex>(),
            vertex_count: ((SPECKS as f32 * share) as usize).clamp(1, SPECKS),
            indices: None,
        };
        let draw_state = DrawState(Program::Speck, &materials::GLOW, [Some(sheet), None, None]);
        builder.draw(draw_state, &uniforms, points);
    }
}
