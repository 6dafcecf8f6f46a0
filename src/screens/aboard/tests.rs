//! What the player's hands do aboard.

use super::*;
use crate::audio::Clips;
use crate::content::Checkout;
use crate::fleet::{Catalogue, Outfit};
use crate::input::{Action, Buttons};
use crate::mission::Scene;
use crate::morse::{Pace, Playback};
use crate::net::Session;
use crate::salvage::heist::{Deck, Mark, Prompt, Steps};
use crate::wire::Sockets;

struct Inspector {
    aboard: Aboard,
    input: Input,
    shack: Shack,
    mixer: Mixer,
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
        let session = Session::new(
            Box::new(Sockets::loopback_only()),
            Catalogue::load(&Checkout).unwrap(),
        );
        Self {
            aboard,
            input: Input::default(),
            shack: Shack::load(&Checkout, &mut profile, session).unwrap(),
            mixer: Mixer::new(Clips::default()),
        }
    }

    fn tick(&mut self, actions: &[Action]) {
        let events: Vec<_> = actions
            .iter()
            .map(|&action| Event { moment: 0, action })
            .collect();
        self.input.tick(&events);
        self.aboard.tick(
            &self.input,
            &events,
            &Settings::default(),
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
    (0..15).for_each(|_| inspector.tick(&[]));
    let player = &inspector.deck().player;
    assert!(player.pitch_rad > 0.3 && player.at.distance(at) < 0.1);
}
