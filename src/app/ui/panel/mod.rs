//! The instrument panel on the touch screen: painted once, with its moving parts drawn over it.

mod ability_button;

use std::f32::consts::TAU;

use glam::Vec2;

use ability_button::{draw_ability_level, draw_ability_names};

pub use super::control_state::MORSE_KEY;
use super::control_state::{ABILITY_BUTTON, FIRE_BUTTON, Lever, SWITCHES};
use super::metalwork::{BRASS, boss, fill, line, rim, steel, well};
use super::painter::{TextStyle, snap_to_pixel};
use super::scope::GLASS;
pub use super::scope::{Plot, SWEEP_TICKS, Scope};
use super::shape::Shape;
use super::{AIR, ALARM};
use super::{
    AMBER, Exact, INK, IVORY, Layer, PHOSPHOR, Painter2d, UiResources, morse_panel, replay_panel,
};
use crate::app::input::{Buttons, InputAction};
use crate::app::ui::Keycaps;
use crate::base::assets::Colour;
use crate::base::maths::{FastMinMax, unit_vector};
use crate::gpu::frame::{TextureFilter, TextureFormat, Wrap};
use crate::render::{GpuResources, Image, QuadMaterial, UvRect, materials};
use crate::sim::combat::Sub;

const KNOTS_PER_M_PER_S: f32 = 1.944;

/// Where each piece is in the texture. The face's own pixels are the screen's.
const TEXTURE_SIZE: [usize; 2] = [512, 256];
const FACE: Shape = Shape::rectangle(0.0, 0.0, 320.0, 240.0);
const MORSE_FACE: Shape = morse_panel::FACE.at(Vec2::new(416.0, 96.0));
const HANDLES: [Shape; 3] = [
    Shape::rectangle(327.0, 204.0, 36.0, 16.0).rounded(5.0),
    Shape::rectangle(374.0, 204.0, 16.0, 28.0).rounded(5.0),
    Shape::rectangle(327.0, 230.0, 36.0, 16.0).rounded(5.0),
];
const FIRE_CAP: Shape = FIRE_BUTTON.at(Vec2::new(420.0, 222.0));
const MORSE_CAP: Shape = MORSE_KEY.at(Vec2::new(470.0, 222.0));

/// Hides the switches, which reach out past the map and the morse panel.
const COVER: Shape = Shape::rectangle(54.0, 4.0, 213.0, 188.0);
const COVER_COLOUR: Colour = Colour::hex(0x11232a);

/// Where the buttons for ahead and astern are named, at the ends of the throttle.
const THROTTLE_KEYCAPS: [Vec2; 2] = [Vec2::new(31.0, 32.0), Vec2::new(31.0, 165.0)];

/// Speed and depth.
const DIALS: [Shape; 2] = [
    Shape::circle(90.0, 166.0, 22.0),
    Shape::circle(230.0, 166.0, 22.0),
];
/// What each dial reads at its end: knots, and metres unless the map is deeper.
const DIAL_ENDS: [f32; 2] = [24.0, 56.0];
/// The bars for the hull, the air and the noise.
const BARS: [Shape; 3] = [
    Shape::rectangle(151.0, 156.0, 48.0, 7.0).rounded(1.0),
    Shape::rectangle(151.0, 168.0, 48.0, 7.0).rounded(1.0),
    Shape::rectangle(151.0, 180.0, 48.0, 7.0).rounded(1.0),
];
/// Above these shares the noise bar is amber, and then red. From about the second, a boat is found
/// by ear before it is by eye.
const NOISY: [f32; 2] = [0.55, 0.78];
/// The water under the halocline, on the depth dial.
const DEEP_WATER: Colour = Colour::hex(0x2878d8);

/// The state of the switches round the scope, with a bit for each [`InputAction`].
#[derive(Hash)]
struct Switches {
    lit: u16,
    unready: u16,
    /// A replay has buttons of its own for some, and none for the rest.
    is_replay: bool,
}

