//! A session that shows an online match. Its host runs the rules, so the session steps nothing: the
//! network layer writes the battle, and then calls [`super::PlaySession::update_online`].

use glam::Vec3;

use crate::base::maths::{FastMinMax, StateHasher, bearing_of, direction};
use crate::sim::bots::{Bot, NavGrid};
use crate::sim::combat::{Battle, PLAYER, SubId, has_line_of_sight};
use crate::sim::match_rules::{MatchMode, MatchResults, Scoreboard, Seat};
use crate::sim::mission::CutsceneCamera;
use crate::sim::sea::{Controls, World};

/// The kill cam stands this far from the boat that is sunk, and this high.
const KILL_CAM_M: f32 = 26.0;
const KILL_CAM_ELEVATION_RAD: f32 = 0.22;
/// Angles from the line of fire that the kill cam tries, best first.
const KILL_CAM_ANGLES_RAD: [f32; 6] = [2.4, -2.4, 1.6, -1.6, 0.7, -0.7];

/// What the host says of a match besides its battle, from the player's side.
#[derive(Clone, Copy, Debug)]
pub struct OnlineStatus {
    pub scoreboard: Scoreboard,
    /// Whether the match has started and is not decided. Only then may a bot steer, since the kill cam
    /// runs the battle's clock backwards.
    pub is_in_play: bool,
    /// In the kill cam, the boat that is sunk and the one that sinks it.
    pub kill_cam: Option<(SubId, Option<SubId>)>,
}

#[derive(Clone, Debug)]
pub struct OnlineMatch {
    pub seat: Seat,
    status: OnlineStatus,
    /// Built when the autopilot first needs it.
    nav_grid: Option<NavGrid>,
    /// From the sunk boat to the kill cam, once that is chosen.
    kill_cam_offset: Option<Vec3>,
    pub camera: Option<CutsceneCamera>,
    /// The host's final results.
    results: Option<MatchResults>,
}

impl OnlineMatch {
    pub fn new(mode: MatchMode, seat: Seat) -> Self {
        Self {
            seat,
            status: OnlineStatus {
                scoreboard: Scoreboard::new(mode),
                is_in_play: false,
                kill_cam: None,
            },
            nav_grid: None,
            kill_cam_offset: None,
            camera: None,
            results: None,
        }
    }

    /// What a bot would do in the player's seat.
    pub fn autopilot_controls(
        &mut self,
        bot: &mut Bot,
        battle: &Battle,
        world: &World,
    ) -> Controls {
        let nav_grid = self.nav_grid.get_or_insert_with(|| NavGrid::new(world));
        if !self.status.is_in_play {
            return Controls::default();
        }
        bot.think(battle.perception(PLAYER), world, nav_grid)
    }

    /// The scoreboard, with the player's team as blue.
    pub fn scoreboard(&self) -> Scoreboard {
        self.results.map_or(self.status.scoreboard, |results| {
            results.scoreboard.seen_by(self.seat.team())
        })
    }

    /// A hash of the results, which is the same for every player.
    pub fn results_hash(&self) -> Option<u64> {
        let results = self.results?;
        let combat_stats = results.rows.map(|row| row.combat_stats);
        let bytes =
            postcard::to_allocvec(&(results.scoreboard, results.ticks, combat_stats)).ok()?;
        let mut hasher = StateHasher::default();
        for byte in bytes {
            hasher.write_u32(byte.into());
        }
        Some(hasher.finish())
    }

    /// Takes the host's status, once the tick's battle is written.
    pub fn update(&mut self, status: OnlineStatus, battle: &Battle, world: &World) {
        self.status = status;
        self.place_kill_cam(battle, world);
    }

    pub fn finish(&mut self, results: MatchResults) {
        self.results = Some(results);
        self.camera = None;
    }

    /// Places the kill cam, while it plays.
    fn place_kill_cam(&mut self, battle: &Battle, world: &World) {
        let kill_cam = self.status.kill_cam.filter(|_| self.results.is_none());
        self.camera = kill_cam.map(|(sunk, by)| {
            let [subject, from] =
                [sunk, by.unwrap_or(sunk)].map(|it| battle.subs[it].boat.position);
            let under_water = |eye: Vec3| eye.with_y(eye.y.at_most(-3.2));
            let offset = *self.kill_cam_offset.get_or_insert_with(|| {
                let offsets = KILL_CAM_ANGLES_RAD.map(|turn| {
                    direction(bearing_of(from - subject) + turn, KILL_CAM_ELEVATION_RAD)
                        * KILL_CAM_M
                });
                let is_clear = |offset: &Vec3| {
                    let eye = under_water(subject + *offset);
                    world.sphere_push_out(eye, 5.0).is_none()
                        && has_line_of_sight(world, eye, subject)
                };
                offsets.into_iter().find(is_clear).unwrap_or(offsets[0])
            });
            CutsceneCamera {
                eye: under_water(subject + offset),
                // A little towards the shot, so that the torpedo is seen coming.
                subject: subject + (from - subject).clamp_length_max(5.0),
            }
        });
    }
}
