//! Warnings: a large one of what is about to hit, a line for lesser troubles, and the glow at the
//! screen's edges.

use std::fmt::Display;

use glam::{Vec2, Vec3};

use super::MIDDLE;
use super::layout::{FIGHT, HEADLINE, HINT_ROW, Layout};
use super::markers::on_screen;
use super::threat::{Advice, Side, Threat, ThreatKind};
use crate::app::ui::painter::TextStyle;
use crate::app::ui::{AIR, ALARM, AMBER, INK, IVORY, Layer, Painter2d, Shape, blips, text_style};
use crate::base::assets::Colour;
use crate::base::maths::{FastMinMax, bearing_of, cycle_phase, rough_sine, unit_vector};
use crate::render::{StereoCamera, TOP_SIZE};
use crate::sim::combat::{Cause, Sub};
use crate::sim::mission::SpecialAttack;

/// How deep a glow is at sea. With the radio and a warning, a deeper one is over half a screen of fill.
pub const GLOW_PX: f32 = 15.0;
/// The arrow to a threat keeps to an ellipse round the sight.
const ARROW_ORBIT: Vec2 = Vec2::new(52.0, 44.0);
const ARROW_CENTRE: Vec2 = Vec2::new(MIDDLE, FIGHT.centre.y - 11.0);
/// Under three beats a second, which is safe for eyes that flashes trouble.
const PULSE_TICKS: u32 = 24;
const PLATE: Colour = Colour::hex(0x70081c);
const PLATE_ALPHA: f32 = 0.85;
const FAINT_ALPHA: f32 = 0.25;

/// Tints the screen's two sides to a depth, by a share from 0 to 1. Returns whether that shows.
#[inline(always)]
pub fn draw_edge_glow(painter: &mut Painter2d, colour: Colour, depth_px: f32, share: f32) -> bool {
    let shows = share > 0.02;
    if shows {
        tint_edge(painter, Vec2::X, colour, depth_px, share);
        tint_edge(painter, Vec2::NEG_X, colour, depth_px, share);
    }
    shows
}

/// `way` is along an axis, from the screen's middle to the edge.
#[inline(never)]
fn tint_edge(painter: &mut Painter2d, way: Vec2, colour: Colour, depth_px: f32, share: f32) {
    let half = TOP_SIZE / 2.0;
    let [a, b] = [way.perp(), -way.perp()].map(|along| half + (way + along) * half);
    let inward = way * depth_px;
    painter.fade([a, b], [b - inward, a - inward], colour, 0.8 * share);
}

/// How the player steers, which decides the words of any advice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Helm {
    UpClimbs,
    UpDives,
    /// In a replay, or a round at the periscope.
    Unmanned,
}

fn advice_text(advice: Advice, helm: Helm) -> &'static str {
    match (advice, helm) {
        (_, Helm::Unmanned) => "",
        (Advice::Mask, _) => "Press {masker} to mask",
        (Advice::FindCover, _) => "No masker: turn hard, or find cover",
        (Advice::Climb, Helm::UpClimbs) => "Climb! {up}",
        (Advice::Climb, Helm::UpDives) => "Climb! {down}",
        (Advice::Dive, Helm::UpClimbs) => "Dive! {down}",
        (Advice::Dive, Helm::UpDives) => "Dive! {up}",
        (Advice::LowerPeriscope, _) => "Lower the periscope with {periscope}, and dive",
        (Advice::LeaveTheLine, _) => "Turn aside, at full speed!",
        (Advice::Shoot, _) => "Shoot it with {fire}",
        (Advice::TurnToPort, _) => "Turn left, hard!",
        (Advice::TurnToStarboard, _) => "Turn right, hard!",
        (Advice::ClimbThroughLayer, _) => "Climb above the layer!",
        (Advice::DiveThroughLayer, _) => "Dive below the layer!",
        (Advice::Run, _) => "Move clear: {faster} for speed",
    }
}

/// Whether a point of the world would be behind a warning's plate.
pub fn is_behind_plate(camera: &StereoCamera, at: Vec3) -> bool {
    on_screen(camera, at).is_some_and(|pixel| HEADLINE.grown(4.0).contains(pixel))
}

