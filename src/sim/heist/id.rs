//! How a floor's rooms, doors, objects and guards are referred to.

use std::ops::{Deref, DerefMut, Index, IndexMut};

use super::dimensions::MAX_ROOMS;
use crate::base::id_vec::define_id;

define_id! {
    /// One of a floor's rooms. Where there is an `Option` of it, `None` is the passage.
    pub struct RoomId;
    /// One of a floor's doorways.
    pub struct DoorId;
    /// Something that stands on a floor. It is not an index into its room kind's furniture.
    pub struct ObjectId;
    /// One of the guards on a floor, and his patrol.
    pub struct GuardId;
}

/// A value for each room that a floor can have. It needs no allocation.
#[derive(Clone, Copy, Debug, Default)]
pub struct PerRoom<T>([T; MAX_ROOMS]);

impl<T> Index<RoomId> for PerRoom<T> {
    type Output = T;

    fn index(&self, room: RoomId) -> &T {
        &self.0[room.0]
    }
}

impl<T> IndexMut<RoomId> for PerRoom<T> {
    fn index_mut(&mut self, room: RoomId) -> &mut T {
        &mut self.0[room.0]
    }
}

impl<T> Deref for PerRoom<T> {
    type Target = [T; MAX_ROOMS];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T> DerefMut for PerRoom<T> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}
