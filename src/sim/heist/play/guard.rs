//! A guard: what he sees and hears, and how he leaves his patrol for it and goes back.

use glam::Vec2;

use super::input::{HeistEvent, HeistEvents};
use super::patrols::{Patrol, march_m_per_s};
use super::player::advance_stride;
use super::{DoorStates, Salvager, bearing, heading, nooks};
use crate::base::maths::{FastMinMax, StateHasher, TICK_S, unit_vector, wrap_rad};
use crate::sim::heist::dimensions::{ALCOVE_M, BODY_M};
use crate::sim::heist::{Floor, NavMap, WalkRoute};
use crate::sim::time::nearest_ticks;

/// The suspicion at which a guard stops to stare, and at which he goes to look. At 1 he gives
/// chase.
const SUSPICION_TO_STARE: f32 = 0.15;
const SUSPICION_TO_SEARCH: f32 = 0.55;
/// What a footstep adds to suspicion, and the most that footsteps alone can bring it to.
const SUSPICION_PER_FOOTSTEP: f32 = 0.14;
const MAX_SUSPICION_BY_EAR: f32 = 0.75;
const SUSPICION_DECAY_PER_S: f32 = 0.14;
/// How long after a sight or a sound his suspicion holds, and a chaser still knows where to run.
const FRESH_TICKS: u32 = nearest_ticks(0.8);
/// Within this he can lay a hand on the player, and knows of them whichever way he faces.
const REACH_M: f32 = 2.0 * BODY_M + 0.05;
/// Within this he has cornered a player whom he can't get at.
const CORNERED_M: f32 = 2.5;
/// How far ahead of himself he opens a door.
const DOOR_LEAD_M: f32 = 1.0;
/// How near that point a door must be.
const DOOR_REACH_M: f32 = 0.15;
const TURN_RAD_PER_S: f32 = 3.0;
/// How fast he turns while he stands and looks about.
const SWEEP_RAD_PER_S: f32 = 1.3;
/// A route is recomputed after this long.
const ROUTE_TICKS: u32 = 20;

/// The guards' senses and speeds at one difficulty.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GuardParams {
    /// How far they see, which is how far their lamps should seem to reach.
    pub sight_m: f32,
    /// Half the angle of their cone of sight.
    pub half_cone_rad: f32,
    /// How far off they hear a hurried step. A wall or a shut door halves it.
    pub hearing_m: f32,
    /// How near they must be to show on the deck plan.
    pub shown_on_plan_m: f32,
    /// How long they take from calm to a chase, with the player close in front.
    pub(super) notice_s: f32,
    /// Their speed on patrol, as a multiple of the floor's.
    pub(super) pace_scale: f32,
    chase_m_per_s: f32,
    /// How long one stands and blows his whistle before he gives chase: the player's head start.
    pub(super) whistle_ticks: u32,
    /// How long a shut door holds up a chase.
    door_ticks: u32,
}

