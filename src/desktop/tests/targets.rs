//! With the HUD off, a player can see what they fire at, and what is fired at them.

use std::f32::consts::PI;

use glam::{Vec3, Vec3Swizzles};

use super::stage::{ENEMY, Stage};
use super::*;
use crate::app::game::testing::posing::{dress_boat, dress_ships};
use crate::desktop::testing::shots::{Prominence, SHOTS, first_shots};
use crate::render::distance_m;
use crate::sim::combat::{LaidMine, Mine, PLAYER, Ship, ShipKind, SubId, Target, Team, Torpedo};
use crate::sim::loadout::{BOATS, BoatClass};

const OPEN_WATER: Vec3 = Vec3::new(300.0, -12.0, 300.0);
const FIGHT: Vec3 = Vec3::new(0.0, 0.0, -55.0);

/// A target that is found at a glance in `make sheets` has at least this many pixels that stand out,
/// and this mean contrast.
const LEAST_PIXELS: usize = 100;
const LEAST_CONTRAST: u32 = 160;

#[test]
fn sweep_the_target_can_be_seen_in_22_of_24_shots_and_the_players_boat_is_never_in_the_way() {
    let shots = first_shots();
    assert_eq!(shots.len(), SHOTS);
    let table: String = shots.iter().map(|shot| format!("\n{shot}")).collect();
    let seen = shots.iter().filter(|shot| is_plain(shot.target));
    assert!(seen.count() >= 22, "{table}");
    assert!(shots.iter().all(|shot| shot.own_share < 0.02), "{table}");
}

fn is_plain(it: Prominence) -> bool {
    it.pixels >= LEAST_PIXELS && it.contrast >= LEAST_CONTRAST
}

/// With no school, and an enemy that lies bow on at an offset.
fn face_to_face(map: &str, own: Vec3, offset: Vec3, options: &str) -> Stage {
    let mut stage =
        Stage::with_options(map, own, &format!("--set fish=0 --set slider=1 {options}"));
    stage.place(ENEMY, offset).boat.bearing_rad = PI;
    stage.wait(90);
    stage
}

fn enemys_prominence(stage: &mut Stage) -> Prominence {
    let with = stage.both_eyes();
    stage.screen().hide_boat(ENEMY);
    Prominence::of(&with, &stage.both_eyes(), stage.pixel_of(ENEMY))
}

#[test]
fn sweep_every_boat_bow_on_and_any_torpedo_are_plain_to_both_eyes_in_every_water() {
    for (place, mut stage) in Stage::on_every_map() {
        stage.place(ENEMY, FIGHT).boat.bearing_rad = PI;
        stage.ping();
        let boats = BOATS.map(|boat| {
            dress_boat(&mut stage.runner.game, ENEMY, boat);
            (boat, stage.both_eyes())
        });
        stage.screen().hide_boat(ENEMY);
        let (empty, spot) = (stage.both_eyes(), stage.pixel_of(ENEMY));
        let torpedoes = [("torpedo", None), ("homing", Some(Target::Sub(PLAYER)))]
            .map(|(name, target)| (name, torpedo_head_on(&mut stage, target)));
        for (name, pictures) in boats.iter().chain(&torpedoes) {
            let shown = Prominence::of(pictures, &empty, spot);
            assert!(is_plain(shown), "{name}, {place}: {shown:?}");
        }
    }
}

fn torpedo_head_on(stage: &mut Stage, target: Option<Target>) -> [Screenshot; 2] {
    let from = stage.own + FIGHT;
    let battle = &mut stage.screen().session.battle;
    let torpedo = Torpedo::launch(ENEMY, &battle.subs[ENEMY], from, Vec3::Z, target);
    battle.torpedoes.clear();
    battle.torpedoes.push(torpedo);
    stage.both_eyes()
}

#[test]
fn a_homing_torpedo_looks_different_from_a_straight_one() {
    let mut stage = face_to_face("roads", OPEN_WATER, FIGHT, "");
    stage.screen().hide_boat(ENEMY);
    let [straight, homing] =
        [None, Some(Target::Sub(PLAYER))].map(|target| torpedo_head_on(&mut stage, target));
    let unlike = Prominence::of(&straight, &homing, stage.pixel_of(ENEMY));
    assert!(unlike.pixels > 80, "{unlike:?}");
}

