//! The menus' textures: a steel background, plates that stretch, icons and medals.

use std::f32::consts::TAU;

use glam::Vec2;

use super::icon::{ICON_STROKES, Icon};
use super::{logo, stroke};
use crate::app::input::Buttons;
use crate::app::ui::metalwork::{BRASS, boss, fill, key_cap, rim, shadow, steel, well};
use crate::app::ui::{INK, PHOSPHOR, Painter2d, Shape, TextStyle};
use crate::base::assets::Colour;
use crate::base::maths::{FastMinMax, unit_vector};
use crate::gpu::frame::{TextureFilter, TextureFormat, Wrap};
use crate::render::{GpuResources, Image, QuadMaterial, materials};

/// Where each piece is in the texture. The face's own pixels are the screen's.
const TEXTURE_SIZE: [usize; 2] = [512, 256];
const FACE: Shape = Shape::rectangle(0.0, 0.0, 320.0, 240.0);
/// A plate's cell, the margin in it for a rim and a shadow, and the corners that never stretch.
const PLATE_CELL: f32 = 32.0;
const PLATE_MARGIN: f32 = 5.0;
const PLATE_CORNER: f32 = 13.0;
/// Bronze, silver and gold.
const METALS: [Colour; 3] = [
    Colour::hex(0xb4642c),
    Colour::hex(0xb8c4d0),
    Colour::hex(0xf4c030),
];

/// A background for text, which stretches to any size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NinePatch {
    /// Dark glass in a thin rim.
    Glass,
    /// The same, glowing.
    Lit,
    /// A brass button.
    Brass,
    /// A steel button.
    Steel,
    /// Smoked glass that the sea shows through.
    Card,
    /// A bare outline, which marks the button that has the focus.
    Halo,
}

impl NinePatch {
    fn shape(self) -> Shape {
        Shape::rectangle(
            320.0 + PLATE_CELL * f32::from(self as u8),
            0.0,
            PLATE_CELL,
            PLATE_CELL,
        )
        .grown(-PLATE_MARGIN)
        .rounded(4.0)
    }
}

/// Paints the menus' textures a piece in each tick, so that the console's HOME button answers.
#[derive(Debug)]
pub struct MenuArtBuilder {
    parts: Image,
    logo: Image,
    done: usize,
}

impl Default for MenuArtBuilder {
    fn default() -> Self {
        let blank = |[width, height]: [usize; 2]| Image::new(width, height);
        Self {
            parts: blank(TEXTURE_SIZE),
            logo: blank(logo::TEXTURE_SIZE),
            done: 0,
        }
    }
}

impl MenuArtBuilder {
    /// Paints a piece, and returns the art once it is whole.
    pub fn tick(&mut self, resources: &mut GpuResources) -> Option<MenuArt> {
        self.done += 1;
        match self.done {
            1 => steel(&mut self.parts, FACE),
            2 => rim(&mut self.parts, FACE.grown(-3.0).rounded(5.0), 3.0),
            3 => paint_plates(&mut self.parts),
            4 => paint_icons(&mut self.parts),
            5 => logo::paint_glass(&mut self.logo),
            done => match logo::LETTERS.get(done - 6) {
                Some(&letter) => logo::paint_letter(&mut self.logo, letter),
                None => {
                    let mut quad_material = |image: &Image, size: [usize; 2], filter| {
                        let texture = resources.create_texture(image.to_texture(
                            TextureFormat::Rgba8,
                            filter,
                            Wrap::Clamp,
                        ));
                        QuadMaterial::new(
                            &materials::OVERLAY,
                            texture,
                            size.map(|texels| texels as f32).into(),
                        )
                    };
                    return Some(MenuArt {
                        parts: quad_material(&self.parts, TEXTURE_SIZE, TextureFilter::Nearest),
                        draw_logo: quad_material(
                            &self.logo,
                            logo::TEXTURE_SIZE,
                            TextureFilter::Linear,
                        ),
                    });
                }
            },
        }
        None
    }
}

fn paint_plates(image: &mut Image) {
    well(
        image,
        NinePatch::Glass.shape().grown(-1.5),
        Colour::hex(0x0a1e22),
        1.5,
    );
    well(
        image,
        NinePatch::Lit.shape().grown(-1.5),
        Colour::hex(0x14603e),
        1.5,
    );
    key_cap(image, NinePatch::Brass.shape(), Colour::hex(0xd4a448));
    key_cap(image, NinePatch::Steel.shape(), Colour::hex(0x2c4c56));
    let card = NinePatch::Card.shape().grown(-1.5);
    image.paint(card.centre, card.half, |offset| {
        (card.edge(offset).0 < 0.5).then_some((INK, 0.8))
    });
    rim(image, card, 1.5);
    let halo = NinePatch::Halo.shape();
    image.paint(halo.centre, halo.half + 4.0, |offset| {
        let distance = (halo.edge(offset).0 + 0.3).abs();
        Some((
            Colour::WHITE,
            (1.7 - distance).at_least(0.45 - distance * 0.12),
        ))
    });
}

