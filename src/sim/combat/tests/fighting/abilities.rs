//! What each ability does, how each boat's differs, and what counters it.

use super::*;
use crate::base::maths::bearing_of;
use crate::sim::loadout::{BOATS, BoatClass};
use crate::sim::sea::{Ability, Family};

const FRIEND: SubId = SubId(2);
const FAR: Vec3 = Vec3::new(250.0, 0.0, 0.0);

impl Duel {
    /// The blue boat is of some class. The red one faces it.
    fn of(boat: &str, red_from_blue: Vec3) -> Self {
        let mut duel = Self::new(red_from_blue);
        let stats = BoatClass::load(&RepoStorage, boat).unwrap().stats();
        duel.battle.subs[BLUE] = Sub::new(Team::Blue, stats, START, 0.0);
        duel.battle.subs[RED].boat.bearing_rad = bearing_of(-red_from_blue);
        duel.wait(0.2);
        duel
    }

    fn with_friend(mut self, offset: Vec3) -> Self {
        let mut friend = Sub::new(Team::Blue, dabchick(), START + offset, 0.0);
        friend.hull = 50.0;
        self.battle.subs.push(friend);
        self
    }

    fn use_ability(&mut self) {
        self.hold(BLUE, 0.0, |controls| controls.ability = true);
    }

    fn blue(&mut self) -> &mut Sub {
        &mut self.battle.subs[BLUE]
    }

    /// Where the red boat takes the blue one to be.
    fn blue_contact(&self) -> Option<Vec3> {
        let mut contacts = self.battle.contacts(Team::Red).iter();
        let contact = contacts.find(|it| it.is_live && it.target == Target::Sub(BLUE));
        contact.map(|it| it.position)
    }

    fn uses(&self) -> usize {
        let is_use = |event: &&BattleEvent| matches!(event, BattleEvent::Ability { .. });
        self.events.iter().filter(is_use).count()
    }
}

#[test]
fn six_families_have_four_boats_each_and_no_two_boats_have_the_same_ability() {
    let classes = BOATS.map(|id| BoatClass::load(&RepoStorage, id).unwrap());
    let abilities = classes.each_ref().map(|class| class.ability.unwrap());
    for family in Family::ALL {
        let members = abilities.iter().filter(|it| it.family() == family);
        assert_eq!(members.count(), 4, "{family:?}");
    }
    for (index, ability) in abilities.iter().enumerate() {
        let is_same = |it: &&Ability| (it.does, it.speed) == (ability.does, ability.speed);
        assert_eq!(
            abilities.iter().filter(is_same).count(),
            1,
            "{}",
            BOATS[index]
        );
        assert!(!classes[index].ability_blurb.is_empty());
    }
}

#[test]
fn an_ability_waits_out_its_cooldown_and_a_limited_one_runs_out_until_a_crate() {
    let mut duel = Duel::of("dabchick", FAR);
    let ability = duel.blue().stats.ability.unwrap();
    let period_s = *ability.lasts_s + *ability.cooldown_s;
    duel.hold(BLUE, period_s - 0.1, |controls| controls.ability = true);
    assert_eq!(duel.uses(), 1);
    duel.hold(BLUE, 4.0 * period_s, |controls| controls.ability = true);
    let most = *ability.uses.unwrap();
    assert_eq!(duel.uses(), most);
    duel.battle.hazards.crates.push(Crate {
        position: START,
        supply: Supply::Ammo,
        respawn_ticks: 0,
    });
    duel.hold(BLUE, 1.0, |controls| controls.ability = true);
    assert_eq!(duel.uses(), most + 1);
}

#[test]
fn a_mender_mends_itself_and_near_friends_and_is_found_as_it_does() {
    let mut duel = Duel::of("dabchick", Vec3::X * 90.0)
        .with_friend(Vec3::NEG_X * 20.0)
        .with_friend(Vec3::NEG_X * 90.0);
    duel.blue().hull = 50.0;
    duel.blue().leak_ticks = 600;
    assert_eq!(duel.blue_contact(), None);
    duel.use_ability();
    duel.wait(1.0);
    assert!(duel.blue_contact().is_some());
    duel.wait(6.0);
    let [own, near, far] = [0, 2, 3].map(|id| duel.battle.subs[SubId(id)].hull);
    assert!(
        own > 58.0 && near > 55.0 && far == 50.0,
        "{own} {near} {far}"
    );
    assert_eq!(duel.blue().leak_ticks, 0);
}

