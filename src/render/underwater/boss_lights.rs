//! The lights by which a boss shows its weak spot, and the attack that is coming.
//!
//! Each is a formula of the boss's state and the tick, so none needs a particle.

use glam::Vec3;

use super::LampBatch;
use crate::base::assets::Colour;
use crate::base::maths::{cycle_phase, direction, floor, hash_cell, ramp, rough_sine, unit_vector};
use crate::sim::combat::{Battle, PLAYER, Sub, SubId};
use crate::sim::mission::{Armour, Attack, AttackPhase, Boss, SpecialAttack, maw};
use crate::sim::sea::World;

/// Green is what the player makes for, as on the HUD, and red what they keep out of.
const OPENING: Colour = Colour::hex(0x50ff60);
const DANGER: Colour = Colour::hex(0xff2818);
const STREAM: Colour = Colour::hex(0xfff0d0);
const TRACER: Colour = Colour::hex(0xffd050);
/// Under three beats a second, which is safe for eyes that flashes trouble.
const PULSE_TICKS: u32 = 30;
/// The largest radii on the screen, at which all of an attack's lights fit their budget of fill.
const LARGEST_PX: f32 = 7.0;
const WEAK_SPOT_PX: f32 = 17.0;
const PARRY_TICKS: u32 = 16;
/// A ram's lane has this many pairs of lights, this far apart.
const LANE_PAIRS: u8 = 9;
const LANE_STEP_M: f32 = 6.5;
const STREAM_MOTES: u8 = 26;
const STREAM_M: f32 = 48.0;
/// A barrage's charges hang on a grid of this pitch, so many to each side of a point ahead.
const CHARGE_PITCH_M: f32 = 13.0;
const CHARGE_REACH: i32 = 2;

/// Adds the lights of a boss, the most important first.
#[inline(never)]
pub fn add_boss_lights(
    lamps: &mut LampBatch,
    id: SubId,
    boss: &Boss,
    battle: &Battle,
    world: &World,
) {
    let sub = &battle.subs[id];
    let mut lights = Lights {
        sub,
        tick: battle.tick,
        pulse: rough_sine(cycle_phase(battle.tick, PULSE_TICKS)),
        lamps,
    };
    if let Some(at) = boss.weak_spot(sub).filter(|_| !sub.is_masked) {
        let radius_m = 3.0 + 0.5 * lights.pulse;
        (lights.lamps).add_light(at, radius_m, WEAK_SPOT_PX, OPENING, 1.0);
    }
    if let Some(parry) = boss.parry {
        let left = ramp(
            battle.tick.wrapping_sub(parry.tick) as f32,
            PARRY_TICKS as f32,
            0.0,
        );
        if left > 0.0 {
            lights.parry(parry.at, left, boss.armour == Armour::Guns);
        }
    }
    let Some(attack) = boss.attack.filter(|attack| attack.is_threat()) else {
        return;
    };
    let build_up = match attack.phase {
        AttackPhase::Turn => 0.0,
        AttackPhase::WindUp => attack.progress(),
        AttackPhase::Strike | AttackPhase::Recovery => 1.0,
    };
    match attack.kind {
        SpecialAttack::Ram => lights.ram(attack, build_up),
        SpecialAttack::Inhale => lights.stream(attack, build_up),
        SpecialAttack::Salvo => lights.muzzles(build_up),
        SpecialAttack::Barrage => lights.charges(attack, build_up, &battle.subs[PLAYER], world),
    }
}

struct Lights<'a, 'b, 'f> {
    sub: &'a Sub,
    tick: u32,
    /// From -1 to 1.
    pulse: f32,
    lamps: &'a mut LampBatch<'b, 'f>,
}

