//! Draws what play leaves on and over the water: wakes, the plumes of hits, and smoke.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::squall::rolls;
use super::stamps::Stamp;
use super::{Topside, raised};
use crate::content::Colour;
use crate::gfx::{Lens, Quads};
use crate::maths::{cycle, floor, ramp};
use crate::sea::Place;

const MAX_WAKE_PATCHES: usize = 28;
const PLUME_JETS: i32 = 22;
const PLUME_HEIGHT_M: f32 = 24.0;
const SMOKE_PUFFS: i32 = 10;
const FLAME: Colour = Colour::hex(0xff6414);
const WHITE_HEAT: Colour = Colour::hex(0xffe8a0);

impl Topside {
    /// Lays foam on the water, thin and fading at `from`, and fresh at `to`.
    #[expect(clippy::too_many_arguments, reason = "a view, a sea and a track")]
    pub fn wake(
        &self,
        quads: &mut Quads,
        lens: &Lens,
        place: &Place,
        tick: u32,
        from: Vec3,
        to: Vec3,
        width_m: f32,
    ) {
        let track = (from - to).with_y(0.0);
        let reach = track.abs() / 2.0 + width_m + 3.0;
        let middle = from.midpoint(to).with_y(0.0) - lens.position;
        if !lens.sees(middle, reach, self.light.visibility_m()) {
            return;
        }
        let patches = ((track.length() * 0.4) as usize).clamp(2, MAX_WAKE_PATCHES);
        let per_patch = 1.0 / patches as f32;
        let (step, churn) = (track * per_patch, cycle(tick, 24));
        for patch in 0..patches {
            let old = (patch as f32 + churn) * per_patch;
            let spot = (to + track * old).xz();
            let height_m = place.surface.height(spot.x, spot.y, tick);
            let at = raised(spot, height_m + 0.2) - lens.position;
            let ahead_m = at.dot(lens.forward);
            if ahead_m < Lens::NEAR_M {
                continue;
            }
            // Flat foam would be thinner than a pixel, so each patch stands up a little.
            let girth_m = width_m * (0.5 + 0.4 * old);
            let depth_m = girth_m + step.dot(lens.forward).abs();
            let half = Vec2::new(
                girth_m + step.dot(lens.right).abs(),
                0.15 + 0.05 * width_m + 0.002 * ahead_m + depth_m * at.y.abs() / ahead_m,
            );
            let alpha = 0.9 * (1.0 - old * old) * ramp(old, 0.0, 0.5 * per_patch);
            // Brought nearer, at the same size on screen, so that its own wave does not hide it.
            let (at, half) = (at * 0.9, half * 0.9);
            let colour = self.hazed(lens, at, self.spray(), alpha);
            self.stamps
                .cover(quads, lens, Stamp::Puff, at, half, colour);
        }
    }

    /// Draws the column of water and fire of a hit, at an age from 0 to 1.
    pub fn plume(&self, quads: &mut Quads, lens: &Lens, at: Vec3, age: f32) {
        let foot = at.with_y(0.0) - lens.position;
        // On the near side of the hull that was hit.
        let foot = foot - foot.with_y(0.0).normalize_or_zero() * 5.0;
        let (left, burst) = (1.0 - age, ramp(age, 0.0, 0.3));
        let lift =
            burst * (2.0 - burst) * (1.0 - 0.8 * ramp(age, 0.35, 1.0) * ramp(age, 0.35, 1.0));
        for jet in 0..PLUME_JETS {
            let [side, size, shade, _] = rolls(44, jet, 0);
            let high = jet as f32 / PLUME_JETS as f32;
            let lean_m = (side - 0.5) * (3.0 + 13.0 * age) * (1.3 - high);
            let at = foot + Vec3::Y * (high * lift * PLUME_HEIGHT_M) + lens.right * lean_m;
            let radius_m =
                (1.6 + 1.4 * size) * (0.6 + 0.9 * age + 0.3 * burst) * (1.2 - 0.6 * high);
            let half = within_fill(lens, at, Vec2::new(radius_m, radius_m * (1.0 + lift)));
            let colour = self.spray().times(0.8 + 0.2 * shade);
            let colour = self.hazed(lens, at, colour, ramp(left, 0.0, 0.55) * 0.9);
            self.stamps
                .cover(quads, lens, Stamp::Puff, at, half, colour);
        }
        let heat = ramp(age, 0.45, 0.0);
        for ball in 0..5 {
            let [side, high, ..] = rolls(45, ball, 0);
            let at =
                foot + (Vec3::Y * (1.0 + 8.0 * high) + lens.right * (side - 0.5) * 9.0) * burst;
            let half = within_fill(lens, at, Vec2::splat(3.0 + 2.5 * burst));
            let colour = FLAME.mix(WHITE_HEAT, heat * heat * (1.0 - high));
            let colour = colour.with_alpha(heat * 2.0 * lens.near_fade(at));
            self.stamps
                .cover(quads, lens, Stamp::Puff, at, half, colour);
        }
        let at = foot + Vec3::Y * 3.0;
        let flash = FLAME.mix(WHITE_HEAT, heat).with_alpha(heat * heat);
        let half = within_fill(lens, at, Vec2::splat(10.0)) * 2.0;
        self.stamps.shine(quads, lens, Stamp::Glow, at, half, flash);
    }

