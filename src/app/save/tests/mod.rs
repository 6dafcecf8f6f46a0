//! Saves, on a card that fails.

mod versions;

use std::path::Path;

use super::envelope::{DecodedSave, VERSION, decode, encode};
use super::testing::{rich, save_with};
use super::*;
use crate::app::career::{Feat, Feats};
use crate::base::assets::{RepoStorage, Storage};
use crate::base::rank::Rank;
use crate::base::testing::FakeSdCard;
use crate::sim::combat::CombatStats;
use crate::sim::heist::play::{Checkpoint, Rating};
use crate::sim::loadout::Loadout;
use crate::sim::mission::{Debrief, Medal, Outcome, Scene, SceneParams};

fn start(card: &FakeSdCard) -> slots::LoadedSave {
    SaveSlots::open(card, Path::new(""))
}

fn finish(
    progress: &mut Progress,
    scene: Scene,
    difficulty: u8,
    medal: Option<Medal>,
    score: Option<u32>,
) -> Option<usize> {
    let params = SceneParams {
        online_seat: None,
        mode: Default::default(),
        scene,
        seed: 1,
        difficulty,
        loadout: Loadout::default(),
    };
    let outcome = if medal.is_some() {
        Outcome::Won
    } else {
        Outcome::Lost
    };
    progress.record_result(
        &params,
        &Debrief {
            outcome,
            reason: String::new(),
            ticks: 1,
            medal,
            goals_met: [false; 2],
            score,
            salvage: 500,
            combat_stats: CombatStats::default(),
        },
    )
}

#[test]
fn power_lost_at_any_byte_of_a_write_costs_at_most_that_write() {
    // Long and short saves follow each other, so that each is written over both.
    let history = [900_000, 800_000, 3, 4, 700_000].map(rich);
    for (keeps_tails, done) in [false, true]
        .into_iter()
        .flat_map(|tails| (0..history.len()).map(move |done| (tails, done)))
    {
        let length = encode(VERSION, 1, &history[done]).len();
        for written in 0..=length {
            let card = FakeSdCard {
                keeps_tails,
                ..FakeSdCard::default()
            };
            let mut slots = start(&card).slots.unwrap();
            history[..done]
                .iter()
                .for_each(|progress| slots.save(&card, &mut progress.clone()).unwrap());
            card.steps_left.set(Some(written));
            assert_eq!(
                slots.save(&card, &mut history[done].clone()).is_ok(),
                written == length
            );
            card.steps_left.set(None);

            let found = start(&card);
            let before = history[..done].last().cloned().unwrap_or_default();
            assert!(
                found.progress == history[done] || written < length && found.progress == before,
                "{written} bytes of save {done}"
            );
            found.slots.unwrap().save(&card, &mut rich(77)).unwrap();
            assert_eq!(start(&card).progress, rich(77));
        }
    }
}

#[test]
fn any_flipped_bit_falls_back_to_the_other_slot_and_says_so() {
    for bit in 0..save_with(2).len() * 8 {
        let mut latest = save_with(2);
        latest[bit / 8] ^= 1 << (bit % 8);
        let card =
            FakeSdCard::with_files(&[("save-1a.bin", &save_with(1)), ("save-1b.bin", &latest)]);
        let found = start(&card);
        assert_eq!(found.progress, rich(1));
        assert!(found.notice.unwrap().starts_with("save-1b.bin is damaged"));
        found.slots.unwrap().save(&card, &mut rich(3)).unwrap();
        assert_eq!(
            (card.bytes("save-1a.bin"), start(&card).notice),
            (Some(save_with(1)), None)
        );
    }
}

#[test]
fn two_damaged_slots_or_a_newer_save_are_kept_and_progress_goes_to_the_next_pair() {
    let newer = encode(VERSION + 1, 9, &rich(9));
    for (a, b, salvage, told) in [
        (&b"HALO"[..], &b""[..], 0, "is damaged"),
        (&save_with(5), &newer, 5, "newer version"),
    ] {
        let card = FakeSdCard::with_files(&[("save-1a.bin", a), ("save-1b.bin", b)]);
        let found = start(&card);
        let notice = found.notice.unwrap();
        assert!(
            notice.contains(told) && notice.contains("saved in save-2a.bin"),
            "{notice}"
        );
        assert_eq!(found.progress.salvage, salvage);
        let mut slots = found.slots.unwrap();
        (20..24).for_each(|salvage| slots.save(&card, &mut rich(salvage)).unwrap());
        assert_eq!(
            [
                card.bytes("save-1a.bin").unwrap(),
                card.bytes("save-1b.bin").unwrap()
            ],
            [a, b]
        );
        assert_eq!(start(&card).progress, rich(23));
        card.files
            .borrow_mut()
            .retain(|path, _| !path.to_string_lossy().contains("save-1"));
        assert_eq!(
            start(&card).progress,
            rich(23),
            "with the kept files moved away"
        );
    }
}

