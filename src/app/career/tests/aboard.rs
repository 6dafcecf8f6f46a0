//! What the Salvager earns, in heists that are continued from a save.

use super::*;
use crate::sim::heist::play::testing::{clear_floor, raise_alarm};
use crate::sim::heist::play::{Checkpoint, Rating};

/// A game on a heist's first night, with some of a rating behind it already.
fn continued(scene: Scene, rating: Rating) -> (Game, FakeSdCard) {
    let mut progress = Progress::default();
    let checkpoint = Checkpoint {
        seed: 1,
        difficulty: 2,
        depth: 0,
        is_night: true,
        captures_here: 0,
        rating,
    };
    progress.keep_heist(scene, checkpoint);
    let card = card_with(&progress);
    let mut game = start(&card, "");
    game.mute();
    let to_the_boat = if scene == Scene::ENDLESS {
        "DOWN DOWN DOWN"
    } else {
        ""
    };
    let report = press(&mut game, &format!("[Salvager] {to_the_boat} A A"));
    assert_eq!(report["screen"], "aboard");
    (game, card)
}

#[test]
fn sweep_a_prize_pays_once_for_the_whole_heist_with_the_feats_that_its_rating_deserves() {
    for (caught, memory_ticks, feat) in [(0, 1, Feat::Ghost), (1, 0, Feat::TotalRecall)] {
        let rating = Rating {
            caught,
            memory_ticks,
            night_ticks: 600 * SECOND,
            ..Rating::default()
        };
        let (mut game, card) = continued(Scene::Salvage(1), rating);
        while probe::heist_mut(&mut game).result().is_none() {
            assert_eq!(on_card(&card), Logbook::default());
            clear_floor(probe::heist_mut(&mut game));
            wait(&mut game, 2);
        }
        let settled = on_card(&card);
        let rating = *probe::heist_mut(&mut game).rating();
        assert_eq!(Vec::from_iter(settled.feats().iter()), [feat]);
        assert_eq!(settled.total(Total::Floors), rating.floors);
        assert_eq!(
            settled.quickest_ticks(Quickest::Heist(1)),
            Some(rating.night_ticks)
        );
        let lines = &probe::profile_mut(&mut game).career.earnings.lines;
        assert!(
            lines.contains(&("Floors cleared", 50 * rating.floors)),
            "{lines:?}"
        );
        wait(&mut game, 10 * SECOND);
        game.close();
        assert_eq!(on_card(&card), settled);
    }
}

#[test]
fn sweep_the_fifth_endless_floor_is_a_feat_and_a_best_before_the_run_has_ended() {
    for (floors, earned) in [(3, &[][..]), (4, &[Feat::FullFathomFive])] {
        let rating = Rating {
            floors,
            ..Rating::default()
        };
        let (mut game, card) = continued(Scene::ENDLESS, rating);
        clear_floor(probe::heist_mut(&mut game));
        wait(&mut game, 2);
        let kept = on_card(&card);
        assert_eq!(Vec::from_iter(kept.feats().iter()), earned);
        assert_eq!(
            (kept.best(Best::EndlessFloors), kept.total(Total::Floors)),
            (Some(floors + 1), 0)
        );
    }
}

#[test]
fn sweep_a_guard_who_gives_up_a_chase_is_a_feat_and_one_who_is_left_at_the_hatch_is_not() {
    let (mut game, _) = continued(Scene::Salvage(1), Rating::default());
    raise_alarm(probe::heist_mut(&mut game));
    wait(&mut game, 1);
    clear_floor(probe::heist_mut(&mut game));
    wait(&mut game, 2);
    assert_eq!(feats(&mut game), []);

    raise_alarm(probe::heist_mut(&mut game));
    for _ in 0..60 {
        if feats(&mut game).is_empty() {
            wait(&mut game, SECOND);
        }
    }
    assert_eq!(feats(&mut game), [Feat::GaveThemTheSlip]);
    assert_eq!(probe::heist_mut(&mut game).rating().caught, 0);
}
