//! Loads and frees the shipyard's preview, which hides the scene.

use super::flow::Flow;
use super::services::Services;
use crate::app::screens::{Menus, Page, ShipyardPreview};
use crate::base::assets::Diagnostic;
use crate::sim::Tune;
use crate::sim::mission::Scene;

/// Keeps the shipyard's preview loaded for just as long as its page is open.
pub fn update(flow: &mut Flow, services: &mut Services) -> Result<(), Diagnostic> {
    let Services {
        storage,
        content,
        resources,
        mixer,
        ..
    } = services;
    if let Some(loadout) = flow.menus.as_ref().and_then(Menus::previewed_loadout) {
        if flow.shipyard.is_none() {
            mixer.stop_loops();
            mixer.set_music(Some(Tune::Menu));
            flow.shipyard = Some(ShipyardPreview::new(&**storage, resources)?);
        }
        if let Some(preview) = &mut flow.shipyard {
            preview.tick(loadout, content, &**storage, resources)?;
        }
    } else if let Some(preview) = flow.shipyard.take() {
        preview.close(resources);
        let progress = &services.profile.progress;
        let owned = progress.in_own_colours(progress.outfit.clone());
        let shown = flow.loader.sea_screen().map(|it| &it.params.loadout);
        let looks_different =
            shown.is_some_and(|shown| shown.boat != owned.boat || shown.paint != owned.paint);
        if flow.loader.scene == Scene::Title && looks_different {
            flow.change_scene(Scene::Title, vec![Page::Title], services);
        }
    }
    Ok(())
}
