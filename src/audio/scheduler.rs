//! Hands each tick's commands to the DSP at their time.
//!
//! Ticks come unevenly, several at once after a slow frame, and by the screen's clock. The DSP has
//! its own. So commands wait in a queue, and a playhead that the DSP's frames move lets them out.
//! It never passes the last tick, and trims its speed to stay a cushion behind.

use std::collections::VecDeque;

use super::SAMPLES_PER_TICK;
use super::frame::{Biquad, ChannelId, ClipId, Command, DSP_FRAME_SAMPLES, SoundFrame, WaveBuffer};

/// Lets a tick miss a refresh of the screen and still be heard on time.
const CONSOLE_CUSHION_SAMPLES: u32 = (SAMPLES_PER_TICK + DSP_FRAME_SAMPLES) as u32;
/// A slow frame brings up to four ticks. With more than this over the cushion, the playhead jumps.
const MAX_BACKLOG_SAMPLES: u32 = 6 * SAMPLES_PER_TICK as u32;
/// The playhead's speed is reviewed after this many frames, which span several slow frames of play.
const REVIEW_FRAMES: u32 = 64;
/// The most samples that a frame gains or loses. It changes the tempo by 1%, and no pitch.
const MAX_TRIM: i32 = 2;
/// After this many frames with no tick, which is 0.1 s, the sound fades, so that loops don't drone.
const STALL_FRAMES: u32 = 20;
const FADE_FRAMES: u32 = 16;
/// It comes back this many times as fast, so that a scene's first note keeps its attack.
const RETURN_SPEED: u32 = 8;
/// If the DSP stops asking, the oldest commands are run to make room. None is ever dropped.
pub(super) const QUEUE_COMMANDS: usize = 512;
/// A released clip is freed after this many of the DSP's frames. One may have been on its way
/// already, the next carries the stop, the DSP has finished that by the third, and one is to spare.
const RELEASE_FRAMES: u32 = 4;

/// The DSP's channels. What is set between two of its frames takes effect together.
pub trait Dsp {
    /// Copies the next clip to where the DSP can read it, and keeps it there.
    fn upload(&mut self, samples: &[i16]) -> Result<(), String>;
    /// Gives the numbers from `first` on to the coming uploads. The clips that had them must stay
    /// where they are, since the DSP may be reading them.
    fn retire_clips(&mut self, first: ClipId);
    fn free_retired_clips(&mut self);
    /// How many frames' settings have gone to the DSP. It wraps, and stands still while that sleeps.
    fn frames_sent(&self) -> u32;
    /// Resets a channel, and queues those buffers that are not empty. Its rate, gains and filter
    /// are to be set next.
    fn play(&mut self, channel: ChannelId, clip: ClipId, buffers: &[WaveBuffer; 2]);
    fn set_rate(&mut self, channel: ChannelId, rate: f32);
    fn set_gains(&mut self, channel: ChannelId, gains: [f32; 2]);
    fn set_filter(&mut self, channel: ChannelId, filter: &Biquad);
    fn stop(&mut self, channel: ChannelId);
    fn set_master_volume(&mut self, volume: f32);
}

/// A DSP, and the commands that are on their way to it. Times count samples, and wrap.
pub struct Scheduler<D> {
    pub(crate) dsp: D,
    queue: VecDeque<(u32, Command)>,
    /// The end of the last tick.
    written: u32,
    playhead: u32,
    cushion: u32,
    /// The closest that the playhead has come to `written` since the last review.
    least_lead: u32,
    frames: u32,
    trim: i32,
    starved_frames: u32,
    /// From [`FADE_FRAMES`] down to 0, in a stall.
    fade: u32,
    master_volume: f32,
    /// The DSP's frame at which clips were last retired, until they are freed.
    retired_at: Option<u32>,
}

impl<D: Dsp> Scheduler<D> {
    /// For a DSP that runs by itself.
    pub fn new(dsp: D) -> Self {
        Self::with_cushion(dsp, CONSOLE_CUSHION_SAMPLES)
    }

    pub(super) fn with_cushion(dsp: D, cushion: u32) -> Self {
        // Just short of wrapping, so that every run and test passes the point.
        let start = 0_u32.wrapping_sub(10 * SAMPLES_PER_TICK as u32);
        Self {
            dsp,
            queue: VecDeque::with_capacity(QUEUE_COMMANDS),
            written: start,
            playhead: start,
            cushion,
            least_lead: u32::MAX,
            frames: 0,
            trim: 0,
            starved_frames: 0,
            fade: FADE_FRAMES,
            master_volume: 1.0,
            retired_at: None,
        }
    }

