//! Draws a storm's rain and lightning. Both follow from the tick alone.

use glam::{Vec2, Vec3};

use super::VISIBILITY_M;
use super::billboards::{BillboardShape, Billboards};
use crate::base::assets::Colour;
use crate::base::maths::{bearing_of, cycle_phase, direction, floor, hash_cell};
use crate::render::{QuadBatch, StereoCamera, TOP_SIZE};

/// There is one stroke in each period of this length. It has one soft peak, and does not flicker.
const LIGHTNING_PERIOD_TICKS: u32 = 330;
const STROKE_TICKS: u32 = 22;
const BOLT_JOINTS: i32 = 14;
const BOLT_HEIGHT_M: f32 = 170.0;

/// Four numbers from 0 up to 1, hashed from the arguments.
pub fn hashed_floats(seed: u32, x: i32, y: i32) -> [f32; 4] {
    (hash_cell(seed, x, y).to_le_bytes()).map(|byte| f32::from(byte) * (1.0 / 256.0))
}

/// Draws streaks at several depths close to the eye, which slide past as the view turns.
pub fn draw_rain(
    quads: &mut QuadBatch,
    camera: &StereoCamera,
    billboards: &Billboards,
    streaks: usize,
    tick: u32,
) {
    let turned = bearing_of(camera.forward) * 0.637;
    let fallen = cycle_phase(tick, 48);
    let per_px = 1.0 / camera.focal_px();
    for streak in 0..streaks as i32 {
        let [x, y, far, _] = hashed_floats(41, streak, 0);
        let fall = y + fallen * if far < 0.5 { 3.0 } else { 2.0 };
        let within = Vec2::new(x - turned, fall).map(|share| share - floor(share) as f32 - 0.5);
        let slant = Vec2::new(0.3, 1.0);
        let pixel =
            Vec2::X * within.x * (TOP_SIZE.x + 90.0) + slant * within.y * (TOP_SIZE.y + 40.0);
        let ahead_m = StereoCamera::NEAR_M + 1.5 + 9.0 * far;
        let point = |pixel: Vec2| {
            (camera.forward + (camera.right * pixel.x - camera.up * pixel.y) * per_px) * ahead_m
        };
        billboards.add_streak(
            quads,
            [pixel, pixel + slant * (22.0 - 13.0 * far)].map(point),
            camera.right * (1.2 * per_px * ahead_m),
            Colour::hex(0xc0d4e0).with_alpha(0.3 - 0.17 * far),
        );
    }
}

/// Draws a bolt and its glare, while one is striking.
pub fn draw_lightning(
    quads: &mut QuadBatch,
    camera: &StereoCamera,
    billboards: &Billboards,
    tick: u32,
) {
    let period = (tick / LIGHTNING_PERIOD_TICKS) as i32;
    let [delay, turn, ..] = hashed_floats(42, period, 0);
    let since = (tick % LIGHTNING_PERIOD_TICKS).wrapping_sub((delay * 200.0) as u32);
    if since >= STROKE_TICKS {
        return;
    }
    let left = 1.0 - since as f32 / STROKE_TICKS as f32;
    let glare = Colour::hex(0xc8d4ff);
    // Of three bolts evenly round the compass, one is nearly always in view.
    for third in 0..3u8 {
        let way = direction((turn + f32::from(third)) * std::f32::consts::TAU / 3.0, 0.0);
        let foot = way * VISIBILITY_M;
        let across = way.cross(Vec3::Y);
        if way.dot(camera.forward) < 0.6 {
            continue;
        }
        let cloud = foot + Vec3::Y * BOLT_HEIGHT_M * 0.8;
        let halo = glare.with_alpha(0.8 * left);
        billboards.add(
            quads,
            camera,
            BillboardShape::Glow,
            cloud,
            Vec2::new(260.0, 170.0),
            halo,
        );
        let mut from = foot.with_y(-camera.position.y);
        for joint in 0..BOLT_JOINTS {
            let [jag, fork, ..] = hashed_floats(43, period, joint);
            let rise = Vec3::Y * (BOLT_HEIGHT_M / BOLT_JOINTS as f32);
            let to = from + rise + across * (jag * 13.0 * if joint % 2 == 0 { 1.0 } else { -1.0 });
            let colour = Colour::WHITE.with_alpha(left * 1.6);
            billboards.add_streak(quads, [from, to], across * 3.0, colour);
            if fork < 0.3 && joint > 2 {
                let tip = to - rise * 1.7 + across * (0.5 - jag).signum() * -19.0;
                billboards.add_streak(quads, [to, tip], across * 1.8, glare.with_alpha(left));
            }
            from = to;
        }
    }
}
