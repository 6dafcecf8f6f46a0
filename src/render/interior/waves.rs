//! The sea's surface over an anchorage: one repeated tile, whose vertices are written afresh in
//! each frame.

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use super::Anchorage;
use super::atlas::PaletteTile;
use super::palette_mesh::{PackedPaletteVertex, PaletteVertex};
use super::portal::PortalBounds;
use crate::base::maths::{FastMinMax, floor};
use crate::gpu::frame::{BufferId, Indices};
use crate::render::mesh::{STEPS_PER_M, grid_triangles, model_matrix};
use crate::render::{DrawState, FrameBuilder, GpuResources, StereoCamera};
use crate::sim::sea::SeaSurface;

const CORNERS: usize = SeaSurface::CELLS + 1;

/// The parts of the tile that never change.
#[derive(Clone, Copy, Debug)]
pub struct PaletteWaves {
    tile: PaletteTile,
    triangles: BufferId,
}

impl PaletteWaves {
    pub fn new(tile: PaletteTile, resources: &mut GpuResources) -> Self {
        Self {
            tile,
            triangles: resources.create_buffer(&grid_triangles(CORNERS, CORNERS)),
        }
    }

    /// Draws the tiles that are visible through `portal` within `sight_m`.
    pub fn draw(
        &self,
        builder: &mut FrameBuilder,
        anchorage: &Anchorage,
        (camera, portal, sight_m): (&StereoCamera, PortalBounds, f32),
        draw_state: DrawState,
    ) {
        let surface = &anchorage.world.surface;
        let weights = SeaSurface::weights(anchorage.tick);
        let Some(vertices) = builder
            .free_vertices::<PackedPaletteVertex>()
            .get_mut(..CORNERS * CORNERS)
        else {
            return;
        };
        for (south, row) in vertices.chunks_mut(CORNERS).enumerate() {
            for (east, corner) in row.iter_mut().enumerate() {
                let rise = weights.dot(
                    surface
                        .corner(east as i32, south as i32)
                        .map(f32::from)
                        .into(),
                );
                let spot = Vec2::new(east as f32, south as f32)
                    * (SeaSurface::TILE_M / SeaSurface::CELLS as f32);
                let position = Vec3::new(spot.x, rise * surface.height_m, spot.y);
                let shade = (0.95 + 0.5 * rise).at_least(0.62);
                *corner = PaletteVertex {
                    shade,
                    ..PaletteVertex::new(position, Vec3::Y, self.tile)
                }
                .pack(STEPS_PER_M);
            }
        }
        let mut tile = builder.commit_vertices::<PackedPaletteVertex>(CORNERS * CORNERS);
        tile.indices = Some(Indices {
            buffer: self.triangles,
            first: 0,
            count: SeaSurface::CELLS * SeaSurface::CELLS * 6,
        });
        let eye = anchorage.position + camera.position;
        let start = SeaSurface::scroll_m(anchorage.tick) - eye.xz();
        let half = Vec3::new(
            SeaSurface::TILE_M / 2.0,
            surface.height_m * 1.5,
            SeaSurface::TILE_M / 2.0,
        );
        let span = |start: f32| {
            let tile = |metres: f32| floor((metres - start) / SeaSurface::TILE_M);
            tile(-sight_m)..=tile(sight_m)
        };
        for south in span(start.y) {
            for east in span(start.x) {
                let corner = start + Vec2::new(east as f32, south as f32) * SeaSurface::TILE_M;
                let origin = Vec3::new(corner.x, -eye.y, corner.y);
                let centre = origin + half.with_y(0.0);
                if camera.sees(centre, half, sight_m) && portal.sees(camera, centre, half) {
                    builder.draw(
                        draw_state,
                        &model_matrix(Affine3A::from_translation(origin), STEPS_PER_M),
                        tile,
                    );
                }
            }
        }
    }
}
