//! What is on the card when the player quits, or the power goes, at each point of play.

use super::*;
use crate::app::save::Progress;
use crate::base::testing::FakeSdCard;
use crate::sim::heist::play::HeistPhase;

pub(super) fn saved_progress(card: &FakeSdCard) -> Progress {
    let options = Options::parse(["--data", "d"]).unwrap();
    Profile::open(card, &options).unwrap().progress
}

pub(super) fn play_until(game: &mut Game, is_done: impl Fn(&Game) -> bool) {
    for _ in 0..200_000 {
        if is_done(game) {
            return;
        }
        // The fish rest in such a tick, and in a heist they are most of its cost.
        game.mark_catch_up_tick();
        step(game, &[]);
    }
    panic!("it never came");
}

fn autopilot(card: &FakeSdCard, scene: &str) -> Game {
    let options = format!("--scene {scene} --autopilot --set difficulty=1");
    let mut game = start(card, &options);
    game.mute();
    game
}

fn phase(game: &Game) -> HeistPhase {
    game.flow.loader.heist_screen().unwrap().heist.phase()
}

#[test]
fn a_result_is_on_the_card_before_its_ending_and_counts_once() {
    for name in ["mission-1", "periscope-1", "battle-reef"] {
        let card = FakeSdCard::default();
        let scene = Scene::from_name(name).unwrap();
        let mut game = autopilot(&card, name);
        play_until(&mut game, |it| {
            it.sea_screen().unwrap().session.result().is_some()
        });
        let settled = saved_progress(&card);
        assert_eq!(settled.record(scene).played, 1, "{name}");
        assert!(settled.salvage > 0, "{name}");
        assert_eq!(report(&game)["outcome"], "playing", "{name}");
        play_until(&mut game, probe::has_menus);
        assert_eq!(report(&game)["screen"], "results", "{name}");
        assert_eq!(saved_progress(&card), settled, "{name}");
    }
}

#[test]
fn an_exercise_is_on_the_card_from_its_last_answer() {
    let card = FakeSdCard::default();
    let mut game = autopilot(&card, "morse-school");
    let passed =
        |game: &Game| saved_progress(&card).exercises_passed(&game.services.content.syllabus);
    play_until(&mut game, |it| {
        it.flow
            .lessons
            .screen
            .as_ref()
            .unwrap()
            .run
            .is_grade_final()
    });
    assert_eq!(report(&game)["screen"], "lesson");
    assert_eq!(passed(&game), 1);
    let settled = saved_progress(&card);
    play_until(&mut game, probe::has_menus);
    assert_eq!(saved_progress(&card), settled);
}

#[test]
fn quitting_asks_first_only_when_it_would_lose_play() {
    let card = FakeSdCard::default();
    let mut game = start(&card, "--scene reef");
    press(&mut game, "START SELECT");
    assert!(game.is_over());

    let mut game = autopilot(&card, "periscope-1");
    press(&mut game, "START SELECT");
    assert!(!game.is_over() && menu_text(&game).contains("Quit the game?"));
    assert_eq!(press(&mut game, "B B")["screen"], "voyage");
    play_until(&mut game, |it| {
        it.sea_screen().unwrap().session.result().is_some()
    });
    press(&mut game, "START SELECT");
    assert!(game.is_over());

    let mut game = start(&card, "--scene battle-reef");
    press(&mut game, "START SELECT A");
    assert!(game.is_over());
}

#[test]
fn a_heist_is_saved_at_each_floor_and_its_prize_before_the_ending() {
    let card = FakeSdCard::default();
    let scene = Scene::Salvage(1);
    let mut game = autopilot(&card, "salvage-1");
    play_until(&mut game, |it| {
        let floor_state = it.flow.loader.heist_screen().unwrap().heist.floor_state();
        floor_state.is_some_and(|it| it.is_night() && it.floor.plan.depth == 1)
    });
    let left = report(&game);
    assert_eq!(saved_progress(&card).saved_heists(scene).len(), 1);

    let copy = FakeSdCard::default();
    for name in ["d/save-1a.bin", "d/save-1b.bin"] {
        copy.write(name.as_ref(), &card.bytes(name).unwrap())
            .unwrap();
    }
    let mut later = start(&copy, "--seed 99 --set difficulty=3");
    press(&mut later, "[Salvager] A");
    assert!(
        menu_text(&later).contains("Continue: Floor 2, by night"),
        "{}",
        menu_text(&later)
    );
    let resumed = press(&mut later, "A");
    assert_eq!(
        [&resumed["hash"], &resumed["salvage"]],
        [&left["hash"], &left["salvage"]]
    );
    press(&mut later, "START SELECT");
    assert!(menu_text(&later).contains("You can continue"));
    copy.steps_left.set(Some(0));
    later.services.profile.save(&copy);
    press(&mut later, "B SELECT");
    assert!(menu_text(&later).contains("Nothing of this sortie is kept"));
    copy.steps_left.set(None);
    press(&mut later, "B [Restart] [Restart]");
    assert_eq!(phase(&later), HeistPhase::Opening);
    assert_eq!(
        saved_progress(&copy).saved_heists(scene),
        [],
        "a restart gives it up"
    );

    play_until(&mut game, |it| phase(it) == HeistPhase::Prize);
    let settled = saved_progress(&card);
    assert_eq!(
        (settled.record(scene).won, settled.saved_heists(scene)),
        (1, vec![])
    );
    assert_eq!(report(&game)["outcome"], "playing");
    play_until(&mut game, probe::has_menus);
    assert_eq!(saved_progress(&card), settled);
    let debrief = game.flow.loader.heist_screen().unwrap().debrief().unwrap();
    assert_eq!(debrief.salvage, settled.salvage);
}

#[test]
fn a_new_heist_leaves_a_saved_one_alone_until_the_player_deletes_it() {
    let card = FakeSdCard::default();
    let scene = Scene::ENDLESS;
    for seed in [1, 2] {
        let mut game = autopilot(&card, &format!("salvage-endless --seed {seed}"));
        play_until(&mut game, |it| phase(it) == HeistPhase::Night);
    }
    let seeds = || {
        Vec::from_iter(
            saved_progress(&card)
                .saved_heists(scene)
                .iter()
                .map(|it| it.seed),
        )
    };
    assert_eq!(seeds(), [2, 1]);
    let mut game = start(&card, "");
    press(&mut game, "[Salvager] DOWN DOWN DOWN A X B");
    assert_eq!(seeds(), [2, 1]);
    press(&mut game, "X A");
    assert_eq!(seeds(), [1]);
}

#[test]
fn closing_the_window_asks_once_in_play_and_not_at_all_in_the_menus() {
    for (scene, closes) in [
        ("title", 1),
        ("reef", 1),
        ("battle-reef", 2),
        ("salvage-1", 2),
    ] {
        let mut game = start(&FakeSdCard::default(), &format!("--scene {scene}"));
        for _ in 1..closes {
            step(&mut game, &[EventKind::Quit]);
            assert!(!game.is_over() && menu_text(&game).contains("Quit the game?"));
        }
        step(&mut game, &[EventKind::Quit]);
        assert!(game.is_over(), "{scene}");
    }
}
