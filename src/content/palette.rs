//! The palettes that the Salvager is drawn in, read from `.hex`, `.gpl` and JASC `.pal` files.
//!
//! | Kind | Holds |
//! |---|---|
//! | `.hex` | `rrggbb` on each line, with or without a `#` |
//! | `.gpl` | `GIMP Palette`, headers such as `Name:`, `#` comments, then `red green blue [name]` on each line |
//! | `.pal` | `JASC-PAL`, `0100`, the number of colours, then `red green blue` on each line |
//!
//! In any of them, `#` and a space start a comment.

#[cfg(test)]
mod tests;

use std::path::Path;

use super::{
    Colour, Mistake, Mistakes, Storage, TextFile, find, is_blank, optional_text, romfs_text,
};

/// Red, green and blue.
pub type Rgb = [u8; 3];

/// The endings of a palette's file, in the order that a player's are looked for.
pub const ENDINGS: [&str; 3] = ["hex", "gpl", "pal"];
/// The steps between neighbouring colours unless a setting says otherwise: 32 colours become 125.
pub const DEFAULT_STEPS: usize = 3;
/// What paint programs save at most.
const MOST_WRITTEN: usize = 256;
/// Loading searches a palette for every shade of every colour, so steps stop short of this.
const MOST_STEPPED: usize = 1024;

/// A kind of picture, which has a palette of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    /// The inspection.
    Day,
    /// The search.
    Night,
    /// The inspection, remembered by night.
    Memory,
    /// The submarine from outside.
    Cutscene,
}

impl Mood {
    /// Every mood, in the order of their discriminants.
    pub const ALL: [Self; 4] = [Self::Day, Self::Night, Self::Memory, Self::Cutscene];

    /// The name of its palette's file, less the ending.
    pub fn name(self) -> &'static str {
        ["day", "night", "memory", "cutscene"][self as usize]
    }
}

/// Two or more colours, in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palette(Vec<Rgb>);

/// What a `.gpl` file says besides its colours.
const GIMP_HEADERS: [&str; 3] = ["name", "columns", "channels"];

impl Palette {
    /// Reads one that has no mistakes.
    pub fn parse(file: &TextFile) -> Result<Self, Mistake> {
        let mut mistakes = Mistakes::of(file);
        let colours = colours(file, &mut mistakes);
        mistakes.finish().map(|()| Self(colours))
    }

    /// Reads the good lines of one, if they make a palette, and names the others.
    fn salvage(file: &TextFile, notices: &mut Vec<Mistake>) -> Option<Self> {
        let mut mistakes = Mistakes::of(file);
        let colours = colours(file, &mut mistakes);
        notices.extend(mistakes.finish().err());
        (!colours.is_empty()).then_some(Self(colours))
    }

    /// The same, with `steps` even blends between each colour and the next, or as many as fit.
    pub fn stepped(&self, steps: usize) -> Self {
        let gaps = self.0.len() - 1;
        let parts = steps.saturating_add(1).min((MOST_STEPPED - 1) / gaps);
        let blend = |pair: &[Rgb], part: usize| {
            [0, 1, 2].map(|channel| {
                let [from, to] = [0, 1].map(|end| usize::from(pair[end][channel]));
                ((from * (parts - part) + to * part + parts / 2) / parts) as u8
            })
        };
        let blends = (self.0.windows(2)).flat_map(|pair| (0..parts).map(|part| blend(pair, part)));
        Self(blends.chain([self.0[gaps]]).collect())
    }

    /// Its colours.
    pub fn colours(&self) -> &[Rgb] {
        &self.0
    }
}

