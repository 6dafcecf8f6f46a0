//! Tests of how tunes sound, and how they share the channels.

use super::super::channel_pool::{Bus, MAX_EFFECTS, POOL_CHANNELS};
use super::super::frame::Command;
use super::*;

fn playing(tune: &str) -> HeardMixer {
    let mut mixer = mixer_with_tunes(&[tune]);
    mixer.set_music(Some(Tune::Menu));
    mixer
}

#[test]
fn notes_are_in_tune_and_in_order_and_the_order_repeats() {
    let mut mixer = mixer_with_tunes(&["section a\npipe a4 cs6\nsection b like a\norder a b:-12"]);
    mixer.set_music(Some(Tune::Menu));
    for hertz in [440, 1109, 220, 554, 440] {
        mixer.listen(15);
        assert!(
            cycles(&mixer.listen(40)).abs_diff(hertz * 2 / 3) <= 1,
            "{hertz}"
        );
        mixer.listen(5);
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
        heard.extend(mixer.listen(1));
    }
    assert!(heard == asked_once.listen(20));
    mixer.set_music(Some(Tune::Battle));
    heard.extend(mixer.listen(30));
    assert!(slopes(&heard).all(|slope| slope < 450));
    assert!(cycles(&mixer.listen(60)).abs_diff(220) <= 1);
    mixer.set_music(None);
    assert!(peak(&mixer.listen(30), 0) > 5000);
    assert_eq!(peak(&mixer.listen(1), 0), 0);
}

#[test]
fn a_note_swells_decays_and_is_released_without_a_click() {
    let flute = "instrument flute gain=0.5 attack_s=0.2 decay_s=3 release_s=0.5";
    let heard = playing(&format!("{flute}\nsection a\nflute a3 .\norder a")).listen(100);
    let level = |tick: usize| {
        f64::from(peak(
            &heard[tick * SAMPLES_PER_TICK..][..SAMPLES_PER_TICK],
            0,
        )) / (0.275 * 32767.0)
    };
    let fall = |share: f64| libm::pow(0.03, share);
    let released = fall(1.0 / 3.0) * fall(0.5);
    for (tick, wanted) in [
        (5, 0.45 * fall(0.03)),
        (30, fall(0.5 / 3.0)),
        (75, released),
    ] {
        assert!((0.85..1.15).contains(&(level(tick) / wanted)), "{tick}");
    }
    assert_eq!(level(85), 0.0);
    // The tone's own steepest slope is about 300 a sample.
    assert!(slopes(&heard).all(|slope| slope < 320));
}

#[test]
fn a_note_let_go_while_it_swells_falls_from_where_it_was() {
    let flute = "instrument flute gain=0.5 attack_s=4 release_s=1";
    let heard = playing(&format!("{flute}\nsection a\nflute a3 .\norder a")).listen(100);
    assert!((2100..2400).contains(&peak(&heard, 0)));
}

#[test]
fn a_strike_brightens_only_the_start_of_a_note() {
    let harp = "instrument harp gain=0.5 strike=0,0,1 strike_s=0.3";
    let mut mixer = playing(&format!("{harp}\nsection a\nharp a3:2\norder a"));
    let [start, _, later] = [6, 24, 30].map(|ticks| mixer.listen(ticks));
    assert!(amplitude(&start, 660.0) > 0.4 * amplitude(&start, 220.0));
    assert!(amplitude(&later, 660.0) < 0.01 * amplitude(&later, 220.0));
}

#[test]
fn an_echo_goes_from_left_to_right() {
    let drip = "echo_ticks 20\ninstrument drip gain=1 decay_s=0.2 echo";
    let mut mixer = playing(&format!("{drip}\nsection a\ndrip a5 .\norder a"));
    let heard = [(); 6].map(|()| mixer.listen(20));
    let full = f32::from(peak(&heard[0], 0));
    let percent = |heard, side| (100.0 * f32::from(peak(heard, side)) / full).round() as u32;
    let levels = heard
        .each_ref()
        .map(|it| [0, 1].map(|side| percent(it, side)));
    assert_eq!(levels[1..], [[31, 0], [0, 23], [7, 0], [0, 5], [0, 0]]);
}

#[test]
fn the_highest_and_lowest_notes_of_the_richest_instrument_can_be_played() {
    let organ = "instrument organ gain=1 tone=1,1,1,1,1,1,1,1,1,1,1,1 vibrato_cents=100 decay_s=0";
    let tune = format!("step_ticks 2\n{organ}\nsection a\norgan cb1 bs7\norder a:-12 a:12");
    assert!(peak(&playing(&tune).listen(20), 0) > 5000);
}

#[test]
fn effects_take_channels_from_music_and_music_never_takes_them_back() {
    let pad = "step_ticks 2\ninstrument pad gain=0.01 release_s=5 echo";
    let mut mixer = playing(&format!(
        "{pad}\nsection a\npad c3+e3+g3+b3 c4+e4+g4\norder a"
    ));
    mixer.listen(40);
    assert_eq!(mixer.pool.voices(Bus::Music).count(), POOL_CHANNELS);
    mixer.set_loop(Sound::Engine, 0.1, 1.0);
    (0..MAX_EFFECTS).for_each(|_| mixer.play_at(Sound::Blast, 0.1, 0.0));
    mixer.listen(10);
    assert!(amplitude(&mixer.listen(36), 100.0) > 14_000.0);
    let music = mixer.pool.voices(Bus::Music).count();
    assert_eq!(music, POOL_CHANNELS - MAX_EFFECTS - 1);
}

#[test]
fn an_instrument_has_a_side_and_a_section_has_a_level() {
    let sections = "section a\nviol a4:2\nsection b like a\nlevel 0.5\norder a b";
    let mut mixer = playing(&format!(
        "level 0.8\ninstrument viol gain=1 left=1\n{sections}"
    ));
    let [full, _, half] = [120, 30, 60].map(|ticks| mixer.listen(ticks));
    let percent = |heard, side| (f32::from(peak(heard, side)) / (0.55 * 327.67)).round() as u32;
    assert_eq!(
        [percent(&full, 0), percent(&full, 1), percent(&half, 0)],
        [76, 15, 38]
    );
}

#[test]
fn a_held_note_needs_no_command_after_its_first() {
    let mut mixer = playing("section a\npipe a4:2\norder a");
    let mut frame = SoundFrame::default();
    mixer.mix(&mut frame);
    let is_play = |it: &&(u32, Command)| matches!(it.1, Command::Play(..));
    assert_eq!(
        frame.commands.iter().filter(is_play).count(),
        3,
        "the note and two tones"
    );
    for _ in 1..120 {
        mixer.mix(&mut frame);
        assert_eq!(frame.commands, []);
    }
}
