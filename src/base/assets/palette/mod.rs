//! The palettes that the Salvager is drawn in, read from [text](text), [PNG](png) or [RIFF](riff) files.

mod png;
mod riff;
#[cfg(test)]
mod tests;
mod text;

use std::io;
use std::path::{Path, PathBuf};

use super::id::fold_case;
use super::{
    Diagnostic, Diagnostics, Storage, TextFile, list_folder, read_romfs_text, read_text,
    resolve_path,
};

pub use text::starts_as_paint_net;

pub type Rgb = [u8; 3];

/// The extensions of a palette's file, in the order in which a player's are looked for.
pub const EXTENSIONS: [&str; 5] = ["hex", "gpl", "pal", "txt", "png"];
/// The steps between neighbouring colours unless a setting says otherwise: 32 colours become 125.
pub const DEFAULT_STEPS: usize = 3;
/// The most that paint programs save.
const MAX_FILE_COLOURS: usize = 256;
/// Loading searches a palette for every shade of every colour, so steps stop short of this.
const MAX_STEPPED_COLOURS: usize = 1024;

/// The four looks of the Salvager, each of which has its own palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PaletteKind {
    /// The inspection by day.
    Day,
    /// The search by night.
    Night,
    /// The inspection, remembered by night.
    Memory,
    /// The submarine from outside.
    Cutscene,
}

impl PaletteKind {
    /// In the order of their discriminants.
    pub const ALL: [Self; 4] = [Self::Day, Self::Night, Self::Memory, Self::Cutscene];

    /// The name of its palette's file, without the extension.
    pub fn name(self) -> &'static str {
        ["day", "night", "memory", "cutscene"][self as usize]
    }
}

/// Two or more colours, in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palette(Vec<Rgb>);

impl Palette {
    /// Reads a palette file of any format. Any error refuses it.
    pub fn load(storage: &dyn Storage, path: &Path) -> Result<Self, Diagnostic> {
        let mut notices = Vec::new();
        let palette = Self::parse_leniently(path, storage.read(path), &mut notices);
        (palette.filter(|_| notices.is_empty())).ok_or_else(|| notices.remove(0))
    }

    /// Parses a text format. Any error refuses it.
    pub fn parse(file: &TextFile) -> Result<Self, Diagnostic> {
        let mut diagnostics = Diagnostics::new(file);
        let colours = text::parse(file, &mut diagnostics);
        diagnostics.finish().map(|()| Self(colours))
    }

    /// Keeps a file's good colours, if they make a palette, and adds its errors to `notices`. The
    /// format is told by the first bytes, whatever the file is called.
    fn parse_leniently(
        path: &Path,
        bytes: io::Result<Vec<u8>>,
        notices: &mut Vec<Diagnostic>,
    ) -> Option<Self> {
        let name = path.display().to_string();
        let colours = match &bytes {
            Ok(bytes) if bytes.starts_with(png::SIGNATURE) => png::parse(bytes),
            Ok(bytes) if bytes.starts_with(riff::SIGNATURE) => riff::parse(bytes),
            Ok(_) if name.to_ascii_lowercase().ends_with(".png") => {
                Err("is not a PNG inside: export it as one".into())
            }
            _ => {
                let file =
                    TextFile::new(name, bytes).map_err(|diagnostic| notices.push(diagnostic));
                return Self::parse_text_leniently(&file.ok()?, notices);
            }
        };
        let palette = colours.and_then(|colours| validate_count(&colours).map(|()| Self(colours)));
        palette
            .map_err(|cause| notices.push(Diagnostic::in_file(name, cause)))
            .ok()
    }

    fn parse_text_leniently(file: &TextFile, notices: &mut Vec<Diagnostic>) -> Option<Self> {
        let mut diagnostics = Diagnostics::new(file);
        let colours = text::parse(file, &mut diagnostics);
        notices.extend(diagnostics.finish().err());
        (!colours.is_empty()).then_some(Self(colours))
    }

    /// The palette with `steps` even blends between each colour and the next, or as many as fit.
    pub fn stepped(&self, steps: usize) -> Self {
        let gaps = self.0.len() - 1;
        let parts = steps
            .saturating_add(1)
            .min((MAX_STEPPED_COLOURS - 1) / gaps);
        let blend = |pair: &[Rgb], part: usize| {
            [0, 1, 2].map(|channel| {
                let [from, to] = [0, 1].map(|end| usize::from(pair[end][channel]));
                ((from * (parts - part) + to * part + parts / 2) / parts) as u8
            })
        };
        let blends = (self.0.windows(2)).flat_map(|pair| (0..parts).map(|part| blend(pair, part)));
        Self(blends.chain([self.0[gaps]]).collect())
    }