#[test]
fn a_hit_stops_mending_unless_the_mender_is_a_limpet_which_it_harms_less() {
    let [dabchick, limpet] = ["dabchick", "limpet"].map(|boat| {
        let mut duel = Duel::of(boat, FAR);
        duel.use_ability();
        (duel.battle).hit(Target::Sub(BLUE), 20.0, Some(RED), Cause::Torpedo, START);
        (duel.blue().ability.is_active(), duel.damage(BLUE))
    });
    assert_eq!([dabchick, limpet], [(false, 20.0), (true, 10.0)]);
}

#[test]
fn a_manatee_gives_a_friend_air_and_a_homing_torpedo() {
    let mut duel = Duel::of("manatee", FAR).with_friend(Vec3::X * 20.0);
    duel.battle.subs[FRIEND].air_s = 0.0;
    duel.battle.subs[FRIEND].homing = 0;
    duel.use_ability();
    duel.wait(8.0);
    let friend = &duel.battle.subs[FRIEND];
    assert!(friend.homing == 1 && friend.air_s > 0.9 * friend.stats.air_s);
}

#[test]
fn the_enemy_follows_a_decoy_while_its_boat_lies_masked_for_no_air() {
    let mut duel = Duel::of("sprat", Vec3::new(50.0, 0.0, -20.0));
    duel.blue().air_s = 0.0;
    duel.use_ability();
    duel.wait(4.0);
    assert!(duel.blue().is_masked && duel.blue().boat.position.distance(START) < 1.0);
    assert!(duel.blue_contact().unwrap().distance(START) > 20.0);
    duel.hold(BLUE, 0.3, |controls| controls.fire = true);
    assert!(duel.blue().decoy.is_none() && !duel.blue().ability.is_active());
    assert!(duel.blue_contact().unwrap().distance(START) < 1.0);
}

#[test]
fn a_homing_torpedo_goes_after_a_decoy_and_bursts_it() {
    let mut duel = Duel::of("sprat", Vec3::NEG_Z * 55.0);
    duel.hold(RED, 1.6, |controls| controls.lock = true);
    assert!(duel.battle.perception(BLUE).chasing_torpedo().is_some());
    duel.use_ability();
    assert!(duel.battle.perception(BLUE).chasing_torpedo().is_none());
    duel.wait(3.5);
    assert!(duel.battle.torpedoes.is_empty() && duel.blue().decoy.is_none());
    assert!(duel.damage(BLUE) == 0.0 && duel.blue().is_masked);
}

#[test]
fn a_ping_bursts_a_decoy_but_a_cuttles_takes_more() {
    let survives = ["sprat", "cuttle"].map(|boat| {
        let mut duel = Duel::of(boat, Vec3::X * 100.0);
        duel.use_ability();
        duel.hold(RED, 0.5, |controls| controls.ping = true);
        (duel.blue().decoy.is_some(), duel.blue_contact().is_some())
    });
    assert_eq!(survives, [(false, false), (true, true)]);
}

#[test]
fn an_anglers_decoy_seeks_an_enemy_and_sinks_it_and_a_mimics_turns_the_other_way() {
    let mut duel = Duel::of("angler", Vec3::new(15.0, -5.0, -40.0));
    duel.battle.subs[RED].hull = 1.0;
    duel.use_ability();
    duel.wait(9.0);
    let loss = Loss::among(&duel.events, RED).unwrap();
    assert_eq!((loss.by, loss.cause), (Some(BLUE), Cause::Decoy));

    let mut duel = Duel::of("mimic", FAR);
    duel.use_ability();
    duel.hold(BLUE, 3.0, |controls| controls.rudder = 1.0);
    let sub = duel.blue();
    assert!(sub.boat.bearing_rad > 0.5 && sub.apparent_boat().bearing_rad < -0.5);
}

#[test]
fn a_ram_warns_and_then_hurts_only_its_victim_unless_that_dives_clear() {
    for ballast in [0.0, -1.0] {
        let mut duel = Duel::of("garfish", Vec3::NEG_Z * 45.0);
        duel.use_ability();
        duel.wait(0.3);
        assert!(duel.battle.perception(RED).rammer().is_some());
        duel.hold(RED, 4.0, |controls| controls.ballast = ballast);
        assert_eq!(duel.damage(RED) > 10.0, ballast == 0.0);
        assert_eq!(duel.damage(BLUE), 0.0);
    }
}

#[test]
fn a_narwhal_jams_tubes_and_a_hammerhead_sinks_what_it_only_passes() {
    let mut duel = Duel::of("narwhal", Vec3::NEG_Z * 25.0);
    duel.use_ability();
    duel.hold(RED, 2.5, |_| {});
    duel.hold(RED, 3.0, |controls| controls.fire = true);
    assert!(duel.damage(RED) > 0.0 && duel.battle.subs[RED].combat_stats.shots == 0);

    let losses = ["narwhal", "hammerhead"].map(|boat| {
        let mut duel = Duel::of(boat, Vec3::new(0.0, -8.0, -20.0));
        duel.battle.subs[RED].hull = 1.0;
        duel.use_ability();
        duel.wait(4.0);
        Loss::among(&duel.events, RED).map(|loss| (loss.by, loss.cause))
    });
    assert_eq!(losses, [None, Some((Some(BLUE), Cause::Ram))]);
}

