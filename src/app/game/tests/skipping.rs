//! What skips a cutscene or leaves the results, and what does not.

use super::*;
use crate::app::screens::testing::HEIST_SKIP_BUTTON;
use crate::app::ui::FIRE_BUTTON;
use crate::base::testing::FakeSdCard;
use crate::sim::combat::PLAYER;
use crate::sim::heist::play::{HeistPhase, RoomMark};

/// The press and the release of FIRE, by button and by touch.
fn fire_controls() -> [[EventKind; 2]; 2] {
    [
        [EventKind::Press(Buttons::A), EventKind::Release(Buttons::A)],
        tap(FIRE_BUTTON),
    ]
}

fn is_watching(game: &Game) -> bool {
    game.flow.loader.state.skip_buttons().is_some()
}

fn shots(game: &Game) -> u32 {
    let own = &game.sea_screen().unwrap().session.battle.subs[PLAYER];
    own.combat_stats.shots
}

/// Presses five times a second, for a second and a half.
fn mash(game: &mut Game, [press, release]: [EventKind; 2]) {
    for _ in 0..8 {
        step(game, &[press]);
        wait(game, 4);
        step(game, &[release]);
        wait(game, 6);
    }
}

#[test]
fn the_press_that_skips_fires_nothing_and_the_next_one_fires() {
    for [press, release] in fire_controls() {
        let mut game = start(&FakeSdCard::default(), "--scene mission-1");
        step(&mut game, &[EventKind::Press(Buttons::X)]);
        assert!(is_watching(&game));
        step(&mut game, &[press]);
        wait(&mut game, 20);
        assert!(!is_watching(&game));
        assert_eq!(shots(&game), 0);
        assert_eq!(
            game.services.input.state.held,
            Buttons::X,
            "the throttle is still held"
        );
        step(&mut game, &[release]);
        step(&mut game, &[press]);
        wait(&mut game, 5);
        assert_eq!(shots(&game), 1);
    }
}

#[test]
fn a_player_who_is_still_firing_skips_neither_the_ending_nor_the_results() {
    for fire in fire_controls() {
        let mut game = start(&FakeSdCard::default(), "--scene mission-1 --autopilot");
        press(&mut game, "A");
        let has_ended = (0..60_000).any(|_| {
            step(&mut game, &[]);
            is_watching(&game)
        });
        assert!(has_ended);
        mash(&mut game, fire);
        assert!(is_watching(&game));
        wait(&mut game, 40);
        step(&mut game, &fire);
        assert_eq!(report(&game)["screen"], "results");
        mash(&mut game, fire);
        assert_eq!(report(&game)["screen"], "results");
        wait(&mut game, 40);
        assert_ne!(press(&mut game, "A")["screen"], "results");
    }
}

#[test]
fn aboard_a_skip_neither_creeps_nor_marks_a_room_and_a_late_press_skips_nothing() {
    let creep = [EventKind::Press(Buttons::B), EventKind::Release(Buttons::B)];
    for skip in [creep, tap(HEIST_SKIP_BUTTON)] {
        let mut game = start(&FakeSdCard::default(), "--scene salvage-1");
        let phase = |game: &Game| game.flow.loader.heist_screen().unwrap().heist.phase();
        step(&mut game, &skip[..1]);
        step(&mut game, &[]);
        assert_eq!(phase(&game), HeistPhase::Inspection);
        assert!(
            game.services.input.state.held.is_empty() && game.services.input.state.touch.is_none()
        );
        step(&mut game, &skip[1..]);
        let floor_state = game
            .flow
            .loader
            .heist_screen()
            .unwrap()
            .heist
            .floor_state()
            .unwrap();
        assert!(
            floor_state
                .marks
                .iter()
                .all(|&mark| mark == RoomMark::Blank)
        );

        // The first press only asks, since no room has been seen.
        for kind in [EventKind::Press, EventKind::Release, EventKind::Press] {
            step(&mut game, &[kind(Buttons::X)]);
        }
        wait(&mut game, 50);
        mash(&mut game, skip);
        assert_eq!(phase(&game), HeistPhase::Dusk);
        wait(&mut game, 40);
        step(&mut game, &skip);
        assert_eq!(phase(&game), HeistPhase::Night);
    }
}
