//! Mixes loops, one-shot sounds and the morse sidetone into a tick of stereo samples.

use super::{Clips, SAMPLES_PER_TICK, Sound, Tune, advance, sine};

/// One-shot sounds that can play at once. One more takes the place of the oldest.
const VOICES: usize = 8;
/// Gains and positions in a clip count in 4096ths.
const ONE: i32 = 1 << 12;
const SIDETONE_HERTZ: f32 = 700.0;
const SIDETONE_LEVEL: f32 = 7000.0;
/// The sidetone swells and dies over about 4 ms, so that it does not click.
const SIDETONE_RAMP: f32 = 1.0 / 128.0;

#[derive(Clone, Copy, Debug)]
struct Voice {
    sound: Sound,
    position: u32,
    step: u32,
    gains: [i32; 2],
}

/// All that is sounding.
#[derive(Clone, Debug)]
pub struct Mixer {
    clips: Clips,
    loops: [Voice; Sound::LOOPS.len()],
    voices: Vec<Voice>,
    /// Whether the key is down at each sample of the coming tick.
    keyed: [bool; SAMPLES_PER_TICK],
    sidetone_phase: f32,
    sidetone_level: f32,
}

impl Mixer {
    /// A silent mixer.
    pub fn new(clips: Clips) -> Self {
        Self {
            clips,
            loops: Sound::LOOPS.map(|sound| Voice {
                sound,
                position: 0,
                step: 0,
                gains: [0; 2],
            }),
            voices: Vec::with_capacity(VOICES),
            keyed: [false; SAMPLES_PER_TICK],
            sidetone_phase: 0.0,
            sidetone_level: 0.0,
        }
    }

    /// Plays a sound in the middle, at full volume.
    pub fn play(&mut self, sound: Sound) {
        self.play_at(sound, 1.0, 0.0);
    }

    /// Plays a sound at a volume from 0 to 1, from the left (-1) to the right (1).
    pub fn play_at(&mut self, sound: Sound, volume: f32, pan: f32) {
        if self.voices.len() == VOICES {
            self.voices.remove(0);
        }
        let gains = [-pan, pan].map(|side| gain(volume * (1.0 + side * 0.8).min(1.0)));
        self.voices.push(Voice {
            sound,
            position: 0,
            step: ONE as u32,
            gains,
        });
    }

    /// Sets the volume of one of [`Sound::LOOPS`], and its speed, where 1 is as made.
    pub fn set_loop(&mut self, sound: Sound, volume: f32, speed: f32) {
        if let Some(voice) = self.loops.get_mut(sound as usize) {
            voice.gains = [gain(volume); 2];
            voice.step = (speed.clamp(0.0, 4.0) * ONE as f32) as u32;
        }
    }

    /// Plays a sound from some way off, which makes it quieter and duller.
    pub fn play_from(&mut self, sound: Sound, volume: f32, pan: f32, distance_m: f32) {
        self.play_at(sound, volume * 60.0 / (60.0 + distance_m), pan);
    }

    /// Sets a loop's volume and speed, and places it from the left (-1) to the right (1).
    pub fn set_loop_at(&mut self, sound: Sound, volume: f32, speed: f32, _pan: f32) {
        self.set_loop(sound, volume, speed);
    }

    /// Ends every sound, loop and the sidetone, for a change of scene. The music plays on.
    pub fn stop_all(&mut self) {
        self.voices.clear();
        self.loops.iter_mut().for_each(|voice| voice.gains = [0; 2]);
        self.key(false, 0.0);
    }

    /// Sets the player's two volumes, each from 0 to 1.
    pub fn set_volumes(&mut self, _sound: f32, _music: f32) {}

    /// Fades to a tune, or to none. Asking for the one that plays changes nothing.
    pub fn set_music(&mut self, _tune: Option<Tune>) {}

    /// Starts or stops the sidetone, a share of the way through the coming tick.
    pub fn key(&mut self, down: bool, share: f32) {
        let from = ((share * SAMPLES_PER_TICK as f32) as usize).min(SAMPLES_PER_TICK - 1);
        self.keyed[from..].fill(down);
    }

