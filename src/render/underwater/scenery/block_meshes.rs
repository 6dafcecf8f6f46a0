//! The meshes of one block of the map, after they are baked and before they are packed.

use super::growth::GrowthKind;
use crate::render::mesh::{Mesh, StampPlacement};

/// A block's quarters, east and south. They go round, so that those in sight are mostly one run.
pub const QUARTERS: [[usize; 2]; 4] = [[0, 0], [1, 0], [1, 1], [0, 1]];

/// A mesh in the world's space, or a copy of a shared one.
pub(super) enum BlockPart<'a> {
    /// Rock or a landmark.
    Stone(Mesh),
    Ice(Mesh),
    Crack(&'a Mesh),
    Plant(&'a GrowthKind, &'a StampPlacement),
}

/// What lies in a quarter of a block.
#[derive(Default)]
pub(super) struct QuarterMeshes<'a> {
    /// The seabed's triangles.
    pub ground: &'a [[u16; 3]],
    /// Rock, ice and landmarks.
    pub rock: Vec<BlockPart<'a>>,
    /// Growth in mid-water, which shares the rock's draw.
    pub floating: Vec<BlockPart<'a>>,
    /// Growth that is seen from afar.
    pub tall: Vec<BlockPart<'a>>,
    /// Growth that fades out early.
    pub low: Vec<BlockPart<'a>>,
}

/// All that is in a block.
pub(super) struct BlockMeshes<'a> {
    /// The seabed's vertices, whose triangles the quarters have.
    pub ground: Mesh,
    pub quarters: [QuarterMeshes<'a>; 4],
}

impl BlockMeshes<'_> {
    /// How many vertices and triangles it has in all, before any is copied.
    pub fn size(&self) -> (usize, usize) {
        let (mut vertices, mut triangles) = (self.ground.vertices.len(), 0);
        for quarter in &self.quarters {
            triangles += quarter.ground.len();
            for part in [
                &quarter.rock,
                &quarter.floating,
                &quarter.tall,
                &quarter.low,
            ]
            .into_iter()
            .flatten()
            {
                let size = match part {
                    BlockPart::Stone(mesh) | BlockPart::Ice(mesh) => {
                        (mesh.vertices.len(), mesh.triangles.len())
                    }
                    BlockPart::Crack(mesh) => (mesh.vertices.len(), mesh.triangles.len()),
                    BlockPart::Plant(kind, _) => kind.stamp.size(),
                };
                vertices += size.0;
                triangles += size.1;
            }
        }
        (vertices, triangles)
    }
}
