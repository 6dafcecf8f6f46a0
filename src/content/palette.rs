//! The palettes that the Salvager is drawn in, read from `.hex`, `.gpl` and JASC `.pal` files.
//!
//! | Kind | Holds |
//! |---|---|
//! | `.hex` | `rrggbb` on each line, with or without a `#` |
//! | `.gpl` | `GIMP Palette`, headers such as `Name:`, `#` comments, then `red green blue [name]` on each line |
//! | `.pal` | `JASC-PAL`, `0100`, the number of colours, then `red green blue` on each line |

#[cfg(test)]
mod tests;

use std::path::Path;

use super::{Colour, Mistake, Storage, TextFile, optional_text, romfs_text};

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

/// A line that is not blank, after its number.
type Line<'a> = (usize, &'a str);

impl Palette {
    /// Reads one. Its first line tells its kind, whatever the file is called.
    pub fn parse(file: &TextFile) -> Result<Self, Mistake> {
        let lines = (1..).zip(file.text.lines().map(str::trim));
        let lines: Vec<Line> = lines.filter(|(_, line)| !line.is_empty()).collect();
        let wrong = |number, cause: &str| Mistake::on_line(&file.name, number, cause);
        let (entries, read): (Vec<Line>, fn(&str) -> _) = match lines.as_slice() {
            [(_, "GIMP Palette"), rest @ ..] => {
                let asides = ["#", "Name:", "Columns:", "Channels:"];
                let is_entry = |line: &Line| !asides.iter().any(|it| line.1.starts_with(it));
                (rest.iter().copied().filter(is_entry).collect(), decimal)
            }
            [(_, "JASC-PAL"), (_, "0100"), (number, count), rest @ ..] => {
                if count.parse() != Ok(rest.len()) {
                    let cause = format!("this says `{count}` colours, but {} follow", rest.len());
                    return Err(wrong(*number, &cause));
                }
                (rest.to_vec(), decimal)
            }
            [(number, "JASC-PAL"), ..] => {
                let cause = "`JASC-PAL` is followed by `0100` and the number of colours";
                return Err(wrong(number + 1, cause));
            }
            _ => (lines.clone(), hexadecimal),
        };
        let colours = entries
            .iter()
            .map(|&(number, line)| read(line).map_err(|cause: String| wrong(number, &cause)))
            .collect::<Result<Vec<_>, _>>()?;
        if !(2..=MOST_WRITTEN).contains(&colours.len()) {
            let last = entries.get(MOST_WRITTEN).or(lines.last());
            let cause = format!("a palette has from 2 to {MOST_WRITTEN} colours");
            return Err(wrong(last.map_or(1, |line| line.0), &cause));
        }
        Ok(Self(colours))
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
    /// What is wrong with those of the player's that could not be used.
    pub notices: Vec<Mistake>,
}

impl Palettes {
    /// Reads the game's own, or in place of any the player's, from `palettes/` in the data folder.
    pub fn load(storage: &dyn Storage, data: Option<&Path>, steps: usize) -> Result<Self, Mistake> {
        let (mut by_mood, mut notices) = (Vec::new(), Vec::new());
        for name in Mood::ALL.map(Mood::name) {
            let theirs = ENDINGS.iter().find_map(|ending| {
                let path = data?.join(format!("palettes/{name}.{ending}"));
                let file = optional_text(storage, &path).transpose()?;
                let palette = file.and_then(|file| Palette::parse(&file));
                palette.map_err(|mistake| notices.push(mistake)).ok()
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
