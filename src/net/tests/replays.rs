//! Downloading a match's replay, and watching a full room.

use super::*;
use crate::net::protocol::{ClientMessage, JoinDetails, PROTOCOL_VERSION, ServerMessage, decode};
use crate::net::replay_feed::{FeedKind, MAX_WATCHERS, WATCH_DELAY_TICKS, open_piece};
use crate::net::transport::{ConnectionId, Endpoint, NetAddress, TransportEvent};
use crate::sim::match_rules::Round;
use crate::sim::replay::{CHUNK_TICKS, Playback, Replay};
use crate::sim::sea::MapBundle;

impl NetHarness<'_> {
    fn round(&self) -> Round {
        self.clients[0].room_state().setup.unwrap().round
    }

    /// Plays until a client's download ends. Returns how, and each percentage on the way.
    fn download(&mut self, client: usize, seconds: u32) -> (Result<Replay, String>, Vec<u8>) {
        let mut percents = Vec::new();
        for _ in 0..seconds * SECOND {
            self.tick().unwrap();
            match self.clients[client].session.poll_replay().unwrap() {
                ReplayDownload::Waiting => {}
                ReplayDownload::Receiving(percent) => percents.push(percent),
                ReplayDownload::Done(replay) => return (Ok(*replay), percents),
                ReplayDownload::Failed(why) => return (Err(why), percents),
            }
        }
        panic!("not after {seconds} s: {percents:?}");
    }

    /// Adds a client who joins the first one's room by its code, and returns their index.
    fn join_by_code(&mut self, address: &HostAddress) -> usize {
        let request = JoinRequest::Room(self.clients[0].room_state().code);
        self.join(address, request, IDLE);
        let index = self.clients.len() - 1;
        self.within(5, |it| {
            it.clients[index].session.status() != SessionStatus::Connecting
        });
        index
    }

    /// Starts a timed match of eight who sit still, which is quick to simulate.
    fn full_match(&mut self, match_s: u32) -> HostAddress {
        let choice = LobbyChoice {
            mode: Some(crate::sim::match_rules::MatchMode::Timed),
            ..READY
        };
        let address = self.match_on_a_server(SEATS, rules(match_s), choice);
        for client in &mut self.clients {
            client.forced_controls = Some(Controls::default());
        }
        address
    }
}

fn captains_at(replay: &Replay, tick: u32) -> [String; SEATS] {
    let catalogue = crate::sim::loadout::Catalogue::load(&RepoStorage).unwrap();
    let world = crate::sim::sea::World::reef();
    let (mut playback, mut battle) = Playback::new(replay.clone(), &catalogue, &world).unwrap();
    playback.seek(tick, &mut battle);
    Seat::ALL.map(|seat| playback.captain(seat).0.to_string())
}

#[test]
fn a_replay_comes_only_after_the_verdict_and_whole_on_a_bad_link_though_the_next_match_starts() {
    let mut harness = new_harness(conditions(150, 0.1));
    harness.match_on_a_server(2, rules(30), READY);
    let round = harness.round();
    let leavers_seat = harness.clients[1].seat();
    harness.clients[0].session.request_replay(round);
    harness.play(10);
    harness.clients.remove(1);
    while harness.clients[0].results.is_empty() {
        assert_eq!(
            harness.clients[0].session.poll_replay(),
            Some(ReplayDownload::Waiting)
        );
        harness.tick().unwrap();
    }
    let (first, percents) = harness.download(0, 20);
    let first = first.unwrap();
    assert!(
        percents.is_sorted() && percents.first() < percents.last(),
        "{percents:?}"
    );
    let results = harness.clients[0].results[0];
    assert_eq!(
        first.info.result(&first.ending.unwrap()),
        results.scoreboard
    );
    assert_eq!(first.ticks().start, 1);
    assert_eq!(MapBundle::from_bytes(&first.map).unwrap().name(), "reef");
    let names = [5, 25].map(|seconds| captains_at(&first, seconds * SECOND)[leavers_seat].clone());
    assert_eq!(names, ["P1", &leavers_seat.call_sign()]);

    harness.within(10, |it| it.clients[0].in_match.is_none());
    let ip = harness.clients[0].ip;
    harness.clients[0].session.choose(READY);
    harness.within(10, |it| it.clients[0].is_playing());
    harness.network.break_links(ip);
    harness.clients[0].session.request_replay(round);
    assert_eq!(harness.download(0, 25).0, Ok(first));
    assert!(harness.clients[0].is_playing());
    harness.clients[0]
        .session
        .request_replay(round.next().next());
    assert!(
        harness
            .download(0, 3)
            .0
            .unwrap_err()
            .contains("no longer has it")
    );
}

