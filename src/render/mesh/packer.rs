//! Packs meshes for `solid.v.pica` as they are added, with no copy between.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, IVec3, Vec3};

use super::GpuResources;
use super::mesh::{GpuMesh, MAX_VERTICES, Mesh, STEPS_PER_M, Vertex, append_triangles};
use crate::base::assets::Colour;
use crate::base::maths::to_i16;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct PackedVertex {
    position_and_sway: [i16; 4],
    normal: [i8; 4],
    colour_and_glow: [u8; 4],
}

impl PackedVertex {
    #[inline(always)]
    fn new(vertex: Vertex) -> Self {
        let steps = |metres: f32| to_i16(metres * STEPS_PER_M);
        let (at, length) = (vertex.position, vertex.normal.length());
        let normal = match length > 0.0 {
            true => (vertex.normal / length * 127.0).as_ivec3(),
            false => IVec3::Y * 127,
        };
        Self {
            position_and_sway: [steps(at.x), steps(at.y), steps(at.z), steps(vertex.sway_m)],
            normal: [normal.x as i8, normal.y as i8, normal.z as i8, 0],
            colour_and_glow: vertex.colour.with_alpha(vertex.glow),
        }
    }
}

/// Packed vertices, ready to upload. A mesh that would make too many vertices is left out.
pub struct MeshPacker {
    origin: Vec3,
    vertices: Vec<PackedVertex>,
    pub triangles: Vec<[u16; 3]>,
}

impl MeshPacker {
    /// Positions are stored relative to `origin`.
    pub fn new(origin: Vec3) -> Self {
        Self {
            origin,
            vertices: Vec::new(),
            triangles: Vec::new(),
        }
    }

    pub fn reserve(&mut self, vertices: usize, triangles: usize) {
        self.vertices.reserve(vertices);
        self.triangles.reserve(triangles);
    }

    pub fn vertex_count(&self) -> usize {
        self.vertices.len()
    }

    pub fn add(&mut self, mesh: &Mesh) {
        let origin = self.origin;
        self.pack(mesh, false, |vertex| Vertex {
            position: vertex.position - origin,
            ..*vertex
        });
    }

    /// Adds a moved and tinted copy of a mesh.
    pub fn add_transformed(&mut self, mesh: &Mesh, mut to_world: Affine3A, tint: Colour) {
        to_world.translation -= glam::Vec3A::from(self.origin);
        let (scale, mirrored) = (
            to_world.y_axis.length(),
            to_world.matrix3.determinant() < 0.0,
        );
        self.pack(mesh, mirrored, |vertex| {
            vertex.transformed(&to_world, scale, tint)
        });
    }

    fn pack(&mut self, mesh: &Mesh, mirrored: bool, moved: impl Fn(&Vertex) -> Vertex) {
        let first = self.vertices.len();
        if first + mesh.vertices.len() <= MAX_VERTICES {
            let packed = mesh
                .vertices
                .iter()
                .map(|vertex| PackedVertex::new(moved(vertex)));
            self.vertices.extend(packed);
            append_triangles(&mut self.triangles, &mesh.triangles, first, mirrored);
        }
    }

    /// The lowest and highest corners of the box that holds the vertices from `first` on, however
    /// they sway.
    pub fn extent_from(&self, first: usize) -> (Vec3, Vec3) {
        let (mut low, mut high) = (IVec3::MAX, IVec3::MIN);
        for vertex in &self.vertices[first..] {
            let [x, y, z, sway] = vertex.position_and_sway;
            let (at, sway) = (IVec3::new(x.into(), y.into(), z.into()), i32::from(sway));
            (low, high) = (low.min(at - sway), high.max(at + sway));
        }
        (low.as_vec3() / STEPS_PER_M, high.as_vec3() / STEPS_PER_M)
    }

    pub fn upload(&self, resources: &mut GpuResources) -> GpuMesh {
        GpuMesh::new(resources, &self.vertices, &self.triangles)
    }
}
