//! The models that a session's boats need, and which boat has which.

use crate::sim::loadout::Catalogue;
use crate::sim::match_rules::Seat;
use crate::sim::replay::ReplayInfo;

/// Collects [`super::PlaySession::models`] and [`super::PlaySession::model_indices`].
#[derive(Default)]
pub(super) struct BoatModels {
    pub models: Vec<String>,
    pub model_indices: Vec<usize>,
}

impl BoatModels {
    /// The boats by seat. The first model is the owner's, since that is the one that is painted.
    pub fn of_replay(info: &ReplayInfo, catalogue: &Catalogue) -> Self {
        let model = |seat| &catalogue.class(&info.loadout(seat)).model;
        let mut boat_models = Self {
            models: vec![model(info.owner().unwrap_or(Seat::FIRST)).clone()],
            model_indices: Vec::new(),
        };
        Seat::ALL
            .into_iter()
            .for_each(|seat| boat_models.add(model(seat)));
        boat_models
    }

    /// Adds a boat, and its model if no other has that.
    pub fn add(&mut self, model: &String) {
        let known = self.models.iter().position(|known| known == model);
        self.model_indices.push(known.unwrap_or(self.models.len()));
        if known.is_none() {
            self.models.push(model.clone());
        }
    }
}