impl Switches {
    fn of(own: &Sub, is_bow_view: bool, is_replay: bool) -> Self {
        use InputAction::{Homing, Masker, Periscope, Sonar, View};
        let bit = |action: InputAction, is_set: bool| u16::from(is_set) << action as u16;
        Self {
            lit: bit(Masker, own.is_masked)
                | bit(Periscope, own.periscope.is_some())
                | bit(Homing, own.controls.lock)
                | bit(Sonar, own.ping_age_ticks().is_some())
                | bit(View, is_bow_view),
            unready: bit(Masker, !own.can_mask())
                | bit(Periscope, !own.can_raise_periscope())
                | bit(Homing, own.homing == 0)
                | bit(Sonar, own.sonar_ticks > 0),
            is_replay,
        }
    }

    /// Draws each one's lamp, and names any button that works it.
    fn draw(&self, painter: &mut Painter2d) {
        for (action, switch, name) in SWITCHES {
            if self.lit >> action as u16 & 1 == 1 {
                painter.fill(switch.grown(-1.0), PHOSPHOR.with_alpha(0.5));
                let style = TextStyle::new(INK.opaque()).centred();
                painter.text_str(switch.centre - Vec2::Y * 4.0, style, name);
            } else if self.unready >> action as u16 & 1 == 1 {
                painter.fill(switch.grown(-1.0), INK.with_alpha(0.55));
            }
            let keycap = if self.is_replay {
                replay_panel::switch_button(action).map(|button| painter.ui.keycaps.of(button))
            } else {
                Some(painter.ui.keycap(action))
            };
            if let Some(keycap) = keycap {
                draw_keycap(painter, switch.centre + Vec2::Y * 9.0, keycap);
            }
        }
    }
}

/// A piece of the panel's texture, worked out when the game is compiled.
struct Piece {
    texels: UvRect,
    size: [u16; 2],
}

impl Piece {
    /// A shape of the texture, with a margin for its shadow.
    const fn of(shape: Shape, margin: f32) -> Self {
        let half = [shape.half.x + margin, shape.half.y + margin];
        let corner = [
            (shape.centre.x - half[0]) as u16,
            (shape.centre.y - half[1]) as u16,
        ];
        let size = [(2.0 * half[0]) as u16, (2.0 * half[1]) as u16];
        Self {
            texels: UvRect::from_texels(corner, size),
            size,
        }
    }

    /// Draws it pixel for texel, with its middle at `centre`.
    #[inline(never)]
    fn draw(&self, painter: &mut Painter2d, art: &QuadMaterial, centre: Vec2, tint: [u8; 4]) {
        let size = Vec2::new(self.size[0].into(), self.size[1].into());
        let corner = snap_to_pixel(centre - size / 2.0);
        let quad = self.texels.quad(corner, corner + size, tint);
        painter.quads.add(art, quad);
    }
}

static FACE_PIECE: Piece = Piece::of(FACE, 0.0);
static MORSE_FACE_PIECE: Piece = Piece::of(MORSE_FACE, 0.0);
static HANDLE_PIECES: [Piece; 3] = [
    Piece::of(HANDLES[0], 4.0),
    Piece::of(HANDLES[1], 4.0),
    Piece::of(HANDLES[2], 4.0),
];
static CAP_PIECES: [Piece; 2] = [Piece::of(FIRE_CAP, 3.0), Piece::of(MORSE_CAP, 3.0)];

/// The panel's textures.
#[derive(Clone, Debug)]
pub struct Panel {
    art: QuadMaterial,
    scope: Scope,
}

