//! The HUD's compass, and its gauges of the player's own boat.

use std::f32::consts::TAU;

use arrayvec::ArrayString;
use glam::Vec2;

use super::layout::{Layout, TOP_BAND};
use super::radio::{RADIO_PX, RADIO_TEXT_PX};
use super::{MIDDLE, PLAIN, draw_bar_backing, fill_bar};
use crate::app::ui::painter::TextStyle;
use crate::app::ui::shape::Shape;
use crate::app::ui::{
    AIR, ALARM, AMBER, FamilyText, INK, IVORY, Layer, PHOSPHOR, Painter2d, blips,
};
use crate::base::assets::Colour;
use crate::base::maths::{FastMinMax, floor, ramp, wrap_rad};
use crate::sim::combat::{Bearing, BearingKind, Sub};
use crate::sim::sea::Family;
use crate::sim::sea::marker_colours::ENEMY;

const COMPASS_PX_PER_RAD: f32 = 56.0;
const COMPASS_HALF_WIDTH_PX: f32 = 58.0;
/// Every third mark of the compass is one of these.
const POINTS: [&str; 8] = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];
const MARKS: i32 = 3 * POINTS.len() as i32;

/// All of the gauges on each side.
const CORNERS: [Shape; 2] = [
    Shape::rectangle(0.0, 198.0, 100.0, 39.0),
    Shape::rectangle(274.0, 198.0, 126.0, 39.0),
];
/// The bars of the hull and the air, and those of the tubes.
const LEVEL_BARS: [Shape; 2] = [
    Shape::rectangle(34.0, 215.0, 64.0, 6.0),
    Shape::rectangle(34.0, 227.0, 64.0, 6.0),
];
const TUBE_BARS: [Shape; 2] = [
    Shape::rectangle(358.0, 215.0, 30.0, 6.0),
    Shape::rectangle(358.0, 227.0, 30.0, 6.0),
];
const ABILITY_BAR: Shape = Shape::rectangle(278.0, 227.0, 36.0, 6.0);

/// How far the gauges at some `x` rise. Only those on the left must clear the radio's portrait.
fn lift_at(x: f32, lift_px: u8) -> Vec2 {
    let most_px = if x < MIDDLE { RADIO_PX } else { RADIO_TEXT_PX };
    Vec2::Y * f32::from(lift_px.saturating_sub(RADIO_PX - most_px))
}

