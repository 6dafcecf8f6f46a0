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
use crate::sim::patrol::{PatrolState, Phase, Role};

fn patrol(game: &Game) -> Value {
    report(game)["patrol"].clone()
}

fn latest(card: &FakeSdCard) -> PatrolState {
    saved_progress(card).patrols.latest().unwrap().clone()
}

/// The seeds of the unfinished patrols, the latest first.
fn saved_seeds(card: &FakeSdCard) -> Vec<u32> {
    Vec::from_iter(saved_progress(card).patrols.unfinished().map(|it| it.seed))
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
    let patrol = PatrolFixture::load().at(role, difficulty, phase);
    progress.patrols.replace(patrol.state().clone());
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
    assert_eq!(latest(&card).phase, Phase::AtSea);
    hurt(&mut game, 63.0);
    press(&mut game, "START");
    assert!(!menu_text(&game).contains("Restart"));
    assert_eq!(latest(&card).hull_percent, 50);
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
fn a_new_patrol_is_kept_beside_the_others_and_has_a_seed_of_its_own() {
    let card = card_at(Role::Ordinary, 1, Phase::Refitting);
    let mut game = start(&card, "run --scene patrol --seed 0");
    game.close();
    assert_eq!(saved_seeds(&card), [1]);
    press(&mut game, "B [New patrol] A");
    assert_eq!(saved_seeds(&card), [2, 1]);
    press(
        &mut start(&card, "run --scene patrol --seed 1 --set difficulty=3"),
        "A",
    );
    assert_eq!(saved_seeds(&card), [1, 2, 1]);
    let mut game = start(&card, "--scene title");
    let typed = press(&mut game, "[Patrol] [Easy] [From a seed] [1] [Done]");
    assert_eq!(typed["patrol"]["phase"], "refitting");
}

#[test]
fn with_a_full_list_the_player_chooses_a_patrol_to_continue_or_is_asked_before_one_is_deleted() {
    let mut progress = Progress::default();
    for seed in 1..=6 {
        (progress.patrols).replace(PatrolState::new(seed, 1, Default::default()));
    }
    let card = FakeSdCard::with_files(&[("d/save-1a.bin", &save_of(&progress))]);
    let mut game = start(&card, "--scene title");
    press(&mut game, "[Patrol] [New patrol] R X [Stay]");
    assert_eq!(saved_seeds(&card).len(), 6);
    press(&mut game, "X [Delete]");
    assert_eq!(saved_seeds(&card), [6, 5, 4, 3, 2]);
    assert_eq!(press(&mut game, "DOWN A")["patrol"]["seed"], 5);
}

#[test]
fn a_second_game_takes_up_a_patrol_where_the_first_has_left_it() {
    let card = card_at(Role::Ordinary, 1, Phase::Refitting);
    let [mut first, mut second] = [(); 2].map(|()| start(&card, "--scene patrol"));
    wait(&mut first, 60);
    wait(&mut second, 60);
    press(&mut first, "A");
    wait(&mut first, 60);
    press(&mut first, "A");
    let further = latest(&card);
    assert_eq!(further.route.len(), 2);
    let after = press(&mut second, "A");
    assert!(after["notices"].to_string().contains("has played on"));
    assert_eq!(after["patrol"]["route"], patrol(&first)["route"]);
    assert_eq!(latest(&card), further);
}

#[test]
fn a_patrol_that_one_game_has_ended_is_not_brought_back_or_recorded_again_by_another() {
    let mut state = latest(&card_at(Role::Captain, 3, Phase::AtSea));
    state.tows_used = 1;
    let mut progress = Progress::default();
    progress.patrols.replace(state);
    let card = FakeSdCard::with_files(&[("d/save-1a.bin", &save_of(&progress))]);
    let [mut first, mut second, mut third] = [(); 3].map(|()| start(&card, "--scene patrol"));
    press(&mut first, "A");
    press(&mut second, "A");
    hurt(&mut first, 1000.0);
    hurt(&mut second, 1000.0);
    wait(&mut first, 2);
    wait(&mut second, 2);
    let after = press(&mut third, "A");
    assert!(
        after["notices"]
            .to_string()
            .contains("has ended this patrol")
    );
    assert_eq!(after["patrol"]["route"], json!([]));
    assert_eq!(saved_progress(&card).record(Scene::PATROL).played, 1);
    assert_eq!(
        saved_progress(&card)
            .record(Scene::Patrol(crate::sim::mission::PatrolPart::Leg))
            .played,
        2
    );
    assert!(saved_seeds(&card).is_empty());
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
    assert_eq!(latest(&card).refits, [refit.id.to_string()]);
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
    let state = latest(&card);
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
        (
            progress.record(Scene::PATROL).played,
            progress.patrols.latest()
        ),
        (1, None)
    );
    wait(&mut game, 120);
    let again = press(&mut game, "[Same seed]");
    assert_eq!(
        [&again["patrol"]["seed"], &again["patrol"]["route"]],
        [&json!(1), &json!([])]
    );
    press(&mut game, "A");
    assert_eq!(saved_seeds(&card), [1]);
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
    assert!(
        progress.logbook.feats().contains(Feat::ThereAndBack)
            && progress.patrols.latest().is_none()
    );
}
