//! `halocline check`: reads files as the game would, and says what is wrong with them.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use toml::Spanned;

use super::Outcome;
use super::files::Files;
use crate::audio::{Clips, Score};
use crate::content::model::Model;
use crate::content::paint::parse_paints;
use crate::content::palette::{ENDINGS, Palette};
use crate::content::{
    Mistake, Overlay, Storage, TextFile, keys, long_text, parse, player_text, referred,
};
use crate::filter::Filter;
use crate::fleet::{Design, Roster};
use crate::input::Script;
use crate::options::Options;
use crate::salvage::{Prop, review};
use crate::sea::Map;
use crate::sea::weather::Almanac;
use crate::settings::Settings;
use crate::ui::Font;

/// Checks every file. Each mistake gets a line on standard error.
pub fn files(paths: &[OsString]) -> Outcome {
    let mut last_mistake = None;
    for path in paths.iter().map(Path::new) {
        let verdict = examine(&Files, path);
        if let Ok(kind) = verdict {
            writeln!(io::stdout(), "{}: {kind}, ok", path.display())?;
        }
        for mistake in verdict.err().iter().flat_map(Mistake::all) {
            if let Some(earlier) = last_mistake.replace(mistake) {
                writeln!(io::stderr(), "halocline: {earlier}")?;
            }
        }
    }
    last_mistake.map_or(Ok(()), |mistake| Err(mistake.into()))
}

/// Tells a file's kind by its name, and reads it as that.
fn examine(storage: &dyn Storage, path: &Path) -> Result<&'static str, Mistake> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let name = name.trim().to_lowercase();
    let file = || player_text(storage, path);
    match (name.as_str(), name.rsplit('.').next().unwrap_or("")) {
        ("args.txt", _) => Options::parse_file(&file()?).map(|_| "console options"),
        ("font.txt", _) => Font::parse(&file()?).map(|_| "a font"),
        ("servers.txt", _) => (crate::servers::parse(&file()?).1).map_or(Ok("servers"), Err),
        ("settings.toml", _) => settings(&file()?),
        _ if name.ends_with("words.txt") => {
            (Filter::load(storage)?.add_list(&file()?)).map(|()| "a word list")
        }
        (_, "toml") => {
            let id = name.trim_end_matches(".toml");
            content(&file()?, id, &Overlay::new(storage, &data_folder(path)))
        }
        (_, "tune") => Score::parse(&file()?).map(|_| "a tune"),
        (_, ending) if ENDINGS.contains(&ending) => Palette::parse(&file()?).map(|_| "a palette"),
        _ => Script::parse(&long_text(storage, path)?).map(|_| "an input script"),
    }
}

/// The folder above a file's own, where what it names is looked for before the game's files are.
fn data_folder(path: &Path) -> PathBuf {
    match path.parent().filter(|folder| folder.file_name().is_some()) {
        Some(folder) => folder.parent().unwrap_or(folder).into(),
        None => path.with_file_name(".."),
    }
}

fn settings(file: &TextFile) -> Result<&'static str, Mistake> {
    Settings::parse(file).1.map_or(Ok("settings"), Err)
}

/// Tells a TOML file's kind by its keys, and reads it as that.
fn content(file: &TextFile, id: &str, storage: &dyn Storage) -> Result<&'static str, Mistake> {
    let keys = keys(file)?;
    let has = |wanted: &[&str]| keys.iter().any(|key| wanted.contains(&key.as_str()));
    if has(&["seabed", "water", "tour"]) {
        let map: Map = parse(file)?;
        let landmarks = map.landmarks.iter().map(|landmark| &landmark.model);
        let mut models = landmarks.chain(map.growth.iter().map(|growth| &growth.model));
        models
            .try_for_each(|model| find_model(file, model, storage))
            .map(|()| "a map")
    } else if has(&["prize", "pool", "opening"]) {
        review::deck(file, storage).map(|()| "a deck file")
    } else if has(&["walls", "dado", "object"]) {
        review::room(file, id, storage).map(|()| "a room")
    } else if has(&["stage", "briefing", "force"]) {
        crate::mission::check(file, storage).map(|()| "a mission")
    } else if has(&["model", "length_m"]) {
        find_model(file, &parse::<Design>(file)?.model, storage).map(|()| "a boat")
    } else if has(&["lesson"]) {
        crate::classroom::Syllabus::parse(file).map(|_| "lessons")
    } else if has(&["crew"]) {
        parse::<Roster>(file).map(|_| "the crew")
    } else if has(&["paint"]) {
        parse_paints(file).map(|_| "paints")
    } else if has(&["part"]) && has(&["name", "solid", "role"]) {
        Prop::parse(file, id, 0).map(|_| "a prop")
    } else if has(&["part"]) {
        parse::<Model>(file).map(|_| "a model")
    } else if has(&["dusk", "storm"]) {
        parse::<Almanac>(file).map(|_| "weather")
    } else if has(&["sounds"]) {
        Clips::parse(file).map(|_| "sounds")
    } else {
        settings(file)
    }
}

fn find_model(file: &TextFile, model: &str, storage: &dyn Storage) -> Result<(), Mistake> {
    let place = file.place_of(model);
    let id = model
        .parse()
        .map_err(|cause| file.mistake_at(place, cause))?;
    referred(storage, "model", &Spanned::new(place..place, id), file).map(drop)
}
