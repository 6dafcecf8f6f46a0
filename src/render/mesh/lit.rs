//! Lit triangles: built in metres, then packed for `solid.v.pica` and uploaded.

use std::ops::Range;

use bytemuck::Pod;
use glam::{Affine3A, Mat4, Vec3};

use super::GpuResources;
use super::packer::MeshPacker;
use crate::base::assets::Colour;
use crate::gpu::frame::{BufferId, Geometry, Indices};

/// Positions are packed in these steps, which reach 128 m from a mesh's origin.
pub const STEPS_PER_M: f32 = 256.0;
/// The most that 16-bit indices can address.
pub(super) const MAX_VERTICES: usize = 1 << 16;

/// A vertex before it is packed.
#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    /// In metres.
    pub position: Vec3,
    /// Of any length.
    pub normal: Vec3,
    /// Before lighting.
    pub colour: Colour,
    /// The least light that it shows, from 0 to 1.
    pub glow: f32,
    /// How far the swell moves it.
    pub sway_m: f32,
}

impl Vertex {
    /// A still, unglowing vertex with no normal yet.
    pub fn new(position: Vec3, colour: Colour) -> Self {
        Self {
            position,
            normal: Vec3::ZERO,
            colour,
            glow: 0.0,
            sway_m: 0.0,
        }
    }

    /// A transformed and tinted copy. `scale` is the transform's scale.
    #[inline(always)]
    pub fn transformed(&self, to_here: &Affine3A, scale: f32, tint: Colour) -> Self {
        Self {
            position: to_here.transform_point3(self.position),
            normal: to_here.transform_vector3(self.normal),
            colour: Colour(self.colour.0 * tint.0),
            sway_m: self.sway_m * scale,
            ..*self
        }
    }
}

/// Triangles wind anticlockwise, seen from outside.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u16; 3]>,
}

impl Mesh {
    #[inline]
    pub fn add_triangle(&mut self, [a, b, c]: [usize; 3]) {
        self.triangles.push([a as u16, b as u16, c as u16]);
    }

    /// Gives each vertex the mean normal of its triangles.
    pub fn smooth(mut self) -> Self {
        self.vertices
            .iter_mut()
            .for_each(|vertex| vertex.normal = Vec3::ZERO);
        let vertices = &mut self.vertices[..];
        for &[a, b, c] in &self.triangles {
            let (a, b, c) = (usize::from(a), usize::from(b), usize::from(c));
            let from = vertices[a].position;
            let normal = (vertices[b].position - from).cross(vertices[c].position - from);
            vertices[a].normal += normal;
            vertices[b].normal += normal;
            vertices[c].normal += normal;
        }
        self.vertices
            .iter_mut()
            .for_each(|vertex| vertex.normal = vertex.normal.normalize_or(Vec3::Y));
        self
    }

    /// A copy with hard edges: no two triangles share a vertex.
    pub fn faceted(&self) -> Self {
        let mut mesh = Self::default();
        for triangle in self.triangles.iter().take(MAX_VERTICES / 3) {
            let first = mesh.vertices.len();
            let corners = triangle.map(|corner| self.vertices[usize::from(corner)]);
            mesh.vertices.extend(corners);
            mesh.add_triangle([first, first + 1, first + 2]);
        }
        mesh.smooth()
    }

    /// Gives a corner its triangle's own normal where the cosine between the two is below `crease`,
    /// which makes edges sharp.
    pub fn creased(mut self, crease: f32) -> Self {
        let smooth = std::mem::take(&mut self.vertices);
        self.vertices.reserve(smooth.len() * 2);
        let mut shared = vec![None; smooth.len()];
        for triangle in &mut self.triangles {
            let [a, b, c] = triangle.map(|corner| smooth[usize::from(corner)].position);
            let normal = (b - a).cross(c - a).normalize_or(Vec3::Y);
            for corner in triangle {
                let vertex = smooth[usize::from(*corner)];
                let mut add = |vertex| {
                    self.vertices.push(vertex);
                    (self.vertices.len() - 1) as u16
                };
                *corner = if vertex.normal.dot(normal) < crease {
                    add(Vertex { normal, ..vertex })
                } else {
                    *shared[usize::from(*corner)].get_or_insert_with(|| add(vertex))
                };
            }
        }
        self
    }

    /// Leaves only the triangles that have a corner at a wanted position, and their vertices.
    pub fn retain(&mut self, is_wanted: impl Fn(Vec3) -> bool) {
        if self
            .vertices
            .iter()
            .all(|vertex| is_wanted(vertex.position))
        {
            return;
        }
        let all = std::mem::take(&mut self.vertices);
        let vertex = |corner: u16| all[usize::from(corner)];
        (self.triangles)
            .retain(|triangle| triangle.iter().any(|&it| is_wanted(vertex(it).position)));
        let mut kept = vec![None; all.len()];
        for corner in self.triangles.as_flattened_mut() {
            *corner = *kept[usize::from(*corner)].get_or_insert_with(|| {
                self.vertices.push(vertex(*corner));
                (self.vertices.len() - 1) as u16
            });
        }
    }

