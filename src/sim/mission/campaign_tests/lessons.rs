//! What the early missions teach can be done as they say, and leaves nobody stuck.

use super::*;
use crate::base::maths::Rng;
use crate::chat::{Audience, ChatMessage};
use crate::sim::combat::{SubId, Target, Team};
use crate::sim::loadout::BOATS;
use crate::sim::time::ticks;

fn mission(number: u8) -> SceneFixture {
    SceneFixture::new(Scene::Mission(number))
}

#[test]
fn the_practice_target_never_masks_pings_or_fires() {
    let fixture = mission(1);
    let mut play = Play::new(&fixture, 3, 1);
    play.skip_to("Close on the drone");
    while !play.is_at("vanish") {
        assert!(play.is_on());
        fixture.step_autopilot(&mut play.session);
        let drone = &play.session.battle.subs[SubId(1)];
        assert!(!drone.is_masked && drone.sonar_ticks == 0 && drone.combat_stats.shots == 0);
    }
    assert!(play.own().combat_stats.hits > 0);
}

#[test]
fn the_tutorial_says_to_unmask_and_goes_on_only_with_full_tanks() {
    let fixture = mission(1);
    let mut play = Play::new(&fixture, 1, 1);
    play.skip_to("masker off");
    let rise = Controls {
        ballast: 1.0,
        ..Controls::default()
    };
    let press_masker = Controls {
        toggle_mask: true,
        ..rise
    };
    (0..ticks(10.0)).for_each(|_| play.step(rise));
    assert!(play.own().is_surfaced() && play.is_at("masker off"));
    play.step(press_masker);
    play.step(press_masker);
    (0..ticks(4.0)).for_each(|_| play.step(rise));
    assert!(play.own().is_masked && play.is_at("fill the air tanks"));
    play.step(press_masker);
    while play.is_at("fill the air tanks") {
        play.step(rise);
    }
    assert!(play.is_at("Raise the periscope"));
    assert_eq!(play.own().air_s, play.own().stats.air_s);
}

#[test]
fn the_tutorial_tells_of_the_ability_and_cuts_a_hint_that_the_last_hit_has_made_stale() {
    let fixture = mission(1);
    let mut play = Play::new(&fixture, 1, 1);
    let is_saying = |play: &Play, words| {
        (play.session.radio()).is_some_and(|(line, _)| line.text.contains(words))
    };
    for words in ["{ability}", "Once more"] {
        while !is_saying(&play, words) {
            assert!(play.is_on(), "{words}");
            fixture.step_autopilot(&mut play.session);
        }
    }
    let battle = &mut play.session.battle;
    let hulk = battle.ships.ids().last().unwrap();
    battle.damage(Target::Ship(hulk), 9999.0, Some(PLAYER));
    play.step(Controls::default());
    assert!(play.session.result().is_some() && play.session.radio().is_none());
}

#[test]
fn sweep_no_fooling_about_at_any_step_of_the_tutorial_spoils_it() {
    let fixture = mission(1);
    for seed in 1..=6 {
        let mut rng = Rng::new(seed, "fooling");
        let mut play = Play::new(&fixture, 1 + (seed % 3) as u8, seed);
        let mut last_task = String::new();
        while play.session.result().is_none() {
            assert!(
                play.session.battle.tick < 20 * MINUTE,
                "{seed}: {last_task}"
            );
            let task = play.session.objective().map(|view| view.text.to_string());
            let Some(task) = task.filter(|task| *task != last_task) else {
                fixture.step_autopilot(&mut play.session);
                continue;
            };
            last_task = task;
            for _ in 0..rng.below(8) {
                let mut controls = Controls {
                    throttle: rng.between(-0.5, 2.0),
                    rudder: rng.between(-1.0, 1.0),
                    ballast: rng.between(-1.0, 1.0),
                    fire: rng.below(2) == 0,
                    lock: rng.below(2) == 0,
                    ping: rng.below(4) == 0,
                    toggle_mask: rng.below(3) == 0,
                    ability: true,
                    periscope: (rng.below(3) == 0).then(|| rng.between(-3.0, 3.0)),
                };
                for _ in 0..ticks(2.0) {
                    play.step(controls);
                    controls.toggle_mask = false;
                }
            }
        }
        assert!(play.own().is_afloat(), "{seed}");
    }
}

#[test]
fn sweep_the_tutorial_can_be_finished_in_every_boat() {
    let mut fixture = mission(1);
    for boat in BOATS {
        fixture.loadout.boat = boat.into();
        assert!(is_won(&fixture.play_out(1, 1)), "{boat}");
    }
}

