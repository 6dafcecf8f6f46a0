//! The state of a session that is a client's copy of an online match.

use glam::Vec3;

use super::{PlaySession, SessionKind};
use crate::base::maths::{FastMinMax, StateHasher, bearing_of, direction};
use crate::net::{MatchResults, MatchSetup, Replica};
use crate::sim::bots::{Bot, NavGrid};
use crate::sim::combat::{Battle, PLAYER, has_line_of_sight};
use crate::sim::loadout::Catalogue;
use crate::sim::match_rules::{Scoreboard, Seat};
use crate::sim::mission::{CutsceneCamera, Debrief};
use crate::sim::sea::{Controls, World};

/// The replay's camera stands this far from the boat that is sunk, and this high.
const REPLAY_M: f32 = 26.0;
const REPLAY_ELEVATION_RAD: f32 = 0.22;
/// Angles from the line of fire that the replay's camera tries, best first.
const REPLAY_ANGLES_RAD: [f32; 6] = [2.4, -2.4, 1.6, -1.6, 0.7, -0.7];

#[derive(Clone, Debug)]
pub struct OnlineMatch {
    replica: Replica,
    /// Built when the autopilot first needs it.
    nav_grid: Option<NavGrid>,
    /// The way from the sunk boat to the replay's camera, once that is chosen.
    replay_offset: Option<Vec3>,
    pub camera: Option<CutsceneCamera>,
    /// The host's final results.
    results: Option<MatchResults>,
}

impl OnlineMatch {
    /// Starts a match, as seen from `seat`.
    pub fn new(
        setup: MatchSetup,
        seat: Seat,
        world: &World,
        catalogue: &Catalogue,
    ) -> (Self, Battle) {
        let (replica, battle) = Replica::new(setup, seat, world, catalogue);
        let online = Self {
            replica,
            nav_grid: None,
            replay_offset: None,
            camera: None,
            results: None,
        };
        (online, battle)
    }

    /// What a bot would do in the player's seat.
    pub fn autopilot_controls(
        &mut self,
        bot: &mut Bot,
        battle: &Battle,
        world: &World,
    ) -> Controls {
        let nav_grid = self.nav_grid.get_or_insert_with(|| NavGrid::new(world));
        self.replica.bot_controls(bot, battle, world, nav_grid)
    }

    pub fn step(&mut self, player: Controls, battle: &mut Battle, world: &World) {
        self.replica.step(player, battle, world);
        self.update_replay_camera(battle, world);
    }

    /// The scoreboard, with the player's team as blue.
    pub fn scoreboard(&self) -> Scoreboard {
        let team = self.replica.seat.team();
        self.results.map_or(self.replica.scoreboard, |results| {
            results.standing.seen_by(team)
        })
    }

    /// A hash of the results, which is the same for every player.
    pub fn results_hash(&self) -> Option<u64> {
        let mut hasher = StateHasher::default();
        let bytes = postcard::to_allocvec(
            &self
                .results
                .map(|it| (it.standing, it.ticks, it.rows.map(|row| row.tally)))?,
        );
        bytes
            .ok()?
            .into_iter()
            .for_each(|byte| hasher.write_u32(byte.into()));
        Some(hasher.finish())
    }

    /// Places the replay's camera, while a replay plays.
    fn update_replay_camera(&mut self, battle: &Battle, world: &World) {
        let replayed = self.replica.replayed().filter(|_| self.results.is_none());
        self.camera = replayed.map(|(sunk, by)| {
            let [subject, from] =
                [sunk, by.unwrap_or(sunk)].map(|it| battle.subs[it].boat.position);
            let under_water = |eye: Vec3| eye.with_y(eye.y.at_most(-3.2));
            let way = *self.replay_offset.get_or_insert_with(|| {
                let ways = REPLAY_ANGLES_RAD.map(|turn| {
                    direction(bearing_of(from - subject) + turn, REPLAY_ELEVATION_RAD) * REPLAY_M
                });
                let is_clear = |way: &Vec3| {
                    let eye = under_water(subject + *way);
                    world.sphere_push_out(eye, 5.0).is_none()
                        && has_line_of_sight(world, eye, subject)
                };
                ways.into_iter().find(is_clear).unwrap_or(ways[0])
            });
            CutsceneCamera {
                eye: under_water(subject + way),
                // A little towards the shot, so that the torpedo is seen coming.
                subject: subject + (from - subject).clamp_length_max(5.0),
            }
        });
    }
}

impl PlaySession {
    /// The guest's copy, in a match on the network.
    pub fn replica(&self) -> Option<&Replica> {
        match &self.kind {
            SessionKind::Online(online) => Some(&online.replica),
            _ => None,
        }
    }

    /// The same, to give snapshots to and to take controls from.
    pub fn replica_mut(&mut self) -> Option<&mut Replica> {
        match &mut self.kind {
            SessionKind::Online(online) => Some(&mut online.replica),
            _ => None,
        }
    }

    /// What the host's results mean for the player.
    pub fn debrief_for(&self, results: MatchResults) -> Option<Debrief> {
        let seat = self.replica()?.seat;
        let scoreboard = results.standing.seen_by(seat.team());
        let debrief = self.decide_from(Some(scoreboard), results.rows[seat].tally)?;
        Some(Debrief {
            ticks: results.ticks,
            ..debrief
        })
    }

    /// Ends the match with the host's results.
    pub fn apply_results(&mut self, results: MatchResults) {
        let debrief = self.debrief_for(results);
        if let SessionKind::Online(online) = &mut self.kind {
            self.battle.subs[PLAYER].combat_stats = results.rows[online.replica.seat].tally;
            (online.results, online.camera) = (Some(results), None);
            self.debrief = debrief;
        }
    }
}
