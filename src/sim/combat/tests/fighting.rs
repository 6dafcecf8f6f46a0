//! How weapons, masks, sonar and hazards work.

mod abilities;
mod knacks;

use glam::Vec2;

use super::*;
use crate::sim::time::ticks;

const BLUE: SubId = SubId(0);
const RED: SubId = SubId(1);
const START: Vec3 = Vec3::new(300.0, -14.0, 300.0);

/// The reef, made large, flat and bare.
struct OpenWater;

impl crate::base::assets::Storage for OpenWater {
    fn read_romfs(&self, _: &str) -> std::io::Result<Vec<u8>> {
        let reef = String::from_utf8(RepoStorage.read_romfs("maps/reef.toml")?).unwrap();
        let is_kept = |table: &&str| {
            !["[[arch", "[[spire", "[[landmark"]
                .iter()
                .any(|name| table.starts_with(name))
        };
        let tables: Vec<_> = reef.split("\n\n").filter(is_kept).collect();
        let line = |line: &str| match line.split_once(" = ") {
            Some(("blocks", _)) => "blocks = 20\n".to_owned(),
            Some(("depth_m", _)) => "depth_m = 45\n".to_owned(),
            Some((key @ ("relief_m" | "heaps"), _)) => format!("{key} = 0\n"),
            _ => format!("{line}\n"),
        };
        Ok(tables
            .join("\n")
            .lines()
            .map(line)
            .collect::<String>()
            .into())
    }
}

/// Two boats at rest in open water, both facing north.
struct Duel {
    world: World,
    battle: Battle,
    events: Vec<BattleEvent>,
}

impl Duel {
    fn new(red_from_blue: Vec3) -> Self {
        let world = World::load(&OpenWater, "reef").unwrap();
        let stats = dabchick();
        let mut battle = Battle::new(&world);
        battle
            .subs
            .push(Sub::new(Team::Blue, stats.clone(), START, 0.0));
        battle
            .subs
            .push(Sub::new(Team::Red, stats, START + red_from_blue, 0.0));
        let mut duel = Self {
            world,
            battle,
            events: Vec::new(),
        };
        duel.wait(0.2);
        duel
    }

    fn wait(&mut self, seconds: f32) {
        for _ in 0..ticks(seconds).max(1) {
            self.battle.step(&self.world);
            self.events.extend(&self.battle.events);
        }
    }

    /// Sets some of a boat's controls for a while.
    fn hold(&mut self, sub: SubId, seconds: f32, set: impl Fn(&mut Controls)) {
        set(&mut self.battle.subs[sub].controls);
        self.wait(seconds);
        self.battle.set_controls(sub, Controls::default());
    }

    fn add_ship(&mut self, kind: ShipKind, route: [Vec2; 2], speed_m_per_s: f32) {
        let ship = Ship::new(kind, Team::Red, route.into(), speed_m_per_s, &self.world);
        self.battle.ships.push(ship);
    }

    fn damage(&self, sub: SubId) -> f32 {
        self.battle.subs[sub].stats.hull - self.battle.subs[sub].hull
    }

    fn finds_the_other(&self, sub: SubId) -> bool {
        self.battle
            .perception(sub)
            .contacts()
            .iter()
            .any(|contact| contact.is_live)
    }
}

#[test]
fn a_torpedo_is_set_for_its_targets_depth_but_not_its_bearing() {
    for (offset, is_hit) in [
        (Vec3::new(0.0, -15.0, -45.0), true),
        (Vec3::new(9.0, 0.0, -45.0), false),
    ] {
        let mut duel = Duel::new(offset);
        duel.hold(BLUE, 0.0, |controls| controls.fire = true);
        duel.wait(5.0);
        assert_eq!(
            duel.damage(RED),
            if is_hit {
                duel.battle.subs[BLUE].stats.damage
            } else {
                0.0
            }
        );
        assert!(duel.battle.torpedoes.is_empty());
    }
}

#[test]
fn a_torpedo_passes_its_own_team() {
    let mut duel = Duel::new(Vec3::NEG_Z * 30.0);
    duel.battle.subs[RED].team = Team::Blue;
    duel.hold(BLUE, 4.0, |controls| controls.fire = true);
    assert_eq!(duel.damage(RED), 0.0);
}

#[test]
fn a_homing_torpedo_needs_a_lock_that_its_target_hears() {
    let mut duel = Duel::new(Vec3::new(14.0, -8.0, -55.0));
    duel.hold(BLUE, 0.5, |controls| controls.lock = true);
    assert!(duel.battle.perception(RED).is_being_locked() && duel.battle.torpedoes.is_empty());
    duel.wait(0.0);
    assert!(!duel.battle.perception(RED).is_being_locked());
    duel.hold(BLUE, f32::from(LOCK_TICKS + 6) / 60.0, |controls| {
        controls.lock = true
    });
    assert!(duel.battle.perception(RED).chasing_torpedo().is_some());
    duel.hold(RED, 9.0, |controls| controls.throttle = 0.5);
    let blue = &duel.battle.subs[BLUE];
    assert!(duel.damage(RED) > blue.stats.damage && blue.homing == blue.stats.homing - 1);
}

