//! The thread that runs the software GPU and shows what it drew, however long that takes.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use winit::window::Window;

use crate::app::platform::{FrameTiming, Game};
use crate::desktop::Outcome;
use crate::frontend::WindowLayout;
use crate::frontend::compositor::{BORDER_COLOUR, Compositor};
use crate::gpu::frame::{Frame, STREAM_BYTES};
use crate::gpu::pica::Pica;

/// The window's pixel buffer.
pub type PixelSurface = softbuffer::Surface<Arc<Window>, Arc<Window>>;

/// A frame and its vertex stream buffer. There is only one, which goes to the render thread and
/// back, so frames never queue up and no upload is lost.
pub struct FramePacket {
    frame: Frame,
    stream: Vec<u32>,
    /// How long the thread took to draw it, and to show the frame before.
    took: Duration,
}

/// The game thread's handle to the render thread.
pub struct RenderThread {
    idle: Option<Box<FramePacket>>,
    /// The timing of the ticks since the last frame.
    timing: FrameTiming,
    packets: Sender<(Box<FramePacket>, WindowLayout)>,
    thread: JoinHandle<(Pica, Result<(), String>)>,
}

impl RenderThread {
    /// Starts the thread, which hands each packet to `on_drawn` once it has drawn it.
    pub fn start(
        mut pica: Pica,
        surface: PixelSurface,
        on_drawn: impl Fn(Box<FramePacket>) + Send + 'static,
    ) -> Self {
        let (sketches, inbox) = mpsc::channel::<(Box<FramePacket>, WindowLayout)>();
        let thread = thread::spawn(move || {
            let mut window = WindowSurface {
                surface,
                compositor: Compositor::default(),
                shown: None,
            };
            let mut showing = Duration::ZERO;
            let outcome: Outcome = inbox.iter().try_for_each(|(mut packet, layout)| {
                let start = Instant::now();
                pica.run(&packet.frame, bytemuck::cast_slice(&packet.stream))?;
                let drawing = start.elapsed();
                packet.took = drawing + showing;
                // The next frame is made while this one is scaled.
                on_drawn(packet);
                window.present(&pica, layout)?;
                showing = start.elapsed() - drawing;
                Ok(())
            });
            (pica, outcome.map_err(|error| error.to_string()))
        });
        let packet = FramePacket {
            frame: Frame::default(),
            stream: vec![0; STREAM_BYTES / 4],
            took: Duration::ZERO,
        };
        Self {
            idle: Some(Box::new(packet)),
            timing: FrameTiming::default(),
            packets: sketches,
            thread,
        }
    }

    /// Records a tick that began at `start` and has just ended. Each tick stands for one refresh.
    pub fn record_tick(&mut self, start: Instant) {
        self.timing.add_tick(ms(start.elapsed()));
    }

    /// Builds a frame and sends it to be drawn. Returns false, and does nothing, while the last is
    /// still being drawn.
    pub fn submit(&mut self, game: &mut Game, layout: WindowLayout) -> bool {
        self.idle.take().is_some_and(|mut packet| {
            let start = Instant::now();
            game.draw(&mut packet.frame, &mut packet.stream);
            game.record_timing(&FrameTiming {
                build_ms: ms(start.elapsed()),
                gpu_ms: ms(packet.took),
                ..std::mem::take(&mut self.timing)
            });
            self.packets.send((packet, layout)).is_ok()
        })
    }

    /// Takes back the packet that the render thread has finished with.
    pub fn recycle(&mut self, packet: Box<FramePacket>) {
        self.idle = Some(packet);
    }

    /// Whether the thread has ended early. [`Self::stop`] says why.
    pub fn has_failed(&self) -> bool {
        self.thread.is_finished()
    }

    /// Waits for the frame in progress, and moves the GPU, with all its uploads, back to `home`.
    pub fn stop(self, home: &mut Pica) -> Outcome {
        drop(self.packets);
        let (pica, outcome) = self.thread.join().or(Err("the picture failed"))?;
        *home = pica;
        Ok(outcome?)
    }
}

fn ms(span: Duration) -> f32 {
    span.as_secs_f32() * 1000.0
}

/// Shows frames in the window.
struct WindowSurface {
    surface: PixelSurface,
    compositor: Compositor,
    /// The layout of the last frame, and how many in a row have had it.
    shown: Option<(WindowLayout, u8)>,
}

impl WindowSurface {
    fn present(&mut self, pica: &Pica, layout: WindowLayout) -> Outcome {
        let [Some(width), Some(height)] = layout.window.map(NonZeroU32::new) else {
            return Ok(());
        };
        self.surface.resize(width, height)?;
        let mut pixels = self.surface.buffer_mut()?;
        let alike = self.shown.filter(|&(last, _)| last == layout);
        let frames = alike.map_or(0, |(_, frames)| frames);
        // A full screen is mostly border, which a buffer that was last used with this layout still
        // has.
        if !(1..=frames).contains(&pixels.age()) {
            pixels.fill(BORDER_COLOUR);
        }
        self.shown = Some((layout, frames.saturating_add(1)));
        self.compositor.draw(pica, &layout, &mut pixels);
        Ok(pixels.present()?)
    }
}
