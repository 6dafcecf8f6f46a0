//! The game's own bitmap font, from `romfs/font.txt`.
//!
//! After a `version` line the file is blocks, parted by blank lines: a line of characters, and under
//! it the rows of their pictures side by side, with `#` for ink and `.` for none. A block has ten rows,
//! or twelve if its accents stand above the capitals.

use glam::Vec2;

use crate::base::assets::{Colour, Diagnostic, FormatVersion, TextFile};
use crate::render::{Image, UvRect};

/// A glyph's rows: capitals take eight, and descenders two more.
pub const GLYPH_ROWS: usize = 10;
/// How far an accent may stand above the capitals. Lines of text leave room for it.
pub const ACCENT_ROWS: usize = 2;
const MAX_ROWS: usize = ACCENT_ROWS + GLYPH_ROWS;
const MAX_WIDTH: usize = 7;
/// The side of the texture, in texels.
pub const ATLAS_SIDE: usize = 128;
const SPACE_WIDTH: u8 = 3;

/// The number of characters, from the space on, that are found without a search.
const ASCII: usize = 95;

/// Where a character's bitmap is in the texture. It is small, since each frame reads many.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(4))]
pub struct FontGlyph {
    corner: [u8; 2],
    /// In pixels, without the gap that follows.
    pub width: u8,
    /// In pixels, up from the foot of the descenders, or 0 if there is nothing to draw.
    pub height: u8,
}

