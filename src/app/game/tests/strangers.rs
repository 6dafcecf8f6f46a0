//! Play among strangers: private rooms, lounges, mutes, kicks, idling and consent to host.

use serde_json::json;

use super::*;
use crate::app::ui::{IVORY, paint_layer, text_style};
use crate::base::maths::TICKS_PER_SECOND as SECOND;
use crate::base::testing::FakeSdCard;
use crate::gpu::frame::STREAM_BYTES;
use crate::net::{SessionStatus, code_in_groups};
use crate::render::FrameBuilder;

/// Adds a player, and waits until they are in the server's open lounge.
fn lounger(rig: &mut OnlineRig, card: &FakeSdCard, name: &str) -> usize {
    let who = rig.add_player(card, &format!("--join {SERVER} --lounge --set name={name}"));
    rig.until(|rig| rig.screen(who) == "lounge");
    who
}

/// Keys an E, and returns how many messages the listener then has.
fn heard(rig: &mut OnlineRig, speaker: usize, listener: usize) -> usize {
    rig.press(speaker, "Y");
    rig.press(speaker, "UP");
    report(&rig.games[listener])["chat"]
        .as_array()
        .unwrap()
        .len()
}

/// Whether a frame of the game has these words in it, as a run of quads with their letters' texels.
fn draws(game: &mut Game, words: &str) -> bool {
    let [mut drawn, mut alone] = [(); 2].map(|()| vec![0; STREAM_BYTES / 4]);
    game.draw(&mut Frame::default(), &mut drawn);
    paint_layer(
        &mut FrameBuilder::new(&mut Frame::default(), &mut alone),
        &game.services.ui,
        |painter| painter.text(glam::Vec2::splat(20.0), text_style(IVORY), words),
    );
    // A vertex is three words: its position, its texel and its colour.
    let start = alone.iter().position(|&word| word != 0).unwrap();
    let alone = &alone[start..][..words.replace(' ', "").len() * 4 * 3];
    let has_texels = |run: &[u32]| (1..run.len()).step_by(3).all(|at| run[at] == alone[at]);
    drawn.windows(alone.len()).any(has_texels)
}

/// A rig with no server to be found.
fn nearby() -> OnlineRig {
    let rig = OnlineRig::new();
    rig.network.cut_off(SERVER.parse().unwrap(), true);
    rig
}

#[test]
fn a_private_room_nearby_is_listed_without_its_code_and_asks_for_it() {
    for way in ["[Local wireless]", "[LAN]"] {
        let mut rig = nearby();
        let [host, guest] = ["Ada", "Ben"]
            .map(|name| rig.add_player(&FakeSdCard::default(), &format!("--set name={name}")));
        rig.press(host, &format!("[Multiplayer] {way} [Private room]"));
        rig.press(guest, &format!("[Multiplayer] {way}"));
        rig.until(|rig| rig.shows(guest, "Ada"));
        let code = code_in_groups(&rig.roster(host).code);
        assert!(rig.shows(host, &code) && code.contains(' '));
        rig.press(guest, "DOWN");
        assert!(rig.shows(guest, "It is private"));
        rig.press(guest, "A");
        rig.until(|rig| rig.games[guest].is_typing());
        rig.enter(guest, "wrong");
        rig.until(|rig| rig.shows(guest, "There is no room with that code."));
        rig.press(guest, "A");
        rig.enter(guest, &code);
        rig.until(|rig| rig.shows(guest, "Ada's PRIVATE ROOM"));
        rig.press(guest, "B A");
        assert_eq!(rig.status(guest), SessionStatus::Browsing);
    }
}

#[test]
fn find_tries_its_code_on_each_room_and_without_one_takes_only_the_kind_that_it_wants() {
    let mut rig = nearby();
    for (name, options) in [
        ("One", "--room one"),
        ("Two", "--room two"),
        ("Calm", "--lounge"),
        ("Open", ""),
    ] {
        let options = format!("--host lan --set name={name} {options}");
        rig.add_player(&FakeSdCard::default(), &options);
    }
    for (options, owner) in [
        ("--room two", "Two"),
        ("--room one", "One"),
        ("--lounge", "Calm"),
        ("", "Open"),
    ] {
        let options = format!("--find lan --ticks 9999 {options}");
        let who = rig.add_player(&FakeSdCard::default(), &options);
        rig.until(|rig| rig.status(who) == SessionStatus::InRoom);
        assert_eq!(report(&rig.games[who])["net"]["owner"], owner);
        assert!(!rig.games[who].is_over());
    }
}

