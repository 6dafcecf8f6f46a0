//! A room's recording of its match, its last replay, and who is being sent either.

use std::sync::Arc;

use crate::net::SECOND;
use crate::net::hosted_match::HostedMatch;
use crate::net::lobby::RoomState;
use crate::net::replay_feed::{Feed, FeedKind, WATCH_DELAY_TICKS};
use crate::net::transport::{ConnectionId, Endpoint};
use crate::sim::match_rules::{Round, SEATS, Seat};
use crate::sim::replay::{CHUNK_TICKS, Recorder, Replay};

/// The last replay can be asked for until the next match has gone on this long. By then a watcher
/// has seen its end.
const KEPT_TICKS: u32 = 120 * SECOND;
/// A piece is queued only behind less than this, so that a map never waits long behind a replay, and
/// a client that takes nothing costs nothing.
const BACKLOG_BYTES: usize = 4 << 10;
/// One seat's captain is looked at in this many ticks.
const CAPTAIN_TICKS: u32 = 8;

/// What a room can do for somebody who asks for the replay of a match.
pub enum Availability<'a> {
    Ready(&'a Arc<Replay>),
    /// The match is not over.
    NotYet,
    Gone,
}

struct Recording {
    round: Round,
    recorder: Box<Recorder>,
    /// The battle's, when it was last recorded.
    tick: u32,
}

impl Recording {
    /// How many of its chunks are old enough for a watcher.
    fn released_chunks(&self) -> usize {
        (self.recorder.replay()).chunks_before(self.tick.saturating_sub(WATCH_DELAY_TICKS))
    }
}

#[derive(Default)]
pub struct RoomReplays {
    recording: Option<Recording>,
    last: Option<(Round, Arc<Replay>)>,
    /// At most one of each kind for each client. One that is done stays, so that it is not repeated.
    feeds: Vec<(ConnectionId, Feed)>,
    /// Whether any feed is not done.
    is_feeding: bool,
}

impl RoomReplays {
    pub fn start(
        &mut self,
        round: Round,
        recorder: Recorder,
        hosted_match: &HostedMatch,
        room_state: &RoomState,
    ) {
        let mut recorder = Box::new(recorder);
        for seat in Seat::ALL {
            name_captain(&mut recorder, seat, hosted_match, room_state);
        }
        self.recording = Some(Recording {
            round,
            recorder,
            tick: hosted_match.battle.tick,
        });
        for (_, feed) in &mut self.feeds {
            if feed.kind == FeedKind::Watch && feed.is_done() {
                *feed = Feed::new(FeedKind::Watch, round, 0);
                self.is_feeding = true;
            }
        }
    }

    /// Call after each step of the match.
    pub fn record(&mut self, hosted_match: &HostedMatch, room_state: &RoomState) {
        let Some(recording) = &mut self.recording else {
            return;
        };
        let tick = hosted_match.battle.tick;
        if std::mem::replace(&mut recording.tick, tick) != tick {
            let scoreboard = &hosted_match.match_state.scoreboard;
            recording
                .recorder
                .record(&hosted_match.battle, scoreboard, &hosted_match.arena.world);
            if tick % CAPTAIN_TICKS == CAPTAIN_TICKS - 1 {
                let seat = Seat::ALL[(tick / CAPTAIN_TICKS) as usize % SEATS];
                name_captain(&mut recording.recorder, seat, hosted_match, room_state);
            }
            if tick == KEPT_TICKS {
                self.last = None;
            }
        } else if hosted_match.has_battle_ended() {
            self.finish(hosted_match);
        }
    }

    #[cold]
    fn finish(&mut self, hosted_match: &HostedMatch) {
        let Some(Recording {
            round,
            mut recorder,
            ..
        }) = self.recording.take()
        else {
            return;
        };
        recorder.finish(&hosted_match.match_state.scoreboard);
        let replay = Arc::new(recorder.into_replay());
        for (_, feed) in &mut self.feeds {
            if feed.round == round && !feed.is_done() {
                feed.finished = Some(replay.clone());
            }
        }
        self.last = Some((round, replay));
    }

