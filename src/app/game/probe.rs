//! What the soak test may see of a game, and do to it, beyond what a front end can.

use super::Game;
use crate::app::options::NetTarget;
use crate::app::profile::Profile;
use crate::app::screens::{ConnectRequest, Page};
use crate::sim::heist::play::HeistPhase;
use crate::sim::mission::Scene;

impl Game {
    pub(crate) fn probe_scene(&self) -> Scene {
        self.loader.scene
    }

    /// What the player is looking at, with a menu's page named as in the report.
    pub(crate) fn probe_screen(&self) -> &'static str {
        let phase = self
            .loader
            .heist_screen()
            .map(|aboard| aboard.heist.phase());
        match (&self.menus, phase) {
            _ if self.is_loading() => "loading",
            (Some(menus), _) => menus.name(&self.comms),
            (None, Some(HeistPhase::Inspection)) => "day",
            (None, Some(HeistPhase::Night)) => "night",
            (None, Some(_)) => "aboard",
            (None, None) if self.lesson.is_some() => "lesson",
            (None, None) => "voyage",
        }
    }

    /// The boats at sea, sunk or not. A mission adds some as it goes.
    pub(crate) fn probe_boats(&self) -> usize {
        self.sea_screen()
            .map_or(0, |it| it.session.battle.subs.len())
    }

    pub(crate) fn has_menus(&self) -> bool {
        self.menus.is_some()
    }

    /// Whether the shipyard's preview is loaded.
    pub(crate) fn is_in_shipyard(&self) -> bool {
        self.shipyard.is_some()
    }

    pub(crate) fn profile_mut(&mut self) -> &mut Profile {
        &mut self.profile
    }

    /// Goes on as if the player had not quit, and says whether they had.
    pub(crate) fn refuse_to_end(&mut self) -> bool {
        std::mem::take(&mut self.has_ended)
    }

    /// Changes to a scene from wherever it is, as the menus would.
    pub(crate) fn send_to(&mut self, scene: Scene, autopilot: bool) {
        self.options.autopilot = autopilot;
        let pages = (scene == Scene::Title).then_some(Page::Title);
        self.change_scene(scene, pages.into_iter().collect());
    }

    /// Connects to a room, with the autopilot on so that the player is marked ready.
    pub(crate) fn send_online(&mut self, net_target: NetTarget) {
        (self.options.autopilot, self.options.net_target) = (true, Some(net_target));
        self.change_scene(Scene::Title, Page::ONLINE.into());
        self.comms.connect_requests = ConnectRequest::from_options(&self.options)
            .into_iter()
            .collect();
        self.go_online();
    }
}
