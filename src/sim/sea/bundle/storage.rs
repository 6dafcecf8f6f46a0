//! The view through which a bundle's map is loaded.

use std::io;

use super::{MapBundle, Purpose, map_path, model_path};
use crate::base::assets::Storage;

/// `romfs/` with a bundle's map in it. The bundle's models are seen only as the map's
/// [scenery](Storage::scenery), so one named `torpedo` is a landmark and changes no torpedo. No file
/// of the player's can be read or written through it.
pub struct BundleStorage<'a> {
    bundle: &'a MapBundle,
    base: &'a dyn Storage,
    scenery: SceneryStorage<'a>,
}

impl<'a> BundleStorage<'a> {
    pub(super) fn new(bundle: &'a MapBundle, base: &'a dyn Storage) -> Self {
        Self {
            bundle,
            base,
            scenery: SceneryStorage { bundle, base },
        }
    }

    fn text(&self, name: &str) -> Option<&str> {
        (name == map_path(&self.bundle.name)).then_some(&self.bundle.map)
    }
}

impl Storage for BundleStorage<'_> {
    fn read_romfs(&self, name: &str) -> io::Result<Vec<u8>> {
        (self.text(name)).map_or_else(|| self.base.read_romfs(name), |text| Ok(text.into()))
    }

    fn romfs_display_name(&self, name: &str) -> String {
        (self.text(name)).map_or_else(|| self.base.romfs_display_name(name), |_| name.into())
    }

    fn scenery(&self) -> Option<&dyn Storage> {
        Some(&self.scenery)
    }

    fn may_lack_scenery(&self) -> bool {
        self.bundle.purpose == Purpose::Replay
    }
}

/// `romfs/` with a bundle's models in it.
struct SceneryStorage<'a> {
    bundle: &'a MapBundle,
    base: &'a dyn Storage,
}

impl SceneryStorage<'_> {
    fn text(&self, name: &str) -> Option<&str> {
        let mut models = self.bundle.models.iter();
        models.find_map(|(id, text)| (name == model_path(id)).then_some(text.as_str()))
    }
}

impl Storage for SceneryStorage<'_> {
    fn read_romfs(&self, name: &str) -> io::Result<Vec<u8>> {
        (self.text(name)).map_or_else(|| self.base.read_romfs(name), |text| Ok(text.into()))
    }

    fn romfs_display_name(&self, name: &str) -> String {
        (self.text(name)).map_or_else(|| self.base.romfs_display_name(name), |_| name.into())
    }
}
