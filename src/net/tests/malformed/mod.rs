//! Tests with peers that connect properly and then send malformed messages, and what they share.

mod client;
mod host;

use std::net::Ipv4Addr;

use super::corrupt::corrupt;
use super::*;
use crate::base::maths::Rng;
use crate::base::unicode::is_printable;
use crate::net::input::{INPUTS_PER_PACKET, InputPacket, PackedInput};
use crate::net::migration::MigrationConsent;
use crate::net::protocol::{JoinDetails, PROTOCOL_VERSION, ServerMessage, decode};
use crate::net::snapshot::QuantizedAngle;
use crate::net::testing::SimNetwork;
use crate::net::transport::{Endpoint, NetChannel};
use crate::sim::match_rules::{MatchMode, Round};

const WILD: Controls = Controls {
    throttle: 1.0,
    rudder: -1.0,
    ballast: -1.0,
    fire: true,
    lock: true,
    toggle_mask: true,
    ping: true,
    ability: true,
    periscope: None,
};

fn new_endpoint(network: &SimNetwork, port: u16) -> (Endpoint, SocketAddr) {
    let mut machine = network.add_machine();
    let (link, bound) = machine
        .udp(SocketAddr::new(Ipv4Addr::UNSPECIFIED.into(), port))
        .unwrap();
    (
        Endpoint::new(
            link,
            PROTOCOL_VERSION,
            &Identity::from_secret(machine.entropy()),
            &mut machine,
        ),
        bound,
    )
}

fn details(choice: LobbyChoice) -> JoinDetails {
    JoinDetails {
        name: sanitize_name("ROGUE"),
        choice,
        consent: MigrationConsent {
            is_nearby: true,
            has_agreed: false,
        },
    }
}

fn wild_input(round: Round, end_tick: u32) -> InputPacket {
    InputPacket {
        round,
        client_stamp: 0,
        end_tick,
        inputs: [PackedInput::of(WILD); INPUTS_PER_PACKET].into(),
        periscope: Some(QuantizedAngle::of(1.0)),
    }
}

#[track_caller]
fn assert_plain(text: &str) {
    assert!(text.chars().all(is_printable), "{text:?}");
}
