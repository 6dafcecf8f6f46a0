//! The seabed round a berth, with its rock and growth, in inks.

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use super::Anchorage;
use super::atlas::TileColours;
use super::palette_mesh::PaletteMesh;
use super::portal::PortalBounds;
use crate::base::assets::{Diagnostic, Storage};
use crate::base::maths::floor;
use crate::render::frame_builder::DrawState;
use crate::render::mesh::{GpuMesh, Mesh, STEPS_PER_M, model_matrix};
use crate::render::underwater::SceneryBaker;
use crate::render::{FrameBuilder, GpuResources, StereoCamera};
use crate::sim::sea::map::BLOCK_M;

/// The blocks of the map that are built, each way from the berth's.
const BLOCK_RADIUS: i32 = 2;
/// Low growth is drawn within this.
const LOW_GROWTH_M: f32 = 34.0;
/// Of rock and landmarks. Only a player's map has more in view, and then the nearest are drawn.
const MAX_ROCK_TRIANGLES: usize = 6000;

/// What lies in a quarter of a block: ground, rock, tall growth and low.
#[derive(Clone, Debug)]
struct QuarterMesh {
    mesh: GpuMesh,
    /// Where each of the four ends.
    ends: [usize; 4],
    /// Its box, from the berth.
    centre: Vec3,
    half: Vec3,
}

/// Its meshes.
#[derive(Debug)]
pub struct PaletteSeabed {
    /// What builds them, and the blocks that wait for it.
    pending: Option<(SceneryBaker, Vec<[i32; 2]>)>,
    quarters: Vec<QuarterMesh>,
}

impl PaletteSeabed {
    /// Starts with none.
    pub fn new(storage: &dyn Storage, anchorage: &Anchorage) -> Result<Self, Diagnostic> {
        let about = |metres: f32| {
            (-BLOCK_RADIUS..=BLOCK_RADIUS).map(move |it| it + floor(metres / BLOCK_M))
        };
        let blocks = about(anchorage.position.x)
            .flat_map(|east| about(anchorage.position.z).map(move |south| [east, south]));
        Ok(Self {
            pending: Some((
                SceneryBaker::new(&anchorage.world, storage)?,
                blocks.collect(),
            )),
            quarters: Vec::new(),
        })
    }

    /// Whether it has them all.
    pub fn is_loaded(&self) -> bool {
        self.pending.is_none()
    }

    /// Builds the next block, if any is missing.
    pub fn load_step(
        &mut self,
        anchorage: &Anchorage,
        tiles: &mut TileColours,
        resources: &mut GpuResources,
    ) {
        let Some((baker, waiting)) = &mut self.pending else {
            return;
        };
        let Some(block) = waiting.pop() else {
            self.pending = None;
            return;
        };
        // Beyond the map's edge, its far side repeats.
        let within = block.map(|it| it.rem_euclid(*anchorage.world.map.blocks as i32));
        let shift = Vec3::new(
            (block[0] - within[0]) as f32,
            0.0,
            (block[1] - within[1]) as f32,
        );
        let middle = (Vec2::new(block[0] as f32, block[1] as f32) + 0.5) * BLOCK_M;
        let is_far = (middle - anchorage.position.xz()).abs().max_element() > 1.5 * BLOCK_M;
        for [ground, rock, tall, mut low] in
            baker.quarters(&anchorage.world, within.map(|it| it as usize))
        {
            if is_far {
                low = Mesh::default();
            }
            let (mut sketch, origin) =
                (PaletteMesh::default(), anchorage.position - shift * BLOCK_M);
            let ends = [ground, rock, tall, low].map(|mesh| {
                sketch.add_blended(&mesh, origin, 6.0, tiles);
                sketch.triangles.len()
            });
            let (centre, half) = sketch.bounds_from(0);
            let mesh = sketch.upload(STEPS_PER_M, resources);
            self.quarters.push(QuarterMesh {
                mesh,
                ends,
                centre,
                half,
            });
        }
    }

    /// Draws what shows in a strip within a range, in about so many triangles.
    pub fn draw(
        &mut self,
        builder: &mut FrameBuilder,
        (camera, portal, range_m): (&StereoCamera, PortalBounds, f32),
        draw_state: DrawState,
        triangles: usize,
    ) {
        let from_eye = Affine3A::from_translation(-camera.position);
        let gap_m = |quarter: &QuarterMesh| {
            ((quarter.centre - camera.position).abs() - quarter.half)
                .max(Vec3::ZERO)
                .length()
        };
        self.quarters.sort_unstable_by_key(|quarter| {
            let centre = quarter.centre.xz();
            (
                centre.distance_squared(camera.position.xz()) as i32,
                centre.x as i32,
                centre.y as i32,
            )
        });
        let seen = self.quarters.iter().filter(|quarter| {
            gap_m(quarter) < range_m
                && portal.sees(camera, quarter.centre - camera.position, quarter.half)
        });
        // The ground and the rock are drawn, and the nearest growth with the triangles that they leave.
        let mut spare = triangles.saturating_sub(seen.clone().map(|it| it.ends[1]).sum());
        let mut spare_rock = MAX_ROCK_TRIANGLES;
        for quarter in seen {
            let [ground, rock, ..] = quarter.ends;
            let has_low = gap_m(quarter) < LOW_GROWTH_M;
            let ends = quarter.ends[1..3 + usize::from(has_low)].iter();
            let end = (ends.copied().rfind(|end| end - rock <= spare)).unwrap_or(rock);
            spare -= end - rock;
            let end = if rock - ground <= spare_rock {
                end
            } else {
                ground + spare_rock
            };
            spare_rock = spare_rock.saturating_sub(rock - ground);
            if let Some(geometry) = quarter.mesh.geometry(0..end) {
                builder.draw(draw_state, &model_matrix(from_eye, STEPS_PER_M), geometry);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::assets::RepoStorage;
    use crate::sim::heist::HeistDef;

    #[test]
    fn no_rock_is_ever_left_out_round_the_games_own_anchorages() {
        for deck in ["salvage-1", "salvage-2", "salvage-3", "endless"] {
            let map = HeistDef::load(&RepoStorage, deck).unwrap().map;
            let anchorage = Anchorage::load(&RepoStorage, &map, 1).unwrap();
            let (mut seabed, mut tiles) = (
                PaletteSeabed::new(&RepoStorage, &anchorage).unwrap(),
                TileColours::default(),
            );
            while !seabed.is_loaded() {
                seabed.load_step(&anchorage, &mut tiles, &mut GpuResources::default());
            }
            let rock: usize = (seabed.quarters.iter().map(|it| it.ends[1] - it.ends[0])).sum();
            println!("{deck} {rock}");
            assert!(rock <= MAX_ROCK_TRIANGLES, "{deck}: {rock}");
        }
    }
}
