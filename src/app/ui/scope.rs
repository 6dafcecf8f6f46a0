//! The sonar scope: a chart that turns with the boat, lit by a sweep; and the same chart whole.

use std::f32::consts::TAU;

use glam::{Vec2, Vec2Swizzles, Vec3, Vec3Swizzles};

use super::metalwork::BRASS;
use super::morse_panel::FACE;
use super::painter::TextStyle;
use super::shape::Shape;
use super::{AIR, AMBER, IVORY, Layer, PHOSPHOR, Painter2d, blips};
use crate::base::assets::Colour;
use crate::base::maths::{FastMinMax, cycle_phase, floor, unit_vector};
use crate::chat::Inbox;
use crate::chat::Square;
use crate::gpu::frame::{TextureFilter, TextureFormat, Wrap};
use crate::render::{GpuResources, Image, QuadMaterial, Vertex2d, materials};
use crate::sim::combat::{Bearing, Perception};
use crate::sim::sea::{Seabed, World};

/// The scope's glass on the panel.
pub const GLASS: Shape = Shape::circle(160.0, 80.0, 66.0);
/// How long the sweep takes to go round.
pub const SWEEP_TICKS: u32 = 240;
const RANGE_M: f32 = 115.0;
const PX_PER_M: f32 = GLASS.rounding / RANGE_M;
/// Where the whole map lies.
const PAPER: Shape = Shape::rectangle(79.0, 18.0, 168.0, 168.0);
const MAP_BEAM_PX: f32 = 70.0;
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
    pub bearings: &'a [Bearing],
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
    /// Paints the chart: contours, high ground, all that is solid, and currents.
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
            if (world.roof.as_ref()).is_some_and(|roof| roof.nearest_corner(spot) < height + 4.0) {
                return 0.7;
            }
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
        paint_currents(&mut image, world, texels_per_m);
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

    /// Draws the chart in the glass, with the bow at the top, and the sweep.
    pub fn draw_chart(&self, painter: &mut Painter2d, perception: Perception) {
        let boat = &perception.own.boat;
        let sweep =
            -unit_vector(cycle_phase(perception.tick(), SWEEP_TICKS) * TAU).perp() * GLASS.rounding;
        let middle = (boat.position.xz() + MARGIN_M) * self.texels_per_m;
        let to_texels = unit_vector(boat.bearing_rad) * (self.texels_per_m / PX_PER_M);
        let hub = Vertex2d::new(GLASS.centre, middle, [0; 4]);
        let back = unit_vector(-TAU / f32::from(WEDGES));
        let mut edge = sweep;
        let mut fresh = 1.0;
        let mut next_spoke = || {
            let glow = PHOSPHOR.with_alpha(0.4 + 0.6 * fresh * fresh);
            let rim = Vertex2d::new(GLASS.centre + edge, middle + to_texels.rotate(edge), glow);
            edge = back.rotate(edge);
            fresh -= 1.0 / f32::from(WEDGES);
            [hub.with_colour(glow), rim]
        };
        let mut spoke = next_spoke();
        for wedge in painter.quads.reserve(&self.chart, WEDGES.into()) {
            let next = next_spoke();
            *wedge = [spoke[0], spoke[1], next[1], next[0]];
            spoke = next;
        }
        draw_sweep(painter, sweep);
    }

    /// Draws what is plotted on the glass.
    pub fn draw_plot(&self, painter: &mut Painter2d, plot: &Plot) {
        let Plot {
            perception,
            bearings,
            marker,
            world,
            inbox,
        } = *plot;
        let boat = &perception.own.boat;
        if let Some(age) = perception.own.ping_age_ticks().filter(|&age| age < 40) {
            let share = f32::from(age) / 40.0;
            blips::ring(
                painter,
                GLASS.centre,
                share * (GLASS.rounding - 2.0),
                PHOSPHOR.with_alpha(1.5 - share),
            );
        }
        for &bearing in bearings {
            let reach = GLASS.rounding - 1.0;
            blips::beam(painter, GLASS.centre, reach, bearing, boat.bearing_rad);
        }
        let to_glass = unit_vector(-boat.bearing_rad);
        let offset = |at: Vec3| to_glass.rotate((at - boat.position).xz()) * PX_PER_M;
        for (square, left) in inbox.marked_squares() {
            let pixel = offset(world.square_centre(square)).clamp_length_max(GLASS.rounding - 14.0);
            let style = TextStyle::new(AMBER.with_alpha(6.0 * left))
                .centred()
                .shadowed();
            painter.text_str(GLASS.centre + pixel - Vec2::Y * 4.0, style, &square.name());
        }
        painter.text_str(
            GLASS.centre + Vec2::Y * (GLASS.rounding - 15.0),
            TextStyle::new(PHOSPHOR.opaque()).centred().shadowed(),
            &world.square_at(boat.position).name(),
        );
        let place = |at: Vec3, is_vital: bool| {
            const RIM_PX: f32 = GLASS.rounding - 4.0;
            let pixel = offset(at);
            let length = pixel.length();
            if length < RIM_PX {
                Some(GLASS.centre + pixel)
            } else {
                is_vital.then(|| GLASS.centre + pixel * (RIM_PX / length))
            }
        };
        draw_pockets(painter, plot, &place);
        blips::plot(painter, perception, marker, &place);
        let north = GLASS.centre - to_glass.perp() * (GLASS.rounding - 8.0);
        // At the foot of the glass it would run into the name of the square.
        if north.y < GLASS.centre.y || (north.x - GLASS.centre.x).abs() > 12.0 {
            let style = TextStyle::new(IVORY.opaque()).centred().shadowed();
            painter.text_str(north - Vec2::Y * 4.0, style, "N");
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
    pub fn draw_map(&self, painter: &mut Painter2d, plot: &Plot) {
        let Plot {
            perception,
            bearings,
            marker,
            world,
            inbox,
        } = *plot;
        let size_m = world.map.size_m();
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
        painter.layer(Layer::Chart, &(), |painter, ()| draw_grid(painter));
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
            painter.text_str(centre - Vec2::Y * 4.0, style, &square.name());
        }
        let pixel = |at: Vec3| start + (at.xz() / size_m).clamp(Vec2::ZERO, Vec2::ONE) * side;
        let own = pixel(perception.own.boat.position);
        for &bearing in bearings {
            // It stops short of the paper's edge.
            let way = -unit_vector(bearing.rad).perp();
            let room = (PAPER.half - (own - PAPER.centre) * way.signum()) / (way.abs() + 0.1);
            blips::beam(
                painter,
                own,
                room.min_element().at_most(MAP_BEAM_PX),
                bearing,
                0.0,
            );
        }
        draw_pockets(painter, plot, &|at, _| Some(pixel(at)));
        blips::plot(painter, perception, marker, &|at, _| Some(pixel(at)));
        blips::arrow(painter, own, perception.own.boat.bearing_rad);
    }
}

