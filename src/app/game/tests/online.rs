//! The pages of online play as players use them, with their games on a simulated network.

use std::net::{Ipv4Addr, SocketAddr};
use std::task::Poll;

use serde_json::json;

use super::*;
use crate::app::save::testing::save_with;
use crate::app::screens::testing::LOBBY_MORSE_KEY;
use crate::app::ui::morse_panel::Edit;
use crate::base::maths::TICKS_PER_SECOND as SECOND;
use crate::base::testing::FakeSdCard;
use crate::chat::Audience;
use crate::net::SessionStatus;
use crate::net::transport::{Link, WirelessHost};
use crate::sim::match_rules::MatchMode;
use crate::sim::sea::MapId;

#[test]
fn an_address_that_is_typed_by_touch_is_called_remembered_and_forgotten() {
    let mut rig = OnlineRig::new();
    let card = FakeSdCard::default();
    let who = rig.add_player(&card, "");
    rig.press(who, "[Multiplayer] [Server] [Add an address]");
    // A colon too many is refused and erased.
    rig.press(who, "[1] [0] [.] [0] [.] [0] [.] [1] [:] [Done]");
    assert!(rig.shows(who, "That is no address."));
    rig.press(who, "B [Done]");
    assert_eq!(rig.status(who), SessionStatus::Browsing);
    assert_eq!(
        card.bytes("d/servers.txt").unwrap(),
        b"version 1\n10.0.0.1\n"
    );

    let who = rig.add_player(&card, "");
    rig.press(who, "[Multiplayer] [Server] A");
    assert_eq!(rig.screen(who), "multiplayer");
    rig.press(who, "A");
    assert_eq!(rig.screen(who), "lobby");
    rig.press(who, "B A B");
    assert_eq!(
        (rig.page(who), rig.status(who)),
        (Page::Servers, SessionStatus::Surveying)
    );
    rig.press(who, "RIGHT A");
    assert_eq!(card.bytes("d/servers.txt").unwrap(), b"version 1\n");
}

#[test]
fn a_full_list_of_servers_has_pages_and_takes_no_more_until_one_is_forgotten() {
    let list: String = (1..=16)
        .map(|number| format!("sea-{number}.example\n"))
        .collect();
    let mut rig = OnlineRig::new();
    let who = rig.add_player(
        &FakeSdCard::with_files(&[("d/servers.txt", list.as_bytes())]),
        "",
    );
    rig.press(who, "[Multiplayer] [Server] UP A L");
    assert!(rig.shows(who, "16 are the most") && rig.shows(who, "sea-16.example"));
    // A first touch only shows what the key would do.
    rig.press(who, "[Forget#4]");
    assert!(rig.shows(who, "Take sea-16.example off the list."));
    rig.press(who, "[Forget#4] [R] [sea-1.example]");
    assert!(rig.shows(who, "No address was found for sea-1.example."));
    rig.press(who, "B UP A");
    assert!(rig.games[who].is_typing());
}

#[test]
fn a_name_is_kept_unless_the_filter_would_hide_it() {
    let mut rig = OnlineRig::new();
    let card = FakeSdCard::default();
    let who = rig.add_player(&card, "");
    rig.press(who, "[Multiplayer] [Your name] B B B B B B B B B");
    rig.enter(who, "Sh1thead");
    assert!(rig.shows(who, "Others would see that as ********."));
    rig.press(who, "[Clear]");
    rig.enter(who, "Nemo the 2nd");
    assert_eq!(rig.page(who), Page::Multiplayer);
    rig.wait(SECOND);
    assert_eq!(saved_name(&mut rig, &card), "Nemo the 2nd");
}

