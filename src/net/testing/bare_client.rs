//! The lightest client that a server can't tell from a game: it has a key and a connection but no
//! session, and is run only as often as it sends input.

use std::ops::AddAssign;

use super::load_client::charge;
use crate::net::input::{INPUTS_PER_PACKET, InputPacket, PackedInput};
use crate::net::lobby::sanitize_name;
use crate::net::prediction::TICKS_PER_PACKET;
use crate::net::protocol::{ClientMessage, JoinDetails, PROTOCOL_VERSION, ServerMessage, decode};
use crate::net::snapshot::{MatchPhase, Snapshot, TICKS_PER_SNAPSHOT};
use crate::net::transport::{
    ConnectionId, Endpoint, Identity, Link, NetAddress, Network, TransportEvent,
};
use crate::net::{JoinRequest, LobbyChoice};
use crate::sim::match_rules::{Round, Seat};

/// With no delay, a snapshot that a client reads echoes one of its last two packets.
const MAX_ECHO_AGE_PACKETS: u16 = 3;

/// What clients have seen and done.
#[derive(Clone, Copy, Debug, Default)]
pub struct ClientCounts {
    /// How far the host's clock has run in live matches.
    pub host_ticks: u64,
    pub snapshots: u64,
    /// The snapshots that echoed none of the last three input packets.
    pub stale_snapshots: u64,
    pub input_packets: u64,
    pub bytes_in: u64,
    pub disconnections: u64,
}

impl AddAssign for ClientCounts {
    fn add_assign(&mut self, more: Self) {
        let Self {
            host_ticks,
            snapshots,
            stale_snapshots,
            input_packets,
            bytes_in,
            disconnections,
        } = more;
        self.host_ticks += host_ticks;
        self.snapshots += snapshots;
        self.stale_snapshots += stale_snapshots;
        self.input_packets += input_packets;
        self.bytes_in += bytes_in;
        self.disconnections += disconnections;
    }
}

pub struct BareClient {
    endpoint: Endpoint,
    connection: ConnectionId,
    seat: Option<Seat>,
    /// The match, and the host's clock, from the newest snapshot.
    round: Option<Round>,
    pub host_tick: u32,
    input: PackedInput,
    stamp: u16,
}

impl BareClient {
    /// The ticks from one [`Self::step`] to the next.
    pub const STEP_TICKS: u32 = TICKS_PER_PACKET;
    pub const SNAPSHOT_TICKS: u32 = TICKS_PER_SNAPSHOT;

    pub fn join(
        (link, server): (Box<dyn Link>, NetAddress),
        request: JoinRequest,
        choice: LobbyChoice,
        network: &mut dyn Network,
    ) -> Self {
        let identity = Identity::from_secret(network.entropy());
        let mut endpoint = Endpoint::new(link, PROTOCOL_VERSION, &identity, network);
        let connection = endpoint.connect(server);
        let details = JoinDetails {
            name: sanitize_name(""),
            choice,
            consent: Default::default(),
        };
        ClientMessage::Join(request, details).send(&mut endpoint, connection);
        Self {
            endpoint,
            connection,
            seat: None,
            round: None,
            host_tick: 0,
            input: PackedInput::default(),
            stamp: 0,
        }
    }

    /// Reads all that has come, and in a match sends one packet of input.
    pub fn step(&mut self, counts: &mut ClientCounts) {
        let [bytes_before, _] = self.endpoint.bytes();
        (0..Self::STEP_TICKS).for_each(|_| self.endpoint.tick());
        counts.bytes_in += self.endpoint.bytes()[0] - bytes_before;
        while let Some(event) = self.endpoint.next_event() {
            match event {
                TransportEvent::Message(_, _, bytes) => match &decode(&bytes) {
                    Some(ServerMessage::RoomState(seat, _)) => self.seat = Some(*seat),
                    Some(ServerMessage::Snapshot(snapshot)) => self.receive(snapshot, counts),
                    _ => {}
                },
                TransportEvent::Disconnected(..) => counts.disconnections += 1,
                _ => {}
            }
        }
        if let Some(round) = self.round {
            self.stamp = self.stamp.wrapping_add(1);
            counts.input_packets += 1;
            let packet = InputPacket {
                round,
                client_stamp: self.stamp,
                end_tick: self.host_tick + INPUTS_PER_PACKET as u32,
                inputs: [self.input; INPUTS_PER_PACKET].into(),
                periscope: None,
            };
            ClientMessage::Input(packet).send(&mut self.endpoint, self.connection);
        }
    }

    fn receive(&mut self, snapshot: &Snapshot, counts: &mut ClientCounts) {
        let age = (snapshot.echo).map(|echo| self.stamp.wrapping_sub(echo.client_stamp));
        counts.snapshots += 1;
        counts.stale_snapshots += u64::from(age.is_none_or(|age| age >= MAX_ECHO_AGE_PACKETS));
        if snapshot.phase == MatchPhase::Live {
            counts.host_ticks += u64::from(snapshot.host_tick.saturating_sub(self.host_tick));
        }
        self.round = Some(snapshot.round);
        self.host_tick = snapshot.host_tick;
        let controls = self.seat.and_then(|seat| charge(snapshot, seat));
        self.input = PackedInput::of(controls.unwrap_or_default());
    }
}
