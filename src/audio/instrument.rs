//! A tune's instruments: how a score describes one, and how one of its notes sounds.

use super::dsp::{Bus, MIX_SAMPLES_PER_TICK, Ramp, gain, phase_step, sine};
use crate::base::maths::TICK_S;

/// The log2 of a wavetable's length. Several wavetables must share the console's 16 KiB cache.
const WAVE_BITS: u32 = 9;
const MAX_HARMONICS: usize = 12;
/// A note with no attack reaches its level in this many samples, which is 2 ms.
const ONSET_SAMPLES: usize = 32;
/// A note ends when its level falls below this.
const SILENCE_LEVEL: f32 = 0.03;
/// Vibrato's phase step for each tick, at 5.3 Hz.
const VIBRATO_STEP: u32 = (5.3 * TICK_S * 4_294_967_296.0) as u32;
/// Vibrato fades in over this many ticks, so that short notes have little.
const VIBRATO_TICKS: u32 = 30;
/// One cent as a fraction of a frequency.
const CENT: f32 = 0.000_578;

/// A wavetable and its envelope. Each `_decay` is the factor applied to a level in each tick.
#[derive(Clone, Debug)]
pub struct Instrument {
    /// One cycle of the sustained tone, and of the strike that brightens a note's start.
    wave: Box<[[i16; 2]; 1 << WAVE_BITS]>,
    gain: f32,
    attack_per_tick: f32,
    held_decay: f32,
    release_decay: f32,
    strike_decay: f32,
    vibrato_cents: f32,
    /// Whether its notes feed the echo.
    pub echoes: bool,
}

impl Instrument {
    /// Reads settings such as `gain=0.2 tone=1,0.5 echo`.
    pub fn parse<'a>(words: impl Iterator<Item = &'a str>) -> Result<Self, String> {
        let mut made = Self {
            wave: Box::new([[0; 2]; 1 << WAVE_BITS]),
            gain: 0.1,
            attack_per_tick: 1.0,
            held_decay: 1.0,
            release_decay: decay_per_tick(0.1),
            strike_decay: decay_per_tick(0.3),
            vibrato_cents: 0.0,
            echoes: false,
        };
        let mut harmonics = [vec![1.0], Vec::new()];
        for word in words {
            match word.split_once('=').unwrap_or((word, "")) {
                ("tone", list) => harmonics[0] = parse_harmonics(list)?,
                ("strike", list) => harmonics[1] = parse_harmonics(list)?,
                ("gain", value) => made.gain = parse_number(value, 1.0)?,
                ("attack_s", value) => {
                    made.attack_per_tick = TICK_S / parse_number(value, 10.0)?.clamp(TICK_S, 10.0);
                }
                ("decay_s", value) => made.held_decay = decay_per_tick(parse_number(value, 60.0)?),
                ("release_s", value) => {
                    made.release_decay = decay_per_tick(parse_number(value, 10.0)?)
                }
                ("strike_s", value) => {
                    made.strike_decay = decay_per_tick(parse_number(value, 60.0)?)
                }
                ("vibrato_cents", value) => made.vibrato_cents = parse_number(value, 100.0)?,
                ("echo", "") => made.echoes = true,
                _ => return Err(format!("`{word}` is not a setting of an instrument")),
            }
        }
        // Normalized so that all the harmonics together can't overflow a sample.
        let total: f32 = harmonics.iter().flatten().sum();
        for (part, levels) in harmonics.iter().enumerate() {
            for (harmonic, level) in (1_u32..).zip(levels) {
                let share = (level / total * 32767.0) as i32;
                for (index, entry) in (0_u32..).zip(made.wave.iter_mut()) {
                    let phase = (index << (32 - WAVE_BITS)).wrapping_mul(harmonic);
                    entry[part] = entry[part].saturating_add(((sine(phase) * share) >> 15) as i16);
                }
            }
        }
        Ok(made)
    }
}