/// Names a threat and its side in large letters, and says what to do. Its plate `is_faint` while the
/// player's target is behind it.
#[inline(never)]
pub fn draw_threat_plate(
    painter: &mut Painter2d,
    layout: &mut Layout,
    threat: &Threat,
    helm: Helm,
    is_faint: bool,
) {
    layout.reserve(HEADLINE);
    let key = (
        threat.kind,
        threat.side,
        advice_text(threat.advice, helm),
        is_faint,
    );
    painter.layer(
        Layer::Notice,
        &key,
        |painter, &(kind, side, advice, is_faint)| {
            let backing = PLATE.with_alpha(if is_faint { FAINT_ALPHA } else { PLATE_ALPHA });
            let what = match kind {
                ThreatKind::Homing => "HOMING",
                ThreatKind::Torpedo => "TORPEDO",
                ThreatKind::Lock => "LOCK",
                ThreatKind::Mine => "MINE",
                ThreatKind::Ram | ThreatKind::Special(SpecialAttack::Ram) => "RAM",
                ThreatKind::Special(SpecialAttack::Inhale) => "INTAKE",
                ThreatKind::Special(SpecialAttack::Salvo) => "SALVO",
                // It comes from no one side.
                ThreatKind::Special(SpecialAttack::Barrage) => {
                    return draw_plate(painter, backing, &"BARRAGE", &advice);
                }
                ThreatKind::Charges => "CHARGES",
            };
            let side = match side {
                Side::Ahead => "AHEAD",
                Side::Astern => "ASTERN",
                Side::Port => "TO PORT",
                Side::Starboard => "STARBOARD",
                Side::Above => "ABOVE",
                Side::Below => "BELOW",
            };
            let line = painter.ui.name_controls(advice);
            draw_plate(painter, backing, &format_args!("{what} {side}"), &line);
        },
    );
}

/// Says what has sunk the boat, and counts down to any new one.
#[inline(never)]
pub fn draw_loss(
    painter: &mut Painter2d,
    layout: &mut Layout,
    loss: Option<(Cause, Option<&str>)>,
    respawn_s: Option<u32>,
) {
    layout.reserve(HEADLINE);
    painter.layer(Layer::Notice, &(loss, respawn_s), |painter, key| {
        let title = std::fmt::from_fn(|out| match key.1 {
            Some(seconds) => write!(out, "NEW BOAT IN {seconds}"),
            None => out.write_str("SUNK"),
        });
        let line = std::fmt::from_fn(|out| match (key.0, key.1) {
            (Some((cause, owner)), Some(_)) => write!(out, "Sunk by {}", cause.phrase(owner)),
            (Some((cause, owner)), None) => write!(out, "by {}", cause.phrase(owner)),
            (None, _) => Ok(()),
        });
        draw_plate(painter, INK.with_alpha(PLATE_ALPHA), &title, &line);
    });
}

fn draw_plate(painter: &mut Painter2d, backing: [u8; 4], title: &dyn Display, line: &dyn Display) {
    let line_width = painter.width(line);
    let width = (2.0 * painter.width(title)).at_least(line_width) + 14.0;
    let height = if line_width > 0.0 { 33.0 } else { 22.0 };
    let [left, top] = [MIDDLE - width / 2.0, HEADLINE.corner().y + 1.0];
    let plate = Shape::rectangle(left, top, width, height);
    painter.fill(plate, backing);
    for edge in [left, left + width - 3.0] {
        painter.fill(Shape::rectangle(edge, top, 3.0, height), ALARM.opaque());
    }
    let style = text_style(Colour::WHITE).large().centred();
    painter.text(Vec2::new(MIDDLE, top + 3.0), style, title);
    painter.text(
        Vec2::new(MIDDLE, top + 22.0),
        text_style(AMBER).centred(),
        line,
    );
}

/// Tints the edge of the screen that a threat lies beyond.
#[inline(never)]
pub fn draw_threat_glow(painter: &mut Painter2d, threat: &Threat, camera: &StereoCamera) {
    let from = threat.offset.normalize_or(Vec3::Y);
    let edge = match Side::of(from, bearing_of(camera.forward)) {
        Side::Ahead => return,
        Side::Port => Vec2::NEG_X,
        Side::Starboard => Vec2::X,
        Side::Above => Vec2::NEG_Y,
        Side::Astern | Side::Below => Vec2::Y,
    };
    tint_edge(painter, edge, ALARM, GLOW_PX, 1.0 + 0.2 * pulse_of(threat));
}

