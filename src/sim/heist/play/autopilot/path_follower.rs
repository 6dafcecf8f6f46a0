//! Walks the autopilot to a point, opening the doors on the way.

use glam::Vec2;

use crate::base::maths::{TICK_S, wrap_rad};
use crate::sim::heist::play::perception::HeistPerception;
use crate::sim::heist::play::player::TURN_RAD_PER_S;
use crate::sim::heist::play::{HeistInput, Prompt, bearing, heading};
use crate::sim::heist::{DoorId, RoomId, WalkRoute};
use crate::sim::time::nearest_ticks;

/// A corner or a goal this near has been reached.
const ARRIVED_M: f32 = 0.2;
const ROUTE_TICKS: u32 = nearest_ticks(1.0);

/// Caches the route to the last goal.
#[derive(Clone, Debug, Default)]
pub struct PathFollower {
    goal: Vec2,
    route: WalkRoute,
    route_ticks: u32,
}

impl PathFollower {
    /// The input that walks towards a goal, or `None` once there. It enters no room but this one
    /// and the goal's.
    pub fn go_to(&mut self, view: &HeistPerception, goal: Vec2) -> Option<HeistInput> {
        let at = view.player().at;
        let door = next_door(view, goal);
        let goal = door.map_or(goal, |(_, beyond)| beyond);
        if goal != self.goal || self.route_ticks == 0 {
            self.goal = goal;
            self.route_ticks = ROUTE_TICKS;
            self.route = view.route(goal);
        }
        self.route_ticks -= 1;
        while self.route.first()?.distance(at) < ARRIVED_M {
            self.route.remove(0);
        }
        let way = (self.route[0] - at).normalize_or_zero();
        let ahead = heading(view.player().bearing_rad);
        let pace = if way.dot(ahead) > 0.6 { 1.0 } else { 0.0 };
        Some(HeistInput {
            walk: way.dot(ahead) * pace,
            strafe: ahead.perp_dot(way) * pace,
            interact: door.is_some_and(|(door, _)| view.prompt() == Some(Prompt::Open(door))),
            ..face(view, way, 0.0)
        })
    }

    /// The input for waiting. It keeps out of doorways, where a body holds the door open.
    pub fn wait(&mut self, view: &HeistPerception) -> HeistInput {
        let room = view.room_at(view.player().at);
        room.and_then(|room| self.go_to(view, just_inside(view, room)))
            .unwrap_or_default()
    }
}

/// A place just inside a room's door to the passage.
pub fn just_inside(view: &HeistPerception, room: RoomId) -> Vec2 {
    let door = view.passage_door(room);
    door.at + door.across * 0.8
}

/// The first door on the way to a point, and where to walk: just beyond the door, or up the passage
/// while it is far off.
fn next_door(view: &HeistPerception, goal: Vec2) -> Option<(DoorId, Vec2)> {
    let here = view.room_at(view.player().at);
    let there = view.room_at(goal);
    let leads_to = |there| {
        view.doors()
            .find_id(|door| door.rooms == [here, there] || door.rooms == [there, here])
    };
    let id = leads_to(there)
        .or_else(|| leads_to(None))
        .filter(|_| here != there)?;
    let door = view.doors()[id];
    if here.is_none() && (door.at.y - view.player().at.y).abs() > 1.2 {
        return Some((id, door.at.with_x(0.0)));
    }
    Some((
        id,
        door.at + door.across * if door.rooms[0] == here { 0.7 } else { -0.7 },
    ))
}

/// The input that turns the player to look along `way`, at `pitch_rad` above level.
pub fn face(view: &HeistPerception, way: Vec2, pitch_rad: f32) -> HeistInput {
    let player = view.player();
    let off_rad = wrap_rad(bearing(way) - player.bearing_rad);
    HeistInput {
        turn: (off_rad / (3.0 * TURN_RAD_PER_S * TICK_S)).clamp(-1.0, 1.0),
        look: Vec2::new(
            0.0,
            ((pitch_rad - player.pitch_rad) * 0.15).clamp(-0.03, 0.03),
        ),
        ..HeistInput::default()
    }
}
