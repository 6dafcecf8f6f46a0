//! The buffers in VRAM, and what is done to them without drawing: fills, transfers and scan-out.

use super::pixel::ALPHA;
use super::texture::{Sampler, TexelLayout};
use crate::gpu::frame::{RenderTarget, Wrap};

/// The pixels from one row of any target to the next. Those past the viewport are never drawn.
pub const STRIDE: usize = RenderTarget::Scene.size()[0];
/// The largest depth.
pub const FARTHEST: u32 = 0xFF_FFFF;

const SCENE_SIZE: [usize; 2] = RenderTarget::Scene.size();
const HALF_SIZE: [usize; 2] = [SCENE_SIZE[0] / 2, SCENE_SIZE[1] / 2];

/// A screen's pixels, upright.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Screenshot {
    pub width: usize,
    pub height: usize,
    /// Red, green and blue for each pixel, in rows from the top.
    pub rgb: Vec<u8>,
}

/// The contents of VRAM.
pub struct Vram {
    /// The pixels of each [`RenderTarget`], in rows from y = 0.
    pub colours: [Vec<u32>; RenderTarget::ALL.len()],
    /// The selected scene's depth buffer. The stencil, in the top byte, is always 0, so these words
    /// are already what a texture unit reads.
    pub depth: Vec<u32>,
    /// The eye whose scene is selected. `other_scene` holds the other eye's colour and depth.
    selected: RenderTarget,
    other_scene: [Vec<u32>; 2],
    pub half: Sampler<Vec<u32>>,
    /// The captured screens of the left eye and the right.
    pub captures: [Vec<u32>; 2],
}

impl Vram {
    pub fn new() -> Self {
        Self {
            colours: RenderTarget::ALL.map(|target| vec![ALPHA; STRIDE * target.size()[1]]),
            depth: vec![FARTHEST; STRIDE * SCENE_SIZE[1]],
            selected: RenderTarget::Left,
            other_scene: [ALPHA, FARTHEST].map(|blank| vec![blank; STRIDE * SCENE_SIZE[1]]),
            captures: [(); 2].map(|()| vec![ALPHA; STRIDE * SCENE_SIZE[1]]),
            half: Sampler {
                texels: vec![ALPHA; (HALF_SIZE[0] + 1) * (HALF_SIZE[1] + 1)],
                size: HALF_SIZE,
                layout: TexelLayout::Bordered,
                wrap: Wrap::Clamp,
            },
        }
    }

    pub fn select_scene(&mut self, eye: RenderTarget) {
        if std::mem::replace(&mut self.selected, eye) != eye {
            let [colour, depth] = &mut self.other_scene;
            std::mem::swap(&mut self.colours[RenderTarget::Scene as usize], colour);
            std::mem::swap(&mut self.depth, depth);
        }
    }

    pub fn clear(&mut self, target: RenderTarget, [red, green, blue]: [u8; 3]) {
        self.colours[target as usize].fill(u32::from_be_bytes([red, green, blue, 255]));
        if target == RenderTarget::Scene {
            self.depth.fill(FARTHEST);
        }
    }

    pub fn present(&mut self, screen: RenderTarget) {
        let [screens @ .., scene] = &mut self.colours;
        let screen = &mut screens[screen as usize];
        let pixels = screen.len();
        screen.copy_from_slice(&scene[..pixels]);
    }

    pub fn capture(&mut self, screen: RenderTarget, eye: RenderTarget) {
        let screen = &self.colours[screen as usize];
        self.captures[usize::from(eye == RenderTarget::Right)][..screen.len()]
            .copy_from_slice(screen);
    }

    /// Averages the scene 2x2, rounding down. The sampler's border is left alone, since clamping
    /// gives it no weight.
    #[inline(always)]
    pub fn downscale(&mut self) {
        const EVEN: u32 = 0x00FF_00FF;
        let rows = self.colours[RenderTarget::Scene as usize]
            .as_chunks::<STRIDE>()
            .0
            .as_chunks()
            .0;
        for (out, [low, high]) in self
            .half
            .texels
            .chunks_exact_mut(HALF_SIZE[0] + 1)
            .zip(rows)
        {
            for ((out, &[a, b]), &[c, d]) in out
                .iter_mut()
                .zip(low.as_chunks().0)
                .zip(high.as_chunks().0)
            {
                let mean = |shift: u32| {
                    let bytes = |pixel: u32| pixel >> shift & EVEN;
                    let sum = bytes(a)
                        .wrapping_add(bytes(b))
                        .wrapping_add(bytes(c))
                        .wrapping_add(bytes(d));
                    (sum >> 2 & EVEN) << shift
                };
                *out = mean(0) | mean(8);
            }
        }
    }
}

/// The scene's colour or depth, as a texture.
pub fn as_texture(texels: &[u32]) -> Sampler<&[u32]> {
    Sampler {
        texels,
        size: SCENE_SIZE,
        layout: TexelLayout::Nearest,
        wrap: Wrap::Clamp,
    }
}

/// The rows of a buffer of `target`'s as the player sees them: from the top, each from the left.
pub fn upright(
    pixels: &[u32],
    target: RenderTarget,
) -> impl Iterator<Item = impl Iterator<Item = u32>> {
    let [height, width] = target.viewport();
    let rows = &pixels.as_chunks::<STRIDE>().0[..width];
    (0..height)
        .rev()
        .map(move |x| rows.iter().rev().map(move |row| row[x]))
}
