//! Keeps just those portraits painted that the scene and the open page show.

use super::scene_loader::SceneState;
use super::services::Services;
use crate::app::profile::Profile;
use crate::app::screens::{Menus, Page};
use crate::app::ui::{PortraitUser, Portraits};
use crate::base::assets::{Diagnostic, OverlayStorage, Storage};
use crate::render::GpuResources;
use crate::render::portrait::PortraitSize;
use crate::sim::mission::Scene;

/// A scene's speakers and the size of their portraits, once it has loaded.
fn speakers(state: &SceneState) -> Option<(Vec<&str>, PortraitSize)> {
    Some(match state {
        SceneState::Sea(screen) => (screen.info.radio_speakers(), PortraitSize::Small),
        SceneState::Heist(screen) if !screen.is_loading() => {
            let lines = screen.heist.lines().unwrap_or_default().iter();
            let speakers = lines.map(|line| line.speaker.as_str());
            (speakers.collect(), PortraitSize::Large)
        }
        SceneState::Chart(screen) if !screen.is_loading() => {
            let speakers = screen.speakers.iter().map(String::as_str);
            (speakers.collect(), PortraitSize::Small)
        }
        _ => return None,
    })
}

/// Frees the last scene's portraits, if another is loading, before that takes any memory.
pub fn free_for_load(state: &SceneState, portraits: &mut Portraits, resources: &mut GpuResources) {
    if speakers(state).is_none() {
        portraits.free_scenes(resources);
    }
}

/// Paints a scene's speakers, if it has just finished loading.
pub fn paint_for_scene(
    state: &SceneState,
    portraits: &mut Portraits,
    storage: &dyn Storage,
    resources: &mut GpuResources,
    profile: &mut Profile,
) -> Result<(), Diagnostic> {
    let Some((speakers, size)) = speakers(state) else {
        return Ok(());
    };
    let wanted = speakers.iter().map(|&speaker| (speaker, size));
    let report = |mistake: &Diagnostic| profile.notify_errors(mistake);
    portraits.show(PortraitUser::Scene, wanted, storage, resources, report)
}

/// Paints what a page has newly laid out, and frees what it no longer has.
pub fn paint_for_menus(menus: Option<&Menus>, services: &mut Services) -> Result<(), Diagnostic> {
    let Services {
        storage,
        ui,
        resources,
        profile,
        ..
    } = services;
    let is_custom = matches!(
        menus.map(Menus::page),
        Some(Page::Briefing(Scene::Own(_), _))
    );
    let folder = profile.folder().filter(|_| is_custom);
    let overlay = folder.map(|folder| OverlayStorage::new(&**storage, folder));
    let storage = overlay.as_ref().map_or(&**storage, |overlay| overlay);
    let wanted = menus.into_iter().flat_map(Menus::portraits);
    let mut mistake = None;
    let report = |it: &Diagnostic| mistake = Some(it.clone());
    (ui.portraits).show(PortraitUser::Menus, wanted, storage, resources, report)?;
    mistake.iter().for_each(|it| profile.notify_errors(it));
    Ok(())
}
