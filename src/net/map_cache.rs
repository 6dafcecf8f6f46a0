//! Loads and caches the maps that a host's matches are played on.

use std::sync::Arc;

use crate::base::assets::{Diagnostic, Storage};
use crate::sim::loadout::Catalogue;
use crate::sim::match_rules::Arena;
use crate::sim::sea::map::MAPS;

/// The loaded maps, and the catalogue of boats. Every room on a map shares one copy of it.
#[derive(Clone)]
pub struct MapCache {
    pub catalogue: Catalogue,
    arenas: Vec<(&'static str, Arc<Arena>)>,
    /// Whether maps stay loaded. A console has memory for only one.
    keeps_all: bool,
}

impl MapCache {
    /// A cache that loads maps on demand. Unless `keeps_all`, each load drops the map before.
    pub fn new(catalogue: Catalogue, keeps_all: bool) -> Self {
        Self {
            catalogue,
            arenas: Vec::new(),
            keeps_all,
        }
    }

    /// A cache with every map loaded, so that one room's load never stalls the others.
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
    ) -> Result<Arc<Arena>, Diagnostic> {
        if let Some((_, arena)) = self.arenas.iter().find(|(name, _)| *name == map) {
            return Ok(arena.clone());
        }
        self.arenas.retain(|_| self.keeps_all);
        let arena = Arc::new(Arena::load(storage, map)?);
        self.arenas.push((map, arena.clone()));
        Ok(arena)
    }
}