#[test]
fn a_name_is_asked_for_before_the_first_online_game_and_even_captain_will_do() {
    let mut rig = OnlineRig::new();
    let card = FakeSdCard::default();
    let who = rig.add_newcomer(&card, "");
    rig.press(who, "[Multiplayer] [Done]");
    assert!(rig.shows(who, "Type something first."));
    rig.press(who, "[Cancel]");
    assert_eq!(rig.page(who), Page::Title);
    rig.press(who, "[Multiplayer]");
    rig.enter(who, "CAPTAIN");
    assert_eq!(rig.page(who), Page::Multiplayer);
    rig.press(who, "B");
    assert_eq!(rig.page(who), Page::Title);
    rig.wait(SECOND);

    let script = FakeSdCard::with_files(&[("in.txt", b"")]);
    for (card, options) in [
        (&card, ""),
        (&script, "--set name=Ada"),
        (&script, "--input in.txt"),
        (&script, "--record out.txt"),
        (&script, "--ticks 9999"),
        (&script, "--autopilot"),
    ] {
        let who = rig.add_newcomer(card, options);
        rig.press(who, "[Multiplayer]");
        assert_eq!(rig.page(who), Page::Multiplayer, "{options}");
    }
}

#[test]
fn a_player_who_joins_from_the_command_line_sends_nothing_until_they_have_a_name() {
    let mut rig = OnlineRig::new();
    let options = format!("--join {SERVER}");
    let [ada, shy] = [(); 2].map(|()| rig.add_newcomer(&FakeSdCard::default(), &options));
    rig.press(shy, "START");
    assert!(rig.games.iter().all(|it| report(it)["net"].is_null()));
    rig.enter(ada, "Ada");
    rig.until(|rig| rig.screen(ada) == "lobby");
    let names = Vec::from_iter(rig.roster(ada).present().map(|(_, it)| it.name));
    assert!(names.iter().map(|name| name.as_str()).eq(["Ada"]));
    assert_eq!(rig.page(shy), Page::Title);
}

/// Adds a player who has opened the keyboard for their name, and cleared it.
fn renaming(rig: &mut OnlineRig, card: &FakeSdCard) -> usize {
    let who = rig.add_player(card, "");
    rig.press(who, "[Multiplayer] [Your name] [Clear]");
    who
}

fn saved_name(rig: &mut OnlineRig, card: &FakeSdCard) -> String {
    rig.wait(SECOND);
    let who = rig.add_newcomer(card, "");
    rig.games[who].settings().shown_name().to_string()
}

#[test]
fn a_name_with_accents_is_typed_with_the_stylus_the_buttons_or_a_real_keyboard() {
    let mut rig = OnlineRig::new();
    let card = FakeSdCard::default();
    let who = renaming(&mut rig, &card);
    rig.press(who, "[J] [abc] [L: ä é ñ] [ö] [L: a e n] [r] [g] [Done]");
    assert_eq!(saved_name(&mut rig, &card), "Jörg");

    let who = renaming(&mut rig, &card);
    rig.press(who, "L UP UP UP A UP A UP LEFT LEFT A");
    assert_eq!(saved_name(&mut rig, &card), "ÊÂ");

    let who = renaming(&mut rig, &card);
    rig.enter(who, "Zoe\u{308} d’Åsæøœe\u{301}");
    assert_eq!(saved_name(&mut rig, &card), "Zoë d'Åsæøœé");
}

#[test]
fn a_typed_letter_that_a_name_cannot_hold_is_named_until_it_is_erased() {
    let mut rig = OnlineRig::new();
    let card = FakeSdCard::default();
    let who = renaming(&mut rig, &card);
    rig.enter(who, "Miłosz");
    assert!(rig.games[who].is_typing());
    rig.press(who, "B B B");
    assert!(rig.shows(who, "A name can have no `ł` (U+0142)."));
    rig.press(who, "B");
    assert!(!rig.shows(who, "U+0142"));
    step(&mut rig.games[who], &[EventKind::Type('é'); 11]);
    assert!(rig.shows(who, "There is room for 12 characters."));
    rig.press(who, "A");
    assert_eq!(saved_name(&mut rig, &card), "Miéééééééééé");
}

