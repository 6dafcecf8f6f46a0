//! Whole scenes, played without drawing.

use std::ops::RangeInclusive;

use super::testing::{MINUTE, SceneFixture, is_won, scripted_scenes};
use super::*;
use crate::base::assets::{RepoStorage, TextFile, read_romfs_text};
use crate::sim::combat::{PLAYER, SubId, Team};
use crate::sim::sea::Controls;

fn file_of(scene: Scene) -> TextFile {
    read_romfs_text(&RepoStorage, &format!("missions/{scene}.toml")).unwrap()
}

#[test]
fn every_mission_is_valid_and_has_a_briefing() {
    for scene in scripted_scenes() {
        validate_mission(&file_of(scene), &RepoStorage, 1..=3).unwrap();
        let lines = SceneInfo::load(&RepoStorage, scene).unwrap().briefing.len();
        assert!((3..=6).contains(&lines), "{scene}");
    }
}

fn assert_autopilot_wins_at_difficulty_1(seeds: RangeInclusive<u64>) {
    for fixture in scripted_scenes().map(SceneFixture::new) {
        for seed in seeds.clone() {
            let session = fixture.play_out(1, seed);
            assert!(
                is_won(&session),
                "{} with seed {seed}: {:?} {:?}",
                fixture.scene,
                session.debrief(),
                session.objective()
            );
        }
    }
}

/// Seed 1 is played by the test of cutscenes.
#[test]
fn the_autopilot_wins_every_mission_at_difficulty_1() {
    assert_autopilot_wins_at_difficulty_1(2..=2);
}

#[test]
fn sweep_the_autopilot_wins_every_mission_at_difficulty_1_on_more_seeds() {
    assert_autopilot_wins_at_difficulty_1(3..=5);
}

fn assert_an_idle_player_wins_nothing(difficulty: u8) {
    for fixture in scripted_scenes().map(SceneFixture::new) {
        let mut session = fixture.start(difficulty, difficulty.into());
        while session.result().is_none() && session.battle.tick < 7 * MINUTE {
            session.step(&fixture.world, Controls::default());
        }
        let outcome = session.result().map(|result| result.outcome);
        assert_ne!(
            outcome,
            Some(Outcome::Won),
            "{} at {difficulty}",
            fixture.scene
        );
    }
}

#[test]
fn a_player_who_does_nothing_wins_no_mission_at_difficulty_1() {
    assert_an_idle_player_wins_nothing(1);
}

#[test]
fn sweep_a_player_who_does_nothing_wins_no_mission_at_the_other_difficulties() {
    (2..=3).for_each(assert_an_idle_player_wins_nothing);
}

fn assert_difficulty_3_is_hard_but_not_hopeless(seed: u64) {
    let wins = scripted_scenes()
        .filter(|&scene| is_won(&SceneFixture::new(scene).play_out(3, seed)))
        .count();
    // Of the 15 scenes.
    assert!((3..=12).contains(&wins), "{wins} wins with seed {seed}");
}

#[test]
fn the_autopilot_wins_some_missions_at_difficulty_3_and_loses_some() {
    assert_difficulty_3_is_hard_but_not_hopeless(1);
}

#[test]
fn sweep_the_autopilot_wins_some_missions_at_difficulty_3_and_loses_some_on_more_seeds() {
    (2..=4).for_each(assert_difficulty_3_is_hard_but_not_hopeless);
}

#[test]
fn a_cutscene_keeps_its_camera_clear_and_harms_nobody() {
    let mut shots = 0;
    for fixture in scripted_scenes().map(SceneFixture::new) {
        let mut session = fixture.start(1, 1);
        let damage = |session: &PlaySession| {
            session
                .battle
                .subs
                .iter()
                .map(|sub| sub.combat_stats.damage_taken)
                .sum::<f32>()
        };
        while session.debrief().is_none() && session.battle.tick < 10 * MINUTE {
            let shot = session.cutscene();
            let before = damage(&session);
            fixture.step_autopilot(&mut session);
            if let Some(CutsceneCamera { eye, subject }) = shot {
                shots += 1;
                assert!(
                    fixture.world.sphere_push_out(eye, 0.5).is_none(),
                    "{}: {eye} is in rock",
                    fixture.scene
                );
                assert!(
                    eye.distance(subject) >= 14.0,
                    "{}: {eye} is too near",
                    fixture.scene
                );
                assert_eq!(damage(&session), before);
            }
        }
        assert!(is_won(&session), "{}", fixture.scene);
    }
    assert!(shots > MINUTE);
}

#[test]
fn watching_a_cutscene_and_skipping_it_leave_every_hull_in_the_same_place() {
    let fixture = SceneFixture::new(Scene::Mission(4));
    let [mut watched, mut skipped] = [(); 2].map(|()| fixture.start(2, 1));
    assert!(watched.cutscene().is_some());
    while watched.cutscene().is_some() {
        watched.step(
            &fixture.world,
            Controls {
                throttle: 1.0,
                fire: true,
                ..Controls::default()
            },
        );
    }
    skipped.skip_cutscene();
    skipped.battle.tick = watched.battle.tick;
    assert_eq!(watched.hash(), skipped.hash());
}

