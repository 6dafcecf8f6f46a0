//! What one team can detect of a battle, and so may be sent.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::entities::NetBoat;
use super::event::NetEvent;
use super::packed::Packed;
use super::quantize::{QuantizedPos, round};
use super::world::NetSighting;
use crate::base::maths::FastMinMax;
use crate::sim::combat::{Battle, LaidMine, Sub, SubId, Subs, Target, Team, Torpedo};
use crate::sim::match_rules::{Seat, TEAM_BOATS};
use crate::sim::sea::{Family, is_across};

/// A team is sent the blasts within this range of one of its boats.
const BLAST_RANGE_M: f32 = 160.0;
/// An unseen boat this near to one of the team's disturbs the fish that they see, if it is masked or
/// runs fast. It is sent as a wake, rounded to [`WAKE_PRECISION_M`].
const WAKE_RANGE_M: f32 = 70.0;
/// Across the halocline, a masked boat does so only from this near.
const WAKE_ACROSS_M: f32 = 40.0;
const WAKE_PRECISION_M: f32 = 4.0;
/// A snapshot that is full keeps the other team's weapons before a team's own, which count as this
/// much further off.
const OWN_WEAPON_M: f32 = 50.0;

pub struct Visibility {
    /// With `None`, nothing is hidden.
    team: Option<Team>,
    /// Where the team's boats that are afloat are.
    friends: ArrayVec<Vec3, TEAM_BOATS>,
    /// A bit for each boat that is shown.
    seen: u32,
    halocline_y: Option<f32>,
}

impl Visibility {
    pub fn new(battle: &Battle, team: Option<Team>) -> Self {
        let mut friends = ArrayVec::new();
        let mut seen = if team.is_some() { 0 } else { u32::MAX };
        if let Some(team) = team {
            for (id, sub) in battle.subs.with_ids() {
                seen |= u32::from(sub.team == team || !sub.is_afloat()) << id.0;
                if sub.team == team && sub.is_afloat() {
                    friends.push(sub.boat.position);
                }
            }
            for contact in battle.contacts(team) {
                if let Target::Sub(id) = contact.target {
                    seen |= u32::from(contact.is_live) << id.0;
                }
            }
        }
        Self {
            team,
            friends,
            seen,
            halocline_y: battle.detection.halocline_y,
        }
    }

    pub fn is_friend(&self, seat: Seat) -> bool {
        self.team.is_none_or(|team| seat.team() == team)
    }

    fn is_seen(&self, id: SubId) -> bool {
        self.seen >> id.0 & 1 == 1
    }

    /// The square of the distance to the team's nearest boat.
    #[inline(never)]
    fn range_squared(&self, point: &Vec3) -> f32 {
        let squares = self.friends.iter().map(|it| it.distance_squared(*point));
        (self.team).map_or(0.0, |_| squares.fold(f32::MAX, f32::at_most))
    }

    fn is_within(&self, point: Vec3, range_m: f32) -> bool {
        self.range_squared(&point) < range_m * range_m
    }

    pub fn sighting(&self, id: SubId, sub: &Sub) -> NetSighting {
        if sub.decoy.is_some() && !self.is_friend(Seat::of(id)) {
            // Nothing may tell a decoy from its boat, so the boat leaves no wake meanwhile.
            let double = sub.double().filter(|_| self.is_seen(id));
            double.map_or(NetSighting::None, |it| {
                NetSighting::Seen(Packed(NetBoat::of(&it, false)))
            })
        } else if self.is_seen(id) {
            NetSighting::Seen(Packed(NetBoat::of(sub, self.team == Some(sub.team))))
        } else if (sub.is_masked || sub.is_running_fast()) && self.sees_wake(sub) {
            NetSighting::Wake(wake_of(sub))
        } else {
            NetSighting::None
        }
    }

    /// Whether any of the team can see the fish that a masked or fast boat disturbs.
    #[inline(never)]
    fn sees_wake(&self, sub: &Sub) -> bool {
        let at = sub.boat.position;
        self.friends.iter().any(|friend| {
            let is_hidden_by = |y: f32| is_across(y, *friend, at) && !sub.stirs_halocline(y);
            let range_m = if self.halocline_y.is_some_and(is_hidden_by) {
                f32::from(sub.is_masked) * WAKE_ACROSS_M
            } else {
                WAKE_RANGE_M
            };
            friend.distance_squared(at) < range_m * range_m
        })
    }

