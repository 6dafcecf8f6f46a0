//! What to tell the player about one entry of the data folder.

use std::path::Path;

use crate::app::file_kind::FileKind;
use crate::app::replays::folder as replays;
use crate::app::{identity_file, mutes, server_keys};
use crate::base::assets::palette::{self, PaletteKind};
use crate::base::assets::{
    CUSTOM_FOLDERS, PORTRAIT_EXTENSION, PORTRAIT_FOLDER, PORTRAIT_PARTS, TextFile,
    validate_extension,
};

/// The files at the top, each with the words that people call it by.
const TOP_FILES: [(&str, &str); 8] = [
    (
        "settings.toml",
        "settings setting config configuration options preferences prefs",
    ),
    ("words.txt", "words word wordlist badwords filter"),
    ("servers.txt", "servers server serverlist"),
    (mutes::NAME, "mutes mute muted mutelist"),
    (server_keys::NAME, "serverkeys"),
    ("server.toml", "serverconfig"),
    ("bans.txt", "bans ban banned banlist"),
    ("args.txt", "args arg arguments"),
];
/// What gets added to a name when a file is copied, downloaded or saved with a second ending.
const FILLER_WORDS: &str =
    "copy copie copia kopie of my new v list halocline sample example toml txt";
/// Words that mark a file or a folder as put aside on purpose.
const BACKUP_WORDS: &str = "backup backups bak old orig unused disabled __macosx";
/// The game's files that the data folder can't replace.
const FIXED_FILES: &str = "crew.toml lessons.toml paints.toml sounds.toml weather.toml font.txt";

/// Extensions that people give to text, and to documents that should have been text.
const TEXT: &str = "toml tml tom txt text ini cfg conf json yaml yml xml csv";
const DOCUMENT: &str = "rtf doc docx odt";
/// Extensions of palettes that the game can't read, and of pictures that may be meant as one if
/// they are in `palettes/`.
const OTHER_PALETTES: &str = "ase aco act kpl";
const PICTURES: &str = "aseprite bmp gif jpg jpeg webp";
const ARCHIVES: &str = "zip 7z rar tar gz tgz";

fn has(list: &str, word: &str) -> bool {
    list.split(' ').any(|it| it == word)
}

/// What an entry's name says about it.
pub enum NameVerdict {
    /// It is in use, or is none of the game's business.
    Ignore,
    /// It is unused, and this says why.
    Advice(String),
    /// It is one of the folders that the game reads.
    GamesFolder,
    /// It may be some other folder.
    List,
    /// The name settles nothing, so the file's text must be read.
    Read,
}

/// A path from the data folder, with its parts in lower case.
pub struct FolderEntry<'a> {
    path: &'a Path,
    /// Empty at the top.
    folder: String,
    name: String,
    stem: String,
    extension: String,
}

impl<'a> FolderEntry<'a> {
    pub fn new(path: &'a Path) -> Self {
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .trim()
            .to_lowercase();
        // The `2` of `pack-1.2` is no extension.
        let parts = (name.rsplit_once('.')).filter(|(_, it)| it.contains(char::is_alphabetic));
        let (stem, extension) = parts.unwrap_or((&name, ""));
        Self {
            path,
            folder: path
                .parent()
                .unwrap_or(path)
                .to_string_lossy()
                .trim()
                .to_lowercase(),
            stem: stem.trim().into(),
            extension: extension.into(),
            name,
        }
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        let words = self.stem.split(|letter: char| !letter.is_alphabetic());
        words.filter(|word| !word.is_empty())
    }

    /// Whether its folder, or one above, is `palettes` however that is spelt.
    fn is_among_palettes(&self) -> bool {
        self.folder.contains("palet") || self.folder.contains("pallet")
    }

    fn is_in_custom_folder(&self) -> bool {
        CUSTOM_FOLDERS.contains(&self.folder.as_str())
    }

    /// Whether it is hidden, an editor's backup, or a copy that the player has put aside.
    fn is_backup(&self) -> bool {
        self.name.starts_with(['.', '#', '~'])
            || has(BACKUP_WORDS, &self.name)
            || self
                .words()
                .last()
                .is_some_and(|word| has(BACKUP_WORDS, word))
    }