/// Draws the compass at the top; the hull, the air and the depth on the left; and the ability and the
/// tubes on the right. Those at the bottom are raised by `lift_px`.
pub fn draw_gauges(
    painter: &mut Painter2d,
    layout: &mut Layout,
    own: &Sub,
    bearing_rad: f32,
    is_below_layer: Option<bool>,
    lift_px: u8,
) {
    let lift = |shape: Shape| lift_at(shape.centre.x, lift_px);
    layout.reserve(TOP_BAND);
    for corner in CORNERS {
        layout.reserve(corner.at(corner.centre - lift(corner)));
    }
    let ability = AbilityLabel::of(own);
    painter.layer(
        Layer::Gauges,
        &(own.homing, lift_px, is_below_layer, ability.map(|it| it.0)),
        draw_fixtures,
    );
    let depth_m = (0.5 - own.boat.position.y) as u32;
    painter.layer(
        Layer::Depth,
        &(depth_m, lift_px),
        |painter, &(depth_m, lift_px)| {
            painter.text(
                Vec2::new(6.0, 201.0 - f32::from(lift_px)),
                PLAIN,
                format_args!("{depth_m} m"),
            );
        },
    );
    draw_compass_marks(painter, bearing_rad);

    let hull = own.hull / own.stats.hull;
    let hull_colour = if hull < 0.35 {
        ALARM.opaque()
    } else {
        PHOSPHOR.opaque()
    };
    let air = own.air_s / own.stats.air_s.at_least(1.0);
    let levels = [(hull, hull_colour), (air, AIR.opaque())];
    for (bar, (share, colour)) in LEVEL_BARS.into_iter().zip(levels) {
        fill_bar(
            painter,
            bar.corner() - lift(bar),
            bar.half * 2.0,
            share,
            colour,
        );
    }
    for (bar, loaded) in TUBE_BARS.into_iter().zip(own.tubes_loaded()) {
        draw_tube(painter, bar.corner() - lift(bar), loaded);
    }
    if let Some((label, share)) = ability {
        let colour = label.state.colour().opaque();
        let corner = ABILITY_BAR.corner() - lift(ABILITY_BAR);
        fill_bar(painter, corner, ABILITY_BAR.half * 2.0, share, colour);
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Readiness {
    Running,
    Recharging,
    Ready,
}

impl Readiness {
    fn colour(self) -> Colour {
        match self {
            Self::Running => AIR,
            Self::Recharging => AMBER,
            Self::Ready => PHOSPHOR,
        }
    }
}

/// What stands over the ability's bar.
#[derive(Clone, Copy, Hash)]
struct AbilityLabel {
    family: Family,
    uses_left: Option<u8>,
    state: Readiness,
}

impl AbilityLabel {
    /// With the share of the bar, which fills as the ability recharges and drains as it runs.
    fn of(own: &Sub) -> Option<(Self, f32)> {
        let ability = own.stats.ability.as_ref()?;
        let share = own.ability.share(ability);
        let state = if own.ability.is_active() {
            Readiness::Running
        } else if share < 1.0 {
            Readiness::Recharging
        } else {
            Readiness::Ready
        };
        let label = Self {
            family: ability.family(),
            uses_left: own.ability.uses_left(ability),
            state,
        };
        Some((label, share))
    }

    fn draw(self, painter: &mut Painter2d, bar: Shape) {
        let ink = match self.state {
            Readiness::Recharging => IVORY.with_alpha(0.6),
            state => state.colour().opaque(),
        };
        draw_bar_backing(painter, bar);
        let mut text = ArrayString::<8>::new();
        text.push_str(FamilyText::of(self.family).label);
        if let Some(left) = self.uses_left {
            text.push(' ');
            text.push(char::from(b'0' + left));
        }
        let style = TextStyle::new(ink).centred().with_backing();
        painter.text_str(bar.centre - Vec2::Y * 16.0, style, &text);
    }
}

/// Draws the backings, the names, and which side of the layer the boat is on.
fn draw_fixtures(
    painter: &mut Painter2d,
    &(homing, lift_px, is_below_layer, ability): &(u8, u8, Option<bool>, Option<AbilityLabel>),
) {
    let at = |x: f32, y: f32| Vec2::new(x, y) - lift_at(x, lift_px);
    let raised = |bar: Shape| bar.at(at(bar.centre.x, bar.centre.y));
    for side in [-1.0, 1.0] {
        let [inner, outer] = [0.0, side * (COMPASS_HALF_WIDTH_PX + 6.0)]
            .map(|x| [2.0, 16.0].map(|y| Vec2::new(MIDDLE + x, y)));
        painter.fade(inner, [outer[1], outer[0]], INK, 0.65);
    }
    blips::diamond(
        painter,
        Vec2::new(MIDDLE, 17.0),
        Vec2::new(3.0, 2.5),
        AMBER.opaque(),
    );
    for (edge, inner) in [(0.0, 56.0), (400.0, 316.0)] {
        let [edge, inner] = [edge, inner].map(|x| [198.0, 237.0].map(|y| at(x, y)));
        painter.fade(edge, [inner[1], inner[0]], INK, 0.72);
    }
    for (bar, name) in LEVEL_BARS.into_iter().zip(["HULL", "AIR"]) {
        painter.text(at(6.0, bar.corner().y - 1.0), PLAIN, name);
        draw_bar_backing(painter, raised(bar));
    }
    if let Some(is_below) = is_below_layer {
        let (text, colour) = if is_below {
            ("under layer", AIR)
        } else {
            ("over layer", IVORY)
        };
        painter.text(
            at(42.0, 201.0),
            TextStyle::new(colour.opaque()).with_backing(),
            text,
        );
    }
    painter.text(at(353.0, 220.0), PLAIN.right_aligned(), "TUBES");
    for bar in TUBE_BARS {
        draw_bar_backing(painter, raised(bar));
    }
    let colour = if homing > 0 {
        AMBER.opaque()
    } else {
        IVORY.with_alpha(0.5)
    };
    painter.text(
        at(393.0, 201.0),
        TextStyle::new(colour).shadowed().right_aligned(),
        format_args!("HOMING {homing}"),
    );
    if let Some(label) = ability {
        label.draw(painter, raised(ABILITY_BAR));
    }
}

fn draw_compass_marks(painter: &mut Painter2d, bearing_rad: f32) {
    const MARK_RAD: f32 = TAU / MARKS as f32;
    let first = floor((bearing_rad - COMPASS_HALF_WIDTH_PX / COMPASS_PX_PER_RAD) / MARK_RAD) + 1;
    let mut x = (first as f32 * MARK_RAD - bearing_rad) * COMPASS_PX_PER_RAD;
    for mark in first..first.saturating_add(MARKS) {
        if x >= COMPASS_HALF_WIDTH_PX {
            break;
        }
        let colour = IVORY.with_alpha(ramp(x.abs(), COMPASS_HALF_WIDTH_PX, 36.0));
        let mark = mark.rem_euclid(MARKS) as usize;
        if mark.is_multiple_of(3) {
            let style = TextStyle::new(colour).centred().shadowed();
            painter.text_str(Vec2::new(MIDDLE + x, 5.0), style, POINTS[mark / 3]);
        } else {
            painter.fill(Shape::rectangle(MIDDLE + x, 7.0, 1.0, 4.0), colour);
        }
        x += MARK_RAD * COMPASS_PX_PER_RAD;
    }
}

/// Marks the bearings that are heard under the compass, the louder the larger. One that lies beyond
/// its end is an arrow there. A ping is white.
#[inline(never)]
pub fn draw_bearings(painter: &mut Painter2d, bearings: &[Bearing], facing_rad: f32) {
    for bearing in bearings {
        let x = wrap_rad(bearing.rad - facing_rad) * COMPASS_PX_PER_RAD;
        let (centre, way) = if x.abs() <= COMPASS_HALF_WIDTH_PX {
            (Vec2::new(MIDDLE + x, 16.5), Vec2::NEG_Y)
        } else {
            let end = (COMPASS_HALF_WIDTH_PX + 1.0).copysign(x);
            (Vec2::new(MIDDLE + end, 9.0), Vec2::X * x.signum())
        };
        let colour = match bearing.kind {
            BearingKind::Screws => ENEMY.opaque(),
            BearingKind::Ping => Colour::WHITE.opaque(),
        };
        let size = 1.5 + 2.0 * bearing.strength;
        for (size, colour) in [(size + 1.5, INK.with_alpha(0.8)), (size, colour)] {
            let [tip, base] = [1.0, -0.7].map(|along| centre + way * size * along);
            let wing = way.perp() * size * 1.3;
            painter.polygon([tip, base + wing, base - wing, tip], colour);
        }
    }
}

/// Fills a tube's bar. One that is loaded has a nose, like a torpedo.
#[inline(never)]
fn draw_tube(painter: &mut Painter2d, corner: Vec2, loaded: f32) {
    let size = TUBE_BARS[0].half * 2.0;
    if loaded < 1.0 {
        return fill_bar(painter, corner, size, loaded, AMBER.opaque());
    }
    fill_bar(painter, corner, size, 1.0, PHOSPHOR.opaque());
    let top = corner.with_x(corner.x + size.x);
    let nose = [top, top + Vec2::new(5.0, 3.0), corner + size, top];
    painter.polygon(nose, PHOSPHOR.opaque());
}
