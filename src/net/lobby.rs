//! The state of a room that all its players share: who is there, what they have chosen, and the
//! last result.

use std::fmt::Write;

use arrayvec::ArrayString;
use serde::{Deserialize, Serialize};

use super::room_code::{RoomCode, RoomId};
use crate::base::rank::Rank;
use crate::base::unicode::{eq_ignore_case, first_chars};
use crate::chat::word_filter::WordFilter;
use crate::chat::{MAX_NAME_CHARS, PlayerName, is_name_char};
use crate::net::transport::{Fingerprint, NetAddress};
use crate::sim::combat::Team;
use crate::sim::loadout::{BOATS, LoadoutIds};
use crate::sim::match_rules::{MatchMode, MatchResults, MatchSetup, SEATS, Seat};
use crate::sim::sea::MapId;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum RoomKind {
    #[default]
    Battle,
    /// A room with no match and no sides, where people only key to each other.
    Lounge,
}

/// What is fixed when a room opens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomOptions {
    pub kind: RoomKind,
    /// Whether only its code admits a player. A server leaves such a room out of its list.
    pub is_private: bool,
}

impl RoomOptions {
    /// For battles.
    pub const PRIVATE: Self = Self {
        kind: RoomKind::Battle,
        is_private: true,
    };
}

/// All that a player chooses in the lobby.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LobbyChoice {
    pub loadout: LoadoutIds,
    /// The player's vote for the map.
    pub map: Option<MapId>,
    /// The player's vote for the mode.
    pub mode: Option<MatchMode>,
    pub is_ready: bool,
    /// Only the player's word, so it decides nothing but sides and bots. Their session fills it in.
    pub rank: Rank,
}

impl LobbyChoice {
    /// Resets any index that is out of range.
    pub(super) fn sanitized(mut self) -> Self {
        if usize::from(self.loadout.boat) >= BOATS.len() {
            self.loadout.boat = 0;
        }
        self
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomPlayer {
    /// Unique in the room.
    pub name: PlayerName,
    pub key: Fingerprint,
    pub choice: LobbyChoice,
    /// Whether the player has dropped, and their seat is reserved.
    pub is_away: bool,
    /// Whether this player's game hosts the room.
    pub is_host: bool,
    /// Whether the player will soon be moved out, unless they do something.
    pub is_idle: bool,
    /// Whom the player votes to kick.
    pub kick_vote: Option<Seat>,
}

/// A room, as its host sends it to every player.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RoomState {
    pub id: RoomId,
    pub code: RoomCode,
    pub options: RoomOptions,
    /// The player who opened the room or who hosts it, while they have a seat. They can kick
    /// anybody. A room that a quick match opened has none.
    pub owner: Option<Seat>,
    /// How many times the room has moved to a new host.
    pub migrations: u8,
    /// The players. The first four seats are blue, and bots take the empty ones.
    pub seats: [Option<RoomPlayer>; SEATS],
    /// Whether somebody has changed sides in a room that has an owner.
    pub has_chosen_sides: bool,
    /// How many are watching, and waiting for a seat.
    pub watchers: u8,
    /// The seconds until the next match, during a countdown.
    pub starts_in_s: Option<u8>,
    /// The match in progress.
    pub setup: Option<MatchSetup>,
    /// The last match's results, from its verdict until the next match starts.
    pub results: Option<MatchResults>,
    /// The seat and the address of the player who takes over if the hosting player leaves. Only
    /// those who may follow that player are told.
    pub backup_host: Option<(Seat, NetAddress)>,
}

impl RoomState {
    /// The players who have not dropped, with their seats.
    pub fn present(&self) -> impl Iterator<Item = (Seat, &RoomPlayer)> + Clone {
        let seats = Seat::ALL.into_iter().zip(&self.seats);
        seats.filter_map(|(seat, player)| Some((seat, player.as_ref().filter(|it| !it.is_away)?)))
    }

    /// The name of whoever steers a seat's boat: its player, or its bot.
    pub fn name(&self, seat: Seat) -> PlayerName {
        let player = self.seats[seat].filter(|player| !player.is_away);
        player.map_or_else(|| seat.call_sign(), |player| player.name)
    }

    /// The seat of the player with this key, even if they are away.
    pub fn seat_of(&self, key: Fingerprint) -> Option<Seat> {
        (Seat::ALL.into_iter()).find(|&seat| self.seats[seat].is_some_and(|it| it.key == key))
    }

    /// The votes to kick a player, and how many it takes: over half of all who are present, so that
    /// one side can't turn out the other's best, and never one alone.
    pub fn kick_votes(&self, target: Seat) -> [usize; 2] {
        let votes = self
            .present()
            .filter(|(_, it)| it.kick_vote == Some(target));
        [votes.count(), 2.max(self.present().count() / 2 + 1)]
    }

    /// Whether each match starts by evening out the teams.
    pub fn evens_sides(&self) -> bool {
        !self.options.is_private && !self.has_chosen_sides
    }

    /// The empty seats of a team.
    pub fn vacancies(&self, team: Team) -> impl Iterator<Item = Seat> {
        Seat::ALL
            .into_iter()
            .filter(move |&seat| seat.team() == team && self.seats[seat].is_none())
    }

    /// `wanted`, with a number added if a player or a bot in the room has that name.
    pub(super) fn unique_name(&self, wanted: PlayerName) -> PlayerName {
        let players = self.seats.iter().flatten().map(|player| player.name);
        let taken = players.chain(Seat::ALL.map(Seat::call_sign));
        let numbered = (2..=SEATS + 1).map(|number| {
            let mut name = wanted;
            name.truncate(first_chars(&wanted, MAX_NAME_CHARS - 2).len());
            _ = write!(name, " {number}");
            name
        });
        let is_free = |name: &PlayerName| !taken.clone().any(|other| eq_ignore_case(&other, name));
        [wanted]
            .into_iter()
            .chain(numbered)
            .find(is_free)
            .unwrap_or(wanted)
    }
}

/// Makes a name of any text, with `?` for each character that a name can't hold. Only a modified
/// game sends those.
pub fn sanitize_name(text: &str) -> PlayerName {
    let shown = |letter| if is_name_char(letter) { letter } else { '?' };
    let mut kept = PlayerName::new();
    let letters = text.trim().chars().map(shown);
    letters
        .take(MAX_NAME_CHARS)
        .for_each(|letter| kept.push(letter));
    let name = Some(kept.trim()).filter(|name| !name.is_empty());
    PlayerName::from(name.unwrap_or("CAPTAIN")).unwrap_or_default()
}

/// Sanitizes and filters a name from the network.
pub fn displayable_name(name: &str, filter: &WordFilter) -> PlayerName {
    let mut clean = PlayerName::new();
    _ = filter.censor(&sanitize_name(name), &mut clean);
    clean
}

/// Sanitizes and filters any other text from the network. It never grows, so it always fits.
pub fn displayable_text<const BYTES: usize>(
    text: &ArrayString<BYTES>,
    filter: &WordFilter,
) -> ArrayString<BYTES> {
    ArrayString::from(&filter.sanitise(text)).unwrap_or_default()
}