#[test]
fn a_giant_takes_only_a_quarter_of_a_ram() {
    let [boat, giant] = ["dabchick", "dredger"].map(|victim| {
        let mut duel = Duel::of("walrus", Vec3::NEG_Z * 30.0);
        let stats = BoatClass::load(&RepoStorage, victim).unwrap().stats();
        duel.battle.subs[RED] = Sub::new(Team::Red, stats, START + Vec3::NEG_Z * 30.0, 1.57);
        duel.use_ability();
        duel.wait(4.0);
        duel.damage(RED)
    });
    assert!(giant > 0.0 && giant == boat / 4.0, "{boat} {giant}");
}

#[test]
fn a_silent_boat_fires_unfound_until_it_is_near_or_is_pinged_from_nearby() {
    for (range_m, pings, is_found) in [
        (60.0, true, false),
        (30.0, false, false),
        (30.0, true, true),
        (15.0, false, true),
    ] {
        let mut duel = Duel::of("grebe", Vec3::NEG_Z * range_m);
        duel.use_ability();
        duel.hold(BLUE, 0.0, |controls| controls.fire = true);
        duel.hold(RED, 3.0, |controls| controls.ping = pings);
        assert_eq!(duel.blue_contact().is_some(), is_found, "{range_m} m");
        assert!(duel.damage(RED) > duel.blue().stats.damage && duel.blue().is_silent());
    }
}

#[test]
fn a_skate_glides_faster_unheard_a_moray_strikes_harder_and_a_medusa_hides_its_friends() {
    let mut duel = Duel::of("skate", Vec3::X * 120.0);
    duel.hold(BLUE, 5.0, |controls| controls.throttle = 1.0);
    assert_eq!(duel.battle.perception(RED).bearings(&duel.world).len(), 1);
    duel.hold(BLUE, 3.0, |controls| {
        controls.throttle = 1.0;
        controls.ability = true;
    });
    assert!(duel.battle.perception(RED).bearings(&duel.world).is_empty());
    assert!(duel.blue().boat.speed_m_per_s() > 1.2 * duel.blue().stats.speed_m_per_s);

    let mut duel = Duel::of("moray", Vec3::NEG_Z * 40.0);
    duel.use_ability();
    duel.hold(BLUE, 0.0, |controls| controls.fire = true);
    duel.wait(2.0);
    assert!(duel.damage(RED) > 1.5 * duel.blue().stats.damage && !duel.blue().is_silent());

    let mut duel = Duel::of("medusa", FAR)
        .with_friend(Vec3::X * 20.0)
        .with_friend(Vec3::X * 90.0);
    duel.use_ability();
    let is_silent = [0, 1, 2, 3].map(|id| duel.battle.subs[SubId(id)].is_silent());
    assert_eq!(is_silent, [true, false, true, false]);
}

#[test]
fn a_spread_needs_no_tube_and_fans_out_as_its_boat_has_it() {
    let fan = |boat| {
        let mut duel = Duel::of(boat, FAR);
        duel.blue().reload_ticks = [600; 2];
        duel.use_ability();
        duel.wait(0.5);
        let torpedoes = &duel.battle.torpedoes;
        let width = (torpedoes[torpedoes.len() - 1].heading - torpedoes[0].heading).abs();
        (torpedoes.len(), width.x > 0.05, width.y > 0.05)
    };
    assert_eq!(
        ["pike", "lionfish", "mantis", "dogfish"].map(fan),
        [
            (3, true, false),
            (5, true, false),
            (4, false, true),
            (2, false, false)
        ]
    );
}

#[test]
fn a_laid_mine_spares_its_own_side_and_sinks_an_enemy_that_does_not_shoot_it() {
    for shoots in [false, true] {
        let mut duel = Duel::of("puffer", Vec3::Z * 60.0).with_friend(Vec3::new(7.0, 0.0, 4.0));
        duel.battle.subs[RED].hull = 1.0;
        duel.use_ability();
        assert_eq!(duel.battle.perception(RED).laid_mines().count(), 0);
        duel.hold(RED, 0.0, |controls| controls.ping = true);
        assert_eq!(duel.battle.perception(RED).laid_mines().count(), 1);
        duel.hold(RED, 0.0, |controls| controls.fire = shoots);
        duel.hold(RED, 7.0, |controls| controls.throttle = 1.0);
        let loss = Loss::among(&duel.events, RED).map(|loss| (loss.by, loss.cause));
        assert_eq!(loss, (!shoots).then_some((Some(BLUE), Cause::Mine)));
        assert!(duel.battle.hazards.laid.is_empty());
        assert!(duel.damage(BLUE) == 0.0 && duel.battle.subs[FRIEND].hull == 50.0);
    }
}

