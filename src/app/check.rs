//! Reads any file as the game would, and says what it is or what is wrong with it.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;

use crate::app::file_kind::FileKind;
use crate::app::input::InputScript;
use crate::app::mutes::Mutes;
use crate::app::options::Options;
use crate::app::replays;
use crate::app::screens::SceneValidator;
use crate::app::server_keys::ServerKeys;
use crate::app::servers::SavedServers;
use crate::app::settings::Settings;
use crate::app::ui::Font;
use crate::app::unused_files::{check_misplaced, validate_palette_name};
use crate::app::{identity_file, save};
use crate::audio::{AmbienceDef, Clips, MusicScore};
use crate::base::assets::model::Model;
use crate::base::assets::paint::parse_paints;
use crate::base::assets::palette::{Palette, is_palette};
use crate::base::assets::{
    AssetId, CUSTOM_FOLDERS, Diagnostic, ListFile, OverlayStorage, PORTRAIT_EXTENSION, Storage,
    TextFile, list_folder, parse_toml, read_referenced, read_text, validate_extension,
};
use crate::chat::word_filter::WordFilter;
use crate::render::portrait::PortraitReader;
use crate::sim::heist::Prop;
use crate::sim::loadout::{BoatClass, CrewFile};
use crate::sim::mission::{CustomKind, CustomScene, CustomSceneList};
use crate::sim::patrol::validate_patrol;
use crate::sim::replay::Replay;
use crate::sim::sea::MapBundle;
use crate::sim::sea::weather::WeatherTable;

/// Reads a server's settings or its bans, which only a front end with a server can, and returns that
/// kind's description.
pub type ServerCheck = fn(FileKind, &TextFile) -> Result<&'static str, Diagnostic>;

/// Why a valid map can't be played online or kept in a replay, if it can't.
pub fn why_not_shared(storage: &dyn Storage, path: &Path) -> Option<Diagnostic> {
    let name = AssetId::from_path(path, &[]).ok();
    let name = name.filter(|_| content_folder(path) == Some("maps"))?;
    MapBundle::collect(storage, Some(&data_folder(path)), &name).err()
}

/// Tells a file's kind by its name, and reads it as that.
pub fn check_file(
    storage: &dyn Storage,
    path: &Path,
    server: ServerCheck,
) -> Result<&'static str, Diagnostic> {
    validate_extension(path)?;
    let name = lower_case_name(path);
    let file = || read_text(storage, path);
    let check = |kind| check_as(kind, &file()?, storage, path, server);
    let named = FileKind::of_name(&name)
        .filter(|_| !name.ends_with(".toml") || content_folder(path).is_none());
    match (name.as_str(), name.rsplit('.').next().unwrap_or("")) {
        _ if let Some(kind) = named => check(kind),
        ("font.txt", _) => Font::parse(&file()?).map(|_| "a font"),
        (_, "toml") => check_toml(storage, path, server).map_err(|diagnostic| {
            let advice = content_folder(path).and_then(|_| check_misplaced(storage, path));
            advice.unwrap_or(diagnostic)
        }),
        (_, "key") => check(FileKind::Identity),
        (_, PORTRAIT_EXTENSION) => {
            let data = data_folder(path);
            let overlay = OverlayStorage::new(storage, &data);
            (PortraitReader::load(storage)?.parse(&file()?, &overlay)).map(|_| "a portrait")
        }
        (_, "tune") => MusicScore::parse(&file()?).map(|_| "a tune"),
        _ if is_palette(storage, path) => Palette::load(storage, path)
            .and(validate_palette_name(path))
            .map(|()| "a palette"),
        _ => check_unnamed(storage, path, server).map_err(|diagnostic| {
            // In a content folder, a file that is nothing else is taken to be content with the
            // wrong extension.
            let is_misnamed = content_folder(path).is_some() && file().is_ok();
            (AssetId::from_path(path, &[]).err().filter(|_| is_misnamed)).unwrap_or(diagnostic)
        }),
    }
}