#[test]
fn after_a_host_migration_the_new_host_and_its_guest_get_the_rest_of_the_match() {
    let mut harness = new_harness(conditions(20, 0.0));
    harness.match_with_a_host(3, NetworkKind::LAN);
    let round = harness.round();
    harness.play(5);
    harness.clients.remove(0);
    harness.play(8);
    let host = harness
        .clients
        .iter()
        .position(|it| it.session.hosted_at().is_some())
        .unwrap();
    let battle = harness.clients[host].session.hosted_battle().unwrap();
    for boat in 0..4 {
        battle.damage(
            crate::sim::combat::Target::Sub(Seat::ALL[boat].sub()),
            9999.0,
            None,
        );
    }
    harness.play(4);
    for client in &mut harness.clients {
        client.session.request_replay(round);
    }
    let (own, percents) = harness.download(host, 1);
    assert!(percents.is_empty());
    assert!(harness.clients[host].session.poll_replay().is_none());
    assert_eq!(harness.download(1 - host, 5).0, own);
    let missed_ticks = own.unwrap().ending.unwrap().missed_ticks();
    assert!(
        (3 * SECOND..7 * SECOND).contains(&missed_ticks),
        "{missed_ticks}"
    );
}

/// A watcher that is no more than a connection, so that a test sees all that it is sent.
struct BareWatcher {
    endpoint: Endpoint,
    connection: ConnectionId,
    ip: std::net::IpAddr,
    /// What its pieces have built: the stream, and the download.
    replays: [Option<Replay>; 2],
    pieces: usize,
    waits_s: Vec<Option<u8>>,
}

impl BareWatcher {
    fn new(harness: &NetHarness, address: &HostAddress) -> Self {
        let HostAddress::Ip(address) = *address else {
            panic!("{address:?}")
        };
        let mut machine = harness.network.add_machine();
        let ip = machine.ip();
        let (link, _) = machine.udp(SocketAddr::new(ip, 0)).unwrap();
        let identity = Identity::from_secret(machine.entropy());
        let mut endpoint = Endpoint::new(link, PROTOCOL_VERSION, &identity, &mut machine);
        Self {
            connection: endpoint.connect(NetAddress::Ip(address)),
            endpoint,
            ip,
            replays: [None, None],
            pieces: 0,
            waits_s: Vec::new(),
        }
    }

    fn send(&mut self, message: ClientMessage) {
        message.send(&mut self.endpoint, self.connection);
    }

    /// Fails on any byte that is not a greeting, a countdown or a block of a replay.
    fn tick(&mut self, room: RoomId) {
        self.endpoint.tick();
        while let Some(event) = self.endpoint.next_event() {
            let TransportEvent::Message(_, _, bytes) = event else {
                assert!(matches!(event, TransportEvent::Connected(..)));
                let details = JoinDetails {
                    name: sanitize_name("SPY"),
                    choice: READY,
                    consent: Default::default(),
                };
                self.send(ClientMessage::Join(JoinRequest::Listed(room), details));
                continue;
            };
            let Some((header, blocks)) = open_piece(&bytes) else {
                match decode(&bytes).unwrap() {
                    ServerMessage::Welcome(_) | ServerMessage::MapOffers(_) => {}
                    ServerMessage::Watching(state) => self.waits_s.push(state.wait_s),
                    message => panic!("{message:?}"),
                }
                continue;
            };
            self.pieces += 1;
            match &mut self.replays[usize::from(header.kind == FeedKind::Download)] {
                Some(replay) => replay.append(blocks).unwrap(),
                replay => *replay = Some(Replay::from_stream_start(blocks).unwrap()),
            }
        }
    }
}

