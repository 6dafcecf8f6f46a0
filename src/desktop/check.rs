//! `halocline check`: reads files as the game would, and says what is wrong with them.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;

use super::Outcome;
use super::files::Files;
use crate::audio::{Clips, Score};
use crate::content::model::Model;
use crate::content::paint::parse_paints;
use crate::content::palette::{ENDINGS, Palette};
use crate::content::{Mistake, Storage, TextFile, parse, parse_table, player_text};
use crate::filter::Filter;
use crate::fleet::{Design, Roster};
use crate::input::Script;
use crate::options::Options;
use crate::salvage::{Prop, review};
use crate::sea::Map;
use crate::sea::weather::Almanac;
use crate::settings::Settings;
use crate::ui::Font;

/// Checks every file. Each that is wrong gets a line on standard error.
pub fn files(paths: &[OsString]) -> Outcome {
    let mut last_mistake = None;
    for path in paths.iter().map(Path::new) {
        match player_text(&Files, path).and_then(|file| examine(&file, path)) {
            Ok(kind) => writeln!(io::stdout(), "{}: {kind}, ok", path.display())?,
            Err(mistake) => {
                if let Some(earlier) = last_mistake.replace(mistake) {
                    writeln!(io::stderr(), "halocline: {earlier}")?;
                }
            }
        }
    }
    last_mistake.map_or(Ok(()), |mistake| Err(mistake.into()))
}

/// Tells a file's kind by its name, or a TOML file's by its keys, and reads it as that.
fn examine(file: &TextFile, path: &Path) -> Result<&'static str, Mistake> {
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    if !name.ends_with(".toml") {
        return match name.as_str() {
            "args.txt" => Options::parse_file(file).map(|_| "console options"),
            "font.txt" => Font::parse(file).map(|_| "a font"),
            "servers.txt" => crate::servers::parse(file).1.map_or(Ok("servers"), Err),
            _ if name.ends_with("words.txt") => {
                let mistakes = Filter::load(&Files)?.add_list(file);
                mistakes.into_iter().next().map_or(Ok("a word list"), Err)
            }
            _ if ENDINGS.iter().any(|it| name.rsplit('.').next() == Some(it)) => {
                Palette::parse(file).map(|_| "a palette")
            }
            _ if name.ends_with(".tune") => Score::parse(file).map(|_| "a tune"),
            _ => Script::parse(file).map(|_| "an input script"),
        };
    }
    let table = parse_table(file)?;
    let has = |wanted: &[&str]| {
        table
            .keys()
            .any(|key| wanted.contains(&key.get_ref().as_ref()))
    };
    if has(&["seabed", "water", "tour"]) {
        let map: Map = parse(file)?;
        let landmarks = map.landmarks.iter().map(|landmark| &landmark.model);
        let mut models = landmarks.chain(map.growth.iter().map(|growth| &growth.model));
        models
            .try_for_each(|model| find_model(file, path, model))
            .map(|()| "a map")
    } else if has(&["prize", "pool", "opening"]) {
        review::deck(file, &Beside(path)).map(|()| "a deck file")
    } else if has(&["walls", "dado", "object"]) {
        review::room(file, name.trim_end_matches(".toml"), &Beside(path)).map(|()| "a room")
    } else if has(&["stage", "briefing", "force"]) {
        crate::mission::check(file, &Files).map(|()| "a mission")
    } else if has(&["model", "length_m"]) {
        find_model(file, path, &parse::<Design>(file)?.model).map(|()| "a boat")
    } else if has(&["lesson"]) {
        crate::classroom::Syllabus::parse(file).map(|_| "lessons")
    } else if has(&["crew"]) {
        parse::<Roster>(file).map(|_| "the crew")
    } else if has(&["paint"]) {
        parse_paints(file).map(|_| "paints")
    } else if has(&["part"]) && has(&["name", "solid", "role"]) {
        Prop::parse(file, &name, 0).map(|_| "a prop")
    } else if has(&["part"]) {
        parse::<Model>(file).map(|_| "a model")
    } else if has(&["dusk", "storm"]) {
        parse::<Almanac>(file).map(|_| "weather")
    } else if has(&["sounds"]) {
        Clips::parse(file).map(|_| "sounds")
    } else {
        Settings::parse(file).map(|_| "settings")
    }
}

/// The game's files, with those in the folders beside a file's own taking their place.
struct Beside<'a>(&'a Path);

impl Storage for Beside<'_> {
    fn romfs(&self, name: &str) -> io::Result<Vec<u8>> {
        self.file(&self.0.with_file_name("..").join(name))
            .or_else(|_| Files.romfs(name))
    }
}

/// Looks for a model in the game, and in the `models` folder beside the file's own.
fn find_model(file: &TextFile, path: &Path, model: &str) -> Result<(), Mistake> {
    if Beside(path).romfs(&format!("models/{model}.toml")).is_ok() {
        return Ok(());
    }
    let place = file.text.find(&format!("\"{model}\"")).unwrap_or(0);
    Err(file.mistake_at(place, format!("there is no model `{model}`")))
}
