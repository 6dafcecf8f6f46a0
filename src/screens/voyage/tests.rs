//! What the player sees of a battle.

use glam::Vec3;

use super::*;
use crate::audio::Clips;
use crate::combat::{Happening, PERISCOPE_DEPTH_M, Target};
use crate::content::Checkout;
use crate::contest::Mode;
use crate::fleet::{Catalogue, Outfit};
use crate::gfx::Stock;
use crate::input::{Action, Buttons};
use crate::maths::Limit;
use crate::mission::Scene;
use crate::ui::Kit;

const ENEMY: usize = 4;

struct Seat {
    voyage: Voyage,
    input: Input,
    shack: Shack,
    mixer: Mixer,
    settings: Settings,
}

impl Seat {
    fn in_battle(fish: usize) -> Self {
        Self::in_mode(Mode::LastAfloat, fish)
    }

    fn in_mode(mode: Mode, fish: usize) -> Self {
        let orders = Orders {
            berth: None,
            mode,
            scene: Scene::Battle("reef"),
            seed: 1,
            difficulty: 1,
            outfit: Outfit::default(),
        };
        let (mut loading, mut stock) = (Loading::new(orders, false, [fish; 2]), Stock::default());
        let (kit, catalogue) = (
            Kit::load(&Checkout, &mut stock).unwrap(),
            Catalogue::load(&Checkout).unwrap(),
        );
        let loaded = std::iter::repeat_with(|| {
            loading
                .tick(&Checkout, &kit, &catalogue, &mut stock)
                .unwrap()
        });
        Self {
            voyage: loaded.flatten().next().unwrap(),
            input: Input::default(),
            shack: Shack::bare(),
            mixer: Mixer::new(Clips::default()),
            settings: Settings::default(),
        }
    }

    fn tick(&mut self, actions: &[Action]) {
        let events = self.input.act(actions);
        self.voyage.tick(
            Some((&self.input, &events)),
            &self.settings,
            &mut self.shack,
            &mut self.mixer,
        );
    }

    /// Has the player hear something that happens so far to the right of the eye.
    fn hear(&mut self, happening: fn(Vec3) -> Happening, right_m: f32) {
        let voyage = &mut self.voyage;
        let at = voyage.viewpoint.position + voyage.viewpoint.right() * right_m;
        voyage.sortie.battle.happenings.clear();
        voyage.sortie.battle.happenings.push(happening(at));
        voyage.make_noises(voyage.noted(), &self.settings, &mut self.mixer);
    }

    fn tap(&mut self, button: Buttons) {
        self.tick(&[Action::Press(button), Action::Release(button)]);
    }
}

#[test]
fn a_masked_enemy_is_not_drawn_but_still_parts_the_fish() {
    let fish_within_it = |is_there: bool| {
        let mut seat = Seat::in_battle(16_384);
        let spot = seat.voyage.viewpoint.ahead_under_water(30.0).with_y(-9.0);
        let mut within = 0;
        for tick in 0..600 {
            let enemy = &mut seat.voyage.sortie.battle.subs[ENEMY];
            (enemy.boat.position, enemy.is_masked, enemy.air_s) =
                (if is_there { spot } else { Vec3::NEG_Y * 9.0 }, true, 9.0);
            seat.voyage.show();
            let (school, hull) = (&seat.voyage.school, Capsule::sphere(spot, 1.5));
            within += school
                .fish()
                .iter()
                .filter(|fish| tick > 60 && hull.distance(school.position_m(fish)) < 0.0)
                .count();
        }
        assert_eq!(seat.voyage.looks[ENEMY].opacity, 0.0);
        within
    };
    let (parted, undisturbed) = (fish_within_it(true), fish_within_it(false));
    assert!(parted * 4 < undisturbed, "{parted} against {undisturbed}");
}

#[test]
fn buttons_change_the_view_and_the_periscope_needs_shallow_water() {
    let mut seat = Seat::in_battle(0);
    seat.tap(Buttons::LEFT);
    assert_eq!(seat.voyage.viewpoint.kind, viewpoint::Kind::Bow);
    seat.voyage.sortie.battle.subs[PLAYER].boat.position.y = -PERISCOPE_DEPTH_M - 2.0;
    seat.tap(Buttons::UP);
    assert!(!seat.voyage.viewpoint.is_aloft() && seat.voyage.notice.0.starts_with("Rise"));
    seat.voyage.sortie.battle.subs[PLAYER].boat.position.y = -PERISCOPE_DEPTH_M + 2.0;
    seat.tap(Buttons::UP);
    assert!(seat.voyage.viewpoint.is_aloft());
    seat.tap(Buttons::UP);
    assert_eq!(seat.voyage.viewpoint.kind, viewpoint::Kind::Bow);
}

#[test]
fn while_a_message_is_open_the_control_pad_edits_it_and_nothing_else() {
    let mut seat = Seat::in_battle(0);
    for button in [Buttons::Y, Buttons::RIGHT, Buttons::UP] {
        seat.tap(button);
    }
    assert_eq!(
        (
            seat.shack.inbox.texts().count(),
            seat.voyage.middle(&seat.shack)
        ),
        (1, Middle::Scope)
    );
    seat.tap(Buttons::RIGHT);
    assert_eq!(seat.voyage.middle(&seat.shack), Middle::Map);
}

#[test]
fn a_sunk_player_watches_the_rest_of_the_team_in_turn() {
    let mut seat = Seat::in_battle(0);
    seat.voyage
        .sortie
        .battle
        .harm(Target::Sub(PLAYER), f32::MAX, None);
    (0..300).for_each(|_| seat.tick(&[]));
    let watched = [(); 4].map(|()| {
        seat.tap(Buttons::A);
        seat.voyage.viewpoint.watched
    });
    assert_eq!(watched, [2, 3, 1, 2]);
}

