//! Meshes of coloured, lit vertices, in metres, and what can be done to their normals.

use glam::{Affine3A, Vec3};

use super::builder::{Bounded, MAX_VERTICES, MeshBuilder};
use crate::base::assets::Colour;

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
    /// Where it is on a pattern of growth: across and up, out of 255. On a ship it is a
    /// [place on the plating](super::plating).
    pub on_pattern: [u8; 2],
    /// Its row of a vessel's texture, in the steps of a packed position.
    pub skin_row: i16,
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
            on_pattern: [0; 2],
            skin_row: 0,
        }
    }

    /// Gives it a row of a vessel's texture, on the scale by which its z gives it a column.
    pub fn set_skin_row(&mut self, row_m: f32) {
        self.skin_row = super::packer::steps(row_m);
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

impl Bounded for Vertex {
    #[inline(always)]
    fn extent(&self) -> (Vec3, Vec3) {
        (self.position - self.sway_m, self.position + self.sway_m)
    }
}

pub type Mesh = MeshBuilder<Vertex>;

impl Mesh {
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

    /// Adds a transformed and tinted copy of another mesh.
    pub fn append(&mut self, other: &Self, to_here: Affine3A, tint: Colour) {
        let scale = to_here.matrix3.y_axis.length();
        let mirrored = to_here.matrix3.determinant() < 0.0;
        self.add_converted(other, mirrored, |vertex| {
            vertex.transformed(&to_here, scale, tint)
        });
    }

    /// The area of all its triangles.
    pub fn area_m2(&self) -> f32 {
        let twice = |triangle: &[u16; 3]| {
            let [a, b, c] = triangle.map(|corner| self.vertices[usize::from(corner)].position);
            (b - a).cross(c - a).length()
        };
        self.triangles.iter().map(twice).sum::<f32>() / 2.0
    }
}
