//! Checks a file whose name does not say what it is. It is an input script unless it plainly is not.

use std::path::Path;

use crate::app::input::InputScript;
use crate::app::options::Options;
use crate::app::save;
use crate::base::assets::{Diagnostic, Storage, TextFile};
use crate::chat::word_filter::WordFilter;

/// The kinds of text file that the game finds by name, and that a player may keep under another.
#[derive(Clone, Copy)]
pub enum ListKind {
    Args,
    Servers,
    Words,
}

impl ListKind {
    /// Parses a file as this kind, and returns the kind's description.
    pub fn check(self, storage: &dyn Storage, file: &TextFile) -> Result<&'static str, Diagnostic> {
        match self {
            Self::Args => Options::parse_file(file).map(|_| "console options"),
            Self::Servers => crate::app::servers::parse(file)
                .1
                .map_or(Ok("servers"), Err),
            Self::Words => (WordFilter::load(storage)?.add_list(file)).map(|()| "a word list"),
        }
    }

    /// Tells a file's kind by its first word, or failing that by a word of its name.
    fn detect(file: &TextFile, name: &str) -> Option<Self> {
        let words = (file.statements()).filter_map(|(_, line)| line.split_whitespace().next());
        let first = words.map(str::to_lowercase).find(|word| word != "version");
        match first.as_deref().unwrap_or("") {
            time if time.parse::<f64>().is_ok() => None,
            verb if WordFilter::is_verb(verb) => Some(Self::Words),
            "halocline" | "run" => Some(Self::Args),
            option if option.starts_with("--") => Some(Self::Args),
            _ => name
                .split(|it: char| !it.is_alphabetic())
                .find_map(|word| match word {
                    "args" => Some(Self::Args),
                    "servers" => Some(Self::Servers),
                    "words" => Some(Self::Words),
                    _ => None,
                }),
        }
    }
}

/// Checks a file and returns its kind's description. It is read only once, since it may be a pipe.
/// `name` is in lower case.
pub fn check_unnamed(
    storage: &dyn Storage,
    path: &Path,
    name: &str,
) -> Result<&'static str, Diagnostic> {
    let bytes = storage.read_at_most(path, TextFile::MAX_LONG_BYTES);
    let refuse = |cause: &str| Diagnostic::in_file(path.display(), cause);
    let is_named_as_save = name.starts_with("save") && name.ends_with(".bin");
    if let Ok(bytes) = &bytes
        && (is_named_as_save || save::is_save(bytes))
    {
        return save::validate(bytes).map(|()| "a save").map_err(refuse);
    }
    let is_long = (bytes.as_ref()).is_ok_and(|it| it.len() > TextFile::MAX_BYTES);
    let file = TextFile::new(path.display().to_string(), bytes)?;
    match ListKind::detect(&file, name) {
        Some(_) if is_long => Err(refuse(&TextFile::too_large_message(TextFile::MAX_BYTES))),
        Some(list) => list.check(storage, &file),
        None => InputScript::parse(&file).map(|_| "an input script"),
    }
}
