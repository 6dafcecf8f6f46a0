//! Draws the world above the surface, as the periscope sees it.
//!
//! The solid layer is [`Topside::draw`] and then the ships, in [`Topside::light`]. The translucent
//! layer is the marks of play, and last [`Topside::draw_weather`].

mod coast;
mod fan;
mod marks;
mod pack_ice;
mod rollers;
mod sky;
mod skyline;
mod squall;
mod stamps;

use glam::{Vec2, Vec3};

use super::underwater::Light;
use super::{Canvas, Lens, Quads, Stock};
use crate::content::{Colour, Mistake, Storage, Within};
use crate::sea::weather::Conditions;
use crate::sea::{Place, Weather};
use coast::Coast;
use fan::Fan;
use rollers::Rollers;
use sky::Sky;
use skyline::Skyline;
use stamps::Stamps;

/// Where the haze hides a ship wholly.
const VISIBILITY_M: f32 = 480.0;
/// Where the sky is drawn, and the sea meets it.
const HORIZON_M: f32 = 900.0;

/// The sky, the sea and what stands in it, in one weather.
#[derive(Clone, Debug)]
pub struct Topside {
    conditions: Conditions,
    light: Light,
    fan: Fan,
    sky: Sky,
    coast: Coast,
    skyline: Skyline,
    rollers: Rollers,
    stamps: Stamps,
}

impl Topside {
    /// Makes its textures and meshes.
    pub fn new(
        storage: &dyn Storage,
        place: &Place,
        weather: Weather,
        stock: &mut Stock,
    ) -> Result<Self, Mistake> {
        let conditions = weather.conditions(storage)?;
        let mut air = place.map.water.clone();
        air.colours.fill(conditions.sky[0]);
        air.visibility_m = Within(VISIBILITY_M);
        (air.sun, air.sky, air.at_depth) = (conditions.direct, conditions.ambient, Colour::WHITE);
        Ok(Self {
            light: Light::in_air(air, conditions.orb.way(), stock),
            fan: Fan::new(stock),
            sky: Sky::new(&conditions, place.map.seed, stock),
            coast: Coast::new(&place.map, &conditions, stock),
            skyline: Skyline::new(place, stock),
            rollers: Rollers::new(&conditions, stock),
            stamps: Stamps::new(stock),
            conditions,
        })
    }

    /// The light and haze that ships are drawn in.
    pub fn light(&self) -> &Light {
        &self.light
    }

    /// How far the lens must reach.
    pub fn far_m(&self) -> f32 {
        HORIZON_M * 1.1
    }

    /// The colour behind everything.
    pub fn clear(&self) -> [u8; 3] {
        let [clear @ .., _] = self.conditions.sky[0].opaque();
        clear
    }

    /// Draws all that is fixed, for an eye above the water that looks within 20 degrees of level.
    pub fn draw(&self, canvas: &mut Canvas, lens: &Lens, place: &Place, tick: u32) {
        self.stamps.refill();
        let spokes = self.fan.spokes(lens);
        self.sky
            .draw(canvas, lens, &spokes, &self.stamps, &self.conditions, tick);
        self.coast.draw(canvas);
        self.rollers.draw(
            canvas,
            lens,
            &spokes,
            &place.surface,
            &self.conditions,
            tick,
        );
        self.skyline.draw(canvas, lens, &self.light, tick);
    }

    /// Draws the rain and the lightning, if there are any.
    pub fn draw_weather(&self, quads: &mut Quads, lens: &Lens, tick: u32) {
        if self.conditions.lightning {
            squall::lightning(quads, lens, &self.stamps, tick);
        }
        squall::rain(quads, lens, &self.stamps, *self.conditions.rain, tick);
    }
}

/// A compass direction and a height, as a point.
fn raised(level: Vec2, height: f32) -> Vec3 {
    Vec3::new(level.x, height, level.y)
}
