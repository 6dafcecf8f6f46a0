//! A match goes on when its host does not, and a player who drops gets their boat back.

use super::*;

/// Checks that these players are all in one match with one host, and that their controls reach it.
fn assert_all_sail(sea: &mut Regatta, players: &[usize]) {
    let first = players[0];
    for &index in players {
        sea.sailors[index].hands = Some(Controls {
            throttle: -1.0,
            ..Controls::default()
        });
    }
    sea.play(2);
    for &index in players {
        let sailor = &sea.sailors[index];
        assert!(
            sailor.is_playing() && sailor.players() == players.len(),
            "{index}: {:?}",
            sailor.roster()
        );
        assert_eq!(
            sailor
                .roster()
                .present()
                .filter(|(_, it)| it.is_host)
                .count(),
            1
        );
        let friend = sea.sailors[first].seat() ^ sailor.seat();
        if (1..SEATS / 2).contains(&friend) {
            assert_eq!(sailor.view().battle.subs[friend].controls.throttle, -1.0);
        }
    }
    sea.sailors.iter_mut().for_each(|it| it.hands = None);
}

#[test]
fn the_heir_takes_over_in_time_whether_the_host_says_goodbye_or_vanishes() {
    for (reach, seconds) in [(Reach::LAN, 5), (Reach::Wireless, 15)] {
        for says_goodbye in [true, false] {
            let mut sea = regatta(weather(10, 0.02));
            sea.match_with_a_host(4, reach);
            sea.play(9);
            let state = |sailor: &Sailor| {
                let battle = &sailor.view().battle;
                (sailor.seat(), battle.tick, battle.subs[0].boat.position)
            };
            let before: Vec<_> = sea.sailors.iter().map(state).collect();
            match says_goodbye {
                true => sea.sailors[0].session.leave(),
                false => sea.ether.cut_off(sea.sailors[0].ip, true),
            }
            sea.sailors[0].is_frozen = true;
            let is_back = |sailor: &Sailor| sailor.is_playing() && sailor.roster().handovers == 1;
            sea.within(seconds, |it| it.sailors[1..].iter().all(is_back));
            sea.play(1);
            for (sailor, (seat, tick, position)) in sea.sailors.iter().zip(before).skip(1) {
                let now = state(sailor);
                assert!(now.0 == seat && now.1 >= tick && now.2.distance(position) < 35.0);
            }
            assert_all_sail(&mut sea, &[1, 2, 3]);

            // And so does the heir's heir.
            sea.sailors[1].session.leave();
            sea.within(seconds, |it| {
                it.sailors[2..]
                    .iter()
                    .all(|it| it.is_playing() && it.roster().handovers == 2)
            });
            assert_all_sail(&mut sea, &[2, 3]);
        }
    }
}

#[test]
fn an_heir_inherits_what_its_own_team_could_not_see() {
    let mut sea = regatta(weather(10, 0.0));
    sea.match_with_a_host(3, Reach::LAN);
    sea.sailors[2].hands = Some(Controls {
        fire: true,
        ..Controls::default()
    });
    sea.play(2);
    sea.toggle_mask(2);
    sea.play(2);
    assert_ne!(
        team_of(sea.sailors[1].seat()),
        team_of(sea.sailors[2].seat())
    );
    let air_s = sea.sailors[2].view().battle.subs[0].air_s;
    sea.sailors[0].session.leave();
    sea.play(2);
    let own = &sea.sailors[2].view().battle.subs[0];
    assert_eq!(sea.sailors[2].roster().handovers, 1);
    assert!(own.air_s < air_s + 0.5 && air_s < own.stats.air_s - 3.0);
}

#[test]
fn a_player_who_drops_for_most_of_a_minute_gets_their_boat_back_and_nobody_else_does() {
    let mut sea = regatta(weather(60, 0.02));
    let door = sea.match_on_a_server(
        2,
        rules(600),
        Choice {
            mode: Some(crate::contest::Mode::Timed),
            ..READY
        },
    );
    let seat = sea.sailors[1].seat();
    sea.ether.cut_off(sea.sailors[1].ip, true);
    sea.play(6);
    assert_eq!(
        (sea.sailors[0].players(), sea.sailors[1].session.status()),
        (1, Status::Reconnecting)
    );
    sea.join(&door, Want::Quick, IDLE);
    sea.play(52);
    assert_ne!(sea.sailors[2].seat(), seat);
    sea.ether.cut_off(sea.sailors[1].ip, false);
    sea.within(2, |it| it.sailors[1].is_playing());
    sea.play(1);
    assert_eq!((sea.sailors[1].seat(), sea.sailors[1].players()), (seat, 3));
    let shown = sea.sailors[1].view().battle.subs[0].boat.position;
    assert!(shown.distance(sea.truth().subs[seat].boat.position) < 3.0);
}

