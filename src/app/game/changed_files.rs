//! Brings a running game up to date with files that its front end has put in the data folder.

use std::path::PathBuf;

use super::flow::Flow;
use super::services::Services;
use crate::app::screens::Page;
use crate::base::assets::Diagnostic;
use crate::sim::mission::Scene;

/// Where a front end can send the player.
#[derive(Clone, Debug, PartialEq)]
pub enum Destination {
    Title,
    /// The list that a scene is in, with the focus on it.
    List(Scene),
    Replays,
    /// Into the viewer.
    Replay(PathBuf),
}

/// Reads the settings, the lists and the key again.
pub fn reload(services: &mut Services) -> Result<(), Diagnostic> {
    let Services {
        storage,
        profile,
        comms,
        options,
        ..
    } = services;
    if let Some(key) = profile.reload(&**storage, options) {
        comms.session.set_identity(key);
    }
    comms.reload(&**storage, profile)?;
    services.apply_settings();
    Ok(())
}

/// Leaves the scene without asking. Loading the title lists the player's scenes afresh.
pub fn go_to(destination: Destination, flow: &mut Flow, services: &mut Services) {
    services.replays.forget_list();
    let page = match destination {
        Destination::Title => None,
        Destination::List(scene) => Some(Page::LevelSelect(scene)),
        Destination::Replays | Destination::Replay(_) => Some(Page::Replays),
    };
    let pages = std::iter::once(Page::Title).chain(page).collect();
    flow.change_scene(Scene::Title, pages, services);
    if let Destination::Replay(path) = destination {
        flow.watch_replay(path, services);
    }
}
