//! Servers as players meet them: their lists, passwords, keys and restarts.

use serde_json::json;

use super::*;
use crate::base::maths::TICKS_PER_SECOND as SECOND;
use crate::base::testing::FakeSdCard;
use crate::net::transport::{Fingerprint, Identity};
use crate::net::{
    ServerConfig, SessionStatus, parse_listed_server, parse_password, parse_server_message,
    parse_server_name,
};

/// Adds a player who has called the first of their saved servers.
fn caller(rig: &mut OnlineRig, card: &FakeSdCard, options: &str) -> usize {
    let who = rig.add_player(card, options);
    rig.press(who, "[Multiplayer] [Server] A");
    who
}

fn named(name: &str, others: &[&str]) -> impl FnOnce(&mut ServerConfig) {
    move |config| {
        config.info.name = parse_server_name(name).unwrap();
        config.info.message = parse_server_message("Be kind, shithead.").unwrap();
        config.other_servers = Vec::from_iter(others.iter().flat_map(|it| parse_listed_server(it)));
    }
}

/// Restarts the rig's server with the key of a secret, and returns that key.
fn restart_with_key(rig: &mut OnlineRig, secret: u8, is_kept: bool) -> Fingerprint {
    let identity = Identity::from_secret([secret; 32]);
    let fingerprint = identity.fingerprint();
    rig.restart_server(|config| {
        config.identity = identity;
        config.is_key_kept = is_kept;
    });
    fingerprint
}

#[test]
fn each_saved_server_shows_its_name_players_and_ping_or_why_it_cannot() {
    let mut rig = OnlineRig::new();
    rig.restart_server(named("North Sea", &[]));
    rig.add_member("Ada");
    let list = format!("{SERVER}\n10.9.9.9\nnowhere.example");
    let card = FakeSdCard::with_files(&[("d/servers.txt", list.as_bytes())]);
    let who = rig.add_player(&card, "");
    rig.press(who, "[Multiplayer] [Server]");
    rig.until(|rig| rig.shows(who, "10.9.9.9 No answer"));
    let servers = report(&rig.games[who])["net"]["servers"].take();
    let ping_ms = &servers[0]["ping_ms"];
    assert!(rig.shows(who, &format!("North Sea {SERVER} 1 here {ping_ms} ms")));
    assert!(rig.shows(who, "nowhere.example Not found"));
    let silent = json!({"address": "10.9.9.9", "name": null, "players": null, "ping_ms": null});
    assert_eq!((&servers[0]["players"], &servers[1]), (&json!(1), &silent));
    rig.press(who, "B");
    assert_eq!(rig.status(who), SessionStatus::Offline);
}

#[test]
fn one_server_leads_to_those_that_it_names_but_not_into_the_players_own_network() {
    const NORTH: &str = "203.0.113.1";
    const SOUTH: &str = "203.0.113.2";
    let mut rig = OnlineRig::new();
    rig.add_server_at(NORTH, named("North Sea", &[SOUTH, SERVER]));
    rig.add_server_at(SOUTH, named("South Sea", &[]));
    let card = FakeSdCard::with_files(&[("d/servers.txt", NORTH.as_bytes())]);
    let who = caller(&mut rig, &card, "");
    assert!(rig.shows(who, "North Sea") && rig.shows(who, "Be kind, ********."));
    rig.press(who, "[Other servers]");
    rig.until(|rig| rig.shows(who, "South Sea"));
    rig.press(who, &format!("[Keep#2] [{SERVER}]"));
    assert!(rig.shows(who, "That is no public address."));
    rig.press(who, "[Keep] [South Sea]");
    rig.press(who, "[Quick match]");
    let net = report(&rig.games[who])["net"].take();
    assert_eq!(net["server"]["name"], "South Sea");
    assert_eq!(rig.screen(who), "lobby");
    let saved = format!("{NORTH}\n{SOUTH}\n");
    assert_eq!(card.bytes("d/servers.txt").unwrap(), saved.as_bytes());
    rig.press(who, "B A B");
    assert!(rig.shows(who, "Kept"));
}

#[test]
fn a_password_is_asked_for_once_and_is_never_shown_saved_reported_or_recorded() {
    let mut rig = OnlineRig::new();
    rig.restart_server(|config| config.password = parse_password("qz qz*").ok());
    let owner = rig.add_player(&FakeSdCard::default(), &format!("--join {SERVER}"));
    rig.until(|rig| rig.games[owner].is_typing());
    rig.enter(owner, "qz qz*");
    assert_eq!(rig.screen(owner), "lobby");

    let card = card_with_server();
    let who = caller(&mut rig, &card, "--record out.txt");
    rig.enter(who, "qz");
    assert!(rig.shows(who, "That is not this server's password."));
    rig.press(who, "START");
    rig.press(who, "[Type it]");
    let touches = |rig: &OnlineRig| {
        rig.games[who]
            .recording()
            .unwrap()
            .matches(" touch")
            .count()
    };
    let touches_before = touches(&rig);
    rig.press(who, "[q] [z] [Space] [q] [z] [*]");
    assert!(!rig.shows(who, "qz"));
    rig.press(who, "[Done]");
    assert_eq!(touches(&rig), touches_before);
    rig.until(|rig| rig.shows(who, "In the lobby"));
    rig.press(who, "DOWN DOWN A");
    assert_eq!(rig.roster(who).present().count(), 2);

    let game = &rig.games[who];
    assert!(!game.recording().unwrap().contains("type"));
    let files = card.files.borrow();
    let files = files
        .values()
        .map(|bytes| String::from_utf8_lossy(bytes).into());
    let mut written = files.chain([report(game).to_string()]);
    assert!(written.all(|text: String| !text.contains("qz")));
}

