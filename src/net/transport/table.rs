//! An endpoint's connections, each in a slot that its id and its datagrams name.

use super::cipher::Route;
use super::connection::Connection;

/// An endpoint never uses the same id twice, and a later connection has a greater one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ConnectionId(u64);

impl ConnectionId {
    pub(super) const LEAST: Self = Self(0);

    pub(super) fn slot(self) -> usize {
        self.0 as usize % Route::SLOTS
    }
}

#[derive(Default)]
pub struct ConnectionTable {
    slots: Vec<Option<Box<Connection>>>,
    free: Vec<usize>,
    serial: u64,
}

impl ConnectionTable {
    pub fn count(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    /// One more than the highest slot that has been used.
    pub fn slots(&self) -> usize {
        self.slots.len()
    }

    pub fn add(&mut self, make: impl FnOnce(ConnectionId) -> Connection) -> ConnectionId {
        let slot = self.free.pop().unwrap_or(self.slots.len());
        assert!(slot < Route::SLOTS, "the gate should leave slots free");
        if slot == self.slots.len() {
            self.slots.push(None);
        }
        self.serial += 1;
        let id = ConnectionId(self.serial * Route::SLOTS as u64 + slot as u64);
        self.slots[slot] = Some(Box::new(make(id)));
        id
    }

    pub fn in_slot(&mut self, slot: usize) -> Option<&mut Connection> {
        self.slots.get_mut(slot)?.as_deref_mut()
    }

    pub fn get(&self, id: ConnectionId) -> Option<&Connection> {
        let connection = self.slots.get(id.slot())?.as_deref();
        connection.filter(|it| it.id == id)
    }

    pub fn get_mut(&mut self, id: ConnectionId) -> Option<&mut Connection> {
        self.in_slot(id.slot()).filter(|it| it.id == id)
    }

    pub fn remove(&mut self, id: ConnectionId) -> Option<Box<Connection>> {
        let connection = self.slots.get_mut(id.slot())?.take_if(|it| it.id == id)?;
        self.free.push(id.slot());
        Some(connection)
    }

    pub fn remove_all(&mut self) -> impl Iterator<Item = Box<Connection>> {
        self.free.clear();
        self.slots.drain(..).flatten()
    }
}
