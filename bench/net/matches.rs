//! Plays whole matches of eight players on a simulated network. These figures repeat exactly.

use std::net::SocketAddr;

use super::{Outcome, RepoStorage, Table};
use crate::base::maths::{Rng, TICKS_PER_SECOND as SECOND};
use crate::chat::{Audience, ChatMessage};
use crate::net::testing::LinkConditions;
use crate::net::testing::{NetHarness, TestClient};
use crate::net::transport::MAX_DATAGRAM_BYTES;
use crate::net::{
    DEFAULT_PORT, HostAddress, HostRules, JoinRequest, LobbyChoice, NetworkKind, RoomOptions,
    SessionStatus,
};
use crate::sim::bots::Skill;
use crate::sim::combat::Team;
use crate::sim::loadout::{BOATS, LoadoutIds};
use crate::sim::match_rules::{MatchMode, MatchResults, SEATS};
use crate::sim::sea::Controls;
use crate::sim::sea::MapId;

/// The IPv4 and UDP headers of each datagram.
const HEADER_BYTES: u64 = 28;
/// The goals for one player's bytes a second: down, then up.
const MOST_BYTES: [f64; 2] = [8000.0, 3000.0];
/// At this interval each player sends a chat message, with a chance of one in two.
const CHAT_TICKS: u32 = 3 * SECOND;
/// Time enough, after a mode's limit, for the lobby, the kill cam and the last message.
const SPARE_TICKS: u32 = 60 * SECOND;

/// The conditions under which one match of each mode is played.
struct Trial {
    name: &'static str,
    round_trip_ms: u32,
    jitter_ms: u32,
    loss: f32,
    is_jerky: bool,
    is_hosted: bool,
    /// The goal for prediction corrections, in boat lengths at the 99th percentile.
    most_correction: Option<f64>,
}

const FAIR: Trial = Trial {
    name: "fair",
    round_trip_ms: 100,
    jitter_ms: 20,
    loss: 0.05,
    is_jerky: false,
    is_hosted: false,
    most_correction: Some(0.1),
};
const TRIALS: [Trial; 4] = [
    Trial {
        name: "foul",
        round_trip_ms: 200,
        jitter_ms: 40,
        loss: 0.2,
        most_correction: None,
        ..FAIR
    },
    FAIR,
    Trial {
        name: "jerky",
        is_jerky: true,
        ..FAIR
    },
    Trial {
        name: "hosted",
        is_hosted: true,
        ..FAIR
    },
];

/// Totals over a trial's matches.
#[derive(Default)]
struct TrialStats {
    ticks: u32,
    /// Players who got no result, or one that differs from the first player's or from their screen.
    disagreements: usize,
    messages: usize,
    /// Pairs of players where one did not receive exactly what the other sent them, in order.
    chat_faults: usize,
    corrections: Vec<f32>,
    /// Down, then up: the highest mean of any player over a match, and the worst second of any.
    mean_bytes: [f64; 2],
    worst_bytes: [u64; 2],
    largest_datagram: usize,
}

pub fn measure(table: &mut Table) -> Outcome {
    for (number, trial) in TRIALS.iter().enumerate() {
        let mut stats = TrialStats::default();
        for (turn, mode) in (number * MatchMode::ALL.len()..).zip(MatchMode::ALL) {
            trial.play(mode, turn, &mut stats)?;
        }
        let mut add =
            |key: &str, value, most| table.add(&format!("{}_{key}", trial.name), value, most);
        add("seconds", (stats.ticks / SECOND).into(), None);
        add("disagreements", stats.disagreements as f64, Some(0.0));
        add("chat_deliveries", stats.messages as f64, None);
        add("chat_faults", stats.chat_faults as f64, Some(0.0));
        stats.corrections.sort_by(f32::total_cmp);
        add("corrections", stats.corrections.len() as f64, None);
        for (key, share, most) in [
            ("p99", 0.99, trial.most_correction),
            ("p999", 0.999, None),
            ("worst", 1.0, None),
        ] {
            let rank = (stats.corrections.len() as f64 - 1.0) * share;
            let lengths = stats.corrections.get(rank as usize).unwrap_or(&f32::NAN);
            add(
                &format!("correction_{key}_lengths"),
                (*lengths).into(),
                most,
            );
        }
        for (index, direction) in ["down", "up"].into_iter().enumerate() {
            let mean = stats.mean_bytes[index];
            let worst = stats.worst_bytes[index];
            let most = Some(MOST_BYTES[index]);
            add(&format!("{direction}_mean_bytes_per_s"), mean.round(), most);
            add(
                &format!("{direction}_worst_bytes_per_s"),
                worst as f64,
                most,
            );
        }
        let most = Some(MAX_DATAGRAM_BYTES as f64);
        add("largest_datagram", stats.largest_datagram as f64, most);
    }
    Ok(())
}