#[test]
fn a_changed_key_is_sent_nothing_until_the_player_trusts_it() {
    let mut rig = OnlineRig::new();
    let card = FakeSdCard::default();
    let join = format!("--join {SERVER}");
    let stored = || String::from_utf8(card.bytes("d/server-keys.txt").unwrap()).unwrap();
    let old = restart_with_key(&mut rig, 1, true);
    let who = rig.add_player(&card, &join);
    rig.until(|rig| rig.screen(who) == "lobby");
    assert_eq!(stored(), format!("version 1\n{SERVER}  {old}  kept\n"));

    // An impostor gains nothing by saying that its key is temporary.
    rig.games.clear();
    let new = restart_with_key(&mut rig, 2, false);
    let [wary, trusting] = [(); 2].map(|()| rig.add_player(&card, &join));
    rig.until(|rig| [wary, trusting].map(|who| rig.shows(who, "key has changed")) == [true; 2]);
    rig.press(wary, "A");
    assert_eq!(
        (rig.page(wary), rig.server.players()),
        (Page::Multiplayer, 0)
    );
    assert!(stored().contains(&old.to_string()));
    rig.press(trusting, "[Trust the new key]");
    assert_eq!(rig.screen(trusting), "lobby");
    assert_eq!(stored(), format!("version 1\n{SERVER}  {new}  temporary\n"));
}

#[test]
fn after_a_restart_friends_are_told_and_rejoin_one_room_whatever_became_of_the_key() {
    for is_kept in [true, false] {
        let mut rig = OnlineRig::new();
        restart_with_key(&mut rig, 1, is_kept);
        let [ada, ben] = ["Ada", "Ben"].map(|name| rig.add_member(name));
        let code = rig.roster(ada).code;
        restart_with_key(&mut rig, if is_kept { 1 } else { 2 }, is_kept);
        for who in [ada, ben] {
            rig.until(|rig| rig.shows(who, "The server has restarted"));
            rig.press(who, "[Rejoin]");
        }
        let room = rig.roster(ben);
        assert_eq!((room.code, room.present().count()), (code, 2));
        let notices = report(&rig.games[ben])["notices"].to_string();
        assert_eq!(notices.contains("has a new key"), !is_kept);

        rig.server.close();
        rig.wait(SECOND);
        assert!(rig.shows(ada, "The server is shutting down.") && rig.shows(ada, "Rejoin"));
    }
}

#[test]
fn a_player_gets_a_key_on_first_going_online_and_a_damaged_one_is_left_alone() {
    let mut rig = OnlineRig::new();
    let card = card_with_server();
    let key_of = |rig: &mut OnlineRig, card: &FakeSdCard| {
        let who = caller(rig, card, "");
        report(&rig.games[who])["net"]["key"].take()
    };
    let offline = rig.add_player(&card, "");
    rig.press(offline, "[Multiplayer] B");
    assert_eq!(card.bytes("d/identity.key"), None);
    assert_eq!(key_of(&mut rig, &card), key_of(&mut rig, &card));

    let damaged = card_with_server();
    damaged
        .write("d/identity.key".as_ref(), b"secret 12")
        .unwrap();
    assert_ne!(key_of(&mut rig, &damaged), key_of(&mut rig, &damaged));
    assert_eq!(damaged.bytes("d/identity.key").unwrap(), b"secret 12");
    let notices = report(rig.games.last().unwrap())["notices"].to_string();
    assert!(notices.contains("identity.key:1: ") && notices.contains("a temporary key"));
}

#[test]
fn find_passes_over_a_server_that_has_a_password() {
    let mut rig = OnlineRig::new();
    rig.restart_server(|config| config.password = parse_password("sesame").ok());
    let who = rig.add_player(&FakeSdCard::default(), "--find lan --ticks 9999");
    rig.until(|rig| !rig.games[who].services.comms.session.listings().is_empty());
    rig.wait(SECOND);
    assert_eq!(rig.status(who), SessionStatus::Browsing);
    rig.add_player(&FakeSdCard::default(), "--host lan --set name=Open");
    rig.until(|rig| rig.status(who) == SessionStatus::InRoom);
    assert_eq!(report(&rig.games[who])["net"]["owner"], "Open");
}

#[test]
fn only_a_malformed_key_is_advised_to_be_deleted() {
    let mut rig = OnlineRig::new();
    let too_large = vec![b'#'; 1 << 20];
    for (bytes, is_malformed) in [
        (&b"secret 12"[..], true),
        (b"", true),
        (b"version 2\nseed 12", false),
        (&too_large, false),
    ] {
        let card = card_with_server();
        (card.files.borrow_mut()).insert("d/identity.key".into(), bytes.into());
        let who = caller(&mut rig, &card, "");
        let notices = report(&rig.games[who])["notices"].to_string();
        assert!(notices.contains("a temporary key"), "{notices}");
        assert_eq!(notices.contains("Delete"), is_malformed, "{notices}");
    }
}
