//! What a guest sees of a match, and what it is not sent.

use glam::Vec3;

use super::*;
use crate::combat::{Happening, Target};
use crate::contest::Mode;
use crate::net::snapshot::{Picture, Sighting};

#[test]
fn eight_on_a_bad_network_finish_a_match_agree_on_it_and_get_every_message_once_and_in_order() {
    let mut sea = regatta(weather(200, 0.2));
    sea.match_on_a_server(
        SEATS,
        rules(25),
        Choice {
            mode: Some(Mode::Timed),
            ..READY
        },
    );
    let texts: Vec<_> = (0..12).map(|number| format!("NR {number}")).collect();
    for text in &texts {
        sea.sailors[0].say(Audience::Everybody, text);
        sea.play(1);
    }
    sea.within(30, |it| it.all(|sailor| !sailor.results.is_empty()));
    assert!(sea.all(|it| it.results == sea.sailors[0].results));
    assert!(
        sea.sailors[0].results[0]
            .rows
            .iter()
            .all(|row| row.player.is_some())
    );
    assert!(sea.sailors[1..].iter().all(|it| it.chat() == texts));
    assert!(sea.ether.largest_datagram() <= 1400);
}

#[test]
fn the_own_boat_answers_in_the_same_tick_and_the_host_then_agrees() {
    let mut sea = regatta(weather(200, 0.0));
    sea.match_on_a_server(2, rules(60), READY);
    let steer = |sea: &mut Regatta, controls| sea.sailors[1].hands = Some(controls);
    steer(&mut sea, Controls::default());
    sea.play(6);
    let turn = |sea: &Regatta| sea.sailors[1].view().battle.subs[0].boat.turn_rad_per_s;
    let before = turn(&sea);
    sea.sailors[1].corrections.clear();
    steer(
        &mut sea,
        Controls {
            throttle: 1.0,
            rudder: 1.0,
            ..Controls::default()
        },
    );
    sea.tick().unwrap();
    assert!(turn(&sea) > before + 0.003);
    sea.play(3);
    let corrections = &sea.sailors[1].corrections;
    assert!(
        corrections.len() > 30 && corrections.iter().all(|&share| share < 0.001),
        "{corrections:?}"
    );
}

#[test]
fn a_press_of_one_tick_is_never_lost_or_doubled_on_a_bad_network() {
    let mut sea = regatta(weather(200, 0.2));
    sea.match_on_a_server(1, rules(90), READY);
    for press in 0..20 {
        sea.truth().subs[0].air_s = 20.0;
        sea.truth().subs[4..]
            .iter_mut()
            .for_each(|foe| foe.reload_ticks = [600; 2]);
        sea.truth().subs[4..]
            .iter_mut()
            .for_each(|foe| foe.homing = 0);
        sea.toggle_mask(0);
        sea.play(1);
        assert_eq!(
            sea.truth().subs[0].is_masked,
            press % 2 == 0,
            "press {press}"
        );
    }
}

#[test]
fn a_friend_moves_smoothly_and_close_to_where_the_host_has_it() {
    let mut sea = regatta(weather(100, 0.05));
    sea.match_on_a_server(2, rules(60), READY);
    sea.play(4);
    let seat = sea.sailors[1].seat();
    let shown = |sea: &Regatta| sea.sailors[1].view().battle.subs[1].boat.position;
    let (start, mut last) = (shown(&sea), shown(&sea));
    for _ in 0..5 * SECOND {
        sea.tick().unwrap();
        assert!(shown(&sea).distance(last) < 0.3);
        last = shown(&sea);
        assert!(last.distance(sea.truth().subs[seat ^ 1].boat.position) < 4.0);
    }
    assert!(last.distance(start) > 10.0);
}

#[test]
fn a_team_is_sent_only_what_it_detects_and_a_masked_boat_among_its_fish_as_a_wake() {
    let mut sea = regatta(Weather::default());
    sea.match_on_a_server(1, rules(60), READY);
    sea.sailors[0].hands = Some(Controls::default());
    let mut sighting_at = |ahead_m: f32, is_masked: bool| {
        let own = sea.truth().subs[0].boat.clone();
        let spot = (own.position + own.forward() * ahead_m).with_y(-6.3) + Vec3::splat(0.3);
        for _ in 0..SECOND {
            for (seat, sub) in sea.truth().subs.iter_mut().enumerate().skip(1) {
                let at = if seat < 4 {
                    own.position + Vec3::Y * 4.0 * seat as f32 - own.forward() * 15.0
                } else {
                    spot
                };
                (sub.boat.velocity, sub.reload_ticks, sub.sonar_ticks) = (Vec3::ZERO, [99; 2], 99);
                (sub.is_masked, sub.air_s, sub.homing) = (is_masked && seat == 4, 9.0, 0);
                if seat <= 4 {
                    sub.boat.position = at;
                }
            }
            sea.truth().subs[4].controls = Controls::default();
            sea.tick().unwrap();
        }
        let truth = sea.truth();
        truth.subs[4].is_masked = is_masked;
        truth.subs[4].boat.position = spot;
        let standing = crate::contest::Standing::new(Mode::Timed);
        (
            Picture::of(truth, standing, &[], Some(Team::Blue)).boats[4],
            spot,
        )
    };
    assert_eq!(sighting_at(150.0, false).0, Sighting::None);
    assert!(matches!(sighting_at(30.0, false).0, Sighting::Seen(_)));
    assert_eq!(sighting_at(150.0, true).0, Sighting::None);
    let view = &sea.sailors[0].view().battle;
    assert!(view.subs[4].boat.position.y < -500.0);
    assert!(
        !view
            .contacts(Team::Blue)
            .iter()
            .any(|contact| contact.is_live)
    );
}

