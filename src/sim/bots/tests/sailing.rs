//! How bots get from place to place, unharmed or unseen.

use super::*;
use crate::sim::combat::{Crate, DepthCharge, Mine, PLAYER, ShipId, ShipKind, Supply};
use crate::sim::sea::map::MAPS;

fn go_to(point: Vec3) -> Bot {
    able(Order::GoTo {
        point,
        quietly: false,
    })
}

#[test]
fn a_bot_finds_its_way_to_every_crate_of_every_map_with_hardly_a_scratch() {
    for map in MAPS {
        let mut sea = TestBattle::on_map(map);
        let start = sea.crate_over(sea.world.map.bases[0].0);
        let goals: Vec<_> = sea
            .world
            .map
            .crates
            .iter()
            .map(|spot| sea.crate_over(spot.0))
            .collect();
        for boat in ["garfish", "walrus"] {
            sea.begin(boat, start, go_to(start));
            for &point in &goals {
                // Under a roof, a bot that is short of air would turn aside for a pocket.
                let own = &mut sea.battle.subs[PLAYER];
                own.air_s = own.stats.air_s;
                sea.bots[0].order = Order::GoTo {
                    point,
                    quietly: false,
                };
                assert!(
                    sea.reaches(110, point),
                    "{boat} on {map}, for {point}, at {}",
                    sea.own().boat.position
                );
            }
            assert!(
                sea.own().combat_stats.damage_taken < 12.0,
                "{boat} on {map}: {:?}",
                sea.own().combat_stats
            );
        }
    }
}

#[test]
fn the_largest_boat_crosses_every_map() {
    for map in MAPS {
        let mut sea = TestBattle::on_map(map);
        let [start, goal] = sea.world.map.bases.map(|base| {
            Vec3::new(
                base.0.x,
                sea.world.ceiling_height(base.0.x, base.0.y) - 12.0,
                base.0.y,
            )
        });
        sea.begin("leviathan", start, go_to(goal));
        assert!(
            sea.reaches(180, goal),
            "{map}, at {}",
            sea.own().boat.position
        );
    }
}

#[test]
fn a_bot_crosses_a_minefield_unharmed() {
    let mut sea = TestBattle::on_map("roads");
    let goal = START + Vec3::X * 220.0;
    for seed in 0..8 {
        sea.begin("dabchick", START, go_to(goal));
        let mut rng = Rng::new(seed, "mines");
        let mine = |_| Mine {
            position: START + Vec3::X * 110.0 + rng.in_ball() * Vec3::new(75.0, 11.0, 45.0),
        };
        sea.battle.hazards.mines = (0..40).map(mine).collect();
        assert!(sea.reaches(120, goal), "{seed}");
        assert_eq!(sea.own().combat_stats.damage_taken, 0.0, "{seed}");
    }
}

#[test]
fn a_bot_steers_clear_of_depth_charges() {
    let mut sea = TestBattle::on_map("roads");
    let goal = START + Vec3::X * 150.0;
    sea.begin("dabchick", START, go_to(goal));
    sea.run_until(6, |_| false);
    // Held on its course, the boat would be right beside it.
    let position = (sea.own().boat.position + Vec3::X * 27.0).with_y(START.y + 19.0);
    sea.battle.hazards.charges.push(DepthCharge {
        position,
        fuse_height_m: START.y,
    });
    assert!(sea.reaches(40, goal));
    assert!(
        sea.own().combat_stats.damage_taken < 6.0,
        "{:?}",
        sea.own().combat_stats
    );
}

#[test]
fn a_quiet_bot_passes_a_watcher_unseen() {
    let mut sea = TestBattle::on_map("roads");
    let point = START + Vec3::X * 220.0;
    sea.begin(
        "dabchick",
        START,
        able(Order::GoTo {
            point,
            quietly: true,
        }),
    );
    sea.add_ship(ShipKind::Relay, Team::Red, &[[310.0, 312.0]]);
    assert!(sea.run_until(90, |battle| {
        assert!(battle.contacts(Team::Red).is_empty());
        battle.subs[PLAYER].boat.position.distance(point) < 8.0
    }));
    assert!(sea.own().air_s < sea.own().stats.air_s && sea.own().combat_stats.shots == 0);
}

