//! A model of the console's DSP, which makes a desktop's sound and refuses what a console would
//! play wrongly.
//!
//! It follows libctru's `ndsp` and Azahar's account of the firmware. A channel interpolates, filters
//! and then scales. A change of gain takes one frame, and a sound starts after a frame of silence.
//! The sum is cut off hard, since the curve of the console's soft clipping is not known.

use std::collections::VecDeque;
use std::ops::Range;

use super::SAMPLES_PER_TICK;
use super::frame::{
    BUFFER_ALIGNMENT_SAMPLES, Biquad, CHANNELS, ChannelId, ClipId, DSP_FRAME_SAMPLES, SoundFrame,
    WaveBuffer,
};
use super::scheduler::{Dsp, Scheduler};

/// The bits after the point in a channel's position.
const FRACTION_BITS: u32 = 24;
/// The share of the console's linear heap that clips may take.
pub(super) const MAX_CLIP_BYTES: usize = 8 << 20;
/// A console's DSP may go on reading a clip for this many frames after its channel is stopped.
const STOP_FRAMES: u32 = 3;

/// A tick of left and right samples.
pub type TickSamples = [[i16; 2]; SAMPLES_PER_TICK];

/// Turns each tick's [`SoundFrame`] into samples, by running the model in step with the game.
pub struct SoundRenderer {
    pub(super) scheduler: Scheduler<SoftwareDsp>,
    /// What is left of the last frame, since a tick is not a whole number of them.
    ready: VecDeque<[i16; 2]>,
}

impl Default for SoundRenderer {
    fn default() -> Self {
        // With a frame in hand, the model never has to run ahead of the game.
        let mut ready = VecDeque::with_capacity(SAMPLES_PER_TICK + DSP_FRAME_SAMPLES);
        ready.extend([[0; 2]; DSP_FRAME_SAMPLES]);
        Self {
            scheduler: Scheduler::with_cushion(SoftwareDsp::default(), 0),
            ready,
        }
    }
}

impl SoundRenderer {
    /// Takes all that is in the frame. A tick of loading has no samples.
    pub fn render(&mut self, frame: &mut SoundFrame) -> Result<Option<TickSamples>, String> {
        let takes_time = frame.samples > 0;
        self.scheduler.submit(frame)?;
        if !takes_time {
            // A console's DSP goes on meanwhile, and the tick lasts a refresh or more.
            self.scheduler.dsp.frames += (SAMPLES_PER_TICK / DSP_FRAME_SAMPLES) as u32;
            return Ok(None);
        }
        while self.ready.len() < SAMPLES_PER_TICK {
            self.scheduler.advance();
            self.ready.extend(self.scheduler.dsp.run_frame()?);
        }
        let mut samples = [[0; 2]; SAMPLES_PER_TICK];
        let ready = self.ready.drain(..SAMPLES_PER_TICK);
        (samples.iter_mut().zip(ready)).for_each(|(sample, ready)| *sample = ready);
        Ok(Some(samples))
    }
}

pub(super) struct SoftwareDsp {
    clips: Vec<Vec<i16>>,
    /// The memory of clips that are retired and not yet freed, and the frame when the last were.
    retired_bytes: usize,
    retired_at: u32,
    frames: u32,
    channels: [Option<Channel>; CHANNELS],
    master_volume: f32,
    /// The first command that a console would have played wrongly.
    fault: Option<String>,
}

impl Default for SoftwareDsp {
    fn default() -> Self {
        Self {
            clips: Vec::new(),
            retired_bytes: 0,
            retired_at: 0,
            frames: 0,
            channels: Default::default(),
            master_volume: 1.0,
            fault: None,
        }
    }
}

impl SoftwareDsp {
    pub fn run_frame(&mut self) -> Result<[[i16; 2]; DSP_FRAME_SAMPLES], String> {
        if let Some(fault) = &self.fault {
            return Err(format!("the DSP was given {fault}"));
        }
        self.frames += 1;
        let mut sums = [[0; 2]; DSP_FRAME_SAMPLES];
        for slot in &mut self.channels {
            slot.take_if(|channel| !channel.mix(&self.clips[channel.clip], &mut sums));
        }
        Ok(sums.map(|sum| sum.map(|side| (side as f32 * self.master_volume) as i16)))
    }

