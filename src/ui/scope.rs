//! The sonar scope: a chart that turns with the boat, lit by a sweep.

use std::f32::consts::TAU;

use glam::{Vec2, Vec2Swizzles, Vec3, Vec3Swizzles};

use super::shape::Shape;
use super::sheet::Type;
use super::{AMBER, IVORY, PHOSPHOR, Sheet};
use crate::content::Colour;
use crate::gfx::frame::{Filter, Format, Wrap};
use crate::gfx::{Image, Skin, Stock, materials};
use crate::maths::{cycle, floor, ramp, unit};
use crate::sea::Place;

/// The scope's glass on the panel.
pub const GLASS: Shape = Shape::circle(160.0, 80.0, 66.0);
/// How long the sweep takes to go round.
pub const SWEEP_TICKS: u32 = 240;
const RANGE_M: f32 = 85.0;
const WEDGES: u8 = 32;
const CHART_TEXELS: usize = 256;
/// The chart reaches this far beyond the map, so that its edge can be marked.
const MARGIN_M: f32 = 8.0;
const CONTOUR_M: f32 = 3.0;

/// A map's chart.
#[derive(Clone, Debug)]
pub struct Scope {
    chart: Skin,
    texels_per_m: f32,
}

impl Scope {
    /// Draws the chart: contours, high ground, and all that is solid.
    pub fn new(place: &Place, stock: &mut Stock) -> Self {
        let side_m = place.map.size_m() + 2.0 * MARGIN_M;
        let texels_per_m = CHART_TEXELS as f32 / side_m;
        let (lowest, highest) = place.seabed.range_m();
        let mut image = Image::grey(CHART_TEXELS, CHART_TEXELS, |share| {
            let spot = share * side_m - MARGIN_M;
            let outside_m = place.way_back(spot.xxy()).length();
            if outside_m > 0.0 {
                // Hatched, as a chart marks foul ground.
                return if outside_m < 6.0 && floor(spot.element_sum() / 4.0) % 2 == 0 {
                    0.6
                } else {
                    0.0
                };
            }
            let (height, normal) = place.seabed.height_and_normal(spot.x, spot.y);
            let off_contour_m =
                (height / CONTOUR_M - floor(height / CONTOUR_M + 0.5) as f32).abs() * CONTOUR_M;
            let contour = ramp(
                off_contour_m * texels_per_m,
                normal.xz().length() + 0.01,
                0.0,
            );
            0.08 + 0.24 * ramp(height, lowest - 0.01, highest) + 0.22 * contour
        });
        for solid in place.solids_near(Vec3::ZERO, 2.0 * side_m) {
            let flat = crate::maths::Capsule {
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
                        Colour::WHITE.times(0.9),
                        0.3 - flat.distance(at) * texels_per_m,
                    ))
                },
            );
        }
        let texture = stock.texture(image.texture(Format::Luminance8, Filter::Linear, Wrap::Clamp));
        Self {
            chart: Skin::new(
                &materials::PHOSPHOR,
                texture,
                Vec2::splat(CHART_TEXELS as f32),
            ),
            texels_per_m,
        }
    }

    /// Draws what the glass shows, with the bow at the top.
    pub fn draw(&self, sheet: &mut Sheet, lookout: crate::combat::Lookout) {
        let boat = &lookout.own.boat;
        let (to_chart, px_per_m) = (unit(boat.bearing_rad), GLASS.rounding / RANGE_M);
        let texel = |pixel: Vec2| {
            (boat.position.xz() + to_chart.rotate(pixel) / px_per_m + MARGIN_M) * self.texels_per_m
        };
        let sweep =
            unit(cycle(lookout.tick(), SWEEP_TICKS) * TAU).rotate(Vec2::NEG_Y) * GLASS.rounding;
        let back = unit(-TAU / f32::from(WEDGES));
        let mut edge = sweep;
        for wedge in 0..WEDGES {
            let glow = |wedge: u8| {
                let fresh = 1.0 - f32::from(wedge) / f32::from(WEDGES);
                PHOSPHOR.with_alpha(0.4 + 0.6 * fresh * fresh)
            };
            let corner = |pixel: Vec2, wedge| (GLASS.centre + pixel, texel(pixel), glow(wedge));
            let next = back.rotate(edge);
            sheet.quad(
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
            let next = unit(-0.1).rotate(edge);
            sheet.polygon(
                [Vec2::ZERO, edge, next, Vec2::ZERO].map(|pixel| GLASS.centre + pixel),
                PHOSPHOR.with_alpha(alpha),
            );
            edge = next;
        }
        let across = sweep.perp() / GLASS.rounding * 0.7;
        sheet.polygon(
            [across, sweep + across, sweep - across, -across].map(|pixel| GLASS.centre + pixel),
            PHOSPHOR.with_alpha(0.9),
        );

        let to_glass = unit(-boat.bearing_rad);
        for torpedo in lookout.torpedoes() {
            let pixel = to_glass.rotate((torpedo.position - boat.position).xz()) * px_per_m;
            if pixel.length() < GLASS.rounding - 2.0 {
                sheet.fill(
                    Shape::circle(0.0, 0.0, 1.5).at(GLASS.centre + pixel),
                    AMBER.opaque(),
                );
            }
        }
        let north = GLASS.centre + to_glass.rotate(Vec2::NEG_Y) * (GLASS.rounding - 8.0);
        sheet.text(
            north - Vec2::Y * 4.0,
            Type::new(IVORY.opaque()).centred().shadowed(),
            'N',
        );
        let arrow = [
            Vec2::new(0.0, -6.0),
            Vec2::new(4.0, 5.0),
            Vec2::new(0.0, 2.5),
            Vec2::new(-4.0, 5.0),
        ];
        sheet.polygon(arrow.map(|pixel| GLASS.centre + pixel), AMBER.opaque());
    }
}
