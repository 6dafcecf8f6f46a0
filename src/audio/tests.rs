//! Tests of the mixer's output, of synthesis and of the tune format.

use super::dsp::MIX_SAMPLES_PER_TICK;
use super::music::{MAX_NOTES, MusicPlayer};
use super::*;
use crate::base::assets::{RepoStorage, TextFile};
use crate::sim::Tune;

type Samples = Vec<[i16; 2]>;

const TUNES: [Tune; 3] = [Tune::Menu, Tune::Battle, Tune::Stealth];
const HEAD: &str = "version 1\nstep_ticks 60\nbar_steps 2\ninstrument pipe gain=0.5\n";

fn mixer() -> Mixer {
    Mixer::new(Clips::load(&RepoStorage).unwrap())
}

fn mix_ticks(mixer: &mut Mixer, ticks: usize) -> Samples {
    let mut out = [[0; 2]; SAMPLES_PER_TICK];
    let tick = |_| {
        mixer.mix(&mut out);
        out
    };
    (0..ticks).flat_map(tick).collect()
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

/// A mixer whose engine and blast are one low tone, against which any click stands out.
fn hum_mixer() -> Mixer {
    let hum = "[{ wave = 'sine', hertz = [100, 100], seconds = 1, gain = 0.5, hold_s = 0.9, attack_s = 0.02 }]";
    let text = format!("version = 1\n[sounds]\nengine = {hum}\nblast = {hum}");
    Mixer::new(Clips::parse(&TextFile::from_text(&text)).unwrap())
}

/// A mixer whose tunes are these sections and orders.
fn mixer_with_tunes(tunes: &[&str]) -> Mixer {
    let score = |tune| MusicScore::parse(&TextFile::from_text(&format!("{HEAD}{tune}"))).unwrap();
    Mixer::new(Clips {
        scores: tunes.iter().map(score).collect(),
        ..Clips::default()
    })
}

#[test]
fn every_sound_is_heard_and_all_fit_the_memory_set_aside() {
    let clips = Clips::load(&RepoStorage).unwrap();
    assert_eq!(clips.sounds.len(), Sound::Medal as usize + 1);
    for (sound, clip) in &clips.sounds {
        assert!(clip.iter().any(|&level| level > 1500), "{sound:?}");
        let ends_quietly = clip[clip.len() - 1].abs() < 100;
        assert!(ends_quietly || Sound::LOOPS.contains(sound), "{sound:?}");
    }
    let all = clips.sounds.values().chain(clips.drums.values());
    assert!(all.map(|clip| size_of_val(&clip[..])).sum::<usize>() < 2 << 20);
}

#[test]
fn a_sound_on_the_right_is_louder_there_and_ends() {
    let mut mixer = mixer();
    mixer.play_at(Sound::Blast, 1.0, 1.0);
    let heard = mix_ticks(&mut mixer, 300);
    assert!(peak(&heard, 1) > 10_000 && peak(&heard, 0) < peak(&heard, 1) / 3);
    assert_eq!(peak(&mix_ticks(&mut mixer, 1), 1), 0);
    mixer.set_loop_at(Sound::Screws, 1.0, 1.0, -1.0);
    let heard = mix_ticks(&mut mixer, 60);
    assert!(peak(&heard, 1) < peak(&heard, 0) / 3);
}

#[test]
fn a_blast_is_quieter_and_duller_the_further_off_it_is() {
    let mut mixer = mixer();
    let heard = [0.0, 60.0, 300.0].map(|distance_m| {
        mixer.play_from(Sound::Blast, 0.8, 0.0, distance_m);
        mix_ticks(&mut mixer, 150)
    });
    for pair in heard.windows(2) {
        assert!(peak(&pair[1], 0) < peak(&pair[0], 0) / 3 * 2);
        assert!(brightness(&pair[1]) < 0.85 * brightness(&pair[0]));
    }
    assert!(peak(&heard[2], 0) > 1000);
}

#[test]
fn loops_and_volumes_do_not_click() {
    let mut mixer = hum_mixer();
    let changes: [fn(&mut Mixer); 7] = [
        |mixer| mixer.set_loop(Sound::Engine, 1.0, 1.0),
        |mixer| mixer.set_loop_at(Sound::Engine, 1.0, 0.7, 1.0),
        |mixer| mixer.set_loop(Sound::Engine, 0.0, 1.0),
        |mixer| mixer.play(Sound::Blast),
        |mixer| mixer.set_volumes(0.3, 1.0),
        |mixer| mixer.set_volumes(1.0, 1.0),
        |mixer| mixer.set_volumes(0.0, 1.0),
    ];
    let mut heard = Samples::new();
    for (change, ticks) in changes.into_iter().zip([130, 100, 10, 10, 10, 11, 2]) {
        change(&mut mixer);
        heard.extend(mix_ticks(&mut mixer, ticks));
    }
    // The tone's own steepest slope is 314 a sample.
    assert!((300..450).contains(&slopes(&heard).max().unwrap()));
    assert_eq!(peak(&mix_ticks(&mut mixer, 1), 0), 0);
}

#[test]
fn a_loud_mix_is_limited_and_not_clipped() {
    let mut mixer = hum_mixer();
    (0..40).for_each(|_| mixer.play(Sound::Blast));
    let heard = mix_ticks(&mut mixer, 40);
    let steady = &heard[10 * SAMPLES_PER_TICK..];
    assert!((26_000..29_000).contains(&peak(&heard, 0)));
    // Clipped, it would be a square wave, with sides several times as steep.
    assert!(slopes(steady).all(|slope| slope < 750));
    mix_ticks(&mut mixer, 70);
    mixer.play(Sound::Blast);
    assert!(peak(&mix_ticks(&mut mixer, 10), 0) > 16_000);
}

#[test]
fn numbers_that_make_no_sense_do_no_harm() {
    let mut mixer = mixer();
    for odd in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -5.0, 1e30] {
        mixer.set_music(Some(Tune::Battle));
        mixer.set_volumes(odd, odd);
        mixer.play_from(Sound::Hit, odd, odd, odd);
        mixer.set_loop_at(Sound::Wind, odd, odd, odd);
        mix_ticks(&mut mixer, 20);
    }
    mixer.set_volumes(0.0, 0.0);
    mix_ticks(&mut mixer, 30);
    assert_eq!(peak(&mix_ticks(&mut mixer, 5), 0), 0);
}

