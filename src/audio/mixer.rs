//! Mixes loops, one-shot sounds, music and the morse sidetone into a tick of stereo samples.

use super::dsp::MIX_SAMPLES_PER_TICK;
use super::music::MusicPlayer;
use super::output::OutputStage;
use super::tone::MorseTone;
use super::voice::{LoopVoice, OneShot, stereo_levels};
use super::{Clips, SAMPLES_PER_TICK, Sound};
use crate::sim::Tune;

/// One-shot sounds that can play at once. One more stops the one with the least energy left.
const MAX_ONE_SHOTS: usize = 10;
/// The tones of the player's morse key and of anybody else's. The second is higher, so that both
/// can be followed at once.
const SIDETONE: MorseTone = MorseTone::new(700.0, 0.21);
const REMOTE_TONE: MorseTone = MorseTone::new(935.0, 0.13);
/// The music's level at full volume, which keeps it under the effects.
const MUSIC_LEVEL: f32 = 0.55;
/// These sounds have musical keys of their own, so the music ducks to [`MUSIC_UNDER_FANFARE`] while
/// they play.
const FANFARES: [Sound; 3] = [Sound::Victory, Sound::Defeat, Sound::Medal];
const MUSIC_UNDER_FANFARE: f32 = 0.1;

#[derive(Clone, Debug)]
pub struct Mixer {
    clips: Clips,
    loops: [LoopVoice; Sound::LOOPS.len()],
    one_shots: Vec<OneShot>,
    music: MusicPlayer,
    sound_volume: f32,
    music_volume: f32,
    sidetone: MorseTone,
    remote_tone: MorseTone,
    output: OutputStage,
}

impl Mixer {
    /// A silent mixer, with both volumes full.
    pub fn new(clips: Clips) -> Self {
        Self {
            clips,
            loops: Default::default(),
            // Each one-shot may have replaced another that is still fading out.
            one_shots: Vec::with_capacity(2 * MAX_ONE_SHOTS),
            music: MusicPlayer::new(),
            sound_volume: 1.0,
            music_volume: 1.0,
            sidetone: SIDETONE,
            remote_tone: REMOTE_TONE,
            output: OutputStage::SILENT,
        }
    }

    /// Plays a sound in the middle, at full volume.
    pub fn play(&mut self, sound: Sound) {
        self.play_at(sound, 1.0, 0.0);
    }

    /// Plays a sound at a volume from 0 to 1, from the left (-1) to the right (1).
    pub fn play_at(&mut self, sound: Sound, volume: f32, pan: f32) {
        self.play_from(sound, volume, pan, 0.0);
    }

    /// Plays a sound from some way off, which makes it quieter and duller.
    pub fn play_from(&mut self, sound: Sound, volume: f32, pan: f32, distance_m: f32) {
        self.one_shots
            .push(OneShot::new(sound, stereo_levels(volume, pan), distance_m));
        if self.one_shots.iter().filter(|shot| !shot.stopped).count() > MAX_ONE_SHOTS {
            // The new sound is never the one stopped, or a short alarm would be lost in a battle.
            let older = self
                .one_shots
                .iter_mut()
                .rev()
                .skip(1)
                .filter(|shot| !shot.stopped);
            if let Some(least) =
                older.min_by_key(|shot| shot.remaining_energy(self.clips.sound(shot.sound)))
            {
                least.stopped = true;
            }
            self.one_shots
                .retain(|shot| !(shot.stopped && shot.is_new()));
        }
    }

    /// Sets the volume of one of [`Sound::LOOPS`], and its speed, where 1 is unchanged.
    pub fn set_loop(&mut self, sound: Sound, volume: f32, speed: f32) {
        self.set_loop_at(sound, volume, speed, 0.0);
    }

    /// Sets a loop's volume and speed, and places it from the left (-1) to the right (1).
    pub fn set_loop_at(&mut self, sound: Sound, volume: f32, speed: f32, pan: f32) {
        if let Some(voice) = self.loops.get_mut(sound as usize) {
            voice.levels = stereo_levels(volume, pan);
            voice.set_speed(speed);
        }
    }

    /// Fades out every loop.
    pub fn stop_loops(&mut self) {
        self.loops
            .iter_mut()
            .for_each(|voice| voice.levels = [0.0; 2]);
    }

    /// Sets the player's two volumes, each from 0 to 1.
    pub fn set_volumes(&mut self, sound: f32, music: f32) {
        self.sound_volume = sound.clamp(0.0, 1.0);
        self.music_volume = music.clamp(0.0, 1.0);
    }

    /// Fades out the music, and then starts `tune`. Asking for the tune that is playing changes
    /// nothing.
    pub fn set_music(&mut self, tune: Option<Tune>) {
        self.music.wanted = tune;
    }

    /// Starts or stops the sidetone, a fraction `share` of the way through the coming tick.
    pub fn key(&mut self, down: bool, share: f32) {
        self.sidetone.key(down, share);
    }

    /// Sounds another player's morse tone for the coming tick.
    pub fn remote_tone(&mut self) {
        self.remote_tone.key(true, 0.0);
    }

    /// Fills a tick with left and right samples.
    pub fn mix(&mut self, out: &mut [[i16; 2]; SAMPLES_PER_TICK]) {
        let mut bus = [[0; 2]; MIX_SAMPLES_PER_TICK];
        let clips = &self.clips;
        let volume = self.sound_volume;
        let fanfare = volume > 0.0
            && self
                .one_shots
                .iter()
                .any(|shot| FANFARES.contains(&shot.sound));
        let room = if fanfare { MUSIC_UNDER_FANFARE } else { 1.0 };
        self.music
            .mix(clips, MUSIC_LEVEL * self.music_volume * room, &mut bus);
        for (voice, sound) in self.loops.iter_mut().zip(Sound::LOOPS) {
            voice.mix(clips.sound(sound), volume, &mut bus);
        }
        self.one_shots
            .retain_mut(|shot| shot.mix(clips.sound(shot.sound), volume, &mut bus));
        self.sidetone.mix(volume, &mut bus);
        self.remote_tone.mix(volume, &mut bus);
        self.remote_tone.key(false, 0.0);
        self.output.finish(&bus, out);
    }
}
