//! Tests of the player's input in a heist.

use super::*;
use crate::app::input::{Buttons, EventKind};
use crate::audio::Clips;
use crate::base::assets::RepoStorage;
use crate::chat::morse::{KeyingSpeed, MorsePlayback};
use crate::sim::heist::play::{FloorState, HeistInput, Prompt, RoomMark};
use crate::sim::loadout::Loadout;
use crate::sim::mission::Scene;

struct HeistRig {
    screen: HeistScreen,
    input: Input,
    comms: Comms,
    mixer: Mixer,
    settings: Settings,
}

impl HeistRig {
    /// Lets the autopilot play until a condition holds, and then takes over.
    fn when(is_so: impl Fn(&Heist) -> bool) -> Self {
        let params = SceneParams {
            scene: Scene::Salvage(1),
            mode: Default::default(),
            online_seat: None,
            seed: 1,
            difficulty: 1,
            loadout: Loadout::default(),
        };
        let mut profile = Profile::open(&RepoStorage, &Default::default()).unwrap();
        let mut heist_screen = HeistScreen::new(
            params,
            false,
            &RepoStorage,
            &mut profile,
            &mut GpuResources::default(),
        )
        .unwrap();
        let heist = &mut heist_screen.heist;
        let mut pilot = HeistAutopilot::default();
        let is_there = (0..200_000).any(|_| {
            while !heist.load(&RepoStorage).unwrap() {}
            heist.end_cutscene();
            let input = HeistInput {
                keyed: None,
                ..pilot.input(heist)
            };
            heist.tick(&input);
            is_so(heist)
        });
        assert!(is_there);
        Self {
            screen: heist_screen,
            input: Input::default(),
            comms: Comms::for_tests(),
            mixer: Mixer::new(Clips::default()),
            settings: Settings::default(),
        }
    }

    fn tick(&mut self, kinds: &[EventKind]) {
        let events = self.input.tick_with(kinds);
        self.screen.tick(
            &self.input,
            &events,
            &self.settings,
            &mut self.comms,
            &mut self.mixer,
        );
    }

    fn key(&mut self, text: &str) {
        let mut playback = MorsePlayback::default();
        let speed = KeyingSpeed {
            dot_ticks: 7,
            letter_gap_ticks: 60,
        };
        while let Some(is_down) = playback.tick(text, speed) {
            self.tick(&[[EventKind::Release, EventKind::Press][usize::from(is_down)](Buttons::Y)]);
        }
    }

    fn floor_state(&self) -> &FloorState {
        self.screen.heist.floor_state().unwrap()
    }
}

#[test]
#[cfg_attr(
    target_arch = "arm",
    ignore = "a whole inspection is slow under emulation"
)]
fn the_code_keyed_on_y_opens_the_hatch_and_another_does_not() {
    let mut rig = HeistRig::when(|heist| heist.prompt() == Some(Prompt::KeyCode));
    let code = rig.floor_state().tapper.revealed().to_owned();
    rig.key(&code.chars().rev().collect::<String>());
    assert!(!rig.floor_state().is_unlocked && !rig.comms.key.is_open());
    rig.key(&code);
    assert!(rig.floor_state().is_unlocked);
}

#[test]
fn a_tap_marks_a_room_and_a_drag_or_r_with_the_pad_only_looks_about() {
    let mut rig = HeistRig::when(|heist| heist.floor_state().is_some());
    let marked = |it: &HeistRig| {
        it.floor_state()
            .marks
            .iter()
            .filter(|&&mark| mark != RoomMark::Blank)
            .count()
    };
    let room = [130, 60];
    for x in [0, 20, 40] {
        rig.tick(&[EventKind::Touch([room[0] + x, room[1]])]);
    }
    rig.tick(&[EventKind::Untouch]);
    assert!(rig.floor_state().player.bearing_rad > 0.2 && marked(&rig) == 0);
    rig.tick(&[EventKind::Touch(room)]);
    rig.tick(&[EventKind::Untouch]);
    assert_eq!(marked(&rig), 1);

    let at = rig.floor_state().player.at;
    rig.tick(&[EventKind::Press(Buttons::R), EventKind::Pad([0, 1000])]);
    (0..20).for_each(|_| rig.tick(&[]));
    let player = &rig.floor_state().player;
    assert!(player.pitch_rad > 0.3 && player.at.distance(at) < 0.1);
}

#[test]
fn a_tap_on_a_key_turns_the_view_a_little_and_a_hold_turns_it_fast() {
    for push in [EventKind::Pad, EventKind::CStick] {
        let mut rig = HeistRig::when(|heist| heist.floor_state().is_some());
        let mut turned_deg = |ticks| {
            let before_rad = rig.floor_state().player.bearing_rad;
            (0..ticks).for_each(|_| rig.tick(&[push([1000, 0])]));
            rig.tick(&[push([0, 0])]);
            (rig.floor_state().player.bearing_rad - before_rad).to_degrees()
        };
        let [tap, hold] = [5, 45].map(&mut turned_deg);
        assert!((2.0..6.0).contains(&tap) && hold > 90.0, "{tap} {hold}");
    }
}

#[test]
fn zr_steps_to_the_right_and_y_marks_the_room_that_one_is_in() {
    let mut rig = HeistRig::when(|heist| heist.floor_state().is_some());
    let player = rig.floor_state().player.clone();
    (0..10).for_each(|_| rig.tick(&[EventKind::Press(Buttons::ZR)]));
    let right = glam::Vec2::new(-player.gaze().z, player.gaze().x);
    assert!((rig.floor_state().player.at - player.at).dot(right) > 0.1);

    let mut rig = HeistRig::when(|heist| heist.floor_state().is_some_and(|it| it.room().is_some()));
    let room = rig.floor_state().room().unwrap();
    rig.tick(&[EventKind::Press(Buttons::Y)]);
    assert_eq!(rig.floor_state().marks[room], RoomMark::Unchanged);
}

#[test]
fn a_press_that_can_do_nothing_aboard_is_told_why() {
    let mut rig = HeistRig::when(|heist| heist.floor_state().is_some());
    for (button, why) in [
        (Buttons::A, "Face a door"),
        (Buttons::L, "By night"),
        (Buttons::Y, "Go into a room"),
        (Buttons::SELECT, "That button"),
    ] {
        rig.tick(&[EventKind::Press(button), EventKind::Release(button)]);
        assert!(rig.screen.hud.notice.text.starts_with(why), "{why}");
    }
}

#[test]
fn the_guards_footsteps_are_captioned_only_if_captions_are_on() {
    for captions in [false, true] {
        let mut rig = HeistRig::when(|heist| heist.floor_state().is_some());
        rig.settings.captions = captions;
        let is_told = (0..3000).any(|_| {
            rig.tick(&[]);
            rig.screen
                .hud
                .captions
                .lines()
                .concat()
                .contains("Footsteps")
        });
        assert_eq!(is_told, captions);
    }
}
