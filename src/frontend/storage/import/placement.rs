//! Tells where in the data folder a file belongs, whatever it is called and wherever it was.

use std::path::Path;

use crate::app::file_kind::FileKind;
use crate::app::replays::folder as replays;
use crate::app::{identity_file, save};
use crate::base::assets::palette::{self, PaletteKind};
use crate::base::assets::{
    CUSTOM_FOLDERS, PORTRAIT_EXTENSION, PORTRAIT_FOLDER, PORTRAIT_PARTS, TextFile, fold_case,
    validate_extension,
};
use crate::base::unicode::composed;
use crate::sim::replay::Replay;

const NOT_THE_GAMES: &str =
    "is not a save, a replay, a palette, a map or another file of the game's";
const NOT_REPLACEABLE: &str = "is not used: the game takes only its own file of that kind";

/// Where a file belongs.
#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    Progress,
    /// Under this path, or another if that is taken.
    Replay(String),
    /// With its extension, and the palette that it is named after.
    Palette(&'static str, Option<PaletteKind>),
    File(String),
}

impl Place {
    /// The path at which the file is checked.
    pub fn path(&self) -> String {
        match self {
            Self::Progress => "save.bin".into(),
            Self::Palette(extension, kind) => {
                palette_path(kind.unwrap_or(PaletteKind::Day), extension)
            }
            Self::Replay(path) | Self::File(path) => path.clone(),
        }
    }
}

pub fn palette_path(kind: PaletteKind, extension: &str) -> String {
    format!("palettes/{}.{extension}", kind.name())
}

/// A file's name, taken apart.
pub struct FileName {
    /// The folder that it lay in, in lower case.
    folder: String,
    /// As a card can hold it.
    stem: String,
    /// In lower case.
    pub extension: String,
}

impl FileName {
    pub fn new(path: &str) -> Self {
        let mut parts = path.rsplit('/');
        let name = composed(parts.next().unwrap_or(path).trim());
        let name = match validate_extension(Path::new(&*name)) {
            Ok(()) => &name,
            Err(_) => name.rsplit_once('.').map_or(&*name, |(meant, _)| meant),
        };
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        let is_forbidden = |it: char| it.is_control() || "\"*:<>?|".contains(it);
        Self {
            folder: fold_case(parts.next().unwrap_or("")),
            stem: stem.trim().replace(is_forbidden, "-"),
            extension: fold_case(extension),
        }
    }

    /// The stem without the ` (1)` that a second download gets.
    pub fn first_stem(&self) -> &str {
        let numbered = self
            .stem
            .strip_suffix(')')
            .and_then(|it| it.rsplit_once('('));
        match numbered {
            Some((stem, number)) if number.parse::<u8>().is_ok() && !stem.is_empty() => {
                stem.trim_end()
            }
            _ => &self.stem,
        }
    }

    /// In its own folder a file keeps its name, since other files and the save may know it by that.
    fn within(&self, folder: &str, extension: &str) -> String {
        let stem = if self.folder == folder {
            &self.stem
        } else {
            self.first_stem()
        };
        format!("{folder}/{stem}.{extension}")
    }

    fn palette(&self) -> Place {
        let extension = palette::EXTENSIONS
            .into_iter()
            .find(|it| *it == self.extension);
        let stem = fold_case(self.first_stem());
        let kind = PaletteKind::ALL.into_iter().find(|it| it.name() == stem);
        Place::Palette(extension.unwrap_or(palette::EXTENSIONS[0]), kind)
    }
}

/// Where a file belongs, or why it belongs nowhere.
pub fn place(path: &str, bytes: &[u8]) -> Result<Place, String> {
    let name = FileName::new(path);
    let extension = name.extension.as_str();
    let is_named_as_save = extension == "bin" && fold_case(&name.stem).starts_with("save");
    let portrait = name.within(PORTRAIT_FOLDER, PORTRAIT_EXTENSION);
    match extension {
        _ if bytes.is_empty() => Err("is empty".into()),
        _ if save::is_save(bytes) || is_named_as_save => Ok(Place::Progress),
        _ if Replay::is_replay(bytes) || extension == replays::EXTENSION => Ok(Place::Replay(
            name.within(replays::FOLDER, replays::EXTENSION),
        )),
        _ if extension != "txt" && palette::EXTENSIONS.contains(&extension) => Ok(name.palette()),
        _ if fold_case(&portrait) == PORTRAIT_PARTS => Err(NOT_REPLACEABLE.into()),
        PORTRAIT_EXTENSION => Ok(Place::File(portrait)),
        "tune" => Err(NOT_REPLACEABLE.into()),
        "ase" | "aco" | "act" => {
            Err("is a palette that the game can't read: export it as HEX".into())
        }
        "zip" | "7z" | "rar" | "tar" | "gz" | "tgz" => {
            Err("is an archive: unpack it, and import its files".into())
        }
        _ => {
            let file = TextFile::new(path.into(), Ok(bytes.into()));
            let kind = file.ok().and_then(|file| kind_of_text(&name, &file));
            place_text(&name, kind.ok_or(NOT_THE_GAMES)?)
        }
    }
}

/// By the file's name and folder, as the game goes, or else by what it says.
fn kind_of_text(name: &FileName, file: &TextFile) -> Option<FileKind> {
    let whole = format!("{}.{}", fold_case(name.first_stem()), name.extension);
    let guessed = FileKind::guess(file);
    let by_keys = || FileKind::of_toml(file).ok();
    let folder = CUSTOM_FOLDERS.into_iter().find(|it| *it == name.folder);
    match (name.extension.as_str(), folder) {
        ("toml", Some(folder)) => {
            // A model and a prop differ only by a `name`, so either folder will do.
            let is_part = |it| matches!(it, FileKind::Content("models" | "props"));
            let here = FileKind::Content(folder);
            let plain =
                guessed.filter(|&it| Some(it) == by_keys() && !(is_part(it) && is_part(here)));
            Some(plain.unwrap_or(here))
        }
        _ if let Some(kind) = FileKind::of_name(&whole) => Some(kind),
        // Any TOML that is nothing else would pass for settings.
        ("toml", None) => (by_keys().filter(|&it| it != FileKind::Settings))
            .or(guessed)
            .or(whole.contains("settings").then_some(FileKind::Settings)),
        ("key", _) => Some(FileKind::Identity),
        ("txt", _) if name.folder == "palettes" || palette::starts_as_paint_net(file) => {
            Some(FileKind::Palette)
        }
        // Any text that is nothing else would pass for an input script.
        ("txt", _) => Some(FileKind::of_plain_text(file, &whole))
            .filter(|&it| it != FileKind::InputScript)
            .or(guessed),
        _ => guessed,
    }
}

fn place_text(name: &FileName, kind: FileKind) -> Result<Place, String> {
    Ok(match kind {
        FileKind::Content(folder) if CUSTOM_FOLDERS.contains(&folder) => {
            Place::File(name.within(folder, "toml"))
        }
        FileKind::Content(_) => return Err(NOT_REPLACEABLE.into()),
        FileKind::Palette => name.palette(),
        FileKind::Identity => Place::File(identity_file::NAME.into()),
        _ => Place::File(match kind.name() {
            Some(fixed) => fixed.into(),
            None => format!("{}.txt", name.stem),
        }),
    })
}