#[test]
fn a_masked_boat_vanishes_and_breaks_a_homing_lock() {
    let mut duel = Duel::new(Vec3::new(14.0, -8.0, -55.0));
    duel.hold(BLUE, f32::from(LOCK_TICKS + 6) / 60.0, |controls| {
        controls.lock = true
    });
    duel.hold(RED, 0.0, |controls| controls.toggle_mask = true);
    assert!(!duel.finds_the_other(BLUE) && duel.battle.perception(RED).chasing_torpedo().is_none());
    duel.battle.subs[BLUE].controls = Controls {
        lock: true,
        ping: true,
        ..Controls::default()
    };
    duel.hold(RED, 9.0, |controls| {
        controls.throttle = 1.0;
        controls.rudder = 0.3;
    });
    assert_eq!(
        (
            duel.damage(RED),
            duel.battle.subs[BLUE].lock,
            duel.finds_the_other(BLUE)
        ),
        (0.0, None, false)
    );
}

#[test]
fn masking_at_any_moment_before_a_homing_torpedo_arrives_makes_it_miss() {
    let mut launched = Duel::new(Vec3::NEG_Z * 30.0);
    launched.hold(BLUE, f32::from(LOCK_TICKS + 6) / 60.0, |controls| {
        controls.lock = true
    });
    let mut moments = 0;
    while launched.battle.perception(RED).chasing_torpedo().is_some() {
        let unmasked = launched.battle.clone();
        launched.hold(RED, 0.0, |controls| controls.toggle_mask = true);
        launched.wait(2.0);
        assert_eq!(launched.damage(RED), 0.0, "{moments}");
        assert!(launched.battle.torpedoes.is_empty());
        launched.battle = unmasked;
        launched.wait(0.05);
        moments += 1;
    }
    assert!(launched.damage(RED) > 0.0 && moments > 15);
}

#[test]
fn a_contact_across_the_layer_does_not_take_the_lock_from_one_on_this_side() {
    let world = World::load(&RepoStorage, "roads").unwrap();
    let mut battle = Battle::new(&world);
    let own = Vec3::new(300.0, world.halocline_y().unwrap() + 8.0, 300.0);
    for (team, offset) in [
        (Team::Blue, Vec3::ZERO),
        (Team::Red, Vec3::new(8.0, 0.0, -45.0)),
        (Team::Red, Vec3::new(0.0, -10.0, -24.0)),
    ] {
        (battle.subs).push(Sub::new(team, dabchick(), own + offset, 0.0));
    }
    (0..10).for_each(|_| battle.step(&world));
    assert_eq!(battle.contacts(Team::Blue).len(), 2);
    battle.subs[BLUE].controls.lock = true;
    battle.step(&world);
    let locked = battle.subs[BLUE].lock.map(|lock| lock.target);
    assert_eq!(locked, Some(Target::Sub(RED)));
}

#[test]
fn no_periscope_goes_up_through_a_floe() {
    let world = World::load(&RepoStorage, "ice").unwrap();
    let floe = world.floes[0].capsules[0];
    let open_water = world.map.bases[0].0;
    for (spot, is_up) in [(Vec2::new(floe.a.x, floe.a.z), false), (open_water, true)] {
        let mut battle = Battle::new(&world);
        let position = Vec3::new(spot.x, -6.5, spot.y);
        let mut sub = Sub::new(Team::Blue, dabchick(), position, 0.0);
        sub.controls.periscope = Some(0.0);
        battle.subs.push(sub);
        battle.step(&world);
        assert!(battle.subs[BLUE].can_raise_periscope());
        assert_eq!(battle.subs[BLUE].periscope.is_some(), is_up);
    }
}

#[test]
fn the_masker_spends_air_that_comes_back_only_on_the_surface() {
    let mut duel = Duel::new(Vec3::X * 200.0);
    let full = duel.battle.subs[BLUE].air_s;
    duel.hold(BLUE, 0.0, |controls| controls.toggle_mask = true);
    duel.wait(full + 10.0);
    duel.hold(BLUE, 0.0, |controls| controls.toggle_mask = true);
    assert_eq!(
        (
            duel.battle.subs[BLUE].is_masked,
            duel.battle.subs[BLUE].air_s
        ),
        (false, 0.0)
    );
    duel.hold(BLUE, 16.0, |controls| controls.ballast = 1.0);
    assert_eq!(duel.battle.subs[BLUE].air_s, full);
}

#[test]
fn firing_drops_the_mask() {
    let mut duel = Duel::new(Vec3::X * 200.0);
    duel.hold(BLUE, 0.0, |controls| controls.toggle_mask = true);
    assert!(duel.battle.subs[BLUE].is_masked);
    duel.hold(BLUE, 0.0, |controls| controls.fire = true);
    assert!(!duel.battle.subs[BLUE].is_masked);
}

