//! Carries out a checked frame's commands on all cores.
//!
//! Draws wait until their target is needed. Then each is shaded into triangles by one thread, and
//! each band of the target is filled by one thread, in the draws' order. Neither depends on which
//! thread it is, so the picture does not depend on how many there are.

use std::cell::RefCell;

use fearless_simd::Level;
use rayon::prelude::*;

use super::float::to_24_bits;
use super::fragment::{FragmentStage, FragmentState, TargetBand};
use super::shader::Uniforms;
use super::simd::vectorised;
use super::target::{STRIDE, Vram, as_texture};
use super::triangle::{BAND_ROWS, Triangles};
use super::validate::DrawInputs;
use super::vertex::VertexStage;
use crate::gpu::frame::limits::SHADER_UNIFORMS;
use crate::gpu::frame::{
    Command, Frame, Geometry, Material, Program, RenderTarget, Sampled, ScreenCounts, TEXTURE_UNITS,
};

const CHECKED: &str = "the frame was checked";

thread_local! {
    static VERTEX_STAGE: RefCell<Box<VertexStage>> = RefCell::default();
    static FRAGMENT_STAGE: RefCell<Box<FragmentStage>> = RefCell::default();
}

/// The GPU's registers, as the commands so far have set them.
#[derive(Clone)]
struct Registers {
    target: RenderTarget,
    depth_per_w: f32,
    program: Program,
    material: Option<&'static Material>,
    textures: [Option<Sampled>; TEXTURE_UNITS],
    uniforms: Uniforms,
}

/// The GPU, and what it has drawn.
pub struct Pipeline {
    /// The vector instructions to use.
    pub mark: Level,
    pub vram: Vram,
    /// The scene's depth when the left eye's screen was first drawn.
    pub left_depth: Vec<u32>,
    pub fill: ScreenCounts,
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
            left_depth: vram.depth.clone(),
            depth_texture: vram.depth.clone(),
            mark: Level::new(),
            vram,
            fill: ScreenCounts::default(),
            is_drawn: Default::default(),
            pending_draws: Vec::new(),
            triangles: Vec::new(),
        }
    }

    pub fn run(&mut self, frame: &Frame, inputs: DrawInputs) {
        let mut registers = Registers {
            target: RenderTarget::Scene,
            depth_per_w: 0.0,
            program: Program::Flat,
            material: None,
            textures: [None; TEXTURE_UNITS],
            uniforms: [[0.0; 4]; SHADER_UNIFORMS],
        };
        self.is_drawn = Default::default();
        self.fill = ScreenCounts::default();
        self.vram.select_scene(RenderTarget::Left);
        frame.commands(|command| match command {
            Command::SelectScene(eye) => {
                self.flush(inputs);
                self.vram.select_scene(eye);
                self.fill.select(eye);
            }
            Command::Split => self.flush(inputs),
            Command::Clear(target, colour) => self.vram.clear(target, colour),
            Command::Downscale => self.vram.downscale(),
            Command::Capture(from, to) => self.vram.capture(from, to),
            Command::Present(screen) => {
                self.vram.present(screen);
                self.fill.add(screen, 0);
            }
            Command::Target(target) => {
                self.flush(inputs);
                registers.target = target;
                let was_drawn = std::mem::replace(&mut self.is_drawn[target as usize], true);
                if target == RenderTarget::Left && !was_drawn {
                    self.left_depth.copy_from_slice(&self.vram.depth);
                }
            }
            Command::DepthMap(depth_per_w) => registers.depth_per_w = to_24_bits(depth_per_w),
            // The geometry stage is ignored: linking has proved that the pass-through shader
            // changes nothing.
            Command::Program(program, _) => {
                registers.program = program;
                inputs.programs[program as usize]
                    .vertex
                    .load_constants(&mut registers.uniforms);
            }
            Command::Material(material) => registers.material = Some(material),
            Command::Texture(unit, texture) => registers.textures[unit] = texture,
            Command::Uniforms(first, values) => {
                for (uniform, value) in registers.uniforms[first..].iter_mut().zip(values) {
                    *uniform = value.map(to_24_bits);
                }
            }
            Command::Draw(draw) => self.pending_draws.push((registers.clone(), draw.geometry)),
        });
        self.flush(inputs);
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
        self.triangles.resize_with(
            self.triangles.len().max(self.pending_draws.len()),
            Triangles::default,
        );
        let draws = self
            .pending_draws
            .par_iter()
            .zip(&mut self.triangles)
            .with_max_len(1);
        draws.for_each(|((registers, geometry), triangles)| {
            VERTEX_STAGE.with_borrow_mut(|stage| {
                vectorised!(self.mark, _simd => {
                    shade(stage, registers, geometry, inputs, triangles)
                })
            });
        });
        let fragments = self.rasterise(target, inputs);
        self.fill.add(target, fragments);
        self.pending_draws.clear();
    }

    fn rasterise(&mut self, target: RenderTarget, inputs: DrawInputs) -> usize {
        // A copy made now stays right: validation allows no depth write between the last split and
        // a draw that reads depth.
        if self
            .pending_draws
            .iter()
            .any(|(it, _)| it.textures.contains(&Some(Sampled::SceneDepth)))
        {
            self.depth_texture.copy_from_slice(&self.vram.depth);
        }
        let mut colour = std::mem::take(&mut self.vram.colours[target as usize]);
        let Vram {
            colours,
            depth,
            half,
            captures,
            ..
        } = &mut self.vram;
        let sampler = |sampled| match sampled {
            Sampled::Texture(id) => inputs.memory.texture(id).expect(CHECKED),
            Sampled::Scene => as_texture(&colours[RenderTarget::Scene as usize]),
            Sampled::SceneDepth => as_texture(&self.depth_texture),
            Sampled::HalfScene => half.view(),
            Sampled::Capture(eye) => as_texture(&captures[usize::from(eye == RenderTarget::Right)]),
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
        let fragments = colour[..STRIDE * target.viewport()[1]]
            .par_chunks_mut(STRIDE * BAND_ROWS)
            .zip(depth.par_chunks_mut(STRIDE * BAND_ROWS))
            .enumerate()
            .with_max_len(1)
            .map(|(number, (colour, depth))| {
                FRAGMENT_STAGE.with_borrow_mut(|stage| {
                    fill_band(
                        stage,
                        &mut TargetBand {
                            number,
                            colour,
                            depth,
                        },
                    )
                })
            })
            .sum();
        self.vram.colours[target as usize] = colour;
        fragments
    }
}

/// Turns one draw into `triangles`.
#[inline(always)]
fn shade(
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
        Some(shader) => {
            stage.draw_points(program, shader, &registers.uniforms, vertices, triangles)
        }
        None => stage.draw_indexed(program, &registers.uniforms, vertices, indices, triangles),
    }
}
