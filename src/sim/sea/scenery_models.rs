//! Reads the models that a map names as its landmarks and growth.

use std::collections::BTreeMap;
use std::sync::Arc;

use toml::Spanned;

use crate::base::assets::model::Model;
use crate::base::assets::{
    AssetId, Diagnostic, Storage, TextFile, is_missing, load_toml, parse_toml, read_referenced,
};

/// Parses each model once, however often it is named, so that a tick of a load is bounded by the
/// size of a map's files.
pub struct SceneryModels<'a> {
    storage: &'a dyn Storage,
    may_be_missing: bool,
    parsed: BTreeMap<AssetId, Option<Arc<Model>>>,
}

impl<'a> From<&'a dyn Storage> for SceneryModels<'a> {
    fn from(storage: &'a dyn Storage) -> Self {
        Self {
            storage: storage.scenery().unwrap_or(storage),
            may_be_missing: storage.may_lack_scenery(),
            parsed: BTreeMap::new(),
        }
    }
}

impl SceneryModels<'_> {
    /// `None` is a model that is missing, where [that is allowed](Storage::may_lack_scenery).
    pub fn get(&mut self, id: &AssetId) -> Result<Option<Arc<Model>>, Diagnostic> {
        self.get_or_parse(id, |storage| load_toml(storage, "models", id))
    }

    /// As [`Self::get`], but a missing model is reported on the line of the map that names it.
    pub(super) fn get_referenced(
        &mut self,
        id: &Spanned<AssetId>,
        map: &TextFile,
    ) -> Result<Option<Arc<Model>>, Diagnostic> {
        self.get_or_parse(id.get_ref(), |storage| {
            parse_toml(&read_referenced(storage, "model", id, map)?)
        })
    }

    fn get_or_parse(
        &mut self,
        id: &AssetId,
        parse: impl FnOnce(&dyn Storage) -> Result<Model, Diagnostic>,
    ) -> Result<Option<Arc<Model>>, Diagnostic> {
        if !self.parsed.contains_key(id) {
            let model = match parse(self.storage) {
                Err(_) if self.may_be_missing && self.lacks(id) => None,
                parsed => Some(parsed?.into()),
            };
            self.parsed.insert(id.clone(), model);
        }
        Ok(self.parsed[id].clone())
    }

    fn lacks(&self, id: &AssetId) -> bool {
        let read = self.storage.read_romfs(&format!("models/{id}.toml"));
        read.is_err_and(|error| is_missing(&error))
    }
}
