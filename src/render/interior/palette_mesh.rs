//! Meshes in flat palette colours: built in metres, then packed for `poster.v.pica` and uploaded.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec3};

use super::atlas::{PaletteTile, TileColours};
use crate::base::assets::Colour;
use crate::base::assets::model::{ModelPart, PartShape};
use crate::base::maths::{FastMinMax, to_i8, to_i16, to_u8};
use crate::render::mesh::{Bounded, GpuMesh, Mesh, MeshBuilder};
use crate::render::{GpuResources, shapes};

/// Indoors, positions are packed in these steps, which reach 16 m from a mesh's origin.
pub const FINE_STEPS_PER_M: f32 = 2048.0;
/// The brightness, on the atlas's scale, at which a surface shows its own colour.
pub const FULL_LIGHT: f32 = 0.8;

/// A vertex before it is packed.
#[derive(Clone, Copy, Debug)]
pub struct PaletteVertex {
    pub position: Vec3,
    /// Of any length. In a beam, it is the offset to the middle of the vertex's triangle.
    pub normal: Vec3,
    /// The same for all three vertices of a triangle.
    pub tile: PaletteTile,
    /// Multiplies the light that falls on it, up to 2.
    pub shade: f32,
    /// The least light that it shows, from 0 to 1.
    pub glow: f32,
    /// In a beam, the share of pixels that are drawn here.
    pub density: Option<f32>,
}

impl PaletteVertex {
    pub fn new(position: Vec3, normal: Vec3, tile: PaletteTile) -> Self {
        Self {
            position,
            normal,
            tile,
            shade: 1.0,
            glow: 0.0,
            density: None,
        }
    }

    pub fn pack(&self, steps_per_m: f32) -> PackedPaletteVertex {
        let position = (self.position * steps_per_m).extend(self.density.unwrap_or(0.0) * 255.0);
        let normal = match self.density {
            Some(_) => self.normal * steps_per_m / 32.0,
            None => self.normal.normalize_or(Vec3::Y) * 127.0,
        }
        .extend(self.shade * 64.0);
        let PaletteTile([column, row]) = self.tile;
        let steps = |it: f32| to_i16(it + 0.5f32.copysign(it));
        let glow = to_u8(self.glow * FULL_LIGHT * 255.0);
        PackedPaletteVertex {
            position_and_density: [
                steps(position.x),
                steps(position.y),
                steps(position.z),
                steps(position.w),
            ],
            normal_and_shade: [
                to_i8(normal.x),
                to_i8(normal.y),
                to_i8(normal.z),
                to_i8(normal.w),
            ],
            tile_and_glow: [column, row, glow, 0],
        }
    }
}

/// A vertex of `poster.v.pica` or `beam.v.pica`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct PackedPaletteVertex {
    position_and_density: [i16; 4],
    normal_and_shade: [i8; 4],
    tile_and_glow: [u8; 4],
}

impl Bounded for PaletteVertex {
    #[inline(always)]
    fn extent(&self) -> (Vec3, Vec3) {
        (self.position, self.position)
    }
}

pub type PaletteMesh = MeshBuilder<PaletteVertex>;

impl PaletteMesh {
    /// Adds a mesh in one flat colour.
    pub fn add_flat(&mut self, mesh: &Mesh, tile: PaletteTile) {
        self.add_converted(mesh, false, |vertex| PaletteVertex {
            glow: vertex.glow,
            ..PaletteVertex::new(vertex.position, vertex.normal, tile)
        });
    }

    /// Adds a part of a model, in the first of its colours. A flat part gets a face on each side.
    pub fn add_part(&mut self, part: &ModelPart, tiles: &mut TileColours) {
        let mut mesh = shapes::part(part);
        let is_sheet = match part.shape {
            PartShape::Plate { thickness, .. } => *thickness == 0.0,
            PartShape::Ribbon { .. } => true,
            PartShape::Tube { .. } | PartShape::Block { .. } | PartShape::Hull { .. } => false,
        };
        let tile = tiles.tile_for(*part.colours.first().unwrap_or(&Colour::WHITE));
        if is_sheet {
            mesh = mesh.smooth();
            self.add_flat(&mesh, tile);
            mesh.triangles.iter_mut().for_each(|it| it.swap(1, 2));
            mesh = mesh.smooth();
        }
        self.add_flat(&mesh, tile);
    }

