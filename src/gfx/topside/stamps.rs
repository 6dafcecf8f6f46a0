//! The shapes that lights, spray and smoke are made of, and how they are put in view.

use std::cell::Cell;

use glam::{Vec2, Vec3};

use crate::gfx::frame::{Filter, Format, Wrap};
use crate::gfx::{Corner, Image, Lens, Quads, Skin, Stock, TOP_SIZE, materials};
use crate::maths::{Noise, smooth_ramp};

const TEXELS: usize = 64;
/// Stamps may cover the screen this many times in a frame. Those that come after are left out.
const FILL_SCREENS: f32 = 1.2;
const ALL: [Stamp; 4] = [Stamp::Glow, Stamp::Puff, Stamp::Disc, Stamp::Moon];
const SQUARE: [Vec2; 4] = [
    Vec2::new(-1.0, -1.0),
    Vec2::new(1.0, -1.0),
    Vec2::new(1.0, 1.0),
    Vec2::new(-1.0, 1.0),
];

/// A shape, by its place in the row. A glow adds its light, and the others hide what is behind.
#[derive(Clone, Copy, Debug)]
pub enum Stamp {
    /// Bright in the middle.
    Glow,
    /// A ragged blob.
    Puff,
    /// A full circle.
    Disc,
    /// A mottled one.
    Moon,
}

/// The shapes' texture, under each of its materials.
#[derive(Clone, Debug)]
pub struct Stamps {
    glow: Skin,
    cloud: Skin,
    fill_left_px: Cell<f32>,
}

impl Stamps {
    /// Makes the texture.
    pub fn new(stock: &mut Stock) -> Self {
        let [puff, moon] = [(31, 5), (32, 3)].map(|(seed, bumps)| {
            Noise {
                seed,
                bumps,
                octaves: 3,
            }
            .texels(TEXELS)
        });
        let image = Image::plotted_grey(TEXELS * ALL.len(), TEXELS, |x, y| {
            let (stamp, x) = (ALL[x / TEXELS], x % TEXELS);
            let radius = (Image::centre(x, y) * (2.0 / TEXELS as f32) - 1.0).length();
            let (soft, hard) = (
                smooth_ramp(radius, 0.97, 0.0),
                smooth_ramp(radius, 0.96, 0.88),
            );
            let texel = y * TEXELS + x;
            match stamp {
                Stamp::Glow => soft * (0.4 + 0.6 * soft),
                Stamp::Puff => smooth_ramp(soft * (1.0 + 0.9 * puff[texel]), 0.03, 0.7),
                Stamp::Disc => hard,
                Stamp::Moon => hard * (1.0 - 0.3 * smooth_ramp(moon[texel], -0.1, 0.35)),
            }
        });
        let texture = stock.texture(image.texture(Format::Luminance8, Filter::Linear, Wrap::Clamp));
        let size = Vec2::new((TEXELS * ALL.len()) as f32, TEXELS as f32);
        Self {
            glow: Skin::new(&materials::GLOW, texture, size),
            cloud: Skin::new(&materials::CLOUD, texture, size),
            fill_left_px: Cell::new(0.0),
        }
    }

    /// Starts a frame's allowance of fill afresh.
    pub fn refill(&self) {
        self.fill_left_px
            .set(FILL_SCREENS * TOP_SIZE.element_product());
    }

    /// Adds a line of light, which fades away to `across` on either side.
    pub fn streak(&self, quads: &mut Quads, ends: [Vec3; 2], across: Vec3, colour: [u8; 4]) {
        let corner = |spot: Vec2| {
            let at = ends[usize::from(spot.y > 0.0)] + across * spot.x;
            Corner::new(
                at,
                self.glow.texel(Stamp::Glow as u8, spot.with_y(0.0)),
                colour,
            )
        };
        quads.add(&self.glow, SQUARE.map(corner));
    }

    /// Adds a stamp that faces the eyes, at a point relative to them, if the allowance has room.
    pub fn add(
        &self,
        quads: &mut Quads,
        lens: &Lens,
        stamp: Stamp,
        at: Vec3,
        half_m: Vec2,
        colour: [u8; 4],
    ) {
        let ahead_m = at.dot(lens.forward);
        if ahead_m < Lens::NEAR_M || colour[3] < 2 {
            return;
        }
        let reach = lens.spread() * ahead_m + half_m;
        let is_seen = at.dot(lens.right).abs() < reach.x && at.dot(lens.up).abs() < reach.y;
        if !is_seen {
            return;
        }
        let size_px = (half_m * (2.0 * lens.focal_px() / ahead_m)).min(TOP_SIZE);
        let left_px = self.fill_left_px.get() - size_px.element_product();
        if left_px < 0.0 {
            return;
        }
        self.fill_left_px.set(left_px);
        let corner = |spot: Vec2| {
            let offset = lens.right * (half_m.x * spot.x) + lens.up * (half_m.y * spot.y);
            Corner::new(at + offset, self.glow.texel(stamp as u8, spot), colour)
        };
        let skin = match stamp {
            Stamp::Glow => &self.glow,
            Stamp::Puff | Stamp::Disc | Stamp::Moon => &self.cloud,
        };
        quads.add(skin, SQUARE.map(corner));
    }
}