    /// Which of `TOP_FILES` this name is an attempt at.
    fn top_file(&self) -> Option<&'static str> {
        let mut words = self.words().filter(|word| !has(FILLER_WORDS, word));
        let word = words.next().filter(|_| words.next().is_none())?;
        // A short word is one typo from too many others.
        let is_meant = |known: &str| {
            known == word || known.len() > 6 && strsim::osa_distance(known, word) == 1
        };
        let found = TOP_FILES
            .iter()
            .find(|(_, names)| names.split(' ').any(is_meant));
        found.map(|(file, _)| *file)
    }

    fn palette_kind(&self) -> Option<PaletteKind> {
        (PaletteKind::ALL.into_iter()).find(|kind| self.words().any(|word| word == kind.name()))
    }

    /// Whether an entry with no extension, which lists as an empty folder, is worth reading as a
    /// file.
    pub fn may_be_a_file(&self) -> bool {
        self.top_file().is_some() || self.is_in_custom_folder() || self.is_among_palettes()
    }

    pub fn judge_by_name(&self) -> NameVerdict {
        let name = self.name.as_str();
        let extension = self.extension.as_str();
        let is_top = self.folder.is_empty();
        let is_ours = self.is_in_custom_folder() || self.is_among_palettes();
        let is_scene = extension == "toml" && has("missions maps decks", &self.folder);
        let is_read = is_scene
            || is_top && TOP_FILES.iter().any(|(file, _)| *file == name)
            || self.folder == "palettes" && palette::parse_file_name(self.path).is_some();
        let is_swatches = ["-1x", "-8x", "-32x"]
            .iter()
            .any(|it| self.stem.contains(it));
        let is_palette_name = PaletteKind::ALL.iter().any(|kind| kind.name() == self.stem);
        let advice = match extension {
            _ if is_read || self.is_backup() => None,
            _ if name == "desktop.ini"
                || is_top && has("lock error.txt report.json bench.json", name) =>
            {
                None
            }
            _ if validate_extension(self.path).is_err() => {
                Some("take the last `.txt` off its name".into())
            }
            "" if is_top && (name == "palettes" || CUSTOM_FOLDERS.contains(&name)) => {
                return NameVerdict::GamesFolder;
            }
            "" => return NameVerdict::List,
            _ if has(FIXED_FILES, name) && is_top
                || extension == "tune"
                || PORTRAIT_PARTS.split_once('/') == Some((&self.folder, name))
                || has("boats ambience", &self.folder) =>
            {
                Some("is not used: the game takes only its own file of that kind".into())
            }
            replays::EXTENSION => unused([(self.folder != replays::FOLDER)
                .then(|| format!("move it to `{}/`", replays::FOLDER))]),
            PORTRAIT_EXTENSION => unused([(self.folder != PORTRAIT_FOLDER)
                .then(|| format!("move it to `{PORTRAIT_FOLDER}/`"))]),
            "hex" | "gpl" | "pal" => self.palette_advice(),
            "png" if self.is_among_palettes() || is_swatches || is_palette_name => {
                self.palette_advice()
            }
            _ if has(OTHER_PALETTES, extension) => self.palette_advice(),
            _ if has(PICTURES, extension) && self.is_among_palettes() => self.palette_advice(),
            _ if has(ARCHIVES, extension) && is_ours => Some("is not used: unpack it".into()),
            _ if has(DOCUMENT, extension) => (self.top_file())
                .map(|file| format!("is not used: save it as plain text, called `{file}`")),
            "key" if is_top && name == identity_file::NAME => None,
            _ if has(TEXT, extension) || extension == "key" => return NameVerdict::Read,
            _ => None,
        };
        advice.map_or(NameVerdict::Ignore, NameVerdict::Advice)
    }

    /// The advice for a text, unless it is where it should be or is nothing of the game's.
    pub fn advice_from_text(&self, file: &TextFile) -> Option<String> {
        let Some(kind) = FileKind::guess(file) else {
            return self.top_file_advice(self.top_file()?);
        };
        match kind {
            FileKind::Palette => self.palette_advice(),
            FileKind::Content(folder) => {
                // A model and a prop differ only by a `name`, so either folder will do.
                let is_either = has("models props", folder) && has("models props", &self.folder);
                let is_placed = self.folder == folder || is_either;
                let moving = (!is_placed).then(|| format!("move it to `{folder}/`"));
                let naming =
                    (self.extension != "toml").then(|| format!("call it `{}.toml`", self.stem));
                unused([moving, naming])
            }
            _ => self.top_file_advice(kind.name()?),
        }
    }

    fn top_file_advice(&self, file: &str) -> Option<String> {
        let moving =
            (!self.folder.is_empty()).then(|| "move it to the top of the data folder".into());
        let naming = (self.name != file).then(|| format!("call it `{file}`"));
        unused([moving, naming])
    }

    /// The changes that would make the game read this as a palette, if it needs any.
    pub fn palette_advice(&self) -> Option<String> {
        let is_readable = palette::EXTENSIONS.contains(&self.extension.as_str());
        let is_other = has(OTHER_PALETTES, &self.extension) || has(PICTURES, &self.extension);
        let extension = if is_readable { &self.extension } else { "hex" };
        let naming = match self.palette_kind() {
            Some(kind) => format!("call it `{}.{extension}`", kind.name()),
            None => {
                let [day, night, memory, cutscene] =
                    PaletteKind::ALL.map(|it| format!("`{}.{extension}`", it.name()));
                format!("call it {day}, {night}, {memory} or {cutscene}")
            }
        };
        unused([
            is_other.then(|| "export it as HEX, which the game reads".into()),
            (self.folder != "palettes").then(|| "move it to `palettes/`".into()),
            palette::parse_file_name(self.path)
                .is_none()
                .then_some(naming),
        ])
    }
}

/// The changes that a file needs as one sentence, if it needs any.
fn unused<const N: usize>(changes: [Option<String>; N]) -> Option<String> {
    let changes: Vec<_> = changes.into_iter().flatten().collect();
    (!changes.is_empty()).then(|| format!("is not used: {}", changes.join(", and ")))
}
