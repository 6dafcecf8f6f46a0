//! Tests of what the player sees and hears of a battle.

use glam::Vec3;

use super::*;
use crate::app::input::{Buttons, EventKind};
use crate::app::ui::PanelMode;
use crate::app::ui::UiResources;
use crate::audio::Clips;
use crate::base::assets::RepoStorage;
use crate::base::maths::Capsule;
use crate::base::maths::FastMinMax;
use crate::render::GpuResources;
use crate::sim::combat::Sub;
use crate::sim::combat::{
    BattleEvent, Cause, Loss, PERISCOPE_DEPTH_M, PLAYER, SubId, Target, Torpedo,
};
use crate::sim::loadout::{Catalogue, Loadout};
use crate::sim::match_rules::MatchMode;
use crate::sim::mission::Scene;

const ENEMY: SubId = SubId(4);

pub(super) struct SeaRig {
    pub screen: SeaScreen,
    input: Input,
    comms: Comms,
    mixer: Mixer,
    pub settings: Settings,
}

impl SeaRig {
    pub fn in_battle(fish: usize) -> Self {
        Self::new(MatchMode::LastAfloat, fish, 1)
    }

    pub fn new(mode: MatchMode, fish: usize, seed: u64) -> Self {
        let params = SceneParams {
            online_seat: None,
            mode,
            scene: Scene::Battle("reef"),
            seed,
            difficulty: 1,
            loadout: Loadout::default(),
        };
        let mut loader = SeaScreenLoader::new(params, false, [fish; 2]);
        let mut resources = GpuResources::default();
        let ui = UiResources::load(&RepoStorage, &mut resources).unwrap();
        let catalogue = Catalogue::load(&RepoStorage).unwrap();
        let loaded = std::iter::repeat_with(|| {
            loader
                .tick(&RepoStorage, &ui, &catalogue, &mut resources)
                .unwrap()
        });
        Self {
            screen: loaded.flatten().next().unwrap(),
            input: Input::default(),
            comms: Comms::for_tests(),
            mixer: Mixer::new(Clips::default()),
            settings: Settings::default(),
        }
    }

    pub fn tick(&mut self, kinds: &[EventKind]) {
        let events = self.input.tick_with(kinds);
        self.screen.tick(
            Some((&self.input, &events)),
            &self.settings,
            &mut self.comms,
            &mut self.mixer,
        );
    }

    /// Plays the sound of an event `right_m` to the right of the camera.
    fn hear(&mut self, event: fn(Vec3) -> BattleEvent, right_m: f32) {
        let sea_screen = &mut self.screen;
        let at = sea_screen.viewpoint.position + sea_screen.viewpoint.right() * right_m;
        sea_screen.session.battle.events.clear();
        sea_screen.session.battle.events.push(event(at));
        let before = AudioState::of(&sea_screen.session);
        sea_screen
            .listener()
            .play(before, &self.settings, &mut self.mixer);
    }

    pub fn own(&self) -> &Sub {
        &self.screen.session.battle.subs[PLAYER]
    }

    pub fn tap(&mut self, button: Buttons) {
        self.tick(&[EventKind::Press(button), EventKind::Release(button)]);
    }
}

#[test]
fn a_masked_enemy_is_not_drawn_but_still_parts_the_fish() {
    let fish_within_it = |is_there: bool| {
        let mut rig = SeaRig::in_battle(16_384);
        let spot = rig.screen.viewpoint.ahead_under_water(30.0).with_y(-9.0);
        let mut within = 0;
        for tick in 0..240 {
            let enemy = &mut rig.screen.session.battle.subs[ENEMY];
            enemy.boat.position = if is_there { spot } else { Vec3::NEG_Y * 9.0 };
            enemy.is_masked = true;
            enemy.air_s = 9.0;
            rig.screen.update_presentation();
            rig.screen.school.end_tick();
            let school = rig.screen.school.school();
            let hull = Capsule::sphere(spot, 1.5);
            within += school
                .fish()
                .iter()
                .filter(|fish| tick > 60 && hull.distance(school.position_m(fish)) < 0.0)
                .count();
        }
        assert_eq!(
            rig.screen.presentation.boats[ENEMY.0].visibility,
            visibility::BoatOpacity::HIDDEN
        );
        within
    };
    let parted = fish_within_it(true);
    let undisturbed = fish_within_it(false);
    assert!(parted * 4 < undisturbed, "{parted} against {undisturbed}");
}

