//! Makes the clips that `romfs/sounds.toml` describes. `docs/content.md` has the format.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use serde::Deserialize;

use super::{SAMPLE_RATE, Sound, advance, sine};
use crate::content::{Mistake, Storage, TextFile, Version, Within, parse, romfs_text};
use crate::maths::Dice;

/// A loop's end fades into its start over this many samples.
const LOOP_JOIN: usize = 2048;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Description {
    #[serde(rename = "version")]
    _version: Version,
    sounds: BTreeMap<Sound, Vec<Layer>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Layer {
    wave: Wave,
    /// At the start and the end: a tone's pitch, or where noise is cut off.
    hertz: [Within<1, 8000>; 2],
    seconds: Within<0, 5>,
    gain: Within<0, 1>,
    #[serde(default)]
    delay_s: Within<0, 5>,
    #[serde(default)]
    attack_s: Within<0, 5>,
    /// How often its loudness throbs.
    #[serde(default)]
    throb_hertz: Within<0, 100>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Wave {
    Sine,
    Noise,
}

/// The samples of every sound.
#[derive(Clone, Debug, Default)]
pub struct Clips(BTreeMap<Sound, Vec<i16>>);

impl Clips {
    /// Makes every sound and reads every tune.
    pub fn load(storage: &dyn Storage) -> Result<Self, Mistake> {
        Self::parse(&romfs_text(storage, "sounds.toml")?)
    }

    /// Makes them from their description.
    pub fn parse(file: &TextFile) -> Result<Self, Mistake> {
        let sounds = parse::<Description>(file)?.sounds;
        Ok(Self(
            sounds
                .into_iter()
                .map(|(sound, layers)| (sound, render(sound, &layers)))
                .collect(),
        ))
    }

    /// A sound's samples: none if it was not described.
    pub fn samples(&self, sound: Sound) -> &[i16] {
        self.0.get(&sound).map_or(&[], Vec::as_slice)
    }
}

fn samples(seconds: f32) -> usize {
    (seconds * SAMPLE_RATE as f32) as usize
}

fn render(sound: Sound, layers: &[Layer]) -> Vec<i16> {
    let loops = Sound::LOOPS.contains(&sound);
    let join = if loops { LOOP_JOIN } else { 0 };
    let end = |layer: &Layer| samples(*layer.delay_s) + samples(*layer.seconds);
    let length = layers.iter().map(end).max().unwrap_or(0).max(join);
    let mut mix = vec![0.0; length + join];
    let mut dice = Dice::new(sound as u64, "noise");
    for layer in layers {
        layer.add_to(
            &mut mix[samples(*layer.delay_s)..end(layer) + join],
            loops,
            &mut dice,
        );
    }
    for index in 0..join {
        let share = index as f32 / join as f32;
        mix[index] = mix[index] * share + mix[length + index] * (1.0 - share);
    }
    mix[..length]
        .iter()
        .map(|level| (level * f32::from(i16::MAX)) as i16)
        .collect()
}

impl Layer {
    fn add_to(&self, mix: &mut [f32], loops: bool, dice: &mut Dice) {
        let per_sample = 1.0 / mix.len().max(1) as f32;
        let glide = libm::powf(*self.hertz[1] / *self.hertz[0], per_sample);
        let per_attack_sample = 1.0 / samples(*self.attack_s).max(32) as f32;
        let (mut hertz, mut phase, mut throb, mut filter) = (*self.hertz[0], 0.0, 0.25, [0.0; 2]);
        for (index, level) in mix.iter_mut().enumerate() {
            let wave = match self.wave {
                Wave::Sine => {
                    advance(&mut phase, hertz);
                    sine(phase)
                }
                Wave::Noise => {
                    // Two low-pass poles, made up in level so that `gain` means the same at any cut-off.
                    let pass = (hertz * (TAU / SAMPLE_RATE as f32)).min(1.0);
                    filter[0] += (dice.between(-1.0, 1.0) - filter[0]) * pass;
                    filter[1] += (filter[0] - filter[1]) * pass;
                    filter[1] * 1.2 / pass.sqrt()
                }
            };
            hertz *= glide;
            advance(&mut throb, *self.throb_hertz);
            let left = 1.0 - index as f32 * per_sample;
            let envelope = match loops {
                true => 1.0,
                false => (index as f32 * per_attack_sample).min(1.0) * left * left * left,
            };
            *level += wave * envelope * *self.gain * (0.6 + 0.4 * sine(throb));
        }
    }
}
