//! One block of the scenery as the GPU holds it: a mesh, and the ranges of it that can be culled.

use std::ops::Range;

use glam::Vec3;

use super::block_meshes::BlockPart;
use crate::render::StereoCamera;
use crate::render::mesh::{GpuMesh, MeshPacker};

/// Daylight comes through ice, so its sides keep this share of the caustics, over faint strata.
const ICE_CLEARNESS: f32 = 0.65;

/// Some of a block's triangles, and the box that holds them.
#[derive(Clone, Debug)]
pub(super) struct BlockPiece {
    pub triangles: Range<usize>,
    pub centre: Vec3,
    pub half: Vec3,
}

/// Pieces that lie one after another in a block's mesh, and take one draw.
#[derive(Clone, Debug, Default)]
pub(super) struct BlockLayer(pub Vec<BlockPiece>);

#[derive(Clone, Debug)]
pub(super) struct SceneryBlock {
    pub mesh: GpuMesh,
    /// The ground alone, for where it repeats beyond the map.
    pub ground: BlockLayer,
    /// The ground and its rock, for when there are too many triangles to draw the floating growth
    /// too.
    pub ground_and_rock: BlockLayer,
    pub solid: BlockLayer,
    pub tall: BlockLayer,
    pub low: BlockLayer,
}

impl BlockLayer {
    /// Adds a piece, by the lowest and highest corners of its box, unless it has no triangles.
    pub fn push(&mut self, triangles: Range<usize>, (low, high): (Vec3, Vec3)) {
        if !triangles.is_empty() {
            self.0.push(BlockPiece {
                triangles,
                centre: low.midpoint(high),
                half: (high - low) / 2.0,
            });
        }
    }

    /// Packs some parts as one piece.
    pub fn pack(&mut self, parts: &[BlockPart], packer: &mut MeshPacker) {
        let first = packer.packed.triangles.len();
        for part in parts {
            match part {
                BlockPart::Stone(mesh) => packer.add(mesh, 0.0),
                BlockPart::Ice(mesh) => packer.add(mesh, ICE_CLEARNESS),
                BlockPart::Crack(mesh) => packer.add(mesh, 1.0),
                BlockPart::Plant(kind, placement) => packer.stamp(&kind.stamp, placement),
            }
        }
        self.push(first..packer.packed.triangles.len(), packer.take_extent());
    }

    /// Appends a second, contiguous copy of the layer's triangles, and points the pieces at it.
    pub fn repeat(&mut self, packer: &mut MeshPacker) {
        for piece in &mut self.0 {
            let first = packer.packed.triangles.len();
            packer
                .packed
                .triangles
                .extend_from_within(piece.triangles.clone());
            piece.triangles = first..packer.packed.triangles.len();
        }
    }

    /// The triangles from the first piece in sight to the last.
    #[inline(never)]
    pub fn visible_range(&self, camera: &StereoCamera, origin: Vec3, range_m: f32) -> Range<usize> {
        let sees = |piece: &&BlockPiece| camera.sees(origin + piece.centre, piece.half, range_m);
        let mut seen = self.0.iter().filter(sees);
        seen.next().map_or(0..0, |first| {
            first.triangles.start..seen.next_back().unwrap_or(first).triangles.end
        })
    }
}
