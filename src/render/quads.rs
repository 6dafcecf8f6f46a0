//! Batches unlit, textured quads into as few draws as their skins allow.

use std::marker::PhantomData;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use super::frame_builder::DrawState;
use super::{FrameBuilder, GpuResources};
use crate::base::maths::to_i16;
use crate::gpu::frame::{BufferId, Indices, Material, Program, Sampled};

/// The most quads in one draw, which is the length of the shared index buffer.
const QUADS_PER_DRAW: usize = 512;
/// Texture coordinates are whole numbers of these.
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
    /// Texture coordinates are whole numbers of these.
    pub const STEPS_PER_TEXEL: f32 = STEPS_PER_TEXEL;

    /// A corner at a position, a point of the texture in texels, and an RGBA colour.
    #[inline(always)]
    pub fn new(position: Vec3, texel: Vec2, colour: [u8; 4]) -> Self {
        Self {
            position: position.to_array(),
            texel: pack_i16s(texel * STEPS_PER_TEXEL),
            colour: u32::from_le_bytes(colour),
        }
    }
}

/// A corner in a screen's plane. A frame has thousands, and their size is most of what they cost.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex2d {
    position: u32,
    texel: u32,
    colour: u32,
}

impl Vertex2d {
    /// Its place is a whole number of these, which are as fine as the rasteriser's.
    pub const STEPS_PER_PIXEL: f32 = 16.0;

    /// One at a pixel, a point of the texture in texels, and an RGBA colour.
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

/// What quads can be made of.
pub trait QuadVertex: Pod {
    /// The program that takes it.
    const PROGRAM: Program;
}

impl QuadVertex for FlatVertex {
    const PROGRAM: Program = Program::Flat;
}

impl QuadVertex for Vertex2d {
    const PROGRAM: Program = Program::Flat2d;
}

/// Two `i16`s in a word.
#[inline(always)]
fn pack_i16s(point: Vec2) -> u32 {
    to_i16(point.x) as u32 & 0xffff | (to_i16(point.y) as u32) << 16
}

/// The four corners of a rectangle, from its first and its last.
#[inline(always)]
fn rect_corners(first: u32, last: u32) -> [u32; 4] {
    const X: u32 = 0xffff;
    [first, last & X | first & !X, last, first & X | last & !X]
}

/// A rectangle of a texture, by its first corner and its last.
#[derive(Clone, Copy, Debug, Default)]
pub struct UvRect(u32, u32);

impl UvRect {
    /// The one with a corner and a size, in texels.
    #[inline(always)]
    pub fn new(corner: Vec2, size: Vec2) -> Self {
        Self(
            pack_i16s(corner * STEPS_PER_TEXEL),
            pack_i16s((corner + size) * STEPS_PER_TEXEL),
        )
    }

    /// The same, in whole texels.
    #[inline(always)]
    pub fn from_texels(corner: [u8; 2], size: [u8; 2]) -> Self {
        let steps = |[x, y]: [u8; 2]| (u32::from(x) | u32::from(y) << 16) * STEPS_PER_TEXEL as u32;
        Self(steps(corner), steps(corner) + steps(size))
    }

    /// A quad of one colour that shows it between two pixels.
    #[inline(always)]
    pub fn quad(self, first: Vec2, last: Vec2, colour: [u8; 4]) -> [Vertex2d; 4] {
        let places = rect_corners(
            Vertex2d::pack_position(first),
            Vertex2d::pack_position(last),
        );
        let (texels, colour) = (rect_corners(self.0, self.1), u32::from_le_bytes(colour));
        let vertex = |index: usize| Vertex2d {
            position: places[index],
            texel: texels[index],
            colour,
        };
        [vertex(0), vertex(1), vertex(2), vertex(3)]
    }
}

/// What quads are covered with.
#[derive(Clone, Copy, Debug)]
pub struct QuadMaterial {
    /// Their state.
    pub material: &'static Material,
    /// What unit 0 reads.
    pub texture: Sampled,
    /// Its size, in texels.
    pub size: Vec2,
    /// What unit 1 reads, and its size: a position's x and y are its texels.
    pub second_texture: Option<(Sampled, Vec2)>,
}

impl QuadMaterial {
    /// A skin of one texture.
    pub fn new(material: &'static Material, texture: Sampled, size: Vec2) -> Self {
        Self {
            material,
            texture,
            size,
            second_texture: None,
        }
    }

    /// Where its texture is a row of squares, the texel at a spot of one, from -1 to 1 each way.
    #[inline(always)]
    pub fn texel(&self, square: u8, spot: Vec2) -> Vec2 {
        (spot / 2.0 + Vec2::new(f32::from(square) + 0.5, 0.5)) * self.size.y
    }
}

/// Quads on their way into a canvas. Dropping it lists the last draw.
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
    /// Starts with none.
    pub fn new(builder: &'c mut FrameBuilder<'f>, indices: BufferId) -> Self {
        Self {
            builder,
            create_indices: indices,
            quad_material: None,
            pending: 0,
            vertex: PhantomData,
        }
    }

    /// The canvas's triangles and draws, with those that wait here.
    pub fn totals(&self) -> (usize, usize) {
        (
            self.builder.triangle_count() + 2 * self.pending,
            self.builder.draw_count() + 1,
        )
    }

    /// Adds a quad, with its corners in order round it. One that the lent buffer has no room for is
    /// left out.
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
