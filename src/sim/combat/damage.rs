//! Damage: from hits, from blasts nearby, and from bumps.

use glam::Vec3;

use super::ability::{self, AbilityState};
use super::cause::Cause;
use super::event::BattleEvent;
use super::id::{SubId, Target};
use super::ship::Ships;
use super::sub::Subs;
use super::vessels::Vessels;
use crate::base::maths::{FastMinMax, ramp, snap_to_zero};
use crate::sim::time::ticks;

/// A hit that leaves less than this share of the hull springs a leak.
const LEAKING_SHARE: f32 = 0.5;
const LEAK_TICKS: u16 = ticks(10.0) as u16;
/// A softer bump than this makes no noise.
const BUMP_M_PER_S: f32 = 0.8;
/// A harder one than this does damage: so much for each metre a second more.
pub(super) const HARMLESS_M_PER_S: f32 = 3.5;
const DAMAGE_PER_M_PER_S: f32 = 1.5;

/// A battle's boats and ships, borrowed so that a part of the step can move and damage them, and
/// report that it has.
pub(super) struct VesselsMut<'a> {
    pub subs: &'a mut Subs,
    pub ships: &'a mut Ships,
    pub events: &'a mut Vec<BattleEvent>,
    pub tick: u32,
}

impl VesselsMut<'_> {
    #[inline(always)]
    pub fn view(&self) -> Vessels<'_> {
        Vessels {
            subs: self.subs,
            ships: self.ships,
        }
    }

    /// Damages a target, and sinks it if no hull is left.
    pub fn damage(&mut self, target: Target, mut damage: f32, by: Option<SubId>, cause: Cause) {
        let (hull, sunk_at, at) = match target {
            Target::Sub(id) => {
                let sub = &mut self.subs[id];
                if sub.is_unsinkable || !sub.is_afloat() {
                    return;
                }
                damage *= 1.0 - sub.active_ability().map_or(0.0, |it| *it.armour);
                sub.combat_stats.damage_taken += damage;
                if snap_to_zero((sub.hull - damage).at_least(0.0)) == 0.0 {
                    sub.combat_stats.losses = sub.combat_stats.losses.saturating_add(1);
                    sub.is_masked = false;
                    sub.lock = None;
                    sub.periscope = None;
                    sub.leak_ticks = 0;
                    sub.ability = AbilityState::default();
                    sub.decoy = None;
                }
                (&mut sub.hull, &mut sub.sunk_at, sub.boat.position)
            }
            Target::Ship(id) => {
                let ship = &mut self.ships[id];
                (&mut ship.hull, &mut ship.sunk_at, ship.position)
            }
        };
        *hull = snap_to_zero((*hull - damage).at_least(0.0));
        if *hull == 0.0 && sunk_at.is_none() {
            *sunk_at = Some(self.tick);
            self.events.push(BattleEvent::Sunk {
                target,
                by,
                cause,
                at,
            });
            if let Some(by) = by {
                let stats = &mut self.subs[by].combat_stats;
                stats.sinkings = stats.sinkings.saturating_add(1);
            }
        }
    }

    /// Damages a target with a weapon, which also unmasks a boat and may spring a leak.
    pub fn hit(
        &mut self,
        target: Target,
        damage: f32,
        by: Option<SubId>,
        cause: Cause,
        from: Vec3,
    ) {
        self.events.push(BattleEvent::Hit {
            target,
            by,
            cause,
            from,
        });
        self.damage(target, damage, by, cause);
        if let Target::Sub(id) = target {
            let sub = &mut self.subs[id];
            sub.set_mask(id, false, self.events);
            ability::interrupt(sub);
            if sub.is_afloat() && sub.hull < LEAKING_SHARE * sub.stats.hull {
                sub.leak_ticks = LEAK_TICKS;
            }
        }
    }

    /// A blast that damages every boat within `radius_m`, the nearest most.
    pub fn explode(&mut self, at: Vec3, radius_m: f32, damage: f32, cause: Cause) {
        self.events.push(BattleEvent::Blast(at));
        for id in self.subs.ids() {
            let sub = &self.subs[id];
            let share = ramp(sub.capsule().distance(at), radius_m, radius_m * 0.3);
            if share > 0.0 && sub.is_afloat() {
                let damage = damage * share * sub.stats.knacks.padding.less();
                self.hit(Target::Sub(id), damage, None, cause, at);
            }
        }
    }

    /// A boat has struck something at `speed` metres a second.
    pub fn bump(&mut self, by: SubId, at: Vec3, speed: f32, cause: Cause) {
        if speed > BUMP_M_PER_S {
            self.events.push(BattleEvent::Bump { by, at, speed });
        }
        if speed > HARMLESS_M_PER_S {
            let padding = self.subs[by].stats.knacks.padding;
            let damage = (speed - HARMLESS_M_PER_S) * DAMAGE_PER_M_PER_S * padding.less();
            self.damage(Target::Sub(by), damage, None, cause);
        }
    }
}
