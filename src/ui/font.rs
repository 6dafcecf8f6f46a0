//! The game's own bitmap font, from `romfs/font.txt`.
//!
//! After a `version` line the file is blocks, parted by blank lines: a line of characters, and under
//! it the rows of their pictures side by side, with `#` for ink and `.` for none.

use glam::Vec2;

use crate::content::{Colour, Mistake, TextFile, Version};
use crate::gfx::{Image, Patch};

/// A glyph's rows: capitals take eight, and descenders two more.
pub const GLYPH_ROWS: usize = 10;
/// The side of the texture, which holds a glyph in each cell.
pub const ATLAS_SIDE: usize = 128;
const CELL: [usize; 2] = [8, 12];
const CELLS_ACROSS: usize = ATLAS_SIDE / CELL[0];
const MAX_GLYPHS: usize = CELLS_ACROSS * (ATLAS_SIDE / CELL[1]);
const SPACE_WIDTH: u8 = 3;

/// The characters that are found without a search start with the space, and are this many.
const ASCII: usize = 95;

/// Where a character's picture is in the texture. It is small, since each frame reads many.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(4))]
pub struct Glyph {
    corner: [u8; 2],
    /// In pixels, without the gap that follows.
    pub width: u8,
    /// Whether there is anything to draw.
    pub has_ink: bool,
}

impl Glyph {
    /// Its part of the texture.
    #[inline(always)]
    pub fn patch(self) -> Patch {
        Patch::whole(self.corner, [self.width, GLYPH_ROWS as u8])
    }
}

/// One character's picture.
#[derive(Clone, Copy, Debug, Default)]
struct Picture {
    glyph: Glyph,
    /// A bit for each pixel, the leftmost lowest.
    rows: [u8; GLYPH_ROWS],
}

impl Picture {
    fn stamp(&self, image: &mut Image, corner: Vec2, pixel: [u8; 4]) {
        for (y, row) in self.rows.iter().enumerate() {
            for x in (0..8).filter(|x| row >> x & 1 == 1) {
                image.set(corner.x as usize + x, corner.y as usize + y, pixel);
            }
        }
    }
}

/// Every glyph.
#[derive(Clone, Debug)]
pub struct Font {
    ascii: [Glyph; ASCII],
    /// In the order of their characters.
    pictures: Vec<(char, Picture)>,
}

impl Font {
    /// A texel that is plain white, for shapes.
    pub const WHITE_TEXEL: Vec2 = Vec2::splat(ATLAS_SIDE as f32 - 2.0);

    /// Reads the font's file.
    pub fn parse(file: &TextFile) -> Result<Self, Mistake> {
        let mut lines = (1..)
            .zip(file.text.lines())
            .filter(|(_, line)| !line.trim().is_empty());
        let version = lines
            .next()
            .and_then(|(_, line)| line.strip_prefix("version "));
        version
            .unwrap_or("")
            .trim()
            .parse::<Version>()
            .map_err(|cause| file.mistake_at(0, cause))?;
        let mut glyphs = vec![(' ', Picture::default())];
        glyphs[0].1.glyph.width = SPACE_WIDTH;
        while let Some((number, heading)) = lines.next() {
            let first = glyphs.len();
            glyphs.extend(
                heading
                    .chars()
                    .filter(|letter| *letter != ' ')
                    .map(|letter| (letter, Picture::default())),
            );
            if glyphs.len() > MAX_GLYPHS {
                return Err(Mistake::on_line(
                    &file.name,
                    number,
                    format!("a font holds {MAX_GLYPHS} characters"),
                ));
            }
            for row in 0..GLYPH_ROWS {
                let (number, line) = lines.next().unwrap_or((number, ""));
                let pictures: Vec<_> = line.split_whitespace().collect();
                if pictures.len() != glyphs.len() - first
                    || pictures.iter().any(|picture| picture.len() >= CELL[0])
                {
                    let cause = format!(
                        "each character needs {GLYPH_ROWS} rows, under {} wide",
                        CELL[0]
                    );
                    return Err(Mistake::on_line(&file.name, number, cause));
                }
                for (cell, picture) in (first..).zip(pictures) {
                    let Picture { glyph, rows } = &mut glyphs[cell].1;
                    let corner = [cell % CELLS_ACROSS * CELL[0], cell / CELLS_ACROSS * CELL[1]];
                    glyph.corner = corner.map(|texels| texels as u8);
                    glyph.width = picture.len() as u8;
                    glyph.has_ink |= picture.contains('#');
                    rows[row] = picture
                        .bytes()
                        .rev()
                        .fold(0, |bits, dot| bits << 1 | u8::from(dot == b'#'));
                }
            }
        }
        glyphs.sort_by_key(|(letter, _)| *letter);
        let mut font = Self {
            ascii: [Glyph::default(); ASCII],
            pictures: glyphs,
        };
        font.ascii = std::array::from_fn(|index| font.picture((b' ' + index as u8).into()).glyph);
        Ok(font)
    }