/// The factor for each tick that takes a level to [`SILENCE_LEVEL`] in `seconds`.
fn decay_per_tick(seconds: f32) -> f32 {
    libm::powf(SILENCE_LEVEL, TICK_S / seconds.clamp(TICK_S, 60.0))
}

fn parse_number(word: &str, most: f32) -> Result<f32, String> {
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

/// A note that is sounding.
#[derive(Clone, Debug)]
pub struct Note {
    /// An index into the score's instruments.
    pub instrument: usize,
    hertz: f32,
    held_ticks: u32,
    age_ticks: u32,
    attack: f32,
    level: f32,
    strike: f32,
    phase: u32,
    gains: [i32; 2],
}

impl Note {
    pub fn new(instrument: usize, hertz: f32, held_ticks: u32) -> Self {
        Self {
            instrument,
            hertz,
            held_ticks,
            age_ticks: 0,
            attack: 0.0,
            level: 1.0,
            strike: 1.0,
            phase: 0,
            gains: [0; 2],
        }
    }

    /// Mixes a tick of the note into the bus's first channel, or its second if the instrument
    /// echoes. Returns whether the note goes on.
    pub fn mix(&mut self, instrument: &Instrument, bus: &mut Bus) -> bool {
        let depth = self.age_ticks.min(VIBRATO_TICKS) as f32 * instrument.vibrato_cents;
        let waver = sine(self.age_ticks.wrapping_mul(VIBRATO_STEP)) as f32 * depth;
        let step = phase_step(self.hertz * (1.0 + waver * (CENT / 32767.0 / VIBRATO_TICKS as f32)));
        self.attack = (self.attack + instrument.attack_per_tick).clamp(0.0, 1.0);
        if self.age_ticks == 0 && self.attack == 1.0 {
            let (onset, rest) = bus.split_at_mut(ONSET_SAMPLES);
            self.mix_samples::<ONSET_SAMPLES>(instrument, step, onset);
            self.decay(instrument);
            self.mix_samples::<{ MIX_SAMPLES_PER_TICK - ONSET_SAMPLES }>(instrument, step, rest);
        } else {
            self.decay(instrument);
            self.mix_samples::<MIX_SAMPLES_PER_TICK>(instrument, step, bus);
        }
        self.level > 0.0
    }

    fn decay(&mut self, instrument: &Instrument) {
        let factor = if self.age_ticks < self.held_ticks {
            instrument.held_decay
        } else {
            instrument.release_decay
        };
        let fade = |level: f32, factor| {
            if level < SILENCE_LEVEL {
                0.0
            } else {
                level * factor
            }
        };
        self.level = fade(self.level, factor);
        self.strike = fade(self.strike, instrument.strike_decay);
        self.age_ticks += 1;
    }

    fn mix_samples<const SAMPLES: usize>(
        &mut self,
        instrument: &Instrument,
        step: u32,
        bus: &mut [[i32; 2]],
    ) {
        let level = instrument.gain * self.attack * self.level;
        let gains = [gain(level), gain(level * self.strike)];
        let [mut tone, mut strike] =
            [0, 1].map(|part| Ramp::over::<SAMPLES>(self.gains[part], gains[part]));
        let mut phase = self.phase;
        let mut next = || {
            phase = phase.wrapping_add(step);
            instrument.wave[(phase >> (32 - WAVE_BITS)) as usize].map(i32::from)
        };
        let sums = bus
            .iter_mut()
            .map(|pair| &mut pair[usize::from(instrument.echoes)]);
        if self.gains[1] == 0 && gains[1] == 0 {
            sums.for_each(|sum| *sum += tone.apply(next()[0]));
        } else {
            for sum in sums {
                let levels = next();
                *sum += tone.apply(levels[0]) + strike.apply(levels[1]);
            }
        }
        self.phase = phase;
        self.gains = gains;
    }
}
