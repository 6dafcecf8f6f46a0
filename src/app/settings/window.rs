//! The values of the settings that a window or a page has, and a console keeps unused.

use std::ops::RangeInclusive;

use super::values::Values;

/// How the window shows the top screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WindowView {
    Mono,
    /// Both eyes, for red and cyan glasses.
    Anaglyph,
    /// The left eye beside the right.
    SideBySide,
}

impl WindowView {
    pub const ALL: [Self; 3] = [Self::Mono, Self::Anaglyph, Self::SideBySide];

    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }

    pub fn key(self) -> &'static str {
        match self {
            Self::Mono => "mono",
            Self::Anaglyph => "anaglyph",
            Self::SideBySide => "side-by-side",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WindowMode {
    Normal,
    Maximized,
    FullScreen,
}

impl WindowMode {
    pub const ALL: [Self; 3] = [Self::Normal, Self::Maximized, Self::FullScreen];

    pub fn key(self) -> &'static str {
        match self {
            Self::Normal => "normal",
            Self::Maximized => "maximized",
            Self::FullScreen => "full-screen",
        }
    }
}

/// A width and a height in logical pixels, or None to leave them to the game.
pub struct WindowSize;

impl WindowSize {
    const SIDES: RangeInclusive<u16> = 120..=16384;

    /// The nearest width or height that the setting can hold.
    pub fn nearest_side(side: u32) -> u16 {
        let side = side.try_into().unwrap_or(u16::MAX);
        side.clamp(*Self::SIDES.start(), *Self::SIDES.end())
    }
}

impl Values for WindowSize {
    type Value = Option<[u16; 2]>;

    fn parse(&self, word: &str) -> Option<Self::Value> {
        if word == "auto" {
            return Some(None);
        }
        let (width, height) = word.split_once(['x', '×'])?;
        let side = |text: &str| {
            text.trim()
                .parse()
                .ok()
                .filter(|it| Self::SIDES.contains(it))
        };
        Some(Some([side(width)?, side(height)?]))
    }

    fn expected(&self) -> String {
        let (least, most) = Self::SIDES.into_inner();
        format!("auto, or a width and a height from {least} to {most}, as 1280x720")
    }

    fn usage(&self) -> String {
        "auto|WIDTHxHEIGHT".into()
    }

    fn to_toml(&self, size: &Self::Value) -> Option<String> {
        Some(size.map_or("\"auto\"".into(), |[width, height]| {
            format!("\"{width}x{height}\"")
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_is_read_as_people_type_it() {
        for typed in ["1280x720", " 1280 X 720", "1280×720"] {
            assert_eq!(WindowSize.read("window_size", typed), Ok(Some([1280, 720])));
        }
        for typed in ["1280", "1280x", "0x720", "99999x720", "1280x720x3"] {
            assert!(WindowSize.read("window_size", typed).is_err(), "{typed}");
        }
    }
}