#[test]
fn names_with_accents_cross_the_network_whole_and_are_told_apart_whatever_their_case() {
    let mut rig = OnlineRig::new();
    let names = [
        "Jörg",
        "JÖRG",
        "Jorg",
        "aéééééééééé",
        "AÉÉÉÉÉÉÉÉÉÉ",
        "ÞþŒœŠšŽžŸÿßÆ",
    ];
    let last = names.map(|name| rig.add_member(name))[names.len() - 1];
    for name in [
        "Jörg",
        "JÖRG 2",
        "Jorg",
        "aéééééééééé",
        "AÉÉÉÉÉÉÉÉÉ 2",
        "ÞþŒœŠšŽžŸÿßÆ",
    ] {
        let mut captains = rig.roster(last).present();
        assert!(captains.any(|(_, it)| it.name.as_str() == name), "{name}");
        assert!(rig.shows(last, name), "{name}");
    }
}

#[test]
fn a_private_room_is_reached_by_its_code_and_a_wrong_code_leads_back() {
    let mut rig = OnlineRig::new();
    let [host, guest] = [(); 2].map(|()| rig.add_player(&card_with_server(), ""));
    for who in [host, guest] {
        rig.press(who, "[Multiplayer] [Server] A");
    }
    rig.press(host, "[New private room]");
    let code = rig.roster(host).code;
    assert!(
        rig.shows(host, &crate::net::code_in_groups(&code)) && rig.roster(host).options.is_private
    );
    rig.wait(2 * SECOND);
    assert!(rig.shows(guest, "No public room is open."));
    rig.press(guest, "[Join by code]");
    rig.enter(guest, "aeiou");
    assert!(rig.shows(guest, "There is no room with that code."));
    rig.press(guest, "B");
    rig.press(guest, "[Join by code]");
    rig.enter(guest, &code.to_ascii_lowercase());
    assert_eq!(rig.roster(guest).code, code);
    assert!(rig.shows(host, "CAPTAIN 2"));
}

#[test]
fn a_host_that_does_not_answer_gets_a_message_and_another_try() {
    let mut rig = OnlineRig::new();
    rig.network.cut_off(SERVER.parse().unwrap(), true);
    let who = rig.add_player(&FakeSdCard::default(), &format!("--join {SERVER}"));
    rig.press(who, "A");
    assert_eq!(rig.status(who), SessionStatus::Connecting);
    rig.until(|rig| rig.shows(who, "Nobody answered."));
    rig.network.cut_off(SERVER.parse().unwrap(), false);
    rig.press(who, "A");
    assert_eq!(rig.screen(who), "lobby");

    rig.network.cut_off(SERVER.parse().unwrap(), true);
    rig.until(|rig| rig.shows(who, "RECONNECTING"));
    rig.press(who, "B");
    assert_eq!(
        (rig.page(who), rig.status(who)),
        (Page::Multiplayer, SessionStatus::Offline)
    );
}

/// A console whose wireless switch is off.
struct SwitchedOff;

const OFF: &str = "Wireless is switched off.";

impl Network for SwitchedOff {
    fn udp(&mut self, _: SocketAddr) -> Result<(Box<dyn Link>, SocketAddr), String> {
        Err(OFF.into())
    }

    fn resolve(&mut self, _: &str, _: u16) -> Poll<Result<SocketAddr, String>> {
        Poll::Ready(Err(OFF.into()))
    }

    fn neighbours(&mut self) -> Vec<Ipv4Addr> {
        Vec::new()
    }

    fn scan_wireless(&mut self) -> Poll<Result<Vec<(WirelessHost, Vec<u8>)>, String>> {
        Poll::Ready(Err(OFF.into()))
    }

    fn has_wireless(&self) -> bool {
        true
    }

    fn entropy(&mut self) -> [u8; 32] {
        [1; 32]
    }

    fn worker(&mut self) -> std::sync::Arc<dyn crate::net::transport::Worker> {
        unreachable!("there is no link for an endpoint")
    }
}