#[test]
fn a_mine_is_thrown_or_creeps_or_is_one_of_a_fence_and_none_lasts() {
    let is_hit = |boat, offset| {
        let mut duel = Duel::of(boat, offset);
        duel.use_ability();
        duel.wait(10.0);
        let is_hit = duel.damage(RED) > 0.0;
        duel.wait(40.0);
        assert!(duel.battle.hazards.laid.is_empty());
        is_hit
    };
    let places = [
        Vec3::NEG_Z * 44.0,
        Vec3::Z * 35.0,
        Vec3::new(22.0, 0.0, 4.0),
    ];
    assert_eq!(
        places.map(|it| is_hit("nautilus", it)),
        [true, false, false]
    );
    assert_eq!(places.map(|it| is_hit("lamprey", it)), [false, true, true]);
    assert_eq!(places.map(|it| is_hit("urchin", it)), [false, false, true]);
}

#[test]
fn a_tug_can_lay_a_mine_but_not_hide_or_ram() {
    let uses = ["puffer", "sprat", "grebe", "garfish"].map(|boat| {
        let mut duel = Duel::of(boat, FAR);
        duel.battle.prize = Some(Prize::new(START, Some(BLUE)));
        duel.use_ability();
        duel.uses()
    });
    assert_eq!(uses, [1, 0, 0, 0]);
}

impl Duel {
    /// The red boat is under the layer at The Roads, and the blue one over it.
    fn across_the_layer(boat: &str, red_from_blue: Vec3) -> Self {
        let mut duel = Self::of(boat, red_from_blue);
        duel.world = World::load(&RepoStorage, "roads").unwrap();
        let red = duel.battle.subs[RED].boat.position;
        assert!(duel.world.crosses_halocline(START, red));
        duel
    }
}

#[test]
fn a_decoy_that_ends_in_any_tick_does_not_give_away_a_boat_across_the_layer() {
    for late_ticks in 0..8 {
        let mut duel = Duel::across_the_layer("cuttle", Vec3::new(60.0, -12.0, 0.0));
        duel.use_ability();
        duel.blue().decoy.as_mut().unwrap().boat.position += Vec3::new(30.0, -12.0, 0.0);
        (0..20 + late_ticks).for_each(|_| duel.wait(0.0));
        let decoy = duel.blue_contact().unwrap();
        duel.hold(BLUE, 0.0, |controls| controls.toggle_mask = true);
        duel.wait(0.3);
        let contact = duel.battle.contacts(Team::Red)[0];
        assert!(duel.blue().decoy.is_none() && !contact.is_live);
        assert!(contact.position.distance(decoy) < 1.0, "{late_ticks}");
    }
}

#[test]
fn neither_a_creeping_mine_nor_an_anglers_decoy_hears_through_the_layer() {
    for boat in ["lamprey", "angler"] {
        let mut duel = Duel::across_the_layer(boat, Vec3::new(20.0, -12.0, -10.0));
        duel.use_ability();
        duel.wait(12.0);
        assert_eq!(duel.damage(RED), 0.0, "{boat}");
    }
}

#[test]
fn a_boats_new_mines_take_the_place_of_its_own_oldest_and_nobody_elses() {
    let mut duel = Duel::of("urchin", FAR);
    duel.battle.subs[RED].stats = duel.blue().stats.clone();
    duel.hold(RED, 0.0, |controls| controls.ability = true);
    for _ in 0..10 {
        duel.blue().ability = Default::default();
        duel.use_ability();
    }
    let mines = duel.battle.hazards.laid.iter();
    let mines = Vec::from_iter(mines.map(|it| (it.by, it.age_ticks < 2)));
    assert_eq!(mines, [[(RED, false); 3], [(BLUE, true); 3]].concat());
}

#[test]
fn a_dash_into_a_friend_hurts_neither() {
    let mut duel = Duel::of("garfish", FAR).with_friend(Vec3::NEG_Z * 25.0);
    duel.use_ability();
    duel.wait(4.0);
    let is_bump = |event: &BattleEvent| matches!(event, BattleEvent::Bump { by: FRIEND, .. });
    assert!(duel.events.iter().any(is_bump));
    assert!(duel.damage(BLUE) == 0.0 && duel.battle.subs[FRIEND].hull == 50.0);
}
