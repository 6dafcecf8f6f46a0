//! The rules of each mode, and what a client and a backup host rely on.

use super::Seat;
use super::*;
use crate::base::maths::{Rng, bearing_of};
use crate::sim::combat::{PLAYER, Sub, SubId, Torpedo};
use crate::sim::loadout::BOATS;
use crate::sim::sea::map::MAPS;

/// The red team's first boat.
const RED: SubId = SubId(TEAM_BOATS);

impl TestMatch {
    fn new(mode: MatchMode) -> Self {
        Self::on(
            Arena::load(&RepoStorage, "roads").unwrap(),
            mode,
            "dabchick",
            1,
        )
    }

    fn prize(&self) -> Prize {
        self.battle.prize.unwrap()
    }

    fn take_in_tow(&mut self, id: SubId) {
        self.battle.subs[id].boat.position = self.prize().position;
        self.step();
        assert_eq!(self.prize().tug, Some(id));
    }

    /// Has a torpedo from the first boat of the other team strike a boat.
    fn shoot(&mut self, id: SubId) {
        let by = if id < RED { RED } else { PLAYER };
        let at = self.battle.subs[id].boat.position;
        let torpedo = Torpedo::launch(by, &self.battle.subs[by], at, Vec3::X, None);
        self.battle.torpedoes.push(torpedo);
        self.step();
    }

    fn sink(&mut self, id: SubId) {
        self.battle.subs[id].hull = 1.0;
        self.shoot(id);
    }

    fn home(&self, team: Team) -> Vec3 {
        self.battle.homes.unwrap()[team as usize]
    }
}

fn full_ahead() -> Controls {
    Controls {
        throttle: 1.0,
        ..Controls::default()
    }
}

#[test]
fn a_match_follows_from_its_seed() {
    let hashes = [1, 1, 2].map(|seed| {
        let arena = Arena::load(&RepoStorage, "reef").unwrap();
        let mut sea = TestMatch::on(arena, MatchMode::Salvage, "dabchick", seed);
        sea.players = [None; SEATS];
        sea.play(30);
        let mut hasher = StateHasher::default();
        sea.battle.hash_into(&mut hasher);
        sea.match_state.hash_into(&mut hasher);
        hasher.finish()
    });
    assert!(hashes[0] == hashes[1] && hashes[0] != hashes[2]);
}

#[test]
fn the_last_team_afloat_wins_and_nobody_comes_back() {
    let mut sea = TestMatch::new(MatchMode::LastAfloat);
    (RED.0 + 1..SEATS).for_each(|index| sea.sink(SubId(index)));
    sea.play(10);
    assert_eq!(
        (
            sea.match_state.scoreboard.points,
            sea.match_state.scoreboard.verdict
        ),
        ([3, 0], None)
    );
    sea.sink(RED);
    assert_eq!(sea.match_state.scoreboard.verdict, Some(Some(Team::Blue)));
}

#[test]
fn when_time_is_up_with_nobody_sunk_the_team_that_is_less_hurt_wins() {
    let cases = [(0.0, None), (10.0, Some(Team::Red))];
    let modes =
        [MatchMode::LastAfloat, MatchMode::Timed].map(|mode| cases.map(|case| (mode, case)));
    for &(mode, (damage, winner)) in modes.as_flattened() {
        let mut sea = TestMatch::new(mode);
        sea.battle.damage(Target::Sub(PLAYER), damage, None);
        sea.battle.tick = mode.limit_ticks() - 2;
        sea.step();
        assert_eq!(sea.match_state.scoreboard.verdict, None);
        sea.step();
        assert_eq!(sea.match_state.scoreboard.verdict, Some(winner));
    }
}

