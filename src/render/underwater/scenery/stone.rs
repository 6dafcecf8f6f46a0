//! Paints a map's texture of stone and sand.
//!
//! Its colour is a cliff's face, with y up: beds of several thicknesses, which joints break into slabs.
//! Some slabs stand out as ledges, lit on top and dark beneath. Its alpha is the grain of the sand. In
//! both, a half leaves a vertex's colour as it is.

use glam::Vec3;

use crate::base::assets::Colour;
use crate::base::maths::{FastMinMax, Noise, Rng, hash_cell, rough_sine};
use crate::render::Image;
use crate::sim::sea::Map;

/// `scenery.v.pica` spreads these over 15 m across, and 10 m up.
const TEXELS: usize = 128;
/// The beds' thicknesses in texels, from the bottom up.
const BEDS: [usize; 8] = [31, 6, 9, 4, 42, 7, 21, 8];
const _: () = {
    let (mut bed, mut texels) = (0, 0);
    while bed < BEDS.len() {
        texels += BEDS[bed];
        bed += 1;
    }
    assert!(texels == TEXELS);
};

/// One column of a bed.
#[derive(Clone, Copy, Default)]
struct Column {
    /// Its brightness, with any joint, and how much that gains for each texel up.
    level: f32,
    tilt: f32,
    /// How far its slab stands out, from 0 to 1.
    ledge: f32,
}

struct Bed {
    bottom: f32,
    thickness: f32,
    hue: Vec3,
    /// How far its joints lean, for each texel up.
    lean: f32,
    columns: [Column; TEXELS],
}

impl Bed {
    /// Its colour at a column, which may be past the last, and some texels above its bottom.
    #[inline(always)]
    fn colour(&self, along: f32, up: f32) -> Vec3 {
        let along = along + self.lean * up;
        let [left, right] = [0, 1].map(|next| self.columns[(along as usize + next) % TEXELS]);
        let level = left.level + (right.level - left.level) * (along - along as usize as f32);
        let lip = (1.0 - (self.thickness - up) * 0.3).at_least(0.0);
        let shadow = (1.0 - up * 0.2).at_least(0.0);
        self.hue * (level + left.tilt * up + left.ledge * (0.5 * lip - 0.6 * shadow))
    }
}

/// The mean colour of a map's cliffs.
pub fn cliff_colour(map: &Map) -> Colour {
    (map.seabed.strata).map_or(map.rocks.colour, |[dark, light]| dark.mix(light, 0.5))
}

pub fn image(map: &Map) -> Image {
    let beds = beds(map);
    let rows = beds.iter().zip(BEDS);
    let rows: Vec<&Bed> = (rows.flat_map(|(bed, rows)| std::iter::repeat_n(bed, rows))).collect();
    let [warp, broad, fine] = [(1, 3), (2, 8), (3, 27)].map(|(seed, frequency)| {
        let octaves = 1;
        Noise {
            seed,
            frequency,
            octaves,
        }
        .texels(TEXELS)
    });
    Image::from_fn(TEXELS, TEXELS, |x, y| {
        let texel = y * TEXELS + x;
        let (warp, broad, fine) = (warp[texel], broad[texel], fine[texel]);
        let speck = (hash_cell(4, x as i32, y as i32) >> 24) as f32 / 255.0 - 0.5;

        let height = (y + TEXELS) as f32 + 6.0 * warp + 2.2 * broad + 0.7 * fine;
        let along = (x + TEXELS) as f32 + 5.0 * broad + 2.0 * fine;
        let face = |row: usize| {
            let bed = rows[row % TEXELS];
            bed.colour(along, height - (row - row % TEXELS) as f32 - bed.bottom)
        };
        // Blended where two beds meet, or their border would be a staircase.
        let (below, above) = ((height - 0.5) as usize, (height + 0.5) as usize);
        let mut stone = face(above);
        if !std::ptr::eq(rows[below % TEXELS], rows[above % TEXELS]) {
            stone = face(below).lerp(stone, height + 0.5 - above as f32);
        }
        // Cracks wander across the beds, along some of the lines where the noise is level.
        let crack = (1.0 - 11.0 * (broad + 0.2 * fine - 0.1).abs()).at_least(0.0);
        stone *= 1.0 + 0.2 * fine + 0.16 * speck - crack * (1.4 * warp).clamp(0.0, 0.4);

        let ripples = rough_sine((y * 11 + x * 2) as f32 / TEXELS as f32 + warp * 1.5);
        let sand = 0.45 + 0.03 * ripples + 0.06 * broad + 0.04 * fine + 0.03 * speck;
        Colour(stone).with_alpha(sand)
    })
}

fn beds(map: &Map) -> Vec<Bed> {
    let mut rng = Rng::new(map.seed.into(), "stone");
    let mean = cliff_colour(map);
    let [dark, light] = (map.seabed.strata).unwrap_or([mean.scaled(0.88), mean.scaled(1.12)]);
    let mut bottom = 0.0;
    let bed = |(index, rows): (usize, usize)| {
        let thickness = rows as f32;
        let tone = rng.between(0.0, 0.45) + 0.55 * (index % 2) as f32;
        // Wrecks and boulders share the texture, so no bed is far from neutral.
        let hue =
            ((dark.mix(light, tone).0 + 0.01) / (mean.0 + 0.01)).map(|it| it.clamp(0.75, 1.25));
        bottom += thickness;
        Bed {
            bottom: bottom - thickness,
            thickness,
            hue: hue * 0.5,
            lean: rng.between(0.12, 0.4) * [1.0, -1.0][index / 2 % 2],
            columns: slabs(thickness, &mut rng),
        }
    };
    BEDS.into_iter().enumerate().map(bed).collect()
}

/// Breaks a bed into slabs, each a facet with its own slope. Only thick beds have open joints.
fn slabs(thickness: f32, rng: &mut Rng) -> [Column; TEXELS] {
    let mut columns = [Column::default(); TEXELS];
    let is_thick = thickness > 10.0;
    let mut rest = &mut columns[..];
    while !rest.is_empty() {
        let width = (if is_thick { 6 } else { 30 } + rng.below(34)).min(rest.len());
        let (slab, after) = rest.split_at_mut(width);
        let level = rng.between(0.92, 1.16);
        let [across, tilt] = [(); 2].map(|()| rng.between(-0.3, 0.3));
        let ledge = rng.between(0.0, if is_thick { 1.0 } else { 0.45 });
        let joint = if is_thick {
            rng.between(-0.2, 0.5).at_least(0.0)
        } else {
            0.0
        };
        for (x, column) in slab.iter_mut().enumerate() {
            let edge = [-joint, -0.5 * joint, 0.3 * joint].get(x).copied();
            *column = Column {
                level: level + across * (x as f32 / width as f32 - 0.5) - tilt / 2.0
                    + edge.unwrap_or(0.0),
                tilt: tilt / thickness,
                ledge,
            };
        }
        rest = after;
    }
    columns.rotate_left(rng.below(TEXELS));
    columns
}
