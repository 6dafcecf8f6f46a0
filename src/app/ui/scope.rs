//! The sonar scope: a chart that turns with the boat, lit by a sweep; and the same chart whole.

use std::f32::consts::TAU;

use glam::{Vec2, Vec2Swizzles, Vec3, Vec3Swizzles};

use super::metalwork::BRASS;
use super::morse_panel::FACE;
use super::painter::TextStyle;
use super::shape::Shape;
use super::{AMBER, IVORY, PHOSPHOR, Painter2d, blips};
use crate::base::assets::Colour;
use crate::base::maths::{FastMinMax, cycle_phase, floor, unit_vector};
use crate::chat::Inbox;
use crate::chat::Square;
use crate::gpu::frame::{TextureFilter, TextureFormat, Wrap};
use crate::render::{GpuResources, Image, QuadMaterial, materials};
use crate::sim::combat::Perception;
use crate::sim::sea::{Seabed, World};

/// The scope's glass on the panel.
pub const GLASS: Shape = Shape::circle(160.0, 80.0, 66.0);
/// How long the sweep takes to go round.
pub const SWEEP_TICKS: u32 = 240;
const RANGE_M: f32 = 115.0;
const SQUARES: u8 = Square::ACROSS;
const WEDGES: u8 = 32;
const CHART_TEXELS: usize = 256;
/// The chart reaches this far beyond the map, so that its edge can be marked.
const MARGIN_M: f32 = 8.0;
const CONTOUR_M: f32 = 3.0;

/// All that is plotted on a chart.
#[derive(Clone, Copy)]
pub struct Plot<'a> {
    pub perception: Perception<'a>,
    /// Where the player should go.
    pub marker: Option<Vec3>,
    pub world: &'a World,
    /// For the squares that messages mark.
    pub inbox: &'a Inbox,
}

/// A map's chart, as a texture.
#[derive(Clone, Debug)]
pub struct Scope {
    chart: QuadMaterial,
    texels_per_m: f32,
}

impl Scope {
    /// Paints the chart: contours, high ground, and all that is solid.
    pub fn new(world: &World, resources: &mut GpuResources) -> Self {
        let side_m = world.map.size_m() + 2.0 * MARGIN_M;
        let texels_per_m = CHART_TEXELS as f32 / side_m;
        let middle_m = world.map.size_m() / 2.0;
        let (lowest, highest) = world.seabed.range_m();
        let mut image = Image::grey_from_uv(CHART_TEXELS, CHART_TEXELS, |share| {
            let spot = share * side_m - MARGIN_M;
            if (spot - middle_m).abs().max_element() > middle_m {
                let outside_m = world.offset_to_bounds(spot.xxy()).length();
                // Hatched, as a chart marks foul ground.
                return if outside_m < 6.0 && floor(spot.element_sum() / 4.0) % 2 == 0 {
                    0.6
                } else {
                    0.0
                };
            }
            let (height, rise) = world.seabed.facet(spot.x, spot.y);
            let rise_m2 = rise.length_squared();
            let steepness = (rise_m2 / (rise_m2 + Seabed::CELL_M * Seabed::CELL_M)).sqrt();
            let off_contour_m =
                (height / CONTOUR_M - floor(height / CONTOUR_M + 0.5) as f32).abs() * CONTOUR_M;
            let contour = (1.0 - off_contour_m * texels_per_m / (steepness + 0.01)).at_least(0.0);
            0.08 + (height - lowest + 0.01) * (0.24 / (highest - lowest + 0.01)) + 0.22 * contour
        });
        for solid in world.solids_near(Vec3::ZERO, 2.0 * side_m) {
            let flat = crate::base::maths::Capsule {
                a: solid.a.with_y(0.0),
                b: solid.b.with_y(0.0),
                ..*solid
            };
            let middle = flat.a.midpoint(flat.b);
            let half_m = (flat.a - middle).xz().abs() + flat.radius + 1.0;
            image.paint(
                (middle.xz() + MARGIN_M) * texels_per_m,
                half_m * texels_per_m,
                |offset| {
                    let at = middle + (offset / texels_per_m).xxy().with_y(0.0);
                    Some((
                        Colour::WHITE.scaled(0.9),
                        0.3 - flat.distance(at) * texels_per_m,
                    ))
                },
            );
        }
        let texture = resources.create_texture(image.to_texture(
            TextureFormat::Luminance8,
            TextureFilter::Linear,
            Wrap::Clamp,
        ));
        Self {
            chart: QuadMaterial::new(
                &materials::PHOSPHOR,
                texture,
                Vec2::splat(CHART_TEXELS as f32),
            ),
            texels_per_m,
        }
    }

