//! The meshes of one block of the map, after they are baked and before they are packed.

use std::borrow::Cow;

use glam::Affine3A;

use crate::base::assets::Colour;
use crate::render::mesh::Mesh;

/// A block's quarters, east and south. They go round, so that those in sight are mostly one run.
pub const QUARTERS: [[usize; 2]; 4] = [[0, 0], [1, 0], [1, 1], [0, 1]];

/// A mesh in the world's space, or a shared one with a transform and a tint.
pub(super) enum BlockPart<'a> {
    Unique(Cow<'a, Mesh>),
    Instance(&'a Mesh, &'a Affine3A, Colour),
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
    /// How many vertices and triangles it has in all.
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
                let mesh: &Mesh = match part {
                    BlockPart::Unique(mesh) => mesh,
                    BlockPart::Instance(mesh, ..) => mesh,
                };
                vertices += mesh.vertices.len();
                triangles += mesh.triangles.len();
            }
        }
        (vertices, triangles)
    }
}
