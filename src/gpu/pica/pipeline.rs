//! Carries out a checked frame's commands on all cores.
//!
//! Draws wait until their target is needed. Then each is shaded into triangles by one thread, and
//! each band of the target is filled by one thread, in the draws' order. Neither depends on which
//! thread it is, so the picture does not depend on how many there are.

use std::cell::RefCell;
use std::sync::atomic::{AtomicUsize, Ordering};

use fearless_simd::{Level, Simd};

use super::float::to_24_bits;
use super::fragment::{FragmentStage, FragmentState};
use super::merge::TargetBand;
use super::parallel::for_each_pair;
use super::shader::Uniforms;
use super::simd::vectorised;
use super::target::{STRIDE, Vram, as_texture};
use super::triangle::Triangles;
use super::validate::DrawInputs;
use super::vertex::VertexStage;
use super::work::VertexCache;
use crate::gpu::frame::limits::SHADER_UNIFORMS;
use crate::gpu::frame::{
    Command, Frame, Geometry, GeometryStage, Material, Program, RenderTarget, Sampled,
    TEXTURE_UNITS,
};
use crate::gpu::timing::GpuWork;

const CHECKED: &str = "the frame was checked";

thread_local! {
    static VERTEX_STAGE: RefCell<Box<VertexStage>> = RefCell::default();
    static FRAGMENT_STAGE: RefCell<Box<FragmentStage>> = RefCell::default();
}

/// Whether a frame's pixels are drawn, or only counted.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Draw,
    Count,
}

/// The GPU's registers, as the commands so far have set them.
#[derive(Clone)]
struct Registers {
    target: RenderTarget,
    depth_per_w: f32,
    program: Program,
    stage: GeometryStage,
    material: Option<&'static Material>,
    textures: [Option<Sampled>; TEXTURE_UNITS],
    uniforms: Uniforms,
}

/// The GPU, and what it has drawn.
pub struct Pipeline {
    /// The vector instructions to use.
    pub mark: Level,
    pub mode: Mode,
    /// The last frame's, but for its fragments, which are in `fill`.
    pub work: GpuWork,
    vertex_cache: VertexCache,
    pub vram: Vram,
    /// The last frame's fragments for each [`RenderTarget`].
    pub fill: [usize; RenderTarget::ALL.len()],
    /// Whether the last frame drew into each [`RenderTarget`].
    pub is_drawn: [bool; RenderTarget::ALL.len()],
    pending_draws: Vec<(Registers, Geometry)>,
    /// The triangles of each waiting draw. Spare lists are kept for their memory.
    triangles: Vec<Triangles>,
    /// A copy of the depth buffer for texture units to read while the bands borrow the buffer
    /// itself.
    depth_texture: Vec<u32>,
}

impl Pipeline {
    pub fn new() -> Self {
        let vram = Vram::new();
        Self {
            depth_texture: vram.depths[0].clone(),
            mark: Level::new(),
            mode: Mode::Draw,
            work: GpuWork::default(),
            vertex_cache: VertexCache::default(),
            vram,
            fill: Default::default(),
            is_drawn: Default::default(),
            pending_draws: Vec::new(),
            triangles: Vec::new(),
        }
    }

    pub fn run(&mut self, frame: &Frame, inputs: DrawInputs) {
        let mut registers = Registers {
            target: RenderTarget::Left,
            depth_per_w: 0.0,
            program: Program::Flat,
            stage: GeometryStage::Off,
            material: None,
            textures: [None; TEXTURE_UNITS],
            uniforms: [[0.0; 4]; SHADER_UNIFORMS],
        };
        self.is_drawn = Default::default();
        self.fill = Default::default();
        self.work = GpuWork {
            transfer_bytes: frame.cost().transfer_bytes,
            ..GpuWork::default()
        };
        frame.commands(|command| match command {
            Command::Clear(..) | Command::Downscale(_) | Command::Capture(..)
                if self.mode == Mode::Count => {}
            Command::Split => self.flush(inputs),
            Command::Clear(target, colour) => self.vram.clear(target, colour),
            Command::Downscale(eye) => self.vram.downscale(eye),
            Command::Capture(from, to) => self.vram.capture(from, to),
            Command::Target(target) => {
                self.flush(inputs);
                registers.target = target;
                self.is_drawn[target as usize] = true;
            }
            Command::DepthMap(depth_per_w) => registers.depth_per_w = to_24_bits(depth_per_w),
            // The pass-through shader is only counted: linking has proved that it changes nothing.
            Command::Program(program, stage) => {
                registers.stage = stage;
                registers.program = program;
                inputs.programs[program as usize]
                    .vertex
                    .load_constants(&mut registers.uniforms);
            }
            Command::Batch(batch) => {
                for draw in &frame.draws[batch.draws] {
                    let values = (batch.view.iter()).chain(&frame.uniforms[draw.uniforms.clone()]);
                    for (uniform, value) in registers.uniforms.iter_mut().zip(values) {
                        *uniform = value.map(to_24_bits);
                    }
                    registers.material = Some(draw.material);
                    registers.textures = draw.textures;
                    self.pending_draws.push((registers.clone(), draw.geometry));
                }
            }
        });
    }

