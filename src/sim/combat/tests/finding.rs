//! How boats find each other, and how the halocline hides them.

use glam::Vec2;

use super::*;
use crate::base::maths::{bearing_of, wrap_rad};
use crate::sim::time::ticks;

const BLUE: SubId = SubId(0);
const RED: SubId = SubId(1);
/// Heights on either side of the halocline of the `roads` map, and at periscope depth.
const ABOVE: f32 = -16.0;
const BELOW: f32 = -24.0;
const SHALLOW: f32 = -5.0;

/// Two boats in open water, both facing north, with red due north of blue.
struct Pair {
    world: World,
    battle: Battle,
}

impl Pair {
    fn new([blue_y, red_y]: [f32; 2], apart_m: f32) -> Self {
        let world = World::load(&RepoStorage, "roads").unwrap();
        let mut battle = Battle::new(&world);
        for (team, y, z) in [
            (Team::Blue, blue_y, 560.0),
            (Team::Red, red_y, 560.0 - apart_m),
        ] {
            let at = Vec3::new(50.0, y, z);
            battle.subs.push(Sub::new(team, dabchick(), at, 0.0));
        }
        Self { world, battle }
    }

    /// Has a boat under way at a share of its top speed.
    fn running(mut self, id: SubId, share: f32) -> Self {
        let sub = &mut self.battle.subs[id];
        sub.controls.throttle = share;
        sub.boat.velocity = Vec3::NEG_Z * sub.stats.speed_m_per_s * share;
        self
    }

    fn with(mut self, id: SubId, set: impl Fn(&mut Controls)) -> Self {
        set(&mut self.battle.subs[id].controls);
        self
    }

    fn play(&mut self, seconds: f32) {
        (0..ticks(seconds)).for_each(|_| self.battle.step(&self.world));
    }

    /// What blue and red each make of the other, a moment later.
    fn known(mut self) -> [Known; 2] {
        self.play(0.2);
        [BLUE, RED].map(|id| {
            let perception = self.battle.perception(id);
            let is_found = perception.contacts().iter().any(|it| it.is_live);
            match (is_found, &perception.bearings(&self.world)[..]) {
                (true, []) => Known::Contact,
                (false, [bearing]) => Known::Heard(bearing.kind),
                (false, []) => Known::Nothing,
                other => panic!("{other:?}"),
            }
        })
    }
}

#[derive(Debug, PartialEq)]
enum Known {
    Nothing,
    Heard(BearingKind),
    Contact,
}

const SCREWS: Known = Known::Heard(BearingKind::Screws);
const PING: Known = Known::Heard(BearingKind::Ping);

#[test]
fn a_boat_is_a_bearing_before_it_is_a_contact_and_sooner_the_faster_it_runs() {
    for (share, apart_m, known) in [
        (1.0, 410.0, Known::Nothing),
        (1.0, 380.0, SCREWS),
        (1.0, 110.0, Known::Contact),
        (0.5, 210.0, Known::Nothing),
        (0.5, 190.0, SCREWS),
        (0.5, 80.0, SCREWS),
        (0.0, 80.0, Known::Nothing),
    ] {
        let pair = Pair::new([ABOVE; 2], apart_m).running(RED, share);
        assert_eq!(pair.known(), [known, Known::Nothing], "{share} {apart_m}");
    }
}

#[test]
fn a_boat_at_full_speed_hears_half_as_far() {
    for (apart_m, known) in [(210.0, Known::Nothing), (190.0, SCREWS)] {
        let pair = Pair::new([ABOVE; 2], apart_m).running(RED, 1.0);
        assert_eq!(pair.running(BLUE, 1.0).known()[0], known);
    }
}

