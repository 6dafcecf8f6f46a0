//! One version of a floor, by day or by night: where each object stands, and whether it is there.

use glam::Affine3A;

use super::ObjectId;
use crate::base::id_vec::IdVec;

/// Where one object stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PropPlacement {
    /// From its prop's frame to the floor's.
    pub to_world: Affine3A,
    /// Whether it is there at all.
    pub enabled: bool,
}

impl PropPlacement {
    /// Whether it has come, gone or moved.
    pub fn differs_from(&self, other: &Self) -> bool {
        self.enabled != other.enabled
            || self.enabled && !self.to_world.abs_diff_eq(other.to_world, 1e-4)
    }
}

/// Where all of a floor's objects stand.
#[derive(Clone, Debug, PartialEq)]
pub struct PropLayout {
    pub objects: IdVec<ObjectId, PropPlacement>,
}
