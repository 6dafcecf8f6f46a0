//! Colours, as files write them.

use glam::Vec3;
use serde::Deserialize;

use super::is_blank;
use crate::base::maths::to_u8;

/// Red, green and blue, from 0 to 1. A file writes it as `"rrggbb"`, with or without a `#`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Colour(pub Vec3);

impl Colour {
    /// As a tint, this leaves any colour unchanged.
    pub const WHITE: Self = Self(Vec3::ONE);

    /// The colour `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self(Vec3::new(
            red as f32 / 255.0,
            green as f32 / 255.0,
            blue as f32 / 255.0,
        ))
    }

    /// As RGBA bytes. Anything out of range is clamped.
    #[inline(always)]
    pub const fn with_alpha(self, alpha: f32) -> [u8; 4] {
        const fn byte(level: f32) -> u8 {
            to_u8(level * 255.0 + 0.5)
        }
        [byte(self.0.x), byte(self.0.y), byte(self.0.z), byte(alpha)]
    }

    /// As opaque RGBA bytes.
    pub const fn opaque(self) -> [u8; 4] {
        self.with_alpha(1.0)
    }

    /// Blends from `self` at 0 to `other` at 1.
    pub fn mix(self, other: Self, share: f32) -> Self {
        Self(self.0.lerp(other.0, share))
    }

    /// Darker below 1, brighter above.
    pub fn scaled(self, brightness: f32) -> Self {
        Self(self.0 * brightness)
    }
}

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.trim_matches(is_blank);
        let digits = digits.strip_prefix('#').unwrap_or(digits);
        let is_hex = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        let rgb = u32::from_str_radix(digits, 16).ok().filter(|_| is_hex);
        rgb.map(Self::hex)
            .ok_or_else(|| format!("`{text}` is not a colour such as \"20a0c0\""))
    }
}
