//! A file that may be imported: whether it is valid, what to ask the player, and how it is taken in.

use std::path::Path;

use super::super::memory_folder::{Bytes, file_name};
use super::super::{MemoryFolder, backup, progress};
use super::placement::{Place, palette_path};
use crate::app::check::check_file;
use crate::app::file_kind::FileKind;
use crate::app::game::{Destination, Game};
use crate::app::replays::folder as replays;
use crate::app::{identity_file, save};
use crate::base::assets::Storage;
use crate::base::assets::palette::{self, PaletteKind};
use crate::sim::mission::{CustomScene, Scene};

const KEPT: &str = "What it replaces is kept as a backup.";

pub struct Candidate {
    pub place: Place,
    pub bytes: Bytes,
}

/// What the player must decide. Besides its choices, they may always leave the file out.
pub struct Question {
    pub lines: Vec<String>,
    pub choices: Vec<String>,
}

/// What came of taking a file in.
pub struct Taken {
    pub news: String,
    /// Where in the game it can be used.
    pub destination: Option<Destination>,
}

/// The player's files for one palette, in any format.
fn palette_files(folder: &MemoryFolder, kind: PaletteKind) -> impl Iterator<Item = String> {
    (palette::EXTENSIONS.into_iter()).filter_map(move |it| folder.find(&palette_path(kind, it)))
}

impl Candidate {
    /// Checks it as `halocline check` would, among the `staged` files that it may name. The errors
    /// call it `name`.
    pub fn validate(&self, staged: &MemoryFolder, name: &str) -> Result<(), Vec<String>> {
        let path = self.place.path();
        let path = staged.find(&path).unwrap_or(path);
        let other = staged.get(&path);
        staged.set(&path, Some(self.bytes.clone()));
        // Only a server reads a server's files, so they are kept as they are.
        let verdict = check_file(staged, Path::new(&path), |_, _| Ok(""));
        staged.set(&path, other);
        let rename = |line: String| match line.strip_prefix(&path) {
            Some(rest) => format!("{name}{rest}"),
            None => format!("{name}: {line}"),
        };
        (verdict.map(drop)).map_err(|it| it.all().map(|it| rename(it.to_string())).collect())
    }

    /// Where the folder has it already.
    pub fn find_twin(&self, folder: &MemoryFolder) -> Option<String> {
        let is_same = |path: &String| folder.get(path).as_ref() == Some(&self.bytes);
        match &self.place {
            Place::Progress => {
                let (_, theirs) = save::decode(&self.bytes).ok()?;
                (progress::read(folder).unwrap_or_default() == theirs)
                    .then(|| progress::PATH.into())
            }
            Place::Replay(_) => (folder.paths().into_iter())
                .find(|it| it.starts_with(replays::FOLDER) && is_same(it)),
            Place::Palette(_, kind) => palette_files(folder, (*kind)?).find(is_same),
            Place::File(path) => folder.find(path).filter(is_same),
        }
    }

