//! `halocline check`: reads files as the game would, and says what is wrong with them.

#[cfg(test)]
mod fuzz;
mod sniff;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;

use super::files::DesktopStorage;
use super::{Outcome, print_error};
use crate::app::screens::SceneValidator;
use crate::app::settings::Settings;
use crate::app::ui::Font;
use crate::app::unused_files::{check_misplaced, validate_palette_name};
use crate::audio::{Clips, MusicScore};
use crate::base::assets::model::Model;
use crate::base::assets::paint::parse_paints;
use crate::base::assets::palette::{Palette, is_palette};
use crate::base::assets::{
    AssetId, CUSTOM_FOLDERS, Diagnostic, OverlayStorage, Storage, TextFile, list_folder,
    parse_toml, read_referenced, read_text, top_level_keys, validate_extension,
};
use crate::sim::heist::Prop;
use crate::sim::loadout::{BoatClass, CrewFile};
use crate::sim::mission::{CustomKind, CustomScene, CustomSceneList};
use crate::sim::sea::weather::WeatherTable;
use sniff::ListKind;

/// Checks every file. Each error gets a line on standard error.
pub fn check_files(paths: &[OsString]) -> Outcome {
    let mut last_mistake = None;
    for path in paths.iter().map(Path::new) {
        let verdict = check_file(&DesktopStorage, path);
        if let Ok(kind) = verdict {
            writeln!(
                io::stdout(),
                "{}: {kind}, ok",
                Diagnostic::escape(path.display())
            )?;
        }
        for diagnostic in verdict.err().iter().flat_map(Diagnostic::all) {
            if let Some(earlier) = last_mistake.replace(diagnostic) {
                print_error(earlier);
            }
        }
    }
    last_mistake.map_or(Ok(()), |diagnostic| Err(diagnostic.into()))
}

/// Tells a file's kind by its name, and reads it as that.
fn check_file(storage: &dyn Storage, path: &Path) -> Result<&'static str, Diagnostic> {
    validate_extension(path)?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let name = name.trim().to_lowercase();
    let file = || read_text(storage, path);
    match (name.as_str(), name.rsplit('.').next().unwrap_or("")) {
        ("args.txt", _) => ListKind::Args.check(storage, &file()?),
        ("font.txt", _) => Font::parse(&file()?).map(|_| "a font"),
        ("servers.txt", _) => ListKind::Servers.check(storage, &file()?),
        ("settings.toml", _) if content_folder(path).is_none() => check_settings(&file()?),
        _ if name.ends_with("words.txt") => ListKind::Words.check(storage, &file()?),
        (_, "toml") => {
            check_content(storage, path, name.trim_end_matches(".toml")).map_err(|diagnostic| {
                let advice = content_folder(path).and_then(|_| check_misplaced(storage, path));
                advice.unwrap_or(diagnostic)
            })
        }
        (_, "tune") => MusicScore::parse(&file()?).map(|_| "a tune"),
        _ if is_palette(storage, path) => Palette::load(storage, path)
            .and(validate_palette_name(path))
            .map(|()| "a palette"),
        _ => sniff::check_unnamed(storage, path, &name).map_err(|diagnostic| {
            // In a content folder, a file that is nothing else is taken to be content with the
            // wrong extension.
            let is_misnamed = content_folder(path).is_some() && file().is_ok();
            (AssetId::from_path(path, &[]).err().filter(|_| is_misnamed)).unwrap_or(diagnostic)
        }),
    }
}

/// The folder above a file's own. The files that it names are looked for there before the game's.
fn data_folder(path: &Path) -> PathBuf {
    match path.parent().filter(|folder| folder.file_name().is_some()) {
        Some(folder) => folder.parent().unwrap_or(folder).into(),
        None => path.with_file_name(".."),
    }
}

fn check_settings(file: &TextFile) -> Result<&'static str, Diagnostic> {
    Settings::parse(file).1.map_or(Ok("settings"), Err)
}

