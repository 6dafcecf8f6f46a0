//! Fog of war: all that one captain can know. The player's instruments and the bots both read only
//! this.

use glam::Vec3;

use super::senses::listen;
use super::weapons::FireControl;
use super::{
    Battle, Bearings, Contact, Crate, DepthCharge, MAX_BEARINGS, Mine, PLAYER, Prize, Ship, ShipId,
    Sub, SubId, Target, Team, Torpedo,
};
use crate::sim::sea::World;

/// One captain's view of a battle.
#[derive(Clone, Copy, Debug)]
pub struct Perception<'a> {
    battle: &'a Battle,
    pub id: SubId,
    pub own: &'a Sub,
}

impl<'a> Perception<'a> {
    pub(super) fn new(battle: &'a Battle, id: SubId) -> Self {
        Self {
            battle,
            id,
            own: &battle.subs[id],
        }
    }

    pub fn tick(self) -> u32 {
        self.battle.tick
    }

    /// The team's other boats that are afloat.
    pub fn friends(self) -> impl Iterator<Item = (SubId, &'a Sub)> {
        let subs = self.battle.subs.with_ids();
        subs.filter(move |(id, sub)| *id != self.id && sub.team == self.own.team && sub.is_afloat())
    }

    /// The team's ships that are afloat.
    pub fn friendly_ships(self) -> impl Iterator<Item = (ShipId, &'a Ship)> {
        self.battle
            .ships
            .with_ids()
            .filter(move |(_, ship)| ship.team == self.own.team && ship.is_afloat())
    }

    /// What the team knows of the other.
    pub fn contacts(self) -> &'a [Contact] {
        self.battle.contacts(self.own.team)
    }

    /// The enemy boats that this one hears and the team has no live contact for. Bearings are not
    /// shared.
    #[inline(never)]
    pub fn bearings(self, world: &World) -> Bearings {
        let mut bearings = Bearings::new();
        if !self.own.is_afloat() {
            return bearings;
        }
        if self.id == PLAYER {
            bearings.clone_from(&self.battle.detection.sent_bearings);
        }
        let is_found =
            |id| (self.contacts().iter()).any(|it| it.is_live && it.target == Target::Sub(id));
        for (id, sub) in self.battle.subs.with_ids() {
            let is_hidden_enemy = sub.team != self.own.team && sub.is_afloat() && !is_found(id);
            if is_hidden_enemy && bearings.len() < MAX_BEARINGS {
                bearings.extend(listen(self.own, sub, world));
            }
        }
        bearings
    }

    /// The contact that the next torpedo's depth would be set for, and where to aim at it.
    pub fn firing_solution(self) -> Option<(Target, Vec3)> {
        FireControl::new(self.own, &self.battle.detection).firing_solution()
    }

    /// Either side's torpedoes that can be heard.
    pub fn torpedoes(self) -> impl Iterator<Item = &'a Torpedo> {
        self.battle.torpedoes.iter().filter(move |torpedo| {
            torpedo.by == self.id || self.is_within(torpedo.position, Torpedo::HEARD_M)
        })
    }

    /// The mines that can be seen, or that a ping shows.
    pub fn mines(self) -> impl Iterator<Item = &'a Mine> {
        let range_m = if self.own.ping_age_ticks().is_some() {
            self.own.stats.sonar_m
        } else {
            self.battle.detection.sight_m
        };
        self.battle
            .hazards
            .mines
            .iter()
            .filter(move |mine| self.is_within(mine.position, range_m))
    }

    /// The depth charges that can be seen.
    pub fn charges(self) -> impl Iterator<Item = &'a DepthCharge> {
        self.battle
            .hazards
            .charges
            .iter()
            .filter(move |charge| self.is_within(charge.position, self.battle.detection.sight_m))
    }

    /// The crates that are there to take. Every captain knows where they are.
    pub fn crates(self) -> impl Iterator<Item = &'a Crate> {
        self.battle
            .hazards
            .crates
            .iter()
            .filter(|supply| supply.respawn_ticks == 0)
    }

    /// The prize of a salvage race. Every captain knows where it is.
    pub fn prize(self) -> Option<Prize> {
        self.battle.prize
    }

    /// The boat that has the prize in tow, and its team.
    pub fn tug(self) -> Option<(SubId, Team)> {
        self.battle.tug().map(|(id, tug)| (id, tug.team))
    }

    /// In a match, the team's home and the other's.
    pub fn homes(self) -> Option<[Vec3; 2]> {
        let homes = self.battle.homes?;
        Some([self.own.team, self.own.team.other()].map(|team| homes[team as usize]))
    }

    /// The team's home, in a match.
    pub fn home(self) -> Option<Vec3> {
        self.homes().map(|[own, _]| own)
    }

    /// Whether somebody is making a lock on this boat, which its crew hear.
    pub fn is_being_locked(self) -> bool {
        self.locker().is_some()
    }

    /// The way from which they hear it, as a unit vector. A client has `Replica::lock_direction`.
    pub fn lock_direction(self) -> Option<Vec3> {
        Some((self.locker()?.boat.position - self.own.boat.position).normalize_or(Vec3::Y))
    }

    fn locker(self) -> Option<&'a Sub> {
        self.battle.subs.iter().find(|sub| {
            sub.lock
                .is_some_and(|lock| lock.target == Target::Sub(self.id))
        })
    }

    /// The homing torpedo that is chasing this boat, if one is.
    pub fn chasing_torpedo(self) -> Option<&'a Torpedo> {
        self.battle
            .torpedoes
            .iter()
            .find(|torpedo| torpedo.target == Some(Target::Sub(self.id)))
    }

    fn is_within(self, point: Vec3, range_m: f32) -> bool {
        self.own.boat.position.distance_squared(point) < range_m * range_m
    }
}
