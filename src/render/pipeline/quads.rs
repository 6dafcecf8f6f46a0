//! Batches unlit, textured quads into as few draws as their materials allow.

use std::marker::PhantomData;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use super::frame_builder::DrawState;
use super::{FrameBuilder, GpuResources};
use crate::base::maths::to_i16;
use crate::gpu::frame::{BufferId, Indices, Material, Program, Sampled};

/// The most quads in one draw, which is the length of the shared index buffer.
const QUADS_PER_DRAW: usize = 512;
/// Texture coordinates are packed in these steps.
const STEPS_PER_TEXEL: f32 = 16.0;

/// A vertex of `flat.v.pica`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct FlatVertex {
    position: [f32; 3],
    /// Two `i16`s and four bytes, as words so that each takes one store.
    texel: u32,
    colour: u32,
}

impl FlatVertex {
    /// Texture coordinates are packed in these steps.
    pub const STEPS_PER_TEXEL: f32 = STEPS_PER_TEXEL;

    /// `texel` is a point of the texture, in texels, and `colour` is RGBA.
    #[inline(always)]
    pub fn new(position: Vec3, texel: Vec2, colour: [u8; 4]) -> Self {
        Self {
            position: position.to_array(),
            texel: pack_i16s(texel * STEPS_PER_TEXEL),
            colour: u32::from_le_bytes(colour),
        }
    }
}

/// A vertex in a screen's plane. A frame has thousands, and their size is most of what they cost.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex2d {
    position: u32,
    texel: u32,
    colour: u32,
}

impl Vertex2d {
    /// Positions are packed in these steps, which are as fine as the rasteriser's.
    pub const STEPS_PER_PIXEL: f32 = 16.0;

    /// `texel` is a point of the texture, in texels, and `colour` is RGBA.
    #[inline(always)]
    pub fn new(pixel: Vec2, texel: Vec2, colour: [u8; 4]) -> Self {
        Self {
            position: Self::pack_position(pixel),
            texel: pack_i16s(texel * STEPS_PER_TEXEL),
            colour: u32::from_le_bytes(colour),
        }
    }

    #[inline(always)]
    fn pack_position(pixel: Vec2) -> u32 {
        pack_i16s(pixel * Self::STEPS_PER_PIXEL)
    }
}

/// A vertex type that a [`QuadBatch`] can hold.
pub trait QuadVertex: Pod {
    /// The shader that reads it.
    const PROGRAM: Program;
}

impl QuadVertex for FlatVertex {
    const PROGRAM: Program = Program::Flat;
}

impl QuadVertex for Vertex2d {
    const PROGRAM: Program = Program::Flat2d;
}

#[inline(always)]
fn pack_i16s(point: Vec2) -> u32 {
    to_i16(point.x) as u32 & 0xffff | (to_i16(point.y) as u32) << 16
}

/// The four packed corners of a rectangle, from two opposite ones.
#[inline(always)]
fn rect_corners(first: u32, last: u32) -> [u32; 4] {
    const X: u32 = 0xffff;
    [first, last & X | first & !X, last, first & X | last & !X]
}

/// A rectangle of a texture, as two opposite packed corners.
#[derive(Clone, Copy, Debug, Default)]
pub struct UvRect(u32, u32);

impl UvRect {
    /// `corner` and `size` are in texels.
    #[inline(always)]
    pub fn new(corner: Vec2, size: Vec2) -> Self {
        Self(
            pack_i16s(corner * STEPS_PER_TEXEL),
            pack_i16s((corner + size) * STEPS_PER_TEXEL),
        )
    }

    /// Like [`new`](Self::new), with no floating-point arithmetic.
    #[inline(always)]
    pub fn from_texels(corner: [u8; 2], size: [u8; 2]) -> Self {
        let steps = |[x, y]: [u8; 2]| (u32::from(x) | u32::from(y) << 16) * STEPS_PER_TEXEL as u32;
        Self(steps(corner), steps(corner) + steps(size))
    }

    /// A quad that shows this rectangle between two opposite pixels, tinted by `colour`.
    #[inline(always)]
    pub fn quad(self, first: Vec2, last: Vec2, colour: [u8; 4]) -> [Vertex2d; 4] {
        let places = rect_corners(
            Vertex2d::pack_position(first),
            Vertex2d::pack_position(last),
        );
        let texels = rect_corners(self.0, self.1);
        let colour = u32::from_le_bytes(colour);
        let vertex = |index: usize| Vertex2d {
            position: places[index],
            texel: texels[index],
            colour,
        };
        [vertex(0), vertex(1), vertex(2), vertex(3)]
    }
}

