//! Plays a music score tick by tick, and fades from one tune to the next.

use super::dsp::{Bus, MIX_SAMPLES_PER_TICK, Ramp, UNITY_GAIN, approach, gain, pitch_ratio};
use super::instrument::Note;
use super::score::{MAX_ECHO_TICKS, ScoreSound};
use super::sound::Drum;
use super::{Clips, MusicScore};
use crate::sim::Tune;

/// Notes and drums that can sound at once. Any more are left out.
pub const MAX_NOTES: usize = 16;
const MAX_DRUMS: usize = 6;
/// Music at full gain fades out in this many ticks.
const FADE_TICKS: i32 = 48;
/// The MIDI key number of the A at 440 Hz.
const CONCERT_A: i32 = 69;

#[derive(Clone, Debug)]
pub struct MusicPlayer {
    /// The tune that should be playing. Any other fades out first.
    pub wanted: Option<Tune>,
    playing: Option<Tune>,
    gain: i32,
    /// The position in the score: an index into its order, the tick of that section, and the
    /// section's next event.
    order_index: usize,
    tick: u32,
    next_event: usize,
    pub(super) notes: Vec<Note>,
    /// Each drum that is sounding, with the number of its samples already played.
    drums: Vec<(Drum, usize)>,
    /// The echo's delay line: a ring with one entry for each tick.
    echoes: Vec<[i32; MIX_SAMPLES_PER_TICK]>,
    oldest_echo: usize,
}

impl MusicPlayer {
    pub fn new() -> Self {
        Self {
            wanted: None,
            playing: None,
            gain: 0,
            order_index: 0,
            tick: 0,
            next_event: 0,
            notes: Vec::with_capacity(MAX_NOTES),
            drums: Vec::with_capacity(MAX_DRUMS),
            echoes: Vec::with_capacity(2 * MAX_ECHO_TICKS),
            oldest_echo: 0,
        }
    }

    /// Mixes a tick of music into `bus`, which must be silent.
    pub fn mix(&mut self, clips: &Clips, volume: f32, bus: &mut Bus) {
        let full = gain(volume);
        if self.gain == 0 && self.playing != self.wanted {
            self.start();
            // A tune's first note starts from silence, so it needs no fade.
            self.gain = if self.playing.is_some() { full } else { 0 };
        }
        let wanted = if self.playing == self.wanted { full } else { 0 };
        let was = self.gain;
        let Some(score) = self
            .playing
            .and_then(|tune| clips.scores.get(tune as usize))
        else {
            self.gain = 0;
            return;
        };
        self.gain = approach(was, wanted, UNITY_GAIN / FADE_TICKS);
        if [was, self.gain] != [0; 2] {
            self.start_due_notes(score);
            self.mix_voices(
                score,
                clips,
                Ramp::over::<MIX_SAMPLES_PER_TICK>(was, self.gain),
                bus,
            );
        }
    }

    fn start(&mut self) {
        self.playing = self.wanted;
        self.order_index = 0;
        self.tick = 0;
        self.next_event = 0;
        self.oldest_echo = 0;
        self.notes.clear();
        self.drums.clear();
        self.echoes.clear();
    }

    fn start_due_notes(&mut self, score: &MusicScore) {
        let (section, semitones) = score.order[self.order_index];
        let section = &score.sections[section];
        let due = section.events[self.next_event..].iter();
        for event in due.take_while(|event| event.step * score.step_ticks == self.tick) {
            self.next_event += 1;
            match event.sound {
                ScoreSound::Note { instrument, key } if self.notes.len() < MAX_NOTES => {
                    let above_a = i32::from(key) + i32::from(semitones) - CONCERT_A;
                    let hertz = 440.0 * pitch_ratio(above_a as f32);
                    // Releasing a tick early separates a note from the next at the same pitch.
                    let held_ticks = event.steps * score.step_ticks - 1;
                    self.notes
                        .push(Note::new(instrument.into(), hertz, held_ticks));
                }
                ScoreSound::Drum(drum) if self.drums.len() < MAX_DRUMS => {
                    self.drums.push((drum, 0))
                }
                _ => {}
            }
        }
        self.tick += 1;
        if self.tick == section.steps * score.step_ticks {
            self.order_index += 1;
            self.tick = 0;
            self.next_event = 0;
            if self.order_index == score.order.len() {
                self.order_index = 0;
            }
        }
    }

    fn mix_voices(&mut self, score: &MusicScore, clips: &Clips, ramp: Ramp, bus: &mut Bus) {
        // Until the last loop, the bus's two channels hold the dry signal and the echo's input, not
        // left and right.
        (self.notes).retain_mut(|note| note.mix(&score.instruments[note.instrument], bus));
        self.drums.retain_mut(|(drum, played)| {
            let rest = &clips.drum(*drum)[*played..];
            for ([dry, _], &level) in bus.iter_mut().zip(rest) {
                *dry += i32::from(level);
            }
            *played += MIX_SAMPLES_PER_TICK;
            rest.len() > MIX_SAMPLES_PER_TICK
        });
        // The echo alternates between left and right, which gives the music its stereo width.
        let ticks = score.echo_ticks;
        self.echoes.resize(2 * ticks, [0; MIX_SAMPLES_PER_TICK]);
        let (first, second) = self.echoes.split_at_mut(ticks);
        let first = &mut first[self.oldest_echo];
        let second = &mut second[self.oldest_echo];
        let [mut left, mut right] = [ramp; 2];
        for (index, sum) in bus.iter_mut().enumerate() {
            let [dry, wet] = *sum;
            let echoes = [first[index], second[index]];
            *sum = [
                left.apply(dry + wet + echoes[0]),
                right.apply(dry + wet + echoes[1]),
            ];
            first[index] = ((wet + echoes[1]) * 5) >> 4;
            second[index] = echoes[0] - (echoes[0] >> 2);
        }
        self.oldest_echo = if self.oldest_echo + 1 == ticks {
            0
        } else {
            self.oldest_echo + 1
        };
    }
}
