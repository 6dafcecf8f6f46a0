//! How buttons and touches work the key, and how it sounds.

use super::*;
use crate::audio::{Clips, SAMPLE_RATE, SAMPLES_PER_TICK};
use crate::content::Checkout;

struct Desk {
    key: Key,
    input: Input,
    settings: Settings,
    mixer: Mixer,
    /// The left channel so far.
    heard: Vec<i16>,
}

impl Desk {
    fn new() -> Self {
        Self {
            key: Key::default(),
            input: Input::default(),
            settings: Settings::default(),
            mixer: Mixer::new(Clips::load(&Checkout).unwrap()),
            heard: Vec::new(),
        }
    }

    fn tick(&mut self, actions: &[Action]) -> Option<Message> {
        let event = |&action| Event { moment: 0, action };
        let events: Vec<_> = actions.iter().map(event).collect();
        self.input.tick(&events);
        let sent = self
            .key
            .tick(&self.input, &events, false, &self.settings, &mut self.mixer);
        let mut samples = [[0; 2]; SAMPLES_PER_TICK];
        self.mixer.mix(&mut samples);
        self.heard.extend(samples.map(|[left, _]| left));
        sent
    }

    fn tap(&mut self, button: Buttons) -> Option<Message> {
        self.tick(&[Action::Press(button), Action::Release(button)])
    }
}

#[test]
fn select_opens_a_message_and_then_changes_whom_it_is_for_as_a_touch_does() {
    let mut desk = Desk::new();
    desk.tap(Buttons::SELECT);
    assert!(desk.key.is_open() && desk.key.audience == Audience::Team);
    desk.tap(Buttons::SELECT);
    desk.tap(Buttons::Y);
    assert_eq!(
        desk.tap(Buttons::UP),
        Some(Message::new(Audience::Everybody, "E"))
    );
    let touch = [Action::Touch([90, 16]), Action::Untouch];
    desk.tick(&touch);
    assert_eq!(desk.key.audience, Audience::Everybody, "the panel is shut");
    desk.tap(Buttons::Y);
    desk.tick(&touch);
    assert_eq!(desk.key.audience, Audience::Team);
}

#[test]
fn select_opens_nothing_once_it_has_been_given_a_deed() {
    let mut desk = Desk::new();
    desk.settings.set("button_sonar", "select").unwrap();
    desk.tap(Buttons::SELECT);
    assert!(!desk.key.is_open());
}

#[test]
fn a_paddle_sounds_at_once_with_whole_marks_and_no_click() {
    let mut desk = Desk::new();
    desk.settings.bindings.has_paddle = true;
    for button in [Buttons::Y, Buttons::R, Buttons::Y] {
        desk.tap(button);
    }
    (0..40).for_each(|_| _ = desk.tick(&[]));
    assert_eq!(desk.key.text(), "R");

    let peak = |samples: &[i16]| samples.iter().map(|sample| sample.abs()).max().unwrap();
    let (full, per_ms) = (peak(&desk.heard), SAMPLE_RATE as usize / 1000);
    let per_dot = SAMPLE_RATE as usize * 60 / 1000;
    let sounds = |dot: &[i16]| {
        if peak(&dot[10 * per_ms..50 * per_ms]) > full / 2 {
            '='
        } else {
            '_'
        }
    };
    let dots: String = desk.heard.chunks(per_dot).take(9).map(sounds).collect();
    assert_eq!(dots, "=_===_=__");
    assert!(peak(&desk.heard[..per_ms]) < full / 2 && peak(&desk.heard[..6 * per_ms]) > full / 2);
}
