//! How the autopilot fights what a bot can't: a boss, or a boat that stays masked.
//!
//! It uses what a player is shown: the weak spot, the warnings, and the fish that a hull parts.

use glam::{Vec3, Vec3Swizzles};

use crate::base::maths::{FastMinMax, bearing_of, direction, wrap_rad};
use crate::sim::combat::{Battle, PLAYER, Sub, Supply, has_line_of_sight, intercept_point};
use crate::sim::mission::forces::{Attack, AttackPhase, Boss, is_in_stream, maw};
use crate::sim::mission::script::{Armour, SpecialAttack};
use crate::sim::sea::{Controls, World};

/// The fish give a masked boat away from this near.
const FISH_SEEN_M: f32 = 50.0;
const FIRING_RANGE_M: f32 = 62.0;
/// It lies this far off to shoot, besides half the enemy's length.
const STAND_OFF_M: f32 = 26.0;
/// It keeps this far from the halocline, on the side that it has chosen.
const LAYER_MARGIN_M: f32 = 4.0;
/// It is out of a ram's way this far from the line.
const LANE_M: f32 = 13.0;
/// It lures a boss from this far behind a mine.
const LURE_M: f32 = 20.0;
/// It leaves the fight for a repair crate with less than this share of its hull.
const HURT_SHARE: f32 = 0.5;

/// What the autopilot does next.
pub enum Move {
    /// Sail there by the bot's route.
    SailTo(Vec3),
    Steer(Controls),
}

pub struct Duel<'a> {
    pub boss: &'a Boss,
    pub enemy: &'a Sub,
    pub battle: &'a Battle,
    pub world: &'a World,
}

