//! What it costs to make the sounds, and to mix a tick of a fight.

use std::hint::black_box;

use super::front_end::RelativeRomfs;
use super::meter;
use crate::app::platform::SAMPLES_PER_TICK;
use crate::audio::{Clips, Mixer, Sound};
use crate::sim::Tune;

/// Long enough to reach the part of the battle music with the most voices.
const WARM_UP_TICKS: usize = 1200;
/// The four one-shot sounds all last longer than this.
const TICKS: u64 = 100;

fn load() -> Clips {
    Clips::load(&RelativeRomfs).expect("the sounds load")
}

/// A mixer that plays music, two loops, two near sounds and two muffled ones.
fn warmed_up() -> Mixer {
    let mut mixer = Mixer::new(load());
    mixer.set_music(Some(Tune::Battle));
    mixer.set_loop(Sound::Sea, 1.0, 1.0);
    mixer.set_loop(Sound::Engine, 1.0, 1.2);
    (0..WARM_UP_TICKS).for_each(|_| mixer.mix(&mut [[0; 2]; SAMPLES_PER_TICK]));
    for sound in [Sound::Blast, Sound::Sunk] {
        mixer.play(sound);
        mixer.play_from(sound, 1.0, 0.5, 80.0);
    }
    mixer
}

pub fn measure() {
    let mut mixer = warmed_up();
    meter::watch_code();
    let loading = meter::measure(|| drop(black_box(load()))).instructions;
    meter::profile(1.0);
    let mut out = [[0; 2]; SAMPLES_PER_TICK];
    let mut total = 0;
    let mut worst = 0;
    for _ in 0..TICKS {
        let tick = meter::measure(|| mixer.mix(black_box(&mut out))).instructions;
        total += tick;
        worst = tick.max(worst);
    }
    meter::profile(1.0);
    let mean = total / TICKS;
    println!("Sound, in instructions: {loading} to load; a tick {mean}, at worst {worst}\n");
    meter::figure("sound_load_instructions", loading as f64);
    meter::figure("sound_tick_instructions", mean as f64);
}