#[test]
fn a_mission_replays_from_its_controls_and_differs_by_seed() {
    let fixture = SceneFixture::new(Scene::Mission(10));
    let [mut played, mut replayed, mut other] = [1, 1, 2].map(|seed| fixture.start(2, seed));
    for _ in 0..MINUTE {
        let controls = played.autopilot_controls(&fixture.world);
        [&mut played, &mut replayed, &mut other]
            .into_iter()
            .for_each(|session| session.step(&fixture.world, controls));
    }
    assert_eq!(played.hash(), replayed.hash());
    assert_ne!(played.hash(), other.hash());
}

#[test]
fn a_morse_word_forgives_one_slip_but_not_nonsense() {
    let passes = |message| {
        let mut stats = stats::MissionStats::default();
        stats.record_message(message);
        stats.has_sent("TEA")
    };
    for message in [
        "TEA",
        "tea",
        "T E A",
        "TEA PLEASE",
        "TEN",
        "TA",
        "TEEA",
        "X",
        "NA",
    ] {
        assert!(passes(message), "{message}");
    }
    for message in ["", "E", "SOS", "EEE", "ATE"] {
        assert!(!passes(message), "{message}");
    }
}

#[test]
fn at_the_periscope_only_the_bearing_and_the_tubes_answer() {
    let fixture = SceneFixture::new(Scene::Periscope(2));
    let mut session = fixture.start(1, 1);
    session.skip_cutscene();
    let start = session.battle.subs[PLAYER].boat.position;
    let wild = Controls {
        throttle: 1.0,
        rudder: 1.0,
        ballast: -1.0,
        fire: true,
        toggle_mask: true,
        ..Controls::default()
    };
    session.step(
        &fixture.world,
        Controls {
            periscope: Some(1.0),
            ..wild
        },
    );
    (0..600).for_each(|_| session.step(&fixture.world, wild));
    let own = &session.battle.subs[PLAYER];
    assert!(
        own.boat.position.distance(start) < 0.5 && own.combat_stats.shots > 0 && !own.is_masked
    );
    assert!(
        own.periscope
            .is_some_and(|bearing| (bearing - 1.0).abs() < 1e-3)
    );
}

#[test]
fn a_battle_goes_on_without_the_player_and_its_last_blow_is_watched() {
    let fixture = SceneFixture::new(Scene::Battle("reef"));
    let mut session = fixture.start(1, 1);
    assert_eq!(
        (session.battle.subs.len(), session.model_indices.len()),
        (8, 8)
    );
    let sink = |session: &mut PlaySession, index| {
        session
            .battle
            .damage(crate::sim::combat::Target::Sub(index), 1e4, None)
    };
    sink(&mut session, PLAYER);
    (0..300).for_each(|_| fixture.step_autopilot(&mut session));
    assert!(session.debrief().is_none());
    (4..8).for_each(|index| sink(&mut session, SubId(index)));
    assert!(
        session
            .battle
            .subs
            .iter()
            .all(|sub| sub.team == Team::Blue || !sub.is_afloat())
    );
    (0..60).for_each(|_| fixture.step_autopilot(&mut session));
    assert!(session.debrief().is_none());
    (0..120).for_each(|_| fixture.step_autopilot(&mut session));
    assert!(is_won(&session));
}

#[test]
fn an_error_in_a_mission_is_named_with_its_line() {
    let valid = file_of(Scene::Mission(5)).text;
    let long = format!("\"Maud: {}\", \"Maud: ", "a".repeat(111));
    let cases = [
        ("map = \"ice\"", "map = \"moon\"", "there is no map `moon`"),
        (
            "{ spawn = \"field\" }",
            "{ spawn = \"field\" }, { spawn = \"feild\" }",
            "there is no force `feild`",
        ),
        (
            "boats = [\"limpet\"",
            "boats = [\"dinghy\"",
            "there is no boat `dinghy`",
        ),
        (
            "\"Maud: ",
            &long,
            "111 characters, and there is room for 110",
        ),
        ("\"Maud: ", "\"Maud: Łódź ", "font has no `Ł` (U+0141)"),
        (
            "\"Maud: ",
            "\"Maud: {jump} ",
            "`jump` is not one of the controls",
        ),
        ("\"Maud: ", "\"Maud\", \"Maud: ", "a line is written"),
        (
            "start = [195, 318, -16]",
            "start = [195, 195, -12]",
            "inside rock",
        ),
        (
            "start = [195, 318, -16]",
            "start = [195, 900, -12]",
            "off the map",
        ),
        (
            "{ spawn = \"field\" }",
            "{ spawn = \"field\" }, { shield = [\"field\", true] }",
            "neither boats nor ships",
        ),
        ("\nsalvage", "\nsalvidge", "unknown field `salvidge`"),
    ];
    for (right, wrong, cause) in cases {
        let at = valid.find(right).expect(right) + usize::from(right.starts_with('\n'));
        let line = 1 + valid[..at].matches('\n').count();
        let diagnostic = validate_mission(
            &TextFile::from_text(&valid.replacen(right, wrong, 1)),
            &RepoStorage,
            1..=3,
        )
        .unwrap_err()
        .to_string();
        assert!(
            diagnostic.starts_with(&format!("test:{line}: ")) && diagnostic.contains(cause),
            "{diagnostic}"
        );
    }
    let crowded = TextFile::from_text(&valid.replacen(
        "each = [",
        "each = [60, 60, 60], spread_m = [9, 9, 9] } } # ",
        1,
    ));
    assert!(
        validate_mission(&crowded, &RepoStorage, 1..=3)
            .unwrap_err()
            .to_string()
            .contains("mines, and there is room for 64")
    );
}
