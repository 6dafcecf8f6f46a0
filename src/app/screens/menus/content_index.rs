//! The index of all that the menus offer: scenes, boats, crew, paints, lessons and the player's own
//! scenes.

use crate::app::profile::Profile;
use crate::app::unused_files::{UnusedFileSearch, check_misplaced};
use crate::base::assets::paint::{Paint, load_paints};
use crate::base::assets::{Diagnostic, OverlayStorage, Storage, resolve_path};
use crate::sim::lessons::Syllabus;
use crate::sim::loadout::Catalogue;
use crate::sim::mission::{CustomKind, CustomScene, CustomSceneList, Scene, SceneInfo};

/// All that there is to play and to buy.
pub struct ContentIndex {
    pub catalogue: Catalogue,
    pub syllabus: Syllabus,
    pub(super) paints: Vec<Paint>,
    custom_scenes: Vec<CustomScene>,
    /// Only a custom scene can have a diagnostic in place of its description.
    infos: Vec<(Scene, Result<SceneInfo, Diagnostic>)>,
    /// The diagnostics from before the folder was last scanned, and those since. Each is shown only
    /// once.
    diagnostics: [Vec<Diagnostic>; 2],
    /// `None` until the first search of the player's folder.
    unused: Option<UnusedFileSearch>,
}

impl ContentIndex {
    /// Reads the shipyard's items and the lessons.
    pub fn load(storage: &dyn Storage) -> Result<Self, Diagnostic> {
        Ok(Self {
            catalogue: Catalogue::load(storage)?,
            syllabus: Syllabus::load(storage)?,
            paints: load_paints(storage)?,
            custom_scenes: Vec::new(),
            infos: Vec::new(),
            diagnostics: Default::default(),
            unused: None,
        })
    }

    /// Lists the player's scenes afresh, since they may be editing them, and forgets their
    /// descriptions.
    pub fn rescan(&mut self, storage: &dyn Storage, profile: &mut Profile) {
        self.custom_scenes.clear();
        (self.infos).retain(|(scene, _)| !matches!(scene, Scene::Own(_)));
        self.diagnostics = [std::mem::take(&mut self.diagnostics[1]), Vec::new()];
        let Some(folder) = profile.folder().map(std::path::Path::to_owned) else {
            return;
        };
        self.unused.get_or_insert_default().start(&folder);
        for kind in CustomKind::ALL {
            let listing = CustomSceneList::read(storage, &folder, kind);
            self.custom_scenes.extend(listing.scenes);
            for diagnostic in listing.misnamed.into_iter().chain(listing.truncated) {
                self.report(diagnostic, profile);
            }
        }
    }

    /// Takes a step in the search for unused files, and returns whether there was one to take. The
    /// search runs for the first scene, and again after each [`Self::rescan`].
    pub fn step_unused_search(&mut self, storage: &dyn Storage, profile: &mut Profile) -> bool {
        if self.unused.is_none()
            && let Some(folder) = profile.folder()
        {
            self.unused.get_or_insert_default().start(folder);
        }
        let Some(unused) = self.unused.as_mut().filter(|it| it.is_searching()) else {
            return false;
        };
        for diagnostic in unused.step(storage) {
            self.report(diagnostic, profile);
        }
        true
    }

    fn report(&mut self, diagnostic: Diagnostic, profile: &mut Profile) {
        if !self.diagnostics[0].contains(&diagnostic) {
            profile.notify_errors(&diagnostic);
        }
        self.diagnostics[1].push(diagnostic);
    }

    /// The player's scenes of one kind, in the order of their names.
    pub fn custom_scenes(&self, kind: CustomKind) -> impl Iterator<Item = Scene> {
        let custom = self
            .custom_scenes
            .iter()
            .filter(move |custom| custom.kind == kind);
        custom.map(|&custom| Scene::Own(custom))
    }

    /// Every scene that the title's pages list.
    pub fn scenes(&self) -> impl Iterator<Item = Scene> {
        Scene::all().chain(self.custom_scenes.iter().map(|&custom| Scene::Own(custom)))
    }

    /// Whether a scene's description has been read, with or without errors.
    pub fn has_read(&self, scene: Scene) -> bool {
        self.entry(scene).is_some()
    }

    /// Reads a scene's description. An error in a custom scene is kept for the menu to show, not
    /// returned.
    pub fn read_info(
        &mut self,
        storage: &dyn Storage,
        profile: &mut Profile,
        scene: Scene,
    ) -> Result<(), Diagnostic> {
        let info = match (scene, profile.folder()) {
            (Scene::Own(custom), Some(folder)) => {
                SceneInfo::load(&OverlayStorage::new(storage, folder), scene).map_err(
                    |diagnostic| {
                        check_misplaced(
                            storage,
                            &resolve_path(storage, folder, &format!("{custom}.toml")),
                        )
                        .unwrap_or(diagnostic)
                    },
                )
            }
            _ => Ok(SceneInfo::load(storage, scene)?),
        };
        if let Err(diagnostic) = &info {
            self.report(diagnostic.clone(), profile);
        }
        self.set_info(scene, info.map(SceneInfo::without_script));
        Ok(())
    }

    pub fn set_info(&mut self, scene: Scene, info: Result<SceneInfo, Diagnostic>) {
        self.infos.retain(|(known, _)| *known != scene);
        self.infos.push((scene, info));
    }

    /// A scene's description, if it has been read and is valid.
    pub fn info(&self, scene: Scene) -> Option<&SceneInfo> {
        self.entry(scene)?.as_ref().ok()
    }

    /// Why a scene has no description.
    pub fn diagnostic(&self, scene: Scene) -> Option<&Diagnostic> {
        self.entry(scene)?.as_ref().err()
    }

    fn entry(&self, scene: Scene) -> Option<&Result<SceneInfo, Diagnostic>> {
        let entry = self.infos.iter().find(|(known, _)| *known == scene);
        entry.map(|(_, info)| info)
    }
}
