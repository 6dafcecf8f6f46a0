//! Draws the world above the surface, as the periscope sees it.
//!
//! The solid draws are [`AboveWater::draw`], the [`Wakes`], and then the ships, lit by
//! [`AboveWater::light`]. The translucent draws are bow waves, plumes and smoke, and last
//! [`AboveWater::draw_weather`].

mod billboards;
mod coast;
mod effects;
mod ocean;
mod pack_ice;
mod radial_grid;
mod sky;
mod skyline;
mod storm;
mod wakes;

use glam::{Vec2, Vec3};

use super::underwater::SeaLight;
use super::{FrameBuilder, GpuResources, QuadBatch, StereoCamera};
use crate::base::assets::{BoundedF32, Colour, Diagnostic, Storage};
use crate::sim::sea::weather::Conditions;
use crate::sim::sea::{Weather, World};
use billboards::Billboards;
use coast::Coast;
use ocean::OceanSurface;
use radial_grid::RadialGrid;
use sky::Sky;
use skyline::Skyline;
pub use wakes::Wakes;

/// The distance at which the haze hides a ship wholly.
const VISIBILITY_M: f32 = 480.0;
/// The distance at which the sky is drawn, and the sea meets it.
const HORIZON_M: f32 = 900.0;

/// The sky, the sea and what stands in it, in one weather.
#[derive(Clone, Debug)]
pub struct AboveWater {
    conditions: Conditions,
    light: SeaLight,
    grid: RadialGrid,
    sky: Sky,
    coast: Coast,
    skyline: Skyline,
    ocean: OceanSurface,
    billboards: Billboards,
}

impl AboveWater {
    pub fn new(
        storage: &dyn Storage,
        world: &World,
        weather: Weather,
        resources: &mut GpuResources,
    ) -> Result<Self, Diagnostic> {
        let conditions = weather.conditions(storage)?;
        let mut air = world.map.water.clone();
        air.colours.fill(conditions.sky[0]);
        air.visibility_m = BoundedF32(VISIBILITY_M);
        air.sun = conditions.direct;
        air.sky = conditions.ambient;
        air.at_depth = Colour::WHITE;
        let light = SeaLight::in_air(air, conditions.orb.direction(), resources);
        Ok(Self {
            grid: RadialGrid::new(resources),
            sky: Sky::new(&conditions, world.map.seed, resources),
            coast: Coast::new(&world.map, &conditions, resources),
            skyline: Skyline::new(world, light.sunlight, resources),
            ocean: OceanSurface::new(&conditions, resources),
            billboards: Billboards::new(resources),
            light,
            conditions,
        })
    }

    /// The light and haze that ships are drawn in.
    pub fn light(&self) -> &SeaLight {
        &self.light
    }

    /// The far distance that the camera needs.
    pub fn far_m(&self) -> f32 {
        HORIZON_M * 1.1
    }

    pub fn clear_colour(&self) -> [u8; 3] {
        let [clear @ .., _] = self.conditions.sky[0].opaque();
        clear
    }

    /// Draws all that is fixed, for an eye above the water that looks within 20 degrees of level.
    pub fn draw(
        &self,
        builder: &mut FrameBuilder,
        camera: &StereoCamera,
        world: &World,
        tick: u32,
    ) {
        self.billboards.reset_fill_budget();
        let spokes = self.grid.spokes(camera);
        self.sky.draw(
            builder,
            camera,
            &spokes,
            &self.billboards,
            &self.conditions,
            tick,
        );
        self.coast.draw(builder);
        self.ocean.draw(
            builder,
            camera,
            &spokes,
            &world.surface,
            &self.conditions,
            tick,
        );
        self.skyline.draw(builder, camera, &self.light, tick);
    }

    /// What draws foam on the water, as it is seen in `light`: this one's, or that under water.
    pub fn wakes<'a>(
        &'a self,
        camera: &'a StereoCamera,
        light: &'a SeaLight,
        world: &'a World,
        tick: u32,
    ) -> Wakes<'a> {
        Wakes {
            foam: self.ocean.foam(),
            colour: self.spray_colour(),
            camera,
            light,
            surface: &world.surface,
            tick,
        }
    }

    /// Draws the rain and the lightning, if there are any.
    pub fn draw_weather(&self, quads: &mut QuadBatch, camera: &StereoCamera, tick: u32) {
        if self.conditions.lightning {
            storm::draw_lightning(quads, camera, &self.billboards, tick);
        }
        storm::draw_rain(quads, camera, &self.billboards, *self.conditions.rain, tick);
    }
}

/// The point with this x and z, at a height.
fn at_height(level: Vec2, height: f32) -> Vec3 {
    Vec3::new(level.x, height, level.y)
}
