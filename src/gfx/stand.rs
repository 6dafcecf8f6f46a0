//! The shipyard's top screen: a boat on a turning cradle, in a lamplit dock.

use std::f32::consts::TAU;
use std::ops::Range;

use glam::{Affine3A, Vec3};

use super::frame::BufferId;
use super::underwater::{Light, Pose, Vessel};
use super::{Canvas, Eyes, Lens, Stock, World};
use crate::content::{Colour, Mistake, Storage, Within, load};
use crate::maths::{cycle, direction, rotation, unit};
use crate::sea::map::Water;

/// From the eye to the boat's middle, so that a bow which swings past stays behind the screen.
const EYE_M: f32 = 17.5;
const LOOK_DOWN_RAD: f32 = 0.2;
/// The boat's axis is at 0. Looking a little under it lifts it clear of the text.
const GAZE_HEIGHT_M: f32 = -0.2;
/// A boat of 10 m is shown this long. Others differ by the root, so small ones still fill the view.
const SHOWN_M: f32 = 15.4;
const VISIBILITY_M: f32 = 84.0;
const GLOOM: Colour = Colour::hex(0x07_141e);

/// The dock, and its light.
#[derive(Clone, Debug)]
pub struct Stand {
    light: Light,
    dock: Vessel,
    turntable: Vessel,
    cradle: Vessel,
}

impl Stand {
    /// Makes the dock.
    pub fn new(storage: &dyn Storage, stock: &mut Stock) -> Result<Self, Mistake> {
        let air = Water {
            colours: [GLOOM; 5],
            visibility_m: Within(VISIBILITY_M),
            sun: Colour::hex(0xc8_b490),
            sky: Colour::hex(0xa0_acb8),
            at_depth: Colour::WHITE,
        };
        let mut light = Light::new(&air, stock);
        // One picture of the caustics, drifting, is ripple enough for a dock.
        light.grow(stock);
        let mut piece =
            |name| load(storage, "models", name).map(|it| Vessel::new(&it, None, stock));
        Ok(Self {
            light,
            dock: piece("dock")?,
            turntable: piece("turntable")?,
            cradle: piece("cradle")?,
        })
    }

    /// Adds all the steps of the top screen. At a `turn_rad` of 0 the bow points away.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        quad_indices: BufferId,
        boat: &Vessel,
        length_m: f32,
        turn_rad: f32,
        tick: u32,
        slider: f32,
        hud: Range<usize>,
    ) {
        let forward = direction(0.0, -LOOK_DOWN_RAD);
        let eye = Vec3::Y * GAZE_HEIGHT_M - forward * EYE_M;
        let lens = &Lens::new(eye, forward, Vec3::X, VISIBILITY_M, slider);
        let turned = Affine3A::from_quat(rotation(Vec3::Y, turn_rad));
        let scale = SHOWN_M / (10.0 * length_m.max(1.0)).sqrt();
        let shown = turned * Affine3A::from_scale(Vec3::splat(scale));
        let under = shown * Affine3A::from_translation(Vec3::NEG_Y * boat.belly_m());
        let wag = |period_ticks| unit(cycle(tick, period_ticks) * TAU).y * 0.3;
        let on_show = Pose {
            joints_rad: [cycle(tick, 100) * TAU, wag(310), wag(430)],
            ..Pose::still(shown)
        };
        let solid = canvas.layer(|canvas| {
            for (piece, pose) in [
                (boat, on_show),
                (&self.cradle, Pose::still(under)),
                (&self.turntable, Pose::still(turned)),
                (&self.dock, Pose::still(Affine3A::IDENTITY)),
            ] {
                piece.draw(canvas, lens, &self.light, 0, &pose);
            }
        });
        let [clear @ .., _] = GLOOM.opaque();
        let world = World {
            clear,
            light: &self.light.uniforms(lens, tick),
            solid,
            translucent: 0..0,
        };
        Eyes {
            lens,
            depth_of_field: true,
            quad_indices,
        }
        .show(canvas, &world, hud);
    }
}
