//! The JSON report of a run. Outside scripts read it, so a key is never renamed or removed.

use std::path::PathBuf;

use serde::Serialize;

use crate::app::bench::BenchResult;
use crate::app::career::Feat;
use crate::app::profile::Profile;
use crate::app::replays::Replays;
use crate::app::save::ItemKind;
use crate::app::screens::{Comms, HeistScreen, LessonScreen, SeaScreen};
use crate::app::timing::{MemoryPeaks, TimingReport};
use crate::base::assets::Storage;
use crate::base::rank::Rank;
use crate::chat::PlayerName;
use crate::gpu::frame::{FrameCost, VRAM_BYTES};
use crate::gpu::timing::GpuWork;
use crate::net::{Advert, NetSession, ServerInfo, SurveyResult, SurveyedServer};
use crate::render::boids::{BODY_LENGTH_M, BOX_M, School};
use crate::sim::combat::Team;
use crate::sim::heist::play::HeistPhase;
use crate::sim::heist::{AssetCache, FloorReport};
use crate::sim::lessons::{LessonSkill, Syllabus};
use crate::sim::loadout::{BOATS, Loadout};
use crate::sim::mission::{Outcome, Scene};

/// The report. `docs/making/command-line.md` describes each key.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    tick: u32,
    hash: String,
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
    #[serde(skip_serializing_if = "Vec::is_empty")]
    replays_saved: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    replay: Option<ReplayReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    net: Option<NetReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    salvage: Option<HeistReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bench: Option<BenchResult>,
    #[serde(skip_serializing_if = "Option::is_none")]
    timing: Option<TimingReport>,
    /// Set by a front end that can measure it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub memory: Option<MemoryPeaks>,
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
    right: u32,
    wrong: u32,
    wpm: Option<u32>,
    passed: usize,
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
struct NetReport {
    players: usize,
    bytes_in: u64,
    bytes_out: u64,
    room: Option<String>,
    team: Option<Team>,
    is_host: bool,
    is_watching: bool,
    watchers: u8,
    key: String,
    names: Vec<PlayerName>,
    owner: Option<PlayerName>,
    is_private: bool,
    server: Option<ServerInfo>,
    servers: Vec<SurveyReport>,
}

/// A server in the list that is open. All but its address is `None` unless it answers.
#[derive(Clone, Debug, Default, Serialize)]
struct SurveyReport {
    address: String,
    name: Option<String>,
    players: Option<u16>,
    ping_ms: Option<u16>,
}

impl SurveyReport {
    fn of(server: &SurveyedServer) -> Self {
        let mut report = Self {
            address: server.address.clone(),
            ..Self::default()
        };
        if let SurveyResult::Answered { advert, ping_ms } = server.result {
            report.ping_ms = Some(ping_ms);
            if let Advert::Server(summary) = advert {
                report.name = Some(summary.name.to_string());
                report.players = Some(summary.players);
            }
        }
        report
    }
}

impl NetReport {
    fn of(session: &NetSession) -> Option<Self> {
        let [bytes_in, bytes_out] = session.bytes();
        let room = session.room();
        (!session.is_idle() || bytes_out > 0).then(|| Self {
            players: room.map_or(0, |(_, room)| room.present().count()),
            bytes_in,
            bytes_out,
            room: room.map(|(_, room)| room.code.to_string()),
            team: room.map(|(seat, _)| seat.team()),
            is_watching: session.watch_state().is_some(),
            watchers: room.map_or(0, |(_, room)| room.watchers),
            is_host: room
                .and_then(|(seat, room)| room.seats[seat])
                .is_some_and(|own| own.is_host),
            key: session.fingerprint().to_string(),
            names: (room.iter().flat_map(|(_, room)| room.present()))
                .map(|(_, player)| player.name)
                .collect(),
            owner: room.and_then(|(_, room)| Some(room.seats[room.owner?]?.name)),
            is_private: room.is_some_and(|(_, room)| room.options.is_private),
            server: session.server().map(|server| server.info.clone()),
            servers: Vec::from_iter(session.surveyed_servers().iter().map(SurveyReport::of)),
        })
    }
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
    school: &'a School,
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
            school: sea_screen.school.school(),
            fish_drawn: sea_screen.fish_drawn(),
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
            school: heist_screen.anchorage.school.school(),
            fish_drawn: heist_screen.fish_drawn(),
            salvage: Some(salvage),
        }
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
            hash: format!("{:016x}", play.hash),
            scene: play.scene.to_string(),
            screen,
            outcome: match play.outcome {
                None => "playing",
                Some(Outcome::Won) => "won",
                Some(Outcome::Lost) => "lost",
                Some(Outcome::Draw) => "draw",
            },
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
                count: play.school.fish().len(),
                drawn: play.fish_drawn,
                hash: format!("{:016x}", play.school.hash()),
                body_length: BODY_LENGTH_M,
                box_m: [BOX_M; 3],
            },
            lesson: None,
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
        self.hash = format!("{:016x}", lesson_screen.hash(sea_screen.session.hash()));
        if lesson_screen.has_graduated {
            self.outcome = "won";
        }
        self.lesson = Some(LessonReport {
            number: run.exercise.lesson + 1,
            skill: run.exercise.skill,
            asked: run.text().into(),
            right: run.grade.right,
            wrong: run.grade.wrong,
            wpm: run.grade.wpm(),
            passed: profile.progress.exercises_passed(syllabus),
        });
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
