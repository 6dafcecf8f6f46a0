//! The game with models of the console's GPU and DSP to run on.

use std::error::Error;

use crate::app::platform::{Event, EventKind, FULL, Game, Report};
use crate::app::report::GpuReport;
use crate::audio::{SoundRenderer, TickSamples};
use crate::gpu::frame::{Frame, STREAM_BYTES};
use crate::gpu::pica::Pica;
use crate::render::TOP_SIZE;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

pub struct SoftwareConsole {
    pub game: Game,
    /// The GPU, whose screens hold the last frame drawn.
    pub pica: Pica,
    /// The last frame drawn.
    pub frame: Frame,
    /// The last tick's sound. A tick of loading has none, and neither has a muted game.
    pub samples: Option<TickSamples>,
    dsp: SoundRenderer,
    stream: Vec<u32>,
}

impl SoftwareConsole {
    pub fn new(game: Game) -> Outcome<Self> {
        Ok(Self {
            game,
            pica: Pica::new()?,
            frame: Frame::default(),
            samples: None,
            dsp: SoundRenderer::default(),
            stream: vec![0; STREAM_BYTES / 4],
        })
    }

    /// Plays the first tick of a `run`. That has no 3D slider, so it is at the top unless a setting or
    /// a script moves it.
    pub fn start_run(&mut self) -> Outcome {
        self.tick(&[Event {
            moment: 0,
            kind: EventKind::Slider(FULL),
        }])
    }

    /// Plays a later tick of a `run`, and draws it if the run draws them all.
    pub fn step_run(&mut self) -> Outcome {
        self.tick(&[])?;
        if self.game.options().draw_all {
            self.draw()?;
        }
        Ok(())
    }

    /// Draws the last frame of a `run`, unless its step has.
    pub fn end_run(&mut self) -> Outcome {
        if !self.game.options().draw_all {
            self.draw()?;
        }
        Ok(())
    }

    pub fn tick(&mut self, events: &[Event]) -> Outcome {
        self.game.tick(events)?;
        self.samples = self.dsp.render(self.game.sound())?;
        Ok(())
    }

    /// Builds a frame of the game's present state, and draws it.
    pub fn draw(&mut self) -> Outcome {
        self.build_frame();
        self.run_frame()
    }

    /// The game's half of [`Self::draw`].
    pub fn build_frame(&mut self) {
        self.game.draw(&mut self.frame, &mut self.stream);
    }

    /// The GPU's half, which must follow.
    pub fn run_frame(&mut self) -> Outcome {
        let stream = bytemuck::cast_slice(&self.stream);
        Ok(self.pica.run(&self.frame, stream)?)
    }

    /// Like [`Self::draw`], but only checks the frame and counts its work.
    #[cfg(any(test, feature = "bench"))]
    pub fn count(&mut self) -> Outcome {
        self.build_frame();
        let stream = bytemuck::cast_slice(&self.stream);
        Ok(self.pica.count(&self.frame, stream)?)
    }

    /// The last frame's fill for the costlier eye, in screens.
    pub fn fill_screens(&self) -> f32 {
        let [left, right, _] = self.pica.fill();
        left.max(right) as f32 / TOP_SIZE.element_product()
    }

    /// The report on the run so far, with the GPU's work in the last frame. There is none while loading.
    pub fn report(&self) -> Option<Report> {
        let mut report = self.game.report(&self.frame.cost())?;
        report.frame.gpu = Some(GpuReport::new(self.fill_screens(), &self.pica.work()));
        Some(report)
    }
}