#[test]
fn tapping_sos_on_y_brings_a_bot_to_help() {
    let nearest_friend_m = |text: &str| {
        let mut seat = Seat::in_battle(0);
        seat.voyage.sortie.battle.subs[PLAYER].is_unsinkable = true;
        (0..600).for_each(|_| seat.tick(&[]));
        let mut thumb = crate::morse::Playback::default();
        while let Some(is_down) = thumb.tick(text, crate::morse::Pace::even(7)) {
            seat.tick(&[[Action::Release, Action::Press][usize::from(is_down)](
                Buttons::Y,
            )]);
        }
        (0..1700).for_each(|_| seat.tick(&[]));
        let nearest_m = |_| {
            seat.tick(&[]);
            let lookout = seat.voyage.sortie.battle.lookout(PLAYER);
            let own = lookout.own.boat.position;
            let ranges = lookout
                .friends()
                .map(|(_, sub)| sub.boat.position.distance(own));
            ranges.fold(f32::MAX, f32::at_most)
        };
        (0..600).map(nearest_m).sum::<f32>() / 600.0
    };
    let [called, not] = ["SOS", "SIS"].map(nearest_friend_m);
    assert!(called < 45.0 && not > 1.5 * called, "{called} {not}");
}

#[test]
fn the_view_goes_to_a_friend_and_comes_back_with_the_players_new_boat() {
    let mut seat = Seat::in_mode(Mode::Timed, 0);
    (seat.voyage.sortie.battle).harm(Target::Sub(PLAYER), f32::MAX, None);
    (0..400).for_each(|_| seat.tick(&[]));
    assert_ne!(seat.voyage.viewpoint.watched, PLAYER);
    (0..81).for_each(|_| seat.tick(&[]));
    let (viewpoint, own) = (&seat.voyage.viewpoint, seat.voyage.own());
    assert!(own.is_afloat() && viewpoint.watched == PLAYER);
    assert!(viewpoint.position.distance(own.boat.position) < 20.0);
    assert_eq!(seat.voyage.notice.0, "A new boat");
}

#[test]
fn the_c_stick_looks_round_the_boat_and_comes_home_and_play_is_the_same() {
    let [mut looking, mut still] = [(); 2].map(|()| Seat::in_battle(0));
    let mut play = |stick, ticks| {
        looking.tick(&[Action::Press(Buttons::X), Action::CStick(stick)]);
        still.tick(&[Action::Press(Buttons::X)]);
        for _ in 0..ticks {
            looking.tick(&[]);
            still.tick(&[]);
        }
        assert_eq!(looking.voyage.sortie.hash(), still.voyage.sortie.hash());
        let [lens, usual] = [&looking, &still].map(|seat| seat.voyage.lens(0.0));
        let boat = looking.voyage.own().boat.position - lens.position;
        assert!(
            boat.normalize().dot(lens.forward) > 0.9,
            "the boat is in view"
        );
        lens.forward.dot(usual.right)
    };
    assert!(play([1000, 0], 35) > 0.9);
    assert!(play([0, 0], 200).abs() < 0.001);
}

#[test]
fn captions_when_they_are_on_tell_the_side_of_a_sound_but_not_the_players_own_shot() {
    let mut seat = Seat::in_battle(0);
    seat.hear(Happening::Blast, 20.0);
    assert!(seat.voyage.captions.lines().is_empty());
    seat.settings.captions = true;
    seat.hear(
        |at| Happening::Launch {
            by: PLAYER,
            at,
            homing: false,
        },
        5.0,
    );
    seat.hear(Happening::Splash, -20.0);
    seat.hear(Happening::Blast, 200.0);
    assert_eq!(
        seat.voyage.captions.lines(),
        ["← Depth charges", "Explosion, faint →"]
    );
}

#[test]
fn a_blast_shakes_the_view_unless_shake_is_off() {
    let is_shaken = |shake| {
        let mut seat = Seat::in_battle(0);
        seat.settings.shake = shake;
        seat.hear(Happening::Blast, 5.0);
        seat.voyage.viewpoint.camera.jolt_rad(1) != [0.0; 2]
    };
    assert!(is_shaken(true) && !is_shaken(false));
}

#[test]
fn a_press_that_can_do_nothing_is_told_why() {
    let mut seat = Seat::in_battle(0);
    seat.settings.set("button_map", "ZL").unwrap();
    seat.tick(&[Action::Press(Buttons::R)]);
    assert_eq!(seat.voyage.hint(), Some("Face a contact to lock on"));
    let mut told = |button| {
        seat.tap(button);
        seat.voyage.notice.0
    };
    assert_eq!([Buttons::ZR, Buttons::A].map(&mut told), [""; 2]);
    assert_eq!(told(Buttons::A), "The tubes are loading");
    assert_eq!(told(Buttons::RIGHT), "That button has no job");
    (seat.voyage.sortie.battle).harm(Target::Sub(PLAYER), f32::MAX, None);
    seat.tap(Buttons::DOWN);
    assert_eq!(seat.voyage.notice.0, "You are sunk");
}

#[test]
fn the_c_stick_looks_up_from_the_deep_but_not_into_a_surface_that_is_close() {
    let rise = |depth_m: f32| {
        let [up, level] = [1000, 0].map(|tilt| {
            let mut seat = Seat::in_battle(0);
            seat.voyage.sortie.battle.subs[PLAYER].boat.position.y = -depth_m;
            (0..60).for_each(|_| seat.tick(&[Action::CStick([0, tilt])]));
            seat.voyage.lens(0.0).forward.y
        });
        up - level
    };
    assert!(rise(14.0) > 0.3 && rise(1.0) < 0.05);
}