#[test]
fn buttons_change_the_view_and_the_periscope_needs_shallow_water() {
    let mut rig = SeaRig::in_battle(0);
    rig.tap(Buttons::LEFT);
    assert_eq!(rig.screen.viewpoint.mode, viewpoint::ViewMode::Bow);
    rig.screen.session.battle.subs[PLAYER].boat.position.y = -PERISCOPE_DEPTH_M - 2.0;
    rig.tap(Buttons::UP);
    assert!(
        !rig.screen.viewpoint.is_above_water() && rig.screen.hud.notice.text.starts_with("Rise")
    );
    rig.screen.session.battle.subs[PLAYER].boat.position.y = -PERISCOPE_DEPTH_M + 2.0;
    rig.tap(Buttons::UP);
    assert!(rig.screen.viewpoint.is_above_water());
    rig.tap(Buttons::UP);
    assert_eq!(rig.screen.viewpoint.mode, viewpoint::ViewMode::Bow);
}

#[test]
fn while_a_message_is_open_the_control_pad_edits_it_and_nothing_else() {
    let mut rig = SeaRig::in_battle(0);
    for button in [Buttons::Y, Buttons::RIGHT, Buttons::UP] {
        rig.tap(button);
    }
    assert_eq!(
        (
            rig.comms.inbox.texts().count(),
            rig.screen.input.panel_mode(&rig.comms.key)
        ),
        (1, PanelMode::Scope)
    );
    rig.tap(Buttons::RIGHT);
    assert_eq!(rig.screen.input.panel_mode(&rig.comms.key), PanelMode::Map);
}

#[test]
fn a_sunk_player_watches_the_rest_of_the_team_in_turn() {
    let mut rig = SeaRig::in_battle(0);
    rig.screen
        .session
        .battle
        .damage(Target::Sub(PLAYER), f32::MAX, None);
    (0..300).for_each(|_| rig.tick(&[]));
    let watched = [(); 4].map(|()| {
        rig.tap(Buttons::A);
        rig.screen.viewpoint.watched
    });
    assert_eq!(watched, [2, 3, 1, 2].map(SubId));
}

#[test]
fn tapping_sos_on_y_brings_a_bot_to_help() {
    let nearest_friend_m = |text: &str, seed| {
        let mut rig = SeaRig::new(MatchMode::LastAfloat, 0, seed);
        rig.screen.session.battle.subs[PLAYER].is_unsinkable = true;
        (0..600).for_each(|_| rig.tick(&[]));
        let mut playback = crate::chat::morse::MorsePlayback::default();
        while let Some(is_down) = playback.tick(text, crate::chat::morse::KeyingSpeed::standard(7))
        {
            rig.tick(&[[EventKind::Release, EventKind::Press][usize::from(is_down)](Buttons::Y)]);
        }
        (0..1700).for_each(|_| rig.tick(&[]));
        let nearest_m = |_| {
            rig.tick(&[]);
            let perception = rig.screen.session.battle.perception(PLAYER);
            let own = perception.own.boat.position;
            let ranges = perception
                .friends()
                .map(|(_, sub)| sub.boat.position.distance(own));
            ranges.fold(f32::MAX, f32::at_most)
        };
        (0..600).map(nearest_m).sum::<f32>() / 600.0
    };
    let seeds = [1, 2, 3, 4];
    let [called, not] = ["SOS", "SIS"].map(|text| seeds.map(|seed| nearest_friend_m(text, seed)));
    let is_always_nearer = called.iter().zip(&not).all(|(called, not)| called < not);
    assert!(is_always_nearer, "{called:?} {not:?}");
    let [called, not] = [called, not].map(|all| all.iter().sum::<f32>() / seeds.len() as f32);
    assert!(called < 45.0 && not > 1.5 * called, "{called} {not}");
}

#[test]
fn the_view_goes_to_a_friend_and_comes_back_with_the_players_new_boat() {
    let mut rig = SeaRig::new(MatchMode::Timed, 0, 1);
    (rig.screen.session.battle).damage(Target::Sub(PLAYER), f32::MAX, None);
    (0..400).for_each(|_| rig.tick(&[]));
    assert_ne!(rig.screen.viewpoint.watched, PLAYER);
    (0..81).for_each(|_| rig.tick(&[]));
    let viewpoint = &rig.screen.viewpoint;
    let own = rig.own();
    assert!(own.is_afloat() && viewpoint.watched == PLAYER);
    assert!(viewpoint.position.distance(own.boat.position) < 24.0);
    let told = ["A new boat", "Enemy near: you start masked"][usize::from(own.is_masked)];
    assert_eq!(rig.screen.hud.notice.text, told);
}