/// The kinds of content, each with keys that no later kind has. Those that have a folder in `romfs/`
/// go by its name.
const KINDS: [(&str, &[&str]); 12] = [
    ("maps", &["bases", "seabed", "water", "tour"]),
    ("rooms", &["walls", "dado", "ceiling", "object"]),
    ("decks", &["floor", "prize", "pool", "opening"]),
    ("missions", &["stage", "briefing", "force"]),
    ("boats", &["model", "length_m"]),
    ("lessons", &["lesson"]),
    ("crew", &["crew"]),
    ("paints", &["paint"]),
    ("props", &["solid", "role"]),
    ("models", &["part"]),
    ("weather", &["dusk", "storm"]),
    ("sounds", &["sounds"]),
];

/// Which of the data folder's folders of content a file lies in, if any.
fn content_folder(path: &Path) -> Option<&'static str> {
    let path = std::path::absolute(path).ok()?;
    let folder = path.parent()?.file_name()?;
    (CUSTOM_FOLDERS.into_iter()).find(|it| folder.eq_ignore_ascii_case(it))
}

/// Tells a TOML file's kind by its folder, as the game does, or else by its keys.
fn kind(file: &TextFile, path: &Path) -> Result<Option<&'static str>, Diagnostic> {
    if let Some(kind) = content_folder(path) {
        return Ok(Some(kind));
    }
    let keys = top_level_keys(file)?;
    let has = |wanted: &[&str]| keys.iter().any(|key| wanted.contains(&key.as_str()));
    let found = KINDS.into_iter().find(|(_, keys)| has(keys));
    Ok(found.map(|(kind, _)| match kind {
        "models" if has(&["name"]) => "props",
        _ => kind,
    }))
}

/// Reads a TOML file, and whatever it names.
fn check_content(storage: &dyn Storage, path: &Path, id: &str) -> Result<&'static str, Diagnostic> {
    let (file, data) = (&read_text(storage, path)?, data_folder(path));
    let kind = kind(file, path)?;
    if let Some(kind) = kind.filter(|it| CUSTOM_FOLDERS.contains(it)) {
        validate_name(storage, path, kind)?;
    }
    let storage = &OverlayStorage::new(storage, &data);
    let scene = |genre| SceneValidator::validate_scene(genre, file, storage);
    match kind {
        Some("maps") => scene(CustomKind::Battle).map(|()| "a map"),
        Some("decks") => scene(CustomKind::Heist).map(|()| "a deck file"),
        Some("rooms") => SceneValidator::validate_room(file, id, storage).map(|()| "a room"),
        Some("missions") => scene(CustomKind::Mission).map(|()| "a mission"),
        Some("boats") => check_boat(file, storage).map(|()| "a boat"),
        Some("lessons") => crate::sim::lessons::Syllabus::parse(file).map(|_| "lessons"),
        Some("crew") => parse_toml::<CrewFile>(file).map(|_| "the crew"),
        Some("paints") => parse_paints(file).map(|_| "paints"),
        Some("props") => Prop::parse(file, id, 0).map(|_| "a prop"),
        Some("models") => parse_toml::<Model>(file).map(|_| "a model"),
        Some("weather") => parse_toml::<WeatherTable>(file).map(|_| "weather"),
        Some("sounds") => Clips::parse(file).map(|_| "sounds"),
        _ => check_settings(file),
    }
}

/// Fails if the game would not find a content file under its name, or would not list it.
fn validate_name(storage: &dyn Storage, path: &Path, kind: &str) -> Result<(), Diagnostic> {
    let (data, is_in_place) = (data_folder(path), content_folder(path).is_some());
    let beside = is_in_place.then(|| list_folder(storage, &data, kind).unwrap_or_default());
    let beside = beside.unwrap_or_default();
    let Some(genre) = CustomKind::ALL.into_iter().find(|it| it.folder() == kind) else {
        return AssetId::from_path(path, &beside).map(drop);
    };
    let custom = CustomScene::of_file(genre, path, &beside)?;
    let listing = is_in_place.then(|| CustomSceneList::read(storage, &data, genre));
    let unlisted = listing.filter(|it| !it.scenes.contains(&custom));
    unlisted.and_then(|it| it.truncated).map_or(Ok(()), Err)
}

fn check_boat(file: &TextFile, storage: &dyn Storage) -> Result<(), Diagnostic> {
    #[derive(Deserialize)]
    struct Looks {
        model: Spanned<AssetId>,
    }

    parse_toml::<BoatClass>(file)?;
    read_referenced(storage, "model", &parse_toml::<Looks>(file)?.model, file).map(drop)
}
