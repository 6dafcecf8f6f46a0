//! The game with models of the console's GPU and DSP to run on.

use std::error::Error;

use crate::app::platform::{Event, Game, Report};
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

    pub fn tick(&mut self, events: &[Event]) -> Outcome {
        self.game.tick(events)?;
        self.samples = self.dsp.render(self.game.sound())?;
        Ok(())
    }

    /// Builds a frame of the game's present state, and draws it.
    pub fn draw(&mut self) -> Outcome {
        self.game.draw(&mut self.frame, &mut self.stream);
        let stream = bytemuck::cast_slice(&self.stream);
        Ok(self.pica.run(&self.frame, stream)?)
    }

    /// Like [`Self::draw`], but only checks the frame and counts its work.
    #[cfg(any(test, feature = "bench"))]
    pub fn count(&mut self) -> Outcome {
        self.game.draw(&mut self.frame, &mut self.stream);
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
