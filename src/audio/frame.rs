//! A tick's sound as plain data: clips to upload, and timed commands for the DSP's channels.

use super::SAMPLES_PER_TICK;

/// The DSP plays this many clips at once.
pub const CHANNELS: usize = 24;
/// The DSP takes its commands between frames of this many samples, which is 4.9 ms.
pub const DSP_FRAME_SAMPLES: usize = 160;
/// The DSP drops the low two bits of a buffer's address, so a buffer starts on an even sample.
pub const BUFFER_ALIGNMENT_SAMPLES: u32 = 2;
/// More than a tick can need: every channel's gain and rate changed, and then its voice replaced.
const MAX_COMMANDS: usize = 8 * CHANNELS;

/// One of the DSP's [`CHANNELS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChannelId(pub u8);

/// A clip of 16-bit mono samples. Clips are numbered in the order of upload, and only the latest
/// can be released.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClipId(pub u16);

/// The samples of a clip from `start` up to `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WaveBuffer {
    pub start: u32,
    pub end: u32,
    pub loops: bool,
}

impl WaveBuffer {
    /// A buffer that the DSP is never given.
    pub const EMPTY: Self = Self::once(0, 0);

    pub const fn once(start: u32, end: u32) -> Self {
        Self {
            start,
            end,
            loops: false,
        }
    }

    /// The whole of a clip of this length, for ever.
    pub const fn looped(samples: u32) -> Self {
        Self {
            start: 0,
            end: samples,
            loops: true,
        }
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A channel's filter, which follows its linear interpolation. Each output is the sum of the last
/// three inputs and two outputs times these, the newest first, over [`Biquad::ONE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Biquad {
    pub feedforward: [i16; 3],
    pub feedback: [i16; 2],
}

impl Biquad {
    pub const FRACTION_BITS: u32 = 14;
    pub const ONE: i16 = 1 << Self::FRACTION_BITS;
    pub const PASS_ALL: Self = Self {
        feedforward: [Self::ONE, 0, 0],
        feedback: [0; 2],
    };

    /// A low-pass filter. `cut_off` is tan(π f / the DSP's rate), from 0.03 to 1.
    pub const fn low_pass(cut_off: f32, resonance: f32) -> Self {
        let square = cut_off * cut_off;
        let damping = cut_off / resonance;
        let scale = Self::ONE as f32 / (1.0 + damping + square);
        let input = (square * scale + 0.5) as i32;
        let older = ((damping - 1.0 - square) * scale) as i32;
        // Taken from the others, so that rounding leaves low tones at exactly their level.
        let newer = Self::ONE as i32 - 4 * input - older;
        Self {
            feedforward: [input as i16, 2 * input as i16, input as i16],
            feedback: [newer as i16, older as i16],
        }
    }
}

/// All that a channel needs to start a sound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Playback {
    pub clip: ClipId,
    /// Played one after the other, with no gap.
    pub buffers: [WaveBuffer; 2],
    /// The clip's samples for each of the DSP's.
    pub rate: f32,
    /// Left and right, from 0 to 1.
    pub gains: [f32; 2],
    pub filter: Biquad,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    /// Cuts off whatever the channel is playing, and starts this.
    Play(ChannelId, Playback),
    SetGains(ChannelId, [f32; 2]),
    SetRate(ChannelId, f32),
    Stop(ChannelId),
    /// Scales the sum of the channels, before it is cut to 16 bits.
    SetMasterVolume(f32),
}

/// What the game has for the DSP. A [`Scheduler`](super::Scheduler) takes it after every tick.
#[derive(Debug)]
pub struct SoundFrame {
    /// The clips from this one on are done with once the commands have run. That comes before the
    /// uploads, which take their numbers.
    pub(super) released_from: Option<ClipId>,
    pub(crate) uploads: Vec<Vec<i16>>,
    /// Each command after the sample of the tick at which it is due, in order of that time.
    pub(super) commands: Vec<(u32, Command)>,
    /// The time that the commands cover. It is 0 while the game loads.
    pub(super) samples: u32,
}

impl Default for SoundFrame {
    fn default() -> Self {
        Self {
            released_from: None,
            uploads: Vec::new(),
            commands: Vec::with_capacity(MAX_COMMANDS),
            samples: 0,
        }
    }
}

impl SoundFrame {
    pub(super) fn begin_tick(&mut self) {
        self.commands.clear();
        self.samples = SAMPLES_PER_TICK as u32;
    }

    /// Adds a command that is due at a sample of the tick, after any others that are due by then.
    #[inline(never)]
    pub(super) fn push(&mut self, due: u32, command: Command) {
        let later = self.commands.iter().rev().take_while(|it| it.0 > due);
        let place = self.commands.len() - later.count();
        self.commands.insert(place, (due, command));
    }
}