fn lower_case_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.trim().to_lowercase()
}

/// The folder above a file's own. The files that it names are looked for there before the game's.
fn data_folder(path: &Path) -> PathBuf {
    match path.parent().filter(|folder| folder.file_name().is_some()) {
        Some(folder) => folder.parent().unwrap_or(folder).into(),
        None => path.with_file_name(".."),
    }
}

/// Which of the data folder's folders of content a file lies in, if any.
fn content_folder(path: &Path) -> Option<&'static str> {
    // A page has no current folder.
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let folder = path.parent()?.file_name()?;
    (CUSTOM_FOLDERS.into_iter()).find(|it| folder.eq_ignore_ascii_case(it))
}

/// Tells a TOML file's kind by its folder, as the game does, or else by its keys, and checks it.
fn check_toml(
    storage: &dyn Storage,
    path: &Path,
    server: ServerCheck,
) -> Result<&'static str, Diagnostic> {
    let file = read_text(storage, path)?;
    let kind = match content_folder(path) {
        Some(folder) => FileKind::Content(folder),
        None => FileKind::of_toml(&file)?,
    };
    check_as(kind, &file, storage, path, server)
}

/// Checks a file whose name does not say what it is. It is read only once, since it may be a pipe.
fn check_unnamed(
    storage: &dyn Storage,
    path: &Path,
    server: ServerCheck,
) -> Result<&'static str, Diagnostic> {
    let name = lower_case_name(path);
    let is_named_as_replay = replays::folder::has_extension(path);
    let is_named_as_save = name.starts_with("save") && name.ends_with(".bin");
    let bytes = if is_named_as_replay {
        storage.read_at_most(path, Replay::MAX_BYTES)
    } else if is_named_as_save {
        storage.read(path)
    } else {
        storage.read_at_most(path, TextFile::MAX_LONG_BYTES)
    };
    let refuse = |cause: &str| Diagnostic::in_file(path.display(), cause);
    if let Ok(bytes) = &bytes
        && (is_named_as_replay || Replay::is_replay(bytes))
    {
        return check_replay(bytes, storage)
            .map(|()| "a replay")
            .map_err(|cause| refuse(&cause));
    }
    if let Ok(bytes) = &bytes
        && (is_named_as_save || save::is_save(bytes))
    {
        return save::decode(bytes).map(|_| "a save").map_err(refuse);
    }
    let is_long = (bytes.as_ref()).is_ok_and(|it| it.len() > TextFile::MAX_BYTES);
    let file = TextFile::new(path.display().to_string(), bytes)?;
    let kind = FileKind::of_plain_text(&file, &name);
    if is_long && kind != FileKind::InputScript {
        return Err(refuse(&TextFile::too_large_message(TextFile::MAX_BYTES)));
    }
    check_as(kind, &file, storage, path, server)
}

/// Reads every tick of a replay, and checks its map as the game does before it shows one.
fn check_replay(bytes: &[u8], storage: &dyn Storage) -> Result<(), String> {
    let replay = Replay::from_bytes(bytes).map_err(|it| it.to_string())?;
    replay.validate().map_err(|it| it.to_string())?;
    let bundle = MapBundle::of_replay(&replay.map).map_err(|it| it.to_string())?;
    bundle
        .validate(storage)
        .map(drop)
        .map_err(|it| it.to_string())
}

