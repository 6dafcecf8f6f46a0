//! The open water behind everything: a slice of a sphere in the murk's colours.

use std::f32::consts::PI;

use glam::{Affine3A, Vec3};

use super::{Light, solid_uniforms};
use crate::content::Colour;
use crate::gfx::frame::Program;
use crate::gfx::mesh::{Mesh, Uploaded, Vertex, grid_triangles};
use crate::gfx::{Canvas, Lens, Stock, materials};
use crate::maths::{bearing_of, direction, floor, rotation};
use crate::sea::Place;

const ROWS: usize = 48;
const COLUMNS: usize = 8;
/// How far round the slice reaches each way: enough for a view that is pitched steeply.
const HALF_WIDTH_RAD: f32 = 1.5;
/// Within this distance of the camera, the surface or the seabed may fade out and show what is behind.
const SEE_THROUGH_M: f32 = 7.0;

/// The backdrop's mesh.
#[derive(Clone, Debug)]
pub struct Backdrop(Uploaded);

impl Backdrop {
    /// Makes it, a metre in radius.
    pub fn new(stock: &mut Stock) -> Self {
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
            .upload(stock),
        )
    }

    /// Draws the band that neither the surface nor the seabed will cover, since fill is scarce.
    pub fn draw(&self, canvas: &mut Canvas, lens: &Lens, light: &Light, place: &Place) {
        let eye = lens.position;
        let row = |nearest_m: f32, farthest_m: f32| {
            let rise = if nearest_m.abs() < SEE_THROUGH_M {
                farthest_m.signum()
            } else {
                farthest_m / light.visibility_m()
            };
            floor((libm::asinf(rise.clamp(-0.99, 0.99)) / PI + 0.5) * ROWS as f32) as usize
        };
        let lowest = row(
            place.seabed.height(eye.x, eye.z) - eye.y,
            place.seabed.range_m().0 - eye.y,
        );
        let highest = row(-eye.y, place.surface.height_m - eye.y) + 1;
        let to_world = Affine3A::from_quat(rotation(Vec3::Y, -bearing_of(lens.forward)))
            * Affine3A::from_scale(Vec3::splat(lens.far_m * 0.95));
        if let Some(band) = self.0.geometry(lowest * COLUMNS * 2..highest * COLUMNS * 2) {
            canvas.draw(
                light.plain(Program::Solid, &materials::COPY),
                &solid_uniforms(to_world, 0.0, None),
                band,
            );
        }
    }
}