    pub fn availability(&self, round: Round) -> Availability<'_> {
        match (&self.last, &self.recording) {
            (Some((last, replay)), _) if *last == round => Availability::Ready(replay),
            (_, Some(recording)) if recording.round == round => Availability::NotYet,
            _ => Availability::Gone,
        }
    }

    /// Sends a client a match's replay once that is over, unless they have asked for it before.
    /// Returns false if the room does not have it.
    pub fn download(&mut self, client: ConnectionId, round: Round) -> bool {
        let is_repeat = |(it, feed): &(_, Feed)| {
            *it == client && feed.kind == FeedKind::Download && feed.round == round
        };
        if self.feeds.iter().any(is_repeat) {
            return true;
        }
        let mut feed = Feed::new(FeedKind::Download, round, 0);
        match self.availability(round) {
            Availability::Ready(replay) => feed.finished = Some(replay.clone()),
            Availability::NotYet => {}
            Availability::Gone => return false,
        }
        self.set_feed(client, feed);
        true
    }

    /// Streams the match to a client from the newest chunk that they may have, and each match after.
    pub fn watch(&mut self, client: ConnectionId) {
        self.set_feed(client, watch_feed(self.recording.as_ref()));
    }

    fn set_feed(&mut self, client: ConnectionId, feed: Feed) {
        self.stop(client, feed.kind);
        self.feeds.push((client, feed));
        self.is_feeding = true;
    }

    pub fn stop(&mut self, client: ConnectionId, kind: FeedKind) {
        (self.feeds).retain(|(it, feed)| (*it, feed.kind) != (client, kind));
    }

    /// During a match, the seconds until a watcher can be sent the first of it.
    pub fn wait_s(&self) -> Option<u8> {
        let recording = self.recording.as_ref()?;
        let first_tick = recording
            .recorder
            .first_tick()
            .unwrap_or(recording.tick + 1);
        let due = first_tick + CHUNK_TICKS + WATCH_DELAY_TICKS;
        Some(due.saturating_sub(recording.tick).div_ceil(SECOND) as u8)
    }

    /// Whether a client has yet to get all of a replay that they have asked for.
    pub fn is_downloading(&self, endpoint: &Endpoint) -> bool {
        let mut downloads = (self.feeds.iter()).filter(|(_, it)| it.kind == FeedKind::Download);
        downloads.any(|(client, feed)| !feed.is_done() || endpoint.bulk_backlog(*client) > 0)
    }

    /// Queues one piece, so that no tick does much, for the first client who has room for one.
    pub fn send(&mut self, endpoint: &mut Endpoint) {
        if self.is_feeding {
            self.send_piece(endpoint);
        }
    }

    #[cold]
    fn send_piece(&mut self, endpoint: &mut Endpoint) {
        let recording = self.recording.as_ref();
        let released = recording.map_or(0, Recording::released_chunks);
        for (client, feed) in &mut self.feeds {
            if feed.is_done() || endpoint.bulk_backlog(*client) >= BACKLOG_BYTES {
                continue;
            }
            let live = recording.filter(|it| it.round == feed.round);
            if let Some(piece) = feed.next_piece(live.map(|it| (it.recorder.replay(), released))) {
                endpoint.send_bulk(*client, piece);
                if feed.kind == FeedKind::Watch && feed.is_done() {
                    *feed = watch_feed(recording);
                }
                break;
            }
        }
        self.is_feeding = self.feeds.iter().any(|(_, feed)| !feed.is_done());
    }
}

/// A new watcher's feed, which between matches waits for the next.
fn watch_feed(recording: Option<&Recording>) -> Feed {
    match recording {
        Some(it) => Feed::new(
            FeedKind::Watch,
            it.round,
            it.released_chunks().saturating_sub(1),
        ),
        None => Feed::idle(FeedKind::Watch),
    }
}

#[inline(never)]
fn name_captain(
    recorder: &mut Recorder,
    seat: Seat,
    hosted_match: &HostedMatch,
    room_state: &RoomState,
) {
    let player = room_state.seats[seat].as_ref();
    let player = player.filter(|it| !it.is_away && !hosted_match.is_helm_idle(seat));
    recorder.set_player(seat, player.map(|it| it.name));
}