    /// Adds a moved and tinted copy of another mesh, unless there would be too many vertices.
    pub fn append(&mut self, other: &Self, to_here: Affine3A, tint: Colour) {
        let first = self.vertices.len();
        if first + other.vertices.len() >= MAX_VERTICES {
            return;
        }
        let scale = to_here.matrix3.y_axis.length();
        let placed = |vertex: &Vertex| vertex.transformed(&to_here, scale, tint);
        self.vertices.extend(other.vertices.iter().map(placed));
        let mirrored = to_here.matrix3.determinant() < 0.0;
        append_triangles(&mut self.triangles, &other.triangles, first, mirrored);
    }

    /// Adds another mesh as it is, unless there would be too many vertices.
    pub fn add(&mut self, other: &Self) {
        let first = self.vertices.len();
        if first + other.vertices.len() < MAX_VERTICES {
            self.vertices.extend_from_slice(&other.vertices);
            append_triangles(&mut self.triangles, &other.triangles, first, false);
        }
    }

    /// The centre and half the size of the box that holds it, however it sways.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        let (low, high) =
            self.vertices
                .iter()
                .fold((Vec3::MAX, Vec3::MIN), |(low, high), vertex| {
                    (
                        low.min(vertex.position - vertex.sway_m),
                        high.max(vertex.position + vertex.sway_m),
                    )
                });
        if self.vertices.is_empty() {
            (Vec3::ZERO, Vec3::ZERO)
        } else {
            (low.midpoint(high), (high - low) / 2.0)
        }
    }

    /// The area of all its triangles.
    pub fn area_m2(&self) -> f32 {
        let twice = |triangle: &[u16; 3]| {
            let [a, b, c] = triangle.map(|corner| self.vertices[usize::from(corner)].position);
            (b - a).cross(c - a).length()
        };
        self.triangles.iter().map(twice).sum::<f32>() / 2.0
    }

    pub fn upload(&self, resources: &mut GpuResources) -> GpuMesh {
        let mut packer = MeshPacker::new(Vec3::ZERO);
        packer.add(self);
        packer.upload(resources)
    }
}

/// Appends triangles whose vertices start at index `first`, reversing their winding if they were
/// mirrored.
pub(super) fn append_triangles(
    all: &mut Vec<[u16; 3]>,
    more: &[[u16; 3]],
    first: usize,
    mirrored: bool,
) {
    let (first, more) = (first as u16, more.iter());
    match mirrored {
        true => all.extend(more.map(|&[a, b, c]| [a + first, c + first, b + first])),
        false => all.extend(more.map(|&[a, b, c]| [a + first, b + first, c + first])),
    }
}

/// The rows of the matrix that places a packed mesh relative to the camera.
#[inline(always)]
pub fn model_matrix(to_world: Affine3A, steps_per_m: f32) -> [[f32; 4]; 3] {
    let unpacked = to_world * Affine3A::from_scale(Vec3::splat(1.0 / steps_per_m));
    let [x, y, z, _] = Mat4::from(unpacked).transpose().to_cols_array_2d();
    [x, y, z]
}

/// A mesh that has been uploaded.
#[derive(Clone, Copy, Debug)]
pub struct GpuMesh {
    vertices: BufferId,
    indices: BufferId,
    stride: usize,
    vertex_count: usize,
}

impl GpuMesh {
    /// Uploads vertices of any packed type.
    pub fn new<T: Pod>(
        resources: &mut GpuResources,
        vertices: &[T],
        triangles: &[[u16; 3]],
    ) -> Self {
        Self {
            vertices: resources.create_buffer(vertices),
            indices: resources.create_buffer(triangles),
            stride: size_of::<T>(),
            vertex_count: vertices.len(),
        }
    }

    /// A run of its triangles, unless the run is empty: a draw of nothing hangs the GPU.
    pub fn geometry(&self, triangles: Range<usize>) -> Option<Geometry> {
        (!triangles.is_empty()).then(|| Geometry {
            buffer: Some(self.vertices),
            offset: 0,
            stride: self.stride,
            vertex_count: self.vertex_count,
            indices: Some(Indices {
                buffer: self.indices,
                first: triangles.start * 3,
                count: triangles.len() * 3,
            }),
        })
    }
}

/// The triangles of a grid of vertices, row by row. With x along a row and z across, they face up.
pub fn grid_triangles(columns: usize, rows: usize) -> Vec<[u16; 3]> {
    let cells =
        (0..rows - 1).flat_map(|row| (0..columns - 1).map(move |column| row * columns + column));
    let halves = cells.flat_map(|at| {
        [
            [at, at + columns, at + 1],
            [at + 1, at + columns, at + columns + 1],
        ]
    });
    halves
        .map(|triangle| triangle.map(|corner| corner as u16))
        .collect()
}
