//! Whole scenes, played without drawing.

use super::*;
use crate::base::assets::{RepoStorage, TextFile, read_romfs_text};
use crate::base::maths::TICKS_PER_SECOND;
use crate::sim::combat::{PLAYER, SubId, Team};
use crate::sim::loadout::Catalogue;
use crate::sim::sea::{Controls, World};

const MINUTE: u32 = 60 * TICKS_PER_SECOND;

struct SceneFixture {
    scene: Scene,
    info: SceneInfo,
    world: World,
    catalogue: Catalogue,
}

impl SceneFixture {
    fn new(scene: Scene) -> Self {
        let info = SceneInfo::load(&RepoStorage, scene).unwrap();
        let world = World::load(&RepoStorage, &info.map).unwrap();
        Self {
            scene,
            info,
            world,
            catalogue: Catalogue::load(&RepoStorage).unwrap(),
        }
    }

    fn start(&self, difficulty: u8, seed: u64) -> PlaySession {
        let params = SceneParams {
            online_seat: None,
            mode: Default::default(),
            scene: self.scene,
            seed,
            difficulty,
            loadout: Loadout::default(),
        };
        PlaySession::new(
            &self.info,
            &self.world,
            &self.catalogue,
            &params,
            &RepoStorage,
        )
        .unwrap()
    }

    fn step_autopilot(&self, session: &mut PlaySession) {
        if let Some(message) = session.autopilot_message() {
            session.receive_message(
                &self.world,
                &crate::chat::ChatMessage::new(Default::default(), &message),
            );
        }
        let controls = session.autopilot_controls(&self.world);
        session.step(&self.world, controls);
    }

    /// Lets the autopilot play for up to ten minutes.
    fn play_out(&self, difficulty: u8, seed: u64) -> PlaySession {
        let mut session = self.start(difficulty, seed);
        while session.debrief().is_none() && session.battle.tick < 10 * MINUTE {
            self.step_autopilot(&mut session);
        }
        session
    }
}

fn scripted() -> impl Iterator<Item = Scene> {
    Scene::all().filter(|scene| matches!(scene, Scene::Mission(_) | Scene::Periscope(_)))
}

fn is_won(session: &PlaySession) -> bool {
    session
        .debrief()
        .is_some_and(|debrief| debrief.outcome == Outcome::Won)
}

fn file_of(scene: Scene) -> TextFile {
    read_romfs_text(&RepoStorage, &format!("missions/{scene}.toml")).unwrap()
}

#[test]
fn every_mission_passes_the_check_and_has_a_briefing() {
    for scene in scripted() {
        validate_mission(&file_of(scene), &RepoStorage, 1..=3).unwrap();
        let lines = SceneInfo::load(&RepoStorage, scene).unwrap().briefing.len();
        assert!((3..=6).contains(&lines), "{scene}");
    }
}

#[test]
fn the_autopilot_wins_every_mission_at_difficulty_1() {
    for fixture in scripted().map(SceneFixture::new) {
        for seed in 1..=5 {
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

#[test]
fn a_player_who_does_nothing_wins_no_mission() {
    for fixture in scripted().map(SceneFixture::new) {
        for difficulty in 1..=3 {
            let mut session = fixture.start(difficulty, difficulty.into());
            while session.debrief().is_none() && session.battle.tick < 7 * MINUTE {
                session.step(&fixture.world, Controls::default());
            }
            assert!(!is_won(&session), "{} at {difficulty}", fixture.scene);
        }
    }
}

#[test]
fn the_autopilot_wins_some_missions_at_difficulty_3_and_loses_some() {
    let wins = scripted()
        .filter(|&scene| is_won(&SceneFixture::new(scene).play_out(3, 1)))
        .count();
    assert!((3..scripted().count()).contains(&wins), "{wins}");
}

#[test]
fn a_cutscene_keeps_its_camera_clear_and_harms_nobody() {
    let mut shots = 0;
    for fixture in scripted().map(SceneFixture::new) {
        let mut session = fixture.start(1, 1);
        let hulls = |session: &PlaySession| {
            session
                .battle
                .subs
                .iter()
                .map(|sub| sub.combat_stats.damage_taken)
                .sum::<f32>()
        };
        while session.debrief().is_none() && session.battle.tick < 10 * MINUTE {
            let (shot, before) = (session.cutscene(), hulls(&session));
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
                assert_eq!(hulls(&session), before);
            }
        }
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
    let [mut flown, mut replayed, mut other] = [1, 1, 2].map(|seed| fixture.start(2, seed));
    for _ in 0..MINUTE {
        let controls = flown.autopilot_controls(&fixture.world);
        [&mut flown, &mut replayed, &mut other]
            .into_iter()
            .for_each(|session| session.step(&fixture.world, controls));
    }
    assert_eq!(flown.hash(), replayed.hash());
    assert_ne!(flown.hash(), other.hash());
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
fn a_mistake_in_a_mission_is_named_with_its_line() {
    let sound = file_of(Scene::Mission(5)).text;
    let long = format!("\"Maud: {}\", \"Maud: ", "a".repeat(111));
    let slips = [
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
    for (right, wrong, cause) in slips {
        let at = sound.find(right).expect(right) + usize::from(right.starts_with('\n'));
        let line = 1 + sound[..at].matches('\n').count();
        let mistake = validate_mission(
            &TextFile::from_text(&sound.replacen(right, wrong, 1)),
            &RepoStorage,
            1..=3,
        )
        .unwrap_err()
        .to_string();
        assert!(
            mistake.starts_with(&format!("test:{line}: ")) && mistake.contains(cause),
            "{mistake}"
        );
    }
    let crowded = TextFile::from_text(&sound.replacen(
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

/// `cargo test the_autopilots_record -- --ignored --nocapture`, with `SCENES` to pick some.
#[test]
#[ignore = "prints the table in docs/missions.md"]
fn the_autopilots_record() {
    let picked = std::env::var("SCENES").unwrap_or_default();
    let is_picked = |scene: &Scene| {
        picked.is_empty() || picked.split(' ').any(|name| name == scene.to_string())
    };
    for fixture in scripted().filter(is_picked).map(SceneFixture::new) {
        for (difficulty, seeds) in [(1, 8), (2, 4), (3, 4)] {
            print!("{} at {difficulty}:", fixture.scene);
            for session in (1..=seeds).map(|seed| fixture.play_out(difficulty, seed)) {
                let Some(Debrief {
                    outcome,
                    ticks,
                    goals_met: terms_met,
                    score,
                    combat_stats: tally,
                    reason,
                    ..
                }) = session.debrief()
                else {
                    print!(
                        " [stuck at {:?}, {}]",
                        session.objective().map(|task| (task.text, task.progress)),
                        session.battle.subs[PLAYER].boat.position.round()
                    );
                    continue;
                };
                let terms = terms_met
                    .map(|is_met| if is_met { "+" } else { "-" })
                    .concat();
                let result = if *outcome == Outcome::Won {
                    &terms
                } else {
                    reason
                };
                let score = score.map_or(String::new(), |score| format!(" {score}p"));
                print!(
                    " [{result} {}s {:.0}d {}/{}{score}]",
                    ticks / TICKS_PER_SECOND,
                    tally.damage_taken,
                    tally.hits,
                    tally.shots
                );
            }
            println!();
        }
    }
}