    /// What the clips would take of a console's linear heap.
    pub fn clip_bytes(&self) -> usize {
        let in_use = self.clips.iter().map(|clip| size_of_val(&clip[..]));
        in_use.sum::<usize>() + self.retired_bytes
    }

    fn require(&mut self, is_right: bool, fault: impl FnOnce() -> String) -> bool {
        if !is_right {
            self.fault.get_or_insert_with(fault);
        }
        is_right
    }

    fn slot(&mut self, ChannelId(index): ChannelId) -> Option<&mut Option<Channel>> {
        let exists = usize::from(index) < CHANNELS;
        self.require(exists, || format!("channel {index}, which it lacks"));
        self.channels.get_mut(usize::from(index))
    }

    /// Changes a channel that is playing. One that has run out ignores it.
    fn change(&mut self, channel: ChannelId, change: impl FnOnce(&mut Channel)) {
        if let Some(Some(channel)) = self.slot(channel) {
            change(channel);
        }
    }
}

impl Dsp for SoftwareDsp {
    fn upload(&mut self, samples: &[i16]) -> Result<(), String> {
        if self.clip_bytes() + size_of_val(samples) > MAX_CLIP_BYTES {
            let mebibytes = MAX_CLIP_BYTES >> 20;
            return Err(format!("the clips need more than their {mebibytes} MiB"));
        }
        self.clips.push(samples.to_vec());
        Ok(())
    }

    fn retire_clips(&mut self, ClipId(first): ClipId) {
        let first = usize::from(first).min(self.clips.len());
        let is_playing = self.channels.iter().flatten().any(|it| it.clip >= first);
        if self.require(!is_playing, || "a clip to give up that is playing".into()) {
            let retired = self.clips.drain(first..);
            self.retired_bytes += retired.map(|clip| size_of_val(&clip[..])).sum::<usize>();
            self.retired_at = self.frames;
        }
    }

    fn free_retired_clips(&mut self) {
        let has_stopped = self.frames - self.retired_at >= STOP_FRAMES;
        self.require(has_stopped, || "freed memory that it may be reading".into());
        self.retired_bytes = 0;
    }

    fn frames_sent(&self) -> u32 {
        self.frames
    }

    fn play(&mut self, channel: ChannelId, ClipId(clip): ClipId, buffers: &[WaveBuffer; 2]) {
        let clip = usize::from(clip);
        let fits = |samples: &Vec<i16>| buffers.iter().all(|it| samples.get(it.range()).is_some());
        let is_inside = self.clips.get(clip).is_some_and(fits);
        let is_aligned = |it: &WaveBuffer| it.start.is_multiple_of(BUFFER_ALIGNMENT_SAMPLES);
        if self.require(is_inside, || format!("a buffer outside clip {clip}"))
            && self.require(buffers.iter().all(is_aligned), || {
                "a buffer that starts on an odd sample".into()
            })
            && let Some(slot) = self.slot(channel)
        {
            *slot = Some(Channel::new(clip, *buffers));
        }
    }

    fn set_rate(&mut self, channel: ChannelId, rate: f32) {
        let is_right = rate > 0.0 && rate.is_finite();
        if self.require(is_right, || format!("a rate of {rate}")) {
            let step = (rate * (1 << FRACTION_BITS) as f32) as u64;
            self.change(channel, |channel| channel.step = step);
        }
    }

    fn set_gains(&mut self, channel: ChannelId, gains: [f32; 2]) {
        let is_right = gains.iter().all(|gain| (0.0..=1.0).contains(gain));
        if self.require(is_right, || format!("gains of {gains:?}")) {
            self.change(channel, |channel| channel.gains = gains);
        }
    }