#[test]
fn a_guard_keeps_up_with_its_ship() {
    let mut sea = TestBattle::on_map("roads");
    sea.begin("dabchick", START, able(Order::Hold));
    sea.add_ship(
        ShipKind::Tender,
        Team::Blue,
        &[[200.0, 320.0], [560.0, 320.0]],
    );
    for _ in 0..80 {
        let point = sea.battle.ships[ShipId(0)].position;
        sea.bots[0].order = Order::Guard {
            point,
            radius_m: 40.0,
        };
        sea.run_until(1, |_| false);
        assert!(sea.own().boat.position.distance(point) < 75.0);
    }
    assert_eq!(sea.own().combat_stats.damage_taken, 0.0);
}

#[test]
fn a_hurt_and_breathless_bot_fetches_a_crate_and_finds_air_among_the_ice() {
    let mut sea = TestBattle::on_map("ice");
    let under_ice = sea.world.floes[0].at;
    let start = Vec3::new(under_ice.x, -14.0, under_ice.y);
    sea.begin("dabchick", start, able(Order::Fight));
    let position = sea.crate_over(sea.world.map.crates[0].0);
    sea.battle.hazards.crates.push(Crate {
        position,
        supply: Supply::Repair,
        respawn_ticks: 0,
    });
    sea.battle.subs[PLAYER].hull = 30.0;
    sea.battle.subs[PLAYER].air_s = 0.0;
    assert!(sea.run_until(120, |battle| battle.subs[PLAYER].hull > 50.0
        && battle.subs[PLAYER].air_s > 20.0));
}

#[test]
fn a_boat_that_is_driven_between_the_ribs_of_the_whale_can_always_get_out() {
    let mut sea = TestBattle::on_map("graveyard");
    let inside = Vec3::new(195.0, -25.0, 195.0);
    let outside = Vec3::new(150.0, -12.0, 200.0);
    let mut rng = Rng::new(1, "ribs");
    for boat in crate::sim::loadout::BOATS.repeat(3) {
        sea.begin(boat, inside, go_to(outside));
        let bot = sea.bots.remove(0);
        for _ in 0..3 {
            let input = rng.in_ball();
            sea.battle.set_controls(
                PLAYER,
                Controls {
                    throttle: 1.0,
                    rudder: input.x * 2.0,
                    ballast: input.y,
                    ..Controls::default()
                },
            );
            sea.run_until(3, |_| false);
        }
        sea.bots.push(bot);
        assert!(
            sea.reaches(90, outside),
            "{boat}, at {}",
            sea.own().boat.position
        );
    }
}

#[test]
fn a_wedged_boat_whose_speed_never_changes_keeps_trying_both_ways_out() {
    for sternway_m_per_s in [1.0, -1.0] {
        let mut sea = TestBattle::on_map("roads");
        let wedge = Vec3::new(300.0, -12.0, 300.0);
        sea.begin("narwhal", wedge, go_to(wedge + Vec3::NEG_Z * 100.0));
        let mut boat = sea.battle.subs[PLAYER].boat.clone();
        boat.velocity = -boat.forward() * sternway_m_per_s;
        let (mut is_astern, mut changes) = (false, 0);
        let has_tried = sea.run_until(20, |battle| {
            let sub = &mut battle.subs[PLAYER];
            sub.boat = boat.clone();
            let was_astern = std::mem::replace(&mut is_astern, sub.controls.throttle < 0.0);
            changes += u32::from(was_astern != is_astern);
            changes == 4
        });
        assert!(has_tried, "{sternway_m_per_s}: {changes}");
    }
}
