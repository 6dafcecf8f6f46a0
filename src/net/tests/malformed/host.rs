//! What a host that sends malformed messages can do to its clients.

use super::*;
use crate::chat::PlayerName;
use crate::net::host::{Host, HostConfig};
use crate::net::map_cache::MapCache;
use crate::net::outbox::ClientId;
use crate::net::protocol::{ChatSender, Welcome};
use crate::net::room::HostedRoom;
use crate::net::transport::ConnectionLimits;
use crate::sim::loadout::Catalogue;

/// A hosting player's game that corrupts what it sends.
struct MalformedHost {
    host: Host,
    endpoint: Endpoint,
    address: SocketAddr,
    /// Whether its room states may name another match, which makes a client load that one.
    corrupts_setup: bool,
}

impl MalformedHost {
    fn new(network: &SimNetwork, mode: MatchMode, seed: u64) -> Self {
        let (mut endpoint, address) = new_endpoint(network, DEFAULT_PORT);
        let limits = ConnectionLimits {
            total: 8,
            per_address: 8,
        };
        endpoint.listen(Some(limits));
        let maps = MapCache::new(Catalogue::load(&RepoStorage).unwrap(), false);
        let config = HostConfig {
            rules: rules(60),
            welcome: Welcome::Player,
            other_servers: Vec::new(),
            password: None,
            limits,
        };
        let mut host = Host::new(config, maps, [seed as u8; 32]);
        let own = details(LobbyChoice {
            mode: Some(mode),
            ..READY
        });
        host.open_own_room(None, RoomOptions::default(), Default::default(), own);
        Self {
            host,
            endpoint,
            address,
            corrupts_setup: true,
        }
    }

    /// Sends each client the true room state, without the message that normally goes before it.
    fn send_room_state(&mut self) {
        let room = self.host.rooms.iter().next().unwrap();
        for (seat, client_id) in room.clients() {
            let message = ServerMessage::RoomState(seat, Box::new(room.room_state.clone()));
            if let ClientId::Remote(connection_id) = client_id {
                message.send(&mut self.endpoint, connection_id);
                self.endpoint.flush(connection_id);
            }
        }
    }

    /// With `rng`, corrupts its messages and sends extra ones.
    fn tick(&mut self, mut rng: Option<&mut Rng>) {
        self.endpoint.tick();
        while let Some(event) = self.endpoint.next_event() {
            self.host.handle_event(event);
        }
        let room = self.host.rooms.iter_mut().next().unwrap();
        if let Some(hosted_match) = &mut room.hosted_match {
            hosted_match.receive_input(
                Seat::FIRST,
                &wild_input(room.room_state.setup.unwrap().round, 0),
            );
        }
        let more = rng
            .as_mut()
            .map(|rng| match (rng.below(6), &room.hosted_match) {
                (0, _) => ServerMessage::RoomState(Seat::ALL[4], Box::new(room.room_state.clone())),
                (1, _) => ServerMessage::Rooms(Box::new([room.info(); 20].into())),
                (2, Some(hosted_match)) => {
                    let round = room.room_state.setup.unwrap().round;
                    let migration = migration::MigrationState::of(
                        round,
                        &hosted_match.battle,
                        &hosted_match.match_state,
                    );
                    ServerMessage::Migration(migration)
                }
                _ => ServerMessage::Chat(
                    ChatSender {
                        seat: Seat::FIRST,
                        name: PlayerName::new(),
                        key: None,
                    },
                    ChatMessage::new(Audience::Team, "SUB H8"),
                ),
            });
        let setup = room.room_state.setup;
        let clients = Vec::from_iter(room.clients());
        for ((_, client_id), message) in clients.into_iter().zip(std::iter::repeat(more)) {
            message
                .into_iter()
                .for_each(|it| self.host.outbox.send(client_id, it));
        }
        self.host.rooms.iter_mut().for_each(HostedRoom::tick);
        self.host.finish_tick(&RepoStorage).unwrap();
        let Some(rng) = rng else {
            return self.host.flush(&mut self.endpoint, &mut drop);
        };
        let room = self.host.rooms.iter_mut().next().unwrap();
        room.snapshots.drain(|to, bytes| {
            (room.outbox).send(ClientId::Remote(to), decode(bytes).unwrap());
        });
        let messages = self.host.outbox.messages.drain(..);
        for (client_id, message) in messages.chain(room.outbox.messages.drain(..)) {
            let ClientId::Remote(connection_id) = client_id else {
                continue;
            };
            let bytes = corrupt(&message, rng);
            match decode(&bytes) {
                // A refusal would end the session, and with it the test.
                Some(ServerMessage::Refused(_)) => {}
                Some(ServerMessage::RoomState(seat, room_state))
                    if !self.corrupts_setup
                        && (seat, room_state.setup) != (Seat::ALL[4], setup) => {}
                _ => self
                    .endpoint
                    .send(connection_id, NetChannel::Unreliable, &bytes),
            }
            self.endpoint.flush(connection_id);
        }
    }
}