#[test]
fn every_byte_that_a_watcher_gets_before_the_verdict_is_a_minute_old_or_a_countdown() {
    let mut harness = new_harness(conditions(60, 0.02));
    let address = harness.full_match(90);
    let (room, round) = (harness.clients[0].room_state().id, harness.round());
    let mut spy = BareWatcher::new(&harness, &address);
    let mut bytes_in = Vec::new();
    let mut tick = |harness: &mut NetHarness, spy: &mut BareWatcher| {
        harness.tick().unwrap();
        spy.tick(room);
        bytes_in.push(harness.network.traffic(spy.ip).bytes_in);
        if bytes_in.len() > SECOND as usize && bytes_in.len() % 10 == 0 {
            spy.send(ClientMessage::RequestReplay(round));
        }
    };
    while harness.server_battle().tick < 90 * SECOND {
        tick(&mut harness, &mut spy);
        let now = harness.server_battle().tick;
        if now.is_multiple_of(5 * SECOND) {
            harness.clients[0].say(Audience::Team, "PLAN");
            harness.clients[1].say(Audience::Everybody, "HELLO");
            spy.send(ClientMessage::Chat(ChatMessage::new(
                Audience::Everybody,
                "BOO",
            )));
        }
        if now == 82 * SECOND {
            harness.join(&address, JoinRequest::Listed(room), IDLE);
        }
        let [stream, download] = &spy.replays;
        assert_eq!(*download, None);
        let newest = stream.as_ref().map_or(0, |stream| stream.ticks().end);
        assert!(
            newest == 0 || newest + WATCH_DELAY_TICKS <= now,
            "{newest} at {now}"
        );
        assert!(newest + WATCH_DELAY_TICKS + CHUNK_TICKS + 2 * SECOND > now);
        assert!(stream.as_ref().is_none_or(|stream| stream.ending.is_none()));
    }
    let first_wait_s = spy.waits_s[0].unwrap();
    assert!(first_wait_s > 60);
    assert!(
        spy.waits_s
            .iter()
            .rev()
            .copied()
            .eq((0..=first_wait_s).map(Some))
    );
    assert!(harness.clients[2].chat().contains(&"HELLO"));
    let has_heard_spy =
        |it: &TestClient| it.chat_log.iter().any(|chat| &*chat.message.text == "BOO");
    assert!(!harness.clients.iter().any(has_heard_spy));
    assert_eq!(harness.clients[0].room_state().watchers, 2);

    (0..15 * SECOND).for_each(|_| tick(&mut harness, &mut spy));
    let [stream, whole] = spy.replays.map(Option::unwrap);
    assert_eq!(whole.check_whole(), Ok(()));
    assert_eq!(stream, whole);
    // It has asked hundreds of times, and been sent one copy besides its stream.
    assert_eq!(spy.pieces, 2 * (whole.chunks_before(u32::MAX) + 2));
    let late = &harness.clients[SEATS]
        .session
        .watched_stream()
        .unwrap()
        .replay;
    assert_eq!(late.ticks(), 1 + CHUNK_TICKS..whole.ticks().end);
    assert_eq!(late.ending, whole.ending);
    let seconds = bytes_in.windows(SECOND as usize + 1);
    let peak = seconds.map(|it| it[SECOND as usize] - it[0]).max().unwrap();
    assert!((4000..8000).contains(&peak), "{peak}");
}

