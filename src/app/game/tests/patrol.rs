//! A patrol through its pages, and what is on the card at each point of it.

use serde_json::{Value, json};

use super::autosave::{play_until, saved_progress};
use super::*;
use crate::app::career::Feat;
use crate::app::game::scene_loader::SceneState;
use crate::app::save::Progress;
use crate::app::save::testing::save_of;
use crate::base::testing::FakeSdCard;
use crate::sim::combat::Target;
use crate::sim::heist::play::testing::catch;
use crate::sim::patrol::testing::PatrolFixture;
use crate::sim::patrol::{Phase, Role};

fn patrol(game: &Game) -> Value {
    report(game)["patrol"].clone()
}

fn hurt(game: &mut Game, damage: f32) {
    let SceneState::Sea(screen) = &mut game.flow.loader.state else {
        panic!("it is not at sea");
    };
    screen.session.skip_cutscene();
    (screen.session.battle).damage(Target::Sub(PLAYER), damage, None);
    wait(game, 1);
}

/// A card with the patrol of seed 1, which has come to the first node of a role.
fn card_at(role: Role, difficulty: u8, phase: Phase) -> FakeSdCard {
    let mut progress = Progress::default();
    progress.patrol = Some(
        PatrolFixture::load()
            .at(role, difficulty, phase)
            .state()
            .clone(),
    );
    FakeSdCard::with_files(&[("d/save-1a.bin", &save_of(&progress))])
}

#[test]
fn a_patrol_starts_from_the_title_by_a_typed_seed_and_its_chart_loads_no_sea() {
    let card = FakeSdCard::default();
    let mut game = start(&card, "--scene title");
    let typed = press(&mut game, "[Patrol] [Hard] [From a seed] [4] [2] [Done]");
    assert_eq!([&typed["scene"], &typed["screen"]], ["patrol", "chart"]);
    assert!(menu_text(&game).contains("Seed 42") && game.sea_screen().is_none());
    let given = start(
        &FakeSdCard::default(),
        "--scene patrol --seed 42 --set difficulty=3",
    );
    assert_eq!(typed["patrol"], patrol(&given));
    assert_eq!(press(&mut game, "RIGHT A")["screen"], "chart");
    assert_eq!(press(&mut game, "LEFT A")["screen"], "voyage");
}

#[test]
fn leaving_a_leg_keeps_the_patrol_and_its_damage_and_only_that_leg_is_open() {
    let card = FakeSdCard::default();
    let mut game = start(&card, "--scene patrol");
    press(&mut game, "A");
    let chosen = patrol(&game)["route"].clone();
    // As after a loss of power.
    assert_eq!(saved_progress(&card).patrol.unwrap().phase, Phase::AtSea);
    hurt(&mut game, 63.0);
    press(&mut game, "START");
    assert!(!menu_text(&game).contains("Restart"));
    assert_eq!(saved_progress(&card).patrol.unwrap().hull_percent, 50);
    press(&mut game, "[Resume]");
    hurt(&mut game, 25.0);
    game.close();

    let mut game = start(&card, "--scene title");
    assert_eq!(
        press(&mut game, "[Patrol] [Continue]")["patrol"]["open"],
        chosen
    );
    press(&mut game, "A");
    let own = &game.sea_screen().unwrap().session.battle.subs[PLAYER];
    assert_eq!((own.health() * 100.0).round(), 30.0);
}

#[test]
fn a_new_patrol_takes_the_place_of_the_saved_one_only_once_it_sails() {
    let card = card_at(Role::Ordinary, 1, Phase::Refitting);
    let seed = || saved_progress(&card).patrol.unwrap().seed;
    let mut game = start(&card, "--scene patrol --seed 9");
    game.close();
    assert!(report(&game)["notices"].to_string().contains("of seed 1"));
    assert_eq!(seed(), 1);
    press(&mut game, "A");
    assert_eq!(seed(), 9);
}

#[test]
fn a_refit_is_chosen_by_touch_and_is_listed_with_the_boat() {
    let card = card_at(Role::Ordinary, 1, Phase::Refitting);
    let mut game = start(&card, "--scene patrol");
    let playing = game.flow.patrol.patrol.as_ref().unwrap();
    let refit = playing.outlook(playing.here().unwrap()).offers()[0].clone();
    let name = &*refit.name;
    // The first presses are ignored, in case they were meant for the results.
    assert_eq!(press(&mut game, "A")["patrol"]["phase"], "refitting");
    wait(&mut game, 60);
    press(&mut game, &format!("[Mend the hull] [{name}] [{name}] X"));
    assert!(menu_text(&game).contains(&*refit.blurb));
    assert_eq!(
        saved_progress(&card).patrol.unwrap().refits,
        [refit.id.to_string()]
    );
}

#[test]
fn a_capture_on_a_boarding_outlasts_a_loss_of_power_and_the_last_one_costs_hull() {
    let card = card_at(Role::Prize, 3, Phase::Alongside);
    for tries in [2, 1] {
        let mut game = start(&card, "--scene patrol");
        wait(&mut game, 60);
        press(&mut game, "A B");
        wait(&mut game, 2);
        let SceneState::Heist(screen) = &mut game.flow.loader.state else {
            panic!("it is not aboard");
        };
        assert_eq!(screen.heist.lives(), Some(tries));
        catch(&mut screen.heist);
        wait(&mut game, 1);
    }
    let progress = saved_progress(&card);
    let state = progress.patrol.unwrap();
    assert_eq!((state.phase, state.hull_percent), (Phase::Plotting, 75));
}

#[test]
fn being_sunk_with_no_tow_ends_the_patrol_and_records_it_once() {
    let card = card_at(Role::Captain, 3, Phase::AtSea);
    let mut game = start(&card, "--scene patrol");
    for (news, outcome) in [("Maud tows you", "playing"), ("no tow left", "lost")] {
        press(&mut game, "A");
        hurt(&mut game, 1000.0);
        play_until(&mut game, |it| it.flow.menus.is_some());
        assert!(menu_text(&game).contains(news));
        wait(&mut game, 120);
        assert_eq!(press(&mut game, "[Carry on]")["outcome"], outcome);
    }
    let progress = saved_progress(&card);
    assert_eq!(
        (progress.record(Scene::PATROL).played, progress.patrol),
        (1, None)
    );
    wait(&mut game, 120);
    let again = press(&mut game, "[Same seed]");
    assert_eq!(
        [&again["patrol"]["seed"], &again["patrol"]["route"]],
        [&json!(1), &json!([])]
    );
}

#[test]
fn sweep_the_autopilot_plays_a_whole_patrol_through_its_pages_and_is_paid_for_it() {
    let card = FakeSdCard::default();
    let mut game = start(&card, "run --scene patrol --autopilot --set difficulty=1");
    game.mute();
    play_until(&mut game, Game::is_over);
    let report = report(&game);
    assert_eq!([&report["outcome"], &report["screen"]], ["won", "chart"]);
    assert!(report["patrol"]["boardings_won"].as_u64() > Some(0));
    let progress = saved_progress(&card);
    assert_eq!(report["patrol"]["salvage"], progress.salvage);
    assert_eq!(report["score"], progress.record(Scene::PATROL).scores[0].0);
    assert!(progress.logbook.feats().contains(Feat::ThereAndBack) && progress.patrol.is_none());
}
