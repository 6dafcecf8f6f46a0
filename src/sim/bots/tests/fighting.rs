//! How bots find and sink their targets, and what sets the skills apart.

use glam::Vec3Swizzles;

use super::*;
use crate::base::maths::wrap_rad;
use crate::sim::combat::{BattleEvent, PLAYER, ShipId, ShipKind, SubId};

#[test]
fn a_bot_sinks_the_ship_or_station_that_it_is_sent_for() {
    let mut sea = TestBattle::on_map("roads");
    let route = [[380.0, 400.0], [380.0, 50.0]];
    for (kind, spots) in [
        (ShipKind::Relay, 1),
        (ShipKind::Tanker, 2),
        (ShipKind::Destroyer, 2),
    ] {
        sea.begin("dabchick", START, able(Order::Hold));
        sea.add_ship(kind, Team::Red, &route[..spots]);
        sea.bots[0].order = Order::Attack(
            Target::Ship(ShipId(0)),
            sea.battle.ships[ShipId(0)].position,
        );
        assert!(
            sea.run_until(90, |battle| !battle.ships[ShipId(0)].is_afloat()),
            "{kind:?}"
        );
    }
}

#[test]
fn through_the_periscope_a_bot_leads_and_sinks_a_convoy() {
    let mut sea = TestBattle::on_map("roads");
    sea.begin("dabchick", START, able(Order::Periscope));
    for south in [380.0, 450.0, 520.0] {
        sea.add_ship(
            ShipKind::Freighter,
            Team::Red,
            &[[350.0, south], [350.0, 20.0]],
        );
    }
    assert!(sea.run_until(60, |battle| {
        battle.ships.iter().all(|ship| !ship.is_afloat())
    }));
    assert!(sea.own().boat.position.xz().distance(START.xz()) < 1.0);
}

#[test]
fn a_bot_that_holds_lies_still_until_it_sees_a_boat() {
    let mut sea = TestBattle::on_map("roads");
    sea.begin("dabchick", START, able(Order::Hold)).add(
        Team::Red,
        "dabchick",
        START + Vec3::X * 150.0,
    );
    assert!(!sea.run_until(20, |battle| !battle.events.is_empty()));
    assert!(sea.own().boat.position.distance(START) < 1.0);
    sea.battle.subs[SubId(1)].boat.position = START + Vec3::Z * 40.0;
    assert!(sea.run_until(120, |battle| !battle.subs[SubId(1)].is_afloat()));
}

#[test]
fn a_bot_with_no_contact_pings_and_finds_a_boat_that_lies_still() {
    let mut sea = TestBattle::on_map("canyon");
    let [start, lair] = sea
        .world
        .map
        .bases
        .map(|base| Vec3::new(base.0.x, -20.0, base.0.y));
    sea.begin("dabchick", start, able(Order::Fight))
        .add(Team::Red, "dabchick", lair);
    assert!(sea.run_until(15, |battle| {
        battle.events.contains(&BattleEvent::Ping(PLAYER))
    }));
    assert!(sea.run_until(240, |battle| !battle.subs[SubId(1)].is_afloat()));
}

/// The hits that a bot which is passing by takes from a boat that fires once from dead ahead.
fn hits_taken(sea: &mut TestBattle, skill: Skill, controls: Controls) -> u32 {
    let order = Order::GoTo {
        point: START + Vec3::X * 300.0,
        quietly: false,
    };
    let hits = |seed| {
        sea.begin(
            "dabchick",
            START,
            Bot {
                order,
                ..Bot::new(skill, seed)
            },
        )
        .add(Team::Red, "dabchick", START + Vec3::X * 62.0);
        sea.run_until(6, |battle| {
            battle.set_controls(
                SubId(1),
                if battle.tick > 10 && battle.subs[SubId(1)].combat_stats.shots == 0 {
                    controls
                } else {
                    Controls::default()
                },
            );
            false
        });
        assert_eq!(sea.battle.subs[SubId(1)].combat_stats.shots, 1);
        sea.battle.subs[SubId(1)].combat_stats.hits
    };
    (0..20).map(hits).sum()
}