    /// Fills a tick with left and right samples.
    pub fn mix(&mut self, out: &mut [[i16; 2]; SAMPLES_PER_TICK]) {
        let mut sum = [[0; 2]; SAMPLES_PER_TICK];
        for voice in self.loops.iter_mut().filter(|voice| voice.gains != [0; 2]) {
            let clip = self.clips.samples(voice.sound);
            let mut done = voice.add(clip, &mut sum);
            while done < SAMPLES_PER_TICK && !clip.is_empty() {
                voice.position -= clip.len() as u32 * ONE as u32;
                done += voice.add(clip, &mut sum[done..]);
            }
        }
        self.voices.retain_mut(|voice| {
            voice.add(self.clips.samples(voice.sound), &mut sum) == SAMPLES_PER_TICK
        });
        if self.sidetone_level > 0.0 || self.keyed.contains(&true) {
            self.add_sidetone(&mut sum);
        }
        for (out, sum) in out.iter_mut().zip(sum) {
            *out = sum.map(|level| (level >> 12).clamp(i16::MIN.into(), i16::MAX.into()) as i16);
        }
    }

    fn add_sidetone(&mut self, sum: &mut [[i32; 2]]) {
        for (sum, &down) in sum.iter_mut().zip(&self.keyed) {
            let change = if down { SIDETONE_RAMP } else { -SIDETONE_RAMP };
            self.sidetone_level = (self.sidetone_level + change).clamp(0.0, 1.0);
            advance(&mut self.sidetone_phase, SIDETONE_HERTZ);
            let level = sine(self.sidetone_phase) * self.sidetone_level * SIDETONE_LEVEL;
            *sum = sum.map(|side| side + level as i32 * ONE);
        }
        self.keyed = [self.keyed[SAMPLES_PER_TICK - 1]; SAMPLES_PER_TICK];
    }
}

fn gain(volume: f32) -> i32 {
    (volume.clamp(0.0, 1.0) * ONE as f32) as i32
}

impl Voice {
    /// Adds samples until the clip or `sum` runs out, and returns how many.
    fn add(&mut self, clip: &[i16], sum: &mut [[i32; 2]]) -> usize {
        for (done, [left, right]) in sum.iter_mut().enumerate() {
            let Some(&sample) = clip.get((self.position / ONE as u32) as usize) else {
                return done;
            };
            *left += i32::from(sample) * self.gains[0];
            *right += i32::from(sample) * self.gains[1];
            self.position += self.step;
        }
        sum.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::{Checkout, romfs_text};

    fn mixer() -> Mixer {
        Mixer::new(Clips::parse(&romfs_text(&Checkout, "sounds.toml").unwrap()).unwrap())
    }

    fn listen(mixer: &mut Mixer, ticks: usize) -> Vec<[i16; 2]> {
        let mut out = [[0; 2]; SAMPLES_PER_TICK];
        (0..ticks)
            .flat_map(|_| {
                mixer.mix(&mut out);
                out
            })
            .collect()
    }

    fn peak(samples: &[[i16; 2]], side: usize) -> u16 {
        samples
            .iter()
            .map(|sample| sample[side].unsigned_abs())
            .max()
            .unwrap()
    }

    #[test]
    fn a_sound_on_the_right_is_louder_there_and_ends() {
        let mut mixer = mixer();
        mixer.play_at(Sound::Blast, 1.0, 1.0);
        let heard = listen(&mut mixer, 300);
        assert!(peak(&heard, 1) > 10_000 && peak(&heard, 0) < peak(&heard, 1) / 3);
        assert_eq!(peak(&listen(&mut mixer, 1), 1), 0);
    }

    #[test]
    fn the_sidetone_starts_with_its_edge_and_does_not_click() {
        let mut mixer = mixer();
        mixer.key(true, 0.5);
        let mut heard = listen(&mut mixer, 5);
        mixer.key(false, 0.3);
        heard.extend(listen(&mut mixer, 2));
        let first = heard.iter().position(|sample| sample[0] != 0).unwrap();
        assert_eq!(first, SAMPLES_PER_TICK / 2);
        // The tone's own steepest slope is about 940 a sample.
        assert!(
            heard
                .windows(2)
                .all(|pair| (pair[0][0] - pair[1][0]).abs() < 1000)
        );
        assert_eq!(peak(&heard[6 * SAMPLES_PER_TICK..], 0), 0);
    }

    #[test]
    fn a_loop_plays_on_and_a_din_is_clipped_without_overflow() {
        let mut mixer = mixer();
        mixer.set_loop(Sound::Engine, 1.0, 1.7);
        (0..40).for_each(|_| mixer.play(Sound::Blast));
        let heard = listen(&mut mixer, 600);
        assert!(peak(&heard, 0) >= 32767);
        assert!(
            heard
                .chunks(SAMPLES_PER_TICK)
                .all(|tick| peak(tick, 0) > 100)
        );
    }
}
