//! Makes the mixer's clips while the game and each scene load, and then each tick's sound for the
//! front end.

use super::scene_loader::SceneLoader;
use super::services::Services;
use crate::audio::{ClipSynthesizer, Mixer, SoundFrame, SoundtrackLoader};
use crate::base::assets::{Diagnostic, Storage};

pub struct SoundOutput {
    /// None once the clips that every scene shares are made.
    synthesizer: Option<Box<ClipSynthesizer>>,
    /// That of the latest scene.
    soundtrack: Option<SoundtrackLoader>,
    pub frame: SoundFrame,
    pub is_muted: bool,
}

impl SoundOutput {
    pub fn load(storage: &dyn Storage) -> Result<Self, Diagnostic> {
        Ok(Self {
            synthesizer: Some(Box::new(ClipSynthesizer::load(storage)?)),
            soundtrack: None,
            frame: SoundFrame::default(),
            is_muted: false,
        })
    }

    /// Makes a tick's worth of clips, and returns false if there were none to make. A scene with the
    /// same soundtrack as the last keeps it.
    pub fn load_step(
        &mut self,
        scene: &mut SceneLoader,
        services: &mut Services,
    ) -> Result<bool, Diagnostic> {
        if self.is_muted {
            return Ok(false);
        }
        if let Some(synthesizer) = &mut self.synthesizer {
            if let Some(clips) = synthesizer.tick(&mut self.frame) {
                self.synthesizer = None;
                services.mixer = Mixer::new(clips);
                services.apply_settings();
            }
            return Ok(true);
        }
        let current = self.soundtrack.as_ref().map(|loader| &loader.soundtrack);
        if let Some(wanted) = scene.take_soundtrack().filter(|it| Some(it) != current) {
            self.soundtrack = Some(SoundtrackLoader::new(wanted));
        }
        let Some(loader) = self.soundtrack.as_mut().filter(|it| !it.is_done()) else {
            return Ok(false);
        };
        loader.tick(&*services.storage, &mut services.mixer, &mut self.frame)?;
        Ok(true)
    }

    pub fn mix(&mut self, mixer: &mut Mixer) {
        if !self.is_muted {
            mixer.mix(&mut self.frame);
        }
    }

    /// The soundtrack of the latest scene.
    #[cfg(test)]
    pub fn soundtrack(&self) -> Option<&crate::audio::Soundtrack> {
        Some(&self.soundtrack.as_ref()?.soundtrack)
    }
}