fn paint_icons(image: &mut Image) {
    for &(icon, figure) in ICON_STROKES {
        image.paint(icon.part().centre, Vec2::splat(11.0), |offset| {
            Some((Colour::WHITE, 1.5 - stroke::offset(figure, offset).length()))
        });
    }
    let round = |icon: Icon, radius| Shape::circle(0.0, 0.0, radius).at(icon.part().centre);
    let flats = [0.0, 1.0, 2.0].map(|third| unit_vector(third * TAU / 6.0));
    image.paint(Icon::Salvage.part().centre, Vec2::splat(7.0), |offset| {
        let out = flats
            .iter()
            .fold(0.0f32, |out, flat| out.at_least(flat.dot(offset).abs()));
        Some((
            Colour::hex(0xf0c060).scaled(1.0 - offset.y * 0.05),
            (5.2 - out).at_most(offset.length() - 1.6),
        ))
    });
    fill(image, round(Icon::Pip(0), 4.5), BRASS.scaled(0.5));
    fill(image, round(Icon::Pip(0), 3.5), INK);
    for (rank, metal) in (1..).zip(METALS) {
        boss(image, round(Icon::Pip(rank), 5.5), metal);
        // Ranks differ by their pips as well as their colours.
        for pip in 0..rank {
            let way = if rank == 1 {
                Vec2::ZERO
            } else {
                unit_vector((f32::from(pip) / f32::from(rank) + 0.25) * TAU)
            };
            image.paint(
                Icon::Pip(rank).part().centre + way * 2.0,
                Vec2::splat(2.0),
                |offset| Some((metal.scaled(0.3), 1.6 - offset.length())),
            );
        }
        paint_medal(image, Icon::Medal(rank).part().centre, metal);
    }
}

fn paint_medal(image: &mut Image, centre: Vec2, metal: Colour) {
    image.paint(centre - Vec2::Y * 20.0, Vec2::new(14.0, 13.0), |offset| {
        let across = offset.x.abs();
        let edge = 13.0 - (offset.y - 2.0).at_least(0.0) * 0.6;
        let cloth = if (3.0..7.0).contains(&across) {
            0xf4ecd4
        } else if across < 3.0 {
            0xc83424
        } else {
            0x1c5a9c
        };
        Some((
            Colour::hex(cloth).scaled(0.9 - offset.y * 0.012),
            edge - across,
        ))
    });
    let disc = Shape::circle(centre.x, centre.y + 10.0, 21.0);
    shadow(image, disc);
    boss(image, disc, metal);
    let (_, anchor) = ICON_STROKES[4];
    for (shift, colour) in [
        (1.0, metal.mix(Colour::WHITE, 0.6)),
        (0.0, metal.scaled(0.42)),
    ] {
        image.paint(disc.centre + shift, disc.half, |offset| {
            if offset.length() > 18.0 {
                return None;
            }
            let off_line = (stroke::offset(anchor, offset / 1.25).length() * 1.25 - 0.4)
                .at_most((offset.length() - 16.5).abs() + 0.6);
            Some((colour, 1.5 - off_line))
        });
    }
}

/// The menus' textures.
#[derive(Clone, Debug)]
pub struct MenuArt {
    parts: QuadMaterial,
    draw_logo: QuadMaterial,
}

impl MenuArt {
    /// Covers the touch screen with the steel background.
    pub fn draw_background(&self, painter: &mut Painter2d) {
        painter.sprite(
            &QuadMaterial {
                material: &materials::COPY,
                ..self.parts
            },
            FACE,
            FACE.centre,
            [255; 4],
        );
    }

    /// Draws the game's name.
    pub fn draw_logo(&self, painter: &mut Painter2d, centre: Vec2, tick: u32) {
        logo::draw(painter, &self.draw_logo, centre, tick);
    }

    pub fn draw_icon(&self, painter: &mut Painter2d, icon: Icon, centre: Vec2, tint: [u8; 4]) {
        painter.sprite(&self.parts, icon.part(), centre, tint);
    }

    /// Draws a button like those in a menu's footer, with the keycap that does the same.
    pub fn draw_footer_button(
        &self,
        painter: &mut Painter2d,
        shape: Shape,
        button: Buttons,
        verb: &str,
    ) {
        let cap = painter.ui.keycaps.of(button);
        let corner = shape.corner();
        let width = painter.width(cap) + 7.0;
        self.draw_plate(painter, NinePatch::Brass, shape, [255; 4]);
        painter.fill(
            Shape::rectangle(corner.x + 6.0, corner.y + 5.0, width, 14.0),
            INK.with_alpha(0.9),
        );
        painter.text(
            corner + Vec2::new(10.0, 8.0),
            TextStyle::new(PHOSPHOR.opaque()),
            cap,
        );
        painter.text(
            shape.centre + Vec2::new(width / 2.0 + 2.0, -4.0),
            TextStyle::new(INK.opaque()).centred(),
            verb,
        );
    }

    /// Draws a plate that fills a shape.
    pub fn draw_plate(
        &self,
        painter: &mut Painter2d,
        plate: NinePatch,
        shape: Shape,
        tint: [u8; 4],
    ) {
        let outer = shape.grown(PLATE_MARGIN);
        let cell = plate.shape().grown(PLATE_MARGIN).corner();
        // Along one side: each slice's place and length, on the screen and in the cell.
        let slices = |length: f32| {
            let inner = length - 2.0 * PLATE_CORNER;
            let inner_texels = PLATE_CELL - 2.0 * PLATE_CORNER;
            [
                [0.0, PLATE_CORNER, 0.0, PLATE_CORNER],
                [PLATE_CORNER, inner, PLATE_CORNER, inner_texels],
                [
                    PLATE_CORNER + inner,
                    PLATE_CORNER,
                    PLATE_CORNER + inner_texels,
                    PLATE_CORNER,
                ],
            ]
        };
        for down in slices(outer.half.y * 2.0) {
            for across in slices(outer.half.x * 2.0) {
                let [place, size, texel, texels] =
                    [0, 1, 2, 3].map(|index| Vec2::new(across[index], down[index]));
                painter.stretch(
                    &self.parts,
                    outer.corner() + place,
                    size,
                    cell + texel,
                    texels,
                    tint,
                );
            }
        }
    }
}
