//! Shares the DSP's channels among loops, effects and music, and follows each voice to its end.

use super::fixed_point::sine;
use super::frame::{CHANNELS, ChannelId, Command, DSP_FRAME_SAMPLES, Playback, SoundFrame};
use super::{SAMPLES_PER_TICK, Sound};
use crate::base::maths::TICK_S;

/// The last two channels are the morse tones'.
pub const POOL_CHANNELS: usize = CHANNELS - 2;
/// Effects that can play at once. With the loops, they leave six channels or more for music.
pub const MAX_EFFECTS: usize = 10;
/// A stolen voice fades for a frame of the DSP's before its channel is cut off, or it would click.
const STEAL_SAMPLES: u32 = SAMPLES_PER_TICK as u32 / 3;
const _: () = assert!(STEAL_SAMPLES as usize > DSP_FRAME_SAMPLES);
/// A voice starts up to this late, since it waits for a frame and perhaps for a stolen voice.
const START_TICKS: u32 = 1;
/// Vibrato's phase step for each tick, at 5.3 Hz.
const VIBRATO_STEP: u32 = (5.3 * TICK_S * 4_294_967_296.0) as u32;
/// Vibrato fades in over this many ticks, so that short notes have little.
const VIBRATO_TICKS: u32 = 30;
/// One cent as a fraction of a frequency.
const CENT: f32 = 0.000_578;

/// What a voice is for, from the least important.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It takes only a free channel.
    Echo,
    /// One of an ambience's occasional sounds. It too takes only a free channel.
    Ambient,
    /// A note or a drum.
    Note,
    Effect(Sound),
    /// It is never stolen, and its gains are its owner's to set.
    Loop,
}

impl Role {
    fn rank(self) -> u8 {
        match self {
            Self::Echo | Self::Ambient => 0,
            Self::Note => 1,
            Self::Effect(_) => 2,
            Self::Loop => 3,
        }
    }

    fn bus(self) -> Option<Bus> {
        match self {
            Self::Echo | Self::Note => Some(Bus::Music),
            Self::Effect(_) | Self::Ambient => Some(Bus::Effects),
            Self::Loop => None,
        }
    }
}

/// Voices that share a volume.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bus {
    Music,
    Effects,
}

/// A sound that wants a channel. Its gains are those at full volume.
pub struct VoiceRequest {
    pub role: Role,
    pub playback: Playback,
    pub ticks: u32,
    pub vibrato_cents: f32,
}

/// What a busy channel is playing.
#[derive(Clone, Copy, Debug)]
pub struct Voice {
    pub role: Role,
    /// The left and right gains at full volume.
    pub levels: [f32; 2],
    pub age_ticks: u32,
    ticks: u32,
    rate: f32,
    vibrato_cents: f32,
}

impl Voice {
    const UNUSED: Self = Self {
        role: Role::Echo,
        levels: [0.0; 2],
        age_ticks: 0,
        ticks: 0,
        rate: 1.0,
        vibrato_cents: 0.0,
    };

    fn remaining_energy(&self) -> u32 {
        let ticks = (self.ticks - self.age_ticks) as f32;
        ((self.levels[0] + self.levels[1]) * ticks * 1024.0) as u32
    }

    fn wavering_rate(&self) -> f32 {
        let depth = self.age_ticks.min(VIBRATO_TICKS) as f32 * self.vibrato_cents;
        let waver = sine(self.age_ticks.wrapping_mul(VIBRATO_STEP)) as f32 * depth;
        self.rate * (1.0 + waver * (CENT / 32767.0 / VIBRATO_TICKS as f32))
    }
}

/// A bit for each channel, so that a tick reads only the voices that it needs.
#[derive(Clone, Copy, Debug, Default)]
struct ChannelSet(u32);

impl ChannelSet {
    fn set(&mut self, index: usize, is_member: bool) {
        self.0 = self.0 & !(1 << index) | u32::from(is_member) << index;
    }
}

impl Iterator for ChannelSet {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let index = self.0.checked_ilog2()?;
        self.0 ^= 1 << index;
        Some(index as usize)
    }
}

#[derive(Clone, Debug)]
pub struct ChannelPool {
    free: ChannelSet,
    /// The channels and the volume of each [`Bus`].
    buses: [ChannelSet; 2],
    volumes: [f32; 2],
    voices: [Voice; POOL_CHANNELS],
}

impl ChannelPool {
    pub fn new() -> Self {
        Self {
            free: ChannelSet((1 << POOL_CHANNELS) - 1),
            buses: Default::default(),
            volumes: [0.0; 2],
            voices: [Voice::UNUSED; POOL_CHANNELS],
        }
    }

