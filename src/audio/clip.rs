//! Synthesizes the clips that `romfs/sounds.toml`, tunes and ambiences describe, and remembers what is in
//! each once its samples have gone to the DSP. `docs/making/` has the formats.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::ambience::{AmbienceDef, AmbiencePlayer, AmbientSound};
use super::channel_pool::VoiceRequest;
use super::fixed_point::ClipRate;
use super::frame::{Biquad, ClipId, SoundFrame};
use super::key_zone::Note;
use super::layer::SoundLayer;
use super::rendered_sound::{RenderedSound, cost_samples, render};
use super::sound::Drum;
use super::tone::TONES;
use super::voice::muffling;
use super::{MusicScore, Sound};
use crate::base::assets::{
    Diagnostic, FormatVersion, Storage, TextFile, parse_toml, read_romfs_text,
};
use crate::base::maths::Rng;
use crate::sim::Tune;

/// A tick of loading stops once its layers have taken this many samples.
const SAMPLES_MADE_PER_TICK: usize = 300_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SoundsDef {
    #[serde(rename = "version")]
    _version: Option<FormatVersion>,
    #[serde(default)]
    sounds: BTreeMap<Sound, Vec<SoundLayer>>,
    #[serde(default)]
    drums: BTreeMap<Drum, Vec<SoundLayer>>,
}

/// The clip of a sound or a drum. It is never empty.
#[derive(Clone, Debug)]
pub(super) struct Clip {
    pub id: ClipId,
    pub samples: u32,
    pub rate: ClipRate,
    /// Its filter, when it comes from close by.
    pub filter: Biquad,
    /// The peak of each tick of it, and of the whole, in 128ths of full scale.
    peaks: Box<[u8]>,
    peak: u8,
}

impl Clip {
    pub fn ticks(&self) -> u32 {
        self.peaks.len() as u32
    }

    /// Its peak, as a share of full scale.
    pub fn peak(&self) -> f32 {
        f32::from(self.peak) / 128.0
    }

    /// The peak that can be heard in a tick of playing it. A clip starts part of a tick late.
    pub fn peak_at(&self, age_ticks: u32) -> f32 {
        let at = |tick: u32| self.peaks.get(tick as usize).copied().unwrap_or(0);
        f32::from(at(age_ticks).max(at(age_ticks.wrapping_sub(1)))) / 128.0
    }
}

/// A score, and the clip of the first of its zones. Those of the others follow it.
#[derive(Clone, Debug)]
pub(super) struct SampledTune {
    /// The name that it is asked for by.
    pub name: Tune,
    pub score: MusicScore,
    first_clip: ClipId,
}

impl SampledTune {
    #[inline(never)]
    pub fn request(&self, note: Note) -> VoiceRequest {
        let instrument = usize::from(note.instrument);
        let zone = self.score.zone_of_key[instrument][usize::from(note.key)];
        let clip = ClipId(self.first_clip.0 + u16::from(zone));
        self.score.zones[usize::from(zone)].request(&self.score.instruments[instrument], clip, note)
    }
}

/// Every sound and drum, and the scene's tunes.
#[derive(Clone, Debug)]
pub struct Clips {
    /// Each in the order of declaration.
    pub(super) sounds: Vec<Option<Clip>>,
    drums: Vec<Option<Clip>>,
    pub(super) tunes: Vec<SampledTune>,
    /// The samples that have not yet gone to the DSP.
    pub(super) uploads: Vec<Vec<i16>>,
    next_id: ClipId,
    /// The clips from this one on are the scene's.
    first_of_scene: ClipId,
}

/// The morse tones alone.
impl Default for Clips {
    fn default() -> Self {
        Self {
            sounds: Vec::new(),
            drums: Vec::new(),
            tunes: Vec::new(),
            uploads: TONES.iter().map(|tone| tone.synthesize()).collect(),
            next_id: ClipId(TONES.len() as u16),
            first_of_scene: ClipId(TONES.len() as u16),
        }
    }
}

impl Clips {
    /// Synthesizes every sound and drum in one call.
    #[cfg(any(test, feature = "bench"))]
    pub fn load(storage: &dyn Storage) -> Result<Self, Diagnostic> {
        ClipSynthesizer::load(storage).map(ClipSynthesizer::finish)
    }

    /// Synthesizes the sounds that `file` describes.
    pub fn parse(file: &TextFile) -> Result<Self, Diagnostic> {
        ClipSynthesizer::new(file).map(ClipSynthesizer::finish)
    }

    /// A sound's clip, unless it was not described or has no length.
    pub(super) fn sound(&self, sound: Sound) -> Option<&Clip> {
        self.sounds.get(sound as usize)?.as_ref()
    }

    pub(super) fn drum(&self, drum: Drum) -> Option<&Clip> {
        self.drums.get(drum as usize)?.as_ref()
    }

