//! Fog of war: all that one captain can know. The player's instruments and the bots both read only
//! this.

use glam::Vec3;

use super::senses::listen;
use super::weapons::FireControl;
use super::{
    Battle, Bearings, Contact, Crate, DepthCharge, LaidMine, MAX_BEARINGS, Mine, PLAYER, Prize,
    Ship, ShipId, Sub, SubId, Target, Team, Torpedo,
};
use crate::base::maths::direction;
use crate::sim::sea::{AbilityEffect, Family, World};

/// A ram is a threat from this near, if the cosine of its aim's error is more than that.
const RAM_THREAT_M: f32 = 75.0;
const RAM_THREAT_CONE: f32 = 0.8;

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

    /// The mines that the team has laid, and those of the other's that can be seen or that a ping shows.
    pub fn laid_mines(self) -> impl Iterator<Item = &'a LaidMine> {
        (self.battle.hazards.laid.iter()).filter(move |mine| mine.is_known_to(self.own))
    }

    /// Whether this boat can tell that another has started its ability at a place. An enemy's decoy
    /// shows only as a puff of bubbles.
    pub fn notices_ability(self, by: SubId, at: Vec3) -> bool {
        let sub = &self.battle.subs[by];
        let is_found = |it: &Contact| it.is_live && it.target == Target::Sub(by);
        sub.team == self.own.team
            || sub.family() != Some(Family::Decoy)
                && (self.is_within(at, Torpedo::HEARD_M) || self.contacts().iter().any(is_found))
    }

    /// For a mender, whether it or a friend in its range has anything to gain.
    pub fn would_mend(self) -> Option<bool> {
        let AbilityEffect::Mend(stats) = self.own.stats.ability?.does else {
            return None;
        };
        let is_needy = |sub: &Sub| {
            let is_short = sub.homing < sub.stats.homing || sub.air_s < sub.stats.air_s;
            sub.health() < 1.0 || stats.supplies && is_short
        };
        let mut near = (self.battle.boats_of(self.own.team))
            .filter(|sub| sub.is_near(self.own.boat.position, *stats.range_m));
        Some(near.any(is_needy))
    }

    /// An enemy whose ram is aimed this way.
    pub fn rammer(self) -> Option<&'a Contact> {
        self.contacts().iter().find(|contact| {
            contact.is_using(Family::Ram) && {
                let offset = self.own.boat.position - contact.position;
                let ahead_m = direction(contact.bearing_rad, 0.0).dot(offset);
                offset.length() < RAM_THREAT_M && ahead_m > offset.length() * RAM_THREAT_CONE
            }
        })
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

    /// Whether this boat has the prize in tow.
    pub fn is_tug(self) -> bool {
        self.battle.is_tug(self.id)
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

    /// A lock on its decoy, like a torpedo that chases that, is no danger to the boat.
    fn locker(self) -> Option<&'a Sub> {
        let locker = self.battle.subs.iter().find(|sub| {
            sub.lock
                .is_some_and(|lock| lock.target == Target::Sub(self.id))
        });
        locker.filter(|_| self.own.decoy.is_none())
    }

    /// The homing torpedo that is chasing this boat, if one is.
    pub fn chasing_torpedo(self) -> Option<&'a Torpedo> {
        self.battle
            .torpedoes
            .iter()
            .find(|torpedo| torpedo.target == Some(Target::Sub(self.id)))
            .filter(|_| self.own.decoy.is_none())
    }

    fn is_within(self, point: Vec3, range_m: f32) -> bool {
        self.own.boat.position.distance_squared(point) < range_m * range_m
    }
}