impl GuardParams {
    pub(super) fn for_difficulty(difficulty: u8) -> Self {
        let pick = |values: [f32; 3]| values[usize::from(difficulty.clamp(1, 3)) - 1];
        Self {
            sight_m: pick([5.0, 6.5, 8.0]),
            half_cone_rad: pick([0.6, 0.75, 0.9]),
            hearing_m: pick([3.5, 5.0, 6.5]),
            shown_on_plan_m: pick([14.0, 10.0, 8.0]),
            notice_s: pick([2.0, 1.3, 0.8]),
            pace_scale: pick([0.9, 1.0, 1.2]),
            chase_m_per_s: pick([1.6, 1.8, 2.05]),
            whistle_ticks: nearest_ticks(pick([2.6, 2.2, 2.1])),
            door_ticks: nearest_ticks(pick([2.2, 1.9, 1.6])),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Alert {
    /// He is on his patrol, or going back to it.
    Calm,
    /// He has stopped, and stares towards something.
    Suspicious,
    /// He has gone to look.
    Searching,
    /// He is after the player.
    Chasing,
}

/// A guard by night, or one of the crew by day. Nothing marks him as the player's accomplice
/// until he has tapped the code.
#[derive(Clone, Debug)]
pub struct Guard {
    pub at: Vec2,
    /// Which way he and his lamp face.
    pub bearing_rad: f32,
    /// As [`Salvager::stride`].
    pub stride: f32,
    /// Whether he moved in the last tick.
    pub is_walking: bool,
    /// From 0 to 1, at which he gives chase.
    pub suspicion: f32,
    pub alert: Alert,
    /// Whether he has shown himself to be the accomplice. He then ignores the player.
    pub is_friend: bool,
    is_on_patrol: bool,
    /// Where he last saw or heard the player, and how long ago.
    last_known: Vec2,
    last_known_age_ticks: u32,
    sees_player: bool,
    pub(super) saw_player_hide: bool,
    /// How long he has whistled since he was last calm.
    whistled_ticks: u32,
    /// How long the door ahead has held him up.
    held_up_ticks: u32,
    /// The rest of his route, and the ticks until it is recomputed.
    route: WalkRoute,
    route_ticks: u32,
    /// Whether the route ends short of his goal, at the mouth of a nook.
    is_route_blocked: bool,
}

/// The parts of the floor that a guard reads and changes in a tick.
pub(super) struct GuardContext<'a> {
    pub floor: &'a Floor,
    pub nav: &'a NavMap,
    pub doors: &'a mut DoorStates,
    pub params: &'a GuardParams,
    pub events: &'a mut HeistEvents,
    /// The current time in the patrol schedule.
    pub patrol_tick: u32,
    /// Whether the schedule is running fast, for a player who waits.
    pub is_fast_forward: bool,
}

impl GuardContext<'_> {
    fn has_line_of_sight(&self, from: Vec2, to: Vec2) -> bool {
        !self.doors.blocks_sight(from, to) && self.nav.has_line_of_sight(from, to)
    }

    fn pace_m_per_s(&self) -> f32 {
        self.floor.plan.pace_m_per_s * self.params.pace_scale
    }
}

impl Guard {
    /// A calm guard, where his patrol has him at `patrol_tick`.
    pub(super) fn on_patrol(patrol: &Patrol, patrol_tick: u32) -> Self {
        let (at, bearing_rad) = patrol.pose_at(patrol_tick);
        Self {
            at,
            bearing_rad,
            stride: 0.0,
            is_walking: false,
            suspicion: 0.0,
            alert: Alert::Calm,
            is_friend: false,
            is_on_patrol: true,
            last_known: at,
            last_known_age_ticks: FRESH_TICKS,
            sees_player: false,
            saw_player_hide: false,
            whistled_ticks: 0,
            held_up_ticks: 0,
            route: WalkRoute::new(),
            route_ticks: 0,
            is_route_blocked: false,
        }
    }

    /// Whether he is still blowing his whistle, before he gives chase.
    pub fn is_whistling(&self, params: &GuardParams) -> bool {
        self.alert == Alert::Chasing && self.whistled_ticks < params.whistle_ticks
    }

    /// Puts him somewhere off his patrol, facing a point.
    pub(super) fn place_at(&mut self, at: Vec2, towards: Vec2) {
        self.at = at;
        self.bearing_rad = bearing(towards - at);
        self.is_on_patrol = false;
    }

