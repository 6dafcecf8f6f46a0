//! What it costs to make the sounds, and to mix a tick of a fight.

use std::hint::black_box;
use std::io;

use halocline::shell::bench::{Clips, Mixer, Sound, Tune};
use halocline::shell::{SAMPLES_PER_TICK, Storage};

use crate::{Figures, meter};

/// Where the battle tune is at its thickest.
const WARM_UP_TICKS: usize = 1200;
/// The four one-shot sounds all last longer than this.
const TICKS: u64 = 100;

/// The files that the trials need, since the meter opens none.
pub struct Embedded;

impl Storage for Embedded {
    fn romfs(&self, name: &str) -> io::Result<Vec<u8>> {
        let text = match name {
            "font.txt" => include_str!("../../romfs/font.txt"),
            "sounds.toml" => include_str!("../../romfs/sounds.toml"),
            "music/menu.tune" => include_str!("../../romfs/music/menu.tune"),
            "music/battle.tune" => include_str!("../../romfs/music/battle.tune"),
            "music/stealth.tune" => include_str!("../../romfs/music/stealth.tune"),
            _ => return Err(io::ErrorKind::NotFound.into()),
        };
        Ok(text.into())
    }
}

fn load() -> Clips {
    Clips::load(&Embedded).expect("the sounds load")
}

/// A mixer that plays music, two loops, two near sounds and two muffled ones.
pub struct Trial(Mixer);

impl Trial {
    pub fn warmed_up() -> Self {
        let mut mixer = Mixer::new(load());
        mixer.set_music(Some(Tune::Battle));
        mixer.set_loop(Sound::Sea, 1.0, 1.0);
        mixer.set_loop(Sound::Engine, 1.0, 1.2);
        (0..WARM_UP_TICKS).for_each(|_| mixer.mix(&mut [[0; 2]; SAMPLES_PER_TICK]));
        for sound in [Sound::Blast, Sound::Sunk] {
            mixer.play(sound);
            mixer.play_from(sound, 1.0, 0.5, 80.0);
        }
        Self(mixer)
    }

    pub fn measure(mut self, figures: &mut Figures) {
        let loading = meter::measure(|| drop(black_box(load()))).instructions;
        meter::profile(1.0);
        let mut out = [[0; 2]; SAMPLES_PER_TICK];
        let (mut total, mut worst) = (0, 0);
        for _ in 0..TICKS {
            let tick = meter::measure(|| self.0.mix(black_box(&mut out))).instructions;
            total += tick;
            worst = tick.max(worst);
        }
        meter::profile(TICKS as f64);
        let mean = total / TICKS;
        println!("Sound, in instructions: {loading} to load; a tick {mean}, at worst {worst}\n");
        figures.push(("sound_load_instructions", loading as f64));
        figures.push(("sound_tick_instructions", mean as f64));
    }
}
