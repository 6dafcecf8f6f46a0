//! The lock and the periscope, as a player's buttons work them.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::*;
use crate::base::testing::FakeSdCard;
use crate::sim::combat::{Battle, PLAYER, Ship, ShipKind, Sub, Team};

fn battle(game: &mut Game) -> &mut Battle {
    &mut posing::sea_screen(game).unwrap().session.battle
}

#[test]
fn each_hold_of_the_lock_spends_one_homing_torpedo() {
    let mut game = start(&FakeSdCard::default(), "--scene reef --set fish=0");
    let own = &mut battle(&mut game).subs[PLAYER];
    own.boat.position.y = -4.0;
    let ahead = own.boat.position + own.boat.forward() * 40.0;
    let target = Sub {
        is_unsinkable: true,
        ..Sub::new(Team::Red, own.stats.clone(), ahead, 0.0)
    };
    let screen = posing::sea_screen(&mut game).unwrap();
    screen.session.battle.subs.push(target);
    screen.session.model_indices.push(0);
    for left in [1, 0] {
        step(&mut game, &[EventKind::Press(Buttons::R)]);
        wait(&mut game, 300);
        assert_eq!(battle(&mut game).subs[PLAYER].homing, left);
        step(&mut game, &[EventKind::Release(Buttons::R)]);
    }
}

/// Sails a freighter over the boat. Returns whether the periscope is up once she has passed.
fn is_up_after_a_ship_passes(game: &mut Game) -> bool {
    let screen = posing::sea_screen(game).unwrap();
    let own = screen.session.battle.subs[PLAYER].boat.position;
    let route = [-40.0, 200.0].map(|east_m| own.xz() + Vec2::X * east_m);
    let ship = Ship::new(
        ShipKind::Freighter,
        Team::Blue,
        route.into(),
        10.0,
        &screen.world,
    );
    assert!(!screen.session.battle.subs[PLAYER].is_surfaced());
    screen.session.battle.ships.push(ship);
    let mut has_been_under = false;
    for _ in 0..500 {
        wait(game, 1);
        let screen = posing::sea_screen(game).unwrap();
        let hull = screen.session.battle.ships.last().unwrap().capsule();
        let eye = screen.camera(0.0).position;
        let is_in_reach = hull.distance(Vec3::new(own.x, 0.0, own.z)) < 3.0;
        assert!(!is_in_reach || eye.y < 0.0);
        has_been_under |= is_in_reach;
    }
    assert!(has_been_under);
    battle(game).subs[PLAYER].periscope.is_some()
}

#[test]
fn a_hull_overhead_forces_the_periscope_down_and_gives_back_the_helm() {
    let mut game = start(&FakeSdCard::default(), "--scene reef --set fish=0");
    battle(&mut game).subs[PLAYER].boat.position.y = -6.0;
    press(&mut game, "UP");
    assert!(battle(&mut game).subs[PLAYER].periscope.is_some());
    assert!(!is_up_after_a_ship_passes(&mut game));
}

#[test]
fn in_a_round_at_the_periscope_it_goes_up_again_on_its_bearing() {
    let mut game = start(&FakeSdCard::default(), "--scene periscope-1 --set fish=0");
    step(&mut game, &[EventKind::Pad([1000, 0])]);
    wait(&mut game, 60);
    step(&mut game, &[EventKind::Pad([0, 0])]);
    let before = battle(&mut game).subs[PLAYER].periscope;
    assert!(is_up_after_a_ship_passes(&mut game));
    assert_eq!(battle(&mut game).subs[PLAYER].periscope, before);
}
