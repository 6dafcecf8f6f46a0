//! Tests of what the model of the DSP plays for the mixer, and the rig that they share.

mod effects;
mod formats;
mod model;
mod music;
mod repertoire;
mod soundtracks;
mod timing;

use std::ops::{Deref, DerefMut};

use super::*;
use crate::base::assets::{RepoStorage, TextFile};
use crate::sim::{Ambience, Tune};

type Samples = Vec<[i16; 2]>;

const HEAD: &str = "version 1\nstep_ticks 60\nbar_steps 2\ninstrument pipe gain=0.5\n";

/// A mixer, and the model that it plays on.
pub struct HeardMixer {
    mixer: Mixer,
    frame: SoundFrame,
    renderer: SoundRenderer,
}

impl HeardMixer {
    pub fn new(clips: Clips) -> Self {
        Self::of(Mixer::new(clips))
    }

    fn of(mixer: Mixer) -> Self {
        Self {
            mixer,
            frame: SoundFrame::default(),
            renderer: SoundRenderer::default(),
        }
    }

    pub fn listen(&mut self, ticks: usize) -> Samples {
        let tick = |_| {
            self.mixer.mix(&mut self.frame);
            self.renderer.render(&mut self.frame).unwrap().unwrap()
        };
        (0..ticks).flat_map(tick).collect()
    }
}

impl Deref for HeardMixer {
    type Target = Mixer;

    fn deref(&self) -> &Mixer {
        &self.mixer
    }
}

impl DerefMut for HeardMixer {
    fn deref_mut(&mut self) -> &mut Mixer {
        &mut self.mixer
    }
}

fn mixer() -> HeardMixer {
    mixer_for(&[], Ambience::Sea)
}

fn mixer_for(tunes: &[Tune], ambience: Ambience) -> HeardMixer {
    let soundtrack = Soundtrack::new(tunes.to_vec(), ambience, 0);
    HeardMixer::of(Mixer::load(&RepoStorage, soundtrack).unwrap())
}

fn peak(heard: &[[i16; 2]], side: usize) -> u16 {
    heard
        .iter()
        .map(|sample| sample[side].unsigned_abs())
        .max()
        .unwrap()
}

fn slopes(heard: &[[i16; 2]]) -> impl Iterator<Item = u16> {
    heard.windows(2).map(|pair| pair[0][0].abs_diff(pair[1][0]))
}

/// The mean slope over the mean level, which grows with a sound's pitch.
fn brightness(heard: &[[i16; 2]]) -> f64 {
    let size: f64 = heard.iter().map(|sample| f64::from(sample[0]).abs()).sum();
    slopes(heard).map(f64::from).sum::<f64>() / size
}

fn cycles(heard: &[[i16; 2]]) -> usize {
    heard
        .windows(2)
        .filter(|pair| pair[0][0] < 0 && pair[1][0] >= 0)
        .count()
}

/// The sounds of a mixer whose engine and blast are one low tone, against which any click stands out.
fn hum_sounds() -> TextFile {
    let hum = "[{ wave = 'sine', hertz = [100, 100], seconds = 1, gain = 0.5, hold_s = 0.9, attack_s = 0.02 }]";
    TextFile::from_text(&format!(
        "version = 1\n[sounds]\nengine = {hum}\nblast = {hum}"
    ))
}

fn hum_mixer() -> HeardMixer {
    mixer_with_tunes(&[])
}

/// A mixer that hums, and whose tunes for the menu and for battle are these sections and orders.
fn mixer_with_tunes(tunes: &[&str]) -> HeardMixer {
    let mut clips = Clips::parse(&hum_sounds()).unwrap();
    for (name, tune) in [Tune::Menu, Tune::Battle].into_iter().zip(tunes) {
        clips.add_tune(name, score(tune));
    }
    HeardMixer::new(clips)
}

fn score(body: &str) -> MusicScore {
    MusicScore::parse(&TextFile::from_text(&format!("{HEAD}{body}"))).unwrap()
}

fn samples_of(clips: &Clips, sound: Sound) -> &[i16] {
    (clips.sound(sound)).map_or(&[], |clip| &clips.uploads[usize::from(clip.id.0)])
}

/// The amplitude of one pitch on the left.
fn amplitude(heard: &[[i16; 2]], hertz: f64) -> f64 {
    let step = std::f64::consts::TAU * hertz / f64::from(SAMPLE_RATE);
    let [real, imaginary] = [libm::cos, libm::sin].map(|wave| {
        let product =
            |(index, sample): (usize, &[i16; 2])| wave(step * index as f64) * f64::from(sample[0]);
        heard.iter().enumerate().map(product).sum::<f64>()
    });
    2.0 * libm::hypot(real, imaginary) / heard.len() as f64
}