/// The material and textures of some quads.
#[derive(Clone, Copy, Debug)]
pub struct QuadMaterial {
    pub material: &'static Material,
    /// The texture on unit 0. `size` is its size in texels.
    pub texture: Sampled,
    pub size: Vec2,
    /// The texture on unit 1, and its size. A vertex's x and y are its coordinates there, in
    /// texels.
    pub second_texture: Option<(Sampled, Vec2)>,
}

impl QuadMaterial {
    pub fn new(material: &'static Material, texture: Sampled, size: Vec2) -> Self {
        Self {
            material,
            texture,
            size,
            second_texture: None,
        }
    }

    /// For a texture that is a row of squares: the texel at `spot`, from -1 to 1 each way, in one
    /// square.
    #[inline(always)]
    pub fn texel(&self, square: u8, spot: Vec2) -> Vec2 {
        (spot / 2.0 + Vec2::new(f32::from(square) + 0.5, 0.5)) * self.size.y
    }
}

/// Writes quads into a frame's vertex stream. Dropping it records the last draw.
pub struct QuadBatch<'c, 'f, V: QuadVertex = FlatVertex> {
    builder: &'c mut FrameBuilder<'f>,
    create_indices: BufferId,
    quad_material: Option<QuadMaterial>,
    pending: usize,
    vertex: PhantomData<V>,
}

impl QuadBatch<'_, '_> {
    /// Creates the indices that all quads share.
    pub fn create_indices(resources: &mut GpuResources) -> BufferId {
        let quad = |quad: u16| [0, 1, 2, 0, 2, 3].map(|corner| quad * 4 + corner);
        resources.create_buffer(&(0..QUADS_PER_DRAW as u16).map(quad).collect::<Vec<_>>())
    }
}

impl<'c, 'f, V: QuadVertex> QuadBatch<'c, 'f, V> {
    pub fn new(builder: &'c mut FrameBuilder<'f>, indices: BufferId) -> Self {
        Self {
            builder,
            create_indices: indices,
            quad_material: None,
            pending: 0,
            vertex: PhantomData,
        }
    }

    /// The frame's triangles and draws so far, counting the quads that are pending here.
    pub fn totals(&self) -> (usize, usize) {
        (
            self.builder.triangle_count() + 2 * self.pending,
            self.builder.draw_count() + 1,
        )
    }

    /// Adds a quad, with its vertices in order round it. It is left out if the vertex stream is
    /// full.
    #[inline(always)]
    pub fn add(&mut self, quad_material: &QuadMaterial, corners: [V; 4]) {
        if let Some(slot) = self.next_slot(quad_material) {
            *slot = corners;
        }
    }

    #[inline(never)]
    fn next_slot(&mut self, quad_material: &QuadMaterial) -> Option<&mut [V; 4]> {
        let continues = |old: &QuadMaterial| {
            std::ptr::eq(old.material, quad_material.material)
                && old.texture == quad_material.texture
        };
        if self.pending == QUADS_PER_DRAW || !self.quad_material.as_ref().is_some_and(continues) {
            self.flush();
            self.quad_material = Some(*quad_material);
        }
        let slot = self.builder.free_vertex(self.pending)?;
        self.pending += 1;
        Some(slot)
    }

    #[inline(never)]
    fn flush(&mut self) {
        let count = std::mem::take(&mut self.pending);
        let Some(quad_material) = self.quad_material.filter(|_| count > 0) else {
            return;
        };
        let mut geometry = self.builder.commit_vertices::<V>(count * 4);
        geometry.indices = Some(Indices {
            buffer: self.create_indices,
            first: 0,
            count: count * 6,
        });
        let over = 1.0 / (quad_material.size * STEPS_PER_TEXEL);
        let under = quad_material
            .second_texture
            .map_or(Vec2::ZERO, |(_, size)| 1.0 / size);
        let textures = [
            Some(quad_material.texture),
            quad_material.second_texture.map(|(texture, _)| texture),
            None,
        ];
        self.builder.draw(
            DrawState(V::PROGRAM, quad_material.material, textures),
            &[[over.x, over.y, under.x, under.y]],
            geometry,
        );
    }
}

impl<V: QuadVertex> Drop for QuadBatch<'_, '_, V> {
    fn drop(&mut self) {
        self.flush();
    }
}
