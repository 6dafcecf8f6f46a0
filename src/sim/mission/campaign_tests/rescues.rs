//! The castaways of the campaign, and what it takes to rescue one.

use super::*;
use crate::base::assets::RepoStorage;
use crate::sim::bots::{Bot, NavGrid, Order, Skill};
use crate::sim::loadout::Catalogue;
use crate::sim::mission::autopilot::come_alongside;
use crate::sim::mission::{Castaway, Outcome};

fn castaway<'a>(play: &'a Play) -> &'a Castaway {
    &play.session.castaways()[0]
}

/// Puts the player's boat at an offset from the castaway, facing north.
fn put(play: &mut Play, offset: Vec3, velocity: Vec3) {
    play.session.skip_cutscene();
    play.session.battle.subs[PLAYER].boat = Boat {
        position: castaway(play).position + offset,
        velocity,
        ..Boat::default()
    };
}

#[test]
fn each_crew_member_who_is_not_for_hire_waits_in_their_mission_and_can_be_sailed_to() {
    let crew = Catalogue::load(&RepoStorage).unwrap().crew;
    let missing = Vec::from_iter(crew.iter().filter_map(|it| Some((it, it.found_in()?))));
    assert_eq!(missing.len(), 8);
    for (member, scene) in missing {
        let fixture = SceneFixture::new(scene);
        let world = &fixture.world;
        let session = fixture.start(1, 1);
        let [castaway] = session.castaways() else {
            panic!("{scene} has one castaway");
        };
        assert_eq!(castaway.name(), member.name);
        let nav_grid = NavGrid::new(world);
        let mut bot = Bot::new(Skill::Ace, 1);
        bot.order = Order::Race(castaway.position);
        let mut battle = crate::sim::combat::Battle::new(world);
        battle.subs.push(session.battle.subs[PLAYER].clone());
        while battle.subs[PLAYER].capsule().distance(castaway.position) > Castaway::ALONGSIDE_M {
            assert!(battle.tick < 3 * MINUTE, "{} is out of reach", member.name);
            let far = bot.think(battle.perception(PLAYER), world, &nav_grid);
            let near = come_alongside(&battle.subs[PLAYER], castaway.position);
            battle.set_controls(PLAYER, near.unwrap_or(far));
            battle.step(world);
        }
    }
}

#[test]
fn sweep_each_castaway_is_heard_from_the_direct_route_and_a_win_needs_none_of_them() {
    for fixture in missions() {
        let mut play = Play::new(&fixture, 1, 1);
        if play.session.castaways().is_empty() {
            continue;
        }
        let mut loudest = 0.0;
        while play.is_on() {
            fixture.step_autopilot(&mut play.session);
            if castaway(&play).loudness > loudest {
                loudest = castaway(&play).loudness;
            }
        }
        let scene = fixture.scene;
        assert!((0.15..0.8).contains(&loudest), "{scene}: {loudest}");
        assert!(
            is_won(&play.session) && castaway(&play).is_waiting(),
            "{scene}"
        );
    }
}

#[test]
fn a_castaway_is_taken_aboard_by_a_slow_boat_and_not_by_one_that_races_past() {
    let fixture = SceneFixture::new(Scene::Mission(11));
    for (speed_m_per_s, is_rescued) in [(7.0, false), (2.0, true)] {
        let mut play = Play::new(&fixture, 1, 1);
        for _ in 0..150 {
            put(&mut play, Vec3::X * 6.0, Vec3::NEG_Z * speed_m_per_s);
            play.step(Controls::default());
        }
        assert_eq!(castaway(&play).is_aboard(), is_rescued);
    }
}

#[test]
fn tapping_grows_louder_on_the_way_in_and_the_layer_muffles_it() {
    let fixture = SceneFixture::new(Scene::Mission(3));
    let mut play = Play::new(&fixture, 1, 1);
    let [none, far, near, across] =
        [(130.0, 0.0), (90.0, 0.0), (40.0, 0.0), (34.0, 21.0)].map(|(east, up)| {
            put(&mut play, Vec3::new(east, up, 0.0), Vec3::ZERO);
            play.step(Controls::default());
            castaway(&play).loudness
        });
    assert!(none == 0.0 && none < far && far < near && across < near);
}

#[test]
fn a_rescue_is_paid_for_in_a_mission_that_is_then_lost() {
    let fixture = SceneFixture::new(Scene::Mission(11));
    let [without, with] = [0, 150].map(|ticks| {
        let mut play = Play::new(&fixture, 1, 1);
        put(&mut play, Vec3::X * 6.0, Vec3::ZERO);
        (0..ticks).for_each(|_| play.step(Controls::default()));
        (play.session.battle).damage(crate::sim::combat::Target::Sub(PLAYER), 1000.0, None);
        play.step(Controls::default());
        let result = play.session.result().unwrap();
        assert_eq!(result.outcome, Outcome::Lost);
        result.salvage
    });
    assert_eq!(with - without, 50);
}

#[test]
fn a_searchlight_gives_away_a_boat_that_lies_under_it_unless_it_is_masked() {
    let fixture = SceneFixture::new(Scene::Mission(9));
    for is_masked in [false, true] {
        let mut play = Play::new(&fixture, 1, 1);
        play.session.skip_cutscene();
        let lamp = play.session.searchlights()[0].position;
        let own = &mut play.session.battle.subs[PLAYER];
        own.boat.position = lamp - Vec3::Y * 8.0;
        own.is_masked = is_masked;
        let is_found = (0..400).any(|_| {
            play.step(Controls::default());
            !play
                .session
                .battle
                .contacts(crate::sim::combat::Team::Red)
                .is_empty()
        });
        assert_eq!(is_found, !is_masked);
    }
}

#[test]
fn sweep_the_hunt_among_the_hulks_is_over_within_four_minutes() {
    let fixture = SceneFixture::new(Scene::Mission(9));
    for seed in 1..=6 {
        let session = fixture.play_out(1, seed);
        let ticks = session.debrief().map(|it| it.ticks);
        assert!(
            is_won(&session) && ticks < Some(4 * MINUTE),
            "{seed}: {ticks:?}"
        );
    }
}