/// Paints the panel's texture, but for the morse panel's face.
pub fn paint(ui: &UiResources) -> Image {
    let mut image = Image::new(TEXTURE_SIZE[0], TEXTURE_SIZE[1]);
    let label = |image: &mut Image, x: f32, y: f32, colour: Colour, text: &str| {
        ui.font.engrave(image, Vec2::new(x, y), colour, text)
    };
    steel(&mut image, FACE.grown(0.5));
    rim(&mut image, FACE.grown(-3.0).rounded(5.0), 3.0);

    for lever in Lever::ALL {
        let way = lever.travel.normalize();
        let plate = Shape {
            half: lever.slot().half
                + way.abs() * 10.0
                + way.perp().abs() * if way.x == 0.0 { 20.0 } else { 11.0 },
            ..lever.slot()
        };
        well(&mut image, plate.rounded(6.0), Colour::hex(0x10222a), 2.5);
        for notch in -4..=4i8 {
            let at = lever.middle + lever.travel * f32::from(notch) / 4.0 + 0.5;
            let length = plate.half.min_element() - 3.0;
            let (reach, colour) = match notch {
                0 => (length, AMBER),
                _ => (
                    length * if notch % 2 == 0 { 0.85 } else { 0.55 },
                    IVORY.scaled(0.55),
                ),
            };
            line(
                &mut image,
                at - way.perp() * reach,
                at + way.perp() * reach,
                colour,
            );
        }
        fill(&mut image, lever.slot().grown(3.0), Colour::hex(0x020608));
    }
    for (x, y, text) in [
        (31.0, 24.0, "AHEAD"),
        (31.0, 181.0, "ASTERN"),
        (289.0, 24.0, "RISE"),
        (289.0, 181.0, "DIVE"),
        (160.0, 196.0, "RUDDER"),
    ] {
        label(&mut image, x, y + 1.0, INK, text);
        label(&mut image, x, y, IVORY, text);
    }

    well(&mut image, GLASS, Colour::hex(0x04201a), 6.0);
    let graticule = PHOSPHOR.scaled(0.22);
    image.paint(GLASS.centre, GLASS.half * 0.7, |offset| {
        let off_ring = |third: f32| (offset.length() - GLASS.rounding * third / 3.0).abs();
        Some((graticule, 1.0 - off_ring(1.0).at_most(off_ring(2.0))))
    });
    for mark in 0..24u8 {
        let way = unit_vector(f32::from(mark) / 24.0 * TAU);
        let inner = if mark % 6 == 0 {
            10.0
        } else {
            GLASS.rounding - 5.0
        };
        line(
            &mut image,
            GLASS.centre + way * inner,
            GLASS.centre + way * (GLASS.rounding - 1.5),
            graticule,
        );
    }

    for dial in DIALS {
        well(&mut image, dial, IVORY, 3.5);
        for mark in 0..=8u8 {
            let way = needle_direction(f32::from(mark) / 8.0);
            let colour = if mark > 6 { Colour::hex(0xc03020) } else { INK };
            line(
                &mut image,
                dial.centre + way * if mark % 2 == 0 { 14.5 } else { 17.5 },
                dial.centre + way * 19.5,
                colour,
            );
        }
    }
    for (bar, text) in BARS.into_iter().zip(["HULL", "AIR", "NOISE"]) {
        well(&mut image, bar, INK, 2.0);
        label(&mut image, 133.0, bar.centre.y, IVORY, text);
    }
    for (_, switch, text) in SWITCHES {
        boss(&mut image, switch, BRASS);
        label(&mut image, switch.centre.x, switch.centre.y, INK, text);
    }
    for (button, cap, colour, ink, text) in [
        (FIRE_BUTTON, FIRE_CAP, Colour::hex(0xc83424), IVORY, "FIRE"),
        (MORSE_KEY, MORSE_CAP, BRASS, INK, "KEY"),
    ] {
        well(&mut image, button, INK, 3.0);
        boss(&mut image, cap.grown(-1.5), colour);
        label(&mut image, cap.centre.x, cap.centre.y, ink, text);
    }
    boss(&mut image, ABILITY_BUTTON, Colour::hex(0x58c0e8));
    for (handle, lever) in HANDLES.into_iter().zip(Lever::ALL) {
        boss(&mut image, handle, BRASS);
        let across = lever.travel.perp().normalize().abs() * (handle.half.max_element() - 5.0);
        fill(
            &mut image,
            Shape {
                half: across + 1.0,
                rounding: 0.0,
                ..handle
            },
            Colour::hex(0x501810),
        );
    }
    image
}

/// Names the button that does the same as a part of the panel. `anchor` is the label's top middle.
#[inline(never)]
fn draw_keycap(painter: &mut Painter2d, anchor: Vec2, keycap: &'static str) {
    let style = TextStyle::new(PHOSPHOR.opaque()).centred().with_backing();
    painter.text_str(anchor, style, Keycaps::shorten(keycap));
}

