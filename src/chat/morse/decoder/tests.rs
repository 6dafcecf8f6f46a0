//! How well a line of timings is read, with nothing known of its sender.

use super::decode_line;
use crate::base::maths::Rng;
use crate::chat::morse::MorsePattern;
use crate::chat::morse::testing::{SimSender, add_chatter, random_message};

fn read(sender: SimSender, text: &str) -> String {
    decode_line(&sender.line(text, &mut Rng::new(1, text))).unwrap()
}

/// Prints the error rates that the manual quotes.
#[test]
fn few_letters_are_wrong_from_any_kind_of_sender() {
    let kinds = [SimSender::steady, SimSender::rough, SimSender::beginner];
    let limits = [
        ("steady", [0.05, 0.1]),
        ("rough", [0.6, 1.6]),
        ("thumb", [1.2, 2.8]),
    ];
    for (kind, (name, limits)) in kinds.into_iter().zip(limits) {
        let rng = &mut Rng::new(1, name);
        let mut counts = [[0; 2]; 2];
        for _ in 0..2000 {
            let sent = random_message(rng);
            let read = decode_line(&kind(rng).line(&sent, rng)).unwrap();
            for ([wrong, all], space) in counts.iter_mut().zip(["", " "]) {
                let [sent, read] = [&sent, &read].map(|text| text.replace(' ', space));
                *wrong += strsim::levenshtein(&sent, &read);
                *all += sent.len();
            }
        }
        let [letters, spaced] = counts.map(|[wrong, all]| 100.0 * wrong as f32 / all as f32);
        println!("{name}: {letters:.2}% of letters wrong, {spaced:.2}% with spaces");
        assert!(letters <= limits[0] && spaced <= limits[1], "{name}");
    }
}

/// Prints the error rates that the manual quotes.
#[test]
fn sweep_a_key_that_chatters_is_read_as_well_as_a_clean_one() {
    let fast = |_: &mut Rng| SimSender {
        jitter: 0.08,
        ..SimSender::exact(40.0)
    };
    let kinds = [
        SimSender::steady,
        SimSender::rough,
        SimSender::beginner,
        fast,
    ];
    for (kind, name) in kinds.into_iter().zip(["steady", "rough", "thumb", "fast"]) {
        let rng = &mut Rng::new(3, name);
        let mut wrong = [0; 3];
        let mut letters = 0;
        for _ in 0..500 {
            let sent = random_message(rng);
            let spans = kind(rng).key(&sent, rng);
            let sent = sent.replace(' ', "");
            for (wrong, share) in wrong.iter_mut().zip([0.0, 0.1, 1.0]) {
                let spans = add_chatter(&spans, share, rng).into_iter();
                let line: String = spans.map(|span| format!("{span} ")).collect();
                *wrong += strsim::levenshtein(&sent, &decode_line(&line).unwrap().replace(' ', ""));
            }
            letters += sent.len();
        }
        let [clean, tenth, all] = wrong.map(|wrong| 100.0 * wrong as f32 / letters as f32);
        println!(
            "{name}: {clean:.2}% wrong, {tenth:.2}% with a tenth chattering, {all:.2}% with all"
        );
        assert!(
            clean < 1.2 && tenth <= clean + 0.15 && all <= clean + 0.15,
            "{name}"
        );
    }
}

#[test]
fn a_gap_of_one_tick_is_no_chatter() {
    assert_eq!(decode_line("33 -17 33 -33 17").unwrap(), "S");
    assert_eq!(decode_line("33 -6 -6 -6 33 -33 25 -4 4").unwrap(), "S");
}

#[test]
fn every_character_decodes_at_any_speed_with_none_set() {
    let all: String = MorsePattern::ALL.iter().map(|entry| entry.0).collect();
    for words_per_minute in [5.0, 8.0, 12.0, 18.0, 25.0] {
        for text in [
            &all,
            "SOS",
            "GG",
            "5",
            "0",
            "B4",
            "M",
            "MOO 5 SHIPS?",
            "DE W1ÉX/P",
        ] {
            assert_eq!(read(SimSender::exact(words_per_minute), text), text);
        }
    }
}

#[test]
fn a_beginners_second_between_letters_is_no_space() {
    for words_per_minute in [8.0, 10.0, 14.0, 20.0] {
        let mut sender = SimSender::exact(words_per_minute);
        sender.usual_ms[3..].copy_from_slice(&[1000.0, 2300.0]);
        for text in ["SOS", "GG", "B4", "EE", "FOLLOW ME"] {
            assert_eq!(read(sender, text), text);
        }
    }
}

#[test]
fn a_sender_who_changes_speed_within_a_line_is_followed() {
    let rng = &mut Rng::new(1, "line");
    let texts = ["HOLD FIRE", "WAIT FOR ME", "GO NOW"];
    let speeds = [24.0, 6.0, 15.0].into_iter().zip(texts);
    let lines: Vec<_> = speeds
        .map(|(speed, text)| SimSender::exact(speed).line(text, rng))
        .collect();
    assert_eq!(
        decode_line(&lines.join(" -2000 ")).unwrap(),
        texts.join(" ")
    );
}

#[test]
fn one_long_pause_or_one_leant_on_dash_spoils_nothing() {
    let line = SimSender::exact(12.0).line("MINE AT C3", &mut Rng::new(1, "slip"));
    for (usual, odd) in [("-700", "-60000"), (" 300", " 3000"), (" 100", " 5")] {
        assert!(line.contains(usual));
        assert_eq!(
            decode_line(&line.replacen(usual, odd, 1)).unwrap(),
            "MINE AT C3"
        );
    }
}

#[test]
fn eight_dots_erase_the_last_word() {
    for (keyed, text) in [
        ("GO UX[........]UP", "GO UP"),
        ("GO UX [........] UP", "GO UP"),
        ("GO UX [..........]", "GO"),
        ("NO GO [........] [........] [........] OK", "OK"),
        ("[........]", ""),
    ] {
        assert_eq!(read(SimSender::exact(12.0), keyed), text);
    }
}

#[test]
fn signals_are_spelt_out_and_any_other_pattern_is_unknown() {
    for (keyed, text) in [
        ("[...---...]", "SOS"),
        ("[.-...] [...-.-]", "AS SK"),
        ("[..--]", "#"),
        ("A[.......]B[-.-.-.-.-.-.-.-.-.]", "A#B#"),
    ] {
        assert_eq!(read(SimSender::exact(12.0), keyed), text);
    }
}

#[test]
fn a_line_may_be_far_longer_than_a_message() {
    let text = ["THE QUICK BROWN FOX"; 300].join(" ");
    assert_eq!(read(SimSender::exact(20.0), &text), text);
}

#[test]
fn a_word_that_is_no_number_is_named() {
    assert_eq!(
        decode_line("50 -50 long").unwrap_err(),
        "`long` is not a number of milliseconds"
    );
    assert_eq!(decode_line("").unwrap(), "");
    assert_eq!(decode_line("-900 100 0 -100 200 100 -900").unwrap(), "A");
}
