//! What a map has for the keys that its file leaves out: for the most part, what the reef has.

use serde::Deserializer;

use super::{Ice, RocksDef, RoofDef, SPECIES, SeabedDef, Species, SurfaceDef, WaterDef};
use crate::base::assets::{BoundedF32, BoundedUsize, Colour, at_most};
use crate::sim::sea::marker_colours::kept_apart;

/// The default of a key that holds a number: `#[serde(default = "number::<20, _, _>")]`.
pub fn number<const VALUE: i32, const LOW: i32, const HIGH: i32>() -> BoundedF32<LOW, HIGH> {
    const { assert!(LOW <= VALUE && VALUE <= HIGH) };
    BoundedF32(VALUE as f32)
}

/// The default of a key that holds a whole number.
pub fn count<const VALUE: usize, const LOW: usize, const HIGH: usize>() -> BoundedUsize<LOW, HIGH> {
    const { assert!(LOW <= VALUE && VALUE <= HIGH) };
    BoundedUsize(VALUE)
}

pub fn unscaled() -> [BoundedF32<0, 8>; 2] {
    [BoundedF32(1.0); 2]
}

pub fn haze() -> Colour {
    Colour::hex(0xc8f0e0)
}

pub fn lamplight() -> Colour {
    Colour::hex(0xffd080)
}

impl Default for RoofDef {
    fn default() -> Self {
        Self {
            depth_m: BoundedF32(10.0),
            relief_m: BoundedF32(3.0),
            colours: [0x786878, 0xd0b898].map(Colour::hex),
            light: Colour::hex(0xd0fff0),
            air_lasts_s: BoundedF32(120.0),
            pockets: Vec::new(),
            pillars: Vec::new(),
            curtains: Vec::new(),
        }
    }
}

impl Default for WaterDef {
    fn default() -> Self {
        Self {
            colours: [0x8ee8e0, 0x2cb0c8, 0x1280b0, 0x0a5088, 0x052858].map(Colour::hex),
            visibility_m: BoundedF32(84.0),
            sun: Colour::hex(0xd0bc90),
            sky: Colour::hex(0xa0a8b0),
            at_depth: Colour::hex(0xb4dcec),
            caustics: true,
            dark: None,
        }
    }
}

impl Default for SurfaceDef {
    fn default() -> Self {
        Self {
            height_m: BoundedF32(1.0),
            trough: Colour::hex(0x1f8fb4),
            peak: Colour::hex(0xa8f4ec),
        }
    }
}

impl Default for SeabedDef {
    fn default() -> Self {
        Self {
            depth_m: BoundedF32(25.0),
            relief_m: BoundedF32(9.0),
            hills: BoundedUsize(5),
            trough: Colour::hex(0x98a484),
            peak: Colour::hex(0xffe8b0),
            strata: None,
        }
    }
}

impl Default for RocksDef {
    fn default() -> Self {
        Self {
            heaps: BoundedUsize(0),
            radius_m: [BoundedF32(1.8), BoundedF32(5.5)],
            colour: Colour::hex(0xa8949c),
            crust: [0xf07898, 0x90c860].map(Colour::hex),
        }
    }
}

impl Default for Ice {
    fn default() -> Self {
        Self {
            thin: Colour::hex(0xd0f8ff),
            thick: Colour::hex(0x58c8f8),
            floes: Vec::new(),
            bergs: Vec::new(),
        }
    }
}

impl Default for Species {
    fn default() -> Self {
        let [first, ..] = fish();
        first
    }
}

pub fn fish() -> [Species; SPECIES] {
    let looks = [
        (0.26, 0x5088a8, 0xd8f0f8),
        (0.5, 0xe8a010, 0xfff060),
        (0.34, 0x1838a8, 0x68b8ff),
        (0.38, 0xd03838, 0xffa070),
    ];
    looks.map(|(height, back, flank)| Species {
        height: BoundedF32(height),
        back: Colour::hex(back),
        flank: Colour::hex(flank),
    })
}

/// Reads as many species as a file has, in place of the first of [`fish`].
pub fn some_fish<'de, D: Deserializer<'de>>(source: D) -> Result<[Species; SPECIES], D::Error> {
    let mut written = at_most::<_, Species, SPECIES>(source)?.into_iter();
    Ok(fish().map(|default| written.next().map_or(default, kept_apart)))
}