#[test]
fn a_bearing_points_at_the_enemy_grows_as_it_nears_and_ends_when_it_masks() {
    let strengths = [380.0, 280.0, 200.0].map(|apart_m| {
        let mut pair = Pair::new([ABOVE; 2], apart_m).running(RED, 1.0);
        pair.battle.subs[RED].boat.position.x += 40.0;
        let [blue, red] = [BLUE, RED].map(|id| pair.battle.subs[id].boat.position);
        let bearing = pair.battle.perception(BLUE).bearings(&pair.world)[0];
        assert!(wrap_rad(bearing.rad - bearing_of(red - blue)).abs() < 0.05);
        pair.battle.subs[RED].is_masked = true;
        assert_eq!(pair.known()[0], Known::Nothing);
        bearing.strength
    });
    assert!(strengths.is_sorted_by(|a, b| a < b), "{strengths:?}");
}

#[test]
fn across_the_halocline_even_a_loud_boat_is_found_only_close_by() {
    for heights in [[ABOVE, BELOW], [BELOW, ABOVE]] {
        let known = |apart_m| Pair::new(heights, apart_m).running(RED, 1.0).known();
        assert_eq!(known(34.0), [Known::Nothing, Known::Nothing]);
        assert_eq!(known(24.0), [Known::Contact, Known::Contact]);
    }
}

#[test]
fn a_ping_carries_further_than_it_finds_and_crosses_the_halocline_only_as_a_bearing() {
    for (heights, apart_m, known) in [
        ([ABOVE; 2], 150.0, [Known::Contact, Known::Contact]),
        ([BELOW; 2], 200.0, [Known::Nothing, Known::Contact]),
        ([ABOVE; 2], 400.0, [Known::Nothing, PING]),
        ([ABOVE, BELOW], 60.0, [Known::Nothing, PING]),
    ] {
        let pair = Pair::new(heights, apart_m).with(BLUE, |it| it.ping = true);
        assert_eq!(pair.known(), known, "{heights:?} {apart_m}");
    }
}

#[test]
fn a_periscope_finds_a_shallow_boat_where_it_points_and_is_seen_from_nearer() {
    for (red_y, apart_m, scope_rad, known) in [
        (-12.0, 190.0, 0.0, [Known::Contact, Known::Nothing]),
        (-12.0, 190.0, 0.5, [Known::Nothing, Known::Nothing]),
        (-12.0, 210.0, 0.0, [Known::Nothing, Known::Nothing]),
        (ABOVE, 190.0, 0.0, [Known::Nothing, Known::Nothing]),
        (ABOVE, 90.0, 0.0, [Known::Nothing, Known::Contact]),
    ] {
        let pair = Pair::new([SHALLOW, red_y], apart_m);
        let pair = pair.with(BLUE, |it| it.periscope = Some(scope_rad));
        assert_eq!(pair.known(), known, "{red_y} {apart_m} {scope_rad}");
    }
}

#[test]
fn an_escort_does_not_hear_a_boat_under_the_halocline() {
    for (y, is_found) in [(ABOVE, true), (BELOW, false)] {
        let mut pair = Pair::new([y, ABOVE], 500.0).running(BLUE, 1.0);
        let route = vec![Vec2::new(100.0, 560.0)];
        let escort = Ship::new(ShipKind::Destroyer, Team::Red, route, 0.0, &pair.world);
        pair.battle.ships.push(escort);
        pair.play(0.2);
        assert_eq!(!pair.battle.contacts(Team::Red).is_empty(), is_found);
    }
}

#[test]
fn diving_through_the_halocline_breaks_a_lock_and_loses_a_homing_torpedo() {
    for (dives_at_s, homing_spent, is_hit) in [(0.0, 0, false), (1.8, 1, false), (9.0, 1, true)] {
        let mut pair = Pair::new([ABOVE, -19.0], 65.0).with(BLUE, |it| it.lock = true);
        pair.play(dives_at_s);
        pair.battle.subs[RED].controls.ballast = -1.0;
        pair.battle.subs[BLUE].controls.lock = dives_at_s == 0.0;
        pair.play(4.0);
        let [blue, red] = [BLUE, RED].map(|id| &pair.battle.subs[id]);
        let spent = (blue.stats.homing - blue.homing).min(1);
        assert_eq!((spent, blue.combat_stats.hits > 0), (homing_spent, is_hit));
        assert_eq!(red.hull < red.stats.hull, is_hit);
    }
}
