//! Measures how far a colour has shifted, as an eye would judge it.

use glam::{Mat3, Vec3, Vec3Swizzles};

use crate::base::assets::palette::Rgb;

/// In Oklab. A colour under the first has no hue to speak of, and one over the second plainly has.
const FAINT_CHROMA: f32 = 0.03;
const PLAIN_CHROMA: f32 = 0.05;

/// The most that a hue may turn: an eighth of the wheel, as from orange to amber.
pub const MAX_SHIFT_DEG: u32 = 45;
/// The most that a saturation may gain: less than from cream to yellow.
pub const MAX_GAIN: f32 = 0.08;

/// Björn Ottosson's Oklab: lightness, and two axes of colour. It is not the space that the atlas
/// searches in.
pub fn oklab(rgb: Rgb) -> Vec3 {
    let linear = Vec3::from(rgb.map(|it| libm::powf(f32::from(it) / 255.0, 2.2)));
    let rows = |rows: [[f32; 3]; 3]| Mat3::from_cols_array_2d(&rows).transpose();
    let to_cones = rows([
        [0.4122, 0.5363, 0.0514],
        [0.2119, 0.6807, 0.1074],
        [0.0883, 0.2817, 0.63],
    ]);
    let to_lab = rows([
        [0.2105, 0.7936, -0.0041],
        [1.978, -2.4286, 0.4506],
        [0.0259, 0.7828, -0.8087],
    ]);
    to_lab * (to_cones * linear).map(libm::cbrtf)
}

/// The angle between two colours' hues, or 0 if either is too grey for that to show.
pub fn hue_shift_deg(by_day: Rgb, later: Rgb) -> f32 {
    let [one, other] = [by_day, later].map(|it| oklab(it).yz());
    if one.length() < PLAIN_CHROMA || other.length() < FAINT_CHROMA {
        return 0.0;
    }
    libm::atan2f(one.perp_dot(other), one.dot(other))
        .abs()
        .to_degrees()
}

/// How much more of a colour the later one is, for its lightness. Shade alone leaves that the same, and
/// from cream to yellow it is about 0.1.
pub fn saturation_gain(by_day: Rgb, later: Rgb) -> f32 {
    let [one, other] = [by_day, later].map(oklab);
    if other.yz().length() < PLAIN_CHROMA {
        return 0.0;
    }
    other.yz().length() / other.x - one.yz().length() / one.x
}

/// Whether a colour is the dull blue-grey that every white turns in the sea's light.
pub fn is_slate(rgb: Rgb) -> bool {
    let colour = oklab(rgb);
    colour.yz().length() < PLAIN_CHROMA && -colour.z > 2.0 * colour.y.abs()
}
