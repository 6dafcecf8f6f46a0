//! What a player can know of a heist. It is all that the autopilot is given.
//!
//! The marked room, the changes, the plant, the rounds and the code can't be reached through it, nor
//! can any object that is not on the screen.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Alert, Deck, Happening, Heist, Phase, Player, Prompt, Rest, heading, nooks};
use crate::maths::{Digest, Limit};
use crate::salvage::{Bounds, Door, Hide, Route};

/// The tangents of half the field of view, across and up. They are kept inside the screen's.
const HALF_FIELD: Vec2 = Vec2::new(0.7, 0.42);
/// How deep a shelf may be. A thing on one is inside the outline of something tall.
const SHELF_M: f32 = 0.35;

/// A floor as its player knows it.
#[derive(Clone, Copy)]
pub struct View<'a> {
    heist: &'a Heist,
    deck: &'a Deck,
}

/// An object as it was seen. It has no name: two sightings are equal if they look alike.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sighting {
    /// The room that it was in.
    pub room: usize,
    /// A hash of what it was and how it stood.
    look: u32,
    centre: Vec3,
    /// How near its middle a clear line must come.
    reach_m: f32,
}

impl Heist {
    /// What the player can know, while there is a floor in play.
    pub fn view(&self) -> Option<View<'_>> {
        self.deck.as_ref().map(|deck| View { heist: self, deck })
    }
}

impl<'a> View<'a> {
    /// Where the heist has got to.
    pub fn phase(&self) -> Phase {
        self.heist.phase()
    }

    /// How many floors are above this one, whether it is night, and how often the player has been caught.
    pub fn scene(&self) -> (usize, bool, u32) {
        (
            self.deck.floor.plan.depth,
            self.deck.is_night(),
            self.heist.rating().caught,
        )
    }

    /// Whether an inspection can go on down from here.
    pub fn is_hatch_open(&self) -> bool {
        self.deck.is_unlocked
    }

    /// The player.
    pub fn player(&self) -> &'a Player {
        &self.deck.player
    }

    /// What acting would do.
    pub fn prompt(&self) -> Option<Prompt> {
        self.heist.prompt()
    }

    /// What holding sleep would do.
    pub fn rest(&self) -> Option<Rest> {
        self.heist.rest()
    }

    /// What was heard in the last tick.
    pub fn happenings(&self) -> &'a [Happening] {
        self.heist.happenings()
    }

    /// The memory's gauge, and its fade.
    pub fn memory(&self) -> (f32, f32) {
        (self.deck.memory.left(), self.deck.memory.fade())
    }

    /// How long it is until the guards change rooms, or nothing while they do.
    pub fn lull_s(&self) -> Option<f32> {
        self.deck.lull_s()
    }

    /// The deck plan's rooms.
    pub fn rooms(&self) -> impl ExactSizeIterator<Item = Bounds> + 'a {
        self.deck.floor.rooms.iter().map(|room| room.bounds)
    }

    /// The room on it that a point is in.
    pub fn room_at(&self, point: Vec2) -> Option<usize> {
        self.deck.floor.room_at(point)
    }

    /// Its doors.
    pub fn doors(&self) -> &'a [Door] {
        &self.deck.floor.doors
    }

    /// Its ladder and its hatch, each in an alcove.
    pub fn alcoves(&self) -> [Vec2; 2] {
        [self.deck.floor.ladder, self.deck.floor.hatch]
    }

    /// The guards on it, but for one who has shown himself to be a friend.
    pub fn guards(&self) -> impl Iterator<Item = (Vec2, Alert)> + 'a {
        let guards = self.deck.guards_near().filter(|guard| !guard.is_friend);
        guards.map(|guard| (guard.at, guard.alert))
    }

    /// The hiding places in the room that the player is in.
    pub fn hides(&self) -> impl Iterator<Item = Hide> + 'a {
        let (deck, room) = (self.deck, self.deck.room());
        let hides = deck.ground.hides.iter().copied();
        hides.filter(move |hide| room.is_some() && deck.floor.objects[hide.object].room == room)
    }

    /// The places to stand in that room.
    pub fn standing_spots(&self) -> impl Iterator<Item = Vec2> + 'a {
        self.deck.ground.standing_spots(self.deck.room())
    }

    /// The way round the furniture to a point.
    pub fn route(&self, to: Vec2) -> Route {
        nooks::route(&self.deck.floor, &self.deck.ground, self.deck.player.at, to)
    }

    /// The objects of the player's room that are on the screen, which shows the memory once it has faded in.
    pub fn sightings(&self) -> impl Iterator<Item = Sighting> + 'a {
        let (deck, is_on_screen) = (self.deck, self.screen());
        let dressing = if deck.memory.fade() == 1.0 {
            deck.floor.dressing()
        } else {
            deck.dressing()
        };
        let of_room = move |room: usize| {
            deck.floor.rooms[room]
                .objects
                .clone()
                .map(move |object| (room, object))
        };
        deck.room()
            .into_iter()
            .flat_map(of_room)
            .filter_map(move |(room, object)| {
                let (prop, placed) = (&deck.floor.objects[object].prop, &dressing.objects[object]);
                let extent = prop.extent.moved(&placed.to_world);
                let reach_m = extent.half().xz().length().at_most(1.1) + SHELF_M;
                let unnamed = Sighting {
                    room,
                    look: 0,
                    centre: extent.centre(),
                    reach_m,
                };
                (placed.enabled && is_on_screen(&unnamed)).then(|| {
                    let mut look = Digest::default();
                    look.number(prop.index as u32);
                    look.floats(&placed.to_world.to_cols_array());
                    Sighting {
                        look: look.finish() as u32,
                        ..unnamed
                    }
                })
            })
    }

    /// Says whether the place where something was seen is on the screen, with a clear line to it.
    pub fn screen(&self) -> impl Fn(&Sighting) -> bool + use<'a> {
        let (deck, player, room) = (self.deck, self.player(), self.deck.room());
        let (eye, gaze, level) = (
            player.eye(),
            player.gaze(),
            heading(player.bearing_rad).perp(),
        );
        let right = Vec3::new(level.x, 0.0, level.y);
        let up = right.cross(gaze);
        move |sighting| {
            let way = sighting.centre - eye;
            let off = Vec2::new(way.dot(right), way.dot(up)).abs();
            let line = || {
                way.xz().normalize_or_zero() * (way.xz().length() - sighting.reach_m).at_least(0.0)
            };
            room == Some(sighting.room)
                && off.cmple(HALF_FIELD * way.dot(gaze)).all()
                && deck.sees(eye.xz(), eye.xz() + line())
        }
    }
}
