//! The JSON report of a run. Outside scripts read it, so a key is never renamed or removed.

mod net;
mod patrol;

use std::path::PathBuf;

use serde::{Serialize, Serializer};

use crate::app::bench::BenchResult;
use crate::app::career::Feat;
use crate::app::profile::Profile;
use crate::app::replays::Replays;
use crate::app::save::ItemKind;
use crate::app::screens::{Comms, HeistScreen, LessonScreen, SeaScreen};
use crate::app::timing::{MemoryPeaks, TimingReport};
use crate::base::assets::Storage;
use crate::base::rank::Rank;
use crate::gpu::frame::{FrameCost, VRAM_BYTES};
use crate::gpu::timing::GpuWork;
use crate::render::boids::{BODY_LENGTH_M, BOX_M, School};
use crate::sim::combat::Team;
use crate::sim::heist::play::HeistPhase;
use crate::sim::heist::{AssetCache, FloorReport};
use crate::sim::lessons::{LessonSkill, Syllabus};
use crate::sim::loadout::{BOATS, Loadout};
use crate::sim::mission::{Outcome, Scene};
use crate::sim::patrol::Patrol;
use net::NetReport;
use patrol::PatrolReport;

/// The report. `docs/making/command-line.md` describes each key.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    tick: u32,
    #[serde(serialize_with = "in_hex")]
    hash: u64,
    scene: String,
    screen: &'static str,
    outcome: &'static str,
    score: Option<u32>,
    progress: ProgressReport,
    /// What the player has been told about their files.
    pub notices: Vec<String>,
    chat: Vec<String>,
    pub frame: FrameReport,
    school: SchoolReport,
    #[serde(skip_serializing_if = "Option::is_none")]
    lesson: Option<LessonReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    speed_run: Option<SpeedRunReport>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    replays_saved: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    replay: Option<ReplayReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    net: Option<NetReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    salvage: Option<HeistReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    patrol: Option<PatrolReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bench: Option<BenchResult>,
    #[serde(skip_serializing_if = "Option::is_none")]
    timing: Option<TimingReport>,
    /// Set by a front end that can measure it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub memory: Option<MemoryPeaks>,
}

fn in_hex<S: Serializer>(hash: &u64, out: S) -> Result<S::Ok, S::Error> {
    out.collect_str(&format_args!("{hash:016x}"))
}

/// What a frame cost. The counts are for the costlier eye, as the budget is.
#[derive(Clone, Debug, Serialize)]
pub struct FrameReport {
    eyes: usize,
    draws: usize,
    triangles: usize,
    /// Only a front end with a model of the GPU can count this.
    #[serde(flatten)]
    pub gpu: Option<GpuReport>,
    /// The cost model's figure, unless the front end can measure it.
    pub command_bytes: usize,
    transfer_bytes: usize,
    vram_bytes: usize,
}

/// A frame's work in the model of the GPU. Only the fill is for one eye.
#[derive(Clone, Debug, Serialize)]
pub struct GpuReport {
    fill: f32,
    fragments: usize,
    vertices: usize,
    vertex_instructions: usize,
    geometry_instructions: usize,
    gpu_ms: TimeRange,
}

#[derive(Clone, Debug, Serialize)]
struct TimeRange {
    low: f32,
    high: f32,
}

impl GpuReport {
    pub fn new(fill_screens: f32, work: &GpuWork) -> Self {
        let rounded_up = |value: f32| (value * 100.0).ceil() / 100.0;
        let [low, high] = work.ms().map(rounded_up);
        Self {
            fill: rounded_up(fill_screens),
            fragments: work.fragments,
            vertices: work.vertices,
            vertex_instructions: work.vertex_instructions,
            geometry_instructions: work.geometry_instructions,
            gpu_ms: TimeRange { low, high },
        }
    }
}

#[derive(Clone, Debug, Serialize)]
struct ProgressReport {
    salvage: u32,
    missions_won: usize,
    boats_owned: usize,
    outfit: Loadout,
    rank: Rank,
    title: &'static str,
    experience: u32,
    feats: Vec<&'static str>,
}

#[derive(Clone, Debug, Serialize)]
struct LessonReport {
    number: usize,
    skill: LessonSkill,
    asked: String,
    choices: Vec<String>,
    right: u32,
    wrong: u32,
    wpm: Option<u32>,
    passed: usize,
}

#[derive(Clone, Debug, Serialize)]
struct SpeedRunReport {
    skill: LessonSkill,
    asked: String,
    wpm: u32,
    top_wpm: u32,
    right: u32,
    lives: u32,
}