    #[cold]
    pub(super) fn send_uploads(&mut self, frame: &mut SoundFrame) {
        frame.uploads.append(&mut self.uploads);
    }

    /// Forgets the scene's clips, which no channel may go on playing.
    pub(super) fn release_scene(&mut self, frame: &mut SoundFrame) {
        let count = usize::from(self.next_id.0 - self.first_of_scene.0);
        self.send_uploads(frame);
        // Any that the front end has not taken yet need never go.
        (frame.uploads).truncate(frame.uploads.len().saturating_sub(count));
        frame.released_from = Some(self.first_of_scene);
        self.next_id = self.first_of_scene;
        self.tunes.clear();
        self.set_sound(Sound::Sea, None);
    }

    pub(super) fn add_tune(&mut self, name: Tune, score: MusicScore) {
        let first_clip = self.next_id;
        for zone in &score.zones {
            self.add_samples(zone.synthesize(&score.instruments[usize::from(zone.instrument)]));
        }
        self.tunes.push(SampledTune {
            name,
            score,
            first_clip,
        });
    }

    /// Makes an ambience's bed the clip of [`Sound::Sea`], and returns the player of its sounds.
    pub(super) fn add_ambience(&mut self, ambience: &AmbienceDef) -> AmbiencePlayer {
        let bed = self.add_sound(render(&ambience.bed, true, Rng::new(0, "bed")));
        self.set_sound(Sound::Sea, bed);
        let mut sounds = Vec::new();
        for (seed, def) in (0..).zip(&ambience.sounds) {
            let rendered = render(&def.layers, false, Rng::new(seed, "ambient sound"));
            if let Some(clip) = self.add_sound(rendered) {
                let sound = AmbientSound {
                    clip,
                    vary_semitones: *def.vary_semitones,
                    distance_m: def.distance_m.map(|it| *it),
                };
                sounds.extend(std::iter::repeat_n(sound, *def.weight));
            }
        }
        AmbiencePlayer::new(sounds, ambience.gap_s.map(|it| *it))
    }

    fn set_sound(&mut self, sound: Sound, clip: Option<Clip>) {
        let count = self.sounds.len().max(sound as usize + 1);
        self.sounds.resize(count, None);
        self.sounds[sound as usize] = clip;
    }

    fn add_samples(&mut self, samples: Vec<i16>) -> ClipId {
        self.uploads.push(samples);
        let id = self.next_id;
        self.next_id.0 += 1;
        id
    }

    fn add_sound(&mut self, rendered: RenderedSound) -> Option<Clip> {
        let RenderedSound {
            samples,
            peaks,
            rate,
        } = rendered;
        Some(Clip {
            rate,
            filter: muffling(1.0, rate),
            peak: peaks.iter().copied().max()?,
            peaks,
            samples: samples.len() as u32,
            id: self.add_samples(samples),
        })
    }
}

/// Synthesizes the clips that every scene shares: a few in each tick, so that the console's HOME
/// button answers during loading.
pub struct ClipSynthesizer {
    pending: SoundsDef,
    finished: Clips,
}

impl ClipSynthesizer {
    /// Reads every sound's description.
    pub fn load(storage: &dyn Storage) -> Result<Self, Diagnostic> {
        Self::new(&read_romfs_text(storage, "sounds.toml")?)
    }

    fn new(sounds: &TextFile) -> Result<Self, Diagnostic> {
        Ok(Self {
            pending: parse_toml(sounds)?,
            finished: Clips::default(),
        })
    }

    /// Synthesizes some more clips into the frame. Once none is left, it returns what they are.
    pub fn tick(&mut self, frame: &mut SoundFrame) -> Option<Clips> {
        let mut samples = 0;
        while samples < SAMPLES_MADE_PER_TICK
            && let Some(made) = self.synthesize_next()
        {
            samples += made;
        }
        self.finished.send_uploads(frame);
        (samples < SAMPLES_MADE_PER_TICK).then(|| self.finished.clone())
    }

    fn finish(mut self) -> Clips {
        while self.synthesize_next().is_some() {}
        self.finished
    }

    /// Synthesizes a sound or a drum, and returns the samples that that took.
    fn synthesize_next(&mut self) -> Option<usize> {
        let clips = &mut self.finished;
        let cost = if let Some((sound, layers)) = self.pending.sounds.pop_first() {
            let loops = Sound::LOOPS.contains(&sound);
            let clip = clips.add_sound(render(&layers, loops, Rng::new(sound as u64, "sound")));
            clips.set_sound(sound, clip);
            cost_samples(&layers, loops)
        } else {
            let (drum, layers) = self.pending.drums.pop_first()?;
            let clip = clips.add_sound(render(&layers, false, Rng::new(drum as u64, "drum")));
            clips.drums.resize(drum as usize, None);
            clips.drums.push(clip);
            cost_samples(&layers, false)
        };
        clips.first_of_scene = clips.next_id;
        Some(cost)
    }
}
