//! Tests of effects, loops, the limiter and the morse tones.

use super::super::channel_pool::{Bus, MAX_EFFECTS};
use super::*;

#[test]
fn every_sound_is_heard_and_ends_quietly() {
    let clips = &mixer().clips;
    assert_eq!(clips.sounds.len(), Sound::Promotion as usize + 1);
    for (sound, clip) in clips.sounds.iter().enumerate() {
        let clip = &clips.uploads[usize::from(clip.as_ref().unwrap().id.0)];
        assert!(clip.iter().any(|&level| level > 1500), "{sound}");
        let ends_quietly = clip[clip.len() - 1].abs() < 100;
        assert!(ends_quietly || sound < Sound::LOOPS.len(), "{sound}");
    }
}

#[test]
fn a_sound_on_the_right_is_louder_there_and_ends() {
    let mut mixer = mixer();
    mixer.play_at(Sound::Blast, 1.0, 1.0);
    let heard = mixer.listen(300);
    assert!(peak(&heard, 1) > 10_000 && peak(&heard, 0) < peak(&heard, 1) / 3);
    assert_eq!(peak(&mixer.listen(1), 1), 0);
    mixer.set_loop_at(Sound::Screws, 1.0, 1.0, -1.0);
    let heard = mixer.listen(60);
    assert!(peak(&heard, 1) < peak(&heard, 0) / 3);
}

#[test]
fn a_blast_is_quieter_and_duller_the_further_off_it_is() {
    let mut mixer = mixer();
    let heard = [0.0, 60.0, 300.0].map(|distance_m| {
        mixer.play_from(Sound::Blast, 0.8, 0.0, distance_m);
        mixer.listen(150)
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
        heard.extend(mixer.listen(ticks));
    }
    // The tone's own steepest slope is 314 a sample.
    assert!((300..450).contains(&slopes(&heard).max().unwrap()));
    assert_eq!(peak(&mixer.listen(1), 0), 0);
}

#[test]
fn a_loud_mix_is_limited_and_not_clipped() {
    let mut mixer = hum_mixer();
    (0..40).for_each(|_| mixer.play(Sound::Blast));
    let heard = mixer.listen(40);
    let steady = &heard[10 * SAMPLES_PER_TICK..];
    assert!((30_000..32_767).contains(&peak(&heard, 0)));
    // Clipped, it would be a square wave, with sides several times as steep.
    assert!(slopes(steady).all(|slope| slope < 750));
    mixer.listen(70);
    mixer.play(Sound::Blast);
    assert!(peak(&mixer.listen(10), 0) > 16_000);
}

#[test]
fn numbers_that_make_no_sense_do_no_harm() {
    let mut mixer = mixer_for(&[Tune::Battle], Ambience::Reef);
    for odd in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -5.0, 1e30] {
        mixer.set_music(Some(Tune::Battle));
        mixer.set_volumes(odd, odd);
        mixer.play_from(Sound::Hit, odd, odd, odd);
        mixer.set_loop_at(Sound::Wind, odd, odd, odd);
        mixer.listen(20);
    }
    mixer.set_volumes(0.0, 0.0);
    mixer.listen(30);
    assert_eq!(peak(&mixer.listen(5), 0), 0);
}

#[test]
fn the_sidetone_starts_with_its_edge_and_does_not_click() {
    let mut mixer = hum_mixer();
    mixer.key(true, 0.5);
    let mut heard = mixer.listen(5);
    mixer.key(false, 0.3);
    heard.extend(mixer.listen(2));
    let first = heard.iter().position(|sample| sample[0] != 0).unwrap();
    assert!((1..=DSP_FRAME_SAMPLES + 1).contains(&(first - SAMPLES_PER_TICK / 2)));
    let last = heard.iter().rposition(|sample| sample[0] != 0).unwrap();
    // It takes a frame to fade, as it does to swell.
    let length = last - DSP_FRAME_SAMPLES - first;
    assert!(length.abs_diff(SAMPLES_PER_TICK * 48 / 10) < DSP_FRAME_SAMPLES);
    // The tone's own steepest slope is about 940 a sample.
    assert!(slopes(&heard).all(|slope| slope < 1000));
    assert_eq!(peak(&heard[6 * SAMPLES_PER_TICK..], 0), 0);
}