#[test]
fn a_sinking_is_a_point_and_the_captain_comes_back_at_home_with_their_record() {
    let mut sea = TestMatch::new(MatchMode::Timed);
    sea.battle.subs[SubId(1)].boat.position = sea.home(Team::Red) + Vec3::Z * 60.0;
    sea.sink(SubId(1));
    sea.play(7);
    assert!(!sea.battle.subs[SubId(1)].is_afloat());
    sea.play(1);
    let sub = &sea.battle.subs[SubId(1)];
    assert!(sub.is_afloat() && !sub.is_masked && sub.hull == sub.stats.hull);
    assert!(sub.boat.position.distance(sea.home(Team::Blue)) < 25.0);
    assert_eq!(
        (sub.combat_stats.losses, sea.match_state.scoreboard.points),
        (1, [0, 1])
    );
}

#[test]
fn a_bot_that_comes_back_to_an_ambush_is_masked_and_stays_so_for_a_while() {
    let mut sea = TestMatch::new(MatchMode::Timed);
    sea.battle.subs[RED].boat.position = sea.home(Team::Blue) + Vec3::X * 100.0;
    sea.players[1] = None;
    sea.sink(SubId(1));
    sea.play(10);
    assert!(sea.battle.subs[SubId(1)].is_masked);
    assert!(sea.run_until(5, |sea| !sea.battle.subs[SubId(1)].is_masked));
}

#[test]
fn after_the_verdict_nobody_sinks_scores_or_comes_back() {
    let mut sea = TestMatch::new(MatchMode::Timed);
    sea.match_state.scoreboard.limit_ticks = 60;
    sea.sink(SubId(RED.0 + 1));
    sea.play(1);
    let decided = sea.match_state.scoreboard;
    assert_eq!(decided.verdict, Some(Some(Team::Blue)));
    sea.sink(PLAYER);
    sea.play(10);
    assert_eq!(sea.match_state.scoreboard, decided);
    assert!(sea.battle.subs[PLAYER].is_afloat() && !sea.battle.subs[SubId(RED.0 + 1)].is_afloat());
}

#[test]
fn a_tug_is_slow_can_not_mask_and_is_known_to_the_other_team() {
    let mut sea = TestMatch::new(MatchMode::Salvage);
    sea.battle.subs[PLAYER].is_masked = true;
    sea.take_in_tow(PLAYER);
    sea.battle.subs[PLAYER].boat.bearing_rad = bearing_of(Vec3::Z);
    sea.players[0] = Some(Controls {
        toggle_mask: true,
        ..full_ahead()
    });
    for _ in 0..10 * TICKS_PER_SECOND {
        sea.step();
        assert!(!sea.battle.subs[PLAYER].is_masked);
    }
    let tug = &sea.battle.subs[PLAYER];
    assert!((0.5..0.8).contains(&(tug.boat.speed_m_per_s() / tug.stats.speed_m_per_s)));
    assert!(sea.prize().position.distance(tug.boat.position) < 12.0);
    assert!(matches!(sea.battle.contacts(Team::Red), [contact] if contact.is_live));
}

#[test]
fn a_hit_cuts_the_line_and_the_same_boat_must_wait_to_take_it_again() {
    let mut sea = TestMatch::new(MatchMode::Salvage);
    sea.take_in_tow(PLAYER);
    sea.shoot(PLAYER);
    sea.play(1);
    assert_eq!(sea.prize().tug, None);
    assert!(sea.run_until(4, |sea| sea.prize().tug == Some(PLAYER)));
    sea.battle.damage(Target::Sub(PLAYER), f32::MAX, None);
    sea.step();
    assert_eq!(sea.prize().tug, None);
}

#[test]
fn a_prize_scores_only_at_its_tugs_own_home_and_the_third_wins() {
    let mut sea = TestMatch::new(MatchMode::Salvage);
    let spawn_point = sea.prize().position;
    for prizes in 0..PRIZES_TO_WIN {
        assert_eq!(sea.prize(), Prize::new(spawn_point, None));
        sea.take_in_tow(RED);
        for home in Team::BOTH {
            let scoreboard = sea.match_state.scoreboard;
            assert_eq!((scoreboard.points, scoreboard.verdict), ([0, prizes], None));
            sea.battle.subs[RED].boat.position = sea.home(home).with_y(-4.0);
            sea.step();
        }
    }
    assert_eq!(sea.match_state.scoreboard.verdict, Some(Some(Team::Red)));
}

