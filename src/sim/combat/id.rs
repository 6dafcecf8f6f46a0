//! How a battle's teams, boats and ships are referred to.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Index, IndexMut};

use serde::{Deserialize, Serialize};

/// A side. The player's is blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Team {
    /// The player's.
    Blue,
    /// The other.
    Red,
}

impl Team {
    /// In the order of any list by team.
    pub const BOTH: [Self; 2] = [Self::Blue, Self::Red];

    /// The side that it fights.
    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// A boat's index in a battle. It holds for the whole battle, whether the boat sinks or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SubId(pub usize);

/// The player's boat. A client's battle is mirrored so that this holds in every seat.
pub const PLAYER: SubId = SubId(0);

/// A surface ship's or seabed station's index in a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShipId(pub usize);

/// Something that can be detected, locked on and sunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Sub(SubId),
    Ship(ShipId),
}

/// An index into an [`IdVec`].
pub trait EntityId: Copy {
    fn from_index(index: usize) -> Self;
    fn index(self) -> usize;
}

impl EntityId for SubId {
    fn from_index(index: usize) -> Self {
        Self(index)
    }

    fn index(self) -> usize {
        self.0
    }
}

impl EntityId for ShipId {
    fn from_index(index: usize) -> Self {
        Self(index)
    }

    fn index(self) -> usize {
        self.0
    }
}

/// A list that only its own kind of id can index. Nothing is ever removed, so ids stay valid.
#[derive(Clone, Debug)]
pub struct IdVec<I, T>(Vec<T>, PhantomData<I>);

impl<I: EntityId, T> IdVec<I, T> {
    pub(super) fn with_capacity(capacity: usize) -> Self {
        Self(Vec::with_capacity(capacity), PhantomData)
    }

    pub fn push(&mut self, item: T) {
        self.0.push(item);
    }

    pub fn get(&self, id: I) -> Option<&T> {
        self.0.get(id.index())
    }

    /// Every id. The iterator does not borrow the list.
    pub fn ids(&self) -> impl Iterator<Item = I> + Clone + use<I, T> {
        (0..self.0.len()).map(I::from_index)
    }

    pub fn with_ids(&self) -> impl Iterator<Item = (I, &T)> {
        (self.0.iter().enumerate()).map(|(index, item)| (I::from_index(index), item))
    }

    pub fn with_ids_mut(&mut self) -> impl Iterator<Item = (I, &mut T)> {
        (self.0.iter_mut().enumerate()).map(|(index, item)| (I::from_index(index), item))
    }
}

impl<I: EntityId, T> Index<I> for IdVec<I, T> {
    type Output = T;

    fn index(&self, id: I) -> &T {
        &self.0[id.index()]
    }
}

impl<I: EntityId, T> IndexMut<I> for IdVec<I, T> {
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.0[id.index()]
    }
}

impl<'a, I, T> IntoIterator for &'a IdVec<I, T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl<'a, I, T> IntoIterator for &'a mut IdVec<I, T> {
    type Item = &'a mut T;
    type IntoIter = std::slice::IterMut<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter_mut()
    }
}

impl<I, T> Deref for IdVec<I, T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<I, T> DerefMut for IdVec<I, T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}