#[test]
fn the_sidetone_starts_with_its_edge_and_does_not_click() {
    let mut mixer = hum_mixer();
    mixer.key(true, 0.5);
    let mut heard = mix_ticks(&mut mixer, 5);
    mixer.key(false, 0.3);
    heard.extend(mix_ticks(&mut mixer, 2));
    let first = heard.iter().position(|sample| sample[0] != 0).unwrap();
    // The limiter holds everything back by 42 samples.
    assert!((40..50).contains(&(first - SAMPLES_PER_TICK / 2)));
    // The tone's own steepest slope is about 940 a sample.
    assert!(slopes(&heard).all(|slope| slope < 1000));
    assert_eq!(peak(&heard[6 * SAMPLES_PER_TICK..], 0), 0);
}

#[test]
fn notes_are_in_tune_and_in_order_and_the_order_repeats() {
    let mut mixer = mixer_with_tunes(&["section a\npipe a4 cs6\nsection b like a\norder a b:-12"]);
    mixer.set_music(Some(Tune::Menu));
    for hertz in [440, 1109, 220, 554, 440] {
        mix_ticks(&mut mixer, 15);
        assert!(
            cycles(&mix_ticks(&mut mixer, 40)).abs_diff(hertz * 2 / 3) <= 1,
            "{hertz}"
        );
        mix_ticks(&mut mixer, 5);
    }
}

#[test]
fn one_tune_fades_out_before_the_next_and_asking_again_changes_nothing() {
    let tunes = [
        "section a\npipe a2:2\norder a",
        "section a\npipe a3:2\norder a",
    ];
    let [mut mixer, mut asked_once] = [(); 2].map(|()| mixer_with_tunes(&tunes));
    asked_once.set_music(Some(Tune::Menu));
    let mut heard = Samples::new();
    for _ in 0..20 {
        mixer.set_music(Some(Tune::Menu));
        mixer.stop_loops();
        heard.extend(mix_ticks(&mut mixer, 1));
    }
    assert!(heard == mix_ticks(&mut asked_once, 20));
    mixer.set_music(Some(Tune::Battle));
    heard.extend(mix_ticks(&mut mixer, 30));
    assert!(slopes(&heard).all(|slope| slope < 450));
    assert!(cycles(&mix_ticks(&mut mixer, 60)).abs_diff(220) <= 1);
    mixer.set_music(None);
    assert!(peak(&mix_ticks(&mut mixer, 30), 0) > 5000);
    assert_eq!(peak(&mix_ticks(&mut mixer, 1), 0), 0);
}

