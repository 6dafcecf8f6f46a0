//! Tests of the player's input in a heist.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::*;
use crate::app::input::{Buttons, EventKind};
use crate::audio::Clips;
use crate::base::assets::RepoStorage;
use crate::base::maths::{bearing_of, wrap_rad};
use crate::chat::morse::{KeyingSpeed, MorsePlayback};
use crate::render::interior::{PrizePose, StageState};
use crate::sim::heist::play::{FloorState, Prompt, RoomMark};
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
            HeistDef::load(&RepoStorage, &params.scene.file_stem()).unwrap(),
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
            heist.tick(&pilot.input(heist));
            is_so(heist)
        });
        assert!(is_there);
        heist_screen.is_scene_ready = true;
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

    fn wait(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.tick(&[]));
    }

    fn hold(&mut self, button: Buttons, ticks: u32) {
        self.tick(&[EventKind::Press(button)]);
        self.wait(ticks);
        self.tick(&[EventKind::Release(button)]);
    }

    /// Whether a point is well inside the picture.
    fn shows(&self, point: Vec3) -> bool {
        let camera = self.screen.staging.camera(&self.floor_state().player, 0.0);
        let way = point - camera.position;
        let off = Vec2::new(way.dot(camera.right), way.dot(camera.up)).abs();
        off.cmplt(camera.spread() * 0.8 * way.dot(camera.forward))
            .all()
    }

    /// The foot of the hatch or the strongbox.
    fn goal(&self) -> Vec3 {
        let floor = &self.floor_state().floor;
        floor.day_layout().objects[floor.goal_object()]
            .to_world
            .translation
            .into()
    }

    fn stage(&self) -> StageState {
        self.screen.staging.stage(self.floor_state())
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
    let right = Vec2::new(-player.gaze().z, player.gaze().x);
    assert!((rig.floor_state().player.at - player.at).dot(right) > 0.1);

    let mut rig = HeistRig::when(|heist| heist.floor_state().is_some_and(|it| it.room().is_some()));
    let room = rig.floor_state().room().unwrap();
    rig.tick(&[EventKind::Press(Buttons::Y)]);
    assert_eq!(rig.floor_state().marks[room], RoomMark::Unchanged);
}

#[test]
fn an_action_aboard_follows_its_button_and_zr_stops_stepping_once_it_has_a_job() {
    let mut rig = HeistRig::when(|heist| heist.floor_state().is_some_and(|it| it.room().is_some()));
    rig.settings.set("button_mark", "ZR").unwrap();
    rig.wait(60);
    let (room, at) = (
        rig.floor_state().room().unwrap(),
        rig.floor_state().player.at,
    );
    rig.hold(Buttons::Y, 2);
    assert_eq!(rig.screen.hud.notice.text, "That button has no job");
    assert_eq!(rig.floor_state().marks[room], RoomMark::Blank);
    rig.hold(Buttons::ZR, 20);
    assert_eq!(rig.floor_state().marks[room], RoomMark::Unchanged);
    assert!(rig.floor_state().player.at.distance(at) < 0.01);
}

#[test]
fn a_diagonal_walk_is_at_full_speed_and_turns_nobody() {
    let mut rig = HeistRig::when(|heist| heist.floor_state().is_some());
    let player = rig.floor_state().player.clone();
    rig.tick(&[EventKind::Walk([1000, 1000])]);
    rig.wait(30);
    let now = &rig.floor_state().player;
    assert!(now.speed_fraction() > 0.99 && now.bearing_rad == player.bearing_rad);
    let ahead = player.gaze().xz();
    assert!((now.at - player.at).dot(ahead) > 0.3 && (now.at - player.at).dot(ahead.perp()) > 0.3);
}

