//! How a message is keyed, changed and sent, and how the sender's timing is remembered.

use proptest::prelude::*;

use super::*;
use crate::base::maths::Rng;
use crate::base::testing::seeded;
use crate::chat::morse::MAX_MESSAGE_CHARS;
use crate::chat::morse::testing::{SimSender, random_message};

struct Sender {
    composer: MessageComposer,
    style: SimSender,
    rng: Rng,
    now_ms: f64,
}

impl Sender {
    fn new(style: SimSender) -> Self {
        Self {
            composer: MessageComposer::default(),
            style,
            rng: Rng::new(1, "sender"),
            now_ms: 0.0,
        }
    }

    /// Keys a text, and rests as between letters.
    fn key(&mut self, text: &str) -> &mut Self {
        for span in self.style.key(text, &mut self.rng) {
            if span > 0.0 {
                self.composer.key_down(self.now_ms);
                self.composer.key_up(self.now_ms + f64::from(span));
            }
            self.now_ms += f64::from(span.abs());
        }
        self.now_ms += f64::from(self.style.usual_ms[3]);
        self
    }

    fn send(&mut self) -> String {
        self.composer
            .send(self.now_ms)
            .unwrap_or_default()
            .to_string()
    }
}

#[test]
fn the_press_that_opens_the_message_is_its_first_mark() {
    let mut sender = Sender::new(SimSender::exact(12.0));
    assert!(!sender.composer.is_open());
    sender.key("A");
    assert!(sender.composer.is_open());
    assert_eq!(sender.composer.text(), "A");
}

#[test]
fn five_seconds_of_silence_make_it_due_but_a_held_key_does_not() {
    let mut composer = MessageComposer::default();
    composer.key_down(0.0);
    assert_eq!(composer.silence_progress(9000.0), 0.0);
    composer.key_up(9000.0);
    assert!(
        composer.silence_progress(13_990.0) < 1.0 && composer.silence_progress(14_000.0) >= 1.0
    );
}

#[test]
fn a_held_dot_becomes_a_dash_and_a_silence_ends_the_letter() {
    let mut composer = MessageComposer::default();
    let pending_at = |composer: &mut MessageComposer, now_ms| {
        composer.update(now_ms);
        composer.pending_letter()
    };
    composer.key_down(0.0);
    assert_eq!(pending_at(&mut composer, 5.0).letter(), 'E');
    assert_eq!(pending_at(&mut composer, 150.0).letter(), 'E');
    assert_eq!(pending_at(&mut composer, 350.0).letter(), 'T');
    composer.key_up(350.0);
    assert_eq!(pending_at(&mut composer, 355.0).letter(), 'T');
    assert_eq!(pending_at(&mut composer, 600.0).letter(), 'T');
    assert_eq!(pending_at(&mut composer, 1100.0), MorsePattern::EMPTY);
}

#[test]
fn buttons_erase_a_letter_and_end_a_word() {
    let mut sender = Sender::new(SimSender::exact(12.0));
    sender.key("GOT");
    sender.composer.erase(sender.now_ms);
    (0..50).for_each(|_| sender.composer.space(sender.now_ms));
    assert!(sender.composer.has_trailing_space());
    assert_eq!(sender.key("UP").send(), "GO UP");
    assert!(!sender.composer.is_open());
    assert_eq!(sender.composer.send(0.0), None);
}

#[test]
fn erasing_in_an_empty_message_closes_it() {
    let mut sender = Sender::new(SimSender::exact(12.0));
    sender.key("K").composer.erase(0.0);
    assert!(sender.composer.is_open());
    sender.composer.erase(0.0);
    assert!(!sender.composer.is_open());
}

#[test]
fn a_full_message_takes_no_more_and_can_still_be_erased() {
    let mut sender = Sender::new(SimSender::exact(12.0));
    sender.key(&format!("GO {}", "AN".repeat(40)));
    assert_eq!(sender.composer.text(), format!("GO {}A", "AN".repeat(14)));
    sender.composer.erase(sender.now_ms);
    assert_eq!(sender.composer.text().len(), MAX_MESSAGE_CHARS - 1);
    assert_eq!(sender.key("ANAN[........]UP").send(), "GO UP");
}