#[test]
fn a_card_that_stays_full_never_touches_the_last_good_save() {
    let card = FakeSdCard::with_files(&[("save-1a.bin", &save_with(1))]);
    let mut slots = start(&card).slots.unwrap();
    card.steps_left.set(Some(10));
    assert!((2..6).all(|salvage| slots.save(&card, &mut rich(salvage)).is_err()));
    assert_eq!(start(&card).progress, rich(1));
}

#[test]
fn a_thing_is_bought_once_and_only_with_enough_salvage() {
    let mut progress = rich(1000);
    let sales = [("pike", 1001), ("sprat", 400), ("sprat", 400)]
        .map(|(id, price)| progress.buy(ItemKind::Boats, id, price, Rank::FIRST));
    assert_eq!((sales, progress.salvage), ([false, true, false], 600));
    assert!(!progress.owns(ItemKind::Paints, "sprat", 1, Rank::FIRST));
}

#[test]
fn a_win_opens_the_next_mission_and_the_best_medal_and_scores_are_kept() {
    let mut progress = Progress::default();
    finish(&mut progress, Scene::Mission(1), 2, None, None);
    assert!(!progress.has_reached(Scene::Mission(2)));
    for medal in [Medal::Gold, Medal::Bronze] {
        finish(&mut progress, Scene::Mission(1), 2, Some(medal), None);
    }
    let record = progress.record(Scene::Mission(1));
    assert_eq!(
        [1, 2, 3].map(|difficulty| record.medal(difficulty)),
        [None, Some(Medal::Gold), None]
    );
    assert!(progress.has_reached(Scene::Mission(2)) && !progress.has_reached(Scene::Mission(3)));
    let places = [50, 70, 0, 60, 60, 90, 10, 80]
        .map(|score| finish(&mut progress, Scene::Periscope(1), 1, None, Some(score)));
    assert_eq!(
        places,
        [
            Some(0),
            Some(0),
            None,
            Some(1),
            Some(2),
            Some(0),
            None,
            Some(1)
        ]
    );
    assert_eq!(
        progress.record(Scene::Periscope(1)).scores.len(),
        HIGH_SCORES
    );
}

#[test]
fn two_games_on_one_folder_keep_each_others_wins_purchases_and_scores() {
    let card = FakeSdCard::with_files(&[("save-1a.bin", &save_with(1000))]);
    let mut games = [(); 2].map(|()| {
        let found = start(&card);
        (found.slots.unwrap(), found.progress)
    });
    for (turn, who) in [0, 1, 1, 0, 0, 0, 1].into_iter().enumerate() {
        let (slots, progress) = &mut games[who];
        let turn = turn as u8 + 1;
        finish(progress, Scene::Mission(turn), 1, Some(Medal::Gold), None);
        finish(progress, Scene::Periscope(1), 1, None, Some(turn.into()));
        assert!(progress.buy(ItemKind::Paints, &turn.to_string(), 100, Rank::FIRST));
        slots.save(&card, progress).unwrap();
    }
    let kept = start(&card).progress;
    assert_eq!(kept, games[1].1);
    assert_eq!((kept.missions_won(), kept.salvage), (7, 1000 + 7 * 900));
    assert!((1..=7).all(|paint| kept.has_bought(ItemKind::Paints, &paint.to_string())));
    let record = kept.record(Scene::Periscope(1));
    assert_eq!(record.played, 7);
    assert_eq!(record.scores, [7, 6, 5, 4, 3].map(|score| (score, 1)));
}