/// Reads a text as one kind of file, and returns that kind's description.
fn check_as(
    kind: FileKind,
    file: &TextFile,
    storage: &dyn Storage,
    path: &Path,
    server: ServerCheck,
) -> Result<&'static str, Diagnostic> {
    match kind {
        FileKind::Content(folder) => check_content(folder, file, storage, path),
        FileKind::Settings => Settings::parse(file).1.map_or(Ok("settings"), Err),
        FileKind::Words => (WordFilter::load(storage)?.add_list(file)).map(|()| "a word list"),
        FileKind::Servers => SavedServers::parse(file).1.map_or(Ok("servers"), Err),
        FileKind::Identity => identity_file::parse(file).map(|_| "a secret key"),
        FileKind::Mutes => Mutes::parse(file).1.map_or(Ok("mutes"), Err),
        FileKind::ServerKeys => ServerKeys::parse(file).1.map_or(Ok("servers' keys"), Err),
        FileKind::ServerConfig | FileKind::Bans => server(kind, file),
        FileKind::Args => Options::parse_file(file).map(|_| "console options"),
        FileKind::Palette => Palette::parse(file).map(|_| "a palette"),
        FileKind::InputScript => InputScript::parse(file).map(|_| "an input script"),
    }
}

/// Reads a content file, and whatever it names.
fn check_content(
    folder: &str,
    file: &TextFile,
    storage: &dyn Storage,
    path: &Path,
) -> Result<&'static str, Diagnostic> {
    if CUSTOM_FOLDERS.contains(&folder) {
        validate_name(storage, path, folder)?;
    }
    let name = lower_case_name(path);
    let id = name.trim_end_matches(".toml");
    let data = data_folder(path);
    let storage = &OverlayStorage::new(storage, &data);
    let scene = |kind| SceneValidator::validate_scene(kind, file, storage);
    match folder {
        "maps" => scene(CustomKind::Battle).map(|()| "a map"),
        "decks" => scene(CustomKind::Heist).map(|()| "a deck file"),
        "rooms" => SceneValidator::validate_room(file, id, storage).map(|()| "a room"),
        "missions" => scene(CustomKind::Mission).map(|()| "a mission"),
        "boats" => check_boat(file, storage).map(|()| "a boat"),
        "lessons" => crate::sim::lessons::Syllabus::parse(file).map(|_| "lessons"),
        "patrol" => validate_patrol(file, storage).map(|()| "the rules of Patrol"),
        "crew" => parse_toml::<CrewFile>(file).map(|_| "the crew"),
        "paints" => parse_paints(file).map(|_| "paints"),
        "props" => Prop::parse(file, id, 0).map(|_| "a prop"),
        "models" => parse_toml::<Model>(file).map(|_| "a model"),
        "weather" => parse_toml::<WeatherTable>(file).map(|_| "weather"),
        "ambience" => AmbienceDef::parse(file).map(|_| "an ambience"),
        "sounds" => Clips::parse(file).map(|_| "sounds"),
        _ => unreachable!("`check` has no reader for {folder}"),
    }
}

/// Fails if the game would not find a content file under its name, or would not list it.
fn validate_name(storage: &dyn Storage, path: &Path, folder: &str) -> Result<(), Diagnostic> {
    let data = data_folder(path);
    let is_in_place = content_folder(path).is_some();
    let beside = is_in_place.then(|| list_folder(storage, &data, folder).unwrap_or_default());
    let beside = beside.unwrap_or_default();
    let Some(kind) = CustomKind::ALL.into_iter().find(|it| it.folder() == folder) else {
        return AssetId::from_path(path, &beside).map(drop);
    };
    let custom = CustomScene::of_file(kind, path, &beside)?;
    let listing = is_in_place.then(|| CustomSceneList::read(storage, &data, kind));
    let unlisted = listing.filter(|it| !it.scenes.contains(&custom));
    unlisted.and_then(|it| it.truncated).map_or(Ok(()), Err)
}

fn check_boat(file: &TextFile, storage: &dyn Storage) -> Result<(), Diagnostic> {
    #[derive(Deserialize)]
    struct ModelKey {
        model: Spanned<AssetId>,
    }

    parse_toml::<BoatClass>(file)?;
    read_referenced(storage, "model", &parse_toml::<ModelKey>(file)?.model, file).map(drop)
}
