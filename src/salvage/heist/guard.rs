//! A guard: what he sees and hears, and how he leaves his round for it and goes back.

use glam::Vec2;

use super::player::pace;
use super::rounds::Beat;
use super::steps::{Happening, Happenings};
use super::{Doors, Player, bearing, heading, nooks, ticks};
use crate::maths::{Digest, Limit, TICK_S, unit, wrap_rad};
use crate::salvage::measures::{ALCOVE_M, BODY_M};
use crate::salvage::{Floor, Ground, Route};

/// The suspicion at which he stops to stare, and at which he goes to look. At 1 he gives chase.
const STARE: f32 = 0.15;
const SEARCH: f32 = 0.55;
/// What a footstep adds, and the most that footsteps alone can bring it to.
const FOOTSTEP: f32 = 0.14;
const MOST_BY_EAR: f32 = 0.75;
const FALL_PER_S: f32 = 0.14;
/// How long after a sight or a sound his suspicion holds, and a chaser still knows where to run.
const FRESH_TICKS: u32 = ticks(0.8);
/// Within this he can lay a hand on the player, and knows of them whichever way he faces.
const REACH_M: f32 = 2.0 * BODY_M + 0.05;
/// Within this he has cornered a player whom he can't get at.
const NOOK_M: f32 = 2.5;
/// How far ahead of himself he opens a door.
const LEAD_M: f32 = 1.0;
const TURN_RAD_PER_S: f32 = 3.0;
/// A route is good for this long.
const ROUTE_TICKS: u32 = 20;

/// What the difficulty makes of the guards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Senses {
    /// How far they see, which is how far their lamps should seem to reach.
    pub sight_m: f32,
    /// How far to either side.
    pub half_cone_rad: f32,
    /// How far off they hear a hurried step. A wall or a shut door halves it.
    pub hearing_m: f32,
    /// How near they must be to show on the deck plan.
    pub plan_m: f32,
    /// How long they take from calm to a chase, with the player close in front.
    pub(super) notice_s: f32,
    /// Their pace, as a share of the floor's.
    pub(super) pace: f32,
    chase_m_per_s: f32,
}

impl Senses {
    pub(super) fn at(difficulty: u8) -> Self {
        let pick = |values: [f32; 3]| values[usize::from(difficulty.clamp(1, 3)) - 1];
        Self {
            sight_m: pick([5.0, 6.5, 8.0]),
            half_cone_rad: pick([0.6, 0.75, 0.9]),
            hearing_m: pick([3.5, 5.0, 6.5]),
            plan_m: pick([14.0, 10.0, 8.0]),
            notice_s: pick([2.0, 1.3, 0.8]),
            pace: pick([0.9, 1.0, 1.2]),
            chase_m_per_s: pick([1.6, 2.0, 2.35]),
        }
    }
}

/// How alert a guard is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Alert {
    /// He is on his round, or going back to it.
    Calm,
    /// He has stopped, and stares towards something.
    Suspicious,
    /// He has gone to look.
    Searching,
    /// He is after the player.
    Chasing,
}

/// A guard by night, or one of the crew by day. Nothing in him says that he is the plant until he has tapped.
#[derive(Clone, Debug)]
pub struct Guard {
    /// Where he is.
    pub at: Vec2,
    /// Which way he and his lamp face.
    pub bearing_rad: f32,
    /// As [`Player::stride`].
    pub stride: f32,
    /// Whether he moved in the last tick.
    pub is_walking: bool,
    /// From 0 to 1, at which he gives chase.
    pub suspicion: f32,
    /// What he is doing about it.
    pub alert: Alert,
    /// Whether he has shown himself to be the plant. He then pays the player no heed.
    pub is_friend: bool,
    is_on_round: bool,
    /// Where he last saw or heard the player, and how long ago.
    clue: Vec2,
    clue_ticks: u32,
    sees_them: bool,
    saw_them_hide: bool,
    /// What is left of his way, and how much longer it is good for.
    route: Route,
    route_ticks: u32,
    /// Whether it ends short of his goal, at the mouth of a nook.
    is_balked: bool,
}

