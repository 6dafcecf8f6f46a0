//! The sea's surface over a berth: one tile, whose corners are written afresh for each picture.

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use super::Berth;
use super::atlas::Ink;
use super::sketch::{Dot, Packed};
use super::strip::Strip;
use crate::gfx::canvas::Look;
use crate::gfx::frame::{BufferId, Indices};
use crate::gfx::mesh::{STEPS_PER_M, grid_triangles, placing};
use crate::gfx::{Canvas, Lens, Stock};
use crate::maths::{Limit, floor};
use crate::sea::Surface;

const CORNERS: usize = Surface::CELLS + 1;

/// What of the tile never changes.
#[derive(Clone, Copy, Debug)]
pub struct Waves {
    ink: Ink,
    triangles: BufferId,
}

impl Waves {
    pub fn new(ink: Ink, stock: &mut Stock) -> Self {
        Self {
            ink,
            triangles: stock.buffer(&grid_triangles(CORNERS, CORNERS)),
        }
    }

    /// Draws the tiles that show in a strip, within a distance.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        berth: &Berth,
        (lens, strip, sight_m): (&Lens, Strip, f32),
        look: Look,
    ) {
        let (surface, weights) = (&berth.place.surface, Surface::weights(berth.tick));
        let Some(room) = canvas.room::<Packed>().get_mut(..CORNERS * CORNERS) else {
            return;
        };
        for (south, row) in room.chunks_mut(CORNERS).enumerate() {
            for (east, corner) in row.iter_mut().enumerate() {
                let rise = weights.dot(
                    surface
                        .corner(east as i32, south as i32)
                        .map(f32::from)
                        .into(),
                );
                let spot = Vec2::new(east as f32, south as f32)
                    * (Surface::TILE_M / Surface::CELLS as f32);
                let position = Vec3::new(spot.x, rise * surface.height_m, spot.y);
                let shade = (0.95 + 0.5 * rise).at_least(0.62);
                *corner = Dot {
                    shade,
                    ..Dot::new(position, Vec3::Y, self.ink)
                }
                .pack(STEPS_PER_M);
            }
        }
        let mut tile = canvas.keep::<Packed>(CORNERS * CORNERS);
        tile.indices = Some(Indices {
            buffer: self.triangles,
            first: 0,
            count: Surface::CELLS * Surface::CELLS * 6,
        });
        let eye = berth.at + lens.position;
        let start = Surface::scroll_m(berth.tick) - eye.xz();
        let half = Vec3::new(
            Surface::TILE_M / 2.0,
            surface.height_m * 1.5,
            Surface::TILE_M / 2.0,
        );
        let span = |start: f32| {
            let tile = |metres: f32| floor((metres - start) / Surface::TILE_M);
            tile(-sight_m)..=tile(sight_m)
        };
        for south in span(start.y) {
            for east in span(start.x) {
                let corner = start + Vec2::new(east as f32, south as f32) * Surface::TILE_M;
                let origin = Vec3::new(corner.x, -eye.y, corner.y);
                let centre = origin + half.with_y(0.0);
                if lens.sees(centre, half, sight_m) && strip.shows(lens, centre, half) {
                    canvas.draw(
                        look,
                        &placing(Affine3A::from_translation(origin), STEPS_PER_M),
                        tile,
                    );
                }
            }
        }
    }
}