#[test]
fn a_save_that_a_newer_game_writes_meanwhile_is_not_overwritten() {
    let card = FakeSdCard::with_files(&[("save-1a.bin", &save_with(1))]);
    let mut slots = start(&card).slots.unwrap();
    let newer = encode(VERSION + 1, 2, &rich(2));
    card.write(Path::new("save-1b.bin"), &newer).unwrap();
    let refusal = slots.save(&card, &mut rich(3)).unwrap_err().to_string();
    assert!(refusal.contains("newer version"), "{refusal}");
    assert_eq!(card.bytes("save-1b.bin"), Some(newer));
}

fn checkpoint(floors: u32) -> Checkpoint {
    Checkpoint {
        seed: 123_456,
        difficulty: 3,
        depth: floors as u16,
        is_night: true,
        captures_here: 1,
        rating: Rating {
            floors,
            night_ticks: 9000,
            par_ticks: 12_000,
            caught: 2,
            memory_ticks: 70,
        },
    }
}

#[test]
fn two_games_keep_each_others_heists_and_do_not_bring_back_a_finished_one() {
    let card = FakeSdCard::default();
    let mut before = Progress::default();
    before.keep_heist(Scene::ENDLESS, checkpoint(1));
    start(&card)
        .slots
        .unwrap()
        .save(&card, &mut before)
        .unwrap();
    let [mut first, mut second] = [(); 2].map(|()| start(&card));
    first.progress.drop_heist(Scene::ENDLESS, checkpoint(1));
    first.progress.keep_heist(Scene::ENDLESS, checkpoint(2));
    second.progress.keep_heist(Scene::ENDLESS, checkpoint(7));
    for mut game in [first, second] {
        game.slots.unwrap().save(&card, &mut game.progress).unwrap();
    }
    let kept = start(&card).progress.saved_heists(Scene::ENDLESS);
    assert_eq!(kept, [2, 7].map(checkpoint));
}

#[test]
fn one_heist_too_many_takes_the_place_of_the_least_advanced() {
    let mut progress = Progress::default();
    progress.keep_heist(Scene::Salvage(1), checkpoint(0));
    for floors in [9, 2, 5, 4, 1] {
        progress.keep_heist(Scene::ENDLESS, checkpoint(floors));
    }
    let saved = |scene| progress.saved_heists(scene);
    assert_eq!(saved(Scene::ENDLESS), [1, 4, 5, 9].map(checkpoint));
    assert_eq!(saved(Scene::Salvage(1)), [checkpoint(0)]);
}

#[test]
fn a_record_that_was_saved_under_a_decomposed_name_is_still_its_scenes() {
    let name = "maps/e\u{301}te\u{301}";
    let mut progress = Progress::default();
    progress.records.entry(name.into()).or_default().won = 3;
    let card = FakeSdCard::with_files(&[("save-1a.bin", &encode(VERSION, 1, &progress))]);
    let scene = Scene::from_name(name).unwrap();
    assert_eq!(start(&card).progress.record(scene).won, 3);
}

#[test]
fn a_rank_opens_the_sale_of_a_thing_and_never_takes_back_one_that_is_bought() {
    let mut progress = rich(1000);
    assert!(!progress.buy(ItemKind::Boats, "pike", 500, Rank::LAST));
    assert!(!progress.buy(ItemKind::Paints, "gift", 0, Rank::LAST));
    assert!(!progress.owns(ItemKind::Paints, "gift", 0, Rank::LAST));
    assert!(progress.buy(ItemKind::Boats, "walrus", 500, Rank::FIRST));
    assert!(progress.owns(ItemKind::Boats, "walrus", 500, Rank::LAST));
    progress.logbook.gain(Rank::LAST.threshold());
    assert!(progress.buy(ItemKind::Boats, "pike", 500, Rank::LAST));
    assert!(progress.owns(ItemKind::Paints, "gift", 0, Rank::LAST));
}