#[test]
fn a_wake_tells_no_more_than_a_rough_place() {
    let mut sea = regatta(Weather::default());
    sea.match_on_a_server(1, rules(60), READY);
    let (truth, standing) = (sea.truth(), crate::contest::Standing::new(Mode::Timed));
    let near = (truth.subs[0].boat.position / 4.0).round() * 4.0 + Vec3::X * 32.0;
    let mut wake = |offset: Vec3, bearing_rad, is_masked| {
        let foe = &mut truth.subs[4];
        (foe.boat.position, foe.boat.bearing_rad, foe.is_masked) =
            (near + offset, bearing_rad, is_masked);
        Picture::of(truth, standing, &[], Some(Team::Blue)).boats[4]
    };
    assert!(matches!(wake(Vec3::ZERO, 0.0, true), Sighting::Wake(spot) if spot.point() == near));
    assert_eq!(
        wake(Vec3::ZERO, 0.0, true),
        wake(Vec3::splat(1.9), 2.0, true)
    );
}

#[test]
fn a_late_joiner_takes_a_bots_boat_and_a_bot_takes_a_leavers() {
    let mut sea = regatta(weather(40, 0.0));
    let door = sea.match_on_a_server(1, rules(60), READY);
    sea.play(8);
    sea.join(&door, Want::Quick, IDLE);
    sea.sailors[1].hands = Some(Controls {
        throttle: -1.0,
        ..Controls::default()
    });
    sea.within(2, |it| it.sailors[1].is_playing());
    sea.play(1);
    let seat = sea.sailors[1].seat();
    let shown = sea.sailors[1].view().battle.subs[0].boat.position;
    assert!(shown.distance(sea.truth().subs[seat].boat.position) < 3.0);
    assert_eq!(sea.truth().subs[seat].controls.throttle, -1.0);
    sea.sailors[1].session.leave();
    sea.play(2);
    assert!(sea.truth().subs[seat].controls.throttle > 0.0);
    assert_eq!(sea.sailors[0].roster().seats[seat], None);
}

#[test]
fn the_final_hit_is_replayed_to_all_and_a_rematch_follows_once_they_are_ready_again() {
    let mut sea = regatta(weather(40, 0.0));
    sea.match_on_a_server(3, rules(600), READY);
    sea.play(4);
    // The first player is sunk, and can still key to their team.
    sea.truth().harm(Target::Sub(0), 999.0, None);
    sea.play(1);
    assert!(!sea.sailors[0].view().battle.subs[0].is_afloat());
    sea.sailors[0].say(Audience::Team, "B4");
    (5..SEATS).for_each(|seat| sea.truth().harm(Target::Sub(seat), 999.0, None));
    let truth = sea.truth();
    truth.subs[4].hull = 1.0;
    let at = truth.subs[4].boat.position + Vec3::Y * 0.1;
    let torpedo = crate::combat::Torpedo::launch(1, &truth.subs[1], at, Vec3::X, None);
    truth.torpedoes.push(torpedo);

    sea.within(5, |it| it.sailors[1].view().replica.replayed().is_some());
    assert_eq!(sea.sailors[1].view().replica.replayed(), Some((0, Some(5))));
    assert!(sea.sailors[1].view().battle.subs[0].is_afloat());
    let is_sinking =
        |happening: &Happening| matches!(happening, Happening::Sunk { by: Some(5), .. });
    sea.within(6, |it| {
        it.sailors[1]
            .view()
            .battle
            .happenings
            .iter()
            .any(is_sinking)
    });
    sea.within(3, |it| it.all(|sailor| sailor.aboard.is_none()));
    assert_eq!(sea.sailors[2].chat(), ["B4"]);
    assert_eq!(
        sea.sailors[1].results[0].standing.verdict,
        Some(Some(Team::Blue))
    );

    sea.play(6);
    assert!(sea.all(|it| it.aboard.is_none()));
    sea.sailors
        .iter_mut()
        .for_each(|it| it.session.choose(READY));
    sea.within(6, |it| it.all(Sailor::is_playing));
    assert!(sea.truth().subs.iter().all(|sub| sub.is_afloat()));
}

#[test]
fn a_guest_whose_clock_is_slow_keeps_up_with_the_host() {
    for frames_per_lost_one in [353, 3] {
        let mut sea = regatta(weather(60, 0.0));
        sea.match_on_a_server(1, rules(60), READY);
        sea.sailors[0].hands = Some(Controls {
            throttle: 0.5,
            rudder: 0.6,
            ..Controls::default()
        });
        for tick in 1..=20 * SECOND {
            sea.sailors[0].is_frozen = tick % frames_per_lost_one == 0;
            sea.tick().unwrap();
        }
        let (view, truth) = (sea.sailors[0].view().battle.clone(), sea.truth());
        assert!(
            (5..40).contains(&(truth.tick - view.tick)),
            "{} {}",
            truth.tick,
            view.tick
        );
        assert!(
            view.subs[0]
                .boat
                .position
                .distance(truth.subs[0].boat.position)
                < 2.0
        );
    }
}

#[test]
fn a_slow_guest_sees_the_room_as_the_match_left_it_before_it_sees_the_others_go() {
    let mut sea = regatta(Weather::default());
    sea.match_on_a_server(2, rules(1), READY);
    sea.within(5, |it| it.all(|sailor| !sailor.results.is_empty()));
    sea.play(1);
    sea.sailors[0].is_frozen = true;
    sea.within(3, |it| it.sailors[1].aboard.is_none());
    sea.sailors.pop();
    sea.play(1);
    sea.sailors[0].is_frozen = false;
    sea.within(1, |it| it.sailors[0].aboard.is_none());
    assert_eq!(sea.sailors[0].players(), 2);
    sea.within(1, |it| it.sailors[0].players() == 1);
}