#[test]
fn a_level_race_goes_to_the_team_whose_home_the_prize_is_nearer() {
    for (share, winner) in [(0.5, None), (0.4, Some(Team::Blue)), (0.6, Some(Team::Red))] {
        let mut sea = TestMatch::new(MatchMode::Salvage);
        let position = sea.home(Team::Blue).lerp(sea.home(Team::Red), share);
        (sea.battle.prize, sea.match_state.scoreboard.limit_ticks) =
            (Some(Prize::new(position, None)), 1);
        sea.step();
        assert_eq!(sea.match_state.scoreboard.verdict, Some(winner));
    }
}

#[test]
fn a_prize_that_nobody_can_reach_goes_back_to_the_middle() {
    let mut sea = TestMatch::new(MatchMode::Salvage);
    let spawn_point = sea.prize().position;
    // As a backup host finds it, with no record of who dropped it.
    sea.battle.prize = Some(Prize::new(Vec3::new(-90.0, -300.0, 0.0), None));
    sea.play(25);
    assert_ne!(sea.prize().position, spawn_point);
    assert!(sea.run_until(10, |sea| sea.prize().position == spawn_point));
}

#[test]
fn on_every_map_every_boat_can_fetch_the_prize_and_tow_it_to_either_home() {
    for map in MAPS {
        let arena = Arena::load(&RepoStorage, map).unwrap();
        for (turn, boat) in BOATS.into_iter().enumerate() {
            let mut sea = TestMatch::on(arena.clone(), MatchMode::Salvage, boat, 1);
            let sub = sea.battle.subs[[PLAYER, RED][turn % 2]].clone();
            // Alone, so that nobody is nearer to the prize.
            sea.battle.subs = Battle::new(&arena.world).subs;
            sea.battle.subs.push(sub);
            let mut bot = Bot::new(Skill::Able, 1);
            let is_home = (0..100 * TICKS_PER_SECOND).any(|_| {
                let (perception, Arena { world, nav_grid }) =
                    (sea.battle.perception(PLAYER), &sea.arena);
                bot.order = sea.match_state.scoreboard.bot_order(perception);
                let controls = bot.think(perception, world, nav_grid);
                sea.battle.set_controls(PLAYER, controls);
                sea.battle.step(world);
                sea.match_state.update_score(&mut sea.battle, world);
                sea.match_state.scoreboard.points[turn % 2] == 1
            });
            assert!(is_home, "{boat} in {map}");
        }
    }
}

#[test]
fn no_steering_can_drag_the_prize_into_rock_or_leave_it_behind() {
    for (seed, map) in (0..).zip(MAPS) {
        let mut sea = TestMatch::on(
            Arena::load(&RepoStorage, map).unwrap(),
            MatchMode::Salvage,
            "sprat",
            seed,
        );
        let mut rng = Rng::new(seed, "helm");
        sea.take_in_tow(PLAYER);
        sea.battle.homes = None;
        sea.battle.subs[PLAYER].is_unsinkable = true;
        for _ in 0..40 {
            sea.players[0] = Some(Controls {
                rudder: rng.between(-0.6, 0.6),
                ballast: rng.between(-1.0, 0.6),
                ..full_ahead()
            });
            for _ in 0..150 {
                sea.step();
                let at = sea.prize().position;
                assert_eq!(sea.arena.world.sphere_push_out(at, 0.5), None, "{map}");
                assert!(
                    at.y < 0.5 && at.distance(sea.battle.subs[PLAYER].boat.position) < 16.0,
                    "{map}"
                );
            }
        }
    }
}