/// A file's colours, or none if it has too few or too many. Its first line tells its kind, whatever
/// it is called.
fn colours(file: &TextFile, mistakes: &mut Mistakes) -> Vec<Rgb> {
    let lines = (1..).zip(file.text.lines().map(uncommented));
    let mut lines = lines.filter(|(_, line)| !line.is_empty()).peekable();
    let mut heading = |wanted: &str| {
        let words = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
        lines.next_if(|(_, line)| words(line).eq_ignore_ascii_case(wanted))
    };
    let is_gimp = heading("GIMP Palette").is_some();
    let jasc = heading("JASC-PAL").map(|(number, _)| (number, heading("0100").is_some()));
    let count = jasc.and_then(|_| lines.next_if(|(_, line)| line.parse::<usize>().is_ok()));
    if let Some((number, has_version)) = jasc
        && !(has_version && count.is_some())
    {
        let cause = "`JASC-PAL` is followed by `0100` and the number of colours";
        mistakes.on_line(number + 1, cause);
    }
    let is_header = |line: &str| {
        let word = line.split(':').next().unwrap_or("").trim_end();
        line.starts_with('#') || GIMP_HEADERS.iter().any(|it| it.eq_ignore_ascii_case(word))
    };
    let (mut colours, mut entries, mut last) = (Vec::new(), 0, 1);
    for (number, line) in lines.filter(|(_, line)| !(is_gimp && is_header(line))) {
        (entries, last) = (entries + 1, number);
        let colour = match is_gimp || jasc.is_some() {
            true => decimal(line),
            false => hexadecimal(line),
        };
        match colour {
            Ok(colour) => colours.push(colour),
            Err(cause) => mistakes.on_line(number, cause),
        }
        if colours.len() > MOST_WRITTEN {
            break;
        }
    }
    if !(2..=MOST_WRITTEN).contains(&colours.len()) {
        mistakes.on_line(
            last,
            format!("a palette has from 2 to {MOST_WRITTEN} colours"),
        );
        return Vec::new();
    }
    if let Some((number, count)) = count.filter(|(_, count)| count.parse() != Ok(entries)) {
        mistakes.on_line(
            number,
            format!("this says `{count}` colours, but {entries} follow"),
        );
    }
    colours
}

/// A colour may start with `#`, so a comment's is followed by a space, or by nothing.
fn uncommented(line: &str) -> &str {
    let is_comment = |&place: &usize| line[place + 1..].chars().next().is_none_or(is_blank);
    let mut hashes = line.match_indices('#').map(|(place, _)| place);
    line[..hashes.find(is_comment).unwrap_or(line.len())].trim_matches(is_blank)
}

fn hexadecimal(line: &str) -> Result<Rgb, String> {
    let [red, green, blue, _] = Colour::try_from(line.to_owned())?.opaque();
    Ok([red, green, blue])
}

/// What follows the three numbers is a name, or an opacity.
fn decimal(line: &str) -> Result<Rgb, String> {
    let mut numbers = line.split_whitespace().map(|word| word.parse().ok());
    match [(); 3].map(|()| numbers.next().flatten()) {
        [Some(red), Some(green), Some(blue)] => Ok([red, green, blue]),
        _ => Err(format!("`{line}` is not three numbers from 0 to 255")),
    }
}

/// A palette for each mood, with its steps.
#[derive(Clone, Debug)]
pub struct Palettes {
    by_mood: Vec<Palette>,
    /// What is wrong with the player's.
    pub notices: Vec<Mistake>,
}

impl Palettes {
    /// Reads the game's own, or in place of any the player's, from `palettes/` in the data folder.
    pub fn load(storage: &dyn Storage, data: Option<&Path>, steps: usize) -> Result<Self, Mistake> {
        let (mut by_mood, mut notices) = (Vec::new(), Vec::new());
        for name in Mood::ALL.map(Mood::name) {
            let theirs = ENDINGS.iter().find_map(|ending| {
                let path = find(storage, data?, &format!("palettes/{name}.{ending}"));
                let file = optional_text(storage, &path).map_err(|mistake| notices.push(mistake));
                Palette::salvage(&file.ok()??, &mut notices)
            });
            let palette = match theirs {
                Some(palette) => palette,
                None => Palette::parse(&romfs_text(storage, &format!("palettes/{name}.hex"))?)?,
            };
            by_mood.push(palette.stepped(steps));
        }
        Ok(Self { by_mood, notices })
    }

    /// A mood's.
    pub fn of(&self, mood: Mood) -> &Palette {
        &self.by_mood[mood as usize]
    }
}
