//! How a score describes an instrument.

use super::score::parse_key;
use super::voice::stereo_levels;
use crate::base::maths::{FastMinMax, TICK_S};

const MAX_HARMONICS: usize = 12;
/// A note with an attack of a tick or less reaches its level in this long.
const ONSET_S: f32 = 0.002;
/// A decay or a release is over when it has fallen to this level.
pub const SILENCE_LEVEL: f32 = 0.03;

/// A wave's harmonics, and its envelope.
#[derive(Clone, Debug)]
pub struct Instrument {
    /// The levels of the harmonics that last, and of those that die in `strike_s`. They add up to 1.
    pub tone: Vec<f32>,
    pub strike: Vec<f32>,
    /// Left and right.
    pub gains: [f32; 2],
    /// The lowest key that it takes from a chord.
    pub lowest_key: u8,
    pub attack_s: f32,
    /// None if a held note does not die.
    pub decay_s: Option<f32>,
    pub release_s: f32,
    pub strike_s: f32,
    pub vibrato_cents: f32,
    pub echoes: bool,
}

impl Instrument {
    /// Reads settings such as `gain=0.2 tone=1,0.5 echo`.
    pub fn parse<'a>(words: impl Iterator<Item = &'a str>) -> Result<Self, String> {
        let mut made = Self {
            tone: vec![1.0],
            strike: Vec::new(),
            gains: [0.0; 2],
            lowest_key: 60,
            attack_s: 0.0,
            decay_s: None,
            release_s: 0.1,
            strike_s: 0.3,
            vibrato_cents: 0.0,
            echoes: false,
        };
        let mut gain = 0.1;
        let mut pan = 0.0;
        let seconds = |word, most| parse_number(word, most).map(|it| it.at_least(TICK_S));
        for word in words {
            match word.split_once('=').unwrap_or((word, "")) {
                ("tone", list) => made.tone = parse_harmonics(list)?,
                ("strike", list) => made.strike = parse_harmonics(list)?,
                ("gain", value) => gain = parse_number(value, 1.0)?,
                ("left", value) => pan = -parse_number(value, 1.0)?,
                ("right", value) => pan = parse_number(value, 1.0)?,
                ("from", name) => made.lowest_key = parse_key(name)?,
                ("attack_s", value) => made.attack_s = parse_number(value, 10.0)?,
                ("decay_s", value) => made.decay_s = Some(seconds(value, 60.0)?),
                ("release_s", value) => made.release_s = seconds(value, 10.0)?,
                ("strike_s", value) => made.strike_s = seconds(value, 60.0)?,
                ("vibrato_cents", value) => made.vibrato_cents = parse_number(value, 100.0)?,
                ("echo", "") => made.echoes = true,
                _ => return Err(format!("`{word}` is not a setting of an instrument")),
            }
        }
        made.gains = stereo_levels(gain, pan);
        if made.attack_s <= TICK_S {
            made.attack_s = ONSET_S;
        }
        // Normalized so that all the harmonics together can't overflow a sample.
        let total: f32 = made.tone.iter().chain(&made.strike).sum();
        for level in made.tone.iter_mut().chain(&mut made.strike) {
            *level /= total.at_least(f32::MIN_POSITIVE);
        }
        Ok(made)
    }

    pub fn harmonics(&self) -> usize {
        self.tone.len().max(self.strike.len())
    }

    /// How far below its full level a note is after being held this long, as a share of the
    /// decibels down to [`SILENCE_LEVEL`].
    pub fn fall_after(&self, held_s: f32) -> f32 {
        let mut fall = self.decay_s.map_or(0.0, |decay_s| held_s / decay_s);
        if held_s < self.attack_s {
            fall += libm::logf(held_s / self.attack_s) / libm::logf(SILENCE_LEVEL);
        }
        fall.at_most(1.0)
    }
}

pub fn parse_number(word: &str, most: f32) -> Result<f32, String> {
    let number = word
        .parse()
        .ok()
        .filter(|number| (0.0..=most).contains(number));
    number.ok_or_else(|| format!("`{word}` is not a number from 0 to {most}"))
}

fn parse_harmonics(list: &str) -> Result<Vec<f32>, String> {
    if list.split(',').count() > MAX_HARMONICS {
        return Err(format!("a wave has at most {MAX_HARMONICS} harmonics"));
    }
    list.split(',')
        .map(|word| parse_number(word, 1.0))
        .collect()
}