#[test]
fn a_seat_is_kept_for_a_minute_and_no_longer() {
    let mut sea = regatta(weather(60, 0.0));
    let door = sea.serve(rules(600)).unwrap();
    (0..2).for_each(|_| sea.join(&door, Want::Quick, IDLE));
    sea.play(1);
    sea.ether.cut_off(sea.sailors[1].ip, true);
    let seats = |sea: &Regatta| sea.sailors[0].roster().seats.iter().flatten().count();
    sea.play(60);
    assert_eq!(seats(&sea), 2);
    sea.play(6);
    assert_eq!(seats(&sea), 1);
    assert_eq!(
        sea.sailors[1].failure(),
        "The connection to the host was lost."
    );
}

#[test]
fn whoever_shuts_their_lid_comes_back_to_the_same_match_be_they_guest_heir_or_host() {
    for reach in [Reach::LAN, Reach::Wireless] {
        let mut sea = regatta(weather(10, 0.0));
        sea.match_with_a_host(3, reach);
        for sleeper in [2, 1, 0] {
            let seat = sea.sailors[sleeper].seat();
            sea.sailors[sleeper].is_frozen = true;
            sea.ether.cut_off(sea.sailors[sleeper].ip, true);
            sea.play(10);
            sea.ether.cut_off(sea.sailors[sleeper].ip, false);
            sea.sailors[sleeper].is_frozen = false;
            sea.sailors[sleeper].session.wake(10 * SECOND);
            sea.within(8, |it| {
                it.all(|sailor| sailor.players() == 3 && sailor.is_playing())
            });
            assert_eq!(sea.sailors[sleeper].seat(), seat);
            assert_all_sail(&mut sea, &[0, 1, 2]);
        }
    }
}

#[test]
fn an_heir_or_a_host_who_was_only_cut_off_gives_way_to_the_others() {
    for outcast in [1, 0] {
        let mut sea = regatta(weather(10, 0.0));
        sea.match_with_a_host(3, Reach::LAN);
        sea.play(2);
        sea.ether.cut_off(sea.sailors[outcast].ip, true);
        sea.play(10);
        assert_eq!(
            sea.sailors
                .iter()
                .filter(|it| it.session.hosted_at().is_some())
                .count(),
            2
        );
        sea.ether.cut_off(sea.sailors[outcast].ip, false);
        sea.within(3, |it| it.all(|sailor| sailor.players() == 3));
        assert_eq!(sea.sailors[outcast].session.hosted_at(), None);
        assert_all_sail(&mut sea, &[0, 1, 2]);
    }
}

#[test]
fn two_who_lose_each_other_come_together_again_under_the_first_host() {
    let mut sea = regatta(weather(10, 0.0));
    sea.match_with_a_host(2, Reach::LAN);
    sea.play(2);
    sea.ether.cut_off(sea.sailors[0].ip, true);
    sea.play(10);
    sea.ether.cut_off(sea.sailors[0].ip, false);
    sea.within(3, |it| it.all(|sailor| sailor.players() == 2));
    assert_all_sail(&mut sea, &[0, 1]);
    assert_eq!(sea.sailors[1].roster().handovers, 0);
}

#[test]
fn whoever_loses_their_socket_opens_another_and_comes_back_be_they_guest_heir_or_host() {
    for loser in [2, 1, 0] {
        let mut sea = regatta(weather(10, 0.0));
        sea.match_with_a_host(3, Reach::LAN);
        sea.play(1);
        sea.ether.break_links(sea.sailors[loser].ip);
        sea.play(6);
        sea.within(4, |it| it.all(|sailor| sailor.players() == 3));
        assert_all_sail(&mut sea, &[0, 1, 2]);
    }
}

#[test]
fn a_host_who_loses_their_socket_while_alone_can_still_be_joined() {
    let mut sea = regatta(weather(10, 0.0));
    let host = sea.add(IDLE);
    host.session.host(Reach::LAN, None);
    let address = SocketAddrV4::new(host.ip, PORT);
    sea.play(1);
    sea.ether.break_links(*address.ip());
    sea.join(&Door::At(address), Want::Quick, IDLE);
    sea.within(3, |it| it.all(|sailor| sailor.players() == 2));
}