#[test]
fn an_ace_dodges_and_shakes_off_the_torpedoes_that_hit_a_green_captain() {
    let mut sea = TestBattle::on_map("roads");
    for lock in [false, true] {
        let controls = Controls {
            fire: !lock,
            lock,
            ..Controls::default()
        };
        let hits = [Skill::Ace, Skill::Green].map(|skill| hits_taken(&mut sea, skill, controls));
        assert!(hits[0] <= 4 && hits[1] >= 12, "homing {lock}: {hits:?}");
    }
}

/// Chases the nearest contact and fires straight at it, and never leads, locks, dodges or masks.
fn newcomer(perception: Perception) -> Controls {
    let boat = &perception.own.boat;
    let Some(contact) = perception.contacts().first() else {
        return Controls {
            ping: true,
            ..Controls::default()
        };
    };
    let way = contact.position - boat.position;
    let off_rad = wrap_rad(bearing_of(way) - boat.bearing_rad);
    Controls {
        throttle: if way.length() > 40.0 { 1.0 } else { 0.3 },
        rudder: off_rad * 2.0,
        ballast: if way.y.abs() > 6.0 { way.y } else { 0.0 },
        fire: off_rad.abs() < 0.2 && way.length() < 70.0,
        ..Controls::default()
    }
}

#[test]
fn a_newcomer_beats_a_green_captain_and_loses_to_an_ace() {
    let mut sea = TestBattle::on_map("roads");
    let wins = [Skill::Green, Skill::Ace].map(|skill| {
        let wins = |&seed: &u64| {
            sea.begin("dabchick", START, Bot::new(skill, seed)).add(
                Team::Red,
                "dabchick",
                START + Vec3::X * 150.0,
            );
            sea.run_until(360, |battle| {
                battle.set_controls(SubId(1), newcomer(battle.perception(SubId(1))));
                !battle.subs.iter().all(Sub::is_afloat)
            });
            sea.battle.subs[SubId(1)].hull > sea.own().hull
        };
        (0..12).filter(wins).count()
    });
    assert!(wins[0] >= 10 && wins[1] <= 1, "{wins:?}");
}

#[test]
fn a_bot_finds_a_boat_that_lies_still_on_either_side_of_the_halocline() {
    let mut sea = TestBattle::on_map("vents");
    for skill in [Skill::Green, Skill::Ace] {
        for [own_y, its_y] in [[-12.0, -28.0], [-28.0, -12.0]] {
            sea.begin(
                "dabchick",
                Vec3::new(80.0, own_y, 195.0),
                Bot::new(skill, 1),
            )
            .add(Team::Red, "dabchick", Vec3::new(310.0, its_y, 195.0));
            let is_found = |battle: &mut Battle| !battle.contacts(Team::Blue).is_empty();
            assert!(sea.run_until(60, is_found), "{skill:?} at {own_y}");
        }
    }
}

#[test]
fn with_no_air_an_ace_dives_through_the_halocline_to_lose_a_homing_torpedo() {
    let mut sea = TestBattle::on_map("roads");
    let at = Vec3::new(50.0, -18.0, 500.0);
    let hits = [true, false].map(|uses_stealth| {
        let bot = Bot {
            order: Order::Race(at - Vec3::Z * 200.0),
            uses_stealth,
            ..Bot::new(Skill::Ace, 1)
        };
        sea.begin("dabchick", at, bot)
            .add(Team::Red, "dabchick", at + Vec3::X * 70.0);
        sea.battle.subs[PLAYER].air_s = 0.0;
        sea.run_until(12, |battle| {
            let red = &mut battle.subs[SubId(1)];
            red.controls.lock = red.combat_stats.shots == 0;
            false
        });
        let stats = sea.battle.subs[SubId(1)].combat_stats;
        (stats.shots, stats.hits)
    });
    assert_eq!(hits, [(1, 0), (1, 1)]);
}
