//! Tests of the game's own tunes and ambiences: their form, their cost and their levels.

use std::collections::BTreeSet;

use super::super::channel_pool::{Bus, Role};
use super::super::frame::Command;
use super::super::score::ScoreSound;
use super::super::soundtrack::read_score;
use super::*;
use crate::base::assets::{parse_toml, read_romfs_text};
use crate::sim::sea::Map;
use crate::sim::sea::map::MAPS;

/// Each tune, and its loudness in dB from full scale at each intensity that it has.
const TUNES: [(Tune, &[f64]); 12] = {
    const QUIET: f64 = -31.0;
    const CALM: f64 = -28.0;
    const FIGHT: f64 = -26.5;
    const PEAK: f64 = -25.5;
    [
        (Tune::Menu, &[CALM]),
        (Tune::Dive, &[CALM]),
        (Tune::Chart, &[CALM]),
        (Tune::Inspection, &[CALM]),
        (Tune::Stealth, &[QUIET]),
        (Tune::Night, &[QUIET, QUIET + 2.0, PEAK]),
        (Tune::Periscope, &[FIGHT]),
        (Tune::Broadside, &[QUIET, FIGHT, PEAK]),
        (Tune::Wolfpack, &[QUIET, FIGHT, PEAK]),
        (Tune::Undertow, &[QUIET, FIGHT, PEAK]),
        (Tune::Dredger, &[FIGHT, FIGHT, PEAK]),
        (Tune::Leviathan, &[FIGHT, FIGHT, PEAK]),
    ]
};
const INTENSITIES: [Intensity; 3] = [Intensity::Low, Intensity::High, Intensity::Peak];
/// The theme's ten steps, each as the semitones that it may have in one mode or another.
const THEME: [[i32; 2]; 10] = [
    [5, 5],
    [1, 2],
    [1, 2],
    [-2, -1],
    [-2, -1],
    [1, 2],
    [3, 4],
    [-4, -3],
    [-4, -3],
    [-4, -3],
];

fn ticks(score: &MusicScore) -> usize {
    let steps = score.order.iter().map(|turn| score.sections[turn.0].steps);
    (steps.sum::<u32>() * score.step_ticks) as usize
}

/// The intensities at which a tune is worth hearing.
fn intensities(score: &MusicScore) -> &'static [Intensity] {
    &INTENSITIES[..if score.has_layers { 3 } else { 1 }]
}

/// Each bar as its notes: their step, length, instrument and key. Transposing a section changes none.
fn bars(score: &MusicScore, intensity: Intensity) -> Vec<Vec<(u32, u16, u8, u8)>> {
    let mut bars = Vec::new();
    for section in score.order.iter().map(|turn| &score.sections[turn.0]) {
        let first = bars.len();
        bars.resize(
            first + (section.steps / score.bar_steps) as usize,
            Vec::new(),
        );
        for event in (section.events.iter()).filter(|it| it.when.contains(intensity)) {
            if let ScoreSound::Note { instrument, key } = event.sound {
                let step = u32::from(event.step);
                let note = (step % score.bar_steps, event.steps, instrument, key);
                bars[first + (step / score.bar_steps) as usize].push(note);
            }
        }
    }
    bars
}

#[test]
fn every_tune_has_two_minutes_of_mostly_new_bars_and_the_theme_at_every_intensity() {
    for (tune, _) in TUNES {
        let score = read_score(&RepoStorage, tune).unwrap();
        assert!(ticks(&score) >= 120 * 60, "{tune:?}");
        for &intensity in intensities(&score) {
            let bars = bars(&score, intensity);
            let different = BTreeSet::from_iter(&bars).len();
            assert!(
                different * 4 >= bars.len() * 3,
                "{tune:?} {intensity:?} {different}"
            );
            let has_theme = |instrument: u8| {
                let notes = bars.iter().flatten().filter(|note| note.2 == instrument);
                let keys: Vec<i32> = notes.map(|note| note.3.into()).collect();
                keys.windows(THEME.len() + 1).any(|keys| {
                    let mut steps = keys.windows(2).zip(THEME);
                    steps.all(|(pair, allowed)| allowed.contains(&(pair[1] - pair[0])))
                })
            };
            let mut instruments = 0..score.instruments.len() as u8;
            assert!(instruments.any(has_theme), "{tune:?} {intensity:?}");
        }
    }
}

