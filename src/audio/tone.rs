//! A morse tone, which starts and stops at any sample without a click.

use super::dsp::{Bus, MIX_SAMPLES_PER_TICK, UNITY_GAIN, approach, gain, phase_step, scale, sine};

/// A tone fades in and out over this many samples, about 4 ms.
const RAMP_SAMPLES: i32 = 64;

/// A sine that a morse key turns on and off.
#[derive(Clone, Debug)]
pub struct MorseTone {
    hertz: f32,
    level: f32,
    /// Whether the key is down at each sample of the coming tick.
    keyed: [bool; MIX_SAMPLES_PER_TICK],
    phase: u32,
    gain: i32,
}

impl MorseTone {
    pub const fn new(hertz: f32, level: f32) -> Self {
        Self {
            hertz,
            level,
            keyed: [false; MIX_SAMPLES_PER_TICK],
            phase: 0,
            gain: 0,
        }
    }

    /// Starts or stops the tone, a fraction `share` of the way through the coming tick.
    pub fn key(&mut self, down: bool, share: f32) {
        let from = ((share * MIX_SAMPLES_PER_TICK as f32) as usize).min(MIX_SAMPLES_PER_TICK - 1);
        self.keyed[from..].fill(down);
    }

    pub fn mix(&mut self, volume: f32, bus: &mut Bus) {
        if self.gain == 0 && self.keyed == [false; MIX_SAMPLES_PER_TICK] {
            return;
        }
        let full = gain(self.level * volume);
        let step = phase_step(self.hertz);
        let slope = (self.level * UNITY_GAIN as f32) as i32 / RAMP_SAMPLES;
        for (sum, &down) in bus.iter_mut().zip(&self.keyed) {
            self.gain = approach(self.gain, if down { full } else { 0 }, slope);
            self.phase = self.phase.wrapping_add(step);
            let level = scale(sine(self.phase), self.gain);
            *sum = sum.map(|side| side + level);
        }
        self.keyed = [self.keyed[MIX_SAMPLES_PER_TICK - 1]; MIX_SAMPLES_PER_TICK];
    }
}
