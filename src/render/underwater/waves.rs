//! Draws the sea's surface: one tile, repeated, that the vertex shader sets rolling.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::SeaLight;
use crate::base::maths::{cycle_phase, floor};
use crate::render::mesh::{GpuMesh, STEPS_PER_M, grid_triangles};
use crate::render::{FrameBuilder, GpuResources, StereoCamera};
use crate::sim::sea::{SeaSurface, World};

const CORNERS: usize = SeaSurface::CELLS + 1;
/// How many times each of the two ripple textures repeats over a tile: whole, so there is no seam.
const RIPPLES_PER_TILE: [f32; 2] = [2.0, 3.0];
const POCKET_MARGIN_M: f32 = 6.0;

#[derive(Clone, Debug)]
pub struct Waves(GpuMesh);

impl Waves {
    pub fn new(surface: &SeaSurface, resources: &mut GpuResources) -> Self {
        let steps = |corner: usize| {
            (corner as f32 * SeaSurface::TILE_M / SeaSurface::CELLS as f32 * STEPS_PER_M) as i16
        };
        let vertex = |index: usize| {
            let (east, south) = (index % CORNERS, index / CORNERS);
            let [first, second] = surface.corner(east as i32, south as i32);
            [steps(east), steps(south), first, second]
        };
        let vertices: Vec<_> = (0..CORNERS * CORNERS).map(vertex).collect();
        Self(GpuMesh::new(
            resources,
            &vertices,
            &grid_triangles(CORNERS, CORNERS),
        ))
    }

    /// No crest is higher. A corner's two heights can add up to more than either.
    pub fn highest_m(world: &World) -> f32 {
        *world.map.surface.height_m * 1.5
    }

    /// Draws the tiles that are in sight.
    #[inline(never)]
    pub fn draw(
        &self,
        builder: &mut FrameBuilder,
        camera: &StereoCamera,
        light: &SeaLight,
        world: &World,
        tick: u32,
    ) {
        let Some(tile) = self
            .0
            .geometry(0..SeaSurface::CELLS * SeaSurface::CELLS * 2)
        else {
            return;
        };
        let swell = &world.map.surface;
        let weights = SeaSurface::weights(tick);
        let level = swell.trough.mix(swell.peak, 0.5).0;
        let ripples = RIPPLES_PER_TILE.map(|repeats| repeats / SeaSurface::TILE_M);
        let half = Vec3::new(
            SeaSurface::TILE_M / 2.0,
            Self::highest_m(world),
            SeaSurface::TILE_M / 2.0,
        );
        let start = SeaSurface::scroll_m(tick) - camera.position.xz();
        let span = |start: f32| {
            let tile = |metres: f32| floor((metres - start) / SeaSurface::TILE_M);
            tile(-light.visibility_m())..tile(light.visibility_m()) + 1
        };
        let draw_state = light.surface_state(tick);
        let shift = light.caustic_shift(tick);
        let drift = [1900, 3100].map(|period| cycle_phase(tick, period) + shift);
        let mut uniforms = [
            [0.0; 4],
            [0.0, 0.0, weights.x, weights.y],
            level.extend(*swell.height_m).into(),
            (swell.peak.0 - level).extend(0.0).into(),
            [ripples[0], ripples[1], drift[0], drift[1]],
        ];
        if let Some(roof) = &world.map.roof {
            // Each pocket has one tile, stretched until the rock hides its edges.
            for pocket in &roof.pockets {
                let half_m = *pocket.radius_m + POCKET_MARGIN_M;
                let half = half.with_x(half_m).with_z(half_m);
                let centre = Vec3::new(pocket.at.0.x, 0.0, pocket.at.0.y) - camera.position;
                if camera.sees(centre, half, light.visibility_m()) {
                    let scale = 2.0 * half_m / SeaSurface::TILE_M / STEPS_PER_M;
                    uniforms[0] = (centre - half.with_y(0.0)).extend(scale).into();
                    builder.draw(draw_state, &uniforms, tile);
                }
            }
            return;
        }
        let eastward = span(start.x);
        for south in span(start.y) {
            for east in eastward.clone() {
                let corner = start + Vec2::new(east as f32, south as f32) * SeaSurface::TILE_M;
                let origin = Vec3::new(corner.x, -camera.position.y, corner.y);
                if camera.sees(origin + half.with_y(0.0), half, light.visibility_m()) {
                    uniforms[0] = origin.extend(1.0 / STEPS_PER_M).into();
                    builder.draw(draw_state, &uniforms, tile);
                }
            }
        }
    }
}