    pub fn colours(&self) -> &[Rgb] {
        &self.0
    }
}

fn validate_count(colours: &[Rgb]) -> Result<(), String> {
    if (2..=MAX_FILE_COLOURS).contains(&colours.len()) {
        return Ok(());
    }
    Err(format!(
        "a palette has from 2 to {MAX_FILE_COLOURS} colours"
    ))
}

/// Which palette a file's name stands for, and the index of its extension in [`EXTENSIONS`].
pub fn parse_file_name(path: &Path) -> Option<(PaletteKind, usize)> {
    let name = fold_case(path.file_name()?.to_str()?);
    let (stem, ending) = name.rsplit_once('.')?;
    let kind = PaletteKind::ALL
        .into_iter()
        .find(|kind| kind.name() == stem)?;
    Some((kind, EXTENSIONS.iter().position(|&known| known == ending)?))
}

/// Whether a file is meant as a palette. Other things end in `.txt` too, so one that is not in
/// `palettes/` must start with Paint.NET's `;` or with a colour.
pub fn is_palette(storage: &dyn Storage, path: &Path) -> bool {
    let ending = fold_case(&path.extension().unwrap_or_default().to_string_lossy());
    let folder = path.parent().and_then(Path::file_name).unwrap_or_default();
    if ending != "txt" || folder.eq_ignore_ascii_case("palettes") {
        return EXTENSIONS.contains(&ending.as_str());
    }
    read_text(storage, path).is_ok_and(|file| starts_as_paint_net(&file))
}

/// The files in the player's `palettes/`. If the folder is too full to list, the known names are
/// tried one by one.
fn custom_paths(storage: &dyn Storage, data: &Path) -> Vec<PathBuf> {
    list_folder(storage, data, "palettes").unwrap_or_else(|_| {
        let folder = resolve_path(storage, data, "palettes");
        let files =
            |kind: PaletteKind| EXTENSIONS.map(|it| folder.join(kind.name()).with_extension(it));
        let paths = PaletteKind::ALL.into_iter().flat_map(files);
        paths.filter(|path| storage.read(path).is_ok()).collect()
    })
}

/// Loads the first usable file of the player's for one palette. Any others get a notice that they
/// are unused.
fn load_custom(
    storage: &dyn Storage,
    paths: &[PathBuf],
    kind: PaletteKind,
    notices: &mut Vec<Diagnostic>,
) -> Option<Palette> {
    let is_for_kind = |path: &&PathBuf| parse_file_name(path).is_some_and(|(its, _)| its == kind);
    let mut paths: Vec<_> = paths.iter().filter(is_for_kind).collect();
    // Of two spellings, the one in lower case comes first.
    paths.sort_by_key(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        (
            parse_file_name(path).map(|(_, ending)| ending),
            name != fold_case(&name),
        )
    });
    let mut paths = paths.into_iter();
    let (used, palette) = paths.find_map(|path| {
        Some((
            path,
            Palette::parse_leniently(path, storage.read(path), notices)?,
        ))
    })?;
    let used = used.file_name().unwrap_or_default().display();
    let cause = format!("is not used, because `{used}` is: keep only the one that you want");
    notices.extend(paths.map(|path| Diagnostic::in_file(path.display(), &cause)));
    Some(palette)
}

/// One palette of each kind, with its blend steps added.
#[derive(Clone, Debug)]
pub struct Palettes {
    by_kind: Vec<Palette>,
    /// The errors in the player's files.
    pub notices: Vec<Diagnostic>,
}

impl Palettes {
    /// Loads each palette from `palettes/` in the data folder if it is there, and otherwise the
    /// game's own.
    pub fn load(
        storage: &dyn Storage,
        data: Option<&Path>,
        steps: usize,
    ) -> Result<Self, Diagnostic> {
        let mut by_kind = Vec::new();
        let mut notices = Vec::new();
        let paths = data.map_or(Vec::new(), |data| custom_paths(storage, data));
        for kind in PaletteKind::ALL {
            let name = kind.name();
            let custom = load_custom(storage, &paths, kind, &mut notices);
            let palette = match custom {
                Some(palette) => palette,
                None => {
                    Palette::parse(&read_romfs_text(storage, &format!("palettes/{name}.hex"))?)?
                }
            };
            by_kind.push(palette.stepped(steps));
        }
        Ok(Self { by_kind, notices })
    }

    pub fn get(&self, kind: PaletteKind) -> &Palette {
        &self.by_kind[kind as usize]
    }
}
