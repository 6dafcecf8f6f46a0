//! Morse widgets for screens that have no instrument panel: a signal lamp, the key and its panel.

use glam::Vec2;

use crate::app::ui::metalwork::{BRASS, boss, well};
use crate::app::ui::panel::MORSE_KEY;
use crate::app::ui::{INK, MorseKey, PHOSPHOR, Painter2d, Shape, morse_panel, text_style};
use crate::base::assets::Colour;
use crate::base::maths::ramp;
use crate::chat::morse::MorsePattern;
use crate::gpu::frame::{TextureFilter, TextureFormat, Wrap};
use crate::render::{GpuResources, Image, QuadMaterial, materials};

/// Where each piece is in the texture. The panel's face is at its top left.
const TEXTURE_SIDE: usize = 256;
const SOCKET: Shape = Shape::circle(28.0, 226.0, 28.0);
const CAP: Shape = Shape::circle(86.0, 226.0, 28.0);
const GLOW: Shape = Shape::circle(224.0, 224.0, 31.0);
const LAMPS: [Shape; 2] = [
    Shape::circle(144.0, 226.0, 26.0),
    Shape::circle(226.0, 30.0, 26.0),
];
const LENS_RADIUS: f32 = 18.0;

/// The texture that holds the widgets.
pub struct MorseWidgets(QuadMaterial);

impl MorseWidgets {
    /// Paints and uploads the texture.
    pub fn new(resources: &mut GpuResources) -> Self {
        let mut image = Image::new(TEXTURE_SIDE, TEXTURE_SIDE);
        morse_panel::paint(&mut image, -morse_panel::FACE.corner());
        well(&mut image, MORSE_KEY.at(SOCKET.centre), INK, 2.5);
        boss(&mut image, MORSE_KEY.at(CAP.centre).grown(-1.5), BRASS);
        for (lamp, colours) in LAMPS
            .into_iter()
            .zip([[0x3c2a10, 0x1c1208], [0xfffff0, 0xffb428]])
        {
            let [middle, edge] = colours.map(Colour::hex);
            well(&mut image, lamp.grown(LENS_RADIUS - lamp.half.x), edge, 4.0);
            image.paint(lamp.centre, Vec2::splat(LENS_RADIUS), |offset| {
                // The rings of a lighthouse lens, and a glint.
                let out = offset.length();
                let ring = 1.0 - 0.16 * ramp(((out + 2.0) % 4.5 - 2.25).abs(), 1.0, 0.3);
                let glint = 0.4 * ramp(offset.distance(Vec2::new(-6.0, -8.0)), 5.0, 1.0);
                let colour = middle.mix(edge, ramp(out, 3.0, LENS_RADIUS)).scaled(ring);
                Some((colour.mix(Colour::WHITE, glint), LENS_RADIUS - out))
            });
        }
        image.paint(GLOW.centre, GLOW.half, |offset| {
            let strength = ramp(offset.length(), GLOW.half.x, 0.0);
            Some((Colour::WHITE, strength * strength))
        });
        let texture = resources.create_texture(image.to_texture(
            TextureFormat::Rgba8,
            TextureFilter::Nearest,
            Wrap::Clamp,
        ));
        Self(QuadMaterial::new(
            &materials::OVERLAY,
            texture,
            Vec2::splat(TEXTURE_SIDE as f32),
        ))
    }

    /// Draws the morse panel and the key where they are at sea.
    pub fn draw_panel(&self, painter: &mut Painter2d, key: &MorseKey, heading: &'static str) {
        let face = morse_panel::FACE;
        painter.sprite(&self.0, face.at(face.half), face.centre, [255; 4]);
        painter.sprite(&self.0, SOCKET, MORSE_KEY.centre, [255; 4]);
        let (sunk, tint) = if key.is_down() {
            (1.0, PHOSPHOR)
        } else {
            (0.0, Colour::WHITE)
        };
        painter.sprite(
            &self.0,
            CAP,
            MORSE_KEY.centre + Vec2::Y * sunk,
            tint.opaque(),
        );
        key.draw_labelled(painter, heading);
        let label = MORSE_KEY.centre - Vec2::Y * 4.0;
        painter.text(label, text_style(INK).centred(), "KEY");
    }

    /// Draws the lamp, lit in a colour or not at all.
    pub fn draw_lamp(&self, painter: &mut Painter2d, centre: Vec2, light: Option<Colour>) {
        painter.sprite(
            &self.0,
            LAMPS[usize::from(light.is_some())],
            centre,
            [255; 4],
        );
        if let Some(colour) = light {
            let corners = [
                Vec2::NEG_ONE,
                Vec2::new(1.0, -1.0),
                Vec2::ONE,
                Vec2::new(-1.0, 1.0),
            ];
            let corner = |way: Vec2| {
                (
                    centre + way * 40.0,
                    GLOW.centre + way * GLOW.half,
                    colour.opaque(),
                )
            };
            painter.quad(&self.0, corners.map(corner));
        }
    }
}

/// The width of a letter's dots and dashes, in dots.
pub fn marks_width(pattern: MorsePattern) -> f32 {
    pattern
        .marks()
        .map(|dash| if dash { 4.0 } else { 2.0 })
        .sum::<f32>()
        - 1.0
}

/// Draws a letter's dots and dashes, centred under `middle`. A dot is `dot` pixels square.
pub fn draw_marks(
    painter: &mut Painter2d,
    middle: Vec2,
    dot: f32,
    pattern: MorsePattern,
    colour: [u8; 4],
) {
    let mut left = middle.x - marks_width(pattern) * dot / 2.0;
    for dash in pattern.marks() {
        let length = if dash { 3.0 * dot } else { dot };
        painter.fill(Shape::rectangle(left, middle.y, length, dot), colour);
        left += length + dot;
    }
}
