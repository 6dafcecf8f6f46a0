//! Draws all that is fixed in place, from one mesh for each block of the map.

use std::ops::Range;

use arrayvec::ArrayVec;
use glam::{Affine3A, Vec3, Vec3Swizzles};

use super::block::{BlockLayer, SceneryBlock};
use super::block_meshes::{BlockMeshes, QUARTERS, QuarterMeshes};
use super::budget::{self, VisibleBlock};
use super::seabed;
use crate::base::maths::{cycle_phase, floor};
use crate::gpu::frame::Program;
use crate::render::mesh::MeshPacker;
use crate::render::underwater::{SeaLight, solid_uniforms};
use crate::render::{FrameBuilder, GpuResources, StereoCamera, materials};
use crate::sim::sea::World;
use crate::sim::sea::map::BLOCK_M;

/// Low growth has faded out by here.
const LOW_REACH_M: f32 = 44.0;
/// Tall growth has faded out by this share of the visibility, where the fog has all but hidden it.
const TALL_REACH: f32 = 0.85;
/// Beyond this share of the visibility the fog hides everything.
const SOLID_REACH: f32 = 0.97;
const SWAY_TICKS: u32 = 290;
/// The most blocks that can be in sight, with those whose rock overhangs.
const MAX_IN_SIGHT: usize = 48;

/// The blocks, row by row from the north-west.
#[derive(Clone, Debug, Default)]
pub struct Scenery {
    blocks: Vec<SceneryBlock>,
    /// Each block's bounding box. They are kept apart, since a frame tests many and draws few.
    boxes: Vec<(Vec3, Vec3)>,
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
        resources: &mut GpuResources,
    ) {
        let mut packer = MeshPacker::new(origin);
        let (vertices, triangles) = meshes.size();
        packer.packed.reserve(
            vertices,
            triangles + meshes.quarters.len() * meshes.quarters[0].ground.len(),
        );
        // The ground's vertices come first, so that its triangles need no renumbering.
        packer.add(&meshes.ground);
        let extents = QUARTERS.map(|quarter| {
            let (low, high) = seabed::extent(&meshes.ground.vertices, quarter);
            (low - origin, high - origin)
        });
        let lay =
            |layer: &mut BlockLayer, packer: &mut MeshPacker, quarter: &QuarterMeshes, extent| {
                let first = packer.packed.triangles.len();
                packer.packed.triangles.extend_from_slice(quarter.ground);
                layer.push(first..packer.packed.triangles.len(), extent);
            };
        let [mut ground, mut solid, mut tall, mut low] = <[BlockLayer; 4]>::default();
        let each = || meshes.quarters.iter();
        for (quarter, extent) in each().zip(extents) {
            lay(&mut ground, &mut packer, quarter, extent);
        }
        let mut ground_and_rock = BlockLayer::default();
        for (quarter, extent) in each().zip(extents) {
            let first = solid.0.len();
            lay(&mut solid, &mut packer, quarter, extent);
            solid.pack(&quarter.rock, &mut packer);
            ground_and_rock.0.extend_from_slice(&solid.0[first..]);
            solid.pack(&quarter.floating, &mut packer);
        }
        if ground_and_rock.0.len() < solid.0.len() {
            ground_and_rock.repeat(&mut packer);
        }
        each().for_each(|quarter| tall.pack(&quarter.tall, &mut packer));
        each().for_each(|quarter| low.pack(&quarter.low, &mut packer));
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
    pub fn draw(
        &self,
        builder: &mut FrameBuilder,
        camera: &StereoCamera,
        light: &SeaLight,
        world: &World,
        tick: u32,
    ) {
        let blocks = *world.map.blocks as i32;
        let range_m = light.visibility_m() * SOLID_REACH;
        let span = |metres: f32| {
            floor((metres - range_m) / BLOCK_M) - 1..=floor((metres + range_m) / BLOCK_M) + 1
        };
        let mut in_sight = [(Vec3::ZERO, 0, false); MAX_IN_SIGHT];
        let mut count = 0;
        for south in span(camera.position.z) {
            for east in span(camera.position.x) {
                let origin = Vec3::new(east as f32, 0.0, south as f32) * BLOCK_M - camera.position;
                let on_map = (0..blocks).contains(&east) && (0..blocks).contains(&south);
                // The ARM11 has no divide.
                let index = if on_map {
                    south * blocks + east
                } else {
                    south.rem_euclid(blocks) * blocks + east.rem_euclid(blocks)
                } as usize;
                let (centre, half) = self.boxes[index];
                if camera.sees(origin + centre, half, range_m) && count < MAX_IN_SIGHT {
                    in_sight[count] = (origin, index, on_map);
                    count += 1;
                }
            }
        }
        // Far to near, so that what fades out close to the eyes shows what is behind it.
        let in_sight = &mut in_sight[..count];
        in_sight.sort_unstable_by_key(|(origin, ..)| {
            -((origin.xz() + BLOCK_M / 2.0).length_squared() as i32)
        });

        let mut visible = ArrayVec::<VisibleBlock, MAX_IN_SIGHT>::new();
        for &(origin, index, on_map) in &*in_sight {
            visible.push(VisibleBlock::new(
                &self.blocks[index],
                origin,
                on_map,
                camera,
                range_m,
            ));
        }
        let [tall_share, low_share] = builder.detail.growth_reach();
        let growth_m = [
            light.visibility_m() * TALL_REACH * tall_share,
            LOW_REACH_M * low_share,
        ];
        let [tall_m, low_m] = budget::fit(&mut visible, camera, range_m, growth_m);

        let mut draw =
            |draw_state, visible: &VisibleBlock, triangles: &Range<usize>, reach_m: Option<f32>| {
                if let Some(geometry) = visible.block.mesh.geometry(triangles.clone()) {
                    let to_world = Affine3A::from_translation(visible.origin);
                    let uniforms = solid_uniforms(to_world, cycle_phase(tick, SWAY_TICKS), reach_m);
                    builder.draw(draw_state, &uniforms, geometry);
                }
            };
        let solid = light.scenery_state(tick);
        for visible in &visible {
            draw(solid, visible, &visible.ground, None);
            draw(solid, visible, &visible.solid, None);
        }
        let living = light.fog_state(Program::Solid, &materials::THIN);
        for visible in &visible {
            draw(living, visible, &visible.tall, Some(tall_m));
            draw(living, visible, &visible.low, Some(low_m));
        }
    }
}
