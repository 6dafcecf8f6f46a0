//! Draws all that is fixed in place, from one mesh for each block of the map.

use arrayvec::ArrayVec;
use glam::{Vec3, Vec3Swizzles};

use super::block::{BlockLayer, SceneryBlock};
use super::block_meshes::{BlockMeshes, QUARTERS};
use super::budget::{self, VisibleBlock};
use super::seabed;
use crate::base::maths::floor;
use crate::gpu::frame::Sampled;
use crate::render::mesh::{MeshPacker, Sunlight};
use crate::render::underwater::SeaLight;
use crate::render::underwater::baked_lights::bake_lights;
use crate::render::underwater::smoke::SmokeSource;
use crate::render::underwater::uniforms::fade_out_by;
use crate::render::{FrameBuilder, GpuResources, StereoCamera};
use crate::sim::sea::map::BLOCK_M;
use crate::sim::sea::{Lights, World};

/// Low growth has faded out by here.
const LOW_REACH_M: f32 = 50.0;
/// Tall growth has faded out by this share of the visibility, where the fog has all but hidden it.
const TALL_REACH: f32 = 0.85;
/// Beyond this share of the visibility the fog hides everything.
const SOLID_REACH: f32 = 0.97;
/// The most blocks that can be in sight, with those whose rock overhangs.
const MAX_IN_SIGHT: usize = 48;
/// All that is in view within some range lies in a ball whose middle is this share of the range
/// ahead, and whose radius is the same.
const VIEW_BALL: f32 = 0.7;

/// What the linear heap can spare for the stone's copies of vertices, on the heaviest map that is
/// valid. The blocks that come after go without.
pub(super) const MAX_STONE_COPIES: usize = 50_000;

/// The blocks, row by row from the north-west.
#[derive(Clone, Debug, Default)]
pub struct Scenery {
    blocks: Vec<SceneryBlock>,
    /// Each block's bounding box. They are kept apart, since a frame tests many and draws few.
    boxes: Vec<(Vec3, Vec3)>,
    /// How many vertices have been copied to lay the stone on steep faces.
    pub(super) stone_copies: usize,
    /// The stone and the patterns of growth, which are made before the first block.
    pub(super) textures: Option<[Sampled; 2]>,
    pub smoke: Vec<SmokeSource>,
}

impl Scenery {
    /// Whether every block of the map has been baked. Nothing can be drawn until then.
    pub fn is_loaded(&self, world: &World) -> bool {
        self.blocks.len() == *world.map.blocks * *world.map.blocks
    }

    pub(super) fn blocks(&self) -> usize {
        self.blocks.len()
    }

    /// Uploads the next block, whose north-west corner is at `origin`.
    pub(super) fn add_block(
        &mut self,
        origin: Vec3,
        meshes: &BlockMeshes,
        sunlight: Sunlight,
        lights: &Lights,
        resources: &mut GpuResources,
    ) {
        let mut packer = MeshPacker::new(origin, sunlight);
        let (vertices, triangles) = meshes.size();
        let allowed = packer.allow_copies(MAX_STONE_COPIES - self.stone_copies, vertices);
        packer.packed.reserve(
            vertices + allowed.min(vertices),
            2 * triangles + meshes.quarters.len() * meshes.quarters[0].ground.len(),
        );
        packer.add_vertices(&meshes.ground.vertices, 0.0);
        let extents = QUARTERS.map(|quarter| {
            let (low, high) = seabed::extent(&meshes.ground.vertices, quarter);
            (low - origin, high - origin)
        });
        let [mut ground, mut solid, mut tall, mut low] = <[BlockLayer; 4]>::default();
        let each = || meshes.quarters.iter();
        let mut ground_triangles = [const { 0..0 }; QUARTERS.len()];
        for ((quarter, extent), triangles) in each().zip(extents).zip(&mut ground_triangles) {
            let first = packer.packed.triangles.len();
            packer.add_triangles(quarter.ground);
            *triangles = first..packer.packed.triangles.len();
            ground.push(triangles.clone(), extent);
        }
        let mut ground_and_rock = BlockLayer::default();
        for ((quarter, extent), triangles) in each().zip(extents).zip(ground_triangles) {
            let first = solid.0.len();
            let start = packer.packed.triangles.len();
            packer.packed.triangles.extend_from_within(triangles);
            solid.push(start..packer.packed.triangles.len(), extent);
            solid.pack(&quarter.rock, &mut packer);
            ground_and_rock.0.extend_from_slice(&solid.0[first..]);
            solid.pack(&quarter.floating, &mut packer);
        }
        if ground_and_rock.0.len() < solid.0.len() {
            ground_and_rock.repeat(&mut packer);
        }
        each().for_each(|quarter| tall.pack(&quarter.tall, &mut packer));
        each().for_each(|quarter| low.pack(&quarter.low, &mut packer));
        self.stone_copies += allowed - packer.spare_copies();
        bake_lights(&mut packer, origin, lights);
        let (mut least, mut most) = extents[0];
        for piece in solid.0.iter().chain(&tall.0).chain(&low.0) {
            least = least.min(piece.centre - piece.half);
            most = most.max(piece.centre + piece.half);
        }
        (self.boxes).push((least.midpoint(most), (most - least) / 2.0));
        self.blocks.push(SceneryBlock {
            mesh: packer.upload(resources),
            ground,
            ground_and_rock,
            solid,
            tall,
            low,
        });
    }