#[test]
fn bots_race_for_a_loose_prize_guard_their_own_tug_and_attack_the_other_teams() {
    let mut sea = TestMatch::new(MatchMode::Salvage);
    let order = |sea: &TestMatch, id| {
        sea.match_state
            .scoreboard
            .bot_order(sea.battle.perception(id))
    };
    let racers = (0..RED.0)
        .map(SubId)
        .filter(|&id| order(&sea, id) == Order::Race(sea.prize().position));
    assert_eq!(racers.count(), 2);
    sea.take_in_tow(SubId(1));
    assert_eq!(order(&sea, SubId(1)), Order::Race(sea.home(Team::Blue)));
    assert!(matches!(order(&sea, SubId(2)), Order::Guard { .. }));
    assert!(matches!(
        order(&sea, RED),
        Order::Attack(Target::Sub(SubId(1)), _)
    ));
}

#[test]
fn from_any_seat_a_mirrored_match_has_that_boat_first_and_blue_at_its_own_home() {
    let sea = TestMatch::new(MatchMode::Salvage);
    for own in Seat::ALL {
        let mut mirrored = sea.battle.clone();
        mirrored.mirror(own.sub());
        for (seat, sub) in Seat::ALL.into_iter().zip(&sea.battle.subs) {
            let perception = mirrored.perception(seat.sub_seen_from(own));
            assert_eq!(own.seat_of(perception.id), seat);
            assert_eq!(perception.own.boat, sub.boat);
            assert_eq!(perception.own.team == Team::Blue, seat.team() == own.team());
            assert_eq!(perception.home(), Some(sea.home(sub.team)));
        }
    }
}

#[test]
fn a_client_predicts_a_tug_exactly() {
    let mut sea = TestMatch::new(MatchMode::Salvage);
    sea.take_in_tow(PLAYER);
    let controls = Controls {
        rudder: 0.3,
        ..full_ahead()
    };
    let mut client = sea.battle.clone();
    sea.players[0] = Some(controls);
    client.set_controls(PLAYER, controls);
    for _ in 0..300 {
        sea.step();
        client.predict_movement(PLAYER, &sea.arena.world);
        client.tick += 1;
    }
    assert_eq!(client.subs[PLAYER].boat, sea.battle.subs[PLAYER].boat);
}

#[test]
fn a_clients_contact_goes_stale_where_it_was_and_is_then_forgotten() {
    let battle = &mut TestMatch::new(MatchMode::Timed).battle;
    let seen_at = battle.subs[SubId(5)].boat.position;
    battle.set_contacts(Team::Blue, |id| matches!(id, SubId(5 | 1)));
    assert!(matches!(battle.contacts(Team::Blue), [contact] if contact.is_live));
    battle.tick = 600;
    battle.subs[SubId(5)].boat.position = Vec3::ZERO;
    battle.set_contacts(Team::Blue, |_| false);
    let [contact] = battle.contacts(Team::Blue) else {
        panic!("it should be remembered");
    };
    assert!(!contact.is_live && contact.position == seen_at);
    battle.tick = 1200;
    battle.set_contacts(Team::Blue, |_| false);
    assert!(battle.contacts(Team::Blue).is_empty());
}

#[test]
fn a_backup_host_plays_on_from_figures_at_their_limits() {
    for mode in MatchMode::ALL {
        let mut sea = TestMatch::new(mode);
        sea.players = [None; SEATS];
        sea.play(10);
        sea.battle.tick = u32::MAX - 600;
        sea.match_state.scoreboard.limit_ticks = u32::MAX;
        sea.match_state.scoreboard.points = [u8::MAX, 0];
        sea.battle.prize = Some(Prize::new(Vec3::splat(100.0), Some(SubId(200))));
        sea.battle.subs[SubId(1)].sunk_at = Some(u32::MAX);
        sea.battle.subs[SubId(2)].sonar_ticks = u16::MAX;
        sea.battle.subs[RED].combat_stats.losses = u32::MAX;
        sea.sink(RED);
        sea.play(40);
        assert_eq!(sea.match_state.scoreboard.points[0], u8::MAX);
        assert!(sea.match_state.scoreboard.verdict.is_some());
        assert!(sea.battle.subs.iter().any(Sub::is_afloat));
    }
}