/// The direction of a dial's needle at a share of its range.
fn needle_direction(share: f32) -> Vec2 {
    -unit_vector((share.clamp(0.0, 1.0) - 0.5) * 3.9).perp()
}

#[inline(never)]
fn draw_needle(painter: &mut Painter2d, centre: Vec2, share: f32) {
    let way = needle_direction(share);
    let needle = [way * 19.0, way.perp() * 2.2, way * -5.0, way.perp() * -2.2];
    painter.polygon(
        needle.map(|pixel| centre + pixel),
        Colour::hex(0xb02818).opaque(),
    );
}

/// Shades the depth dial from the halocline down, and says under it which side the boat is on.
fn draw_halocline(painter: &mut Painter2d, share: f32, is_below: bool) {
    const WEDGES: u8 = 5;
    let centre = DIALS[1].centre;
    let start = share.at_most(1.0);
    let spoke =
        |index: u8| needle_direction(start + (1.0 - start) * f32::from(index) / f32::from(WEDGES));
    for index in 0..WEDGES {
        let (from, to) = (spoke(index), spoke(index + 1));
        let band = [from * 11.0, from * 21.0, to * 21.0, to * 11.0];
        painter.polygon(band.map(|it| centre + it), DEEP_WATER.with_alpha(0.55));
    }
    let (text, colour) = if is_below {
        ("UNDER LAYER", AIR)
    } else {
        ("OVER LAYER", IVORY)
    };
    let style = TextStyle::new(colour.opaque()).centred().shadowed();
    painter.text_str(centre + Vec2::new(-4.0, 27.0), style, text);
}

/// How loud a boat is, from 0 to 1, and the colour for that.
fn noise_level(own: &Sub) -> (f32, [u8; 4]) {
    let is_pinging = own.ping_age_ticks().is_some() && !own.is_masked;
    let share = if is_pinging { 1.0 } else { own.noise() };
    let steps = NOISY.iter().filter(|&&least| share > least).count();
    (share, [PHOSPHOR, AMBER, ALARM][steps].opaque())
}

/// Names the buttons for the throttle, for firing and for the morse key.
fn draw_keycaps(painter: &mut Painter2d) {
    let ui = painter.ui;
    for (anchor, keycap) in [
        (THROTTLE_KEYCAPS[0], ui.keycap(InputAction::Faster)),
        (THROTTLE_KEYCAPS[1], ui.keycap(InputAction::Slower)),
        (
            FIRE_BUTTON.centre + Vec2::Y * 11.0,
            ui.keycap(InputAction::Fire),
        ),
        (MORSE_KEY.centre + Vec2::Y * 11.0, ui.keycaps.of(Buttons::Y)),
    ] {
        draw_keycap(painter, anchor, keycap);
    }
}

impl Panel {
    /// Finishes what [`paint`] began, and uploads it.
    pub fn new(mut art: Image, scope: Scope, resources: &mut GpuResources) -> Self {
        morse_panel::paint(&mut art, MORSE_FACE.corner() - morse_panel::FACE.corner());
        let texture = resources.create_texture(art.to_texture(
            TextureFormat::Rgba8,
            TextureFilter::Nearest,
            Wrap::Clamp,
        ));
        let size = Vec2::from_array(TEXTURE_SIZE.map(|texels| texels as f32));
        Self {
            art: QuadMaterial::new(&materials::OVERLAY, texture, size),
            scope,
        }
    }

    /// Draws the face, with nothing on it that moves.
    pub fn draw_face(&self, painter: &mut Painter2d) {
        let opaque = QuadMaterial {
            material: &materials::COPY,
            ..self.art
        };
        FACE_PIECE.draw(painter, &opaque, FACE.centre, [255; 4]);
    }

