//! The change from one scene to the next: the last picture is kept while the new scene loads, and
//! then eaten away in splotches.
//!
//! Each pixel is wholly there or wholly gone. The alpha test compares a mask of noise with the
//! vertices' alpha, which rises.

use glam::Vec2;

use super::eyes::target_to_clip;
use super::frame::Operation::Subtract;
use super::frame::Source::{Texture0, Texture1, Vertex};
use super::frame::{
    BufferId, Channel, Combine, Filter, Format, Material, Operand, Sampled, Stage, Step, Target,
    Wrap,
};
use super::{Canvas, Corner, Image, Quads, Skin, Stock, materials};
use crate::maths::Noise;

/// How long the old picture takes to go.
pub const DISSOLVE_TICKS: u32 = 36;
const MASK_TEXELS: usize = 64;
/// The mask repeats after this many pixels.
const MASK_PX: f32 = 280.0;
const NOISE: Noise = Noise {
    seed: 7,
    bumps: 5,
    octaves: 3,
};
const EYES: [Target; 2] = [Target::Left, Target::Right];

/// Texture 0, where the mask on unit 1 is above the vertices' alpha.
static DISSOLVING: Material = Material {
    stages: &[Stage::new(
        Combine::replace(Texture0.colour()),
        Combine::of_two(Subtract, Operand(Texture1, Channel::Blue), Vertex.alpha()),
    )],
    alpha_above: Some(0),
    ..materials::COPY
};

/// The transition.
#[derive(Debug)]
pub struct Splotch {
    mask: Sampled,
    /// How many eyes' screens hold a picture of a scene, from the last frame.
    eyes_shown: usize,
    /// Whether that picture is to be captured, and whether one has been.
    is_due: bool,
    is_held: bool,
    /// The ticks since the last scene finished loading.
    ticks: u32,
}

impl Splotch {
    /// Makes the mask.
    pub fn new(stock: &mut Stock) -> Self {
        // Never 0 or full, so that the first frame has all of the old picture and the last none.
        let noise = NOISE.texels(MASK_TEXELS);
        let level =
            |x: usize, y: usize| (0.5 + 0.75 * noise[y * MASK_TEXELS + x]).clamp(0.01, 0.99);
        let mask = Image::plotted_grey(MASK_TEXELS, MASK_TEXELS, level);
        Self {
            mask: stock.texture(mask.texture(Format::Luminance8, Filter::Linear, Wrap::Repeat)),
            eyes_shown: 0,
            is_due: false,
            is_held: false,
            ticks: 0,
        }
    }

    /// Lets a tick pass, in which a scene was loading or was played.
    pub fn tick(&mut self, is_loading: bool) {
        self.is_due |= is_loading && self.eyes_shown > 0;
        self.ticks = if is_loading {
            0
        } else {
            self.ticks.saturating_add(1)
        };
        if self.ticks >= DISSOLVE_TICKS {
            (self.is_due, self.is_held) = (false, false);
        }
    }

    /// Starts a frame: takes the picture that is on the screen, if its scene is over.
    pub fn capture(&mut self, canvas: &mut Canvas, is_loading: bool) {
        if is_loading {
            self.tick(true);
        }
        if std::mem::take(&mut self.is_due) {
            for (eye, to) in EYES.into_iter().enumerate() {
                let from = EYES[eye.min(self.eyes_shown - 1)];
                canvas.step(Step::Capture { from, to });
            }
            (self.is_held, self.eyes_shown) = (true, 0);
        }
    }

    /// Ends a frame for so many eyes: draws what is left of the old picture over it.
    pub fn cover(
        &mut self,
        canvas: &mut Canvas,
        quad_indices: BufferId,
        eyes: usize,
        is_loading: bool,
    ) {
        self.eyes_shown = if is_loading { 0 } else { eyes };
        let [size, viewport] = [Target::Scene.size(), Target::Left.viewport()]
            .map(|it| Vec2::from_array(it.map(|px| px as f32)));
        let gone = (self.ticks.min(DISSOLVE_TICKS) * 255 / DISSOLVE_TICKS) as u8;
        for eye in EYES.into_iter().take(eyes).filter(|_| self.is_held) {
            let skin = Skin {
                under: Some((self.mask, Vec2::splat(MASK_PX))),
                ..Skin::new(&DISSOLVING, Sampled::Capture(eye), size)
            };
            let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| {
                Corner::new(
                    (corner * viewport).extend(0.0),
                    corner * viewport,
                    [255, 255, 255, gone],
                )
            });
            let draws = canvas.layer(|canvas| Quads::new(canvas, quad_indices).add(&skin, corners));
            canvas.pass(eye, &[&target_to_clip(1.0)], draws);
        }
    }
}