#[test]
fn an_enemy_shows_through_the_smoke_of_a_vent() {
    // A smoker stands at 150 east and 165 south, and this is the depth of its smoke.
    let mut stage = face_to_face("vents", Vec3::new(150.0, -23.0, 190.0), FIGHT, "");
    let shown = enemys_prominence(&mut stage);
    assert!(shown.pixels >= LEAST_PIXELS, "{shown:?}");
}

#[test]
fn an_enemy_shows_through_the_players_boat_when_that_is_beside_the_sight() {
    let mut stage = face_to_face("roads", OPEN_WATER.with_y(-4.0), FIGHT, "");
    dress_boat(&mut stage.runner.game, PLAYER, "walrus");
    // Another is the target, so the camera stays where it is.
    let beyond = (stage.own - stage.screen().camera(0.0).position) * 1.2;
    stage.place(SubId(ENEMY.0 + 1), FIGHT);
    stage.place(ENEMY, beyond).boat.bearing_rad = PI;
    stage.wait(40);
    assert!(stage.pixel_of(ENEMY).distance(stage.pixel_of(PLAYER)) < 10.0);
    let shown = enemys_prominence(&mut stage);
    assert!(shown.pixels >= LEAST_PIXELS, "{shown:?}");
}

#[test]
fn the_blur_spares_a_boat_a_station_and_a_mine_that_are_aimed_at() {
    type Placing = fn(&mut Stage);
    fn station(stage: &mut Stage) {
        let at = stage.own + FIGHT * 0.55;
        let world = World::load(&RepoStorage, "roads").unwrap();
        let mut ship = Ship::new(ShipKind::Relay, Team::Red, vec![at.xz()], 0.0, &world);
        ship.position = at;
        stage.screen().session.battle.ships.push(ship);
        dress_ships(&mut stage.runner.game);
    }
    let targets: [(&str, Placing); 3] = [
        ("boat", |stage| _ = stage.place(ENEMY, FIGHT)),
        ("station", station),
        ("mine", |stage| {
            let position = stage.own + FIGHT * 0.45;
            (stage.screen().session.battle.hazards.mines).push(Mine { position });
        }),
    ];
    for (name, place) in targets {
        let [blurred, sharp] = ["on", "off"].map(|dof| {
            let options = format!("--set fish=0 --set slider=0 --set dof={dof}");
            let mut stage = Stage::with_options("roads", OPEN_WATER, &options);
            place(&mut stage);
            stage.ping();
            let with = stage.picture();
            let depths = stage.runner.pica.left_depths();
            let screen = stage.screen();
            screen.hide_boat(ENEMY);
            screen.session.battle.hazards.mines.clear();
            (screen.session.battle.ships.iter_mut()).for_each(|it| it.position.x += 500.0);
            stage.picture();
            let pairs = depths.into_iter().zip(stage.runner.pica.left_depths());
            let hull = (0..).zip(pairs).filter(|(_, (with, without))| {
                with != without && distance_m(*with).is_some_and(|metres| metres > 40.0)
            });
            Vec::from_iter(hull.map(|(index, _)| pixel(&with, index % 400, index / 400)))
        });
        let unlike = blurred.iter().zip(&sharp).filter(|(a, b)| a != b).count();
        // Thin legs, horns and cables take in a little of the blurred water behind them.
        let most = if name == "boat" { 0 } else { sharp.len() / 20 };
        assert!(
            sharp.len() > 100 && blurred.len() == sharp.len() && unlike <= most,
            "{name}: {unlike} of {}",
            sharp.len()
        );
    }
}

#[test]
fn each_of_many_mines_has_its_lamp() {
    let mut stage = Stage::new("roads", OPEN_WATER, 0);
    let nautilus = BoatClass::load(&RepoStorage, "nautilus").unwrap();
    let battle = &mut stage.screen().session.battle;
    battle.subs[ENEMY].stats = nautilus.stats();
    let places = (0..6u8).map(|it| OPEN_WATER + Vec3::new(8.0 * f32::from(it) - 20.0, 4.0, -30.0));
    for position in places.clone() {
        battle.hazards.laid.push(LaidMine {
            position,
            velocity: Vec3::ZERO,
            by: ENEMY,
            team: Team::Red,
            age_ticks: LaidMine::ARMING_TICKS,
        });
    }
    let picture = stage.picture();
    let camera = stage.screen().camera(0.0);
    for at in places {
        let lamp = camera
            .project(at + Vec3::Y * 1.3 - camera.position)
            .as_usizevec2();
        let [red, green, _] = pixel(&picture, lamp.x, lamp.y);
        assert!(red > 200 && green < 170, "{at}: {red} {green}");
    }
}
