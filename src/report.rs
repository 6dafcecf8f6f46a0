//! The JSON report of a run. Outside scripts read it, so a key is never renamed or removed.

use serde::Serialize;

use crate::classroom::{Skill, Syllabus};
use crate::combat::Team;
use crate::fleet::{BOATS, Outfit};
use crate::gfx::frame::{Cost, VRAM_BYTES};
use crate::mission::Outcome;
use crate::net::{Session, team_of};
use crate::profile::Profile;
use crate::save::Shelf;
use crate::school::{BODY_LENGTH_M, BOX_M};
use crate::screens::{Classroom, Shack, Voyage};

/// The report. `docs/command-line.md` describes each key.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    tick: u32,
    hash: String,
    scene: String,
    screen: &'static str,
    outcome: &'static str,
    score: Option<u32>,
    progress: ProgressReport,
    notices: Vec<String>,
    chat: Vec<String>,
    /// What the last frame cost.
    pub frame: FrameReport,
    school: SchoolReport,
    #[serde(skip_serializing_if = "Option::is_none")]
    lesson: Option<LessonReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    net: Option<NetReport>,
}

/// What a frame cost. The counts are for the costlier eye, as the budget is.
#[derive(Clone, Debug, Serialize)]
pub struct FrameReport {
    eyes: usize,
    draws: usize,
    triangles: usize,
    /// Screens of fill, where a shell can count them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fill: Option<f32>,
    /// The model's figure, unless a shell can measure it.
    pub command_bytes: usize,
    vram_bytes: usize,
}

#[derive(Clone, Debug, Serialize)]
struct ProgressReport {
    salvage: u32,
    missions_won: usize,
    boats_owned: usize,
    outfit: Outfit,
}

#[derive(Clone, Debug, Serialize)]
struct LessonReport {
    number: usize,
    skill: Skill,
    asked: String,
    right: u32,
    wrong: u32,
    wpm: Option<u32>,
    passed: usize,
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
}

impl NetReport {
    fn of(session: &Session) -> Option<Self> {
        let ([bytes_in, bytes_out], room) = (session.bytes(), session.room());
        (!session.is_idle() || bytes_out > 0).then(|| Self {
            players: room.map_or(0, |(_, room)| room.present().count()),
            bytes_in,
            bytes_out,
            room: room.map(|(_, room)| room.code.to_string()),
            team: room.map(|(seat, _)| team_of(seat)),
            is_host: room
                .and_then(|(seat, room)| room.seats[seat])
                .is_some_and(|own| own.is_host),
        })
    }
}

impl Report {
    pub(crate) fn new(
        tick: u32,
        screen: &'static str,
        voyage: &Voyage,
        profile: &Profile,
        shack: &Shack,
        cost: &Cost,
    ) -> Self {
        let (progress, debrief) = (&profile.progress, voyage.sortie.debrief());
        let bought = BOATS[1..]
            .iter()
            .filter(|id| progress.has_bought(Shelf::Boats, id));
        Self {
            tick,
            hash: format!("{:016x}", voyage.sortie.hash()),
            scene: voyage.orders.scene.to_string(),
            screen,
            outcome: match debrief.map(|debrief| debrief.outcome) {
                None => "playing",
                Some(Outcome::Won) => "won",
                Some(Outcome::Lost) => "lost",
                Some(Outcome::Draw) => "draw",
            },
            score: debrief.map_or(voyage.sortie.score(), |debrief| debrief.score),
            progress: ProgressReport {
                salvage: progress.salvage,
                missions_won: progress.missions_won(),
                boats_owned: 1 + bought.count(),
                outfit: progress.outfit.clone(),
            },
            notices: profile.notices.clone(),
            chat: shack.inbox.texts().map(String::from).collect(),
            frame: FrameReport {
                eyes: cost.draws[..2].iter().filter(|&&draws| draws > 0).count(),
                draws: cost.draws[0].max(cost.draws[1]),
                triangles: cost.triangles[0].max(cost.triangles[1]),
                fill: None,
                command_bytes: cost.command_bytes,
                vram_bytes: VRAM_BYTES,
            },
            school: SchoolReport {
                count: voyage.school.fish().len(),
                drawn: voyage.fish_drawn,
                hash: format!("{:016x}", voyage.school.hash()),
                body_length: BODY_LENGTH_M,
                box_m: [BOX_M; 3],
            },
            lesson: None,
            net: NetReport::of(&shack.session),
        }
    }

    /// Adds the morse school, which is then the state of play, with the sea only behind it.
    pub(crate) fn add_lesson(
        &mut self,
        classroom: &Classroom,
        voyage: &Voyage,
        profile: &Profile,
        syllabus: &Syllabus,
    ) {
        let drill = &classroom.drill;
        self.hash = format!("{:016x}", classroom.hash(voyage.sortie.hash()));
        if classroom.has_graduated {
            self.outcome = "won";
        }
        self.lesson = Some(LessonReport {
            number: drill.exercise.lesson + 1,
            skill: drill.exercise.skill,
            asked: drill.text().into(),
            right: drill.grade.right,
            wrong: drill.grade.wrong,
            wpm: drill.grade.wpm(),
            passed: profile.progress.exercises_passed(syllabus),
        });
    }

    /// As one line of JSON.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a report has only string keys")
    }
}