#[test]
fn two_games_add_up_their_experience_and_a_feat_that_both_earn_pays_once() {
    let mut before = Progress::default();
    before.logbook.gain(1000);
    before.logbook.add(Total::Shots, 10);
    let card = FakeSdCard::with_files(&[("save-1a.bin", &encode(VERSION, 1, &before))]);
    let games = [(); 2].map(|()| start(&card));
    let plays = [(Feat::Ghost, 70), (Feat::LongShot, 50)];
    for (mut game, (feat, figure)) in games.into_iter().zip(plays) {
        let logbook = &mut game.progress.logbook;
        let mut feats = Feats::default();
        feats.add_if(feat, true);
        feats.add_if(Feat::FirstBlood, true);
        logbook.award(feats);
        logbook.gain(figure);
        logbook.add(Total::Shots, figure);
        logbook.offer(Best::BoatHitM, figure);
        logbook.offer_time(Quickest::Heist(1), 200 - figure);
        game.slots.unwrap().save(&card, &mut game.progress).unwrap();
    }
    let kept = start(&card).progress.logbook;
    let feats = [Feat::FirstBlood, Feat::LongShot, Feat::Ghost];
    assert!(kept.feats().iter().eq(feats));
    let for_feats: u32 = feats.map(Feat::experience).iter().sum();
    assert_eq!(kept.experience(), 1120 + for_feats);
    assert_eq!(
        (kept.total(Total::Shots), kept.best(Best::BoatHitM)),
        (130, Some(70))
    );
    let times = [1, 2].map(|boat| kept.quickest_ticks(Quickest::Heist(boat)));
    assert_eq!(times, [Some(130), None]);
}

#[test]
fn two_games_keep_each_others_colours_and_do_not_bring_back_those_that_were_reset() {
    let mut before = Progress::default();
    before.set_paint_colour(0, 5);
    let card = FakeSdCard::with_files(&[("save-1a.bin", &encode(VERSION, 1, &before))]);
    let [mut first, mut second] = [(); 2].map(|()| start(&card));
    first.progress.reset_paint_colours();
    first.progress.outfit.paint = "tiger".into();
    first.progress.set_paint_colour(1, 7);
    second.progress.outfit.paint = "orca".into();
    second.progress.set_paint_colour(0, 9);
    for mut game in [first, second] {
        game.slots.unwrap().save(&card, &mut game.progress).unwrap();
    }
    let kept = [("orca".into(), vec![9]), ("tiger".into(), vec![0, 7])];
    assert_eq!(start(&card).progress.paint_choices, kept.into());
}

/// A win, a score, a purchase, a feat and a best, which differ with `number`.
fn play(progress: &mut Progress, number: u8, feat: Feat, best: Best) {
    finish(progress, Scene::Mission(number), 1, Some(Medal::Gold), None);
    finish(progress, Scene::Periscope(1), 1, None, Some(number.into()));
    assert!(progress.buy(ItemKind::Paints, &number.to_string(), 100, Rank::FIRST));
    let mut feats = Feats::default();
    feats.add_if(feat, true);
    progress.logbook.award(feats);
    progress.logbook.add(Total::Shots, 10);
    progress.logbook.offer(best, 50);
    progress.logbook.offer_time(Quickest::Heist(number), 900);
}

/// What is saved when a game that has read `old` acts and saves, after another has replaced that with `new`.
fn saved_over(old: &Progress, new: &Progress, act: impl Fn(&mut Progress)) -> Progress {
    let card = FakeSdCard::with_files(&[("save-1a.bin", &encode(VERSION, 1, old))]);
    let mut game = start(&card);
    SaveSlots::overwrite(&card, Path::new(""), new);
    act(&mut game.progress);
    game.slots.unwrap().save(&card, &mut game.progress).unwrap();
    assert_eq!(game.progress, start(&card).progress);
    game.progress
}

#[test]
fn a_game_adds_only_what_it_earns_to_progress_that_another_has_deleted_or_replaced() {
    let [mut old, mut imported] = [rich(700), rich(20)];
    play(&mut old, 1, Feat::Ghost, Best::BoatHitM);
    old.keep_heist(Scene::ENDLESS, checkpoint(1));
    play(&mut imported, 3, Feat::FirstBlood, Best::SendingWpm);
    let earn = |progress: &mut Progress| play(progress, 2, Feat::LongShot, Best::ShipHitM);
    for mut new in [Progress::default(), imported] {
        let kept = saved_over(&old, &new, earn);
        earn(&mut new);
        assert_eq!(kept, new);
    }
}

#[test]
fn a_game_neither_spends_nor_wears_what_another_has_deleted() {
    let mut old = rich(700);
    play(&mut old, 1, Feat::Ghost, Best::BoatHitM);
    let kept = saved_over(&old, &rich(30), |progress| {
        assert!(progress.buy(ItemKind::Boats, "pike", 500, Rank::FIRST));
        progress.outfit.paint = "1".into();
    });
    assert_eq!(kept, rich(30));
}
