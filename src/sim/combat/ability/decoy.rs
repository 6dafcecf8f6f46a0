//! The decoy: a double that the other side takes for its boat, which meanwhile is masked for no air.

use super::{Blow, nearest_enemy};
use crate::base::maths::{bearing_of, wrap_rad};
use crate::sim::combat::damage::VesselsMut;
use crate::sim::combat::{BattleEvent, Cause, Sub, SubId};
use crate::sim::sea::{AbilityEffect, Boat, Controls, DecoyStats, World};

/// One that carries a charge makes for an enemy from this far, and blows up this near to it.
const SEEKS_M: f32 = 80.0;
const BITES_M: f32 = 8.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Decoy {
    pub boat: Boat,
    /// The torpedoes and pings that it has taken.
    pub hits: u8,
}

impl Decoy {
    /// Counts a torpedo or a ping against a boat's decoy, and bursts it if that is enough.
    pub(in crate::sim::combat) fn strike(id: SubId, sub: &mut Sub, events: &mut Vec<BattleEvent>) {
        let most = match sub.stats.ability.map(|ability| ability.does) {
            Some(AbilityEffect::Decoy(stats)) => *stats.hits,
            _ => 0,
        };
        if let Some(decoy) = &mut sub.decoy {
            decoy.hits = decoy.hits.saturating_add(1);
            if usize::from(decoy.hits) >= most {
                Self::burst(id, sub, events);
            }
        }
    }

    pub(in crate::sim::combat) fn burst(id: SubId, sub: &mut Sub, events: &mut Vec<BattleEvent>) {
        if let Some(Self { boat, .. }) = sub.decoy.take() {
            events.push(BattleEvent::DecoyBurst {
                by: id,
                at: boat.position,
            });
        }
    }
}

pub(super) fn step(
    id: SubId,
    stats: DecoyStats,
    is_new: bool,
    vessels: &mut VesselsMut,
    world: &World,
) {
    let sub = &mut vessels.subs[id];
    if is_new {
        sub.decoy = Some(Decoy {
            boat: sub.boat.clone(),
            hits: 0,
        });
        if !std::mem::replace(&mut sub.is_masked, true) {
            vessels.events.push(BattleEvent::Mask(id, true));
        }
    } else if !sub.is_masked || sub.ability.active_ticks == 1 {
        sub.set_mask(id, false, vessels.events);
        sub.decoy = None;
        return sub.ability.end();
    }
    let Some(Decoy { mut boat, hits }) = sub.decoy.clone() else {
        return;
    };
    let controls = steer(id, &boat, stats, vessels, world);
    let sub = &mut vessels.subs[id];
    boat.step(&sub.stats, controls, world, vessels.tick);
    let (team, at) = (sub.team, boat.position);
    sub.decoy = Some(Decoy { boat, hits });

    let is_pinged = vessels.events.iter().any(|event| {
        let BattleEvent::Ping(by) = *event else {
            return false;
        };
        let pinger = &vessels.subs[by];
        pinger.team != team
            && pinger.is_near(at, pinger.stats.sonar_m)
            && !world.crosses_halocline(pinger.boat.position, at)
    });
    let bite = Blow {
        by: id,
        at,
        reach_m: BITES_M,
        damage: *stats.damage,
        cause: Cause::Decoy,
    };
    if bite.damage > 0.0 && bite.reaches_any(vessels) {
        Decoy::burst(id, &mut vessels.subs[id], vessels.events);
        bite.land(vessels, &|_| {});
    } else if is_pinged {
        Decoy::strike(id, &mut vessels.subs[id], vessels.events);
    }
}

fn steer(
    id: SubId,
    boat: &Boat,
    stats: DecoyStats,
    vessels: &VesselsMut,
    world: &World,
) -> Controls {
    let helm = vessels.subs[id].controls;
    let prey =
        (*stats.damage > 0.0).then(|| nearest_enemy(id, boat.position, SEEKS_M, vessels, world));
    let (rudder, ballast) = match prey.flatten().map(|at| at - boat.position) {
        Some(way) => (
            wrap_rad(bearing_of(way) - boat.bearing_rad) * 4.0 - boat.turn_rad_per_s,
            way.y * 0.3,
        ),
        None if stats.mirrors => (-helm.rudder, -helm.ballast),
        None => (0.0, 0.0),
    };
    Controls {
        throttle: *stats.throttle,
        rudder,
        ballast,
        ..Controls::default()
    }
}
