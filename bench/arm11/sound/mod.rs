//! What it costs to make the sounds, and to hand the DSP a tick of a fight.

mod speaker;

pub use speaker::HeadlessSpeaker;

use std::hint::black_box;

use super::front_end::RelativeRomfs;
use super::meter;
use crate::audio::{Intensity, Mixer, Sound, SoundFrame, Soundtrack};
use crate::sim::{Ambience, Tune};

/// Long enough to pass the opening of the battle music.
const WARM_UP_TICKS: usize = 1200;
/// About two of its sections.
const TICKS: usize = 1500;
/// Two effects start this often, and last longer.
const EFFECT_TICKS: usize = 50;

/// All that is made from the start to a battle on the reef.
fn load() -> Mixer {
    let soundtrack = Soundtrack::new([Tune::Battle], Ambience::Reef, 0);
    Mixer::load(&RelativeRomfs, soundtrack).expect("the sounds load")
}

struct Fight {
    mixer: Mixer,
    frame: SoundFrame,
    speaker: HeadlessSpeaker,
}

impl Fight {
    /// Plays music at its peak, three loops of which two keep changing, and near and muffled blasts.
    fn tick(&mut self, tick: usize) {
        let mixer = &mut self.mixer;
        let swell = (tick % 100) as f32 / 100.0;
        mixer.set_music(Some(Tune::Battle));
        mixer.set_intensity(|| Intensity::Peak);
        mixer.set_loop(Sound::Sea, 1.0, 1.0);
        mixer.set_loop(Sound::Engine, swell, 0.8 + swell);
        mixer.set_loop_at(Sound::Screws, 0.5, 1.0, swell);
        if tick.is_multiple_of(EFFECT_TICKS) {
            mixer.play(Sound::Blast);
            mixer.play_from(Sound::Sunk, 1.0, 0.5, 80.0);
        }
        mixer.mix(&mut self.frame);
        self.speaker.play(&mut self.frame);
    }
}

pub fn measure() {
    let mut fight = Fight {
        mixer: load(),
        frame: SoundFrame::default(),
        speaker: HeadlessSpeaker::new(),
    };
    (0..WARM_UP_TICKS).for_each(|tick| fight.tick(tick));
    meter::watch_code();
    let loading = meter::measure(|| drop(black_box(load()))).instructions;
    meter::profile(1.0);
    meter::watch_data();
    let costs: Vec<_> = (0..TICKS)
        .map(|tick| meter::measure(|| fight.tick(tick)))
        .collect();
    meter::profile(1.0);
    let instructions = costs.iter().map(|cost| cost.instructions).sum::<u64>() / TICKS as u64;
    let mut cycles: Vec<u64> = costs.iter().map(|cost| cost.cycles).collect();
    cycles.sort_unstable();
    let mean = cycles.iter().sum::<u64>() / TICKS as u64;
    let p99 = cycles[TICKS * 99 / 100];
    let worst = cycles[TICKS - 1];
    println!("Sound: {loading} instructions to load, and {instructions} for a tick");
    println!("    modelled cycles {mean}, 99th percentile {p99}, at worst {worst}\n");
    meter::figure("sound_load_instructions", loading as f64);
    meter::figure("sound_tick_instructions", instructions as f64);
    meter::figure("sound_tick_cycles", mean as f64);
    meter::figure("sound_tick_cycles_p99", p99 as f64);
}