/// The replay that is being watched, as the watched boat sees it.
#[derive(Clone, Debug, Serialize)]
struct ReplayReport {
    /// None for the stream of a room.
    file: Option<String>,
    map: String,
    mode: String,
    tick: u32,
    last_tick: u32,
    speed: f32,
    boat: usize,
    captain: String,
    points: [u8; 2],
    result: &'static str,
}

#[derive(Clone, Debug, Serialize)]
struct SchoolReport {
    count: usize,
    drawn: usize,
    hash: String,
    body_length: f32,
    #[serde(rename = "box")]
    box_m: [f32; 3],
}

#[derive(Clone, Debug, Serialize)]
struct HeistReport {
    palette: Vec<String>,
    floors: Vec<FloorReport>,
    phase: &'static str,
    floor: Option<usize>,
    caught: u32,
}

/// What a report says of the scene that is played.
pub(crate) struct SceneReport<'a> {
    scene: Scene,
    hash: u64,
    outcome: Option<Outcome>,
    score: Option<u32>,
    /// A patrol's chart has none.
    school: Option<&'a School>,
    fish_drawn: usize,
    salvage: Option<HeistReport>,
}

impl<'a> SceneReport<'a> {
    pub fn at_sea(sea_screen: &'a SeaScreen) -> Self {
        let debrief = sea_screen.session.debrief();
        Self {
            scene: sea_screen.params.scene,
            hash: sea_screen.session.hash(),
            outcome: debrief.map(|debrief| debrief.outcome),
            score: debrief.map_or(sea_screen.session.score(), |debrief| debrief.score),
            school: Some(sea_screen.school.school()),
            fish_drawn: sea_screen.fish_drawn(),
            salvage: None,
        }
    }

    /// [`Report::add_patrol`] has all that there is to say of it.
    pub fn at_chart() -> Self {
        Self {
            scene: Scene::PATROL,
            hash: 0,
            outcome: None,
            score: None,
            school: None,
            fish_drawn: 0,
            salvage: None,
        }
    }

    /// Reads every floor's files. Floors that can't be read are left out: playing them would report
    /// the error.
    pub fn in_heist(heist_screen: &'a HeistScreen, storage: &dyn Storage) -> Self {
        let heist = &heist_screen.heist;
        let hex = |[r, g, b]: &[u8; 3]| format!("{r:02x}{g:02x}{b:02x}");
        let floors = FloorReport::all(
            heist.def(),
            heist_screen.params.seed,
            &mut AssetCache::default(),
            storage,
        );
        let salvage = HeistReport {
            palette: heist_screen.palette().iter().map(hex).collect(),
            floors: floors.unwrap_or_default(),
            phase: match heist.phase() {
                HeistPhase::Opening | HeistPhase::Dusk | HeistPhase::Ending | HeistPhase::Over => {
                    "cutscene"
                }
                HeistPhase::Inspection => "day",
                HeistPhase::Night | HeistPhase::Asleep | HeistPhase::Caught | HeistPhase::Prize => {
                    "night"
                }
            },
            floor: heist
                .floor_state()
                .map(|floor_state| floor_state.floor.plan.depth),
            caught: heist.rating().caught,
        };
        Self {
            scene: heist_screen.params.scene,
            hash: heist_screen.hash(),
            outcome: heist_screen.debrief().map(|debrief| debrief.outcome),
            score: heist_screen.score(),
            school: Some(heist_screen.anchorage.school.school()),
            fish_drawn: heist_screen.fish_drawn(),
            salvage: Some(salvage),
        }
    }
}

fn outcome_name(outcome: Option<Outcome>) -> &'static str {
    match outcome {
        None => "playing",
        Some(Outcome::Won) => "won",
        Some(Outcome::Lost) => "lost",
        Some(Outcome::Draw) => "draw",
    }
}

impl Report {
    pub(crate) fn new(
        tick: u32,
        screen: &'static str,
        play: SceneReport,
        profile: &Profile,
        comms: &Comms,
        cost: &FrameCost,
    ) -> Self {
        let progress = &profile.progress;
        let bought = BOATS[1..]
            .iter()
            .filter(|id| progress.has_bought(ItemKind::Boats, id));
        Self {
            tick,
            hash: play.hash,
            scene: play.scene.to_string(),
            screen,
            outcome: outcome_name(play.outcome),
            score: play.score,
            progress: ProgressReport {
                salvage: progress.salvage,
                missions_won: progress.missions_won(),
                boats_owned: 1 + bought.count(),
                outfit: progress.outfit.clone(),
                rank: progress.logbook.rank(),
                title: progress.logbook.rank().title(),
                experience: progress.logbook.experience(),
                feats: progress.logbook.feats().iter().map(Feat::name).collect(),
            },
            notices: profile.notices.clone(),
            chat: comms.inbox.texts().map(String::from).collect(),
            frame: FrameReport {
                eyes: cost.draws[..2].iter().filter(|&&draws| draws > 0).count(),
                draws: cost.draws[0].max(cost.draws[1]),
                triangles: cost.triangles[0].max(cost.triangles[1]),
                gpu: None,
                command_bytes: cost.command_bytes,
                transfer_bytes: cost.transfer_bytes,
                vram_bytes: VRAM_BYTES,
            },
            school: SchoolReport {
                count: play.school.map_or(0, |school| school.fish().len()),
                drawn: play.fish_drawn,
                hash: format!("{:016x}", play.school.map_or(0, School::hash)),
                body_length: BODY_LENGTH_M,
                box_m: [BOX_M; 3],
            },
            lesson: None,
            speed_run: None,
            patrol: None,
            replays_saved: Vec::new(),
            replay: None,
            bench: None,
            timing: None,
            memory: None,
            salvage: play.salvage,
            net: NetReport::of(&comms.session),
        }
    }