    /// Carries out the waiting draws, which share a target.
    fn flush(&mut self, inputs: DrawInputs) {
        let Some(target) = self
            .pending_draws
            .first()
            .map(|(registers, _)| registers.target)
        else {
            return;
        };
        for (registers, geometry) in &self.pending_draws {
            let program = (
                &inputs.programs[registers.program as usize],
                registers.stage,
            );
            let indices = inputs.memory.indices(geometry).expect(CHECKED);
            self.work += self.vertex_cache.shader_work(program, geometry, indices);
        }
        let fragments = match self.mode {
            Mode::Draw => {
                self.shade_all(inputs);
                self.rasterise(target, inputs)
            }
            Mode::Count => self.count_fragments(inputs),
        };
        self.fill[target as usize] += fragments;
        self.pending_draws.clear();
    }

    /// It keeps to this thread, since those that count have many runs to share among the cores.
    fn count_fragments(&self, inputs: DrawInputs) -> usize {
        let mut triangles = Triangles::counting();
        let count = |(registers, geometry): &(Registers, Geometry)| {
            shade_on_this_thread(self.mark, registers, geometry, inputs, &mut triangles);
            triangles.counted_fragments
        };
        self.pending_draws.iter().filter_map(count).sum()
    }

    fn shade_all(&mut self, inputs: DrawInputs) {
        self.triangles.resize_with(
            self.triangles.len().max(self.pending_draws.len()),
            Triangles::default,
        );
        let (draws, lists) = (&mut self.pending_draws, &mut self.triangles);
        for_each_pair(draws, lists, |_, (registers, geometry), triangles| {
            shade_on_this_thread(self.mark, registers, geometry, inputs, triangles)
        });
    }

    fn rasterise(&mut self, target: RenderTarget, inputs: DrawInputs) -> usize {
        // A copy made now stays right: validation allows no depth write between the last split and
        // a draw that reads depth.
        let own_depth = target.eye().map(Sampled::Depth);
        let mut colour = std::mem::take(&mut self.vram.colours[target as usize]);
        let mut depth = std::mem::take(&mut self.vram.depths[target as usize]);
        let mut bound = self
            .pending_draws
            .iter()
            .flat_map(|(it, _)| it.textures)
            .flatten();
        if bound.any(|sampled| Some(sampled) == own_depth) {
            self.depth_texture.copy_from_slice(&depth);
        }
        let vram = &self.vram;
        let sampler = |sampled| match sampled {
            Sampled::Texture(id) => inputs.memory.texture(id).expect(CHECKED),
            Sampled::Depth(_) if Some(sampled) == own_depth => as_texture(&self.depth_texture),
            Sampled::Depth(eye) => as_texture(&vram.depths[eye.target() as usize]),
            Sampled::Half => vram.half.view(),
            Sampled::Capture(eye) => as_texture(&vram.captures[eye as usize]),
        };
        let fill_band = |stage: &mut FragmentStage, band: &mut TargetBand| {
            let mut fragments = 0;
            for ((registers, _), triangles) in self.pending_draws.iter().zip(&self.triangles) {
                if triangles.in_band(band.number).len() > 0 {
                    let textures = registers.textures.map(|bound| bound.map(sampler));
                    let state = FragmentState::new(
                        registers.material.expect(CHECKED),
                        registers.depth_per_w,
                        textures,
                    );
                    fragments += vectorised!(self.mark, simd => {
                        stage.draw(simd, triangles, &state, band)
                    });
                }
            }
            fragments
        };
        let fragments = AtomicUsize::new(0);
        for_each_pair(
            colour[..STRIDE * target.viewport()[1]].as_chunks_mut().0,
            depth.as_chunks_mut().0,
            |number, colour, depth| {
                let band = &mut TargetBand {
                    number,
                    colour,
                    depth,
                };
                let filled = FRAGMENT_STAGE.with_borrow_mut(|stage| fill_band(stage, band));
                fragments.fetch_add(filled, Ordering::Relaxed);
            },
        );
        self.vram.colours[target as usize] = colour;
        self.vram.depths[target as usize] = depth;
        fragments.into_inner()
    }
}

fn shade_on_this_thread(
    level: Level,
    registers: &Registers,
    geometry: &Geometry,
    inputs: DrawInputs,
    triangles: &mut Triangles,
) {
    VERTEX_STAGE.with_borrow_mut(|stage| {
        vectorised!(level, simd => {
            shade(simd, stage, registers, geometry, inputs, triangles)
        })
    });
}

/// Turns one draw into `triangles`.
#[inline(always)]
fn shade<S: Simd>(
    simd: S,
    stage: &mut VertexStage,
    registers: &Registers,
    geometry: &Geometry,
    inputs: DrawInputs,
    triangles: &mut Triangles,
) {
    let program = &inputs.programs[registers.program as usize];
    let vertices = inputs
        .memory
        .vertices(geometry, inputs.stream)
        .expect(CHECKED);
    let indices = inputs.memory.indices(geometry).expect(CHECKED);
    triangles.reset(
        registers.target.viewport(),
        registers.material.expect(CHECKED).cull,
    );
    match &program.geometry {
        Some(shader) => stage.draw_points(
            simd,
            program,
            shader,
            &registers.uniforms,
            vertices,
            triangles,
        ),
        None => stage.draw_indexed(
            simd,
            program,
            &registers.uniforms,
            vertices,
            indices,
            triangles,
        ),
    }
}
