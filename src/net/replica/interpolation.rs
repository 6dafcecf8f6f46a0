//! Interpolates all but the player's own boat between two snapshots, a little in the past.

use glam::Vec3;

use super::Replica;
use crate::base::maths::{FastMinMax, TICK_S, bearing_of, ease, wrap_rad};
use crate::net::snapshot::{MatchPhase, NetSighting, WorldSnapshot};
use crate::sim::combat::{AbilityState, Battle, Bearing, PLAYER, Sub, Team};
use crate::sim::match_rules::{SEATS, Seat};
use crate::sim::sea::{Boat, World};

/// With no next snapshot, boats and torpedoes hold their course for this long.
const MAX_EXTRAPOLATION_TICKS: f32 = 20.0;
/// Anything that moves further than this between snapshots has respawned, and is not interpolated.
const TELEPORT_M: f32 = 20.0;
/// A boat that the team no longer detects fades for this long. Then it is moved to
/// [`HIDDEN_POSITION`], out of range of everything.
pub const FADE_TICKS: u8 = 30;
pub const HIDDEN_POSITION: Vec3 = Vec3::new(0.0, -1000.0, 0.0);

/// A moment between two snapshots, or after the last.
struct Interpolation<'a> {
    earlier: &'a WorldSnapshot,
    /// The next snapshot, or `earlier` again if there is none.
    later: &'a WorldSnapshot,
    has_next: bool,
    /// The fraction of the way from `earlier` to `later`, and the battle ticks since `earlier`.
    fraction: f32,
    ticks: f32,
    is_kill_cam: bool,
    /// For its currents, since a snapshot's velocities are through the water.
    sea: &'a World,
}

impl Replica {
    pub(super) fn interpolate(&mut self, battle: &mut Battle, sea: &World) {
        let Some(last) = self.snapshots.front() else {
            return;
        };
        let next = self
            .snapshots
            .get(1)
            .filter(|next| next.phase == last.phase && next.world.tick >= last.world.tick);
        let host_ticks = (self.shown_host_tick - last.host_tick as f32).at_least(0.0);
        let (fraction, ticks) = match next {
            Some(next) => {
                let fraction = host_ticks / (next.host_tick - last.host_tick) as f32;
                (
                    fraction,
                    fraction * (next.world.tick - last.world.tick) as f32,
                )
            }
            None if last.phase == MatchPhase::Live => {
                (0.0, host_ticks.at_most(MAX_EXTRAPOLATION_TICKS))
            }
            None => (0.0, host_ticks.at_most(MAX_EXTRAPOLATION_TICKS) / 2.0),
        };
        let world = &last.world;
        let later = &next.unwrap_or(last).world;
        let is_kill_cam = matches!(last.phase, MatchPhase::KillCam(..));
        let tick = world.tick
            + if last.phase == MatchPhase::Waiting {
                0
            } else {
                ticks as u32
            };
        battle.tick = if is_kill_cam {
            tick
        } else {
            tick.max(battle.tick)
        };
        self.phase = last.phase;
        // The later snapshot holds the events that are shown, and a ping needs its bearing with it.
        let bearings = next
            .unwrap_or(last)
            .bearings
            .iter()
            .copied()
            .map(Bearing::from_byte);
        battle.detection.sent_bearings = bearings.collect();
        self.scoreboard = world.scoreboard.seen_by(self.seat.team());

        let interpolation = Interpolation {
            earlier: world,
            later,
            has_next: next.is_some(),
            fraction,
            ticks,
            is_kill_cam,
            sea,
        };
        interpolation.apply_boats(battle, self.seat, &mut self.lost_ticks);
        interpolation.apply_torpedoes(battle, self.seat);
        interpolation.apply_mines_and_decoys(battle, self.seat);
        interpolation.apply_crates_and_prize(battle, self.seat);
    }
}