    pub fn free_channels(&self) -> u32 {
        self.free.0.count_ones()
    }

    pub fn voices(&self, bus: Bus) -> impl Iterator<Item = &Voice> {
        self.buses[bus as usize].map(|index| &self.voices[index])
    }

    /// Ages each voice by a tick. A clip ends by itself, so freeing its channel takes no command.
    pub fn advance(&mut self, frame: &mut SoundFrame) {
        for index in ChannelSet(self.buses[0].0 | self.buses[1].0) {
            let voice = &mut self.voices[index];
            voice.age_ticks += 1;
            if voice.age_ticks == voice.ticks {
                self.release(index);
            } else if voice.vibrato_cents > 0.0 {
                let rate = voice.wavering_rate();
                frame.push(0, Command::SetRate(ChannelId(index as u8), rate));
            }
        }
    }

    /// Sets a bus's volume. In each tick, call it before any of that bus's voices starts.
    pub fn set_volume(&mut self, bus: Bus, volume: f32, frame: &mut SoundFrame) {
        if std::mem::replace(&mut self.volumes[bus as usize], volume) != volume {
            self.send_gains(bus, frame);
        }
    }

    #[cold]
    fn send_gains(&self, bus: Bus, frame: &mut SoundFrame) {
        let volume = self.volumes[bus as usize];
        for index in self.buses[bus as usize] {
            let gains = self.voices[index].levels.map(|level| level * volume);
            frame.push(0, Command::SetGains(ChannelId(index as u8), gains));
        }
    }

    /// Starts a voice on a free channel, or else on that of the least important older voice.
    #[inline(never)]
    pub fn start(&mut self, request: &VoiceRequest, frame: &mut SoundFrame) -> Option<ChannelId> {
        let bus = request.role.bus();
        let is_over_limit =
            bus == Some(Bus::Effects) && self.buses[Bus::Effects as usize].count() == MAX_EFFECTS;
        let (index, due) = match self.free.clone().next() {
            Some(index) if !is_over_limit => (index, 0),
            _ => (
                self.steal(request.role, is_over_limit, frame)?,
                STEAL_SAMPLES,
            ),
        };
        let mut playback = request.playback;
        self.voices[index] = Voice {
            role: request.role,
            levels: playback.gains,
            age_ticks: 0,
            ticks: request.ticks + START_TICKS,
            rate: playback.rate,
            vibrato_cents: request.vibrato_cents,
        };
        self.free.set(index, false);
        if let Some(bus) = bus {
            self.buses[bus as usize].set(index, true);
            playback.gains = playback.gains.map(|it| it * self.volumes[bus as usize]);
        }
        let channel = ChannelId(index as u8);
        frame.push(due, Command::Play(channel, playback));
        Some(channel)
    }

    /// Fades out the voice that will be missed least. One that has just started is never taken, or
    /// a short alarm would be lost in a battle.
    #[cold]
    fn steal(&mut self, role: Role, is_over_limit: bool, frame: &mut SoundFrame) -> Option<usize> {
        let bus = match role {
            Role::Echo | Role::Ambient => return None,
            _ if is_over_limit => Bus::Effects,
            _ => Bus::Music,
        };
        let voices = &self.voices;
        let index = self.buses[bus as usize]
            .filter(|&index| voices[index].age_ticks > 0)
            .min_by_key(|&index| (voices[index].role.rank(), voices[index].remaining_energy()))?;
        frame.push(0, Command::SetGains(ChannelId(index as u8), [0.0; 2]));
        self.release(index);
        Some(index)
    }

    /// Stops a voice whose gains have already fallen to 0.
    pub fn stop(&mut self, channel: ChannelId, frame: &mut SoundFrame) {
        frame.push(0, Command::Stop(channel));
        self.release(channel.0.into());
    }

    /// Stops the voices of a bus whose volume has already fallen to 0.
    pub fn stop_bus(&mut self, bus: Bus, frame: &mut SoundFrame) {
        self.buses[bus as usize].for_each(|index| self.stop(ChannelId(index as u8), frame));
    }

    /// Stops every channel that may be playing a clip of the scene's, but for a loop's. One that is
    /// free here may still be finishing its clip, since the DSP is some way behind.
    pub fn stop_soundtrack(&mut self, frame: &mut SoundFrame) {
        for index in 0..POOL_CHANNELS {
            let is_free = self.free.0 >> index & 1 == 1;
            if is_free || !matches!(self.voices[index].role, Role::Effect(_) | Role::Loop) {
                self.stop(ChannelId(index as u8), frame);
            }
        }
    }

    fn release(&mut self, index: usize) {
        self.free.set(index, true);
        self.buses.iter_mut().for_each(|bus| bus.set(index, false));
    }
}
