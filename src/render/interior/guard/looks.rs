//! The guards as individuals: each one's build, colouring, nose, whiskers and hat.

use glam::Vec3;

use crate::base::assets::Colour;

/// Each figure is a multiple of the middling man's.
#[derive(Clone, Copy, Debug)]
pub struct Build {
    pub height: f32,
    pub width: f32,
    pub belly: f32,
    pub head: Vec3,
}

impl Build {
    /// From his spine to a shoulder's joint.
    pub fn shoulder_m(&self) -> f32 {
        0.225 * self.width
    }
}

const fn build(height: f32, width: f32, belly: f32, [across, up]: [f32; 2]) -> Build {
    Build {
        height,
        width,
        belly,
        head: Vec3::new(across, up, 1.0),
    }
}

const STOUT: Build = build(0.97, 1.12, 1.45, [1.12, 0.96]);
const LANKY: Build = build(1.05, 0.85, 0.85, [0.86, 1.12]);
const BURLY: Build = build(1.03, 1.3, 1.0, [1.04, 1.0]);
const SHORT: Build = build(0.9, 0.95, 1.15, [1.04, 1.0]);

#[derive(Clone, Copy, Debug)]
pub enum Whiskers {
    Shaven,
    Walrus,
    Handlebar,
    Beard,
    Chops,
}

#[derive(Clone, Copy, Debug)]
pub enum Hat {
    Peaked,
    Sailor,
    Woolly,
    Helmet,
}

#[derive(Clone, Copy, Debug)]
pub enum Nose {
    Bulb,
    Beak,
    Snub,
}

#[derive(Clone, Copy, Debug)]
pub struct Looks {
    pub build: Build,
    pub skin: Colour,
    pub hair: Colour,
    pub nose: Nose,
    pub whiskers: Whiskers,
    pub hat: Hat,
}

const PINK: u32 = 0xe8a070;
const TAN: u32 = 0xc08450;
const BROWN: u32 = 0x986038;
const BLACK: u32 = 0x38282c;
const GINGER: u32 = 0xb04420;
const GREY: u32 = 0xd8d8d0;
const CHESTNUT: u32 = 0x70442a;

/// Those who serve together are neighbours here, and any four in a row have different hats.
pub const LOOKS: [Looks; 8] = {
    use Hat::*;
    use Nose::*;
    use Whiskers::*;
    const fn looks(
        build: Build,
        [skin, hair]: [u32; 2],
        nose: Nose,
        whiskers: Whiskers,
        hat: Hat,
    ) -> Looks {
        Looks {
            build,
            skin: Colour::hex(skin),
            hair: Colour::hex(hair),
            nose,
            whiskers,
            hat,
        }
    }
    [
        looks(STOUT, [PINK, GREY], Bulb, Walrus, Peaked),
        looks(LANKY, [PINK, GINGER], Beak, Shaven, Sailor),
        looks(BURLY, [BROWN, BLACK], Snub, Beard, Woolly),
        looks(SHORT, [TAN, BLACK], Bulb, Handlebar, Helmet),
        looks(BURLY, [PINK, CHESTNUT], Snub, Chops, Peaked),
        looks(STOUT, [BROWN, BLACK], Bulb, Shaven, Sailor),
        looks(SHORT, [PINK, GINGER], Bulb, Beard, Woolly),
        looks(LANKY, [TAN, GREY], Beak, Handlebar, Helmet),
    ]
};
