//! Tests that a seat belongs to a key, and of who may turn whom out of one.

use super::*;

/// A server's lobby with so many players, of whom the first opened it with `first`.
fn lobby(players: usize, first: JoinRequest) -> (NetHarness<'static>, HostAddress) {
    let mut harness = new_harness(conditions(20, 0.0));
    let address = harness.serve(rules(60)).unwrap();
    harness.join(&address, first, IDLE);
    harness.within(2, |it| it.all(TestClient::is_in_room));
    let request = JoinRequest::Room(harness.clients[0].room_state().code);
    (1..players).for_each(|_| harness.join(&address, request, IDLE));
    harness.within(3, |it| it.all(|client| client.players() == players));
    (harness, address)
}

fn kick(harness: &mut NetHarness, by: usize, target: usize) {
    let key = harness.clients[target].identity.fingerprint();
    harness.clients[by].session.kick(Some(key));
    harness.play(1);
}

#[test]
fn a_namesake_behind_the_same_router_does_not_get_a_dropped_players_seat_and_their_key_does() {
    let mut harness = new_harness(conditions(20, 0.0));
    let address = harness.match_on_a_server(1, rules(60), READY);
    let router = harness.network.add_machine();
    let join = |harness: &mut NetHarness, secret, name| {
        let client = harness.add_as(router.clone(), Identity::from_secret(secret), name, IDLE);
        client.join(&address, JoinRequest::QUICK_MATCH);
        harness.within(2, |it| it.clients.last().unwrap().is_in_room());
        harness.clients.last().unwrap().seat()
    };
    let seat = join(&mut harness, [1; 32], "CAPTAIN");
    harness.clients[1].is_frozen = true;
    harness.within(6, |it| it.clients[0].players() == 1);
    assert_ne!(join(&mut harness, [2; 32], "CAPTAIN"), seat);
    assert_eq!(join(&mut harness, [1; 32], "NEMO"), seat);
}

#[test]
fn a_dropped_players_seat_is_kept_in_a_full_lobby() {
    let (mut harness, address) = lobby(SEATS, JoinRequest::QUICK_MATCH);
    let seat = harness.clients[7].seat();
    harness.network.cut_off(harness.clients[7].ip, true);
    harness.within(6, |it| it.clients[0].players() == SEATS - 1);
    let request = JoinRequest::Room(harness.clients[0].room_state().code);
    harness.join(&address, request, IDLE);
    harness.play(2);
    assert!(harness.clients[8].session.room().is_none());
    harness.network.cut_off(harness.clients[7].ip, false);
    harness.within(3, |it| it.clients[7].is_in_room());
    assert_eq!(harness.clients[7].seat(), seat);
}

#[test]
fn a_copy_of_the_hosts_data_folder_is_told_so_and_does_not_unseat_the_host() {
    let mut harness = new_harness(conditions(20, 0.0));
    let address = harness.host_on_lan(None, RoomOptions::default());
    let identity = harness.clients[0].identity.clone();
    let copy = harness.add_as(harness.network.add_machine(), identity, "COPY", IDLE);
    copy.join(&address, JoinRequest::QUICK_MATCH);
    harness.play(2);
    assert_eq!(harness.clients[1].refusal(), Refusal::HostsKey);
    assert_eq!(harness.clients[0].players(), 1);
}

#[test]
fn whoever_made_a_room_kicks_at_once_and_the_kicked_stay_out() {
    let (mut harness, address) = lobby(3, JoinRequest::New(RoomOptions::default()));
    let room = harness.clients[1].room_state();
    assert_eq!(room.owner, Some(harness.clients[0].seat()));
    let code = room.code;
    (1..3).for_each(|voter| kick(&mut harness, voter, 0));
    assert_eq!(harness.clients[0].players(), 3);

    kick(&mut harness, 0, 2);
    assert_eq!(harness.clients[2].refusal(), Refusal::KickedByOwner);
    assert_eq!(harness.clients[0].players(), 2);
    harness.clients[2].join(&address, JoinRequest::Room(code));
    harness.play(2);
    assert_eq!(harness.clients[2].refusal(), Refusal::Barred);
    harness.clients[2].join(&address, JoinRequest::QUICK_MATCH);
    harness.play(2);
    assert_ne!(harness.clients[2].room_state().code, code);
}

#[test]
fn a_kick_takes_the_votes_of_over_half_the_room_so_one_side_alone_cannot() {
    let (mut harness, _) = lobby(SEATS, JoinRequest::QUICK_MATCH);
    assert_eq!(harness.clients[0].room_state().owner, None);
    let target = harness.clients[7].seat();
    for voter in [0, 1, 2, 3, 3, 7] {
        kick(&mut harness, voter, 7);
    }
    assert_eq!(harness.clients[7].room_state().kick_votes(target), [4, 5]);
    harness.clients[3].session.kick(None);
    kick(&mut harness, 4, 7);
    assert_eq!(harness.clients[7].room_state().kick_votes(target), [4, 5]);
    kick(&mut harness, 5, 7);
    assert_eq!(harness.clients[7].refusal(), Refusal::KickedByVote);
}

#[test]
fn one_of_two_cannot_vote_the_other_out_and_a_vote_outlasts_a_rejoin_but_not_a_minute() {
    let (mut harness, address) = lobby(2, JoinRequest::QUICK_MATCH);
    kick(&mut harness, 0, 1);
    harness.clients[1].join(&address, JoinRequest::QUICK_MATCH);
    harness.play(2);
    let votes = |it: &NetHarness| it.clients[0].room_state().kick_votes(it.clients[1].seat());
    assert_eq!(votes(&harness), [1, 2]);
    harness.play(58);
    assert_eq!(votes(&harness), [0, 2]);
}

#[test]
fn a_player_who_was_kicked_stays_out_under_the_next_host() {
    let mut harness = new_harness(conditions(20, 0.0));
    let address = harness.host_on_lan(None, RoomOptions::default());
    harness.join(&address, JoinRequest::QUICK_MATCH, IDLE);
    harness.join(&address, JoinRequest::QUICK_MATCH, IDLE);
    harness.within(3, |it| it.all(|client| client.players() == 3));
    kick(&mut harness, 0, 2);
    harness.clients[0].session.leave();
    harness.within(3, |it| it.clients[1].session.hosted_at().is_some());
    let address = HostAddress::Ip(SocketAddr::new(harness.clients[1].ip, DEFAULT_PORT));
    harness.clients[2].join(&address, JoinRequest::QUICK_MATCH);
    harness.play(2);
    assert_eq!(harness.clients[2].refusal(), Refusal::Barred);
    let new_host = &harness.clients[1];
    assert_eq!(new_host.room_state().owner, Some(new_host.seat()));
}

#[test]
fn a_vote_passes_once_enough_of_the_others_have_left() {
    let (mut harness, _) = lobby(4, JoinRequest::QUICK_MATCH);
    (0..2).for_each(|voter| kick(&mut harness, voter, 2));
    assert!(harness.clients[2].is_in_room());
    harness.clients.pop();
    harness.play(1);
    assert_eq!(harness.clients[2].refusal(), Refusal::KickedByVote);
}