    /// Adds a morse lesson, which is then the state of play, with the sea only as a backdrop.
    pub(crate) fn add_lesson(
        &mut self,
        lesson_screen: &LessonScreen,
        sea_screen: &SeaScreen,
        profile: &Profile,
        syllabus: &Syllabus,
    ) {
        let run = &lesson_screen.run;
        self.hash = lesson_screen.hash(sea_screen.session.hash());
        if lesson_screen.has_graduated {
            self.outcome = "won";
        }
        self.speed_run = lesson_screen.speed_run().map(|run| SpeedRunReport {
            skill: run.skill,
            asked: run.word().into(),
            wpm: run.wpm,
            top_wpm: run.top_wpm,
            right: run.right,
            lives: run.lives,
        });
        self.lesson = Some(LessonReport {
            number: run.exercise.lesson + 1,
            skill: run.exercise.skill,
            asked: run.text().into(),
            choices: run.card().choices.clone(),
            right: run.grade.right,
            wrong: run.grade.wrong,
            wpm: run.grade.wpm(),
            passed: profile.progress.exercises_passed(syllabus),
        });
    }

    /// Adds a patrol. The scene, the outcome and the score are then the whole patrol's, and not a
    /// leg's.
    pub(crate) fn add_patrol(&mut self, patrol: &Patrol) {
        let debrief = patrol.debrief();
        self.hash = patrol.hash(self.hash);
        self.scene = Scene::PATROL.to_string();
        self.outcome = outcome_name(debrief.as_ref().map(|it| it.outcome));
        self.score = debrief.and_then(|it| it.score);
        self.patrol = Some(PatrolReport::of(patrol));
    }

    /// Adds the replays that the run has saved, and the one that it shows.
    pub(crate) fn add_replays(
        &mut self,
        replays: &Replays,
        screen: Option<&SeaScreen>,
        comms: &Comms,
    ) {
        let name = |path: &PathBuf| path.display().to_string();
        self.replays_saved = replays.saved.iter().map(name).collect();
        self.replay = screen.and_then(|screen| {
            let (playback, (captain, speed)) =
                screen.session.playback().zip(screen.replay_view())?;
            let scoreboard = playback.scoreboard();
            Some(ReplayReport {
                file: replays
                    .watched
                    .as_ref()
                    .filter(|_| comms.session.is_idle())
                    .map(name),
                map: screen.info.name.clone(),
                mode: playback.replay.info.mode_key().into(),
                tick: playback.tick(),
                last_tick: playback.span()[1],
                speed,
                boat: playback.seat().index() + 1,
                captain: captain.to_string(),
                points: scoreboard.points,
                result: match scoreboard.verdict {
                    None => "playing",
                    Some(Some(Team::Blue)) => "won",
                    Some(Some(Team::Red)) => "lost",
                    Some(None) => "draw",
                },
            })
        });
        if self.replay.is_some() {
            self.scene = "replay".into();
        }
    }

    /// Adds what the front end has measured, and the result of a finished bench.
    pub(crate) fn with_timing(
        mut self,
        timing: Option<TimingReport>,
        bench: Option<BenchResult>,
    ) -> Self {
        if bench.is_some() {
            self.outcome = "won";
        }
        Self {
            timing,
            bench,
            ..self
        }
    }

    pub fn to_json(&self) -> String {
        let json = serde_json::to_string(self).expect("a report has only string keys");
        // JSON lets some control characters stand as they are, but a terminal may obey them.
        let mut escaped = String::with_capacity(json.len());
        for letter in json.chars() {
            if crate::base::unicode::is_control(letter) {
                escaped += &format!("\\u{:04x}", u32::from(letter));
            } else {
                escaped.push(letter);
            }
        }
        escaped
    }
}
