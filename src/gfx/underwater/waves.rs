//! Draws the sea's surface: one tile, repeated, that the vertex shader sets rolling.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Light;
use crate::gfx::mesh::{STEPS_PER_M, Uploaded, grid_triangles};
use crate::gfx::{Canvas, Lens, Stock};
use crate::maths::{cycle, floor};
use crate::sea::{Place, Surface};

const CORNERS: usize = Surface::CELLS + 1;
/// How many times each of the two ripple textures repeats over a tile: whole, so there is no seam.
const RIPPLES_PER_TILE: [f32; 2] = [2.0, 3.0];

/// The surface's tile.
#[derive(Clone, Debug)]
pub struct Waves(Uploaded);

impl Waves {
    /// Makes it.
    pub fn new(surface: &Surface, stock: &mut Stock) -> Self {
        let steps = |corner: usize| {
            (corner as f32 * Surface::TILE_M / Surface::CELLS as f32 * STEPS_PER_M) as i16
        };
        let vertex = |index: usize| {
            let (east, south) = (index % CORNERS, index / CORNERS);
            let [first, second] = surface.corner(east as i32, south as i32);
            [steps(east), steps(south), first, second]
        };
        let vertices: Vec<_> = (0..CORNERS * CORNERS).map(vertex).collect();
        Self(Uploaded::new(
            stock,
            &vertices,
            &grid_triangles(CORNERS, CORNERS),
        ))
    }

    /// Draws the tiles that are in sight.
    pub fn draw(&self, canvas: &mut Canvas, lens: &Lens, light: &Light, place: &Place, tick: u32) {
        let Some(tile) = self.0.geometry(0..Surface::CELLS * Surface::CELLS * 2) else {
            return;
        };
        let (swell, weights) = (&place.map.surface, Surface::weights(tick));
        let level = swell.trough.mix(swell.peak, 0.5).0;
        let ripples = RIPPLES_PER_TILE.map(|repeats| repeats / Surface::TILE_M);
        let half = Vec3::new(
            Surface::TILE_M / 2.0,
            *swell.height_m * 1.5,
            Surface::TILE_M / 2.0,
        );
        let start = Surface::scroll_m(tick) - lens.position.xz();
        let span = |start: f32| {
            let tile = |metres: f32| floor((metres - start) / Surface::TILE_M);
            tile(-light.visibility_m())..=tile(light.visibility_m())
        };
        for south in span(start.y) {
            for east in span(start.x) {
                let corner = start + Vec2::new(east as f32, south as f32) * Surface::TILE_M;
                let origin = Vec3::new(corner.x, -lens.position.y, corner.y);
                if lens.sees(origin + half.with_y(0.0), half, light.visibility_m()) {
                    let uniforms = [
                        origin.extend(1.0 / STEPS_PER_M).into(),
                        [weights.x, weights.y, *swell.height_m, 0.0],
                        level.extend(0.0).into(),
                        (swell.peak.0 - level).extend(0.0).into(),
                        [ripples[0], ripples[1], cycle(tick, 1900), cycle(tick, 3100)],
                    ];
                    canvas.draw(light.surface(tick), &uniforms, tile);
                }
            }
        }
    }
}
