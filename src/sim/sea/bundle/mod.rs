//! A map with the player's files that it needs, packed to be sent to a guest or kept in a replay.
//!
//! Replays store this encoding, so it is frozen: a change to it is a new version.
//!
//! | Bytes | Hold |
//! |---|---|
//! | 4 | `HMAP` |
//! | 1 | The version, 1 |
//! | 4 | The length of the contents once inflated, lowest byte first |
//! | The rest | The contents, as a zlib stream |
//!
//! The contents are in `postcard`'s encoding: the map's name, the text of its file, and a list of
//! models, each a name and a text, in the order of their names. A name is an [`AssetId`], so a
//! bundle has no way to give a path or a folder.

mod storage;
#[cfg(test)]
mod tests;
mod weight;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use arrayvec::ArrayVec;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_slice_iter_to_slice;

use super::{Map, SceneryModels, World, validate};
use crate::base::assets::{
    AssetId, Diagnostic, Storage, TextFile, parse_toml, read_optional_text, read_romfs_text,
    read_text, resolve_path,
};
pub use storage::BundleStorage;

const MAGIC: [u8; 4] = *b"HMAP";
const VERSION: u8 = 1;
/// zlib's default. A higher level costs the console more time than it saves bytes.
const DEFLATE_LEVEL: u8 = 6;
/// One tick of a load may parse all the contents, and must end well before a console's connection
/// times out.
const MAX_CONTENTS_BYTES: usize = 128 << 10;
const MAX_MODELS: usize = 64;

/// The map's name, its text, and the name and text of each model.
type Contents<'a> = (&'a str, &'a str, ArrayVec<(&'a str, &'a str), MAX_MODELS>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Purpose {
    Play,
    /// The match was played already, perhaps by a game that had other models and other rules.
    Replay,
}

/// A map's file, and those of its models that are not the game's. Only [`Self::validate`] says
/// whether the map is fit to play.
#[derive(Debug, PartialEq, Eq)]
pub struct MapBundle {
    name: AssetId,
    map: String,
    models: BTreeMap<AssetId, String>,
    encoded: Arc<[u8]>,
    purpose: Purpose,
}

impl MapBundle {
    /// The longest encoding, which takes a guest about ten seconds to download.
    pub const MAX_BYTES: usize = 64 << 10;

    /// Bundles a map of the player's, with each model that it names and their data folder has. With
    /// no `data` folder it is one of the game's maps, which never use the player's files.
    pub fn collect(
        storage: &dyn Storage,
        data: Option<&Path>,
        name: &str,
    ) -> Result<Self, Diagnostic> {
        let name: AssetId = name.parse().map_err(Diagnostic::new)?;
        let Some(data) = data else {
            let file = read_romfs_text(storage, &map_path(&name))?;
            return Self::encode(name, file, BTreeMap::new());
        };
        let file = read_text(storage, &resolve_path(storage, data, &map_path(&name)))?;
        let map: Map = parse_toml(&file)?;
        let landmarks = map.landmarks.iter().map(|it| it.model.clone());
        let growth = map.growth.iter().map(|it| it.model.clone());
        let mut models = BTreeMap::new();
        let mut text_bytes = file.text.len();
        for id in landmarks.chain(growth).collect::<BTreeSet<_>>() {
            let path = resolve_path(storage, data, &model_path(&id));
            if let Some(model) = read_optional_text(storage, &path)? {
                // Checked as they are read, since all that a map may name would fill the heap.
                text_bytes += model.text.len();
                check_size(&file, text_bytes, MAX_CONTENTS_BYTES, "")?;
                models.insert(id, model.text);
            }
        }
        let bundle = Self::encode(name, file.clone(), models)?;
        let view: &dyn Storage = &bundle.over(storage);
        weight::check(&map, &file, &mut view.into())?;
        Ok(bundle)
    }

    fn encode(
        name: AssetId,
        file: TextFile,
        models: BTreeMap<AssetId, String>,
    ) -> Result<Self, Diagnostic> {
        let refuse = |cause: String| Diagnostic::in_file(&file.name, cause);
        if models.len() > MAX_MODELS {
            return Err(refuse(format!(
                "uses {} of your models, and a map that is shared may use {MAX_MODELS}",
                models.len()
            )));
        }
        let listed = models.iter().map(|(id, text)| (id.as_str(), text.as_str()));
        let contents = postcard::to_allocvec::<Contents>(&(&name, &file.text, listed.collect()))
            .map_err(|it| refuse(it.to_string()))?;
        check_size(&file, contents.len(), MAX_CONTENTS_BYTES, "")?;
        let length = (contents.len() as u32).to_le_bytes();
        let deflated = compress_to_vec_zlib(&contents, DEFLATE_LEVEL);
        let encoded = [&MAGIC[..], &[VERSION], &length, &deflated].concat();
        check_size(&file, encoded.len(), Self::MAX_BYTES, " when zipped")?;
        Ok(Self {
            name,
            map: file.text,
            models,
            encoded: encoded.into(),
            purpose: Purpose::Play,
        })
    }