    /// Draws smoke that rises from a point and leans with the wind: a funnel's, or a fire's.
    pub fn smoke(&self, quads: &mut Quads, lens: &Lens, at: Vec3, tick: u32, burning: bool) {
        let source = at - lens.position;
        if !lens.sees(source, Vec3::splat(36.0), self.light.visibility_m()) {
            return;
        }
        let (scale, soot, thickness) = if burning {
            (1.7, Colour::hex(0x141214), 0.9)
        } else {
            (1.0, Colour(self.conditions.ambient.0 * 0.45), 0.5)
        };
        let age = |index: i32, count: i32, period_ticks: u32| {
            let turns = cycle(tick, period_ticks) + index as f32 / count as f32;
            turns - floor(turns) as f32
        };
        for puff in 0..SMOKE_PUFFS {
            let [side, size, ..] = rolls(46, puff, 0);
            let age = age(puff, SMOKE_PUFFS, 260);
            let blown = Vec3::new(11.0 * age + 3.0 * side, 13.0 - 3.0 * age, 5.0 * age);
            let at = source + blown * (age * scale);
            let radius_m = scale * (1.0 + (2.6 + 1.4 * size) * age);
            let half = within_fill(lens, at, Vec2::splat(radius_m));
            let alpha = thickness * ramp(age, 0.0, 0.05) * ramp(age, 1.0, 0.3);
            let colour = self.hazed(lens, at, soot, alpha);
            self.stamps
                .cover(quads, lens, Stamp::Puff, at, half, colour);
        }
        if burning {
            let source = source - source.with_y(0.0).normalize_or_zero() * 3.0;
            for tongue in 0..5 {
                let [side, ..] = rolls(47, tongue, 0);
                let age = age(tongue, 5, 44);
                let at =
                    source + Vec3::Y * 5.0 * age + lens.right * (side - 0.5) * 5.0 * (1.0 - age);
                let half = within_fill(lens, at, Vec2::new(2.2, 3.2) * (1.0 - 0.5 * age));
                let alpha = ramp(age, 0.0, 0.15) * ramp(age, 1.0, 0.5) * lens.near_fade(at);
                let colour = WHITE_HEAT
                    .mix(FLAME, ramp(age, -0.2, 0.5))
                    .with_alpha(alpha);
                self.stamps
                    .cover(quads, lens, Stamp::Puff, at, half, colour);
            }
        }
    }

    /// White water, in the light that there is.
    fn spray(&self) -> Colour {
        self.conditions.sea.white.mix(self.conditions.ambient, 0.15)
    }

    /// A colour that thins with the haze, and as it comes too near.
    fn hazed(&self, lens: &Lens, at: Vec3, colour: Colour, alpha: f32) -> [u8; 4] {
        let clarity = self.light.clarity(at.dot(lens.forward));
        colour.with_alpha(alpha * clarity * (2.0 - clarity) * lens.near_fade(at))
    }
}

/// Shrinks a stamp that is close enough to spend much of the frame's fill.
fn within_fill(lens: &Lens, at: Vec3, half_m: Vec2) -> Vec2 {
    const LARGEST_HALF_PX: f32 = 40.0;
    let half_px = half_m.y * lens.focal_px();
    let allowed = LARGEST_HALF_PX * at.dot(lens.forward);
    if half_px > allowed {
        half_m * (allowed / half_px)
    } else {
        half_m
    }
}
