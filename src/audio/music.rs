//! Plays a music score tick by tick, and fades from one tune to the next.

use std::collections::VecDeque;

use super::Clips;
use super::channel_pool::{Bus, ChannelPool, Role};
use super::clip::SampledTune;
use super::frame::SoundFrame;
use super::intensity::IntensityFollower;
use super::key_zone::Note;
use super::score::ScoreSound;
use super::sound::Drum;
use super::voice::one_shot;
use crate::base::maths::FastMinMax;
use crate::sim::Tune;

/// Music at full gain fades out in 48 ticks.
const FADE_STEP: f32 = 1.0 / 48.0;
/// An echo is its note played again, from left and right by turns, which gives the music its width.
/// Each has its levels, and the channels that it leaves free for what matters more.
const ECHOES: [([f32; 2], u32); 4] = [
    ([0.312, 0.0], 1),
    ([0.0, 0.234], 2),
    ([0.073, 0.0], 8),
    ([0.0, 0.055], 8),
];
/// Notes that can be waiting to echo. Any more have no echo.
const MAX_WAITING_ECHOES: usize = 64;
/// The game is asked for its intensity once in this many ticks.
const ASK_TICKS: u32 = 8;

#[derive(Clone, Copy, Debug)]
struct WaitingEcho {
    note: Note,
    gain: f32,
    /// An index into [`ECHOES`].
    repeat: u8,
    due_tick: u16,
}

#[derive(Clone, Debug)]
pub struct MusicPlayer {
    /// The tune that should be playing. Any other fades out first.
    pub wanted: Option<Tune>,
    /// What was wanted when the last tune started, and the index of that among the scene's.
    started_for: Option<Tune>,
    playing: Option<u8>,
    pub intensity: IntensityFollower,
    gain: f32,
    /// The position in the score: an index into its order, the tick of that section, and the
    /// section's next event.
    order_index: usize,
    section_tick: u32,
    next_event: usize,
    /// The tick of the section at which the next bar starts.
    next_bar_tick: u32,
    /// Wraps, and only times the echoes.
    tick: u16,
    /// In the order that they are due.
    echoes: VecDeque<WaitingEcho>,
}

impl MusicPlayer {
    pub fn new() -> Self {
        Self {
            wanted: None,
            started_for: None,
            playing: None,
            intensity: IntensityFollower::default(),
            gain: 0.0,
            order_index: 0,
            section_tick: 0,
            next_event: 0,
            next_bar_tick: 0,
            tick: 0,
            echoes: VecDeque::with_capacity(MAX_WAITING_ECHOES),
        }
    }

    pub fn wants_intensity(&self) -> bool {
        self.section_tick.is_multiple_of(ASK_TICKS)
    }

    #[cfg(test)]
    pub fn playing(&self, clips: &Clips) -> Option<(Tune, super::Intensity)> {
        let tune = &clips.tunes[usize::from(self.playing?)];
        Some((tune.name, self.intensity.current))
    }

    /// Plays a tick of music, and returns its gain.
    pub fn update(
        &mut self,
        clips: &Clips,
        volume: f32,
        pool: &mut ChannelPool,
        frame: &mut SoundFrame,
    ) -> f32 {
        if self.gain == 0.0 && self.started_for != self.wanted {
            self.start(clips, pool, frame);
            // A tune's first note starts from silence, so it needs no fade.
            self.gain = volume;
        }
        let Some(tune) = self.playing.and_then(|it| clips.tunes.get(usize::from(it))) else {
            self.gain = 0.0;
            return 0.0;
        };
        let is_wanted = self.started_for == self.wanted;
        self.gain = (if is_wanted { volume } else { 0.0 })
            .at_least(self.gain - FADE_STEP)
            .at_most(self.gain + FADE_STEP);
        pool.set_volume(Bus::Music, self.gain, frame);
        if self.gain > 0.0 {
            self.start_due_notes(tune, clips, pool, frame);
            self.start_due_echoes(tune, pool, frame);
            self.tick = self.tick.wrapping_add(1);
        }
        self.gain
    }

