//! Turns what the game asks for into a tick's commands for the DSP: loops, effects, music and the
//! morse tones.

use arrayvec::ArrayVec;

use super::ambience::AmbiencePlayer;
use super::channel_pool::{Bus, ChannelPool, MAX_EFFECTS, Role};
use super::frame::SoundFrame;
use super::limiter::Limiter;
use super::music::MusicPlayer;
use super::tone::{MorseTone, TONES};
use super::voice::{LoopVoice, Placement, clamp_volume, stereo_levels};
use super::{Clips, Intensity, Sound};
use crate::base::maths::FastMinMax;
use crate::sim::Tune;

/// The music's level at full volume, which keeps it under the effects.
const MUSIC_LEVEL: f32 = 0.55;
/// A tune's usual peak at a gain of 1, as a share of full scale.
const MUSIC_PEAK: f32 = 0.4;
/// These sounds have musical keys of their own, so the music ducks to [`MUSIC_UNDER_FANFARE`] while
/// they play.
const FANFARES: [Sound; 4] = [
    Sound::Victory,
    Sound::Defeat,
    Sound::Medal,
    Sound::Promotion,
];
const MUSIC_UNDER_FANFARE: f32 = 0.1;
/// A friend's screws are kept under the faintest bearing, so that they never drown one. While any are
/// louder than this, the ambience starts no sound either.
pub const FRIENDLY_SCREWS_VOLUME: f32 = 0.2;

#[derive(Clone, Debug)]
pub struct Mixer {
    pub(super) clips: Clips,
    pub(super) pool: ChannelPool,
    loops: [LoopVoice; Sound::LOOPS.len()],
    pending: ArrayVec<(Sound, Placement), MAX_EFFECTS>,
    pub(super) music: MusicPlayer,
    pub(super) ambience: AmbiencePlayer,
    sound_volume: f32,
    music_volume: f32,
    sidetone: MorseTone,
    remote_tone: MorseTone,
    limiter: Limiter,
}