#[test]
fn wireless_that_is_off_or_missing_says_so_and_leads_back() {
    let mut rig = OnlineRig::new();
    let console = rig.add_player_on(Box::new(SwitchedOff), &FakeSdCard::default(), "");
    rig.press(console, "[Multiplayer]");
    for way in ["[Local wireless]", "[LAN]"] {
        rig.press(console, way);
        assert!(rig.shows(console, OFF));
        let idle = allocation_counter::measure(|| rig.games[console].tick(&[]).unwrap());
        assert_eq!(idle.count_total, 0);
        rig.press(console, "B");
        assert_eq!(rig.page(console), Page::Multiplayer);
    }
    let sockets = Box::new(crate::app::platform::Sockets::loopback_only());
    let desktop = rig.add_player_on(sockets, &FakeSdCard::default(), "");
    rig.press(desktop, "[Multiplayer] [Local wireless]");
    assert!(rig.shows(desktop, "Needs a 3DS"));
}

#[test]
fn a_room_is_hosted_and_found_over_local_wireless_and_on_a_lan() {
    for way in ["[Local wireless]", "[LAN]"] {
        let mut rig = OnlineRig::new();
        rig.network.cut_off(SERVER.parse().unwrap(), true);
        let [host, guest] = ["Ada", "Ben"]
            .map(|name| rig.add_player(&FakeSdCard::default(), &format!("--set name={name}")));
        rig.press(host, &format!("[Multiplayer] {way} A"));
        rig.press(guest, &format!("[Multiplayer] {way}"));
        rig.until(|rig| rig.shows(guest, "Ada"));
        rig.press(guest, "DOWN A");
        rig.until(|rig| rig.shows(host, "Ben") && rig.screen(guest) == "lobby");
        assert_eq!(rig.shows(host, "10.0.0.2:47311"), way == "[LAN]");
        rig.press(guest, "B A");
        assert_eq!(rig.status(guest), SessionStatus::Browsing);
        rig.until(|rig| !rig.shows(host, "Ben"));
    }
}

#[test]
fn morse_in_the_lobby_reaches_the_other_side_until_it_is_muted() {
    let mut rig = OnlineRig::new();
    let [ada, ben] = ["Ada", "Ben"].map(|name| rig.add_member(name));
    let chat = |rig: &mut OnlineRig| report(&rig.games[ben])["chat"].clone();
    rig.press(ada, "Y");
    assert!(!rig.games[ada].is_in_menu());
    // While the panel is open, the page under it takes nothing.
    rig.press(ada, "A B UP");
    assert!(
        rig.page(ada) == Page::Online && !rig.games[ada].services.comms.session.choice().is_ready
    );
    assert_eq!(chat(&mut rig), json!(["E"]));
    rig.tap(ada, LOBBY_MORSE_KEY);
    rig.tap(ada, Edit::Send.shape());
    assert_eq!(chat(&mut rig), json!(["E", "E"]));

    rig.press(ben, "[Captains] [Ada]");
    assert!(rig.shows(ben, "Ada MUTED"));
    rig.press(ada, "Y");
    rig.press(ada, "UP");
    assert_eq!(chat(&mut rig), json!([]));
}

#[test]
fn a_key_that_is_down_in_the_lobby_when_the_window_is_left_sends_nothing() {
    let mut rig = OnlineRig::new();
    let [ada, ben] = ["Ada", "Ben"].map(|name| rig.add_member(name));
    step(&mut rig.games[ada], &[EventKind::Press(Buttons::Y)]);
    rig.wait(5);
    step(
        &mut rig.games[ada],
        &[EventKind::Suspend, EventKind::Release(Buttons::Y)],
    );
    rig.wait(6 * SECOND);
    assert_eq!(rig.screen(ada), "lobby");
    assert_eq!(report(&rig.games[ben])["chat"], json!([]));
}

