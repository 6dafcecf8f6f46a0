//! Each order, and each thing that a captain is meant to know how to do.

use glam::{Vec2, Vec3Swizzles};

use super::*;
use crate::combat::{Battle, Charge, Crate, Happening, Mine, Ship, ShipKind, Sub, Supply, Team};
use crate::content::Checkout;
use crate::fleet::Design;
use crate::maths::{TICKS_PER_SECOND, bearing_of, wrap_rad};
use crate::sea::map::MAPS;

/// In the open water of the roads.
const START: Vec3 = Vec3::new(200.0, -14.0, 300.0);

/// A battle in which the first boats have bots, and the rest hold their controls.
struct Exercise {
    place: Place,
    chart: Chart,
    battle: Battle,
    bots: Vec<Bot>,
}

impl Exercise {
    fn on(map: &str) -> Self {
        let place = Place::load(&Checkout, map).unwrap();
        Self {
            chart: Chart::new(&place),
            battle: Battle::new(&place),
            bots: Vec::new(),
            place,
        }
    }

    /// Clears the sea, and puts one bot in it, facing east.
    fn begin(&mut self, boat: &str, at: Vec3, bot: Bot) -> &mut Self {
        (self.battle, self.bots) = (Battle::new(&self.place), vec![bot]);
        self.add(Team::Blue, boat, at)
    }

    fn add(&mut self, team: Team, boat: &str, at: Vec3) -> &mut Self {
        let stats = Design::load(&Checkout, boat).unwrap().stats();
        let way = if team == Team::Blue {
            Vec3::X
        } else {
            Vec3::NEG_X
        };
        self.battle
            .subs
            .push(Sub::new(team, stats, at, bearing_of(way)));
        self
    }

    fn add_ship(&mut self, kind: ShipKind, team: Team, route: &[[f32; 2]]) {
        let route = route.iter().map(|&spot| Vec2::from(spot)).collect();
        self.battle
            .ships
            .push(Ship::new(kind, team, route, 4.0, &self.place));
    }

    /// Plays until something is so, and says whether it was in time.
    fn comes_to(&mut self, seconds: u32, mut is_so: impl FnMut(&mut Battle) -> bool) -> bool {
        (0..seconds * TICKS_PER_SECOND).any(|_| {
            for (seat, bot) in self.bots.iter_mut().enumerate() {
                let controls = bot.think(self.battle.lookout(seat), &self.place, &self.chart);
                self.battle.command(seat, controls);
            }
            self.battle.step(&self.place);
            is_so(&mut self.battle)
        })
    }

    fn reaches(&mut self, seconds: u32, point: Vec3) -> bool {
        self.comes_to(seconds, |battle| {
            battle.subs[0].boat.position.distance(point) < 8.0
        })
    }

    fn own(&self) -> &Sub {
        &self.battle.subs[0]
    }
}

fn able(order: Order) -> Bot {
    Bot {
        order,
        ..Bot::new(Skill::Able, 1)
    }
}

fn go_to(point: Vec3) -> Bot {
    able(Order::GoTo {
        point,
        quietly: false,
    })
}

#[test]
fn a_bot_finds_its_way_to_every_crate_of_every_map_with_hardly_a_scratch() {
    for map in MAPS {
        let mut sea = Exercise::on(map);
        let over = |spot: Vec2| {
            Vec3::new(
                spot.x,
                sea.place.seabed.height(spot.x, spot.y) + 5.0,
                spot.y,
            )
        };
        let start = over(sea.place.map.bases[0].0);
        let goals: Vec<_> = sea
            .place
            .map
            .crates
            .iter()
            .map(|spot| over(spot.0))
            .collect();
        for boat in ["garfish", "walrus"] {
            sea.begin(boat, start, go_to(start));
            for &point in &goals {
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
                sea.own().tally.damage_taken < 12.0,
                "{boat} on {map}: {:?}",
                sea.own().tally
            );
        }
    }
}