impl FontGlyph {
    #[inline(always)]
    pub fn uv_rect(self) -> UvRect {
        let [left, top] = self.corner;
        UvRect::from_texels(
            [left.into(), top.into()],
            [self.width.into(), self.height.into()],
        )
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct GlyphBitmap {
    glyph: FontGlyph,
    /// From the glyph's top: a bit for each pixel, the leftmost lowest.
    rows: [u8; MAX_ROWS],
}

impl GlyphBitmap {
    fn stamp(&self, image: &mut Image, corner: Vec2, pixel: [u8; 4]) {
        for (y, row) in self.rows.iter().enumerate() {
            for x in (0..8).filter(|x| row >> x & 1 == 1) {
                image.set(corner.x as usize + x, corner.y as usize + y, pixel);
            }
        }
    }
}

fn is_row(line: &str) -> bool {
    line.chars().all(|dot| matches!(dot, '#' | '.' | ' '))
}

/// The bitmaps in a block's numbered rows. An error holds the number of the bad line, if one line
/// is to blame.
fn read_block(rows: &[(usize, &str)], count: usize) -> Result<Vec<GlyphBitmap>, Option<usize>> {
    if ![GLYPH_ROWS, MAX_ROWS].contains(&rows.len()) {
        return Err(None);
    }
    let mut bitmaps = vec![GlyphBitmap::default(); count];
    for (row, &(number, line)) in rows.iter().enumerate() {
        let parts: Vec<_> = line.split_whitespace().collect();
        if parts.len() != count || parts.iter().any(|part| part.len() > MAX_WIDTH) {
            return Err(Some(number));
        }
        for (bitmap, part) in bitmaps.iter_mut().zip(parts) {
            let dots = part.bytes().rev();
            bitmap.rows[row] = dots.fold(0, |bits, dot| bits << 1 | u8::from(dot == b'#'));
            bitmap.glyph.width = bitmap.glyph.width.max(part.len() as u8);
            if bitmap.rows[row] != 0 {
                bitmap.glyph.height = rows.len() as u8;
            }
        }
    }
    Ok(bitmaps)
}

/// Packs glyphs into the texture in rows, a texel apart.
#[derive(Default)]
struct ShelfPacker {
    left: usize,
    top: usize,
    bottom: usize,
}

impl ShelfPacker {
    /// The next glyph's corner, unless the texture is full.
    fn place(&mut self, glyph: FontGlyph) -> Option<[u8; 2]> {
        let width = usize::from(glyph.width) + 1;
        if self.left + width > ATLAS_SIDE {
            self.left = 0;
            self.top = self.bottom;
        }
        let corner = [self.left as u8, self.top as u8];
        self.left += width;
        self.bottom = self.bottom.max(self.top + usize::from(glyph.height) + 1);
        (self.bottom < Font::WHITE_TEXEL.y as usize).then_some(corner)
    }
}

#[derive(Clone, Debug)]
pub struct Font {
    ascii: [FontGlyph; ASCII],
    /// Sorted by character.
    bitmaps: Vec<(char, GlyphBitmap)>,
}

impl Font {
    /// A texel that is plain white, for shapes.
    pub const WHITE_TEXEL: Vec2 = Vec2::splat(ATLAS_SIDE as f32 - 2.0);

    pub fn parse(file: &TextFile) -> Result<Self, Diagnostic> {
        let mut lines = (1..)
            .zip(file.text.lines())
            .filter(|(_, line)| !line.trim().is_empty())
            .peekable();
        let version = lines
            .next()
            .and_then(|(_, line)| line.strip_prefix("version "));
        version
            .unwrap_or("")
            .trim()
            .parse::<FormatVersion>()
            .map_err(|cause| file.diagnostic_at(0, cause))?;
        let mut glyphs = vec![(' ', GlyphBitmap::default())];
        glyphs[0].1.glyph.width = SPACE_WIDTH;
        let mut packer = ShelfPacker::default();
        while let Some((number, heading)) = lines.next() {
            let mut rows: Vec<_> = lines.by_ref().take(GLYPH_ROWS).collect();
            while let Some(&(last, _)) = rows.last()
                && let Some(row) = lines.next_if(|&(next, line)| next == last + 1 && is_row(line))
            {
                rows.push(row);
            }
            let letters: Vec<_> = heading.chars().filter(|letter| *letter != ' ').collect();
            let mut bitmaps = read_block(&rows, letters.len()).map_err(|line| {
                let cause = format!(
                    "each character needs {GLYPH_ROWS} or {MAX_ROWS} rows, at most {MAX_WIDTH} wide"
                );
                Diagnostic::on_line(&file.name, line.unwrap_or(number), cause)
            })?;
            for GlyphBitmap { glyph, .. } in &mut bitmaps {
                glyph.corner = packer.place(*glyph).ok_or_else(|| {
                    Diagnostic::on_line(&file.name, number, "the font's texture is full")
                })?;
            }
            glyphs.extend(letters.into_iter().zip(bitmaps));
        }
        glyphs.sort_by_key(|(letter, _)| *letter);
        let mut font = Self {
            ascii: [FontGlyph::default(); ASCII],
            bitmaps: glyphs,
        };
        font.ascii = std::array::from_fn(|index| font.bitmap((b' ' + index as u8).into()).glyph);
        Ok(font)
    }

    /// A character's glyph. One that the font lacks is a box, or failing that a question mark.
    #[inline(always)]
    pub fn glyph(&self, letter: char) -> FontGlyph {
        match self.ascii.get((letter as usize).wrapping_sub(' ' as usize)) {
            Some(&glyph) => glyph,
            None => self.bitmap(letter).glyph,
        }
    }

    #[cold]
    fn bitmap(&self, letter: char) -> &GlyphBitmap {
        let find = |letter| (self.bitmaps).binary_search_by_key(&letter, |entry| entry.0);
        let found = [letter, '□', '?'].into_iter().find_map(|it| find(it).ok());
        &self.bitmaps[found.unwrap_or(0)].1
    }

    /// The width of some text, with the gap after it.
    #[inline(never)]
    pub fn width(&self, text: &str) -> f32 {
        let step = |letter| u32::from(self.glyph(letter).width) + 1;
        text.chars().map(step).sum::<u32>() as f32
    }

    /// As much of the start of some text as is no wider than `width`.
    #[inline(never)]
    pub fn fitting<'a>(&self, text: &'a str, width: f32) -> &'a str {
        let mut used = 0.0;
        let end = text.find(|letter| {
            used += f32::from(self.glyph(letter).width + 1);
            used > width
        });
        &text[..end.unwrap_or(text.len())]
    }

