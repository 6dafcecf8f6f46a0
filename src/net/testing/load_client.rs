//! A client light enough for a benchmark to fill a room with. It keeps no copy of the match, and
//! charges at the nearest enemy in its snapshots, firing.

use glam::Vec3;

use crate::base::assets::{Diagnostic, Storage};
use crate::base::maths::{bearing_of, direction, wrap_rad};
use crate::chat::word_filter::WordFilter;
use crate::net::input::{INPUTS_PER_PACKET, InputPacket, PackedInput};
use crate::net::prediction::TICKS_PER_PACKET;
use crate::net::snapshot::{MatchPhase, NetSighting, Snapshot};
use crate::net::{NetSession, SECOND, SessionEvent};
use crate::sim::combat::Bearing;
use crate::sim::match_rules::Seat;
use crate::sim::sea::Controls;

pub struct LoadTestClient {
    pub session: NetSession,
    /// The host's clock, from the newest snapshot of a live match.
    pub host_tick: u32,
    pub snapshots: u32,
    pub input_packets: u32,
    /// The host tick after the last for which it has sent input.
    sent_until: u32,
}

impl LoadTestClient {
    pub fn new(session: NetSession) -> Self {
        Self {
            session,
            host_tick: 0,
            snapshots: 0,
            input_packets: 0,
            sent_until: 0,
        }
    }

    pub fn tick(&mut self, storage: &dyn Storage, filter: &WordFilter) -> Result<(), Diagnostic> {
        self.session.tick(storage, filter)?;
        while let Some(event) = self.session.next_event() {
            if let (SessionEvent::Snapshot(snapshot), Some((seat, _))) =
                (event, self.session.room())
            {
                self.send_inputs(&snapshot, seat);
            }
        }
        Ok(())
    }

    /// Sends as many input packets as a real client would in that much of the host's time, however
    /// slowly this machine runs.
    fn send_inputs(&mut self, snapshot: &Snapshot, seat: Seat) {
        self.snapshots += 1;
        if snapshot.phase == MatchPhase::Live {
            self.host_tick = snapshot.host_tick;
        }
        let input = PackedInput::of(charge(snapshot, seat).unwrap_or_default());
        self.sent_until = self.sent_until.max(snapshot.host_tick);
        while self.sent_until < snapshot.host_tick + INPUTS_PER_PACKET as u32 {
            self.sent_until += TICKS_PER_PACKET;
            self.input_packets += 1;
            self.session.send_input(InputPacket {
                round: snapshot.round,
                client_stamp: 0,
                end_tick: self.sent_until,
                inputs: [input; INPUTS_PER_PACKET].into(),
                periscope: None,
            });
        }
    }
}

/// Full ahead for the nearest enemy in sight, or else one that is heard, or else straight on.
pub(super) fn charge(snapshot: &Snapshot, seat: Seat) -> Option<Controls> {
    let boat = |seat: Seat| match snapshot.world.boats[seat] {
        NetSighting::Seen(net_boat) => Some(net_boat.boat()),
        _ => None,
    };
    let own = boat(seat)?;
    let enemies = Seat::ALL
        .into_iter()
        .filter(|&other| other.team() != seat.team());
    let heard = snapshot.bearings.first();
    let offset: Vec3 = (enemies.filter_map(boat))
        .map(|enemy| enemy.position - own.position)
        .min_by_key(|offset| offset.length() as u32)
        .or(heard.map(|&byte| direction(Bearing::from_byte(byte).rad, 0.0)))
        .unwrap_or(own.forward());
    Some(Controls {
        throttle: 1.0,
        rudder: 2.0 * wrap_rad(bearing_of(offset) - own.bearing_rad),
        ballast: offset.y / 4.0,
        fire: true,
        ping: snapshot.host_tick.is_multiple_of(SECOND),
        ..Controls::default()
    })
}