impl Trial {
    /// Starts a match of eight players. `turn` picks the map and the boats.
    fn start_match(&self, mode: MatchMode, turn: usize) -> Outcome<NetHarness<'static>> {
        let conditions = LinkConditions {
            loss: self.loss,
            delay_ms: self.round_trip_ms / 2,
            jitter_ms: self.jitter_ms,
            ..LinkConditions::default()
        };
        let mut harness = NetHarness::new(turn as u64, conditions, &RepoStorage)?;
        let choice = |player: usize| LobbyChoice {
            loadout: LoadoutIds {
                boat: ((turn + player) % BOATS.len()) as u8,
                ..LoadoutIds::default()
            },
            map: Some(MapId::BUILT_IN[turn % MapId::BUILT_IN.len()]),
            mode: Some(mode),
            is_ready: true,
            ..LobbyChoice::default()
        };
        let address = if self.is_hosted {
            let host = harness.add(choice(0));
            host.session
                .host(NetworkKind::LAN, None, RoomOptions::default());
            HostAddress::Ip(SocketAddr::new(host.ip, DEFAULT_PORT))
        } else {
            harness.serve(HostRules {
                rooms: 1,
                match_ticks: None,
                skill: Skill::Able,
            })?
        };
        (harness.clients.len()..SEATS)
            .for_each(|player| harness.join(&address, JoinRequest::QUICK_MATCH, choice(player)));
        for _ in 0..SPARE_TICKS {
            harness.tick()?;
            if harness.clients.iter().all(|it| it.in_match.is_some()) {
                return Ok(harness);
            }
        }
        Err(format!("a {} match did not start", self.name).into())
    }

    fn play(&self, mode: MatchMode, turn: usize, stats: &mut TrialStats) -> Outcome {
        let mut harness = self.start_match(mode, turn)?;
        let team = |client: &TestClient| client.session.room().map(|(seat, _)| seat.team());
        let teams: Vec<_> = harness.clients.iter().map(team).collect();
        let mut rng = Rng::new(turn as u64, "hands");
        let mut said = vec![Vec::new(); SEATS];
        let mut shown = [None; SEATS];
        let mut bytes = vec![Vec::new(); SEATS];
        for tick in 0..mode.limit_ticks() + SPARE_TICKS {
            for (player, client) in harness.clients.iter_mut().enumerate() {
                if self.is_jerky {
                    client.forced_controls = Some(jerky_controls(
                        client.forced_controls.unwrap_or_default(),
                        &mut rng,
                    ));
                }
                if client.results.is_empty() && rng.below(2) == 0 && tick.is_multiple_of(CHAT_TICKS)
                {
                    let audience = [Audience::Team, Audience::Everybody][rng.below(2)];
                    let message = ChatMessage::new(audience, &format!("SIGNAL {tick}"));
                    client.session.send_chat(message);
                    said[player].push(message);
                }
                if let Some(in_match) = &client.in_match {
                    shown[player] = Some(in_match.replica.scoreboard);
                }
                let traffic = harness.network.traffic(client.ip);
                bytes[player].push([
                    traffic.bytes_in + HEADER_BYTES * traffic.datagrams_in,
                    traffic.bytes_out + HEADER_BYTES * traffic.datagrams_out,
                ]);
            }
            harness.tick()?;
            stats.ticks += 1;
            if harness.clients.iter().all(|it| it.in_match.is_none()) {
                break;
            }
        }
        (0..5 * SECOND).try_for_each(|_| harness.tick())?;

        for (player, client) in harness.clients.iter().enumerate() {
            let as_shown = |results: &MatchResults| match teams[player] {
                Some(Team::Red) => results.scoreboard.mirrored(),
                _ => results.scoreboard,
            };
            let agrees = client.session.status() == SessionStatus::InRoom
                && client.results.len() == 1
                && client.results == harness.clients[0].results
                && client.results.first().map(as_shown) == shown[player];
            stats.disagreements += usize::from(!agrees);
            for sender in (0..SEATS).filter(|&sender| sender != player) {
                let is_friend = teams[sender] == teams[player];
                let meant = (said[sender].iter())
                    .filter(|message| is_friend || message.audience == Audience::Everybody);
                let received = (client.chat_log.iter())
                    .filter(|chat| *chat.name == format!("P{sender}"))
                    .map(|chat| &chat.message);
                stats.messages += meant.clone().count();
                stats.chat_faults += usize::from(!received.eq(meant));
            }
            // The hosting player is not a client, so their figures are left out.
            if !self.is_hosted || player > 0 {
                stats.corrections.extend(&client.corrections);
                stats.add_traffic(&bytes[player]);
            }
        }
        stats.largest_datagram = stats
            .largest_datagram
            .max(harness.network.largest_datagram());
        Ok(())
    }
}

impl TrialStats {
    /// Takes a player's running totals of bytes, one entry for each tick.
    fn add_traffic(&mut self, totals: &[[u64; 2]]) {
        for direction in 0..2 {
            let over = |span: &[[u64; 2]]| span[span.len() - 1][direction] - span[0][direction];
            let mean = over(totals) as f64 * f64::from(SECOND) / totals.len() as f64;
            let worst = totals.windows(SECOND as usize + 1).map(over).max();
            self.mean_bytes[direction] = self.mean_bytes[direction].max(mean);
            self.worst_bytes[direction] = self.worst_bytes[direction].max(worst.unwrap_or(0));
        }
    }
}

/// The next controls of a player who flicks the pad about four times a second and presses buttons
/// at random.
fn jerky_controls(last: Controls, rng: &mut Rng) -> Controls {
    let mut lever = |position, ticks| match rng.below(ticks) {
        0 => rng.between(-2.0, 2.0).clamp(-1.0, 1.0),
        _ => position,
    };
    Controls {
        rudder: lever(last.rudder, 15),
        ballast: lever(last.ballast, 15),
        throttle: match rng.below(90) {
            0 => [-1.0, 0.5, 1.0, 1.0][rng.below(4)],
            _ => last.throttle,
        },
        fire: rng.below(40) == 0,
        lock: last.lock ^ (rng.below(120) == 0),
        toggle_mask: rng.below(300) == 0,
        ability: rng.below(120) == 0,
        ping: rng.below(300) == 0,
        periscope: None,
    }
}