/// Has a client play under a host that corrupts its messages, and then leaves. With `ends_validly`,
/// the host's last message is its true room state. Returns whether the last room state that reached
/// the client named it as the backup host, and whether it then became the host.
fn outlive_a_malformed_host(
    harness: &mut NetHarness,
    seed: u64,
    ends_validly: bool,
) -> (bool, bool) {
    let mut host = MalformedHost::new(&harness.network, MatchMode::ALL[seed as usize % 3], seed);
    host.corrupts_setup = seed.is_multiple_of(4);
    harness.clients.clear();
    harness.join(
        &HostAddress::Ip(host.address),
        JoinRequest::QUICK_MATCH,
        READY,
    );
    while !harness.all(TestClient::is_playing) {
        host.tick(None);
        harness.tick().unwrap();
    }
    let rng = &mut Rng::new(seed, "lies");
    for _ in 0..4 * SECOND {
        host.tick(Some(rng));
        harness.tick().unwrap();
        assert_valid(&harness.clients[0]);
    }
    // Lets the last corrupted message arrive.
    harness.tick().unwrap();
    if ends_validly {
        host.send_room_state();
        harness.tick().unwrap();
    }
    let client = &harness.clients[0];
    let is_named = (client.room_state().backup_host).is_some_and(|(seat, _)| seat == client.seat());
    host.endpoint.close();
    for _ in 0..3 * SECOND {
        harness.tick().unwrap();
        assert_valid(&harness.clients[0]);
    }
    let client = &harness.clients[0];
    (
        is_named,
        client.is_in_room() && client.session.hosted_at().is_some(),
    )
}

#[test]
fn a_named_backup_host_takes_over_whatever_malformed_messages_came_before() {
    let mut harness = new_harness(LinkConditions::default());
    for seed in 0..12 {
        assert_eq!(
            outlive_a_malformed_host(&mut harness, seed, true),
            (true, true),
            "seed {seed}"
        );
    }
}

#[test]
fn a_client_takes_over_a_malformed_room_exactly_when_it_is_named_as_the_backup_host() {
    let mut harness = new_harness(LinkConditions::default());
    for seed in 0..12 {
        let (is_named, is_host) = outlive_a_malformed_host(&mut harness, seed, false);
        assert_eq!(is_host, is_named, "seed {seed}");
    }
}

#[track_caller]
fn assert_valid(client: &TestClient) {
    let battle = client.in_match.iter().map(|in_match| &in_match.battle);
    for sub in battle.flat_map(|battle| &battle.subs) {
        let boat = &sub.boat;
        assert!(
            boat.position.is_finite() && boat.velocity.is_finite(),
            "{boat:?}"
        );
        assert!((boat.bearing_rad + boat.pitch_rad + sub.hull + sub.air_s).is_finite());
    }
    if let Some((_, room)) = client.session.room() {
        assert_plain(&room.code);
        Seat::ALL
            .into_iter()
            .for_each(|seat| assert_plain(&room.name(seat)));
    }
    for info in client
        .session
        .listings()
        .iter()
        .filter_map(RoomListing::room)
    {
        assert_plain(&info.name);
    }
    client
        .chat_log
        .last()
        .iter()
        .for_each(|chat| assert_plain(&chat.name));
}

