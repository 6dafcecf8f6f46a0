//! Packs meshes for `solid.v.pica` as they are added, with no copy between.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, IVec3, Vec3};

use super::{GpuMesh, Mesh, MeshBuilder, Vertex};
use crate::base::assets::Colour;
use crate::base::maths::to_i16;
use crate::render::GpuResources;

/// Positions are packed in these steps, which reach 128 m from a mesh's origin.
pub const STEPS_PER_M: f32 = 256.0;

/// A vertex of `solid.v.pica`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct PackedVertex {
    position_and_sway: [i16; 4],
    normal: [i8; 4],
    colour_and_glow: [u8; 4],
}

impl PackedVertex {
    #[inline(always)]
    fn new(vertex: Vertex) -> Self {
        let steps = |metres: f32| to_i16(metres * STEPS_PER_M);
        let at = vertex.position;
        let length = vertex.normal.length();
        let normal = if length > 0.0 {
            (vertex.normal / length * 127.0).as_ivec3()
        } else {
            IVec3::Y * 127
        };
        Self {
            position_and_sway: [steps(at.x), steps(at.y), steps(at.z), steps(vertex.sway_m)],
            normal: [normal.x as i8, normal.y as i8, normal.z as i8, 0],
            colour_and_glow: vertex.colour.with_alpha(vertex.glow),
        }
    }
}

/// Collects meshes as packed vertices, ready to upload.
pub struct MeshPacker {
    origin: Vec3,
    pub packed: MeshBuilder<PackedVertex>,
}

impl MeshPacker {
    /// Positions are stored relative to `origin`.
    pub fn new(origin: Vec3) -> Self {
        Self {
            origin,
            packed: MeshBuilder::default(),
        }
    }

    pub fn add(&mut self, mesh: &Mesh) {
        let origin = self.origin;
        self.packed.add_converted(mesh, false, |vertex| {
            PackedVertex::new(Vertex {
                position: vertex.position - origin,
                ..*vertex
            })
        });
    }

    /// Adds a transformed and tinted copy of a mesh.
    pub fn add_transformed(&mut self, mesh: &Mesh, mut to_world: Affine3A, tint: Colour) {
        to_world.translation -= glam::Vec3A::from(self.origin);
        let scale = to_world.y_axis.length();
        let mirrored = to_world.matrix3.determinant() < 0.0;
        self.packed.add_converted(mesh, mirrored, |vertex| {
            PackedVertex::new(vertex.transformed(&to_world, scale, tint))
        });
    }

    /// The lowest and highest corners of the box that holds the vertices from `first` on, however
    /// they sway.
    pub fn extent_from(&self, first: usize) -> (Vec3, Vec3) {
        let (mut low, mut high) = (IVec3::MAX, IVec3::MIN);
        for vertex in &self.packed.vertices[first..] {
            let [x, y, z, sway] = vertex.position_and_sway;
            let at = IVec3::new(x.into(), y.into(), z.into());
            let sway = i32::from(sway);
            (low, high) = (low.min(at - sway), high.max(at + sway));
        }
        (low.as_vec3() / STEPS_PER_M, high.as_vec3() / STEPS_PER_M)
    }

    pub fn upload(&self, resources: &mut GpuResources) -> GpuMesh {
        GpuMesh::new(resources, &self.packed.vertices, &self.packed.triangles)
    }
}

impl Mesh {
    /// Packs it about its own origin, and uploads it.
    pub fn upload(&self, resources: &mut GpuResources) -> GpuMesh {
        let mut packer = MeshPacker::new(Vec3::ZERO);
        packer.add(self);
        packer.upload(resources)
    }
}
