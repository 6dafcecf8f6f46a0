//! Splits the hatch or the strongbox into what stays, its lid and its wheel, and poses them.
//!
//! The lid is every part that lies wholly above the prop's first part, and is hinged along its back
//! edge. Those of its parts that have `copies` are the wheel.

use glam::{Affine3A, Vec3};

use super::atlas::TileColours;
use super::palette_mesh::PaletteMesh;
use crate::base::maths::{FastMinMax, rotation};
use crate::sim::heist::Prop;

/// Short of upright, since a wall is close behind.
const OPEN_RAD: f32 = 1.4;
/// How far a part of the lid may dip into the first part.
const OVERLAP_M: f32 = 0.005;

/// How the hatch or the strongbox stands.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LidPose {
    /// From 0 (shut) to 1.
    pub open: f32,
    pub wheel_rad: f32,
}

/// A prop that opens, in its own space.
#[derive(Default)]
pub struct LiddedMeshes {
    pub base: PaletteMesh,
    pub lid: PaletteMesh,
    pub wheel: PaletteMesh,
    /// A point of the hinge, which runs along x.
    pub hinge: Vec3,
}

impl LiddedMeshes {
    pub fn new(prop: &Prop, tiles: &mut TileColours) -> Self {
        let mut all = Self::default();
        for (index, part) in prop.parts.iter().enumerate() {
            let mut mesh = PaletteMesh::default();
            mesh.add_part(part, tiles);
            let corners = || mesh.vertices.iter().map(|vertex| vertex.position);
            let group = if index == 0 {
                all.hinge.y = corners().map(|at| at.y).fold(0.0, f32::at_least);
                &mut all.base
            } else if corners().any(|at| at.y < all.hinge.y - OVERLAP_M) {
                &mut all.base
            } else if *part.copies > 1 {
                &mut all.wheel
            } else {
                all.hinge.z = corners().map(|at| at.z).fold(all.hinge.z, f32::at_least);
                &mut all.lid
            };
            group.append(&mesh, Affine3A::IDENTITY);
        }
        all
    }
}

impl LidPose {
    /// How the lid has moved, in the prop's space.
    pub(super) fn lid(self, hinge: Vec3) -> Affine3A {
        Affine3A::from_rotation_translation(rotation(Vec3::X, self.open * OPEN_RAD), hinge)
            * Affine3A::from_translation(-hinge)
    }

    /// The same for the wheel, which turns on the lid.
    pub(super) fn wheel(self, hinge: Vec3) -> Affine3A {
        self.lid(hinge) * Affine3A::from_quat(rotation(Vec3::Y, self.wheel_rad))
    }
}
