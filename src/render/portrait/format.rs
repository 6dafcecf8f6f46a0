//! Reads `portraits/NAME.portrait`, which `docs/making/portraits.md` describes.
//!
//! A file is a list of shapes, one a line, from the back to the front. It is not TOML, which costs
//! many times as much to parse.

use std::ops::Range;

use arrayvec::ArrayVec;
use glam::{Vec2, Vec3};

use super::stranger;
use crate::base::assets::{
    Colour, Diagnostic, Diagnostics, PORTRAIT_EXTENSION, PORTRAIT_FOLDER, PORTRAIT_PARTS, Storage,
    TextFile, fold_case, is_missing, read_romfs_text,
};

/// The side of the square that a file's points lie in.
pub const GRID: f32 = 80.0;
/// A face is turned a little to the right, so its middle is not the square's.
pub const MIRROR_X: f32 = 43.0;
/// The painter numbers the shapes in a byte.
const MAX_SHAPES: usize = 200;
const MAX_POINTS: usize = 32;
const MAX_LINE_WIDTH: f32 = 12.0;
/// The painter's time and memory go with the length of all the outlines.
const MAX_OUTLINE: f32 = 20_000.0;
/// How deep parts may nest.
const MAX_DEPTH: usize = 3;

pub const INK: Colour = Colour::hex(0x241820);
/// The colours that have names, as they are until a file sets them. The first is the background.
const NAMED_COLOURS: [(&str, Colour); 9] = [
    ("back", Colour::hex(0x2c6470)),
    ("skin", Colour::hex(0xf0b890)),
    ("hair", Colour::hex(0x6c4428)),
    ("coat", Colour::hex(0x34508c)),
    ("trim", Colour::hex(0xe8e0c8)),
    ("hat", Colour::hex(0x34508c)),
    ("ink", INK),
    ("white", Colour::hex(0xfffaf0)),
    ("brass", Colour::hex(0xf4c048)),
];

/// When a shape shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shown {
    Always,
    EyesOpen,
    EyesShut,
    Quiet,
    Talking,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outline {
    /// A centre and two radii.
    Oval,
    /// A closed curve through the points.
    Blob,
    /// An open curve of this width.
    Line(f32),
}

