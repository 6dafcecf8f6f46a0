//! Tests that ranks even out a public room's teams, and leave chosen sides alone.

use super::*;

/// Players take the sides in turn as they come, so these put both veterans on one.
const RANKS: [u8; 4] = [30, 1, 28, 2];

fn claim_ranks(harness: &mut NetHarness) {
    for (client, rank) in harness.clients.iter_mut().zip(RANKS) {
        client.session.claim_rank(rank.try_into().unwrap());
    }
    harness.play(1);
}

/// Whether the veterans play on one side, in a room that was opened with `request`.
fn are_veterans_together(request: JoinRequest, changes_sides: bool) -> bool {
    let mut harness = new_harness(conditions(20, 0.0));
    let address = harness.serve(rules(60)).unwrap();
    let mut request = request;
    for _ in RANKS {
        harness.join(&address, request, IDLE);
        harness.within(2, |it| it.all(TestClient::is_in_room));
        request = JoinRequest::Room(harness.clients[0].room_state().code);
    }
    claim_ranks(&mut harness);
    if changes_sides {
        harness.clients[1].session.change_team();
    }
    (harness.clients.iter_mut()).for_each(|it| it.session.choose(READY));
    harness.within(8, |it| it.all(TestClient::is_playing));
    for (client, rank) in harness.clients.iter().zip(RANKS) {
        let player = client.room_state().seats[client.seat()].unwrap();
        assert_eq!(player.key, client.identity.fingerprint());
        assert_eq!(Ok(player.choice.rank), rank.try_into());
    }
    harness.clients[0].seat().team() == harness.clients[2].seat().team()
}

#[test]
fn sweep_a_quick_match_parts_its_veterans_and_a_room_whose_sides_were_chosen_does_not() {
    let public = JoinRequest::New(RoomOptions::default());
    assert!(!are_veterans_together(JoinRequest::QUICK_MATCH, true));
    assert!(!are_veterans_together(public, false));
    assert!(are_veterans_together(public, true));
    assert!(are_veterans_together(
        JoinRequest::New(RoomOptions::PRIVATE),
        false
    ));
}

#[test]
fn ranks_outlive_the_host() {
    let mut harness = new_harness(conditions(10, 0.0));
    harness.match_with_a_host(3, NetworkKind::LAN);
    claim_ranks(&mut harness);
    harness.play(2);
    harness.clients[0].session.leave();
    harness.clients[0].is_frozen = true;
    let is_back = |it: &TestClient| it.players() == 2 && it.room_state().migrations == 1;
    harness.within(5, |it| it.clients[1..].iter().all(is_back));
    for client in &harness.clients[1..] {
        let players = client.room_state().present();
        let mut ranks = Vec::from_iter(players.map(|(_, it)| it.choice.rank.index() + 1));
        ranks.sort();
        assert_eq!(ranks, [1, 28]);
    }
}
