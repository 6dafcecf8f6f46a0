//! Shows all but the player's own boat, a little in the past, between two snapshots.

use glam::Vec3;

use super::Replica;
use crate::combat::{Battle, Sub, Team};
use crate::contest::{SEATS, team_of};
use crate::maths::{Limit, TICK_S, bearing_of, ease, wrap_rad};
use crate::net::snapshot::{Act, Picture, Sighting};
use crate::sea::Boat;

/// With no snapshot to go on to, things hold their course for this long.
const COAST_BEATS: f32 = 20.0;
/// A boat that moves further than this between snapshots has been put there.
const LEAP_M: f32 = 20.0;
/// A boat that the team has lost fades for this long, and is then put here, where nothing heeds it.
pub const FADE_TICKS: u8 = 30;
pub const NOWHERE: Vec3 = Vec3::new(0.0, -1000.0, 0.0);

/// A time between two pictures, or past the last.
struct Moment<'a> {
    picture: &'a Picture,
    /// The next, or if it has none, the same again.
    ahead: &'a Picture,
    has_next: bool,
    /// How far it is from the one to the other, and how many of the battle's ticks that is.
    share: f32,
    ticks: f32,
    is_replay: bool,
}

impl Replica {
    pub(super) fn show_others(&mut self, battle: &mut Battle) {
        let Some(last) = self.snapshots.front() else {
            return;
        };
        let next = self
            .snapshots
            .get(1)
            .filter(|next| next.act == last.act && next.picture.tick >= last.picture.tick);
        let beats = (self.shown_beat - last.beat as f32).at_least(0.0);
        let (share, ticks) = match next {
            Some(next) => {
                let share = beats / (next.beat - last.beat) as f32;
                (
                    share,
                    share * (next.picture.tick - last.picture.tick) as f32,
                )
            }
            None if last.act == Act::Live => (0.0, beats.at_most(COAST_BEATS)),
            None => (0.0, beats.at_most(COAST_BEATS) / 2.0),
        };
        let (picture, ahead) = (&last.picture, &next.unwrap_or(last).picture);
        let is_replay = matches!(last.act, Act::Replay(..));
        let tick = picture.tick
            + if last.act == Act::Waiting {
                0
            } else {
                ticks as u32
            };
        battle.tick = if is_replay {
            tick
        } else {
            tick.max(battle.tick)
        };
        self.act = last.act;
        self.standing = picture.standing.seen_by(team_of(self.seat));

        let moment = Moment {
            picture,
            ahead,
            has_next: next.is_some(),
            share,
            ticks,
            is_replay,
        };
        moment.show_boats(battle, self.seat, &mut self.lost_ticks);
        moment.show_torpedoes(battle, self.seat);
        moment.show_crates_and_prize(battle, self.seat);
    }
}

impl Moment<'_> {
    fn show_boats(&self, battle: &mut Battle, own: usize, lost_ticks: &mut [u8; SEATS]) {
        let mut is_seen = [false; SEATS];
        for (index, sub) in battle.subs.iter_mut().enumerate() {
            let (seat, lost_ticks) = (index ^ own, &mut lost_ticks[index]);
            match (self.picture.boats[seat], self.ahead.boats[seat]) {
                (Sighting::Seen(pose), later) => {
                    (is_seen[index], *lost_ticks) = (true, 0);
                    sub.boat = match later {
                        Sighting::Seen(later) if self.has_next => {
                            between(pose.boat(), later.boat(), self.share)
                        }
                        _ => coasted(pose.boat(), self.ticks),
                    };
                    // The player's own state comes sooner, and whole.
                    if index != 0 || self.is_replay {
                        pose.dress(sub, battle.tick);
                    }
                }
                (Sighting::Wake(spot), _) => {
                    *lost_ticks = 0;
                    follow_wake(sub, spot.point());
                }
                (Sighting::None, _) => {
                    (sub.is_masked, sub.sunk_at, sub.lock) = (true, None, None);
                    *lost_ticks = FADE_TICKS.min(*lost_ticks + 1);
                    sub.boat = coasted(sub.boat.clone(), 1.0);
                    if *lost_ticks == FADE_TICKS {
                        sub.boat.position = NOWHERE;
                    }
                }
            }
        }
        battle.set_contacts(Team::Blue, |index| is_seen[index]);
    }

    /// Each is run back from the later picture, so that it leaves its tube on time.
    fn show_torpedoes(&self, battle: &mut Battle, own: usize) {
        let run_ticks = self.picture.tick as f32 + self.ticks - self.ahead.tick as f32;
        battle.torpedoes.clear();
        for track in &self.ahead.tracks {
            let mut torpedo = track.torpedo(&battle.subs, own);
            let age_ticks = f32::from(torpedo.age_ticks) + run_ticks;
            torpedo.position += torpedo.heading * torpedo.speed_m_per_s * run_ticks * TICK_S;
            torpedo.age_ticks = age_ticks as u16;
            battle
                .torpedoes
                .extend((age_ticks >= 0.0).then_some(torpedo));
        }
    }

    fn show_crates_and_prize(&self, battle: &mut Battle, own: usize) {
        for (bit, supply) in (0..u32::BITS).zip(&mut battle.crates) {
            supply.wait_ticks = (self.picture.crates >> bit & 1 == 0).into();
        }
        if let Some(prize) = &mut battle.prize
            && let Some((now, later)) = self.picture.prize.zip(self.ahead.prize)
        {
            let [mut now, later] = [now, later].map(|tow| tow.prize(own));
            if now.position.distance(later.position) < LEAP_M {
                now.position = now.position.lerp(later.position, self.share);
            }
            *prize = now;
        }
    }
}

fn between(from: Boat, to: Boat, share: f32) -> Boat {
    if from.position.distance(to.position) > LEAP_M {
        return from;
    }
    let mix = |from: f32, to: f32| from + (to - from) * share;
    Boat {
        position: from.position.lerp(to.position, share),
        velocity: from.velocity.lerp(to.velocity, share),
        bearing_rad: wrap_rad(
            from.bearing_rad + wrap_rad(to.bearing_rad - from.bearing_rad) * share,
        ),
        turn_rad_per_s: mix(from.turn_rad_per_s, to.turn_rad_per_s),
        pitch_rad: mix(from.pitch_rad, to.pitch_rad),
    }
}

fn coasted(boat: Boat, ticks: f32) -> Boat {
    Boat {
        position: boat.position + boat.velocity * ticks * TICK_S,
        ..boat
    }
}

/// Keeps a masked boat about where its wake is, heading the way that the wake moves.
fn follow_wake(sub: &mut Sub, wake: Vec3) {
    (sub.is_masked, sub.sunk_at, sub.lock) = (true, None, None);
    let (way, boat) = (wake - sub.boat.position, &mut sub.boat);
    if way.length() > LEAP_M {
        (boat.position, boat.velocity) = (wake, Vec3::ZERO);
        return;
    }
    boat.velocity =
        Vec3::from_array([0, 1, 2].map(|axis| ease(boat.velocity[axis], way[axis] * 2.5, 0.15)));
    boat.position += boat.velocity * TICK_S;
    if boat.velocity.length() > 2.0 {
        boat.bearing_rad = bearing_of(boat.velocity);
    }
}