impl Outline {
    /// How far it goes across, plus how far up and down.
    fn length(self, points: &[CurvePoint]) -> f32 {
        let leg = |from: &CurvePoint, to: &CurvePoint| (to.at - from.at).abs().element_sum();
        let open = || -> f32 { points.windows(2).map(|it| leg(&it[0], &it[1])).sum() };
        match self {
            Self::Oval => 4.0 * points[1].at.abs().element_sum(),
            Self::Blob => leg(&points[points.len() - 1], &points[0]) + open(),
            Self::Line(_) => open(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum BaseColour {
    Named(usize),
    Fixed(Colour),
}

#[derive(Clone, Debug, PartialEq)]
pub struct PortraitShape {
    pub outline: Outline,
    pub shown: Shown,
    pub has_edge: bool,
    /// Whether it is cut to the last shape that is not.
    pub is_inside: bool,
    pub is_mirrored: bool,
    colour: BaseColour,
    /// Steps lighter, or below 0 darker.
    tint: i8,
    points: Range<usize>,
}

/// A point that a curve passes through.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CurvePoint {
    pub at: Vec2,
    pub is_corner: bool,
}

/// A portrait's shapes, from the back to the front.
#[derive(Clone, Debug, PartialEq)]
pub struct PortraitDef {
    pub(super) shapes: Vec<PortraitShape>,
    points: Vec<CurvePoint>,
    colours: [Colour; NAMED_COLOURS.len()],
    /// The length of all the shapes' outlines.
    outline: f32,
    /// Whether a shape has been refused for want of room, so that no more need be read.
    is_full: bool,
}

impl PortraitDef {
    fn new() -> Self {
        Self {
            shapes: Vec::new(),
            points: Vec::new(),
            colours: NAMED_COLOURS.map(|it| it.1),
            outline: 0.0,
            is_full: false,
        }
    }

    pub(super) fn background(&self) -> Colour {
        self.colours[0]
    }

    pub(super) fn points(&self, shape: &PortraitShape) -> &[CurvePoint] {
        &self.points[shape.points.clone()]
    }

    pub(super) fn colour(&self, shape: &PortraitShape) -> Colour {
        let base = match shape.colour {
            BaseColour::Named(index) => self.colours[index],
            BaseColour::Fixed(colour) => colour,
        };
        // Shadows lean to purple and lights to yellow, as a painter's do.
        (0..shape.tint.abs()).fold(base, |colour, _| {
            if shape.tint < 0 {
                Colour(colour.0 * Vec3::new(0.84, 0.75, 0.79))
            } else {
                colour.mix(Colour::hex(0xfff8e0), 0.2)
            }
        })
    }

    fn add_shape<'a>(
        &mut self,
        mut words: impl Iterator<Item = &'a str>,
        offset: Vec2,
    ) -> Result<(), String> {
        let mut shape = PortraitShape {
            outline: Outline::Blob,
            shown: Shown::Always,
            has_edge: false,
            is_inside: false,
            is_mirrored: false,
            colour: BaseColour::Named(0),
            tint: 0,
            points: self.points.len()..self.points.len(),
        };
        let kind = loop {
            match words.next().unwrap_or("") {
                kind @ ("oval" | "blob" | "poly" | "line") => break kind,
                "edge" => shape.has_edge = true,
                "in" => shape.is_inside = true,
                "both" => shape.is_mirrored = true,
                "open" => shape.shown = Shown::EyesOpen,
                "shut" => shape.shown = Shown::EyesShut,
                "quiet" => shape.shown = Shown::Quiet,
                "talk" => shape.shown = Shown::Talking,
                "" => return Err("a shape needs `oval`, `blob`, `poly` or `line`".into()),
                word => return Err(format!("`{word}` is not a word of a portrait")),
            }
        };
        (shape.colour, shape.tint) = parse_colour(words.next().unwrap_or(""))?;
        let counts;
        (shape.outline, counts) = match kind {
            "oval" => (Outline::Oval, 2..=2),
            "line" => (Outline::Line(parse_width(words.next())?), 2..=MAX_POINTS),
            _ => (Outline::Blob, 3..=MAX_POINTS),
        };
        let mut points = ArrayVec::<_, { MAX_POINTS + 1 }>::new();
        for (index, word) in words.take(MAX_POINTS + 1).enumerate() {
            let pair = word.trim_end_matches('!');
            let is_radii = kind == "oval" && index == 1;
            points.push(CurvePoint {
                at: parse_point(pair)? + if is_radii { Vec2::ZERO } else { offset },
                is_corner: kind == "poly" || pair.len() < word.len(),
            });
        }
        if !counts.contains(&points.len()) {
            return Err(match kind {
                "oval" => "an `oval` has a centre and radii, such as `40,40 6,8`".into(),
                _ => format!("a `{kind}` has {} to {MAX_POINTS} points", counts.start()),
            });
        }
        self.outline += shape.outline.length(&points) * if shape.is_mirrored { 2.0 } else { 1.0 };
        self.is_full = self.shapes.len() == MAX_SHAPES || self.outline > MAX_OUTLINE;
        if self.is_full {
            return Err(format!(
                "a portrait has at most {MAX_SHAPES} shapes, with outlines {MAX_OUTLINE} long in all"
            ));
        }
        self.points.extend_from_slice(&points);
        shape.points.end = self.points.len();
        self.shapes.push(shape);
        Ok(())
    }
}

fn named_colour(name: &str) -> Option<usize> {
    NAMED_COLOURS.iter().position(|it| it.0 == name)
}

fn parse_colour(word: &str) -> Result<(BaseColour, i8), String> {
    let name = word.trim_end_matches(['+', '-']);
    let steps = word[name.len()..].bytes().take(4);
    let tint = steps.map(|it| if it == b'+' { 1 } else { -1 }).sum();
    let colour = match named_colour(name) {
        Some(index) => BaseColour::Named(index),
        None => BaseColour::Fixed(name.to_owned().try_into()?),
    };
    Ok((colour, tint))
}

fn parse_width(word: Option<&str>) -> Result<f32, String> {
    let width = word.and_then(|it| it.parse().ok());
    (width.filter(|it| (0.5..=MAX_LINE_WIDTH).contains(it))).ok_or_else(|| {
        format!("after its colour, a `line` has a width from 0.5 to {MAX_LINE_WIDTH}")
    })
}

fn parse_point(word: &str) -> Result<Vec2, String> {
    let reach = -GRID..=2.0 * GRID;
    let number = |text: &str| text.parse().ok().filter(|it| reach.contains(it));
    let point = word.split_once(',');
    (point.and_then(|(x, y)| Some(Vec2::new(number(x)?, number(y)?)))).ok_or_else(|| {
        let (least, most) = reach.into_inner();
        format!("`{word}` is not a point such as `40,12`, from {least} to {most}")
    })
}

/// The name of a speaker's or a crew member's file, less its ending.
fn file_stem(name: &str) -> String {
    let name = fold_case(name);
    let words = name.split(|it: char| !it.is_alphanumeric());
    Vec::from_iter(words.filter(|word| !word.is_empty())).join("-")
}

fn path_of(stem: &str) -> String {
    format!("{PORTRAIT_FOLDER}/{stem}.{PORTRAIT_EXTENSION}")
}

/// Reads portraits, and holds the parts that they share.
#[derive(Clone, Debug)]
pub struct PortraitReader {
    text: String,
    /// Where each part's name and its lines are in the text.
    parts: Vec<[Range<usize>; 2]>,
}

impl PortraitReader {
    const DEFINE: &str = "\ndefine ";

    pub fn load(storage: &dyn Storage) -> Result<Self, Diagnostic> {
        let text = read_romfs_text(storage, PORTRAIT_PARTS)?.text;
        let mut parts: Vec<[Range<usize>; 2]> = Vec::new();
        for (start, _) in text.match_indices(Self::DEFINE) {
            if let Some([_, lines]) = parts.last_mut() {
                lines.end = start;
            }
            let name = start + Self::DEFINE.len();
            let end = text[name..].find('\n').map_or(text.len(), |it| name + it);
            parts.push([name..end, end..text.len()]);
        }
        Ok(Self { text, parts })
    }

    /// The names of the parts.
    pub fn parts(&self) -> impl Iterator<Item = &str> {
        (self.parts.iter()).map(|[name, _]| &self.text[name.clone()])
    }

    /// The portrait in the file that is named for a speaker or a crew member, if there is one.
    pub fn read(
        &self,
        storage: &dyn Storage,
        name: &str,
    ) -> Result<Option<PortraitDef>, Diagnostic> {
        let file = read_file(storage, name)?;
        file.map(|file| self.parse(&file, storage)).transpose()
    }

    /// A face that is made up from a name.
    pub fn stranger(&self, storage: &dyn Storage, name: &str) -> Result<PortraitDef, Diagnostic> {
        let file = TextFile {
            name: PORTRAIT_PARTS.into(),
            text: stranger::describe(&file_stem(name)),
        };
        self.parse(&file, storage)
    }

    pub fn parse(&self, file: &TextFile, storage: &dyn Storage) -> Result<PortraitDef, Diagnostic> {
        let mut def = PortraitDef::new();
        self.add_file(&mut def, file, storage, 0).map(|()| def)
    }

    fn add_file(
        &self,
        def: &mut PortraitDef,
        file: &TextFile,
        storage: &dyn Storage,
        depth: usize,
    ) -> Result<(), Diagnostic> {
        let mut diagnostics = Diagnostics::new(file);
        let is_parts = file.text == self.text;
        let mut has_like = false;
        for (number, line) in file.versioned_statements(&mut diagnostics)? {
            let line = line.to_lowercase();
            let added = match line.split_once(char::is_whitespace) {
                Some(("like", _)) if depth > 0 => {
                    Err("a portrait that another is `like` can't itself be `like` one".into())
                }
                Some(("like", _)) if std::mem::replace(&mut has_like, true) => {
                    Err("a portrait can be `like` only one other".into())
                }
                Some(("like", name)) => match read_file(storage, name)? {
                    Some(other) => Ok(self.add_file(def, &other, storage, depth + 1)?),
                    None => Err(format!("there is no portrait `{}`", name.trim())),
                },
                // The file of parts starts each afresh, so each is checked as a portrait would be.
                Some(("define", _)) if is_parts => {
                    *def = PortraitDef::new();
                    Ok(())
                }
                Some(("define", _)) => {
                    Err("only the game's own file of parts can `define` one".into())
                }
                _ => self.add_line(def, &line, Vec2::ZERO, 0),
            };
            if let Err(cause) = added {
                diagnostics.add_on_line(number, cause);
                if def.is_full {
                    break;
                }
            }
        }
        diagnostics.finish()
    }

    fn add_line(
        &self,
        def: &mut PortraitDef,
        line: &str,
        offset: Vec2,
        depth: usize,
    ) -> Result<(), String> {
        let mut words = line.split_ascii_whitespace().peekable();
        let Some(&first) = words.peek().filter(|it| !it.starts_with('#')) else {
            return Ok(());
        };
        if first == "part" {
            let name = words.nth(1).unwrap_or("");
            let index = (self.parts().position(|it| it == name))
                .filter(|_| depth < MAX_DEPTH)
                .ok_or_else(|| format!("there is no part `{name}`"))?;
            let offset = offset + words.next().map_or(Ok(Vec2::ZERO), parse_point)?;
            let mut lines = self.text[self.parts[index][1].clone()].lines();
            lines.try_for_each(|line| self.add_line(def, line, offset, depth + 1))
        } else if let Some(index) = named_colour(first) {
            def.colours[index] = words.nth(1).unwrap_or("").to_owned().try_into()?;
            Ok(())
        } else {
            def.add_shape(words, offset)
        }
    }
}

fn read_file(storage: &dyn Storage, name: &str) -> Result<Option<TextFile>, Diagnostic> {
    let path = path_of(&file_stem(name));
    match storage.read_romfs(&path) {
        Err(error) if is_missing(&error) => Ok(None),
        bytes => TextFile::new(storage.romfs_display_name(&path), bytes).map(Some),
    }
}
