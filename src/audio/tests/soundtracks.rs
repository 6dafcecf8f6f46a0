//! Tests of intensity, of ambience, and of changing one scene's clips for the next's.

use super::super::channel_pool::{Bus, Role};
use super::super::intensity::CALM_TICKS;
use super::*;

/// A bar of two seconds, with a pitch for each intensity.
const LAYERED: &str = "instrument calm when=low\ninstrument fight when=high,peak\n\
    instrument last when=peak\nsection a\ncalm a3 a3\nfight a4 a4\nlast a5 a5\norder a";

/// Which of those pitches sound in each of so many seconds.
fn layers(mixer: &mut HeardMixer, asked: Intensity, seconds: usize) -> Vec<[bool; 3]> {
    let second = |_| {
        let tick = |_| {
            mixer.set_intensity(|| asked);
            mixer.listen(1)
        };
        let heard: Samples = (0..60).flat_map(tick).collect();
        let middle = &heard[30 * SAMPLES_PER_TICK..][..3 * SAMPLES_PER_TICK];
        [220.0, 440.0, 880.0].map(|hertz| amplitude(middle, hertz) > 900.0)
    };
    (0..seconds).map(second).collect()
}

#[test]
fn the_music_rises_at_the_next_bar_and_falls_only_after_a_calm() {
    let [low, high, peak] = [
        [true, false, false],
        [false, true, false],
        [false, true, true],
    ];
    let mut mixer = mixer_with_tunes(&[LAYERED]);
    mixer.set_music(Some(Tune::Menu));
    assert_eq!(layers(&mut mixer, Intensity::Low, 1), [low]);
    assert_eq!(layers(&mut mixer, Intensity::High, 2), [low, high]);
    assert_eq!(layers(&mut mixer, Intensity::Low, 6), [high; 6]);
    // One more glimpse starts the wait again.
    assert_eq!(layers(&mut mixer, Intensity::High, 1), [high]);
    let calm_s = CALM_TICKS as usize / 60;
    assert_eq!(
        layers(&mut mixer, Intensity::Low, calm_s),
        vec![high; calm_s]
    );
    assert_eq!(layers(&mut mixer, Intensity::Low, 1), [low]);
    assert_eq!(layers(&mut mixer, Intensity::Peak, 2), [low, peak]);
}

fn load_next(mixer: &mut HeardMixer, tunes: &[Tune], ambience: Ambience) -> usize {
    let mut loader = SoundtrackLoader::new(Soundtrack::new(tunes.iter().copied(), ambience, 0));
    let mut most_bytes = 0;
    while !loader.is_done() {
        (loader.tick(&RepoStorage, &mut mixer.mixer, &mut mixer.frame)).unwrap();
        assert_eq!(mixer.renderer.render(&mut mixer.frame), Ok(None));
        most_bytes = most_bytes.max(mixer.renderer.scheduler.dsp.clip_bytes());
    }
    most_bytes
}

#[test]
fn a_scenes_clips_take_the_place_of_the_last_scenes_even_in_the_middle_of_a_note() {
    let mut mixer = mixer();
    let mut visit = |tunes: &[Tune], ambience| {
        let bytes = load_next(&mut mixer, tunes, ambience);
        mixer.set_music(Some(tunes[0]));
        mixer.set_loop(Sound::Sea, 1.0, 1.0);
        mixer.set_loop(Sound::Engine, 0.1, 1.0);
        assert!(peak(&mixer.listen(20), 0) > 2000);
        assert_eq!(mixer.music().unwrap().0, tunes[0]);
        bytes
    };
    let mission = [Tune::Leviathan, Tune::Stealth];
    let first = visit(&mission, Ambience::Vents);
    visit(&[Tune::Inspection], Ambience::Sea);
    assert_eq!(visit(&mission, Ambience::Vents), first);
}

#[test]
fn a_tune_that_the_scene_lacks_is_played_by_its_first() {
    let mut mixer = mixer_with_tunes(&["section a\npipe a4:2\norder a"]);
    mixer.set_music(Some(Tune::Chart));
    assert!(amplitude(&mixer.listen(30), 440.0) > 5000.0);
}

/// How many occasional sounds start in a minute.
fn sounds_in_a_minute(mixer: &mut Mixer) -> usize {
    let mut frame = SoundFrame::default();
    let started = |_: &_| {
        mixer.mix(&mut frame);
        (mixer.pool.voices(Bus::Effects)).any(|it| it.role == Role::Ambient && it.age_ticks == 0)
    };
    (0..3600).filter(started).count()
}

#[test]
fn an_ambience_keeps_quiet_while_an_enemys_screws_are_heard_and_in_a_pause() {
    let mut mixer = mixer_for(&[], Ambience::Cavern);
    mixer.set_loop(Sound::Sea, 1.0, 1.0);
    mixer.set_loop_at(Sound::Screws, FRIENDLY_SCREWS_VOLUME, 1.0, 0.5);
    assert!((10..=30).contains(&sounds_in_a_minute(&mut mixer)));
    mixer.set_loop_at(Sound::Screws, 0.25, 1.0, 0.5);
    assert_eq!(sounds_in_a_minute(&mut mixer), 0);
    mixer.stop_loops();
    assert_eq!(sounds_in_a_minute(&mut mixer), 0);
}
