//! The game's own bitmap font, from `romfs/font.txt`.
//!
//! After a `version` line the file is blocks, parted by blank lines: a line of characters, and under
//! it the rows of their pictures side by side, with `#` for ink and `.` for none.

use glam::Vec2;

use crate::content::{Colour, Mistake, TextFile, Version};
use crate::gfx::Image;

/// A glyph's rows: capitals take eight, and descenders two more.
pub const GLYPH_ROWS: usize = 10;
/// The side of the texture, which holds a glyph in each cell.
pub const ATLAS_SIDE: usize = 128;
const CELL: [usize; 2] = [8, 12];
const CELLS_ACROSS: usize = ATLAS_SIDE / CELL[0];
const MAX_GLYPHS: usize = CELLS_ACROSS * (ATLAS_SIDE / CELL[1]);
const SPACE_WIDTH: u8 = 3;

/// One character's picture.
#[derive(Clone, Copy, Debug, Default)]
pub struct Glyph {
    cell: u8,
    /// In pixels, without the gap that follows.
    pub width: u8,
    /// A bit for each pixel, the leftmost lowest.
    rows: [u8; GLYPH_ROWS],
}

impl Glyph {
    /// Its top left corner in the texture.
    pub fn texel(&self) -> Vec2 {
        let cell = usize::from(self.cell);
        Vec2::new(
            (cell % CELLS_ACROSS * CELL[0]) as f32,
            (cell / CELLS_ACROSS * CELL[1]) as f32,
        )
    }

    /// Whether it has no ink.
    pub fn is_blank(&self) -> bool {
        self.rows == [0; GLYPH_ROWS]
    }

    fn stamp(&self, image: &mut Image, corner: Vec2, pixel: [u8; 4]) {
        for (y, row) in self.rows.iter().enumerate() {
            for x in (0..8).filter(|x| row >> x & 1 == 1) {
                image.set(corner.x as usize + x, corner.y as usize + y, pixel);
            }
        }
    }
}

/// Every glyph, in the order of their characters.
#[derive(Clone, Debug)]
pub struct Font(Vec<(char, Glyph)>);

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
        let mut glyphs = vec![(
            ' ',
            Glyph {
                width: SPACE_WIDTH,
                ..Glyph::default()
            },
        )];
        while let Some((number, heading)) = lines.next() {
            let first = glyphs.len();
            glyphs.extend(
                heading
                    .chars()
                    .filter(|letter| *letter != ' ')
                    .map(|letter| (letter, Glyph::default())),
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
                    let glyph = &mut glyphs[cell].1;
                    (glyph.cell, glyph.width) = (cell as u8, picture.len() as u8);
                    glyph.rows[row] = picture
                        .bytes()
                        .rev()
                        .fold(0, |bits, dot| bits << 1 | u8::from(dot == b'#'));
                }
            }
        }
        glyphs.sort_by_key(|(letter, _)| *letter);
        Ok(Self(glyphs))
    }

    /// A character's glyph, or a question mark's.
    pub fn glyph(&self, letter: char) -> &Glyph {
        // With all of ASCII present, a letter's place is known without a search.
        let guess = self
            .0
            .get((letter as usize).wrapping_sub(' ' as usize))
            .filter(|entry| entry.0 == letter);
        let find = |letter| {
            self.0
                .binary_search_by_key(&letter, |entry| entry.0)
                .ok()
                .map(|index| &self.0[index])
        };
        &guess
            .or_else(|| find(letter))
            .or_else(|| find('?'))
            .unwrap_or(&self.0[0])
            .1
    }

    /// The width of some text, with the gap after it.
    pub fn width(&self, text: &str) -> f32 {
        text.chars()
            .map(|letter| f32::from(self.glyph(letter).width + 1))
            .sum()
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
        self.0
            .iter()
            .for_each(|(_, glyph)| glyph.stamp(&mut image, glyph.texel(), [255; 4]));
        image.paint(Self::WHITE_TEXEL, Vec2::splat(2.0), |_| {
            Some((Colour::WHITE, 1.0))
        });
        image
    }

    /// Paints text on an image, with the middle of its capitals at `centre`.
    pub fn engrave(&self, image: &mut Image, centre: Vec2, colour: Colour, text: &str) {
        let mut corner = centre - Vec2::new(self.width(text) / 2.0 - 1.0, 4.0);
        for glyph in text.chars().map(|letter| self.glyph(letter)) {
            glyph.stamp(image, corner, colour.opaque());
            corner.x += f32::from(glyph.width + 1);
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
        let unknown = font.glyph('☃').rows;
        assert_eq!(
            ('!'..='~')
                .filter(|&letter| font.glyph(letter).rows == unknown)
                .collect::<String>(),
            "?"
        );
        assert!(('A'..='Z').all(|letter| font.glyph(letter).rows[..8].iter().all(|&row| row != 0)));
    }
}
