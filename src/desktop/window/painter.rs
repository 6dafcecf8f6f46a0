//! The thread that runs the software GPU and shows what it drew, however long that takes.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use winit::window::Window;

use super::layout::Layout;
use super::picture::{Picture, SURROUND};
use super::ticker::Signal;
use crate::desktop::Outcome;
use crate::desktop::pica::Pica;
use crate::shell::frame::{Frame, STREAM_BYTES};
use crate::shell::{Game, Timing};

/// The window's pixels.
pub type Surface = softbuffer::Surface<Arc<Window>, Arc<Window>>;

/// A frame with its buffer. There is only one, which goes to the thread and back, so frames never
/// queue up and none of their uploads is lost.
pub struct Sketch {
    frame: Frame,
    stream: Vec<u32>,
    /// How long the thread took to draw it, and to show the frame before.
    took: Duration,
}

/// The ticker's end of the thread.
pub struct Painter {
    idle: Option<Box<Sketch>>,
    /// The ticks since the last frame.
    timing: Timing,
    sketches: Sender<(Box<Sketch>, Layout)>,
    thread: JoinHandle<(Pica, Result<(), String>)>,
}

impl Painter {
    /// Starts the thread, which answers each frame with [`Signal::Painted`].
    pub fn start(mut pica: Pica, surface: Surface, ticker: Sender<Signal>) -> Self {
        let (sketches, inbox) = mpsc::channel::<(Box<Sketch>, Layout)>();
        let thread = thread::spawn(move || {
            let mut glass = Glass {
                surface,
                picture: Picture::default(),
                shown: None,
            };
            let mut showing = Duration::ZERO;
            let outcome: Outcome = inbox.iter().try_for_each(|(mut sketch, layout)| {
                let start = Instant::now();
                pica.run(&sketch.frame, bytemuck::cast_slice(&sketch.stream))?;
                let drawing = start.elapsed();
                sketch.took = drawing + showing;
                // The next frame is made while this one is scaled.
                let _ = ticker.send(Signal::Painted(sketch));
                glass.show(&pica, layout)?;
                showing = start.elapsed() - drawing;
                Ok(())
            });
            (pica, outcome.map_err(|error| error.to_string()))
        });
        let sketch = Sketch {
            frame: Frame::default(),
            stream: vec![0; STREAM_BYTES / 4],
            took: Duration::ZERO,
        };
        Self {
            idle: Some(Box::new(sketch)),
            timing: Timing::default(),
            sketches,
            thread,
        }
    }

    /// Notes a tick that started then, and has just ended. Each stands for one refresh.
    pub fn note_tick(&mut self, start: Instant) {
        let timing = &mut self.timing;
        timing.catch_up_ms += std::mem::replace(&mut timing.tick_ms, ms(start.elapsed()));
        timing.refreshes = timing.refreshes.saturating_add(1);
    }

    /// Has the game painted as it stands, and says so, unless the last frame is still being drawn.
    pub fn paint(&mut self, game: &mut Game, layout: Layout) -> bool {
        self.idle.take().is_some_and(|mut sketch| {
            let start = Instant::now();
            game.draw(&mut sketch.frame, &mut sketch.stream);
            game.measure(&Timing {
                build_ms: ms(start.elapsed()),
                gpu_ms: ms(sketch.took),
                ..std::mem::take(&mut self.timing)
            });
            self.sketches.send((sketch, layout)).is_ok()
        })
    }

    /// Takes back what [`Signal::Painted`] brought.
    pub fn take_back(&mut self, sketch: Box<Sketch>) {
        self.idle = Some(sketch);
    }

    /// Whether the thread has ended early. [`Self::stop`] says why.
    pub fn has_failed(&self) -> bool {
        self.thread.is_finished()
    }

    /// Waits for the frame in hand, and puts the GPU, with all that was uploaded to it, in `home`.
    pub fn stop(self, home: &mut Pica) -> Outcome {
        drop(self.sketches);
        let (pica, outcome) = self.thread.join().or(Err("the picture failed"))?;
        *home = pica;
        Ok(outcome?)
    }
}

fn ms(span: Duration) -> f32 {
    span.as_secs_f32() * 1000.0
}

/// The window, as the thread sees it.
struct Glass {
    surface: Surface,
    picture: Picture,
    /// The layout of the last frame, and how many in a row have had it.
    shown: Option<(Layout, u8)>,
}

impl Glass {
    fn show(&mut self, pica: &Pica, layout: Layout) -> Outcome {
        let [Some(width), Some(height)] = layout.window.map(NonZeroU32::new) else {
            return Ok(());
        };
        self.surface.resize(width, height)?;
        let mut pixels = self.surface.buffer_mut()?;
        let alike = self.shown.filter(|&(last, _)| last == layout);
        let frames = alike.map_or(0, |(_, frames)| frames);
        // A full screen is mostly surround, which a buffer last used with this layout still has.
        if !(1..=frames).contains(&pixels.age()) {
            pixels.fill(SURROUND);
        }
        self.shown = Some((layout, frames.saturating_add(1)));
        self.picture.draw(pica, &layout, &mut pixels);
        Ok(pixels.present()?)
    }
}