/// What a guard goes by in a tick.
pub(super) struct Scene<'a> {
    pub floor: &'a Floor,
    pub ground: &'a Ground,
    pub doors: &'a mut Doors,
    pub senses: &'a Senses,
    pub happenings: &'a mut Happenings,
    /// The time on the rounds.
    pub clock: u32,
}

impl Scene<'_> {
    fn is_clear(&self, from: Vec2, to: Vec2) -> bool {
        !self.doors.block(from, to) && self.ground.sees(from, to)
    }

    fn pace_m_per_s(&self) -> f32 {
        self.floor.plan.pace_m_per_s * self.senses.pace
    }
}

impl Guard {
    /// One who is where his beat has him.
    pub(super) fn on(beat: &Beat, clock: u32) -> Self {
        let (at, bearing_rad) = beat.at(clock);
        Self {
            at,
            bearing_rad,
            stride: 0.0,
            is_walking: false,
            suspicion: 0.0,
            alert: Alert::Calm,
            is_friend: false,
            is_on_round: true,
            clue: at,
            clue_ticks: FRESH_TICKS,
            sees_them: false,
            saw_them_hide: false,
            route: Route::new(),
            route_ticks: 0,
            is_balked: false,
        }
    }

    /// Puts him somewhere off his round, facing a point.
    pub(super) fn stand(&mut self, at: Vec2, towards: Vec2) {
        (self.at, self.bearing_rad, self.is_on_round) = (at, bearing(towards - at), false);
    }

    /// Looks and listens, and says whether he has caught the player.
    pub(super) fn watch(&mut self, player: &Player, made_a_noise: bool, scene: &mut Scene) -> bool {
        let (senses, way) = (scene.senses, player.at - self.at);
        let (range_m, is_out) = (way.length(), player.hiding.is_none());
        // The alcoves are dark and out of bounds.
        let is_exposed = is_out && !scene.floor.in_alcove(player.at);
        let is_in_cone =
            || way.dot(heading(self.bearing_rad)) >= range_m * unit(senses.half_cone_rad).x;
        let sees = is_exposed
            && range_m < senses.sight_m
            && (range_m < REACH_M || self.alert == Alert::Chasing || is_in_cone())
            && scene.is_clear(self.at, player.at);
        let is_near = || {
            let is_open = scene.floor.room_at(self.at) == scene.floor.room_at(player.at)
                || scene.is_clear(self.at, player.at);
            range_m < senses.hearing_m * if is_open { 1.0 } else { 0.5 }
        };
        let hears = is_exposed && made_a_noise && is_near();

        self.sees_them = sees;
        self.saw_them_hide &= !is_out;
        self.clue_ticks = if sees || hears || self.saw_them_hide {
            0
        } else {
            (self.clue_ticks + 1).min(FRESH_TICKS)
        };
        if sees {
            let nearness = if range_m < REACH_M {
                3.0
            } else {
                1.15 - 0.75 * range_m / senses.sight_m
            };
            self.suspicion = (self.suspicion + nearness * TICK_S / senses.notice_s).at_most(1.0);
        }
        if hears && self.suspicion < MOST_BY_EAR {
            self.suspicion = (self.suspicion + FOOTSTEP).at_most(MOST_BY_EAR);
        }
        let is_fresh = self.clue_ticks < FRESH_TICKS;
        if sees || hears || is_fresh && self.alert == Alert::Chasing && is_out {
            let foremost = scene.floor.passage.min.y + ALCOVE_M + BODY_M;
            self.clue = player.at.with_y(player.at.y.clamp(foremost, -BODY_M));
        }
        let has_looked = self.route_ticks > 0 && self.route.is_empty();
        if !is_fresh && (self.alert < Alert::Searching || has_looked) {
            self.suspicion = (self.suspicion - FALL_PER_S * TICK_S).at_least(0.0);
        }
        self.rouse(scene.happenings);
        let is_cornered = has_looked && self.is_balked && range_m < NOOK_M;
        self.alert == Alert::Chasing
            && (range_m < REACH_M || is_cornered)
            && (sees || self.saw_them_hide)
    }

    /// The player is getting into a hiding place. If he has them in sight, he comes to open it.
    pub(super) fn see_them_hide(&mut self, entry: Vec2) {
        if self.sees_them && self.alert > Alert::Calm {
            (self.saw_them_hide, self.suspicion, self.clue) = (true, 1.0, entry);
        }
    }