#[test]
fn a_lounge_has_no_bots_no_sides_and_no_match() {
    let mut rig = OnlineRig::new();
    let ada = lounger(&mut rig, &FakeSdCard::default(), "Ada");
    let ben = rig.add_player(&card_with_server(), "--set name=Ben --autopilot");
    rig.press(ben, "[Multiplayer] [Server] A");
    rig.press(ben, "[Morse lounge]");
    // The list under the page is renewed meanwhile.
    rig.wait(3 * SECOND);
    rig.press(ben, "[Open lounge]");
    assert_eq!(
        (heard(&mut rig, ada, ben), heard(&mut rig, ben, ada)),
        (1, 2)
    );
    rig.wait(10 * SECOND);
    assert_eq!(
        report(&rig.games[ben])["net"]["names"],
        json!(["Ada", "Ben"])
    );
    assert_eq!(rig.screen(ben), "lounge");
    // The simulated network allocates for each datagram that it carries.
    rig.network.cut_off("10.0.0.2".parse().unwrap(), true);
    rig.wait(SECOND / 4);
    let idle = allocation_counter::measure(|| wait(&mut rig.games[ada], SECOND / 2));
    assert_eq!(idle.count_total, 0);
    rig.press(ada, "A");
    assert!(rig.shows(ada, "IN THE LOUNGE Ben HEARD") && !rig.shows(ada, "bot"));
}

#[test]
fn a_mute_outlasts_the_run_follows_a_renamed_player_and_spares_a_namesake() {
    let mut rig = OnlineRig::new();
    let [own_card, pests_card] = [(); 2].map(|()| FakeSdCard::default());
    lounger(&mut rig, &pests_card, "Pest");
    let who = lounger(&mut rig, &own_card, "Ada");
    rig.press(who, "A");
    rig.press(who, "[Pest]");
    rig.games.clear();
    rig.wait(SECOND);

    let renamed = lounger(&mut rig, &pests_card, "Saint");
    let namesake = lounger(&mut rig, &FakeSdCard::default(), "Pest");
    let who = lounger(&mut rig, &own_card, "Ada");
    assert_eq!(heard(&mut rig, renamed, who), 0);
    assert_eq!(heard(&mut rig, namesake, who), 1);

    rig.press(who, "B A");
    rig.press(who, "X DOWN");
    assert!(rig.shows(who, "Pest") && rig.shows(who, "Muted under any name."));
    rig.press(who, "A");
    assert_eq!(own_card.bytes("d/mutes.txt").unwrap(), b"version 1\n");
}

#[test]
fn an_owner_kicks_at_once_but_only_after_confirming() {
    let mut rig = OnlineRig::new();
    let [owner, pest] = ["Ada", "Pest"].map(|name| {
        let options = format!("--join {SERVER} --room den --set name={name}");
        let who = rig.add_player(&FakeSdCard::default(), &options);
        rig.until(|rig| rig.screen(who) == "lobby");
        who
    });
    rig.press(pest, "[Captains]");
    assert!(rig.shows(pest, "Ada HEARD owner") && !rig.shows(pest, "Kick"));
    rig.press(owner, "[Captains] [Kick] [Stay] [Kick]");
    assert!(rig.shows(owner, "Kick Pest?") && rig.status(pest) == SessionStatus::InRoom);
    rig.press(owner, "A");
    assert_eq!(rig.page(owner), Page::Captains);
    assert!(rig.shows(pest, "has kicked you out") && !rig.shows(pest, "Try again"));
}