#[test]
fn no_tune_loses_a_note_beside_all_the_loops_or_asks_much_of_a_tick() {
    let clips = Clips::load(&RepoStorage).unwrap();
    for (tune, _) in TUNES {
        let score = read_score(&RepoStorage, tune).unwrap();
        let ticks = ticks(&score);
        let events = score
            .order
            .iter()
            .flat_map(|turn| &score.sections[turn.0].events);
        let written = events
            .filter(|it| it.when.contains(Intensity::Peak))
            .count();
        let cymbal = usize::from(score.has_layers);
        let mut mixer = Mixer::new(clips.clone());
        mixer.clips.add_tune(tune, score);
        mixer.clips.add_ambience(&ambience_def(
            "version = 1\nbed = [{ wave = 'sine', hertz = [100, 100], seconds = 1 }]",
        ));
        mixer.set_music(Some(tune));
        (Sound::LOOPS.iter()).for_each(|&sound| mixer.set_loop(sound, 1.0, 1.0));
        let mut frame = SoundFrame::default();
        let [mut started, mut plays, mut commands] = [0; 3];
        for _ in 0..ticks {
            mixer.set_intensity(|| Intensity::Peak);
            mixer.mix(&mut frame);
            let voices = mixer.pool.voices(Bus::Music);
            started += (voices.filter(|it| it.role == Role::Note && it.age_ticks == 0)).count();
            plays += (frame
                .commands
                .iter()
                .filter(|it| matches!(it.1, Command::Play(..))))
            .count();
            commands += frame.commands.len();
        }
        let [plays, commands] = [plays, commands].map(|count| count as f32 / ticks as f32);
        println!("{tune:?}: {plays:.2} voices and {commands:.2} commands a tick");
        assert_eq!(started, written + cymbal, "{tune:?}");
        assert!(plays < 0.7 && commands < 2.0, "{tune:?}");
    }
}

fn ambience_def(text: &str) -> AmbienceDef {
    AmbienceDef::parse(&TextFile::from_text(text)).unwrap()
}

fn clip_bytes(clips: &[Vec<i16>]) -> usize {
    clips.iter().map(|clip| size_of_val(&clip[..])).sum()
}

fn map_ambiences() -> [Ambience; MAPS.len()] {
    MAPS.map(|name| {
        let file = read_romfs_text(&RepoStorage, &format!("maps/{name}.toml")).unwrap();
        parse_toml::<Map>(&file).unwrap().ambience
    })
}

#[test]
fn each_map_has_its_own_ambience_and_any_scenes_clips_fit_their_memory() {
    let ambiences = map_ambiences();
    let mut mixer = Mixer::new(Clips::default());
    let mut bytes = |tunes: &[Tune], ambience| {
        let mut frame = SoundFrame::default();
        let mut loader = SoundtrackLoader::new(Soundtrack::new(tunes.to_vec(), ambience, 0));
        while !loader.is_done() {
            loader.tick(&RepoStorage, &mut mixer, &mut frame).unwrap();
        }
        assert_eq!(mixer.ambience.sounds.is_empty(), ambience == Ambience::Sea);
        clip_bytes(&frame.uploads)
    };
    let mut dearest_ambience = 0;
    for (index, ambience) in ambiences.into_iter().enumerate() {
        assert!(ambience != Ambience::Sea && !ambiences[..index].contains(&ambience));
        dearest_ambience = dearest_ambience.max(bytes(&[], ambience));
    }
    let plain = bytes(&[], Ambience::Sea);
    let mut tunes = TUNES.map(|(tune, _)| bytes(&[tune], Ambience::Sea) - plain);
    let shared = clip_bytes(&Clips::load(&RepoStorage).unwrap().uploads);
    println!("Bytes: shared {shared}, ambience {dearest_ambience}, tunes {tunes:?}");
    tunes.sort_unstable();
    let dearest_tunes: usize = tunes.iter().rev().take(Tune::MAX_IN_SCENE).sum();
    assert!(shared + dearest_ambience + dearest_tunes < (37 << 20) / 10);
}

