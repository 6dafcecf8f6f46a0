//! The seabed round an anchorage, with its rock and plants, in palette colours.

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use super::Anchorage;
use super::atlas::TileColours;
use super::palette_mesh::PaletteMesh;
use super::portal::PortalBounds;
use crate::base::assets::{Diagnostic, Storage};
use crate::base::maths::floor;
use crate::render::mesh::{GpuMesh, Mesh, STEPS_PER_M, model_matrix};
use crate::render::underwater::SceneryBaker;
use crate::render::{DrawState, FrameBuilder, GpuResources, StereoCamera};
use crate::sim::sea::map::BLOCK_M;

/// How many blocks of the map are built in each direction from the anchorage's own.
const BLOCK_RADIUS: i32 = 2;
/// Low growth is drawn within this distance.
const LOW_GROWTH_M: f32 = 34.0;
/// The limit for rock and landmarks. Only a player's map has more in view, and then the nearest are
/// drawn.
const MAX_ROCK_TRIANGLES: usize = 6000;

/// The mesh of a quarter of a map block: ground, rock, tall growth and low growth, in that order.
#[derive(Clone, Debug)]
struct QuarterMesh {
    mesh: GpuMesh,
    /// The triangle index at which each of those four ends.
    ends: [usize; 4],
    /// The bounding box, relative to the anchorage.
    centre: Vec3,
    half: Vec3,
}

#[derive(Debug)]
pub struct PaletteSeabed {
    /// The baker, and the blocks that are still to be built.
    pending: Option<(SceneryBaker, Vec<[i32; 2]>)>,
    quarters: Vec<QuarterMesh>,
}

impl PaletteSeabed {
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
            let mut merged = PaletteMesh::default();
            let origin = anchorage.position - shift * BLOCK_M;
            let ends = [ground, rock, tall, low].map(|mesh| {
                merged.add_blended(&mesh, origin, 6.0, tiles);
                merged.triangles.len()
            });
            let (centre, half) = merged.bounds();
            let mesh = merged.upload(STEPS_PER_M, resources);
            self.quarters.push(QuarterMesh {
                mesh,
                ends,
                centre,
                half,
            });
        }
    }

    /// Draws what is visible through `portal` within `range_m`, using about `triangles` triangles.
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
        // Ground and rock come first. The nearest growth gets the triangles that remain.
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
            let mut seabed = PaletteSeabed::new(&RepoStorage, &anchorage).unwrap();
            let mut tiles = TileColours::default();
            while !seabed.is_loaded() {
                seabed.load_step(&anchorage, &mut tiles, &mut GpuResources::default());
            }
            let rock: usize = (seabed.quarters.iter().map(|it| it.ends[1] - it.ends[0])).sum();
            println!("{deck} {rock}");
            assert!(rock <= MAX_ROCK_TRIANGLES, "{deck}: {rock}");
        }
    }
}
