//! The Salvager: a submarine's floors, what changes in them by night, and the theft.
//!
//! A [`Boarding`] gives each floor's [`Plan`]. The [`Stores`] read its rooms and props, and a
//! [`Floor`] is laid out from them. The floor never changes: a [`Dressing`] says where its objects
//! stand, as inspected or as a [`Night`] has them, and a [`Ground`] is that dressing underfoot.
//!
//! Lengths are in metres: x to starboard, y up from the deck and z aft. A `Vec2` is x and z.
//! `docs/decks.md` has the formats.

mod clash;
mod difference;
mod dressing;
mod fairness;
mod floor;
mod ground;
pub mod heist;
pub mod measures;
mod night;
mod plan;
mod prop;
pub mod review;
mod room;
mod slab;
mod stores;
#[cfg(test)]
mod tests;

mod ways;

pub use difference::{Action, Difference, Effect};
pub use dressing::{Dressing, Placed};
pub use floor::{Door, Floor, Room};
pub use ground::{Ground, Hide};
pub use night::{FloorReport, Night};
pub use plan::{Boarding, Line, Plan};
pub use prop::{Extent, Prop, Role};
pub use room::RoomKind;
pub use slab::{Bounds, Slab};
pub use stores::Stores;
pub use ways::Route;
