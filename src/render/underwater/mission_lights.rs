//! The lights that a mission puts in the water: a castaway's lamp, and searchlights.

use glam::Vec3;

use super::LampBatch;
use super::shafts::ShaftBatch;
use crate::base::assets::Colour;
use crate::base::maths::ramp;
use crate::gpu::frame::Sampled;
use crate::render::{FrameBuilder, StereoCamera};
use crate::sim::mission::{Castaway, Searchlight};

const SIGNAL: Colour = Colour::hex(0xffb030);
const ARC: Colour = Colour::hex(0xe0fff0);
/// Where both shelters' models have their lamp.
const LAMP_HEIGHT_M: f32 = 2.7;
/// Lamps fade out between these distances, which is a little beyond any hull.
const LAMP_SEEN_M: [f32; 2] = [100.0, 60.0];
const BEAM_SEEN_M: [f32; 2] = [75.0, 50.0];
/// A beam is some shafts, one in another: how far along it each starts, its half width in
/// centimetres, and its alpha.
const BEAM_SHAFTS: [[f32; 3]; 3] = [[0.0, 90.0, 0.9], [0.1, 190.0, 0.55], [0.3, 250.0, 0.5]];
/// The lights of a rescue's line.
const LINE_BEADS: u8 = 8;

/// Adds a castaway's lamp, and while they are being winched, the line to the boat at `own`.
#[inline(never)]
pub fn add_castaway_lights(lamps: &mut LampBatch, castaway: &Castaway, is_lit: bool, own: Vec3) {
    let seen = ramp(
        castaway.position.distance(own),
        LAMP_SEEN_M[0],
        LAMP_SEEN_M[1],
    );
    if seen == 0.0 || !castaway.is_waiting() {
        return;
    }
    let lamp = castaway.position + Vec3::Y * LAMP_HEIGHT_M;
    lamps.add_flare(lamp, if is_lit { 2.6 } else { 0.7 }, SIGNAL, seen);
    if castaway.winched() > 0.0 {
        for bead in (0..LINE_BEADS).map(f32::from) {
            let share = bead / f32::from(LINE_BEADS);
            let alpha = if share < castaway.winched() { 1.0 } else { 0.3 };
            lamps.add_light(castaway.position.lerp(own, share), 0.22, 4.0, SIGNAL, alpha);
        }
    }
}

fn visibility(light: &Searchlight, camera: &StereoCamera) -> f32 {
    ramp(
        light.position.distance(camera.position),
        BEAM_SEEN_M[0],
        BEAM_SEEN_M[1],
    )
}

#[inline(never)]
pub fn add_searchlight_lamps(lamps: &mut LampBatch, lights: &[Searchlight], camera: &StereoCamera) {
    for light in lights {
        lamps.add_flare(light.position, 1.6, ARC, visibility(light, camera));
    }
}

/// `sheet` is the additive one.
#[inline(never)]
pub(super) fn draw_beams(
    builder: &mut FrameBuilder,
    camera: &StereoCamera,
    lights: &[Searchlight],
    sheet: Sampled,
    tick: u32,
) {
    for light in lights {
        let seen = visibility(light, camera);
        if seen == 0.0 {
            continue;
        }
        let beam = light.beam(tick);
        let middle = light.position + beam / 2.0 - camera.position;
        if !camera.sees(middle, beam.abs() / 2.0 + 3.0, f32::MAX) {
            continue;
        }
        // A beam that swept through the eye would fill the screen three times over.
        let off_m = middle.reject_from(beam).length();
        let alpha = seen * ramp(off_m, 3.0, 8.0);
        if alpha > 0.05 {
            let mut batch = ShaftBatch { builder, count: 0 };
            for [along, half_width_cm, strength] in BEAM_SHAFTS {
                batch.add(middle + beam * along, half_width_cm, alpha * strength);
            }
            batch.finish(sheet, beam);
        }
    }
}