    /// Draws what is in sight. Beyond the map, the bare seabed repeats.
    #[inline(never)]
    pub fn draw(
        &self,
        builder: &mut FrameBuilder,
        camera: &StereoCamera,
        light: &SeaLight,
        world: &World,
        tick: u32,
    ) {
        let Some([stone, patterns]) = self.textures else {
            return;
        };
        let range_m = light.visibility_m() * SOLID_REACH;
        let mut visible = ArrayVec::new();
        self.find_visible(camera, world, range_m, &mut visible);
        let [tall_share, low_share] = builder.detail.growth_reach();
        let growth_m = [
            light.visibility_m() * TALL_REACH * tall_share,
            LOW_REACH_M * low_share,
        ];
        let growth_m = budget::fit(&mut visible, camera, range_m, growth_m);

        let solid = light.scenery_state(tick, stone);
        for it in &visible {
            it.draw(builder, &solid, &it.ground, 0.0);
            it.draw(builder, &solid, &it.solid, 0.0);
        }
        let living = light.growth_state(patterns);
        let [tall_fade, low_fade] = growth_m.map(|reach_m| fade_out_by(reach_m)[0]);
        for it in &visible {
            it.draw(builder, &living, &it.tall, tall_fade);
            it.draw(builder, &living, &it.low, low_fade);
        }
    }

    /// Lists the blocks in sight from far to near, so that what fades out close to the eyes shows
    /// what is behind it.
    fn find_visible<'a>(
        &'a self,
        camera: &StereoCamera,
        world: &World,
        range_m: f32,
        visible: &mut ArrayVec<VisibleBlock<'a>, MAX_IN_SIGHT>,
    ) {
        let blocks = *world.map.blocks as i32;
        let radius_m = range_m * VIEW_BALL;
        let middle = (camera.position + camera.forward * radius_m).xz();
        // Rock may overhang the next block.
        let [first, last] = [-radius_m - BLOCK_M, radius_m + BLOCK_M].map(|offset_m| {
            let corner = (middle + offset_m) * (1.0 / BLOCK_M);
            (floor(corner.x), floor(corner.y))
        });
        let mut found = ArrayVec::<(f32, Vec3, u16, bool), MAX_IN_SIGHT>::new();
        for south in first.1..last.1 + 1 {
            for east in first.0..last.0 + 1 {
                let origin = Vec3::new(east as f32, 0.0, south as f32) * BLOCK_M - camera.position;
                let on_map = (0..blocks).contains(&east) && (0..blocks).contains(&south);
                // The ARM11 has no divide.
                let index = if on_map {
                    south * blocks + east
                } else {
                    south.rem_euclid(blocks) * blocks + east.rem_euclid(blocks)
                } as u16;
                let (centre, half) = self.boxes[usize::from(index)];
                if camera.sees(origin + centre, half, range_m) && !found.is_full() {
                    let farness = (origin.xz() + BLOCK_M / 2.0).length_squared();
                    let farther = found.iter().take_while(|it| it.0 >= farness).count();
                    found.insert(farther, (farness, origin, index, on_map));
                }
            }
        }
        for &(_, origin, index, on_map) in &found {
            let (centre, half) = self.boxes[usize::from(index)];
            let nearest_m = ((origin + centre).abs() - half).max(Vec3::ZERO).length();
            let block = &self.blocks[usize::from(index)];
            let growth_from_m = if on_map { nearest_m } else { f32::INFINITY };
            let layer = if on_map { &block.solid } else { &block.ground };
            let solid = layer.visible_range(camera, origin, range_m);
            visible.push(VisibleBlock::new(block, origin, solid, growth_from_m));
        }
    }
}
