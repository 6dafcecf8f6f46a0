//! The sizes that every floor is built to.

use glam::Vec2;

/// The height of the player's eyes.
pub const EYE_M: f32 = 1.55;
/// From the deck to the ceiling.
pub const HEADROOM_M: f32 = 2.5;
/// The radius of the player, and of a guard.
pub const BODY_M: f32 = 0.42;
pub const WALL_M: f32 = 0.2;
pub const DOOR_WIDTH_M: f32 = 1.3;
pub const DOOR_HEIGHT_M: f32 = 2.0;
/// Half of a room's inside, across and along.
pub const ROOM_HALF_M: Vec2 = Vec2::new(2.4, 2.8);
/// Half of the passage's width.
pub const PASSAGE_HALF_M: f32 = 1.1;
/// From one row of rooms to the next: the length of a bay of the passage.
pub const BAY_M: f32 = 2.0 * ROOM_HALF_M.y + WALL_M;
/// How far the passage runs on past each end of the rooms.
pub const ALCOVE_M: f32 = 2.0;
pub const MAX_ROOMS: usize = 8;
/// The most that a deck file lists.
pub const MAX_FLOORS: usize = 32;
