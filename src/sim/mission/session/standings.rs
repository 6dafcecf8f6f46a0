//! How all eight boats did in a match, in the same form offline and online.

use super::PlaySession;
use crate::sim::combat::{Cause, PLAYER};
use crate::sim::match_rules::{MatchResults, ResultRow, SEATS, Seat};

/// What the results of a match list.
#[derive(Clone, Debug)]
pub struct Standings {
    /// The player's seat.
    pub own: Seat,
    pub rows: [ResultRow; SEATS],
    /// The model of each seat's boat.
    pub models: [String; SEATS],
    /// What last sank the player, and the seat that it came from.
    pub loss: Option<(Cause, Option<Seat>)>,
}

impl Standings {
    /// Those of a match that this game has played by itself, once it is decided. No row names a
    /// player.
    pub fn of_local(session: &PlaySession) -> Option<Self> {
        session.scoreboard().filter(|_| !session.is_online())?;
        let mut rows = Seat::ALL.map(|seat| ResultRow {
            player: None,
            combat_stats: session.battle.subs[seat.sub()].combat_stats,
        });
        // A hit after the verdict is not in the player's report.
        rows[Seat::of(PLAYER)].combat_stats = session.result()?.combat_stats;
        Some(Self::new(session, Seat::of(PLAYER), rows))
    }

    /// Those of an online match, from its host's results.
    pub fn of_online(session: &PlaySession, results: &MatchResults) -> Option<Self> {
        Some(Self::new(session, session.online_seat()?, results.rows))
    }

    fn new(session: &PlaySession, own: Seat, rows: [ResultRow; SEATS]) -> Self {
        let model = |seat: Seat| session.model_indices[seat.sub_seen_from(own).0];
        Self {
            own,
            rows,
            models: Seat::ALL.map(|seat| session.models[model(seat)].clone()),
            loss: (session.last_loss).map(|loss| (loss.cause, loss.by.map(|by| own.seat_of(by)))),
        }
    }
}
