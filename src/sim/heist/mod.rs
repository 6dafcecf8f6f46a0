//! The Salvager's heist: a submarine's floors, what changes in them by night, and the theft.
//!
//! A [`HeistDef`] gives each floor's [`FloorPlan`]. The [`AssetCache`] loads its rooms and props,
//! and a [`Floor`] is generated from them. The floor never changes: a [`PropLayout`] says where its
//! objects stand, by day or as a [`Night`] has them, and a [`NavMap`] gives collision and routes
//! for one layout. The game itself is in `play`.
//!
//! Lengths are in metres: x to starboard, y up from the deck and z aft. A `Vec2` is x and z.

mod asset_cache;
mod clash;
mod decor;
mod def;
mod difference;
pub mod dimensions;
mod fairness;
mod floor;
mod geometry;
mod id;
mod nav_map;
mod night;
mod obstruction;
pub mod play;
mod prop;
mod prop_layout;
mod room;
#[cfg(test)]
mod tests;
pub mod validate;
mod visibility_graph;

pub use asset_cache::AssetCache;
pub use def::{FloorPlan, HeistDef};
pub use difference::{Difference, Effect, EffectKind};
pub use floor::{Door, Floor, Room};
pub use geometry::{Aabb2, Aabb3, Obb2};
pub use id::{DoorId, GuardId, ObjectId, PerRoom, RoomId};
pub use nav_map::{HidingPlace, NavMap};
pub use night::{FloorReport, Night};
pub use obstruction::room_standing_spots;
pub use prop::{LightRole, Prop};
pub use prop_layout::{PropLayout, PropPlacement};
pub use room::{Lining, RoomKind};
pub use visibility_graph::WalkRoute;