#[test]
fn a_flood_of_snapshots_from_the_future_takes_no_more_of_a_clients_memory() {
    let mut harness = new_harness(LinkConditions::default());
    harness.match_on_a_server(1, rules(60), READY);
    let room = harness.server.as_ref().unwrap().host.rooms.iter().next();
    let hosted_match = room.unwrap().hosted_match.as_ref().unwrap();
    let round = harness.clients[0].room_state().setup.unwrap().round;
    let battle = &hosted_match.battle;
    let event = snapshot::NetEvent::Ping(Seat::ALL[4]);
    let replica = &mut harness.clients[0].in_match.as_mut().unwrap().replica;
    let held = allocation_counter::measure(|| {
        for host_tick in 1000..3000 {
            let events = [snapshot::NumberedEvent {
                id: snapshot::EventId(host_tick as u8),
                age_ticks: 0,
                event,
            }];
            replica.receive(snapshot::Snapshot {
                round,
                host_tick,
                phase: MatchPhase::Live,
                echo: None,
                own: None,
                bearings: Default::default(),
                is_idle: false,
                world: snapshot::WorldSnapshot::of(
                    battle,
                    hosted_match.match_state.scoreboard,
                    &events,
                    None,
                ),
            });
        }
    });
    assert_eq!(held.bytes_current, 0);
}

fn draw_under_a_malformed_host(seed: u64) {
    use crate::app::platform::{Game, Options};
    use crate::gpu::frame::{Frame, STREAM_BYTES};

    let network = SimNetwork::new(seed, LinkConditions::default());
    let mut host = MalformedHost::new(&network, MatchMode::ALL[seed as usize % 3], seed);
    host.corrupts_setup = false;
    let words = format!("--join {} --autopilot --set fish=64", host.address);
    let options = Options::parse(words.split(' '));
    let machine = Box::new(network.add_machine());
    let mut game = Game::new(options.unwrap(), Box::new(RepoStorage), machine, seed).unwrap();
    let mut frame = Frame::default();
    let mut stream = vec![0; STREAM_BYTES / 4];
    let rng = &mut Rng::new(seed, "lies");
    let mut ticks_at_sea = 0;
    for _ in 0..20 * SECOND {
        let is_at_sea = game.sea_screen().is_some_and(|it| it.session.is_online());
        ticks_at_sea += u32::from(is_at_sea);
        host.tick(is_at_sea.then_some(&mut *rng));
        network.tick();
        game.tick(&[]).unwrap();
        if is_at_sea {
            game.draw(&mut frame, &mut stream);
            // The GPU's floats have 24 bits, and reach about 1.8e19.
            assert!(
                frame
                    .uniforms
                    .as_flattened()
                    .iter()
                    .all(|it| it.abs() < 1e19)
            );
        }
    }
    assert!(ticks_at_sea > 5 * SECOND, "{ticks_at_sea}");
    let report = serde_json::to_value(game.report(&frame.cost())).unwrap();
    let chat = report["chat"].as_array().unwrap();
    assert!(!chat.is_empty());
    chat.iter()
        .for_each(|text| assert_plain(text.as_str().unwrap()));
}

#[test]
fn no_malformed_message_puts_a_number_in_a_frame_that_would_hang_the_gpu() {
    draw_under_a_malformed_host(2);
}

#[test]
fn sweep_no_malformed_message_would_hang_the_gpu_in_the_other_modes() {
    (0..2).for_each(draw_under_a_malformed_host);
}
