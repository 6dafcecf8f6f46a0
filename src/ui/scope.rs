//! The sonar scope: a chart that turns with the boat, lit by a sweep; and the same chart whole.

use std::f32::consts::TAU;

use glam::{Vec2, Vec2Swizzles, Vec3, Vec3Swizzles};

use super::metalwork::BRASS;
use super::morse_panel::FACE;
use super::shape::Shape;
use super::sheet::Type;
use super::{AMBER, IVORY, PHOSPHOR, Sheet, blips};
use crate::chat::Inbox;
use crate::combat::Lookout;
use crate::content::Colour;
use crate::gfx::frame::{Filter, Format, Wrap};
use crate::gfx::{Image, Skin, Stock, materials};
use crate::maths::{Limit, cycle, floor, unit};
use crate::sea::{Place, Seabed, Square};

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
    /// What the captain knows.
    pub lookout: Lookout<'a>,
    /// Where they should go.
    pub marker: Option<Vec3>,
    /// The map.
    pub place: &'a Place,
    /// For the squares that messages mark.
    pub inbox: &'a Inbox,
}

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
        let (middle_m, (lowest, highest)) = (place.map.size_m() / 2.0, place.seabed.range_m());
        let mut image = Image::grey(CHART_TEXELS, CHART_TEXELS, |share| {
            let spot = share * side_m - MARGIN_M;
            if (spot - middle_m).abs().max_element() > middle_m {
                let outside_m = place.way_back(spot.xxy()).length();
                // Hatched, as a chart marks foul ground.
                return if outside_m < 6.0 && floor(spot.element_sum() / 4.0) % 2 == 0 {
                    0.6
                } else {
                    0.0
                };
            }
            let (height, rise) = place.seabed.facet(spot.x, spot.y);
            let rise_m2 = rise.length_squared();
            let steepness = (rise_m2 / (rise_m2 + Seabed::CELL_M * Seabed::CELL_M)).sqrt();
            let off_contour_m =
                (height / CONTOUR_M - floor(height / CONTOUR_M + 0.5) as f32).abs() * CONTOUR_M;
            let contour = (1.0 - off_contour_m * texels_per_m / (steepness + 0.01)).at_least(0.0);
            0.08 + (height - lowest + 0.01) * (0.24 / (highest - lowest + 0.01)) + 0.22 * contour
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
    pub fn draw(&self, sheet: &mut Sheet, plot: Plot) {
        let Plot {
            lookout,
            marker,
            place,
            inbox,
        } = plot;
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

        if let Some(age) = lookout.own.ping_age_ticks().filter(|&age| age < 40) {
            let share = f32::from(age) / 40.0;
            blips::ring(
                sheet,
                GLASS.centre,
                share * (GLASS.rounding - 2.0),
                PHOSPHOR.with_alpha(1.5 - share),
            );
        }
        let to_glass = unit(-boat.bearing_rad);
        for (square, left) in inbox.marks() {
            let pixel = to_glass.rotate((square.middle(place) - boat.position).xz()) * px_per_m;
            let centre = GLASS.centre + pixel.clamp_length_max(GLASS.rounding - 14.0);
            let style = Type::new(AMBER.with_alpha(6.0 * left)).centred().shadowed();
            sheet.text(centre - Vec2::Y * 4.0, style, square);
        }
        sheet.text(
            GLASS.centre + Vec2::Y * (GLASS.rounding - 15.0),
            Type::new(PHOSPHOR.opaque()).centred().shadowed(),
            Square::at(boat.position, place),
        );
        blips::plot(sheet, lookout, marker, |at, is_vital| {
            let pixel = to_glass.rotate((at - boat.position).xz()) * px_per_m;
            let rim_px = GLASS.rounding - 4.0;
            (is_vital || pixel.length() < rim_px)
                .then(|| GLASS.centre + pixel.clamp_length_max(rim_px))
        });
        let north = GLASS.centre + to_glass.rotate(Vec2::NEG_Y) * (GLASS.rounding - 8.0);
        // At the foot of the glass it would run into the name of the square.
        if north.y < GLASS.centre.y || (north.x - GLASS.centre.x).abs() > 12.0 {
            let style = Type::new(IVORY.opaque()).centred().shadowed();
            sheet.text(north - Vec2::Y * 4.0, style, 'N');
        }
        blips::arrow(
            sheet,
            GLASS.centre,
            lookout
                .own
                .periscope
                .map_or(0.0, |scope| scope - boat.bearing_rad),
        );
    }

    /// Draws the whole map, north up, in lettered and numbered squares.
    pub fn draw_map(&self, sheet: &mut Sheet, plot: Plot) {
        let Plot {
            lookout,
            marker,
            place,
            inbox,
        } = plot;
        let size_m = place.map.size_m();
        const PAPER: Shape = Shape::rectangle(79.0, 18.0, 168.0, 168.0);
        sheet.fill(FACE, BRASS.opaque());
        sheet.fill(FACE.grown(-2.0), Colour::hex(0x04201a).opaque());
        let corner = |spot: Vec2| {
            (
                PAPER.corner() + spot * PAPER.half * 2.0,
                (spot * size_m + MARGIN_M) * self.texels_per_m,
                PHOSPHOR.with_alpha(0.6),
            )
        };
        sheet.quad(
            &self.chart,
            [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(corner),
        );
        let (start, side) = (PAPER.corner(), PAPER.half.x * 2.0);
        for square in 0..=SQUARES {
            let along = f32::from(square) * side / f32::from(SQUARES);
            sheet.fill(
                Shape::rectangle(start.x + along, start.y, 1.0, side),
                PHOSPHOR.with_alpha(0.18),
            );
            sheet.fill(
                Shape::rectangle(start.x, start.y + along, side, 1.0),
                PHOSPHOR.with_alpha(0.18),
            );
            if square < SQUARES {
                let style = Type::new(PHOSPHOR.opaque()).centred();
                sheet.text(
                    start + Vec2::new(along + 11.0, -10.0),
                    style,
                    char::from(b'A' + square),
                );
                sheet.text(start + Vec2::new(-6.0, along + 7.0), style, square + 1);
            }
        }
        for (square, left) in inbox.marks() {
            let (centre, half) = (
                start + square.share() * side + 0.5,
                side / f32::from(SQUARES) / 2.0,
            );
            let alpha = (6.0 * left).at_most(1.0);
            let pulse = 0.3 + 0.12 * unit(cycle(lookout.tick(), 50) * TAU).x;
            sheet.fill(
                Shape::circle(centre.x, centre.y, half),
                AMBER.with_alpha(pulse * alpha),
            );
            let style = Type::new(AMBER.with_alpha(alpha)).centred().shadowed();
            sheet.text(centre - Vec2::Y * 4.0, style, square);
        }
        let pixel = |at: Vec3| start + (at.xz() / size_m).clamp(Vec2::ZERO, Vec2::ONE) * side;
        blips::plot(sheet, lookout, marker, |at, _| Some(pixel(at)));
        blips::arrow(
            sheet,
            pixel(lookout.own.boat.position),
            lookout.own.boat.bearing_rad,
        );
    }
}