    /// Adds a mesh whose colours vary. Each triangle's hue, rounded to `steps` levels, picks its
    /// tile, and each vertex's brightness becomes its shade.
    pub fn add_blended(&mut self, mesh: &Mesh, origin: Vec3, steps: f32, tiles: &mut TileColours) {
        let mut vertices = Vec::new();
        let mut last = None;
        let mut made = vec![None; mesh.vertices.len()];
        let mut triangles = Vec::with_capacity(mesh.triangles.len());
        for triangle in mesh.triangles.iter().take(usize::from(u16::MAX) / 3) {
            let corners = triangle.map(usize::from);
            let sum: Vec3 = corners.iter().map(|&it| mesh.vertices[it].colour.0).sum();
            let hue = (sum * (steps / sum.max_element().at_least(0.01)) + 0.5).as_ivec3();
            let known = last
                .filter(|&(before, _)| before == hue)
                .map(|(_, tile)| tile);
            let tile = known.unwrap_or_else(|| tiles.tile_for(Colour(hue.as_vec3() / steps)));
            last = Some((hue, tile));
            triangles.push(corners.map(|corner| match made[corner] {
                Some((its, index)) if its == tile => index,
                _ => {
                    let vertex = &mesh.vertices[corner];
                    let shade = vertex.colour.0.max_element();
                    vertices.push(PaletteVertex {
                        shade,
                        glow: vertex.glow * shade.at_most(1.0),
                        ..PaletteVertex::new(vertex.position - origin, vertex.normal, tile)
                    });
                    made[corner].insert((tile, vertices.len() as u16 - 1)).1
                }
            }));
        }
        self.extend(vertices, triangles);
    }

    /// Adds an axis-aligned box.
    pub fn add_block(&mut self, from: Vec3, to: Vec3, tile: PaletteTile) {
        self.add_flat(
            &shapes::block(from.min(to), from.max(to), [Colour::WHITE; 2]),
            tile,
        );
    }

    /// Adds a tube through rings, each a centre and a radius, scaled in x by `width`.
    pub fn add_tube(&mut self, rings: &[(Vec3, f32)], sides: usize, width: f32, tile: PaletteTile) {
        let rings: Vec<_> = (rings.iter().map(|it| (it.0, it.1, Colour::WHITE))).collect();
        self.add_flat(&shapes::tube(&rings, sides, width), tile);
    }

    /// Adds a transformed copy of another mesh.
    pub fn append(&mut self, other: &Self, to_here: Affine3A) {
        let for_normals = to_here.matrix3.inverse().transpose();
        self.add_converted(other, false, |vertex| PaletteVertex {
            position: to_here.transform_point3(vertex.position),
            normal: vertex.density.map_or(for_normals, |_| to_here.matrix3) * vertex.normal,
            ..*vertex
        });
    }

    pub fn upload(&self, steps_per_m: f32, resources: &mut GpuResources) -> GpuMesh {
        let packed: Vec<_> = self
            .vertices
            .iter()
            .map(|vertex| vertex.pack(steps_per_m))
            .collect();
        GpuMesh::new(resources, &packed, &self.triangles)
    }
}

/// A point of a figure.
pub fn at(x: f32, y: f32, z: f32) -> Vec3 {
    Vec3::new(x, y, z)
}

/// Sets the glow of all the vertices that `draw` adds.
pub fn glowing(mesh: &mut PaletteMesh, glow: f32, draw: impl FnOnce(&mut PaletteMesh)) {
    let first = mesh.vertices.len();
    draw(mesh);
    mesh.vertices[first..]
        .iter_mut()
        .for_each(|vertex| vertex.glow = glow);
}
