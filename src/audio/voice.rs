//! Places a clip in the mix: once and perhaps muffled, or looped at any speed.

use super::channel_pool::{ChannelPool, Role, VoiceRequest};
use super::clip::Clip;
use super::fixed_point::ClipRate;
use super::frame::{
    BUFFER_ALIGNMENT_SAMPLES, Biquad, ChannelId, Command, Playback, SoundFrame, WaveBuffer,
};
use crate::base::maths::FastMinMax;

/// A sound from this far off has half its level.
const HALF_LEVEL_M: f32 = 90.0;
/// A sound from this far off has about half its bandwidth.
const HALF_BANDWIDTH_M: f32 = 18.0;
/// A loop's gain changes by this much in a tick at most.
const LOOP_RAMP_STEP: f32 = 1.0 / 8.0;

/// The filter for a `nearness` from 0 to 1. At 1 it cuts just under half the clip's rate, which
/// removes the images that linear interpolation adds, and its resonance makes up the treble that
/// this loses. At 0 it cuts at 350 Hz.
pub fn muffling(nearness: f32, rate: ClipRate) -> Biquad {
    // The start of the tangent's series, which gives 7.6 kHz at the full rate.
    let angle = 1.46 * rate.ratio();
    let clearest = angle * (1.0 + 0.43 * angle * angle);
    let cut_off = (0.034 + 0.863 * nearness).at_most(clearest);
    Biquad::low_pass(cut_off, 0.5 + 0.55 * nearness * nearness)
}

/// Holds a volume from 0 to 1. One that is not a number is silent.
pub fn clamp_volume(volume: f32) -> f32 {
    volume.at_least(0.0).at_most(1.0)
}

/// The left and right levels of a volume from 0 to 1, placed from the left (-1) to the right (1).
pub fn stereo_levels(volume: f32, pan: f32) -> [f32; 2] {
    let volume = clamp_volume(volume);
    [-pan, pan].map(|side| volume * (1.0 + side * 0.8).at_most(1.0).at_least(0.2))
}

/// The fraction of a sound's level that is left after this distance through water.
pub fn distance_attenuation(distance_m: f32) -> f32 {
    HALF_LEVEL_M / (HALF_LEVEL_M + distance_m)
}

/// Asks for a clip to be played once, from close by.
pub fn one_shot(clip: &Clip, role: Role, levels: [f32; 2]) -> VoiceRequest {
    VoiceRequest {
        role,
        playback: Playback {
            clip: clip.id,
            buffers: [WaveBuffer::once(0, clip.samples), WaveBuffer::EMPTY],
            rate: clip.rate.ratio(),
            gains: levels,
            filter: clip.filter,
        },
        ticks: clip.ticks(),
        vibrato_cents: 0.0,
    }
}

/// Where a sound that plays once comes from.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    levels: [f32; 2],
    distance_m: f32,
}

impl Placement {
    /// Distance makes the sound quieter, and duller, as water does.
    pub fn new(levels: [f32; 2], distance_m: f32) -> Self {
        let distance_m = distance_m.at_least(0.0);
        Self {
            levels: levels.map(|level| level * distance_attenuation(distance_m)),
            distance_m,
        }
    }

    pub fn loudness(&self) -> f32 {
        self.levels[0] + self.levels[1]
    }

    pub fn request(&self, clip: &Clip, role: Role) -> VoiceRequest {
        let mut request = one_shot(clip, role, self.levels);
        let nearness = HALF_BANDWIDTH_M / (HALF_BANDWIDTH_M + self.distance_m);
        request.playback.filter = muffling(nearness, clip.rate);
        request
    }
}

/// A sound that loops. It holds a channel only while it can be heard.
#[derive(Clone, Debug, Default)]
pub struct LoopVoice {
    /// The left and right levels that its gains ramp towards.
    pub levels: [f32; 2],
    pub gains: [f32; 2],
    wanted_speed: f32,
    speed: f32,
    /// It starts again about where it stopped, so that a loop that comes and goes does not repeat.
    played_ticks: u16,
    channel: Option<ChannelId>,
}

impl LoopVoice {
    /// Sets the speed, where 1 is unchanged. It is never 0, which the DSP can't play.
    pub fn set_speed(&mut self, speed: f32) {
        self.wanted_speed = speed.at_least(0.125).at_most(4.0);
    }

    /// Cuts it off, since its clip is about to go.
    pub fn stop(&mut self, pool: &mut ChannelPool, frame: &mut SoundFrame) {
        if let Some(channel) = std::mem::take(self).channel {
            pool.stop(channel, frame);
        }
    }

    pub fn is_idle(&self) -> bool {
        self.channel.is_none() && self.levels == [0.0; 2]
    }

    pub fn update(
        &mut self,
        clip: &Clip,
        volume: f32,
        pool: &mut ChannelPool,
        frame: &mut SoundFrame,
    ) {
        let was = self.gains;
        self.gains = [0, 1].map(|side| {
            (self.levels[side] * volume)
                .at_least(was[side] - LOOP_RAMP_STEP)
                .at_most(was[side] + LOOP_RAMP_STEP)
        });
        let is_silent = [was, self.gains] == [[0.0; 2]; 2];
        match self.channel {
            None if is_silent => {}
            None => self.start(clip, pool, frame),
            Some(channel) if is_silent => {
                pool.stop(channel, frame);
                self.channel = None;
            }
            Some(channel) => {
                self.played_ticks = self.played_ticks.wrapping_add(1);
                if self.gains != was {
                    frame.push(0, Command::SetGains(channel, self.gains));
                }
                if self.speed != self.wanted_speed {
                    self.speed = self.wanted_speed;
                    frame.push(0, Command::SetRate(channel, self.speed * clip.rate.ratio()));
                }
            }
        }
    }

    #[cold]
    fn start(&mut self, clip: &Clip, pool: &mut ChannelPool, frame: &mut SoundFrame) {
        let position = u32::from(self.played_ticks) * u32::from(clip.rate.0) % clip.samples;
        let rest = WaveBuffer::once(position - position % BUFFER_ALIGNMENT_SAMPLES, clip.samples);
        self.speed = self.wanted_speed;
        // It starts in mid-wave, so it must start from silence.
        self.gains = [0.0; 2];
        let mut request = one_shot(clip, Role::Loop, self.gains);
        request.playback.buffers = [rest, WaveBuffer::looped(clip.samples)];
        request.playback.rate *= self.speed;
        self.channel = pool.start(&request, frame);
    }
}
