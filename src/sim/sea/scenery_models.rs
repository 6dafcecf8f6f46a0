//! Reads the models that a map names as its landmarks and growth.

use std::collections::BTreeMap;
use std::sync::Arc;

use toml::Spanned;

use crate::base::assets::model::Model;
use crate::base::assets::{
    AssetId, Diagnostic, Storage, TextFile, load_toml, parse_toml, read_referenced,
};

/// Parses each model once, however often it is named, so that a tick of a load is bounded by the
/// size of a map's files.
pub struct SceneryModels<'a> {
    storage: &'a dyn Storage,
    parsed: BTreeMap<AssetId, Arc<Model>>,
}

impl<'a> From<&'a dyn Storage> for SceneryModels<'a> {
    fn from(storage: &'a dyn Storage) -> Self {
        Self {
            storage: storage.scenery().unwrap_or(storage),
            parsed: BTreeMap::new(),
        }
    }
}

impl SceneryModels<'_> {
    pub fn get(&mut self, id: &AssetId) -> Result<Arc<Model>, Diagnostic> {
        self.get_or_parse(id, |storage| load_toml(storage, "models", id))
    }

    /// As [`Self::get`], but a missing model is reported on the line of the map that names it.
    pub(super) fn get_referenced(
        &mut self,
        id: &Spanned<AssetId>,
        map: &TextFile,
    ) -> Result<Arc<Model>, Diagnostic> {
        self.get_or_parse(id.get_ref(), |storage| {
            parse_toml(&read_referenced(storage, "model", id, map)?)
        })
    }

    fn get_or_parse(
        &mut self,
        id: &AssetId,
        parse: impl FnOnce(&dyn Storage) -> Result<Model, Diagnostic>,
    ) -> Result<Arc<Model>, Diagnostic> {
        if !self.parsed.contains_key(id) {
            self.parsed.insert(id.clone(), parse(self.storage)?.into());
        }
        Ok(self.parsed[id].clone())
    }
}