    /// Reads a bundle that anybody may have written. Both its sizes are checked before anything is
    /// allocated.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Diagnostic> {
        let damaged = || Diagnostic::new("the map is damaged");
        let too_large =
            |most: usize| Diagnostic::new(format!("the map {}", TextFile::too_large_message(most)));
        let versioned = bytes.strip_prefix(&MAGIC).and_then(<[u8]>::split_first);
        let (&version, rest) = versioned.ok_or_else(damaged)?;
        if version != VERSION {
            return Err(Diagnostic::new(format!(
                "this game reads version {VERSION} of a packed map, not version {version}"
            )));
        }
        let (length, deflated) = rest.split_first_chunk().ok_or_else(damaged)?;
        let length = u32::from_le_bytes(*length) as usize;
        if bytes.len() > Self::MAX_BYTES {
            return Err(too_large(Self::MAX_BYTES));
        } else if length > MAX_CONTENTS_BYTES {
            return Err(too_large(MAX_CONTENTS_BYTES));
        }
        let mut contents = vec![0; length];
        let inflated =
            decompress_slice_iter_to_slice(&mut contents, [deflated].into_iter(), true, false);
        (inflated == Ok(length))
            .then(|| Self::decode(&contents, bytes))
            .flatten()
            .ok_or_else(damaged)
    }

    /// Reads a replay's map. It must keep to the limits on memory and time, but not to the rules of
    /// play, and it goes without any scenery whose model the game lacks.
    pub fn of_replay(bytes: &[u8]) -> Result<Self, Diagnostic> {
        Ok(Self {
            purpose: Purpose::Replay,
            ..Self::from_bytes(bytes)?
        })
    }

    fn decode(contents: &[u8], encoded: &[u8]) -> Option<Self> {
        let ((name, map, models), rest) = postcard::take_from_bytes::<Contents>(contents).ok()?;
        if !rest.is_empty() || !models.is_sorted_by(|one, next| one.0 < next.0) {
            return None;
        }
        let id = |written: &str| written.parse::<AssetId>().ok().filter(|id| *id == written);
        let models = (models.into_iter()).map(|(name, text)| Some((id(name)?, text.into())));
        Some(Self {
            name: id(name)?,
            map: map.into(),
            models: models.collect::<Option<_>>()?,
            encoded: encoded.into(),
            purpose: Purpose::Play,
        })
    }

    /// The encoding, of at most [`Self::MAX_BYTES`].
    pub fn to_bytes(&self) -> Arc<[u8]> {
        self.encoded.clone()
    }

    /// The name of the map's file, without folder or extension. It is a stranger's text.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Builds the map, with every check that a player's own map gets, or those of
    /// [`Self::of_replay`].
    pub fn validate(&self, storage: &dyn Storage) -> Result<World, Diagnostic> {
        let storage: &dyn Storage = &self.over(storage);
        let file = read_romfs_text(storage, &map_path(&self.name))?;
        let mut models = SceneryModels::from(storage);
        weight::check(&parse_toml(&file)?, &file, &mut models)?;
        match self.purpose {
            Purpose::Play => validate::fit_for_battle(&file, models),
            Purpose::Replay => validate::within_limits(&file, models).map(|(world, _)| world),
        }
    }

    /// The game's files, with this map and its scenery laid over them.
    pub fn over<'a>(&'a self, base: &'a dyn Storage) -> BundleStorage<'a> {
        BundleStorage::new(self, base)
    }

    /// A bundle of any texts, as a modified game could make.
    #[cfg(test)]
    pub fn of_texts(name: &str, map: &str, models: &[(&str, &str)]) -> Self {
        let models = (models.iter()).map(|&(id, text)| (id.parse().unwrap(), text.into()));
        Self::encode(
            name.parse().unwrap(),
            TextFile::from_text(map),
            models.collect(),
        )
        .unwrap()
    }
}

fn map_path(name: &str) -> String {
    format!("maps/{name}.toml")
}

fn model_path(name: &str) -> String {
    format!("models/{name}.toml")
}

fn check_size(map: &TextFile, bytes: usize, most: usize, when: &str) -> Result<(), Diagnostic> {
    if bytes <= most {
        return Ok(());
    }
    let size = TextFile::too_large_message(most);
    let cause = format!("with your models it {size}{when}, which is too much to share");
    Err(Diagnostic::in_file(&map.name, cause))
}