/// From -1 to 1.
fn pulse_of(threat: &Threat) -> f32 {
    rough_sine(cycle_phase(threat.age_ticks, PULSE_TICKS))
}

/// Shows where a threat is, as the camera faces: by a ring round it if it is in view, and otherwise
/// by an arrow.
#[inline(never)]
pub fn draw_threat_side(
    painter: &mut Painter2d,
    threat: &Threat,
    own: &Sub,
    camera: &StereoCamera,
) {
    let pulse = pulse_of(threat);
    let from = threat.offset.normalize_or(Vec3::Y);
    let facing_rad = bearing_of(camera.forward);
    let side = Side::of(from, facing_rad);
    let at = own.boat.position + threat.offset;
    // A lock's direction is too rough for a ring.
    if side == Side::Ahead
        && threat.kind != ThreatKind::Lock
        && let Some(pixel) = on_screen(camera, at)
    {
        let radius = 12.0 + 2.0 * pulse;
        blips::ring(painter, pixel, radius, Colour::WHITE.opaque());
        return blips::ring(painter, pixel, radius + 1.4, ALARM.opaque());
    }
    let way = match side {
        Side::Above => Vec2::NEG_Y,
        Side::Below => Vec2::Y,
        _ => unit_vector(bearing_of(from) - facing_rad).rotate(Vec2::NEG_Y),
    };
    let centre = ARROW_CENTRE + way * (ARROW_ORBIT + 3.0 * pulse);
    for (rim, colour) in [(1.5, Colour::WHITE.opaque()), (0.0, ALARM.opaque())] {
        let [tip, wing, tail, stem] = [13.0 + 1.7 * rim, 10.0 + 2.0 * rim, -12.0 - rim, 3.5 + rim];
        let head = [(tip, 0.0), (-rim, wing), (-rim, -wing), (tip, 0.0)];
        let shaft = [(1.0, stem), (tail, stem), (tail, -stem), (1.0, -stem)];
        for outline in [head, shaft] {
            painter.polygon(
                outline.map(|corner| centre + way.rotate(corner.into())),
                colour,
            );
        }
    }
}

/// Names the worst of the boat's lesser troubles, or with none, gives any hint.
pub fn draw_troubles(
    painter: &mut Painter2d,
    layout: &mut Layout,
    own: &Sub,
    is_off_the_map: bool,
    hint: Option<&str>,
    tick: u32,
) {
    let is_short_of_air = own.air_s < 4.0 && (tick / 12).is_multiple_of(2);
    let (text, colour) = match hint {
        _ if is_off_the_map => ("Strong current: turn back", AMBER.opaque()),
        _ if own.leak_ticks > 0 => ("LEAKING: surface or find a crate", AMBER.opaque()),
        _ if own.decoy.is_some() => ("MASKED, behind a decoy", AIR.opaque()),
        _ if own.is_masked && is_short_of_air => ("MASKED", IVORY.opaque()),
        _ if own.is_masked => ("MASKED", AIR.opaque()),
        _ if own.is_silent() => ("RUNNING SILENT", AIR.opaque()),
        Some(hint) => (hint, IVORY.opaque()),
        _ if own.is_surfaced() && own.air_s < own.stats.air_s => ("Taking in air", AIR.opaque()),
        _ => return,
    };
    draw_hint(painter, layout, text, colour);
}

/// Shows a line under any notice.
#[inline(never)]
pub fn draw_hint(painter: &mut Painter2d, layout: &mut Layout, text: &str, colour: [u8; 4]) {
    if layout.claim(HINT_ROW) {
        painter.layer(
            Layer::Banner,
            &(text, colour),
            |painter, &(text, colour)| {
                let text = painter.ui.name_controls(text);
                let style = TextStyle::new(colour).centred().with_backing();
                painter.text(Vec2::new(MIDDLE, HINT_ROW.corner().y + 2.0), style, text);
            },
        );
    }
}