    /// What must be asked before it is taken into the folder as that is now.
    pub fn question(&self, folder: &MemoryFolder, game: &Game) -> Option<Question> {
        let ask = |lines, choice: &str| Question {
            lines,
            choices: vec![choice.into()],
        };
        let replace =
            |path: String| ask(vec![format!("You have another {path}. {KEPT}")], "Replace");
        match &self.place {
            Place::Progress => {
                let (_, theirs) = save::decode(&self.bytes).ok()?;
                let mut lines = vec![format!("In the file: {}.", progress::describe(&theirs))];
                if let Some(ours) = progress::read(folder) {
                    lines.extend([
                        format!("Yours now: {}.", progress::describe(&ours)),
                        KEPT.into(),
                    ]);
                }
                if game.is_busy() {
                    lines.push("Using it ends the game that you are playing.".into());
                }
                (lines.len() > 1).then(|| ask(lines, "Replace"))
            }
            Place::Replay(_) => None,
            Place::Palette(_, Some(kind)) => palette_files(folder, *kind).next().map(replace),
            Place::Palette(_, None) => {
                let mut lines = vec!["Which of the Salvager's palettes is this to be?".into()];
                let own = PaletteKind::ALL
                    .into_iter()
                    .flat_map(|it| palette_files(folder, it));
                let own = Vec::from_iter(own).join(", ");
                lines.extend((!own.is_empty()).then(|| format!("You have {own}. {KEPT}")));
                let names = PaletteKind::ALL.map(PaletteKind::name).into_iter();
                let choices = names.map(|it| it[..1].to_uppercase() + &it[1..]);
                Some(Question {
                    lines,
                    choices: choices.chain(["All four".into()]).collect(),
                })
            }
            Place::File(path) if path == identity_file::NAME => {
                let mut lines = vec!["This is a secret key, by which a player is known online. Use it only if it is yours.".into()];
                lines.extend(folder.find(path).map(|_| KEPT.into()));
                Some(ask(lines, "Use this key"))
            }
            Place::File(path) => folder.find(path).map(replace),
        }
    }

    /// Writes it, as one of its question's choices says, and keeps what it replaces.
    pub fn take(
        &self,
        choice: usize,
        folder: &MemoryFolder,
        game: &mut Game,
    ) -> Result<Taken, String> {
        let put = |path: &str| folder.set(path, Some(self.bytes.clone()));
        let (news, path) = match &self.place {
            Place::Progress => {
                let (_, theirs) = save::decode(&self.bytes)?;
                progress::replace(folder, game, &theirs);
                (
                    format!("Your progress is now: {}.", progress::describe(&theirs)),
                    None,
                )
            }
            Place::Replay(path) => {
                check_room(folder, path)?;
                let path = folder.free_path(path);
                put(&path);
                (
                    format!("Added to Replays as {}.", file_name(&path)),
                    Some(path),
                )
            }
            Place::Palette(extension, named) => {
                let chosen = named.or(PaletteKind::ALL.get(choice).copied());
                for kind in chosen.map_or(PaletteKind::ALL.into(), |it| vec![it]) {
                    let old = Vec::from_iter(palette_files(folder, kind));
                    old.iter().for_each(|path| backup::put_aside(folder, path));
                    put(&palette_path(kind, extension));
                }
                let which = chosen.map_or("every".into(), |it| format!("its {}", it.name()));
                let news = format!(
                    "The Salvager uses it as {which} palette, from the next boat that you board."
                );
                (news, None)
            }
            Place::File(path) => {
                match folder.find(path) {
                    Some(old) => backup::put_aside(folder, &old),
                    None => check_room(folder, path)?,
                }
                put(path);
                (describe_file(path), Some(path.clone()))
            }
        };
        Ok(Taken {
            news,
            destination: path.as_deref().and_then(destination),
        })
    }
}

/// Where in the game a file of the folder is used.
pub fn destination(path: &str) -> Option<Destination> {
    if replays::has_extension(Path::new(path)) {
        return Some(Destination::Replay(path.into()));
    }
    CustomScene::from_path(path).map(|it| Destination::List(Scene::Own(it)))
}

/// Fails if a file's folder is as full as the game lets its replays get.
fn check_room(folder: &MemoryFolder, path: &str) -> Result<(), String> {
    let parent = path.rsplit_once('/').map_or("", |(parent, _)| parent);
    let count = folder.list(Path::new(parent)).map_or(0, |it| it.len());
    if count >= replays::MAX_REPLAYS {
        return Err(format!(
            "`{parent}/` holds {count} files already: delete some"
        ));
    }
    Ok(())
}

fn describe_file(path: &str) -> String {
    match FileKind::of_name(path) {
        Some(FileKind::Args | FileKind::Bans | FileKind::ServerConfig) => {
            format!("Kept as {path} for your exports. It does nothing here.")
        }
        _ => format!("Added as {path}."),
    }
}
