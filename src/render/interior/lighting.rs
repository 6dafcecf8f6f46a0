//! The lights of one cell or of the sea, and the colour that a surface takes under them in each
//! palette.

use arrayvec::ArrayVec;
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::atlas::PaletteAtlas;
use super::furniture::on_deck;
use super::palette_mesh::{FULL_LIGHT, PaletteVertex};
use crate::base::assets::Colour;
use crate::base::assets::palette::PaletteKind;
use crate::base::maths::{FastMinMax, ramp};
use crate::gpu::frame::Program;
use crate::render::StereoCamera;
use crate::sim::heist::{Aabb2, LightRole, Prop, PropPlacement};
use crate::sim::sea::map::WaterDef;

/// The number of lamps in `poster.v.pica`.
pub const MAX_LAMPS: usize = 8;
/// As many as [`Program::PosterFewLamps`] reads.
const FEW_LAMPS: usize = 4;
/// How many uniforms `poster.v.pica` takes after the projection.
pub const UNIFORM_COUNT: usize = 23;
/// A lamp's light comes from no higher than this, or it would fall mostly on the ceiling.
const LAMP_HEIGHT_M: f32 = 1.75;

#[derive(Clone, Copy, Debug)]
pub struct Lamp {
    pub position: Vec3,
    pub power: f32,
    /// The distance at which its light falls to nothing.
    pub reach_m: f32,
    /// 0 for a bulb's warm light, and 1 for the sea's blue.
    pub coolness: f32,
}

/// The light of one pass.
#[derive(Clone, Debug, Default)]
pub struct Lighting {
    pub lamps: ArrayVec<Lamp, MAX_LAMPS>,
    pub ambient: f32,
    /// Its dot product with a normal is added to the ambient light.
    pub directional: Vec3,
    /// The coolness of the ambient light.
    pub coolness: f32,
    /// The share of all light that is lost in a metre.
    pub falloff_per_m: f32,
    /// How far up a tile each metre of distance moves the lookup.
    pub fog_per_m: f32,
}

impl Lighting {
    /// The ambient light indoors, with no lamps yet.
    pub fn indoors(kind: PaletteKind) -> Self {
        let (ambient, coolness, falloff_per_m) = match kind {
            PaletteKind::Night => (0.31, 1.0, 0.02),
            PaletteKind::Memory => (0.45, 0.1, 0.0),
            PaletteKind::Day | PaletteKind::Cutscene => (0.34, 0.15, 0.015),
        };
        Self {
            ambient,
            directional: Vec3::new(0.13, 0.14, 0.06) * ambient,
            coolness,
            falloff_per_m,
            ..Self::default()
        }
    }

    /// A lamp beyond [`MAX_LAMPS`] is ignored.
    pub fn add_lamp(&mut self, lamp: Lamp) {
        _ = self.lamps.try_push(lamp);
    }

    /// The brightness (x) and coolness (y) of the light on a vertex, as `poster.v.pica` computes
    /// them for a nearby eye. The vertex's normal must be a unit vector.
    pub fn light_at(&self, vertex: &PaletteVertex) -> Vec2 {
        let ambient = self.ambient + self.directional.dot(vertex.normal);
        let mut sum = Vec2::new(1.0, self.coolness) * ambient;
        for lamp in &self.lamps {
            let way = lamp.position - vertex.position;
            let nearness = 1.0 / (way.length_squared() + 0.5).sqrt();
            let facing = (way.dot(vertex.normal) * nearness + 0.45).at_least(0.0);
            let left = (1.0 - way.length_squared() / (lamp.reach_m * lamp.reach_m)).at_least(0.0);
            sum += Vec2::new(1.0, lamp.coolness) * (lamp.power * facing * left * nearness);
        }
        let glow = vertex.glow * FULL_LIGHT;
        let coolness = sum.y / sum.x.at_least(0.001) * (1.0 - glow);
        Vec2::new((sum.x * vertex.shade).at_least(glow), coolness).clamp(Vec2::ZERO, Vec2::ONE)
    }

    /// The uniforms that follow the projection. `second` is the other lighting of a cross-fade,
    /// with its share. A lamp that both have takes one slot.
    pub fn uniforms(
        &self,
        second: Option<(&Self, f32)>,
        camera: &StereoCamera,
        atlas: &PaletteAtlas,
    ) -> LightingUniforms {
        let mut all = [[0.0; 4]; UNIFORM_COUNT];
        let mut places = ArrayVec::<Vec3, MAX_LAMPS>::new();
        let lamps = self.lamps.iter().map(|lamp| (lamp, 4));
        let others = second
            .iter()
            .flat_map(|it| &it.0.lamps)
            .map(|lamp| (lamp, 6));
        for (lamp, power_row) in lamps.chain(others) {
            let known = places.iter().position(|&at| at == lamp.position);
            let Some(index) = known.or_else(|| {
                places
                    .try_push(lamp.position)
                    .ok()
                    .map(|()| places.len() - 1)
            }) else {
                continue;
            };
            let place =
                (lamp.position - camera.position).extend(1.0 / (lamp.reach_m * lamp.reach_m));
            let powers = (power_row..).zip([lamp.power, lamp.power * lamp.coolness]);
            for (row, term) in (0..).zip(place.to_array()).chain(powers) {
                all[2 * row + index / 4][index % 4] = term;
            }
        }
        let (other, share) = second.unwrap_or((self, 0.0));
        all[16..].copy_from_slice(&[
            self.directional.extend(self.ambient).into(),
            other.directional.extend(other.ambient).into(),
            [
                self.falloff_per_m,
                self.fog_per_m,
                other.falloff_per_m,
                other.fog_per_m,
            ],
            [1.0, self.coolness, 1.0, other.coolness],
            [0.0, 0.0, 1.0 - share, share],
            atlas.uniforms[0],
            atlas.uniforms[1],
        ]);
        let program = if places.len() > FEW_LAMPS {
            Program::Poster
        } else {
            Program::PosterFewLamps
        };
        LightingUniforms { rows: all, program }
    }
}

