//! Builds a voyage's vessels, reading each model and making each paint's texture only once.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use crate::content::model::Model;
use crate::content::paint::{Paint, paints};
use crate::content::{Mistake, Storage, load};
use crate::gfx::Stock;
use crate::gfx::underwater::{Paintwork, Vessel};

/// What has been read and made so far.
pub struct Slipway {
    paints: Vec<(Paint, Option<Paintwork>)>,
    models: BTreeMap<String, Model>,
}

impl Slipway {
    /// Reads the paints.
    pub fn new(storage: &dyn Storage) -> Result<Self, Mistake> {
        Ok(Self {
            paints: paints(storage)?
                .into_iter()
                .map(|paint| (paint, None))
                .collect(),
            models: BTreeMap::new(),
        })
    }

    /// Builds a model in a paint, or in its own colours if no paint has that id.
    pub fn launch(
        &mut self,
        model: &str,
        paint: &str,
        storage: &dyn Storage,
        stock: &mut Stock,
    ) -> Result<Vessel, Mistake> {
        let model = match self.models.entry(model.into()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(load(storage, "models", model)?),
        };
        let paint = self.paints.iter_mut().find(|(known, _)| known.id == paint);
        let paintwork =
            paint.map(|(paint, made)| *made.get_or_insert_with(|| Paintwork::new(paint, stock)));
        Ok(Vessel::in_paintwork(
            model,
            paintwork.unwrap_or_default(),
            stock,
        ))
    }
}
