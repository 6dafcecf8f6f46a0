//! Tests that across the internet only those who agreed take part in a host migration.

use super::*;

/// A match of players who are each on the host's LAN or not, and have each agreed or not. The first
/// hosts it.
fn hosted_match(players: &[(bool, bool)]) -> NetHarness<'static> {
    let mut harness = new_harness(conditions(10, 0.0));
    let mut host = None;
    for (number, &(is_nearby, has_agreed)) in (1..).zip(players) {
        let ip = [[192, 0, 2, number], [10, 0, 0, number]][usize::from(is_nearby)];
        let machine = harness.network.add_machine_at(ip.into());
        let client = harness.add_on(machine, &format!("P{number}"), READY);
        client.session.set_player(PlayerSettings {
            agrees_to_migration: has_agreed,
            ..PlayerSettings::default()
        });
        match &host {
            None => (client.session).host(NetworkKind::LAN, None, RoomOptions::default()),
            Some(address) => client.join(address, JoinRequest::QUICK_MATCH),
        }
        host.get_or_insert(HostAddress::Ip(SocketAddr::new(client.ip, DEFAULT_PORT)));
        harness.within(2, |it| it.all(TestClient::is_in_room));
    }
    harness.within(8, |it| it.all(TestClient::is_playing));
    harness.play(2);
    harness
}

/// The backup host that the host tells each guest of, by its place among the players.
fn named_backup_hosts(harness: &NetHarness) -> Vec<Option<usize>> {
    let place = |seat| harness.clients.iter().position(|it| it.seat() == seat);
    let named = |guest: &TestClient| place(guest.room_state().backup_host?.0);
    harness.clients[1..].iter().map(named).collect()
}

#[test]
fn by_default_nobody_across_the_internet_is_named_sent_the_match_or_made_a_host() {
    let mut harness = hosted_match(&[(false, false); 3]);
    assert_eq!(harness.clients[0].room_state().backup_host, None);
    assert_eq!(named_backup_hosts(&harness), [None, None]);
    harness.clients[0].session.leave();
    harness.play(2);
    for guest in &harness.clients[1..] {
        assert_eq!(guest.failure(), "The connection to the host was lost.");
    }
}

#[test]
fn a_guest_who_agrees_is_not_sent_the_match_unless_the_host_agrees_too() {
    let harness = hosted_match(&[(false, false), (false, true)]);
    assert_eq!(harness.clients[0].room_state().backup_host, None);
}

#[test]
fn those_who_agreed_play_on_together_and_the_others_are_told_no_address() {
    let mut harness = hosted_match(&[(false, true), (false, false), (false, true), (false, true)]);
    assert_eq!(named_backup_hosts(&harness), [None, Some(2), Some(2)]);
    harness.clients[0].session.leave();
    harness.within(5, |it| {
        (it.clients[2..].iter()).all(|it| it.is_playing() && it.room_state().migrations == 1)
    });
    assert_eq!(
        harness.clients[1].failure(),
        "The connection to the host was lost."
    );
}

#[test]
fn a_guest_from_outside_is_not_told_of_a_backup_host_on_the_lan() {
    let harness = hosted_match(&[(true, false), (false, false), (true, false), (true, false)]);
    assert_eq!(named_backup_hosts(&harness), [None, Some(2), Some(2)]);
}

#[test]
fn a_host_with_no_backup_who_shuts_the_lid_comes_back_to_the_same_guests() {
    let mut harness = hosted_match(&[(false, false); 3]);
    for seconds in [3, 10] {
        harness.clients[0].is_frozen = true;
        harness.network.cut_off(harness.clients[0].ip, true);
        harness.play(seconds);
        harness.network.cut_off(harness.clients[0].ip, false);
        harness.clients[0].is_frozen = false;
        harness.clients[0].session.wake(seconds * SECOND);
        harness.play(5);
        assert!(harness.all(|it| it.is_playing() && it.players() == 3));
    }
}
