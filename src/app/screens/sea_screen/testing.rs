//! Takes the bots and the autopilot out of a scene, so that tests can pose it.

use super::vessel_builder::VesselBuilder;
use super::visibility::BoatOpacity;
use super::{SeaInput, SeaScreen, chat};
use crate::app::screens::Comms;
use crate::audio::Mixer;
use crate::base::assets::RepoStorage;
use crate::render::GpuResources;
use crate::render::underwater::VesselMesh;
use crate::sim::combat::SubId;
use crate::sim::loadout::BoatClass;

impl SeaScreen {
    /// Leaves the player's boat unsteered, even in a scene that steers itself.
    pub fn stop_autopilot(&mut self) {
        self.input = SeaInput::new(false, &self.info);
    }

    /// Leaves a boat and its lamps out of the picture. They fade back in from the next tick.
    pub fn hide_boat(&mut self, id: SubId) {
        self.presentation.boats[id.0].visibility = BoatOpacity::HIDDEN;
    }

    /// Leaves the fish that betray hidden boats out of the picture, until the next tick.
    pub fn hide_startled_fish(&mut self) {
        self.presentation.spectacle.hidden_hulls.clear();
    }

    /// Gives a boat the look and the size of a class. It handles as it did.
    pub fn dress_boat(&mut self, id: SubId, class: &str, resources: &mut GpuResources) {
        let class = BoatClass::load(&RepoStorage, class).unwrap();
        let (stats, hull) = (&mut self.session.battle.subs[id].stats, class.stats());
        stats.length_m = hull.length_m;
        stats.radius_m = hull.radius_m;
        (self.renderer.meshes).replace_boat(&self.session, id, &class.model, resources);
    }

    /// Builds the meshes of ships that have been added by hand.
    pub fn dress_ships(&mut self, resources: &mut GpuResources) {
        for ship in self.session.battle.ships.iter() {
            self.renderer.meshes.add_ship(ship.kind, resources);
        }
    }

    /// Plays a tick in which every boat keeps the controls that it has, and no score is kept.
    pub fn tick_without_bots(&mut self, comms: &mut Comms, mixer: &mut Mixer) {
        self.session.battle.step(&self.world);
        chat::update(&self.session, comms, mixer);
        self.session.bot_message = None;
        self.update_presentation();
        self.school.end_tick();
    }
}

pub(super) fn mesh(model: &str, paint: &str, resources: &mut GpuResources) -> VesselMesh {
    let mut builder = VesselBuilder::new(&RepoStorage).unwrap();
    (builder.build(model, paint, &RepoStorage, resources)).unwrap()
}