/// A lighting's uniforms, and the cheaper of the two shaders that can draw with them.
pub struct LightingUniforms {
    pub rows: [[f32; 4]; UNIFORM_COUNT],
    pub program: Program,
}

impl Lamp {
    /// The light that a lamp or a shaft gives to the room or the passage that it stands in.
    pub fn from_prop(prop: &Prop, placed: &PropPlacement, space: Aabb2, kind: PaletteKind) -> Self {
        let at = placed.to_world.transform_point3(prop.bounds.centre());
        // Light comes from a little way into the room, or it would only graze what it is fixed to.
        let inner = space.grown(-0.45);
        let at = on_deck(at.xz().clamp(inner.min, inner.max)).with_y(at.y.at_most(LAMP_HEIGHT_M));
        match prop.role {
            Some(LightRole::Shaft) => Self::porthole(at),
            _ => Self::bulb(at, kind),
        }
    }

    /// A room's lamp, which is turned down by night. Night and memory give it the same reach.
    pub fn bulb(at: Vec3, kind: PaletteKind) -> Self {
        let (power, reach_m) = match kind {
            PaletteKind::Night => (0.5, 3.7),
            PaletteKind::Memory => (0.56, 3.7),
            _ => (0.58, 4.8),
        };
        Self {
            position: at,
            power,
            reach_m,
            coolness: 0.0,
        }
    }

    /// The light that the sea gives through a porthole.
    pub fn porthole(at: Vec3) -> Self {
        Self {
            position: at,
            power: 0.26,
            reach_m: 2.6,
            coolness: 1.0,
        }
    }
}

/// The unquantised colour of a surface indoors, by the light's brightness (x) and coolness (y).
///
/// The player compares each thing with how it was by day, so no light may change its hue. The
/// light's own colour shows on what is pale, and only dims and drains the rest.
pub fn indoor_colour(kind: PaletteKind, colour: Colour, light: Vec2) -> Colour {
    let grey = |it: Colour| Colour(Vec3::splat(it.0.dot(Vec3::new(0.3, 0.59, 0.11))));
    // The lamps' tint, the sea's tint and the colour of the deepest shade. Then how much the lamps
    // desaturate, and the sea a strong colour and a pale one: cream must lose its yellow before it
    // takes on blue, or it would turn green or mauve.
    let (warm, cool, shadow, [by_lamps, strong, pale]) = match kind {
        PaletteKind::Night => (0xfff2dc, 0x8494c0, 0x080c20, [0.0, 0.2, 0.8]),
        PaletteKind::Memory => (0xfff4e8, 0xf0eee8, 0x302420, [0.2, 0.25, 0.5]),
        PaletteKind::Day | PaletteKind::Cutscene => (0xfff2d8, 0xc8ecf8, 0x140e20, [0.0, 0.1, 0.1]),
    };
    let [red, green, blue] = colour.0.to_array();
    let strongest = red.at_least(green).at_least(blue).at_least(0.01);
    let saturation = 1.0 - red.at_most(green).at_most(blue) / strongest;
    let paleness = ramp(saturation, 0.5, 0.2).at_least(0.1);
    let cast = |tint: Colour| grey(tint).mix(tint, paleness * paleness).0;

    let by_sea = strong + (pale - strong) * paleness;
    let colour = colour.mix(grey(colour), by_lamps + (by_sea - by_lamps) * light.y);
    let tint = cast(Colour::hex(warm).mix(Colour::hex(cool), light.y));
    let level = light.x / FULL_LIGHT;
    let glare = (level - 1.0).at_least(0.0) * 0.25 * paleness * paleness;
    let lit = (colour.0 * level * (1.3 - 0.3 * level.at_most(1.0)) + glare) * tint;
    // Under a lamp a strong colour stops at its brightest. Clipping would bleach it, by day alone.
    let lit = lit / (1.0 + (lit.max_element() - 1.0).at_least(0.0) * (1.0 - paleness));
    Colour(lit + cast(Colour::hex(shadow)) * (1.0 - light.x))
}

/// The unquantised colour of a surface in the sea, by the light's brightness (x) and the distance
/// (y).
pub fn sea_colour(kind: PaletteKind, water: &WaterDef, colour: Colour, spot: Vec2) -> Colour {
    let fog = water.colours[1].mix(water.colours[2], 0.7);
    let lit = colour.0 * (spot.x / FULL_LIGHT) + fog.0 * 0.25 * (1.0 - spot.x);
    let clear = 1.0 - ramp(spot.y, 0.24, 0.9);
    let seen = fog.mix(Colour(lit), clear * (0.5 + 0.5 * clear));
    match kind {
        PaletteKind::Night => Colour(seen.0 * Vec3::new(0.36, 0.45, 0.6)),
        PaletteKind::Memory => seen.mix(Colour::hex(0xa8c4b4), 0.45),
        PaletteKind::Day | PaletteKind::Cutscene => seen,
    }
}