#[test]
fn the_largest_boat_crosses_every_map() {
    for map in MAPS {
        let mut sea = Exercise::on(map);
        let [start, goal] = sea
            .place
            .map
            .bases
            .map(|base| Vec3::new(base.0.x, -12.0, base.0.y));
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
    let (mut sea, goal) = (Exercise::on("roads"), START + Vec3::X * 220.0);
    for seed in 0..8 {
        sea.begin("dabchick", START, go_to(goal));
        let mut dice = Dice::new(seed, "mines");
        let mine = |_| Mine {
            position: START + Vec3::X * 110.0 + dice.in_ball() * Vec3::new(75.0, 11.0, 45.0),
        };
        sea.battle.mines = (0..40).map(mine).collect();
        assert!(sea.reaches(120, goal), "{seed}");
        assert_eq!(sea.own().tally.damage_taken, 0.0, "{seed}");
    }
}

#[test]
fn a_bot_steers_clear_of_depth_charges() {
    let (mut sea, goal) = (Exercise::on("roads"), START + Vec3::X * 150.0);
    sea.begin("dabchick", START, go_to(goal));
    sea.comes_to(6, |_| false);
    // Held on its course, the boat would be right beside it.
    let position = (sea.own().boat.position + Vec3::X * 27.0).with_y(START.y + 19.0);
    sea.battle.charges.push(Charge {
        position,
        set_for_m: START.y,
    });
    assert!(sea.reaches(40, goal));
    assert!(sea.own().tally.damage_taken < 6.0, "{:?}", sea.own().tally);
}

#[test]
fn a_quiet_bot_passes_a_watcher_unseen() {
    let (mut sea, point) = (Exercise::on("roads"), START + Vec3::X * 220.0);
    sea.begin(
        "dabchick",
        START,
        able(Order::GoTo {
            point,
            quietly: true,
        }),
    );
    sea.add_ship(ShipKind::Relay, Team::Red, &[[310.0, 312.0]]);
    assert!(sea.comes_to(90, |battle| {
        assert!(battle.contacts(Team::Red).is_empty());
        battle.subs[0].boat.position.distance(point) < 8.0
    }));
    assert!(sea.own().air_s < sea.own().stats.air_s && sea.own().tally.shots == 0);
}

#[test]
fn a_bot_sinks_the_ship_or_station_that_it_is_sent_for() {
    let mut sea = Exercise::on("roads");
    let route = [[380.0, 400.0], [380.0, 50.0]];
    for (kind, spots) in [
        (ShipKind::Relay, 1),
        (ShipKind::Tanker, 2),
        (ShipKind::Destroyer, 2),
    ] {
        sea.begin("dabchick", START, able(Order::Hold));
        sea.add_ship(kind, Team::Red, &route[..spots]);
        sea.bots[0].order = Order::Attack(Target::Ship(0), sea.battle.ships[0].position);
        assert!(
            sea.comes_to(90, |battle| !battle.ships[0].is_afloat()),
            "{kind:?}"
        );
    }
}

#[test]
fn through_the_periscope_a_bot_leads_and_sinks_a_convoy() {
    let mut sea = Exercise::on("roads");
    sea.begin("dabchick", START, able(Order::Periscope));
    for south in [380.0, 450.0, 520.0] {
        sea.add_ship(
            ShipKind::Freighter,
            Team::Red,
            &[[350.0, south], [350.0, 20.0]],
        );
    }
    assert!(sea.comes_to(60, |battle| {
        battle.ships.iter().all(|ship| !ship.is_afloat())
    }));
    assert!(sea.own().boat.position.xz().distance(START.xz()) < 1.0);
}

#[test]
fn a_guard_keeps_up_with_its_ship() {
    let mut sea = Exercise::on("roads");
    sea.begin("dabchick", START, able(Order::Hold));
    sea.add_ship(
        ShipKind::Tender,
        Team::Blue,
        &[[200.0, 320.0], [560.0, 320.0]],
    );
    for _ in 0..80 {
        let point = sea.battle.ships[0].position;
        sea.bots[0].order = Order::Guard {
            point,
            radius_m: 40.0,
        };
        sea.comes_to(1, |_| false);
        assert!(sea.own().boat.position.distance(point) < 75.0);
    }
    assert_eq!(sea.own().tally.damage_taken, 0.0);
}

#[test]
fn a_bot_that_holds_lies_still_until_it_sees_a_boat() {
    let mut sea = Exercise::on("roads");
    sea.begin("dabchick", START, able(Order::Hold)).add(
        Team::Red,
        "dabchick",
        START + Vec3::X * 150.0,
    );
    assert!(!sea.comes_to(20, |battle| !battle.happenings.is_empty()));
    assert!(sea.own().boat.position.distance(START) < 1.0);
    sea.battle.subs[1].boat.position = START + Vec3::Z * 40.0;
    assert!(sea.comes_to(120, |battle| !battle.subs[1].is_afloat()));
}

#[test]
fn a_bot_with_no_contact_pings_and_finds_a_boat_that_lies_still() {
    let mut sea = Exercise::on("canyon");
    let [start, lair] = sea
        .place
        .map
        .bases
        .map(|base| Vec3::new(base.0.x, -20.0, base.0.y));
    sea.begin("dabchick", start, able(Order::Fight))
        .add(Team::Red, "dabchick", lair);
    assert!(sea.comes_to(15, |battle| battle.happenings.contains(&Happening::Ping(0))));
    assert!(sea.comes_to(240, |battle| !battle.subs[1].is_afloat()));
}

#[test]
fn a_hurt_and_breathless_bot_fetches_a_crate_and_finds_air_among_the_ice() {
    let mut sea = Exercise::on("ice");
    let under_ice = sea.place.floes[0].at;
    let start = Vec3::new(under_ice.x, -14.0, under_ice.y);
    sea.begin("dabchick", start, able(Order::Fight));
    let spot = sea.place.map.crates[0].0;
    let position = Vec3::new(
        spot.x,
        sea.place.seabed.height(spot.x, spot.y) + 5.0,
        spot.y,
    );
    sea.battle.crates.push(Crate {
        position,
        supply: Supply::Repair,
        wait_ticks: 0,
    });
    (sea.battle.subs[0].hull, sea.battle.subs[0].air_s) = (30.0, 0.0);
    assert!(sea.comes_to(120, |battle| battle.subs[0].hull > 50.0
        && battle.subs[0].air_s > 20.0));
}

/// The hits that a bot which is passing by takes from a boat that fires once from dead ahead.
fn hits_taken(sea: &mut Exercise, skill: Skill, controls: Controls) -> u32 {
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
        sea.comes_to(6, |battle| {
            battle.command(
                1,
                if battle.tick > 10 && battle.subs[1].tally.shots == 0 {
                    controls
                } else {
                    Controls::default()
                },
            );
            false
        });
        assert_eq!(sea.battle.subs[1].tally.shots, 1);
        sea.battle.subs[1].tally.hits
    };
    (0..20).map(hits).sum()
}

