//! Synthesizes the clips that `romfs/sounds.toml` describes, and keeps them with the tunes' scores.
//! `docs/making/art-and-sound.md` has the formats.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::dsp::{Ramp, UNITY_GAIN, gain, scale};
use super::layer::SoundLayer;
use super::sound::Drum;
use super::{MusicScore, Sound};
use crate::base::assets::{
    Diagnostic, FormatVersion, Storage, TextFile, parse_toml, read_romfs_text,
};
use crate::base::maths::Rng;

/// Each tune's file in `romfs/`, in the order of declaration.
const TUNE_FILES: [&str; 3] = ["music/menu.tune", "music/battle.tune", "music/stealth.tune"];

/// A loop's end fades into its start over this many samples.
const LOOP_CROSSFADE_SAMPLES: usize = 512;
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

/// The samples of every sound, and the score of every tune.
#[derive(Clone, Debug, Default)]
pub struct Clips {
    pub(super) sounds: BTreeMap<Sound, Vec<i16>>,
    pub(super) drums: BTreeMap<Drum, Vec<i16>>,
    pub(super) scores: Vec<MusicScore>,
}

/// Synthesizes a few clips in each tick, so that the console's HOME button answers during loading.
pub struct ClipSynthesizer {
    pending: SoundsDef,
    finished: Clips,
}

impl ClipSynthesizer {
    /// Reads every sound's description, and every tune.
    pub fn load(storage: &dyn Storage) -> Result<Self, Diagnostic> {
        let mut synthesizer = Self::parse(&read_romfs_text(storage, "sounds.toml")?)?;
        for name in TUNE_FILES {
            let score = MusicScore::parse(&read_romfs_text(storage, name)?)?;
            synthesizer.finished.scores.push(score);
        }
        Ok(synthesizer)
    }

    fn parse(file: &TextFile) -> Result<Self, Diagnostic> {
        Ok(Self {
            pending: parse_toml(file)?,
            finished: Clips::default(),
        })
    }

    /// Synthesizes some more clips, and returns them all once none is left.
    pub fn tick(&mut self) -> Option<Clips> {
        let mut samples = 0;
        while samples < SAMPLES_MADE_PER_TICK {
            let layers = if let Some((sound, layers)) = self.pending.sounds.pop_first() {
                let loops = Sound::LOOPS.contains(&sound);
                let rng = Rng::new(sound as u64, "sound");
                self.finished
                    .sounds
                    .insert(sound, render(&layers, loops, rng));
                layers
            } else if let Some((drum, layers)) = self.pending.drums.pop_first() {
                let rng = Rng::new(drum as u64, "drum");
                self.finished
                    .drums
                    .insert(drum, render(&layers, false, rng));
                layers
            } else {
                return Some(std::mem::take(&mut self.finished));
            };
            samples += layers.iter().map(SoundLayer::cost_samples).sum::<usize>();
        }
        None
    }

    fn finish(mut self) -> Clips {
        loop {
            if let Some(clips) = self.tick() {
                return clips;
            }
        }
    }
}

impl Clips {
    /// Synthesizes every sound and reads every tune in one call.
    #[cfg(any(test, feature = "bench"))]
    pub fn load(storage: &dyn Storage) -> Result<Self, Diagnostic> {
        ClipSynthesizer::load(storage).map(ClipSynthesizer::finish)
    }

    /// Synthesizes the sounds that `file` describes, with no tunes.
    pub fn parse(file: &TextFile) -> Result<Self, Diagnostic> {
        ClipSynthesizer::parse(file).map(ClipSynthesizer::finish)
    }

    /// A sound's samples, which are empty if it was not described.
    pub(super) fn sound(&self, sound: Sound) -> &[i16] {
        self.sounds.get(&sound).map_or(&[], Vec::as_slice)
    }

    pub(super) fn drum(&self, drum: Drum) -> &[i16] {
        self.drums.get(&drum).map_or(&[], Vec::as_slice)
    }
}

fn render(layers: &[SoundLayer], loops: bool, mut rng: Rng) -> Vec<i16> {
    // A layer ramps up at its start and may stop a little early, so a loop's crossfade keeps a
    // margin from both ends.
    let (join, margin) = if loops {
        (LOOP_CROSSFADE_SAMPLES, 64)
    } else {
        (0, 0)
    };
    let length = layers
        .iter()
        .map(SoundLayer::end_sample)
        .max()
        .unwrap_or(0)
        .max(join);
    let mut mix = vec![0; length + join + 2 * margin];
    for layer in layers {
        layer.add_to(&mut mix, join + 2 * margin, &mut rng);
    }
    let (mix, overrun) = mix[margin..].split_at_mut(length);
    let mut fade = Ramp::over::<LOOP_CROSSFADE_SAMPLES>(UNITY_GAIN, 0);
    for (start, end) in mix.iter_mut().zip(&overrun[..join]) {
        *start = start.wrapping_add(fade.apply(end.wrapping_sub(*start)));
    }
    to_i16_samples(mix)
}

/// Scales the whole clip down if its peak does not fit, since clipping would crackle.
fn to_i16_samples(mix: &[i32]) -> Vec<i16> {
    // Nearly every sound fits, which one cheap pass can tell.
    let mut spill = 0;
    let cut = |&level: &i32| {
        spill |= level.wrapping_add(0x8000);
        level as i16
    };
    let clip = mix.iter().map(cut).collect();
    if spill >> 16 == 0 {
        return clip;
    }
    let peak = mix.iter().map(|level| level.unsigned_abs()).max();
    let fit = gain(32766.0 / peak.unwrap_or(0).max(32766) as f32);
    mix.iter().map(|&level| scale(level, fit) as i16).collect()
}