impl Interpolation<'_> {
    fn apply_boats(&self, battle: &mut Battle, own: Seat, lost_ticks: &mut [u8; SEATS]) {
        let mut is_seen = [false; SEATS];
        for (id, sub) in battle.subs.with_ids_mut() {
            let seat = own.seat_of(id);
            let lost_ticks = &mut lost_ticks[seat];
            sub.decoy = None;
            match (&self.earlier.boats[seat], &self.later.boats[seat]) {
                (NetSighting::Seen(net_boat), later) => {
                    is_seen[seat] = true;
                    *lost_ticks = 0;
                    sub.boat = match later {
                        NetSighting::Seen(later) if self.has_next => {
                            interpolate_boat(net_boat.boat(), later.boat(), self.fraction)
                        }
                        _ => extrapolate_boat(net_boat.boat(), self.ticks, self.sea),
                    };
                    // The player's own boat gets its status from the newest snapshot, in full.
                    if id != PLAYER || self.is_kill_cam {
                        net_boat.apply_status(sub, battle.tick);
                    }
                }
                (NetSighting::Wake(position), _) => {
                    *lost_ticks = 0;
                    follow_wake(sub, position.point());
                }
                (NetSighting::None, _) => {
                    hide(sub);
                    *lost_ticks = FADE_TICKS.min(*lost_ticks + 1);
                    sub.boat = extrapolate_boat(sub.boat.clone(), 1.0, self.sea);
                    if *lost_ticks == FADE_TICKS {
                        sub.boat.position = HIDDEN_POSITION;
                    }
                }
            }
        }
        battle.set_contacts(Team::Blue, |id| is_seen[own.seat_of(id)]);
    }

    /// Each torpedo is moved back from the later snapshot, so that it leaves its tube on time.
    fn apply_torpedoes(&self, battle: &mut Battle, own: Seat) {
        let run_ticks = self.earlier.tick as f32 + self.ticks - self.later.tick as f32;
        battle.torpedoes.clear();
        for net_torpedo in &self.later.torpedoes {
            let mut torpedo = net_torpedo.torpedo(&battle.subs, own);
            let age_ticks = f32::from(torpedo.age_ticks) + run_ticks;
            let velocity = torpedo.heading * torpedo.speed_m_per_s;
            torpedo.position = run_on(torpedo.position, velocity, run_ticks, self.sea);
            torpedo.age_ticks = age_ticks as u16;
            if age_ticks >= 0.0 {
                battle.torpedoes.push(torpedo);
            }
        }
    }

    /// These are slow, so each runs on from the earlier snapshot.
    fn apply_mines_and_decoys(&self, battle: &mut Battle, own: Seat) {
        battle.hazards.laid.clear();
        for net_mine in &self.earlier.mines {
            if let Some(mut mine) = net_mine.mine(&battle.subs, own) {
                mine.position += mine.velocity * self.ticks * TICK_S;
                battle.hazards.laid.push(mine);
            }
        }
        for net_decoy in &self.earlier.decoys {
            if let Some(seat) = net_decoy.seat() {
                let mut decoy = net_decoy.decoy();
                decoy.boat = extrapolate_boat(decoy.boat, self.ticks, self.sea);
                battle.subs[seat.sub_seen_from(own)].decoy = Some(decoy);
            }
        }
    }

    fn apply_crates_and_prize(&self, battle: &mut Battle, own: Seat) {
        for (bit, supply_crate) in (0..u32::BITS).zip(&mut battle.hazards.crates) {
            supply_crate.respawn_ticks = (self.earlier.crates >> bit & 1 == 0).into();
        }
        if let Some(prize) = &mut battle.prize
            && let Some((now, later)) = self.earlier.prize.zip(self.later.prize)
        {
            let [mut now, later] = [now, later].map(|net_prize| net_prize.prize(own));
            if now.position.distance(later.position) < TELEPORT_M {
                now.position = now.position.lerp(later.position, self.fraction);
            }
            *prize = now;
        }
    }
}

fn interpolate_boat(from: Boat, to: Boat, fraction: f32) -> Boat {
    if from.position.distance(to.position) > TELEPORT_M {
        return from;
    }
    let mix = |from: f32, to: f32| from + (to - from) * fraction;
    Boat {
        position: from.position.lerp(to.position, fraction),
        velocity: from.velocity.lerp(to.velocity, fraction),
        bearing_rad: wrap_rad(
            from.bearing_rad + wrap_rad(to.bearing_rad - from.bearing_rad) * fraction,
        ),
        turn_rad_per_s: mix(from.turn_rad_per_s, to.turn_rad_per_s),
        pitch_rad: mix(from.pitch_rad, to.pitch_rad),
    }
}

/// Where something is after `ticks`, by its own velocity and the current's.
#[inline(never)]
fn run_on(position: Vec3, velocity: Vec3, ticks: f32, sea: &World) -> Vec3 {
    position + (velocity + sea.current_at(position)) * ticks * TICK_S
}

fn extrapolate_boat(boat: Boat, ticks: f32, sea: &World) -> Boat {
    Boat {
        position: run_on(boat.position, boat.velocity, ticks, sea),
        ..boat
    }
}

/// A boat that is not sent is shown as masked, and as doing nothing else.
fn hide(sub: &mut Sub) {
    sub.is_masked = true;
    sub.sunk_at = None;
    sub.lock = None;
    sub.ability = AbilityState::default();
}

/// Keeps a masked boat about where its wake is, heading the way that the wake moves.
#[inline(never)]
fn follow_wake(sub: &mut Sub, wake: Vec3) {
    hide(sub);
    let offset = wake - sub.boat.position;
    let boat = &mut sub.boat;
    if offset.length() > TELEPORT_M {
        boat.position = wake;
        boat.velocity = Vec3::ZERO;
        return;
    }
    boat.velocity =
        Vec3::from_array([0, 1, 2].map(|axis| ease(boat.velocity[axis], offset[axis] * 2.5, 0.15)));
    boat.position += boat.velocity * TICK_S;
    if boat.velocity.length() > 2.0 {
        boat.bearing_rad = bearing_of(boat.velocity);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::assets::RepoStorage;
    use crate::sim::loadout::BoatClass;
    use crate::sim::sea::Controls;

    #[test]
    fn a_guest_carries_a_boat_on_through_a_tide_race_as_the_host_does() {
        let town = World::load(&RepoStorage, "town").unwrap();
        let stats = BoatClass::load(&RepoStorage, "dabchick").unwrap().stats();
        let start = Boat {
            position: Vec3::new(180.0, -8.0, 96.0),
            ..Boat::default()
        };
        let mut real = start.clone();
        for tick in 0..20 {
            real.step(&stats, Controls::default(), &town, tick);
        }
        assert!(real.position.distance(start.position) > 1.0);
        let shown = extrapolate_boat(start, 20.0, &town);
        assert!(shown.position.distance(real.position) < 0.1);
    }
}
