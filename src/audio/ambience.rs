//! A place's own sound: a bed that loops, and sounds that come now and then from any side.

use serde::Deserialize;

use super::channel_pool::{ChannelPool, Role};
use super::clip::Clip;
use super::fixed_point::pitch_ratio;
use super::frame::SoundFrame;
use super::layer::SoundLayer;
use super::voice::{Placement, stereo_levels};
use crate::base::assets::{
    BoundedF32, BoundedUsize, Diagnostic, FormatVersion, TextFile, at_most, parse_toml,
};
use crate::base::maths::{Rng, TICKS_PER_SECOND};

/// A file of `romfs/ambience/`, as `docs/making/music.md` describes it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AmbienceDef {
    #[serde(rename = "version")]
    _version: Option<FormatVersion>,
    #[serde(deserialize_with = "at_most::<_, _, 8>")]
    pub(super) bed: Vec<SoundLayer>,
    /// The least and the most time from one sound to the next.
    #[serde(default = "usual_gap")]
    pub(super) gap_s: [BoundedF32<1, 120>; 2],
    #[serde(default, rename = "sound", deserialize_with = "at_most::<_, _, 8>")]
    pub(super) sounds: Vec<AmbientSoundDef>,
}

fn usual_gap() -> [BoundedF32<1, 120>; 2] {
    [BoundedF32(5.0), BoundedF32(12.0)]
}

impl AmbienceDef {
    pub fn parse(file: &TextFile) -> Result<Self, Diagnostic> {
        parse_toml(file)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct AmbientSoundDef {
    #[serde(deserialize_with = "at_most::<_, _, 8>")]
    pub layers: Vec<SoundLayer>,
    /// How many times as likely it is as a sound that does not say.
    #[serde(default)]
    pub weight: BoundedUsize<1, 8>,
    /// How far its pitch may stray, either way.
    #[serde(default)]
    pub vary_semitones: BoundedF32<0, 12>,
    pub distance_m: [BoundedF32<0, 300>; 2],
}

#[derive(Clone, Debug)]
pub(super) struct AmbientSound {
    pub clip: Clip,
    pub vary_semitones: f32,
    pub distance_m: [f32; 2],
}

/// Plays the occasional sounds. Each takes only a channel that is free.
#[derive(Clone, Debug)]
pub(super) struct AmbiencePlayer {
    wait_ticks: u32,
    /// Each is here as many times as its weight.
    pub sounds: Vec<AmbientSound>,
    gap_s: [f32; 2],
    rng: Rng,
}

impl Default for AmbiencePlayer {
    fn default() -> Self {
        Self::new(Vec::new(), usual_gap().map(|it| *it))
    }
}

impl AmbiencePlayer {
    pub fn new(sounds: Vec<AmbientSound>, gap_s: [f32; 2]) -> Self {
        Self {
            wait_ticks: (gap_s[0] * TICKS_PER_SECOND as f32) as u32,
            sounds,
            gap_s,
            rng: Rng::new(0, "ambience"),
        }
    }

    /// Counts a tick, and returns whether a sound is due.
    pub fn is_due(&mut self) -> bool {
        self.wait_ticks = self.wait_ticks.saturating_sub(1);
        self.wait_ticks == 0
    }

    /// Plays a sound, unless the volume is 0, and starts to wait for the next.
    #[cold]
    pub fn play(&mut self, volume: f32, pool: &mut ChannelPool, frame: &mut SoundFrame) {
        let rng = &mut self.rng;
        let gap_s = rng.between(self.gap_s[0], self.gap_s[1]);
        self.wait_ticks = (gap_s * TICKS_PER_SECOND as f32) as u32;
        let sound = self.sounds.get(rng.below(self.sounds.len()));
        let Some(sound) = sound.filter(|_| volume > 0.0) else {
            return;
        };
        let levels = stereo_levels(volume, rng.between(-1.0, 1.0));
        let place = Placement::new(
            levels,
            rng.between(sound.distance_m[0], sound.distance_m[1]),
        );
        let speed = pitch_ratio(sound.vary_semitones * rng.between(-1.0, 1.0));
        let mut request = place.request(&sound.clip, Role::Ambient);
        request.playback.rate *= speed;
        request.ticks = (request.ticks as f32 / speed) as u32 + 1;
        pool.start(&request, frame);
    }
}
