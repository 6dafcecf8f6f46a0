//! The samples of each version of the save.

use super::*;
use crate::sim::lessons::{Grade, LessonSkill, Syllabus};

#[test]
fn a_version_1_save_opens_and_keeps_the_ids_that_this_game_does_not_know() {
    let sample = RepoStorage
        .read(Path::new(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/tests/samples/save-v1.bin"
        )))
        .unwrap();
    let DecodedSave::Valid(7, mut progress) = decode(&sample) else {
        panic!("{:?}", decode(&sample));
    };
    assert_eq!(
        (
            progress.salvage,
            progress.missions_won(),
            progress.outfit.boat.as_str()
        ),
        (1250, 2, "sprat")
    );
    assert_eq!(
        progress.record(Scene::Mission(2)).medal(2),
        Some(Medal::Silver)
    );
    assert_eq!(
        progress.record(Scene::Periscope(1)).scores,
        [(4200, 2), (1800, 1)]
    );
    progress.buy(ItemKind::Boats, "limpet", 500, Rank::FIRST);
    let again = String::from_utf8_lossy(&encode(VERSION, 8, &progress)).into_owned();
    assert!(again.contains("kraken") && again.contains("mission-99"));
}

#[test]
fn a_version_2_save_opens_with_its_heists() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/save-v2.bin");
    let sample = RepoStorage.read(Path::new(path)).unwrap();
    let DecodedSave::Valid(8, progress) = decode(&sample) else {
        panic!("{:?}", decode(&sample));
    };
    assert_eq!((progress.salvage, progress.missions_won()), (1250, 2));
    assert_eq!(progress.saved_heists(Scene::ENDLESS), [checkpoint(4)]);
}

fn sample(version: u32) -> Progress {
    let folder = env!("CARGO_MANIFEST_DIR");
    let path = format!("{folder}/tests/samples/save-v{version}.bin");
    match decode(&RepoStorage.read(Path::new(&path)).unwrap()) {
        DecodedSave::Valid(_, progress) => *progress,
        other => panic!("{other:?}"),
    }
}

#[test]
fn older_saves_start_at_the_rank_that_their_records_deserve_and_keep_it() {
    for version in [1, 2] {
        let progress = sample(version);
        // Two missions and a round at the periscope, with their medals.
        assert_eq!(progress.logbook.rank().to_string(), "4", "{version}");
        let again = decode(&encode(VERSION, 1, &progress));
        assert_eq!(again, DecodedSave::Valid(1, Box::new(progress)));
    }
    assert_eq!(sample(2).logbook.best(Best::EndlessFloors), Some(4));
}

#[test]
fn a_version_3_save_opens_with_its_logbook() {
    let logbook = sample(3).logbook;
    assert_eq!(
        (logbook.experience(), logbook.total(Total::Seconds) / 60),
        (898, 1)
    );
    let feats = [Feat::FirstBlood, Feat::OverTheHorizon, Feat::TwoBirds];
    assert!(logbook.feats().iter().eq(feats));
    assert_eq!(logbook.best(Best::EndlessFloors), Some(4));
}

#[test]
fn a_version_4_save_opens_with_its_colours_its_rescued_crew_and_its_speeds() {
    let progress = sample(4);
    assert_eq!(progress.paint_job().to_string(), "works/O5");
    assert!(progress.has_bought(ItemKind::Crew, "tally"));
    assert!(progress.speed_record(LessonSkill::Send).best_score() > 0);
}

#[test]
fn a_version_4_save_opens_with_its_patrol_and_older_ones_with_none() {
    let patrols = sample(4).patrols;
    let patrol = patrols.latest().unwrap();
    let ended = crate::sim::patrol::PatrolKey {
        seed: 3,
        difficulty: 1,
    };
    assert_eq!((patrols.attempt(ended), patrols.get(ended)), (1, None));
    assert!(patrol.has_resumed);
    assert_eq!((patrol.seed, patrol.route.len()), (7, 2));
    assert!(patrol.hull_percent < 100 && !patrol.refits.is_empty());
    assert!((1..=3).all(|version| sample(version).patrols.latest().is_none()));
}

#[test]
fn lessons_that_were_passed_before_they_paid_are_paid_for_once_with_a_notice() {
    let syllabus = Syllabus::load(&RepoStorage).unwrap();
    let mut old = rich(100);
    for (exercise, wrong) in syllabus.exercises().zip([0, 1, 9]) {
        let mut grade = Grade::default();
        (grade.cards, grade.right, grade.wrong) = (2, 1 + u32::from(wrong < 9), wrong);
        old.record_exercise(&syllabus, exercise, &grade);
    }
    // The fields that version 3 lacks are empty, and so read the same as those that it is given.
    let card = FakeSdCard::with_files(&[("save-1a.bin", &encode(3, 1, &old))]);
    for starts in 0..3 {
        let mut found = start(&card);
        let is_told = found.notice.map(|it| it.contains("given 95 salvage"));
        assert_eq!(is_told, (starts == 0).then_some(true));
        assert_eq!(
            found.progress.salvage,
            100 + 55 + 40,
            "a silver, a bronze and a failure"
        );
        found
            .slots
            .unwrap()
            .save(&card, &mut found.progress)
            .unwrap();
    }
}

#[test]
fn a_save_of_the_last_release_opens_in_the_game_with_all_that_it_owned_and_won_and_keeps_it() {
    use crate::app::game::testing::{menu_text, press, probe, start};

    let sample = include_bytes!("../../../../tests/samples/save-v1.bin");
    let card = FakeSdCard::with_files(&[("d/save-1a.bin", sample)]);
    // The second time round, the save is the one that this version has written.
    for _ in 0..2 {
        let mut game = start(&card, "");
        assert!(menu_text(&game).contains("Next: Return to Sender"));
        let profile = probe::profile_mut(&mut game);
        let progress = profile.progress.clone();
        assert!(profile.notices.is_empty());
        profile.save(&card);
        let sprat = Loadout {
            boat: "sprat".into(),
            ..Loadout::default()
        };
        assert_eq!((progress.salvage, &progress.outfit), (1250, &sprat));
        assert_eq!(
            progress
                .bought
                .each_ref()
                .map(|it| Vec::from_iter(it).len()),
            [2, 0, 0]
        );
        assert!(
            ["sprat", "kraken"]
                .iter()
                .all(|id| progress.has_bought(ItemKind::Boats, id))
        );
        let records = progress
            .records()
            .map(|(name, it)| (name.as_str(), it.played, it.won, it.medals));
        assert_eq!(
            Vec::from_iter(records),
            [
                ("mission-1", 2, 2, [3, 1, 0]),
                ("mission-2", 3, 1, [0, 2, 0]),
                ("mission-99", 1, 1, [1, 0, 0]),
                ("periscope-1", 2, 1, [0, 1, 0]),
            ]
        );
        assert_eq!(
            progress.record(Scene::Periscope(1)).scores,
            [(4200, 2), (1800, 1)]
        );
        assert_eq!(press(&mut game, "A A START")["scene"], "mission-3");
        assert_eq!(game.sea_screen().unwrap().session.models[0], "sprat");
    }
}