#[test]
fn a_vote_to_kick_is_shown_to_all_can_be_withdrawn_and_carries_in_a_match() {
    let mut rig = OnlineRig::new();
    rig.restart_server(|config| config.rules.match_ticks = None);
    let [ada, pest, ben] = ["Ada", "Pest", "Ben"].map(|name| rig.add_member(name));
    // Pest is alone on the other side, which is listed second.
    rig.press(ada, "[Captains] [Kick#2]");
    assert_eq!(
        [ada, pest, ben].map(|who| rig.shows(who, "kick 1/2")),
        [true; 3]
    );
    rig.press(ada, "[Undo] B");
    assert!(!rig.shows(ben, "kick 1/2"));

    for who in [ada, pest, ben] {
        rig.press(who, "[READY]");
    }
    rig.until(|rig| [ada, pest, ben].map(|who| rig.screen(who)) == ["voyage"; 3]);
    rig.wait(SECOND);
    assert!(!draws(&mut rig.games[pest], "Kick"));
    rig.press(ben, "START [Captains]");
    rig.press(ada, "START [Captains] RIGHT X");
    rig.until(|rig| rig.shows(ben, "kick 1/2"));
    assert!(draws(
        &mut rig.games[pest],
        "Kick Pest? 1 of 2. Vote: START, Captains"
    ));
    rig.press(ben, "[Kick#2]");
    rig.until(|rig| rig.shows(pest, "voted to kick you out"));
}

#[test]
fn a_player_whose_helm_a_bot_has_taken_is_told_so_until_they_take_it_back() {
    const TAKEN: &str = "A bot has the helm. Steer or fire to take it back.";
    let mut rig = OnlineRig::new();
    rig.restart_server(|config| config.rules.match_ticks = None);
    let who = rig.add_member("Ada");
    rig.press(who, "[READY]");
    rig.until(|rig| rig.screen(who) == "voyage");
    let seconds = (0..90).find(|_| {
        rig.wait(SECOND);
        draws(&mut rig.games[who], TAKEN)
    });
    assert!(seconds > Some(40), "{seconds:?}");
    rig.press(who, "A");
    assert!(!draws(&mut rig.games[who], TAKEN));
}

#[test]
fn an_idler_is_warned_then_moved_out_and_can_rejoin() {
    let mut rig = OnlineRig::new();
    rig.restart_server(|config| config.rules.match_ticks = None);
    let [keen, idler] = ["Ada", "Ben"].map(|name| rig.add_member(name));
    rig.press(keen, "[READY]");
    rig.until(|rig| rig.shows(idler, "You are idle."));
    assert!(rig.shows(keen, "Ben idle") && !rig.shows(keen, "You are idle."));
    rig.until(|rig| rig.shows(idler, "MOVED OUT"));
    rig.press(idler, "[Rejoin]");
    rig.until(|rig| rig.screen(idler) == "voyage");
}

#[test]
fn across_the_internet_a_room_is_handed_over_only_if_both_agree_and_the_host_is_told_which() {
    for agrees in [[false, true], [true, false], [true, true]] {
        let mut rig = nearby();
        let [host, guest] = [0, 1].map(|who| {
            let card = FakeSdCard::with_files(&[("d/servers.txt", b"203.0.113.1")]);
            let ip = format!("203.0.113.{}", who + 1).parse().unwrap();
            let machine = Box::new(rig.network.add_machine_at(ip));
            rig.add_player_on(machine, &card, ["--set name=Ada", "--set name=Ben"][who]);
            rig.press(
                who,
                if agrees[who] {
                    "[Multiplayer] X A B"
                } else {
                    "[Multiplayer]"
                },
            );
            who
        });
        rig.press(host, "[LAN] A");
        rig.press(guest, "[Server] A");
        rig.press(guest, "A");
        rig.press(host, "B");
        let is_agreed = agrees == [true; 2];
        assert_eq!(rig.shows(host, "Ben will take the room over."), is_agreed);
        assert_eq!(rig.shows(host, "The room will close"), !is_agreed);
        rig.press(host, "A");
        rig.until(|rig| rig.shows(guest, if is_agreed { "YOUR ROOM" } else { "NO CONTACT" }));
    }
}