    /// A character's glyph, or a question mark's.
    #[inline(always)]
    pub fn glyph(&self, letter: char) -> Glyph {
        match self.ascii.get((letter as usize).wrapping_sub(' ' as usize)) {
            Some(&glyph) => glyph,
            None => self.picture(letter).glyph,
        }
    }

    #[cold]
    fn picture(&self, letter: char) -> &Picture {
        let find = |letter| (self.pictures).binary_search_by_key(&letter, |entry| entry.0);
        &self.pictures[find(letter).or_else(|_| find('?')).unwrap_or(0)].1
    }

    /// The width of some text, with the gap after it.
    #[inline(never)]
    pub fn width(&self, text: &str) -> f32 {
        let step = |letter| u32::from(self.glyph(letter).width) + 1;
        text.chars().map(step).sum::<u32>() as f32
    }

    /// Breaks text between words, into lines no wider than `width` unless one word is.
    pub fn wrap<'a>(&self, text: &'a str, width: f32) -> impl Iterator<Item = &'a str> {
        let mut rest = text.trim();
        std::iter::from_fn(move || {
            let (mut end, mut used) = (0, -self.width(" "));
            for word in rest.split_inclusive(' ') {
                used += self.width(word.trim_end()) + self.width(" ");
                if end > 0 && used > width {
                    break;
                }
                end += word.len();
            }
            let (line, after) = rest.split_at(end);
            rest = after;
            (end > 0).then(|| line.trim_end())
        })
    }

    /// The texture, in white.
    pub fn atlas(&self) -> Image {
        let mut image = Image::new(ATLAS_SIDE, ATLAS_SIDE);
        for (_, picture) in &self.pictures {
            let corner = Vec2::from_array(picture.glyph.corner.map(f32::from));
            picture.stamp(&mut image, corner, [255; 4]);
        }
        image.paint(Self::WHITE_TEXEL, Vec2::splat(2.0), |_| {
            Some((Colour::WHITE, 1.0))
        });
        image
    }

    /// Paints text on an image, with the middle of its capitals at `centre`.
    pub fn engrave(&self, image: &mut Image, centre: Vec2, colour: Colour, text: &str) {
        let mut corner = centre - Vec2::new(self.width(text) / 2.0 - 1.0, 4.0);
        for picture in text.chars().map(|letter| self.picture(letter)) {
            picture.stamp(image, corner, colour.opaque());
            corner.x += f32::from(picture.glyph.width + 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::{Checkout, romfs_text};

    #[test]
    fn the_font_has_all_of_ascii_and_capitals_eight_pixels_high() {
        let font = Font::parse(&romfs_text(&Checkout, "font.txt").unwrap()).unwrap();
        let unknown = font.picture('☃').rows;
        assert_eq!(
            ('!'..='~')
                .filter(|&letter| font.picture(letter).rows == unknown)
                .collect::<String>(),
            "?"
        );
        assert!(
            ('A'..='Z').all(|letter| font.picture(letter).rows[..8].iter().all(|&row| row != 0))
        );
    }
}
