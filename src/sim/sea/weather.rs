//! The weather and the time of day, as in `romfs/weather.toml`.

use glam::Vec3;
use serde::Deserialize;

use super::World;
use crate::base::assets::{
    BoundedF32, BoundedUsize, Colour, Diagnostic, FormatVersion, Storage, parse_toml,
    read_romfs_text,
};
use crate::base::maths::{FastMinMax, direction, ramp};

/// What it is like above the surface.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Weather {
    /// Fair, and the map as its file has it.
    #[default]
    Day,
    /// A low, red sun.
    Dusk,
    /// High seas, rain and lightning.
    Storm,
    /// Moon and stars.
    Night,
}

/// `romfs/weather.toml`: the conditions of every weather.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WeatherTable {
    #[serde(rename = "version")]
    _version: Option<FormatVersion>,
    day: Conditions,
    dusk: Conditions,
    storm: Conditions,
    night: Conditions,
}

/// How one weather looks, and what it does to the waves.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Conditions {
    /// The least height of the waves, from level to peak. A rougher map keeps its own.
    #[serde(default)]
    pub waves_m: BoundedF32<0, 3>,
    /// What the colours of the water are multiplied by, seen from under it.
    #[serde(default = "untinted")]
    pub murk_tint: Colour,
    /// What the light down there is multiplied by.
    #[serde(default = "untinted")]
    pub light_tint: Colour,
    /// From the horizon, which is also the haze, to overhead.
    pub sky: [Colour; 4],
    /// Direct light on ships.
    pub direct: Colour,
    /// Light on them from all round.
    pub ambient: Colour,
    /// The sun or the moon.
    pub orb: SkyBody,
    pub clouds: Clouds,
    /// The sea from above.
    pub sea: Seascape,
    /// How many stars there are.
    #[serde(default)]
    pub stars: BoundedUsize<0, 600>,
    /// How many streaks of rain are in view.
    #[serde(default)]
    pub rain: BoundedUsize<0, 300>,
    /// Whether there is lightning.
    #[serde(default)]
    pub lightning: bool,
}

fn untinted() -> Colour {
    Colour::WHITE
}

/// The sun or the moon.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SkyBody {
    bearing_deg: BoundedF32<0, 360>,
    height_deg: BoundedF32<0, 80>,
    /// Its radius. At 0 it is hidden.
    pub radius_deg: BoundedF32<0, 8>,
    /// The colour of the disc.
    pub colour: Colour,
    /// What it adds to the sky round it, and to the sea under it.
    pub halo: Colour,
    /// Whether its face is mottled.
    #[serde(default)]
    pub moon: bool,
}

/// The clouds.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Clouds {
    /// How much of the sky they hide.
    pub cover: BoundedF32<0, 1>,
    /// Where they are thin.
    pub edge: Colour,
    /// Where they are thick.
    pub heart: Colour,
}

/// The sea from above.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Seascape {
    /// A slope that faces the eye.
    pub deep: Colour,
    /// A crest, with light coming through it.
    pub crest: Colour,
    /// Water at a glancing angle, which mirrors the sky.
    pub sheen: Colour,
    /// Foam and glitter.
    pub white: Colour,
    /// How readily crests break.
    #[serde(default)]
    pub foam: BoundedF32<0, 1>,
    /// How bright the path under the sun or moon is.
    #[serde(default)]
    pub glitter: BoundedF32<0, 1>,
}

impl SkyBody {
    /// The unit vector towards it.
    pub fn direction(&self) -> Vec3 {
        direction(self.bearing_deg.to_radians(), self.height_deg.to_radians())
    }
}

impl Weather {
    /// Reads its description.
    pub fn conditions(self, storage: &dyn Storage) -> Result<Conditions, Diagnostic> {
        let table: WeatherTable = parse_toml(&read_romfs_text(storage, "weather.toml")?)?;
        Ok(match self {
            Self::Day => table.day,
            Self::Dusk => table.dusk,
            Self::Storm => table.storm,
            Self::Night => table.night,
        })
    }

    /// Raises a world's waves and dims its water. Call it once, before any mesh is made from the
    /// world.
    pub fn apply_to(self, world: &mut World, storage: &dyn Storage) -> Result<(), Diagnostic> {
        let conditions = self.conditions(storage)?;
        let water = &mut world.map.water;
        let swell = &mut world.map.surface;
        swell.height_m = BoundedF32(swell.height_m.at_least(*conditions.waves_m));
        world.surface.height_m = *swell.height_m;
        // In the dark the eye loses colour, or a warm sea by night would be mud and not blue.
        let drained = 0.85 * ramp(conditions.murk_tint.0.y, 0.65, 0.45);
        for colour in (water.colours.iter_mut()).chain([&mut swell.trough, &mut swell.peak]) {
            let grey = Colour(Vec3::splat(colour.0.dot(Vec3::new(0.3, 0.59, 0.11))));
            *colour = Colour(colour.mix(grey, drained).0 * conditions.murk_tint.0);
        }
        // The haze is partly alive, and glows: a player must find it even by night.
        if let Some(halocline) = &mut world.map.halocline {
            halocline.colour.0 *= conditions.murk_tint.mix(Colour::WHITE, 0.5).0;
        }
        for colour in [&mut water.sun, &mut water.sky] {
            colour.0 *= conditions.light_tint.0;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::assets::RepoStorage;

    fn reef_in(weather: Weather) -> World {
        let mut world = World::reef();
        weather.apply_to(&mut world, &RepoStorage).unwrap();
        world
    }

    #[test]
    fn day_leaves_a_map_alone_a_storm_raises_its_waves_and_night_is_darkest() {
        let [day, dusk, storm, night] =
            [Weather::Day, Weather::Dusk, Weather::Storm, Weather::Night].map(reef_in);
        assert_eq!(day.map.water.colours, World::reef().map.water.colours);
        let height = |world: &World| world.surface.height(10.0, 20.0, 30).abs();
        assert_eq!(height(&day), height(&World::reef()));
        assert!(height(&storm) > 1.5 * height(&day));
        let light = |world: &World| world.map.water.colours[1].0.element_sum();
        for dim in [&dusk, &storm] {
            assert!(light(&night) < light(dim) && light(dim) < light(&day));
        }
    }
}
