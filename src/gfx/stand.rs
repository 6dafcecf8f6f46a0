//! The shipyard's top screen: a boat on a turning cradle, in a lamplit dock.

use std::f32::consts::TAU;
use std::ops::Range;

use glam::{Affine3A, Vec2, Vec3};

use super::frame::{BufferId, Filter, Format, Material, Sampled, Wrap};
use super::underwater::{Light, Pose, Vessel};
use super::{Canvas, Corner, Eyes, Image, Lens, Quads, Skin, Stock, World, materials};
use crate::content::model::{Model, point};
use crate::content::{Colour, Mistake, Storage, Within, load};
use crate::maths::{Limit, cycle, direction, rotation, smooth_ramp, unit};
use crate::sea::map::Water;

/// From the eye to the boat's middle, so that a bow which swings past stays behind the screen.
const EYE_M: f32 = 18.4;
const LOOK_DOWN_RAD: f32 = 0.2;
/// The boat's axis is at 0. Looking a little under it lifts it clear of the text.
const GAZE_HEIGHT_M: f32 = -0.2;
/// A boat of 10 m is shown this long. Others differ by the root, so small ones still fill the view.
const SHOWN_M: f32 = 17.4;
/// Over the viewer's left shoulder.
const LAMPWARD: Vec3 = Vec3::new(-0.36, 0.72, 0.593);
/// Just over the turntable's deck and rails.
const SHADOW_HEIGHT_M: f32 = -4.4;
const HALO_M: f32 = 2.6;
const BLOT_TEXELS: usize = 16;
const VISIBILITY_M: f32 = 120.0;
const GLOOM: Colour = Colour::hex(0x07_141e);
const LAMPLIGHT: Colour = Colour::hex(0xff_a848);

/// The dock, and its light.
#[derive(Clone, Debug)]
pub struct Stand {
    light: Light,
    ripples: Light,
    /// A soft spot, for halos and the shadow.
    blot: Sampled,
    lamps: Vec<Vec3>,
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
            sun: Colour::hex(0xa8_9878),
            sky: Colour::hex(0x90_9cac),
            at_depth: Colour::WHITE,
        };
        let light = Light::in_air(air, LAMPWARD, stock);
        let blot = Image::grey(BLOT_TEXELS, BLOT_TEXELS, |spot| {
            smooth_ramp(spot.distance(Vec2::splat(0.5)), 0.47, 0.0)
        });
        let dock: Model = load(storage, "models", "dock")?;
        let lamps = dock.parts.iter().take(1).flat_map(|lamp| &lamp.at);
        let mut piece =
            |name| load(storage, "models", name).map(|it| Vessel::new(&it, None, stock));
        Ok(Self {
            turntable: piece("turntable")?,
            cradle: piece("cradle")?,
            dock: Vessel::new(&dock, None, stock),
            lamps: lamps.map(point).collect(),
            blot: stock.texture(blot.texture(Format::Luminance8, Filter::Linear, Wrap::Clamp)),
            ripples: light.rippled(stock),
            light,
        })
    }

    /// Adds all the steps of the top screen. At a `turn_rad` of 0 the bow points away.
    #[expect(clippy::too_many_arguments, reason = "it draws a whole screen")]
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
        let scale = SHOWN_M / (10.0 * length_m.at_least(1.0)).sqrt();
        let shown = turned * Affine3A::from_scale(Vec3::splat(scale));
        let under = shown * Affine3A::from_translation(Vec3::NEG_Y * boat.belly_m());
        let wag = |period_ticks| unit(cycle(tick, period_ticks) * TAU).y * 0.3;
        let on_show = Pose {
            joints_rad: [cycle(tick, 100) * TAU, wag(310), wag(430)],
            ..Pose::still(shown)
        };
        let solid = canvas.layer(|canvas| {
            for (piece, light, pose) in [
                (boat, &self.light, on_show),
                (&self.cradle, &self.light, Pose::still(under)),
                (&self.turntable, &self.light, Pose::still(turned)),
                (&self.dock, &self.ripples, Pose::still(Affine3A::IDENTITY)),
            ] {
                piece.draw(canvas, lens, light, tick, &pose);
            }
        });
        let translucent = canvas.layer(|canvas| {
            let quads = &mut Quads::new(canvas, quad_indices);
            let spans = [Vec3::X * 3.4, Vec3::Z * 5.6].map(|span| turned.transform_vector3(span));
            let shadow = Vec3::Y * SHADOW_HEIGHT_M - eye;
            self.blot(
                quads,
                &materials::CLOUD,
                shadow,
                spans,
                GLOOM.with_alpha(0.85),
            );
            for &lamp in &self.lamps {
                let spans = [lens.right * HALO_M, lens.up * HALO_M];
                self.blot(
                    quads,
                    &materials::GLOW,
                    lamp - eye,
                    spans,
                    LAMPLIGHT.with_alpha(0.5),
                );
            }
        });
        let [clear @ .., _] = GLOOM.opaque();
        let world = World {
            clear,
            light: &self.light.uniforms(lens, tick),
            solid,
            translucent,
        };
        Eyes {
            lens,
            depth_of_field: true,
            quad_indices,
        }
        .show(canvas, &world, hud);
    }

    fn blot(
        &self,
        quads: &mut Quads,
        material: &'static Material,
        centre: Vec3,
        [across, along]: [Vec3; 2],
        colour: [u8; 4],
    ) {
        let skin = Skin::new(material, self.blot, Vec2::splat(BLOT_TEXELS as f32));
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| {
            let texel = skin.texel(0, Vec2::new(x, y));
            Corner::new(centre + across * x + along * y, texel, colour)
        });
        quads.add(&skin, corners);
    }
}
