//! The sight, the ring that shows where to put it, and the mark that a mouse leads it by.

use glam::{Vec2, Vec3};

use super::layout::{FIGHT, Layout};
use super::markers::on_screen;
use crate::app::ui::shape::Shape;
use crate::app::ui::{AMBER, INK, IVORY, Painter2d, blips};
use crate::base::assets::Colour;
use crate::base::maths::{FastMinMax, ramp};
use crate::render::{ChaseCamera, StereoCamera};
use crate::sim::combat::Sub;
use crate::sim::sea::marker_colours::GOAL;

/// With nothing to shoot at, the sight marks where a torpedo will be after this far.
pub const SIGHT_M: f32 = 45.0;
/// A shot that passes this near to the lead will hit.
const ON_TARGET_M: f32 = 3.5;
/// The radius of a mouse's mark, which goes round the lead's ring and inside the sight.
const AIM_PX: f32 = 8.0;
const SIGHT: Shape = Shape::rectangle(0.0, 0.0, 37.0, 28.0);
/// The sight keeps this far over the boat's tower. It sinks back as it leaves the boat between these
/// distances to one side of the tower, and under it.
const OVER_TOWER_PX: f32 = 12.0;
const BESIDE_TOWER_PX: [f32; 2] = [24.0, 40.0];
const UNDER_TOWER_PX: [f32; 2] = [70.0, 110.0];

/// Draws the sight, and a ring at the `lead`, where a contact will be when a torpedo gets there. With
/// one on the other the ring goes, to leave the target clear, and the sight takes its colour.
/// `scored` is 1 at the moment of a hit, and fades.
pub fn draw_sight(
    painter: &mut Painter2d,
    layout: &mut Layout,
    own: &Sub,
    camera: &StereoCamera,
    lead: Option<Vec3>,
    scored: f32,
) {
    let boat = &own.boat;
    let forward = boat.forward();
    // The crew set the depth, so the sight lies level with the lead.
    let aim = lead.map_or(boat.position + forward * SIGHT_M, |lead| {
        let level = forward.with_y(0.0).normalize_or(Vec3::X);
        (boat.position + level * (lead - boat.position).with_y(0.0).length()).with_y(lead.y)
    });
    let Some(level) = on_screen(camera, aim) else {
        return;
    };
    let wanted = level - Vec2::Y * lift_px(level, own, camera);
    // Only its bearing is the captain's job, so it may move up or down to keep clear of a box too.
    let leeway = FIGHT.half.y - SIGHT.half.y;
    let clear = wanted
        .with_y((wanted.y.at_least(FIGHT.centre.y - leeway)).at_most(FIGHT.centre.y + leeway));
    let mut places = [wanted, clear].into_iter();
    let Some(pixel) = places.find(|&pixel| layout.claim(SIGHT.at(pixel))) else {
        return;
    };
    let is_on_target = lead.is_some_and(|lead| aim.distance(lead) < ON_TARGET_M);
    let ring = lead.filter(|_| !is_on_target);
    if let Some(ring) = ring.and_then(|lead| on_screen(camera, lead)) {
        let ring = ring + (pixel - wanted);
        blips::ring(painter, ring + 1.0, 5.0, INK.with_alpha(0.6));
        blips::ring(painter, ring, 5.0, GOAL.opaque());
    }
    let (colour, thickness) = match own.reload_ticks.contains(&0) {
        false => (AMBER.opaque(), 1),
        true if is_on_target => (GOAL.opaque(), 2),
        true => (IVORY.opaque(), 1),
    };
    for stroke in [
        [-17, 0, 7, thickness],
        [11, 0, 7, thickness],
        [0, -13, thickness, 4],
    ] {
        draw_stroke(painter, pixel, stroke, colour);
    }
    if !is_on_target {
        draw_stroke(painter, pixel, [0, 0, 1, 1], colour);
    }
    if scored > 0.05 {
        draw_hit_marks(painter, pixel, Colour::WHITE.with_alpha(2.0 * scored));
    }
}

/// How far the sight must rise from a pixel to be clear of the player's boat, while the camera ducks
/// under rock or has yet to catch up with a new target.
#[inline(never)]
fn lift_px(sight: Vec2, own: &Sub, camera: &StereoCamera) -> f32 {
    let tower = own.boat.position + Vec3::Y * ChaseCamera::TOWER_M;
    on_screen(camera, tower).map_or(0.0, |tower| {
        let way = sight - tower;
        (way.y + OVER_TOWER_PX).at_least(0.0)
            * ramp(way.x.abs(), BESIDE_TOWER_PX[1], BESIDE_TOWER_PX[0])
            * ramp(way.y, UNDER_TOWER_PX[1], UNDER_TOWER_PX[0])
    })
}

/// Marks the point that a mouse steers the boat to. An arrowhead over it means a climb, and one
/// under it a dive: `slope` is 1, -1, or 0 for neither.
#[cold]
pub fn draw_aim(painter: &mut Painter2d, camera: &StereoCamera, aim: Vec3, slope: f32) {
    let Some(pixel) = on_screen(camera, aim) else {
        return;
    };
    for (shift, colour) in [(1.0, INK.with_alpha(0.45)), (0.0, IVORY.with_alpha(0.8))] {
        let centre = pixel.round() + 0.5 + shift;
        blips::ring(painter, centre, AIM_PX, colour);
        if slope != 0.0 {
            let corners = [(-4.0, 3.0), (4.0, 3.0), (0.0, 7.5), (0.0, 7.5)];
            let corner = |(x, out): (f32, f32)| centre - Vec2::new(x, AIM_PX + out) * slope;
            painter.polygon(corners.map(corner), colour);
        }
    }
}

/// Draws an outlined rectangle: its left and top from `origin`, its width and its height.
#[inline(never)]
fn draw_stroke(painter: &mut Painter2d, origin: Vec2, stroke: [i8; 4], colour: [u8; 4]) {
    let [left, top, width, height] = stroke.map(f32::from);
    let stroke = Shape::rectangle(origin.x + left, origin.y + top, width, height);
    painter.fill(stroke.grown(1.0), INK.with_alpha(0.45));
    painter.fill(stroke, colour);
}

#[inline(never)]
fn draw_hit_marks(painter: &mut Painter2d, centre: Vec2, colour: [u8; 4]) {
    let mut way = Vec2::ONE;
    for _ in 0..4 {
        let outline = [
            way * 7.0,
            way * 10.0 + way.perp(),
            way * 13.0,
            way * 10.0 - way.perp(),
        ];
        painter.polygon(outline.map(|corner| centre + corner), colour);
        way = way.perp();
    }
}
