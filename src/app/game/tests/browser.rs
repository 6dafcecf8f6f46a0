//! A page among other games on a server, and the links that lead to their rooms.

use super::*;
use crate::base::maths::TICKS_PER_SECOND as SECOND;
use crate::base::testing::FakeSdCard;
use crate::net::transport::Identity;
use crate::net::websocket::testing::SimBrowser;
use crate::net::websocket::{CLOSE_BAD_PROXY, CLOSE_BUSY, WebSocketNetwork, WebSocketState};
use crate::net::{PageLink, RoomLink, SessionStatus, parse_listed_server};

const PAGE: &str = "http://game.example/play/?from=chat";
const URL: &str = "ws://10.0.0.1:47311/";

fn add_page(rig: &mut OnlineRig, card: &FakeSdCard, options: &str) -> (usize, SimBrowser) {
    let browser = SimBrowser::new(rig.network.add_machine());
    let network = WebSocketNetwork::new(Box::new(browser.clone()), PAGE.into());
    (rig.add_player_on(Box::new(network), card, options), browser)
}

fn link_of(rig: &OnlineRig, who: usize) -> Option<String> {
    rig.games[who].room_link()
}

#[test]
fn a_page_offers_only_servers_and_calls_none_until_the_player_opens_their_list() {
    let mut rig = OnlineRig::new();
    let (who, browser) = add_page(&mut rig, &card_with_server(), "");
    rig.press(who, "[Multiplayer] [LAN]");
    assert!(rig.shows(who, "A browser can't host a room"));
    assert!(browser.urls().is_empty());
    rig.press(who, "[Server]");
    rig.until(|rig| rig.shows(who, "0 here"));
    assert_eq!(browser.urls(), [URL]);
}

#[test]
fn a_consoles_link_leads_a_page_to_its_room_and_they_finish_a_match() {
    let mut rig = OnlineRig::new();
    let page = format!("http://game.example/play/#server={SERVER}");
    rig.restart_server(|config| config.page = PageLink::from(&page).ok());
    let console = rig.add_player(&card_with_server(), "");
    rig.press(console, "[Multiplayer] [Server] A");
    rig.press(console, "[New private room]");
    rig.press(console, "[Invite]");
    let link = format!("{page}&room={}", rig.roster(console).code);
    assert!(rig.shows(console, &link[..40]) && rig.shows(console, "1 here"));
    assert!(rig.shows(console, "The link is the server's own"));
    assert_eq!(report(&rig.games[console])["net"]["link"], link);

    let RoomLink { server, room } = RoomLink::parse(&link).unwrap().unwrap();
    let options = format!("--join {server} --room {} --autopilot", room.unwrap());
    let (guest, _) = add_page(&mut rig, &card_with_server(), &options);
    rig.until(|rig| rig.shows(console, "2 here"));
    assert_eq!(link_of(&rig, guest), Some(link));
    rig.press(console, "B [READY]");
    rig.until(|rig| [console, guest].map(|who| rig.screen(who)) == ["results"; 2]);
    let [one, other] = [console, guest].map(|who| report(&rig.games[who])["hash"].take());
    assert_eq!(one, other);
}

#[test]
fn a_link_to_a_server_that_the_player_does_not_know_calls_nobody_until_they_agree() {
    let mut rig = OnlineRig::new();
    let card = FakeSdCard::default();
    let options = format!("--join {SERVER} --room den");
    for agrees in [false, true] {
        let (who, browser) = add_page(&mut rig, &card, &options);
        rig.wait(SECOND);
        assert!(rig.shows(who, "Join this server?") && rig.shows(who, SERVER));
        rig.press(who, if agrees { "[Join]" } else { "[Stay]" });
        assert_eq!(browser.urls().len(), usize::from(agrees));
        if agrees {
            rig.until(|rig| rig.status(who) == SessionStatus::InRoom);
            assert_eq!(&rig.roster(who).code, "DEN");
            rig.press(who, "B [Leave]");
        }
        assert!(rig.shows(who, "Local wireless"));
    }
    // The server's key is kept now, so a reload goes straight back.
    let (who, _) = add_page(&mut rig, &card, &options);
    rig.until(|rig| rig.status(who) == SessionStatus::InRoom);
}

#[test]
fn a_game_shows_no_link_unless_its_server_names_a_web_page_and_a_page_links_only_to_itself() {
    for page in [
        None,
        Some("javascript:alert(1)"),
        Some("https://a.example/\n"),
    ] {
        let mut rig = OnlineRig::new();
        let page = page.map(|it| PageLink::from(&format!("{it}x")).unwrap());
        rig.restart_server(|config| config.page = page);
        let who = rig.add_member("Ada");
        assert!(link_of(&rig, who).is_none() && !rig.shows(who, "Invite"));
    }
    let mut rig = OnlineRig::new();
    rig.restart_server(|config| config.page = PageLink::from("https://other.example/").ok());
    let options = format!("--join {SERVER} --room den --lounge");
    let (who, _) = add_page(&mut rig, &card_with_server(), &options);
    rig.until(|rig| rig.shows(who, "Invite"));
    let link = format!("http://game.example/play/#server={SERVER}&room=DEN");
    assert_eq!(link_of(&rig, who), Some(link));
}