    /// Draws what the glass shows, with the bow at the top.
    pub fn draw(&self, painter: &mut Painter2d, plot: Plot) {
        let Plot {
            perception,
            marker,
            world,
            inbox,
        } = plot;
        let boat = &perception.own.boat;
        let to_chart = unit_vector(boat.bearing_rad);
        let px_per_m = GLASS.rounding / RANGE_M;
        let texel = |pixel: Vec2| {
            (boat.position.xz() + to_chart.rotate(pixel) / px_per_m + MARGIN_M) * self.texels_per_m
        };
        let sweep = unit_vector(cycle_phase(perception.tick(), SWEEP_TICKS) * TAU)
            .rotate(Vec2::NEG_Y)
            * GLASS.rounding;
        let back = unit_vector(-TAU / f32::from(WEDGES));
        let mut edge = sweep;
        for wedge in 0..WEDGES {
            let glow = |wedge: u8| {
                let fresh = 1.0 - f32::from(wedge) / f32::from(WEDGES);
                PHOSPHOR.with_alpha(0.4 + 0.6 * fresh * fresh)
            };
            let corner = |pixel: Vec2, wedge| (GLASS.centre + pixel, texel(pixel), glow(wedge));
            let next = back.rotate(edge);
            painter.quad(
                &self.chart,
                [
                    corner(Vec2::ZERO, wedge),
                    corner(edge, wedge),
                    corner(next, wedge + 1),
                    corner(Vec2::ZERO, wedge + 1),
                ],
            );
            edge = next;
        }
        let mut edge = sweep;
        for alpha in [0.3, 0.18, 0.11, 0.06, 0.03] {
            let next = unit_vector(-0.1).rotate(edge);
            painter.polygon(
                [Vec2::ZERO, edge, next, Vec2::ZERO].map(|pixel| GLASS.centre + pixel),
                PHOSPHOR.with_alpha(alpha),
            );
            edge = next;
        }
        let across = sweep.perp() / GLASS.rounding * 0.7;
        painter.polygon(
            [across, sweep + across, sweep - across, -across].map(|pixel| GLASS.centre + pixel),
            PHOSPHOR.with_alpha(0.9),
        );

        if let Some(age) = perception.own.ping_age_ticks().filter(|&age| age < 40) {
            let share = f32::from(age) / 40.0;
            blips::ring(
                painter,
                GLASS.centre,
                share * (GLASS.rounding - 2.0),
                PHOSPHOR.with_alpha(1.5 - share),
            );
        }
        let to_glass = unit_vector(-boat.bearing_rad);
        for (square, left) in inbox.marked_squares() {
            let pixel =
                to_glass.rotate((world.square_centre(square) - boat.position).xz()) * px_per_m;
            let centre = GLASS.centre + pixel.clamp_length_max(GLASS.rounding - 14.0);
            let style = TextStyle::new(AMBER.with_alpha(6.0 * left))
                .centred()
                .shadowed();
            painter.text(centre - Vec2::Y * 4.0, style, square);
        }
        painter.text(
            GLASS.centre + Vec2::Y * (GLASS.rounding - 15.0),
            TextStyle::new(PHOSPHOR.opaque()).centred().shadowed(),
            world.square_at(boat.position),
        );
        blips::plot(painter, perception, marker, |at, is_vital| {
            let pixel = to_glass.rotate((at - boat.position).xz()) * px_per_m;
            let rim_px = GLASS.rounding - 4.0;
            (is_vital || pixel.length() < rim_px)
                .then(|| GLASS.centre + pixel.clamp_length_max(rim_px))
        });
        let north = GLASS.centre + to_glass.rotate(Vec2::NEG_Y) * (GLASS.rounding - 8.0);
        // At the foot of the glass it would run into the name of the square.
        if north.y < GLASS.centre.y || (north.x - GLASS.centre.x).abs() > 12.0 {
            let style = TextStyle::new(IVORY.opaque()).centred().shadowed();
            painter.text(north - Vec2::Y * 4.0, style, 'N');
        }
        blips::arrow(
            painter,
            GLASS.centre,
            perception
                .own
                .periscope
                .map_or(0.0, |scope| scope - boat.bearing_rad),
        );
    }

    /// Draws the whole map, north up, in lettered and numbered squares.
    pub fn draw_map(&self, painter: &mut Painter2d, plot: Plot) {
        let Plot {
            perception,
            marker,
            world,
            inbox,
        } = plot;
        let size_m = world.map.size_m();
        const PAPER: Shape = Shape::rectangle(79.0, 18.0, 168.0, 168.0);
        painter.fill(FACE, BRASS.opaque());
        painter.fill(FACE.grown(-2.0), Colour::hex(0x04201a).opaque());
        let corner = |spot: Vec2| {
            (
                PAPER.corner() + spot * PAPER.half * 2.0,
                (spot * size_m + MARGIN_M) * self.texels_per_m,
                PHOSPHOR.with_alpha(0.6),
            )
        };
        painter.quad(
            &self.chart,
            [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(corner),
        );
        let start = PAPER.corner();
        let side = PAPER.half.x * 2.0;
        for square in 0..=SQUARES {
            let along = f32::from(square) * side / f32::from(SQUARES);
            painter.fill(
                Shape::rectangle(start.x + along, start.y, 1.0, side),
                PHOSPHOR.with_alpha(0.18),
            );
            painter.fill(
                Shape::rectangle(start.x, start.y + along, side, 1.0),
                PHOSPHOR.with_alpha(0.18),
            );
            if square < SQUARES {
                let style = TextStyle::new(PHOSPHOR.opaque()).centred();
                painter.text(
                    start + Vec2::new(along + 11.0, -10.0),
                    style,
                    char::from(b'A' + square),
                );
                painter.text(start + Vec2::new(-6.0, along + 7.0), style, square + 1);
            }
        }
        for (square, left) in inbox.marked_squares() {
            let centre = start + square.centre_fraction() * side + 0.5;
            let half = side / f32::from(SQUARES) / 2.0;
            let alpha = (6.0 * left).at_most(1.0);
            let pulse = 0.3 + 0.12 * unit_vector(cycle_phase(perception.tick(), 50) * TAU).x;
            painter.fill(
                Shape::circle(centre.x, centre.y, half),
                AMBER.with_alpha(pulse * alpha),
            );
            let style = TextStyle::new(AMBER.with_alpha(alpha)).centred().shadowed();
            painter.text(centre - Vec2::Y * 4.0, style, square);
        }
        let pixel = |at: Vec3| start + (at.xz() / size_m).clamp(Vec2::ZERO, Vec2::ONE) * side;
        blips::plot(painter, perception, marker, |at, _| Some(pixel(at)));
        blips::arrow(
            painter,
            pixel(perception.own.boat.position),
            perception.own.boat.bearing_rad,
        );
    }
}