#[test]
fn the_mouse_turns_the_head_count_for_count_in_that_tick_standing_hiding_or_remembering() {
    let is_hiding = |it: &FloorState| it.player.hiding.is_some();
    for hides in [false, true] {
        let mut rig = HeistRig::when(|heist| {
            let is_night = heist.floor_state().is_some_and(FloorState::is_night);
            is_night && (!hides || matches!(heist.prompt(), Some(Prompt::Hide(_))))
        });
        rig.hold(if hides { Buttons::A } else { Buttons::B }, 0);
        rig.tick(&[EventKind::Press(Buttons::L)]);
        assert!(is_hiding(rig.floor_state()) == hides && rig.floor_state().memory.fade() > 0.0);
        let mut turn_rad = |counts, setting: [&str; 2]| {
            rig.settings = Settings::default();
            rig.settings.set(setting[0], setting[1]).unwrap();
            let view = |rig: &HeistRig| {
                let way = rig
                    .screen
                    .staging
                    .camera(&rig.floor_state().player, 0.0)
                    .forward;
                Vec2::new(bearing_of(way), libm::asinf(way.y))
            };
            let before = view(&rig);
            rig.tick(&[EventKind::Mouse(counts)]);
            (view(&rig) - before).map(wrap_rad)
        };
        for (counts, setting, wanted) in [
            ([1, -1], ["invert_y", "on"], [0.0012, -0.0012]),
            ([500, 250], ["invert_mouse", "on"], [0.6, -0.3]),
            ([-250, 100], ["mouse_sensitivity", "14"], [-0.6, 0.24]),
        ] {
            let turned = turn_rad(counts, setting);
            assert!(turned.abs_diff_eq(wanted.into(), 1e-4), "{turned}, {hides}");
        }
    }
}

#[test]
fn a_view_that_the_mouse_has_pitched_does_not_level_out_as_one_walks() {
    let mut rig = HeistRig::when(|heist| heist.floor_state().is_some());
    rig.tick(&[EventKind::Mouse([0, 400]), EventKind::Pad([0, 1000])]);
    let pitch_rad = rig.floor_state().player.pitch_rad;
    rig.wait(30);
    assert!(pitch_rad > 0.4 && rig.floor_state().player.pitch_rad == pitch_rad);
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

#[test]
#[cfg_attr(
    target_arch = "arm",
    ignore = "a whole inspection is slow under emulation"
)]
fn the_view_turns_to_the_hatch_which_opens_and_is_climbed_into_before_the_next_floor() {
    let mut rig = HeistRig::when(|heist| heist.prompt() == Some(Prompt::KeyCode));
    // Up against the wall beyond it.
    rig.tick(&[EventKind::Pad([0, 1000])]);
    rig.wait(90);
    assert!(rig.shows(rig.goal()) && rig.stage().lid.open == 0.0);
    rig.tick(&[EventKind::Pad([400, 0])]);
    rig.wait(40);
    assert!(!rig.shows(rig.goal()), "turning gives the view back");
    rig.tick(&[EventKind::Pad([0, 0])]);

    let code = rig.floor_state().tapper.revealed().to_owned();
    rig.key(&code);
    rig.wait(70);
    assert!(rig.shows(rig.goal()) && rig.stage().lid.open == 1.0);
    rig.hold(Buttons::A, 35);
    let eye = rig
        .screen
        .staging
        .camera(&rig.floor_state().player, 0.0)
        .position;
    assert!(
        !rig.screen.is_loading() && eye.distance(rig.goal()) < 1.1,
        "{eye}"
    );
    rig.wait(10);
    assert!(rig.screen.is_loading());
}

#[test]
#[cfg_attr(
    target_arch = "arm",
    ignore = "a whole inspection is slow under emulation"
)]
fn the_strongbox_opens_and_the_prize_is_held_up_in_the_middle_of_the_picture() {
    let mut rig = HeistRig::when(|heist| heist.prompt() == Some(Prompt::TakePrize));
    rig.hold(Buttons::A, 50);
    assert!(rig.shows(rig.goal() + Vec3::Y * 0.4) && rig.stage().prize.taken_s.is_none());
    rig.wait(200);
    assert!(rig.stage().lid.open == 1.0 && rig.stage().prize.taken_s > Some(3.0));
    assert!(rig.shows(PrizePose::shown_at(&rig.floor_state().floor)) && !rig.screen.is_loading());
}

#[test]
#[cfg_attr(
    target_arch = "arm",
    ignore = "a whole inspection is slow under emulation"
)]
fn the_accomplice_winks_as_the_notice_says_so_and_his_spanner_strikes_with_each_tap() {
    let mut rig = HeistRig::when(|heist| heist.phase() == HeistPhase::Asleep);
    while !rig.screen.hud.notice.text.contains("winks") {
        rig.tick(&[]);
    }
    let at = rig.floor_state().accomplice().unwrap().at;
    let gesture = |rig: &HeistRig| rig.screen.staging.gesture(&rig.screen.heist);
    rig.tick(&[]);
    assert!(gesture(&rig).unwrap().wink > 0.0 && rig.shows(Vec3::new(at.x, 1.6, at.y)));
    let mut struck_ticks = 0;
    while let Some(gesture) = gesture(&rig) {
        let is_down = rig.floor_state().tapper.is_down();
        assert_eq!(gesture.strike == 1.0, is_down);
        assert!(!is_down || gesture.raise == 1.0 && rig.shows(Vec3::new(at.x, 2.3, at.y)));
        struck_ticks += u32::from(is_down);
        rig.tick(&[]);
    }
    assert!(struck_ticks > 40);
}

