//! Carries out the game's frames with citro3d.
//!
//! This goes through `citro3d-sys`. The safe crate has no depth map, viewport, blending or transfers,
//! and its `Frame` flushes the whole linear heap each time that it is dropped.

mod draws;
mod material;
mod memory;
mod pacing;
mod programs;
mod targets;

use citro3d::Instance;
use citro3d_sys as c3d;
use ctru::prelude::Gfx;
use ctru::services::gfx::TopScreen3D;
use halocline::platform::frame::limits::COMMAND_BUFFER_BYTES;
use halocline::platform::frame::{Command, Draw, Frame, RenderTarget, STREAM_BYTES, Sampled};
use halocline::platform::{FrameTiming, MemoryPeaks};

use crate::Outcome;
use crate::system::{self, Stopwatch};
use draws::DrawWriter;
use memory::{GpuMemory, Linear};
use pacing::Pacer;
use programs::Programs;
use targets::Targets;

/// `GX_CMDLIST_FLUSH`, which flushes just the command list. Without it, citro3d flushes the whole linear heap.
const FLUSH_LIST: u8 = 1 << 1;

/// The GPU, and all that it reads.
pub struct Gpu<'gfx> {
    /// First, because dropping it waits for the GPU, which may still be reading all the rest.
    _instance: Instance,
    programs: Programs,
    targets: Targets,
    memory: GpuMemory,
    /// The game fills the first while the GPU reads the second.
    streams: [Linear<u32>; 2],
    draws: DrawWriter,
    /// The combiner's stages that the last material set. The rest pass on what they are given.
    stages_set: usize,
    pacer: Pacer,
    /// The most of VRAM and of the linear heap that has been in use.
    peak_bytes: [usize; 2],
    /// Whether the frame in hand has drawn the right eye.
    is_stereo: bool,
    _top_screen: TopScreen3D<'gfx>,
}

impl<'gfx> Gpu<'gfx> {
    pub fn new(gfx: &'gfx Gfx) -> Outcome<Self> {
        let instance = Instance::with_cmdbuf_size(COMMAND_BUFFER_BYTES)
            .map_err(|error| format!("citro3d did not start: {error:?}"))?;
        let stream = || memory::linear(&vec![0; STREAM_BYTES / 4]);
        Ok(Self {
            programs: Programs::new()?,
            targets: Targets::new(&instance)?,
            memory: GpuMemory::new()?,
            streams: [stream()?, stream()?],
            draws: DrawWriter::new(),
            stages_set: 0,
            pacer: Pacer::new(),
            peak_bytes: [0; 2],
            is_stereo: false,
            _top_screen: TopScreen3D::from(&gfx.top_screen),
            _instance: instance,
        })
    }

    /// The vertex stream buffer for the next frame to fill.
    pub fn stream(&mut self) -> &mut [u32] {
        &mut self.streams[0]
    }

    /// The most of each memory that has been in use.
    pub fn peaks(&self) -> MemoryPeaks {
        MemoryPeaks {
            vram_bytes: self.peak_bytes[0],
            linear_bytes: self.peak_bytes[1],
            heap_bytes: system::heap_peak_bytes(),
        }
    }

    /// How much of the command buffer the last frame filled.
    pub fn command_bytes(&self) -> usize {
        // SAFETY: citro3d is running, and this reads a number.
        (unsafe { c3d::C3D_GetCmdBufUsage() } * COMMAND_BUFFER_BYTES as f32) as usize
    }