    /// Looks and listens, and returns whether he has caught the player.
    pub(super) fn update_senses(
        &mut self,
        player: &Salvager,
        made_a_noise: bool,
        context: &mut GuardContext,
    ) -> bool {
        let params = context.params;
        let way = player.at - self.at;
        let range_m = way.length();
        let is_out = player.hiding.is_none();
        // The alcoves are dark and out of bounds.
        let is_exposed = is_out && !context.floor.in_alcove(player.at);
        let is_in_cone =
            || way.dot(heading(self.bearing_rad)) >= range_m * unit_vector(params.half_cone_rad).x;
        let sees = is_exposed
            && range_m < params.sight_m
            && (range_m < REACH_M || self.alert == Alert::Chasing || is_in_cone())
            && context.has_line_of_sight(self.at, player.at);
        let is_near = || {
            let is_open = context.floor.room_at(self.at) == context.floor.room_at(player.at)
                || context.has_line_of_sight(self.at, player.at);
            range_m < params.hearing_m * if is_open { 1.0 } else { 0.5 }
        };
        let hears = is_exposed && made_a_noise && is_near();

        self.sees_player = sees;
        self.saw_player_hide &= !is_out;
        self.last_known_age_ticks = if sees || hears || self.saw_player_hide {
            0
        } else {
            (self.last_known_age_ticks + 1).min(FRESH_TICKS)
        };
        if sees {
            let nearness = if range_m < REACH_M {
                3.0
            } else {
                1.15 - 0.75 * range_m / params.sight_m
            };
            self.suspicion = (self.suspicion + nearness * TICK_S / params.notice_s).at_most(1.0);
        }
        if hears && self.suspicion < MAX_SUSPICION_BY_EAR {
            self.suspicion =
                (self.suspicion + SUSPICION_PER_FOOTSTEP).at_most(MAX_SUSPICION_BY_EAR);
        }
        let is_fresh = self.last_known_age_ticks < FRESH_TICKS;
        if sees || hears || is_fresh && self.alert == Alert::Chasing && is_out {
            let foremost = context.floor.passage.min.y + ALCOVE_M + BODY_M;
            self.last_known = player.at.with_y(player.at.y.clamp(foremost, -BODY_M));
        }
        let has_looked = self.route_ticks > 0 && self.route.is_empty();
        if !is_fresh && (self.alert < Alert::Searching || has_looked) {
            self.suspicion = (self.suspicion - SUSPICION_DECAY_PER_S * TICK_S).at_least(0.0);
        }
        self.update_alert(context.events);
        let is_cornered = has_looked && self.is_route_blocked && range_m < CORNERED_M;
        self.alert == Alert::Chasing
            && self.whistled_ticks == params.whistle_ticks
            && (range_m < REACH_M || is_cornered)
            && (sees || self.saw_player_hide)
    }

    /// Call when the player gets into a hiding place. Returns whether he saw them do it, and will
    /// open it. One who had only stopped to stare comes to look, and finds nothing.
    pub(super) fn notice_hiding(&mut self, entry: Vec2) -> bool {
        if !self.sees_player || self.alert == Alert::Calm {
            return false;
        }
        self.saw_player_hide = self.alert > Alert::Suspicious;
        self.suspicion = if self.saw_player_hide {
            1.0
        } else {
            MAX_SUSPICION_BY_EAR
        };
        self.last_known = entry;
        self.saw_player_hide
    }

    fn update_alert(&mut self, events: &mut HeistEvents) {
        let alert = match self.suspicion {
            1.0.. => Alert::Chasing,
            SUSPICION_TO_SEARCH.. => Alert::Searching,
            SUSPICION_TO_STARE.. => self.alert.clamp(Alert::Suspicious, Alert::Searching),
            _ => Alert::Calm,
        };
        if alert != self.alert {
            if alert > self.alert || alert == Alert::Calm {
                events.push(HeistEvent::Alerted(self.at, alert));
                self.route_ticks = 0;
            }
            if alert == Alert::Calm {
                self.whistled_ticks = 0;
            }
            self.alert = alert;
            self.is_on_patrol = false;
        }
    }