#[test]
fn the_dredger_soon_has_mines_about_it_and_the_marker_is_on_one_while_nothing_else_harms_it() {
    let fixture = mission(6);
    let mut play = Play::new(&fixture, 1, 1);
    let marker = |play: &Play| play.session.objective().unwrap().marker.unwrap();
    play.skip_to("own mines");
    (0..ticks(13.0)).for_each(|_| play.step(Controls::default()));
    let mines = &play.session.battle.hazards.mines;
    assert!(mines.len() >= 3 && mines.iter().any(|mine| mine.position == marker(&play)));
    play.skip_to("throat");
    let dredger = play.session.battle.subs[SubId(1)].boat.position;
    assert!(marker(&play).distance(dredger) < 1.0);
}

#[test]
fn the_masked_squatter_has_no_marker_and_stays_near_a_stopped_boat_at_its_depth() {
    let fixture = mission(2);
    let mut play = Play::new(&fixture, 1, 1);
    play.skip_to("fish");
    (0..ticks(10.0)).for_each(|_| play.step(Controls::default()));
    let mut in_reach = 0;
    for _ in 0..MINUTE {
        play.step(Controls::default());
        let squatter = play.session.battle.subs.last().unwrap();
        assert!(squatter.is_masked && play.session.objective().unwrap().marker.is_none());
        let way = squatter.boat.position - play.own().boat.position;
        in_reach += u32::from(way.length() < 45.0 && way.y.abs() < squatter.stats.radius_m);
    }
    assert!(in_reach > MINUTE * 3 / 4, "{in_reach}");
    (0..ticks(12.0)).for_each(|_| play.step(Controls::default()));
    let squatter = play.session.battle.subs.last().unwrap();
    assert!(!squatter.is_masked, "one who can't find it is shown it");
}

#[test]
fn the_picket_finds_a_boat_that_passes_above_the_layer_and_not_one_that_does_as_it_is_told() {
    let fixture = mission(3);
    let is_found = |ballast: f32| {
        let mut play = Play::new(&fixture, 3, 1);
        let mut is_found = false;
        for _ in 0..ticks(25.0) {
            let controls = if play.is_at("Dive below") {
                Controls {
                    ballast,
                    ..Controls::default()
                }
            } else {
                play.follow_marker(1.0)
            };
            play.step(controls);
            is_found |= !play.session.battle.contacts(Team::Red).is_empty();
        }
        is_found
    };
    assert_eq!([0.0, -1.0].map(is_found), [true, false]);
}

#[test]
fn a_missions_friends_answer_mayday_help_and_where_and_no_order_is_taken_for_a_slip() {
    let fixture = mission(4);
    for (word, answer, is_obeyed) in [
        ("MAYDAY", "OMW", true),
        ("HELP", "OMW", true),
        ("WHERE", "AT B7", false),
        ("ATK", "R ATK", false),
        ("DEF", "R DEF", true),
    ] {
        let mut play = Play::new(&fixture, 2, 1);
        (0..ticks(14.0)).for_each(|_| play.step(Controls::default()));
        let message = ChatMessage::new(Audience::Team, word);
        play.session.receive_message(&fixture.world, &message);
        let mut answers = Vec::new();
        for _ in 0..ticks(1.0) {
            play.step(Controls::default());
            answers.extend(play.session.bot_message.map(|(_, it)| it.text.to_string()));
        }
        assert_eq!(answers[0], answer);
        assert_eq!(play.is_at("Lead them"), is_obeyed, "{word}");
        let line = &play.session.radio().unwrap().0.text;
        let opening = if is_obeyed { "An answer" } else { "Well keyed" };
        assert!(line.starts_with(opening), "{word}: {line}");
    }
}

#[test]
fn friends_follow_an_order_that_is_keyed_well_badly_or_not_at_all() {
    let fixture = mission(4);
    let tries: [(&[&str], f32); 5] = [
        (&["FLW"], 1.0),
        (&["SOS"], 1.0),
        (&["FLA"], 1.0),
        (&["EEE", "T", "IE#"], 4.0),
        (&[], 80.0),
    ];
    for (messages, within_s) in tries {
        let mut play = Play::new(&fixture, 2, 1);
        for tick in 0..ticks(within_s) {
            if let Some(text) = messages.get(tick as usize / 60).filter(|_| tick % 60 == 1) {
                assert!(play.is_at("FLW"), "{messages:?}");
                let message = ChatMessage::new(Audience::Team, text);
                play.session.receive_message(&fixture.world, &message);
            }
            play.step(Controls::default());
        }
        assert!(play.is_at("Lead them"), "{messages:?}");
        let point = Vec3::new(30.0, -11.0, 230.0);
        for _ in 0..ticks(25.0) {
            play.step(steer_for(&play.own().boat, point, 0.5));
        }
        for (_, friend) in play.session.battle.perception(PLAYER).friends() {
            let gap_m = friend.boat.position.distance(play.own().boat.position);
            assert!(gap_m < 40.0, "{messages:?}: {gap_m}");
        }
    }
}