impl Duel<'_> {
    pub fn next_move(&self) -> Move {
        let height_m = self.height_m();
        let threat = self.boss.attack.filter(|attack| attack.is_threat());
        if let Some(dodge) = threat.and_then(|attack| self.dodge(attack, height_m)) {
            return dodge;
        }
        if let Some(point) = self.repair_crate().filter(|_| threat.is_none()) {
            return Move::SailTo(point);
        }
        let (at, centre) = (self.own().boat.position, self.enemy.boat.position);
        let ahead = direction(self.enemy.boat.bearing_rad, 0.0);
        let range_m = STAND_OFF_M + self.enemy.stats.length_m / 2.0;
        let weak_spot = self.boss.weak_spot(self.enemy);
        match self.boss.armour {
            Armour::All => Move::SailTo(self.lure_point().unwrap_or(centre - ahead * range_m)),
            Armour::AllButStern if (at - centre).normalize_or_zero().dot(ahead) > 0.2 => {
                let side = ahead.cross(Vec3::Y);
                Move::SailTo(
                    centre + side * range_m.copysign((at - centre).dot(side)) - ahead * 12.0,
                )
            }
            Armour::AllButStern | Armour::AllButMaw => {
                let aim = weak_spot.map_or(centre, |spot| spot.lerp(centre, 0.2));
                self.shoot(aim, height_m, weak_spot.is_some())
            }
            _ if self.enemy.is_masked && at.distance(centre) > FISH_SEEN_M + self.half_m() => {
                Move::Steer(Controls::default())
            }
            Armour::Guns if !self.enemy.is_masked => {
                self.shoot(centre, height_m, self.world.crosses_halocline(at, centre))
            }
            Armour::Guns | Armour::None => self.shoot(centre, height_m, true),
        }
    }

    fn own(&self) -> &Sub {
        &self.battle.subs[PLAYER]
    }

    fn half_m(&self) -> f32 {
        self.enemy.stats.length_m / 2.0
    }

    /// The height to fight at: the enemy's, or across the halocline from its guns or its barrage.
    fn height_m(&self) -> f32 {
        let own_m = self.own().boat.position.y;
        let enemy_m = self.enemy.boat.position.y;
        let Some(layer_m) = self.world.halocline_y() else {
            return enemy_m;
        };
        let beside = |above_m: f32| layer_m + LAYER_MARGIN_M.copysign(above_m);
        match self.boss.attack.filter(|attack| attack.is_threat()) {
            Some(attack) if attack.kind == SpecialAttack::Barrage => beside(layer_m - attack.aim.y),
            _ if self.enemy.is_masked => enemy_m,
            _ if self.boss.armour == Armour::Guns => beside(layer_m - enemy_m),
            _ => beside(own_m - layer_m),
        }
    }

    fn dodge(&self, attack: Attack, height_m: f32) -> Option<Move> {
        let own = self.own();
        let at = own.boat.position;
        let ahead = direction(self.enemy.boat.bearing_rad, 0.0);
        let abeam = ahead.cross(Vec3::Y);
        let offset = at - maw(self.enemy);
        let is_in_the_way = match (attack.kind, attack.phase) {
            (SpecialAttack::Ram, AttackPhase::WindUp) => attack.progress() > 0.3,
            (SpecialAttack::Ram, AttackPhase::Strike) => {
                offset.dot(ahead) > 0.0 && offset.dot(abeam).abs() < LANE_M
            }
            (SpecialAttack::Inhale, AttackPhase::Strike) => is_in_stream(self.enemy, at),
            (SpecialAttack::Barrage, _) if !self.has_depth_for(height_m) => {
                // Into deeper water, which is away from the middle of whatever it is over.
                let (_, normal) = self.world.seabed.height_and_normal(at.x, at.z);
                let downhill = normal.with_y(0.0).normalize_or(own.boat.forward());
                return Some(Move::SailTo((at + downhill * 30.0).with_y(height_m)));
            }
            _ => false,
        };
        // To the side that the boat is already on, or pointing to.
        let side = (offset + own.boat.forward() * 12.0).dot(abeam);
        let out = at + abeam * 30f32.copysign(side);
        is_in_the_way.then(|| {
            let is_low = at.y < self.world.seabed.height(at.x, at.z) + 9.0;
            let height_m = at.y + if is_low { 3.0 } else { 0.0 };
            Move::Steer(Controls {
                throttle: 1.0,
                ..head_for(own, out.with_y(height_m))
            })
        })
    }

    fn has_depth_for(&self, height_m: f32) -> bool {
        let at = self.own().boat.position;
        self.world.seabed.height(at.x, at.z) < height_m - 1.0
    }

    fn repair_crate(&self) -> Option<Vec3> {
        let at = self.own().boat.position;
        (self.battle.perception(PLAYER).crates())
            .filter(|supply| supply.supply == Supply::Repair && self.own().health() < HURT_SHARE)
            .map(|supply| supply.position)
            .min_by_key(|point| point.distance(at) as u32)
    }

    /// The nearest place from which a mine lies between the player and the boss.
    fn lure_point(&self) -> Option<Vec3> {
        let (at, centre) = (self.own().boat.position, self.enemy.boat.position);
        (self.battle.perception(PLAYER).mines())
            .filter(|mine| (self.half_m() + 6.0..60.0).contains(&mine.position.distance(centre)))
            .map(|mine| mine.position + (mine.position - centre).normalize_or_zero() * LURE_M)
            .min_by_key(|point| point.distance(at) as u32)
    }

    /// Takes up a position off a point of the enemy, and fires at it if `may_fire`.
    fn shoot(&self, point: Vec3, height_m: f32, may_fire: bool) -> Move {
        let own = self.own();
        let at = own.boat.position;
        let range_m = point.xz().distance(at.xz());
        if range_m > FIRING_RANGE_M || !has_line_of_sight(self.world, at, point) {
            return Move::SailTo(point.with_y(height_m));
        }
        let aim = intercept_point(at, point, self.enemy.boat.velocity);
        let off_m = wrap_rad(bearing_of(aim - at) - own.boat.bearing_rad).abs() * range_m;
        // With no contact, nobody sets the torpedo's depth.
        let has_depth = !self.enemy.is_masked || (aim.y - at.y).abs() < self.enemy.stats.radius_m;
        let excess_m = at.distance(self.enemy.boat.position) - STAND_OFF_M - self.half_m();
        Move::Steer(Controls {
            throttle: (excess_m * 0.05).clamp(-0.6, 0.6),
            fire: may_fire && has_depth && off_m < self.enemy.stats.radius_m.at_least(2.0),
            ..head_for(own, aim.with_y(height_m))
        })
    }
}

/// The rudder and ballast that turn a boat to a point, and bring it to that height.
pub fn head_for(own: &Sub, point: Vec3) -> Controls {
    let boat = &own.boat;
    let off_rad = wrap_rad(bearing_of(point - boat.position) - boat.bearing_rad);
    Controls {
        rudder: (off_rad * 9.0 - boat.turn_rad_per_s * 3.0).clamp(-1.0, 1.0),
        ballast: ((point.y - boat.position.y) * 0.5 - boat.velocity.y * 0.3).clamp(-1.0, 1.0),
        ..Controls::default()
    }
}
