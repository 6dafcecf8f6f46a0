//! Makes the mixer's clips at the start, and then mixes each tick's samples for the front end.

use super::services::Services;
use crate::audio::{ClipSynthesizer, Mixer, SAMPLES_PER_TICK};
use crate::base::assets::{Diagnostic, Storage};

pub struct SoundOutput {
    /// None once the clips are made.
    synthesizer: Option<ClipSynthesizer>,
    samples: Box<[[i16; 2]; SAMPLES_PER_TICK]>,
    is_muted: bool,
}

impl SoundOutput {
    pub fn load(storage: &dyn Storage) -> Result<Self, Diagnostic> {
        Ok(Self {
            synthesizer: Some(ClipSynthesizer::load(storage)?),
            samples: Box::new([[0; 2]; SAMPLES_PER_TICK]),
            is_muted: false,
        })
    }

    pub fn is_loading(&self) -> bool {
        self.synthesizer.is_some()
    }

    /// Makes a tick's worth of clips. After the last, the services get a mixer that has them.
    pub fn load_step(&mut self, services: &mut Services) {
        if let Some(clips) = self.synthesizer.as_mut().and_then(ClipSynthesizer::tick) {
            self.synthesizer = None;
            services.mixer = Mixer::new(clips);
            services.apply_settings();
        }
    }

    pub fn mix(&mut self, mixer: &mut Mixer) {
        if !self.is_muted {
            mixer.mix(&mut self.samples);
        }
    }

    /// Makes this tick's samples silent.
    pub fn silence(&mut self) {
        self.samples.fill([0; 2]);
    }

    pub fn mute(&mut self) {
        self.is_muted = true;
        self.silence();
    }

    pub fn samples(&self) -> &[[i16; 2]; SAMPLES_PER_TICK] {
        &self.samples
    }
}