    /// Breaks text between words, into lines no wider than `width` unless one word is.
    pub fn wrap<'a>(&self, text: &'a str, width: f32) -> impl Iterator<Item = &'a str> {
        let mut rest = text.trim();
        std::iter::from_fn(move || {
            let mut end = 0;
            let mut used = -self.width(" ");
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
        for (_, bitmap) in &self.bitmaps {
            let corner = Vec2::from_array(bitmap.glyph.corner.map(f32::from));
            bitmap.stamp(&mut image, corner, [255; 4]);
        }
        image.paint(Self::WHITE_TEXEL, Vec2::splat(2.0), |_| {
            Some((Colour::WHITE, 1.0))
        });
        image
    }

    /// Paints text on an image, with the middle of its capitals at `centre`.
    pub fn engrave(&self, image: &mut Image, centre: Vec2, colour: Colour, text: &str) {
        let mut corner = centre - Vec2::new(self.width(text) / 2.0 - 1.0, 4.0);
        for bitmap in text.chars().map(|letter| self.bitmap(letter)) {
            let rise = f32::from(bitmap.glyph.height) - GLYPH_ROWS as f32;
            bitmap.stamp(image, corner - Vec2::Y * rise, colour.opaque());
            corner.x += f32::from(bitmap.glyph.width + 1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::assets::{RepoStorage, read_romfs_text};
    use crate::base::unicode::is_printable;

    fn font() -> Font {
        Font::parse(&read_romfs_text(&RepoStorage, "font.txt").unwrap()).unwrap()
    }

    #[test]
    fn every_character_that_text_may_hold_has_a_picture_like_no_other() {
        let font = font();
        let mut seen = std::collections::BTreeMap::new();
        for letter in ('!'..='\u{2fff}').filter(|&letter| is_printable(letter)) {
            let GlyphBitmap { glyph, rows } = *font.bitmap(letter);
            assert!(glyph.height > 0, "{letter}");
            assert_eq!(seen.insert((glyph.height, rows), letter), None, "{letter}");
        }
        let GlyphBitmap { glyph, rows } = *font.bitmap('☃');
        assert!(glyph.height > 0 && !seen.contains_key(&(glyph.height, rows)));
    }

    #[test]
    fn capitals_are_eight_pixels_high_and_their_accents_stand_clear_above() {
        let font = font();
        for letter in ('A'..='Z').chain("ÆÐØŒÞ".chars()) {
            assert!(font.bitmap(letter).rows[..8].iter().all(|&row| row != 0));
        }
        for letter in "ÀÁÂÃÄÈÉÊËÌÍÎÏÑÒÓÔÕÖŠÙÚÛÜÝŸŽ".chars() {
            let GlyphBitmap { glyph, rows } = font.bitmap(letter);
            assert_eq!(usize::from(glyph.height), MAX_ROWS);
            assert!(rows[0] != 0 && rows[1..3].contains(&0), "{letter}");
            assert!(rows[3..10].iter().all(|&row| row != 0), "{letter}");
        }
    }

    #[test]
    fn no_two_glyphs_share_a_texel() {
        let font = font();
        let mut texels = std::collections::BTreeSet::new();
        for (letter, GlyphBitmap { glyph, .. }) in &font.bitmaps {
            let [left, top] = glyph.corner;
            for y in top..top + glyph.height {
                assert!(
                    (left..left + glyph.width).all(|x| texels.insert([x, y])),
                    "{letter}"
                );
            }
        }
    }

    #[test]
    fn a_block_of_the_wrong_height_or_a_font_too_large_for_its_texture_is_refused() {
        let parse = |blocks: String| {
            let font = Font::parse(&TextFile::from_text(&format!("version 1\n{blocks}")));
            font.map(drop).map_err(|diagnostic| diagnostic.to_string())
        };
        let block = |rows| format!("\n#\n{}", "#######\n".repeat(rows));
        assert_eq!(parse(block(10).repeat(160)), Ok(()));
        assert!(parse(block(11)).unwrap_err().starts_with("test:3: each"));
        assert!(
            parse(block(12).repeat(160))
                .unwrap_err()
                .ends_with("is full")
        );
    }
}