impl Mixer {
    /// A silent mixer, with both volumes full.
    pub fn new(clips: Clips) -> Self {
        let [sidetone, remote_tone] = TONES;
        Self {
            clips,
            pool: ChannelPool::new(),
            loops: Default::default(),
            pending: ArrayVec::new(),
            music: MusicPlayer::new(),
            ambience: AmbiencePlayer::default(),
            sound_volume: 1.0,
            music_volume: 1.0,
            sidetone,
            remote_tone,
            limiter: Limiter::OPEN,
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
    #[inline(never)]
    pub fn play_from(&mut self, sound: Sound, volume: f32, pan: f32, distance_m: f32) {
        let effect = (
            sound,
            Placement::new(stereo_levels(volume, pan), distance_m),
        );
        if self.pending.try_push(effect).is_err() {
            let pending = self.pending.iter_mut();
            if let Some(quietest) = pending.min_by(|a, b| a.1.loudness().total_cmp(&b.1.loudness()))
            {
                *quietest = effect;
            }
        }
    }

    /// Sets the volume of one of [`Sound::LOOPS`], and its speed, where 1 is unchanged.
    pub fn set_loop(&mut self, sound: Sound, volume: f32, speed: f32) {
        self.set_loop_at(sound, volume, speed, 0.0);
    }

    /// Sets a loop's volume and speed, and places it from the left (-1) to the right (1).
    #[inline(never)]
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
        self.sound_volume = clamp_volume(sound);
        self.music_volume = clamp_volume(music);
    }

    /// Fades out the music, and then starts `tune`. Asking for the tune that is playing changes
    /// nothing. The scene's first tune stands in for one that it lacks.
    pub fn set_music(&mut self, tune: Option<Tune>) {
        self.music.wanted = tune;
    }

    /// Has the music follow the game from its next bar. Call it in each tick: it asks only in a few.
    pub fn set_intensity(&mut self, intensity: impl FnOnce() -> Intensity) {
        if self.music.wants_intensity() {
            self.music.intensity.ask(intensity());
        }
    }

    /// The tune that is playing, and how intensely.
    #[cfg(test)]
    pub fn music(&self) -> Option<(Tune, Intensity)> {
        self.music.playing(&self.clips)
    }

    /// Silences the scene's tunes and ambience, and gives up their clips.
    pub(super) fn release_soundtrack(&mut self, frame: &mut SoundFrame) {
        self.loops[Sound::Sea as usize].stop(&mut self.pool, frame);
        self.pool.stop_soundtrack(frame);
        self.music = MusicPlayer::new();
        self.ambience = AmbiencePlayer::default();
        self.clips.release_scene(frame);
    }

    /// Starts or stops the sidetone, a fraction `share` of the way through the coming tick.
    pub fn key(&mut self, down: bool, share: f32) {
        self.sidetone.key(down, share);
    }

    /// Sounds another player's morse tone for the coming tick.
    pub fn remote_tone(&mut self) {
        self.remote_tone.key(true, 0.0);
    }

    /// Fills a frame with a tick's commands, and with any clips that are still to be uploaded.
    #[inline(never)]
    pub fn mix(&mut self, frame: &mut SoundFrame) {
        frame.begin_tick();
        if !self.clips.uploads.is_empty() {
            self.clips.send_uploads(frame);
        }
        self.pool.advance(frame);
        // Loops and effects go first, since they may take the music's channels.
        self.update_loops(frame);
        let has_fanfare = self.update_effects(frame);
        if self.ambience.is_due() {
            self.play_ambient_sound(frame);
        }
        let room = if has_fanfare {
            MUSIC_UNDER_FANFARE
        } else {
            1.0
        };
        let volume = MUSIC_LEVEL * self.music_volume * room;
        let gain = (self.music).update(&self.clips, volume, &mut self.pool, frame);
        self.limiter.add(MUSIC_PEAK * gain);
        let tones = self.sidetone.update(self.sound_volume, frame)
            + self.remote_tone.update(self.sound_volume, frame);
        self.remote_tone.key(false, 0.0);
        self.limiter.add(tones);
        self.limiter.finish_tick(frame);
    }

    /// It is as loud as the bed, so that it too is fainter above the water, and stops in a pause.
    #[cold]
    fn play_ambient_sound(&mut self, frame: &mut SoundFrame) {
        let [sea, screws] = [Sound::Sea, Sound::Screws].map(|sound| {
            let [left, right] = self.loops[sound as usize].levels;
            left.at_least(right)
        });
        let is_listening = screws > FRIENDLY_SCREWS_VOLUME;
        let volume = if is_listening { 0.0 } else { sea };
        self.ambience.play(volume, &mut self.pool, frame);
    }

    fn update_loops(&mut self, frame: &mut SoundFrame) {
        for (voice, &sound) in self.loops.iter_mut().zip(&Sound::LOOPS) {
            if !voice.is_idle()
                && let Some(clip) = self.clips.sound(sound)
            {
                voice.update(clip, self.sound_volume, &mut self.pool, frame);
                let [left, right] = voice.gains;
                self.limiter.add(clip.peak() * left.at_least(right));
            }
        }
    }

    /// Starts the new effects, and returns whether a fanfare can be heard.
    fn update_effects(&mut self, frame: &mut SoundFrame) -> bool {
        let volume = self.sound_volume;
        self.pool.set_volume(Bus::Effects, volume, frame);
        for &(sound, place) in &self.pending {
            if let Some(clip) = self.clips.sound(sound) {
                self.pool
                    .start(&place.request(clip, Role::Effect(sound)), frame);
            }
        }
        self.pending.clear();
        let mut has_fanfare = false;
        for voice in self.pool.voices(Bus::Effects) {
            if let Role::Effect(sound) = voice.role
                && let Some(clip) = self.clips.sound(sound)
            {
                let [left, right] = voice.levels;
                let peak = clip.peak_at(voice.age_ticks) * volume * left.at_least(right);
                let others = self.pool.voices(Bus::Effects);
                let copies =
                    others.filter(|it| it.age_ticks == voice.age_ticks && it.role == voice.role);
                self.limiter.add_copy(peak, copies.count());
                has_fanfare |= FANFARES.contains(&sound);
            }
        }
        has_fanfare && volume > 0.0
    }
}
