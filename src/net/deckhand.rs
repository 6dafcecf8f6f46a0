//! A player so light that the benchmark can run a full server's worth. It keeps no copy of the match,
//! and charges at whatever it is shown, firing.

use glam::Vec3;

use super::helm::{BEATS_PER_MESSAGE, Levers, Orders};
use super::prediction::TICKS_PER_MESSAGE;
use super::snapshot::{Act, Sighting, Snapshot};
use super::{Mail, SECOND, Session, team_of};
use crate::content::{Mistake, Storage};
use crate::contest::SEATS;
use crate::filter::Filter;
use crate::maths::{bearing_of, wrap_rad};
use crate::sea::Controls;

/// A session, and the little that it needs to steer.
pub struct Deckhand {
    /// Its connection.
    pub session: Session,
    /// The host's clock, by the newest snapshot of a match under way.
    pub beat: u32,
    /// How many snapshots have come.
    pub snapshots: u32,
    /// How many messages of controls have gone.
    pub orders: u32,
    /// The beat after the last for which it has sent controls.
    until: u32,
}

impl Deckhand {
    /// One who sails whatever match a session comes to.
    pub fn new(session: Session) -> Self {
        Self {
            session,
            beat: 0,
            snapshots: 0,
            orders: 0,
            until: 0,
        }
    }

    /// Moves on by a tick.
    pub fn tick(&mut self, storage: &dyn Storage, filter: &Filter) -> Result<(), Mistake> {
        self.session.tick(storage, filter)?;
        while let Some(mail) = self.session.mail() {
            if let (Mail::Snapshot(snapshot), Some((seat, _))) = (mail, self.session.room()) {
                self.answer(&snapshot, seat);
            }
        }
        Ok(())
    }

    /// Sends as many messages as a real player would in that much of the host's time, however slowly
    /// this machine runs.
    fn answer(&mut self, snapshot: &Snapshot, seat: usize) {
        self.snapshots += 1;
        if snapshot.act == Act::Live {
            self.beat = snapshot.beat;
        }
        let levers = Levers::of(charge(snapshot, seat).unwrap_or_default());
        self.until = self.until.max(snapshot.beat);
        while self.until < snapshot.beat + BEATS_PER_MESSAGE as u32 {
            self.until += TICKS_PER_MESSAGE;
            self.orders += 1;
            self.session.steer(Orders {
                round: snapshot.round,
                stamp: 0,
                until: self.until,
                levers: [levers; BEATS_PER_MESSAGE].into(),
                periscope: None,
            });
        }
    }
}

/// Full ahead for the nearest enemy in sight, or with none, straight on.
fn charge(snapshot: &Snapshot, seat: usize) -> Option<Controls> {
    let boat = |seat: usize| match snapshot.picture.boats[seat] {
        Sighting::Seen(pose) => Some(pose.boat()),
        _ => None,
    };
    let own = boat(seat)?;
    let enemies = (0..SEATS).filter(|&other| team_of(other) != team_of(seat));
    let way: Vec3 = (enemies.filter_map(boat))
        .map(|enemy| enemy.position - own.position)
        .min_by_key(|way| way.length() as u32)
        .unwrap_or(own.forward());
    Some(Controls {
        throttle: 1.0,
        rudder: 2.0 * wrap_rad(bearing_of(way) - own.bearing_rad),
        ballast: way.y / 4.0,
        fire: true,
        ping: snapshot.beat.is_multiple_of(SECOND),
        ..Controls::default()
    })
}
