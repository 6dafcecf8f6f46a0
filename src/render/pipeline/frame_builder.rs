//! Fills a frame, and the vertex stream that the front end lends with it.

use std::ops::Range;

use bytemuck::Pod;

use super::depth::DEPTH_PER_M;
use super::quad_cache::CACHE_BYTES;
use super::{Detail, GOAL_FILL_SCREENS};
use crate::gpu::frame::{
    Draw, Frame, FrameStep, Geometry, Material, Pass, Program, RenderTarget, Sampled, TEXTURE_UNITS,
};

/// The shaders, material and textures of a draw.
#[derive(Clone, Copy, Debug)]
pub struct DrawState(
    pub Program,
    pub &'static Material,
    pub [Option<Sampled>; TEXTURE_UNITS],
);

/// Builds one frame. Draws are recorded first; passes then refer to ranges of them.
pub struct FrameBuilder<'a> {
    pub(super) frame: &'a mut Frame,
    /// The buffer for this frame's changing vertices. It is in words, so that any vertex is
    /// aligned.
    pub(super) stream: &'a mut [u32],
    /// A bit for each slot of the quad cache that no draw reads yet.
    pub(super) unused_slots: u32,
    triangle_count: usize,
    spare_fill: f32,
    /// How much optional detail to draw.
    pub detail: Detail,
}

impl<'a> FrameBuilder<'a> {
    /// Clears `frame` and starts filling it.
    pub fn new(frame: &'a mut Frame, stream: &'a mut [u32]) -> Self {
        frame.clear();
        Self {
            frame,
            stream,
            unused_slots: 0,
            triangle_count: 0,
            spare_fill: GOAL_FILL_SCREENS,
            detail: Detail::FULL,
        }
    }

    /// Like [`new`](Self::new), with a quad cache at the start of the stream. The stream must be
    /// zeroed, or as an earlier such frame left it.
    pub fn with_quad_cache(frame: &'a mut Frame, stream: &'a mut [u32]) -> Self {
        let mut builder = Self::new(frame, stream);
        builder.frame.stream_bytes = CACHE_BYTES;
        builder.frame.stream_kept_bytes = CACHE_BYTES;
        builder.unused_slots = u32::MAX;
        builder
    }

    /// Records a draw. It shows only once a pass refers to it.
    #[inline(never)]
    pub fn draw(
        &mut self,
        DrawState(program, material, textures): DrawState,
        uniforms: &[[f32; 4]],
        geometry: Geometry,
    ) {
        let uniforms = self.uniforms(&[uniforms]);
        let draw = Draw {
            program,
            material,
            textures,
            uniforms,
            geometry,
        };
        self.triangle_count += draw.triangles();
        self.frame.draws.push(draw);
    }

    /// Returns the range of draws that `list` records.
    pub fn record(&mut self, list: impl FnOnce(&mut Self)) -> Range<usize> {
        let first = self.frame.draws.len();
        list(self);
        first..self.frame.draws.len()
    }

    pub fn draw_count(&self) -> usize {
        self.frame.draws.len()
    }

    /// The triangles of all the draws so far.
    pub fn triangle_count(&self) -> usize {
        self.triangle_count
    }

    /// Notes that about so many screens of each eye are filled.
    pub fn spend_fill(&mut self, screens: f32) {
        self.spare_fill -= screens;
    }

    /// The screens that are left of the goal for fill.
    pub fn spare_fill(&self) -> f32 {
        self.spare_fill
    }

    /// Adds a pass, unless `draws` is empty. Its uniforms are the given lists, joined.
    #[inline(never)]
    pub fn pass(&mut self, target: RenderTarget, uniforms: &[&[[f32; 4]]], draws: Range<usize>) {
        if !draws.is_empty() {
            let uniforms = self.uniforms(uniforms);
            self.step(FrameStep::Pass(Pass {
                target,
                depth_per_w: DEPTH_PER_M,
                uniforms,
                draws,
            }));
        }
    }

    /// Adds the touch screen's pass ahead of all others, where it needs no pass-through shader.
    pub fn bottom_pass(&mut self, uniforms: &[&[[f32; 4]]], draws: Range<usize>) {
        let first = (self.frame.steps.iter()).position(|step| matches!(step, FrameStep::Pass(_)));
        let count = self.frame.steps.len();
        self.pass(RenderTarget::Bottom, uniforms, draws);
        if let Some(first) = first.filter(|_| self.frame.steps.len() > count) {
            self.frame.steps[first..].rotate_right(1);
        }
    }

    /// The first of some draws that has a geometry shader.
    pub fn first_geometry_shader(&self, mut draws: Range<usize>) -> Option<usize> {
        draws.find(|&draw| self.frame.draws[draw].program.geometry_inputs() > 0)
    }

    pub fn step(&mut self, step: FrameStep) {
        self.frame.steps.push(step);
    }

    /// The unused part of the vertex stream. Write vertices there, then
    /// [commit](Self::commit_vertices) them.
    pub fn free_vertices<T: Pod>(&mut self) -> &mut [T] {
        let free = &mut self.stream[self.frame.stream_bytes / 4..];
        let words = size_of::<T>() / 4;
        let usable = free.len() / words * words;
        bytemuck::cast_slice_mut(&mut free[..usable])
    }

    /// One of the [`free_vertices`](Self::free_vertices), if there are enough.
    #[inline(always)]
    pub fn free_vertex<T: Pod>(&mut self, index: usize) -> Option<&mut T> {
        let words = size_of::<T>() / 4;
        let first = self.frame.stream_bytes / 4 + index * words;
        let free = self.stream.get_mut(first..)?.get_mut(..words)?;
        bytemuck::cast_slice_mut(free).first_mut()
    }

    /// Takes the first of the [`free_vertices`](Self::free_vertices) as geometry with no indices.
    pub fn commit_vertices<T: Pod>(&mut self, vertex_count: usize) -> Geometry {
        let offset = self.frame.stream_bytes;
        let stride = size_of::<T>();
        self.frame.stream_bytes += vertex_count * stride;
        Geometry {
            buffer: None,
            offset,
            stride,
            vertex_count,
            indices: None,
        }
    }

    fn uniforms(&mut self, lists: &[&[[f32; 4]]]) -> Range<usize> {
        let first = self.frame.uniforms.len();
        lists
            .iter()
            .for_each(|list| self.frame.uniforms.extend_from_slice(list));
        first..self.frame.uniforms.len()
    }
}