#[test]
fn an_ace_dodges_and_shakes_off_the_torpedoes_that_hit_a_green_captain() {
    let mut sea = Exercise::on("roads");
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
fn newcomer(lookout: Lookout) -> Controls {
    let boat = &lookout.own.boat;
    let Some(contact) = lookout.contacts().first() else {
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
fn a_newcomer_beats_a_green_captain_and_has_a_harder_time_with_an_ace() {
    let mut sea = Exercise::on("roads");
    let wins = [Skill::Green, Skill::Ace].map(|skill| {
        let wins = |&seed: &u64| {
            sea.begin("dabchick", START, Bot::new(skill, seed)).add(
                Team::Red,
                "dabchick",
                START + Vec3::X * 150.0,
            );
            sea.comes_to(360, |battle| {
                battle.command(1, newcomer(battle.lookout(1)));
                !battle.subs.iter().all(Sub::is_afloat)
            });
            sea.battle.subs[1].hull > sea.own().hull
        };
        (0..12).filter(wins).count()
    });
    assert!(wins[0] >= 10 && wins[1] < wins[0], "{wins:?}");
}

#[test]
fn a_boat_that_is_driven_between_the_ribs_of_the_whale_can_always_get_out() {
    let mut sea = Exercise::on("graveyard");
    let (inside, outside) = (
        Vec3::new(195.0, -25.0, 195.0),
        Vec3::new(150.0, -12.0, 200.0),
    );
    let mut dice = Dice::new(1, "ribs");
    for boat in crate::fleet::BOATS.repeat(3) {
        sea.begin(boat, inside, go_to(outside));
        let bot = sea.bots.remove(0);
        for _ in 0..3 {
            let levers = dice.in_ball();
            sea.battle.command(
                0,
                Controls {
                    throttle: 1.0,
                    rudder: levers.x * 2.0,
                    ballast: levers.y,
                    ..Controls::default()
                },
            );
            sea.comes_to(3, |_| false);
        }
        sea.bots.push(bot);
        assert!(
            sea.reaches(90, outside),
            "{boat}, at {}",
            sea.own().boat.position
        );
    }
}
