//! A grid of rings and spokes centred on the eye, for the sea and the clouds.
//!
//! The spokes keep to fixed compass bearings, so that nothing crawls as the view turns.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3Swizzles};

use crate::base::maths::{bearing_of, direction, floor};
use crate::gpu::frame::{BufferId, Indices};
use crate::render::mesh::grid_triangles;
use crate::render::{DrawState, FlatVertex, FrameBuilder, GpuResources, StereoCamera};

/// How many spokes are in view.
pub const SPOKES: usize = 37;
/// The most rings in a draw.
pub const MAX_RINGS: usize = 40;
/// The bearings that a spoke can have. A wide view takes every other one, and spans 101 degrees.
const BEARINGS: usize = 256;
/// From this zoom on, half of that span covers the view.
const NARROW_ZOOM: f32 = 2.2;

/// The index buffer and the table of bearings, which every view shares.
#[derive(Clone, Debug)]
pub struct RadialGrid {
    indices: BufferId,
    compass: Vec<Vec2>,
}

/// The spokes of one view.
pub struct Spokes {
    indices: BufferId,
    /// The unit vector of each spoke, as east and south.
    pub directions: [Vec2; SPOKES],
}

impl RadialGrid {
    pub fn new(resources: &mut GpuResources) -> Self {
        let way = |step| direction(step as f32 / BEARINGS as f32 * TAU, 0.0).xz();
        Self {
            indices: resources.create_buffer(&grid_triangles(SPOKES, MAX_RINGS)),
            compass: (0..BEARINGS).map(way).collect(),
        }
    }

    /// The spokes that cover a view.
    pub fn spokes(&self, camera: &StereoCamera) -> Spokes {
        let is_narrow = camera.focal_px() >= NARROW_ZOOM * StereoCamera::FOCAL_PX;
        let stride = if is_narrow { 1 } else { 2 };
        let middle =
            floor(bearing_of(camera.forward) / TAU * BEARINGS as f32 / stride as f32 + 0.5);
        let way = |spoke: usize| {
            let step = (middle + spoke as i32 - SPOKES as i32 / 2) * stride;
            self.compass[step.rem_euclid(BEARINGS as i32) as usize]
        };
        Spokes {
            indices: self.indices,
            directions: std::array::from_fn(way),
        }
    }
}

impl Spokes {
    /// Draws `rings` rings, whose vertices `fill` writes, with a square texture `texels` wide.
    pub fn draw(
        &self,
        builder: &mut FrameBuilder,
        draw_state: DrawState,
        texels: usize,
        rings: usize,
        mut fill: impl FnMut(usize, &mut [FlatVertex; SPOKES]),
    ) {
        let Some(vertices) = builder
            .free_vertices::<FlatVertex>()
            .get_mut(..rings * SPOKES)
        else {
            return;
        };
        for (ring, corners) in vertices.as_chunks_mut().0.iter_mut().enumerate() {
            fill(ring, corners);
        }
        let mut geometry = builder.commit_vertices::<FlatVertex>(rings * SPOKES);
        geometry.indices = Some(Indices {
            buffer: self.indices,
            first: 0,
            count: (rings - 1) * (SPOKES - 1) * 6,
        });
        let per_step = 1.0 / (texels as f32 * FlatVertex::STEPS_PER_TEXEL);
        builder.draw(draw_state, &[[per_step, per_step, 0.0, 0.0]], geometry);
    }
}