    /// Writes a frame's commands as soon as the GPU has finished the last frame, starts the GPU
    /// when the screen is ready, and returns while it draws. Records the time taken in `timing`,
    /// without the waits.
    pub fn submit(&mut self, frame: &Frame, timing: &mut FrameTiming) -> Outcome {
        let mut stopwatch = Stopwatch::start();
        system::flush(&self.streams[0][..frame.stream_bytes / 4]);
        timing.submit_ms = stopwatch.lap_ms();
        // SAFETY: citro3d is running, on this thread, and no frame is open.
        timing.gpu_ms = unsafe {
            c3d::C3D_FrameBegin(0);
            c3d::C3D_GetDrawingTime()
        };
        let mut stopwatch = Stopwatch::start();
        // The GPU is idle now, so what is retired can be freed.
        let uploaded = frame
            .uploads
            .iter()
            .try_for_each(|upload| self.memory.apply(upload));
        if uploaded.is_ok() {
            self.draws.mark_out_of_sync();
            self.targets.select_scene(RenderTarget::Left);
            self.is_stereo = false;
            frame.commands(|command| self.execute(command));
        }
        if !frame.uploads.is_empty() {
            let used = system::vram_and_linear_bytes();
            self.peak_bytes = [0, 1].map(|memory| self.peak_bytes[memory].max(used[memory]));
        }
        timing.submit_ms += stopwatch.lap_ms();
        timing.refreshes = self.pacer.wait();
        let mut stopwatch = Stopwatch::start();
        // SAFETY: this closes the frame opened above. Until now its work has only been queued.
        // The screen's mode is read when the frame is shown, and the last one has been.
        unsafe {
            ctru_sys::gfxSet3D(self.is_stereo);
            c3d::C3D_FrameEnd(FLUSH_LIST);
        }
        timing.submit_ms += stopwatch.lap_ms();
        self.streams.swap(0, 1);
        uploaded
    }

    /// Waits until the last frame has been drawn and is on the screen.
    pub fn wait_for_last_frame(&mut self) {
        for _ in 0..3 {
            // SAFETY: citro3d is running, and its count of refreshes with it.
            unsafe { c3d::C3D_FrameSync() };
        }
    }

    fn execute(&mut self, command: Command) {
        if !matches!(command, Command::Uniforms(..) | Command::Draw(_)) {
            self.draws.mark_out_of_sync();
        }
        match command {
            // SAFETY: a frame is open.
            Command::Split => unsafe { c3d::C3D_FrameSplit(FLUSH_LIST) },
            Command::Clear(target, colour) => self.targets.clear(target, colour),
            Command::Downscale => self.targets.downscale(),
            Command::Present(screen) => self.targets.present(screen),
            Command::Capture(from, to) => self.targets.capture(from, to),
            Command::SelectScene(eye) => self.targets.select_scene(eye),
            Command::Target(target) => {
                self.is_stereo |= target == RenderTarget::Right;
                self.targets.draw_on(target);
            }
            // SAFETY: this only stores numbers. `false` selects the W buffer, which is linear.
            Command::DepthMap(depth_per_w) => unsafe { c3d::C3D_DepthMap(false, 0.0, depth_per_w) },
            Command::Program(program, stage) => {
                self.programs.bind(program, stage);
                self.draws.stage = stage;
            }
            Command::Material(wanted) => material::set(wanted, &mut self.stages_set),
            Command::Texture(unit, sampled) => self.bind(unit, sampled),
            Command::Uniforms(first, vectors) => self.draws.set_uniforms(first, vectors),
            Command::Draw(draw) => self.draw(draw),
        }
    }

    fn bind(&mut self, unit: usize, sampled: Option<Sampled>) {
        let texture = match sampled {
            // citro3d dereferences a null texture, so a unit is unbound by binding a small
            // placeholder.
            None => self.memory.placeholder(),
            Some(Sampled::Texture(id)) => self.memory.texture(id),
            Some(Sampled::Scene) => self.targets.scene().colour.as_raw(),
            Some(Sampled::SceneDepth) => self.targets.scene().depth.as_raw(),
            Some(Sampled::HalfScene) => self.targets.half.as_raw(),
            Some(Sampled::Capture(eye)) => self.targets.captured(eye).as_raw(),
        };
        // SAFETY: the texture is boxed, and lives until a later frame, which binds every unit anew.
        unsafe { c3d::C3D_TexBind(unit as i32, texture) };
    }

    fn draw(&mut self, draw: &Draw) {
        let geometry = &draw.geometry;
        let buffer = geometry
            .buffer
            .map_or(bytemuck::cast_slice(&self.streams[0]), |id| {
                self.memory.buffer(id)
            });
        let vertices = &buffer[geometry.offset..][..geometry.vertex_count * geometry.stride];
        let indices = (geometry.indices)
            .map(|it| &self.memory.buffer(it.buffer)[it.first * 2..][..it.count * 2]);
        // SAFETY: the vertices and indices are in the linear heap and within their buffers, as the
        // slicing checks. Neither is written or freed until the GPU has finished this frame.
        unsafe { (self.draws).draw(draw.program, (vertices, geometry.stride), indices) };
    }
}
