//! Saving the replay of an online match, and watching a full room.

use serde_json::json;

use crate::app::game::Game;
use crate::app::game::testing::*;
use crate::app::input::EventKind;
use crate::app::screens::Page;
use crate::base::maths::TICKS_PER_SECOND as SECOND;
use crate::base::testing::FakeSdCard;
use crate::net::SessionStatus;
use crate::sim::match_rules::{SEATS, Seat};
use crate::sim::replay::Replay;

const LOST: &str = "The replay has not all come, and will be lost.";

fn saved(card: &FakeSdCard) -> Vec<Replay> {
    let files = card.files.borrow();
    let replays = files
        .iter()
        .filter(|(path, _)| path.starts_with("d/replays"));
    replays
        .map(|(_, bytes)| Replay::from_bytes(bytes).unwrap())
        .collect()
}

#[test]
fn a_player_saves_a_match_from_its_results_even_if_the_card_is_full_at_first() {
    let rig = &mut OnlineRig::new();
    // Long enough for the replay to come in several pieces, so that its progress is shown.
    rig.restart_server(|config| config.rules.match_ticks = Some(12 * SECOND));
    let card = FakeSdCard::default();
    let ada = rig.add_member("Ada");
    let bob = rig.add_player(&card, &format!("--join {SERVER} --set name=Bob"));
    rig.until(|rig| rig.screen(bob) == "lobby");
    rig.press(ada, "[READY]");
    rig.press(bob, "[READY]");
    rig.until(|rig| rig.screen(bob) == "results");
    rig.wait(2 * SECOND);

    card.steps_left.set(Some(0));
    press(&mut rig.games[bob], "[Save replay]");
    rig.until(|rig| rig.shows(bob, "Saving"));
    rig.until(|rig| rig.shows(bob, "Save replay"));
    let notices = report(&rig.games[bob])["notices"].clone();
    assert_eq!(
        notices,
        json!(["The replay could not be saved (replays: the card is full)."])
    );
    card.steps_left.set(None);
    rig.press(bob, "[Save replay]");
    assert!(rig.shows(bob, "Saved"));
    let [replay] = &saved(&card)[..] else {
        panic!("{:?}", card.files.borrow().keys());
    };
    let seat = replay.info.owner().unwrap();
    assert_eq!(rig.roster(bob).name(seat).as_str(), "Bob");
    let results = rig.roster(bob).results.unwrap();
    let result = replay.info.result(&replay.ending.unwrap());
    assert_eq!(result, results.scoreboard.seen_by(seat.team()));
}

#[test]
fn a_latecomer_watches_a_full_room_saves_its_match_and_takes_the_seat_that_comes_free() {
    let rig = &mut OnlineRig::new();
    rig.restart_server(|config| config.rules.match_ticks = Some(6 * SECOND));
    for index in 0..SEATS {
        rig.add_member(&format!("P{index}"));
    }
    let card = card_with_server();
    let late = rig.add_player(&card, "");
    rig.press(late, "[Multiplayer] [Server]");
    rig.press(late, "A");
    rig.until(|rig| rig.shows(late, "8/8"));
    rig.press(late, "[P0]");
    rig.until(|rig| rig.status(late) == SessionStatus::Watching);
    rig.wait(SECOND);
    assert!(rig.shows(late, "between matches") && rig.shows(late, "next in line"));
    assert!(rig.shows(0, "1 watching"));

    (0..SEATS).for_each(|who| rig.press(who, "[READY]"));
    rig.until(|rig| rig.shows(late, "You will see it in"));

    rig.until(|rig| rig.screen(late) == "replay");
    press(&mut rig.games[late], "B [Save replay] [Leave]");
    assert!(rig.shows(late, LOST));
    rig.press(late, "[Stay] [Resume]");
    let watched = report(&rig.games[late]);
    assert_eq!(
        watched["replay"]["captain"],
        rig.roster(0).name(Seat::FIRST).as_str()
    );
    assert_eq!(watched["replay"]["file"], json!(null));
    rig.until(|rig| rig.shows(late, "between matches") && rig.shows(late, "Saved"));
    rig.games.remove(0);
    let late = late - 1;
    rig.until(|rig| rig.screen(late) == "lobby");
    assert_eq!(saved(&card)[0].info.owner(), None);
    assert_eq!(report(&rig.games[late])["progress"]["salvage"], 0);
}

/// A rig whose one player has the results of a match before them.
fn after_a_match(card: &FakeSdCard) -> OnlineRig {
    let mut rig = OnlineRig::new();
    rig.restart_server(|config| config.rules.match_ticks = Some(4 * SECOND));
    rig.add_player(card, &format!("--join {SERVER}"));
    rig.until(|rig| rig.screen(0) == "lobby");
    rig.press(0, "[READY]");
    rig.until(|rig| rig.screen(0) == "results");
    rig.wait(SECOND);
    rig
}

#[test]
fn leaving_or_quitting_asks_first_until_the_replay_has_come() {
    let card = FakeSdCard::default();
    let mut rig = after_a_match(&card);
    press(&mut rig.games[0], "[Save replay] [Leave]");
    assert!(rig.shows(0, LOST) && rig.shows(0, "Nobody else is in the room."));
    press(&mut rig.games[0], "[Stay]");
    step(&mut rig.games[0], &[EventKind::Quit]);
    assert!(!rig.games[0].is_over() && rig.shows(0, "Quit the game?") && rig.shows(0, LOST));
    rig.until(|rig| rig.shows(0, "The replay is saved."));
    rig.press(0, "[Stay]");
    assert_eq!((rig.page(0), saved(&card).len()), (Page::Scores, 1));
    step(&mut rig.games[0], &[EventKind::Quit]);
    assert!(rig.games[0].is_over());
}

#[test]
fn a_replay_that_comes_in_mid_match_is_written_at_a_menu_or_when_play_ends() {
    let endings: [fn(&mut OnlineRig); 4] = [
        |rig| rig.press(0, "START"),
        |rig| rig.games[0].services.comms.session.leave(),
        |rig| rig.games[0].flow.has_ended = true,
        |rig| rig.games[0].close(),
    ];
    for end in endings {
        let card = FakeSdCard::default();
        let mut rig = after_a_match(&card);
        rig.press(0, "[Rematch]");
        rig.until(|rig| rig.games[0].is_loading());
        // Asked for at the last moment, so short a replay is still on its way once the match is on.
        let Game { flow, services, .. } = &mut rig.games[0];
        flow.replay_saver.save(&mut flow.loader, services);
        step(&mut rig.games[0], &[]);
        assert!(rig.games[0].flow.replay_saver.is_fetching());
        rig.until(|rig| !rig.games[0].flow.replay_saver.is_fetching());
        rig.wait(10);
        assert_eq!((rig.screen(0).as_str(), saved(&card).len()), ("voyage", 0));
        end(&mut rig);
        rig.wait(2);
        assert_eq!(saved(&card).len(), 1);
    }
}
