//! The report's `net` object.

use serde::Serialize;

use crate::chat::PlayerName;
use crate::net::{Advert, NetSession, ServerInfo, SurveyResult, SurveyedServer};
use crate::sim::combat::Team;

#[derive(Clone, Debug, Serialize)]
pub struct NetReport {
    players: usize,
    bytes_in: u64,
    bytes_out: u64,
    room: Option<String>,
    link: Option<String>,
    team: Option<Team>,
    is_host: bool,
    is_watching: bool,
    watchers: u8,
    key: String,
    names: Vec<PlayerName>,
    owner: Option<PlayerName>,
    is_private: bool,
    server: Option<ServerInfo>,
    servers: Vec<SurveyReport>,
}

/// A server in the list that is open. All but its address is `None` unless it answers.
#[derive(Clone, Debug, Default, Serialize)]
struct SurveyReport {
    address: String,
    name: Option<String>,
    players: Option<u16>,
    ping_ms: Option<u16>,
}

impl SurveyReport {
    fn of(server: &SurveyedServer) -> Self {
        let mut report = Self {
            address: server.address.clone(),
            ..Self::default()
        };
        if let SurveyResult::Answered { advert, ping_ms } = server.result {
            report.ping_ms = Some(ping_ms);
            if let Advert::Server(summary) = advert {
                report.name = Some(summary.name.to_string());
                report.players = Some(summary.players);
            }
        }
        report
    }
}

impl NetReport {
    pub fn of(session: &NetSession) -> Option<Self> {
        let [bytes_in, bytes_out] = session.bytes();
        let room = session.room();
        (!session.is_idle() || bytes_out > 0).then(|| Self {
            players: room.map_or(0, |(_, room)| room.present().count()),
            bytes_in,
            bytes_out,
            room: room.map(|(_, room)| room.code.to_string()),
            link: session.room_link(),
            team: room.map(|(seat, _)| seat.team()),
            is_watching: session.watch_state().is_some(),
            watchers: room.map_or(0, |(_, room)| room.watchers),
            is_host: room
                .and_then(|(seat, room)| room.seats[seat])
                .is_some_and(|own| own.is_host),
            key: session.fingerprint().to_string(),
            names: (room.iter().flat_map(|(_, room)| room.present()))
                .map(|(_, player)| player.name)
                .collect(),
            owner: room.and_then(|(_, room)| Some(room.seats[room.owner?]?.name)),
            is_private: room.is_some_and(|(_, room)| room.options.is_private),
            server: session.server().map(|server| server.info.clone()),
            servers: Vec::from_iter(session.surveyed_servers().iter().map(SurveyReport::of)),
        })
    }
}