    fn rouse(&mut self, happenings: &mut Happenings) {
        let alert = match self.suspicion {
            1.0.. => Alert::Chasing,
            SEARCH.. => Alert::Searching,
            STARE.. => self.alert.clamp(Alert::Suspicious, Alert::Searching),
            _ => Alert::Calm,
        };
        if alert != self.alert {
            if alert > self.alert || alert == Alert::Calm {
                happenings.add(Happening::Alerted(self.at, alert));
                self.route_ticks = 0;
            }
            (self.alert, self.is_on_round) = (alert, false);
        }
    }

    /// Walks his round, or wherever his suspicion takes him.
    pub(super) fn walk(&mut self, beat: &Beat, scene: &mut Scene) {
        let (from, pace_m_per_s) = (self.at, scene.pace_m_per_s());
        let (due_at, due_bearing_rad) = beat.at(scene.clock);
        let wish_rad = match self.alert {
            Alert::Calm if self.is_on_round => {
                self.at = due_at;
                scene
                    .doors
                    .open_at(beat.at(scene.clock + ticks(LEAD_M / pace_m_per_s)).0, 0.15);
                Some(due_bearing_rad)
            }
            Alert::Calm => {
                // The round has gone on without him, so he must outpace it.
                if self.route.is_empty() {
                    self.route_ticks = 0;
                }
                let wish_rad = self.make_for(due_at, 1.5 * pace_m_per_s, scene);
                self.is_on_round = self.at.distance(due_at) < 0.03;
                wish_rad
            }
            Alert::Suspicious => Some(bearing(self.clue - self.at)),
            Alert::Searching => {
                let sweep_rad = self.bearing_rad + 1.3 * TICK_S;
                self.make_for(self.clue, 1.2 * pace_m_per_s, scene)
                    .or(Some(sweep_rad))
            }
            Alert::Chasing => self.make_for(self.clue, scene.senses.chase_m_per_s, scene),
        };
        let most_rad = TURN_RAD_PER_S * TICK_S;
        let turn_rad = wish_rad.map_or(0.0, |wish_rad| wrap_rad(wish_rad - self.bearing_rad));
        self.bearing_rad = wrap_rad(self.bearing_rad + turn_rad.clamp(-most_rad, most_rad));

        scene.doors.open_at(self.at, BODY_M - 0.05);
        self.is_walking = self.at != from;
        if pace(&mut self.stride, from.distance(self.at)) {
            scene.happenings.add(Happening::GuardStep(self.at));
        }
    }

    /// Takes a step towards a goal, and gives its bearing, unless he is there or can't get there.
    fn make_for(&mut self, goal: Vec2, speed_m_per_s: f32, scene: &mut Scene) -> Option<f32> {
        self.route_ticks = self.route_ticks.saturating_sub(1);
        if self.route_ticks == 0 {
            self.route = nooks::route(scene.floor, scene.ground, self.at, goal);
            self.route_ticks = ROUTE_TICKS;
            self.is_balked = self.route.last().is_none_or(|end| end.distance(goal) > 0.1);
        }
        let way = *self.route.first()? - self.at;
        scene
            .doors
            .open_at(along(self.at, &self.route, LEAD_M).0, 0.15);
        let (at, passed) = along(self.at, &self.route, speed_m_per_s * TICK_S);
        self.at = at;
        self.route.drain(..passed);
        (way != Vec2::ZERO).then(|| bearing(way))
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        digest.floats(&[
            self.at.x,
            self.at.y,
            self.bearing_rad,
            self.suspicion,
            self.clue.x,
            self.clue.y,
        ]);
        digest.bytes(&[
            self.alert as u8,
            self.is_friend.into(),
            self.is_on_round.into(),
            self.saw_them_hide.into(),
        ]);
    }
}

/// The point so far along a route, and how many of its corners that passes.
fn along(mut at: Vec2, route: &[Vec2], mut left_m: f32) -> (Vec2, usize) {
    for (passed, &corner) in route.iter().enumerate() {
        let leg_m = at.distance(corner);
        if leg_m > left_m {
            return (at + (corner - at) * (left_m / leg_m), passed);
        }
        (at, left_m) = (corner, left_m - leg_m);
    }
    (at, route.len())
}
