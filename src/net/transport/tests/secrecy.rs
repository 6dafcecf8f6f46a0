//! Tests of what somebody who sees every datagram can learn, and can do.

use curve25519_dalek::MontgomeryPoint;

use super::super::cipher::Route;
use super::super::handshake::HandshakeBody;
use super::super::noise::NoiseSetup;
use super::raw_peer::*;
use super::*;

#[test]
fn no_message_and_no_public_key_is_readable_on_the_wire() {
    let network = SimNetwork::new(1, LinkConditions::default());
    let secrets = [[3; 32], [4; 32]];
    let [mut host, mut client] =
        secrets.map(|it| TestEndpoint::with_secret(network.add_machine(), 0, PROTOCOL, it));
    host.endpoint.listen(Some(LIMITS));
    let to_host = client.endpoint.connect(host.address);
    let text = b"CAPTAIN NEMO, room QWERTY";
    client.endpoint.send(to_host, NetChannel::Reliable, text);
    client.endpoint.send(to_host, NetChannel::Unreliable, text);
    run(&network, HANDSHAKE_TICKS, &mut [&mut host, &mut client]);
    let to_client = host.accepted()[0];
    for channel in [
        NetChannel::Reliable,
        NetChannel::Unreliable,
        NetChannel::Bulk,
    ] {
        host.endpoint.send(to_client, channel, text);
    }
    run(&network, 60, &mut [&mut host, &mut client]);
    assert_eq!((host.events.len(), client.events.len()), (3, 4));

    let wire = [host.take_sent(), client.take_sent()].concat();
    let keys = secrets.map(|it| MontgomeryPoint::mul_base_clamped(it).to_bytes());
    for secret in [&text[..], &keys[0], &keys[1]] {
        for piece in secret.windows(4) {
            let is_shown = |(_, sent): &(_, Vec<u8>)| sent.windows(4).any(|it| it == piece);
            assert!(!wire.iter().any(is_shown), "{piece:?}");
        }
    }
}

#[test]
fn the_same_message_never_looks_the_same_twice() {
    let mut peer = RawPeer::new();
    let [one, other] = [(); 2].map(|()| peer.seal(&[0; 64])[5..].to_vec());
    assert!(one.iter().zip(&other).filter(|(a, b)| a == b).count() < 8);
}

#[test]
fn no_bit_of_a_datagram_can_be_changed() {
    let mut pair = Pair::perfect();
    pair.network.cut_off(pair.client.machine.ip(), true);
    (pair.client.endpoint).send(pair.to_host, NetChannel::Unreliable, b"fire");
    pair.client.endpoint.flush(pair.to_host);
    let (_, datagram) = pair.client.take_sent().pop().unwrap();
    for byte in 0..datagram.len() {
        for bit in 0..8 {
            let mut changed = datagram.clone();
            changed[byte] ^= 1 << bit;
            pair.host.inject(pair.client.address, &changed);
        }
        pair.host.tick();
    }
    assert_eq!(pair.host.events, []);
    pair.host.inject(pair.client.address, &datagram);
    pair.host.tick();
    assert_eq!(pair.host.messages(NetChannel::Unreliable), [b"fire"]);
}

#[test]
fn one_who_saw_the_whole_handshake_can_neither_forge_nor_end_the_connection() {
    let mut pair = Pair::perfect();
    pair.run(10);
    let heard = pair.client.take_sent();
    let initiation = heard.iter().find_map(|(_, sent)| {
        let packet = parse(sent)?;
        let HandshakeBody::Initiation(&cookie, _) = packet.body else {
            return None;
        };
        Some((packet.nonce, cookie))
    });
    // Keys from all that was public, under the connection's own route.
    let (nonce, cookie) = initiation.unwrap();
    let setup = || NoiseSetup {
        nonce,
        ..noise_setup(cookie)
    };
    let route = Route(*heard.last().unwrap().1.first_chunk().unwrap());
    let (noise, first) = setup().initiate();
    let (_, second) = setup().respond(&first, route);
    let (mut keys, third) = noise.finish(&second, route).ok().unwrap();

    let from = pair.client.address;
    for _ in 0..50 {
        let disconnect = keys.cipher.seal(&[], &mut [0; 64]).to_vec();
        pair.host.inject(from, &disconnect);
        for body in [
            HandshakeBody::Initiation(&cookie, &first),
            HandshakeBody::Finish(&third),
        ] {
            pair.host.inject(from, &handshake_bytes(nonce, body));
        }
        heard.iter().for_each(|(_, it)| pair.host.inject(from, it));
        pair.run(15);
    }
    assert_eq!((pair.host.events.len(), pair.client.events.len()), (0, 0));
    assert_eq!(pair.network.jobs_run(pair.host.machine.ip()), 2);
}