#[test]
fn what_is_chosen_in_the_lobby_is_played_and_then_played_again() {
    let mut rig = OnlineRig::new();
    let card = FakeSdCard::with_files(&[("d/save-1a.bin", &save_with(5000))]);
    let ada = rig.add_player(&card, "--set name=Ada");
    rig.press(ada, "[Shipyard] [Sprat] A A B");
    rig.until(|rig| rig.screen(ada) == "title");
    rig.press(ada, "[Multiplayer] [Server] A");
    rig.enter(ada, SERVER);
    rig.press(ada, "A");
    assert!(rig.shows(ada, "Sprat"));
    let ben = rig.add_member("Ben");
    // Of her two boats the other, the second map, the second mode, and Ben's side.
    rig.press(
        ada,
        "UP RIGHT RIGHT UP RIGHT RIGHT UP RIGHT RIGHT RIGHT [Change side]",
    );
    assert!(rig.shows(ben, "Serpent Gorge: 1") && rig.shows(ben, "Timed match: 1"));
    assert!(rig.roster(ben).seats[..4].iter().all(Option::is_none));
    rig.press(ada, "[READY]");
    rig.press(ben, "A");
    assert!(rig.shows(ben, "DIVING IN"));
    rig.until(|rig| rig.screen(ada) == "voyage");
    let setup = rig.roster(ada).setup.unwrap();
    let [seat, bens] = [ada, ben].map(|who| rig.games[who].flow.loader.seat.unwrap().1);
    assert_ne!(
        seat.team(),
        bens.team(),
        "a quick match evens out its sides"
    );
    assert_eq!(
        (setup.map, setup.mode, setup.loadouts[seat].boat),
        (MapId::BUILT_IN[1], MatchMode::Timed, 0)
    );
    assert_eq!(rig.games[ada].services.comms.key.audience, Audience::Team);
    rig.press(ada, "START");
    assert!(rig.shows(ada, "THE MATCH GOES ON") && !rig.shows(ada, "Restart"));

    rig.until(|rig| [ada, ben].map(|who| rig.screen(who)) == ["results"; 2]);
    rig.press(ada, "A");
    assert!(rig.shows(ada, "DRAW") && rig.shows(ada, "Ben") && rig.shows(ada, "DRIFT (bot)"));
    let results = menu_text(&rig.games[ada]);
    let rows = ["(you)", "(bot)"].map(|note| results.matches(note).count());
    assert_eq!(rows, [1, 6], "all eight boats are listed: {results}");
    rig.wait(SECOND);
    assert!(rig.shows(ben, "0 of 2 for a rematch"));
    rig.press(ada, "A");
    assert_eq!(rig.screen(ada), "lobby");
    assert!(rig.shows(ben, "Next match in"));
    rig.press(ben, "A");
    rig.until(|rig| rig.screen(ben) == "voyage");
    assert_eq!(rig.roster(ben).setup.unwrap().round, setup.round.next());

    // One leaves from the pause, and the other from the results.
    rig.press(ben, "START [Leave] [Leave]");
    rig.until(|rig| rig.screen(ada) == "results");
    rig.wait(SECOND);
    rig.press(ada, "LEFT A A");
    for who in [ada, ben] {
        assert_eq!(
            (rig.page(who), rig.games[who].flow.loader.scene),
            (Page::Multiplayer, Scene::Title)
        );
    }
    assert_eq!(rig.server.players(), 0);
}

#[test]
fn a_match_is_on_the_card_before_its_kill_cam_and_counts_once() {
    let mut rig = OnlineRig::new();
    let card = FakeSdCard::default();
    let who = rig.add_player(&card, &format!("--join {SERVER} --scene battle-reef"));
    let played = || {
        let found = crate::app::save::SaveSlots::open(&card, "d".as_ref());
        found.progress.record(Scene::Battle("reef")).played
    };
    rig.until(|rig| rig.screen(who) == "lobby");
    let session = &mut rig.games[who].services.comms.session;
    session.choose(crate::net::LobbyChoice {
        is_ready: true,
        ..session.choice()
    });
    rig.until(|rig| rig.roster(who).results.is_some());
    assert_eq!((played(), rig.screen(who).as_str()), (1, "voyage"));
    let before = report(&rig.games[who]);
    assert_eq!(before["outcome"], "playing");
    rig.until(|rig| rig.screen(who) == "results");
    assert_eq!(played(), 1);
    assert_eq!(report(&rig.games[who])["progress"], before["progress"]);
}