#[test]
fn a_lone_mark_is_read_by_the_timing_of_the_last_message() {
    // The slow sender's dot is longer than the fast one's dash.
    for words_per_minute in [5.0, 25.0] {
        let mut sender = Sender::new(SimSender::exact(words_per_minute));
        for text in ["GO ON", "E", "T", "T", "E", "TT", "I", "EE"] {
            assert_eq!(sender.key(text).send(), text);
        }
        let measured = sender.composer.words_per_minute();
        assert!(
            (measured / words_per_minute - 1.0).abs() < 0.03,
            "{measured}"
        );
    }
}

/// The share of letters that are wrong over many messages from senders of every kind. `prepare`
/// runs before each message.
fn share_wrong(prepare: impl Fn(&mut Sender, SimSender)) -> f32 {
    let kinds = [SimSender::steady, SimSender::rough, SimSender::beginner];
    let rng = &mut Rng::new(2, "hands");
    let mut wrong = 0;
    let mut letters = 0;
    let mut sender = Sender::new(SimSender::exact(12.0));
    for turn in 0..900 {
        let [style, other] = [turn % 3, turn / 3 % 3].map(|kind| kinds[kind](rng));
        sender.composer = MessageComposer::default();
        sender.style = style;
        prepare(&mut sender, other);
        sender.style = style;
        let text = random_message(rng);
        let [sent, read] = [&text, &sender.key(&text).send()].map(|text| text.replace(' ', ""));
        wrong += strsim::levenshtein(&sent, &read);
        letters += sent.len();
    }
    wrong as f32 / letters as f32
}

#[test]
fn another_player_is_read_from_their_first_message() {
    let after_another = share_wrong(|sender, other| {
        sender.style = other;
        sender.key("ALL QUIET HERE").send();
    });
    assert!(after_another < 0.008, "{after_another}");
}

#[test]
fn sweep_a_known_sender_is_read_better_than_a_new_one() {
    let known = share_wrong(|sender, _| drop(sender.key("ALL QUIET HERE").send()));
    let cold = share_wrong(|_, _| {});
    assert!(known < cold, "{known} against {cold}");
}

#[test]
fn a_paddle_never_mistakes_a_mark_however_long_it_is_held() {
    let rng = &mut Rng::new(3, "paddle");
    // The gaps after a mark and a letter: a beginner's, and an operator's.
    for gaps_ms in [
        [(60.0, 260.0), (800.0, 1200.0)],
        [(0.0, 80.0), (220.0, 300.0)],
    ] {
        let mut composer = MessageComposer::default();
        let mut now_ms = 0.0;
        for text in ["SOS", "B4", "T", "E", "K7QX", "0055"] {
            for letter in text.chars() {
                let marks = MorsePattern::for_letter(letter).unwrap().marks();
                let last = marks.len() - 1;
                for (index, is_dash) in marks.enumerate() {
                    composer.paddle_down(is_dash, now_ms);
                    let held_ms = f64::from(rng.between(30.0, 400.0));
                    composer.paddle_held(now_ms + held_ms);
                    let (low, high) = gaps_ms[usize::from(index == last)];
                    now_ms += held_ms.max(PaddleKeyer::mark_ms(is_dash))
                        + f64::from(rng.between(low, high));
                }
            }
            assert_eq!(composer.send(now_ms).unwrap().as_str(), text);
        }
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn whatever_is_pressed_the_message_fits_and_the_speed_is_a_number(
        presses in prop::collection::vec((0..40u8, -1.0..13.0f32), 0..600),
    ) {
        let mut composer = MessageComposer::default();
        let mut now_ms = 0.0;
        for (press, ln_ms) in presses {
            now_ms += f64::from(libm::expf(ln_ms));
            composer.update(now_ms);
            match press {
                0 => composer.erase(now_ms),
                1 => composer.space(now_ms),
                2..6 => composer.paddle_down(press == 2, now_ms),
                6..23 => composer.key_down(now_ms),
                _ => composer.key_up(now_ms),
            }
            let text = composer.text();
            prop_assert!(text.chars().count() <= MAX_MESSAGE_CHARS && !text.contains("  "));
            prop_assert!(composer.words_per_minute().is_normal());
        }
    }
}
