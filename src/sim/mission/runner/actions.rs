//! The actions of a mission's script that change only the battle.

use glam::Vec3;

use crate::base::maths::{FastMinMax, unit_vector};
use crate::sim::combat::{Battle, BattleEvent, DepthCharge, PLAYER, Sub, Supply, Target};

/// With this many depth charges in the water a script drops no more, or it could overflow the frame.
const MAX_CHARGES: usize = 24;

/// Multiplies a boat's speed, turn and rate of fire, up to the limits of a boat's file.
pub fn rouse(sub: &mut Sub, factor: f32) {
    sub.stats.speed_m_per_s = (sub.stats.speed_m_per_s * factor).at_most(20.0);
    sub.stats.turn_deg_per_s = (sub.stats.turn_deg_per_s * factor).at_most(90.0);
    sub.stats.reload_s = (sub.stats.reload_s / factor).at_least(1.0);
}

/// Repairs the player's boat, and refills its air, its homing torpedoes and its ability. The
/// player is told of a repair or of torpedoes only if they needed one.
pub fn resupply(battle: &mut Battle) {
    let own = &mut battle.subs[PLAYER];
    let homing = own.stats.homing.max(1);
    let repair = (own.hull < own.stats.hull).then_some(Supply::Repair);
    let supply = repair.or((own.homing < homing).then_some(Supply::Ammo));
    own.hull = own.stats.hull;
    own.leak_ticks = 0;
    own.ability.used = 0;
    own.air_s = own.stats.air_s;
    own.homing = own.homing.max(homing);
    (battle.events).extend(supply.map(|supply| BattleEvent::Supplied(PLAYER, supply)));
}

/// Sets off harmless blasts at the stern, middle and bow of each hull that is afloat.
pub fn blast(targets: impl Iterator<Item = Target>, battle: &mut Battle) {
    for target in targets {
        if let Some((_, hull, _)) = battle.afloat(target) {
            let on_deck = |along| hull.a.lerp(hull.b, along) + Vec3::Y * hull.radius;
            (battle.events).extend([0.0, 0.5, 1.0].map(on_deck).map(BattleEvent::Blast));
        }
    }
}

/// Drops a ring of depth charges ahead of the player, so that turning or stopping gets clear of it.
pub fn drop_charges(battle: &mut Battle) {
    if battle.hazards.charges.len() >= MAX_CHARGES {
        return;
    }
    let boat = &battle.subs[PLAYER].boat;
    let centre = (boat.position + boat.velocity * 3.0).with_y(-0.5);
    for spoke in [0.0, 2.1, 4.2].map(|angle_rad| unit_vector(angle_rad) * 9.0) {
        let position = centre + Vec3::new(spoke.x, 0.0, spoke.y);
        battle.hazards.charges.push(DepthCharge {
            position,
            fuse_height_m: boat.position.y.at_most(-10.0),
        });
    }
    battle.events.push(BattleEvent::Splash(centre));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::assets::RepoStorage;
    use crate::sim::combat::Team;
    use crate::sim::loadout::BoatClass;
    use crate::sim::sea::World;

    fn lone_boat() -> Battle {
        let mut battle = Battle::new(&World::reef());
        let stats = BoatClass::load(&RepoStorage, "dabchick").unwrap().stats();
        battle
            .subs
            .push(Sub::new(Team::Blue, stats, Vec3::ZERO, 0.0));
        battle
    }

    #[test]
    fn a_resupply_announces_only_what_the_boat_lacked() {
        let announced = |wear: fn(&mut Sub)| {
            let mut battle = lone_boat();
            wear(&mut battle.subs[PLAYER]);
            resupply(&mut battle);
            battle.events
        };
        let [repair, ammo] =
            [Supply::Repair, Supply::Ammo].map(|it| [BattleEvent::Supplied(PLAYER, it)]);
        assert_eq!(announced(|_| {}), []);
        assert_eq!(announced(|own| own.hull -= 1.0), repair);
        assert_eq!(announced(|own| own.homing = 0), ammo);
    }

    #[test]
    fn a_script_that_never_stops_dropping_charges_can_not_fill_the_sea() {
        let mut battle = lone_boat();
        (0..100).for_each(|_| drop_charges(&mut battle));
        assert_eq!(battle.hazards.charges.len(), MAX_CHARGES);
    }
}