#[test]
fn watchers_are_bounded_follow_the_room_and_take_free_seats_in_turn_between_matches() {
    let mut harness = new_harness(conditions(20, 0.0));
    let address = harness.full_match(6);
    for ahead in 0..MAX_WATCHERS as u8 {
        let index = harness.join_by_code(&address);
        assert_eq!(
            harness.clients[index].session.watch_state().unwrap().ahead,
            ahead
        );
    }
    let extra = harness.join_by_code(&address);
    assert_eq!(harness.clients.remove(extra).refusal(), Refusal::RoomFull);

    // The seat of one who leaves in mid-match is kept for the queue.
    let first_round = harness.round();
    harness.clients.remove(SEATS - 1);
    harness.clients.remove(SEATS);
    harness.play(1);
    let [first, second] = [SEATS - 1, SEATS];
    let newcomer = harness.join_by_code(&address);
    for watcher in [first, newcomer] {
        assert_eq!(
            harness.clients[watcher].session.status(),
            SessionStatus::Watching
        );
    }
    harness.within(20, |it| it.clients[first].is_in_room());
    assert_eq!(harness.clients[first].room_state().setup, None);
    harness.play(1);
    assert_eq!(
        harness.clients[second].session.watch_state().unwrap().ahead,
        0
    );
    assert_eq!(harness.clients[0].room_state().watchers, 3);
    let stream = harness.clients[second].session.watched_stream().unwrap();
    assert!(stream.round == first_round && stream.replay.ending.is_some());

    for client in &mut harness.clients[..SEATS] {
        client.session.choose(READY);
    }
    harness.within(25, |it| {
        let stream = it.clients[second].session.watched_stream().unwrap();
        stream.round == first_round.next() && stream.replay.ending.is_some()
    });
}

#[test]
fn the_kicked_cannot_come_back_to_watch_and_a_banned_watcher_is_turned_out() {
    let mut harness = new_harness(conditions(20, 0.0));
    let address = harness.full_match(60);
    let watcher = harness.join_by_code(&address);
    let kicked = harness.clients[7].session.fingerprint();
    for client in &mut harness.clients[..5] {
        client.session.kick(Some(kicked));
    }
    harness.play(1);
    let request = JoinRequest::Room(harness.clients[0].room_state().code);
    harness.clients[7].join(&address, request);
    harness.play(1);
    assert_eq!(harness.clients[7].refusal(), Refusal::Barred);

    let key = harness.clients[watcher].session.fingerprint();
    let mut bans = BanList::default();
    bans.add(Ban::Key(key));
    harness.server.as_mut().unwrap().set_bans(bans);
    harness.play(3);
    assert_eq!(harness.clients[watcher].refusal(), Refusal::Banned);
    assert_eq!(harness.clients[0].room_state().watchers, 0);
}

#[test]
fn a_room_stops_sending_a_replay_to_a_player_who_is_replaced_or_kicked() {
    let mut harness = new_harness(LinkConditions::default());
    let address = harness.match_on_a_server(3, rules(60), READY);
    let is_sending = |harness: &mut NetHarness| {
        harness.play(1);
        let server = harness.server.as_ref().unwrap();
        let room = server.host.rooms.iter().next().unwrap();
        room.replays.is_downloading(&server.endpoint)
    };
    let round = harness.round();
    let identity = harness.clients[2].identity.clone();
    harness.clients[2].session.request_replay(round);
    assert!(is_sending(&mut harness));
    let again = harness.add_as(harness.network.add_machine(), identity.clone(), "P2", READY);
    again.join(&address, JoinRequest::QUICK_MATCH);
    assert!(!is_sending(&mut harness));

    harness.clients[3].session.request_replay(round);
    assert!(is_sending(&mut harness));
    for voter in &mut harness.clients[..2] {
        voter.session.kick(Some(identity.fingerprint()));
    }
    assert!(!is_sending(&mut harness));
}
