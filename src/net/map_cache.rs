//! The boats and the maps that a host plays with.

use std::rc::Rc;

use crate::base::assets::{Diagnostic, Storage};
use crate::sim::loadout::Catalogue;
use crate::sim::match_rules::Arena;
use crate::sim::sea::map::MAPS;

/// Every room on a map shares one copy of it.
pub struct MapCache {
    pub catalogue: Catalogue,
    arenas: Vec<(&'static str, Rc<Arena>)>,
    /// Whether maps stay loaded. A console has room for only one.
    keeps_all: bool,
}

impl MapCache {
    /// One that loads a map when it is wanted, and unless it `keeps_all`, forgets the last.
    pub fn new(catalogue: Catalogue, keeps_all: bool) -> Self {
        Self {
            catalogue,
            arenas: Vec::new(),
            keeps_all,
        }
    }

    /// One with every map loaded, so that no room waits for another's.
    pub fn preloaded(storage: &dyn Storage) -> Result<Self, Diagnostic> {
        let mut maps = Self::new(Catalogue::load(storage)?, true);
        for map in MAPS {
            maps.arena(map, storage)?;
        }
        Ok(maps)
    }

    pub fn arena(
        &mut self,
        map: &'static str,
        storage: &dyn Storage,
    ) -> Result<Rc<Arena>, Diagnostic> {
        if let Some((_, arena)) = self.arenas.iter().find(|(name, _)| *name == map) {
            return Ok(arena.clone());
        }
        self.arenas.retain(|_| self.keeps_all);
        let arena = Rc::new(Arena::load(storage, map)?);
        self.arenas.push((map, arena.clone()));
        Ok(arena)
    }
}
