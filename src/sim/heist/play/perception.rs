//! What a player can know of a heist. It is all that the autopilot is given.
//!
//! The marked room, the changes, the accomplice, the patrol schedule and the code can't be reached
//! through it, nor can any object that is not on the screen.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    Alert, FloorState, Heist, HeistEvent, HeistPhase, Prompt, Salvager, SleepAction, heading, nooks,
};
use crate::base::id_vec::IdVec;
use crate::base::maths::{FastMinMax, StateHasher};
use crate::sim::heist::{Aabb2, Door, DoorId, HidingPlace, RoomId, WalkRoute};

/// The tangents of half the field of view, across and up. They are kept inside the screen's.
const HALF_FIELD: Vec2 = Vec2::new(0.7, 0.42);
/// How deep a shelf may be. A thing on one is inside the outline of something tall.
const SHELF_M: f32 = 0.35;

/// A floor as its player knows it.
#[derive(Clone, Copy)]
pub struct HeistPerception<'a> {
    heist: &'a Heist,
    floor_state: &'a FloorState,
}

/// An object as it was seen. It has no name: two are equal if they look alike.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SeenObject {
    pub room: RoomId,
    /// A hash of its prop and its transform.
    appearance: u32,
    centre: Vec3,
    /// How near its middle a line of sight must come.
    reach_m: f32,
}

impl<'a> HeistPerception<'a> {
    /// There is one only while a floor is in play.
    pub fn new(heist: &'a Heist) -> Option<Self> {
        let floor_state = heist.floor_state()?;
        Some(Self { heist, floor_state })
    }

    pub fn phase(&self) -> HeistPhase {
        self.heist.phase()
    }

    /// Tells one stay on a floor from the next: the floors above this one, whether it is night, and
    /// how often the player has been caught.
    pub fn visit_key(&self) -> (usize, bool, u32) {
        (
            self.floor_state.floor.plan.depth,
            self.floor_state.is_night(),
            self.heist.rating().caught,
        )
    }

    /// Whether an inspection can go on down from here.
    pub fn is_hatch_open(&self) -> bool {
        self.floor_state.is_unlocked
    }

    pub fn player(&self) -> &'a Salvager {
        &self.floor_state.player
    }

    pub fn prompt(&self) -> Option<Prompt> {
        self.heist.prompt()
    }

    pub fn sleep_action(&self) -> Option<SleepAction> {
        self.heist.sleep_action()
    }

    /// What was heard in the last tick.
    pub fn events(&self) -> &'a [HeistEvent] {
        self.heist.events()
    }

    /// The memory's gauge, and its fade.
    pub fn memory(&self) -> (f32, f32) {
        (
            self.floor_state.memory.left(),
            self.floor_state.memory.fade(),
        )
    }

    /// Seconds until the guards change rooms, or `None` while they do.
    pub fn lull_s(&self) -> Option<f32> {
        self.floor_state.guards.lull_s()
    }

    /// The deck plan's rooms.
    pub fn rooms(&self) -> impl Iterator<Item = RoomId> + use<> {
        self.floor_state.floor.rooms.ids()
    }

    pub fn room_bounds(&self, room: RoomId) -> Aabb2 {
        self.floor_state.floor.rooms[room].bounds
    }

    /// The room that a point is in.
    pub fn room_at(&self, point: Vec2) -> Option<RoomId> {
        self.floor_state.floor.room_at(point)
    }

    pub fn doors(&self) -> &'a IdVec<DoorId, Door> {
        &self.floor_state.floor.doors
    }

    pub fn passage_door(&self, room: RoomId) -> Door {
        self.floor_state.floor.passage_door(room)
    }

    /// The ladder and the hatch, each in an alcove.
    pub fn alcoves(&self) -> [Vec2; 2] {
        [self.floor_state.floor.ladder, self.floor_state.floor.hatch]
    }

    /// The guards that the deck plan shows, but for one who has shown himself to be a friend.
    pub fn guards(&self) -> impl Iterator<Item = (Vec2, Alert)> + 'a {
        let guards = self
            .floor_state
            .guards_on_plan()
            .filter(|guard| !guard.is_friend);
        guards.map(|guard| (guard.at, guard.alert))
    }

    /// The hiding places in the room that the player is in.
    pub fn hiding_places(&self) -> impl Iterator<Item = HidingPlace> + 'a {
        let floor_state = self.floor_state;
        let room = self.floor_state.room();
        let hides = floor_state.nav.hiding_places.iter().copied();
        hides.filter(move |hide| {
            room.is_some() && floor_state.floor.objects[hide.object].room == room
        })
    }

    /// The points to stand at in the player's room.
    pub fn standing_spots(&self) -> impl Iterator<Item = Vec2> + 'a {
        self.floor_state.nav.standing_spots(self.floor_state.room())
    }

    /// The route round the furniture to a point.
    pub fn route(&self, to: Vec2) -> WalkRoute {
        nooks::route(
            &self.floor_state.floor,
            &self.floor_state.nav,
            self.floor_state.player.at,
            to,
        )
    }

    /// The objects of the player's room that are on the screen, which shows the memory once it has faded in.
    pub fn visible_objects(&self) -> impl Iterator<Item = SeenObject> + 'a {
        let floor_state = self.floor_state;
        let is_on_screen = self.on_screen_test();
        let layout = if floor_state.memory.fade() == 1.0 {
            floor_state.floor.day_layout()
        } else {
            floor_state.layout()
        };
        let of_room = move |room: RoomId| {
            floor_state.floor.rooms[room]
                .objects()
                .map(move |object| (room, object))
        };
        floor_state
            .room()
            .into_iter()
            .flat_map(of_room)
            .filter_map(move |(room, object)| {
                let prop = &floor_state.floor.objects[object].prop;
                let placed = &layout.objects[object];
                let bounds = prop.bounds.transformed(&placed.to_world);
                let reach_m = bounds.half_size().xz().length().at_most(1.1) + SHELF_M;
                let unnamed = SeenObject {
                    room,
                    appearance: 0,
                    centre: bounds.centre(),
                    reach_m,
                };
                (placed.enabled && is_on_screen(&unnamed)).then(|| {
                    let mut hasher = StateHasher::default();
                    hasher.write_u32(prop.index as u32);
                    hasher.write_f32s(&placed.to_world.to_cols_array());
                    SeenObject {
                        appearance: hasher.finish() as u32,
                        ..unnamed
                    }
                })
            })
    }

    /// Returns a test of whether the place where an object was seen is on the screen, with a line
    /// of sight to it.
    pub fn on_screen_test(&self) -> impl Fn(&SeenObject) -> bool + use<'a> {
        let floor_state = self.floor_state;
        let player = self.player();
        let room = self.floor_state.room();
        let eye = player.eye();
        let gaze = player.gaze();
        let level = heading(player.bearing_rad).perp();
        let right = Vec3::new(level.x, 0.0, level.y);
        let up = right.cross(gaze);
        move |seen| {
            let way = seen.centre - eye;
            let off = Vec2::new(way.dot(right), way.dot(up)).abs();
            let line =
                || way.xz().normalize_or_zero() * (way.xz().length() - seen.reach_m).at_least(0.0);
            room == Some(seen.room)
                && off.cmple(HALF_FIELD * way.dot(gaze)).all()
                && floor_state.has_line_of_sight(eye.xz(), eye.xz() + line())
        }
    }
}
