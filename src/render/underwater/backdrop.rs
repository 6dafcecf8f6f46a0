//! The open water behind everything: a slice of a sphere in the fog's colours.

use std::f32::consts::PI;

use glam::{Affine3A, Vec3};

use super::{SeaLight, solid_uniforms};
use crate::base::assets::Colour;
use crate::base::maths::{bearing_of, direction, floor, rotation};
use crate::gpu::frame::Program;
use crate::render::mesh::{GpuMesh, Mesh, Vertex, grid_triangles};
use crate::render::{FrameBuilder, GpuResources, StereoCamera, materials};
use crate::sim::sea::World;

const ROWS: usize = 48;
const COLUMNS: usize = 8;
/// How far round the slice reaches each way: enough for a view that is pitched steeply.
const HALF_WIDTH_RAD: f32 = 1.5;
/// Within this distance of the camera, the surface or the seabed may fade out and show what is behind.
const SEE_THROUGH_M: f32 = 7.0;

#[derive(Clone, Debug)]
pub struct Backdrop(GpuMesh);

impl Backdrop {
    /// The mesh has a radius of a metre, and is scaled when it is drawn.
    pub fn new(resources: &mut GpuResources) -> Self {
        let vertex = |index: usize| {
            let bearing =
                ((index % (COLUMNS + 1)) as f32 / COLUMNS as f32 * 2.0 - 1.0) * HALF_WIDTH_RAD;
            let pitch = ((index / (COLUMNS + 1)) as f32 / ROWS as f32 - 0.5) * PI;
            Vertex::new(direction(bearing, pitch), Colour::WHITE)
        };
        let vertices = (0..(ROWS + 1) * (COLUMNS + 1)).map(vertex).collect();
        Self(
            Mesh {
                vertices,
                triangles: grid_triangles(COLUMNS + 1, ROWS + 1),
            }
            .upload(resources),
        )
    }

    /// Draws the band that neither the surface nor the seabed will cover, since fill is scarce.
    pub fn draw(
        &self,
        builder: &mut FrameBuilder,
        camera: &StereoCamera,
        light: &SeaLight,
        world: &World,
    ) {
        let eye = camera.position;
        let row = |nearest_m: f32, farthest_m: f32| {
            let rise = if nearest_m.abs() < SEE_THROUGH_M {
                farthest_m.signum()
            } else {
                farthest_m / light.visibility_m()
            };
            floor((libm::asinf(rise.clamp(-0.99, 0.99)) / PI + 0.5) * ROWS as f32) as usize
        };
        let lowest = row(
            world.seabed.height(eye.x, eye.z) - eye.y,
            world.seabed.range_m().0 - eye.y,
        );
        let highest = row(-eye.y, world.surface.height_m - eye.y) + 1;
        let to_world = Affine3A::from_quat(rotation(Vec3::Y, -bearing_of(camera.forward)))
            * Affine3A::from_scale(Vec3::splat(camera.far_m * 0.95));
        if let Some(band) = self.0.geometry(lowest * COLUMNS * 2..highest * COLUMNS * 2) {
            builder.draw(
                light.fog_state(Program::Solid, &materials::COPY),
                &solid_uniforms(to_world, 0.0, None),
                band,
            );
        }
    }
}