#[test]
fn ending_the_day_with_rooms_unseen_asks_first_and_then_the_lights_go_out() {
    let mut rig = HeistRig::when(|heist| heist.floor_state().is_some_and(|it| it.room().is_some()));
    rig.hold(Buttons::X, 100);
    let log = &rig.screen.inspection_log;
    assert_eq!(
        log.count_unseen(&rig.screen.heist, rig.floor_state()),
        [3, 9]
    );
    assert!(log.is_asking() && !rig.screen.is_loading());
    rig.hold(Buttons::B, 1);
    assert!(!rig.screen.inspection_log.is_asking());
    rig.hold(Buttons::X, 100);
    assert!(!rig.screen.is_loading());
    rig.hold(Buttons::X, 60);
    assert!(rig.screen.is_loading());

    let load = |rig: &mut HeistRig| while !rig.screen.heist.load(&RepoStorage).unwrap() {};
    load(&mut rig);
    assert_eq!(rig.screen.heist.phase(), HeistPhase::Dusk);
    let are_lights_on = |rig: &HeistRig| rig.screen.cutscene.are_lights_on(&rig.screen.heist);
    assert!(are_lights_on(&rig));
    while !rig.screen.is_loading() {
        rig.tick(&[]);
    }
    assert!(!are_lights_on(&rig));
    assert_eq!(
        rig.screen.palette(),
        rig.screen.palettes.get(PaletteKind::Night).colours()
    );
    load(&mut rig);
    let lit_bays = [0, 60, 30].map(|ticks| {
        rig.wait(ticks);
        rig.stage().lit_bays
    });
    assert_eq!(lit_bays, [2, 1, 0]);
}

#[test]
#[cfg_attr(
    target_arch = "arm",
    ignore = "a whole inspection is slow under emulation"
)]
fn a_player_who_has_been_in_every_room_is_not_asked() {
    let mut rig = HeistRig::when(|heist| heist.floor_state().is_some());
    let mut pilot = HeistAutopilot::default();
    loop {
        let screen = &mut rig.screen;
        while !screen.heist.load(&RepoStorage).unwrap() {}
        let buttons = HeistButtons::read(&screen.heist, &rig.input, &rig.settings);
        screen
            .inspection_log
            .tick(&screen.heist, &rig.input, &buttons);
        match pilot.input(&screen.heist) {
            input if input.sleep => break,
            input => screen.heist.tick(&input),
        }
    }
    rig.hold(Buttons::X, 60);
    assert!(rig.screen.is_loading());
}

#[test]
fn each_hiding_place_in_the_players_room_has_an_arrow() {
    let rig = HeistRig::when(|heist| heist.floor_state().is_some_and(|it| it.room().is_some()));
    let now = rig.floor_state();
    let markers = scene::hide_markers(&rig.screen.heist, now);
    assert!(markers.len() >= 2);
    for hide in now.hiding_places() {
        let is_marked = (markers.iter()).any(|it| it.tip.xz().distance(hide.entry) < 0.5);
        assert_eq!(is_marked, now.floor.objects[hide.object].room == now.room());
    }
}

#[test]
fn the_nights_tune_breaks_into_a_run_when_a_guard_gives_chase() {
    use crate::audio::{Intensity, SoundFrame, Soundtrack};
    use crate::sim::heist::play::{HeistPhase, testing::raise_alarm};
    use crate::sim::{Ambience, Tune};

    let mut rig =
        HeistRig::when(|it| it.phase() == HeistPhase::Night && it.floor_state().is_some());
    let soundtrack = Soundtrack::new([Tune::Inspection, Tune::Night], Ambience::Sea, 0);
    rig.mixer = Mixer::load(&RepoStorage, soundtrack).unwrap();
    // A bar and a little more, with the guards held as they are.
    let mut listen = |heist: &Heist| {
        for _ in 0..140 {
            sfx::play_ambience(heist, &mut rig.mixer);
            rig.mixer.mix(&mut SoundFrame::default());
        }
        rig.mixer.music().unwrap()
    };
    assert_eq!(listen(&rig.screen.heist), (Tune::Night, Intensity::Low));
    raise_alarm(&mut rig.screen.heist);
    assert_eq!(listen(&rig.screen.heist), (Tune::Night, Intensity::Peak));
}