/// The level in dB from full scale of what lies between two pitches, over both sides.
fn level_db(heard: &[[i16; 2]], low_hertz: f64, high_hertz: Option<f64>) -> f64 {
    let pass =
        |hertz: f64| 1.0 - libm::exp(-std::f64::consts::TAU * hertz / f64::from(SAMPLE_RATE));
    let low = pass(low_hertz);
    let high = high_hertz.map_or(1.0, pass);
    let mut energy = 0.0;
    for side in 0..2 {
        // Two poles at each end.
        let mut poles = [[0.0; 2]; 2];
        for sample in heard {
            let mut level = f64::from(sample[side]) / 32768.0;
            for [under, within] in &mut poles {
                *under += low * (level - *under);
                *within += high * (level - *under - *within);
                level = *within;
            }
            energy += level * level;
        }
    }
    10.0 * libm::log10(energy / (2 * heard.len()) as f64)
}

/// Its level without the bass that a console's speakers do not give.
fn loudness_db(heard: &[[i16; 2]]) -> f64 {
    level_db(heard, 120.0, None)
}

fn peak_db(heard: &[[i16; 2]]) -> f64 {
    20.0 * libm::log10(f64::from(peak(heard, 0).max(peak(heard, 1))) / 32768.0)
}

/// Writes what was heard to the folder that `HALOCLINE_SOUNDS` names, if it names one.
#[cfg(feature = "cli")]
fn save(name: &str, heard: &[[i16; 2]]) {
    let Some(folder) = std::env::var_os("HALOCLINE_SOUNDS") else {
        return;
    };
    let spec = hound::WavSpec {
        channels: 2,
        sample_rate: SAMPLE_RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let path = std::path::Path::new(&folder).join(format!("{name}.wav").to_lowercase());
    let mut file = hound::WavWriter::create(path, spec).unwrap();
    (heard.as_flattened().iter()).for_each(|&level| file.write_sample(level).unwrap());
    file.finalize().unwrap();
}

#[test]
fn sweep_each_tune_is_as_loud_as_its_role_and_under_the_morse_tone() {
    let mut mixer = hum_mixer();
    mixer.key(true, 0.0);
    let tone_db = loudness_db(&mixer.listen(30));
    println!("The morse tone: {tone_db:.1} dB");
    let mut wrong = Vec::new();
    for (tune, levels) in TUNES {
        for (intensity, wanted_db) in INTENSITIES.into_iter().zip(levels) {
            let mut mixer = mixer_for(&[tune], Ambience::Sea);
            mixer.set_music(Some(tune));
            let ticks = ticks(&mixer.clips.tunes[0].score);
            let tick = |_| {
                mixer.set_intensity(|| intensity);
                mixer.listen(1)
            };
            let heard: Samples = (0..ticks).flat_map(tick).collect();
            let name = format!("{tune:?}-{intensity:?}");
            let [db, peak_db] = [loudness_db(&heard), peak_db(&heard)];
            println!("{name}: {} s, {db:.1} dB, peak {peak_db:.1} dB", ticks / 60);
            #[cfg(feature = "cli")]
            save(&name, &heard);
            // The limiter counts on a peak of 0.4, which is -8 dB.
            if (db - wanted_db).abs() > 1.0 || db > tone_db - 6.0 || peak_db > -7.9 {
                wrong.push(name);
            }
        }
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn sweep_the_ambiences_are_level_and_leave_room_for_the_faintest_screws() {
    // Screws, morse and most of a ping lie in this band.
    let hunting_db = |heard: &[[i16; 2]]| level_db(heard, 550.0, Some(1000.0));
    let mut mixer = mixer();
    mixer.set_loop(Sound::Screws, FRIENDLY_SCREWS_VOLUME, 1.0);
    let screws_db = hunting_db(&mixer.listen(240));
    let mut wrong = Vec::new();
    for ambience in [Ambience::Sea].into_iter().chain(map_ambiences()) {
        let mut mixer = mixer_for(&[], ambience);
        mixer.set_loop(Sound::Sea, 1.0, 1.0);
        let heard = mixer.listen(60 * 60);
        let [db, peak_db] = [loudness_db(&heard), peak_db(&heard)];
        let room_db = screws_db - hunting_db(&heard);
        println!("{ambience:?}: {db:.1} dB, peak {peak_db:.1} dB, {room_db:.1} dB under screws");
        #[cfg(feature = "cli")]
        save(&format!("ambience-{ambience:?}"), &heard);
        if (db + 39.0).abs() > 1.0 || room_db < 0.0 || peak_db > -12.0 {
            wrong.push(ambience);
        }
    }
    assert_eq!(wrong, []);
}