    /// How little a team's weapon matters to this team, at the square of some distance from it.
    fn rank(&self, team: Team, range_squared: f32) -> f32 {
        range_squared + f32::from(self.team == Some(team)) * OWN_WEAPON_M * OWN_WEAPON_M
    }

    /// A mine's place in the queue to be sent, the least first, if the team knows of it.
    pub fn mine_rank(&self, mine: &LaidMine, subs: &Subs) -> Option<f32> {
        let is_known_to = |team| (subs.iter()).any(|sub| sub.team == team && mine.is_known_to(sub));
        (self.team.is_none_or(is_known_to))
            .then(|| self.rank(mine.team, self.range_squared(&mine.position)))
    }

    /// The same for a torpedo.
    pub fn torpedo_rank(&self, torpedo: &Torpedo) -> Option<f32> {
        let range_squared = self.range_squared(&torpedo.position);
        let is_known = self.team.is_none_or(|team| torpedo.team == team)
            || matches!(torpedo.target, Some(Target::Sub(_)))
            || range_squared < Torpedo::HEARD_M * Torpedo::HEARD_M;
        is_known.then(|| self.rank(torpedo.team, range_squared))
    }

    pub fn notices(&self, event: NetEvent, subs: &Subs) -> bool {
        let (at, range_m) = match event {
            NetEvent::Ability(by, _) if subs[by.sub()].family() == Some(Family::Decoy) => {
                return self.is_friend(by);
            }
            NetEvent::Launch(by, at, _) | NetEvent::Ability(by, at) if !self.is_seen(by.sub()) => {
                (at, Torpedo::HEARD_M)
            }
            NetEvent::DecoyBurst(by, at) if !self.is_friend(by) => (at, BLAST_RANGE_M),
            // A decoy's boat is not seen, whatever it does.
            NetEvent::Bump(by, ..) | NetEvent::Supplied(by, _)
                if subs[by.sub()].decoy.is_some() =>
            {
                return self.is_friend(by);
            }
            NetEvent::Blast(at) => (at, BLAST_RANGE_M),
            NetEvent::Bump(by, ..) | NetEvent::Mask(by, _) | NetEvent::Supplied(by, _) => {
                return self.is_seen(by.sub());
            }
            NetEvent::Hit(seat, by, ..) => {
                return self.is_seen(seat.sub()) || by.is_some_and(|by| self.is_friend(by));
            }
            NetEvent::Launch(..)
            | NetEvent::Sunk(..)
            | NetEvent::Ping(_)
            | NetEvent::Ability(..)
            | NetEvent::DecoyBurst(..) => return true,
        };
        self.is_within(at.point(), range_m)
    }
}

#[cold]
fn wake_of(sub: &Sub) -> QuantizedPos {
    let coarse = |metres| round(metres / WAKE_PRECISION_M) as f32 * WAKE_PRECISION_M;
    QuantizedPos::of(sub.boat.position.map(coarse))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::assets::RepoStorage;
    use crate::sim::loadout::BoatClass;
    use crate::sim::sea::World;

    #[test]
    fn across_the_layer_a_wake_is_sent_only_where_its_fish_would_show() {
        let world = World::load(&RepoStorage, "roads").unwrap();
        let level = world.halocline_y().unwrap();
        let stats = BoatClass::load(&RepoStorage, "dabchick").unwrap().stats();
        let mut battle = Battle::new(&world);
        let own = Vec3::new(300.0, level + 5.0, 300.0);
        (battle.subs).push(Sub::new(Team::Blue, stats.clone(), own, 0.0));
        let visibility = Visibility::new(&battle, Some(Team::Blue));
        let has_wake = |east_m: f32, under_m: f32, is_masked: bool| {
            let at = Vec3::new(own.x + east_m, level - under_m, own.z);
            let mut enemy = Sub::new(Team::Red, stats.clone(), at, 0.0);
            enemy.is_masked = is_masked;
            enemy.boat.velocity = Vec3::X * stats.speed_m_per_s * f32::from(!is_masked);
            visibility.sighting(SubId(1), &enemy) != NetSighting::None
        };
        assert!(has_wake(55.0, -5.0, true) && has_wake(30.0, 5.0, true));
        assert!(!has_wake(55.0, 5.0, true));
        assert!(has_wake(55.0, 5.0, false) && !has_wake(55.0, 12.0, false));
    }
}