#[test]
fn a_socket_that_fails_says_why_at_once_and_one_that_is_slow_to_open_is_waited_for() {
    let mut rig = OnlineRig::new();
    let (who, browser) = add_page(&mut rig, &card_with_server(), "");
    browser.set_new_sockets(WebSocketState::Failed);
    rig.press(who, "[Multiplayer] [Server]");
    rig.until(|rig| rig.shows(who, "Not found"));
    rig.press(who, "A");
    assert!(rig.shows(who, &format!("No WebSocket opened at {URL}.")));
    browser.set_new_sockets(WebSocketState::Opening);
    for (code, cause) in [
        (CLOSE_BUSY, "too many connections"),
        (CLOSE_BAD_PROXY, "proxy is set up wrongly"),
        (1006, "has closed"),
    ] {
        rig.press(who, "[Try again]");
        rig.wait(7 * SECOND);
        browser.set_last_socket(WebSocketState::Open);
        rig.until(|rig| rig.status(who) == SessionStatus::Browsing);
        browser.set_last_socket(WebSocketState::Closed(code));
        rig.wait(3);
        assert!(rig.shows(who, cause), "{:?}", rig.status(who));
    }
    rig.press(who, "[Try again]");
    rig.until(|rig| rig.shows(who, "No WebSocket opened"));
}

#[test]
fn a_page_whose_socket_closes_or_falls_silent_opens_another_and_keeps_its_seat() {
    let mut rig = OnlineRig::new();
    let (who, browser) = add_page(&mut rig, &card_with_server(), &format!("--join {SERVER}"));
    rig.until(|rig| rig.status(who) == SessionStatus::InRoom);
    let room = rig.roster(who).id;
    browser.set_last_socket(WebSocketState::Closed(1006));
    rig.wait(1);
    assert_eq!(rig.status(who), SessionStatus::Reconnecting);
    rig.until(|rig| rig.status(who) == SessionStatus::InRoom);
    assert_eq!(browser.urls(), [URL; 2]);

    browser.silence_last_socket();
    rig.until(|rig| rig.status(who) == SessionStatus::Reconnecting);
    rig.until(|rig| rig.status(who) == SessionStatus::InRoom);
    assert_eq!(
        (rig.roster(who).id, rig.roster(who).present().count()),
        (room, 1)
    );
}

#[test]
fn a_key_that_was_kept_under_a_servers_name_is_expected_at_its_url_too() {
    let mut rig = OnlineRig::new();
    let key = Identity::from_secret([1; 32]).fingerprint();
    let line = format!("{SERVER} {key} kept");
    let card = FakeSdCard::with_files(&[
        ("d/server-keys.txt", line.as_bytes()),
        ("d/servers.txt", SERVER.as_bytes()),
    ]);
    let (who, _) = add_page(&mut rig, &card, "");
    rig.press(who, "[Multiplayer] [Server] [Add an address]");
    rig.enter(who, &URL.to_uppercase());
    rig.until(|rig| rig.shows(who, "A CHANGED KEY"));
    assert_eq!(
        card.bytes("d/servers.txt").unwrap(),
        format!("{URL}\n").as_bytes()
    );
}

#[test]
fn a_server_on_the_internet_cannot_aim_a_page_at_its_own_network() {
    let mut rig = OnlineRig::new();
    let listed = [
        "ws://localhost:631",
        "192.168.0.1:80",
        "router",
        "ws://south.example/A",
    ];
    rig.add_server_at("203.0.113.1", |config| {
        config.other_servers = listed.map(|it| parse_listed_server(it).unwrap()).into();
    });
    let card = FakeSdCard::with_files(&[("d/servers.txt", b"203.0.113.1")]);
    let (who, browser) = add_page(&mut rig, &card, "");
    rig.press(who, "[Multiplayer] [Server] A");
    let before = browser.urls().len();
    rig.press(who, "[Other servers]");
    assert_eq!(browser.urls()[before..], ["ws://south.example/A"]);
}

#[test]
fn a_console_reads_a_pages_list_of_servers_and_says_which_it_cannot_call() {
    let mut rig = OnlineRig::new();
    let card = FakeSdCard::with_files(&[("d/servers.txt", b"wss://sea.example/A")]);
    let who = rig.add_player(&card, "");
    rig.press(who, "[Multiplayer] [Server]");
    assert!(rig.shows(who, "Only a browser can call that address."));
    rig.press(who, "[Add an address]");
    rig.enter(who, URL);
    assert!(rig.shows(who, "That address is for a browser."));
}