#[test]
fn a_tone_crosses_zero_wherever_its_gain_can_change() {
    for tone in tone::TONES {
        let clip = tone.synthesize();
        // The DSP's interpolation is two samples late.
        let at_frames = clip.iter().skip(DSP_FRAME_SAMPLES - 2);
        let levels: Vec<_> = at_frames.step_by(DSP_FRAME_SAMPLES).collect();
        assert_eq!(levels, [&0, &0]);
    }
}

#[test]
fn a_key_that_chatters_within_a_tick_ends_as_it_was_left() {
    for edges in [9, 10] {
        let mut mixer = hum_mixer();
        (1..=edges).for_each(|edge| mixer.key(edge % 2 == 1, edge as f32 / 12.0));
        mixer.listen(2);
        assert_eq!(peak(&mixer.listen(1), 0) > 6000, edges == 9);
    }
}

#[test]
fn one_effect_too_many_takes_the_place_of_another_without_a_click() {
    // The hum is at another point of its cycle each time.
    for wait_ticks in 45..48 {
        let mut mixer = hum_mixer();
        mixer.play_at(Sound::Blast, 0.3, -1.0);
        mixer.listen(wait_ticks);
        // These have longer to go, and so more energy left.
        (1..MAX_EFFECTS).for_each(|_| mixer.play_at(Sound::Blast, 0.15, 1.0));
        let before = mixer.listen(1);
        mixer.play_at(Sound::Blast, 0.0, 0.0);
        let heard = [before, mixer.listen(4)].concat();
        assert_eq!(mixer.pool.voices(Bus::Effects).count(), MAX_EFFECTS);
        // The stolen hum has a peak of 4,900 on the left, and the others have 4,400 together.
        assert!(slopes(&heard).all(|slope| slope < 250));
        assert!((4300..4500).contains(&peak(&heard[3 * SAMPLES_PER_TICK..], 0)));
    }
}

#[test]
fn a_sound_leaves_no_image_above_its_own_band() {
    let layer = "{ wave = 'sine', hertz = [3276, 3276], seconds = 1, gain = 0.5, hold_s = 1 }";
    let text = format!("version = 1\n[sounds]\nping = [{layer}]");
    let mut mixer = HeardMixer::new(Clips::parse(&TextFile::from_text(&text)).unwrap());
    mixer.play(Sound::Ping);
    mixer.listen(5);
    let heard = mixer.listen(20);
    assert!((0.95..1.02).contains(&(amplitude(&heard, 3276.0) / 16384.0)));
    // Linear interpolation alone leaves a tenth.
    assert!(amplitude(&heard, 16380.0 - 3276.0) < 0.01 * 16384.0);
}

#[test]
fn a_dull_sound_takes_half_the_samples_and_keeps_its_pitch_and_its_level() {
    let layer = "{ wave = 'sine', hertz = [1365, 1365], seconds = 1, gain = 0.5, hold_s = 1 }";
    let text = format!("version = 1\n[sounds]\nping = [{layer}]");
    let clips = Clips::parse(&TextFile::from_text(&text)).unwrap();
    assert!((8100..8200).contains(&samples_of(&clips, Sound::Ping).len()));
    let image_hertz = f64::from(clips.sound(Sound::Ping).unwrap().rate.hertz()) - 1365.0;
    let mut mixer = HeardMixer::new(clips);
    mixer.play(Sound::Ping);
    mixer.listen(5);
    let heard = mixer.listen(20);
    assert!((0.95..1.02).contains(&(amplitude(&heard, 1365.0) / 16384.0)));
    assert!(amplitude(&heard, image_hertz) < 0.015 * 16384.0);
}

#[test]
fn a_loop_holds_a_channel_only_while_it_is_heard() {
    let mut mixer = hum_mixer();
    let free = mixer.pool.free_channels();
    for _ in 0..3 {
        mixer.set_loop(Sound::Engine, 1.0, 1.0);
        assert!(peak(&mixer.listen(71)[70 * SAMPLES_PER_TICK..], 0) > 16_000);
        assert_eq!(mixer.pool.free_channels(), free - 1);
        mixer.stop_loops();
        mixer.listen(10);
        assert_eq!(mixer.pool.free_channels(), free);
    }
}
