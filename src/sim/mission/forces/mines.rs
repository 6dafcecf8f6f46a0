//! Lays a mission's mines: singly, scattered in a field, or in a boat's wake.

use glam::Vec3;

use crate::base::maths::Rng;
use crate::sim::combat::{Battle, Mine, PLAYER, SubId};
use crate::sim::sea::World;

/// The most mines in the water at once.
pub const MAX_MINES: usize = 64;
/// Scattered mines keep this far from each other, so that a boat can pass between.
const MINE_SPACING_M: f32 = 13.0;

pub(super) fn lay_mine(position: Vec3, battle: &mut Battle) {
    if battle.hazards.mines.len() < MAX_MINES {
        battle.hazards.mines.push(Mine { position });
    }
}

/// Lays one mine within `spread` of `centre`, unless no free spot is found.
pub(super) fn scatter_mine(
    rng: &mut Rng,
    centre: Vec3,
    spread: Vec3,
    battle: &mut Battle,
    world: &World,
) {
    let mut tries = (0..24)
        .map(|_| centre + spread * Vec3::from_array([(); 3].map(|()| rng.between(-1.0, 1.0))));
    let is_free = |at: &Vec3| {
        let mines = battle.hazards.mines.iter().map(|mine| mine.position);
        let mut others = mines.chain(battle.subs.iter().map(|sub| sub.boat.position));
        at.y < -2.5
            && others.all(|other| other.distance(*at) > MINE_SPACING_M)
            && world.sphere_push_out(*at, 2.0).is_none()
    };
    if let Some(position) = tries.find(is_free) {
        lay_mine(position, battle);
    }
}

/// Has each of some boats leave a mine in its wake. A giant that lies still, as one does for much of a
/// fight, throws it to a free spot astern or abeam.
pub fn lay_in_wakes(subs: impl Iterator<Item = SubId>, battle: &mut Battle, world: &World) {
    for id in subs {
        let sub = &battle.subs[id];
        let astern = -sub.boat.forward() * (sub.stats.length_m / 2.0 + 8.0);
        let is_fair = |at: &Vec3| {
            battle.subs[PLAYER].capsule().distance(*at) > 10.0
                && world.sphere_push_out(*at, 1.5).is_none()
        };
        let is_free = |at: &Vec3| {
            (battle.hazards.mines.iter()).all(|mine| mine.position.distance(*at) > MINE_SPACING_M)
        };
        let spot = if sub.boat.speed_m_per_s() > 1.0 {
            Some(sub.boat.position + astern).filter(is_fair)
        } else if sub.stats.is_giant() {
            let abeam = astern.cross(Vec3::Y);
            let spots = [astern, abeam, -abeam].map(|way| sub.boat.position + way);
            spots.into_iter().find(|at| is_fair(at) && is_free(at))
        } else {
            None
        };
        if let Some(spot) = spot.filter(|_| sub.is_afloat()) {
            lay_mine(spot, battle);
        }
    }
}