    /// Draws the face, with the levers and buttons as they are.
    pub fn draw(&self, painter: &mut Painter2d, positions: [f32; 3], own: &Sub, key_is_down: bool) {
        self.draw_face(painter);
        for ((lever, handle), position) in Lever::ALL.iter().zip(&HANDLE_PIECES).zip(positions) {
            let centre = lever.middle + lever.travel * position;
            handle.draw(painter, &self.art, centre, [255; 4]);
        }
        let buttons = [(FIRE_BUTTON, own.controls.fire), (MORSE_KEY, key_is_down)];
        for ((button, is_down), cap) in buttons.into_iter().zip(&CAP_PIECES) {
            let (sunk, tint) = if is_down {
                (1.0, Colour::WHITE.scaled(0.6).opaque())
            } else {
                (0.0, [255; 4])
            };
            cap.draw(painter, &self.art, button.centre + Vec2::Y * sunk, tint);
        }
        draw_ability_level(painter, own);
        painter.layer(Layer::Keycaps, &own.family(), |painter, family| {
            draw_keycaps(painter);
            if let Some(family) = *family {
                draw_ability_names(painter, family);
            }
        });
    }

    /// Draws the scope, the gauges and the switches.
    pub fn draw_instruments(
        &self,
        painter: &mut Painter2d,
        plot: &Plot,
        is_bow_view: bool,
        is_replay: bool,
    ) {
        let own = plot.perception.own;
        let knots = own.boat.speed_m_per_s().abs() * KNOTS_PER_M_PER_S;
        let depth_m = -own.boat.position.y;
        let readings = ((knots + 0.5) as u32, (depth_m + 0.5) as u32);
        painter.layer(Layer::Readings, &readings, |painter, (knots, depth_m)| {
            let style = TextStyle::new(INK.opaque()).centred();
            let [speed, depth] = DIALS.map(|dial| dial.centre + Vec2::Y * 8.0);
            painter.text(speed, style, format_args!("{knots}kn"));
            painter.text(depth, style, format_args!("{depth_m}m"));
        });
        let deepest_m = DIAL_ENDS[1].at_least(-plot.world.seabed.range_m().0);
        if let Some(y) = plot.world.halocline_y() {
            let state = (Exact(-y / deepest_m), own.boat.position.y < y);
            painter.layer(Layer::Halocline, &state, |painter, (share, is_below)| {
                draw_halocline(painter, share.0, *is_below)
            });
        }
        self.scope.draw_chart(painter, plot.perception);
        self.scope.draw_plot(painter, plot);
        draw_needle(painter, DIALS[0].centre, knots / DIAL_ENDS[0]);
        draw_needle(painter, DIALS[1].centre, depth_m / deepest_m);
        let hull = own.hull / own.stats.hull;
        let levels = [
            (
                hull,
                if hull < 0.35 {
                    ALARM.opaque()
                } else {
                    PHOSPHOR.opaque()
                },
            ),
            (own.air_s / own.stats.air_s.at_least(1.0), AIR.opaque()),
            noise_level(own),
        ];
        for (bar, (share, colour)) in BARS.into_iter().zip(levels) {
            let corner = bar.corner() + 1.0;
            painter.fill(
                Shape::rectangle(corner.x, corner.y, 46.0 * share, 5.0),
                colour,
            );
        }
        let switches = Switches::of(own, is_bow_view, is_replay);
        painter.layer(Layer::Switches, &switches, |painter, it| it.draw(painter));
    }

    /// Draws the whole map, in the place of the scope and the gauges.
    #[inline(never)]
    pub fn draw_map(&self, painter: &mut Painter2d, plot: &Plot) {
        painter.fill(COVER, COVER_COLOUR.opaque());
        self.scope.draw_map(painter, plot);
        painter.layer(Layer::Switches, &(), |painter, ()| {
            let ui = painter.ui;
            let style = TextStyle::new(PHOSPHOR.opaque())
                .right_aligned()
                .with_backing();
            let cap = Keycaps::shorten(ui.keycap(InputAction::Map));
            painter.text(Vec2::new(253.0, 193.0), style, format_args!("{cap} close"));
        });
    }

    /// Draws the empty morse panel, in the place of the scope and the gauges.
    pub fn draw_morse_face(&self, painter: &mut Painter2d) {
        painter.fill(COVER, COVER_COLOUR.opaque());
        MORSE_FACE_PIECE.draw(painter, &self.art, morse_panel::FACE.centre, [255; 4]);
    }
}