    /// Follows his patrol, or goes wherever his suspicion takes him.
    pub(super) fn update_movement(&mut self, patrol: &Patrol, context: &mut GuardContext) {
        let from = self.at;
        let pace_m_per_s = context.pace_m_per_s();
        let (due_at, due_bearing_rad) = patrol.pose_at(context.patrol_tick);
        let march_m_per_s = march_m_per_s(pace_m_per_s);
        let sweep_rad = self.bearing_rad + SWEEP_RAD_PER_S * TICK_S;
        let is_in_due_room = || context.floor.room_at(from) == context.floor.room_at(due_at);
        let wanted_rad = match self.alert {
            // He would dart about if he kept up with the schedule.
            Alert::Calm if context.is_fast_forward && is_in_due_room() => {
                self.is_on_patrol = false;
                Some(sweep_rad)
            }
            Alert::Calm if self.is_on_patrol => {
                self.at = due_at;
                context.doors.open_at(
                    patrol
                        .pose_at(context.patrol_tick + nearest_ticks(DOOR_LEAD_M / march_m_per_s))
                        .0,
                    DOOR_REACH_M,
                );
                Some(due_bearing_rad)
            }
            Alert::Calm => {
                // The schedule has gone on without him, so he must outpace it.
                if self.route.is_empty() {
                    self.route_ticks = 0;
                }
                let wanted_rad = self.move_towards(due_at, 1.25 * march_m_per_s, context);
                self.is_on_patrol = self.at.distance(due_at) < 0.03;
                wanted_rad
            }
            Alert::Suspicious => Some(bearing(self.last_known - self.at)),
            Alert::Searching => self
                .move_towards(self.last_known, 1.2 * pace_m_per_s, context)
                .or(Some(sweep_rad)),
            Alert::Chasing if self.is_whistling(context.params) => {
                self.whistled_ticks += 1;
                Some(bearing(self.last_known - self.at))
            }
            Alert::Chasing => {
                self.move_towards(self.last_known, context.params.chase_m_per_s, context)
            }
        };
        let max_rad = TURN_RAD_PER_S * TICK_S;
        let turn_rad = wanted_rad.map_or(0.0, |wanted_rad| wrap_rad(wanted_rad - self.bearing_rad));
        self.bearing_rad = wrap_rad(self.bearing_rad + turn_rad.clamp(-max_rad, max_rad));

        context.doors.open_at(self.at, BODY_M - 0.05);
        self.is_walking = self.at != from;
        if advance_stride(&mut self.stride, from.distance(self.at)) {
            context.events.push(HeistEvent::GuardStep(self.at));
        }
    }

    /// Takes a step towards a goal. Returns the step's bearing, or `None` if he is there or can't
    /// get there.
    fn move_towards(
        &mut self,
        goal: Vec2,
        speed_m_per_s: f32,
        context: &mut GuardContext,
    ) -> Option<f32> {
        self.route_ticks = self.route_ticks.saturating_sub(1);
        if self.route_ticks == 0 {
            self.route = nooks::route(context.floor, context.nav, self.at, goal);
            self.route_ticks = ROUTE_TICKS;
            self.is_route_blocked = self.route.last().is_none_or(|end| end.distance(goal) > 0.1);
        }
        let way = *self.route.first()? - self.at;
        let ahead = advance_along(self.at, &self.route, DOOR_LEAD_M).0;
        if self.alert == Alert::Chasing
            && self.held_up_ticks < context.params.door_ticks
            && context.doors.is_shut_at(ahead, DOOR_REACH_M)
        {
            self.held_up_ticks += 1;
            return Some(bearing(ahead - self.at));
        }
        self.held_up_ticks = 0;
        context.doors.open_at(ahead, DOOR_REACH_M);
        let (at, passed) = advance_along(self.at, &self.route, speed_m_per_s * TICK_S);
        self.at = at;
        self.route.drain(..passed);
        (way != Vec2::ZERO).then(|| bearing(way))
    }

    pub(super) fn hash_into(&self, hasher: &mut StateHasher) {
        let Self {
            at,
            bearing_rad,
            suspicion,
            alert,
            is_friend,
            is_on_patrol,
            last_known,
            saw_player_hide,
            // Only for show.
            stride: _,
            is_walking: _,
            // A difference in these soon shows in his position or his suspicion.
            last_known_age_ticks: _,
            sees_player: _,
            whistled_ticks: _,
            held_up_ticks: _,
            route: _,
            route_ticks: _,
            is_route_blocked: _,
        } = *self;
        hasher.write_f32s(&[
            at.x,
            at.y,
            bearing_rad,
            suspicion,
            last_known.x,
            last_known.y,
        ]);
        hasher.write_bytes(&[
            alert as u8,
            is_friend.into(),
            is_on_patrol.into(),
            saw_player_hide.into(),
        ]);
    }
}

/// The point `left_m` along a route, and how many of its corners that passes.
fn advance_along(mut at: Vec2, route: &[Vec2], mut left_m: f32) -> (Vec2, usize) {
    for (passed, &corner) in route.iter().enumerate() {
        let leg_m = at.distance(corner);
        if leg_m > left_m {
            return (at + (corner - at) * (left_m / leg_m), passed);
        }
        at = corner;
        left_m -= leg_m;
    }
    (at, route.len())
}
