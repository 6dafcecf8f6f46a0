//! Billboards above the water: the shapes that lights, spray and smoke are made of.

use std::cell::Cell;

use glam::{Vec2, Vec3};

use crate::base::maths::{Noise, smooth_ramp};
use crate::gpu::frame::{TextureFilter, TextureFormat, Wrap};
use crate::render::{
    FlatVertex, GpuResources, Image, QuadBatch, QuadMaterial, StereoCamera, TOP_SIZE, materials,
};

const TEXELS: usize = 64;
/// Billboards may cover the screen this many times in a frame. Any more are left out.
const FILL_SCREENS: f32 = 1.2;
const ALL: [BillboardShape; 4] = [
    BillboardShape::Glow,
    BillboardShape::Puff,
    BillboardShape::Disc,
    BillboardShape::Moon,
];
const SQUARE: [Vec2; 4] = [
    Vec2::new(-1.0, -1.0),
    Vec2::new(1.0, -1.0),
    Vec2::new(1.0, 1.0),
    Vec2::new(-1.0, 1.0),
];

/// A shape, by its place in the texture. A glow adds its light, and the others hide what is behind.
#[derive(Clone, Copy, Debug)]
pub enum BillboardShape {
    /// Bright in the middle.
    Glow,
    /// A ragged blob.
    Puff,
    /// A full circle.
    Disc,
    /// A mottled circle.
    Moon,
}

/// The shapes' texture with each of its materials, and the frame's remaining fill budget.
#[derive(Clone, Debug)]
pub struct Billboards {
    glow: QuadMaterial,
    cloud: QuadMaterial,
    fill_left_px: Cell<f32>,
}

impl Billboards {
    pub fn new(resources: &mut GpuResources) -> Self {
        let [puff, moon] = [(31, 5), (32, 3)].map(|(seed, bumps)| {
            Noise {
                seed,
                frequency: bumps,
                octaves: 3,
            }
            .texels(TEXELS)
        });
        let image = Image::grey_from_fn(TEXELS * ALL.len(), TEXELS, |x, y| {
            let (shape, x) = (ALL[x / TEXELS], x % TEXELS);
            let radius = (Image::pixel_centre(x, y) * (2.0 / TEXELS as f32) - 1.0).length();
            let (soft, hard) = (
                smooth_ramp(radius, 0.97, 0.0),
                smooth_ramp(radius, 0.96, 0.88),
            );
            let texel = y * TEXELS + x;
            match shape {
                BillboardShape::Glow => soft * (0.4 + 0.6 * soft),
                BillboardShape::Puff => smooth_ramp(soft * (1.0 + 0.9 * puff[texel]), 0.03, 0.7),
                BillboardShape::Disc => hard,
                BillboardShape::Moon => hard * (1.0 - 0.3 * smooth_ramp(moon[texel], -0.1, 0.35)),
            }
        });
        let texture = resources.create_texture(image.to_texture(
            TextureFormat::Luminance8,
            TextureFilter::Linear,
            Wrap::Clamp,
        ));
        let size = Vec2::new((TEXELS * ALL.len()) as f32, TEXELS as f32);
        Self {
            glow: QuadMaterial::new(&materials::GLOW, texture, size),
            cloud: QuadMaterial::new(&materials::CLOUD, texture, size),
            fill_left_px: Cell::new(0.0),
        }
    }

    /// Call at the start of each frame.
    pub fn reset_fill_budget(&self) {
        self.fill_left_px
            .set(FILL_SCREENS * TOP_SIZE.element_product());
    }

    /// Adds a line of light, which fades away to `across` on either side.
    pub fn add_streak(
        &self,
        quads: &mut QuadBatch,
        ends: [Vec3; 2],
        across: Vec3,
        colour: [u8; 4],
    ) {
        let corner = |spot: Vec2| {
            let at = ends[usize::from(spot.y > 0.0)] + across * spot.x;
            FlatVertex::new(
                at,
                self.glow
                    .texel(BillboardShape::Glow as u8, spot.with_y(0.0)),
                colour,
            )
        };
        quads.add(&self.glow, SQUARE.map(corner));
    }

    /// Adds a billboard at a point relative to the camera, if the fill budget has room.
    pub fn add(
        &self,
        quads: &mut QuadBatch,
        camera: &StereoCamera,
        shape: BillboardShape,
        at: Vec3,
        half_m: Vec2,
        colour: [u8; 4],
    ) {
        self.add_leaning(quads, camera, shape, (at, 0.0), half_m, colour);
    }

    /// The same, with its top `lean_m` to the right of its middle.
    pub fn add_leaning(
        &self,
        quads: &mut QuadBatch,
        camera: &StereoCamera,
        shape: BillboardShape,
        (at, lean_m): (Vec3, f32),
        half_m: Vec2,
        colour: [u8; 4],
    ) {
        let ahead_m = at.dot(camera.forward);
        if ahead_m < StereoCamera::NEAR_M || colour[3] < 2 {
            return;
        }
        let reach = camera.spread() * ahead_m + half_m + Vec2::X * lean_m.abs();
        let is_seen = at.dot(camera.right).abs() < reach.x && at.dot(camera.up).abs() < reach.y;
        if !is_seen {
            return;
        }
        let size_px = (half_m * (2.0 * camera.focal_px() / ahead_m)).min(TOP_SIZE);
        let left_px = self.fill_left_px.get() - size_px.element_product();
        if left_px < 0.0 {
            return;
        }
        self.fill_left_px.set(left_px);
        let corner = |spot: Vec2| {
            let offset = camera.right * (half_m.x * spot.x + lean_m * spot.y)
                + camera.up * (half_m.y * spot.y);
            FlatVertex::new(at + offset, self.glow.texel(shape as u8, spot), colour)
        };
        let quad_material = match shape {
            BillboardShape::Glow => &self.glow,
            BillboardShape::Puff | BillboardShape::Disc | BillboardShape::Moon => &self.cloud,
        };
        quads.add(quad_material, SQUARE.map(corner));
    }
}
