//! Takes the bots and the autopilot out of a scene, so that tests can pose it.

use super::visibility::Visibility;
use super::{SeaInput, SeaScreen, chat};
use crate::app::screens::Comms;
use crate::audio::Mixer;
use crate::sim::combat::SubId;

impl SeaScreen {
    /// Leaves the player's boat unsteered, even in a scene that steers itself.
    pub fn stop_autopilot(&mut self) {
        self.input = SeaInput::new(false, &self.info);
    }

    /// Leaves a boat and its lamps out of the picture. They fade back in from the next tick.
    pub fn hide_boat(&mut self, id: SubId) {
        self.presentation.boats[id.0].visibility = Visibility::HIDDEN;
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
