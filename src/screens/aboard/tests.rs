//! What the player's hands do aboard.

use super::*;
use crate::audio::Clips;
use crate::content::Checkout;
use crate::fleet::Outfit;
use crate::input::{Action, Buttons};
use crate::mission::Scene;
use crate::morse::{Pace, Playback};
use crate::salvage::heist::{Deck, Mark, Prompt, Steps};

struct Inspector {
    aboard: Aboard,
    input: Input,
    shack: Shack,
    mixer: Mixer,
    settings: Settings,
}

impl Inspector {
    /// Takes over from the autopilot once something is so.
    fn when(is_so: impl Fn(&Heist) -> bool) -> Self {
        let orders = Orders {
            scene: Scene::Salvage(1),
            mode: Default::default(),
            berth: None,
            seed: 1,
            difficulty: 1,
            outfit: Outfit::default(),
        };
        let mut profile = Profile::open(&Checkout, &Default::default()).unwrap();
        let mut aboard = Aboard::new(
            orders,
            false,
            &Checkout,
            &mut profile,
            &mut Stock::default(),
        )
        .unwrap();
        let (heist, mut pilot) = (&mut aboard.heist, Autopilot::default());
        let is_there = (0..200_000).any(|_| {
            while !heist.load(&Checkout).unwrap() {}
            heist.end_cutscene();
            let steps = Steps {
                keyed: None,
                ..pilot.steps(heist)
            };
            heist.tick(&steps);
            is_so(heist)
        });
        assert!(is_there);
        Self {
            aboard,
            input: Input::default(),
            shack: Shack::bare(),
            mixer: Mixer::new(Clips::default()),
            settings: Settings::default(),
        }
    }

    fn tick(&mut self, actions: &[Action]) {
        let events = self.input.act(actions);
        self.aboard.tick(
            &self.input,
            &events,
            &self.settings,
            &mut self.shack,
            &mut self.mixer,
        );
    }

    fn key(&mut self, text: &str) {
        let (mut thumb, pace) = (
            Playback::default(),
            Pace {
                dot_ticks: 7,
                letter_gap_ticks: 60,
            },
        );
        while let Some(is_down) = thumb.tick(text, pace) {
            self.tick(&[[Action::Release, Action::Press][usize::from(is_down)](
                Buttons::Y,
            )]);
        }
    }

    fn deck(&self) -> &Deck {
        self.aboard.heist.deck().unwrap()
    }
}

#[test]
#[cfg_attr(
    target_arch = "arm",
    ignore = "a whole inspection is slow under emulation"
)]
fn the_code_keyed_on_y_opens_the_hatch_and_another_does_not() {
    let mut inspector = Inspector::when(|heist| heist.prompt() == Some(Prompt::KeyCode));
    let code = inspector.deck().pipes.told().to_owned();
    inspector.key(&code.chars().rev().collect::<String>());
    assert!(!inspector.deck().is_unlocked && !inspector.shack.key.is_open());
    inspector.key(&code);
    assert!(inspector.deck().is_unlocked);
}

#[test]
fn a_tap_marks_a_room_and_a_drag_or_r_with_the_pad_only_looks_about() {
    let mut inspector = Inspector::when(|heist| heist.deck().is_some());
    let marked = |it: &Inspector| {
        it.deck()
            .marks
            .iter()
            .filter(|&&mark| mark != Mark::Blank)
            .count()
    };
    let room = [130, 60];
    for x in [0, 20, 40] {
        inspector.tick(&[Action::Touch([room[0] + x, room[1]])]);
    }
    inspector.tick(&[Action::Untouch]);
    assert!(inspector.deck().player.bearing_rad > 0.2 && marked(&inspector) == 0);
    inspector.tick(&[Action::Touch(room)]);
    inspector.tick(&[Action::Untouch]);
    assert_eq!(marked(&inspector), 1);

    let at = inspector.deck().player.at;
    inspector.tick(&[Action::Press(Buttons::R), Action::Pad([0, 1000])]);
    (0..20).for_each(|_| inspector.tick(&[]));
    let player = &inspector.deck().player;
    assert!(player.pitch_rad > 0.3 && player.at.distance(at) < 0.1);
}

#[test]
fn a_tap_on_a_key_turns_the_view_a_little_and_a_hold_turns_it_fast() {
    for push in [Action::Pad, Action::CStick] {
        let mut inspector = Inspector::when(|heist| heist.deck().is_some());
        let mut turned_deg = |ticks| {
            let before_rad = inspector.deck().player.bearing_rad;
            (0..ticks).for_each(|_| inspector.tick(&[push([1000, 0])]));
            inspector.tick(&[push([0, 0])]);
            (inspector.deck().player.bearing_rad - before_rad).to_degrees()
        };
        let [tap, hold] = [5, 45].map(&mut turned_deg);
        assert!((2.0..6.0).contains(&tap) && hold > 90.0, "{tap} {hold}");
    }
}

#[test]
fn zr_steps_to_the_right_and_y_marks_the_room_that_one_is_in() {
    let mut inspector = Inspector::when(|heist| heist.deck().is_some());
    let player = inspector.deck().player.clone();
    (0..10).for_each(|_| inspector.tick(&[Action::Press(Buttons::ZR)]));
    let right = glam::Vec2::new(-player.gaze().z, player.gaze().x);
    assert!((inspector.deck().player.at - player.at).dot(right) > 0.1);

    let mut inspector = Inspector::when(|heist| heist.deck().is_some_and(|it| it.room().is_some()));
    let room = inspector.deck().room().unwrap();
    inspector.tick(&[Action::Press(Buttons::Y)]);
    assert_eq!(inspector.deck().marks[room], Mark::Unchanged);
}

#[test]
fn a_press_that_can_do_nothing_aboard_is_told_why() {
    let mut inspector = Inspector::when(|heist| heist.deck().is_some());
    for (button, why) in [
        (Buttons::A, "Face a door"),
        (Buttons::L, "By night"),
        (Buttons::Y, "Go into a room"),
        (Buttons::SELECT, "That button"),
    ] {
        inspector.tick(&[Action::Press(button), Action::Release(button)]);
        assert!(inspector.aboard.notice.0.starts_with(why), "{why}");
    }
}

#[test]
fn the_guards_footsteps_are_captioned_only_if_captions_are_on() {
    for captions in [false, true] {
        let mut inspector = Inspector::when(|heist| heist.deck().is_some());
        inspector.settings.captions = captions;
        let is_told = (0..3000).any(|_| {
            inspector.tick(&[]);
            inspector
                .aboard
                .captions
                .lines()
                .concat()
                .contains("Footsteps")
        });
        assert_eq!(is_told, captions);
    }
}