#[test]
fn every_tune_is_long_leaves_headroom_and_loses_no_note() {
    let clips = Clips::load(&RepoStorage).unwrap();
    for (tune, score) in TUNES.into_iter().zip(&clips.scores) {
        let steps = score.order.iter().map(|turn| score.sections[turn.0].steps);
        let ticks = steps.sum::<u32>() * score.step_ticks;
        assert!(ticks > 45 * 60, "{tune:?}");
        let mut music = MusicPlayer::new();
        let mut loudest = 0;
        music.wanted = Some(tune);
        for _ in 0..ticks + 60 {
            let mut bus = [[0; 2]; MIX_SAMPLES_PER_TICK];
            music.mix(&clips, 1.0, &mut bus);
            loudest = bus
                .iter()
                .fold(loudest, |most, levels| levels[0].abs().max(most));
            assert!(music.notes.len() < MAX_NOTES, "{tune:?}");
        }
        assert!((8000..24_000).contains(&loudest), "{tune:?} {loudest}");
    }
}

#[test]
fn an_error_in_a_tune_is_named_by_its_line() {
    let refusal = |text: &str| {
        MusicScore::parse(&TextFile::from_text(text))
            .unwrap_err()
            .to_string()
    };
    assert_eq!(refusal(""), "test:1: a tune starts with `version 1`");
    assert!(refusal("\nversion 2").starts_with("test:2: this game reads version 1"));
    for (body, start) in [
        ("step_ticks 0", "5: `0` is not a whole number from 2 to 120"),
        ("instrument pipe", "5: the name `pipe` is taken"),
        (
            "instrument b gain=nan",
            "5: `nan` is not a number from 0 to 1",
        ),
        ("instrument b loud", "5: `loud` is not a setting"),
        ("pipe a4 a4", "5: notes come after a `section`"),
        ("section a\norder a", "5: `a` has no bars"),
        ("section a\nbar_steps 3", "6: `bar_steps` comes before"),
        ("section a\nharp a4 a4", "6: there is no instrument `harp`"),
        ("section a\npipe a4 h4", "6: `h4` is not a note"),
        ("section a\npipe a4 é", "6: `é` is not a note"),
        ("section a\npipe a4:2 | a4", "6: bar 2 has 1 steps, not 2"),
        ("section a\npipe %", "6: bar 1 has 0 steps"),
        ("section a\npipe . -", "6: `-` has no note to hold"),
        ("section a\ndrums gong:2", "6: unknown variant `gong`"),
        ("section a\npipe a4:2", "6: a tune ends with the `order`"),
        (
            "section a\npipe a4:2\norder b",
            "7: there is no section `b`",
        ),
        (
            "section a\npipe .:2|%|%\ndrums .:2|%",
            "7: the 2 bars of `drums`",
        ),
    ] {
        let said = refusal(&format!("{HEAD}{body}"));
        assert!(said.starts_with(&format!("test:{start}")), "{said}");
    }
}

#[test]
fn layers_that_add_up_to_too_much_are_turned_down_together() {
    let hum = "{ wave = 'sine', hertz = [100, 100], seconds = 1, gain = 1 }";
    let text = format!("version = 1\n[sounds]\nhit = [{hum}, {hum}, {hum}]");
    let clips = Clips::parse(&TextFile::from_text(&text)).unwrap();
    let clip = clips.sound(Sound::Hit);
    assert!(clip.iter().any(|&level| level > 32_000));
    assert!(clip.windows(2).all(|pair| pair[0].abs_diff(pair[1]) < 2000));
}

#[test]
fn the_wildest_layers_are_made_or_refused_by_line() {
    let parse = |layer: &str| {
        let text = format!("version = 1\n[sounds]\nsea = [{layer}]\nhit = [{layer}]");
        Clips::parse(&TextFile::from_text(&text))
    };
    for wave in ["sine", "metal", "bubbles", "noise", "hiss"] {
        for seconds in [0.0, 0.001, 0.5] {
            let keys = "hertz = [1, 8000], gain = 1, semitones = [-36, 36], throb_hertz = 100";
            let layer = format!("{{ wave = '{wave}', seconds = {seconds}, {keys} }}");
            let length = parse(&layer).unwrap().sound(Sound::Hit).len();
            assert_eq!(length, dsp::samples(seconds));
        }
    }
    let never = "{ wave = 'sine', hertz = [1, 1], seconds = 1, gain = 1, semitones = [] }";
    let said = parse(never).unwrap_err().to_string();
    assert!(
        said.ends_with(": `semitones` holds from 1 to 16 numbers (in `sounds.sea.semitones`)"),
        "{said}"
    );
}
