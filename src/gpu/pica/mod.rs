//! A software model of the PICA200, which draws a [`Frame`] or says why the real one could not.
//!
//! `validate` and `memory` refuse what would hang or overflow the GPU. `pipeline` runs the rest:
//! `shader` and `vertex` shade vertices, `clip` and `triangle` make triangles of them, and
//! `fragment` takes their pixels through `interpolation`, `texture`, `combiner` and `merge` into
//! `target`. `work` counts.
//!
//! | Step | Rule |
//! |---|---|
//! | Floats | Uniforms, constants and attributes are cut to 24 bits. Arithmetic is 32-bit, so the console's is a little coarser. Zero times infinity is zero |
//! | Vertex colour | Its magnitude, at most 1, taken before interpolation |
//! | Clipping | To -w ≤ x, y ≤ w and -w ≤ z ≤ 0. A triangle that is not finite is dropped |
//! | Coverage | Positions snap to 1/16 pixel. A pixel centre on an edge goes to the side of greater x, or of greater y if the edge is level |
//! | Textures | Coordinates snap to 1/256 texel. The filter rounds to a byte across, then up |
//! | Mipmaps | The level nearest to the most texels that either coordinate moves in a pixel, as in Azahar |
//! | Combiner, blending | 8 bits, rounded to the nearest at each stage |
//! | Downscale | The mean of 2x2 pixels, rounded down |
//!
//! No fused or approximate operation is used, so a picture has the same bits on any CPU. The count
//! of the linear heap leaves out fragmentation, sound buffers and the screens' own framebuffers.
//!
//! Some hazards need no check, because a [`Frame`] can't express them: a 4-bit texture in VRAM, a
//! transfer between bad formats or sizes, a CPU write to VRAM, a transfer that overtakes earlier
//! draws, and a buffer freed while the GPU reads it.

mod clip;
mod combiner;
mod fault;
mod float;
mod fragment;
mod interpolation;
mod memory;
mod merge;
mod parallel;
mod pipeline;
mod pixel;
mod shader;
mod simd;
mod target;
#[cfg(test)]
mod tests;
mod texture;
mod triangle;
mod validate;
mod vertex;
mod work;

pub use fault::{DrawFault, GpuFault, ResourceHandle, ShaderFault};
pub use target::Screenshot;

use crate::gpu::frame::{Frame, Program, RenderTarget, STREAM_BYTES, VramBuffer};
use crate::gpu::timing::GpuWork;
use memory::LinearHeap;
use pipeline::{Mode, Pipeline};
use shader::LinkedProgram;
use simd::vectorised;
use target::upright;
use validate::DrawInputs;

/// The GPU, with its memory and its screens.
pub struct Pica {
    programs: Vec<LinkedProgram>,
    memory: LinearHeap,
    pipeline: Pipeline,
}

impl Pica {
    /// Assembles the embedded shaders, and starts with black screens.
    pub fn new() -> Result<Self, GpuFault> {
        memory::validate_vram(&VramBuffer::ALL.map(VramBuffer::bytes))?;
        Ok(Self {
            programs: Program::ALL
                .into_iter()
                .map(LinkedProgram::new)
                .collect::<Result<_, _>>()?,
            memory: LinearHeap::new(),
            pipeline: Pipeline::new(),
        })
    }

    /// Applies the uploads of `frame` and validates the rest. `stream` is its vertex stream buffer.
    pub fn validate(&mut self, frame: &Frame, stream: &[u8]) -> Result<(), GpuFault> {
        self.memory.upload(&frame.uploads)?;
        let (written, lent) = (frame.stream_bytes, stream.len().min(STREAM_BYTES));
        let stream = stream[..lent]
            .get(..written)
            .ok_or(GpuFault::StreamOverflow { written, lent })?;
        validate::validate(
            frame,
            DrawInputs {
                programs: &self.programs,
                memory: &self.memory,
                stream,
            },
        )
    }

    /// Validates the frame as [`Self::validate`] does, and draws it if it is valid.
    pub fn run(&mut self, frame: &Frame, stream: &[u8]) -> Result<(), GpuFault> {
        self.carry_out(frame, stream, Mode::Draw)
    }

    /// Like [`Self::run`], and with the same counts, but quicker: it leaves the screens as they are.
    #[cfg(any(test, feature = "bench"))]
    pub fn count(&mut self, frame: &Frame, stream: &[u8]) -> Result<(), GpuFault> {
        self.carry_out(frame, stream, Mode::Count)
    }

    fn carry_out(&mut self, frame: &Frame, stream: &[u8], mode: Mode) -> Result<(), GpuFault> {
        self.validate(frame, stream)?;
        let inputs = DrawInputs {
            programs: &self.programs,
            memory: &self.memory,
            stream,
        };
        self.pipeline.mode = mode;
        match mode {
            Mode::Draw => parallel::in_pool(|| self.pipeline.run(frame, inputs)),
            Mode::Count => self.pipeline.run(frame, inputs),
        }
        Ok(())
    }

    /// Makes `pixels` a screen's rows from the top, each from the left, as `0x00RRGGBB`.
    ///
    /// After a frame that drew nothing into [`RenderTarget::Right`], that eye sees the left's picture.
    pub fn read_screen(&self, target: RenderTarget, pixels: &mut Vec<u32>) {
        let shown = match target {
            RenderTarget::Right if !self.pipeline.is_drawn[target as usize] => RenderTarget::Left,
            _ => target,
        };
        let colours = &self.pipeline.vram.colours[shown as usize];
        vectorised!(self.pipeline.mark, simd => upright(simd, colours, shown, 8, pixels));
    }

    /// A screen's pixels as RGB bytes.
    pub fn screenshot(&self, target: RenderTarget) -> Screenshot {
        let [height, width] = target.viewport();
        let bytes = |pixel: u32| [16, 8, 0].map(|shift| (pixel >> shift) as u8);
        let mut pixels = Vec::new();
        self.read_screen(target, &mut pixels);
        Screenshot {
            width,
            height,
            rgb: pixels.into_iter().flat_map(bytes).collect(),
        }
    }

    /// The left eye's depths, in the order of its pixels. Where nothing was drawn they are 0xFFFFFF.
    pub fn left_depths(&self) -> Vec<u32> {
        let left = RenderTarget::Left;
        let (depths, mut out) = (&self.pipeline.vram.depths[left as usize], Vec::new());
        vectorised!(self.pipeline.mark, simd => upright(simd, depths, left, 0, &mut out));
        out
    }

    /// The last frame's fragments, before any test, for the left eye, the right eye and the bottom
    /// screen.
    pub fn fill(&self) -> [usize; 3] {
        self.pipeline.fill
    }

    /// What the last frame gave the GPU to do.
    pub fn work(&self) -> GpuWork {
        GpuWork {
            fragments: self.fill().iter().sum(),
            ..self.pipeline.work
        }
    }

    /// How much of the linear heap is in use.
    #[cfg(any(test, feature = "bench"))]
    pub fn linear_bytes(&self) -> usize {
        self.memory.used_bytes()
    }
}