    #[cold]
    fn start(&mut self, clips: &Clips, pool: &mut ChannelPool, frame: &mut SoundFrame) {
        pool.stop_bus(Bus::Music, frame);
        self.started_for = self.wanted;
        let place = |wanted| clips.tunes.iter().position(|tune| tune.name == wanted);
        let wanted = self.wanted.filter(|_| !clips.tunes.is_empty());
        self.playing = wanted.map(|wanted| place(wanted).unwrap_or(0) as u8);
        self.intensity.restart();
        self.next_bar_tick = 0;
        self.order_index = 0;
        self.section_tick = 0;
        self.next_event = 0;
        self.echoes.clear();
    }

    /// Takes up the intensity that is asked for. A cymbal marks a rise.
    #[cold]
    fn start_bar(
        &mut self,
        tune: &SampledTune,
        clips: &Clips,
        pool: &mut ChannelPool,
        frame: &mut SoundFrame,
    ) {
        let bar_ticks = tune.score.bar_steps * tune.score.step_ticks;
        self.next_bar_tick += bar_ticks;
        if self.intensity.end_bar(bar_ticks)
            && tune.score.has_layers
            && let Some(clip) = clips.drum(Drum::Crash)
        {
            pool.start(&one_shot(clip, Role::Note, [1.0; 2]), frame);
        }
    }

    fn start_due_notes(
        &mut self,
        tune: &SampledTune,
        clips: &Clips,
        pool: &mut ChannelPool,
        frame: &mut SoundFrame,
    ) {
        if self.section_tick == self.next_bar_tick {
            self.start_bar(tune, clips, pool, frame);
        }
        let score = &tune.score;
        let (section, semitones) = score.order[self.order_index];
        let section = &score.sections[section];
        while let Some(event) = section.events.get(self.next_event)
            && u32::from(event.step) * score.step_ticks == self.section_tick
        {
            self.next_event += 1;
            if !event.when.contains(self.intensity.current) {
                continue;
            }
            if let Some(note) = score.note(event, semitones) {
                let mut request = tune.request(note);
                request.playback.gains = request.playback.gains.map(|it| it * section.level);
                pool.start(&request, frame);
                if score.instruments[usize::from(note.instrument)].echoes {
                    let [left, right] = request.playback.gains;
                    self.echo_later(note, left.at_least(right), 0, tune);
                }
            } else if let ScoreSound::Drum(drum) = event.sound
                && let Some(clip) = clips.drum(drum)
            {
                pool.start(&one_shot(clip, Role::Note, [section.level; 2]), frame);
            }
        }
        self.section_tick += 1;
        if self.section_tick == section.steps * score.step_ticks {
            self.order_index += 1;
            self.section_tick = 0;
            self.next_event = 0;
            self.next_bar_tick = 0;
            if self.order_index == score.order.len() {
                self.order_index = 0;
            }
        }
    }

    fn start_due_echoes(
        &mut self,
        tune: &SampledTune,
        pool: &mut ChannelPool,
        frame: &mut SoundFrame,
    ) {
        while let Some(echo) = self.echoes.pop_front_if(|echo| echo.due_tick == self.tick) {
            let (levels, spare_channels) = ECHOES[usize::from(echo.repeat)];
            if pool.free_channels() > spare_channels {
                let mut request = tune.request(echo.note);
                request.playback.gains = levels.map(|level| level * echo.gain);
                request.role = Role::Echo;
                request.vibrato_cents = 0.0;
                pool.start(&request, frame);
            }
            if usize::from(echo.repeat) + 1 < ECHOES.len() {
                self.echo_later(echo.note, echo.gain, echo.repeat + 1, tune);
            }
        }
    }

    #[inline(never)]
    fn echo_later(&mut self, note: Note, gain: f32, repeat: u8, tune: &SampledTune) {
        if self.echoes.len() < MAX_WAITING_ECHOES {
            self.echoes.push_back(WaitingEcho {
                note,
                gain,
                repeat,
                due_tick: self.tick.wrapping_add(tune.score.echo_ticks),
            });
        }
    }
}
