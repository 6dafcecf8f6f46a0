//! How plainly each boat shows under water. Boats take no fog, so this is what makes the picture
//! agree with the rules of detection.

use crate::base::maths::{FastMinMax, ramp};
use crate::sim::combat::{
    Battle, SIGHT_ACROSS_M, SILENT_SEEN_M, Sub, SubId, Target, Team, Torpedo, lamplight,
    sight_range_m,
};
use crate::sim::sea::World;

/// The opacity of a masked boat to its own team.
const GHOST_OPACITY: f32 = 0.35;
/// The same for one on its silent drive, and for a decoy, which must not hide what lies beyond it.
const FAINT_OPACITY: f32 = 0.6;
/// The opacity of a known boat that is far across the halocline.
const ACROSS_OPACITY: f32 = 0.65;
/// A known boat looms out of the murk over this much more than the range of sight.
const LOOMS_M: f32 = 34.0;
/// Its lamps fade out between these ranges, past the run of a torpedo.
const LAMPS_M: [f32; 2] = [100.0, 120.0];
/// What has not been found fades in over this, as it comes within the range at which it would be.
const EDGE_M: f32 = 6.0;

/// The opacities of a boat's hull and its lamps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoatOpacity {
    pub hull: f32,
    pub lamps: f32,
}

impl BoatOpacity {
    pub const PLAIN: Self = Self::both(1.0);
    pub const HIDDEN: Self = Self::both(0.0);

    const fn both(opacity: f32) -> Self {
        Self {
            hull: opacity,
            lamps: opacity,
        }
    }

    /// With no regard to range, as in a cutscene or the open air.
    pub fn close_up(sub: &Sub) -> Self {
        match (sub.is_masked, sub.team) {
            (true, Team::Blue) => Self::both(GHOST_OPACITY),
            (true, Team::Red) => Self::HIDDEN,
            (false, Team::Blue) if sub.is_silent() => Self::both(FAINT_OPACITY),
            (false, _) => Self::PLAIN,
        }
    }

    /// As seen from the boat `from`. Online an enemy that has not been found is not sent, and is
    /// marked as masked; offline it is hidden here, so the two look alike.
    pub fn under_water(id: SubId, from: SubId, battle: &Battle, world: &World) -> Self {
        Self::of_hull((id, &battle.subs[id]), from, battle, world)
    }

    /// That of the [double](Sub::double) that a boat's decoy makes.
    pub fn of_decoy(double: (SubId, &Sub), from: SubId, battle: &Battle, world: &World) -> Self {
        let mut visibility = Self::of_hull(double, from, battle, world);
        if double.1.team == Team::Blue {
            visibility.hull *= FAINT_OPACITY;
        }
        visibility
    }

    fn of_hull((id, sub): (SubId, &Sub), from: SubId, battle: &Battle, world: &World) -> Self {
        let most = Self::close_up(sub);
        // A wreck takes the fog.
        if most == Self::HIDDEN || !sub.is_afloat() {
            return most;
        }
        let (at, eye) = (sub.boat.position, battle.subs[from].boat.position);
        let range_m = at.distance(eye);
        let is_across = world.crosses_halocline(at, eye);
        let sight_m = battle.detection.sight_m;
        let is_known = sub.team == Team::Blue
            || (battle.contacts(Team::Blue).iter())
                .any(|contact| contact.is_live && contact.target == Target::Sub(id));
        if !is_known {
            let shows_lamps = lamplight(sub, world) > 0.0;
            let most_m = if sub.is_silent() {
                SILENT_SEEN_M
            } else if is_across {
                SIGHT_ACROSS_M
            } else {
                sight_m
            };
            let found_m =
                sight_range_m(&battle.subs[from], at, shows_lamps, most_m, world).at_most(most_m);
            return Self::both(ramp(
                range_m,
                found_m + EDGE_M / 2.0,
                found_m - EDGE_M / 2.0,
            ));
        }
        let mut hull = ramp(range_m, sight_m + LOOMS_M, sight_m);
        if is_across {
            hull *= 1.0
                - (1.0 - ACROSS_OPACITY)
                    * ramp(range_m, SIGHT_ACROSS_M / 2.0, SIGHT_ACROSS_M * 1.5);
        }
        Self {
            hull: hull.at_most(most.hull),
            lamps: ramp(range_m, LAMPS_M[1], LAMPS_M[0]).at_most(most.lamps),
        }
    }

    /// Moves towards another by up to `step`.
    pub fn approach(&mut self, goal: Self, step: f32) {
        self.hull += (goal.hull - self.hull).clamp(-step, step);
        self.lamps += (goal.lamps - self.lamps).clamp(-step, step);
    }
}

/// The opacity of a torpedo's glow from a boat. Its own can be followed to the end of its run, and
/// any other fades in as it comes within earshot.
pub fn torpedo_opacity(torpedo: &Torpedo, from: SubId, battle: &Battle) -> f32 {
    if torpedo.by == from {
        return 1.0;
    }
    let range_m = torpedo.position.distance(battle.subs[from].boat.position);
    ramp(range_m, Torpedo::HEARD_M, Torpedo::HEARD_M - EDGE_M)
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;
    use crate::base::assets::RepoStorage;
    use crate::sim::combat::PLAYER;
    use crate::sim::loadout::BoatClass;

    #[test]
    fn an_enemy_shows_only_if_it_is_a_contact_or_near_enough_to_be_one_and_never_if_masked() {
        let world = World::load(&RepoStorage, "roads").unwrap();
        let stats = BoatClass::load(&RepoStorage, "pike").unwrap().stats();
        let own = Vec3::new(300.0, world.halocline_y().unwrap() + 3.0, 300.0);
        let shown = |range_m: f32, is_across: bool, is_found: bool, is_masked: bool| {
            let at = own + Vec3::new(range_m, if is_across { -6.0 } else { 0.0 }, 0.0);
            let mut battle = Battle::new(&world);
            battle
                .subs
                .push(Sub::new(Team::Blue, stats.clone(), own, 0.0));
            battle
                .subs
                .push(Sub::new(Team::Red, stats.clone(), at, 0.0));
            battle.subs[SubId(1)].is_masked = is_masked;
            battle.set_contacts(Team::Blue, |_| is_found);
            BoatOpacity::under_water(SubId(1), PLAYER, &battle, &world)
        };
        let sight_m = Battle::new(&world).detection.sight_m;
        assert_eq!(
            shown(sight_m - 5.0, false, false, false),
            BoatOpacity::PLAIN
        );
        assert_eq!(
            shown(sight_m + 5.0, false, false, false),
            BoatOpacity::HIDDEN
        );
        assert_eq!(
            shown(SIGHT_ACROSS_M - 5.0, true, false, false),
            BoatOpacity::PLAIN
        );
        assert_eq!(
            shown(SIGHT_ACROSS_M + 5.0, true, false, false),
            BoatOpacity::HIDDEN
        );
        assert_eq!(shown(8.0, false, true, true), BoatOpacity::HIDDEN);
        for far in [
            shown(sight_m + 15.0, false, true, false),
            shown(50.0, true, true, false),
        ] {
            assert!(
                (0.4..0.7).contains(&far.hull) && far.lamps == 1.0,
                "{far:?}"
            );
        }
    }
}