impl Lights<'_, '_, '_> {
    fn glow(&mut self, at: Vec3, radius_m: f32, colour: Colour, strength: f32) {
        self.lamps
            .add_light(at, radius_m, LARGEST_PX, colour, strength);
    }

    /// The level ways ahead of the boat and to its starboard.
    fn axes(&self) -> [Vec3; 2] {
        let ahead = direction(self.sub.boat.bearing_rad, 0.0);
        [ahead, ahead.cross(Vec3::Y)]
    }

    /// A spark where a torpedo was stopped, and from guns, the tracer that did it.
    fn parry(&mut self, at: Vec3, left: f32, is_gunfire: bool) {
        self.glow(at, 2.6 * left, TRACER, 1.0);
        if is_gunfire {
            let turret = self.sub.boat.position.lerp(maw(self.sub), 0.5)
                + Vec3::Y * self.sub.stats.radius_m * 1.2;
            for step in 0..10u8 {
                self.glow(turret.lerp(at, f32::from(step) / 10.0), 0.7, TRACER, left);
            }
        }
    }

    /// The teeth light up, and two rows of lights run out along the line of the charge.
    fn ram(&mut self, attack: Attack, build_up: f32) {
        let [ahead, abeam] = self.axes();
        let mouth = maw(self.sub);
        let radius_m = self.sub.stats.radius_m;
        for tooth in 0..6u8 {
            let turns = f32::from(tooth) / 6.0 + cycle_phase(self.tick, 70);
            let spoke = unit_vector(turns * std::f32::consts::TAU) * radius_m * 1.1;
            let at = mouth - ahead * 1.5 + abeam * spoke.x + Vec3::Y * spoke.y;
            self.glow(at, 0.9 + 0.7 * build_up, DANGER, 1.0);
        }
        let run = cycle_phase(self.tick, 24);
        for pair in 0..LANE_PAIRS {
            let along = f32::from(pair) + run;
            let strength = ramp(build_up * 4.0 * f32::from(LANE_PAIRS) - along, 0.0, 1.0);
            let middle = mouth + ahead * along * LANE_STEP_M;
            let height_m = mouth.y + (attack.aim.y - mouth.y) * ramp(along, 0.0, 3.0);
            for side in [-1.0, 1.0] {
                let at = middle.with_y(height_m) + abeam * side * (radius_m + 1.0);
                self.glow(at, 1.0, DANGER, strength);
            }
        }
    }

    /// Motes that spiral into the maw, slowly as it draws breath and then fast.
    fn stream(&mut self, attack: Attack, build_up: f32) {
        let [ahead, abeam] = self.axes();
        let mouth = maw(self.sub);
        let period_ticks = if attack.phase == AttackPhase::Strike {
            70
        } else {
            280
        };
        for mote in 0..STREAM_MOTES {
            let start = u32::from(mote) * period_ticks / u32::from(STREAM_MOTES);
            let out = 1.0 - cycle_phase(self.tick.wrapping_add(start), period_ticks);
            let spoke = unit_vector(f32::from(mote) * 2.4 + out * 2.0) * (1.5 + 13.0 * out);
            let at = mouth + ahead * STREAM_M * out + abeam * spoke.x + Vec3::Y * spoke.y * 0.6;
            let strength = (0.3 + 0.7 * build_up) * ramp(out, 1.0, 0.85);
            self.glow(at, 0.7, STREAM, strength);
        }
    }

    /// The tubes along each side light up, one pair after another.
    fn muzzles(&mut self, build_up: f32) {
        let [ahead, abeam] = self.axes();
        let stats = &self.sub.stats;
        for pair in 0..4u8 {
            let strength = ramp(build_up * 5.0 - f32::from(pair), 0.0, 0.3);
            let middle =
                self.sub.boat.position + ahead * stats.length_m * (f32::from(pair) - 1.5) * 0.17;
            for side in [-1.0, 1.0] {
                let at = middle + abeam * side * (stats.radius_m + 1.5);
                self.glow(at, 2.0 + 0.3 * self.pulse, DANGER, strength);
            }
        }
    }

    /// Charges that hang in the water on one side of the halocline, and swell until they go off.
    fn charges(&mut self, attack: Attack, build_up: f32, player: &Sub, world: &World) {
        let centre = player.boat.position + direction(player.boat.bearing_rad, 0.0) * 22.0;
        let [column, row] = [centre.x, centre.z].map(|metres| floor(metres / CHARGE_PITCH_M));
        let spent = f32::from(attack.phase == AttackPhase::Strike) * attack.progress();
        for x in column - CHARGE_REACH..=column + CHARGE_REACH {
            for z in row - CHARGE_REACH..=row + CHARGE_REACH {
                let [east, south, up, due] = hash_cell(0, x, z)
                    .to_le_bytes()
                    .map(|it| f32::from(it) / 255.0);
                let at = Vec3::new(
                    (x as f32 + east) * CHARGE_PITCH_M,
                    attack.barrage_height_m(world, up),
                    (z as f32 + south) * CHARGE_PITCH_M,
                );
                if due >= spent {
                    let radius_m = 1.1 + build_up * (0.9 + 0.3 * self.pulse);
                    self.glow(at, radius_m, DANGER, ramp(build_up * 6.0 - due, 0.0, 0.3));
                }
            }
        }
    }
}
