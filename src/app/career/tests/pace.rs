//! How fast ranks come, in each mode.

use super::experience::{MOST_PER_MINUTE, earned};
use super::*;
use crate::base::assets::RepoStorage;

const MINUTE: u32 = 60 * SECOND;

fn sortie(outcome: Outcome, hits: u32, minutes: u32) -> Sortie {
    Sortie {
        outcome,
        difficulty: Some(2),
        tally: Tally {
            shots: 2 * hits,
            hits,
            sinkings: hits / 4,
            ..Tally::default()
        },
        floors: 0,
        has_tried: hits > 0,
        ticks: Some(minutes * MINUTE),
    }
}

/// What a sortie earns in a scene that has been won so often.
fn worth(scene: Scene, wins: u32, sortie: Sortie) -> u32 {
    let mut progress = Progress::default();
    (0..wins).for_each(|_| note_win(&mut progress, scene));
    let record = progress.record(scene);
    let lines = earned(Rates::of(scene), sortie, [&record, &record]);
    lines.iter().map(|(_, points)| points).sum()
}

#[test]
fn even_a_player_who_earns_all_there_is_needs_ten_hours_for_the_last_rank() {
    let syllabus = Syllabus::load(&RepoStorage).unwrap();
    let perfect = |medals: [u8; 3]| {
        let bytes = postcard::to_allocvec(&(1u32, 1u32, medals, Vec::<(u32, u8)>::new())).unwrap();
        postcard::from_bytes::<Record>(&bytes).unwrap()
    };
    let scenes = Scene::all().map(|scene| Rates::of(scene).firsts(&perfect([3; 3])));
    let lessons = (syllabus.exercises()).map(|_| Rates::EXERCISE.firsts(&perfect([3, 0, 0])));
    let once: u32 = scenes
        .chain(lessons)
        .chain(LessonSkill::ALL.map(|_| Rates::SPEED_RUN.firsts(&perfect([3, 0, 0]))))
        .chain(Feat::ALL.iter().map(|it| it.experience()))
        .sum();
    let minutes = (Rank::LAST.threshold() - once) / MOST_PER_MINUTE;
    assert!((600..900).contains(&minutes), "{minutes}");
    let hurried = sortie(Outcome::Won, 99, 1);
    for scene in Scene::all() {
        assert!(
            worth(
                scene,
                1,
                Sortie {
                    floors: 9,
                    ..hurried
                }
            ) <= MOST_PER_MINUTE
        );
    }
}

#[test]
fn every_mode_but_the_free_dive_earns_experience_for_a_win_and_for_the_next() {
    use crate::sim::mission::PatrolPart;
    let own = ["missions/a", "maps/a", "decks/a"].map(|it| Scene::from_name(it).unwrap());
    let patrol = [PatrolPart::Leg, PatrolPart::Boarding].map(Scene::Patrol);
    let scenes = Scene::all()
        .chain(own)
        .chain(patrol)
        .chain([Scene::Bundled]);
    let won = Sortie {
        floors: 1,
        ..sortie(Outcome::Won, 4, 4)
    };
    let unpaid = scenes.filter(|&scene| worth(scene, 0, won) == 0 || worth(scene, 1, won) == 0);
    // The school pays by the exercise, and a patrol by the leg.
    let mut unpaid = Vec::from_iter(unpaid.map(|it| it.to_string()));
    unpaid.sort();
    assert_eq!(unpaid, ["bench", "morse-school", "patrol", "reef", "title"]);
    let passed = Sortie::of_morse(Some(Medal::Bronze), 5);
    for rates in [Rates::EXERCISE, Rates::SPEED_RUN] {
        assert!(!earned(rates, passed, [&Record::default(); 2]).is_empty());
    }
}

#[test]
fn the_campaigns_first_wins_alone_bring_these_ranks() {
    let mut experience = 0;
    let ranks = (1..=Scene::MISSIONS).map(|number| {
        experience += worth(Scene::Mission(number), 0, sortie(Outcome::Won, 0, 0));
        Rank::at(experience).index() + 1
    });
    assert_eq!(Vec::from_iter(ranks), [2, 3, 3, 4, 5, 6, 6, 7, 8, 8, 9, 10]);
}

#[test]
fn a_loss_earns_a_little_and_idling_or_repeating_next_to_nothing() {
    let battle = Scene::Battle("reef");
    let [won, lost] = [Outcome::Won, Outcome::Lost].map(|it| worth(battle, 50, sortie(it, 4, 4)));
    assert!(lost > 0 && lost * 3 < won * 2, "{lost} and {won}");
    assert_eq!(won, worth(battle, 1, sortie(Outcome::Won, 4, 4)));
    for scene in Scene::all() {
        assert_eq!(worth(scene, 0, sortie(Outcome::Lost, 0, 60)), 0, "{scene}");
    }
    let own = Scene::from_name("missions/easy").unwrap();
    for scene in [
        Scene::Mission(1),
        Scene::Periscope(1),
        Scene::Salvage(1),
        own,
    ] {
        let [second, twentieth] =
            [1, 19].map(|wins| worth(scene, wins, sortie(Outcome::Won, 8, 5)));
        assert!(
            second >= 30 && twentieth <= 3,
            "{scene}: {second} and {twentieth}"
        );
    }
    assert_eq!(worth(own, 0, sortie(Outcome::Won, 0, 0)), 0);
}

#[test]
fn sweep_the_first_mission_brings_a_promotion_and_the_last_one_left_ends_the_campaign() {
    let mut progress = Progress::default();
    (2..=Scene::MISSIONS).for_each(|number| note_win(&mut progress, Scene::Mission(number)));
    let card = card_with(&progress);
    let mut game = start(&card, "--scene mission-1 --autopilot --set difficulty=1");
    game.mute();
    play_until(&mut game, |it| {
        it.sea_screen().unwrap().session.result().is_some()
    });
    let kept = on_card(&card);
    assert!(kept.feats().contains(Feat::HomeFromTheSea) && kept.rank() > Rank::FIRST);
    let stats = game
        .sea_screen()
        .unwrap()
        .session
        .result()
        .unwrap()
        .combat_stats;
    assert_eq!(
        [Total::Shots, Total::Hits].map(|it| kept.total(it)),
        [stats.shots, stats.hits]
    );
}

#[test]
fn sweep_lessons_earn_ranks_and_the_autopilot_graduates_through_its_promotions() {
    let card = FakeSdCard::default();
    let mut game = start(&card, "--scene morse-school --autopilot");
    game.mute();
    let syllabus = Syllabus::load(&RepoStorage).unwrap();
    let mut passed = Grade::default();
    (passed.cards, passed.right) = (1, 1);
    let profile = probe::profile_mut(&mut game);
    for exercise in syllabus.exercises().skip(2) {
        profile
            .progress
            .record_exercise(&syllabus, exercise, &passed);
    }
    play_until(&mut game, |it| probe::screen(it) == "promotion");
    assert_eq!(feats(&mut game), [Feat::QuickFist]);
    assert_eq!(on_card(&card), logbook(&mut game));
    play_until(&mut game, |it| probe::screen(it) == "lesson");
    play_until(&mut game, |it| probe::screen(it) == "grade");
    assert_eq!(feats(&mut game), [Feat::QuickFist, Feat::Graduate]);
}