#[test]
fn a_ping_shows_others_and_gives_the_boat_away_for_a_while() {
    let mut duel = Duel::new(Vec3::X * 140.0);
    let found = |duel: &Duel| [BLUE, RED].map(|sub| duel.finds_the_other(sub));
    assert_eq!(found(&duel), [false; 2]);
    duel.hold(BLUE, 0.3, |controls| controls.ping = true);
    assert_eq!(found(&duel), [true; 2]);
    duel.wait(8.0);
    assert_eq!(
        (found(&duel), duel.battle.perception(BLUE).contacts().len()),
        ([false; 2], 1)
    );
}

#[test]
fn a_fast_boat_is_heard_where_a_slow_one_is_not() {
    for (throttle, is_heard) in [(0.4, false), (1.0, true)] {
        let mut duel = Duel::new(Vec3::new(85.0, 0.0, 40.0));
        duel.hold(RED, 7.0, |controls| controls.throttle = throttle);
        assert_eq!(duel.finds_the_other(BLUE), is_heard);
    }
}

#[test]
fn a_badly_hurt_boat_leaks_until_a_crate_mends_it() {
    let mut duel = Duel::new(Vec3::NEG_Z * 30.0);
    duel.battle.subs[RED].hull *= 0.5;
    duel.hold(BLUE, 0.0, |controls| controls.fire = true);
    duel.wait(2.0);
    let after_the_hit = duel.damage(RED);
    duel.wait(2.0);
    assert!(duel.damage(RED) > after_the_hit);
    let position = duel.battle.subs[RED].boat.position;
    duel.battle.hazards.crates.push(Crate {
        position,
        supply: Supply::Repair,
        respawn_ticks: 0,
    });
    duel.wait(1.0);
    assert!(duel.damage(RED) < after_the_hit && duel.battle.subs[RED].leak_ticks == 0);
    assert_eq!(duel.battle.perception(RED).crates().count(), 0);
}

#[test]
fn ramming_hurts_both_boats_and_neither_passes_through() {
    let mut duel = Duel::new(Vec3::NEG_Z * 60.0);
    duel.hold(BLUE, 14.0, |controls| controls.throttle = 1.0);
    let [blue, red] = [BLUE, RED].map(|sub| duel.battle.subs[sub].boat.position);
    assert!(duel.damage(BLUE) > 0.0 && duel.damage(RED) > 0.0 && blue.distance(red) > 2.0);
}

#[test]
fn a_mine_harms_a_boat_that_meets_it_unless_it_is_shot_first() {
    for shoots in [false, true] {
        let mut duel = Duel::new(Vec3::X * 200.0);
        duel.battle.hazards.mines.push(Mine {
            position: START + Vec3::NEG_Z * 45.0,
        });
        duel.hold(BLUE, 0.0, |controls| controls.fire = shoots);
        duel.hold(BLUE, 9.0, |controls| controls.throttle = 1.0);
        assert_eq!(
            (duel.damage(BLUE) > 10.0, duel.battle.hazards.mines.len()),
            (!shoots, 0)
        );
    }
}

#[test]
fn a_destroyer_depth_charges_a_boat_that_it_finds_and_misses_one_that_is_masked() {
    for is_masked in [false, true] {
        let mut duel = Duel::new(Vec3::X * 250.0);
        duel.hold(BLUE, 0.0, |controls| controls.toggle_mask = is_masked);
        duel.add_ship(
            ShipKind::Destroyer,
            [Vec2::new(250.0, 320.0), Vec2::new(500.0, 320.0)],
            6.0,
        );
        duel.wait(18.0);
        assert_eq!(duel.damage(BLUE) > 0.0, !is_masked);
    }
}

#[test]
fn led_shots_from_the_periscope_sink_a_distant_ship() {
    let mut duel = Duel::new(Vec3::X * 250.0);
    duel.hold(BLUE, 0.0, |controls| controls.periscope = Some(0.0));
    assert_eq!(duel.battle.subs[BLUE].periscope, None, "too deep");
    duel.battle.subs[BLUE].boat.position.y = -5.0;
    duel.add_ship(
        ShipKind::Freighter,
        [Vec2::new(200.0, 120.0), Vec2::new(590.0, 120.0)],
        5.0,
    );
    for _ in 0..50 {
        let ship = &duel.battle.ships[ShipId(0)];
        let bearing = crate::base::maths::bearing_of(
            intercept_point(START, ship.position, ship.velocity()) - START,
        );
        duel.hold(BLUE, 0.5, |controls| {
            controls.periscope = Some(bearing);
            controls.fire = true;
        });
    }
    assert!(duel.events.iter().any(|it| matches!(
        it,
        BattleEvent::Sunk {
            target: Target::Ship(ShipId(0)),
            by: Some(BLUE),
            ..
        }
    )));
    assert_eq!(duel.battle.subs[BLUE].combat_stats.sinkings, 1);
}