    /// Takes all that is in the frame. It fails if there is no room for a clip. Only this allocates
    /// and frees clips, so that a console does both on the game's thread.
    pub fn submit(&mut self, frame: &mut SoundFrame) -> Result<(), String> {
        if !frame.uploads.is_empty() || frame.released_from.is_some() || self.retired_at.is_some() {
            self.change_clips(frame)?;
        }
        for &(due, command) in &frame.commands {
            if self.queue.len() == QUEUE_COMMANDS {
                self.run_oldest();
            }
            (self.queue).push_back((self.written.wrapping_add(due), command));
        }
        frame.commands.clear();
        self.written = (self.written).wrapping_add(std::mem::take(&mut frame.samples));
        Ok(())
    }

    #[cold]
    fn change_clips(&mut self, frame: &mut SoundFrame) -> Result<(), String> {
        if let Some(first) = frame.released_from.take() {
            // No command may be left waiting that names one of those clips.
            while !self.queue.is_empty() {
                self.run_oldest();
            }
            (frame.commands.drain(..)).for_each(|(_, command)| self.run(command));
            self.dsp.retire_clips(first);
            self.retired_at = Some(self.dsp.frames_sent());
        }
        let now = self.dsp.frames_sent();
        let has_waited = |then: &mut u32| now.wrapping_sub(*then) >= RELEASE_FRAMES;
        if self.retired_at.take_if(has_waited).is_some() {
            self.dsp.free_retired_clips();
        }
        (frame.uploads.drain(..)).try_for_each(|samples| self.dsp.upload(&samples))
    }

    /// Runs the commands that fall in the DSP's next frame. Call it once before each.
    pub fn advance(&mut self) {
        let mut lead = self.written.wrapping_sub(self.playhead);
        // The beat is already broken, so the cushion is restored at once.
        if self.starved_frames > 0 && lead > 0 {
            lead += self.cushion;
        }
        self.fade_if_stalled(lead == 0);
        if lead > self.cushion + MAX_BACKLOG_SAMPLES {
            lead = self.cushion + SAMPLES_PER_TICK as u32;
        }
        lead = lead.saturating_sub((DSP_FRAME_SAMPLES as i32 + self.trim) as u32);
        self.playhead = self.written.wrapping_sub(lead);
        while let Some((due, _)) = self.queue.front()
            && (due.wrapping_sub(self.playhead) as i32) < 0
        {
            self.run_oldest();
        }
        self.review_speed(lead);
    }

    fn review_speed(&mut self, lead: u32) {
        self.least_lead = self.least_lead.min(lead);
        self.frames += 1;
        if self.frames == REVIEW_FRAMES {
            let excess = self.least_lead as i32 - self.cushion as i32;
            self.trim = (excess / REVIEW_FRAMES as i32).clamp(-MAX_TRIM, MAX_TRIM);
            self.least_lead = u32::MAX;
            self.frames = 0;
        }
    }

    fn fade_if_stalled(&mut self, is_starved: bool) {
        self.starved_frames = if is_starved {
            (self.starved_frames + 1).min(STALL_FRAMES)
        } else {
            0
        };
        let fade = if self.starved_frames == STALL_FRAMES {
            self.fade.saturating_sub(1)
        } else {
            (self.fade + RETURN_SPEED).min(FADE_FRAMES)
        };
        if std::mem::replace(&mut self.fade, fade) != fade {
            self.send_master_volume();
        }
    }

    #[inline(never)]
    fn send_master_volume(&mut self) {
        let share = self.fade as f32 / FADE_FRAMES as f32;
        self.dsp.set_master_volume(self.master_volume * share);
    }

    #[inline(never)]
    fn run_oldest(&mut self) {
        if let Some((_, command)) = self.queue.pop_front() {
            self.run(command);
        }
    }

    #[inline(always)]
    fn run(&mut self, command: Command) {
        match command {
            Command::Play(channel, playback) => {
                self.dsp.play(channel, playback.clip, &playback.buffers);
                self.dsp.set_rate(channel, playback.rate);
                self.dsp.set_gains(channel, playback.gains);
                self.dsp.set_filter(channel, &playback.filter);
            }
            Command::SetGains(channel, gains) => self.dsp.set_gains(channel, gains),
            Command::SetRate(channel, rate) => self.dsp.set_rate(channel, rate),
            Command::Stop(channel) => self.dsp.stop(channel),
            Command::SetMasterVolume(volume) => {
                self.master_volume = volume;
                self.send_master_volume();
            }
        }
    }
}
