//! Builds the meshes of boats and ships, reading each model and making each paint's texture only
//! once.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use crate::base::assets::model::Model;
use crate::base::assets::paint::{Paint, PaintJob, load_paints};
use crate::base::assets::{Diagnostic, Storage, load_toml};
use crate::render::GpuResources;
use crate::render::underwater::{Paintwork, VesselMesh};

/// The paints and models that have been loaded so far.
pub struct VesselBuilder {
    paints: Vec<(Paint, Option<Paintwork>)>,
    plating: Option<Paintwork>,
    models: BTreeMap<String, Model>,
}

impl VesselBuilder {
    pub fn new(storage: &dyn Storage) -> Result<Self, Diagnostic> {
        Ok(Self {
            paints: load_paints(storage)?
                .into_iter()
                .map(|paint| (paint, None))
                .collect(),
            plating: None,
            models: BTreeMap::new(),
        })
    }

    /// Builds a model in a [`PaintJob`], or in its own colours if there is no such paint.
    pub fn build(
        &mut self,
        model: &str,
        paint: &str,
        storage: &dyn Storage,
        resources: &mut GpuResources,
    ) -> Result<VesselMesh, Diagnostic> {
        let model = match self.models.entry(model.into()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(load_toml(storage, "models", model)?),
        };
        let known = || self.paints.iter().map(|(known, _)| known);
        if known().all(|known| known.id != paint)
            && let Some(recoloured) = PaintJob::parse(paint).find(known())
        {
            self.paints.push((
                Paint {
                    id: paint.into(),
                    ..recoloured
                },
                None,
            ));
        }
        let paint = self.paints.iter_mut().find(|(known, _)| known.id == paint);
        let paintwork = paint
            .map(|(paint, made)| *made.get_or_insert_with(|| Paintwork::new(paint, resources)));
        let mut plating = || {
            *self
                .plating
                .get_or_insert_with(|| Paintwork::plating(resources))
        };
        let paintwork = paintwork.or_else(|| model.is_plated().then(&mut plating));
        Ok(VesselMesh::with_paintwork(
            model,
            paintwork.unwrap_or_default(),
            resources,
        ))
    }
}
