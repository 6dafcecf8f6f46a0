//! The campaign and the boardings as one story, the crew who are rescued in it, and the player's colours.

use serde_json::json;

use super::*;
use crate::app::save::testing::{note_win, save_of};
use crate::app::save::{ItemKind, Progress};
use crate::base::assets::{RepoStorage, Storage};
use crate::base::testing::FakeSdCard;
use crate::sim::combat::{PLAYER, Target};

fn card_after(scenes: impl Iterator<Item = Scene>) -> FakeSdCard {
    let mut progress = Progress::default();
    scenes.for_each(|scene| note_win(&mut progress, scene));
    FakeSdCard::with_files(&[("d/save-1a.bin", &save_of(&progress))])
}

/// Lays the player's boat by the scene's castaway until they are aboard.
fn rescue(game: &mut Game) {
    let session = &mut posing::sea_screen(game).unwrap().session;
    session.skip_cutscene();
    session.battle.subs[PLAYER].boat.position = session.castaways()[0].position + 3.0;
    wait(game, 130);
}

fn sink(game: &mut Game) {
    let battle = &mut posing::sea_screen(game).unwrap().session.battle;
    battle.damage(Target::Sub(PLAYER), 1000.0, None);
    wait(game, 200);
}

fn has_wick(game: &mut Game) -> bool {
    probe::profile_mut(game)
        .progress
        .has_bought(ItemKind::Crew, "wick")
}

#[test]
fn somebody_who_is_rescued_in_a_lost_mission_is_kept_can_sail_and_is_not_there_again() {
    let card = FakeSdCard::default();
    let mut game = start(&card, "--scene mission-11");
    rescue(&mut game);
    sink(&mut game);
    assert!(menu_text(&game).contains("Rescued: Keeper Wick, who joins your crew"));
    let mut game = start(&card, "");
    press(&mut game, "X [Rescues]");
    assert!(menu_text(&game).contains("1 of 8 rescued"));
    let hired = press(&mut game, "B [Shipyard] R X [Keeper Wick] A");
    assert_eq!(hired["progress"]["outfit"]["crew"], json!(["wick"]));
    let game = start(&card, "--scene mission-11");
    assert!(!game.sea_screen().unwrap().session.castaways()[0].has_shelter());
}

#[test]
fn a_rescue_and_its_pay_are_kept_by_one_who_pauses_leaves_or_restarts() {
    for presses in [
        "START",
        "START [Leave] [Leave]",
        "START [Restart] [Restart]",
    ] {
        let card = FakeSdCard::default();
        let mut game = start(&card, "--scene mission-11");
        rescue(&mut game);
        press(&mut game, presses);
        let saved = super::autosave::saved_progress(&card);
        assert!(saved.has_bought(ItemKind::Crew, "wick"), "{presses}");
        assert_eq!(saved.salvage, 50, "{presses}");
    }
}

#[test]
fn a_rescue_is_not_paid_for_again_at_the_result() {
    let card = FakeSdCard::default();
    let mut game = start(&card, "--scene mission-11");
    rescue(&mut game);
    sink(&mut game);
    let earned = game.sea_screen().unwrap().session.result().unwrap().salvage;
    assert_eq!(super::autosave::saved_progress(&card).salvage, earned);
}

#[test]
fn a_players_copy_of_a_mission_has_its_castaway_and_hands_out_no_crew() {
    let mission = RepoStorage.read_romfs("missions/mission-11.toml").unwrap();
    let card = FakeSdCard::with_files(&[("d/missions/mission-11.toml", &mission)]);
    let mut game = start(&card, "--scene missions/mission-11");
    rescue(&mut game);
    sink(&mut game);
    assert!(menu_text(&game).contains("Rescued: Keeper Wick"));
    assert!(!has_wick(&mut game));
}

#[test]
fn the_autopilot_wins_a_players_mission_that_is_to_rescue_two_castaways() {
    let mission = "name = Lifeboat\nmap = reef\nstart = [122, 280, -8]\n\
        castaway = [{ name = Bob, at = [122, 240, -8] }, { name = Sue, at = [108, 210, -10], in = bell }]\n\
        stage = [{ task = Rescue, until.rescued = 2 }]";
    let card = FakeSdCard::with_files(&[("d/missions/lifeboat.toml", mission.as_bytes())]);
    let mut game = start(&card, "--scene missions/lifeboat --autopilot");
    game.mute();
    while probe::screen(&game) != "results" {
        assert!(game.tick < 5000);
        game.mark_catch_up_tick();
        step(&mut game, &[]);
    }
    assert!(menu_text(&game).contains("Rescued: Bob, Sue"));
}

