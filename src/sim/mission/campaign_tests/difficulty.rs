//! Hard can be won with what a player could own, and no fight that matters is won without thought.

use super::*;
use crate::sim::combat::{SubId, Team, intercept_point};
use crate::sim::mission::Outcome;

#[test]
fn sweep_the_autopilot_wins_every_mission_on_hard_in_a_boat_that_it_could_own_by_then() {
    // One win might be luck, so a quarter of the tries must be wins.
    for fixture in missions().map(SceneFixture::refitted) {
        let wins = (1001..=1024).filter(|&seed| is_won(&fixture.play_out(3, seed)));
        let wins = wins.take(6).count();
        assert_eq!(wins, 6, "{} in {:?}", fixture.scene, fixture.loadout);
    }
}

#[test]
fn sweep_the_autopilot_wins_every_mission_on_normal_in_the_starting_boat() {
    for fixture in missions() {
        assert!(is_won(&fixture.play_out(2, 1)), "{}", fixture.scene);
    }
}

/// Makes for the boss, masked or not, fires whenever the bow bears on it, and uses its ability when near.
fn close_in_and_fire(play: &Play) -> Controls {
    let boss = &play.session.battle.subs[SubId(1)].boat;
    let boat = &play.own().boat;
    let aim = intercept_point(boat.position, boss.position, boss.velocity);
    let way = aim - boat.position;
    Controls {
        fire: wrap_rad(bearing_of(way) - boat.bearing_rad).abs() < 0.15,
        ability: way.length() < 30.0,
        ..steer_for(boat, aim, if way.length() > 35.0 { 1.0 } else { 0.2 })
    }
}

#[test]
fn sweep_closing_in_and_firing_loses_to_both_bosses_even_on_easy() {
    for number in [6, 12] {
        let fixture = SceneFixture::new(Scene::Mission(number)).refitted();
        for (difficulty, seed) in [(1, 1), (1, 2), (2, 3), (3, 4)] {
            let mut play = Play::new(&fixture, difficulty, seed);
            while play.is_on() {
                play.step(close_in_and_fire(&play));
            }
            let outcome = play.session.result().map(|result| result.outcome);
            assert_eq!(outcome, Some(Outcome::Lost), "{number} at {difficulty}");
        }
    }
}

#[test]
fn sweep_in_the_stealth_mission_haste_is_heard_on_both_sides_of_the_layer_and_creeping_is_not() {
    let fixture = SceneFixture::new(Scene::Mission(7));
    for difficulty in 1..=3 {
        for height_m in [-14.0, -27.0] {
            let mut play = Play::new(&fixture, difficulty, 1);
            while play.session.battle.contacts(Team::Red).is_empty() {
                assert!(play.is_on(), "unheard at {height_m} on {difficulty}");
                let mut controls = play.follow_marker(1.0);
                let at = play.own().boat.position;
                let marker = play.session.objective().and_then(|view| view.marker);
                if marker.is_some_and(|point| point.distance(at) > 30.0) {
                    controls.ballast = height_m - at.y;
                }
                play.step(controls);
            }
        }
    }
    let mut play = Play::new(&fixture, 1, 1);
    assert!(play.finish());
    assert_eq!(play.session.debrief().unwrap().goals_met, [true; 2]);
}

#[test]
fn sweep_a_boss_has_gone_down_before_anybody_talks_over_it() {
    for number in [6, 12] {
        let fixture = SceneFixture::new(Scene::Mission(number));
        let mut play = Play::new(&fixture, 1, 1);
        while play.session.cutscene().is_none() || play.session.result().is_none() {
            assert!(play.is_on());
            fixture.step_autopilot(&mut play.session);
        }
        let battle = &play.session.battle;
        let dead_ticks = battle.tick - battle.subs[SubId(1)].sunk_at.unwrap();
        assert!(dead_ticks > MINUTE / 9, "{number}: {dead_ticks}");
    }
}