#[test]
fn the_c_stick_looks_round_the_boat_and_comes_home_and_play_is_the_same() {
    let [mut looking, mut still] = [(); 2].map(|()| SeaRig::in_battle(0));
    let mut play = |stick, ticks| {
        looking.tick(&[EventKind::Press(Buttons::X), EventKind::CStick(stick)]);
        still.tick(&[EventKind::Press(Buttons::X)]);
        for _ in 0..ticks {
            looking.tick(&[]);
            still.tick(&[]);
        }
        assert_eq!(looking.screen.session.hash(), still.screen.session.hash());
        let [camera, usual] = [&looking, &still].map(|rig| rig.screen.camera(0.0));
        let boat = looking.own().boat.position - camera.position;
        assert!(
            boat.normalize().dot(camera.forward) > 0.9,
            "the boat is in view"
        );
        camera.forward.dot(usual.right)
    };
    assert!(play([1000, 0], 35) > 0.9);
    assert!(play([0, 0], 200).abs() < 0.001);
}

#[test]
fn captions_when_they_are_on_tell_the_side_of_a_sound_but_not_the_players_own_shot() {
    let mut rig = SeaRig::in_battle(0);
    rig.hear(BattleEvent::Blast, 20.0);
    assert!(rig.screen.hud.captions.lines().is_empty());
    rig.settings.captions = true;
    rig.hear(
        |at| BattleEvent::Launch {
            by: PLAYER,
            at,
            homing: false,
        },
        5.0,
    );
    rig.hear(BattleEvent::Splash, -20.0);
    rig.hear(BattleEvent::Blast, 200.0);
    assert_eq!(
        rig.screen.hud.captions.lines(),
        ["← Depth charges", "Explosion, faint →"]
    );
}

#[test]
fn a_torpedos_alarm_sounds_at_once_from_its_side_and_the_hit_is_put_down_to_its_owner() {
    for (right_m, caption) in [(-12.0, "← Torpedo alarm"), (12.0, "Torpedo alarm →")] {
        let mut rig = SeaRig::in_battle(0);
        rig.settings.captions = true;
        let way = rig.screen.viewpoint.right() * right_m;
        let battle = &mut rig.screen.session.battle;
        battle.subs[PLAYER].hull = 1.0;
        let from = battle.subs[PLAYER].boat.position + way;
        let torpedo = Torpedo::launch(ENEMY, &battle.subs[ENEMY], from, -way.normalize(), None);
        battle.torpedoes.push(torpedo);
        rig.tick(&[]);
        assert!(rig.screen.hud.captions.lines().contains(&caption.into()));
        (0..60).for_each(|_| rig.tick(&[]));
        let loss = Loss {
            by: Some(ENEMY),
            cause: Cause::Torpedo,
        };
        assert_eq!(
            (rig.screen.hud.loss, rig.screen.hud.threat),
            (Some(loss), None)
        );
    }
}

#[test]
fn a_blast_shakes_the_view_unless_shake_is_off() {
    let is_shaken = |shake| {
        let mut rig = SeaRig::in_battle(0);
        rig.settings.shake = shake;
        rig.hear(BattleEvent::Blast, 5.0);
        rig.screen.viewpoint.camera.jolt_rad(1) != [0.0; 2]
    };
    assert!(is_shaken(true) && !is_shaken(false));
}

#[test]
fn a_press_that_can_do_nothing_is_told_why() {
    let mut rig = SeaRig::in_battle(0);
    rig.settings.set("button_map", "ZL").unwrap();
    rig.tick(&[EventKind::Press(Buttons::R)]);
    assert_eq!(
        rig.screen.instruments(&rig.comms).hint(Default::default()),
        Some("Face a contact to lock on")
    );
    let mut told = |button| {
        rig.tap(button);
        rig.screen.hud.notice.text
    };
    assert_eq!([Buttons::ZR, Buttons::A].map(&mut told), [""; 2]);
    assert_eq!(told(Buttons::A), "The tubes are loading");
    assert_eq!(told(Buttons::RIGHT), "That button has no job");
    (rig.screen.session.battle).damage(Target::Sub(PLAYER), f32::MAX, None);
    rig.tap(Buttons::DOWN);
    assert_eq!(rig.screen.hud.notice.text, "You are sunk");
}

#[test]
fn the_c_stick_looks_up_from_the_deep_but_not_into_a_surface_that_is_close() {
    let rise = |depth_m: f32| {
        let [up, level] = [1000, 0].map(|tilt| {
            let mut rig = SeaRig::in_battle(0);
            rig.screen.session.battle.subs[PLAYER].boat.position.y = -depth_m;
            (0..60).for_each(|_| rig.tick(&[EventKind::CStick([0, tilt])]));
            rig.screen.camera(0.0).forward.y
        });
        up - level
    };
    assert!(rise(14.0) > 0.3 && rise(1.0) < 0.05);
}