#[test]
fn the_missing_can_not_be_hired_and_both_lists_say_where_they_are() {
    let mut game = start(&card_after(Scene::story().take(2)), "");
    let refused = press(&mut game, "[Shipyard] R X [Mrs Frank] A");
    assert_eq!(refused["progress"]["outfit"]["crew"], json!([]));
    assert!(menu_text(&game).contains("Missing in mission 2"));
    press(&mut game, "B [Campaign] [The Serpent]");
    assert!(menu_text(&game).contains("STILL MISSING: Mrs Frank"));
}

#[test]
fn the_title_and_the_campaigns_list_carry_on_through_the_boardings() {
    for (won, name, scene) in [
        (12, "The Walrus", "salvage-1"),
        (14, "The Angler", "salvage-3"),
    ] {
        let mut game = start(&card_after(Scene::story().take(won)), "");
        let title = menu_text(&game);
        assert!(title.contains(&format!("Next: {name}")) && title.contains(&format!("{won} / 15")));
        assert_eq!(press(&mut game, "A A")["scene"], scene);
    }
}

#[test]
fn the_salvager_is_open_from_the_start_and_only_a_veteran_hears_of_sorrel_there() {
    for (won, hears) in [(11, false), (12, true)] {
        let mut game = start(&card_after(Scene::story().take(won)), "");
        assert_eq!(press(&mut game, "[Salvager] A")["scene"], "salvage-1");
        let lines = probe::heist_mut(&mut game).lines().unwrap();
        assert_eq!(lines.iter().any(|it| it.text.contains("Sorrel")), hears);
    }
}

#[test]
fn the_ending_tells_what_became_of_everybody_and_closes_with_the_credits() {
    let mut game = start(&card_after(Scene::story()), "");
    assert_eq!(press(&mut game, "A Y")["screen"], "ending");
    let mut told = String::new();
    while report(&game)["screen"] == "ending" {
        told += &menu_text(&game);
        press(&mut game, "A");
    }
    for words in ["Sorrel", "Quill", "Maud", "Pip", "Licence", "THE END"] {
        assert!(told.contains(words), "{words}");
    }
}

#[test]
fn sweep_the_last_mission_leads_through_three_boardings_to_the_ending() {
    let card = card_after(Scene::story().take(11));
    let mut game = start(
        &card,
        "--scene mission-12 --autopilot --set difficulty=1 --ticks 900000",
    );
    game.mute();
    for next in ["salvage-1", "salvage-2", "salvage-3", "ending"] {
        while probe::screen(&game) != "results" {
            assert!(game.tick < 300_000, "{next} never came");
            game.mark_catch_up_tick();
            step(&mut game, &[]);
        }
        wait(&mut game, 45);
        let after = press(&mut game, "A");
        assert!(after["scene"] == next || after["screen"] == next, "{next}");
    }
}

#[test]
fn colours_are_tried_on_kept_worn_at_sea_and_given_back() {
    let card = FakeSdCard::default();
    let worn = |card| {
        let game = start(card, "--scene reef");
        game.sea_screen().unwrap().params.loadout.paint.clone()
    };
    let shown = |game: &Game| {
        game.flow
            .menus
            .as_ref()
            .unwrap()
            .previewed_loadout()
            .unwrap()
            .paint
            .clone()
    };
    let mut game = start(&card, "");
    assert_eq!(
        press(&mut game, "[Shipyard] L A RIGHT")["screen"],
        "colours"
    );
    assert_eq!([shown(&game), worn(&card)], ["works/10", "works"]);
    press(&mut game, "A [Fins] DOWN A B");
    assert_eq!([shown(&game), worn(&card)], ["works/1<", "works/1<"]);
    assert_eq!(
        press(&mut game, "B")["progress"]["outfit"]["paint"],
        "works"
    );
    assert_eq!(game.sea_screen().unwrap().params.loadout.paint, "works/1<");
    press(&mut game, "[Shipyard] L A X");
    assert_eq!(worn(&card), "works");
}

#[test]
fn a_castaway_and_whoever_speaks_only_in_the_ending_have_their_portraits() {
    let game = start(&FakeSdCard::default(), "--scene mission-9");
    let painted = game.services.ui.portraits.names();
    assert!(
        painted.contains(&"Tally") && painted.contains(&"Sorrel"),
        "{painted:?}"
    );
}
