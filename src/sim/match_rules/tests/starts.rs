//! Where the teams start, and how their bots open a match.

use glam::{Vec2, Vec3Swizzles};

use super::*;
use crate::base::assets::TextFile;
use crate::sim::combat::SubId;
use crate::sim::sea::map::MAPS;
use crate::sim::sea::validate;

/// Each team's first boat, after checking that all eight are in clear water and unfound.
fn starts(arena: &Arena, mode: MatchMode, seed: u64) -> [Vec2; 2] {
    let stats = BoatClass::load(&RepoStorage, "walrus").unwrap().stats();
    let seats = std::array::from_fn(|_| (stats.clone(), Skill::Able));
    let world = &arena.world;
    let (mut battle, _) = MatchState::spawn(world, mode, seats, seed);
    let place = format!("{}, {mode:?}, seed {seed}", world.map.name);
    for sub in battle.subs.iter() {
        assert_eq!(world.capsule_push_out(&sub.capsule()), None, "{place}");
        assert_eq!(world.offset_to_bounds(sub.boat.position), Vec3::ZERO);
    }
    (0..8).for_each(|_| battle.step(world));
    for team in Team::BOTH {
        assert!(battle.contacts(team).is_empty(), "{place}");
    }
    [0, TEAM_BOATS].map(|index| battle.subs[SubId(index)].boat.position.xz())
}

#[test]
fn on_every_map_teams_start_unfound_in_clear_water_evenly_and_all_round_the_middle() {
    for map in MAPS {
        let arena = Arena::load(&RepoStorage, map).unwrap();
        let middle = Vec2::splat(arena.world.map.size_m() / 2.0);
        let mut quarters = [false; 4];
        for seed in 0..24 {
            let [blue, red] = starts(&arena, MatchMode::LastAfloat, seed).map(|it| it - middle);
            assert!((blue.length() - red.length()).abs() < 8.0, "{map} {seed}");
            assert!(blue.distance(red) > 270.0, "{map} {seed}");
            quarters[usize::from(blue.x > 0.0) * 2 + usize::from(blue.y > 0.0)] = true;
        }
        assert_eq!(quarters, [true; 4], "{map}");
    }
}

#[test]
fn in_a_salvage_race_each_team_starts_near_its_home_and_as_far_from_the_prize() {
    for map in MAPS {
        let arena = Arena::load(&RepoStorage, map).unwrap();
        let homes = arena.world.map.bases.map(|base| base.0);
        let middle = homes[0].midpoint(homes[1]);
        let all = [0, 1, 2, 3, 4, 5].map(|seed| starts(&arena, MatchMode::Salvage, seed));
        for [blue, red] in all {
            assert!(blue.distance(homes[0]) < 90.0 && red.distance(homes[1]) < 90.0);
            assert!((blue.distance(middle) - red.distance(middle)).abs() < 8.0);
        }
        assert!(
            all.iter().any(|it| it[0].distance(all[0][0]) > 15.0),
            "{map}"
        );
    }
}

#[test]
fn on_a_map_that_is_shoal_but_for_one_channel_teams_start_in_the_channel() {
    let text = "name = 'Cut'\nblocks = 8\nbases = [[40, 120], [200, 120]]\n\
        [seabed]\nrelief_m = 0\n[rocks]\nheaps = 0\n\
        [[ridge]]\npath = [[0, 40], [240, 40]]\ndepth_m = 10\nwidth_m = 90\nbank_m = 5\n\
        [[ridge]]\npath = [[0, 200], [240, 200]]\ndepth_m = 10\nwidth_m = 90\nbank_m = 5\n";
    let arena = Arena::new(validate::map(&TextFile::from_text(text), &RepoStorage).unwrap());
    for seed in 0..24 {
        for start in starts(&arena, MatchMode::Timed, seed) {
            assert!((start.y - 120.0).abs() < 35.0, "seed {seed}: {start}");
        }
    }
}

#[test]
fn able_captains_spread_out_use_both_sides_of_the_halocline_and_lie_in_wait() {
    let arena = Arena::load(&RepoStorage, "roads").unwrap();
    let mut sea = TestMatch::on(arena, MatchMode::LastAfloat, "dabchick", 1);
    sea.players = [None; SEATS];
    let mut has_looked_out = false;
    let mut has_waited = [false; SEATS];
    for _ in 0..26 {
        sea.play(1);
        has_looked_out |= sea.battle.subs.iter().any(|sub| sub.periscope.is_some());
        for (has_waited, bot) in has_waited.iter_mut().zip(&sea.match_state.bots) {
            *has_waited |= bot.is_lying_in_wait();
        }
    }
    assert!(has_looked_out && has_waited.iter().filter(|it| **it).count() >= 4);
    let places = |team| sea.battle.boats_of(team).map(|sub| sub.boat.position);
    for team in Team::BOTH {
        let mut spans = places(team).flat_map(|one| places(team).map(move |it| it.distance(one)));
        assert!(spans.any(|span_m| span_m > 140.0));
    }
    let is_deep = |at| sea.arena.world.is_below_halocline(at) == Some(true);
    let deep = Team::BOTH
        .into_iter()
        .flat_map(places)
        .filter(|&at| is_deep(at));
    assert!((1..=6).contains(&deep.count()));
    assert!(sea.battle.subs.iter().all(|it| it.combat_stats.shots == 0));
}