/// Paints a row of chevrons down each current.
fn paint_currents(image: &mut Image, world: &World, texels_per_m: f32) {
    const HALF_TEXELS: f32 = 4.5;
    for current in &world.map.currents {
        for leg in current.centre_line().windows(2) {
            let way = (leg[1] - leg[0]).normalize_or(Vec2::X);
            let middle = (leg[0].midpoint(leg[1]) + MARGIN_M) * texels_per_m;
            image.paint(middle, Vec2::splat(HALF_TEXELS * 1.5), |offset| {
                let across = offset.perp_dot(way).abs();
                let off_the_arm = (offset.dot(way) + across - HALF_TEXELS / 2.0).abs();
                Some((
                    Colour::WHITE,
                    (1.7 - off_the_arm).at_most(HALF_TEXELS - across),
                ))
            });
        }
    }
}

/// Marks a roof's pockets of air, as [`blips::plot`] would. For a boat that needs one, the nearest
/// is held at the edge of the glass.
fn draw_pockets(painter: &mut Painter2d, plot: &Plot, pixel: &dyn Fn(Vec3, bool) -> Option<Vec2>) {
    let Some(roof) = &plot.world.map.roof else {
        return;
    };
    let own = plot.perception.own;
    let wanted =
        (roof.nearest_pocket(own.boat.position.xz())).filter(|_| own.is_breathless(plot.world));
    for spot in roof.pockets.iter().map(|pocket| pocket.at.0) {
        if let Some(pixel) = pixel(spot.xxy(), wanted == Some(spot)) {
            blips::ring(painter, pixel, 7.9, AIR.opaque());
            let style = TextStyle::new(IVORY.opaque()).centred().shadowed();
            painter.text_str(pixel - Vec2::Y * 4.0, style, "AIR");
        }
    }
}

/// Draws the sweep's line, from the middle of the glass to `tip`, and the glow that trails it.
fn draw_sweep(painter: &mut Painter2d, tip: Vec2) {
    /// Not inlined, or the loop would be unrolled into five copies.
    #[inline(never)]
    fn draw_trail(painter: &mut Painter2d, edge: Vec2, colour: [u8; 4]) -> Vec2 {
        let next = unit_vector(-0.1).rotate(edge);
        let hub = GLASS.centre;
        painter.polygon([hub, hub + edge, hub + next, hub], colour);
        next
    }
    let mut edge = tip;
    for alpha in [0.3, 0.18, 0.11, 0.06, 0.03] {
        edge = draw_trail(painter, edge, PHOSPHOR.with_alpha(alpha));
    }
    let across = tip.perp() * (0.7 / GLASS.rounding);
    painter.polygon(
        [across, tip + across, tip - across, -across].map(|pixel| GLASS.centre + pixel),
        PHOSPHOR.with_alpha(0.9),
    );
}

/// Draws the map's squares, with their letters and numbers.
fn draw_grid(painter: &mut Painter2d) {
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
}
