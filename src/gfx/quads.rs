//! Batches unlit, textured quads into as few draws as their skins allow.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use super::canvas::Look;
use super::frame::{BufferId, Indices, Material, Program, Sampled};
use super::{Canvas, Stock};

/// The most quads in one draw, which is the length of the shared index buffer.
const QUADS_PER_DRAW: usize = 512;
/// Texture coordinates are whole numbers of these.
const STEPS_PER_TEXEL: f32 = 16.0;

/// A vertex of `flat.v.pica`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Corner {
    position: [f32; 3],
    /// Two `i16`s and four bytes, as words so that each takes one store.
    texel: u32,
    colour: u32,
}

impl Corner {
    /// Texture coordinates are whole numbers of these.
    pub const STEPS_PER_TEXEL: f32 = STEPS_PER_TEXEL;

    /// A corner at a position, a point of the texture in texels, and an RGBA colour.
    #[inline(always)]
    pub fn new(position: Vec3, texel: Vec2, colour: [u8; 4]) -> Self {
        let steps = |texels: f32| (texels * STEPS_PER_TEXEL) as i16;
        Self::exact(position, [steps(texel.x), steps(texel.y)], colour)
    }

    #[inline(always)]
    fn exact(position: Vec3, [across, down]: [i16; 2], colour: [u8; 4]) -> Self {
        Self {
            position: position.to_array(),
            texel: u32::from(across as u16) | u32::from(down as u16) << 16,
            colour: u32::from_le_bytes(colour),
        }
    }
}

/// A rectangle of a texture, by its first corner and its last.
#[derive(Clone, Copy, Debug, Default)]
pub struct Patch([i16; 2], [i16; 2]);

impl Patch {
    /// The one with a corner and a size, in texels.
    #[inline(always)]
    pub const fn new(corner: Vec2, size: Vec2) -> Self {
        const fn steps(x: f32, y: f32) -> [i16; 2] {
            [(x * STEPS_PER_TEXEL) as i16, (y * STEPS_PER_TEXEL) as i16]
        }
        Self(
            steps(corner.x, corner.y),
            steps(corner.x + size.x, corner.y + size.y),
        )
    }

    /// The same, in whole texels.
    #[inline(always)]
    pub fn whole([x, y]: [u8; 2], [width, height]: [u8; 2]) -> Self {
        let steps = |texels: u8| i16::from(texels) * STEPS_PER_TEXEL as i16;
        let first = [steps(x), steps(y)];
        Self(first, [first[0] + steps(width), first[1] + steps(height)])
    }

    /// A quad of one colour that shows it, with the first corner first, and then along the row.
    #[inline(always)]
    pub fn over(self, [a, b, c, d]: [Vec3; 4], colour: [u8; 4]) -> [Corner; 4] {
        let Self([left, top], [right, bottom]) = self;
        [
            Corner::exact(a, [left, top], colour),
            Corner::exact(b, [right, top], colour),
            Corner::exact(c, [right, bottom], colour),
            Corner::exact(d, [left, bottom], colour),
        ]
    }
}

/// What quads are covered with.
#[derive(Clone, Copy, Debug)]
pub struct Skin {
    /// Their state.
    pub material: &'static Material,
    /// What unit 0 reads.
    pub texture: Sampled,
    /// Its size, in texels.
    pub size: Vec2,
    /// What unit 1 reads, and its size: a position's x and y are its texels.
    pub under: Option<(Sampled, Vec2)>,
}

impl Skin {
    /// A skin of one texture.
    pub fn new(material: &'static Material, texture: Sampled, size: Vec2) -> Self {
        Self {
            material,
            texture,
            size,
            under: None,
        }
    }
}

/// Quads on their way into a canvas. Dropping it lists the last draw.
pub struct Quads<'c, 'f> {
    canvas: &'c mut Canvas<'f>,
    indices: BufferId,
    skin: Option<Skin>,
    waiting: usize,
}

impl<'c, 'f> Quads<'c, 'f> {
    /// Creates the indices that all quads share.
    pub fn indices(stock: &mut Stock) -> BufferId {
        let quad = |quad: u16| [0, 1, 2, 0, 2, 3].map(|corner| quad * 4 + corner);
        stock.buffer(&(0..QUADS_PER_DRAW as u16).map(quad).collect::<Vec<_>>())
    }

    /// Starts with none.
    pub fn new(canvas: &'c mut Canvas<'f>, indices: BufferId) -> Self {
        Self {
            canvas,
            indices,
            skin: None,
            waiting: 0,
        }
    }

    /// Adds a quad, with its corners in order round it. One that the lent buffer has no room for is
    /// left out.
    #[inline(always)]
    pub fn add(&mut self, skin: &Skin, corners: [Corner; 4]) {
        if let Some(slot) = self.next(skin) {
            *slot = corners;
        }
    }

    #[inline(never)]
    fn next(&mut self, skin: &Skin) -> Option<&mut [Corner; 4]> {
        let continues =
            |old: &Skin| std::ptr::eq(old.material, skin.material) && old.texture == skin.texture;
        if self.waiting == QUADS_PER_DRAW || !self.skin.as_ref().is_some_and(continues) {
            self.flush();
            self.skin = Some(*skin);
        }
        let slot = self.canvas.slot(self.waiting)?;
        self.waiting += 1;
        Some(slot)
    }

    #[inline(never)]
    fn flush(&mut self) {
        let count = std::mem::take(&mut self.waiting);
        let Some(skin) = self.skin.filter(|_| count > 0) else {
            return;
        };
        let mut geometry = self.canvas.keep::<Corner>(count * 4);
        geometry.indices = Some(Indices {
            buffer: self.indices,
            first: 0,
            count: count * 6,
        });
        let over = 1.0 / (skin.size * STEPS_PER_TEXEL);
        let under = skin.under.map_or(Vec2::ZERO, |(_, size)| 1.0 / size);
        let textures = [
            Some(skin.texture),
            skin.under.map(|(texture, _)| texture),
            None,
        ];
        self.canvas.draw(
            Look(Program::Flat, skin.material, textures),
            &[[over.x, over.y, under.x, under.y]],
            geometry,
        );
    }
}

impl Drop for Quads<'_, '_> {
    fn drop(&mut self) {
        self.flush();
    }
}