    fn set_filter(&mut self, channel: ChannelId, filter: &Biquad) {
        let [newer, older] = filter.feedback.map(i32::from);
        let one = i32::from(Biquad::ONE);
        let is_stable = older.abs() < one && newer.abs() < one - older;
        if self.require(is_stable, || "a filter that rings for ever".into()) {
            self.change(channel, |channel| channel.filter = *filter);
        }
    }

    fn stop(&mut self, channel: ChannelId) {
        if let Some(slot) = self.slot(channel) {
            *slot = None;
        }
    }

    fn set_master_volume(&mut self, volume: f32) {
        let is_right = (0.0..=1.0).contains(&volume);
        if self.require(is_right, || format!("a master volume of {volume}")) {
            self.master_volume = volume;
        }
    }
}

/// A channel that is playing.
struct Channel {
    clip: usize,
    /// What is left of the buffer that is playing, and the buffer that comes after it.
    unread: Range<usize>,
    next: WaveBuffer,
    is_starting: bool,
    /// The two samples that the position lies between.
    between: [i16; 2],
    fraction: u64,
    step: u64,
    filter: Biquad,
    /// The filter's last inputs and outputs, the newest first.
    inputs: [i16; 3],
    outputs: [i16; 2],
    gains: [f32; 2],
    last_gains: [f32; 2],
}

impl Channel {
    fn new(clip: usize, [first, second]: [WaveBuffer; 2]) -> Self {
        Self {
            clip,
            unread: first.range(),
            next: if first.loops { first } else { second },
            is_starting: true,
            between: [0; 2],
            fraction: 0,
            step: 1 << FRACTION_BITS,
            filter: Biquad::PASS_ALL,
            inputs: [0; 3],
            outputs: [0; 2],
            gains: [1.0; 2],
            last_gains: [0.0; 2],
        }
    }

    /// Adds a frame to the sums, and returns whether the channel goes on.
    fn mix(&mut self, clip: &[i16], sums: &mut [[i32; 2]; DSP_FRAME_SAMPLES]) -> bool {
        let mut gains = std::mem::replace(&mut self.last_gains, self.gains);
        if std::mem::take(&mut self.is_starting) {
            return true;
        }
        let slopes = [0, 1].map(|side| (self.gains[side] - gains[side]) / DSP_FRAME_SAMPLES as f32);
        for sum in sums {
            let Some(level) = self.interpolate(clip) else {
                return false;
            };
            let level = f32::from(self.filter(level));
            gains = [gains[0] + slopes[0], gains[1] + slopes[1]];
            sum[0] += (level * gains[0]) as i32;
            sum[1] += (level * gains[1]) as i32;
        }
        true
    }

    fn interpolate(&mut self, clip: &[i16]) -> Option<i16> {
        while self.fraction >= 1 << FRACTION_BITS {
            self.fraction -= 1 << FRACTION_BITS;
            self.between = [self.between[1], clip[self.next_index()?]];
        }
        let [here, next] = self.between;
        let rise = (i64::from(next.saturating_sub(here)) * self.fraction as i64) >> FRACTION_BITS;
        self.fraction += self.step;
        Some(here + rise as i16)
    }

    fn next_index(&mut self) -> Option<usize> {
        if self.unread.is_empty() {
            self.unread = self.next.range();
            if !self.next.loops {
                self.next = WaveBuffer::EMPTY;
            }
        }
        self.unread.next()
    }

    fn filter(&mut self, level: i16) -> i16 {
        self.inputs = [level, self.inputs[0], self.inputs[1]];
        let times = |factor: i16, level: i16| i64::from(factor) * i64::from(level);
        let Biquad {
            feedforward,
            feedback,
        } = self.filter;
        let sum = times(feedforward[0], self.inputs[0])
            + times(feedforward[1], self.inputs[1])
            + times(feedforward[2], self.inputs[2])
            + times(feedback[0], self.outputs[0])
            + times(feedback[1], self.outputs[1]);
        let output = (sum >> Biquad::FRACTION_BITS).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        self.outputs = [output, self.outputs[0]];
        output
    }
}
